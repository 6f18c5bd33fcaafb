//! Shortcuts for whole rows, each of which stands for the spans of [`Vic::run_span`].

use std::ops::Range;

use super::border::MIDDLE_LINES;
use super::raster::DMA_LINES;
use super::{FIRST_CYCLE, Standard, Vic, Wiring, position_of};
use crate::chips::Cycle;

const SHORTEST_ROW_END: usize = FIRST_CYCLE + Standard::Pal.line_cycles();
/// The lines in which DEN can switch the display on, or open the border.
const ENABLING_LINES: Range<u16> = *DMA_LINES.start()..MIDDLE_LINES.start;
/// What a row leaves behind is gone after so many more.
pub(super) const TRACE_ROWS: usize = 2;
/// Fewer rows are as quickly run.
const SHORTEST_BAND: usize = 2;

/// Lines of a row of characters that are being drawn.
struct NewBand {
    lines: Range<usize>,
    end_row: u16,
}

impl Vic {
    /// Whether the row has yet to begin, ends by `cycle`, and can be one span.
    #[inline(always)]
    pub(super) fn has_whole_row(&self, cycle: Cycle, shortcuts: bool) -> bool {
        self.next_cycle() == FIRST_CYCLE
            && self.clock_at(1, FIRST_CYCLE) <= cycle + 1
            && self.steady_until(shortcuts) == self.row_end()
    }

    #[inline(never)]
    pub(super) fn run_whole_rows(&mut self, cycle: Cycle, wiring: &mut Wiring) {
        let mut band = None;
        loop {
            if self.sprite_pixels.live == 0 && band.is_none() {
                if self.fetcher.lines_left() >= SHORTEST_BAND {
                    band = self.skip_band(cycle, wiring);
                } else if !self.raster.display_enabled && self.border.stays_closed() {
                    self.skip_blank_rows(cycle, wiring);
                }
            }
            // The same code as for any span, but with its ends known to the compiler.
            let end = self.row_end().max(SHORTEST_ROW_END);
            self.run_cycles::<true>(FIRST_CYCLE..end, false, wiring);
            self.finish_row_inline(wiring);
            if let Some(drawn) = band.take_if(|band| band.end_row == self.raster.row) {
                wiring.screen.picture.remember_band(drawn.lines);
            }
            if !self.has_whole_row(cycle, true) {
                break;
            }
        }
    }

    /// How many rows from this one end by `cycle` and are plain, with no sprite in them and no
    /// comparison with the raster interrupt's line or with one of `lines` coming true.
    #[inline(always)]
    fn quiet_rows<const N: usize>(&self, cycle: Cycle, lines: [u16; N], wiring: &Wiring) -> usize {
        let whole = (cycle + 1 - self.row_start) as u32 / self.standard.line_cycles() as u32;
        let has_sprites = self.sprite_dma.fetching
            | self.sprite_dma.displayed
            | self.registers.sprites_starting(self.raster.row)
            != 0;
        if whole as usize <= TRACE_ROWS || has_sprites || !self.is_plain_row(wiring) {
            return 0;
        }
        let lines = lines.into_iter().chain([self.registers.compare_line()]);
        let events =
            (lines.map(|line| self.rows_until(line))).chain(self.rows_until_sprite(u8::MAX));
        // A line's comparisons are made at the end of the row before.
        events.fold(whole as usize + 1, usize::min) - 1
    }

    fn skip_rows(&mut self, rows: usize) {
        self.raster.row += rows as u16;
        self.row_start += (rows * self.standard.line_cycles()) as Cycle;
    }

    /// Passes over rows of border in which nothing is fetched. It leaves the last of them to be run.
    #[inline(never)]
    fn skip_blank_rows(&mut self, cycle: Cycle, wiring: &mut Wiring) {
        let row = self.raster.row;
        if self.fetcher.idle && !ENABLING_LINES.contains(&row) {
            let quiet = self.quiet_rows(cycle, [0, ENABLING_LINES.start], wiring);
            let rows = quiet.saturating_sub(TRACE_ROWS);
            let lines = (row..row + rows as u16).filter_map(|row| self.standard.picture_line(row));
            wiring.screen.show_border(lines);
            self.skip_rows(rows);
        }
    }

    /// Passes over lines of a row of characters, if the picture has them from the frame before or
    /// is not wanted. It leaves the last of them to be run. Otherwise it gives what will be drawn.
    #[inline(never)]
    fn skip_band(&mut self, cycle: Cycle, wiring: &mut Wiring) -> Option<NewBand> {
        let row = self.raster.row;
        let window = self.border.usual_window(&self.registers)?;
        let bad_line = self.registers.scrolled_line_from(row + 1);
        let quiet = self.quiet_rows(cycle, [MIDDLE_LINES.end], wiring);
        let rows =
            (quiet.min((bad_line - row).into()).saturating_sub(1)).min(self.fetcher.lines_left());
        if rows < SHORTEST_BAND || !MIDDLE_LINES.contains(&row) {
            return None;
        }
        if wiring.screen.is_on() {
            let first = self.standard.picture_line(row)?;
            let (lines, end_row) = (first..first + rows, row + rows as u16);
            let look = wiring.screen.look(&window, &self.sequencer);
            let update = |known: &mut _| self.update_characters(known, &wiring.memory);
            let picture = &mut wiring.screen.picture;
            if !picture.shows_band(lines.clone(), look, update)? {
                return Some(NewBand { lines, end_row });
            }
        }
        self.fetcher.skip_lines(rows);
        self.sprite_dma.begin_row();
        self.sprite_pixels.begin_row(position_of(self.row_end()));
        self.skip_rows(rows);
        None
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
