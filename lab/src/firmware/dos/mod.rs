//! The DOS's differential checks: the same scripts on both firmwares.

mod computer;
mod images;
mod script;
mod sessions;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use breadbin::machine::{DriveModel, Roms, Standard};
use breadbin::media::disk::Kind;

use super::Pair;
use super::check::{self, Check, Suite};
use super::rig::Rig;
use super::scene::{Boot, Stage};
use crate::Firmware;
use images::Image;

const SCRIPTS: [&str; 10] = [
    include_str!("scripts/files.txt"),
    include_str!("scripts/commands.txt"),
    include_str!("scripts/relative.txt"),
    include_str!("scripts/direct.txt"),
    include_str!("scripts/faults.txt"),
    include_str!("scripts/partitions.txt"),
    include_str!("scripts/routines.txt"),
    include_str!("scripts/entries.txt"),
    include_str!("scripts/joined.txt"),
    include_str!("scripts/sides.txt"),
];

/// Until Commodore's 1581 has tested itself and looked for its boot file.
const BOOT_FRAMES: usize = 200;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Drive {
    #[value(name = "1541")]
    C1541,
    /// In its own mode, with a disk of two sides
    #[value(name = "1571")]
    C1571,
    /// As it starts, with a disk of one side
    #[value(name = "1571-as-1541")]
    C1571As1541,
    #[value(name = "1581")]
    C1581,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    drive: Drive,
    #[command(flatten)]
    check: check::Arguments,
    /// Take the scripts from this file
    #[arg(long, value_name = "FILE")]
    scripts: Option<PathBuf>,
    /// Compare nothing, and print all that this firmware shows
    #[arg(long, value_enum, value_name = "FIRMWARE")]
    show: Option<Firmware>,
}

pub fn main(arguments: &Arguments, pair: &Pair) -> Result<()> {
    let suite = match &arguments.scripts {
        Some(path) => {
            let scripts = fs::read_to_string(path);
            let scripts = scripts.with_context(|| format!("cannot read {}", path.display()))?;
            suite_of(arguments.drive, &scripts)
        }
        None => suite(arguments.drive),
    };
    let roms = match arguments.show {
        None => return check::main(&suite, &arguments.check, pair),
        Some(Firmware::Builtin) => &pair.ours,
        Some(Firmware::Commodore) => &pair.original,
    };
    let mut stage = Stage::new(roms, suite.boot);
    for check in suite
        .checks
        .iter()
        .filter(|it| it.name.contains(&arguments.check.only))
    {
        for seed in 0..check.cases {
            let seen = check.observe(&mut stage, seed);
            print!("= {}, case {seed}\n{seen}", check.name);
        }
    }
    Ok(())
}

fn suite(drive: Drive) -> Suite {
    let mut suite = suite_of(drive, &SCRIPTS.concat());
    suite.checks.extend(sessions::checks());
    suite
}

/// A script begins with `= TITLE`, or with `=* TITLE` if the tests run it. A title that ends in
/// models, as `(1541, 1581)`, is for those. A 1571 can pass for a 1541, but not for `(1541 alone)`.
fn suite_of(drive: Drive, scripts: &str) -> Suite {
    let (boot, model): (Boot, _) = match drive {
        Drive::C1541 => (|roms, it| boot(roms, it, Drive::C1541), "1541"),
        Drive::C1571 => (|roms, it| boot(roms, it, Drive::C1571), "1571"),
        Drive::C1571As1541 => (|roms, it| boot(roms, it, Drive::C1571As1541), "1541"),
        Drive::C1581 => (|roms, it| boot(roms, it, Drive::C1581), "1581"),
    };
    let scripts = format!("\n{scripts}");
    let scripts = scripts
        .split("\n=")
        .skip(1)
        .filter_map(|it| it.split_once('\n'));
    let is_1541 = matches!(drive, Drive::C1541);
    let is_for_model = |title: &str| {
        title
            .split_once('(')
            .is_none_or(|(_, it)| it.contains(model) && (is_1541 || !it.contains("alone")))
    };
    let scripts = scripts.filter(|(title, _)| is_for_model(title));
    let checks = scripts.map(|(title, script)| {
        let script = script.to_owned();
        let (name, sample) = (
            title.trim_start_matches(['*', ' ']),
            title.starts_with('*').into(),
        );
        Check::new(name, 1, sample, move |scene| {
            script::run(scene.rig, &script)
        })
    });
    Suite {
        boot,
        checks: checks.collect(),
    }
}

/// A machine at its prompt, with the usual disk in the drive.
fn boot(roms: &Roms, standard: Standard, drive: Drive) -> Rig {
    let (model, kind) = match drive {
        Drive::C1541 => (DriveModel::C1541, Kind::Gcr),
        Drive::C1571 => (DriveModel::C1571, Kind::DoubleGcr),
        Drive::C1571As1541 => (DriveModel::C1571, Kind::Gcr),
        Drive::C1581 => (DriveModel::C1581, Kind::Mfm),
    };
    let mut rig = Rig::new(roms, standard);
    rig.machine.plug_drive(8, Some(model));
    rig.machine.insert_disk(8, Some(Image::usual(kind).disk()));
    let mut computer = computer::Computer {
        rig: &mut rig,
        device: 8,
    };
    computer.wait(BOOT_FRAMES);
    if kind == Kind::DoubleGcr {
        let sent = computer.send(computer::DATA | computer::COMMANDS, b"U0>M1");
        assert!(sent.is_ok(), "the drive does not answer");
        computer.wait(BOOT_FRAMES);
    }
    rig
}
