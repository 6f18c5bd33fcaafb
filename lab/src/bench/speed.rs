//! Frames per second, beside the peers'.

use anyhow::{Result, ensure};

use super::race::{Times, race};
use super::ratios::Ratios;
use super::table::{TARGET, Table, at_least, microseconds, per_second, ratio};
use super::{Bench, chart, peer};
use crate::conformance::titles::list;
use crate::title::Title;
use crate::workload::{self, WORKLOADS};
use crate::{Buttons, Setup, outside};
use breadbin_host::random_player::RandomPlayer;

const HARD_FRAMES: u32 = 1000;
const CORPUS_FRAMES: u32 = 1000;
/// `make bench` builds it, with `fearless_simd` kept from AVX.
const NARROW_LIBRARY: &str = "build/bench/narrow.so";

pub fn timed_titles(bench: &Bench) -> Result<()> {
    let mut setups = vec![bench.ours.clone(), bench.ours.clone(), bench.x64.clone()];
    if !bench.arguments.no_x64sc {
        setups.push(peer("x64sc")?);
    }
    let table = Table::new(
        "Frames per second, and the 99.9th-percentile frame",
        "title",
        &[
            "Breadbin",
            "muted",
            "x64",
            "x64sc",
            "to x64",
            "slow frame",
            "that of x64",
        ],
    );
    let mut means: Vec<_> = setups.iter().map(|_| Times::default()).collect();
    let mut slow_frames = Times::default();
    let mut bars = Vec::new();
    for (title, frames) in bench.timed_titles() {
        let cores = setups.iter().map(|it| title.run_to(it, frames.start));
        let mut cores = cores.collect::<Result<Vec<_>>>()?;
        cores[1].set_output(false, false);
        let times = race(&mut cores, frames.end - frames.start, &[]);
        let mean: Vec<_> = times.iter().map(Times::mean).collect();
        let slow = [&times[0], &times[2]].map(|times| times.permille(999));
        let mut cells = speed_cells(&mean);
        cells.extend(slow.map(microseconds));
        table.row(title.file_name(), &cells);
        for (all, &mean) in means.iter_mut().zip(&mean) {
            all.0.push(mean);
        }
        slow_frames.0.push(slow[1] / slow[0]);
        bars.push((title.file_name(), mean[2] / mean[0]));
    }
    ensure!(!bars.is_empty(), "no timed title's name matches");
    let mean: Vec<_> = means.iter().map(Times::geometric_mean).collect();
    let mut cells = speed_cells(&mean);
    cells.extend([String::new(), String::new()]);
    table.row("geometric mean", &cells);

    let table = Table::new("The timed titles", "", &["ratio", TARGET]);
    table.row("geometric mean, to x64", &at_least(mean[2] / mean[0], 6.0));
    if let Some(x64sc) = mean.get(3) {
        let cells = [ratio(x64sc / mean[0]), String::new()];
        table.row("geometric mean, to x64sc", &cells);
    }
    let muted = at_least(mean[2] / mean[1], 6.0);
    table.row("picture and sound off, to x64 with both on", &muted);
    let slow_frame = at_least(slow_frames.permille(1), 1.0);
    table.row("slow frame, to x64's, in the worst title", &slow_frame);
    match &bench.arguments.chart {
        Some(path) => chart::save(&bars, path),
        None => Ok(()),
    }
}

/// From the frame times of Breadbin, Breadbin muted, x64 and perhaps x64sc.
fn speed_cells(mean: &[f64]) -> Vec<String> {
    let mut cells: Vec<_> = mean.iter().copied().map(per_second).collect();
    cells.resize(4, String::new());
    cells.push(ratio(mean[2] / mean[0]));
    cells
}

pub fn with_narrow_vectors(bench: &Bench) -> Result<()> {
    let mut ours = bench.ours.clone();
    ours.library = NARROW_LIBRARY.into();
    beside_x64(
        bench,
        &ours,
        Ratios::new("With 128-bit vectors", "x64", 4.0),
    )
}

pub fn with_turbo(bench: &Bench) -> Result<()> {
    let ours = bench.ours.clone().option("breadbin_turbo", "4x");
    beside_x64(bench, &ours, Ratios::new("With 4x turbo", "x64", 1.0))
}

/// Six pictures stand for five of the machine's frames, and their time counts as that of those.
pub fn with_smooth_motion(bench: &Bench) -> Result<()> {
    const TURNS: [u32; 2] = [120, 100];
    let mut ratios = Ratios::new("With smooth motion", "x64", 2.0);
    for (title, frames) in bench.timed_titles() {
        let start = |setup| title.run_to(setup, frames.start);
        let (mut cores, mut sums) = ([[start(&bench.ours)?], [start(&bench.x64)?]], [0.0; 2]);
        cores[0][0].set_option("breadbin_smooth_motion", "enabled")?;
        let turns = (frames.end - frames.start) / TURNS[1];
        for side in (0..turns).flat_map(|_| [0, 1]) {
            sums[side] += race(&mut cores[side], TURNS[side], &[])[0]
                .0
                .iter()
                .sum::<f64>();
        }
        let means = sums.map(|sum| sum / f64::from(turns * TURNS[1]));
        ratios.add(title.file_name(), means);
    }
    ratios.conclude()
}

fn beside_x64(bench: &Bench, ours: &Setup, mut ratios: Ratios) -> Result<()> {
    for (title, frames) in bench.timed_titles() {
        let start = |setup| title.run_to(setup, frames.start);
        let (mut cores, count) = (
            [start(ours)?, start(&bench.x64)?],
            frames.end - frames.start,
        );
        ratios.race(title.file_name(), &mut cores, count, &[]);
    }
    ratios.conclude()
}

/// Disks and tapes are left out, since their keys are timed for Breadbin's fast loading.
pub fn classics(bench: &Bench) -> Result<()> {
    let mut ratios = Ratios::new("Classics", "x64", 5.0);
    let pads = random_pads();
    for title in list::in_table(&outside::material("classics.tsv")?)? {
        let name = title.name();
        let kind = title
            .file
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        if (kind == "prg" || kind == "crt") && bench.arguments.only.is_match(&name) {
            let mut cores = [title.play(&bench.ours)?, title.play(&bench.x64)?];
            ratios.race(&name, &mut cores, CORPUS_FRAMES, &[]);
            ratios.race(
                &format!("{name}, in play"),
                &mut cores,
                CORPUS_FRAMES,
                &pads,
            );
        }
    }
    ratios.worst(3.5);
    ratios.conclude()
}

pub fn random_pads() -> Vec<Buttons> {
    let mut player = RandomPlayer::new(0, Buttons::JOYSTICK | Buttons::X);
    (0..CORPUS_FRAMES).map(|_| player.next_frame()).collect()
}

pub fn hard_cases(bench: &Bench) -> Result<()> {
    let columns = ["Breadbin", "x64", "ratio", TARGET];
    let table = Table::new("Hard cases, in frames per second", "case", &columns);
    let only = &bench.arguments.only;
    for workload in WORKLOADS.iter().filter(|it| only.is_match(it.name)) {
        let mut cores = [workload.start(&bench.ours)?, workload.start(&bench.x64)?];
        let times = race(&mut cores, HARD_FRAMES, &[]);
        let kept_on = cores.iter_mut().all(workload::is_working);
        ensure!(kept_on, "the workload {:?} has stopped", workload.name);
        let [ours, x64] = [times[0].mean(), times[1].mean()];
        let cells = [[ours, x64].map(per_second), at_least(x64 / ours, 2.5)];
        table.row(workload.name, cells.as_flattened());
    }
    Ok(())
}

pub fn whole_corpus(bench: &Bench) -> Result<()> {
    let table = Table::new(
        "Every title that x64 plays too, as ratios to x64",
        "title",
        &["left alone", "in play", "muted", "slow frame"],
    );
    let mut x64 = bench.x64.power_on()?;
    let mut results = Vec::new();
    for title in bench.chosen_titles() {
        if x64.plays(&title.extension()) {
            let ratios = title_ratios(bench, title)?;
            table.row(title.file_name(), &ratios.map(ratio));
            results.push((title.file_name(), ratios));
        }
    }
    let table = Table::new("The worst title", "", &["ratio", TARGET]);
    let figures = [
        ("left alone", 3.5),
        ("in play", 3.5),
        ("muted", 6.0),
        ("slow frame", 1.0),
    ];
    for (column, (figure, target)) in figures.into_iter().enumerate() {
        let all = results.iter().map(|(name, ratios)| (name, ratios[column]));
        if let Some((name, worst)) = all.min_by(|a, b| a.1.total_cmp(&b.1)) {
            table.row(&format!("{figure}: {name}"), &at_least(worst, target));
        }
    }
    Ok(())
}

fn title_ratios(bench: &Bench, title: &Title) -> Result<[f64; 4]> {
    let start = |setup| title.run_to(setup, title.seen.start);
    let mut cores = [start(&bench.ours)?, start(&bench.ours)?, start(&bench.x64)?];
    cores[1].set_output(false, false);
    let alone = race(&mut cores, CORPUS_FRAMES, &[]);
    let playing = race(&mut cores, CORPUS_FRAMES, &random_pads());
    let [ours, muted, x64] = [0, 1, 2].map(|it| Times([&*alone[it].0, &playing[it].0].concat()));
    Ok([
        alone[2].mean() / alone[0].mean(),
        playing[2].mean() / playing[0].mean(),
        x64.mean() / muted.mean(),
        x64.permille(999) / ours.permille(999),
    ])
}
