//! A second picture, for what would cover too much of the machine's: PAL blending, the virtual keyboard and
//! the jukebox. The VIC-II draws only the lines that change, and only those are made again here.

use std::ops::Range;

use fearless_simd::Level;

use super::keyboard::Look;
use super::layer::Layer;
use super::{Canvas, Surface};
use crate::machine::Picture;
use crate::play::picture::{Area, LARGEST, View, blending};

/// All but the machine's picture that decides what a sheet shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Recipe {
    pub view: View,
    pub blends: bool,
    pub keyboard: Option<(Look, Area)>,
}

/// It costs no memory until it is used.
pub struct Sheet {
    level: Level,
    pixels: Vec<u32>,
    /// What the lines were made by, apart from those that are stale.
    recipe: Option<Recipe>,
    is_stale: [bool; LARGEST.1],
    keyboard: Layer,
    /// What `keyboard` shows.
    look: Option<(Look, Area)>,
}

impl Sheet {
    pub fn new() -> Self {
        Self {
            level: Level::new(),
            pixels: vec![0; LARGEST.0 * LARGEST.1],
            recipe: None,
            is_stale: [true; _],
            keyboard: Layer::with_room(LARGEST.0 * LARGEST.1 / 2),
            look: None,
        }
    }

    /// Becomes `picture` as the recipe has it.
    pub fn copy(&mut self, picture: &mut Picture, recipe: Recipe) {
        if self.recipe.replace(recipe) != Some(recipe) {
            self.is_stale.fill(true);
        }
        let mut is_new_above = false;
        for (is_stale, is_new) in self.is_stale.iter_mut().zip(picture.take_new_lines()) {
            *is_stale |= is_new || is_new_above && recipe.blends;
            is_new_above = is_new;
        }
        let (area, source) = (recipe.view.area(), picture.all_pixels());
        let stale = area.lines().filter(|&y| self.is_stale[y]);
        if recipe.blends {
            blending::blend(self.level, source, area, stale, &mut self.pixels);
        } else {
            for start in stale.map(|y| y * View::PITCH + area.left) {
                self.pixels[start..][..area.width].copy_from_slice(&source[start..][..area.width]);
            }
        }
        self.finish(recipe.keyboard);
    }

    /// Becomes a drawing that has nothing of the machine's picture.
    pub fn draw(&mut self, keyboard: Option<(Look, Area)>, draw: impl FnOnce(&mut Canvas)) {
        draw(&mut Canvas::new(&mut self.pixels, View::PITCH));
        (self.recipe, self.is_stale) = (None, [true; _]);
        self.finish(keyboard);
    }

    /// Lays the keyboard on the lines that have been made again.
    fn finish(&mut self, keyboard: Option<(Look, Area)>) {
        if let Some((look, area)) = keyboard {
            if self.look.replace((look, area)) != keyboard {
                look.draw(&mut self.keyboard);
                self.keyboard.stretch(area.width, area.height);
            }
            (self.keyboard).lay(self.level, &mut self.pixels, area, |y| self.is_stale[y]);
        }
        self.is_stale.fill(false);
    }
}

impl Surface for Sheet {
    fn all_pixels(&self) -> &[u32] {
        &self.pixels
    }

    fn draw_over(&mut self, lines: Range<usize>) -> &mut [u32] {
        let lines = self.is_stale.iter_mut().take(lines.end).skip(lines.start);
        lines.for_each(|is_stale| *is_stale = true);
        &mut self.pixels
    }
}
