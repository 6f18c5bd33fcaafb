//! Finding where a read has gone once around.
//!
//! Sixty-four cells that occur exactly twice in a read, a turn apart, mark the turn. Empty sectors
//! and gaps occur more often and say nothing. Cells are compared at every offset, since a track
//! without syncs comes round in another framing.

use super::super::gcr::ten_ones;
use super::super::tracks::{FEWEST_CELLS, Track, Zone};
use super::{READ_SIZE, Read, TOLERANCE, Turn, repair};

const WINDOW: usize = u64::BITS as usize;
const READ_CELLS: usize = 8 * READ_SIZE;
/// Two passes over the same turn differ in their syncs and their noise. Empirical.
const WAVERING: usize = 512;

/// Cells from near the start of a read, and how often the read has them.
struct Mark {
    cells: u64,
    first: usize,
    last: usize,
    count: usize,
}

impl Mark {
    fn distance(&self) -> usize {
        self.last - self.first
    }

    /// Whether it has more than one run of three zeros, which group code never has.
    fn is_bad_gcr(&self) -> bool {
        let zeros = !self.cells;
        let threes = zeros & zeros >> 1 & zeros >> 2;
        (threes & !(threes >> 1)).count_ones() > 1
    }
}

fn window(bytes: &[u8], cell: usize) -> u64 {
    let word = bytes[cell / 8..].first_chunk().copied().unwrap_or_default();
    let next = bytes.get(cell / 8 + 8).copied().unwrap_or_default();
    u64::from_be_bytes(word) << (cell % 8) | u64::from(next) << (cell % 8) >> 8
}

/// The marks that occur once or twice, in the order of the read. A sync is never read twice alike,
/// so none has one.
fn rare_marks(bytes: &[u8]) -> Vec<Mark> {
    let starts = (0..READ_CELLS - FEWEST_CELLS as usize - WINDOW).step_by(8);
    let mut all: Vec<_> = starts.map(|cell| window(bytes, cell)).collect();
    all.retain(|&cells| ten_ones(cells) == 0);
    all.sort_unstable();
    all.dedup();
    let mark = |&cells| Mark {
        cells,
        first: READ_CELLS,
        last: 0,
        count: 0,
    };
    let mut marks: Vec<_> = all.iter().map(mark).collect();
    // A window is mostly no mark, or the one that its digest names, and needs no search.
    let digest = |cells: u64| (cells.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize;
    let mut numbers = vec![0_u16; 1 << 16];
    for (&cells, number) in all.iter().zip(1..) {
        numbers[digest(cells)] = number;
    }
    for cell in 0..=READ_CELLS - WINDOW {
        let cells = window(bytes, cell);
        let search = || all.binary_search(&cells).ok();
        if let Some(named) = usize::from(numbers[digest(cells)]).checked_sub(1)
            && let Some(index) = (all[named] == cells).then_some(named).or_else(search)
        {
            let mark = &mut marks[index];
            (mark.first, mark.last, mark.count) = (mark.first.min(cell), cell, mark.count + 1);
        }
    }
    marks.retain(|mark| mark.count <= 2);
    marks.sort_by_key(|mark| mark.first);
    marks
}

/// How many marks come round after `length` cells, and how many should and do not.
fn votes<'a>(marks: impl Iterator<Item = &'a Mark>, length: usize) -> (usize, usize) {
    let overlapped = marks.filter(|mark| mark.first + length + WINDOW <= READ_CELLS);
    overlapped.fold((0, 0), |(yes, no), mark| {
        if mark.distance().abs_diff(length) <= WAVERING {
            (yes + 1, no)
        } else {
            (yes, no + 1)
        }
    })
}

/// The mark whose two places are a turn apart. Two equal sectors can pass for that, so a length that
/// does not suit the `zone` needs nearly all the votes.
fn turn_mark(marks: &[Mark], zone: Zone) -> Option<&Mark> {
    let usual = zone.cells() as usize;
    [false, true].into_iter().find_map(|with_bad_gcr| {
        let voters = || marks.iter().filter(|it| with_bad_gcr || !it.is_bad_gcr());
        let mut tried = Vec::new();
        let candidates = voters().filter(|mark| mark.distance() >= FEWEST_CELLS as usize);
        candidates.into_iter().find(|mark| {
            let length = mark.distance();
            if tried.contains(&(length / WAVERING)) {
                return false;
            }
            tried.push(length / WAVERING);
            let (yes, no) = votes(voters(), length);
            if length.abs_diff(usual) <= usual / TOLERANCE && !with_bad_gcr {
                4 * yes > no
            } else {
                yes > 2 + 16 * no
            }
        })
    })
}

/// The length near `expected` after which the read repeats best, for a track that starts in a gap,
/// a sync or a pattern.
fn likeliest_length(bytes: &[u8], expected: usize) -> usize {
    let leeway = expected / TOLERANCE;
    let longest = (expected + leeway).min(READ_CELLS - WINDOW);
    let misfit = |length: usize| -> u32 {
        let starts = (0..=READ_CELLS - WINDOW - longest).step_by(WINDOW).take(32);
        let differs = |&cell: &usize| window(bytes, cell) != window(bytes, cell + length);
        starts.filter(differs).map(|_| 1).sum()
    };
    let lengths = (expected - leeway).max(FEWEST_CELLS as usize)..=longest;
    let best = lengths.min_by_key(|&length| (misfit(length), length.abs_diff(expected)));
    best.unwrap_or(longest)
}

fn cut(read: &Read, start: usize, length: usize, has_stable_bad_gcr: bool) -> Turn {
    let mut cells: Vec<_> = Track::of(read.bytes)
        .iter()
        .skip(start)
        .take(length)
        .collect();
    if !has_stable_bad_gcr {
        repair::clear_noise(&mut cells);
    }
    let first_zero = cells.iter().position(|&cell| !cell);
    cells.rotate_left(first_zero.unwrap_or(0));
    Turn {
        half_track: read.half_track,
        zone: read.zone,
        cells,
    }
}

/// One turn of a read, if it has anything on it.
pub fn turn(read: &Read) -> Option<Turn> {
    let marks = rare_marks(read.bytes);
    if let Some(mark) = turn_mark(&marks, read.zone) {
        let (yes, no) = votes(marks.iter().filter(|it| it.is_bad_gcr()), mark.distance());
        return Some(cut(read, mark.first, mark.distance(), yes > 8 + no));
    }
    let expected = read.zone.cells() as usize;
    let (_, once) = votes(marks.iter().filter(|it| !it.is_bad_gcr()), expected);
    // Data that does not come round is on a track that is longer than the read.
    let length = if read.zone == Zone::FASTEST && once > 16 {
        READ_CELLS
    } else {
        likeliest_length(read.bytes, expected)
    };
    let turn = cut(read, 0, length, false);
    let flux = turn.cells.iter().filter(|&&cell| cell).count();
    // Between two tracks, what never comes round is a blur of both.
    let is_whole = read.half_track.is_multiple_of(2);
    (is_whole && (flux > length / 64 || !turn.syncs().is_empty())).then_some(turn)
}
