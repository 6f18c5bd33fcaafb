//! The pad's buttons, and the port that player 1 gets.

use anyhow::Result;
use breadbin_host::{Buttons, Core, Program, Setup};
use libretro_rs::sys;

use crate::collection::{Collection, disk, selected, started};
use crate::sofa::{
    BOTH_PORTS, NO_KERNAL, NOTHING, assert_shows, at_the_prompt, ports, running, tap,
};

const UP: u8 = 0x01;
const LEFT: u8 = 0x04;
const FIRE: u8 = 0x10;

/// Once a frame it runs `also`, and then reads the ports that the bits of $C003 name.
fn game(start: &str, also: &str, reads: u8) -> String {
    format!(
        "{start}\n lda #$FF\n sta $C001\n sta $C002\n lda #{reads}\n sta $C003\n sta $C000
        frame: bit $D011\n bpl frame\n : bit $D011\n bmi :-\n {also}
        lda $C003\n lsr\n bcc :+\n ldx $DC01\n stx $C001
        : lsr\n bcc frame\n lda $DC00\n ora #$E0\n sta $C002\n jmp frame"
    )
}

fn switch_to(core: &mut Core, reads: u8, frames: u32) {
    core.ram_mut()[0xC001..=0xC003].copy_from_slice(&[0xFF, 0xFF, reads]);
    core.run(frames);
}

const SCAN: &str = "lda #$FE\n : sta $DC00\n ldx $DC01\n sec\n rol\n bcs :-\n sta $DC00";
const SCAN_BY_ROL: &str =
    "lda #$FE\n sta $DC00\n : ldx $DC01\n sec\n rol $DC00\n bcs :-\n lda #$FF\n sta $DC00";
const WATCH_SPACE: &str = "lda #$7F\n sta $DC00\n ldx $DC01";

#[test]
fn pad_1_is_in_port_2_within_the_frame_and_one_press_swaps() -> Result<()> {
    let mut core = running(&Setup::breadbin(), BOTH_PORTS)?;
    assert_eq!(ports(&mut core, [Buttons::B, Buttons::UP]), [UP, FIRE]);
    assert_eq!(ports(&mut core, [NOTHING; 2]), [0, 0]);
    for _ in 0..3 {
        let pads = [Buttons::B | Buttons::L, Buttons::UP];
        assert_eq!(ports(&mut core, pads), [FIRE, UP]);
    }
    Ok(())
}

#[test]
fn the_first_press_reaches_the_port_that_the_program_reads() -> Result<()> {
    for (start, also) in [
        ("", ""),
        ("sei", ""),
        ("sei", "jsr $FF9F"),
        (NO_KERNAL, SCAN),
        (NO_KERNAL, SCAN_BY_ROL),
        ("sei", WATCH_SPACE),
    ] {
        for (port, expected) in [(1, [LEFT, 0]), (2, [0, LEFT])] {
            let mut core = running(&Setup::breadbin(), &game(start, also, port))?;
            core.run(10);
            let seen = ports(&mut core, [Buttons::LEFT, NOTHING]);
            assert_eq!(seen, expected, "port {port}, {start:?}, {also:?}");
        }
    }
    Ok(())
}

#[test]
fn the_kernals_own_scan_is_no_joystick() -> Result<()> {
    let mut core = at_the_prompt(&Setup::breadbin())?;
    // In port 1, a stick to the right would type a 2.
    tap(
        &mut core,
        [Buttons::X, Buttons::RIGHT, Buttons::L2, Buttons::RIGHT],
    );
    assert!(core.screen_text().trim_end().ends_with("READY."));
    tap(&mut core, [Buttons::L, Buttons::RIGHT]);
    assert_shows(&core, "READY.\n 2");
    Ok(())
}

#[test]
fn the_port_follows_from_title_to_game_until_two_play() -> Result<()> {
    let mut core = running(&Setup::breadbin(), &game(NO_KERNAL, "", 2))?;
    assert_eq!(ports(&mut core, [Buttons::B, NOTHING]), [0, FIRE]);
    switch_to(&mut core, 1, 12);
    assert_eq!(ports(&mut core, [Buttons::B, NOTHING]), [FIRE, 0]);
    switch_to(&mut core, 2, 1);
    assert_eq!(ports(&mut core, [Buttons::B, NOTHING]), [0, FIRE]);

    // Player 2's turn, in the other port.
    core.set_pad(0, NOTHING);
    switch_to(&mut core, 1, 50);
    assert_eq!(ports(&mut core, [NOTHING, Buttons::UP]), [UP, 0]);
    core.set_pad(1, NOTHING);
    core.run(300);
    assert_eq!(ports(&mut core, [Buttons::B, NOTHING]), [0, 0]);
    assert_eq!(ports(&mut core, [Buttons::B, Buttons::UP]), [UP, 0]);
    Ok(())
}

#[test]
fn fire_does_not_turn_into_space_between_two_lives() -> Result<()> {
    let watch = format!("{WATCH_SPACE}\n txa\n and $C004\n sta $C004");
    let mut core = running(&Setup::breadbin(), &game("sei", &watch, 2))?;
    core.ram_mut()[0xC004] = 0xFF;
    core.set_pad(0, Buttons::B);
    switch_to(&mut core, 0, 140);
    assert_eq!(core.ram()[0xC004], 0xFF);
    Ok(())
}

#[test]
fn a_tag_or_the_option_fixes_the_port() -> Result<()> {
    let bytes = Program::prg(BOTH_PORTS)?.bytes()?;
    for (name, option, expected) in [
        ("game_j1.prg", "auto", [LEFT, 0]),
        ("game.prg", "1", [LEFT, 0]),
        ("game (J2).prg", "1", [0, LEFT]),
    ] {
        let setup = Setup::breadbin().option("breadbin_port", option);
        let mut core = setup.load(Program::file(name, &bytes)?)?;
        started(&mut core);
        assert_eq!(ports(&mut core, [Buttons::LEFT, NOTHING]), expected);
    }
    Ok(())
}

#[test]
fn a_swap_is_remembered_once_it_is_played_with_and_a_second_one_takes_it_back() -> Result<()> {
    let program = Program::prg(BOTH_PORTS)?;
    let mut save = Vec::new();
    for (expected, frames_played) in [
        ([0, LEFT], 20),
        ([0, LEFT], 200),
        ([LEFT, 0], 0),
        ([0, LEFT], 0),
    ] {
        let mut core = Setup::breadbin().load(&program)?;
        core.save_ram()[..save.len()].copy_from_slice(&save);
        started(&mut core);
        assert_eq!(ports(&mut core, [Buttons::LEFT, NOTHING]), expected);
        core.run(101);
        let plain = core.picture().pixels;
        tap(&mut core, [Buttons::L]);
        assert!(core.picture().pixels != plain);
        core.run(100);
        assert!(core.picture().pixels == plain);
        for _ in 0..frames_played {
            ports(&mut core, [Buttons::LEFT, NOTHING]);
        }
        save = core.save_ram().to_vec();
    }
    Ok(())
}

#[test]
fn every_button_and_the_right_stick_can_be_bound() -> Result<()> {
    let mut core = running(&Setup::breadbin(), BOTH_PORTS)?;
    for (name, button) in Buttons::all().iter_names() {
        let key = format!("breadbin_button_{}", name.to_lowercase());
        for (value, expected) in [("fire", FIRE), ("none", 0)] {
            core.set_option(&key, value)?;
            assert_eq!(ports(&mut core, [button, NOTHING]), [0, expected], "{key}");
        }
    }
    for (direction, axis, tilt) in [
        ("up", 1, -1),
        ("down", 1, 1),
        ("left", 0, -1),
        ("right", 0, 1),
    ] {
        core.set_input(0, sys::RETRO_DEVICE_ANALOG, 1, axis, 30_000 * tilt);
        assert_eq!(ports(&mut core, [NOTHING; 2]), [0, 0]);
        core.set_option(&format!("breadbin_right_stick_{direction}"), "left")?;
        assert_eq!(ports(&mut core, [NOTHING; 2]), [0, LEFT]);
        core.set_input(0, sys::RETRO_DEVICE_ANALOG, 1, axis, 0);
    }
    Ok(())
}

#[test]
fn a_state_leaves_the_players_bindings() -> Result<()> {
    let bound_to = |action| {
        running(
            &Setup::breadbin().option("breadbin_button_x", action),
            BOTH_PORTS,
        )
    };
    let mut core = bound_to("left")?;
    core.load_state(&bound_to("fire")?.save_state()?)?;
    assert_eq!(ports(&mut core, [Buttons::X, NOTHING]), [0, LEFT]);
    Ok(())
}

#[test]
fn autofire_has_the_rate_of_its_option() -> Result<()> {
    let mut core = running(&Setup::breadbin(), BOTH_PORTS)?;
    for (rate, expected) in [("25", 25), ("12", 13), ("2", 3)] {
        core.set_option("breadbin_autofire_rate", rate)?;
        ports(&mut core, [NOTHING; 2]);
        let frames = [0; 50].map(|_| ports(&mut core, [Buttons::R3, NOTHING])[1]);
        let shots = frames.chunk_by(PartialEq::eq).filter(|it| it[0] == FIRE);
        assert_eq!(shots.count(), expected);
    }
    Ok(())
}

#[test]
fn the_spare_buttons_jump_and_autofire_and_the_left_stick_steers() -> Result<()> {
    let mut core = running(&Setup::breadbin(), BOTH_PORTS)?;
    assert_eq!(
        ports(&mut core, [Buttons::Y | Buttons::DOWN, NOTHING]),
        [0, UP]
    );
    let shots =
        |core: &mut Core, buttons| [0; 8].map(|_| ports(core, [buttons, NOTHING])[1] / FIRE);
    let repeating = [1, 1, 1, 0, 0, 0, 1, 1];
    assert_eq!(shots(&mut core, Buttons::R3), repeating);
    assert_eq!(shots(&mut core, Buttons::B), [1; 8]);
    tap(&mut core, [Buttons::L3]);
    assert_eq!(shots(&mut core, Buttons::B), repeating);

    core.set_input(0, sys::RETRO_DEVICE_ANALOG, 0, 0, -20_000);
    assert_eq!(ports(&mut core, [NOTHING; 2]), [0, LEFT]);
    Ok(())
}

#[test]
fn a_button_is_bound_to_a_key_at_once_and_says_so() -> Result<()> {
    let mut core = at_the_prompt(&Setup::breadbin())?;
    assert_eq!(core.menus().buttons.len(), 16);
    let label = |core: &Core| core.menus().buttons[&sys::RETRO_DEVICE_ID_JOYPAD_Y].clone();
    assert_eq!(label(&core), "Jump");
    core.set_option("breadbin_button_y", "Q")?;
    tap(&mut core, [Buttons::Y]);
    assert_shows(&core, "READY.\nQ");
    assert_eq!(label(&core), "Q");
    Ok(())
}

#[test]
fn a_game_of_one_disk_gets_the_save_disk_only_from_a_long_press() -> Result<()> {
    let files = Collection::new(&[("game.d64", &disk(1))])?;
    let mut core = files.load("game.d64")?;
    started(&mut core);
    for (frames, expected) in [(10, 0), (100, 1), (100, 0), (2, 0)] {
        core.set_pad(0, Buttons::R);
        core.run(frames);
        core.set_pad(0, NOTHING);
        core.run(2);
        assert_eq!(selected(&mut core), expected);
    }
    Ok(())
}
