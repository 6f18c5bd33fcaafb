//! The instructions of a frame on ARM, beside x64's, as QEMU counts them.

use std::fmt::Write;
use std::fs;
use std::ops::Range;
use std::path::{Path, absolute};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tempfile::TempDir;

use super::Bench;
use super::race::Times;
use super::table::{Table, ratio};
use crate::title::Title;
use crate::{Program, Setup, outside};

const PROCESSORS: [&str; 2] = ["aarch64", "armv7"];
/// `platforms/bench.sh` leaves a core, a driver and a script to run it here, for each processor.
const BUILT: &str = "build/bench";
/// QEMU is slow, so it runs so many stretches, spread evenly over the timed frames.
const STRETCHES: u32 = 10;
const COUNTED_FRAMES: u32 = 10;
/// The driver runs these before it counts.
const SETTLING_FRAMES: u32 = 2;

/// What a core needs to run a title's stretches under QEMU, from a run on this machine.
struct Scene {
    /// A copy, since x64 writes to its disk or cartridge.
    content: Program,
    states: TempDir,
    options: String,
    /// After each stretch.
    ram: Vec<u8>,
}

pub fn measure(bench: &Bench) -> Result<()> {
    let mut cores = Vec::new();
    for processor in PROCESSORS {
        let folder = absolute(BUILT)?.join(processor);
        let x64 = outside::material(format!("vice_x64_libretro_{processor}.so"))?;
        cores.push((
            folder.clone(),
            [folder.join("core/breadbin_libretro.so"), x64],
        ));
    }
    let columns = ["AArch64", "x64", "ratio", "armv7", "x64", "ratio"];
    let table = Table::new("Thousands of instructions in a frame", "title", &columns);
    let row = |name, counts: &[f64]| {
        let thousands = |count: f64| format!("{:.0}", count / 1000.0);
        let cells = |pair: &[f64]| {
            [
                thousands(pair[0]),
                thousands(pair[1]),
                ratio(pair[1] / pair[0]),
            ]
        };
        table.row(name, &counts.chunks(2).flat_map(cells).collect::<Vec<_>>());
    };
    let mut all: [Times; 2 * PROCESSORS.len()] = Default::default();
    for (title, frames) in bench.timed_titles() {
        let scene = |setup| Scene::new(title, setup, frames.clone());
        let scenes = [scene(&bench.ours)?, scene(&bench.x64)?];
        let runs = cores.par_iter().flat_map(|(folder, libraries)| {
            let pairs = scenes.par_iter().zip(libraries);
            pairs.map(|(scene, library)| scene.count(folder, library))
        });
        let counts = runs.collect::<Result<Vec<_>>>()?;
        row(title.file_name(), &counts);
        for (all, count) in all.iter_mut().zip(counts) {
            all.0.push(count);
        }
    }
    ensure!(!all[0].0.is_empty(), "no timed title's name matches");
    row("geometric mean", &all.each_ref().map(Times::geometric_mean));
    Ok(())
}

impl Scene {
    fn new(title: &Title, setup: &Setup, frames: Range<u32>) -> Result<Self> {
        let mut scene = Self {
            content: Program::copy_of(&title.file)?,
            states: tempfile::tempdir()?,
            options: String::new(),
            ram: Vec::new(),
        };
        let mut core = title.start(setup)?;
        for (key, value) in core.option_values() {
            writeln!(scene.options, "{key}={value}")?;
        }
        for stretch in 0..STRETCHES {
            let start = frames.start + (frames.end - frames.start) * stretch / STRETCHES;
            title.leave_alone(&mut core, start)?;
            fs::write(
                scene.states.path().join(stretch.to_string()),
                core.save_state()?,
            )?;
            core.run(SETTLING_FRAMES + COUNTED_FRAMES);
            scene.ram.extend(core.ram());
        }
        Ok(scene)
    }

    /// The mean of a frame.
    fn count(&self, built: &Path, library: &Path) -> Result<f64> {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("saves"))?;
        let driver = built.join("driver.sh");
        let output = Command::new(&driver)
            .arg(library)
            .arg("count")
            .args([self.content.as_ref(), self.states.path()])
            .args([&self.options, &COUNTED_FRAMES.to_string()])
            .current_dir(&folder)
            .output()
            .with_context(|| format!("cannot run {}, which make bench builds", driver.display()))?;
        let report = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{report}");
        let ram = fs::read(folder.path().join("ram"))?;
        let alike = ram.iter().zip(&self.ram).filter(|(a, b)| a == b).count();
        // x64 does not go on from a state exactly as it would have.
        ensure!(
            100 * alike >= 99 * self.ram.len(),
            "{} runs otherwise under QEMU",
            library.display()
        );
        // Each stretch lies between two marks.
        let marks = report
            .lines()
            .filter_map(|it| it.strip_prefix("instructions: "));
        let counts = marks.skip(1).step_by(2).map(str::parse);
        let counts = Times(counts.collect::<Result<_, _>>()?);
        ensure!(
            counts.0.len() == STRETCHES as usize,
            "QEMU has not counted: {report}"
        );
        Ok(counts.mean() / f64::from(COUNTED_FRAMES))
    }
}
