//! The graphics sequencer, which shifts fetched bytes out as pixels in one of eight modes.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::Revision;
use super::registers::Mode;
use super::sources::{BACKGROUND, BLACK, FOREGROUND, LANES, Row, mask_of, planes_of_pairs, spread};

/// One for each cycle from the row's start to past the picture's right edge.
pub const CELLS: usize = 51;
pub const END: usize = 8 * CELLS;
/// The cells and some more, to fill whole vectors.
const PADDED: usize = 64;
/// In text modes, the bit of the colour that asks for multicolour.
const MULTICOLOUR_CELL: u8 = 0x08;

/// What the sequencer loads in each cycle of the row.
#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Cells {
    pub graphics: [u8; PADDED],
    pub matrix: [u8; PADDED],
    pub colour: [u8; PADDED],
}

impl Cells {
    #[inline(always)]
    pub fn fill(&mut self, cells: Range<usize>, graphics: u8, matrix: u8, colour: u8) {
        self.graphics[cells.clone()].fill(graphics);
        self.matrix[cells.clone()].fill(matrix);
        self.colour[cells].fill(colour);
    }

    /// Outside the display there are no graphics, but the last colours stay (VICII/border).
    #[inline(always)]
    pub fn blank(&mut self, cells: Range<usize>, last_shown: usize) {
        self.fill(cells, 0, self.matrix[last_shown], self.colour[last_shown]);
    }

    /// Inlined as vectors, where `==` would be a call.
    #[inline(always)]
    pub fn equals(&self, other: &Self) -> bool {
        let pairs = self.as_bytes().iter().zip(other.as_bytes());
        pairs.fold(0, |differences, (own, other)| differences | own ^ other) == 0
    }

    /// All have been drawn, and only the last colours are kept for the next row.
    pub fn end_row(&mut self) {
        self.blank(0..PADDED, CELLS - 1);
    }
}

/// The cell that is being shifted out.
#[derive(Clone, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
struct Shifter {
    graphics: u8,
    matrix: u8,
    colour: u8,
    /// The two bits of the latest pixel.
    pixel: u8,
    /// The next pixel is the second of a multicolour pair.
    in_pair: bool,
}

impl Shifter {
    #[inline(always)]
    fn loaded(cells: &Cells, cell: usize) -> Self {
        Self {
            graphics: cells.graphics[cell],
            matrix: cells.matrix[cell],
            colour: cells.colour[cell],
            pixel: 0,
            in_pair: false,
        }
    }
}

#[derive(Clone, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Sequencer {
    shifter: Shifter,
    /// The pixel of each cycle in which a cell is loaded.
    pub scroll: u8,
    /// The mode that picks the colours.
    mode: Mode,
    /// MCM as the shifter has it, which is later.
    pairs_bits: bool,
}

/// The sources of a cell's four pixel values.
#[inline(always)]
fn sources(mode: Mode, matrix: u8, colour: u8) -> [u8; 4] {
    let (high, low) = (matrix >> 4, matrix & 0x0F);
    let bits = [Mode::ECM, Mode::BMM, Mode::MCM].map(|bit| mode.contains(bit));
    let [s0, s1, s2, s3] = match bits {
        [false, false, false] => [BACKGROUND, BACKGROUND, colour, colour],
        [false, false, true] => [BACKGROUND, BACKGROUND + 1, BACKGROUND + 2, colour & 0x07],
        [false, true, false] => [low, low, high, high],
        [false, true, true] => [BACKGROUND, high, low, colour],
        [true, false, false] => {
            let background = BACKGROUND + (matrix >> 6);
            [background, background, colour, colour]
        }
        [true, ..] => [BLACK; 4],
    };
    [s0, s1, s2 | FOREGROUND, s3 | FOREGROUND]
}

#[inline(always)]
fn may_pair(mode: Mode, colour: u8) -> bool {
    mode.contains(Mode::BMM) || colour & MULTICOLOUR_CELL != 0
}

impl Sequencer {
    pub fn is_valid(&self) -> bool {
        self.scroll < 8
    }

    /// What decides how whole cells are drawn.
    pub fn setting(&self) -> u16 {
        u16::from_le_bytes([self.mode.bits(), self.scroll])
    }

    /// Takes up a new mode piece by piece, before `pixel` of the cycle after the write; 8 is the
    /// end of that cycle (VICII/videomode, `VICII/vicii_timing`).
    ///
    /// BMM and ECM fall more slowly than they rise: at 6 against 4 in the 6569, and at 9 against 8
    /// in the 8565, where [`Self::let_go`] finishes the work.
    pub fn settle(&mut self, pixel: usize, mode: Mode, revision: Revision) {
        let falling_mcm = Mode::MCM - mode;
        match (pixel, revision) {
            (4, Revision::Old) => self.mode = (self.mode - Mode::MCM) | mode,
            // Empirical: when both fall, the 6569's pictures show ECM alone for a pixel.
            (5, Revision::Old) if self.mode.contains(Mode::ECM) && !mode.contains(Mode::ECM) => {
                self.mode &= mode | Mode::ECM;
            }
            (6, Revision::Old) => self.mode = mode,
            // Empirical: MCM falls at 4 in some 8565s and at 5 in others. In the pictures of
            // VICII/videomode it is mostly 5, and 4 in a bitmap.
            (4, Revision::New) if self.mode.contains(Mode::BMM) => {
                self.mode = (self.mode - falling_mcm) | mode & Mode::MCM;
            }
            (4, Revision::New) => self.mode |= mode & Mode::MCM,
            (5, Revision::New) => self.mode -= falling_mcm,
            (8, Revision::New) => self.mode |= mode,
            (7, _) => {
                let pairs_bits = mode.contains(Mode::MCM);
                self.shifter.in_pair |= pairs_bits && !self.pairs_bits;
                self.pairs_bits = pairs_bits;
            }
            _ => {}
        }
    }

    pub fn has_settled(&self, mode: Mode) -> bool {
        self.mode == mode && self.pairs_bits == mode.contains(Mode::MCM)
    }

    /// The bits that have yet to fall on the way to `mode`.
    pub fn still_set(&self, mode: Mode) -> Mode {
        self.mode - mode
    }

    pub fn let_go(&mut self, bits: Mode) {
        self.mode -= bits;
    }

    /// The source of the pixel at `position`.
    fn step(&mut self, position: usize, cells: &Cells) -> u8 {
        if position % 8 == self.scroll.into() {
            self.shifter = Shifter::loaded(cells, position / 8);
        }
        self.shift();
        let shifter = &self.shifter;
        sources(self.mode, shifter.matrix, shifter.colour)[usize::from(shifter.pixel & 3)]
    }

    #[inline(always)]
    fn shift(&mut self) {
        let shifter = &mut self.shifter;
        let top_bit = shifter.graphics >> 7;
        if !may_pair(self.mode, shifter.colour) {
            shifter.pixel = top_bit * 3;
        } else if !self.pairs_bits {
            shifter.pixel = top_bit * 2;
        } else if !shifter.in_pair {
            shifter.pixel = shifter.graphics >> 6;
        }
        shifter.graphics <<= 1;
        shifter.in_pair = !shifter.in_pair;
    }

    /// Draws `positions`, in which no register changes.
    pub fn draw(
        &mut self,
        positions: Range<usize>,
        cells: &Cells,
        row: &mut Row,
        level: Level,
        shortcuts: bool,
    ) {
        let (mut position, end) = (positions.start, positions.end.min(END));
        let scroll = usize::from(self.scroll);
        if shortcuts && position == 0 && scroll < end {
            // These pixels are neither visible nor foreground.
            position = scroll;
        }
        // Loading a cell forgets all that came before, so from there on no steps are needed.
        // The few pixels between two changes of mode are sooner stepped.
        let may_skip = shortcuts && positions.len() > 8 && self.has_settled(self.mode);
        while position < end && !(may_skip && position % 8 == scroll) {
            row.0[position] = self.step(position, cells);
            position += 1;
        }
        if position < end {
            let (last, shifts) = ((end - 1 - scroll) / 8, (end - 1 - scroll) % 8 + 1);
            self.draw_cells(position / 8..last + 1, cells, row, level);
            // The last pair of pixels leaves the shifter as all would have.
            self.shifter = Shifter::loaded(cells, last);
            self.shifter.graphics <<= (shifts - 1) & !1;
            self.shift();
            if shifts % 2 == 0 {
                self.shift();
            }
        }
    }

    pub fn end_row(&mut self) {
        self.shifter = Shifter::new_zeroed();
    }

    /// Stands for eight steps to a cell, in a mode that has settled. May draw three cells too many.
    #[inline(never)]
    fn draw_cells(&self, range: Range<usize>, cells: &Cells, row: &mut Row, level: Level) {
        dispatch!(level, simd => self.draw_vectors(simd, range, cells, row));
    }

    #[inline(always)]
    pub fn draw_vectors<S: Simd>(
        &self,
        simd: S,
        range: Range<usize>,
        cells: &Cells,
        row: &mut Row,
    ) {
        const MULTICOLOUR_BITMAP: Mode = Mode::BMM.union(Mode::MCM);
        const TEXT: Mode = Mode::empty();
        let pixels = &mut row.0[8 * range.start + usize::from(self.scroll)..];
        // Each common mode gets a loop of its own, with the choice of colours folded away.
        match self.mode {
            TEXT => draw_cells_in(simd, TEXT, range, cells, pixels),
            Mode::MCM => draw_cells_in(simd, Mode::MCM, range, cells, pixels),
            Mode::BMM => draw_cells_in(simd, Mode::BMM, range, cells, pixels),
            MULTICOLOUR_BITMAP => draw_cells_in(simd, MULTICOLOUR_BITMAP, range, cells, pixels),
            mode => draw_cells_in(simd, mode, range, cells, pixels),
        }
    }
}

#[inline(always)]
fn draw_cells_in<S: Simd>(
    simd: S,
    mode: Mode,
    range: Range<usize>,
    cells: &Cells,
    pixels: &mut [u8],
) {
    let [mut high, mut low, mut s0, mut s1, mut s2, mut s3] = [[0; PADDED]; 6];
    for cell in 0..PADDED {
        let (graphics, colour) = (cells.graphics[cell], cells.colour[cell]);
        let (high_bits, low_bits) = if mode.contains(Mode::MCM) && may_pair(mode, colour) {
            planes_of_pairs(graphics.into())
        } else {
            (graphics.into(), graphics.into())
        };
        (high[cell], low[cell]) = (high_bits as u8, low_bits as u8);
        [s0[cell], s1[cell], s2[cell], s3[cell]] = sources(mode, cells.matrix[cell], colour);
    }
    let groups = pixels.as_chunks_mut::<LANES>().0.iter_mut();
    for (first, pixels) in (range.start..range.end.min(CELLS)).step_by(4).zip(groups) {
        let four = |bytes: &[u8; PADDED]| bytes[first..].first_chunk().copied().unwrap_or_default();
        let (mut clear, mut set) = (spread(simd, four(&s0)), spread(simd, four(&s3)));
        if mode.contains(Mode::MCM) {
            let is_low = mask_of(simd, four(&low));
            clear = is_low.select(spread(simd, four(&s1)), clear);
            set = is_low.select(set, spread(simd, four(&s2)));
        }
        mask_of(simd, four(&high))
            .select(set, clear)
            .store_slice(pixels);
    }
}
