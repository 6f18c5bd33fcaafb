//! Many titles at a glance: for each, a caption over a strip of pictures at half size.

use std::path::Path;

use anyhow::Result;
use font8x8::legacy::BASIC_LEGACY;

use crate::Picture;

pub const PICTURES_PER_STRIP: usize = 8;
pub const STRIPS_PER_SHEET: usize = 7;
const CELL_WIDTH: usize = 192;
const CELL_HEIGHT: usize = 136;
const CAPTION_HEIGHT: usize = 12;
const WIDTH: usize = PICTURES_PER_STRIP * (CELL_WIDTH + 2);
const PAPER: u32 = 0x20_2020;
const INK: u32 = 0xFF_FFFF;

pub fn strip(caption: &str, pictures: &[Picture]) -> Picture {
    let mut strip = Picture::filled(WIDTH, CAPTION_HEIGHT + CELL_HEIGHT, PAPER);
    for (column, character) in caption.chars().take(WIDTH / 8).enumerate() {
        let glyph = BASIC_LEGACY.get(character as usize);
        for (y, bits) in glyph.into_iter().flatten().enumerate() {
            for x in (0..8).filter(|x| bits >> x & 1 == 1) {
                strip.pixels[(y + 2) * WIDTH + column * 8 + x] = INK;
            }
        }
    }
    for (cell, picture) in pictures.iter().enumerate() {
        for y in 0..CELL_HEIGHT.min(picture.height / 2) {
            for x in 0..CELL_WIDTH.min(picture.width / 2) {
                let four = [0, 1, 2, 3].map(|at| picture.pixel(2 * x + at % 2, 2 * y + at / 2));
                let mean = four.iter().map(|pixel| pixel >> 2 & 0x3F_3F3F).sum();
                strip.pixels[(CAPTION_HEIGHT + y) * WIDTH + cell * (CELL_WIDTH + 2) + x] = mean;
            }
        }
    }
    strip
}

/// Writes numbered sheets into `folder`, each with so many of the strips.
pub fn save_all(strips: &[Picture], per_sheet: usize, folder: &Path) -> Result<()> {
    for (number, strips) in (1..).zip(strips.chunks(per_sheet)) {
        sheet(strips).save(&folder.join(format!("sheet-{number:02}.png")))?;
    }
    Ok(())
}

pub fn sheet(strips: &[Picture]) -> Picture {
    Picture {
        width: WIDTH,
        height: strips.iter().map(|strip| strip.height).sum(),
        pixels: strips.iter().flat_map(|it| it.pixels.clone()).collect(),
    }
}
