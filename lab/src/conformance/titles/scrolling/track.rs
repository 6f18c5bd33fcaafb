//! Finds where a scrolling picture is, from its pixels alone.

#![allow(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    reason = "places in a picture are small"
)]

use crate::Picture;

const WIDTH: isize = 384;
const PATCH: [isize; 2] = [16, 8];
/// The furthest that anything is looked for.
const REACH: isize = 16;
/// A frame has scrolled if so many of its patches that have changed, and half of all, have moved alike.
const FEWEST_PATCHES: usize = 8;
const JURY: usize = 32;
const TRACKED: usize = 12;
const FINEST_STEP: f64 = 1.0 / 32.0;

/// The brightness of each pixel of a picture with full borders.
pub struct Grey(Vec<u8>);

/// How a frame differs from the one before, and the corners of some patches that show it.
#[derive(Default)]
pub struct Scroll {
    pub shift: [i32; 2],
    pub patches: Vec<isize>,
}

fn spread(patches: &[isize], most: usize) -> impl Iterator<Item = isize> {
    let step = patches.len().div_ceil(most).max(1);
    patches.iter().copied().step_by(step)
}

impl Grey {
    pub fn new(picture: &Picture) -> Self {
        let grey = |pixel: &u32| {
            let [blue, green, red, _] = pixel.to_le_bytes().map(u32::from);
            ((2 * red + 5 * green + blue) / 8) as u8
        };
        Self(picture.pixels.iter().map(grey).collect())
    }

    /// With `more` pixels than a patch has.
    fn row(&self, corner: isize, row: isize, more: isize) -> &[u8] {
        &self.0[(corner + row * WIDTH).cast_unsigned()..][..(PATCH[0] + more).cast_unsigned()]
    }

    pub fn scroll_since(&self, before: &Self) -> Scroll {
        let fits = |corner: isize, [x, y]: [isize; 2]| {
            (0..PATCH[1]).all(|row| self.row(corner, row, 0) == before.row(corner - x, row - y, 0))
        };
        let lines = (5..29).map(|row| row * PATCH[1] * WIDTH);
        let corners = lines.flat_map(|line| (3..21).map(move |column| line + column * PATCH[0]));
        let mut changed: Vec<_> = corners.filter(|&it| !fits(it, [0; 2])).collect();
        if changed.len() < FEWEST_PATCHES {
            return Scroll::default();
        }
        let jury: Vec<_> = spread(&changed, JURY).collect();
        let shifts = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| [x, y]));
        let votes = |&[x, y]: &[isize; 2]| {
            let votes = jury.iter().filter(|&&it| fits(it, [x, y])).count();
            (votes, -x.abs() - y.abs())
        };
        let (shift, all) = (shifts.max_by_key(votes).unwrap_or_default(), changed.len());
        changed.retain(|&corner| fits(corner, shift));
        if changed.len() < FEWEST_PATCHES.max(all / 2) {
            return Scroll::default();
        }
        Scroll {
            shift: shift.map(|it| it as i32),
            patches: spread(&changed, TRACKED).collect(),
        }
    }

    /// How far these patches of `frame` have moved in this picture: at most a pixel beyond the way back
    /// along `shift`.
    pub fn offset_from(&self, frame: &Self, patches: &[isize], shift: [i32; 2]) -> [f64; 2] {
        let halves = |axis: usize| {
            let halves = 2 * (-shift[axis]).min(0) - 1..=2 * (-shift[axis]).max(0) + 1;
            halves.map(|half| f64::from(half) / 2.0)
        };
        let mut best = ([0.0; 2], self.misfit(frame, patches, [0.0; 2]));
        let mut consider = |offset| {
            let misfit = self.misfit(frame, patches, offset);
            if misfit < best.1 {
                best = (offset, misfit);
            }
            best.0
        };
        let coarse = halves(0).flat_map(|x| halves(1).map(move |y| [x, y]));
        let mut offset = coarse.fold([0.0; 2], |_, it| consider(it));
        let mut step = 0.25;
        while step >= FINEST_STEP {
            let around = [[-step, 0.0], [step, 0.0], [0.0, -step], [0.0, step]];
            offset = (around.iter()).fold(offset, |[x, y], by| consider([x + by[0], y + by[1]]));
            step /= 2.0;
        }
        offset
    }

    /// Between two pixels, `frame` is taken to change in a straight line.
    fn misfit(&self, frame: &Self, patches: &[isize], offset: [f64; 2]) -> u64 {
        const ONE: i32 = 32;
        let [x, y] = offset.map(|it| (-it * f64::from(ONE)) as i32);
        let (across, down) = (x.rem_euclid(ONE), y.rem_euclid(ONE));
        let whole = x.div_euclid(ONE) as isize + y.div_euclid(ONE) as isize * WIDTH;
        let mut sum = 0;
        for &corner in patches {
            for row in 0..PATCH[1] {
                let [upper, lower] = [row, row + 1].map(|row| frame.row(corner + whole, row, 1));
                for (at, &seen) in self.row(corner, row, 0).iter().enumerate() {
                    let along = |it: &[u8]| {
                        i32::from(it[at]) * (ONE - across) + i32::from(it[at + 1]) * across
                    };
                    let expected = along(upper) * (ONE - down) + along(lower) * down;
                    sum += u64::from(expected.abs_diff(i32::from(seen) * ONE * ONE));
                }
            }
        }
        sum
    }
}
