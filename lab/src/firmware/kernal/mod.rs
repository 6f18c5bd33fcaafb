//! The KERNAL's differential checks.

mod calls;
mod entry_points;
mod keyboard;
mod rs232;
mod screen;

use breadbin::machine::{Output, Roms, Standard};
use breadbin::media::disk::Disk;

use super::check::Suite;
use super::rig::{RETURNED, Rig};
use crate::Program;

const CIA1_INTERRUPT: u16 = 0xDC0D;
const DRIVE_START_FRAMES: u32 = 120;

pub fn suite() -> Suite {
    let sequences = [
        screen::typing(),
        screen::printing(),
        keyboard::scanning(),
        rs232::sessions(),
        rs232::receiving(),
    ];
    Suite {
        boot,
        checks: sequences.into_iter().chain(calls::checks()).collect(),
    }
}

/// A KERNAL that has just started, with nothing running on it.
fn boot(roms: &Roms, standard: Standard) -> Rig {
    let mut rig = Rig::before_basic(roms, standard);
    // Without the jiffy interrupt, results do not depend on how long a routine takes.
    rig.machine.poke(CIA1_INTERRUPT, 0x7F);
    rig.enter(RETURNED, rig.machine.registers(), &[]);
    rig.machine.insert_disk(8, Some(disk()));
    for _ in 0..DRIVE_START_FRAMES {
        rig.machine.run_frame(Output::NONE);
    }
    rig
}

/// It holds FILE, a program of two blocks.
fn disk() -> Disk {
    let program: Vec<_> = [0x00, 0xC2].into_iter().chain(0..=255).collect();
    let image = Program::d64(&[("FILE", &program)]).and_then(|image| image.bytes());
    Disk::parse(&image.expect("the file fits a disk")).expect("the image is a .d64")
}
