//! The picture's pixels, and what each line was made from: a row that repeats is not drawn again.

use std::ops::Range;

use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::Standard;
use super::fetch::Characters;
use super::sequencer::{Cells, Sequencer};
use super::sources::LANES;

pub const PICTURE_WIDTH: usize = 384;
const HEIGHT: usize = Standard::Pal.picture_height();

/// Vectors that straddle the cache's lines take twice as long to store.
#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(64))]
struct Line([u32; PICTURE_WIDTH]);

/// All but the cells that decides the pixels of a row without sprites and without writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Look {
    /// The border's and the backgrounds'.
    colours: u64,
    /// Its ends, the mode and the scroll. Zero where all is border.
    window: u64,
}

impl Look {
    const UNKNOWN: Self = Self {
        colours: u64::MAX,
        window: 0,
    };

    #[inline(always)]
    pub fn of_border(colour: u8) -> Self {
        Self {
            colours: colour.into(),
            window: 0,
        }
    }

    #[inline(always)]
    pub fn new(colours: &[u8; 16], window: &Range<usize>, sequencer: &Sequencer) -> Self {
        const BORDER_AND_BACKGROUNDS: u128 = (1 << 40) - 1;
        if window.is_empty() {
            return Self::of_border(colours[0]);
        }
        let ends = (window.start << 16 | window.end) as u64;
        Self {
            colours: (u128::from_le_bytes(*colours) & BORDER_AND_BACKGROUNDS) as u64,
            window: ends << 16 | u64::from(sequencer.setting()),
        }
    }
}

/// What some lines of one row of characters were drawn from.
#[derive(Clone, FromZeros)]
struct Band {
    first_line: usize,
    characters: Characters,
}

const fn band_of(first_line: usize) -> u8 {
    (first_line / 8) as u8
}

const NO_BAND: u8 = u8::MAX;

pub struct Picture {
    /// With one more, for the last vector to run over into.
    lines: Vec<Line>,
    looks: [Look; HEIGHT + 1],
    cells: Vec<Cells>,
    bands: Vec<Band>,
    /// For each line whose look is known, the band that it still shows.
    band_numbers: [u8; HEIGHT],
    /// Whether a line has been drawn since [`Self::take_new_lines`].
    is_new: [bool; HEIGHT + 1],
}

impl Picture {
    pub(super) fn new() -> Self {
        Self {
            lines: vec![Line::new_zeroed(); HEIGHT + 1],
            looks: [Look::UNKNOWN; _],
            cells: vec![Cells::new_zeroed(); HEIGHT],
            bands: vec![Band::new_zeroed(); HEIGHT.div_ceil(8)],
            band_numbers: [NO_BAND; _],
            is_new: [true; _],
        }
    }

    #[must_use]
    pub fn pixels(&self, standard: Standard) -> &[u32] {
        zerocopy::transmute_ref!(&self.lines[..standard.picture_height()])
    }

    /// Says of each line whether it has been drawn since the last call.
    pub fn take_new_lines(&mut self) -> [bool; HEIGHT + 1] {
        std::mem::replace(&mut self.is_new, [false; _])
    }

    /// All the pixels, for drawing over `lines`. The next frame replaces those.
    pub fn draw_over(&mut self, lines: Range<usize>) -> &mut [u32] {
        let looks = self.looks.iter_mut().take(lines.end).skip(lines.start);
        looks.for_each(|look| *look = Look::UNKNOWN);
        pixels_of(&mut self.lines)
    }

    pub(super) fn forget(&mut self) {
        self.looks.fill(Look::UNKNOWN);
    }

    /// Whether `line` shows just this already.
    #[inline(always)]
    pub(super) fn shows(&self, line: usize, look: Look, cells: &Cells) -> bool {
        self.looks[line] == look && (look.window == 0 || self.cells[line].equals(cells))
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, line: usize, look: Look, cells: &Cells) {
        (self.looks[line], self.band_numbers[line]) = (look, NO_BAND);
        if look.window != 0 {
            self.cells[line].clone_from(cells);
        }
    }

    /// Whether `lines` show already what `update` puts in the place of their characters.
    #[inline(always)]
    pub(super) fn shows_band(
        &mut self,
        lines: Range<usize>,
        look: Look,
        update: impl FnOnce(&mut Characters) -> Option<bool>,
    ) -> Option<bool> {
        let number = band_of(lines.start);
        let band = &mut self.bands[usize::from(number)];
        let is_same = update(&mut band.characters)?
            & (std::mem::replace(&mut band.first_line, lines.start) == lines.start);
        let is_shown = is_same
            && lines
                .into_iter()
                .all(|line| (self.looks[line], self.band_numbers[line]) == (look, number));
        if !is_shown {
            let old = self
                .band_numbers
                .iter_mut()
                .skip(8 * usize::from(number))
                .take(16);
            old.for_each(|it| *it = if *it == number { NO_BAND } else { *it });
        }
        Some(is_shown)
    }

    /// They have now been drawn from that.
    pub(super) fn remember_band(&mut self, lines: Range<usize>) {
        let number = band_of(lines.start);
        self.band_numbers[lines].fill(number);
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, line: usize, colour: u8, palette: &[u32; 16]) {
        let look = Look::of_border(colour);
        if std::mem::replace(&mut self.looks[line], look) != look {
            self.is_new[line] = true;
            self.lines[line].0.fill(palette[usize::from(colour)]);
        }
    }

    /// A line to be drawn, and a vector of the next for one that `runs_over`.
    #[inline(always)]
    pub(super) fn line_mut(&mut self, line: usize, runs_over: bool) -> &mut [u32] {
        self.is_new[line] = true;
        self.looks[line] = Look::UNKNOWN;
        self.looks[line + usize::from(runs_over)] = Look::UNKNOWN;
        &mut pixels_of(&mut self.lines[line..][..2])[..PICTURE_WIDTH + LANES]
    }
}

#[inline(always)]
fn pixels_of(lines: &mut [Line]) -> &mut [u32] {
    zerocopy::transmute_mut!(lines)
}
