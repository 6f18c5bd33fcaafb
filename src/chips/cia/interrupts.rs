//! The interrupt control register, and the pin that it drives.

use std::ops::RangeInclusive;

use bitflags::bitflags;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::Model;
use crate::chips::{Cycle, InterruptPin};

#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
pub struct Sources(u8);

bitflags! {
    impl Sources: u8 {
        const TIMER_A = 0x01;
        const TIMER_B = 0x02;
        const ALARM = 0x04;
        const SERIAL = 0x08;
        const FLAG = 0x10;
    }
}

/// The accesses to the register in this cycle and the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
struct Accesses(u8);

bitflags! {
    impl Accesses: u8 {
        const READ = 0x01;
        const WRITE = 0x02;
        const WRITE_BEFORE = 0x04;
    }
}

/// Read: an interrupt was requested. Written: set the mask's bits rather than clear them.
const BIT_7: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Eq, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Interrupts {
    pub pin: InterruptPin,
    pub model: Model,
    flags: Sources,
    mask: Sources,
    /// Sources that fire in the next cycle.
    arriving: Sources,
    /// Sources that pull the pin in the next cycle. The 6526 always takes that cycle, the 8521 only
    /// after a read (CIA/dd0dtest).
    requesting: Sources,
    accesses: Accesses,
    /// Bits that a read has cleared in this cycle, and in the one before, which still read as set.
    fading: u8,
    lingering: u8,
}

impl Interrupts {
    pub fn new(model: Model) -> Self {
        Self {
            pin: InterruptPin::IDLE,
            model,
            flags: Sources::empty(),
            mask: Sources::empty(),
            arriving: Sources::empty(),
            requesting: Sources::empty(),
            accesses: Accesses::empty(),
            fading: 0,
            lingering: 0,
        }
    }

    pub fn mask(&self) -> Sources {
        self.mask
    }

    pub fn has(&self, source: Sources) -> bool {
        self.flags.contains(source)
    }

    pub fn signal(&mut self, source: Sources) {
        self.arriving |= source;
    }

    fn bit_7(&self) -> u8 {
        if self.pin.is_asserted() || !self.requesting.is_empty() {
            BIT_7
        } else {
            0
        }
    }

    pub fn data(&self) -> u8 {
        let shows_bit_7 = self.pin.is_asserted() || self.model == Model::Mos8521;
        self.flags.bits() | self.lingering | if shows_bit_7 { self.bit_7() } else { 0 }
    }

    pub fn acknowledge(&mut self, now: Cycle) {
        self.fading = match self.model {
            Model::Mos6526 => self.bit_7(),
            Model::Mos8521 => self.bit_7() | self.flags.bits(),
        };
        self.flags = Sources::empty();
        self.requesting = Sources::empty();
        self.accesses |= Accesses::READ;
        self.pin.release(now + 1);
    }

    pub fn write_mask(&mut self, value: u8) {
        self.mask
            .set(Sources::from_bits_truncate(value), value & BIT_7 != 0);
        // A write comes too late for a request that is on its way (interrupts/cia-int), unless the
        // register is open already, as for the second write of INC (CIA/dd0dtest).
        if self.accesses.contains(Accesses::WRITE_BEFORE) {
            self.requesting &= self.mask;
        }
        self.accesses |= Accesses::WRITE;
    }

    #[inline]
    pub fn step(&mut self, now: Cycle, sources: Sources) {
        self.flags |= sources | self.arriving;
        self.arriving = Sources::empty();
        let enabled = self.flags & self.mask;
        let just_read = self.accesses.contains(Accesses::READ);
        let at_once = self.model == Model::Mos8521 && !just_read;
        if !self.requesting.is_empty() || at_once && !enabled.is_empty() {
            self.pin.assert(now);
        }
        self.requesting = if self.pin.is_asserted() {
            Sources::empty()
        } else {
            enabled
        };
        // A read in the cycle before costs the 6526 timer B's flag, but not its interrupt
        // (CIA/cia-timer).
        if just_read && self.model == Model::Mos6526 {
            self.flags -= Sources::TIMER_B;
        }
        self.accesses = if self.accesses.contains(Accesses::WRITE) {
            Accesses::WRITE_BEFORE
        } else {
            Accesses::empty()
        };
        self.lingering = self.fading;
        self.fading = 0;
    }

    /// Stands for the steps of `cycles`, which bring no source whose flag is clear.
    #[inline(always)]
    pub fn skip(&mut self, cycles: RangeInclusive<Cycle>) {
        for cycle in cycles {
            if self.is_settled() {
                self.accesses = Accesses::empty();
                return;
            }
            self.step(cycle, Sources::empty());
        }
    }

    /// Whether the pin is about to fall for what has come already.
    pub fn is_requesting(&self) -> bool {
        !self.requesting.is_empty() || (self.flags | self.arriving).intersects(self.mask)
    }

    /// Whether a step changes nothing, unless it brings a source whose flag is clear. A read that
    /// has found nothing is only forgotten.
    pub fn is_settled(&self) -> bool {
        (self.arriving | self.requesting).bits() | self.fading | self.lingering == 0
            && (self.accesses - Accesses::READ).is_empty()
            && (self.pin.is_asserted() || !self.flags.intersects(self.mask))
    }
}
