//! Beside Frodo, on the timed titles that are single programs.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::ratios::Ratios;
use super::{Bench, peer};
use crate::{Core, Program};

const PRESS_FRAMES: u32 = 4;
/// For Frodo to reach its prompt, and to load.
const PAUSE_FRAMES: u32 = 200;

pub fn measure(bench: &Bench) -> Result<()> {
    let mut ratios = Ratios::new("Beside Frodo", "Frodo", 2.0);
    for (title, frames) in bench.timed_titles() {
        if title.extension() == "prg" {
            let ours = title.run_to(&bench.ours, frames.start)?;
            let frodo = start(&title.file, frames.start)?;
            ratios.race(
                title.file_name(),
                &mut [ours, frodo],
                frames.end - frames.start,
                &[],
            );
        }
    }
    ratios.conclude()
}

/// Frodo opens no .prg and starts nothing by itself.
fn start(program: &Path, frames: u32) -> Result<Core> {
    let disk = Program::d64(&[("G", &fs::read(program)?)])?;
    let mut core = peer("frodo")?.load(disk)?;
    for command in ["l o a d lshift+2 g lshift+2 , 8 return", "r u n return"] {
        core.run(PAUSE_FRAMES);
        for chord in command.split(' ') {
            let keys = chord.split('+').map(str::parse);
            for keys in [keys.collect::<Result<Vec<_>, _>>()?, Vec::new()] {
                core.set_keys(&keys);
                core.run(PRESS_FRAMES);
            }
        }
    }
    let prompt = core.picture();
    core.run(frames);
    let pairs = prompt.pixels.iter().zip(core.picture().pixels);
    let changed = pairs.filter(|&(&old, new)| old != new).count();
    ensure!(
        changed > prompt.pixels.len() / 100,
        "Frodo does not start {}",
        program.display()
    );
    Ok(core)
}
