//! The sprites' shifters, and the collision registers.

use std::ops::Range;

use zerocopy::{FromZeros, Immutable, IntoBytes, KnownLayout};

use super::canvas::{Canvas, Stroke};
use super::interrupts::Cause;
use super::registers::{SpriteShapes, each_sprite};
use super::sources::{doubled, planes_of_pairs};
use super::sprite_dma::SpriteDma;
use super::standard::X_ORIGIN;
use super::{Revision, Standard, overlap, position_of};

const WIDTH: usize = 24;
/// A read holds a collision register clear for this many more pixels (VICII/spritevssprite).
const CLEARING: usize = 12;

// A sprite's fetch, in pixels from the start of its second cycle: the shifter halts and repeats
// its pixel, is stopped and loaded, and can start again (VICII/spritegap, VICII/spritescan).
const HALT: usize = 3;
const RELOAD: usize = 10;
const FREE: usize = 15;

/// The two collision registers, by their index in [`SpritePixels::collisions`].
pub const COLLISIONS: [Cause; 2] = [Cause::SPRITE_SPRITE, Cause::SPRITE_GRAPHICS];

/// The position from which the sprites that are displayed in the next line may start.
fn arming(standard: Standard) -> usize {
    position_of(standard.sprite_display_cycle() + 1) + 4
}

#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
struct Shifter {
    /// The next bit is the highest.
    data: u32,
    /// The two bits of the latest pixel.
    pixel: u8,
    running: bool,
    /// The next pixel is the second of an expanded bit.
    expanding: bool,
    /// The next bit is the second of a multicolour pair.
    in_pair: bool,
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

    /// Runs for up to `pixels`, and gives them as the planes of a [`Stroke`].
    #[inline(never)]
    fn take(&mut self, pixels: usize, shape: Shape, shortcuts: bool) -> (u64, u64) {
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
struct Shape {
    multicolour: bool,
    expanded: bool,
}

impl Shape {
    /// The pixels after which a shifter that has started is sure to have stopped.
    #[inline(always)]
    fn span(self) -> usize {
        (WIDTH << usize::from(self.expanded)) + 2
    }

    #[inline(always)]
    fn planes(self, data: u32) -> (u64, u64) {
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

#[derive(Clone, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct SpritePixels {
    shifters: [Shifter; 8],
    /// The registers as the shifters have them, a little after they were written.
    pub shapes: SpriteShapes,
    /// The position before which each collision register is still being cleared.
    pub cleared_until: [u16; 2],
    /// The sprites that start when their X comes up.
    armed: u8,
    /// $D01E and $D01F.
    pub collisions: [u8; 2],

    /// The sprites that are displayed, or were until their latest fetch.
    pub live: u8,
}

impl SpritePixels {
    pub fn begin_row(&mut self, row_length: usize) {
        self.cleared_until = self
            .cleared_until
            .map(|position| position.saturating_sub(row_length as u16));
    }

    /// A collision register has been read, with the pixels before `position` drawn.
    pub fn clear_collisions(&mut self, index: usize, position: usize) {
        self.collisions[index] = 0;
        self.cleared_until[index] = (position + CLEARING) as u16;
    }

    /// The kinds of collision that would be the first since their register was read.
    pub fn first_collisions(&self) -> Cause {
        let kinds = COLLISIONS.into_iter().zip(self.collisions);
        kinds
            .filter(|&(_, sprites)| sprites == 0)
            .map(|(cause, _)| cause)
            .collect()
    }

    /// Whether a collision with graphics would be news.
    pub fn awaits_graphics(&self) -> bool {
        self.live & !self.collisions[1] != 0
    }

    /// Whether a collision between sprites would be.
    pub fn awaits_sprites(&self) -> bool {
        self.live & !self.collisions[0] != 0 && !self.live.is_power_of_two()
    }

    /// The first position from `start` on at which a sprite that is live now may show a pixel.
    pub fn next_pixel(&self, start: usize, standard: Standard) -> Option<usize> {
        let starts = each_sprite(self.live).filter_map(|sprite| {
            if self.shifters[sprite].running {
                Some(start)
            } else {
                standard.position_of_x(self.shapes.x(sprite), start)
            }
        });
        starts.min()
    }

    /// Stops a sprite's shifter and fills it, with nothing if the sprite is not displayed.
    pub fn load(&mut self, sprite: usize, data: Option<[u8; 3]>) {
        self.live = self.live & !(1 << sprite) | u8::from(data.is_some()) << sprite;
        let [first, second, third] = data.unwrap_or_default();
        self.shifters[sprite] = Shifter {
            data: u32::from_be_bytes([first, second, third, 0]),
            ..Shifter::new_zeroed()
        };
    }

    /// Takes up new registers piece by piece, before `pixel` of the cycle after the write; 8 is
    /// the end of that cycle (VICII/spritesplit, VICII/spritex).
    pub fn settle(&mut self, pixel: usize, shapes: &SpriteShapes, revision: Revision) {
        if pixel == 6 {
            (self.shapes.behind, self.shapes.x_expand) = (shapes.behind, shapes.x_expand);
        }
        if let (7, Revision::Old) | (6, Revision::New) = (pixel, revision) {
            for sprite in each_sprite(self.shapes.multicolour ^ shapes.multicolour) {
                let shifter = &mut self.shifters[sprite];
                shifter.in_pair = shifter.running
                    && (revision == Revision::Old || shifter.in_pair != shifter.expanding);
            }
            self.shapes.multicolour = shapes.multicolour;
        }
        if pixel == 8 {
            self.shapes = *shapes;
        }
    }

    /// Draws `positions`, in which no register changes.
    pub fn draw(
        &mut self,
        positions: &Range<usize>,
        dma: &SpriteDma,
        standard: Standard,
        canvas: &mut Canvas,
    ) {
        // A sprite to the left of this X is over before the row's first fetch, and begins only once.
        let clear_of_fetches = position_of(standard.first_sprite_cycle()) - X_ORIGIN - 2 * WIDTH;
        let mut waiting = 0;
        if canvas.shortcuts {
            let running = (0..8).fold(0, |all, it| all | u8::from(self.shifters[it].running) << it);
            waiting = self.live & self.shapes.left_of(clear_of_fetches) & !running;
        }
        let left_of = |position: usize| self.shapes.left_of(position.saturating_sub(X_ORIGIN));
        let starting = self.armed & left_of(positions.end) & !left_of(positions.start);
        let reloaded_from = |position: usize| {
            let first = position_of(standard.sprite_data_cycle(0)) + RELOAD;
            (u32::MAX << position.saturating_sub(first).div_ceil(16)) as u8
        };
        let reloading = reloaded_from(positions.start) & !reloaded_from(positions.end);
        // Loading a shifter forgets all that it did before.
        let forgotten = if canvas.matters { 0 } else { reloading };

        for sprite in each_sprite(self.live & !waiting | waiting & starting & !forgotten) {
            let start = self.shapes.x(sprite) + X_ORIGIN;
            if waiting >> sprite & 1 != 0 && start + self.shape(sprite).span() < positions.end {
                self.draw_whole(sprite, start, canvas);
            } else {
                waiting &= !(1 << sprite);
                self.draw_around_fetch(sprite, positions, dma, standard, canvas);
            }
        }
        for sprite in each_sprite(waiting & reloading) {
            self.reload(sprite, dma);
        }
        if positions.contains(&arming(standard)) {
            self.armed = dma.displayed;
        }
    }

    /// Draws any sprite in any `positions`.
    #[inline(never)]
    fn draw_around_fetch(
        &mut self,
        sprite: usize,
        positions: &Range<usize>,
        dma: &SpriteDma,
        standard: Standard,
        canvas: &mut Canvas,
    ) {
        let (armed, x) = ([self.armed, dma.displayed], self.shapes.x(sprite));
        let start_from = |start| {
            let position = standard.position_of_x(x, start)?;
            let armed = armed[usize::from(position >= arming(standard))];
            (armed >> sprite & 1 != 0).then_some(position)
        };
        let fetch = position_of(standard.sprite_data_cycle(sprite));
        let reloads = positions.contains(&(fetch + RELOAD));
        if positions.start < fetch + RELOAD && (canvas.matters || !reloads) {
            let before = overlap(positions, 0..fetch + HALT);
            self.run(sprite, before, start_from, canvas);
            if positions.end > fetch + HALT {
                let halted = overlap(positions, fetch + HALT..fetch + RELOAD);
                self.halt(sprite, halted, canvas);
            }
        }
        if reloads {
            self.reload(sprite, dma);
        }
        if positions.end > fetch + FREE {
            let after = overlap(positions, fetch + FREE..usize::MAX);
            self.run(sprite, after, start_from, canvas);
        }
    }

    #[inline(always)]
    fn reload(&mut self, sprite: usize, dma: &SpriteDma) {
        let is_displayed = dma.displayed >> sprite & 1 != 0;
        self.load(sprite, is_displayed.then_some(dma.fetched[sprite]));
    }

    #[inline(always)]
    fn shape(&self, sprite: usize) -> Shape {
        Shape {
            multicolour: self.shapes.multicolour >> sprite & 1 != 0,
            expanded: self.shapes.x_expand >> sprite & 1 != 0,
        }
    }

    /// Stands for the steps of a sprite that starts and stops with nothing in between.
    #[inline(always)]
    fn draw_whole(&mut self, sprite: usize, position: usize, canvas: &mut Canvas) {
        let data = std::mem::take(&mut self.shifters[sprite].data);
        let (high, low) = self.shape(sprite).planes(data);
        canvas.draw(
            sprite,
            Stroke {
                position,
                high,
                low,
            },
        );
    }

    /// Repeats a running sprite's pixel in `positions`.
    #[inline(always)]
    fn halt(&self, sprite: usize, positions: Range<usize>, canvas: &mut Canvas) {
        let Shifter { running, pixel, .. } = self.shifters[sprite];
        if running {
            let plane = |bit: u8| !(u64::MAX >> positions.len()) * u64::from(bit);
            let stroke = Stroke {
                position: positions.start,
                high: plane(pixel >> 1 & 1),
                low: plane(pixel & 1),
            };
            canvas.draw(sprite, stroke);
        }
    }

    /// Lets a sprite start and shift in `positions`.
    #[inline(always)]
    fn run(
        &mut self,
        sprite: usize,
        mut positions: Range<usize>,
        start_from: impl Fn(usize) -> Option<usize>,
        canvas: &mut Canvas,
    ) {
        let shape = self.shape(sprite);
        if !self.shifters[sprite].running {
            match start_from(positions.start) {
                Some(start) if start < positions.end => positions.start = start,
                _ => return,
            }
            if canvas.shortcuts && positions.len() > shape.span() {
                return self.draw_whole(sprite, positions.start, canvas);
            }
        }
        let (high, low) = self.shifters[sprite].take(positions.len(), shape, canvas.shortcuts);
        canvas.draw(
            sprite,
            Stroke {
                position: positions.start,
                high,
                low,
            },
        );
    }
}
