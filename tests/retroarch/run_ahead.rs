use std::fs;

use anyhow::Result;
use breadbin_host::Buttons;
use breadbin_host::retroarch::{Launch, RetroArch};

use crate::programs::counter;
use crate::programs::disk_game::{self, DiskGame};
use crate::{hold_until, next_disk_by_menu, start_counter, wait_for_disk, wait_for_picture};

const AHEAD: u8 = 2;

fn run_ahead(launch: Launch, second_instance: bool) -> Launch {
    launch
        .setting("run_ahead_enabled", "true")
        .setting("run_ahead_frames", &AHEAD.to_string())
        .setting("run_ahead_secondary_instance", &second_instance.to_string())
}

/// By how many frames the picture is ahead of RAM. With no run-ahead it is one behind.
fn lead(retroarch: &mut RetroArch) -> Result<u8> {
    retroarch.set_paused(true)?;
    let shown = counter::shown(&retroarch.picture()?);
    let count = retroarch.read(counter::FRAMES, 1)?[0];
    retroarch.set_paused(false)?;
    Ok(shown.wrapping_add(1).wrapping_sub(count))
}

fn shows_the_future(second_instance: bool) -> Result<()> {
    let mut retroarch = start_counter(|launch| run_ahead(launch, second_instance))?;
    assert_eq!(lead(&mut retroarch)?, AHEAD);
    retroarch.set_pad(Buttons::B)?;
    wait_for_picture(&mut retroarch, counter::shows_fire)?;
    assert_eq!(lead(&mut retroarch)?, AHEAD);
    retroarch.quit()
}

#[test]
fn one_instance_shows_the_future() -> Result<()> {
    shows_the_future(false)
}

#[test]
fn two_instances_show_the_future_and_the_memory_map_is_the_real_machines() -> Result<()> {
    shows_the_future(true)
}

#[test]
fn with_smooth_motion_a_second_instance_shows_a_press() -> Result<()> {
    let smooth = |launch: Launch| launch.option("breadbin_smooth_motion", "enabled");
    let mut retroarch = start_counter(|launch| run_ahead(smooth(launch), true))?;
    retroarch.set_pad(Buttons::B)?;
    wait_for_picture(&mut retroarch, counter::shows_fire)?;
    retroarch.quit()
}

#[test]
fn with_two_instances_disk_control_and_keys_reach_the_real_machine() -> Result<()> {
    let game = DiskGame::new();
    let launch = game
        .launch()
        .file("saves/test.srm", b"only the real machine gets this");
    let mut retroarch = run_ahead(launch.on_screen(), true).start()?;
    wait_for_disk(&mut retroarch, 1)?;
    next_disk_by_menu(&mut retroarch)?;
    wait_for_disk(&mut retroarch, 2)?;
    retroarch.set_key("m".parse()?, true)?;
    retroarch.wait_for_byte(disk_game::LAST_KEY, |key| key == b'M')?;
    retroarch.set_key("m".parse()?, false)?;
    hold_until(&mut retroarch, Buttons::R2, disk_game::LAST_KEY, b'\r')?;
    retroarch.wait_for_byte(disk_game::SAVES, |saves| saves > 0)?;
    retroarch.quit()?;
    // One save, and none that it has displaced.
    let files = fs::read_dir(retroarch.home().join("saves"))?.flatten();
    let names: Vec<_> = files
        .map(|it| it.file_name().display().to_string())
        .collect();
    let images = names.iter().filter(|name| name.contains(".saved-"));
    assert_eq!(images.count(), 1, "{names:?}");
    Ok(())
}

#[test]
#[ignore = "needs RetroArch 1.15 or later"]
fn preemptive_frames_answer_a_press_at_once() -> Result<()> {
    let mut retroarch = start_counter(|launch| {
        let launch = launch.setting("run_ahead_frames", &AHEAD.to_string());
        launch.setting("preemptive_frames_enable", "true")
    })?;
    retroarch.set_paused(true)?;
    let count = retroarch.read(counter::FRAMES, 1)?[0];
    retroarch.set_pad(Buttons::B)?;
    retroarch.command("FRAMEADVANCE")?;
    assert!(counter::shows_fire(&retroarch.picture()?));
    assert_eq!(retroarch.read(counter::FRAMES, 1)?, [count.wrapping_add(1)]);
    Ok(())
}
