//! Pokes from the frontend's cheat menu.

use anyhow::Result;
use breadbin_host::{Program, Setup, StateContext};

use crate::collection::{assert_told, started};
use crate::sofa::running;

/// Counts frames down in $C001, by an instruction at $C100 that a cheat can turn into a load.
const LIVES: &str =
    "ldx #3\n : lda lose,x\n sta $C100,x\n dex\n bpl :-\n lda #9\n sta $C001\n sta $C000
    frame: bit $D011\n bpl frame\n : bit $D011\n bmi :-\n jsr $C100\n jmp frame
    lose: dec $C001\n rts";

#[test]
fn a_poke_holds_while_it_is_on_and_is_taken_back() -> Result<()> {
    let mut core = running(&Setup::breadbin(), LIVES)?;
    core.set_cheats(&["POKE 49408,173:POKE 53280,2", "POKE 49408,300"])?;
    assert_told(&core, "\"POKE 49408,300\" is not used: 300 is above 255");
    let lives = core.ram()[0xC001];
    core.run(5);
    assert_eq!(
        (core.ram()[0xC001], core.picture().pixels[0]),
        (lives, 0x81_3338)
    );

    core.set_cheats(&[])?;
    core.run(2);
    assert_eq!(
        (core.ram()[0xC001], core.picture().pixels[0]),
        (lives - 2, 0x70_6DEB)
    );
    Ok(())
}

#[test]
fn a_cheat_that_is_on_from_the_start_waits_until_the_program_is_unpacked() -> Result<()> {
    // From the tape buffer, for three seconds, it keeps $C002 for itself and notes any change.
    let source = "sei\n ldx #end - unpack\n : lda unpack,x\n sta $0340,x\n dex\n bpl :-
        lda #0\n sta $C002\n sta $C003\n ldy #150\n jmp $0340
        unpack: bit $D011\n bpl unpack\n : bit $D011\n bmi :-\n lda $C002\n ora $C003\n sta $C003
        dey\n bne unpack\n jmp end
        end: lda #1\n sta $C000\n : lda $DC00\n jmp :-";
    let mut core = Setup::breadbin().load(Program::prg(source)?)?;
    core.set_cheats(&["49154,7"])?;
    started(&mut core);
    core.run(2);
    assert_eq!(core.ram()[0xC002..=0xC003], [7, 0]);
    Ok(())
}

#[test]
fn a_guest_gets_the_hosts_cheats_and_not_its_own() -> Result<()> {
    let mut cores = [
        running(&Setup::breadbin(), LIVES)?,
        running(&Setup::breadbin(), LIVES)?,
    ];
    let [host, guest] = &mut cores;
    host.set_cheats(&["POKE 49153,50"])?;
    host.run(1);
    guest.set_state_context(StateContext::Netplay);
    guest.load_state(&host.save_state()?)?;
    guest.set_cheats(&["POKE 49153,99"])?;
    guest.run(10);
    assert_eq!(guest.ram()[0xC001], 49);
    Ok(())
}
