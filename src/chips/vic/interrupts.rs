//! The interrupt latch, and when it may next pull IRQ low.

use bitflags::bitflags;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::{FIRST_CYCLE, Vic};
use crate::chips::{Cycle, InterruptPin, NEVER};

/// The bits of $D019 and $D01A.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
pub struct Cause(u8);

bitflags! {
    impl Cause: u8 {
        const RASTER = 0x01;
        const SPRITE_GRAPHICS = 0x02;
        const SPRITE_SPRITE = 0x04;
        const LIGHT_PEN = 0x08;
    }
}

#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Interrupts {
    pin: InterruptPin,
    pub latched: Cause,
    pub enabled: Cause,
    spare: [u8; 6],
}

impl Interrupts {
    pub fn raise(&mut self, cause: Cause, cycle: Cycle) {
        self.latched |= cause;
        if self.enabled.intersects(cause) {
            self.pin.assert(cycle);
        }
    }

    pub fn read_latch(&self) -> u8 {
        self.latched.bits() | u8::from(self.pin.is_asserted()) << 7
    }

    pub fn acknowledge(&mut self, causes: Cause, cycle: Cycle) {
        self.latched -= causes;
        self.drive_pin(cycle);
    }

    pub fn enable(&mut self, causes: Cause, cycle: Cycle) {
        self.enabled = causes;
        self.drive_pin(cycle);
    }

    fn drive_pin(&mut self, write_cycle: Cycle) {
        if self.latched.intersects(self.enabled) {
            self.pin.assert(write_cycle);
        } else {
            self.pin.release(write_cycle + 1);
        }
    }
}

impl Vic {
    #[must_use]
    pub fn interrupt(&self) -> &InterruptPin {
        &self.interrupts.pin
    }

    /// Whether the raster interrupt is enabled, for a line that never comes.
    #[must_use]
    pub fn awaits_missing_line(&self) -> bool {
        self.interrupts.enabled.contains(Cause::RASTER)
            && usize::from(self.registers.compare_line()) >= self.standard.lines()
    }

    /// Whether the pixels must keep up for [`Self::interrupt`] to be right.
    fn awaits_collision(&self) -> bool {
        self.interrupts
            .enabled
            .intersects(self.sprite_pixels.first_collisions())
    }

    /// No interrupt comes before this cycle, unless a register is accessed.
    #[must_use]
    pub fn deadline(&self) -> Cycle {
        let enabled = self.interrupts.enabled;
        if self.interrupts.pin.is_asserted() || enabled.is_empty() {
            return NEVER;
        }
        let line = self.registers.compare_line();
        if self.light_pen.is_due() || self.control_written && line == self.line() {
            return self.clock_at(0, self.next_cycle());
        }
        let mut deadline = NEVER;
        if enabled.contains(Cause::RASTER) && usize::from(line) < self.standard.lines() {
            deadline = self.next_start_of(line);
        }
        if enabled.contains(Cause::LIGHT_PEN) {
            deadline = deadline.min(self.next_start_of(0));
        }
        if self.awaits_collision() {
            deadline = deadline.min(self.next_sprite_pixel());
        }
        deadline
    }

    /// The next cycle in which the raster counter turns to `line`.
    fn next_start_of(&self, line: u16) -> Cycle {
        let turn = self.standard.line_cycles() + 1 + usize::from(line == 0);
        let start = self.clock_at(self.rows_until(line) - 1, turn);
        if start - self.row_start < (self.next_cycle() - FIRST_CYCLE) as Cycle {
            start + Cycle::from(self.standard.cycles_per_frame())
        } else {
            start
        }
    }
}
