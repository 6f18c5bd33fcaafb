//! When the sprites' shifters start, halt and are loaded, and the collision registers.

use std::ops::Range;

use zerocopy::{FromZeros, Immutable, IntoBytes, KnownLayout};

use super::canvas::{Canvas, Stroke};
use super::interrupts::Cause;
use super::registers::{SpriteShapes, each_sprite};
use super::sprite_dma::SpriteDma;
use super::sprite_shifter::{Shape, Shifter, WIDTH};
use super::standard::X_ORIGIN;
use super::{Revision, Standard, overlap, position_of};

/// A read holds a collision register clear for this many more pixels (VICII/spritevssprite).
const CLEARING: usize = 12;

// A sprite's fetch, in pixels from the start of its second cycle: the shifter halts and repeats
// its pixel, is stopped and loaded, and can start again (VICII/spritegap, VICII/spritescan).
const HALT: usize = 3;
const RELOAD: usize = 10;
const FREE: usize = 15;
/// From one sprite's fetch to the next.
const TURN: usize = 16;

/// A sprite to the left of this X is over before the row's first fetch, and begins only once.
const CLEAR_OF_FETCHES: usize =
    position_of(Standard::Pal.first_sprite_cycle()) - X_ORIGIN - 2 * WIDTH;

/// The two collision registers, by their index in [`SpritePixels::collisions`].
pub const COLLISIONS: [Cause; 2] = [Cause::SPRITE_SPRITE, Cause::SPRITE_GRAPHICS];

/// The position from which the sprites that are displayed in the next line may start.
fn arming(standard: Standard) -> usize {
    position_of(standard.sprite_display_cycle() + 1) + 4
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

    /// The live sprites that do not run, and are clear of the fetches.
    #[inline(always)]
    fn waiting(&self) -> u8 {
        let running = (0..8).fold(0, |all, it| all | u8::from(self.shifters[it].running) << it);
        self.live & self.shapes.left_of(CLEAR_OF_FETCHES) & !running
    }

    /// Those of the [waiting](Self::waiting) ones that start in `positions`.
    #[inline(always)]
    fn starting_in(&self, positions: &Range<usize>) -> u8 {
        let left_of = |position: usize| match position.saturating_sub(X_ORIGIN) {
            0 => 0,
            CLEAR_OF_FETCHES.. => u8::MAX,
            x => self.shapes.left_of(x),
        };
        self.armed & left_of(positions.end) & !left_of(positions.start)
    }

    /// Whether a sprite may show a pixel in `positions`, which come next.
    pub fn may_show_in(&self, positions: &Range<usize>) -> bool {
        self.live & (!self.waiting() | self.starting_in(positions)) != 0
    }

    /// Draws `positions`, in which no register changes.
    pub fn draw(
        &mut self,
        positions: &Range<usize>,
        dma: &SpriteDma,
        standard: Standard,
        canvas: &mut Canvas,
    ) {
        let mut waiting = self.waiting() * u8::from(canvas.shortcuts);
        let starting = self.starting_in(positions);
        let reloaded_from = |position: usize| {
            let first = position_of(standard.sprite_data_cycle(0)) + RELOAD;
            (u32::MAX << ((position + TURN - 1).saturating_sub(first) / TURN)) as u8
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
