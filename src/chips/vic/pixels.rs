//! The pixel stage: graphics, then sprites over them, up to where the timing has come.

use std::ops::Range;

use super::canvas::Canvas;
use super::sequencer::END;
use super::sprite_pixels::COLLISIONS;
use super::{FIRST_CYCLE, Vic, Wiring, position_of};
use crate::chips::{Cycle, NEVER};

impl Vic {
    #[inline(never)]
    pub(super) fn draw(&mut self, wiring: &mut Wiring) {
        self.draw_inline(wiring);
    }

    #[inline(always)]
    pub(super) fn draw_inline(&mut self, wiring: &mut Wiring) {
        let mut positions = usize::from(self.drawn)..position_of(self.next_cycle());
        if positions.is_empty() {
            return;
        }
        self.drawn = positions.end as u16;
        while self.pixels_settling && !positions.is_empty() {
            self.draw_settling(positions.start, wiring);
            positions.start += 8;
        }
        self.draw_steady(positions, wiring);
    }

    /// Draws the eight pixels in which a register's new value takes effect.
    #[inline(never)]
    fn draw_settling(&mut self, start: usize, wiring: &mut Wiring) {
        let (mode, mut drawn) = (self.registers.mode(), start);
        if !self.falling_mode.is_empty() {
            drawn += 1;
            self.draw_steady(start..drawn, wiring);
            self.sequencer.let_go(self.falling_mode);
        }
        // A sprite's X alone is taken up last.
        let shapes = &self.registers.sprite_shapes;
        let only_moves =
            self.sequencer.has_settled(mode) && self.sprite_pixels.shapes.look_like(shapes);
        let first = if only_moves && wiring.shortcuts { 8 } else { 4 };
        for pixel in first..9 {
            self.draw_steady(drawn..start + pixel, wiring);
            self.sequencer.settle(pixel, mode, self.revision);
            self.sprite_pixels
                .settle(pixel, &self.registers.sprite_shapes, self.revision);
            drawn = start + pixel;
        }
        self.falling_mode = self.sequencer.still_set(mode);
        self.pixels_settling = !self.falling_mode.is_empty();
    }

    /// Draws `positions`, in which no register changes.
    #[inline(always)]
    fn draw_steady(&mut self, positions: Range<usize>, wiring: &mut Wiring) {
        let is_seen = !wiring.shortcuts
            || wiring.screen.is_on()
                && self.border.window().start < positions.end
                && self.standard.picture_line(self.raster.row).is_some();
        let shows_graphics = is_seen || self.sprite_pixels.awaits_graphics();
        if positions.start < END {
            let ends_row = positions.end >= END;
            // Graphics that nobody sees or collides with leave nothing behind at their end.
            if shows_graphics || !ends_row {
                let level = wiring.screen.level;
                let (cells, sources) = (&self.fetcher.cells, wiring.screen.rows().0);
                self.sequencer
                    .draw(positions.clone(), cells, sources, level, wiring.shortcuts);
            }
            if ends_row {
                self.end_graphics();
            }
        }
        if self.sprite_pixels.live != 0 {
            self.draw_sprites(positions, shows_graphics, wiring);
        }
    }

    #[inline(always)]
    pub(super) fn end_graphics(&mut self) {
        self.sequencer.end_row();
        self.fetcher.cells.end_row();
    }

    #[inline(never)]
    fn draw_sprites(&mut self, positions: Range<usize>, shows_graphics: bool, wiring: &mut Wiring) {
        let (pixels, level) = (&mut self.sprite_pixels, wiring.screen.level);
        let (sources, cover, mut sketch) = wiring.screen.rows();
        if let Some(sketch) = &mut sketch {
            sketch.keep_graphics(sources, positions.end);
        }
        let mut canvas = Canvas {
            matters: shows_graphics || pixels.awaits_sprites() || sketch.is_some(),
            sources,
            cover,
            sketch,
            behind: pixels.shapes.behind,
            known: pixels.collisions,
            cleared_until: pixels.cleared_until,
            hits: [(0, usize::MAX); 2],
            level,
            shortcuts: wiring.shortcuts,
        };
        pixels.draw(&positions, &self.sprite_dma, self.standard, &mut canvas);
        if canvas.matters {
            canvas.cover.0[positions].fill(0);
        }
        for (index, (sprites, position)) in canvas.hits.into_iter().enumerate() {
            if sprites != 0 {
                if self.sprite_pixels.collisions[index] == 0 {
                    self.interrupts
                        .raise(COLLISIONS[index], self.clock_of(position));
                }
                self.sprite_pixels.collisions[index] |= sprites;
            }
        }
    }

    fn clock_of(&self, position: usize) -> Cycle {
        self.clock_at(0, FIRST_CYCLE + position / 8)
    }

    /// No sprite shows a pixel that has not been drawn before this cycle.
    pub(super) fn next_sprite_pixel(&self) -> Cycle {
        let (drawn, dma) = (usize::from(self.drawn), &self.sprite_dma);
        if self.pixels_settling {
            return self.clock_of(drawn);
        }
        let display_cycle = self.standard.sprite_display_cycle();
        let starting =
            dma.fetching & !dma.displayed | self.registers.sprites_starting(self.raster.row);
        let mut next = if starting != 0 && self.next_cycle() <= display_cycle {
            self.clock_at(0, display_cycle)
        } else if self.sprite_pixels.live != 0 {
            self.clock_at(1, FIRST_CYCLE)
        } else {
            self.rows_until_sprite(u8::MAX)
                .map_or(NEVER, |rows| self.clock_at(rows, display_cycle))
        };
        if let Some(position) = self.sprite_pixels.next_pixel(drawn, self.standard) {
            next = next.min(self.clock_of(position));
        }
        next
    }
}
