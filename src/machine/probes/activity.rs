//! What the program has done in one frame, from which a watcher can tell what it is busy with.

use crate::devices::iec::Lines;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    pub serial_reads: u32,
    /// Those of the reads that found the lines other than the one before.
    pub serial_changes: u32,
    pub(crate) last_serial_lines: Lines,
    /// Of the first CIA's ports A and B, which have the keyboard and the joysticks.
    pub control_reads: [u32; 2],
    pub sid_writes: u32,
    /// Of the processor's port, which senses the datasette's keys.
    pub port_reads: u32,
    pub port_writes: u32,
    /// Pulses from the tape that came after the one before had been noticed, and the others.
    pub pulses_heeded: u32,
    pub pulses_ignored: u32,
    /// Pulses to the tape, while its motor had power.
    pub pulses_written: u32,
}

impl Activity {
    /// The slowest tape formats have twice as many in a frame.
    pub const FEWEST_PULSES: u32 = 8;

    #[inline(always)]
    pub(crate) fn note_serial_read(&mut self, lines: Lines) {
        self.serial_reads += 1;
        self.serial_changes += u32::from(lines != self.last_serial_lines);
        self.last_serial_lines = lines;
    }
}
