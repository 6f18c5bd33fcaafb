//! The ordinary ways in which a frontend that keeps one file for each name would lose a save.

use std::fs;

use anyhow::Result;
use breadbin::media::disk::{Disk, Kind};
use breadbin::play::saves::SaveFile;
use breadbin_host::{Buttons, Program};

use super::frontend::{Frontend, setup};
use crate::collection::{Collection, PATIENCE, assert_told, image};
use crate::saving_game::{
    await_start, begin_save, has_obeyed, load, save, score, score_cartridge, score_disk,
    score_on_disk, score_tape, swap,
};
use crate::sofa::DRIVE_LED;

fn one_game_on_three_media() -> Result<Collection> {
    Collection::new(&[
        ("score.d64", &score_disk(1)?),
        ("score.crt", &score_cartridge()?),
        ("score.tap", &score_tape()?),
    ])
}

#[test]
fn opening_a_games_disk_leaves_the_save_of_its_cartridge() -> Result<()> {
    let (files, mut frontend) = (one_game_on_three_media()?, Frontend::new()?);
    save(frontend.start(files.path("score.crt"))?, 42);
    assert_eq!(score(frontend.start(files.path("score.d64"))?), 0);
    assert_eq!(score(frontend.start(files.path("score.crt"))?), 42);

    // The same where nothing but the save file is kept.
    frontend.start(files.path("score.d64"))?;
    frontend.quit()?;
    let mut elsewhere = Frontend::new()?;
    (elsewhere.saves).add("score.srm", &fs::read(frontend.saves.path("score.srm"))?)?;
    assert_eq!(score(elsewhere.start(files.path("score.crt"))?), 42);
    Ok(())
}

#[test]
fn opening_one_disk_of_a_set_alone_leaves_the_saves_of_all() -> Result<()> {
    let (files, mut frontend) = (Collection::new(&[])?, Frontend::new()?);
    for number in 1..=6 {
        files.add(&format!("Set (Disk {number}).d64"), &score_disk(number)?)?;
    }
    let core = frontend.start(files.path("Set (Disk 1).d64"))?;
    for line in 0..6 {
        swap(core, line.into())?;
        save(core, 10 + line);
    }
    let alone = files.add("alone/Set (Disk 1).d64", &score_disk(1)?)?;
    assert_eq!(score(frontend.start(alone)?), 10);
    let core = frontend.start(files.path("Set (Disk 1).d64"))?;
    for line in 0..6 {
        swap(core, line.into())?;
        assert_eq!(load(core), 10 + line);
    }
    Ok(())
}

#[test]
fn load_new_disc_brings_a_disks_saves_and_loses_none_however_many_are_added() -> Result<()> {
    let (files, mut frontend) = (Collection::new(&[])?, Frontend::new()?);
    let disk = |number: u8| files.add(&format!("Other{number}.d64"), &score_disk(number)?);
    save(frontend.start(disk(1)?)?, 7);
    save(frontend.start(disk(0)?)?, 9);
    frontend.load_new_disc(&disk(1)?)?;
    assert_eq!(load(&mut frontend.core), 7);
    for number in 2..6 {
        frontend.load_new_disc(&disk(number)?)?;
        save(&mut frontend.core, number);
    }
    for (number, saved) in (0..).zip([9, 7, 2, 3, 4, 5]) {
        assert_eq!(score(frontend.start(disk(number)?)?), saved);
    }
    Ok(())
}

#[test]
fn rewinding_over_two_saves_keeps_the_second() -> Result<()> {
    let (files, mut frontend) = (one_game_on_three_media()?, Frontend::new()?);
    for name in ["score.d64", "score.crt"] {
        let (core, mut states) = (frontend.start(files.path(name))?, Vec::new());
        for score in [1, 2] {
            begin_save(core, score);
            for _ in 0..150 {
                states.push(core.save_state()?);
                core.run(1);
            }
        }
        for state in states.iter().rev() {
            core.load_state(state)?;
            core.run(1);
        }
        assert_eq!(score(frontend.start(files.path(name))?), 2);
    }
    assert!(frontend.saves.files_with(".copy-")?.is_empty());
    Ok(())
}

#[test]
fn a_save_is_safe_as_soon_as_the_drives_light_is_out() -> Result<()> {
    let (files, mut frontend) = (one_game_on_three_media()?, Frontend::new()?);
    let core = frontend.start(files.path("score.d64"))?;
    begin_save(core, 5);
    assert!(core.run_until(PATIENCE, |it| has_obeyed(it)
        && !it.menus().lit_leds.contains(&DRIVE_LED)));
    core.run(1);
    frontend.kill()?;
    assert_eq!(score(frontend.start(files.path("score.d64"))?), 5);
    Ok(())
}

#[test]
fn blank_disks_keep_their_saves_when_a_playlist_is_edited_and_are_not_shared_with_other_games()
-> Result<()> {
    let blank = Disk::blank(Kind::Gcr, b"BLANK").export().bytes;
    let (one, two) = (score_disk(1)?, score_disk(2)?);
    let files: &[(_, &[u8])] = &[
        ("one.d64", &one),
        ("two.d64", &two),
        ("a.d64", &blank),
        ("b.d64", &blank),
    ];
    let (files, mut frontend) = (Collection::new(files)?, Frontend::new()?);
    let list = |lines: &str| files.add("list.m3u", lines.as_bytes());
    let core = frontend.start(list(
        "one.d64\n#SAVEDISK:Party\n#SAVEDISK:Maps\na.d64\nb.d64",
    )?)?;
    for line in 1..=4 {
        swap(core, line.into())?;
        save(core, line);
    }
    for (game, scores) in [("one", [0, 1, 2, 4, 3]), ("two", [0; 5])] {
        let lines =
            format!("{game}.d64\n#SAVEDISK:Extra\n#SAVEDISK:Party\n#SAVEDISK:Maps\nb.d64\na.d64");
        let core = frontend.start(list(&lines)?)?;
        for (line, saved) in (1..).zip(scores) {
            swap(core, line)?;
            assert_eq!(load(core), saved, "{game}, line {line}");
        }
    }
    Ok(())
}

#[test]
fn the_save_tape_gives_the_latest_save_at_each_load() -> Result<()> {
    let files = one_game_on_three_media()?;
    for pause in [0, 400] {
        let mut frontend = Frontend::new()?;
        let core = frontend.start(files.path("score.tap"))?;
        for score in 1..=3 {
            begin_save(core, score);
            assert!(core.run_until(PATIENCE, has_obeyed));
            core.run(pause);
        }
        core.swap_disk(1)?;
        assert_eq!([(); 3].map(|()| load(core)), [3; 3]);
    }
    Ok(())
}

#[test]
fn quitting_or_a_crash_in_a_save_to_tape_leaves_a_whole_file() -> Result<()> {
    let (files, mut scores) = (one_game_on_three_media()?, Vec::new());
    for (frames, quits) in (0..60).step_by(6).flat_map(|it| [(it, true), (it, false)]) {
        let mut frontend = Frontend::new()?;
        let core = frontend.start(files.path("score.tap"))?;
        save(core, 1);
        begin_save(core, 2);
        core.run(frames);
        if !quits {
            frontend.kill()?;
        }
        let core = frontend.start(files.path("score.tap"))?;
        core.swap_disk(1)?;
        scores.push(load(core));
    }
    assert!(
        scores.iter().all(|score| matches!(score, 1 | 2))
            && scores.contains(&1)
            && scores.contains(&2),
        "{scores:?}"
    );
    Ok(())
}

#[test]
fn quitting_finishes_a_save_of_100_blocks_and_one_that_pauses_after_its_scratch() -> Result<()> {
    let lines = [
        "poke46,108:save\"score\",8\n",
        "open1,8,15,\"s:score\":close1:fori=1to5000:next:poke46,110:save\"score\",8\n",
    ];
    let disk = image(Kind::Gcr, &[("LEVEL", &[0, 0x40, 1])]);
    let (files, mut frontend) = (Collection::new(&[("a.d64", &disk)])?, Frontend::new()?);
    for line in lines {
        let core = frontend.open(files.path("a.d64"))?;
        core.run(300);
        core.type_text(line)?;
        assert!(core.run_until(PATIENCE, |it| it.menus().lit_leds.contains(&DRIVE_LED)));
        core.run(20);
        frontend.quit()?;
        let disk = Disk::parse(
            &frontend
                .saves
                .files_with("a.saved-")?
                .pop()
                .expect("an image"),
        )?;
        let entries = disk.directory().expect("a directory").entries;
        assert!(
            entries
                .iter()
                .any(|it| it.name == b"SCORE" && it.closed && it.blocks >= 100),
            "{entries:?}"
        );
    }
    Ok(())
}

#[test]
fn a_saved_disk_is_an_ordinary_d64_and_one_that_the_player_puts_in_its_place_counts() -> Result<()>
{
    let (files, mut frontend) = (one_game_on_three_media()?, Frontend::new()?);
    let core = frontend.start(files.path("score.d64"))?;
    save(core, 1);
    let first = frontend.saves.files_with(".d64")?;
    assert_eq!(
        (first.len(), first[0].len(), score_on_disk(&first[0])),
        (1, 174_848, 1)
    );
    save(&mut frontend.core, 2);
    frontend.quit()?;

    let name = format!("score.saved-{:08x}.d64", crc32fast::hash(&score_disk(1)?));
    frontend.saves.add(&name, &first[0])?;
    assert_eq!(score(frontend.start(files.path("score.d64"))?), 1);
    frontend.quit()?;

    frontend.saves.add(&name, &first[0][..1000])?;
    let core = frontend.start(files.path("score.d64"))?;
    assert_eq!(score(core), 1);
    assert_told(core, "score has a damaged save");

    let mut elsewhere = Frontend::new()?;
    elsewhere
        .saves
        .add(&name.replace("score", "Renamed"), &first[0])?;
    assert_eq!(score(elsewhere.start(files.path("score.d64"))?), 1);
    Ok(())
}

#[test]
fn twenty_rounds_of_loading_a_state_and_saving_leave_three_copies() -> Result<()> {
    let (files, mut frontend) = (one_game_on_three_media()?, Frontend::new()?);
    let core = frontend.start(files.path("score.d64"))?;
    let state = core.save_state()?;
    for score in 1..=20 {
        core.load_state(&state)?;
        save(core, score);
    }
    let images = frontend.saves.files_with(".d64")?;
    let scores: Vec<_> = images.iter().map(|image| score_on_disk(image)).collect();
    assert_eq!(scores, [19, 18, 17, 20]);
    Ok(())
}

#[test]
fn a_save_folder_that_cannot_be_written_is_said_on_screen_and_the_save_file_stands_in() -> Result<()>
{
    let (files, mut frontend) = (one_game_on_three_media()?, Frontend::new()?);
    save(frontend.start(files.path("score.d64"))?, 1);
    let blocked = format!(
        "score.saved-{:08x}.d64.new/file",
        crc32fast::hash(&score_disk(1)?)
    );
    let blocked = frontend.saves.add(&blocked, &[])?;
    save(&mut frontend.core, 2);
    assert_told(&frontend.core, "score cannot be written to the save folder");
    assert_eq!(score_on_disk(&frontend.saves.files_with(".d64")?[0]), 1);
    frontend.quit()?;

    fs::remove_dir_all(blocked.with_file_name(""))?;
    assert_eq!(score(frontend.start(files.path("score.d64"))?), 2);
    assert_eq!(score_on_disk(&frontend.saves.files_with(".d64")?[0]), 2);
    Ok(())
}

#[test]
fn a_frontend_with_no_save_folder_keeps_saves_in_the_save_memory() -> Result<()> {
    let files = one_game_on_three_media()?;
    let mut memory = Vec::new();
    for (name, before, after) in [
        ("score.crt", 0, 1),
        ("score.d64", 0, 2),
        ("score.crt", 1, 3),
        ("score.d64", 2, 4),
    ] {
        let mut core = setup().refusing_all().load(files.path(name))?;
        memory.resize(core.save_ram().len(), 0);
        core.save_ram().copy_from_slice(&memory);
        await_start(&mut core);
        assert_eq!(score(&core), before);
        save(&mut core, after);
        memory = core.save_ram().to_vec();
    }
    Ok(())
}

#[test]
fn a_tune_leaves_no_file_and_a_game_that_has_not_saved_an_empty_one() -> Result<()> {
    let mut frontend = Frontend::new()?;
    let core = frontend.open(Program::three_sids("rts")?)?;
    core.set_pad(0, Buttons::L);
    core.run(50);
    core.set_pad(0, Buttons::empty());
    frontend.quit()?;
    assert!(frontend.saves.files_with("")?.is_empty());

    frontend.start(one_game_on_three_media()?.path("score.d64"))?;
    frontend.quit()?;
    let files = frontend.saves.files_with("")?;
    assert_eq!(
        files
            .iter()
            .map(|it| SaveFile::parse(it))
            .collect::<Vec<_>>(),
        [SaveFile::default()]
    );
    Ok(())
}
