//! `instructions`: what a frame of the showcase costs, by a count that no other load disturbs.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::frames;
use crate::memory::first_number_after;
use breadbin_host::built_core;
use breadbin_host::showcase::{FOLDER, Part, Showcase};

const SETTLING_FRAMES: u32 = 200;
const COUNTED_FRAMES: u64 = 200;
/// Room for another version of the compiler.
const TOLERANCE_PERCENT: u64 = 5;
/// Each has vector code of its own, which a compiler can turn into single bytes.
const OPTIONS: [&str; 2] = ["breadbin_pal_blending", "breadbin_smooth_motion"];

/// Count the instructions of a frame in each part of the showcase, with callgrind. The record is of the release core
#[derive(clap::Args)]
pub struct Arguments {
    /// Fail if a count has outgrown the one in this file
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    check: Option<PathBuf>,
    /// Write the counts
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let mut counts = String::new();
    for part in Part::ALL {
        writeln!(counts, "{part:?}\t{}", count(&built_core(), part, None)?)?;
    }
    for option in OPTIONS {
        let count = count(&built_core(), Part::Shooter, Some(option))?;
        writeln!(counts, "Shooter with {option}\t{count}")?;
    }
    print!("Instructions in a frame\n{counts}");
    if let Some(path) = &arguments.record {
        fs::write(path, &counts).with_context(|| format!("cannot write {}", path.display()))?;
    }
    if let Some(path) = &arguments.check {
        let record = fs::read_to_string(path);
        check(
            &counts,
            &record.with_context(|| format!("cannot read {}", path.display()))?,
        )?;
    }
    Ok(())
}

fn count(library: &Path, part: Part, option: Option<&str>) -> Result<u64> {
    let mut showcase = Showcase::insert(&frames::setup(library, option))?;
    showcase.enter(part)?;
    showcase.core.run(SETTLING_FRAMES);
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("state"), showcase.core.save_state()?)?;
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=retro_run"])
        .arg(env::current_exe()?)
        .args(["frames", &COUNTED_FRAMES.to_string()])
        .arg(std::path::absolute(library)?)
        .args([&format!("{FOLDER}/showcase.d64"), "state"])
        .args(option.map(|key| format!("--enable={key}")))
        .current_dir(&folder)
        .output()
        .context("cannot run valgrind")?;
    let report = String::from_utf8_lossy(&output.stderr);
    let total: u64 = first_number_after("Collected :", &report)?;
    ensure!(output.status.success() && total > 0, "{report}");
    Ok(total / COUNTED_FRAMES)
}

fn check(counts: &str, record: &str) -> Result<()> {
    fn rows(text: &str) -> BTreeMap<&str, u64> {
        let cells = text.lines().filter_map(|line| line.split_once('\t'));
        cells
            .filter_map(|(part, count)| Some((part, count.parse().ok()?)))
            .collect()
    }
    let record = rows(record);
    for (part, count) in rows(counts) {
        let recorded = record
            .get(part)
            .with_context(|| format!("{part} is not on record"))?;
        ensure!(
            100 * count <= (100 + TOLERANCE_PERCENT) * recorded,
            "{part} takes {count} instructions, and took {recorded}. If it must: make instructions RECORD=1"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn a_count_may_fall_but_not_rise_by_more_than_the_tolerance() {
        let passes = |counts| check(counts, "Menu\t1000\n").is_ok();
        let counts = ["Menu\t10\n", "Menu\t1050\n", "Menu\t1051\n", "Pipe\t1\n"];
        assert_eq!(counts.map(passes), [true, true, false, false]);
    }
}
