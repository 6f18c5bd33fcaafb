//! The 6510's own I/O port, at addresses 0 and 1.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::chips::Cycle;
use crate::state::{Part, Tag};

/// How long a floating pin keeps its charge (CPU/cpuport).
const CHARGE_CYCLES: Cycle = 350_000;

#[derive(Clone, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Layout))]
#[repr(C, packed)]
pub struct Port {
    /// For each pin, the cycle in which the charge of its last high output is gone.
    charged_until: [Cycle; 8],
    direction: u8,
    data: u8,
}

impl Part for Port {
    const TAG: Tag = *b"PORT";
}

impl Port {
    /// Its registers have the addresses below this one.
    pub const END: u16 = 2;

    /// The pins, where `inputs` gives the levels of those that the port does not drive.
    #[must_use]
    pub fn levels(&self, inputs: u8) -> u8 {
        self.data & self.direction | inputs & !self.direction
    }

    /// Reads address 0 or 1. A pin in `floating` is an input that nothing outside drives.
    #[must_use]
    pub fn read(&self, cycle: Cycle, address: u16, inputs: u8, floating: u8) -> u8 {
        if address == 0 {
            return self.direction;
        }
        let charged = (0..8).fold(0, |pins, pin| {
            pins | u8::from(cycle < self.charged_until[pin]) << pin
        });
        self.levels(inputs & !floating | charged & floating)
    }

    pub fn write(&mut self, cycle: Cycle, address: u16, value: u8) {
        if address != 0 {
            self.data = value;
            return;
        }
        let released = self.direction & !value;
        for pin in (0..8).filter(|pin| released >> pin & 1 != 0) {
            let was_high = self.data >> pin & 1 != 0;
            self.charged_until[pin] = if was_high { cycle + CHARGE_CYCLES } else { 0 };
        }
        self.direction = value;
    }
}
