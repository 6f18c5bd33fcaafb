//! The raster counter, and what is compared with it: the interrupt line and the bad-line rule.

use std::ops::RangeInclusive;

use zerocopy::{FromZeros, Immutable, IntoBytes, KnownLayout};

use super::Vic;
use super::border::MIDDLE_LINES;
use super::fetch::C_ACCESSES;
use super::interrupts::Cause;
use super::registers::Control;

/// The lines that can be bad lines.
pub const DMA_LINES: RangeInclusive<u16> = 0x30..=0xF7;

#[derive(Clone, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Raster {
    /// The raster line in which the row began.
    pub row: u16,
    /// DEN was set at some time in line $30.
    pub display_enabled: bool,
    /// The counter equals the compare register. Only the rising edge interrupts.
    pub matches: bool,
}

impl Raster {
    pub fn new(row: u16) -> Self {
        Self {
            row,
            ..Self::new_zeroed()
        }
    }
}

impl Vic {
    /// The line of the raster interrupt, which no register gives back.
    #[must_use]
    pub fn interrupt_line(&self) -> u16 {
        self.registers.compare_line()
    }

    fn is_last_row(&self) -> bool {
        usize::from(self.raster.row) + 1 == self.standard.lines()
    }

    /// The cycle of the row in which the counter moves on: the line's first, but for line 0.
    pub(super) fn turn_of_line(&self) -> usize {
        self.standard.line_cycles() + 1 + usize::from(self.is_last_row())
    }

    /// The counter just before a cycle of the row.
    pub(super) fn line_before(&self, cycle: usize) -> u16 {
        if cycle <= self.turn_of_line() {
            self.raster.row
        } else {
            self.next_row()
        }
    }

    pub(super) fn next_row(&self) -> u16 {
        if self.is_last_row() {
            0
        } else {
            self.raster.row + 1
        }
    }

    pub(super) fn line(&self) -> u16 {
        self.line_before(self.next_cycle())
    }

    /// Whether all that happens in a `cycle` of the row is that the counter is found not to match.
    pub(super) fn misses_compare_line(&self, cycle: usize) -> bool {
        self.registers.compare_line() != self.line_before(cycle) && cycle != self.turn_of_line()
    }

    /// How many rows ahead of this one `line` comes next, from 1.
    pub(super) fn rows_until(&self, line: u16) -> usize {
        let (line, row) = (usize::from(line), usize::from(self.raster.row));
        if line > row {
            line - row
        } else {
            line + self.standard.lines() - row
        }
    }

    #[inline(always)]
    pub(super) fn turn_line(&mut self, cycle: usize, shortcuts: bool) {
        let line = self.raster.row + 1;
        if shortcuts && MIDDLE_LINES.contains(&line) && line != self.registers.compare_line() {
            self.compare_y_scroll(line, C_ACCESSES.end);
            self.raster.matches = false;
            return self.border.begin_middle_line();
        }
        // A write in the last cycle of line $30 still counts (VICII/dentest).
        self.sample_display_enable(self.raster.row);
        if self.raster.row == *DMA_LINES.end() {
            self.raster.display_enabled = false;
        }
        if self.is_last_row() {
            self.fetcher.begin_frame();
            self.rearm_light_pen(cycle);
        }
        self.compare_line(cycle);
        self.border.begin_line(&self.registers, self.line());
    }

    /// The bad-line rule.
    #[inline(always)]
    fn compare_y_scroll(&mut self, line: u16, cycle: usize) {
        let is_bad_line = self.raster.display_enabled && line & 7 == self.registers.y_scroll();
        self.fetcher.set_bad_line(is_bad_line, cycle);
    }

    fn sample_display_enable(&mut self, line: u16) {
        self.raster.display_enabled |=
            line == *DMA_LINES.start() && self.registers.control.contains(Control::DEN);
    }

    /// The comparisons that the chip makes in every cycle. Their results change only with the
    /// line, or in the cycle after a write.
    #[inline(always)]
    pub(super) fn compare_line(&mut self, cycle: usize) {
        let line = self.line_before(cycle + 1);
        self.sample_display_enable(line);
        self.compare_y_scroll(line, cycle);
        let matches = line == self.registers.compare_line();
        if matches && !self.raster.matches {
            self.interrupts
                .raise(Cause::RASTER, self.clock_at(0, cycle));
        }
        self.raster.matches = matches;
    }
}
