//! Compares the graphics of two frames, by their sources: a colour register's value plays no part.

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x32, u64x4};

use super::bands::Band;
use super::{Pair, VECTORS, vectors};
use crate::chips::vic::layers::Plane;
use crate::chips::vic::sources::{BORDER, FOREGROUND, LANES};

/// A pixel of another shape counts for so many of another colour. Colours cycle, and often stay
/// behind when a screen scrolls.
const SHAPE: u8 = 4;

// What a pixel of a band is marked as.
pub const FREE: u8 = 0;
const STAYS: u8 = 1;
pub const OUTSIDE: u8 = 2;

#[derive(Clone, Copy)]
pub struct Comparer<'a> {
    pub level: Level,
    pub pair: Pair<'a>,
}

/// The bits in which pixels differ, where neither is under the border.
#[inline(always)]
fn difference<S: Simd>(one: u8x32<S>, other: u8x32<S>) -> u8x32<S> {
    is_border(one, other).select(u8x32::splat(one.simd, 0), one ^ other)
}

#[inline(always)]
fn is_border<S: Simd>(one: u8x32<S>, other: u8x32<S>) -> mask8x32<S> {
    one.simd_eq(BORDER) | other.simd_eq(BORDER)
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &[[u8; LANES]], vector: usize) -> u8x32<S> {
    u8x32::from_slice(simd, &line[vector])
}

/// Sums up a line of differences.
#[inline(always)]
fn weigh<S: Simd>(simd: S, difference: impl Fn(usize) -> u8x32<S>) -> usize {
    let mut sums = u8x32::splat(simd, 0);
    for vector in 0..VECTORS {
        let bits = difference(vector);
        sums += (bits.simd_ge(FOREGROUND)).select(u8x32::splat(simd, SHAPE), bits.min(1));
    }
    let (low, high) = sums.widen();
    (low + high).reduce_sum().into()
}

/// A line of a band in both frames, where it is taken to have come from, and where to have gone.
struct Passage<'a>([&'a [[u8; LANES]]; 4]);

impl Passage<'_> {
    /// The pixels now and before, and what the motion fails to explain of either.
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, vector: usize) -> [u8x32<S>; 3] {
        let [now, then, from, to] = self.0;
        let (now, then) = (load(simd, now, vector), load(simd, then, vector));
        let (from, to) = (load(simd, from, vector), load(simd, to, vector));
        [now, then, difference(now, from) | difference(then, to)]
    }
}

impl<'a> Comparer<'a> {
    /// How much a line differs between the frames.
    pub fn change(self, line: usize) -> usize {
        let now = vectors(self.pair.after.graphics.at(0, line));
        let then = vectors(self.pair.before.graphics.at(0, line));
        dispatch!(self.level, simd => weigh(simd, #[inline(always)] |vector| {
            difference(load(simd, now, vector), load(simd, then, vector))
        }))
    }

    /// How much of a line did not come from where the band's motion says, or did not go there.
    pub fn misfit(self, band: &Band, line: usize) -> usize {
        let passage = self.passage(band, line);
        dispatch!(self.level, simd => weigh(simd, #[inline(always)] |vector| passage.at(simd, vector)[2]))
    }

    /// How much of a line's change the band's motion does not explain.
    pub fn unexplained_change(self, band: &Band, line: usize) -> usize {
        let passage = self.passage(band, line);
        dispatch!(self.level, simd => weigh(simd, #[inline(always)] |vector| {
            let [now, then, unexplained] = passage.at(simd, vector);
            unexplained.min(now ^ then)
        }))
    }

    /// Marks the pixels of a band that do not move with it: the border, stars that stay, a frame, a far
    /// layer. They are in eight pixels that have not changed, where the motion would have changed them.
    pub fn mark(self, band: &Band, marks: &mut Plane) {
        dispatch!(self.level, simd => for line in band.lines.clone() {
            mark_line(simd, &self.passage(band, line), marks.line_mut(line));
        });
    }

    #[inline(always)]
    fn passage(self, band: &Band, line: usize) -> Passage<'a> {
        let (before, after) = (&self.pair.before.graphics, &self.pair.after.graphics);
        let (now, then, shift) = (after.at(0, line), before.at(0, line), band.shift);
        let from = (band.line_at(line, -shift.y)).map_or(now, |line| before.at(-shift.x, line));
        let to = (band.line_at(line, shift.y)).map_or(then, |line| after.at(shift.x, line));
        Passage([now, then, from, to].map(vectors))
    }
}

#[inline(always)]
fn mark_line<S: Simd>(simd: S, passage: &Passage, marks: &mut [u8]) {
    let splat = |mark| u8x32::splat(simd, mark);
    for (vector, marks) in (0..VECTORS).zip(marks.as_chunks_mut::<LANES>().0) {
        let [now, then, unexplained] = passage.at(simd, vector);
        let is_same = (now ^ then).bitcast::<u64x4<S>>().simd_eq(0);
        let same = is_same.select(splat(STAYS).bitcast::<u64x4<S>>(), splat(FREE).bitcast());
        let inside = unexplained.simd_eq(0).select(splat(FREE), same.bitcast());
        (is_border(now, then).select(splat(OUTSIDE), inside)).store_slice(marks);
    }
}
