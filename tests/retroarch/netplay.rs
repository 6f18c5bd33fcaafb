use std::fs;

use anyhow::Result;
use breadbin_host::retroarch::netplay::Host;
use breadbin_host::retroarch::{Launch, Netplay, RetroArch, wait_for};
use breadbin_host::{Buttons, Program, Setup};

use crate::programs::counter;
use crate::programs::disk_game::{
    DiskGame, JOYSTICK_1, JOYSTICK_2, KEYS, LAST_KEY, SAVES, STOPPED,
};
use crate::{disk_in_drive, hold_until, next_disk_by_menu, wait_for_disk};

const REMAP: &[u8] = include_bytes!("../../info/Breadbin.rmp");
const SAVE_FILE: &str = "saves/test.srm";
const SWAP_PORTS: Buttons = Buttons::L;
const NEXT_DISK: Buttons = Buttons::R;
const LEFT: u8 = 4;
const FIRE: u8 = 16;
const RIGHT: u8 = 8;

/// The game is loading whenever the guest comes, since it never stops.
fn join_while_loading(host: Launch, guest: Launch) -> Result<Netplay> {
    let mut host = Host::start(host)?;
    wait_for_disk(&mut host.retroarch, 1)?;
    host.admit(guest)
}

fn on_both(netplay: &mut Netplay, check: impl Fn(&mut RetroArch) -> Result<()>) -> Result<()> {
    check(&mut netplay.host)?;
    check(&mut netplay.guest)?;
    netplay.stay_in_step(1)
}

fn both_see(netplay: &mut Netplay, address: u16, value: u8) -> Result<()> {
    on_both(netplay, |peer| {
        peer.wait_for_byte(address, |it| it == value).map(drop)
    })
}

fn all_of_ram(retroarch: &mut RetroArch) -> Result<Vec<u8>> {
    let pages = (0..16).map(|page| retroarch.read(page << 12, 1 << 12));
    Ok(pages.collect::<Result<Vec<_>>>()?.concat())
}

/// Taps Select and holds B, until B types or until it fires in port 2, as wanted. A tap is lost if
/// it falls into a wait for the other side.
fn toggle_keyboard(player: &mut RetroArch, open: bool) -> Result<()> {
    wait_for("the virtual keyboard", || {
        let keys = player.read(KEYS, 1)?;
        player.set_pad(Buttons::SELECT)?;
        player.set_pad(Buttons::empty())?;
        player.set_pad(Buttons::B)?;
        let has_typed = wait_for("a key or fire", || {
            let has_typed = player.read(KEYS, 1)? != keys;
            Ok((has_typed || player.read(JOYSTICK_2, 1)? == [FIRE]).then_some(has_typed))
        })?;
        player.set_pad(Buttons::empty())?;
        player.wait_for_byte(JOYSTICK_2, |switches| switches == 0)?;
        Ok((has_typed == open).then_some(()))
    })
}

/// The .srm of someone who has played the game alone and saved.
fn earlier_save(game: &DiskGame) -> Result<Vec<u8>> {
    let mut core = Setup::breadbin().in_real_time().load(game)?;
    core.set_output(false, false);
    core.run(1);
    let unsaved = core.save_ram().to_vec();
    for _ in 0..30 {
        core.set_pad(0, Buttons::empty());
        core.run(100);
        if core.save_ram() != unsaved {
            return Ok(core.save_ram().to_vec());
        }
        core.set_pad(0, Buttons::R2);
        core.run(25);
    }
    anyhow::bail!("the game's save never reached the frontend")
}

#[test]
fn a_guest_with_other_options_and_saves_plays_the_hosts_game_by_pad() -> Result<()> {
    let game = DiskGame::new();
    let own_save = earlier_save(&game)?;
    let guest = Launch::new(&game)
        .option("breadbin_model", "ntsc")
        .option("breadbin_sid", "8580")
        .option("breadbin_cia", "8521")
        .option("breadbin_fast_loading", "always")
        .file(SAVE_FILE, &own_save)
        .on_screen();
    let netplay = &mut join_while_loading(game.launch(), guest)?;

    netplay.host.set_pad(Buttons::LEFT)?;
    netplay.guest.set_pad(Buttons::RIGHT)?;
    both_see(netplay, JOYSTICK_2, LEFT)?;
    both_see(netplay, JOYSTICK_1, RIGHT)?;
    hold_until(&mut netplay.guest, SWAP_PORTS, JOYSTICK_1, LEFT)?;
    both_see(netplay, JOYSTICK_1, LEFT)?;
    hold_until(&mut netplay.guest, SWAP_PORTS, JOYSTICK_2, LEFT)?;

    netplay.host.set_pad(Buttons::empty())?;
    both_see(netplay, JOYSTICK_2, 0)?;
    toggle_keyboard(&mut netplay.host, true)?;
    both_see(netplay, LAST_KEY, b'Y')?;
    toggle_keyboard(&mut netplay.host, false)?;
    hold_until(&mut netplay.host, Buttons::X, LAST_KEY, b' ')?;
    both_see(netplay, LAST_KEY, b' ')?;
    hold_until(&mut netplay.guest, Buttons::R2, LAST_KEY, b'\r')?;
    on_both(netplay, |it| it.wait_for_byte(SAVES, |n| n > 0).map(drop))?;

    // The menu's swap does not travel, so it must not count.
    next_disk_by_menu(&mut netplay.guest)?;
    assert_eq!(disk_in_drive(&mut netplay.guest)?, 1);
    netplay.guest.set_pad(NEXT_DISK)?;
    on_both(netplay, |peer| wait_for_disk(peer, 2))?;
    netplay.guest.set_pad(Buttons::empty())?;

    // A RetroArch that waits for the other side forgets its hotkeys.
    wait_for("the restart", || {
        netplay.host.command("RESET")?;
        Ok((netplay.host.read(SAVES, 1)? == [0]).then_some(()))
    })?;
    both_see(netplay, SAVES, 0)?;
    hold_until(&mut netplay.host, Buttons::UP | Buttons::B, STOPPED, 1)?;
    both_see(netplay, STOPPED, 1)?;
    netplay.stay_in_step(50)?;
    assert!(netplay.traffic().checksums > 200);
    assert!(all_of_ram(&mut netplay.host)? == all_of_ram(&mut netplay.guest)?);

    netplay.guest.quit()?;
    assert!(fs::read(netplay.guest.home().join(SAVE_FILE))? == own_save);
    Ok(())
}

#[test]
fn a_guest_joins_a_game_whose_save_memory_is_larger_than_two_states() -> Result<()> {
    let prg = counter::program().bytes()?;
    let disk = |number| Program::d64(&[("COUNTER", &prg), ("DISK", &[0, 0xC0, number])]);
    let disks: Vec<_> = (0..12).map(disk).collect::<Result<_>>()?;
    let game = Program::playlist(&disks)?;
    let mut alone = Setup::breadbin().load(&game)?;
    assert!(alone.save_ram().len() > 2 * alone.save_state()?.len());
    let mut host = Host::start(Launch::new(&game))?;
    let past_start_up = |count| count & 0x30 == 0x20;
    (host.retroarch).wait_for_byte(counter::FRAMES, past_start_up)?;
    host.admit(Launch::new(&game))?.stay_in_step(50)
}

#[test]
fn a_guest_follows_a_host_with_turbo_and_smooth_motion() -> Result<()> {
    let program = Program::prg(
        "again: lda $DC00\n adc $FB\n sta $FB\n ldx #99\n stx $FC\n :dex\n bne :-\n jmp again",
    )?;
    let launch = Launch::new(&program).option("breadbin_turbo", "4x");
    let mut host = Host::start(launch.option("breadbin_smooth_motion", "enabled"))?;
    host.retroarch.wait_for_byte(0xFC, |it| it == 99)?;
    let mut netplay = host.admit(Launch::new(&program))?;
    netplay.guest.set_pad(Buttons::LEFT)?;
    netplay.stay_in_step(100)
}

#[test]
fn with_the_remap_both_players_type_on_one_keyboard() -> Result<()> {
    let game = DiskGame::new();
    let typist = |own_pad| {
        Launch::new(&game)
            .on_screen()
            .setting(own_pad, "true")
            .setting("netplay_request_device_p5", "true")
            .setting("netplay_share_digital", "2")
    };
    let host = typist("netplay_request_device_p1").file("remaps/Breadbin/Breadbin.rmp", REMAP);
    let host = host.option("breadbin_keyboard", "german");
    let netplay = &mut join_while_loading(host, typist("netplay_request_device_p2"))?;
    netplay.host.set_key("m".parse()?, true)?;
    both_see(netplay, LAST_KEY, b'M')?;
    netplay.host.set_key("m".parse()?, false)?;
    netplay.guest.set_key("y".parse()?, true)?;
    both_see(netplay, LAST_KEY, b'Z')?;
    netplay.stay_in_step(50)
}

#[test]
fn the_check_fails_when_one_byte_of_the_guests_ram_differs() -> Result<()> {
    const UNUSED: u16 = 0x9000;
    let program = counter::program();
    let mut host = Host::start(Launch::new(&program))?;
    let past_start_up = |count| count & 0x30 == 0x20;
    host.retroarch
        .wait_for_byte(counter::FRAMES, past_start_up)?;
    let mut netplay = host.admit(Launch::new(&program))?;
    netplay.stay_in_step(50)?;
    // A rollback may undo the damage before it is noticed.
    let complaint = wait_for("the check to fail", || {
        netplay.guest.write(UNUSED, 0x5A)?;
        Ok(netplay.stay_in_step(25).err())
    })?;
    assert!(complaint.to_string().starts_with("out of step"));
    Ok(())
}
