//! Draws the list of what can be started.

use super::layer::{Layer, tint};
use super::{ACCENT, BRIGHT, DIM};
use crate::play::controls::start_menu::PAGE;
use crate::play::start_list::Line;

pub const WIDTH: usize = 232;
/// Darker than the other panels, since a title's text would mix with the list.
const PANEL: u32 = tint(0x10_0C08, 240);
const LINE: usize = 11;
const MARGIN: usize = 5;

/// Gives its height.
pub fn draw(lines: &[Line], cursor: usize, layer: &mut Layer) -> usize {
    let page = usize::from(PAGE);
    let height = (lines.len().min(page) + 1) * LINE + 2 * MARGIN;
    let mut canvas = layer.begin(WIDTH, height, PANEL);
    let count = lines.len();
    canvas.text(
        MARGIN,
        MARGIN,
        format_args!("{}/{count}   (B) Start   (A) Close", cursor + 1),
        DIM,
    );
    let shown = lines
        .iter()
        .enumerate()
        .skip(cursor - cursor % page)
        .take(page);
    for (row, (number, line)) in (1..).zip(shown) {
        let y = MARGIN + row * LINE + 2;
        if number == cursor {
            canvas.text(MARGIN, y, '▶', ACCENT);
        }
        canvas.text(
            MARGIN + 9,
            y,
            &line.label,
            if number == cursor { ACCENT } else { BRIGHT },
        );
    }
    height
}
