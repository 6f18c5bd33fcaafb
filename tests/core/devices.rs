//! Paddles, the mouse, light guns and pens, and the four-player adapter.

use anyhow::Result;
use breadbin_host::{Buttons, Core, Setup, StateContext};
use libretro_rs::sys;

use crate::sofa::{NOTHING, plug_in, running, tap};

/// From $C001: switches, POTX and POTY of port 1, the same of port 2, and the light pen's latch.
const READER: &str = "sei\n lda #$C0\n sta $DC02\n sta $C000
    again: lda #$40\n ldx #0\n jsr pots\n lda #$80\n ldx #3\n jsr pots
    lda $DC01\n eor #$FF\n sta $C001\n lda $DC00\n eor #$FF\n and #$1F\n sta $C004
    lda $D013\n sta $C007\n lda $D014\n sta $C008\n jmp again
    pots: sta $DC00\n ldy #210\n : dey\n bne :-
    lda $D419\n sta $C002,x\n lda $D41A\n sta $C003,x\n rts";
const EMPTY: [u8; 3] = [0, 0xFF, 0xFF];

fn with(device: &str) -> Result<Core> {
    let mut core = running(&Setup::breadbin(), READER)?;
    plug_in(&mut core, 0, device)?;
    Ok(core)
}

fn frame(core: &mut Core) -> [[u8; 3]; 2] {
    core.run(1);
    [0xC001, 0xC004].map(|at| core.ram()[at..at + 3].try_into().unwrap())
}

fn set_all(core: &mut Core, class: u32, values: &[(u32, i16)]) {
    for &(id, value) in values {
        core.set_input(0, class, 0, id, value);
    }
}

#[test]
fn the_second_fire_button_pulls_potx_up() -> Result<()> {
    let mut core = with("Joystick")?;
    assert_eq!(frame(&mut core), [EMPTY; 2]);
    core.set_pad(0, Buttons::A);
    assert_eq!(frame(&mut core), [EMPTY, [0, 0, 0xFF]]);
    Ok(())
}

#[test]
fn two_players_share_a_pair_of_paddles_in_port_1() -> Result<()> {
    let mut core = with("Paddles")?;
    plug_in(&mut core, 1, "Paddles")?;
    assert_eq!(frame(&mut core), [[0, 127, 127], EMPTY]);
    core.set_input(
        0,
        sys::RETRO_DEVICE_MOUSE,
        0,
        sys::RETRO_DEVICE_ID_MOUSE_X,
        10,
    );
    core.set_input(
        1,
        sys::RETRO_DEVICE_ANALOG,
        0,
        sys::RETRO_DEVICE_ID_ANALOG_X,
        i16::MIN,
    );
    core.set_pad(1, Buttons::B);
    assert_eq!(frame(&mut core), [[0x08, 117, 133], EMPTY]);
    core.run(30);
    tap(&mut core, [Buttons::L]);
    core.set_pad(0, Buttons::B);
    assert_eq!(frame(&mut core), [EMPTY, [0x0C, 0, 255]]);
    Ok(())
}

#[test]
fn the_mouse_counts_modulo_64_and_never_runs_backwards() -> Result<()> {
    let mut core = with("1351")?;
    let mut before = frame(&mut core)[0];
    for (x, y, seen) in [
        (5, 3, [5, -3]),
        (-20, -20, [-20, 20]),
        (500, -500, [31, 31]),
    ] {
        set_all(&mut core, sys::RETRO_DEVICE_MOUSE, &[(0, x), (1, y)]);
        let now = frame(&mut core)[0];
        let moved =
            [1, 2].map(|axis| (now[axis].wrapping_sub(before[axis]) << 1).cast_signed() / 4);
        assert_eq!(moved, seen);
        before = now;
    }
    for (button, switch) in [
        (sys::RETRO_DEVICE_ID_MOUSE_RIGHT, 0x01),
        (sys::RETRO_DEVICE_ID_MOUSE_LEFT, 0x11),
    ] {
        set_all(&mut core, sys::RETRO_DEVICE_MOUSE, &[(button, 1)]);
        assert_eq!(frame(&mut core)[0][0], switch);
    }
    Ok(())
}

#[test]
fn a_gun_or_pen_latches_its_place_with_its_own_lag_and_trigger() -> Result<()> {
    for (device, lag, triggered) in [
        ("Magnum", 72, [0, 0xFF, 0]),
        ("Stack", 72, [0x04, 0xFF, 0xFF]),
        ("pen", 28, [0x01, 0xFF, 0xFF]),
    ] {
        let mut core = with(device)?;
        // The middle of the picture, and the screen's first pixel.
        for (place, x, line) in [([0, 0], 184_u16, 152), ([-27_300, -24_300], 24, 51)] {
            let ids = [
                sys::RETRO_DEVICE_ID_LIGHTGUN_SCREEN_X,
                sys::RETRO_DEVICE_ID_LIGHTGUN_SCREEN_Y,
            ];
            set_all(
                &mut core,
                sys::RETRO_DEVICE_LIGHTGUN,
                &[(ids[0], place[0]), (ids[1], place[1])],
            );
            assert_eq!(frame(&mut core), [EMPTY; 2]);
            assert_eq!(
                core.ram()[0xC007..=0xC008],
                [u8::try_from(x.midpoint(lag))?, line]
            );
        }
        let pulled_off_screen = [
            (sys::RETRO_DEVICE_ID_LIGHTGUN_TRIGGER, 1),
            (sys::RETRO_DEVICE_ID_LIGHTGUN_IS_OFFSCREEN, 1),
            (sys::RETRO_DEVICE_ID_LIGHTGUN_SCREEN_Y, 0),
        ];
        set_all(&mut core, sys::RETRO_DEVICE_LIGHTGUN, &pulled_off_screen);
        assert_eq!(frame(&mut core), [triggered, EMPTY]);
        assert_eq!(core.ram()[0xC008], 51);
    }
    Ok(())
}

#[test]
fn a_pad_aims_and_fires_a_gun_that_the_frontend_does_not_move() -> Result<()> {
    let mut core = with("Stack")?;
    core.run(1);
    core.set_pad(0, Buttons::RIGHT | Buttons::B);
    core.run(4);
    assert_eq!(frame(&mut core)[0][0], 0x04);
    assert_eq!(core.ram()[0xC007..=0xC008], [133, 152]);
    Ok(())
}

#[test]
fn the_light_pens_interrupt_comes_as_the_beam_goes_by() -> Result<()> {
    let source =
        "sei\n lda #$7F\n sta $DC0D\n bit $DC0D\n lda #<seen\n sta $0314\n lda #>seen\n sta $0315
        lda #8\n sta $D01A\n sta $C000\n cli\n : jmp :-
        seen: lda $D012\n sta $C001\n lda #8\n sta $D019\n jmp $EA81";
    let mut core = running(&Setup::breadbin(), source)?;
    plug_in(&mut core, 0, "pen")?;
    core.run(2);
    // Line 152 at cycle 42, and the KERNAL takes 40 more to reach the handler.
    assert_eq!(core.ram()[0xC001], 153);
    Ok(())
}

#[test]
fn pads_3_and_4_are_the_four_player_adapters_joysticks() -> Result<()> {
    let source = "lda #$80\n sta $DD03\n sta $C000
        : lda #$80\n sta $DD01\n lda $DD01\n sta $C001\n lda #0\n sta $DD01\n lda $DD01\n sta $C002\n jmp :-";
    let mut core = running(&Setup::breadbin(), source)?;
    plug_in(&mut core, 2, "four-player")?;
    plug_in(&mut core, 3, "four-player")?;
    for (third, fourth, low) in [
        (Buttons::UP | Buttons::B, Buttons::RIGHT, [0x11, 0x18]),
        (NOTHING, Buttons::LEFT | Buttons::B, [0x20, 0x24]),
    ] {
        core.set_pad(2, third);
        core.set_pad(3, fourth);
        core.run(1);
        assert_eq!([0xC001, 0xC002].map(|at| !core.ram()[at] & 0x7F), low);
    }
    Ok(())
}

#[test]
fn in_netplay_a_port_gives_only_what_its_class_carries_and_keeps_its_device() -> Result<()> {
    let mut core = with("Magnum")?;
    core.set_state_context(StateContext::Netplay);
    core.save_state()?;
    plug_in(&mut core, 0, "Joystick")?;
    // RetroArch answers for a pad from the gun's data.
    core.set_pad(0, Buttons::B | Buttons::L);
    let moves = [
        (sys::RETRO_DEVICE_ID_LIGHTGUN_X, 10),
        (sys::RETRO_DEVICE_ID_LIGHTGUN_Y, -2),
        (sys::RETRO_DEVICE_ID_LIGHTGUN_SCREEN_X, 9000),
    ];
    set_all(&mut core, sys::RETRO_DEVICE_LIGHTGUN, &moves);
    assert_eq!(frame(&mut core), [EMPTY; 2]);
    assert_eq!(core.ram()[0xC007..=0xC008], [133, 150]);
    Ok(())
}

#[test]
fn options_that_do_not_matter_are_hidden() -> Result<()> {
    let hidden = |core: &Core| Vec::from_iter(core.menus().hidden_options.clone());
    let mut core = Setup::breadbin().power_on()?;
    assert!(core.options().len() - hidden(&core).len() <= 25);
    core.set_option("breadbin_all_options", "enabled")?;
    core.run(1);
    assert_eq!(
        hidden(&core),
        ["breadbin_digi_boost", "breadbin_pointer_speed"]
    );
    assert!(
        hidden(&core)
            .iter()
            .all(|key| core.options().contains_key(key))
    );

    let setup = Setup::breadbin().option("breadbin_model", "ntsc");
    let setup = setup.option("breadbin_all_options", "enabled");
    let mut core = setup.option("breadbin_sid", "8580").power_on()?;
    plug_in(&mut core, 1, "1351")?;
    assert_eq!(
        hidden(&core),
        ["breadbin_pal_blending", "breadbin_smooth_motion"]
    );
    assert!(core.options().contains_key("breadbin_pal_blending"));
    Ok(())
}
