//! How far something has moved from one frame to the next.

use super::cadence::WHOLE_FRAME;
use crate::chips::vic::SAMPLES;

/// What goes further in a frame, along either axis, has jumped.
pub const REACH: isize = 16;

/// Where in a pixel its samples are, in eighths. No two share a column or a row.
const PLACES: [[isize; 2]; SAMPLES] = [[1, 3], [3, 7], [5, 1], [7, 5]];

/// In pixels, to the right and down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shift {
    pub x: isize,
    pub y: isize,
}

impl Shift {
    pub const NONE: Self = Self { x: 0, y: 0 };

    pub fn length(self) -> usize {
        self.x.unsigned_abs() + self.y.unsigned_abs()
    }

    /// What each sample of a pixel shows at the moment `lag` before a frame is so far off in that frame.
    pub fn samples(self, lag: isize) -> [Self; SAMPLES] {
        let whole = WHOLE_FRAME.cast_signed() as isize;
        let along =
            |length: isize, place: isize| (length * lag + place * whole / 8).div_euclid(whole);
        PLACES.map(|[x, y]| Self {
            x: along(self.x, x),
            y: along(self.y, y),
        })
    }
}
