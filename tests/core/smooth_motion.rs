//! Smooth motion, judged by where things are in the pictures.

use std::ops::Range;

use anyhow::Result;
use breadbin_host::{Buttons, Core, Picture, Setup, StateContext, stress};

use crate::sofa::running;

const OPTION: &str = "breadbin_smooth_motion";
const PLACES: usize = 0xF0;
const SPEEDS: usize = 0xF4;
const FRAMES: usize = 0xF8;
const PRESSES: usize = 0xF9;
const BEHIND: usize = 0xFA;
const FRAMES_PER_PICTURE: f64 = 985_248.0 / 19_656.0 / 60.0;

/// Columns and lines of the picture.
type Window = (Range<u16>, Range<u16>);
const PANEL: Window = (0..384, 0..52);
const BLOCK: Window = (39..155, 55..180);
const STAR: Window = (310..340, 55..180);
const SPRITE: Window = (156..280, 55..180);
const LOWER_SPRITE: Window = (39..160, 200..215);

fn scroller(option: &str) -> Result<Core> {
    let setup = Setup::breadbin().option("breadbin_borders", "full");
    let setup = setup.option("breadbin_status", "disabled");
    let mut core = running(&setup, include_str!("programs/scroller.s"))?;
    core.run(20);
    set_off(&mut core, [32, 32, 180, 100], [0; 4]);
    core.run(2);
    core.set_option(OPTION, option)?;
    core.discard_sound();
    Ok(core)
}

fn set_off(core: &mut Core, places: [u8; 4], speeds: [i8; 4]) {
    core.ram_mut()[PLACES..][..4].copy_from_slice(&places);
    core.ram_mut()[SPEEDS..][..4].copy_from_slice(&speeds.map(i8::cast_unsigned));
}

/// Each pixel's place and colour.
fn pixels(picture: &Picture, (columns, lines): &Window) -> Vec<([u16; 2], u32)> {
    let places = (lines.clone()).flat_map(|y| columns.clone().map(move |x| [x, y]));
    let pixel = |[x, y]: [u16; 2]| ([x, y], picture.pixel(x.into(), y.into()));
    places.map(pixel).collect()
}

/// The middle of a white square on black, which must be there once, whole, and no more than a pixel wider.
fn find(picture: &Picture, window: &Window, side: u16) -> [f64; 2] {
    let mut lit = pixels(picture, window);
    lit.retain(|&(_, colour)| colour != 0);
    let light = |colour: u32| f64::from(colour & 0xFF) / 255.0;
    let all: f64 = lit.iter().map(|&(_, colour)| light(colour)).sum();
    assert!(
        (all / f64::from(side * side) - 1.0).abs() < 0.01,
        "{all} in {window:?}"
    );
    [0, 1].map(|axis| {
        let places = lit.iter().map(|(place, _)| place[axis]);
        assert!(places.clone().max() <= places.min().map(|least| least + side));
        let weighed = (lit.iter()).map(|&(place, colour)| f64::from(place[axis]) * light(colour));
        weighed.sum::<f64>() / all
    })
}

/// How far the worst of `places` is from the best even motion at this speed.
fn unevenness(places: &[[f64; 2]], speeds: [i8; 2]) -> f64 {
    let along = |axis: usize| {
        let step = f64::from(speeds[axis]) * FRAMES_PER_PICTURE;
        let starts = (0..)
            .zip(places)
            .map(|(n, it)| it[axis] - step * f64::from(n));
        let mean = starts.clone().sum::<f64>() / starts.clone().map(|_| 1.0).sum::<f64>();
        starts.map(|it| (it - mean).abs()).fold(0.0, f64::max)
    };
    along(0).max(along(1))
}

#[test]
fn bands_and_multiplexed_sprites_move_evenly_under_a_panel_that_stays() -> Result<()> {
    let core = &mut scroller("enabled")?;
    let panel = pixels(&core.picture(), &PANEL);
    let start = |speed: i8| if speed < 0 { 96 } else { 0 };
    for speed in (-8..=8_i8).filter(|&it| it != 0) {
        for [x, y] in [
            [speed, 0],
            [0, speed],
            [speed, speed],
            [speed, 1 - speed.abs()],
        ] {
            let places = [start(x), start(y), 150 + start(y), 75 + start(x)];
            set_off(core, places, [x, y, y, x]);
            core.run(4);
            println!("{x} across and {y} down");
            let mut paths = [const { Vec::new() }; 3];
            for _ in 0..9 {
                core.run(1);
                let picture = core.picture();
                assert!(pixels(&picture, &PANEL) == panel);
                paths[0].push(find(&picture, &BLOCK, 8));
                paths[1].push(find(&picture, &SPRITE, 6));
                paths[2].push(find(&picture, &LOWER_SPRITE, 6));
            }
            for (path, speeds) in paths.iter().zip([[x, y], [y, x], [-y, 0]]) {
                assert!(unevenness(path, speeds) <= 0.25, "{speeds:?}: {path:?}");
            }
        }
    }
    Ok(())
}

/// Shows one character everywhere, a dot of 2 by 2 pixels, and turns that to the right in every frame.
const REDRAWN: &str = "sei\n lda #0\n tax\n : sta $0400,x\n sta $3000,x\n inc $D800,x\n inx\n bne :-
    sta $D021\n lda #$1C\n sta $D018\n lda #3\n sta $3003\n sta $3004\n lda #1\n sta $D828\n sta $C000
    frame: bit $D011\n bmi frame\n : bit $D011\n bpl :-
    lda $3003\n lsr\n ror $3003\n lda $3003\n sta $3004\n jmp frame";

#[test]
fn graphics_that_a_program_moves_itself_move_evenly_too() -> Result<()> {
    let setup = Setup::breadbin().option("breadbin_borders", "full");
    let mut core = running(&setup.option(OPTION, "enabled"), REDRAWN)?;
    assert!(core.run_until(20, |core| core.ram()[0x3003] == 0b0011_0000));
    let path = [(); 6].map(|()| {
        let place = find(&core.picture(), &(32..40, 43..51), 2);
        core.run(1);
        place
    });
    assert!(unevenness(&path, [1, 0]) <= 0.25, "{path:?}");
    Ok(())
}

/// Moves the colours of six rows of text on by a character in every frame.
const CYCLING: &str = "sei\n lda #1\n sta $C000\n frame: bit $D011\n bmi frame\n : bit $D011\n bpl :-
    inc $F8\n ldx #240\n : txa\n sta $03FF,x\n clc\n adc $F8\n sta $D7FF,x\n dex\n bne :-\n beq frame";

#[test]
fn colour_cycling_is_shown_as_it_is() -> Result<()> {
    let start = || running(&Setup::breadbin(), CYCLING);
    let (mut smooth, mut plain) = (start()?, start()?);
    smooth.set_option(OPTION, "enabled")?;
    for _ in 0..12 {
        let [ours, theirs] = next_pictures(&mut smooth, &mut plain);
        assert!(ours == theirs);
    }
    Ok(())
}

#[test]
fn a_picture_is_at_most_a_frame_behind_the_plain_one() -> Result<()> {
    let (mut smooth, mut plain) = (scroller("enabled")?, scroller("disabled")?);
    for core in [&mut smooth, &mut plain] {
        set_off(core, [0, 32, 180, 100], [4, 0, 0, 0]);
    }
    for picture in 0..20 {
        let [ours, theirs] = next_pictures(&mut smooth, &mut plain).map(|it| find(&it, &BLOCK, 8));
        assert!(picture < 2 || (0.0..=4.0).contains(&(theirs[0] - ours[0])));
    }
    Ok(())
}

/// With the plain picture of the latest frame.
fn next_pictures(smooth: &mut Core, plain: &mut Core) -> [Picture; 2] {
    smooth.run(1);
    plain.run((smooth.ram()[FRAMES] != plain.ram()[FRAMES]).into());
    [smooth.picture(), plain.picture()]
}

#[test]
fn a_still_screen_a_cut_and_a_jump_are_shown_as_they_are() -> Result<()> {
    let (mut smooth, mut plain) = (scroller("enabled")?, scroller("disabled")?);
    let mut random = fastrand::Rng::with_seed(1);
    for picture in 0..60 {
        if picture == 8 {
            for core in [&mut smooth, &mut plain] {
                core.set_option("breadbin_pal_blending", "enabled")?;
            }
        } else if picture >= 12 {
            let mut screen = [0; 1000];
            random.fill(&mut screen);
            let speed = if picture < 36 { 0 } else { 3 };
            for core in [&mut smooth, &mut plain] {
                core.ram_mut()[0x400..][..1000].copy_from_slice(&screen);
                core.ram_mut()[SPEEDS..][..4].copy_from_slice(&[speed, 0, 128, 0]);
            }
        }
        let [ours, theirs] = next_pictures(&mut smooth, &mut plain);
        assert!(ours == theirs, "picture {picture}");
    }
    Ok(())
}

#[test]
fn a_star_stays_where_it_is_in_a_band_that_scrolls() -> Result<()> {
    let mut core = scroller("enabled")?;
    let star = pixels(&core.picture(), &STAR);
    assert!(star.iter().any(|&(_, colour)| colour != 0));
    set_off(&mut core, [0, 32, 180, 100], [8, 0, 0, 0]);
    for _ in 0..12 {
        core.run(1);
        assert!(pixels(&core.picture(), &STAR) == star);
    }
    Ok(())
}

#[test]
fn a_sprite_passes_behind_the_graphics_and_the_border() -> Result<()> {
    let mut core = scroller("enabled")?;
    let still = core.picture();
    let (block, border) = ((72..80, 88..96), (0..39, 0..272));
    assert!(pixels(&still, &block).iter().all(|it| it.1 == 0xFF_FFFF));
    for behind in [3, 0] {
        // The black sprite crosses the block, and the white one goes out on the left.
        set_off(&mut core, [32, 32, 84, 112], [0, 0, -3, 0]);
        core.ram_mut()[BEHIND] = behind;
        let mut has_covered = false;
        for _ in 0..28 {
            core.run(1);
            let picture = core.picture();
            assert!(pixels(&picture, &border) == pixels(&still, &border));
            has_covered |= pixels(&picture, &block) != pixels(&still, &block);
        }
        assert_eq!(has_covered, behind == 0);
    }
    Ok(())
}

#[test]
fn the_sound_is_the_plain_one_in_even_shares() -> Result<()> {
    let (mut smooth, mut plain) = (scroller("enabled")?, scroller("disabled")?);
    let (first, mut sound) = (smooth.ram()[FRAMES], Vec::new());
    for _ in 0..300 {
        smooth.run(1);
        let share = smooth.take_sound().samples;
        assert_eq!(share.len(), 2 * 800);
        sound.extend(share);
    }
    assert_eq!(smooth.ram()[FRAMES].wrapping_sub(first), 251);
    plain.run(251);
    let expected = plain.take_sound().samples;
    assert!(expected.iter().any(|&it| it != expected[0]));
    assert!((0..16).any(|delay| expected.starts_with(&sound[delay..])));
    Ok(())
}

#[test]
fn no_press_is_lost_between_two_frames() -> Result<()> {
    let mut core = scroller("enabled")?;
    core.set_option("breadbin_port", "1")?;
    let first = core.ram()[PRESSES];
    // Seven frames to a press bring it to every place in the round of six.
    for _ in 0..12 {
        core.set_pad(0, Buttons::B);
        core.run(1);
        core.set_pad(0, Buttons::empty());
        core.run(6);
    }
    for _ in 0..12 {
        core.set_keys(&["m".parse()?]);
        core.run(1);
        core.set_keys(&[]);
        core.run(6);
    }
    assert_eq!(core.ram()[PRESSES] - first, 24);
    Ok(())
}

#[test]
fn run_ahead_of_both_kinds_shows_and_plays_the_same() -> Result<()> {
    let moving = || {
        let mut core = scroller("enabled")?;
        set_off(&mut core, [0, 0, 150, 75], [3, 1, 2, 3]);
        anyhow::Ok(core)
    };
    let mut straight = moving()?;
    let run = |core: &mut Core, picture, sound| {
        core.set_output(picture, sound);
        core.run(1);
        (core.picture(), core.take_sound().samples)
    };
    let expected: Vec<_> = (0..24).map(|_| run(&mut straight, true, true)).collect();
    for ahead in 1..=3 {
        let (mut single, mut copy) = (moving()?, moving()?);
        copy.set_state_context(StateContext::SecondInstance);
        for (frame, expected) in expected[ahead..].iter().enumerate() {
            run(&mut single, false, false);
            let state = single.save_state()?;
            copy.load_state(&state)?;
            for _ in 1..ahead {
                run(&mut single, false, false);
                run(&mut copy, false, false);
            }
            let (own, copied) = (run(&mut single, true, true), run(&mut copy, true, false));
            single.load_state(&state)?;
            assert!(frame < 2 || own.0 == expected.0 && copied.0 == expected.0);
            // The first frames were not heard, which leaves a few samples' delay and a trace in the level.
            let is_like = |delay: usize| {
                let mut heard = own.1[8..].iter().zip(&expected.1[delay..]);
                heard.all(|(own, expected)| own.abs_diff(*expected) < 20)
            };
            assert!(frame < 12 || (0..16).any(is_like));
        }
    }
    Ok(())
}

#[test]
fn states_agree_whatever_is_rolled_back_or_hidden() -> Result<()> {
    let [mut straight, mut rolled] = [scroller("enabled")?, scroller("enabled")?];
    straight.run(1);
    rolled.run(1);
    stress::roll_back(&mut straight, &mut rolled, 150, 21)
}

#[test]
fn the_rate_follows_the_option_and_a_state_but_stays_on_ntsc() -> Result<()> {
    let rate = |core: &mut Core| {
        core.run(1);
        format!("{:.2}", core.av_info().frames_per_second)
    };
    let (mut smooth, mut plain) = (scroller("enabled")?, scroller("disabled")?);
    assert_eq!([rate(&mut smooth), rate(&mut plain)], ["60.00", "50.12"]);
    let states = [smooth.save_state()?, plain.save_state()?];
    smooth.load_state(&states[1])?;
    plain.load_state(&states[0])?;
    assert_eq!([rate(&mut smooth), rate(&mut plain)], ["50.12", "60.00"]);

    let ntsc = Setup::breadbin().option("breadbin_model", "ntsc");
    let mut cores = [ntsc.power_on()?, ntsc.option(OPTION, "enabled").power_on()?];
    assert_eq!(cores.each_mut().map(rate), ["59.83"; 2]);
    let [one, other] = cores.map(|mut core| {
        core.run(12);
        (
            core.ram().to_vec(),
            core.picture(),
            core.take_sound().samples,
        )
    });
    assert!(one == other);
    Ok(())
}
