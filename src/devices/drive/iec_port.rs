//! The drive's connector for the IEC bus.
//!
//! The drive and the C64 have clocks of their own, and either may have run a few cycles past the
//! other. So each one's latest change is kept with its time and with what came before.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::clock::Tick;
use crate::devices::iec::{Lines, Pulls};
use crate::state::{Part, Tag};

/// What the drivers, the cable and the ports' sampling add to a signal's way there and back. It is
/// all put on the way to the drive, since nothing can tell the halves apart (drive/iecdelay).
const ROUND_TRIP: Tick = 16;

/// The bits of port B that every model gives to the bus. All go through inverters.
mod pin {
    pub const DATA_IN: u8 = 0x01;
    pub const DATA_OUT: u8 = 0x02;
    pub const CLK_IN: u8 = 0x04;
    pub const CLK_OUT: u8 = 0x08;
    pub const ATN_ACKNOWLEDGE: u8 = 0x10;
    pub const ATN_IN: u8 = 0x80;
}

/// The gate that answers ATN by pulling DATA, with no help from the processor.
#[derive(Clone, Copy)]
pub enum Acknowledge {
    /// The 1541's and the 1571's, which pulls whenever ATN and the port's bit disagree.
    Xor,
    /// The 1581's, which pulls while ATN is low and the bit set.
    And,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct IecPort {
    /// When the C64's latest change reaches the drive.
    pub computer_changed_at: Tick,
    pub drive_changed_at: Tick,
    computer_before: Lines,
    pub computer: Lines,
    drive_before: Pulls,
    drive: Pulls,
    /// What the other drives pull.
    pub neighbours: Pulls,
}

impl Part for IecPort {
    const TAG: Tag = *b"IEC ";
}

fn when<T: Default>(condition: bool, value: T) -> T {
    if condition { value } else { T::default() }
}

impl IecPort {
    pub fn new(computer: Lines) -> Self {
        Self {
            computer_changed_at: 0,
            drive_changed_at: 0,
            computer_before: computer,
            computer,
            drive_before: Pulls::NONE,
            drive: Pulls::NONE,
            neighbours: Pulls::NONE,
        }
    }

    /// Whether the port can be like this when the C64 is at `tick`.
    pub fn is_valid(&self, tick: Tick) -> bool {
        self.computer_changed_at <= tick + ROUND_TRIP
    }

    pub fn set_computer(&mut self, tick: Tick, lines: Lines) {
        self.computer_before = std::mem::replace(&mut self.computer, lines);
        self.computer_changed_at = tick + ROUND_TRIP;
    }

    /// Says whether that has changed what the drive pulls.
    #[inline(always)]
    pub fn set_port_b(&mut self, tick: Tick, port: u8, gate: Acknowledge) -> bool {
        let plain = when(port & pin::DATA_OUT != 0, Lines::DATA)
            | when(port & pin::CLK_OUT != 0, Lines::CLK);
        let is_set = port & pin::ATN_ACKNOWLEDGE != 0;
        let answers = match gate {
            Acknowledge::Xor => [is_set, !is_set],
            Acknowledge::And => [false, is_set],
        };
        let pulls = Pulls(answers.map(|answers| plain | when(answers, Lines::DATA)));
        let has_changed = pulls != self.drive;
        if has_changed {
            self.drive_before = std::mem::replace(&mut self.drive, pulls);
            self.drive_changed_at = tick;
        }
        has_changed
    }

    /// Whether the drive's latest change was there by `tick`.
    #[inline(always)]
    pub fn is_settled(&self, tick: Tick) -> bool {
        tick >= self.drive_changed_at
    }

    #[inline(always)]
    pub fn pulls(&self, tick: Tick) -> Pulls {
        if self.is_settled(tick) {
            self.drive
        } else {
            self.drive_before
        }
    }

    /// The five low pins of port B and its top one, as the bus pulls them.
    #[inline(always)]
    pub fn port_b_pins(&self, tick: Tick) -> u8 {
        let computer = if tick < self.computer_changed_at {
            self.computer_before
        } else {
            self.computer
        };
        let lines = computer.with(self.drive) | computer.with(self.neighbours);
        when(lines.contains(Lines::DATA), pin::DATA_IN)
            | when(lines.contains(Lines::CLK), pin::CLK_IN)
            | when(lines.contains(Lines::ATN), pin::ATN_IN)
            | pin::DATA_OUT
            | pin::CLK_OUT
            | pin::ATN_ACKNOWLEDGE
    }
}
