//! Programs of our own that each work one part of the machine as hard as it can be worked.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::{Core, Program, Setup};

/// A word that every workload counts up as long as its work really happens.
const PROGRESS: usize = 0xFB;
/// Enough to load from tape in real time.
const LONGEST_START: u32 = 5000;

#[derive(Clone, Copy)]
enum Medium {
    Prg,
    /// A peer that plays no .sid gets a .prg, and as many SIDs as it offers.
    ThreeSids,
    PrgWithReu,
    Disk,
    Tape,
}

pub struct Workload {
    pub name: &'static str,
    file: &'static str,
    source: &'static str,
    medium: Medium,
}

macro_rules! source {
    ($file:literal) => {
        concat!(
            include_str!("../../../firmware/include/hardware.inc"),
            include_str!("../../../firmware/include/kernal_calls.inc"),
            include_str!("common.s"),
            include_str!($file)
        )
    };
}

macro_rules! workloads {
    ($($name:literal, $file:literal, $medium:ident;)*) => {
        &[$(Workload {
            name: $name,
            file: $file,
            source: source!($file),
            medium: Medium::$medium,
        }),*]
    };
}

pub const WORKLOADS: &[Workload] = workloads! {
    "FLI", "fli.s", Prg;
    "sprite multiplexer, collision interrupts", "multiplexer.s", Prg;
    "colour writes without pause", "colours.s", Prg;
    "16 kHz NMI samples", "samples.s", Prg;
    "three SIDs", "sids.s", ThreeSids;
    "CIA latches of 1", "latch.s", Prg;
    "REU transfer on every line", "reu.s", PrgWithReu;
    "turbo tape", "turbo_tape.s", Tape;
    "drive that polls the bus", "busy_drive.s", Disk;
};

/// Write the benchmark's hard cases as files, for a profiler
#[derive(clap::Args)]
pub struct Arguments {
    folder: PathBuf,
}

pub fn main(Arguments { folder }: &Arguments) -> Result<()> {
    let cannot_write = || format!("cannot write into {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_write)?;
    for workload in WORKLOADS {
        let content = workload.content()?;
        let extension = content.as_ref().extension().unwrap_or_default();
        let file = folder.join(workload.file).with_extension(extension);
        fs::copy(&content, file).with_context(cannot_write)?;
    }
    Ok(())
}

impl Workload {
    fn content(&self) -> Result<Program> {
        let prg = || Program::prg(self.source);
        match self.medium {
            Medium::Prg | Medium::PrgWithReu => prg(),
            Medium::ThreeSids => Program::three_sids(self.source),
            Medium::Disk => Program::d64(&[("WORK", &prg()?.bytes()?)]),
            Medium::Tape => {
                let turbo_pulses = (0..400_000_u32).map(|n| [26, 40][n.count_ones() as usize % 2]);
                Program::tap(&prg()?.bytes()?, turbo_pulses)
            }
        }
    }

    /// Runs the core until the work has begun.
    pub fn start(&self, setup: &Setup) -> Result<Core> {
        let mut setup = setup.clone().in_real_time();
        let mut content = self.content()?;
        match self.medium {
            Medium::ThreeSids if !setup.power_on()?.plays("sid") => {
                setup = setup.option_if_offered("vice_sid_extra", "0xd420");
                content = Program::prg(self.source)?;
            }
            Medium::PrgWithReu => setup = setup.with_largest_reu(),
            _ => {}
        }
        let mut core = setup.load(&content)?;
        let begun = (0..LONGEST_START / 10).any(|_| is_working(&mut core));
        ensure!(begun, "the workload {:?} does not start", self.name);
        Ok(core)
    }
}

/// A disk whose program saves to it every few seconds. So many `blocks` of it are taken by noise,
/// as by a game's packed files.
pub fn saving_disk(blocks: usize) -> Result<Program> {
    let mut noise = vec![0; blocks * 254];
    fastrand::Rng::with_seed(0).fill(&mut noise);
    let saver = Program::prg(source!("saver.s"))?.bytes()?;
    Program::d64(&[("SAVER", &saver), ("LEVELS", &noise)])
}

/// Runs ten frames, and says whether each made progress.
pub fn is_working(core: &mut Core) -> bool {
    let progress = |core: &Core| core.ram().get(PROGRESS..PROGRESS + 2).map(<[u8]>::to_vec);
    let working_frames = (0..10).filter(|_| {
        let before = progress(core);
        core.run(1);
        progress(core) != before
    });
    working_frames.count() == 10
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_workload_starts() -> Result<()> {
        let start = |workload: &Workload| workload.start(&Setup::breadbin()).map(drop);
        WORKLOADS.iter().try_for_each(start)
    }
}
