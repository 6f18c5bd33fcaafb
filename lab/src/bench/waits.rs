//! How long a player waits from launch until a game answers input.
//!
//! The game is left alone. Now and then a second core goes on from its state in real time: untouched,
//! with a key that means nothing, and with presses that games ask for. The game answers if one of
//! those changes the picture, by far more than the first key does through the KERNAL's timing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use breadbin_host::{Buttons, Key, Picture};
use serde::Deserialize;

use super::Bench;
use super::table::Table;
use crate::{Core, Setup};

/// Frames. A try comes after a tenth more of them than the one before.
const FIRST_TRY: u32 = 10;
const SHORTEST_STEP: u32 = 5;
const LAST_TRY: u32 = 18_000;
const HELD_FOR: u32 = 8;
const ANSWER_WITHIN: u32 = 25;
/// x64 resets itself in its first frames, whatever state it is given.
const WARMING_UP: u32 = 10;

const MEANINGLESS: Press = (Buttons::empty(), "rshift");
const ASKED_FOR: [Press; 4] = [
    (Buttons::empty(), "space"),
    (Buttons::B.union(Buttons::DOWN), ""),
    (Buttons::empty(), "n"),
    (Buttons::empty(), "f1"),
];

const MESSAGE_MODE: usize = 0x9D;
const DIRECT_MODE: u8 = 0x80;
const DEVICE: usize = 0xBA;
const TAPE: u8 = 1;
const IRQ_VECTOR: usize = 0x0314;
const KERNAL_PAGES: std::ops::RangeFrom<u8> = 0xE0..;

/// On both pads, and a key by its name.
type Press = (Buttons, &'static str);

#[derive(Deserialize)]
struct Row {
    file: PathBuf,
}

/// BASIC's prompt echoes keys, and Space ends the pause after FOUND, but neither is the game.
fn is_at_prompt(core: &Core) -> bool {
    core.ram()[MESSAGE_MODE] == DIRECT_MODE
        && KERNAL_PAGES.contains(&core.ram()[IRQ_VECTOR + 1])
        && (core.ram()[DEVICE] == TAPE || core.screen_text().contains("READY."))
}

fn picture_after(core: &mut Core, state: &[u8], (buttons, key): Press) -> Result<Picture> {
    let key: Option<Key> = (!key.is_empty()).then(|| key.parse()).transpose()?;
    core.load_state(state)?;
    for (buttons, key, frames) in [
        (buttons, key, HELD_FOR),
        (Buttons::empty(), None, ANSWER_WITHIN - HELD_FOR),
    ] {
        core.set_pad(0, buttons);
        core.set_pad(1, buttons);
        core.set_keys(key.as_slice());
        core.run(frames);
    }
    core.discard_sound();
    Ok(core.picture())
}

fn answers(game: &mut Core, trial: &mut Core) -> Result<bool> {
    // A state brings its options, and only a change overrules them.
    let is_ours = trial.options().contains_key("breadbin_fast_loading");
    for value in ["enabled", "disabled"] {
        if is_ours {
            trial.set_option("breadbin_fast_loading", value)?;
        }
        trial.load_state(&game.save_state()?)?;
        trial.run(1);
    }
    let state = trial.save_state()?;
    let untouched = picture_after(trial, &state, (Buttons::empty(), ""))?;
    if is_at_prompt(trial) {
        return Ok(false);
    }
    let mut change = |press| {
        let picture = picture_after(trial, &state, press)?;
        let pairs = picture.pixels.iter().zip(&untouched.pixels);
        anyhow::Ok(pairs.filter(|(one, other)| one != other).count())
    };
    let noise = change(MEANINGLESS)?;
    for press in ASKED_FOR {
        if change(press)? > 2 * noise {
            return Ok(true);
        }
    }
    Ok(false)
}

fn name(file: &Path) -> String {
    file.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// In seconds, with the fast-forward that the core asks for and without. `None` if the core refuses
/// the game, or it never answers.
fn wait(file: &Path, setup: &Setup) -> Result<Option<[f64; 2]>> {
    let (Ok(mut game), Ok(mut trial)) = (setup.load(file), setup.load(file)) else {
        return Ok(None);
    };
    trial.run(WARMING_UP);
    game.set_output(false, false);
    game.run(FIRST_TRY);
    while game.frame() <= LAST_TRY {
        if !is_at_prompt(&game) && answers(&mut game, &mut trial)? {
            let frames = [game.waited(), game.frame().into()];
            return Ok(Some(frames.map(|it| it / game.av_info().frames_per_second)));
        }
        game.run(SHORTEST_STEP.max(game.frame() / 10));
        game.discard_sound();
    }
    Ok(None)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}

fn more_games(table: &Path) -> Result<Vec<PathBuf>> {
    let text =
        fs::read_to_string(table).with_context(|| format!("cannot read {}", table.display()))?;
    let rows = crate::table::rows::<Row>(&text)?.into_iter();
    Ok(rows.map(|row| table.with_file_name(row.file)).collect())
}

pub fn measure(bench: &Bench) -> Result<()> {
    let table = Table::new(
        "Seconds until it answers input",
        "game",
        &["Breadbin", "with no fast-forward", "x64"],
    );
    let seconds = |wait: f64| format!("{wait:.1}");
    let ours = (bench.with_fast_loading())
        .option("breadbin_borders", "full")
        .option("breadbin_status", "disabled");
    let games = bench
        .chosen_titles()
        .filter(|title| title.is_game && title.inserted_at() == 0);
    let more = bench
        .arguments
        .games
        .as_deref()
        .map(more_games)
        .transpose()?;
    let more = more
        .into_iter()
        .flatten()
        .filter(|file| bench.arguments.only.is_match(&file.to_string_lossy()));
    let mut groups = BTreeMap::<_, Vec<[f64; 3]>>::new();
    for file in games.map(|title| title.file.clone()).chain(more) {
        let (name, ours, x64) = (name(&file), wait(&file, &ours)?, wait(&file, &bench.x64)?);
        let waits = [(ours, 0), (ours, 1), (x64, 0)].map(|(waits, each)| Some(waits?[each]));
        table.row(
            &name,
            &waits.map(|wait| wait.map_or("never".to_owned(), seconds)),
        );
        if let [Some(ours), Some(unhelped), Some(theirs)] = waits {
            let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
            for group in [extension, "games".to_owned()] {
                groups
                    .entry(group)
                    .or_default()
                    .push([ours, unhelped, theirs]);
            }
        }
    }
    for (group, waits) in groups {
        let medians = [0, 1, 2].map(|each| median(waits.iter().map(|it| it[each]).collect()));
        table.row(
            &format!("median of {} {group}", waits.len()),
            &medians.map(seconds),
        );
    }
    Ok(())
}
