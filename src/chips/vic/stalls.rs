//! BA: the cycles in which the chip stops the processor's reads to fetch a bad line or sprites.

use std::ops::Range;

use super::fetch::C_ACCESSES;
use super::raster::DMA_LINES;
use super::registers::Control;
use super::sources::doubled;
use super::{FIRST_CYCLE, Vic};
use crate::chips::{Cycle, NEVER};

/// The cycles in which BA is low for `sprites`, as bits from sprite 0's first: each has two on
/// the bus, and three of warning before them.
fn sprite_stalls(sprites: u8) -> u64 {
    static STALLS: [u32; 256] = {
        let (mut stalls, mut sprites) = ([0; 256], 0);
        while sprites < stalls.len() {
            let pairs = doubled(sprites as u32) as u32;
            stalls[sprites] = pairs | pairs << 2 | pairs << 3;
            sprites += 1;
        }
        stalls
    };
    STALLS[usize::from(sprites)].into()
}

impl Vic {
    fn first_sprite_stall(&self) -> usize {
        self.standard.sprite_start_cycles()[0]
    }

    /// For how many cycles at least BA is low, from the one that the chip has run until.
    #[must_use]
    pub fn stall_length(&self) -> Cycle {
        let cycle = self.next_cycle() - 1;
        if let Some(index) = cycle.checked_sub(self.first_sprite_stall()) {
            (sprite_stalls(self.sprite_dma.fetching) >> index)
                .trailing_ones()
                .into()
        } else if self.fetcher.bad_line && (FIRST_CYCLE..C_ACCESSES.end).contains(&cycle) {
            (C_ACCESSES.end - cycle) as Cycle
        } else {
            0
        }
    }

    /// BA stays high until the start of these cycles, and is low in all of them, unless a register
    /// is written. They are empty where it is too soon to tell.
    #[must_use]
    pub fn next_stall(&self) -> Range<Cycle> {
        let cycle = self.next_cycle();
        if self.control_written {
            return self.clocks(0, cycle..cycle);
        }
        if self.fetcher.bad_line && cycle < C_ACCESSES.end {
            return self.clocks(0, cycle..C_ACCESSES.end);
        }
        if !self.sprite_dma.is_busy(&self.registers) {
            return self.next_bad_line();
        }
        let sprites = self.next_sprite_stall();
        let may_be_bad = (self.raster.row + 1) & 7 == self.registers.y_scroll();
        if sprites.start < self.clock_at(2 - usize::from(may_be_bad), FIRST_CYCLE) {
            return sprites;
        }
        std::cmp::min_by_key(self.next_bad_line(), sprites, |stall| stall.start)
    }

    /// Shows the stalls that are left in the row, and gives a cycle before which no other begins.
    /// The chip must have taken up the latest write.
    #[inline(always)]
    pub fn each_stall_of_row(&self, mut show: impl FnMut(Range<Cycle>)) -> Cycle {
        let (cycle, row_end) = (self.next_cycle(), self.clock_at(1, FIRST_CYCLE));
        let is_bad_line = self.fetcher.bad_line && cycle < C_ACCESSES.end;
        if is_bad_line {
            show(self.clocks(0, cycle..C_ACCESSES.end));
        }
        let mut stalls = self.sprite_stalls_left();
        if stalls == 0 && !is_bad_line {
            return self.next_stall().start.max(row_end);
        }
        while stalls != 0 {
            show(self.clocks(0, self.first_of(stalls)));
            // The carry clears the lowest run of ones.
            stalls &= (stalls | (stalls - 1)) + 1;
        }
        row_end
    }

    fn clocks(&self, rows: usize, cycles: Range<usize>) -> Range<Cycle> {
        self.clock_at(rows, cycles.start)..self.clock_at(rows, cycles.end)
    }

    fn next_bad_line(&self) -> Range<Cycle> {
        let earliest = (self.raster.row + 1).max(*DMA_LINES.start());
        let mut line = self.registers.scrolled_line_from(earliest);
        let mut is_certain = self.raster.display_enabled;
        if line > *DMA_LINES.end() {
            (line, is_certain) = (self.registers.scrolled_line_from(*DMA_LINES.start()), false);
        }
        if !self.raster.display_enabled && !self.registers.control.contains(Control::DEN) {
            return NEVER..NEVER;
        }
        let end = if is_certain {
            C_ACCESSES.end
        } else {
            FIRST_CYCLE
        };
        self.clocks(self.rows_until(line), FIRST_CYCLE..end)
    }

    fn next_sprite_stall(&self) -> Range<Cycle> {
        let (dma, registers, row) = (&self.sprite_dma, &self.registers, self.raster.row);
        let (mut rows, mut stalls) = (0, self.sprite_stalls_left());
        if stalls == 0 {
            let sprites = dma.fetching_from(FIRST_CYCLE);
            let next = if sprites == 0 {
                self.rows_until_sprite(u8::MAX)
            } else {
                Some(1)
            };
            let Some(next) = next else {
                return NEVER..NEVER;
            };
            rows = next;
            let line = usize::from(row) + rows;
            let line = if line < self.standard.lines() {
                line
            } else {
                0
            };
            stalls = sprite_stalls(sprites | registers.sprites_starting(line as u16));
        }
        self.clocks(rows, self.first_of(stalls))
    }

    /// The [`sprite_stalls`] of this row from its next cycle on.
    #[inline(always)]
    fn sprite_stalls_left(&self) -> u64 {
        let cycle = self.next_cycle();
        let mut sprites = self.sprite_dma.fetching_from(cycle);
        if cycle <= self.standard.sprite_start_cycles()[1] {
            sprites |= self.registers.sprites_starting(self.raster.row);
        }
        let passed = cycle.saturating_sub(self.first_sprite_stall());
        sprite_stalls(sprites) >> passed << passed
    }

    /// The cycles of the first of these [`sprite_stalls`].
    #[inline(always)]
    fn first_of(&self, stalls: u64) -> Range<usize> {
        let first = self.first_sprite_stall();
        let start = if stalls == 0 {
            0
        } else {
            stalls.trailing_zeros() as usize
        };
        let length = (stalls >> start).trailing_ones() as usize;
        first + start..first + start + length
    }
}
