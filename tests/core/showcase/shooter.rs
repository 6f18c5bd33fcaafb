//! The shooter: its scrolling, its panel, sprite priority and the high score.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use breadbin_host::showcase::{Part, Showcase};
use breadbin_host::{Buttons, Key};

use super::{BLACK, Model, RED, Screen, WHITE, YELLOW};

const MAP: usize = 0xA000;
const MAP_WIDTH: usize = 128 * 8;
const WINDOW_LINES: Range<usize> = 83..251;
/// Between the borders of 38 columns.
const WINDOW_XS: Range<usize> = 7..311;

fn window() -> impl Iterator<Item = (usize, usize)> {
    WINDOW_LINES.flat_map(|line| WINDOW_XS.map(move |x| (x, line)))
}

/// A game for one, with nothing but space in the window.
fn new_game(model: Model) -> Result<Showcase> {
    let mut game = model.enter(Part::Shooter)?;
    game.core.set_output(true, false);
    game.tap(Buttons::B);
    game.core.run(10);
    assert_eq!(game.read("lives"), [3, 0]);
    Ok(game)
}

fn fly_shielded(game: &mut Showcase, buttons: Buttons, frames: u32) {
    for _ in 0..frames {
        game.write("shields", &[255; 2]);
        game.hold(buttons, 1);
    }
}

/// The same game, once the hull fills the window.
fn over_the_hull(model: Model) -> Result<Showcase> {
    let mut game = new_game(model)?;
    fly_shielded(&mut game, Buttons::empty(), 330);
    Ok(game)
}

/// How far into the map the window is meant to be, in pixels.
fn position(game: &Showcase) -> usize {
    usize::from(game.peek("column")) * 8 + usize::from(game.peek("scroll"))
}

/// Flies for a frame, and says by how many columns the window's rows lag behind the map. A row
/// counts if one lag fits its black pixels clearly best, as sprites and shots cover some.
fn lags(game: &mut Showcase, buttons: Buttons) -> BTreeSet<usize> {
    let (ram, left) = (game.core.ram().to_vec(), position(game) + MAP_WIDTH);
    let characters = &ram[game.address("hull_characters")..];
    fly_shielded(game, buttons, 1);
    let screen = Screen::of(game);
    let lag = |row: usize| {
        let mismatches = |lag: usize| {
            let is_wrong = |&(x, line): &(usize, usize)| {
                let map_x = (left - lag * 8 + x - WINDOW_XS.start) % MAP_WIDTH;
                let character = usize::from(ram[MAP + row * 256 + map_x / 8]);
                let is_black =
                    characters[character * 8 + line] >> (6 - map_x % 8 / 2 * 2) & 3 == 0b10;
                is_black != (screen.line(WINDOW_LINES.start + row * 8 + line)[x] == 0)
            };
            let places = [0, 3, 6]
                .into_iter()
                .flat_map(|line| WINDOW_XS.map(move |x| (x, line)));
            places.filter(is_wrong).count()
        };
        let mut fits = [0, 1, 2].map(|lag| (mismatches(lag), lag));
        fits.sort_unstable();
        (fits[0].0 * 4 + 12 < fits[1].0).then_some(fits[0].1)
    };
    (0..21).filter_map(lag).collect()
}

#[test]
fn no_frame_is_torn_or_dropped_at_any_speed_while_two_players_fire() -> Result<()> {
    for model in Model::BOTH {
        let mut game = over_the_hull(model)?;
        fly_shielded(&mut game, Buttons::LEFT, 40);
        let mut frames_by_speed = [0; 8];
        for frame in 0..400 {
            let fire = if frame % 6 < 3 {
                Buttons::B
            } else {
                Buttons::empty()
            };
            let forward = if frame % 40 > 29 {
                Buttons::RIGHT
            } else {
                Buttons::empty()
            };
            game.core.set_pad(1, fire | Buttons::LEFT);
            let (before, speed) = (position(&game), usize::from(game.peek("speed")));
            assert_eq!(
                lags(&mut game, fire | forward),
                [0].into(),
                "{model:?}, frame {frame}"
            );
            assert_eq!(
                position(&game),
                (before + speed) % MAP_WIDTH,
                "{model:?}, frame {frame}"
            );
            frames_by_speed[speed - 1] += 1;
        }
        assert_eq!(game.read("lives"), [3, 3]);
        assert!(
            frames_by_speed.iter().all(|&count| count >= 10),
            "{frames_by_speed:?}"
        );
    }
    Ok(())
}

#[test]
fn a_late_copy_tears_the_window() -> Result<()> {
    let mut game = over_the_hull(Model::Pal)?;
    fly_shielded(&mut game, Buttons::RIGHT, 80);
    assert_eq!(game.peek("speed"), 8);
    game.core.set_keys(&[Key(b't'.into())]);
    let frames: Vec<_> = (0..20).map(|_| lags(&mut game, Buttons::empty())).collect();
    assert!(
        frames.iter().filter(|lags| lags.len() > 1).count() >= 8,
        "{frames:?}"
    );
    Ok(())
}

#[test]
fn stars_stand_still_at_every_fine_scroll_until_the_hull_hides_them() -> Result<()> {
    // All else is multicolour, and so two pixels wide.
    let stars = |game: &Showcase| -> BTreeSet<_> {
        let screen = Screen::of(game);
        let is_star =
            |&(x, line): &_| matches!(screen.line(line)[x - 1..=x + 1], [0, 1..=u32::MAX, 0]);
        window()
            .filter(|&(x, _)| (8..310).contains(&x))
            .filter(is_star)
            .collect()
    };
    let mut game = new_game(Model::Pal)?;
    let first = stars(&game);
    assert!(first.len() >= 12, "{first:?}");
    let mut fine_scrolls = BTreeSet::new();
    for _ in 0..30 {
        fly_shielded(&mut game, Buttons::LEFT, 1);
        assert_eq!(stars(&game), first);
        fine_scrolls.insert(game.peek("scroll"));
    }
    assert_eq!(fine_scrolls.len(), 8);
    let over_the_hull = stars(&over_the_hull(Model::Pal)?);
    assert!(first.intersection(&over_the_hull).count() < first.len() / 2);
    Ok(())
}

/// With every character of the hull in one of the four colours.
fn fill_hull(game: &mut Showcase, colour_bits: u8) {
    game.write("hull_characters", &[colour_bits * 0b0101_0101; 0xF0 * 8]);
}

#[test]
fn the_shadow_falls_on_colours_00_and_01_and_passes_behind_10_and_11() -> Result<()> {
    let mut game = over_the_hull(Model::Pal)?;
    let state = game.core.save_state()?;
    let mut picture = |colour_bits, has_shadow: bool| -> Result<_> {
        game.core.load_state(&state)?;
        fill_hull(&mut game, colour_bits);
        if !has_shadow {
            game.write("shadow_sprites", &[0; 3 * 64]);
        }
        game.core.run(2);
        Ok(Screen::of(&game))
    };
    let mut shaded = Vec::new();
    for colour_bits in 0..4 {
        let (with, without) = (picture(colour_bits, true)?, picture(colour_bits, false)?);
        let differs = |&(x, line): &_| with.colour(x, line) != without.colour(x, line);
        shaded.push(window().filter(differs).collect::<Vec<_>>());
    }
    assert!(shaded[0].len() > 150, "{}", shaded[0].len());
    assert_eq!(shaded[1], shaded[0]);
    assert_eq!((&shaded[2], &shaded[3]), (&vec![], &vec![]));
    Ok(())
}

#[test]
fn colour_ram_cycles_in_the_rows_of_the_ports_and_nowhere_else() -> Result<()> {
    let mut game = over_the_hull(Model::Pal)?;
    fill_hull(&mut game, 0b11);
    let mut colours = [const { BTreeSet::new() }; 21];
    for _ in 0..60 {
        fly_shielded(&mut game, Buttons::empty(), 1);
        let screen = Screen::of(&game);
        for (row, line) in WINDOW_LINES.step_by(8).enumerate() {
            let mut pixels: Vec<_> = WINDOW_XS.map(|x| screen.colour(x, line)).collect();
            pixels.sort_unstable();
            colours[row].insert(pixels[pixels.len() / 2]);
        }
    }
    for (row, seen) in colours.iter().enumerate() {
        let expected: &[u8] = if row % 3 == 1 {
            &[WHITE, RED, YELLOW]
        } else {
            &[WHITE]
        };
        assert!(seen.iter().eq(expected), "row {row}: {seen:?}");
    }
    Ok(())
}

#[test]
fn the_panel_stands_still_above_a_split_that_never_shows() -> Result<()> {
    for model in Model::BOTH {
        let mut game = over_the_hull(model)?;
        fill_hull(&mut game, 0b00);
        let title = |screen: &Screen| {
            (51..67)
                .map(|line| screen.line(line)[88..224].to_vec())
                .collect::<Vec<_>>()
        };
        let first = title(&Screen::of(&game));
        assert!(first[3].iter().any(|&pixel| pixel != 0));
        for _ in 0..40 {
            fly_shielded(&mut game, Buttons::LEFT, 1);
            let screen = Screen::of(&game);
            assert_eq!(title(&screen), first);
            assert!((75..83).all(|line| screen.line(line) == [0; 320]));
            let lit = WINDOW_XS.filter(|&x| screen.colour(x, 83) != BLACK).count();
            assert!(lit > 280, "{model:?}: {lit}");
        }
    }
    Ok(())
}

#[test]
fn a_shot_leaves_on_press_and_on_release_and_keeps_the_hull_around_it() -> Result<()> {
    let mut game = over_the_hull(Model::Pal)?;
    let state = game.core.save_state()?;
    // A shot's cell is eight lines high, so a cell that was not merged would differ in more than five.
    let mut shots = |frames_held| -> Result<_> {
        let mut picture = |buttons| -> Result<_> {
            game.core.load_state(&state)?;
            game.hold(buttons, frames_held);
            game.core.run(6 - frames_held);
            Ok(Screen::of(&game))
        };
        let (firing, quiet) = (picture(Buttons::B)?, picture(Buttons::empty())?);
        let changed = window().filter(|&(x, line)| firing.colour(x, line) != quiet.colour(x, line));
        let (xs, lines): (BTreeSet<_>, BTreeSet<_>) = changed.unzip();
        let beside = quiet.colour(*xs.first().unwrap(), lines.last().unwrap() + 1);
        assert_ne!(beside, BLACK, "the shot is not over the hull");
        Ok((xs.len() / 8, lines.len()))
    };
    assert_eq!(shots(6)?, (1, 5));
    assert_eq!(shots(2)?, (2, 5));
    Ok(())
}

#[test]
fn the_second_pad_joins_a_game_and_steers_its_own_ship() -> Result<()> {
    let mut game = new_game(Model::Pal)?;
    game.core.set_pad(1, Buttons::B);
    game.core.run(3);
    let [first, second] = game.read("object_y");
    game.core.set_pad(1, Buttons::DOWN);
    game.hold(Buttons::UP, 10);
    let [first_now, second_now] = game.read("object_y");
    assert!(first_now < first - 10 && second_now > second + 10);
    Ok(())
}

#[test]
fn the_high_score_is_there_after_a_restart_and_in_the_next_run() -> Result<()> {
    let mut game = new_game(Model::Pal)?;
    game.core.set_output(false, false);
    assert_eq!(game.read("high_score"), [0; 3]);
    let is_over = (0..5000).any(|_| {
        game.hold(Buttons::B | Buttons::RIGHT, 1);
        game.read("lives") == [0, 0]
    });
    assert!(is_over);
    game.wait_for(Part::Shooter)?;
    let score: [u8; 3] = game.read("scores");
    assert!(score > [0; 3]);
    game.core.run(300);
    let save_file = game.core.save_ram().to_vec();

    game.core.reset();
    game.write("high_score", &[0; 3]);
    let mut next_run = Model::Pal.insert()?;
    next_run.core.save_ram().copy_from_slice(&save_file);
    for mut game in [game, next_run] {
        game.core.set_output(false, false);
        game.enter(Part::Shooter)?;
        assert_eq!(game.read("high_score"), score);
    }
    Ok(())
}
