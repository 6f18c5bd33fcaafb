//! The half-pipe: its bitmap, its splits, the crowd and the skater.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::Result;
use breadbin_host::Buttons;
use breadbin_host::showcase::{Part, Showcase};

use super::{BLACK, BLUE, GREEN, Model, PINK, PURPLE, Screen, WHITE, YELLOW, build};

const FIRST_LINE: usize = 51;
const MATRIX: usize = 0xC000;
const SPRITE_MEMORY: usize = 0xC400;
const BITMAP: usize = 0xE000;
const FLYING: u8 = 1;
const FALLEN: u8 = 2;

fn enter(model: Model) -> Result<Showcase> {
    let mut pipe = model.enter(Part::Pipe)?;
    pipe.core.set_output(true, false);
    pipe.core.run(2);
    Ok(pipe)
}

/// A multicolour pixel's cell and its two bits.
fn pixel_bits(bitmap: &[u8], x: usize, y: usize) -> (usize, u8) {
    let cell = y / 8 * 40 + x / 8;
    (cell, bitmap[cell * 8 + y % 8] >> (6 - x % 8 / 2 * 2) & 3)
}

#[test]
fn the_packed_file_comes_out_as_the_picture_that_was_painted() -> Result<()> {
    let painted = fs::read(build().join("beach.bin"))?;
    let (matrix, colours) = (&painted[0x2000..], &painted[0x2400..]);
    let expected = |x, y| {
        let (cell, bits) = pixel_bits(&painted, x, y);
        [BLACK, matrix[cell] >> 4, matrix[cell] & 15, colours[cell]][usize::from(bits)]
    };
    // Sprites and the crowd hide any pixel only for a while.
    let mut unseen: Vec<_> = (8..200)
        .flat_map(|y| (0..320).map(move |x| (x, y)))
        .collect();
    let mut pipe = enter(Model::Pal)?;
    for _ in 0..400 {
        let screen = Screen::of(&pipe);
        unseen.retain(|&(x, y)| screen.colour(x, FIRST_LINE + y) != expected(x, y));
        pipe.core.run(1);
    }
    assert_eq!(unseen, []);
    Ok(())
}

#[test]
fn line_58_is_hires_and_line_59_multicolour_by_interrupts_at_55_and_249() -> Result<()> {
    for model in Model::BOTH {
        let mut pipe = enter(model)?;
        for _ in 0..600 {
            pipe.core.run(1);
            let screen = Screen::of(&pipe);
            let pairs = |line| screen.line(line).chunks(2);
            let has_dot = |cell: &[u32]| cell[..7] == [0; 7] && cell[7] != 0;
            assert!(screen.line(58).chunks(8).all(has_dot), "{model:?}");
            for line in [59, 249, 250] {
                assert!(
                    pairs(line).all(|pair| pair[0] == pair[1]),
                    "{model:?}, line {line}"
                );
            }
            assert_eq!(screen.colour(0, 59), BLUE);
            assert_eq!(pipe.read("interrupt_lines"), [55, 249]);
        }
    }
    Ok(())
}

#[test]
fn the_crowd_moves_in_bitmap_matrix_and_colour_ram() -> Result<()> {
    let mut pipe = enter(Model::Pal)?;
    let mut looks = [const { BTreeSet::new() }; 3];
    // The middle of the crowd, where the skater never is.
    let places = || (104..128).flat_map(|y| (120..200).map(move |x| (x, y)));
    for _ in 0..200 {
        let ram = pipe.core.ram().to_vec();
        pipe.core.run(1);
        let screen = Screen::of(&pipe);
        for (x, y) in places().step_by(2) {
            let (cell, bits) = pixel_bits(&ram[BITMAP..], x, y);
            let shown = screen.colour(x, FIRST_LINE + y);
            looks[0].insert((y * 320 + x, bits));
            if bits == 3 {
                looks[2].insert((cell, shown));
            } else {
                let matrix = ram[MATRIX + cell];
                assert_eq!(shown, [BLACK, matrix >> 4, matrix & 15][usize::from(bits)]);
                looks[1].insert((cell, matrix));
            }
        }
    }
    for seen in looks {
        let places: BTreeSet<_> = seen.iter().map(|&(place, _)| place).collect();
        assert!(seen.len() >= places.len() + 3, "{seen:?}");
    }
    Ok(())
}

/// The next frame's sprites, in front of a picture that is all purple.
fn sprites_alone(pipe: &mut Showcase) -> Vec<(usize, usize, u8)> {
    pipe.core.ram_mut()[BITMAP..][320..8000].fill(0b0101_0101);
    pipe.core.ram_mut()[MATRIX..][40..1000].fill(PURPLE << 4);
    pipe.core.run(1);
    let screen = Screen::of(pipe);
    let places = (59..251).flat_map(|line| (0..320).map(move |x| (x, line)));
    let purple = screen.line(250)[0];
    let covered = places.filter(|&(x, line)| screen.line(line)[x] != purple);
    covered
        .map(|(x, line)| (x, line, screen.colour(x, line)))
        .collect()
}

#[test]
fn the_skater_facing_left_is_the_mirror_image_of_the_skater_facing_right() -> Result<()> {
    let mut pipe = enter(Model::Pal)?;
    let mut figures = BTreeMap::new();
    for _ in 0..300 {
        let (pose, mirrored) = (pipe.peek("shown_pose"), pipe.peek("shown_mirrored") != 0);
        let [middle_x, middle_y] =
            ["skater_x", "skater_y"].map(|label| usize::from(pipe.peek(label)));
        // The ruler is above the lip.
        if middle_y < 140 {
            pipe.core.run(1);
            continue;
        }
        let pixels = sprites_alone(&mut pipe).into_iter();
        let body = pixels.filter(|&(_, line, colour)| line >= FIRST_LINE + 118 && colour != BLUE);
        let as_if_facing_right = |(x, line, colour)| {
            (
                if mirrored {
                    middle_x + 39 - x
                } else {
                    x + 40 - middle_x
                },
                line - middle_y,
                colour,
            )
        };
        figures.insert(
            (pose, mirrored),
            body.map(as_if_facing_right).collect::<BTreeSet<_>>(),
        );
    }
    let mut compared = 0;
    for (&(pose, _), left) in figures.iter().filter(|((_, mirrored), _)| *mirrored) {
        if let Some(right) = figures.get(&(pose, false)) {
            assert_eq!(left ^ right, [].into(), "pose {pose}");
            let colours: BTreeSet<_> = left.iter().map(|&(.., colour)| colour).collect();
            assert_eq!(colours, [BLACK, WHITE, GREEN, YELLOW, PINK].into());
            compared += 1;
        }
    }
    assert!(compared >= 5, "{compared}");
    Ok(())
}

#[test]
fn the_skater_is_never_redrawn_in_the_sprites_that_are_on_show() -> Result<()> {
    let mut pipe = enter(Model::Pal)?;
    let mut buffers = BTreeMap::<_, BTreeSet<_>>::new();
    for _ in 0..200 {
        let first_block = usize::from(pipe.core.ram()[MATRIX + 0x3F8]);
        let on_show =
            |pipe: &Showcase| pipe.core.ram()[MATRIX + first_block * 64..][..5 * 64].to_vec();
        let before = on_show(&pipe);
        pipe.core.run(1);
        assert_eq!(on_show(&pipe), before);
        buffers
            .entry(MATRIX + first_block * 64)
            .or_default()
            .insert(before);
    }
    assert!(buffers.keys().eq(&[SPRITE_MEMORY, SPRITE_MEMORY + 512]));
    assert!(buffers.values().all(|poses| poses.len() > 5));
    Ok(())
}

#[test]
fn a_shadow_lies_under_the_skater_and_the_ruler_has_marks_two_lines_high() -> Result<()> {
    let mut pipe = enter(Model::Pal)?;
    let x = pipe.address("skater_x");
    assert!(pipe.core.run_until(100, |core| core.ram()[x] > 140));
    let middle = usize::from(pipe.peek("skater_x"));
    let pixels = sprites_alone(&mut pipe);
    let shadow: Vec<_> = pixels
        .iter()
        .filter(|&&(.., colour)| colour == BLUE)
        .collect();
    assert!(shadow.len() > 50);
    assert!(
        shadow
            .iter()
            .all(|&&(x, line, _)| x.abs_diff(middle) < 14 && line > FIRST_LINE + 175)
    );

    let long_marks = pixels
        .iter()
        .filter(|&&(x, ..)| x == 32)
        .map(|&(_, line, _)| line - FIRST_LINE);
    assert!(long_marks.eq([36, 37, 56, 57, 76, 77, 96, 97, 116, 117]));
    Ok(())
}

/// Skates for ten seconds, with `in_the_air` choosing buttons by the height and whether it is rising.
/// Returns the greatest height, and whether the skater fell.
fn skate(pipe: &mut Showcase, pumps: bool, in_the_air: fn(u8, bool) -> Buttons) -> (u8, bool) {
    let (mut highest, mut fell) = (0, false);
    for _ in 0..500 {
        let ([_, height], [_, speed]) = (pipe.read("height"), pipe.read("velocity"));
        let is_downhill = (pipe.peek("skater_x") < 160) == (speed < 0x80);
        let buttons = match pipe.peek("skater_state") {
            FLYING => in_the_air(height, speed < 0x80),
            _ if pumps && is_downhill => Buttons::B,
            _ => Buttons::empty(),
        };
        pipe.hold(buttons, 1);
        highest = highest.max(height);
        fell |= pipe.peek("skater_state") == FALLEN;
    }
    (highest, fell)
}

#[test]
fn pumping_gains_height_flips_gain_points_and_a_late_flip_is_a_fall() -> Result<()> {
    let run = |pumps, in_the_air| -> Result<_> {
        let mut pipe = enter(Model::Pal)?;
        pipe.core.set_output(false, false);
        pipe.tap(Buttons::B);
        let (highest, fell) = skate(&mut pipe, pumps, in_the_air);
        Ok((highest, fell, pipe.read::<3>("pipe_score")))
    };
    let (idle_height, ..) = run(false, |_, _| Buttons::empty())?;
    let (height, fell, plain_score) = run(true, |_, _| Buttons::empty())?;
    assert!(
        idle_height < 15 && height > 55 && !fell,
        "{idle_height} {height}"
    );

    let (_, fell, score) = run(true, |_, rising| {
        if rising {
            Buttons::LEFT
        } else {
            Buttons::empty()
        }
    })?;
    assert!(!fell && score > plain_score);
    let late = |height, rising: bool| {
        if !rising && height < 20 {
            Buttons::LEFT
        } else {
            Buttons::empty()
        }
    };
    assert!(run(true, late)?.1);
    Ok(())
}
