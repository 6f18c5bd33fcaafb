//! What is done to the machine's picture and drawn over it. Nothing here feeds back.
//!
//! What is small is drawn straight into the picture, and costs the next frame only its own lines.

mod canvas;
mod font;
pub mod keyboard;
mod layer;
mod prompts;
mod sheet;
mod start_menu;

use std::fmt::Display;
use std::ops::Range;

use fearless_simd::Level;

use super::controls::prompts::{Offer, Prompts};
use super::picture::{Area, LARGEST, View};
use super::start_list::Line;
use crate::machine::{Picture, Standard};
pub use canvas::{Canvas, text_width};
use layer::{Layer, tint};
pub use sheet::{Recipe, Sheet};

pub const BRIGHT: u32 = 0xFF_FCF0;
pub const DIM: u32 = 0xA8_9884;
pub const ACCENT: u32 = 0xFF_D860;
const PANEL: u32 = tint(0x10_0C08, 200);
const LAMP: [u32; 2] = [0x58_2820, 0xFF_4030];

const LABEL_HEIGHT: usize = 11;
const LABEL_MARGIN: usize = 3;
/// What a notice leaves free for the indicator beside it.
const INDICATOR_ROOM: usize = 76;
const CROSSHAIR_REACH: usize = 4;

/// A picture of the machine's shape that can be drawn over.
pub trait Surface {
    fn all_pixels(&self) -> &[u32];

    /// All its pixels, of which only `lines` may be changed. The next frame restores them.
    fn draw_over(&mut self, lines: Range<usize>) -> &mut [u32];
}

impl Surface for Picture {
    fn all_pixels(&self) -> &[u32] {
        self.pixels(Standard::Pal)
    }

    fn draw_over(&mut self, lines: Range<usize>) -> &mut [u32] {
        self.draw_over(lines)
    }
}

pub struct Overlay {
    level: Level,
    scratch: Layer,
    /// Where the panel of prompt keys was in the last picture.
    prompts_top: Option<usize>,
}

/// One frame's picture on its way to the frontend.
pub struct Frame<'a> {
    overlay: &'a mut Overlay,
    picture: &'a mut dyn Surface,
    view: View,
    /// Whether notices must keep to the bottom edge.
    top_is_taken: bool,
    last_prompts_top: Option<usize>,
}

impl Overlay {
    pub fn new() -> Self {
        Self {
            level: Level::new(),
            scratch: Layer::with_room(LARGEST.0 * LARGEST.1 / 2),
            prompts_top: None,
        }
    }

    /// `picture` has been made by `recipe`.
    pub fn begin<'a>(&'a mut self, picture: &'a mut dyn Surface, recipe: &Recipe) -> Frame<'a> {
        let Recipe { view, keyboard, .. } = *recipe;
        Frame {
            last_prompts_top: self.prompts_top.take(),
            overlay: self,
            picture,
            view,
            top_is_taken: keyboard.is_some_and(|(_, area)| area.top == view.area().top),
        }
    }
}

impl Frame<'_> {
    pub fn prompts(&mut self, panel: Prompts, offer: &Offer) {
        let height = prompts::draw(panel, offer, &mut self.overlay.scratch);
        let area = self.view.dock(prompts::WIDTH, height, false);
        let view = self.view.area();
        let top =
            prompts::quietest_top(self.picture.all_pixels(), view, area, self.last_prompts_top);
        self.overlay.prompts_top = Some(top);
        self.top_is_taken = top < view.top + LABEL_HEIGHT;
        self.lay_scratch(Area { top, ..area });
    }

    pub fn start_menu(&mut self, lines: &[Line], cursor: usize) {
        let height = start_menu::draw(lines, cursor, &mut self.overlay.scratch);
        self.lay_scratch(self.view.dock(start_menu::WIDTH, height, false));
    }

    fn lay_scratch(&mut self, area: Area) {
        let pixels = self.picture.draw_over(area.lines());
        (self.overlay.scratch).lay(self.overlay.level, pixels, area, |_| true);
    }

    fn label_line(&self) -> Area {
        self.view
            .dock(self.view.width, LABEL_HEIGHT, !self.top_is_taken)
    }

    /// In the left corner.
    pub fn notice(&mut self, text: impl Display) {
        let width = (text_width(&text) + 2 * LABEL_MARGIN).min(self.view.width - INDICATOR_ROOM);
        let mut canvas = self.overlay.scratch.begin(width, LABEL_HEIGHT, PANEL);
        canvas.text(LABEL_MARGIN, 2, text, BRIGHT);
        self.lay_scratch(self.label_line());
    }

    /// A lamp and a few characters, in the right corner.
    pub fn indicator(&mut self, is_lit: bool, text: impl Display) {
        // In steps, so that it does not twitch with the widths of its digits.
        let width = (text_width(&text).next_multiple_of(8) + 16).min(INDICATOR_ROOM);
        let mut canvas = self.overlay.scratch.begin(width, LABEL_HEIGHT, PANEL);
        let x = canvas.text(LABEL_MARGIN, 2, '●', LAMP[usize::from(is_lit)]);
        canvas.text(x + 1, 2, text, BRIGHT);
        let line = self.label_line();
        self.lay_scratch(Area {
            left: line.right() - width,
            ..line
        });
    }

    /// White with a black edge, so that it shows on any colour.
    pub fn crosshair(&mut self, target: [u16; 2]) {
        let [x, y] = target.map(usize::from);
        let lines = y.saturating_sub(CROSSHAIR_REACH + 1)..y + CROSSHAIR_REACH + 2;
        let mut canvas = Canvas::new(self.picture.draw_over(lines), View::PITCH);
        for (edge, colour) in [(1, 0), (0, BRIGHT)] {
            for [wide, high] in [
                [CROSSHAIR_REACH + edge, edge],
                [edge, CROSSHAIR_REACH + edge],
            ] {
                let (left, top) = (x.saturating_sub(wide), y.saturating_sub(high));
                canvas.fill(
                    Area::new(left, top, x + wide + 1 - left, y + high + 1 - top),
                    colour,
                );
            }
        }
    }
}
