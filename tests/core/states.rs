//! States resume anywhere, bring their settings along, and are refused when they are not whole.

use anyhow::Result;
use breadbin::play::savestate;
use breadbin_host::{Buttons, Core, Program, Setup, StateContext};

use crate::collection::{
    Collection, assert_told, data_disk, disk, labels, program, selected, started,
};

fn two_disks(folder: &str, name: &str) -> Result<(Collection, Core)> {
    let names = [1, 2].map(|number| format!("{folder}/{name} (Disk {number}).d64"));
    let collection = Collection::new(&[(&names[0], &disk(1)), (&names[1], &data_disk(2))])?;
    let core = collection.load(&names[0])?;
    Ok((collection, core))
}

#[track_caller]
fn assert_same_future(mut cores: [&mut Core; 2]) -> Result<()> {
    for core in &mut cores {
        core.run(20);
    }
    let [first, second] = cores;
    assert!(first.save_state()? == second.save_state()?);
    Ok(())
}

#[test]
fn a_state_from_mid_load_or_disk_2_resumes_after_the_files_have_moved() -> Result<()> {
    let (_files, mut core) = two_disks("here", "Elf")?;
    let (_files, mut moved) = two_disks("there", "Renamed")?;
    assert!(core.run_until(500, |core| core.screen_text().contains("LOADING")));
    moved.load_state(&core.save_state()?)?;
    assert_eq!(started(&mut moved), 1);

    core.swap_disk(1)?;
    moved.load_state(&core.save_state()?)?;
    assert_eq!(selected(&mut moved), 1);
    assert_same_future([&mut core, &mut moved])
}

#[test]
fn a_bad_state_is_refused_with_its_cause_and_the_game_goes_on() -> Result<()> {
    let load = |mark| Setup::breadbin().load(Program::file("a.prg", &program(mark))?);
    let mut core = load(1)?;
    let early = core.save_state()?;
    started(&mut core);
    let before = core.save_state()?;

    let changed = |place: usize| {
        let mut state = early.clone();
        state[place] ^= 4;
        state
    };
    for (state, cause) in [
        (early[..early.len() - 1].to_vec(), "cut short"),
        (changed(10_000), "damaged"),
        (changed(early.len() / 2), "damaged"),
        (changed(11), "newer version"),
        (load(2)?.save_state()?, "other content"),
        (vec![0; early.len()], "not one of Breadbin's"),
    ] {
        assert!(core.load_state(&state).is_err());
        assert_told(&core, cause);
        assert!(core.save_state()? == before);
    }
    Ok(())
}

#[test]
fn no_sealed_state_with_odd_values_in_the_sessions_section_crashes_the_core() -> Result<()> {
    const SESSION: std::ops::Range<usize> = savestate::HEADER_SIZE..400;
    let (_files, mut core) = two_disks("here", "Elf")?;
    core.set_output(false, false);
    core.run(1);
    let whole = core.save_state()?;
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..100 {
        let mut state = whole.clone();
        for _ in 0..3 {
            state[random.usize(SESSION)] = random.u8(..) >> random.u32(..8);
        }
        savestate::seal(&mut state);
        accepted += u32::from(core.load_state(&state).is_ok());
        core.set_pad(0, Buttons::from_bits_truncate(random.u16(..)));
        core.run(1);
    }
    assert!(accepted > 30, "{accepted}");
    core.ensure_no_panic()
}

#[test]
fn a_state_brings_its_model_along_until_a_restart() -> Result<()> {
    let file = Program::file("a.prg", &program(1))?;
    let ntsc = Setup::breadbin().option("breadbin_model", "ntsc");
    let mut host = ntsc.option("breadbin_sid", "8580").load(&file)?;
    let mut guest = Setup::breadbin()
        .option("breadbin_palette", "pepto")
        .load(&file)?;
    guest.load_state(&host.save_state()?)?;
    assert_same_future([&mut host, &mut guest])?;
    assert_eq!(guest.av_info(), host.av_info());
    assert_ne!(guest.picture().pixels, host.picture().pixels);

    guest.reset();
    guest.run(1);
    assert!(guest.av_info().frames_per_second < 51.0);
    Ok(())
}

#[test]
fn a_restart_is_a_cold_start_in_the_same_memory() -> Result<()> {
    let (_files, mut core) = two_disks("here", "Elf")?;
    let (fresh, address) = (core.save_state()?, core.ram().as_ptr());
    started(&mut core);
    core.swap_disk(1)?;
    core.run(5);
    core.reset();
    assert!(core.save_state()? == fresh);
    assert_eq!(core.ram().as_ptr(), address);
    Ok(())
}

#[test]
fn in_netplay_only_the_pads_change_the_game() -> Result<()> {
    let (_files, mut host) = two_disks("here", "Elf")?;
    let (_files, mut guest) = two_disks("there", "Elf (USA) (j1)")?;
    host.set_state_context(StateContext::Netplay);
    guest.set_state_context(StateContext::Netplay);
    host.run(30);
    guest.load_state(&host.save_state()?)?;

    guest.set_option("breadbin_cia", "8521")?;
    assert!(guest.swap_disk(1).is_err());
    assert_same_future([&mut host, &mut guest])?;
    assert_told(&guest, "when netplay ends");

    for core in [&mut host, &mut guest] {
        core.set_pad(1, Buttons::R);
    }
    assert_same_future([&mut host, &mut guest])?;
    assert_eq!(selected(&mut guest), 1);

    guest.run(1);
    host.reset();
    guest.reset();
    assert_same_future([&mut host, &mut guest])?;

    // No more states are saved, so netplay has ended.
    host.run(60);
    guest.run(60);
    assert!(host.save_state()? != guest.save_state()?);
    Ok(())
}

#[test]
fn the_real_machine_takes_the_disk_menu_back_from_a_second_instance() -> Result<()> {
    let (_files, mut core) = two_disks("here", "Elf")?;
    core.displace_disk_menu();
    core.save_state()?;
    assert_eq!(core.disk_menu(), None);
    core.set_state_context(StateContext::SecondInstance);
    core.save_state()?;
    assert_eq!(labels(&mut core).len(), 3);
    Ok(())
}
