//! The built-in firmware against what was recorded of Commodore's.

use breadbin::machine::{Roms, Standard};

use super::check::assert_agrees;
use super::rig::Rig;
use super::{basic, kernal, speed, tape};

#[test]
fn the_kernal_does_what_commodores_does() {
    assert_agrees(&kernal::suite(), include_str!("kernal/sample.txt"));
}

#[test]
fn basic_does_what_commodores_does() {
    assert_agrees(&basic::suite(), include_str!("basic/sample.txt"));
}

#[test]
fn tapes_are_read_and_recorded_as_by_commodores_kernal() {
    assert_agrees(&tape::suite(), include_str!("tape/sample.txt"));
}

/// A 6526 loses timer B's flag if it is read as the timer runs out, and a one-shot that ends as it
/// is started again stays stopped. Bad lines move the KERNAL's polling onto those cycles.
#[test]
fn the_serial_bus_times_out_rightly_wherever_the_beam_is() {
    let mut rig = Rig::boot(&Roms::built_in(), Standard::Pal);
    rig.patience = 50_000_000;
    let lines: [&[u8]; 4] = [
        b"1 OPEN1,8,15:A$=\"SOME THIRTY BYTES FOR A DRIVE.\"\r2 ",
        b"FORI=1TO40:PRINT#1,\"M-W\"CHR$(0)CHR$(5)CHR$(30)A$;:E=EORST\r",
        b"3 INPUT#1,N:F=F-(ST=64):NEXT:PRINTCHR$(147)E;F\r",
        b"RUN\r",
    ];
    assert!(rig.type_petscii(&lines.concat()), "it hangs");
    assert_eq!(rig.screen_text(), " 0  40\n\nREADY.");
}

#[test]
fn basic_keeps_the_originals_pace() {
    for (race, cycles) in speed::races().iter().zip(speed::measure(&Roms::built_in())) {
        let (name, original) = (&race.name, race.cycles);
        let is_near = speed::is_near(cycles, original);
        assert!(is_near, "{name}: {cycles} cycles, not {original}");
    }
}

/// Commodore's collector takes ten minutes over these.
#[test]
fn collecting_three_thousand_strings_takes_seconds_in_any_order() {
    for index in ["I", "2999-I", "I*1237-INT(I*1237/3000)*3000"] {
        let mut rig = Rig::boot(&Roms::built_in(), Standard::Pal);
        rig.patience = 200_000_000;
        let fill = format!("DIMA$(2999):FORI=0TO2999:A$({index})=STR$(I):NEXT\r");
        assert!(rig.type_petscii(fill.as_bytes()));
        let start = rig.machine.clock();
        assert!(rig.type_petscii(b"\x93?FRE(0)\r"));
        let seconds = (rig.machine.clock() - start) / 985_248;
        assert!(seconds < 40, "{index}: {seconds} s");
        let free = 38_909 - 7 - (7 + 3 * 3000) - (10 * 2 + 90 * 3 + 900 * 4 + 2000 * 5);
        assert_eq!(rig.screen_text().lines().nth(1), Some(&*format!(" {free}")));
    }
}

#[test]
fn every_entry_point_has_a_check() {
    let checks = [kernal::suite(), basic::suite(), tape::suite()].map(|suite| suite.checks);
    let names: Vec<_> = checks.iter().flatten().map(|check| &check.name).collect();
    let (entry_points, _) = include_bytes!("../../../firmware/c64/entry-points.tbl").as_chunks();
    let unchecked: Vec<_> = entry_points
        .iter()
        .map(|&bytes| format!("${:04X}", u16::from_le_bytes(bytes)))
        .filter(|address| !names.iter().any(|name| name.starts_with(address)))
        .collect();
    assert!(unchecked.is_empty(), "no check calls {unchecked:?}");
}

#[test]
fn a_string_before_a_comparison_passes_for_a_number_as_in_the_original() {
    let mut rig = Rig::boot(&Roms::built_in(), Standard::Pal);
    assert!(rig.type_petscii(b"\x93?1+\"A\"=\"B\";-\"A\"<\"B\"\r"));
    assert_eq!(rig.screen_text().lines().nth(1), Some(" 0 -1"));
}
