//! One sprite's shift register, which turns a line of 24 bits into pixels.

use zerocopy::{FromZeros, Immutable, IntoBytes, KnownLayout};

use super::sources::{doubled, planes_of_pairs};

pub const WIDTH: usize = 24;

#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Shifter {
    /// The next bit is the highest.
    pub data: u32,
    /// The two bits of the latest pixel.
    pub pixel: u8,
    pub running: bool,
    /// The next pixel is the second of an expanded bit.
    pub expanding: bool,
    /// The next bit is the second of a multicolour pair.
    pub in_pair: bool,
}

impl Shifter {
    /// Moves on by a pixel, or stops when there is nothing left to show.
    #[inline(always)]
    fn step(
        &mut self,
        Shape {
            multicolour,
            expanded,
        }: Shape,
    ) {
        if self.data == 0 && self.pixel == 0 {
            *self = Self::new_zeroed();
            return;
        }
        if !self.expanding {
            let pair = (self.data >> 30) as u8;
            if !multicolour {
                self.pixel = pair & 2;
            } else if !self.in_pair {
                self.pixel = pair;
            }
            self.in_pair ^= multicolour;
            self.data <<= 1;
        }
        self.expanding = expanded && !self.expanding;
    }

    /// Runs for up to `pixels`, and gives them as the planes of a [stroke](super::canvas::Stroke).
    #[inline(never)]
    pub fn take(&mut self, pixels: usize, shape: Shape, shortcuts: bool) -> (u64, u64) {
        let (mut high, mut low, mut pixel) = (0, 0, 0);
        self.running = true;
        while pixel < pixels as u32 {
            let room = (pixels as u32 - pixel) * u32::from(shortcuts);
            let (planes, taken) = self.take_dots(room, shape).unwrap_or_else(|| {
                self.step(shape);
                (
                    (
                        u64::from(self.pixel >> 1) << 63,
                        u64::from(self.pixel) << 63,
                    ),
                    1,
                )
            });
            if !self.running {
                break;
            }
            high |= planes.0.unbounded_shr(pixel);
            low |= planes.1.unbounded_shr(pixel);
            pixel += taken;
        }
        (high, low)
    }

    /// Stands for the steps of as many whole dots as there is `room` for, up to the last that is
    /// opaque. A dot is a bit or a pair, and the shifter must be between two. Gives their planes
    /// and their width.
    #[inline(always)]
    fn take_dots(&mut self, room: u32, shape: Shape) -> Option<((u64, u64), u32)> {
        let (pairs, expands) = (u32::from(shape.multicolour), u32::from(shape.expanded));
        let opaque_bits = u32::BITS - (self.data.trailing_zeros() & !pairs);
        let bits = opaque_bits.min(room >> expands & !pairs);
        if bits == 0 || self.expanding || self.in_pair && shape.multicolour {
            return None;
        }
        let last = (self.data >> (u32::BITS - bits)) as u8;
        let rest = u32::MAX.unbounded_shr(bits);
        let planes = shape.planes(self.data & !rest);
        self.pixel = if shape.multicolour {
            last & 3
        } else {
            last << 1 & 2
        };
        self.data = self.data.unbounded_shl(bits);
        Some((planes, bits << expands))
    }
}

/// How a sprite's bits become pixels.
#[derive(Clone, Copy)]
pub struct Shape {
    pub multicolour: bool,
    pub expanded: bool,
}

impl Shape {
    /// The pixels after which a shifter that has started is sure to have stopped.
    #[inline(always)]
    pub fn span(self) -> usize {
        (WIDTH << usize::from(self.expanded)) + 2
    }

    #[inline(always)]
    pub fn planes(self, data: u32) -> (u64, u64) {
        let (high, low) = if self.multicolour {
            planes_of_pairs(data)
        } else {
            (data, 0)
        };
        if self.expanded {
            (doubled(high), doubled(low))
        } else {
            (u64::from(high) << 32, u64::from(low) << 32)
        }
    }
}
