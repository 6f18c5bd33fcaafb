use anyhow::Result;
use breadbin_host::retroarch::{Launch, wait_for};
use breadbin_host::{Buttons, Program};

use crate::programs::counter;
use crate::{hold_until, start_counter, wait_for_picture};

#[test]
fn a_program_is_seen_heard_and_steered() -> Result<()> {
    let mut retroarch = start_counter(|launch| launch)?;
    let picture = retroarch.picture()?;
    assert_eq!((picture.width, picture.height), (384, 272));
    assert!(!counter::shows_fire(&picture));
    retroarch.set_pad(Buttons::B)?;
    wait_for_picture(&mut retroarch, counter::shows_fire)?;

    let enough = retroarch.sound()?.seconds() + 0.5;
    let sound = wait_for("sound", || {
        let sound = retroarch.sound()?;
        Ok((sound.seconds() > enough).then(|| sound.last(0.5)))
    })?;
    assert!(sound.level() > 0.02, "the level is {}", sound.level());
    let pitch = sound.pitch().unwrap();
    assert!((pitch - 1000.0).abs() < 5.0, "the pitch is {pitch} Hz");
    retroarch.quit()
}

#[test]
fn the_panel_has_the_menus_key_and_the_pad_finds_port_1() -> Result<()> {
    const STAGE: u16 = 0x0400;
    const JIFFIES: u16 = 0xA2;
    let program = Program::prg(
        "lda #1\n sta $0400\n : jsr $FFE4\n cmp #$35\n bne :-\n inc $0400
        : bit $DC00\n lda $DC01\n lsr\n lsr\n lsr\n bcc :+\n lsr\n bcs :-\n dec $D020\n jmp :-
        : lda #3\n sta $0400\n jmp :--",
    )?;
    let mut retroarch = Launch::new(&program).start()?;
    retroarch.wait_for_byte(STAGE, |it| it == 1)?;
    retroarch.set_pad(Buttons::START)?;
    let opened = retroarch.read(JIFFIES, 1)?[0];
    retroarch.wait_for_byte(JIFFIES, |it| it.wrapping_sub(opened) > 40)?;
    hold_until(&mut retroarch, Buttons::UP, STAGE, 2)?;
    hold_until(&mut retroarch, Buttons::LEFT, STAGE, 3)?;
    retroarch.quit()
}
