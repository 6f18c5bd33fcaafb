//! `frames`: the program that callgrind and glibc's counter of allocations watch.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::Setup;

/// Run a core for so many frames, and do nothing else
#[derive(clap::Args)]
pub struct Arguments {
    frames: u32,
    core: PathBuf,
    content: PathBuf,
    /// Start from this state
    state: Option<PathBuf>,
    /// Switch this option on
    #[arg(long, value_name = "KEY")]
    enable: Option<String>,
}

pub fn setup(core: &Path, enabled: Option<&str>) -> Setup {
    let enable = |setup: Setup, key| setup.option(key, "enabled");
    enabled.into_iter().fold(Setup::new(core), enable)
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let mut core = setup(&arguments.core, arguments.enable.as_deref()).load(&arguments.content)?;
    if let Some(state) = &arguments.state {
        core.load_state(&fs::read(state)?)?;
    }
    for _ in 0..arguments.frames {
        core.run(1);
        core.discard_sound();
    }
    Ok(())
}
