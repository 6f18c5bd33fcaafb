//! Loads are short, but never at the cost of music or play. See also `warp`.

use anyhow::Result;
use breadbin::media::disk::Kind;
use breadbin::media::tap::kernal::PULSES_PER_BYTE;
use breadbin_host::{Buttons, Core, Program, Setup, StateContext};

use crate::collection::{MARK, image, program, pulses, started, t64, tape};
use crate::sofa::tap;

const BLOCK: usize = 254;
const TWO_SECONDS: u32 = 100;

/// The variables of the two programs.
const RESULTS: usize = 0xC001;
const COUNT: usize = 0xC002;
const PLAYS_MUSIC: usize = 0xC004;
const READS_STICK: usize = 0xC005;
const HAS_FINISHED: usize = 0xC006;

/// `start`, and then bytes with no short period.
fn filled(start: &[u8], length: usize) -> Vec<u8> {
    let noise = (0..).map(|n: u32| crc32fast::hash(&n.to_le_bytes()).to_le_bytes()[0]);
    start.iter().copied().chain(noise).take(length).collect()
}

fn holds(core: &Core, file: &[u8]) -> bool {
    let address = u16::from_le_bytes([file[0], file[1]]);
    core.ram()[address.into()..].starts_with(&file[2..])
}

fn load(setup: &Setup, name: &str, bytes: &[u8]) -> Result<Core> {
    setup.load(Program::file(name, bytes)?)
}

#[test]
fn a_program_of_200_blocks_runs_within_two_seconds_from_any_medium() -> Result<()> {
    let mut file = filled(&program(1), 200 * BLOCK);
    // The program turns this into its mark.
    file[2 + MARK - 0x0801] = 0;
    let mut expected = file.clone();
    expected[2 + MARK - 0x0801] = 1;
    for (name, bytes) in [
        ("a.prg", file.clone()),
        ("a.t64", t64(&[("A", &file)])),
        ("a.d64", image(Kind::Gcr, &[("A", &file)])),
        ("a.d81", image(Kind::Mfm, &[("A", &file)])),
        ("a.tap", tape(&[("A", &file)])),
    ] {
        let mut core = load(&Setup::breadbin(), name, &bytes)?;
        assert!(
            core.run_until(TWO_SECONDS, |core| holds(core, &expected)),
            "{name}"
        );
    }
    Ok(())
}

fn level_loader() -> Result<Vec<u8>> {
    Program::prg(include_str!("programs/loads_a_level.s"))?.bytes()
}

/// Runs the level loader in real time and fast, and gives the fast run. The loader copies the
/// drive's buffers to RAM, so they are compared too.
fn assert_loads_as_in_real_time(name: &str, bytes: &[u8], level: &[u8]) -> Result<Core> {
    let mut real = load(&Setup::breadbin().in_real_time(), name, bytes)?;
    let mut fast = load(&Setup::breadbin(), name, bytes)?;
    real.set_output(false, false);
    assert!(real.run_until(5000, |core| core.ram()[MARK] == 7));
    assert!(fast.run_until(real.frame() / 10, |core| core.ram()[MARK] == 7));
    assert!(fast.waited() < TWO_SECONDS.into() && real.waited() > 40.0 * fast.waited());
    assert!(holds(&real, &level[..BLOCK]));
    for range in [
        0x90..0x91,
        0xAE..0xB0,
        0xB7..0xBD,
        0x0300..0x033C,
        0x0400..0x1_0000,
    ] {
        assert!(
            real.ram()[range.clone()] == fast.ram()[range.clone()],
            "{range:X?}"
        );
    }
    Ok(fast)
}

#[test]
fn a_load_from_disk_in_mid_game_leaves_the_machine_and_the_drive_as_in_real_time() -> Result<()> {
    let level = filled(&[0x34, 0x22], 60 * BLOCK + 17);
    let disk = image(Kind::Gcr, &[("GAME", &level_loader()?), ("LEVEL", &level)]);
    assert!(holds(
        &assert_loads_as_in_real_time("a.d64", &disk, &level)?,
        &level
    ));
    Ok(())
}

#[test]
fn a_load_that_runs_into_the_chips_reaches_them() -> Result<()> {
    let mut level = filled(&[0x00, 0xC6], 2 + 0xA00);
    level.resize(level.len() + 0x21, 0);
    level[2 + 0xA20] = 5;
    let disk = image(Kind::Gcr, &[("GAME", &level_loader()?), ("LEVEL", &level)]);
    let mut core = load(&Setup::breadbin(), "a.d64", &disk)?;
    started(&mut core);
    assert!(holds(&core, &level[..2 + 0xA00]));
    assert_eq!(core.ram()[RESULTS..][..2], [0x21, 0xD0]);
    assert_eq!(core.ram()[RESULTS + 4], 0xF5);
    Ok(())
}

#[test]
fn a_load_from_tape_mends_a_dropout_from_the_second_copy_as_in_real_time() -> Result<()> {
    let level = filled(&[0x34, 0x22], 3000);
    let mut flawed = pulses("LEVEL", &level);
    let within_first_copy = flawed.len() - 4000 * PULSES_PER_BYTE;
    // Swapping a bit's two pulses spoils the parity.
    let mark = (within_first_copy..flawed.len())
        .find(|&at| flawed[at] > 0x50)
        .expect("a byte's mark");
    flawed.swap(mark + 4, mark + 5);
    let tape = Program::tap(&level_loader()?, flawed)?.bytes()?;
    let core = assert_loads_as_in_real_time("a.tap", &tape, &level)?;
    assert!(holds(&core, &level));
    assert_eq!(core.ram()[RESULTS + 3], 0);
    Ok(())
}

/// The loader of its own at work, on disk and on tape.
fn own_loaders(setup: &Setup) -> Result<[Core; 2]> {
    let loader = Program::prg(include_str!("programs/own_loader.s"))?.bytes()?;
    let disk = image(
        Kind::Gcr,
        &[("GAME", &loader), ("DATA", &filled(&[], 300 * BLOCK))],
    );
    let tape = Program::tap(&loader, [0x30, 0x40].repeat(300_000))?;
    let mut cores = [load(setup, "a.d64", &disk)?, setup.load(tape)?];
    for core in &mut cores {
        started(core);
    }
    Ok(cores)
}

/// The most that the loader gets in one of the next frames. In real time that is about 10.
fn top_speed(core: &mut Core, frames: u32) -> u16 {
    let count = |core: &Core| u16::from_le_bytes([core.ram()[COUNT], core.ram()[COUNT + 1]]);
    let speeds = (0..frames).map(|_| {
        let before = count(core);
        core.run(1);
        count(core).wrapping_sub(before)
    });
    speeds.max().unwrap_or_default()
}

fn is_in_warp(core: &mut Core, frames: u32) -> bool {
    top_speed(core, frames) > 16
}

#[test]
fn a_silent_loader_is_in_warp_until_its_music_begins_and_not_in_the_rests() -> Result<()> {
    for mut core in own_loaders(&Setup::breadbin())? {
        // The drive may be waiting for its next block in the first few.
        let speed = top_speed(&mut core, 10);
        assert!((70..200).contains(&speed), "a run holds a dozen frames");
        core.ram_mut()[PLAYS_MUSIC] = 1;
        core.run(10);
        assert!(!is_in_warp(&mut core, 400));
        core.set_option("breadbin_fast_loading", "always")?;
        assert!(is_in_warp(&mut core, 3));
    }
    Ok(())
}

fn hints(core: &Core) -> usize {
    core.messages()
        .iter()
        .filter(|it| it.contains("R3"))
        .count()
}

#[test]
fn a_disk_that_nobody_has_touched_may_be_a_demo_and_gets_the_hint_only_after_a_long_wait()
-> Result<()> {
    let mut cores = own_loaders(&Setup::breadbin())?;
    for core in &mut cores {
        core.ram_mut()[PLAYS_MUSIC] = 1;
        core.run(300);
    }
    assert_eq!(cores.each_ref().map(hints), [0, 1]);
    cores[0].run(800);
    assert_eq!(hints(&cores[0]), 1);
    Ok(())
}

#[test]
fn r3_warps_under_a_loaders_music_and_the_player_is_told_once() -> Result<()> {
    for mut core in own_loaders(&Setup::breadbin())? {
        tap(&mut core, [Buttons::B]);
        core.ram_mut()[PLAYS_MUSIC] = 1;
        // The next count brings the first note.
        core.ram_mut()[COUNT..][..2].fill(0xFF);
        core.run(100);
        assert_eq!(hints(&core), 0);
        for _ in 0..2 {
            assert!(!is_in_warp(&mut core, 250));
            assert_eq!(hints(&core), 1);
            core.set_pad(0, Buttons::R3);
            assert!((0..8).all(|_| is_in_warp(&mut core, 1)));
            core.set_pad(0, Buttons::empty());
        }
        // The press ends with the load, and does not go on into the game.
        core.set_pad(0, Buttons::R3);
        core.run(1);
        core.ram_mut()[HAS_FINISHED] = 1;
        core.run(2);
        assert_eq!(top_speed(&mut core, 50), 1);
    }
    Ok(())
}

#[test]
fn a_loader_that_offers_play_and_a_game_that_leaves_the_motor_on_run_in_real_time() -> Result<()> {
    for mut core in own_loaders(&Setup::breadbin())? {
        core.ram_mut()[READS_STICK] = 1;
        core.run(2);
        assert!(!is_in_warp(&mut core, 50));
        core.ram_mut()[READS_STICK] = 0;
        assert!((0..120).any(|_| is_in_warp(&mut core, 1)));
        core.ram_mut()[HAS_FINISHED] = 1;
        core.run(2);
        assert_eq!(top_speed(&mut core, 50), 1);
    }
    Ok(())
}

#[test]
fn the_wait_for_a_drive_that_formats_is_in_warp() -> Result<()> {
    // 10 OPEN1,8,15,"N:A,01":INPUT#1,E:POKE49152,7+E
    let formats = b"\x01\x08\x27\x08\x0A\0\x9F1,8,15,\"N:A,01\":\x841,E:\x9749152,7\xAAE\0\0\0";
    let mut core = load(&Setup::breadbin(), "a.prg", formats)?;
    assert!(core.run_until(2 * TWO_SECONDS, |core| core.ram()[MARK] == 7));
    Ok(())
}

#[test]
fn the_frontend_fast_forwards_through_a_warp_and_no_longer() -> Result<()> {
    for mut core in own_loaders(&Setup::breadbin())? {
        core.run(10);
        assert!(core.fast_forward().is_some());
        let in_warp = core.save_state()?;
        core.set_pad(0, Buttons::B);
        core.run(1);
        assert_eq!(core.fast_forward(), None);

        // Rewind takes the press back.
        core.set_pad(0, Buttons::empty());
        core.load_state(&in_warp)?;
        core.run(10);
        assert!(core.fast_forward().is_some());
        core.ram_mut()[HAS_FINISHED] = 1;
        core.run(3);
        assert_eq!(core.fast_forward(), None);
    }
    Ok(())
}

#[test]
fn a_warp_in_netplay_has_no_fast_forward() -> Result<()> {
    for mut core in own_loaders(&Setup::breadbin())? {
        core.set_state_context(StateContext::Netplay);
        core.save_state()?;
        assert!(is_in_warp(&mut core, 10));
        assert_eq!(core.fast_forward(), None);
    }
    Ok(())
}

#[test]
fn the_players_own_fast_forward_outlasts_a_warp() -> Result<()> {
    let disk = image(Kind::Gcr, &[("A", &filled(&program(1), 20 * BLOCK))]);
    let mut core = load(&Setup::breadbin(), "a.d64", &disk)?;
    core.set_fast_forward(Some(3.0));
    started(&mut core);
    core.run(5);
    assert_eq!(core.fast_forward(), Some(3.0));
    Ok(())
}

#[test]
fn nothing_is_in_warp_when_fast_loading_is_off() -> Result<()> {
    for mut core in own_loaders(&Setup::breadbin())? {
        core.set_option("breadbin_fast_loading", "disabled")?;
        assert!(!is_in_warp(&mut core, 20));
    }
    Ok(())
}

#[test]
fn each_frame_of_a_load_follows_from_its_state_whether_or_not_it_is_seen_and_heard() -> Result<()> {
    let (loader, level) = (level_loader()?, filled(&[0x34, 0x22], 40 * BLOCK));
    let files = [("GAME", &loader[..]), ("LEVEL", &level)];
    for (name, bytes) in [("a.d64", image(Kind::Gcr, &files)), ("a.tap", tape(&files))] {
        let mut seen = load(&Setup::breadbin(), name, &bytes)?;
        let mut hidden = load(&Setup::breadbin(), name, &bytes)?;
        hidden.set_output(false, false);
        let mut state = seen.save_state()?;
        while seen.ram()[MARK] != 7 {
            assert!(seen.frame() < 2 * TWO_SECONDS);
            // A detour leaves nothing behind.
            hidden.set_pad(0, Buttons::B);
            hidden.run(1);
            hidden.set_pad(0, Buttons::empty());
            hidden.load_state(&state)?;
            seen.run(1);
            hidden.run(1);
            state = seen.save_state()?;
            assert!(hidden.save_state()? == state, "{name}: {}", seen.frame());
        }
        assert!(holds(&hidden, &level));
    }
    Ok(())
}
