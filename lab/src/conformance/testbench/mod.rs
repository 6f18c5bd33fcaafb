//! `testbench`: the VICE test programs.

mod list;
mod row;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use super::record::RecordArguments;
use super::{Selection, create_folder};
use crate::workers::{self, Workers};
use breadbin_host::SetupArguments;
use list::PEERS;
use row::Row;

/// Run the VICE test programs
#[derive(clap::Args)]
#[command(mut_arg("firmware", |it| it.default_value("commodore")))]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Leave out the rows that may take more than so many million cycles
    #[arg(long, value_name = "MILLIONS")]
    shorter_than: Option<u64>,
    #[command(flatten)]
    setup: SetupArguments,
    /// Where the pictures of failed rows go
    #[arg(long, value_name = "FOLDER", default_value = "build/testbench")]
    out: PathBuf,
    #[command(flatten)]
    record: RecordArguments,
    #[command(flatten)]
    workers: Workers,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let rows = list::rows()?;
    let wishes = arguments.setup.setup()?;
    if let Some(index) = arguments.workers.worker {
        return workers::serve(|| {
            rows[index]
                .run(&wishes, &arguments.out)
                .map(|()| "pass".into())
        });
    }
    wishes.power_on()?;
    let record = arguments.record.open()?;
    create_folder(&arguments.out)?;

    let mut chosen = arguments.selection.among(rows.iter().map(Row::name))?;
    if let Some(millions) = arguments.shorter_than {
        chosen.retain(|&index| rows[index].cycles / 1_000_000 < millions);
    }
    // A failure is printed with the peers that pass its row.
    let answers = arguments.workers.run(&chosen, |index| {
        let peers = PEERS.iter().zip(rows[index].peers_pass);
        let passing = peers.filter_map(|((peer, _), passes)| passes.then_some(*peer));
        passing.fold(rows[index].name(), |name, peer| format!("{name} [{peer}]"))
    })?;
    let chosen = chosen.iter().map(|&index| &rows[index]);
    print_scores(chosen.clone().zip(answers.iter().map(Result::is_ok)));
    println!(
        "The pictures of failed rows are in {}",
        arguments.out.display()
    );
    super::conclude(record, chosen.map(Row::name), &answers)
}

/// Passes by top folder, beside those that are published for the peers on the same rows.
fn print_scores<'a>(results: impl Iterator<Item = (&'a Row, bool)>) {
    let (later, listed): (Vec<_>, Vec<_>) = results.partition(|(row, _)| row.is_8565_picture());
    let mut folders = BTreeMap::<_, [usize; 5]>::new();
    let mut all = [0; 5];
    for (row, passed) in listed {
        let folder = folders.entry(row.folder.split('/').next()).or_default();
        for (column, counts) in [true, passed].into_iter().chain(row.peers_pass).enumerate() {
            folder[column] += usize::from(counts);
            all[column] += usize::from(counts);
        }
    }
    let peers = PEERS.map(|(peer, _)| format!("{peer:>7}")).concat();
    println!("{:12}   rows   pass{peers}", "");
    for (folder, counts) in folders.into_iter().chain([(None, all)]) {
        let counts = counts.map(|count| format!("{count:7}")).concat();
        println!("{:12}{counts}", folder.unwrap_or("all"));
    }
    let passed = later.iter().filter(|(_, passed)| *passed).count();
    println!("{:12}{:7}{passed:7}", "8565", later.len());
}
