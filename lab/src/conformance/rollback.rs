//! `rollback`: netplay's demand on a core, tried on all of the corpus.

use anyhow::Result;
use breadbin_host::stress::roll_back;

use super::Trial;
use crate::title::Title;
use crate::workers;

/// Check on corpus.tsv that rollbacks and muting leave every frame's state as it was
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    trial: Trial,
    /// How many frames to compare
    #[arg(short = 'n', long, default_value_t = 3000)]
    frames: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let titles = Title::all()?;
    let setup = arguments.trial.setup.setup()?;
    if let Some(index) = arguments.trial.workers.worker {
        return workers::serve(|| {
            let title = &titles[index];
            let (mut straight, mut rolled) = (title.start(&setup)?, title.start(&setup)?);
            let seed = arguments.seed ^ index as u64;
            roll_back(&mut straight, &mut rolled, arguments.frames, seed).map(|()| "equal".into())
        });
    }
    setup.power_on()?;
    let names = titles.iter().map(|title| title.name.clone());
    let chosen = arguments.trial.selection.among(names)?;
    let results = arguments
        .trial
        .workers
        .run(&chosen, |index| &titles[index].name)?;
    let equal = results.iter().flatten().count();
    println!("{equal} of {} are equal on every frame", chosen.len());
    super::conclude(None, chosen.iter().map(|&it| &titles[it].name), &results)
}
