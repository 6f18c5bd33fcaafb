//! Finds the bands of graphics that have scrolled.
//!
//! The scroll registers say which lines belong together, and how far they have moved but for whole
//! characters. The graphics decide the rest, and whether it is motion at all. The thresholds are empirical.

use std::ops::Range;

use fearless_simd::Level;

use super::Pair;
use super::compare::Comparer;
use super::shift::{REACH, Shift};
use crate::chips::vic::layers::HEIGHT;

const CHARACTER: u8 = 8;
/// So many lines of a band are enough to guess its shift.
const PROBES: usize = 8;
/// Motion leaves less than one part in so many of a change unexplained: where the registers vouch
/// for it, and where they do not.
const UNEXPLAINED_SCROLL: usize = 2;
const UNEXPLAINED: usize = 3;
/// Where no register has moved, less change than about half a character's is no sign of motion.
const LEAST_CHANGE: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band {
    pub lines: Range<usize>,
    pub shift: Shift,
}

impl Band {
    /// The line that is `by` further down than `line`, if that is one of its own.
    pub fn line_at(&self, line: usize, by: isize) -> Option<usize> {
        (line.checked_add_signed(by)).filter(|line| self.lines.contains(line))
    }
}

/// From the top down.
pub fn find(level: Level, pair: Pair) -> Vec<Band> {
    let comparer = Comparer { level, pair };
    let mut search = Search {
        changes: std::array::from_fn(|line| comparer.change(line)),
        comparer,
        bands: Vec::new(),
    };
    let mut start = 0;
    for run in fine_shifts(pair).chunk_by(|one, other| one == other) {
        let lines = start..start + run.len();
        start = lines.end;
        match run[0] {
            Some(Shift::NONE) => search.by_graphics(lines),
            Some(fine) => search.by_registers(lines, fine),
            None => {}
        }
    }
    search.bands
}

/// For each line that has graphics, what the registers have moved it by, from 0 to 7.
fn fine_shifts(Pair { before, after }: Pair) -> [Option<Shift>; HEIGHT] {
    let lines = |line: usize| (&before.lines[line], &after.lines[line]);
    let mut shifts = std::array::from_fn(|line| {
        let (before, after) = lines(line);
        (before.in_row.max(after.in_row) < CHARACTER).then(|| Shift {
            x: (after.x_scroll.wrapping_sub(before.x_scroll) % CHARACTER).into(),
            y: (before.in_row.wrapping_sub(after.in_row) % CHARACTER).into(),
        })
    });
    // A line that is idle in only one frame is the end of a band that moves up or down.
    let downwards = (1..HEIGHT).map(|line| (line, line - 1));
    let upwards = (1..HEIGHT).rev().map(|line| (line - 1, line));
    for (line, neighbour) in downwards.chain(upwards) {
        let (before, after) = lines(line);
        if shifts[line].is_none() && before.in_row.min(after.in_row) < CHARACTER {
            shifts[line] = shifts[neighbour].filter(|shift: &Shift| shift.y != 0);
        }
    }
    shifts
}

struct Search<'a> {
    comparer: Comparer<'a>,
    /// How much each line differs between the frames.
    changes: [usize; HEIGHT],
    bands: Vec<Band>,
}

impl Search<'_> {
    /// All of `lines` have moved, or none.
    fn by_registers(&mut self, lines: Range<usize>, fine: Shift) {
        let Some(band) = self.likeliest(&lines, fine) else {
            return;
        };
        // What stands still in a band, such as a far layer, says nothing against it.
        let unexplained =
            (self.changed(&lines)).map(|it| self.comparer.unexplained_change(&band, it));
        if UNEXPLAINED_SCROLL * unexplained.sum::<usize>() < self.change(&lines) {
            self.bands.push(self.trimmed(band));
        }
    }

    /// The registers are as they were, so some of `lines` may have moved by whole characters, or been redrawn.
    fn by_graphics(&mut self, lines: Range<usize>) {
        if self.change(&lines) < LEAST_CHANGE {
            return;
        }
        let Some(band) = self.likeliest(&lines, Shift::NONE) else {
            return;
        };
        // The run of lines in which the shift gains most over standing still.
        let (mut best, mut most, mut start, mut gain) = (0..0, 0, lines.start, 0);
        for line in lines.clone() {
            gain = (gain + self.changes[line]).saturating_sub(self.comparer.misfit(&band, line));
            if gain == 0 {
                start = line + 1;
            } else if gain > most {
                (best, most) = (start..line + 1, gain);
            }
        }
        let change = self.change(&best);
        if most < LEAST_CHANGE || UNEXPLAINED * (change - most) >= change {
            return;
        }
        // At its ends, what comes in and what goes out fit nothing.
        let (shift, ends) = (band.shift, band.shift.y.unsigned_abs());
        let moved =
            best.start.saturating_sub(ends).max(lines.start)..lines.end.min(best.end + ends);
        let band = self.trimmed(Band {
            lines: moved,
            shift,
        });
        let below = band.lines.end..lines.end;
        self.by_graphics(lines.start..band.lines.start);
        self.bands.push(band);
        self.by_graphics(below);
    }

    /// The shortest of the shifts that fit best.
    fn likeliest(&self, lines: &Range<usize>, fine: Shift) -> Option<Band> {
        let is_unsure = fine == Shift::NONE;
        // Lines that have done something else must not outvote those that have moved.
        let cost = |band: &Band, line| match self.comparer.misfit(band, line) {
            misfit if is_unsure => misfit.min(self.changes[line]),
            misfit => misfit,
        };
        let changed: Vec<_> = self.changed(lines).collect();
        let parts = changed.chunks(changed.len().div_ceil(PROBES).max(PROBES / 2));
        let probes = parts.filter_map(|part| part.iter().max_by_key(|&&line| self.changes[line]));
        let probes: Vec<_> = probes.copied().collect();

        let mut guesses = Vec::new();
        for shift in candidates(fine, lines.len()) {
            let lines = lines.clone();
            let band = Band { lines, shift };
            let (mut total, mut fits) = (shift.length(), !is_unsure);
            for &line in &probes {
                let cost = cost(&band, line);
                total += cost;
                fits |= UNEXPLAINED * cost < self.changes[line];
            }
            guesses.extend(fits.then_some((total, band)));
        }
        guesses.sort_by_key(|&(total, _)| total);

        // The probes may all be in a pattern that repeats. A wrong guess soon costs more than the first.
        let (mut best, mut least) = (None, usize::MAX);
        for (_, band) in guesses {
            let total = changed.iter().try_fold(band.shift.length(), |sum, &line| {
                Some(sum + cost(&band, line)).filter(|&sum| sum < least)
            });
            if let Some(total) = total.filter(|&total| total < least) {
                (best, least) = (Some(band), total);
            }
        }
        best
    }

    /// The gap above a panel may have the playfield's registers, and must keep its edge.
    fn trimmed(&self, Band { lines, shift }: Band) -> Band {
        let top = self.changed(&lines).next().unwrap_or(lines.start);
        let lines = top..self.changed(&lines).last().unwrap_or(top) + 1;
        Band { lines, shift }
    }

    fn changed(&self, lines: &Range<usize>) -> impl Iterator<Item = usize> {
        lines.clone().filter(|&line| self.changes[line] != 0)
    }

    fn change(&self, lines: &Range<usize>) -> usize {
        self.changes[lines.clone()].iter().sum()
    }
}

/// Those that differ from `fine` by whole characters. Where that is none, a program may also have moved
/// the pixels itself, along one axis.
fn candidates(fine: Shift, height: usize) -> impl Iterator<Item = Shift> {
    let along = |fine: isize| (fine - REACH..=REACH).step_by(CHARACTER.into());
    let scrolled = along(fine.y).flat_map(move |y| along(fine.x).map(move |x| Shift { x, y }));
    let redrawn = (1..isize::from(CHARACTER))
        .filter(move |_| fine == Shift::NONE)
        .flat_map(|by| [(by, 0), (-by, 0), (0, by), (0, -by)].map(|(x, y)| Shift { x, y }));
    (scrolled.chain(redrawn)).filter(move |it| *it != Shift::NONE && it.y.unsigned_abs() < height)
}
