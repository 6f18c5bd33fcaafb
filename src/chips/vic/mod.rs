//! The VIC-II, in three stages that each lag behind the one before.
//!
//! - Timing and fetches run in spans of cycles between two accesses: see [`Vic::run_span`].
//! - Pixels are drawn at the end of a row, or sooner if a register that shapes them is touched.
//! - Colours are looked up last, in the [`Screen`], which is no part of the state.
//!
//! Cycles have the numbers that C64 programmers use, 1 to 63 on PAL. A *row* runs from cycle 12 of
//! a raster line to cycle 11 of the next and counts on through the turn of the line, so that it
//! holds the line's picture and all its stalls in one piece. A *position* is a pixel of the row.

mod access;
mod beam;
mod border;
mod canvas;
mod fetch;
mod interrupts;
mod lanes;
pub mod layers;
mod light_pen;
mod memory;
mod picture;
mod pixels;
mod raster;
mod registers;
mod rows;
mod screen;
mod sequencer;
pub mod sources;
mod sprite_dma;
mod sprite_pixels;
mod sprite_shifter;
mod stalls;
mod standard;
mod writes;

use std::ops::Range;

use zerocopy::{FromZeros, Immutable, IntoBytes, KnownLayout};

use super::Cycle;
use crate::state::{Part, Tag};
pub use access::BeamRegister;
use border::Border;
use fetch::Fetcher;
use interrupts::Interrupts;
use light_pen::LightPen;
pub use memory::{Bank, Memory};
pub use picture::{PICTURE_WIDTH, Picture};
use raster::Raster;
pub use registers::number as register;
use registers::{Mode, Registers};
pub use screen::{Opening, SAMPLES, Screen};
use sequencer::Sequencer;
use sprite_dma::SpriteDma;
use sprite_pixels::SpritePixels;
pub use standard::{Revision, Standard};

/// The cycle of the raster line in which a row begins.
const FIRST_CYCLE: usize = 12;
/// In no standard does a sprite start before this cycle.
const FIRST_SPRITE_START: usize = Standard::Pal.sprite_start_cycles()[0];

/// The position of the first of the eight pixels that leave the chip in `cycle`.
const fn position_of(cycle: usize) -> usize {
    8 * (cycle - FIRST_CYCLE)
}

/// The part of `span` that lies within `bounds`.
fn overlap(span: &Range<usize>, bounds: Range<usize>) -> Range<usize> {
    span.start.max(bounds.start)..span.end.min(bounds.end)
}

/// What the chip is connected to.
pub struct Wiring<'a> {
    pub memory: Memory<'a>,
    pub screen: &'a mut Screen,
    /// Without shortcuts every span is one cycle long and every pixel is drawn by itself.
    pub shortcuts: bool,
}

#[derive(Clone, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct Vic {
    /// The machine's cycle in which the row began.
    row_start: Cycle,
    interrupts: Interrupts,
    sprite_pixels: SpritePixels,
    raster: Raster,
    border: Border,
    /// The position up to which pixels have been drawn.
    drawn: u16,
    fetcher: Fetcher,
    sprite_dma: SpriteDma,
    sequencer: Sequencer,
    registers: Registers,
    light_pen: LightPen,
    standard: Standard,
    revision: Revision,
    /// The row's next cycle.
    cycle: u8,
    /// $D011 or $D012 was written in the cycle before.
    control_written: bool,
    /// A write is on its way through the next eight pixels.
    pixels_settling: bool,
    /// The mode bits that an 8565 lets go of after the next pixel.
    falling_mode: Mode,
    spare: u8,
}

impl Part for Vic {
    const TAG: Tag = *b"VIC ";
}

impl Vic {
    /// A chip that begins a frame in `cycle`.
    #[must_use]
    pub fn new(standard: Standard, revision: Revision, cycle: Cycle) -> Self {
        Self {
            row_start: cycle,
            raster: Raster::new(standard.first_line_of_frame()),
            border: Border::CLOSED,
            standard,
            revision,
            cycle: FIRST_CYCLE as u8,
            ..Self::new_zeroed()
        }
    }

    #[must_use]
    pub fn standard(&self) -> Standard {
        self.standard
    }

    #[must_use]
    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn set_revision(&mut self, revision: Revision) {
        self.revision = revision;
    }

    /// Starts a picture, or a frame without one.
    pub fn begin_frame(&self, screen: &mut Screen, is_on: bool) {
        screen.begin_frame(self.registers.colours.map(|colour| colour & 0x0F), is_on);
    }

    /// Whether this is a state that the chip can go on from, having run until `now`.
    #[must_use]
    pub fn is_valid(&self, now: Cycle) -> bool {
        let cycle = self.next_cycle();
        (FIRST_CYCLE..self.row_end()).contains(&cycle)
            && self.row_start.checked_add((cycle - FIRST_CYCLE) as Cycle) == Some(now + 1)
            && usize::from(self.drawn) == position_of(cycle)
            && usize::from(self.raster.row) < self.standard.lines()
            && self.fetcher.is_valid(cycle)
            && self.sequencer.is_valid()
    }

    fn next_cycle(&self) -> usize {
        self.cycle.into()
    }

    fn row_end(&self) -> usize {
        FIRST_CYCLE + self.standard.line_cycles()
    }

    /// The machine's count for a cycle of this row, or of one that is `rows` later.
    fn clock_at(&self, rows: usize, cycle: usize) -> Cycle {
        self.row_start + (rows * self.standard.line_cycles() + cycle - FIRST_CYCLE) as Cycle
    }

    /// Brings timing and fetches up to `cycle`, and finishes the rows on the way.
    ///
    /// The parts of this loop are kept out of line: as one function it spends its time on spills.
    pub fn run_until(&mut self, cycle: Cycle, wiring: &mut Wiring) {
        while self.clock_at(0, self.next_cycle()) <= cycle {
            if self.has_whole_row(cycle, wiring.shortcuts) {
                self.run_whole_rows(cycle, wiring);
                continue;
            }
            self.run_span(FIRST_CYCLE + 1 + (cycle - self.row_start) as usize, wiring);
            if self.next_cycle() == self.row_end() {
                self.finish_row(wiring);
            }
        }
    }

    /// Brings the pixels, and so the collisions, up to `cycle` too.
    pub fn draw_until(&mut self, cycle: Cycle, wiring: &mut Wiring) {
        self.run_until(cycle, wiring);
        self.draw(wiring);
    }

    /// Where the next span must end, so that nothing that its fetches depend on changes within it.
    #[inline(always)]
    fn steady_until(&self, shortcuts: bool) -> usize {
        let cycle = self.next_cycle();
        if self.control_written
            || self.light_pen.is_due()
            || self.border.is_about_to_close(cycle)
            || !shortcuts
        {
            cycle + 1
        } else if self.awaits_scroll() && cycle < fetch::G_ACCESSES.end {
            cycle.max(fetch::G_ACCESSES.start) + 1
        } else {
            self.row_end()
        }
    }

    /// The sequencer takes a new XSCROLL along with the next graphics that it is given.
    fn awaits_scroll(&self) -> bool {
        self.sequencer.scroll != self.registers.x_scroll() && !self.border.vertical
    }

    /// Does the work of a span of cycles, which ends by `wanted`. A span of one cycle defines the
    /// chip; a longer one comes to the same under the conditions of [`Self::steady_until`].
    #[inline(never)]
    fn run_span(&mut self, wanted: usize, wiring: &mut Wiring) {
        let span = self.next_cycle()..wanted.min(self.steady_until(wiring.shortcuts));
        let control_written = std::mem::take(&mut self.control_written);
        self.run_cycles::<false>(span.clone(), control_written, wiring);
        if self.light_pen.is_due() {
            self.latch_light_pen(span.start);
        }
    }

    /// For a `WHOLE_ROW` it need not be asked what the span holds.
    #[inline(always)]
    fn run_cycles<const WHOLE_ROW: bool>(
        &mut self,
        span: Range<usize>,
        control_written: bool,
        wiring: &mut Wiring,
    ) {
        self.cycle = span.end as u8;
        // The first half of a cycle goes by before a new bad line is noticed.
        let was_idle = self.fetcher.idle;
        if control_written && span.start != self.turn_of_line() {
            self.compare_line(span.start);
        }
        if span.start <= fetch::RC_STEP_CYCLE {
            self.border
                .run_horizontal(&span, &self.registers, self.raster.row);
            self.run_fetches(&span, was_idle, wiring);
            if self.awaits_scroll() && fetch::G_ACCESSES.contains(&(span.end - 1)) {
                self.draw(wiring);
                self.sequencer.scroll = self.registers.x_scroll();
            }
            self.advance_sprites(&span);
        }
        if span.end > FIRST_SPRITE_START {
            if self.sprite_dma.is_busy(&self.registers) {
                self.run_sprite_dma::<WHOLE_ROW>(&span, &wiring.memory);
            }
            self.sprite_dma
                .overhear_idle::<WHOLE_ROW>(self.standard, &span, &wiring.memory);
            let turn = self.turn_of_line();
            if WHOLE_ROW || span.contains(&turn) {
                self.turn_line(turn, WHOLE_ROW || wiring.shortcuts);
            }
        }
        if control_written {
            self.border.compare_line(&self.registers, self.line());
            self.fetcher.earlier_control = self.registers.control;
        }
    }

    #[inline(never)]
    fn finish_row(&mut self, wiring: &mut Wiring) {
        self.finish_row_inline(wiring);
    }

    #[inline(never)]
    fn finish_any_row(&mut self, wiring: &mut Wiring) {
        self.draw_inline(wiring);
        let line = self.standard.picture_line(self.raster.row);
        wiring.screen.keep_row(self);
        wiring
            .screen
            .finish_row(line, self.border.window(), self.revision);
    }

    #[inline(always)]
    fn finish_row_inline(&mut self, wiring: &mut Wiring) {
        if self.is_plain_row(wiring) {
            self.finish_plain_row(wiring);
        } else {
            self.finish_any_row(wiring);
        }
        self.raster.row = self.next_row();
        self.row_start += self.standard.line_cycles() as Cycle;
        self.cycle = FIRST_CYCLE as u8;
        self.drawn = 0;
        self.border.begin_row();
        self.sprite_dma.begin_row();
        self.sprite_pixels.begin_row(position_of(self.row_end()));
    }
}
