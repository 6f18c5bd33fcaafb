//! What has moved between two frames, and the picture of a moment between them.
//!
//! A pixel is the mean of a few samples. In each, every band and sprite is moved by whole pixels, and
//! they cover each other as in the chip. So sprites that touch show no seam, and flat colours stay exact.
//! All comes from the later frame, but for what has since scrolled out of sight: nothing is seen twice.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::bands::{self, Band};
use super::compare::{Comparer, FREE, OUTSIDE};
use super::shift::Shift;
use super::{Pair, VECTORS, figures, vectors};
use crate::chips::vic::layers::{HEIGHT, Layers, MARGIN, Plane, Strip};
use crate::chips::vic::sources::{BORDER, FOREGROUND, LANES, mask_of};
use crate::chips::vic::{PICTURE_WIDTH, SAMPLES, Screen};

/// A line of sources, with room for the sprites that stick out of it.
type Line = [u8; MARGIN + PICTURE_WIDTH + MARGIN];

pub struct Scene {
    level: Level,
    bands: Vec<Band>,
    /// In the lines of the bands.
    marks: Plane,
    figures: Vec<Shift>,
}

/// A figure at the picture's moment.
struct Actor<'a> {
    sprite: usize,
    top: isize,
    strips: &'a [Strip],
    samples: [Shift; SAMPLES],
    /// Those that any sample has it in, or the frame itself.
    lines: Range<isize>,
    has_moved: bool,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            level: Level::new(),
            bands: Vec::new(),
            marks: Plane::filled(OUTSIDE),
            figures: Vec::new(),
        }
    }
}

impl Scene {
    pub fn study(&mut self, pair: Pair) {
        let level = self.level;
        self.bands = bands::find(level, pair);
        for band in &self.bands {
            Comparer { level, pair }.mark(band, &mut self.marks);
        }
        self.figures = figures::shifts(pair);
    }

    /// Draws the moment that is `lag` before the later frame of the pair that was studied.
    pub fn draw(&self, pair: Pair, lag: isize, screen: &mut Screen) {
        dispatch!(self.level, simd => self.draw_lines(simd, pair, lag, screen));
    }

    #[inline(always)]
    fn draw_lines<S: Simd>(&self, simd: S, pair: Pair, lag: isize, screen: &mut Screen) {
        let (actors, mut here) = (self.actors(pair.after, lag), Vec::new());
        let (mut grounds, mut lines): ([Line; SAMPLES], [Line; SAMPLES]) =
            ([[0; _]; _], [[0; _]; _]);
        let mut bands = self.bands.iter().peekable();
        for line in 0..HEIGHT {
            here.clear();
            here.extend((actors.iter()).filter(|it| it.lines.contains(&line.cast_signed())));
            bands.next_if(|band| band.lines.end == line);
            let band = bands.peek().filter(|band| band.lines.start <= line);
            if band.is_none() && !here.iter().any(|actor| actor.has_moved) {
                screen.copy(pair.after, line);
                continue;
            }
            let offsets = band.map_or([Shift::NONE; _], |band| band.shift.samples(lag));
            // Samples that are moved alike have the same ground.
            let mut owners = [0; SAMPLES];
            for (sample, &offset) in offsets.iter().enumerate() {
                owners[sample] = offsets.iter().take_while(|&&it| it != offset).count();
                let ground = &mut grounds[sample][MARGIN..][..PICTURE_WIDTH];
                match band {
                    _ if owners[sample] != sample => {}
                    Some(band) => self.scroll(simd, pair, band, line, offset, ground),
                    None => {
                        ground.copy_from_slice(&pair.after.graphics.at(0, line)[..PICTURE_WIDTH]);
                    }
                }
            }
            let mut samples = owners.map(|owner| &grounds[owner]);
            if !here.is_empty() {
                for (sample, (ground, sources)) in samples.iter().zip(&mut lines).enumerate() {
                    *sources = **ground;
                    for actor in &here {
                        actor.draw(simd, sample, line, ground, sources);
                    }
                }
                samples = lines.each_ref();
            }
            screen.mix(pair.after, line, samples.map(|it| &it[MARGIN..]));
        }
    }

    /// The one that is in front comes last.
    fn actors<'a>(&self, layers: &'a Layers, lag: isize) -> Vec<Actor<'a>> {
        let figures = layers.figures.iter().zip(&self.figures);
        let actors = figures.map(|(figure, shift)| {
            let (top, strips, samples) = (figure.top, layers.strips(figure), shift.samples(lag));
            let (least, most) = (samples.iter()).fold((0, 0), |(least, most), offset| {
                (offset.y.min(least), offset.y.max(most))
            });
            Actor {
                sprite: figure.sprite,
                top,
                strips,
                samples,
                lines: top - most..top + strips.len().cast_signed() - least,
                has_moved: samples != [Shift::NONE; _],
            }
        });
        let mut actors: Vec<_> = actors.collect();
        actors.sort_by_key(|actor| Reverse(actor.sprite));
        actors
    }

    /// Fills a line of a band with the graphics that are `offset` further on in the later frame.
    #[inline(always)]
    fn scroll<S: Simd>(
        &self,
        simd: S,
        pair: Pair,
        band: &Band,
        line: usize,
        offset: Shift,
        ground: &mut [u8],
    ) {
        let unmoved = pair.after.graphics.at(0, line);
        let frames = [pair.before, pair.after];
        let moved = |frame: usize, x, y| match band.line_at(line, y) {
            Some(line) => [frames[frame].graphics.at(x, line), self.marks.at(x, line)],
            None => [unmoved, &[OUTSIDE; PICTURE_WIDTH]],
        };
        let lines = [
            moved(0, offset.x - band.shift.x, offset.y - band.shift.y),
            moved(1, offset.x, offset.y),
            [unmoved, self.marks.at(0, line)],
        ]
        .map(|it| it.map(vectors));
        for (vector, ground) in (0..VECTORS).zip(ground.as_chunks_mut::<LANES>().0) {
            let load =
                |line: usize, plane: usize| u8x32::from_slice(simd, &lines[line][plane][vector]);
            let is = |line, mark: u8| load(line, 1).simd_eq(mark);
            let unmoved = load(2, 0);
            let earlier = (is(1, OUTSIDE) & is(0, FREE)).select(load(0, 0), unmoved);
            let moved = is(1, FREE).select(load(1, 0), earlier);
            is(2, FREE).select(moved, unmoved).store_slice(ground);
        }
    }
}

impl Actor<'_> {
    #[inline(always)]
    fn draw<S: Simd>(
        &self,
        simd: S,
        sample: usize,
        line: usize,
        ground: &Line,
        sources: &mut Line,
    ) {
        let offset = self.samples[sample];
        let row = line.wrapping_add_signed(offset.y - self.top);
        let Some(strip) = self.strips.get(row) else {
            return;
        };
        let mut x = MARGIN.wrapping_add_signed(strip.x - offset.x);
        let (mut high, mut low) = (strip.high, strip.low);
        let colour = |value: usize| u8x32::splat(simd, strip.colours[value - 1]);
        let hidden_by = if strip.is_behind { FOREGROUND } else { 0 };
        while high | low != 0 && x < MARGIN + PICTURE_WIDTH {
            let is_high = mask_of(simd, ((high >> LANES) as u32).to_be_bytes());
            let is_low = mask_of(simd, ((low >> LANES) as u32).to_be_bytes());
            let ground = u8x32::from_slice(simd, &ground[x..][..LANES]);
            let own = is_low.select(is_high.select(colour(3), colour(1)), colour(2));
            // A sprite that is behind the graphics still hides the sprites behind it.
            let is_hidden = ground.simd_eq(BORDER) | (ground & hidden_by).simd_ne(0);
            let sources = &mut sources[x..][..LANES];
            (is_high | is_low)
                .select(
                    is_hidden.select(ground, own),
                    u8x32::from_slice(simd, sources),
                )
                .store_slice(sources);
            (high, low, x) = (high << LANES, low << LANES, x + LANES);
        }
    }
}
