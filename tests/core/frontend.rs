//! What the core declares to a frontend, and its notices.

use anyhow::Result;
use breadbin_host::{Program, Setup};

use crate::collection::{Collection, assert_told, data_disk, disk, selected, started};

const INFO: &str = include_str!("../../info/breadbin_libretro.info");

#[test]
fn the_info_file_agrees_with_the_core() -> Result<()> {
    let info = Setup::breadbin().power_on()?.system_info();
    for (key, value) in [
        ("corename", info.name),
        ("display_version", info.version),
        ("supported_extensions", info.extensions.join("|")),
        ("needs_fullpath", info.needs_full_path.to_string()),
    ] {
        let line = format!("{key} = \"{value}\"");
        assert!(INFO.lines().any(|it| it == line), "{line}");
    }
    Ok(())
}

#[test]
fn an_old_frontend_gets_the_same_options() -> Result<()> {
    let options = |version| {
        let core = Setup::breadbin().options_version(version).power_on()?;
        let options = core.options().iter();
        let options = options.map(|(key, it)| (key.clone(), it.values.clone(), it.default.clone()));
        anyhow::Ok(options.collect::<Vec<_>>())
    };
    assert!(options(0)?.len() >= 10);
    assert_eq!(options(0)?, options(2)?);
    Ok(())
}

#[test]
fn the_debug_cartridge_logs_only_when_enabled() -> Result<()> {
    let program = Program::prg("lda #42\n sta $D7FF\n sta $C000\n rts")?;
    for (value, lines) in [("enabled", 1), ("disabled", 0)] {
        let mut core = Setup::breadbin()
            .option("breadbin_debug_cart", value)
            .load(&program)?;
        started(&mut core);
        let reports = core
            .log()
            .iter()
            .filter(|it| it.text == "debug cart: exit 42");
        assert_eq!(reports.count(), lines);
    }
    Ok(())
}

#[test]
fn a_stray_jump_into_the_firmware_is_explained_once_and_a_proper_one_never() -> Result<()> {
    // One byte into the jump table's CHROUT, and by a vector onto an operand that jams.
    let by_vector = "lda #$D5\n sta $0326\n lda #$F7\n sta $0327\n jsr $FFD2";
    for (call, notices) in [("jsr $FFD2", 0), ("jsr $FFD3", 1), (by_vector, 1)] {
        let source = format!("lda #1\n sta $C000\n {call}\n rts");
        let mut core = Setup::breadbin().load(Program::prg(&source)?)?;
        for _ in 0..2 {
            core.run(50);
            core.reset();
        }
        assert_eq!(core.messages().len(), notices, "{:?}", core.messages());
        if notices > 0 {
            assert_told(&core, "KERNAL (901227-03)");
        }
    }
    Ok(())
}

#[test]
fn the_disk_of_last_time_is_started_only_if_it_can_be() -> Result<()> {
    let collection = Collection::new(&[
        ("a.m3u", b"1.d64\n2.d64\n3.d64"),
        ("1.d64", &disk(1)),
        ("2.d64", &data_disk(2)),
        ("3.d64", &disk(3)),
    ])?;
    for (index, name, line, mark) in [(2, "3.d64", 2, 3), (1, "2.d64", 0, 1), (2, "9.d64", 0, 1)] {
        let setup = Setup::breadbin().last_disk(index, collection.path(name));
        let mut core = setup.load(collection.path("a.m3u"))?;
        assert_eq!((started(&mut core), selected(&mut core)), (mark, line));
    }
    Ok(())
}
