//! Crops, palettes, blending, and what is drawn over the picture.

use anyhow::Result;
use breadbin_host::random_player::RandomPlayer;
use breadbin_host::{Buttons, Core, Program, Setup};

use crate::collection::{Collection, assert_told, disk};
use crate::sofa::{DRIVE_LED, at_the_prompt, hold, plug_in, running, tap};

const SMALL: (usize, usize) = (336, 216);
const FULL: (usize, usize) = (384, 272);

fn size(core: &Core) -> (usize, usize) {
    let (picture, told) = (core.picture(), core.av_info());
    assert_eq!(
        (told.width as usize, told.height as usize),
        (picture.width, picture.height)
    );
    (picture.width, picture.height)
}

#[test]
fn borders_and_palette_change_at_once_and_pixels_keep_their_shape() -> Result<()> {
    for (model, aspect, full) in [("pal", 0.9365, FULL), ("ntsc", 0.75, (384, 247))] {
        let mut core = at_the_prompt(&Setup::breadbin().option("breadbin_model", model))?;
        assert_eq!((size(&core), core.picture().pixels[0]), (SMALL, 0x70_6DEB));
        for (borders, expected) in [("full", full), ("medium", (360, 240)), ("none", (320, 200))] {
            core.set_option("breadbin_borders", borders)?;
            core.run(1);
            assert_eq!(size(&core), expected);
            let told = core.av_info();
            let pixel =
                f64::from(told.aspect_ratio) * f64::from(told.height) / f64::from(told.width);
            assert!((pixel - aspect).abs() < 0.001, "{pixel}");
        }
        for (palette, blue) in [
            ("pepto", 0x35_2879),
            ("pepto_sony", 0x21_2F78),
            ("grey", 0x39_3939),
            ("vivid", 0x2A_27C2),
        ] {
            core.set_option("breadbin_palette", palette)?;
            core.run(1);
            let pixels = core.picture().pixels;
            assert_eq!([pixels[0], pixels[320 * 200 - 1]], [blue; 2]);
        }
    }
    Ok(())
}

#[test]
fn the_first_chips_light_blue_is_lighter() -> Result<()> {
    let core = at_the_prompt(&Setup::breadbin().option("breadbin_palette", "pepto_early"))?;
    assert_eq!(core.picture().pixels[0], 0x74_66BE);
    Ok(())
}

#[test]
fn a_palette_comes_from_the_players_file_or_the_notice_says_how_to_get_it() -> Result<()> {
    let file = format!(
        "\u{feff}# Ours\r\n\r\n{}",
        "12 3 fe 0 # a colour\r\n".repeat(16)
    );
    let system = Collection::new(&[
        ("vice/C64/frodo.vpl", file.as_bytes()),
        ("custom.vpl", b"00 00 00"),
    ])?;
    let mut core = at_the_prompt(&Setup::breadbin().system_folder(system.as_ref()))?;
    for (palette, border) in [
        ("frodo", 0x12_03FE),
        ("custom", 0x70_6DEB),
        ("ccs64", 0x70_6DEB),
    ] {
        core.set_option("breadbin_palette", palette)?;
        core.run(1);
        assert_eq!(core.picture().pixels[0], border);
    }
    assert_told(&core, "custom.vpl is not used");
    assert_told(&core, "needs the core VICE x64, or ccs64.vpl in");
    system.add("ccs64.vpl", file.as_bytes())?;
    core.reset();
    core.run(1);
    assert_eq!(core.picture().pixels[0], 0x12_03FE);
    Ok(())
}

/// Keeps the upper and lower border open, and shows a sprite there while $C001 is 1.
const OPEN_BORDER: &str = "sei\n ldx #63\n lda #$FF\n : sta $0340,x\n dex\n bpl :-\n sta $D001
    lda #13\n sta $07F8\n lda #160\n sta $D000\n lda #0\n sta $3FFF\n sta $C001\n lda #1\n sta $C000
    frame: lda #249\n : cmp $D012\n bne :-\n lda #$13\n sta $D011
    : bit $D011\n bpl :-\n lda #$1B\n sta $D011\n lda $C001\n sta $D015\n jmp frame";

#[test]
fn the_border_grows_for_a_sprite_that_lasts_and_never_shrinks() -> Result<()> {
    let mut core = running(&Setup::breadbin(), OPEN_BORDER)?;
    core.set_output(true, false);
    for (is_shown, frames, expected) in [
        (1, 3, SMALL),
        (0, 20, SMALL),
        (1, 14, FULL),
        (0, 4000, FULL),
    ] {
        core.ram_mut()[0xC001] = is_shown;
        core.run(frames);
        assert_eq!(size(&core), expected);
    }
    Ok(())
}

#[test]
fn the_border_grows_as_fire_starts_a_game_but_not_while_it_is_played() -> Result<()> {
    for (button, frames, expected) in [
        (Buttons::B, 8, FULL),
        (Buttons::B, 40, SMALL),
        (Buttons::LEFT, 2, SMALL),
    ] {
        let mut core = running(&Setup::breadbin(), OPEN_BORDER)?;
        core.set_pad(0, button);
        core.run(frames);
        core.set_pad(0, Buttons::empty());
        core.ram_mut()[0xC001] = 1;
        core.run(200);
        assert_eq!(size(&core), expected);
        core.run(60);
        assert_eq!(size(&core), FULL);
    }
    Ok(())
}

#[test]
fn the_border_grows_between_two_scenes_though_the_player_keeps_steering_or_typing() -> Result<()> {
    // It reads the joystick while $C002 is 0, and shows the background's colour from $C003.
    let each_frame = "lda $C003\n sta $D021\n lda $C002\n bne frame\n lda $DC00\n jmp frame";
    let source = "lda #0\n sta $C002\n sta $C003\n".to_owned()
        + &OPEN_BORDER.replace("jmp frame", each_frame);
    for (keys, buttons, (address, value), frames) in [
        ("", Buttons::LEFT, (0xC002, 1), 30),
        ("a", Buttons::empty(), (0xC003, 14), 3),
    ] {
        let mut core = running(&Setup::breadbin(), &source)?;
        core.set_pad(0, buttons);
        hold(&mut core, keys, 60)?;
        core.ram_mut()[0xC001] = 1;
        core.run(300);
        assert_eq!(size(&core), SMALL);
        core.ram_mut()[0xC001] = 0;
        core.ram_mut()[address] = value;
        core.run(frames);
        assert_eq!(size(&core), FULL);
    }
    Ok(())
}

#[test]
fn the_wide_crop_is_16_by_9_for_each_shape_of_pixel_that_has_the_room() -> Result<()> {
    let mut core = at_the_prompt(&Setup::breadbin().option("breadbin_borders", "wide"))?;
    for (shape, width, aspect) in [
        ("auto", 380, 1.779),
        ("square", 356, 1.78),
        ("ntsc", 384, 1.44),
    ] {
        core.set_option("breadbin_pixel_aspect", shape)?;
        core.run(1);
        assert_eq!(size(&core), (width, 200));
        assert!(
            (core.av_info().aspect_ratio - aspect).abs() < 0.002,
            "{shape}"
        );
    }
    Ok(())
}

#[test]
fn each_knob_changes_the_colours_as_on_a_television() -> Result<()> {
    let mut core = at_the_prompt(&Setup::breadbin())?;
    for (knob, value, light_blue) in [
        ("breadbin_brightness", "120", 0x8A_87FF),
        ("breadbin_contrast", "50", 0x38_3776),
        ("breadbin_saturation", "50", 0x76_75B3),
        ("breadbin_gamma", "50", 0x31_2FD9),
    ] {
        for (value, expected) in [(value, light_blue), ("100", 0x70_6DEB)] {
            core.set_option(knob, value)?;
            core.run(1);
            let levels = core.picture().pixels[0].to_be_bytes().into_iter();
            let mut pairs = levels.zip(u32::to_be_bytes(expected));
            assert!(pairs.all(|(a, b)| a.abs_diff(b) <= 1), "{knob} {value}");
        }
    }
    Ok(())
}

#[test]
fn the_border_grows_for_a_bar_of_colour_but_not_for_a_loaders_stripes() -> Result<()> {
    let bar = "frame: ldx #30\n jsr change\n ldx #36\n jsr change\n jmp frame
        change: cpx $D012\n bne change\n bit $D011\n bmi change\n stx $D020\n rts";
    for (source, expected) in [(bar, FULL), (": inc $D020\n nop\n jmp :-", SMALL)] {
        let mut core = running(
            &Setup::breadbin(),
            &format!("sei\n lda #1\n sta $C000\n {source}"),
        )?;
        core.run(70);
        assert_eq!(size(&core), expected);
    }
    Ok(())
}

#[test]
fn blending_mixes_two_lines_colours_and_leaves_a_flat_one_alone() -> Result<()> {
    // Purple and orange have the same luma.
    let source = "sei\n lda #$0B\n sta $D011\n sta $C000
        : lda $D012\n cmp #100\n bcc flat\n and #1\n asl\n asl\n adc #4\n sta $D020\n jmp :-
        flat: lda #2\n sta $D020\n jmp :-";
    let setup = Setup::breadbin().option("breadbin_borders", "full");
    let mut core = running(&setup, source)?;
    let column = |core: &Core| [40, 150, 151].map(|y| core.picture().pixel(300, y));
    assert_eq!(column(&core), [0x81_3338, 0x8E_3C97, 0x8E_5029]);
    core.set_option("breadbin_pal_blending", "enabled")?;
    core.run(1);
    let [flat, even, odd] = column(&core);
    assert_eq!(flat, 0x81_3338);
    for pixel in [even, odd] {
        let mut channels = pixel.to_be_bytes().into_iter().zip([0, 0x8E, 0x46, 0x60]);
        assert!(
            channels.all(|(level, mean)| level.abs_diff(mean) <= 2),
            "{pixel:06X}"
        );
    }
    Ok(())
}

#[test]
fn blending_and_status_never_reach_the_next_frame() -> Result<()> {
    let setup = Setup::breadbin().option("breadbin_borders", "full");
    let mut core = running(&setup, "sei\n lda #1\n sta $C000\n jmp *")?;
    let mut pixels_after = |frames, value| -> Result<_> {
        core.set_option("breadbin_pal_blending", value)?;
        core.set_option("breadbin_status", value)?;
        core.run(frames);
        Ok(core.picture().pixels)
    };
    let (plain, changed) = (pixels_after(1, "disabled")?, pixels_after(1, "enabled")?);
    assert!(changed != plain);
    assert!(pixels_after(5, "enabled")? == changed);
    assert!(pixels_after(1, "disabled")? == plain);
    Ok(())
}

#[test]
fn overlays_look_the_same_when_every_line_is_made_again() -> Result<()> {
    // A character changes in every frame, and the border's colour at a line that moves down.
    let source = "sei\n lda #1\n sta $C000
        frame: bit $D011\n bpl frame\n lda #2\n sta $D020\n inx\n inc $0500,x
        : bit $D011\n bmi :-
        : cpx $D012\n bne :-\n inc $D020\n jmp frame";
    let setup = Setup::breadbin().option("breadbin_borders", "full");
    let mut cores = [running(&setup, source)?, running(&setup, source)?];
    for core in &mut cores {
        plug_in(core, 1, "Light pen")?;
    }
    let mut player = RandomPlayer::new(1, Buttons::JOYSTICK - Buttons::B);
    let on_or_off = |turn: usize| ["enabled", "disabled"][turn % 2];
    for frame in 0..400 {
        let press = match frame % 100 {
            10 | 50 => Buttons::SELECT,
            30 | 60 => Buttons::START,
            70 => Buttons::L,
            _ => Buttons::empty(),
        };
        let moves = player.next_frame();
        // A change of any of these options has the VIC-II draw every line.
        cores[1].set_option("breadbin_all_options", on_or_off(frame))?;
        for core in &mut cores {
            core.set_option("breadbin_pal_blending", on_or_off(frame / 140))?;
            core.set_option("breadbin_status", on_or_off(frame / 170))?;
            core.set_pad(
                0,
                if frame % 100 < 25 {
                    press | moves
                } else {
                    press
                },
            );
            core.set_pad(1, moves);
            core.run(1);
        }
        let [spared, whole] = cores.each_ref().map(|core| core.picture().pixels);
        assert!(spared == whole, "frame {frame}");
    }
    Ok(())
}

#[test]
fn the_keyboard_lets_the_picture_through_and_leaves_no_trace() -> Result<()> {
    let mut core = running(
        &Setup::breadbin(),
        "sei\n lda #1\n sta $C000\n : ldx $C001\n stx $D021\n jmp :-",
    )?;
    let mut on = |colour, presses: &[Buttons]| {
        core.ram_mut()[0xC001] = colour;
        tap(&mut core, presses.iter().copied());
        core.run(1);
        core.picture()
    };
    let plain = on(0, &[]);
    let (dark, light) = (on(0, &[Buttons::SELECT]), on(1, &[]));
    let shade = light.pixel(100, 190);
    assert!(dark.pixel(100, 190) < shade && shade < 0xFF_FFFF);
    assert!(on(0, &[Buttons::SELECT]).pixels == plain.pixels);
    Ok(())
}

#[test]
fn a_load_lights_the_frontends_led_and_is_shown_unless_status_is_off() -> Result<()> {
    let disk = Program::file("a.d64", &disk(1))?;
    for (status, is_drawn) in [("auto", true), ("enabled", true), ("disabled", false)] {
        let setup = Setup::breadbin().option("breadbin_status", status);
        let mut core = setup.in_real_time().load(&disk)?;
        assert!(core.run_until(500, |core| core.screen_text().contains("LOADING")));
        assert!(core.run_until(100, |core| core.menus().lit_leds.contains(&DRIVE_LED)));
        assert_eq!(
            core.picture().pixel(335, 0) != 0x70_6DEB,
            is_drawn,
            "{status}"
        );
        assert!(core.run_until(500, |core| !core.menus().lit_leds.contains(&DRIVE_LED)));
    }
    Ok(())
}
