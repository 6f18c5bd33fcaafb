//! Where the beam will be, told without running the chip.

use super::rows::TRACE_ROWS;
use super::{FIRST_CYCLE, Vic};
use crate::chips::{Cycle, NEVER};

/// The first line in which $D011 shows the counter's ninth bit.
const FIRST_HIGH_LINE: u16 = 0x100;

impl Vic {
    /// The raster line and its cycle, from 1, for a `cycle` that is not before the chip's row.
    #[must_use]
    pub fn beam(&self, cycle: Cycle) -> (u16, u8) {
        let length = self.standard.line_cycles() as Cycle;
        let elapsed = cycle + FIRST_CYCLE as Cycle - 1 - self.row_start;
        let line =
            (Cycle::from(self.raster.row) + elapsed / length) % self.standard.lines() as Cycle;
        (line as u16, (elapsed % length) as u8 + 1)
    }

    /// When the row of such a `cycle` begins.
    #[inline(always)]
    #[must_use]
    pub fn start_of_row(&self, cycle: Cycle) -> Cycle {
        cycle - Cycle::from((cycle - self.row_start) as u32 % self.standard.line_cycles() as u32)
    }

    /// The lines that the counter shows from `cycle` on while its ninth bit stays, and the one that
    /// ends them. Each comes with a cycle before which it is not shown.
    #[must_use]
    pub fn lines_from(
        &self,
        cycle: Cycle,
    ) -> impl DoubleEndedIterator<Item = (u16, Cycle)> + use<> {
        // The counter turns to line 0 a cycle late.
        let (first, in_line) = self.beam(cycle - 1);
        let length = self.standard.line_cycles() as Cycle;
        let end = if first < FIRST_HIGH_LINE {
            FIRST_HIGH_LINE
        } else {
            self.standard.lines() as u16
        };
        let start_of =
            move |line| (cycle + Cycle::from(line - first) * length).saturating_sub(in_line.into());
        (first..=end).map(move |line| (line, start_of(line)))
    }

    /// From `cycle` until this one $D011 reads the same, and no sprite shows what it has overheard.
    /// Only one at the far right is still to come when it is first displayed.
    #[must_use]
    pub fn beam_reads_alike_until(&self, cycle: Cycle) -> Cycle {
        let ninth_bit_changes = self.lines_from(cycle).next_back().map_or(0, |line| line.1);
        let far_right = self.registers.sprite_shapes.x_high | self.sprite_pixels.shapes.x_high;
        let rows = if self.registers.sprites_starting(self.raster.row) & far_right != 0 {
            Some(0)
        } else {
            self.rows_until_sprite(far_right)
        };
        ninth_bit_changes.min(rows.map_or(NEVER, |rows| self.clock_at(rows + 1, FIRST_CYCLE)))
    }

    /// For so many cycles the sprites remember what a read has put on the bus.
    #[must_use]
    pub fn overhearing_lasts(&self) -> Cycle {
        (TRACE_ROWS * self.standard.line_cycles()) as Cycle
    }
}
