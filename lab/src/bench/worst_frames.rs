//! The worst frame: while a game loads in warp, while it is played, and while it saves.

use anyhow::{Result, ensure};
use breadbin::play::saves::SaveFile;

use super::Bench;
use super::race::{Times, race};
use super::speed::random_pads;
use super::table::{TARGET, Table, microseconds, ratio, verdict};
use crate::{Buttons, Core, workload};

const LOADING_FRAMES: u32 = 400;
const PLAYING_FRAMES: u32 = 600;
const SAVING_FRAMES: u32 = 1500;
/// How many blocks of noise each has.
const SAVING_DISKS: [(&str, usize); 2] = [("nearly empty", 1), ("full", 640)];
const TARGETS: [(&str, f64); 2] = [
    ("in warp, to x64's mean", 4.0),
    ("in play, to the mean", 3.0),
];

pub fn measure(bench: &Bench) -> Result<()> {
    let columns = [
        "first",
        "in warp",
        "to x64's mean",
        "in play",
        "to the mean",
    ];
    let table = Table::new("The worst frame of each game", "title", &columns);
    let pads = random_pads();
    let mut worst = [0.0_f64; 2];
    for title in bench.chosen_titles().filter(|it| it.is_game) {
        // Once it has loaded, since x64 has a warp of its own.
        let x64 = title.run_to(&bench.x64, title.seen.start)?;
        let x64 = race(&mut [x64], LOADING_FRAMES, &[])[0].mean();
        let mut loading = steady(
            || title.start(&bench.with_fast_loading()),
            LOADING_FRAMES,
            &[],
        )?;
        // It belongs to the start-up, and is never in warp.
        let first = microseconds(loading.0.remove(0));
        let start = || title.run_to(&bench.ours, title.seen.start);
        let playing = steady(start, PLAYING_FRAMES, &pads)?;
        let [in_warp, in_play] = [&loading, &playing].map(|times| times.permille(1000));
        let ratios = [in_warp / x64, in_play / playing.mean()];
        let cells = [(in_warp, ratios[0]), (in_play, ratios[1])];
        let cells = cells.map(|(time, times)| [microseconds(time), ratio(times)]);
        table.row(
            title.file_name(),
            &[&[first], cells.as_flattened()].concat(),
        );
        worst = [0, 1].map(|each| worst[each].max(ratios[each]));
    }
    let table = Table::new("The worst game", "", &["ratio", TARGET]);
    for ((name, most), worst) in TARGETS.into_iter().zip(worst) {
        let target = verdict(&format!("{most}x"), worst <= most);
        table.row(name, &[ratio(worst), target]);
    }
    while_saving(bench)
}

fn while_saving(bench: &Bench) -> Result<()> {
    let table = Table::new("The worst frame of several saves", "disk", &["      time"]);
    for (name, blocks) in SAVING_DISKS {
        let disk = workload::saving_disk(blocks)?;
        let start = || {
            let mut core = bench.with_fast_loading().load(&disk)?;
            core.run(SAVING_FRAMES);
            let saves = SaveFile::parse(core.save_ram()).records;
            ensure!(!saves.is_empty(), "the {name} disk has not been saved");
            Ok(core)
        };
        let worst = steady(start, SAVING_FRAMES, &[])?.permille(1000);
        table.row(name, &[microseconds(worst)]);
    }
    Ok(())
}

/// Each frame's shorter time in two runs, which leaves out what the host did meanwhile.
fn steady(start: impl Fn() -> Result<Core>, frames: u32, pads: &[Buttons]) -> Result<Times> {
    let runs = race(&mut [start()?, start()?], frames, pads);
    let pairs = runs[0].0.iter().zip(&runs[1].0);
    Ok(Times(pairs.map(|(one, other)| one.min(*other)).collect()))
}
