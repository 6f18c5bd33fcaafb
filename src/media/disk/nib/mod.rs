//! nib and nbz: 8 KiB of each track as a nibbler read them, which is a little more than one turn.
//!
//! After the signature come a number and a density for each track, and from offset 256 the reads.
//! They start at no known angle, and their syncs were timed, not counted. [`cycle`] cuts one turn
//! from each read, [`repair`] undoes what the reading did to it, and [`align`] lays the turns out
//! as a duplicator wrote them.

mod align;
mod cycle;
mod lz;
mod nibbler;
mod repair;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;

use super::DiskError;
use super::gcr::SYNC_CELLS;
use super::tracks::{HALF_TRACKS, Track, Tracks, Zone};
pub use nibbler::nibble;

const SIGNATURE: &[u8] = b"MNIB-1541-RAW";
const TABLE: Range<usize> = 16..256;
const READ_SIZE: usize = 0x2000;
/// The number that the format gives to track 1.
const FIRST_HALF_TRACK: u8 = 2;
/// In a density: the track is one endless sync.
const KILLER: u8 = 0x80;
/// An nb2 has the same header, and this many reads of each track.
const READS_IN_NB2: usize = 16;

/// A track is within one in this many of the length that its density gives at 300 rpm.
const TOLERANCE: usize = 20;

/// What a nibbler got from one track.
struct Read<'file> {
    half_track: u8,
    zone: Zone,
    bytes: &'file [u8],
}

/// One turn of a track.
struct Turn {
    half_track: u8,
    zone: Zone,
    cells: Vec<bool>,
}

impl Turn {
    /// In order. The cells start with a zero if they have any, so no sync lies across the ends.
    fn syncs(&self) -> Vec<Range<usize>> {
        // A branch on each cell could not be foreseen. Every sync has a word of ones at a third cell.
        const WORD: [bool; 8] = [true; _];
        const STRIDE: usize = SYNC_CELLS as usize - WORD.len() + 1;
        let (cells, mut syncs, mut end) = (&self.cells, Vec::new(), 0);
        for (place, word) in cells.array_windows().enumerate().step_by(STRIDE) {
            if *word == WORD && place >= end {
                let start = cells[..place].iter().rposition(|&it| !it);
                let start = start.map_or(0, |zero| zero + 1);
                end = place + cells[place..].iter().take_while(|&&it| it).count();
                syncs.extend(Some(start..end).filter(|it| it.len() >= SYNC_CELLS as usize));
            }
        }
        syncs
    }

    fn with_track<T>(&self, look: impl FnOnce(Track) -> T) -> T {
        let bytes = Track::pack(&self.cells);
        look(Track {
            cells: u32::try_from(self.cells.len()).unwrap_or_default(),
            ..Track::of(&bytes)
        })
    }
}

pub fn is_image(file: &[u8]) -> bool {
    // An nbz starts with its escape byte, and nothing in the signature repeats.
    file.starts_with(SIGNATURE) || file.get(1..).is_some_and(|it| it.starts_with(SIGNATURE))
}

fn reads(file: &[u8]) -> Result<Vec<Read<'_>>, DiskError> {
    const ALL_SYNC: &[u8] = &[0xFF; READ_SIZE];
    let table = file.get(TABLE).ok_or(DiskError::Header)?.as_chunks().0;
    let table = table.iter().take_while(|&&[number, _]| number != 0);
    let mut rest = &file[TABLE.end..];
    match table.clone().count() {
        0 => return Err(DiskError::Header),
        count if rest.len() == count * READS_IN_NB2 * READ_SIZE => return Err(DiskError::Nb2),
        _ => {}
    }
    let mut reads = Vec::new();
    for &[number, density] in table {
        let bytes = rest.split_off(..READ_SIZE);
        let bytes = bytes.ok_or(DiskError::Track(usize::from(number / 2)))?;
        let half_track = number.wrapping_sub(FIRST_HALF_TRACK);
        // A killer track gives no bytes, and some nibblers leave their buffer as it was.
        let is_stale = density & KILLER != 0 && !bytes.windows(64).any(|it| it == &ALL_SYNC[..64]);
        reads.retain(|read: &Read| read.half_track != half_track);
        reads.extend((half_track < HALF_TRACKS).then_some(Read {
            half_track,
            zone: Zone::from_bits(density),
            bytes: if is_stale { ALL_SYNC } else { bytes },
        }));
    }
    Ok(reads)
}

pub fn parse(file: &[u8]) -> Result<Tracks, DiskError> {
    let file = if file.starts_with(SIGNATURE) {
        Cow::Borrowed(file)
    } else {
        Cow::Owned(lz::unpack(file, TABLE.end + TABLE.len() / 2 * READ_SIZE))
    };
    let mut turns: Vec<_> = reads(&file)?.iter().filter_map(cycle::turn).collect();
    turns.sort_by_key(|turn| turn.half_track);
    repair::syncs(&mut turns);
    turns.iter_mut().for_each(align::to_its_start);
    align::widen_fat_tracks(&mut turns);
    let packed = turns
        .iter()
        .map(|turn| (turn.half_track, Track::pack(&turn.cells)));
    let packed: Vec<_> = packed.collect();
    let tracks = packed.iter().map(|(at, bytes)| (*at, Track::of(bytes)));
    Ok(Tracks::of(1, tracks))
}
