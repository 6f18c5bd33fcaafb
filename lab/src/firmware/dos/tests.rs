use std::collections::BTreeSet;

use super::*;
use crate::firmware::images::SOURCES;

#[test]
fn the_1541_answers_and_writes_as_commodores() {
    check::assert_agrees(&suite(Drive::C1541), include_str!("sample_1541.txt"));
}

#[test]
fn the_1571_answers_and_writes_as_commodores() {
    check::assert_agrees(&suite(Drive::C1571), include_str!("sample_1571.txt"));
}

#[test]
fn the_1581_answers_and_writes_as_commodores() {
    check::assert_agrees(&suite(Drive::C1581), include_str!("sample_1581.txt"));
}

/// Runs a script on the built-in 1541, and looks for each of `lines` in what it shows.
#[track_caller]
fn assert_shows(script: &str, lines: &[&str]) {
    let mut rig = boot(&Roms::built_in(), Standard::Pal, Drive::C1541);
    let shown = script::run(&mut rig, script).to_string();
    for line in lines {
        assert!(shown.contains(line), "no {line} in\n{shown}");
    }
}

#[test]
fn a_lone_bad_header_gives_the_error_that_its_error_byte_names() {
    assert_shows(
        "fault 17 4 9 | fault 17 5 11 | insert | open 2 # | > U1 2 0 17 4 | > U1 2 0 17 5",
        &["27,READ ERROR,17,04", "29, DISK ID MISMATCH,17,05"],
    );
}

#[test]
fn a_star_loads_the_first_program_of_a_new_disk() {
    assert_shows(
        "load GAME 2 | crowded 2 | insert | load *",
        &[r#"load *: !\"@ ST=00 00, OK"#],
    );
}

#[test]
fn a_record_read_past_its_data_ends_at_once() {
    assert_shows(
        "open 2 R,L,{1e} | write 2 A | write 2 B | > P{62 01 00 0a} | read 2 | get 2 5",
        &[r"read 2: \x00 ST=40", "get 2 5: B ST=40"],
    );
}

/// Otherwise a LOAD that begins on one raster line always ends on another, and a program that fails
/// one time in six on Commodore's DOS fails always or never.
#[test]
fn a_command_does_not_put_the_tick_in_step_with_the_computer() {
    const TICK_TIMER_HIGH: u16 = 0x1C05;
    let rig = &mut boot(&Roms::built_in(), Standard::Pal, Drive::C1541);
    let mut computer = computer::Computer { rig, device: 8 };
    let phases = (3..27).filter_map(|frames| {
        computer.wait(frames);
        computer.read_memory(TICK_TIMER_HIGH, 1).ok()
    });
    let quarters: BTreeSet<_> = phases.map(|timer| timer[0] / 16).collect();
    assert!(quarters.len() > 2, "{quarters:?}");
}

#[test]
fn every_entry_point_of_the_1541_is_in_a_script() {
    // The others are routines that a copied stretch calls, and have no address of their own.
    let mut sources = String::new();
    for folder in ["1541", "entries", "shared"] {
        for file in fs::read_dir(format!("{SOURCES}/dos/{folder}")).unwrap() {
            sources += &fs::read_to_string(file.unwrap().path()).unwrap();
        }
    }
    let scripts = SCRIPTS.concat().to_uppercase();
    let table = include_bytes!("../../../../firmware/dos/1541-entry-points.tbl");
    let is_unchecked = |&&[low, high]: &&[u8; 2]| {
        let [word, bytes] = [
            format!("${high:02X}{low:02X}"),
            format!("{low:02X} {high:02X}"),
        ];
        sources.contains(&word) && !scripts.contains(&word) && !scripts.contains(&bytes)
    };
    let unchecked: Vec<_> = table.as_chunks().0.iter().filter(is_unchecked).collect();
    assert!(unchecked.is_empty(), "no script has {unchecked:02X?}");
}
