use std::ops::Range;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use breadbin_host::retroarch::netplay::Host;
use breadbin_host::retroarch::{Launch, RetroArch, wait_for};
use breadbin_host::{Buttons, Program};

/// The variables of the loader.
const MARK: u16 = 0xC000;
const COUNT: u16 = 0xC002;
const PLAYS_MUSIC: u16 = 0xC004;
const HAS_FINISHED: u16 = 0xC006;

const FRAME: Duration = Duration::from_millis(20);

fn tape() -> Result<Program> {
    let loader = Program::prg(include_str!("../core/programs/own_loader.s"))?.bytes()?;
    Program::tap(&loader, [0x30, 0x40].repeat(4_000_000))
}

fn count(retroarch: &mut RetroArch) -> Result<u16> {
    let bytes = retroarch.read(COUNT, 2)?;
    Ok(u16::from_le_bytes([bytes[0], bytes[1]]))
}

/// What the loader gets in one frame. In real time that is about 7.
fn speed(retroarch: &mut RetroArch) -> Result<u16> {
    retroarch.set_paused(true)?;
    let before = count(retroarch)?;
    let speed = wait_for("a frame", || {
        retroarch.command("FRAMEADVANCE")?;
        Ok(Some(count(retroarch)?.wrapping_sub(before)).filter(|&speed| speed > 0))
    })?;
    retroarch.set_paused(false)?;
    Ok(speed)
}

#[test]
fn r3_warps_through_a_load_with_music_and_the_player_is_told() -> Result<()> {
    let tape = tape()?;
    let mut retroarch = Launch::new(&tape).on_screen().start()?;
    retroarch.wait_for_byte(MARK, |it| it == 7)?;
    retroarch.write(PLAYS_MUSIC, 1)?;
    wait_for("the hint", || {
        Ok(retroarch.log().contains("Hold R3").then_some(()))
    })?;
    assert!(speed(&mut retroarch)? < 20);
    retroarch.set_pad(Buttons::R3)?;
    assert!(speed(&mut retroarch)? > 60);
    retroarch.quit()
}

/// Waits until the loader gets so much in the time of a frame. One run in warp gets about 90.
fn wait_for_pace(retroarch: &mut RetroArch, pace: Range<f64>) -> Result<()> {
    retroarch.wait_for_byte(MARK, |it| it == 7)?;
    wait_for(&format!("a pace of {pace:?}"), || {
        let (start, before) = (Instant::now(), count(retroarch)?);
        sleep(10 * FRAME);
        let counted = f64::from(count(retroarch)?.wrapping_sub(before));
        let frames = start.elapsed().div_duration_f64(FRAME);
        Ok(pace.contains(&(counted / frames)).then_some(()))
    })
}

#[test]
fn retroarch_fast_forwards_through_a_silent_load_and_stops_with_it() -> Result<()> {
    let tape = tape()?;
    let mut retroarch = Launch::new(&tape).start()?;
    wait_for_pace(&mut retroarch, 200.0..2000.0)?;
    retroarch.write(HAS_FINISHED, 1)?;
    wait_for_pace(&mut retroarch, 0.8..1.2)?;
    retroarch.quit()
}

#[test]
fn both_sides_of_netplay_warp_in_step_until_the_guest_presses_fire() -> Result<()> {
    let tape = tape()?;
    let mut host = Host::start(Launch::new(&tape))?;
    host.retroarch.wait_for_byte(MARK, |it| it == 7)?;
    let mut netplay = host.admit(Launch::new(&tape))?;
    wait_for_pace(&mut netplay.guest, 40.0..200.0)?;
    netplay.guest.set_pad(Buttons::B)?;
    wait_for_pace(&mut netplay.host, 4.0..8.0)?;
    netplay.stay_in_step(25)
}
