//! Finds each sprite again in the frame before, by its place and its looks. A multiplexer may well
//! have given it another number.

use super::Pair;
use super::shift::{REACH, Shift};
use crate::chips::vic::layers::{Figure, Layers, Strip};

// Empirical: what each difference weighs, in pixels of distance.
const OTHER_SHAPE: usize = 16;
const OTHER_COLOUR: usize = 24;
const OTHER_NUMBER: usize = 3;

struct Sighting<'a> {
    index: usize,
    figure: &'a Figure,
    strips: &'a [Strip],
    /// A multiplexer that is late or early spoils the first line or the last.
    middle: &'a Strip,
}

fn sightings(layers: &Layers) -> Vec<Sighting<'_>> {
    let all = layers.figures.iter().enumerate().map(|(index, figure)| {
        let strips = layers.strips(figure);
        Sighting {
            index,
            figure,
            strips,
            middle: &strips[strips.len() / 2],
        }
    });
    all.filter(|it| it.strips.iter().any(|strip| strip.high | strip.low != 0))
        .collect()
}

impl Sighting<'_> {
    /// How it would have moved since `before`, and how unlikely that is.
    fn since(&self, before: &Self) -> Option<(usize, Shift)> {
        let shift = Shift {
            x: self.middle.x - before.middle.x,
            y: self.figure.top - before.figure.top,
        };
        if shift.x.abs() > REACH || shift.y.abs() > REACH {
            return None;
        }
        let (mut differing, mut covered) = (0, 1);
        for (now, then) in self.strips.iter().zip(before.strips) {
            differing += (now.high ^ then.high | now.low ^ then.low).count_ones() as usize;
            covered += (now.high | then.high | now.low | then.low).count_ones() as usize;
        }
        let has_other_colour = self.middle.colours[1] != before.middle.colours[1];
        let doubt = shift.length()
            + (OTHER_SHAPE * differing).div_ceil(covered)
            + OTHER_COLOUR * usize::from(has_other_colour)
            + OTHER_NUMBER * usize::from(self.figure.sprite != before.figure.sprite);
        // Two things that flicker in turns have neither in common.
        (!has_other_colour || 2 * differing < covered).then_some((doubt, shift))
    }
}

/// For each figure of the later frame. One that is new has not moved.
pub fn shifts(Pair { before, after }: Pair) -> Vec<Shift> {
    let (earlier, mut matches) = (sightings(before), Vec::new());
    for now in sightings(after) {
        let since = |then: &Sighting| Some((now.since(then)?, now.index, then.index));
        matches.extend(earlier.iter().filter_map(since));
    }
    matches.sort_unstable();
    let mut shifts = vec![None; after.figures.len()];
    let mut is_taken = vec![false; before.figures.len()];
    for ((_, shift), now, then) in matches {
        if shifts[now].is_none() && !is_taken[then] {
            (shifts[now], is_taken[then]) = (Some(shift), true);
        }
    }
    shifts.into_iter().map(Option::unwrap_or_default).collect()
}
