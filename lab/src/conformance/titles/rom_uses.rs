//! `rom-uses`: what software uses of Commodore's ROMs, ranked by the number of titles.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use breadbin::chips::mos6502::Watcher;
use breadbin::machine::Output;
use breadbin::play::Session;
use breadbin::play::controls::{Buttons, Controls, HostKeys};
use breadbin::play::files::{Host, Native};
use breadbin::play::options::Options;
use breadbin_host::{Firmware, Key};

use super::list::{List, Title};
use super::recorder::{Recorder, Use};
use crate::workers::{self, Workers};

/// From this many bytes in a row on, a title copies or checks the ROM, and looks nothing up.
const LONG_READ: usize = 64;
const NAMES_SHOWN: usize = 6;

/// Rank the entry points, bytes and variables of Commodore's ROMs by the titles that use them
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    list: List,
    #[command(flatten)]
    workers: Workers,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let titles = arguments.list.chosen()?;
    if let Some(index) = arguments.workers.worker {
        return workers::answer(record(&titles[index]));
    }
    let results = arguments.workers.run_all(&titles, Title::name)?;
    let mut users = BTreeMap::<&str, Vec<String>>::new();
    for (title, result) in titles.iter().zip(&results) {
        for used in result.iter().flat_map(|it| it.split_terminator(',')) {
            users.entry(used).or_default().push(title.name());
        }
    }
    let mut ranking = Vec::from_iter(users);
    ranking.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
    println!("titles\tcomputer\tuse\taddress\tsuch as");
    for (used, names) in ranking {
        let shown = names[..names.len().min(NAMES_SHOWN)].join(", ");
        println!("{}\t{used}\t{shown}", names.len());
    }
    Ok(())
}

fn record(title: &Title) -> Result<String> {
    let system = tempfile::tempdir()?;
    Firmware::Commodore.install(system.path())?;
    let host = Host {
        files: Arc::new(Native),
        system_folder: Some(system.path().to_owned()),
        save_folder: None,
        cores_folder: None,
    };
    let options = Options::read(|key| (key == "breadbin_model").then(|| title.model.clone()));
    let mut session = Session::new(host, Some(&title.file), options, None)?;
    let recorders = [0x400, 0x300].map(|end| Arc::new(Mutex::new(Recorder::new(end))));
    let [computer, drive] = recorders.clone().map(|recorder| -> Watcher {
        Box::new(move |step| recorder.lock().expect("one thread").step(step))
    });
    session.watch(computer, drive);

    let presses = title.presses()?;
    for frame in 0..title.frames {
        let (buttons, keys) = presses.held(frame);
        let mut controls = Controls::default();
        controls.players[0].buttons = Buttons::from_bits_retain(buttons.bits());
        controls.keys = HostKeys::poll(|code| keys.contains(&Key(code)));
        session.run_frame(&controls, Output::NONE, |_| {});
    }
    let rows = ["c64", "drive"].into_iter().zip(recorders);
    let rows = rows.flat_map(|(computer, recorder)| {
        let uses = describe(&recorder.lock().expect("one thread").uses());
        uses.into_iter().map(move |it| format!("{computer}\t{it}"))
    });
    Ok(rows.collect::<Vec<_>>().join(","))
}

fn describe(uses: &BTreeSet<(Use, u16)>) -> Vec<String> {
    let uses = Vec::from_iter(uses);
    let runs = uses.chunk_by(|one, next| one.0 == next.0 && one.1 + 1 == next.1);
    let rows = runs.flat_map(|run| match run {
        [(Use::Reads, first), .., (_, last)] if run.len() >= LONG_READ => {
            vec![format!("Copies\t${first:04X}-${last:04X}")]
        }
        _ => run
            .iter()
            .map(|(kind, at)| format!("{kind:?}\t${at:04X}"))
            .collect(),
    });
    rows.collect()
}
