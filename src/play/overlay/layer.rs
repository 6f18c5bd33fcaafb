//! A drawing that lets the picture show through.

use fearless_simd::{Level, dispatch};

use super::Canvas;
use crate::play::picture::{Area, View};

/// A colour for a layer: scaled by `opacity` in 256ths, with the rest in the top byte for the
/// picture. A plain XRGB colour is opaque.
pub const fn tint(colour: u32, opacity: u32) -> u32 {
    scaled(colour, opacity) | (256 - opacity) << 24
}

const fn scaled(colour: u32, factor: u32) -> u32 {
    (((colour & 0xFF_00FF) * factor) & 0xFF00_FF00 | ((colour & 0xFF00) * factor) & 0xFF_0000) >> 8
}

/// Its pixels are allocated at the start, and cost no memory until they are drawn.
pub struct Layer {
    pixels: Vec<u32>,
    width: usize,
    height: usize,
}

impl Layer {
    pub fn with_room(pixels: usize) -> Self {
        Self {
            pixels: vec![0; pixels],
            width: 0,
            height: 0,
        }
    }

    /// Begins a new drawing.
    pub fn begin(&mut self, width: usize, height: usize, ground: u32) -> Canvas<'_> {
        (self.width, self.height) = (width, height);
        let pixels = &mut self.pixels[..width * height];
        pixels.fill(ground);
        Canvas::new(pixels, width)
    }

    /// Makes it larger by doubling rows and columns, the very ones that a frontend drops if it
    /// scales the picture back.
    pub fn stretch(&mut self, width: usize, height: usize) {
        if (width, height) == (self.width, self.height) {
            return;
        }
        let nearest = |at: usize, from: usize, to: usize| (2 * at + 1) * from / (2 * to);
        let columns: [_; View::PITCH] = std::array::from_fn(|x| nearest(x, self.width, width));
        for y in (0..height).rev() {
            let source = nearest(y, self.height, height) * self.width;
            for (x, column) in columns[..width].iter().enumerate().rev() {
                self.pixels[y * width + x] = self.pixels[source + column];
            }
        }
        (self.width, self.height) = (width, height);
    }

    /// Lays it on the lines that are `due` of a picture of the machine's shape, from the corner of `area` on.
    pub fn lay(&self, level: Level, picture: &mut [u32], area: Area, due: impl Fn(usize) -> bool) {
        let lines = picture.chunks_exact_mut(View::PITCH).skip(area.top);
        let own = self.pixels.chunks_exact(self.width).take(self.height);
        dispatch!(level, _simd => for (y, (line, own)) in area.lines().zip(lines.zip(own)) {
            if due(y) {
                for (pixel, own) in line[area.left..].iter_mut().zip(own) {
                    *pixel = (own & 0xFF_FFFF).wrapping_add(scaled(*pixel, own >> 24));
                }
            }
        });
    }
}
