//! `endure`: all that a player and a frontend can do to a core, at random and for long.

use anyhow::{Result, ensure};
use breadbin_host::stress::{Reloader, mistreat};
use fastrand::Rng;

use super::Trial;
use crate::memory::resident_megabytes;
use crate::title::Title;
use crate::workers;

/// What the allocator may keep, and buffers that an option or a first save brings into use.
const ALLOWED_GROWTH_MEGABYTES: f64 = 8.0;

const LOADING: &str = "loading and unloading";

/// Play corpus.tsv with random input, options, resets, swaps and states, then load and unload it
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    trial: Trial,
    /// How many frames to share out among all titles
    #[arg(short = 'n', long, default_value_t = 1_000_000)]
    frames: u32,
    /// How many times to load content in one process
    #[arg(long, default_value_t = 1000)]
    loads: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let titles = Title::all()?;
    let setup = arguments.trial.setup.setup()?;
    let frames = arguments.frames.div_ceil(titles.len().try_into()?);
    if let Some(index) = arguments.trial.workers.worker {
        let random = &mut Rng::with_seed(arguments.seed ^ index as u64);
        return workers::serve(|| {
            let Some(title) = titles.get(index) else {
                let files: Vec<_> = titles.iter().map(|title| &title.file).collect();
                let mut reloader = Reloader::new(setup.power_on()?);
                return growth(arguments.loads, |loads| reloader.run(&files, loads, random));
            };
            let mut core = title.start(&setup)?;
            // One buffer for both halves, or the second would count as growth.
            let mut state = core.save_state()?;
            growth(frames, |frames| {
                mistreat(&mut core, &mut state, frames, random)
            })
        });
    }
    setup.power_on()?;
    let names = titles.iter().map(|title| title.name.as_str());
    let names: Vec<_> = names.chain([LOADING]).collect();
    let chosen = (arguments.trial.selection).among(names.iter().map(|&name| name.to_owned()))?;
    let results = arguments.trial.workers.run(&chosen, |index| names[index])?;
    let growths = results.iter().flatten().flat_map(|it| it.parse::<f64>());
    println!(
        "{} of {} hold; a title has {frames} frames; memory grew by {:.1} MB at most",
        results.iter().flatten().count(),
        chosen.len(),
        growths.fold(0.0, f64::max)
    );
    super::conclude(None, chosen.iter().map(|&index| names[index]), &results)
}

/// Does the work in two halves, and gives the megabytes by which the second grows the process.
fn growth(count: u32, mut work: impl FnMut(u32) -> Result<()>) -> Result<String> {
    work(count / 2)?;
    let before = resident_megabytes()?;
    work(count - count / 2)?;
    let grown = resident_megabytes()? - before;
    ensure!(
        grown < ALLOWED_GROWTH_MEGABYTES,
        "memory grew by {grown:.1} MB"
    );
    Ok(grown.to_string())
}
