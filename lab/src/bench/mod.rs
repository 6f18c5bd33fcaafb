//! `bench`: Breadbin beside its peers, in one run, with each figure's target.

mod arm;
mod chart;
mod demos;
mod footprint;
mod frodo;
mod overlays;
mod race;
mod ratios;
mod sound;
mod speed;
mod states;
pub(crate) mod table;
mod waits;
mod web;
mod worst_frames;

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;

use crate::title::Title;
use crate::workers::Workers;
use crate::{Setup, outside};
use breadbin_host::SetupArguments;

/// Time Breadbin beside VICE's x64 and x64sc, and Frodo
#[derive(clap::Args)]
#[command(mut_arg("firmware", |it| it.default_value("commodore")))]
pub struct Arguments {
    /// What to measure [default: all]
    #[arg(value_enum, value_name = "PART")]
    parts: Vec<Part>,
    /// Time only the titles and hard cases whose names match
    #[arg(long, value_name = "PATTERN", default_value = "")]
    only: Regex,
    /// More games to wait for: a table with their paths, from its own folder, in the column `file`
    #[arg(long, value_name = "FILE.tsv")]
    games: Option<PathBuf>,
    /// Leave out x64sc, which takes most of the time
    #[arg(long)]
    no_x64sc: bool,
    /// Draw the timed titles as a bar chart
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    setup: SetupArguments,
    #[command(flatten)]
    workers: Workers,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// The timed rows of corpus.tsv
    Timed,
    /// Those of them that Frodo starts
    Frodo,
    /// The timed rows with 128-bit vectors, on the library that `make bench` builds
    Narrow,
    /// The timed rows with 4x turbo
    Turbo,
    /// The timed rows with smooth motion
    Smooth,
    /// The programs and cartridges of the outside material's classics.tsv, left alone and in play
    Classics,
    /// Each game's worst frame, in warp and in play, and the worst while a game saves
    WorstFrames,
    /// The hard cases of our own
    Hard,
    /// The timed rows as WebAssembly under Node, with the driver that `make bench` builds
    Web,
    /// The instructions of the timed rows on AArch64 and armv7, under QEMU, with what `make bench` builds
    Arm,
    /// The SID alone, beside reSID
    Sound,
    /// The virtual keyboard, status, automatic crop and PAL blending
    Overlays,
    /// Saving, loading, rollback and rewind
    States,
    /// Start-up, memory and allocations
    Footprint,
    /// The wait until each game answers input, at default options
    Waits,
    /// Whether fast loading leaves the disk demos alone
    Demos,
    /// Every title, left alone and in play
    Corpus,
}

struct Bench<'a> {
    arguments: &'a Arguments,
    titles: Vec<Title>,
    ours: Setup,
    x64: Setup,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let ours = arguments.setup.setup()?;
    let bench = Bench {
        arguments,
        titles: Title::all()?,
        ours: ours.in_real_time(),
        x64: peer("x64")?,
    };
    if let Some(job) = arguments.workers.worker {
        return footprint::serve(&bench, job);
    }
    let all = <Part as clap::ValueEnum>::value_variants().iter();
    let mut failed = 0;
    for part in all.filter(|part| arguments.parts.is_empty() || arguments.parts.contains(part)) {
        let measured = match part {
            Part::Timed => speed::timed_titles(&bench),
            Part::Frodo => frodo::measure(&bench),
            Part::Narrow => speed::with_narrow_vectors(&bench),
            Part::Smooth => speed::with_smooth_motion(&bench),
            Part::Turbo => speed::with_turbo(&bench),
            Part::Classics => speed::classics(&bench),
            Part::WorstFrames => worst_frames::measure(&bench),
            Part::Hard => speed::hard_cases(&bench),
            Part::Web => web::measure(&bench),
            Part::Arm => arm::measure(&bench),
            Part::Sound => sound::measure(&bench),
            Part::Overlays => overlays::measure(&bench),
            Part::States => states::measure(&bench),
            Part::Footprint => footprint::measure(&bench),
            Part::Waits => waits::measure(&bench),
            Part::Demos => demos::check(&bench),
            Part::Corpus => speed::whole_corpus(&bench),
        };
        // The other parts are still worth their time.
        if let Err(error) = measured {
            eprintln!("Error: {error:#}");
            failed += 1;
        }
    }
    ensure!(failed == 0, "{failed} parts failed");
    Ok(())
}

fn peer(name: &str) -> Result<Setup> {
    Ok(Setup::new(outside::core(Path::new(name))?))
}

impl Bench<'_> {
    fn with_fast_loading(&self) -> Setup {
        self.ours.clone().option("breadbin_fast_loading", "enabled")
    }

    fn chosen_titles(&self) -> impl Iterator<Item = &Title> {
        let is_chosen = |title: &&Title| self.arguments.only.is_match(&title.name);
        self.titles.iter().filter(is_chosen)
    }

    fn timed_titles(&self) -> impl Iterator<Item = (&Title, Range<u32>)> {
        let titles = self.chosen_titles();
        titles.filter_map(|title| Some((title, title.timed_frames.clone()?)))
    }

    /// The first timed title of this kind, which stands for all of them.
    fn typical(&self, extension: &str) -> Result<&Title> {
        let mut games = self.titles.iter().filter(|title| title.is_game);
        let found = games.find(|it| it.timed_frames.is_some() && it.extension() == extension);
        found.with_context(|| format!("corpus.tsv has no timed .{extension} game"))
    }
}
