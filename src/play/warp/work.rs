//! How many frames of a warp go into one run: many light ones, or a few heavy ones.
//!
//! What a frame has cost is estimated from what the program has done in it, never from a clock or
//! from what a shortcut has saved, so every machine counts the same. The weights are empirical, in
//! microseconds of the processor in docs/development/performance.md.

use crate::machine::{DriveModel, Machine, UNITS};

/// With the frame that is seen, a run then takes less than four of x64's frames.
pub const WORK_IN_A_RUN: u32 = 680;

const BUSY_PROCESSOR: u32 = 34;
const SERIAL_READS_FOR_ONE: u32 = 110;
const SERIAL_CHANGES_FOR_ONE: u32 = 20;
const PULSES_FOR_ONE: u32 = 2;
const PORT_WRITES_FOR_ONE: u32 = 11;
/// More reads than the KERNAL makes are a fast loader's, whose drive never rests.
const READS_OF_KERNAL: u32 = 1900;
const FAST_READS_FOR_ONE: u32 = 32;

const MOTOR: u32 = 8;
const DRIVE_AT_2_MHZ: u32 = 30;
const FURTHER_DRIVE: u32 = 20;
/// Drives that work at the same time take turns every few cycles.
const FURTHER_MOTOR: u32 = 100;

/// Of the machine's latest frame.
pub fn work(machine: &Machine) -> u32 {
    let activity = machine.activity();
    let pulses = activity.pulses_heeded + activity.pulses_ignored + activity.pulses_written;
    BUSY_PROCESSOR
        + activity.serial_reads / SERIAL_READS_FOR_ONE
        + activity.serial_reads.saturating_sub(READS_OF_KERNAL) / FAST_READS_FOR_ONE
        + activity.serial_changes / SERIAL_CHANGES_FOR_ONE
        + pulses / PULSES_FOR_ONE
        + activity.port_writes / PORT_WRITES_FOR_ONE
        + work_of_drives(machine)
}

fn work_of_drives(machine: &Machine) -> u32 {
    let (mut work, mut next_drive, mut next_motor) = (0, 0, MOTOR);
    for unit in UNITS {
        let Some(status) = machine.drive_status(unit) else {
            continue;
        };
        work += std::mem::replace(&mut next_drive, FURTHER_DRIVE);
        if status.motor {
            work += std::mem::replace(&mut next_motor, FURTHER_MOTOR);
            if machine.drive_model(unit) != Some(DriveModel::C1541) {
                work += DRIVE_AT_2_MHZ;
            }
        }
    }
    work
}
