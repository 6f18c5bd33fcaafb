//! Content as RetroArch's scanner names it, and the disk that RetroArch remembers.

use std::fs::{self, File};
use std::io::Write;

use anyhow::Result;
use breadbin_host::Program;
use breadbin_host::retroarch::{Launch, RetroArch};

use crate::programs::disk_game::DiskGame;
use crate::{next_disk_by_menu, wait_for_disk};

const DISK_ERROR: &str = "Failed to set initial";

#[track_caller]
fn assert_no_disk_error(retroarch: &RetroArch) {
    let log = retroarch.log();
    assert!(log.contains("[Disc]") && !log.contains(DISK_ERROR), "{log}");
}

#[test]
fn a_scanned_set_starts_at_its_first_side_with_no_error_whatever_was_left_inserted() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut zip = zip::ZipWriter::new(File::create(folder.path().join("Game.zip"))?);
    for (side, disk) in (1..).zip(&DiskGame::new().disks) {
        zip.start_file(
            format!("Game (Side {side}).d64"),
            zip::write::SimpleFileOptions::default(),
        )?;
        zip.write_all(&disk.bytes()?)?;
    }
    zip.finish()?;
    let launch = Launch::new(folder.path().join("Game.zip#Game (Side 2).d64"));

    let mut retroarch = launch.start()?;
    wait_for_disk(&mut retroarch, 1)?;
    assert_no_disk_error(&retroarch);
    next_disk_by_menu(&mut retroarch)?;
    wait_for_disk(&mut retroarch, 2)?;
    next_disk_by_menu(&mut retroarch)?;
    retroarch.quit()?;

    let name = "saves/Game (Side 2).ldci";
    let record = fs::read_to_string(retroarch.home().join(name))?;
    assert!(record.contains("\"image_index\": 2"), "{record}");
    let mut retroarch = launch.file(name, record.as_bytes()).start()?;
    wait_for_disk(&mut retroarch, 1)?;
    assert_no_disk_error(&retroarch);
    retroarch.quit()
}

#[test]
fn a_tune_has_no_disk_and_opens_with_no_error() -> Result<()> {
    let tune = Program::three_sids("rts")?;
    let mut retroarch = Launch::new(&tune).start()?;
    retroarch.quit()?;
    assert!(!retroarch.log().contains(DISK_ERROR), "{}", retroarch.log());
    Ok(())
}
