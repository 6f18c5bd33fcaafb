//! A row of pixels before their colours are known, worked on 32 at a time.
//!
//! A pixel's *source* is a colour from 0 to 15, or a colour register that is looked up at the end
//! of the row. So a write to such a register never has to wait for pixels to be drawn.

use fearless_simd::{mask8x32, prelude::*, u8x32, u32x8};

pub const LANES: usize = 32;

/// Marks a source whose low bits count registers from $D020.
pub const REGISTER: u8 = 0x10;
/// Marks graphics that sprites collide with and can pass behind.
pub const FOREGROUND: u8 = 0x80;

pub const BLACK: u8 = 0;
pub const BORDER: u8 = REGISTER;
/// The first of four.
pub const BACKGROUND: u8 = REGISTER + 1;
/// The first of two.
pub const SPRITE_MULTICOLOUR: u8 = REGISTER + 5;
/// The first of eight.
pub const SPRITE: u8 = REGISTER + 7;

/// A byte for each position of the longest row, and room to read a vector at any of them.
pub struct Row(pub [u8; 8 * 65 + 2 * LANES]);

impl Row {
    pub const EMPTY: Self = Self([0; _]);

    #[inline(always)]
    pub fn vector_at(&mut self, position: usize) -> &mut [u8] {
        &mut self.0[position..][..LANES]
    }
}

/// Each of four bytes for eight pixels.
#[inline(always)]
pub fn spread<S: Simd>(simd: S, bytes: [u8; 4]) -> u8x32<S> {
    let repeated: u8x32<S> = u32x8::splat(simd, u32::from_le_bytes(bytes)).bitcast();
    repeated.swizzle_dyn_within_blocks(u8x32::from_fn(simd, |pixel| pixel as u8 / 8))
}

/// The pixels whose bits are set, the highest bit of a byte first.
#[inline(always)]
pub fn mask_of<S: Simd>(simd: S, bytes: [u8; 4]) -> mask8x32<S> {
    let bits = u8x32::from_fn(simd, |pixel| 0x80 >> (pixel % 8));
    (spread(simd, bytes) & bits).simd_eq(bits)
}

/// The planes of high and of low bits of multicolour data, in which each pair is two pixels wide.
#[inline(always)]
pub(super) fn planes_of_pairs(data: u32) -> (u32, u32) {
    let (high, low) = (data & 0xAAAA_AAAA, data & 0x5555_5555);
    (high | high >> 1, low | low << 1)
}

/// Each bit twice.
#[inline(always)]
pub(super) const fn doubled(bits: u32) -> u64 {
    let mut bits = bits as u64;
    bits = (bits | bits << 16) & 0x0000_FFFF_0000_FFFF;
    bits = (bits | bits << 8) & 0x00FF_00FF_00FF_00FF;
    bits = (bits | bits << 4) & 0x0F0F_0F0F_0F0F_0F0F;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    ((bits | bits << 1) & 0x5555_5555_5555_5555) * 3
}
