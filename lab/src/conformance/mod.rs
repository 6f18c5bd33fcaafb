//! Runs outside programs and real software on a core, and remembers what passed.

mod contact_sheet;
pub mod corpus;
pub mod digest;
pub mod endure;
pub mod instructions;
pub mod netplay;
mod record;
pub mod rollback;
pub mod showcase;
pub mod testbench;
pub mod titles;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use breadbin_host::SetupArguments;
use regex_lite::Regex;

use crate::workers::{Answer, Workers};
use record::Record;

/// Which rows of a table to run.
#[derive(clap::Args)]
pub struct Selection {
    /// Run the rows whose names match one of these regular expressions [default: all]
    #[arg(value_name = "PATTERN")]
    patterns: Vec<Regex>,
    /// Leave out the rows whose names match this
    #[arg(long, value_name = "PATTERN")]
    skip: Vec<Regex>,
}

impl Selection {
    /// The indices of the chosen names.
    pub fn among(&self, names: impl Iterator<Item = String>) -> Result<Vec<usize>> {
        let chosen = names.enumerate().filter_map(|(index, name)| {
            let any = |patterns: &[Regex]| patterns.iter().any(|it| it.is_match(&name));
            let wanted = self.patterns.is_empty() || any(&self.patterns);
            (wanted && !any(&self.skip)).then_some(index)
        });
        let chosen: Vec<_> = chosen.collect();
        ensure!(!chosen.is_empty(), "no row's name matches");
        Ok(chosen)
    }
}

/// Which titles of the corpus to run, on what, and how many at once.
#[derive(clap::Args)]
struct Trial {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    setup: SetupArguments,
    #[command(flatten)]
    workers: Workers,
}

/// Fails if any row has failed or, given a record, if any no longer does as it did.
fn conclude(
    record: Option<Record>,
    names: impl Iterator<Item = impl AsRef<str>>,
    answers: &[Answer],
) -> Result<()> {
    if let Some(mut record) = record {
        for (name, answer) in names.zip(answers) {
            record.note(name.as_ref(), answer.as_deref().ok());
        }
        return record.close();
    }
    let failed = answers.iter().filter(|answer| answer.is_err()).count();
    ensure!(failed == 0, "{failed} rows failed");
    Ok(())
}

fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

/// A name that is safe as one part of a path.
fn file_name(name: &str) -> String {
    name.replace(|it: char| !it.is_alphanumeric() && !"-.".contains(it), "_")
}
