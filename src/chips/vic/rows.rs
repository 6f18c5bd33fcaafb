//! Shortcuts for whole rows, each of which stands for the spans of [`Vic::run_span`].

use super::raster::DMA_LINES;
use super::{FIRST_CYCLE, Standard, Vic, Wiring};
use crate::chips::Cycle;

const SHORTEST_ROW_END: usize = FIRST_CYCLE + Standard::Pal.line_cycles();
/// The lines in which DEN can switch the display on, or open the border.
const ENABLING_LINES: std::ops::Range<u16> = *DMA_LINES.start()..56;
/// What a row leaves behind is gone after so many more.
const TRACE_ROWS: usize = 2;

impl Vic {
    /// Whether the row has yet to begin, ends by `cycle`, and can be one span.
    #[inline(always)]
    pub(super) fn has_whole_row(&self, cycle: Cycle, shortcuts: bool) -> bool {
        self.next_cycle() == FIRST_CYCLE
            && self.clock_at(1, FIRST_CYCLE) <= cycle + 1
            && self.steady_until(shortcuts) == self.row_end()
    }

    /// The same code as for any span, but with its ends known to the compiler.
    #[inline(never)]
    pub(super) fn run_whole_rows(&mut self, cycle: Cycle, wiring: &mut Wiring) {
        loop {
            if !self.raster.display_enabled && self.border.stays_closed() {
                self.skip_blank_rows(cycle, wiring);
            }
            let end = self.row_end().max(SHORTEST_ROW_END);
            self.run_cycles::<true>(FIRST_CYCLE..end, false, wiring);
            self.finish_row_inline(wiring);
            if !self.has_whole_row(cycle, true) {
                break;
            }
        }
    }

    /// Passes over rows of border in which nothing is fetched and no comparison comes true. It
    /// leaves the last of them to be run.
    #[inline(never)]
    fn skip_blank_rows(&mut self, cycle: Cycle, wiring: &mut Wiring) {
        let (row, length) = (self.raster.row, self.standard.line_cycles() as Cycle);
        let elapsed = cycle + 1 - self.row_start;
        let has_sprites = self.sprite_pixels.live
            | self.sprite_dma.fetching
            | self.sprite_dma.displayed
            | self.registers.sprites_starting(row)
            != 0;
        if elapsed < (TRACE_ROWS as Cycle + 1) * length
            || has_sprites
            || !self.fetcher.idle
            || self.pixels_settling
            || ENABLING_LINES.contains(&row)
            || !wiring.screen.is_plain()
        {
            return;
        }
        let lines = [0, ENABLING_LINES.start, self.registers.compare_line()];
        let events = lines.map(|line| self.rows_until(line)).into_iter();
        // A line's comparisons are made at the end of the row before.
        let quiet = events
            .chain(self.rows_until_sprite(u8::MAX))
            .fold(usize::MAX, usize::min)
            - 1;
        let rows = quiet
            .min((elapsed / length) as usize)
            .saturating_sub(TRACE_ROWS);
        let lines = (row..row + rows as u16).filter_map(|row| self.standard.picture_line(row));
        wiring.screen.show_border(lines);
        self.raster.row += rows as u16;
        self.row_start += rows as Cycle * length;
    }

    /// Whether no pixel of the row has been drawn, and its cells are all that there is to draw.
    #[inline(always)]
    pub(super) fn is_plain_row(&self, wiring: &Wiring) -> bool {
        self.drawn == 0
            && self.sprite_pixels.live == 0
            && !self.pixels_settling
            && wiring.shortcuts
            && wiring.screen.is_plain()
    }

    /// Draws and shows such a row, unless the picture has it from the frame before.
    #[inline(always)]
    pub(super) fn finish_plain_row(&mut self, wiring: &mut Wiring) {
        if wiring.screen.is_on()
            && let Some(line) = self.standard.picture_line(self.raster.row)
        {
            let (sequencer, cells) = (&self.sequencer, &self.fetcher.cells);
            (wiring.screen).show_cells(line, self.border.window(), sequencer, cells);
        }
        self.end_graphics();
    }
}
