//! Draws the panel of prompt keys, a strip of buttons and their keys, and finds a place for it.

use super::layer::Layer;
use super::{ACCENT, BRIGHT, DIM, LABEL_HEIGHT, LABEL_MARGIN, PANEL, text_width};
use crate::play::controls::prompts::{BUTTONS, Offer, Prompts};
use crate::play::picture::{Area, LARGEST, View};

pub const WIDTH: usize = 320;
const NAMES: [&str; BUTTONS.len()] = ["▲", "▶", "▼", "◀", "Y", "A", "L", "R", "L3", "R3"];
/// A button's name is dark on a badge that is so much wider.
const BADGE_MARGINS: usize = 2;
const AFTER_BADGE: usize = 3;
const AFTER_KEY: usize = 7;
/// The panel moves only to where it covers half as many edges, and this many fewer.
const EDGES_WORTH_A_MOVE: u32 = 16;

/// Gives its height.
pub fn draw(prompts: Prompts, offer: &Offer, layer: &mut Layer) -> usize {
    let keys = BUTTONS.into_iter().zip(NAMES).filter_map(|(button, name)| {
        let (key, is_found) = prompts.key(button, offer)?;
        let colours = if is_found { [ACCENT, BRIGHT] } else { [DIM; 2] };
        Some((name, key.label(), colours))
    });
    let more = if offer.is_growing() { "..." } else { "more" };
    let items = keys.chain([("X", more, [DIM; 2])]);
    let placed = items.scan([LABEL_MARGIN, 0], |[x, y], item @ (name, key, _)| {
        let width = text_width(name) + BADGE_MARGINS + AFTER_BADGE + text_width(key);
        if *x + width > WIDTH {
            (*x, *y) = (LABEL_MARGIN, *y + LABEL_HEIGHT);
        }
        *x += width + AFTER_KEY;
        Some((*x - width - AFTER_KEY, *y, item))
    });
    let height = placed.clone().last().map_or(0, |(_, y, _)| y) + LABEL_HEIGHT;
    let mut canvas = layer.begin(WIDTH, height, PANEL);
    for (x, y, (name, key, colours)) in placed {
        let badge = Area::new(x, y + 1, text_width(name) + BADGE_MARGINS, LABEL_HEIGHT - 2);
        canvas.fill(badge, colours[0]);
        canvas.text(x + BADGE_MARGINS / 2, y + 2, name, 0);
        canvas.text(badge.right() + AFTER_BADGE, y + 2, key, colours[1]);
    }
    height
}

/// The top line at which `panel` covers the fewest edges, of which text has many. It is `last`, unless
/// that is clearly worse.
pub fn quietest_top(picture: &[u32], view: Area, panel: Area, last: Option<usize>) -> usize {
    let mut edges_above = [0; LARGEST.1 + 1];
    for y in view.top..view.top + view.height {
        let line = &picture[y * View::PITCH..][panel.left..panel.right()];
        let edges = line.iter().zip(&line[1..]).map(|(a, b)| u32::from(a != b));
        edges_above[y + 1] = edges_above[y] + edges.fold(0, u32::wrapping_add);
    }
    let covered = |top: usize| edges_above[top + panel.height] - edges_above[top];
    let tops = view.top..=view.top + view.height - panel.height;
    let best = tops.clone().rev().min_by_key(|&top| covered(top));
    let best = best.unwrap_or(view.top);
    last.filter(|last| tops.contains(last))
        .filter(|&last| covered(last) <= 2 * covered(best) + EDGES_WORTH_A_MOVE)
        .unwrap_or(best)
}
