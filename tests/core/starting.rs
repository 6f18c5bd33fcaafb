//! Choosing what runs: the start menu, autostart off, changed files, BASIC as text, THEC64's settings.

use anyhow::Result;
use breadbin::media::disk::Kind;
use breadbin_host::{Buttons, Core, Program, Setup};

use crate::collection::{Collection, MARK, assert_told, disk, image, program, started, tape, zip};
use crate::sofa::{BOTH_PORTS, NOTHING, assert_shows, ports, tap};

fn choose(core: &mut Core, moves: &[Buttons]) -> Result<()> {
    core.set_option("breadbin_button_y", "start_menu")?;
    core.run(1);
    tap(core, [&[Buttons::Y], moves, &[Buttons::B]].concat());
    Ok(())
}

fn await_prompt(core: &mut Core) {
    assert!(core.run_until(300, |it| it.screen_text().contains("READY.")));
    core.run(200);
}

#[test]
fn the_pad_starts_any_program_of_a_disk_or_tape() -> Result<()> {
    let programs = [1, 2, 3].map(program);
    let games = [
        ("ONE", &programs[0][..]),
        ("TWO", &programs[1]),
        ("THREE", &programs[2]),
    ];
    let files = Collection::new(&[
        ("a.d64", &image(Kind::Gcr, &games)),
        ("b.tap", &tape(&games)),
    ])?;
    for name in ["a.d64", "b.tap"] {
        let mut core = files.load(name)?;
        assert_eq!(started(&mut core), 1);
        for (moves, mark) in [(&[Buttons::DOWN; 2][..], 3), (&[Buttons::DOWN], 2)] {
            choose(&mut core, moves)?;
            assert_eq!(started(&mut core), mark, "{name}");
        }
    }
    Ok(())
}

#[test]
fn a_reset_can_keep_the_memory_and_a_start_in_basic_loads_nothing() -> Result<()> {
    let files = Collection::new(&[("a.d64", &disk(7))])?;
    let mut core = files.load("a.d64")?;
    started(&mut core);
    core.ram_mut()[0x4000] = 99;
    for (moves, is_kept) in [(&[Buttons::UP][..], true), (&[Buttons::DOWN], false)] {
        choose(&mut core, moves)?;
        await_prompt(&mut core);
        assert!(!core.screen_text().contains("LOAD"));
        assert_eq!(
            [core.ram()[MARK] == 7, core.ram()[0x4000] == 99],
            [is_kept; 2]
        );
    }
    Ok(())
}

#[test]
fn with_autostart_off_a_disk_is_left_alone_and_a_program_is_only_loaded() -> Result<()> {
    let files = Collection::new(&[("a.d64", &disk(7)), ("b.prg", &program(7))])?;
    for (name, is_loaded) in [("a.d64", false), ("b.prg", true)] {
        let setup = Setup::breadbin().option("breadbin_autostart", "disabled");
        let mut core = setup.load(files.path(name))?;
        await_prompt(&mut core);
        assert_ne!(core.ram()[MARK], 7);
        assert_eq!(core.ram()[0x0802] != 0, is_loaded);
    }
    Ok(())
}

#[test]
fn a_restart_reads_a_changed_file_and_survives_a_broken_one() -> Result<()> {
    for (name, build) in [("a.prg", program as fn(u8) -> Vec<u8>), ("a.d64", disk)] {
        let files = Collection::new(&[(name, &build(1))])?;
        let mut core = files.load(name)?;
        assert_eq!(started(&mut core), 1);
        for bytes in [build(2), Vec::new()] {
            files.add(name, &bytes)?;
            core.reset();
            assert_eq!(started(&mut core), 2, "{name}");
        }
        assert_told(&core, "the file is empty");
    }
    Ok(())
}

#[test]
fn a_restart_reads_a_changed_file_of_a_playlist_or_an_archive() -> Result<()> {
    for name in ["a.m3u", "a.zip"] {
        let files = Collection::new(&[
            ("a.m3u", b"a.d64"),
            ("a.d64", &disk(1)),
            ("a.zip", &zip(&[("a.d64", &disk(1))])?),
        ])?;
        let mut core = files.load(name)?;
        assert_eq!(started(&mut core), 1);
        files.add("a.d64", &disk(2))?;
        files.add("a.zip", &zip(&[("a.d64", &disk(2))])?)?;
        core.reset();
        assert_eq!(started(&mut core), 2, "{name}");
    }
    Ok(())
}

#[test]
fn the_open_list_follows_a_change_of_disk() -> Result<()> {
    let files = Collection::new(&[
        ("a.m3u", b"a.d64\nb.d64"),
        ("a.d64", &disk(1)),
        (
            "b.d64",
            &image(Kind::Gcr, &[("ONE", &program(2)), ("TWO", &program(3))]),
        ),
    ])?;
    let mut core = Setup::breadbin()
        .option("breadbin_button_y", "start_menu")
        .load(files.path("a.m3u"))?;
    started(&mut core);
    tap(&mut core, [Buttons::Y]);
    let before = core.picture().pixels;
    core.swap_disk(1)?;
    core.run(1);
    assert!(core.picture().pixels != before);
    tap(&mut core, [Buttons::DOWN, Buttons::B]);
    assert_eq!(started(&mut core), 3);
    Ok(())
}

#[test]
fn a_basic_text_is_run() -> Result<()> {
    let text = b"10 for i=1 to 3\r\n20 print \"{rvs off}n\";i*i;:next\r\n";
    let mut core = Collection::new(&[("a.bas", text)])?.load("a.bas")?;
    core.run(100);
    assert_shows(&core, "N 1 N 4 N 9");
    Ok(())
}

#[test]
fn thec64s_settings_give_the_port_and_the_model() -> Result<()> {
    const NTSC_PORT_1: &[u8] = b"X:64,ntsc,accuratedisk\r\nJ:1*:JU,JD,JL,JR,JF\r\nJ:2:JU,JD\r\n";
    let game = Program::prg(BOTH_PORTS)?.bytes()?;
    for (name, beside, is_set) in [
        ("game_ADJ1TN.prg", "other.cjm", true),
        ("game_J1TNT.prg", "other.cjm", false),
        ("game_J2TP.prg", "GAME_J2TP.CJM", true),
        ("game.prg", "thec64-default.cjm", true),
        ("game_J2TP.prg", "thec64-default.cjm", false),
    ] {
        let mut core = Collection::new(&[(name, &game), (beside, NTSC_PORT_1)])?.load(name)?;
        started(&mut core);
        let is_in_port_1 = ports(&mut core, [Buttons::LEFT, NOTHING])[0] != 0;
        assert_eq!(
            [is_in_port_1, core.av_info().frames_per_second > 55.0],
            [is_set; 2],
            "{name}"
        );
    }
    Ok(())
}
