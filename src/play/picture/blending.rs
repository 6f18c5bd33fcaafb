//! What a PAL television does to colour: its delay line mixes each line's chroma with the one
//! before, and chroma is less sharp along a line. Luma stays, and so does a flat colour.

#![expect(clippy::inline_always, reason = "the caller chooses the SIMD level")]

use std::ops::Range;

use fearless_simd::{Level, dispatch, i8x32, i16x16, prelude::*, u8x32, u16x16};
use zerocopy::IntoBytes;

use super::palettes::LUMA;
use super::{Area, Line, View};

const VECTOR: usize = 32;
/// The pixels in a vector, and the vectors in a line.
const PIXELS: usize = VECTOR / size_of::<u32>();
const VECTORS: usize = View::PITCH / PIXELS;
/// Copies the second byte of each pixel to its blue, green and red, and the fourth to its X.
const SPREAD: [u8; 16] = [1, 1, 1, 3, 5, 5, 5, 7, 9, 9, 9, 11, 13, 13, 13, 15];

/// Blends `lines` of `source` into `target`, across `area`. Both are of the machine's shape.
pub fn blend(
    level: Level,
    source: &[u32],
    area: Area,
    lines: impl Iterator<Item = usize>,
    target: &mut [u32],
) {
    let columns = area.left / PIXELS * PIXELS..area.right().next_multiple_of(PIXELS);
    dispatch!(level, simd => blend_lines(simd, source, columns, lines, target));
}

#[inline(always)]
fn blend_lines<S: Simd>(
    simd: S,
    source: &[u32],
    columns: Range<usize>,
    lines: impl Iterator<Item = usize>,
    target: &mut [u32],
) {
    let (source, target): (&[Line], &mut [Line]) = (source.as_chunks().0, target.as_chunks_mut().0);
    let [mut above, mut here] = [&mut [[0; VECTOR]; VECTORS], &mut [[0; VECTOR]; VECTORS]];
    let mut next = None;
    for y in lines {
        if next.replace(y + 1) != Some(y) {
            // The picture's first line has nothing above it.
            soften(&source[y.saturating_sub(1)], columns.clone(), above);
        }
        soften(&source[y], columns.clone(), here);
        let targets = target[y][columns.clone()].as_mut_bytes().as_chunks_mut().0;
        let vectors = targets.iter_mut().zip(vectors(&source[y][columns.clone()]));
        for ((target, pixels), (here, above)) in vectors.zip(here.iter().zip(&*above)) {
            *target = mean(here, above);
            // Most of a picture is flat.
            if target != pixels {
                with_luma_of(simd, pixels, target).store_slice(target);
            }
        }
        std::mem::swap(&mut above, &mut here);
    }
}

#[inline(always)]
fn vectors(pixels: &[u32]) -> &[[u8; VECTOR]] {
    pixels.as_bytes().as_chunks().0
}

/// Each pixel's mean with the one on its left. The first of a line has only itself.
#[inline(always)]
fn soften(line: &Line, columns: Range<usize>, means: &mut [[u8; VECTOR]; VECTORS]) {
    let first: [u32; PIXELS] = std::array::from_fn(|x| line[(columns.start + x).saturating_sub(1)]);
    means[0] = mean(&vectors(&line[columns.clone()])[0], &vectors(&first)[0]);
    let rest = columns.start + PIXELS;
    let (pixels, left) = (&line[rest..columns.end], &line[rest - 1..]);
    // One flat loop: a loop of vectors is vectorised a second time, into single bytes.
    let means = means[1..].as_flattened_mut();
    put_means(pixels.as_bytes(), left.as_bytes(), means);
}

#[inline(always)]
fn put_means(one: &[u8], other: &[u8], means: &mut [u8]) {
    for (mean, (&one, &other)) in means.iter_mut().zip(one.iter().zip(other)) {
        *mean = (one | other) - (one ^ other) / 2;
    }
}

/// This becomes one instruction.
#[inline(always)]
fn mean(one: &[u8; VECTOR], other: &[u8; VECTOR]) -> [u8; VECTOR] {
    let mut means = [0; VECTOR];
    put_means(one, other, &mut means);
    means
}

#[inline(always)]
fn with_luma_of<S: Simd>(simd: S, sharp: &[u8; VECTOR], blurred: &[u8; VECTOR]) -> u8x32<S> {
    let blurred = u8x32::from_slice(simd, blurred);
    // Half of what the blur took from each channel, around 128.
    let lost: u16x16<S> = u8x32::from_slice(simd, &mean(sharp, &(!blurred).to_array())).bitcast();
    let [blue, green, red] = LUMA.map(u16::cast_signed);
    let weights = |low, high| i16x16::from_fn(simd, |lane| [low, high][lane % 2]);
    let luma = (lost & 0xFF)
        .bitcast::<i16x16<S>>()
        .pairwise_dot_product(weights(blue, red))
        + (lost >> 8)
            .bitcast::<i16x16<S>>()
            .pairwise_dot_product(weights(green, 0));
    let half: u8x32<S> = (luma ^ 0x8000).bitcast();
    let spread = u8x32::from_fn(simd, |lane| SPREAD[lane % SPREAD.len()]);
    let half: i8x32<S> = half.swizzle_dyn_within_blocks(spread).bitcast();
    let signed: i8x32<S> = (blurred ^ 0x80).bitcast();
    signed
        .saturating_add(half)
        .saturating_add(half)
        .bitcast::<u8x32<S>>()
        ^ 0x80
}
