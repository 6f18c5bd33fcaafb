//! The picture: turns a finished row's sources into XRGB8888. Nothing here feeds back.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32, u16x16};
use zerocopy::IntoBytes;

use super::layers::{Layers, Sketch};
use super::picture::{Look, PICTURE_WIDTH, Picture};
use super::sequencer::{CELLS, Cells, Sequencer};
use super::sources::{BORDER, FOREGROUND, LANES, REGISTER, Row};
use super::{Revision, Standard, Vic, overlap};

pub(super) const VISIBLE: Range<usize> = 16..16 + PICTURE_WIDTH;

const LIGHT_GREY: usize = 15;
/// How many lines of sources [`Screen::mix`] takes the mean of.
pub const SAMPLES: usize = 4;

/// The blue, green and red of each colour.
type Channels = [[u8; 16]; 3];

/// A write to a colour register, and the first position that shows it.
#[derive(Clone)]
pub(super) struct ColourChange {
    position: usize,
    register: u8,
    colour: u8,
}

/// What gives a row's sources their colours.
pub(super) struct Colouring<'a> {
    /// The colour registers at the row's start.
    pub colours: [u8; 16],
    pub changes: &'a [ColourChange],
    pub revision: Revision,
}

impl Colouring<'_> {
    pub fn at(&self, position: usize) -> [u8; 16] {
        let mut colours = self.colours;
        for change in self.changes.iter().take_while(|it| it.position <= position) {
            colours[usize::from(change.register)] = change.colour;
        }
        colours
    }
}

/// The smallest rectangle of the picture outside which there is only border.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub left: usize,
    pub right: usize,
    pub top: usize,
    pub bottom: usize,
}

impl Opening {
    const NONE: Self = Self {
        left: usize::MAX,
        right: 0,
        top: usize::MAX,
        bottom: 0,
    };

    fn include(&mut self, line: usize, positions: Range<usize>) {
        if !positions.is_empty() {
            self.left = self.left.min(positions.start - VISIBLE.start);
            self.right = self.right.max(positions.end - VISIBLE.start);
            (self.top, self.bottom) = (self.top.min(line), line + 1);
        }
    }
}

pub struct Screen {
    opening: Opening,
    sources: Row,
    cover: Row,
    /// The colour registers at the row's start.
    colours: [u8; 16],
    changes: Vec<ColourChange>,
    palette: [u32; 16],
    channels: Channels,
    /// They add up to `channels`.
    shares: [Channels; SAMPLES],
    /// While there are any, a frame with a picture goes into them instead.
    pub layers: Option<Box<Layers>>,
    pub picture: Picture,
    is_on: bool,
    pub(super) level: Level,
}

impl Screen {
    #[must_use]
    pub fn new(palette: &[u32; 16]) -> Self {
        let mut screen = Self {
            opening: Opening::NONE,
            sources: Row::EMPTY,
            cover: Row::EMPTY,
            colours: [0; 16],
            changes: Vec::with_capacity(Standard::Ntsc.line_cycles() + 1),
            palette: [0; 16],
            channels: [[0; 16]; 3],
            shares: [[[0; 16]; 3]; _],
            layers: None,
            picture: Picture::new(),
            is_on: false,
            level: Level::new(),
        };
        screen.set_palette(palette);
        screen
    }

    pub fn set_palette(&mut self, palette: &[u32; 16]) {
        self.picture.forget();
        self.palette = palette.map(|colour| colour & 0xFF_FFFF);
        self.channels =
            [0, 1, 2].map(|channel| palette.map(|colour| colour.to_le_bytes()[channel]));
        self.shares = std::array::from_fn(|sample| {
            let share = |level| ((usize::from(level) + sample) / SAMPLES) as u8;
            self.channels.map(|levels| levels.map(share))
        });
    }

    #[must_use]
    pub fn opening(&self) -> Opening {
        self.opening
    }

    pub(super) fn begin_frame(&mut self, colours: [u8; 16], is_on: bool) {
        self.opening = Opening::NONE;
        self.changes.clear();
        (self.colours, self.is_on) = (colours, is_on);
        if let Some(layers) = &mut self.layers {
            layers.begin_frame();
        }
    }

    pub(super) fn is_on(&self) -> bool {
        self.is_on
    }

    /// The row's sources, a row of zeros for the sprites to mark, and where else they are wanted.
    pub(super) fn rows(&mut self) -> (&mut Row, &mut Row, Option<&mut Sketch>) {
        let layers = self.layers.as_mut().filter(|_| self.is_on);
        let sketch = layers.map(|layers| &mut layers.sketch);
        (&mut self.sources, &mut self.cover, sketch)
    }

    #[inline(always)]
    pub(super) fn keep_row(&mut self, vic: &Vic) {
        if let Some(layers) = self.layers.as_mut().filter(|_| self.is_on) {
            let colouring = Colouring {
                colours: self.colours,
                changes: &self.changes,
                revision: vic.revision,
            };
            layers.keep_row(vic, &mut self.sources, &colouring);
        }
    }

    /// Shows a line of `layers` as it is.
    pub fn copy(&mut self, layers: &Layers, line: usize) {
        let (pixels, colouring) = (self.picture.line_mut(line, true), layers.colouring(line));
        let (samples, shares) = ([layers.whole(line)], std::array::from_ref(&self.channels));
        dispatch!(self.level, simd => paint(simd, samples, &colouring, shares, &self.palette, pixels));
    }

    /// Shows the mean of some lines of sources, in the colours that `layers` has for the line.
    pub fn mix(&mut self, layers: &Layers, line: usize, samples: [&[u8]; SAMPLES]) {
        let (pixels, colouring) = (self.picture.line_mut(line, true), layers.colouring(line));
        dispatch!(self.level, simd => paint(simd, samples, &colouring, &self.shares, &self.palette, pixels));
    }

    pub(super) fn change_colour(&mut self, position: usize, register: u8, colour: u8) {
        if self.is_on {
            self.changes.push(ColourChange {
                position,
                register,
                colour,
            });
        }
    }

    /// Whether the row keeps its colours, and goes straight into the picture if anywhere.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.changes.is_empty() && (self.layers.is_none() || !self.is_on)
    }

    #[inline(always)]
    pub(super) fn show_border(&mut self, lines: impl Iterator<Item = usize>) {
        if self.is_on {
            lines.for_each(|line| self.picture.fill(line, self.colours[0], &self.palette));
        }
    }

    /// Of a row that [is plain](Self::is_plain).
    #[inline(always)]
    pub(super) fn look(&self, window: &Range<usize>, sequencer: &Sequencer) -> Look {
        Look::new(&self.colours, window, sequencer)
    }

    /// Stands for drawing a row that [is plain](Self::is_plain) and for [`Self::finish_row`].
    #[inline(never)]
    pub(super) fn show_cells(
        &mut self,
        line: usize,
        window: Range<usize>,
        sequencer: &Sequencer,
        cells: &Cells,
    ) {
        self.opening.include(line, overlap(&window, VISIBLE));
        let look = self.look(&window, sequencer);
        if !self.picture.shows(line, look, cells) {
            dispatch!(self.level, simd => {
                if !window.is_empty() {
                    sequencer.draw_vectors(simd, 0..CELLS, cells, &mut self.sources);
                }
                self.show(simd, line, window, Revision::Old);
                self.picture.remember(line, look, cells);
            });
        }
    }

    /// Lays the border around `window`, and shows the row as `line` of the picture.
    pub(super) fn finish_row(
        &mut self,
        line: Option<usize>,
        window: Range<usize>,
        revision: Revision,
    ) {
        if let Some(line) = line.filter(|_| self.is_on) {
            self.opening.include(line, overlap(&window, VISIBLE));
            if self.layers.is_none() {
                dispatch!(self.level, simd => self.show(simd, line, window, revision));
            }
        }
        for change in self.changes.drain(..) {
            self.colours[usize::from(change.register)] = change.colour;
        }
    }

    #[inline(always)]
    fn show<S: Simd>(&mut self, simd: S, line: usize, window: Range<usize>, revision: Revision) {
        if window.is_empty() && self.changes.is_empty() {
            return self.picture.fill(line, self.colours[0], &self.palette);
        }
        let pixels = self.picture.line_mut(line, !self.changes.is_empty());
        lay_border(&mut self.sources, &window);
        let colouring = Colouring {
            colours: self.colours,
            changes: &self.changes,
            revision,
        };
        let samples = [&self.sources.0[VISIBLE.start..]];
        let shares = std::array::from_ref(&self.channels);
        paint(simd, samples, &colouring, shares, &self.palette, pixels);
    }
}

#[inline(always)]
pub(super) fn lay_border(sources: &mut Row, window: &Range<usize>) {
    // Of a fixed length, these fills need no calls.
    const WIDEST: usize = 48;
    if window.is_empty() {
        return sources.0[VISIBLE].fill(BORDER);
    }
    if let Some(left) = window.start.checked_sub(WIDEST) {
        sources.0[left..][..WIDEST].fill(BORDER);
    }
    if window.end < VISIBLE.end {
        sources.0[window.end..][..WIDEST].fill(BORDER);
    }
}

/// Colours a line, and runs over into the next. Each of its `samples` gives its share of a pixel.
#[inline(always)]
fn paint<S: Simd, const N: usize>(
    simd: S,
    samples: [&[u8]; N],
    colouring: &Colouring,
    shares: &[Channels; N],
    palette: &[u32; 16],
    pixels: &mut [u32],
) {
    let (mut colours, mut x) = (colouring.colours, 0);
    for change in colouring.changes {
        let end = change.position.clamp(VISIBLE.start, VISIBLE.end) - VISIBLE.start;
        look_up(simd, x..end, samples, colours, shares, palette, pixels);
        // HMOS chips show a grey dot where the register is read as it is written (VICII/greydot).
        if colouring.revision == Revision::New && VISIBLE.contains(&(change.position - 1)) {
            let source = samples[0][end - 1] & !FOREGROUND;
            if source == REGISTER + change.register {
                pixels[end - 1] = palette[LIGHT_GREY];
            }
        }
        colours[usize::from(change.register)] = change.colour;
        x = end;
    }
    look_up(
        simd,
        x..PICTURE_WIDTH,
        samples,
        colours,
        shares,
        palette,
        pixels,
    );
}

/// Sixteen bytes, ready to be looked up.
#[inline(always)]
fn table<S: Simd>(simd: S, bytes: &[u8; 16]) -> u8x32<S> {
    u8x32::block_splat(u8x16::from_slice(simd, bytes))
}

/// Colours the pixels in `range`, and up to a vector's worth after them.
#[inline(always)]
fn look_up<S: Simd, const N: usize>(
    simd: S,
    range: Range<usize>,
    samples: [&[u8]; N],
    colours: [u8; 16],
    shares: &[Channels; N],
    palette: &[u32; 16],
    pixels: &mut [u32],
) {
    // Without vectors, as on armv7, one table of whole pixels takes a fifth of the instructions.
    if N == 1 && simd.level().is_fallback() {
        let both = [*palette, colours.map(|it| palette[usize::from(it & 0x0F)])];
        let sources = &samples[0][range.start..][..range.len()];
        for (pixel, source) in pixels[range.start..].iter_mut().zip(sources) {
            *pixel = both.as_flattened()[usize::from(source & (REGISTER | 0x0F))];
        }
        return;
    }
    let (colours, vectors) = (table(simd, &colours), range.len().div_ceil(LANES));
    let samples = samples.map(|sources| &sources[range.start..].as_chunks::<LANES>().0[..vectors]);
    let pixels = &mut pixels[range.start..].as_chunks_mut::<LANES>().0[..vectors];
    let none = u8x32::splat(simd, 0);
    for (vector, pixels) in pixels.iter_mut().enumerate() {
        let mut sums = [none; 3];
        for (sources, channels) in samples.iter().zip(shares) {
            let sources = u8x32::from_slice(simd, &sources[vector]);
            let index = sources & 0x0F;
            let is_register = (sources & REGISTER).simd_eq(REGISTER);
            let colour = is_register.select(colours.swizzle_dyn_within_blocks(index), index);
            for (sum, levels) in sums.iter_mut().zip(channels) {
                *sum += table(simd, levels).swizzle_dyn_within_blocks(colour);
            }
        }
        let [blue, green, red] = sums;
        let (low, high) = (blue.interleave(green), red.interleave(none));
        let halves = pixels.as_mut_bytes().as_chunks_mut::<{ 2 * LANES }>().0;
        for (half, (low, high)) in halves.iter_mut().zip([(low.0, high.0), (low.1, high.1)]) {
            let (left, right) = low
                .bitcast::<u16x16<S>>()
                .interleave(high.bitcast::<u16x16<S>>());
            left.to_bytes().combine(right.to_bytes()).store_slice(half);
        }
    }
}
