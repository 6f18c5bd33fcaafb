//! The host's keyboard in both maps, the virtual keyboard, and the panel of prompt keys.

use anyhow::Result;
use breadbin::machine::keyboard::Key;
use breadbin::play::bindings::action::Commands;
use breadbin::play::controls::layout::{self, Face};
use breadbin_host::typist::Typist;
use breadbin_host::{Buttons, Core, Program, Setup, StateContext};
use libretro_rs::sys;

use crate::collection::{Collection, assert_told, data_disk, disk, selected, started};
use crate::sofa::{BOTH_PORTS, NOTHING, assert_shows, at_the_prompt, hold, ports, running, tap};

/// Lists what the KERNAL reads from the keyboard, from $C002 on, with the count in $C001.
const RECORDER: &str = "ldx #0\n stx $C001\n inx\n stx $C000
    : jsr $FFE4\n beq :-\n ldx $C001\n sta $C002,x\n inc $C001\n jmp :-";

fn typed(core: &mut Core) -> Vec<u8> {
    core.run(3);
    let count = std::mem::take(&mut core.ram_mut()[0xC001]);
    core.ram()[0xC002..][..count.into()].to_vec()
}

fn strike(core: &mut Core, chords: &[&str]) -> Result<Vec<u8>> {
    for chord in chords {
        hold(core, chord, 2)?;
        hold(core, "", 2)?;
    }
    Ok(typed(core))
}

#[test]
fn the_symbolic_map_types_the_signs_on_the_keys() -> Result<()> {
    let mut core = running(&Setup::breadbin(), RECORDER)?;
    let plain = "`1234567890-=[]\\;',./az";
    let keys: Vec<_> = plain.chars().map(String::from).collect();
    let chords: Vec<_> = keys.iter().map(String::as_str).collect();
    assert_eq!(strike(&mut core, &chords)?, b"_1234567890-=[]\\;',./AZ");
    let keys: Vec<_> = plain.chars().map(|key| format!("lshift {key}")).collect();
    let chords: Vec<_> = keys.iter().map(String::as_str).collect();
    assert_eq!(
        strike(&mut core, &chords)?,
        b"\xDE!@#$%^&*()_+:\"<>?\xC1\xDA"
    );
    assert_eq!(core.messages().len(), 0);
    Ok(())
}

#[test]
fn the_symbolic_map_types_what_the_events_say_in_any_layout() -> Result<()> {
    let mut core = running(&Setup::breadbin(), RECORDER)?;
    for (chord, character, expected) in [
        ("lshift 2", '"', &b"\""[..]),
        ("y", 'z', b"Z"),
        ("lshift y", 'Z', b"\xDA"),
        ("lshift 3", '£', b"\\"),
        ("3", '"', b"\""),
        ("lshift 1", '1', b"1"),
        ("lctrl ralt q", '@', b"@"),
        ("q", 'й', b"Q"),
        (";", 'ö', b""),
    ] {
        core.set_character(chord.rsplit(' ').next().unwrap().parse()?, character);
        assert_eq!(strike(&mut core, &[chord])?, expected, "{chord}");
    }
    Ok(())
}

#[test]
fn in_netplay_keys_follow_what_the_host_has_typed_and_the_keyboard_that_fits_or_is_named()
-> Result<()> {
    for (map, before, expected) in [
        ("symbolic", None, &b"@Y:]"[..]),
        ("symbolic", Some(("lshift 2", '!')), b"!Y:]"),
        ("symbolic", Some(("z", 'y')), b"\"Z+"),
        ("french", None, b"2Y\xCD$"),
    ] {
        let mut host = running(
            &Setup::breadbin().option("breadbin_keyboard", map),
            RECORDER,
        )?;
        let mut guest = running(
            &Setup::breadbin().option("breadbin_keyboard", "swiss"),
            RECORDER,
        )?;
        guest.set_character("2".parse()?, '*');
        if let Some((chord, character)) = before {
            host.set_character(chord.rsplit(' ').next().unwrap().parse()?, character);
            strike(&mut host, &[chord])?;
        }
        for core in [&mut host, &mut guest] {
            core.set_state_context(StateContext::Netplay);
        }
        guest.load_state(&host.save_state()?)?;
        for core in [&mut host, &mut guest] {
            let mut signs = Vec::new();
            for chord in ["lshift 2", "y", "lshift ;", "]"] {
                // As in every frame of netplay.
                core.save_state()?;
                signs.extend(strike(core, &[chord])?);
            }
            assert_eq!(signs, expected, "{map} {before:?}");
        }
        assert!(host.save_state()? == guest.save_state()?);
    }
    Ok(())
}

#[test]
fn the_positional_map_types_what_a_c64_has_in_the_same_place() -> Result<()> {
    let setup = Setup::breadbin().option("breadbin_keyboard", "positional");
    let mut core = running(&setup, RECORDER)?;
    let signs = [
        "`", "-", "=", "[", "]", ";", "'", "\\", "insert", "delete", "rshift 2", "lshift ;",
    ];
    assert_eq!(strike(&mut core, &signs)?, b"_+-@*:;=\\^\"[");
    let others = [
        "escape", "up", "left", "f2", "f7", "tab 2", "lctrl a", "home", "return",
    ];
    assert_eq!(
        strike(&mut core, &others)?,
        b"\x03\x91\x9D\x89\x88\x05\xB0\x13\r"
    );
    Ok(())
}

#[test]
fn a_key_keeps_its_meaning_when_shift_goes_up_first() -> Result<()> {
    let mut core = running(&Setup::breadbin(), RECORDER)?;
    for keys in ["lshift", "lshift 2", "2", "", "'", "' lshift", ""] {
        hold(&mut core, keys, 4)?;
    }
    assert_eq!(typed(&mut core), b"@'");
    Ok(())
}

#[test]
fn a_tap_of_one_frame_is_typed_rightly_at_any_point_of_the_scan() -> Result<()> {
    for model in ["pal", "ntsc"] {
        let mut core = running(&Setup::breadbin().option("breadbin_model", model), RECORDER)?;
        core.set_output(false, false);
        for _ in 0..40 {
            for (keys, frames) in [
                ("lshift", 1),
                ("lshift 8", 1),
                ("", 4),
                ("left", 1),
                ("", 4),
            ] {
                hold(&mut core, keys, frames)?;
            }
        }
        assert_eq!(typed(&mut core), b"*\x9D".repeat(40));
    }
    Ok(())
}

#[test]
fn a_key_that_is_also_a_button_of_the_pad_is_only_that() -> Result<()> {
    let mut core = running(&Setup::breadbin(), RECORDER)?;
    let mut press_both = |key| {
        core.set_pad(0, Buttons::B);
        hold(&mut core, key, 3)?;
        core.set_pad(0, NOTHING);
        hold(&mut core, "", 3)?;
        anyhow::Ok(typed(&mut core))
    };
    assert_eq!(press_both("z")?, b"");
    // The player's own binding shows itself in its first press.
    assert_eq!(press_both("h")?, b"H");
    assert_eq!(press_both("h")?, b"");
    assert_eq!(strike(&mut core, &["z", "h"])?, b"ZH");
    assert_told(&core, "game focus");
    Ok(())
}

#[test]
fn stop_with_restore_ends_a_program_from_either_keyboard() -> Result<()> {
    for by_pad in [false, true] {
        let mut core = running(&Setup::breadbin(), "lda #1\n sta $C000\n : jmp :-")?;
        assert_shows(&core, "RUN");
        if by_pad {
            let mut way = Typist::default().press(Face::Restore);
            way.insert(0, Buttons::SELECT);
            tap(
                &mut core,
                way.into_iter().map(|button| button | Buttons::L2),
            );
        } else {
            hold(&mut core, "escape pageup", 2)?;
        }
        core.run(20);
        assert_eq!(core.screen_text().trim(), "READY.");
    }
    Ok(())
}

#[test]
fn a_basic_line_is_typed_and_run_by_pad_alone_with_the_picture_on_or_off() -> Result<()> {
    let mut states = Vec::new();
    for is_seen in [true, false] {
        let mut core = at_the_prompt(&Setup::breadbin())?;
        core.set_output(is_seen, is_seen);
        tap(
            &mut core,
            Typist::default().presses("10 ?\"A=\";6*7\nRUN\n"),
        );
        assert_shows(&core, "RUN\nA= 42");
        states.push(core.save_state()?);
    }
    assert!(states[0] == states[1]);
    Ok(())
}

#[test]
fn a_modifier_sticks_for_one_key_and_shift_lock_for_all() -> Result<()> {
    let (mut core, mut typist) = (running(&Setup::breadbin(), RECORDER)?, Typist::default());
    let keys = [
        Key::Commodore,
        Key::A,
        Key::A,
        Key::Control,
        Key::Digit2,
        Key::RightShift,
        Key::S,
    ];
    let faces = keys.map(Face::Key).into_iter();
    tap(&mut core, [Buttons::SELECT]);
    for face in faces.chain([Face::ShiftLock, Face::Key(Key::A), Face::Key(Key::S)]) {
        tap(&mut core, typist.press(face));
    }
    tap(&mut core, [Buttons::SELECT, Buttons::X]);
    assert_eq!(typed(&mut core), b"\xB0A\x05\xD3\xC1\xD3 ");
    Ok(())
}

#[test]
fn every_usual_prompt_takes_three_presses_at_most() -> Result<()> {
    let mut core = running(&Setup::breadbin(), RECORDER)?;
    tap(&mut core, [Buttons::X, Buttons::L2, Buttons::R2]);
    assert_eq!(typed(&mut core), b" \x03\r");
    let directions = [Buttons::UP, Buttons::RIGHT, Buttons::DOWN, Buttons::LEFT];
    for button in [Buttons::Y, Buttons::A, Buttons::L, Buttons::R]
        .into_iter()
        .chain(directions)
    {
        tap(&mut core, [Buttons::START, button]);
    }
    for direction in directions {
        tap(&mut core, [Buttons::START, Buttons::X, direction]);
    }
    assert_eq!(typed(&mut core), b"YN12\x85\x86\x87\x88\x89\x8A\x8B\x8C");
    Ok(())
}

#[test]
fn an_open_keyboard_takes_one_pad_and_leaves_the_other_its_joystick() -> Result<()> {
    let mut core = running(&Setup::breadbin(), BOTH_PORTS)?;
    tap(&mut core, [Buttons::SELECT]);
    assert_eq!(ports(&mut core, [Buttons::LEFT, Buttons::UP]), [0x01, 0]);
    tap(&mut core, [Buttons::SELECT, Buttons::START]);
    // Fire closes the panel, and counts.
    assert_eq!(ports(&mut core, [Buttons::B, NOTHING]), [0, 0x10]);
    Ok(())
}

#[test]
fn a_touch_types_the_key_under_it_at_every_crop_and_edge() -> Result<()> {
    let mut core = running(&Setup::breadbin(), RECORDER)?;
    let key = layout::caps()
        .find(|cap| cap.face == Face::Key(Key::G))
        .unwrap()
        .area;
    tap(&mut core, [Buttons::SELECT]);
    for (borders, at_top, [width, height]) in [
        ("full", false, [384, 136]),
        ("none", true, [320, 120]),
        ("small", false, [320, 120]),
    ] {
        core.set_option("breadbin_borders", borders)?;
        core.run(1);
        let picture = core.picture();
        let top = if at_top { 0 } else { picture.height - height };
        let x = (picture.width - width) / 2 + (key.left + 2) * width / layout::WIDTH;
        let y = top + (key.top + 2) * height / layout::HEIGHT;
        let place =
            |pixel: usize, size| i16::try_from(i64::try_from(pixel * 0x1_0000 / size)? - 0x8000);
        for (id, value) in (0..).zip([place(x, picture.width)?, place(y, picture.height)?, 1]) {
            core.set_input(0, sys::RETRO_DEVICE_POINTER, 0, id, value);
        }
        core.run(2);
        core.set_input(
            0,
            sys::RETRO_DEVICE_POINTER,
            0,
            sys::RETRO_DEVICE_ID_POINTER_PRESSED,
            0,
        );
        assert_eq!(typed(&mut core), b"G", "{borders}");
        tap(&mut core, [Buttons::START]);
    }
    Ok(())
}

#[test]
fn the_virtual_keyboard_changes_disks_and_resets_at_the_second_press() -> Result<()> {
    let files = Collection::new(&[
        ("a (Disk 1).d64", &disk(1)),
        ("a (Disk 2).d64", &data_disk(2)),
    ])?;
    let (mut core, mut typist) = (files.load("a (Disk 1).d64")?, Typist::default());
    started(&mut core);
    tap(&mut core, [Buttons::SELECT]);
    for (command, line) in [
        (Commands::PREVIOUS_DISK, 2),
        (Commands::NEXT_DISK, 0),
        (Commands::NEXT_DISK, 1),
    ] {
        tap(&mut core, typist.press(Face::Command(command)));
        assert_eq!(selected(&mut core), line);
    }
    core.ram_mut()[0xC000] = 9;
    tap(&mut core, typist.press(Face::Command(Commands::RESET)));
    assert_eq!(core.ram()[0xC000], 9);
    tap(&mut core, [Buttons::B]);
    assert_eq!(started(&mut core), 1);
    Ok(())
}

#[test]
fn the_virtual_keyboard_works_the_tape_deck() -> Result<()> {
    // Once it is loaded, it shows the line that is low while a key of the deck is down.
    let program = Program::prg("lda #1\n sta $C000\n : lda 1\n and #$10\n sta $C001\n jmp :-")?;
    let tape = Program::tap(&program.bytes()?, std::iter::repeat_n(0x40, 50_000))?;
    let (mut core, mut typist) = (Setup::breadbin().load(tape)?, Typist::default());
    started(&mut core);
    tap(&mut core, [Buttons::SELECT]);
    for (command, sense) in [
        (Commands::STOP, 0x10),
        (Commands::PLAY, 0),
        (Commands::STOP, 0x10),
    ] {
        tap(&mut core, typist.press(Face::Command(command)));
        assert_eq!(core.ram()[0xC001], sense, "{command:?}");
    }
    Ok(())
}
