//! Laying sprites over the graphics: their priorities and their collisions.

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u64x4};

use super::layers::Sketch;
use super::sources::{FOREGROUND, LANES, Row, SPRITE, SPRITE_MULTICOLOUR, mask_of};

/// Up to 64 pixels of a sprite, as a plane of their high and a plane of their low bits, with the
/// first pixel in the highest bit.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub position: usize,
    pub high: u64,
    pub low: u64,
}

/// Where sprites are drawn. Its arrays have an entry for each collision register.
pub struct Canvas<'a> {
    pub sources: &'a mut Row,
    /// For each position, the sprites that have a pixel there.
    pub cover: &'a mut Row,
    /// While the frame is kept in layers.
    pub sketch: Option<&'a mut Sketch>,
    pub behind: u8,
    /// The sprites whose collisions are no news.
    pub known: [u8; 2],
    /// The position before which the register is still being cleared.
    pub cleared_until: [u16; 2],
    /// The sprites that collided, and the first position.
    pub hits: [(u8, usize); 2],
    /// Whether drawing can show or collide at all.
    pub matters: bool,
    pub level: Level,
    pub shortcuts: bool,
}

impl Canvas<'_> {
    /// The sprites with lower numbers must have been drawn.
    #[inline(always)]
    pub fn draw(&mut self, sprite: usize, stroke: Stroke) {
        if let Some(sketch) = &mut self.sketch {
            sketch.add(sprite, stroke, self.behind);
        }
        if self.matters && stroke.high | stroke.low != 0 {
            dispatch!(self.level, simd => self.draw_vectors(simd, sprite, stroke));
        }
    }

    #[inline(always)]
    fn draw_vectors<S: Simd>(&mut self, simd: S, sprite: usize, stroke: Stroke) {
        let Stroke {
            mut position,
            mut high,
            mut low,
        } = stroke;
        let splat = |byte| u8x32::splat(simd, byte);
        let (none, own) = (splat(0), splat(1 << sprite));
        let hidden_by = splat(FOREGROUND * (self.behind >> sprite & 1));
        while high | low != 0 {
            let is_high = mask_of(simd, ((high >> LANES) as u32).to_be_bytes());
            let is_low = mask_of(simd, ((low >> LANES) as u32).to_be_bytes());
            let is_opaque = is_high | is_low;
            let beneath = u8x32::from_slice(simd, self.sources.vector_at(position));
            let cover = u8x32::from_slice(simd, self.cover.vector_at(position));
            let foreground = beneath & FOREGROUND;

            let shared = is_high.select(splat(SPRITE_MULTICOLOUR + 1), splat(SPRITE_MULTICOLOUR));
            let source = is_low.select(shared, splat(SPRITE + sprite as u8));
            // A sprite that is behind the graphics still hides the sprites behind it.
            let is_shown = is_opaque & (cover | foreground & hidden_by).simd_eq(none);
            is_shown
                .select(source | foreground, beneath)
                .store_slice(self.sources.vector_at(position));
            is_opaque
                .select(cover | own, cover)
                .store_slice(self.cover.vector_at(position));

            let collided = [
                (is_opaque & cover.simd_ne(none)).select(cover | own, none),
                (is_opaque & foreground.simd_ne(none)).select(own, none),
            ];
            for (register, sprites) in collided.into_iter().enumerate() {
                if (sprites & !self.known[register]).simd_ne(none).any_true() {
                    self.collide(register, position, sprites);
                }
            }
            (high, low, position) = (high << LANES, low << LANES, position + LANES);
        }
    }

    /// Notes the sprites that have collided in each pixel from `start` on.
    #[inline(always)]
    fn collide<S: Simd>(&mut self, register: usize, start: usize, sprites: u8x32<S>) {
        let cleared = usize::from(self.cleared_until[register]).saturating_sub(start);
        let none = u8x32::splat(sprites.simd, 0);
        let counts =
            u8x32::from_fn(sprites.simd, |pixel| pixel as u8).simd_ge(cleared.min(LANES) as u8);
        let sprites = counts.select(sprites, none);
        let pixels = sprites.simd_ne(none).to_bitmask();
        if pixels != 0 {
            let (all, first) = &mut self.hits[register];
            let words: u64x4<S> = sprites.bitcast();
            let word = words[0] | words[1] | words[2] | words[3];
            *all |= [32, 16, 8]
                .iter()
                .fold(word, |word, half| word | word >> half) as u8;
            *first = (*first).min(start + pixels.trailing_zeros() as usize);
        }
    }
}
