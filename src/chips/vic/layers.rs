//! A frame with its graphics and its sprites kept apart, in place of a picture. Nothing here feeds back.

use std::ops::Range;

use super::canvas::Stroke;
use super::picture::PICTURE_WIDTH;
use super::registers::each_sprite;
use super::screen::{ColourChange, Colouring, VISIBLE, lay_border};
use super::sources::{BORDER, LANES, REGISTER, Row, SPRITE, SPRITE_MULTICOLOUR};
use super::{Revision, Standard, Vic};

/// Only machines of 50 frames a second are kept in layers.
pub const HEIGHT: usize = Standard::Pal.picture_height();
/// A line of sources can be read from so far to its left, and to so far past its end.
pub const MARGIN: usize = 2 * LANES;

/// A source for each pixel of the picture.
pub struct Plane(Vec<u8>);

impl Plane {
    #[must_use]
    pub fn filled(source: u8) -> Self {
        Self(vec![source; HEIGHT * PICTURE_WIDTH + 2 * MARGIN])
    }

    /// All from the pixel `x` of a line on.
    #[inline(always)]
    #[must_use]
    pub fn at(&self, x: isize, line: usize) -> &[u8] {
        &self.0[(MARGIN + line * PICTURE_WIDTH).wrapping_add_signed(x)..]
    }

    #[inline(always)]
    pub fn line_mut(&mut self, line: usize) -> &mut [u8] {
        &mut self.0[MARGIN + line * PICTURE_WIDTH..][..PICTURE_WIDTH]
    }
}

#[derive(Clone, Default)]
pub struct Line {
    pub x_scroll: u8,
    /// How many lines ago a row of characters began. From 8 on, the chip is idle.
    pub in_row: u8,
    has_sprites: bool,
    colours: [u8; 16],
    changes: Range<usize>,
}

/// One line of a sprite, with its first pixel in the highest bit of two planes.
#[derive(Clone, Copy, Default)]
pub struct Strip {
    pub x: isize,
    pub high: u64,
    pub low: u64,
    /// Those of the pixel values 1 to 3.
    pub colours: [u8; 3],
    pub is_behind: bool,
}

/// One use of a sprite. A multiplexer makes several in a frame.
#[derive(Clone)]
pub struct Figure {
    pub sprite: usize,
    /// A line of the picture, or one above it.
    pub top: isize,
    strips: Range<usize>,
}

/// What the sprites have done in the row that is being drawn.
pub struct Sketch {
    /// The row's sources up to `bare_until`, as they were before any sprite.
    bare: Row,
    bare_until: usize,
    strips: [Option<Strip>; 8],
}

impl Sketch {
    /// Sprites are about to be drawn up to `end`.
    pub fn keep_graphics(&mut self, sources: &Row, end: usize) {
        let new = self.bare_until.min(end)..end;
        self.bare.0[new.clone()].copy_from_slice(&sources.0[new]);
        self.bare_until = end;
    }

    /// A write to a register may cut a sprite's line into several strokes.
    #[inline(never)]
    pub fn add(&mut self, sprite: usize, stroke: Stroke, behind: u8) {
        let x = stroke.position.cast_signed() - VISIBLE.start.cast_signed();
        let strip = self.strips[sprite].get_or_insert(Strip {
            x,
            is_behind: behind >> sprite & 1 != 0,
            ..Strip::default()
        });
        let offset = x.abs_diff(strip.x) as u32;
        strip.high |= stroke.high.unbounded_shr(offset);
        strip.low |= stroke.low.unbounded_shr(offset);
    }
}

pub struct Layers {
    /// With the border, and without the sprites.
    pub graphics: Plane,
    pub lines: Vec<Line>,
    /// In the order in which they begin.
    pub figures: Vec<Figure>,
    /// With the sprites, in the lines that have any.
    whole: Plane,
    strips: [Vec<Strip>; 8],
    changes: Vec<ColourChange>,
    revision: Revision,

    pub(super) sketch: Sketch,
    /// The figure that each sprite is showing.
    showing: [Option<usize>; 8],
    /// The sprites that have fetched their first line.
    at_top: u8,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            graphics: Plane::filled(BORDER),
            lines: vec![Line::default(); HEIGHT],
            figures: Vec::new(),
            whole: Plane::filled(BORDER),
            strips: Default::default(),
            changes: Vec::new(),
            revision: Revision::default(),
            sketch: Sketch {
                bare: Row::EMPTY,
                bare_until: 0,
                strips: [None; 8],
            },
            showing: [None; 8],
            at_top: 0,
        }
    }
}

impl Layers {
    #[must_use]
    pub fn strips(&self, figure: &Figure) -> &[Strip] {
        &self.strips[figure.sprite][figure.strips.clone()]
    }

    /// The sources of a line as the chip shows it.
    #[must_use]
    pub fn whole(&self, line: usize) -> &[u8] {
        if self.lines[line].has_sprites {
            self.whole.at(0, line)
        } else {
            self.graphics.at(0, line)
        }
    }

    pub(super) fn colouring(&self, line: usize) -> Colouring<'_> {
        let line = &self.lines[line];
        Colouring {
            colours: line.colours,
            changes: &self.changes[line.changes.clone()],
            revision: self.revision,
        }
    }

    pub(super) fn begin_frame(&mut self) {
        self.figures.clear();
        self.changes.clear();
        self.strips.iter_mut().for_each(Vec::clear);
        self.lines.fill(Line::default());
        (self.sketch.bare_until, self.sketch.strips) = (0, [None; 8]);
        (self.showing, self.at_top) = ([None; 8], 0);
    }

    /// Takes in the row that `vic` has just finished.
    #[inline(never)]
    pub(super) fn keep_row(&mut self, vic: &Vic, sources: &mut Row, colouring: &Colouring) {
        let bare_until = std::mem::take(&mut self.sketch.bare_until);
        if let Some(line) = vic.standard.picture_line(vic.raster.row) {
            self.keep_line(vic, line, sources, bare_until);
            let first_change = self.changes.len();
            self.changes.extend_from_slice(colouring.changes);
            self.lines[line].changes = first_change..self.changes.len();
            (self.lines[line].colours, self.revision) = (colouring.colours, colouring.revision);
        }
        if bare_until != 0 || self.showing != [None; 8] {
            let first_line = vic.standard.first_picture_line().cast_signed();
            self.keep_strips(
                usize::from(vic.raster.row).cast_signed() - first_line,
                colouring,
            );
        }
        let at_top = vic.sprite_dma.at_top();
        for sprite in each_sprite(at_top & !std::mem::replace(&mut self.at_top, at_top)) {
            self.showing[sprite] = None;
        }
    }

    fn keep_line(&mut self, vic: &Vic, line: usize, sources: &mut Row, bare_until: usize) {
        let window = vic.border.window();
        let above = line.checked_sub(1).map(|above| self.lines[above].in_row);
        let kept = &mut self.lines[line];
        kept.x_scroll = vic.sequencer.scroll;
        kept.in_row = if vic.fetcher.has_begun_row() {
            0
        } else {
            above.map_or(u8::MAX, |above| above.saturating_add(1))
        };
        kept.has_sprites = bare_until != 0 && !window.is_empty();
        if kept.has_sprites {
            lay_border(sources, &window);
            (self.whole.line_mut(line)).copy_from_slice(&sources.0[VISIBLE]);
            sources.0[..bare_until].copy_from_slice(&self.sketch.bare.0[..bare_until]);
        }
        lay_border(sources, &window);
        (self.graphics.line_mut(line)).copy_from_slice(&sources.0[VISIBLE]);
    }

    fn keep_strips(&mut self, line: isize, colouring: &Colouring) {
        for (sprite, strips) in self.strips.iter_mut().enumerate() {
            let Some(mut strip) = self.sketch.strips[sprite].take() else {
                self.showing[sprite] = None;
                continue;
            };
            let colours = colouring.at(VISIBLE.start.wrapping_add_signed(strip.x));
            let sources = [
                SPRITE_MULTICOLOUR,
                SPRITE + sprite as u8,
                SPRITE_MULTICOLOUR + 1,
            ];
            strip.colours = sources.map(|source| colours[usize::from(source - REGISTER)]);
            let figure = *self.showing[sprite].get_or_insert_with(|| {
                self.figures.push(Figure {
                    sprite,
                    top: line,
                    strips: strips.len()..strips.len(),
                });
                self.figures.len() - 1
            });
            strips.push(strip);
            self.figures[figure].strips.end = strips.len();
        }
    }
}
