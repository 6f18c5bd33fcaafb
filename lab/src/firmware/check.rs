//! Differential checks. A case is a seeded use of the firmware, and what a program could see of it.
//! Ours and Commodore's must show the same.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use breadbin::machine::Roms;
use indicatif::ProgressIterator;

use super::Pair;
use super::observation::Observation;
use super::scene::{Boot, Scene, Stage};

/// How many differences of a case are reported.
const SHOWN: usize = 24;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only the checks whose names contain this, such as `typing` or `$FFD2`
    #[arg(default_value = "")]
    pub only: String,
    /// No more than so many cases of each check
    #[arg(long, default_value_t = u64::MAX, hide_default_value = true)]
    cases: u64,
    /// Only these cases, by their numbers
    #[arg(long = "case", value_name = "NUMBERS", value_delimiter = ',')]
    chosen_cases: Vec<u64>,
    /// Run only the sample that the tests use, and write what Commodore's ROMs show
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub struct Check {
    pub name: String,
    pub cases: u64,
    /// How many of them the tests run.
    sample: u64,
    run: Box<dyn Fn(&mut Scene) -> Observation>,
}

impl Check {
    pub fn new(
        name: impl Into<String>,
        cases: u64,
        sample: u64,
        run: impl Fn(&mut Scene) -> Observation + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            cases,
            sample,
            run: Box::new(run),
        }
    }

    pub fn observe(&self, stage: &mut Stage, seed: u64) -> Observation {
        (self.run)(&mut stage.scene(seed))
    }
}

pub struct Suite {
    /// Makes the machine that each case starts from.
    pub boot: Boot,
    pub checks: Vec<Check>,
}

/// A line for each check, with the checksum of all that its sample shows.
fn sample_digests(suite: &Suite, roms: &Roms) -> String {
    let stage = &mut Stage::new(roms, suite.boot);
    let sampled = suite.checks.iter().filter(|check| check.sample > 0);
    sampled.fold(String::new(), |mut lines, check| {
        let mut digest = crc32fast::Hasher::new();
        for seed in 0..check.sample {
            check.observe(stage, seed).add_to(&mut digest);
        }
        let written = writeln!(lines, "{:08x} {}", digest.finalize(), check.name);
        written.expect("a string takes any text");
        lines
    })
}

/// `recorded` is what `--record` has written of Commodore's ROMs.
#[cfg(test)]
#[track_caller]
pub fn assert_agrees(suite: &Suite, recorded: &str) {
    use std::collections::BTreeSet;

    let ours = sample_digests(suite, &Roms::built_in());
    let [ours, recorded] = [&ours, recorded].map(|text| text.lines().collect::<BTreeSet<_>>());
    let differing: Vec<_> = ours.symmetric_difference(&recorded).collect();
    assert!(differing.is_empty(), "these checks differ: {differing:#?}");
}

pub fn main(suite: &Suite, arguments: &Arguments, pair: &Pair) -> Result<()> {
    if let Some(path) = &arguments.record {
        return fs::write(path, sample_digests(suite, &pair.original))
            .with_context(|| format!("cannot write {}", path.display()));
    }
    let mut original = Stage::new(&pair.original, suite.boot);
    let mut ours = Stage::new(&pair.ours, suite.boot);
    let chosen: Vec<_> = suite
        .checks
        .iter()
        .filter(|check| check.name.contains(&arguments.only))
        .collect();
    ensure!(!chosen.is_empty(), "no check is named {}", arguments.only);
    let (mut cases, mut failures) = (0, 0);
    for check in chosen.iter().progress() {
        let mut seeds = arguments.chosen_cases.clone();
        let shows_each = !seeds.is_empty();
        if !shows_each {
            seeds.extend(0..check.cases.min(arguments.cases));
        }
        let mut places = BTreeMap::<String, u64>::new();
        let mut differing = Vec::new();
        for &seed in &seeds {
            let wanted = check.observe(&mut original, seed);
            let seen = check.observe(&mut ours, seed);
            let differences = seen.differences_from(&wanted);
            if differences.is_empty() {
                continue;
            }
            let is_new = differences.keys().any(|place| !places.contains_key(place));
            if shows_each || is_new && places.len() < SHOWN {
                let words = differences.iter().map(|(at, how)| format!("{at} {how}"));
                let words = words.take(SHOWN).collect::<Vec<_>>().join("; ");
                println!("{}, case {seed}: {words} {}", check.name, seen.case());
            }
            differing.push(seed);
            for place in differences.into_keys().take(SHOWN) {
                *places.entry(place).or_default() += 1;
            }
        }
        let (name, count) = (&check.name, seeds.len());
        if !differing.is_empty() {
            let first = &differing[..differing.len().min(SHOWN)];
            println!("{name}: of {count} cases, {places:?}, first in {first:?}");
        }
        cases += count;
        failures += differing.len();
    }
    ensure!(failures == 0, "{failures} of {cases} cases differ");
    println!("all {cases} cases of {} checks agree", chosen.len());
    Ok(())
}
