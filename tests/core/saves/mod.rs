//! No save is lost, whatever the player and the frontend do.

pub mod frontend;
mod histories;
mod neighbours;
mod ordinary_ways;

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::process::Command;

use anyhow::Result;
use breadbin::media::disk::{Disk, Kind};
use breadbin::play::saves::{Record, SaveFile};
use breadbin_host::{Buttons, Core, Setup, StateContext};
use flate2::Compression;
use flate2::read::ZlibEncoder;

use crate::collection::{
    Collection, PATIENCE, assert_told, data_disk, gzip, image, labels, selected,
};
use crate::saving_game::{
    Game, MEDIA, Medium, SETTLING_FRAMES, await_start, begin_save, has_obeyed, load, save, score,
    score_on_disk, swap,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    GameSave,
    StateSave,
    StateLoad,
    Swap,
    Restart,
}

/// One sequence that has every order of `actions` somewhere in a row.
fn every_order(actions: &[Action]) -> Vec<Action> {
    let [rest @ .., last] = actions else {
        return Vec::new();
    };
    if rest.is_empty() {
        return vec![*last];
    }
    let mut sequence: Vec<Action> = Vec::new();
    for order in every_order(rest)
        .windows(rest.len())
        .filter(|it| is_order(it))
    {
        let part = [order, &[*last], order].concat();
        let shared = (0..order.len()).rfind(|&length| sequence.ends_with(&part[..length]));
        sequence.extend(&part[shared.unwrap_or(0)..]);
    }
    sequence
}

fn is_order(actions: &[Action]) -> bool {
    actions.iter().collect::<BTreeSet<_>>().len() == actions.len()
}

/// What the machine's two disks should hold, and which is in the drive.
#[derive(Clone, Copy, Default)]
struct Disks {
    scores: [u8; 2],
    inserted: u32,
}

#[test]
fn every_order_of_game_save_state_save_state_load_swap_and_restart_keeps_every_save() -> Result<()>
{
    MEDIA.into_iter().try_for_each(play_every_order)
}

/// With a cartridge, a swap moves the save disk out and in.
fn play_every_order(medium: Medium) -> Result<()> {
    use Action::{GameSave, Restart, StateLoad, StateSave, Swap};
    let sequence = every_order(&[GameSave, StateSave, StateLoad, Swap, Restart]);
    let orders = sequence.windows(5).filter(|it| is_order(it));
    assert_eq!(orders.collect::<BTreeSet<_>>().len(), 120);

    let game = Game::new(medium)?;
    let labels = [game.first_label(), "two"];
    let original = fs::read(game.collection.path("game.zip"))?;
    let mut core = game.start(&[])?;
    let (mut disks, mut stored) = (Disks::default(), [0; 2]);
    let mut state = (core.save_state()?, disks);
    let mut displaced = Vec::new();
    for (step, action) in (1..=u8::MAX).zip(sequence) {
        let inserted = disks.inserted as usize;
        match action {
            GameSave => {
                save(&mut core, step);
                if disks.scores[inserted] != stored[inserted] {
                    displaced.push((inserted, stored[inserted]));
                }
                (disks.scores[inserted], stored[inserted]) = (step, step);
            }
            StateSave => state = (core.save_state()?, disks),
            StateLoad => {
                core.load_state(&state.0)?;
                disks = state.1;
            }
            Swap => {
                disks.inserted ^= u32::from(medium == Medium::Disk);
                swap(&mut core, disks.inserted)?;
            }
            Restart => {
                if step % 2 == 0 {
                    core.reset();
                    await_start(&mut core);
                } else {
                    core = game.start(core.save_ram())?;
                }
                (disks.scores, disks.inserted) = (stored, 0);
            }
        }
        let context = format!("{medium:?}, step {step}, {action:?}");
        assert_eq!(selected(&mut core), disks.inserted, "{context}");
        if matches!(action, StateLoad | Swap | Restart) {
            assert_eq!(
                load(&mut core),
                disks.scores[disks.inserted as usize],
                "{context}"
            );
        }
        let scores = labels.map(|label| game.stored_score(core.save_ram(), label));
        assert_eq!(scores, stored, "{context}");
    }

    let latest_of = |disk| {
        displaced
            .iter()
            .rev()
            .filter(move |it| it.0 == disk)
            .take(3)
    };
    let expected: Vec<u8> = [0, 1]
        .into_iter()
        .flat_map(latest_of)
        .map(|it| it.1)
        .collect();
    assert!(displaced.len() > expected.len());
    assert_eq!(game.copied_scores()?, expected);
    assert_eq!(fs::read(game.collection.path("game.zip"))?, original);
    Ok(())
}

#[test]
fn a_frontend_that_keeps_only_the_save_memory_has_the_old_save_or_the_new_one_at_any_frame()
-> Result<()> {
    for medium in MEDIA {
        let game = Game::new(medium)?;
        let mut core = game.start(&[])?;
        save(&mut core, 1);
        let mut files = vec![core.save_ram().to_vec()];
        begin_save(&mut core, 2);
        let mut frames_left = SETTLING_FRAMES;
        while frames_left > 0 && core.frame() < 3 * PATIENCE {
            core.run(1);
            frames_left -= u32::from(has_obeyed(&core));
            if files.last().is_some_and(|last| last != core.save_ram()) {
                files.push(core.save_ram().to_vec());
            }
        }
        let scores = files
            .iter()
            .map(|file| Ok(score(&Game::new(medium)?.start(file)?)));
        assert_eq!(scores.collect::<Result<Vec<_>>>()?, [1, 2], "{medium:?}");
    }
    Ok(())
}

/// A core in which the score 1 is stored, and the game has begun to save 2.
fn in_mid_save(game: &Game, medium: Medium) -> Result<Core> {
    let mut core = game.start(&[])?;
    save(&mut core, 1);
    begin_save(&mut core, 2);
    core.run(1);
    if medium == Medium::Disk {
        // The KERNAL's channel, once the old file is scratched and SAVE has begun.
        assert!(core.run_until(100, |core| core.ram()[0xB9] == 0x61));
    }
    // An EEPROM is written within a frame.
    let stored = game.stored_score(core.save_ram(), game.first_label());
    assert_eq!(stored, if medium == Medium::Eeprom { 2 } else { 1 });
    Ok(core)
}

#[test]
fn a_save_that_is_under_way_survives_a_restart_and_quitting() -> Result<()> {
    for medium in MEDIA {
        let game = Game::new(medium)?;
        let mut core = in_mid_save(&game, medium)?;
        core.reset();
        await_start(&mut core);
        assert_eq!(score(&core), 2, "{medium:?}");

        let taken = in_mid_save(&game, medium)?.save_ram().to_vec();
        let mut core = game.start(&taken)?;
        assert_eq!(score(&core), 2, "{medium:?}");
        assert_eq!(game.stored_score(core.save_ram(), game.first_label()), 2);
        assert_eq!(game.copied_scores()?, []);
    }
    Ok(())
}

#[test]
fn a_swap_at_any_moment_of_a_save_leaves_the_old_save_or_the_new_one() -> Result<()> {
    let game = Game::new(Medium::Disk)?;
    let mut core = game.start(&[])?;
    save(&mut core, 1);
    let (state, file) = (core.save_state()?, core.save_ram().to_vec());
    let start = core.frame();
    begin_save(&mut core, 2);
    assert!(core.run_until(PATIENCE, has_obeyed));
    let length = core.frame() - start;

    let mut scores = BTreeSet::new();
    for eighth in 0..8 {
        let game = Game::new(Medium::Disk)?;
        let mut core = game.open(&file)?;
        core.load_state(&state)?;
        begin_save(&mut core, 2);
        core.run(length * eighth / 8);
        swap(&mut core, 1)?;
        assert!(core.run_until(PATIENCE, has_obeyed));
        core.run(SETTLING_FRAMES);
        scores.insert(game.stored_score(core.save_ram(), "one"));
    }
    assert_eq!(scores, BTreeSet::from([1, 2]));
    Ok(())
}

/// BASIC's prompt, with a disk whose directory has had an unclosed file all along.
fn prompt_with_disk(folder: &Collection) -> Result<Core> {
    const FIRST_TYPE: usize = 0x1_6602;
    let mut disk = data_disk(1);
    disk[FIRST_TYPE] = 0x01;
    let saves = folder.add("saves/keep", &[])?.with_file_name("");
    let setup = Setup::breadbin().save_folder(&saves);
    let mut core = setup.load(folder.add("work.d64", &disk)?)?;
    core.set_output(false, false);
    core.run(200);
    Ok(core)
}

/// The names of the closed files in a save file's first disk.
fn closed_files(save_file: &[u8]) -> Vec<Vec<u8>> {
    let records = SaveFile::parse(save_file).records;
    let directory = |it: &Record| Disk::parse(&it.image()).ok()?.directory();
    let entries = records.first().and_then(directory).map(|it| it.entries);
    let closed = entries.into_iter().flatten().filter(|it| it.closed);
    closed.map(|it| it.name).collect()
}

/// Past the longest wait for a program that keeps the drive's light on.
const LIT_FRAMES: u32 = 500;

#[test]
fn a_file_that_is_closed_is_stored_though_another_stays_open() -> Result<()> {
    let folder = Collection::new(&[])?;
    let mut core = prompt_with_disk(&folder)?;
    core.type_text("open2,8,2,\"a,s,w\":print#2,1\n")?;
    core.run(LIT_FRAMES);
    assert!(closed_files(core.save_ram()).is_empty());

    core.type_text("open3,8,3,\"b,s,w\":close2\n")?;
    core.run(LIT_FRAMES);
    assert_eq!(closed_files(core.save_ram()), [b"A"]);
    Ok(())
}

#[test]
fn a_file_that_is_scratched_stays_saved_until_its_successor_is_closed() -> Result<()> {
    let folder = Collection::new(&[])?;
    let mut core = prompt_with_disk(&folder)?;
    core.type_text("open2,8,2,\"a,s,w\":close2\n")?;
    core.run(LIT_FRAMES);
    let saved = core.save_ram().to_vec();
    core.type_text("open1,8,15,\"s:a\":close1\n")?;
    core.run(LIT_FRAMES);
    core.type_text("open2,8,2,\"a,s,w\":print#2,1\n")?;
    core.run(3 * LIT_FRAMES);
    core.reset();
    core.run(1);
    assert!(core.save_ram() == saved);
    assert_told(&core, "work was left in mid-write, and keeps its old save");

    core.run(200);
    core.type_text("open1,8,15,\"s:a\":close1\n")?;
    core.run(2 * LIT_FRAMES);
    assert!(closed_files(core.save_ram()).is_empty());
    Ok(())
}

#[test]
fn a_save_is_stored_though_the_light_stays_on() -> Result<()> {
    let folder = Collection::new(&[])?;
    let mut core = prompt_with_disk(&folder)?;
    core.type_text("open3,8,3,\"#\":open2,8,2,\"a,s,w\":close2\n")?;
    core.run(LIT_FRAMES);
    assert_eq!(closed_files(core.save_ram()), [b"A"]);
    Ok(())
}

#[test]
fn the_save_disk_of_a_1581_game_is_for_a_1581() -> Result<()> {
    let game = image(Kind::Mfm, &[("LEVEL", &[0, 0x40, 1])]);
    let mut core = Collection::new(&[("game.d81", &game)])?.load("game.d81")?;
    core.set_output(false, false);
    core.run(200);
    swap(&mut core, 1)?;
    core.run(200);
    core.type_text("open2,8,2,\"a,s,w\":close2\n")?;
    core.run(LIT_FRAMES);
    let records = SaveFile::parse(core.save_ram()).records;
    let kinds = records.iter().map(|it| (&it.label[..], &it.extension[..]));
    assert_eq!(kinds.collect::<Vec<_>>(), [("Save disk", "d81")]);
    Ok(())
}

#[test]
fn an_old_state_keeps_its_own_medium_and_leaves_the_newer_save() -> Result<()> {
    for medium in MEDIA {
        let game = Game::new(medium)?;
        let mut core = game.start(&[])?;
        save(&mut core, 1);
        let state = core.save_state()?;
        save(&mut core, 2);

        let mut core = game.open(core.save_ram())?;
        core.load_state(&state)?;
        core.run(SETTLING_FRAMES);
        assert_eq!(load(&mut core), 1, "{medium:?}");
        assert_eq!(game.stored_score(core.save_ram(), game.first_label()), 2);

        save(&mut core, 3);
        assert_told(&core, "is saved over a later save");
        assert_eq!(game.copied_scores()?, [2]);
    }
    Ok(())
}

#[test]
fn a_save_that_was_made_within_one_frame_of_warp_is_copied_when_a_state_leads_to_another()
-> Result<()> {
    let game = Game::saving_in_warp()?;
    let mut core = game.start(&[])?;
    core.set_option("breadbin_button_y", "warp")?;
    core.set_pad(0, Buttons::Y);
    let state = core.save_state()?;
    // They have as many bits set, so both writes begin in the same cycle.
    for score in [1, 2] {
        core.load_state(&state)?;
        save(&mut core, score);
    }
    assert_eq!(game.stored_score(core.save_ram(), "game"), 2);
    assert_eq!(game.copied_scores()?, [1]);
    Ok(())
}

#[test]
fn a_state_from_before_the_first_frame_has_the_saves_in_it() -> Result<()> {
    let game = Game::new(Medium::Disk)?;
    let mut core = game.start(&[])?;
    save(&mut core, 1);
    let state = game.open(core.save_ram())?.save_state()?;
    let elsewhere = Game::new(Medium::Disk)?;
    let mut guest = elsewhere.open(&[])?;
    guest.load_state(&state)?;
    await_start(&mut guest);
    assert_eq!(score(&guest), 1);
    Ok(())
}

#[test]
fn a_damaged_save_file_is_kept_and_its_whole_disks_are_used() -> Result<()> {
    let game = Game::new(Medium::Disk)?;
    let mut core = game.start(&[])?;
    save(&mut core, 1);
    swap(&mut core, 1)?;
    save(&mut core, 2);
    let mut file = core.save_ram().to_vec();
    let last = file.iter().rposition(|&byte| byte != 0).expect("records");
    file[last] ^= 1;

    let game = Game::new(Medium::Disk)?;
    let mut core = game.start(&file)?;
    assert_told(
        &core,
        "The save file is damaged. A copy is kept as game.backup-",
    );
    assert_eq!(score(&core), 1);
    save(&mut core, 3);
    assert!(game.save_folder.files_with("backup")? == [file]);
    Ok(())
}

#[test]
fn a_second_instance_writes_no_file() -> Result<()> {
    let game = Game::new(Medium::Eeprom)?;
    let state = game.start(&[])?.save_state()?;
    let mut copy = game.open(&[])?;
    copy.set_state_context(StateContext::SecondInstance);
    for score in [1, 2] {
        copy.load_state(&state)?;
        save(&mut copy, score);
    }
    begin_save(&mut copy, 3);
    copy.run(2);
    drop(copy);
    assert!(game.save_folder.files_with("")?.is_empty());
    Ok(())
}

#[test]
fn the_instance_that_feeds_a_second_one_goes_on_writing_files() -> Result<()> {
    let game = Game::new(Medium::Eeprom)?;
    let mut core = game.start(&[])?;
    core.set_state_context(StateContext::SecondInstance);
    let state = core.save_state()?;
    core.load_state(&state)?;
    save(&mut core, 1);
    assert!(!game.save_folder.files_with("")?.is_empty());
    Ok(())
}

#[test]
fn an_added_disk_and_the_save_disk_each_keep_their_saves() -> Result<()> {
    const SAVE_DISK: u32 = 2;
    let game = Game::new(Medium::Disk)?;
    let added = game.collection.add("extra.d64", &data_disk(3))?;
    let mut core = game.start(&[])?;
    let size = core.save_state()?.len();
    swap(&mut core, SAVE_DISK)?;
    save(&mut core, 1);
    core.add_disk(&added)?;
    core.run(SETTLING_FRAMES);
    assert_eq!(load(&mut core), 0);
    save(&mut core, 2);
    swap(&mut core, SAVE_DISK)?;
    assert_eq!(load(&mut core), 1);
    assert_eq!(core.save_state()?.len(), size);

    let mut core = game.start(core.save_ram())?;
    core.add_disk(&added)?;
    core.run(SETTLING_FRAMES);
    assert_eq!(load(&mut core), 2);
    assert!(
        core.add_disk(game.collection.add("cut.d64", &[1; 999])?)
            .is_err()
    );
    assert_told(&core, "cut.d64: ");
    assert_eq!(labels(&mut core), ["one", "two", "Save disk", "extra"]);
    Ok(())
}

#[test]
fn vices_save_disk_and_eeprom_are_taken_over_and_left_alone() -> Result<()> {
    let game = Game::new(Medium::Disk)?;
    let disk = gzip(&image(Kind::Gcr, &[("SCORE", &[0, 0xC0, 5])]))?;
    game.save_folder.add("game.save0.d64.gz", &disk)?;
    let mut core = game.start(&[])?;
    swap(&mut core, 2)?;
    assert_eq!(load(&mut core), 5);
    save(&mut core, 6);
    let mut core = game.start(core.save_ram())?;
    swap(&mut core, 2)?;
    assert_eq!(load(&mut core), 6);
    assert_eq!(game.save_folder.files_with("save0")?, [disk]);

    let game = Game::new(Medium::Eeprom)?;
    game.save_folder.add("game.bin", &[!5; 2048])?;
    assert_eq!(score(&game.start(&[])?), 5);
    Ok(())
}

/// As RetroArch compresses a save file.
fn rzip(bytes: &[u8]) -> Result<Vec<u8>> {
    const CHUNK: u32 = 0x2_0000;
    let size = (bytes.len() as u64).to_le_bytes();
    let mut file = [&b"#RZIPv\x01#"[..], &CHUNK.to_le_bytes(), &size].concat();
    for chunk in bytes.chunks(CHUNK as usize) {
        let mut packed = Vec::new();
        ZlibEncoder::new(chunk, Compression::fast()).read_to_end(&mut packed)?;
        file.extend(u32::try_from(packed.len())?.to_le_bytes());
        file.extend(packed);
    }
    Ok(file)
}

#[test]
fn the_command_line_exports_a_saved_disk_and_overwrites_nothing() -> Result<()> {
    let game = Game::new(Medium::Disk)?;
    let mut core = game.start(&[])?;
    for score in [1, 2] {
        save(&mut core, score);
        let plain = core.save_ram().to_vec();
        let file = if score == 1 { plain } else { rzip(&plain)? };
        let file = game.save_folder.add("game.srm", &file)?;
        let mut export = Command::new(env!("CARGO_BIN_EXE_command-line"));
        export.arg("export").arg(file).current_dir(&game.collection);
        assert!(export.output()?.status.success());
    }
    for score in [1, 2] {
        let image = fs::read(game.collection.path(&format!("one (saved {score}).d64")))?;
        assert_eq!((image.len(), score_on_disk(&image)), (174_848, score));
    }
    Ok(())
}
