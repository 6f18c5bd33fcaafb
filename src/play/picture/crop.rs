//! The automatic crop: a small border, until the program draws beyond it. Then it grows once, at a
//! moment when nobody is playing.
//!
//! It is no part of the state, and it looks at few pixels of an ordinary picture.

use super::play_watch::PlayWatch;
use super::{Area, Borders, Line, View};
use crate::machine::Opening;

/// What is in the border is a drawing once it has lasted so many frames. A glitch at a change of
/// scene does not.
const DRAWING_FRAMES: u8 = 12;
/// The same for bars of border colour, which a loader's flashes must not pass for.
const BAR_FRAMES: u8 = 50;

/// Bars that stand still may change colour in the middle of a line, but on no more than so many,
/// and so many lines may jitter.
const MOST_SPLITS: usize = 16;
const MOST_JITTER: usize = 4;

/// What the machine has done in a frame.
#[derive(Clone, Copy)]
pub struct Sight<'machine> {
    pub picture: &'machine [u32],
    pub opening: Opening,
    pub is_loading: bool,
    pub reads_controls: bool,
}

#[derive(Clone, Debug, Default)]
pub struct AutoCrop {
    is_full: bool,
    /// Something was drawn in the border while the player was playing.
    is_due: bool,
    pub play: PlayWatch,
    drawing_frames: u8,
    bar_frames: u8,
    /// The first pixel of the lines nearest to the picture's top and bottom, a frame ago.
    edge: [[u32; 32]; 2],
}

impl AutoCrop {
    pub fn borders(&self) -> Borders {
        if self.is_full {
            Borders::Full
        } else {
            Borders::Small
        }
    }

    pub fn observe(&mut self, sight: Sight, small: View) {
        if self.is_full {
            return;
        }
        let (lines, small) = (sight.picture.as_chunks().0, small.area());
        self.play
            .see(sight.reads_controls, is_one_colour(lines, small));
        self.bar_frames = if !sight.is_loading && self.has_bars(lines, small) {
            self.bar_frames.saturating_add(1)
        } else {
            0
        };
        // A multiplexed sprite may show in every other frame.
        self.drawing_frames = if is_drawn_in(sight, lines, small) {
            self.drawing_frames.saturating_add(2)
        } else {
            self.drawing_frames.saturating_sub(1)
        };
        self.is_due |= self.bar_frames >= BAR_FRAMES || self.drawing_frames >= 2 * DRAWING_FRAMES;
        self.is_full = self.is_due && !self.play.is_playing();
    }

    fn has_bars(&mut self, lines: &[Line], small: Area) -> bool {
        let cut = [&lines[..=small.top], &lines[small.bottom() - 1..]];
        if cut
            .iter()
            .all(|part| part.iter().all(|line| line[0] == part[0][0]))
        {
            return false;
        }
        let mut jitter = 0;
        for (edge, part) in self.edge.iter_mut().zip(cut) {
            for (before, line) in edge.iter_mut().zip(part) {
                jitter += usize::from(std::mem::replace(before, line[0]) != line[0]);
            }
        }
        let splits = lines.iter().filter(|line| line.first() != line.last());
        splits.count()
            <= if jitter <= MOST_JITTER {
                MOST_SPLITS
            } else {
                0
            }
    }
}

/// Whether the border is open outside `small`, and shows more than its ground there.
fn is_drawn_in(sight: Sight, lines: &[Line], small: Area) -> bool {
    let Opening {
        left,
        right,
        top,
        bottom,
    } = sight.opening;
    // The border of 38 columns reaches this far in.
    let middle = small.left + 16..small.right() - 24;
    let has_drawing = |line: &Line| {
        let (border, ground) = (line[0], line[middle.start]);
        let is_other = |pixel: u32| pixel != border && pixel != ground;
        let has_other = |edge: &[u32]| edge.iter().fold(false, |any, &it| any | is_other(it));
        let edges = [&line[..middle.start], &line[middle.end..]];
        // A loader's stripes differ from one edge to the other.
        varies(&line[middle.clone()]) || !sight.is_loading && edges.into_iter().any(has_other)
    };
    let has_drawing_beside =
        |line: &Line| varies(&line[..=small.left]) || varies(&line[small.right() - 1..]);
    let mut cut = (top..small.top).chain(small.bottom()..bottom);
    cut.any(|line| has_drawing(&lines[line]))
        || (left < small.left || right > small.right())
            && lines[top..bottom].iter().any(has_drawing_beside)
}

fn is_one_colour(lines: &[Line], small: Area) -> bool {
    // Most pictures have something near their middle.
    let (upper, lower) = lines[small.top..small.bottom()].split_at(small.height / 2);
    let is_plain = |line: &Line| {
        line[small.left] == upper[0][small.left] && !varies(&line[small.left..small.right()])
    };
    lower.iter().chain(upper).all(is_plain)
}

fn varies(pixels: &[u32]) -> bool {
    // With no early exit, this is vectorised.
    pixels
        .iter()
        .fold(0, |bits, pixel| bits | pixel ^ pixels[0])
        != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Standard;

    #[test]
    fn a_sprite_in_an_open_side_border_counts_only_where_it_would_be_cut() {
        let opening = Opening {
            left: 0,
            right: View::PITCH,
            top: 35,
            bottom: 235,
        };
        for (column, expected) in [
            (23, Borders::Full),
            (25, Borders::Small),
            (358, Borders::Small),
            (360, Borders::Full),
        ] {
            let mut picture = vec![0; View::PITCH * Standard::Pal.picture_height()];
            picture[100 * View::PITCH + column] = 1;
            let mut crop = AutoCrop::default();
            for _ in 0..DRAWING_FRAMES {
                let sight = Sight {
                    picture: &picture,
                    opening,
                    is_loading: false,
                    reads_controls: true,
                };
                crop.observe(sight, View::new(Standard::Pal, Borders::Small));
            }
            assert_eq!(crop.borders(), expected, "column {column}");
        }
    }

    #[test]
    fn a_loaders_stripes_beside_an_open_lower_border_are_no_drawing() {
        let mut picture = vec![0; View::PITCH * Standard::Pal.picture_height()];
        picture[250 * View::PITCH..][352..View::PITCH].fill(1);
        let opening = Opening {
            left: 32,
            right: 352,
            top: 0,
            bottom: 272,
        };
        let small = View::new(Standard::Pal, Borders::Small).area();
        for is_loading in [false, true] {
            let sight = Sight {
                picture: &picture,
                opening,
                is_loading,
                reads_controls: false,
            };
            assert_eq!(
                is_drawn_in(sight, picture.as_chunks().0, small),
                !is_loading
            );
        }
    }
}
