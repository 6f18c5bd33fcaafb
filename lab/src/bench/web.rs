//! The core as WebAssembly under Node, beside the native x64.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::race::race;
use super::ratios::Ratios;

/// `platforms/bench.sh` builds it.
const DRIVER: &str = "build/bench/driver.js";

pub fn measure(bench: &Bench) -> Result<()> {
    let mut ratios = Ratios::new("WebAssembly under Node", "native x64", 1.0);
    let state = tempfile::NamedTempFile::new()?;
    for (title, frames) in bench.timed_titles() {
        let count = frames.end - frames.start;
        // The state brings the ROMs and the options along.
        fs::write(
            &state,
            title.run_to(&bench.ours, frames.start)?.save_state()?,
        )?;
        let output = Command::new("node")
            .args([DRIVER, "-", "time"])
            .args([&title.file, state.path()])
            .args(["-", &count.to_string()])
            .output()
            .context("cannot start node")?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let seconds: f64 = str::from_utf8(&output.stdout)?.trim().parse()?;
        let x64 = race(&mut [title.run_to(&bench.x64, frames.start)?], count, &[]);
        let mean = [seconds / f64::from(count), x64[0].mean()];
        ratios.add(title.file_name(), mean);
    }
    ratios.conclude()
}
