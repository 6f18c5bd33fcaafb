//! The surface of a 5¼-inch disk: tracks of bit cells, where a 1 is a change of flux.
//!
//! Each track has a slot of one size: its number of cells (`u32`), then the cells, high bit first.
//! Cell 0 of every track lies at the same angle. The slots of a second side follow those of the first.

use std::ops::Range;
use std::sync::Arc;

use super::d64::STANDARD_TRACKS;
use super::flux::Flux;
use super::{DiskError, Kind};

/// One turn at 300 rpm, in ticks of the drive's 16 MHz crystal.
pub const TICKS_PER_TURN: u32 = 3_200_000;

/// The places where the head can rest. Track 1 is half-track 0.
pub const HALF_TRACKS: u8 = 84;

/// Room for the densest track of a slightly slow drive.
const USUAL_CAPACITY: usize = 7928;

const COUNT_SIZE: usize = size_of::<u32>();

/// The fewest cells in a track, which bounds the time that one takes to pass.
pub(super) const FEWEST_CELLS: u32 = 40_000;

/// How [`Tracks`] numbers a half-track of side 0 or 1.
#[must_use]
pub const fn on_side(side: u8, half_track: u8) -> u8 {
    side * HALF_TRACKS + half_track
}

/// The track at or before a half-track, counted from 1 on either side.
pub(super) const fn track_on_its_side(half_track: u8) -> u8 {
    half_track % HALF_TRACKS / 2 + 1
}

/// One of the four bit rates, from 0 (slowest, inner tracks) to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone(u8);

impl Zone {
    pub(super) const FASTEST: Self = Self(3);

    /// The zone in the low two bits.
    #[must_use]
    pub fn from_bits(bits: u8) -> Self {
        Self(bits & 3)
    }

    #[must_use]
    pub fn bits(self) -> u8 {
        self.0
    }

    /// The zone that DOS uses on `track`.
    #[must_use]
    pub fn of_track(track: u8) -> Self {
        Self(match track {
            ..18 => 3,
            18..25 => 2,
            25..31 => 1,
            31.. => 0,
        })
    }

    /// The zone that comes nearest to putting `cells` on a track.
    #[must_use]
    pub fn nearest(cells: u32) -> Self {
        let faster =
            (0..3).filter(|&zone| cells > Self(zone).cells().midpoint(Self(zone + 1).cells()));
        faster.fold(Self(0), |zone, _| Self(zone.0 + 1))
    }

    #[must_use]
    pub fn ticks_per_cell(self) -> u32 {
        4 * (16 - u32::from(self.0))
    }

    /// How many bits the bit clock gives in `ticks` from a change of flux. It ticks in the middle of
    /// each bit time.
    #[must_use]
    pub fn bits_in(self, ticks: u32) -> u32 {
        (ticks + self.ticks_per_cell() / 2) / self.ticks_per_cell()
    }

    /// The cells of the whole bytes that one turn takes.
    #[must_use]
    pub fn cells(self) -> u32 {
        TICKS_PER_TURN / self.ticks_per_cell() / 8 * 8
    }

    pub(super) fn track_size(self) -> usize {
        self.cells() as usize / 8
    }

    pub(super) fn sectors(self) -> u8 {
        [17, 18, 19, 21][usize::from(self.0)]
    }
}

/// One track.
#[derive(Clone, Copy, Debug)]
pub struct Track<'disk> {
    pub cells: u32,
    pub bytes: &'disk [u8],
    /// Without it, the cells share the turn evenly.
    pub flux: Option<&'disk Flux>,
}

impl<'disk> Track<'disk> {
    /// A track of whole bytes.
    #[must_use]
    pub fn of(bytes: &'disk [u8]) -> Self {
        let cells = u32::try_from(8 * bytes.len()).unwrap_or_default();
        Self {
            cells,
            bytes,
            flux: None,
        }
    }

    /// What passes the head where a disk has no track. It has no bytes.
    #[must_use]
    pub fn unformatted(zone: Zone) -> Self {
        Self {
            cells: zone.cells(),
            bytes: &[],
            flux: None,
        }
    }

    /// The bytes that hold `cells`.
    pub(super) fn pack(cells: &[bool]) -> Vec<u8> {
        let byte = |cells: &[bool]| {
            let bits = cells
                .iter()
                .fold(0, |byte, &cell| byte << 1 | u8::from(cell));
            bits << (8 - cells.len())
        };
        cells.chunks(8).map(byte).collect()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = bool> + Clone {
        (0..self.cells).map(move |cell| self.cell(cell))
    }

    #[must_use]
    pub fn cell(&self, index: u32) -> bool {
        self.bytes[index as usize / 8] & (0x80 >> (index % 8)) != 0
    }

    /// Up to 57 cells from `cell` on, unless the bytes end near there.
    #[inline]
    #[must_use]
    pub fn run(&self, cell: u32, count: u32) -> Option<u64> {
        let word = self.bytes.get(cell as usize / 8..)?.first_chunk()?;
        Some(u64::from_be_bytes(*word) << (cell % 8) >> (64 - count))
    }

    #[must_use]
    pub fn has_flux(&self) -> bool {
        self.bytes.iter().any(|&byte| byte != 0)
    }
}

/// Sets or clears one of the cells in `bytes`.
pub fn set_cell(bytes: &mut [u8], index: u32, flux: bool) {
    let mask = 0x80 >> (index % 8);
    let byte = &mut bytes[index as usize / 8];
    *byte = if flux { *byte | mask } else { *byte & !mask };
}

/// What an image holds beside the tracks' cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    /// Nothing but DOS's blocks.
    Blocks,
    WholeTracks,
    HalfTracks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tracks {
    pub(super) bytes: Vec<u8>,
    pub(super) capacity: usize,
    pub(super) detail: Detail,
    sides: u8,
    /// By half-track. It is empty unless the image has uneven tracks.
    fluxes: Vec<Option<Arc<Flux>>>,
}

/// A track that has been divided anew has left its flux behind.
fn flux_at(fluxes: &[Option<Arc<Flux>>], half_track: u8, cells: u32) -> Option<&Flux> {
    let flux = fluxes.get(usize::from(half_track))?.as_deref();
    flux.filter(|flux| flux.cells() == cells)
}

impl Tracks {
    /// A disk with no flux on it, and room for `longest` bytes on each track.
    pub(super) fn unformatted(sides: u8, detail: Detail, longest: usize) -> Self {
        let slots = sides * HALF_TRACKS / if detail == Detail::HalfTracks { 1 } else { 2 };
        let capacity = longest.max(USUAL_CAPACITY);
        let mut tracks = Self {
            bytes: vec![0; usize::from(slots) * (COUNT_SIZE + capacity)],
            capacity,
            detail,
            sides,
            fluxes: Vec::new(),
        };
        for half_track in tracks.half_tracks() {
            let zone = Zone::of_track(track_on_its_side(half_track));
            tracks.put(half_track, zone.cells(), &[]);
        }
        tracks
    }

    /// A disk with these tracks at these half-tracks.
    pub(super) fn of<'track>(
        sides: u8,
        all: impl Iterator<Item = (u8, Track<'track>)> + Clone,
    ) -> Self {
        let detail = if all.clone().any(|(half_track, _)| half_track % 2 == 1) {
            Detail::HalfTracks
        } else {
            Detail::WholeTracks
        };
        let longest = all.clone().map(|(_, track)| track.bytes.len()).max();
        let mut tracks = Self::unformatted(sides, detail, longest.unwrap_or(0));
        for (half_track, track) in all {
            tracks.put(half_track, track.cells, track.bytes);
        }
        tracks
    }

    pub(super) fn with_fluxes(mut self, fluxes: Vec<(u8, Option<Flux>)>) -> Self {
        for (half_track, flux) in fluxes {
            if let Some(flux) = flux {
                self.fluxes.resize(self.half_tracks().len(), None);
                self.fluxes[usize::from(half_track)] = Some(Arc::new(flux));
            }
        }
        self
    }

    pub(super) fn fluxes(&self) -> impl Iterator<Item = &Flux> {
        self.fluxes.iter().flatten().map(Arc::as_ref)
    }

    pub(super) fn kind(&self) -> Kind {
        if self.sides == 2 {
            Kind::DoubleGcr
        } else {
            Kind::Gcr
        }
    }

    /// Those of both sides, by [`on_side`].
    pub(super) fn half_tracks(&self) -> Range<u8> {
        0..self.sides * HALF_TRACKS
    }

    /// Where DOS's `track` is. On two sides, it counts on from 36 on the second.
    pub(super) fn half_track_of(&self, track: u8) -> Option<u8> {
        let side = u8::from(self.sides == 2 && track > STANDARD_TRACKS);
        let index = (track - side * STANDARD_TRACKS).checked_sub(1)?;
        (index < HALF_TRACKS / 2).then(|| on_side(side, 2 * index))
    }

    fn slot(&self, half_track: u8) -> Option<Range<usize>> {
        let index = match self.detail {
            Detail::HalfTracks => half_track,
            _ if half_track.is_multiple_of(2) => half_track / 2,
            _ => return None,
        };
        let size = COUNT_SIZE + self.capacity;
        let start = usize::from(index) * size;
        (start < self.bytes.len()).then_some(start..start + size)
    }

    /// The track at `half_track`. Most images have none between two tracks.
    #[must_use]
    pub fn track(&self, half_track: u8) -> Option<Track<'_>> {
        let (count, bytes) = self.bytes[self.slot(half_track)?].split_first_chunk()?;
        let most = u32::try_from(bytes.len() * 8).ok()?;
        let cells = u32::from_le_bytes(*count).clamp(FEWEST_CELLS, most);
        let bytes = &bytes[..cells.div_ceil(8) as usize];
        let flux = flux_at(&self.fluxes, half_track, cells);
        Some(Track { cells, bytes, flux })
    }

    /// The track of DOS's `track`.
    pub(super) fn whole_track(&self, track: u8) -> Option<Track<'_>> {
        self.track(self.half_track_of(track)?)
    }

    /// A track without its bytes, and those for [`set_cell`], to be written at the rate of `zone`.
    /// A track with nothing at that rate gets new cells first.
    pub fn track_to_write(&mut self, half_track: u8, zone: Zone) -> Option<(Track<'_>, &mut [u8])> {
        let track = self.track(half_track)?;
        if Zone::nearest(track.cells) != zone && !track.flux.is_some_and(|it| it.has_zone(zone)) {
            self.redivide(half_track, zone);
        }
        let (cells, slot) = (self.track(half_track)?.cells, self.slot(half_track)?);
        let track = Track {
            cells,
            bytes: &[],
            flux: flux_at(&self.fluxes, half_track, cells),
        };
        Some((track, &mut self.bytes[slot][COUNT_SIZE..]))
    }

    /// Takes the tracks of `other`, if there is room for them all. The [`Flux`] stays this disk's.
    pub(super) fn copy_from(&mut self, other: &Self) -> Result<(), DiskError> {
        let mut copy = Self::unformatted(self.sides, self.detail, self.capacity);
        for half_track in other.half_tracks() {
            if let Some(track) = other.track(half_track).filter(Track::has_flux) {
                if copy.slot(half_track).is_none() || track.bytes.len() > copy.capacity {
                    return Err(DiskError::OtherShape);
                }
                copy.put(half_track, track.cells, track.bytes);
            }
        }
        self.bytes = copy.bytes;
        Ok(())
    }

    pub(super) fn put(&mut self, half_track: u8, cells: u32, bytes: &[u8]) {
        if let Some(slot) = self.slot(half_track) {
            let (count, room) = self.bytes[slot].split_at_mut(COUNT_SIZE);
            count.copy_from_slice(&cells.to_le_bytes());
            room.fill(0);
            room[..bytes.len()].copy_from_slice(bytes);
        }
    }

    /// Divides a track into the cells of `zone`, leaving each change of flux at about its angle.
    fn redivide(&mut self, half_track: u8, zone: Zone) {
        let Some(old) = self.track(half_track) else {
            return;
        };
        let mut bytes = vec![0; zone.track_size()];
        let mut from = 0;
        for cell in 0..zone.cells() {
            let to = (u64::from(cell + 1) * u64::from(old.cells)).div_ceil(zone.cells().into());
            let mut flux = false;
            while u64::from(from) < to {
                flux |= old.cell(from);
                from += 1;
            }
            set_cell(&mut bytes, cell, flux);
        }
        self.put(half_track, zone.cells(), &bytes);
    }
}
