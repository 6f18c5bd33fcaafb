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
    let pairs = doubled(sprites.into());
    pairs | pairs << 2 | pairs << 3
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

    fn clocks(&self, rows: usize, cycles: Range<usize>) -> Range<Cycle> {
        self.clock_at(rows, cycles.start)..self.clock_at(rows, cycles.end)
    }

    fn next_bad_line(&self) -> Range<Cycle> {
        let y_scroll = self.registers.y_scroll();
        let earliest = (self.raster.row + 1).max(*DMA_LINES.start());
        let mut line = earliest + (y_scroll.wrapping_sub(earliest) & 7);
        let mut is_certain = self.raster.display_enabled;
        if line > *DMA_LINES.end() {
            (line, is_certain) = (DMA_LINES.start() + y_scroll, false);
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
        let (first, cycle) = (self.first_sprite_stall(), self.next_cycle());
        let mut sprites = dma.fetching_from(cycle);
        if cycle <= self.standard.sprite_start_cycles()[1] {
            sprites |= registers.sprites_starting(row);
        }
        let passed = cycle.saturating_sub(first);
        let (mut rows, mut stalls) = (0, sprite_stalls(sprites) >> passed << passed);
        if stalls == 0 {
            sprites = dma.fetching_from(FIRST_CYCLE);
            let next = if sprites == 0 {
                self.rows_until_sprite()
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
        let start = if stalls == 0 {
            0
        } else {
            stalls.trailing_zeros() as usize
        };
        let length = (stalls >> start).trailing_ones() as usize;
        self.clocks(rows, first + start..first + start + length)
    }
}
