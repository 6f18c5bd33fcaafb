//! Several drives, or none.

use anyhow::Result;
use breadbin::media::disk::Kind;
use breadbin_host::{Buttons, Core, Setup};

use crate::collection::{
    Collection, MARK, PATIENCE, data_disk, disk, image, labels, program, selected, started, tape,
};
use crate::sofa::tap;

/// `10 REM`
const IDLE: &[u8] = b"\x01\x08\x07\x08\x0A\0\x8F\0\0\0";

/// What a program of this `line` prints, or its error.
fn answer(core: &mut Core, line: &str) -> Result<String> {
    core.ram_mut()[0x400..0x7E8].fill(b' ');
    core.ram_mut()[MARK] = 0;
    core.type_text(&format!("1 ?chr$(147)\n2 {line}\n3 poke{MARK},1\nrun\n"))?;
    let is_done = |core: &Core| core.ram()[MARK] == 1 || core.screen_text().contains("ERROR");
    assert!(core.run_until(PATIENCE, is_done), "{}", core.screen_text());
    core.run(2);
    Ok(core.screen_text().replace("READY.", "").trim().to_owned())
}

/// The mark of the [`data_disk`] in a drive.
fn mark_in(core: &mut Core, unit: u8) -> Result<String> {
    core.run(100);
    answer(
        core,
        &format!("open2,{unit},2,\"level\":get#2,a$,a$,a$:close2:?asc(a$)"),
    )
}

fn two_drives() -> Result<Collection> {
    Collection::new(&[
        ("a.m3u", b"one.d64\ntwo.d64\n#UNIT:9\nthree.d64"),
        ("one.d64", &data_disk(1)),
        ("two.d64", &data_disk(2)),
        ("three.d64", &data_disk(3)),
        ("idle.prg", IDLE),
        ("list.m3u", b"idle.prg\na.m3u"),
    ])
}

fn at_prompt(setup: &Setup, collection: &Collection, name: &str) -> Result<Core> {
    let mut core = setup.load(collection.path(name))?;
    core.run(200);
    Ok(core)
}

#[test]
fn a_playlist_fills_drive_9_and_the_menu_changes_either_drive_alone() -> Result<()> {
    let mut core = at_prompt(&Setup::breadbin(), &two_drives()?, "list.m3u")?;
    let in_8 = ["one", "two", "three", "Save disk"].map(str::to_owned);
    let in_9 = in_8.clone().map(|label| format!("Drive 9: {label}"));
    assert_eq!(labels(&mut core), [in_8, in_9].concat());
    assert_eq!([mark_in(&mut core, 8)?, mark_in(&mut core, 9)?], ["1", "3"]);
    core.swap_disk(5)?;
    assert_eq!([mark_in(&mut core, 8)?, mark_in(&mut core, 9)?], ["1", "2"]);
    let state = core.save_state()?;
    core.swap_disk(2)?;
    assert_eq!([mark_in(&mut core, 8)?, mark_in(&mut core, 9)?], ["3", "2"]);
    core.load_state(&state)?;
    assert_eq!(
        (selected(&mut core), mark_in(&mut core, 8)?),
        (5, "1".into())
    );
    Ok(())
}

#[test]
fn the_pad_turns_to_the_next_drive_and_passes_over_disks_in_the_other() -> Result<()> {
    let setup = Setup::breadbin().option("breadbin_button_a", "next_drive");
    let mut core = at_prompt(&setup, &two_drives()?, "list.m3u")?;
    let lines = [Buttons::A, Buttons::R, Buttons::R, Buttons::A, Buttons::R].map(|button| {
        tap(&mut core, [button]);
        selected(&mut core)
    });
    assert_eq!(lines, [6, 7, 5, 0, 2]);
    assert_eq!([mark_in(&mut core, 8)?, mark_in(&mut core, 9)?], ["3", "2"]);
    Ok(())
}

#[test]
fn the_disk_for_drive_9_is_not_started_even_if_it_comes_first() -> Result<()> {
    let list = b"#UNIT:9\nb.d81\n#UNIT:8\na.d64";
    let other = image(Kind::Mfm, &[("GAME", &program(8))]);
    let collection = Collection::new(&[("a.m3u", list), ("a.d64", &disk(7)), ("b.d81", &other)])?;
    let mut core = collection.load("a.m3u")?;
    assert_eq!(started(&mut core), 7);
    core.swap_disk(3)?;
    core.reset();
    assert_eq!(started(&mut core), 7);
    Ok(())
}

#[test]
fn four_drives_of_the_options_models_keep_what_is_saved_on_their_blank_disks() -> Result<()> {
    let (collection, saves) = (two_drives()?, Collection::new(&[])?);
    let setup = Setup::breadbin().save_folder(saves.as_ref());
    let setup = setup
        .option("breadbin_drive9", "1581")
        .option("breadbin_drive10", "1541");
    let setup = setup.option("breadbin_drive11", "1571");
    let mut core = at_prompt(&setup, &collection, "idle.prg")?;
    for (unit, model) in [(8, "1541"), (9, "1581"), (10, "1541"), (11, "1571")] {
        let line = format!("open1,{unit},15:input#1,a,a$:close1:?a$");
        assert!(answer(&mut core, &line)?.ends_with(model), "{unit}");
        answer(
            &mut core,
            &format!("open2,{unit},2,\"level,p,w\":print#2,\"--\"chr$({unit}):close2"),
        )?;
    }
    let state = core.save_state()?;
    core.load_state(&state)?;
    drop(core);
    let mut core = at_prompt(&setup, &collection, "idle.prg")?;
    for unit in 8..=11 {
        assert_eq!(mark_in(&mut core, unit)?, unit.to_string());
    }
    Ok(())
}

#[test]
fn a_name_or_the_option_takes_the_drive_off_the_bus_until_a_disk_is_chosen() -> Result<()> {
    let tape = tape(&[("A", IDLE)]);
    let collection = Collection::new(&[
        ("a.tap", &tape),
        ("b (No 1541).tap", &tape),
        ("c.prg", IDLE),
        ("d (no 1541).d64", &image(Kind::Gcr, &[("A", IDLE)])),
    ])?;
    let has_drive = |core: &mut Core| -> Result<bool> {
        core.run(200);
        Ok(!answer(core, "close1:open1,8,15,\"i\":close1")?.contains("NOT PRESENT"))
    };
    for (name, option, expected) in [
        ("a.tap", "auto", true),
        ("a.tap", "none", false),
        ("b (No 1541).tap", "auto", false),
        ("b (No 1541).tap", "1541", true),
        ("c.prg", "none", false),
        ("d (no 1541).d64", "none", true),
    ] {
        let setup = Setup::breadbin().option("breadbin_drive8", option);
        let mut core = at_prompt(&setup, &collection, name)?;
        core.reset();
        assert_eq!(has_drive(&mut core)?, expected, "{name} {option}");
        let last = labels(&mut core).len() - 1;
        core.swap_disk(last.try_into()?)?;
        assert!(has_drive(&mut core)?, "{name} {option}");
    }
    Ok(())
}

#[test]
fn what_is_saved_on_the_second_side_is_kept_as_a_d71() -> Result<()> {
    let full = image(Kind::DoubleGcr, &[("DATA", &vec![0; 170_000])]);
    let (collection, saves) = (two_drives()?, Collection::new(&[])?);
    collection.add("full.d71", &full)?;
    collection.add("full.m3u", b"idle.prg\nfull.d71")?;
    let setup = Setup::breadbin().save_folder(saves.as_ref());
    let both_sides = "open1,8,15,\"u0>m1\":close1";
    let mut core = at_prompt(&setup, &collection, "full.m3u")?;
    answer(&mut core, both_sides)?;
    answer(
        &mut core,
        "open2,8,2,\"level,p,w\":print#2,\"--\"chr$(71):close2",
    )?;
    core.run(100);
    drop(core);

    let mut core = at_prompt(&setup, &collection, "full.m3u")?;
    answer(&mut core, both_sides)?;
    assert_eq!(mark_in(&mut core, 8)?, "71");
    let sizes: Vec<_> = saves.files_with(".d71")?.iter().map(Vec::len).collect();
    assert_eq!(sizes, [349_696]);
    Ok(())
}
