//! `turbo`: how much faster titles draw with turbo, and whether their music keeps its tempo.

use anyhow::Result;

use super::Trial;
use super::list::Title;
use crate::bench::table::{TARGET, Table, at_least};
use crate::{Core, Recording, Setup};

const SPEED: u32 = 4;
const FRAMES: u32 = 300;
/// Loudness is taken in steps of about a millisecond.
const STEP_SAMPLES: usize = 48;
const COMPARED_STEPS: usize = 4000;
const LARGEST_LAG: usize = 200;
const SILENCE: f64 = 0.002;

/// Measure what 4x turbo does for a list of titles, each left alone after its keys
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    trial: Trial,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let (titles, setup) = arguments.trial.chosen()?;
    let setup = setup.option("breadbin_borders", "none");
    let columns = ["drawing", TARGET, "music's lag"];
    let table = Table::new("With 4x turbo", "title", &columns);
    for title in &titles {
        let [mut plain, mut turbo] = [
            start(title, &setup, "disabled")?,
            start(title, &setup, "4x")?,
        ];
        // Both get equally far, if turbo does what it should.
        let slow = changed_pixels(&mut plain, SPEED * FRAMES) / f64::from(SPEED);
        let [gain, target] = at_least(changed_pixels(&mut turbo, FRAMES) / slow, 3.0);
        turbo.run((SPEED - 1) * FRAMES);
        let lag = lag(&plain.take_sound(), &turbo.take_sound());
        let lag = lag.map_or("silent".to_owned(), |it| format!("{:.3}%", 100.0 * it));
        table.row(&title.name(), &[gain, target, lag]);
    }
    Ok(())
}

fn start(title: &Title, setup: &Setup, turbo: &str) -> Result<Core> {
    let mut core = title.play(setup)?;
    core.set_option("breadbin_turbo", turbo)?;
    Ok(core)
}

/// A program that moves a fixed step in each picture changes pixels as fast as it draws pictures.
fn changed_pixels(core: &mut Core, frames: u32) -> f64 {
    core.run(1);
    let (mut before, mut changed) = (core.picture(), 0);
    for _ in 1..frames {
        core.run(1);
        let after = core.picture();
        let pairs = before.pixels.iter().zip(&after.pixels);
        changed += pairs.map(|(old, new)| u32::from(old != new)).sum::<u32>();
        before = after;
    }
    changed.into()
}

/// How far apart the ends of two recordings of the same music are, as a part of their length.
#[allow(clippy::cast_precision_loss, reason = "the counts are small")]
fn lag(one: &Recording, other: &Recording) -> Option<f64> {
    let [steps, others] = [one, other].map(|sound| {
        let loudness = |step: &[f64]| step.iter().map(|it| it.abs()).sum::<f64>();
        let mono = sound.mono();
        mono.chunks(STEP_SAMPLES).map(loudness).collect::<Vec<_>>()
    });
    let start = steps.len().min(others.len()) - COMPARED_STEPS - LARGEST_LAG;
    let distance = |from: usize| -> f64 {
        let pairs = steps[start..][..COMPARED_STEPS].iter().zip(&others[from..]);
        pairs.map(|(a, b)| (a - b).abs()).sum()
    };
    let shifts = start - LARGEST_LAG..start + LARGEST_LAG;
    let best = shifts.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
    (one.last(4.0).level() > SILENCE).then(|| best.abs_diff(start) as f64 / start as f64)
}
