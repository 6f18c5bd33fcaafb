//! What the real RetroArch does to a save file loses no save.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use breadbin_host::Program;
use breadbin_host::retroarch::{Launch, RetroArch, wait_for};
use tempfile::TempDir;

use crate::next_disk_by_menu;

// As in game.inc.
const ORDER: u16 = 0x02;
const SCORE: u16 = 0x0400;
const IS_RUNNING: u16 = 0x0401;
const SAVE: u8 = 1;
const LOAD: u8 = 2;
/// Longer than a disk takes to go in.
const SWAP_FRAMES: usize = 80;

fn source(own: &str) -> String {
    include_str!("../core/programs/game.inc").to_owned() + own
}

/// A folder of games, and a save folder that outlasts each RetroArch.
struct Player(TempDir);

impl Player {
    fn new() -> Result<Self> {
        let player = Self(tempfile::tempdir()?);
        fs::create_dir(player.path("saves"))?;
        Ok(player)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn add(&self, name: &str, bytes: &[u8]) -> Result<()> {
        fs::create_dir_all(self.path(name).with_file_name(""))?;
        Ok(fs::write(self.path(name), bytes)?)
    }

    fn add_disk(&self, name: &str, number: u8) -> Result<()> {
        let game = Program::prg(&source(include_str!("../core/programs/disk_game.s")))?;
        let disk = Program::d64(&[("GAME", &game.bytes()?), ("LEVEL", &[0, 0x40, number])])?;
        self.add(name, &disk.bytes()?)
    }

    fn launch(&self, name: &str) -> Launch {
        let saves = self.path("saves").display().to_string();
        let launch = Launch::new(self.path(name)).setting("savefile_directory", &saves);
        launch.setting("autosave_interval", "0")
    }

    fn score_at_start(&self, name: &str) -> Result<u8> {
        let mut retroarch = start(&self.launch(name))?;
        let score = retroarch.read(SCORE, 1)?[0];
        retroarch.quit().map(|()| score)
    }
}

fn start(launch: &Launch) -> Result<RetroArch> {
    let mut retroarch = launch.start()?;
    retroarch.wait_for_byte(IS_RUNNING, |it| it == b'R')?;
    Ok(retroarch)
}

fn order(retroarch: &mut RetroArch, order: u8) -> Result<u8> {
    retroarch.write(ORDER, order)?;
    retroarch.wait_for_byte(ORDER, |it| it == 0)?;
    Ok(retroarch.read(SCORE, 1)?[0])
}

/// The drive has closed the file once it can be loaded.
fn save(retroarch: &mut RetroArch, score: u8) -> Result<()> {
    retroarch.write(SCORE, score)?;
    order(retroarch, SAVE)?;
    assert_eq!(order(retroarch, LOAD)?, score);
    Ok(())
}

fn let_disk_in(retroarch: &mut RetroArch) -> Result<()> {
    (0..2 * SWAP_FRAMES).try_for_each(|_| retroarch.read(0, 1).map(drop))
}

/// The menu is worked blindly, so it must offer nothing else.
fn with_only_disc_control(launch: Launch) -> Launch {
    const QUICK_MENU: &str = "resume_content restart_content close_content savestate_submenu \
        save_load_state undo_save_load_state options controls take_screenshot start_recording \
        start_streaming add_to_favorites add_to_playlist information cheats shaders replay \
        download_thumbnails save_core_overrides save_game_overrides save_content_dir_overrides";
    let quick = QUICK_MENU
        .split(' ')
        .map(|it| format!("quick_menu_show_{it}"));
    let others = [
        "show_overlays",
        "show_latency",
        "show_rewind",
        "navigation_wraparound_enable",
        "swap_ok_cancel_buttons",
    ];
    let keys = quick.chain(others.map(|it| format!("menu_{it}")));
    keys.fold(launch.on_screen(), |launch, key| {
        launch.setting(&key, "false")
    })
}

/// Says whether RetroArch has heard every press.
fn load_last_disc_of_folder(retroarch: &mut RetroArch) -> Result<bool> {
    for press in ["TOGGLE", "A", "DOWN", "DOWN", "A", "DOWN", "DOWN", "A"] {
        retroarch.command(&format!("MENU_{press}"))?;
        (0..20).try_for_each(|_| retroarch.read(0, 1).map(drop))?;
    }
    Ok(retroarch.log().contains("Appended"))
}

#[test]
fn opening_a_games_disk_leaves_the_save_of_its_cartridge() -> Result<()> {
    const EASYFLASH: u8 = 32;
    let player = Player::new()?;
    let mut cartridge =
        Program::ultimax(&source(include_str!("../core/programs/flash_game.s")))?.bytes()?;
    cartridge[0x17] = EASYFLASH;
    player.add("score.crt", &cartridge)?;
    player.add_disk("score.d64", 1)?;
    let mut retroarch = start(&player.launch("score.crt"))?;
    save(&mut retroarch, 42)?;
    retroarch.quit()?;
    assert_eq!(player.score_at_start("score.d64")?, 0);
    assert_eq!(player.score_at_start("score.crt")?, 42);
    Ok(())
}

#[test]
fn opening_one_disk_of_a_set_alone_leaves_the_saves_of_all_and_so_does_a_crash() -> Result<()> {
    let player = Player::new()?;
    let name = |number| format!("Set (Disk {number}).d64");
    (1..=6).try_for_each(|number| player.add_disk(&name(number), number))?;
    player.add_disk("alone/Set (Disk 1).d64", 1)?;
    let mut retroarch = start(&player.launch(&name(1)))?;
    for score in 1..=6 {
        save(&mut retroarch, score)?;
        next_disk_by_menu(&mut retroarch)?;
        let_disk_in(&mut retroarch)?;
    }
    drop(retroarch);
    assert_eq!(player.score_at_start("alone/Set (Disk 1).d64")?, 1);
    for number in 1..=6 {
        assert_eq!(player.score_at_start(&name(number))?, number);
    }
    Ok(())
}

#[test]
fn load_new_disc_leaves_each_disk_its_save() -> Result<()> {
    let player = Player::new()?;
    player.add_disk("games/Game.d64", 1)?;
    player.add_disk("games/Other.d64", 2)?;
    let mut retroarch = start(&player.launch("games/Other.d64"))?;
    save(&mut retroarch, 7)?;
    retroarch.quit()?;

    let mut retroarch = wait_for("Load New Disc", || {
        let mut retroarch = start(&with_only_disc_control(player.launch("games/Game.d64")))?;
        save(&mut retroarch, 9)?;
        Ok(load_last_disc_of_folder(&mut retroarch)?.then_some(retroarch))
    })?;
    let_disk_in(&mut retroarch)?;
    assert_eq!(order(&mut retroarch, LOAD)?, 7);
    retroarch.quit()?;
    assert_eq!(player.score_at_start("games/Other.d64")?, 7);
    assert_eq!(player.score_at_start("games/Game.d64")?, 9);
    Ok(())
}

#[test]
fn rewinding_over_two_saves_keeps_the_second() -> Result<()> {
    let player = Player::new()?;
    player.add_disk("score.d64", 1)?;
    let launch = player.launch("score.d64").setting("rewind_enable", "true");
    // A paused RetroArch 1.22 runs three frames after each step back.
    let mut retroarch = start(&launch.setting("rewind_granularity", "5"))?;
    for score in [1, 2] {
        save(&mut retroarch, score)?;
        let_disk_in(&mut retroarch)?;
    }
    retroarch.set_paused(true)?;
    wait_for("the time before both", || {
        retroarch.command("REWIND\nFRAMEADVANCE")?;
        Ok((retroarch.read(IS_RUNNING, 1)? != b"R").then_some(()))
    })?;
    retroarch.quit()?;
    assert_eq!(player.score_at_start("score.d64")?, 2);
    Ok(())
}
