//! Programs of every kind start by themselves.

use anyhow::Result;
use breadbin::media::disk::Kind;
use breadbin_host::{Buttons, Core, Program, Setup};

use crate::collection::{MARK, code, dump, image, program, started};

fn load(name: &str, bytes: &[u8]) -> Result<Core> {
    Setup::breadbin().load(Program::file(name, bytes)?)
}

fn at(address: u16, bytes: &[u8]) -> Vec<u8> {
    [&address.to_le_bytes(), bytes].concat()
}

/// Programs that leave the mark 7, each started in another way.
fn kinds() -> Vec<(&'static str, Vec<u8>)> {
    let mut over_the_stack = vec![2; 0x103];
    over_the_stack.extend(code(7));
    let mut over_basics_loop = code(7);
    over_basics_loop.resize(0x0300 - 0x02A7, 0);
    over_basics_loop.extend([0x8B, 0xE3, 0xA7, 0x02]);
    let over_chrout = [&[0x2A, 0x03, 0xED, 0xF6], &code(7)[..]].concat();
    vec![
        ("SYS line", program(7)),
        ("PET BASIC", at(0x0401, b"\x0E\x04\x0A\0\x9749152,7\0\0\0")),
        ("bare code", at(0x1000, &code(7))),
        ("bare code at $0801", at(0x0801, &code(7))),
        ("stack", at(0x0100, &over_the_stack)),
        ("BASIC's loop", at(0x02A7, &over_basics_loop)),
        ("CHROUT", at(0x0326, &over_chrout)),
        ("cartridge dump", at(0x8000, &dump(7, 0x20))),
    ]
}

#[test]
fn every_kind_of_program_starts_from_a_prg() -> Result<()> {
    for (kind, file) in kinds() {
        println!("{kind}");
        assert_eq!(started(&mut load("a.prg", &file)?), 7);
    }
    Ok(())
}

#[test]
fn every_kind_of_program_starts_from_a_disk() -> Result<()> {
    for (kind, file) in kinds() {
        println!("{kind}");
        let disk = image(Kind::Gcr, &[("GAME", &file)]);
        assert_eq!(started(&mut load("a.d64", &disk)?), 7);
    }
    Ok(())
}

#[test]
fn every_kind_of_program_that_a_tape_can_hold_starts_from_one() -> Result<()> {
    // The KERNAL keeps its list of bad bytes on the stack's page, and mends links after any LOAD.
    let is_for_tape = |(kind, _): &(&str, _)| !["stack", "bare code at $0801"].contains(kind);
    for (kind, file) in kinds().into_iter().filter(is_for_tape) {
        println!("{kind}");
        assert_eq!(
            started(&mut Setup::breadbin().load(Program::tap(&file, [])?)?),
            7
        );
    }
    Ok(())
}

#[test]
fn a_prg_finds_the_chips_as_the_serial_routines_leave_them() -> Result<()> {
    let file = Program::prg(
        ".repeat 2, n\n lda $DC06+n\n sta $C001+n\n .endrepeat
        lda $DC0F\n sta $C003\n lda $DD00\n and #$3F\n sta $C004\n lda #7\n sta $C000\n bne *",
    )?
    .bytes()?;
    let disk = image(Kind::Gcr, &[("A", &file)]);
    for mut core in [load("a.prg", &file)?, load("a.d64", &disk)?] {
        started(&mut core);
        assert_eq!(core.ram()[MARK + 1..][..4], [0xFF, 0x04, 0x08, 0x07]);
    }
    Ok(())
}

#[test]
fn a_file_that_changes_half_of_the_stop_vector_starts_itself_through_brk() -> Result<()> {
    let mut file = at(0x0316, &[&[0x18, 0x03], &code(7)[..]].concat());
    file.resize(2 + 0x0328 - 0x0316, 0);
    // STOP is called before the next byte is stored, and leads to a zero in the KERNAL.
    file.extend([0x16, 0x78, 0xD8]);
    let mut core = load("a.d64", &image(Kind::Gcr, &[("BOOT", &file)]))?;
    assert_eq!(started(&mut core), 7);
    Ok(())
}

#[test]
fn a_1581_disk_starts_past_its_note() -> Result<()> {
    let disk = image(
        Kind::Mfm,
        &[("READ ME", &program(1)), ("GAME", &program(2))],
    );
    assert_eq!(started(&mut load("a.d81", &disk)?), 2);
    Ok(())
}

#[test]
fn a_prg_leaves_the_machine_as_the_same_file_on_disk_does() -> Result<()> {
    let mut from_file = load("a.prg", &program(7))?;
    let disk = image(Kind::Gcr, &[("TITLE", b"\0\x60\x55"), ("A", &program(7))]);
    let mut from_disk = load("a.d64", &disk)?;
    assert_eq!((started(&mut from_file), started(&mut from_disk)), (7, 7));
    let basics_pointers = 0x2B..0x39;
    let file_variables = [0x90, 0x93, 0xAE, 0xAF].into_iter().chain(0xB7..0xBD);
    for address in basics_pointers.chain(file_variables).chain(0x0300..0x0900) {
        let [file, disk] = [&from_file, &from_disk].map(|core| core.ram()[address]);
        assert_eq!(file, disk, "${address:04X}");
    }
    Ok(())
}

#[test]
fn a_file_that_fills_the_memory_loads_under_the_chips_and_runs_within_a_second() -> Result<()> {
    let mut file = program(7);
    file.resize(2 + 0x1_0000 - 0x0801, 0xFF);
    file[2 + 0xD011 - 0x0801] = 0x5A;
    let disk = image(Kind::Gcr, &[("A", &file)]);
    for mut core in [load("a.prg", &file)?, load("a.d64", &disk)?] {
        assert!(core.run_until(50, |core| core.ram()[MARK] == 7));
        assert_eq!((core.ram()[0xD011], core.ram()[0xFFFF]), (0x5A, 0xFF));
    }
    Ok(())
}

#[test]
fn an_impatient_player_does_not_spoil_the_start() -> Result<()> {
    let disk = image(Kind::Gcr, &[("GAME", &program(7))]);
    for (name, file) in [("a.prg", program(7)), ("a.d64", disk)] {
        let setup = Setup::breadbin().in_real_time();
        let mut core = setup.load(Program::file(name, &file)?)?;
        for frame in 0..400 {
            let presses = [Buttons::X, Buttons::empty(), Buttons::R2, Buttons::empty()];
            core.set_pad(0, presses[frame / 2 % 4]);
            core.run(1);
        }
        assert_eq!(core.ram()[MARK], 7, "{}", core.screen_text());
    }
    Ok(())
}

#[test]
fn a_state_from_any_frame_of_the_start_goes_on_to_the_game() -> Result<()> {
    let file = Program::file("a.prg", &program(7))?;
    let setup = Setup::breadbin().in_real_time();
    let (mut core, mut other) = (setup.load(&file)?, setup.load(&file)?);
    while core.ram()[MARK] != 7 {
        other.load_state(&core.save_state()?)?;
        assert_eq!(started(&mut other), 7);
        core.run(1);
    }
    assert!(core.frame() > 5);
    Ok(())
}
