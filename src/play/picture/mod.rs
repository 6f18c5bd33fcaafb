//! The part of the machine's picture that is shown, its shape and its colours.

pub(super) mod blending;
pub(super) mod crop;
pub mod palette_files;
pub mod palettes;
mod play_watch;
mod signal;

use std::ops::Range;

use crate::machine::{PICTURE_WIDTH, Standard};

/// The largest picture of any model.
pub const LARGEST: (usize, usize) = (PICTURE_WIDTH, Standard::Pal.picture_height());

/// The pictures a second of smooth motion.
pub const SMOOTH_RATE: u32 = 60;

const SCREEN_WIDTH: usize = 320;
const SCREEN_HEIGHT: usize = 200;
const FIRST_SCREEN_LINE: usize = 51;

/// The dot clocks at which a television shows square pixels without interlace.
const SQUARE_PAL_HZ: f64 = 7_375_000.0;
const SQUARE_NTSC_HZ: f64 = 6_136_364.0;
const PIXELS_PER_CYCLE: f64 = 8.0;

type Line = [u32; PICTURE_WIDTH];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    #[must_use]
    pub const fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        Self {
            left,
            top,
            width,
            height,
        }
    }

    #[must_use]
    pub const fn right(&self) -> usize {
        self.left + self.width
    }

    #[must_use]
    pub const fn bottom(&self) -> usize {
        self.top + self.height
    }

    #[must_use]
    pub const fn lines(&self) -> Range<usize> {
        self.top..self.bottom()
    }

    #[must_use]
    pub fn contains(&self, [x, y]: [usize; 2]) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Borders {
    Full,
    /// 240 lines, as many small screens have.
    Medium,
    Small,
    /// No border above and below, and as much beside as brings the picture nearest to 16:9.
    Wide,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelShape {
    /// As a television shows them from a machine of this standard.
    Of(Standard),
    Square,
}

impl PixelShape {
    /// A pixel's width, where its height is 1.
    fn aspect(self) -> f64 {
        let Self::Of(standard) = self else {
            return 1.0;
        };
        let square_hz = if standard.is_ntsc() {
            SQUARE_NTSC_HZ
        } else {
            SQUARE_PAL_HZ
        };
        square_hz / (PIXELS_PER_CYCLE * f64::from(standard.clock_hz()))
    }

    fn width_for_16_by_9(self) -> usize {
        let length = |pixels| f64::from(u16::try_from(pixels).unwrap_or(u16::MAX));
        let least = length(SCREEN_HEIGHT) * 16.0 / 9.0 / self.aspect();
        let mut widths = (SCREEN_WIDTH..PICTURE_WIDTH).step_by(2);
        let width = widths.find(|&width| length(width) >= least);
        width.unwrap_or(PICTURE_WIDTH)
    }
}

/// A rectangle of the machine's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub standard: Standard,
    pub is_smooth: bool,
    shape: PixelShape,
    left: usize,
    top: usize,
    pub width: usize,
    pub height: usize,
}

impl View {
    /// From one line to the next, in pixels.
    pub const PITCH: usize = PICTURE_WIDTH;

    #[must_use]
    pub fn new(standard: Standard, borders: Borders) -> Self {
        Self::with_shape(standard, borders, PixelShape::Of(standard))
    }

    #[must_use]
    pub fn with_shape(standard: Standard, borders: Borders, shape: PixelShape) -> Self {
        let screen_top = FIRST_SCREEN_LINE - standard.first_picture_line();
        let around = |border| {
            let (width, height) = (SCREEN_WIDTH + 2 * border, SCREEN_HEIGHT + 2 * border);
            (width, height, screen_top - border)
        };
        let (width, height, top) = match borders {
            Borders::Full => (PICTURE_WIDTH, standard.picture_height(), 0),
            Borders::Medium => around(20),
            Borders::Small => around(8),
            Borders::Wide => (shape.width_for_16_by_9(), SCREEN_HEIGHT, screen_top),
            Borders::None => around(0),
        };
        Self {
            standard,
            is_smooth: false,
            shape,
            left: (PICTURE_WIDTH - width) / 2,
            top,
            width,
            height,
        }
    }

    #[must_use]
    pub fn area(&self) -> Area {
        Area::new(self.left, self.top, self.width, self.height)
    }

    /// The machine's picture from this view's first pixel on.
    #[must_use]
    pub fn pixels<'a>(&self, picture: &'a [u32]) -> &'a [u32] {
        &picture[self.top * Self::PITCH + self.left..]
    }

    /// An area in the middle of its top or bottom edge.
    #[must_use]
    pub fn dock(&self, width: usize, height: usize, at_top: bool) -> Area {
        let top = self.top + if at_top { 0 } else { self.height - height };
        Area::new(self.left + (self.width - width) / 2, top, width, height)
    }

    /// The pixel of the machine's picture at libretro's coordinates, which span this view.
    #[must_use]
    pub fn pixel_at(&self, [x, y]: [i16; 2]) -> [u16; 2] {
        [(x, self.left, self.width), (y, self.top, self.height)].map(|(place, start, size)| {
            let pixel = start + ((usize::from(place.abs_diff(i16::MIN)) * size) >> u16::BITS);
            u16::try_from(pixel).unwrap_or(u16::MAX)
        })
    }

    /// A pixel's width, where its height is 1.
    #[must_use]
    pub fn pixel_aspect(&self) -> f64 {
        self.shape.aspect()
    }

    #[must_use]
    pub fn frames_per_second(&self) -> f64 {
        if self.is_smooth {
            return SMOOTH_RATE.into();
        }
        f64::from(self.standard.clock_hz()) / f64::from(self.standard.cycles_per_frame())
    }
}
