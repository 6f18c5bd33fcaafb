//! g64 and g71: the cells of each half-track as a drive wrote them.
//!
//! After the header come an offset for each half-track (0 for none), then a speed zone for each.
//! At the offset are the track's length in bytes (`u16`) and its cells. A speed above 3 is the offset
//! of a map, with a zone for each byte in two bits, the highest first.

use super::d64::STANDARD_TRACKS;
use super::flux::Flux;
use super::tracks::{HALF_TRACKS, TICKS_PER_TURN, Track, Tracks, Zone, track_on_its_side};
use super::{DiskError, Kind, gcr};

const SIGNATURE: &[u8] = b"GCR-1541";
const DOUBLE_SIDED_SIGNATURE: &[u8] = b"GCR-1571";
const HEADER_SIZE: usize = 12;

/// Twice what a drive can write.
const LONGEST_TRACK: usize = 16_000;

/// A track in the file.
struct Stored<'file> {
    half_track: u8,
    cells: Vec<u8>,
    speed_map: Option<&'file [u8]>,
}

impl Stored<'_> {
    fn track(&self) -> Track<'_> {
        Track::of(&self.cells)
    }

    /// Whether this is how a tool lays out a track, and not how a drive ever wrote one.
    fn is_idealised(&self) -> bool {
        let zone = Zone::of_track(track_on_its_side(self.half_track));
        self.half_track.is_multiple_of(2)
            && self.cells.len() == zone.track_size()
            && gcr::starts_at_sector_0(self.track(), number(self.half_track))
    }

    /// The zones give the cells' lengths in proportion, and together they take one turn.
    fn flux(&self, turned_by: usize) -> Option<Flux> {
        let map = self.speed_map?;
        let zone = |byte: usize| {
            map.get(byte / 4)
                .map_or(0, |four| four >> (6 - byte % 4 * 2))
        };
        let mut zones: Vec<_> = (0..self.cells.len()).map(zone).collect();
        zones.rotate_right(turned_by);
        let lengths = zones
            .iter()
            .flat_map(|&it| [Zone::from_bits(it).ticks_per_cell(); 8]);
        let all = u64::from(lengths.clone().sum::<u32>());
        let starts = lengths.chain([0]).scan(0, |end, length| {
            let start = std::mem::replace(end, *end + u64::from(length));
            u32::try_from(start * u64::from(TICKS_PER_TURN) / all).ok()
        });
        let mut flux = Flux::new(&self.cells, &starts.collect::<Vec<_>>(), Vec::new())?;
        let four = |zones: &[u8]| {
            (0..4).fold(0, |all, at| all << 2 | zones.get(at).map_or(0, |it| it & 3))
        };
        flux.speed_map = zones.chunks(4).map(four).collect();
        Some(flux)
    }
}

/// What DOS calls the track at or before a half-track.
fn number(half_track: u8) -> u8 {
    half_track / HALF_TRACKS * STANDARD_TRACKS + track_on_its_side(half_track)
}

fn tables_end(tracks: &Tracks) -> usize {
    HEADER_SIZE + 8 * tracks.half_tracks().len()
}

pub fn largest_export(tracks: &Tracks) -> usize {
    let maps = tracks.fluxes().map(|flux| flux.speed_map.len());
    tables_end(tracks) + tracks.bytes.len() + maps.sum::<usize>()
}

pub fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE) || bytes.starts_with(DOUBLE_SIDED_SIGNATURE)
}

fn stored_at(bytes: &[u8], half_track: u8, offset: u32, speed: u32) -> Option<Stored<'_>> {
    let (length, rest) = bytes.get(offset as usize..)?.split_first_chunk()?;
    let length = usize::from(u16::from_le_bytes(*length));
    let mut cells = rest
        .get(..length)
        .filter(|_| length <= LONGEST_TRACK)?
        .to_vec();
    let zone = u8::try_from(speed).ok().filter(|&zone| zone < 4);
    let speed_map = bytes.get(speed as usize..).filter(|_| zone.is_none());
    let zone = Zone::from_bits(zone.unwrap_or(0));
    // Some tools store only as much of a track as holds data.
    if let Some(&last) = cells.last()
        && length < zone.track_size() * 9 / 10
    {
        cells.resize(zone.track_size(), last);
    }
    Some(Stored {
        half_track,
        cells,
        speed_map: speed_map.and_then(|map| map.get(..length.div_ceil(4))),
    })
}

fn all_stored(bytes: &[u8], sides: u8) -> Result<Vec<Stored<'_>>, DiskError> {
    let count = usize::from(*bytes.get(SIGNATURE.len() + 1).ok_or(DiskError::Header)?);
    let tables = bytes.get(HEADER_SIZE..HEADER_SIZE + 8 * count);
    let (offsets, speeds) = tables
        .ok_or(DiskError::Header)?
        .as_chunks()
        .0
        .split_at(count);
    let mut all = Vec::new();
    for ((half_track, &offset), &speed) in (0..sides * HALF_TRACKS).zip(offsets).zip(speeds) {
        let [offset, speed] = [offset, speed].map(u32::from_le_bytes);
        if offset != 0 {
            let stored = stored_at(bytes, half_track, offset, speed)
                .ok_or(DiskError::Track(number(half_track).into()))?;
            all.extend((!stored.cells.is_empty()).then_some(stored));
        }
    }
    Ok(all)
}

pub fn parse(bytes: &[u8]) -> Result<Tracks, DiskError> {
    let sides = 1 + u8::from(bytes.starts_with(DOUBLE_SIDED_SIGNATURE));
    let mut all = all_stored(bytes, sides)?;
    // An image made from blocks knows no more than a d64 of how its tracks lie to each other.
    let needs_skew = all.len() >= STANDARD_TRACKS.into() && all.iter().all(Stored::is_idealised);
    let fluxes = all.iter_mut().map(|stored| {
        let skew = needs_skew.then(|| gcr::skew(number(stored.half_track), &mut stored.cells));
        (stored.half_track, stored.flux(skew.unwrap_or(0)))
    });
    let fluxes: Vec<_> = fluxes.collect();
    let tracks = all.iter().map(|stored| (stored.half_track, stored.track()));
    Ok(Tracks::of(sides, tracks).with_fluxes(fluxes))
}

pub fn export(tracks: &Tracks) -> Vec<u8> {
    let word = |value: usize| u32::try_from(value).unwrap_or_default().to_le_bytes();
    let (mut offsets, mut speeds, mut body) = (Vec::new(), Vec::new(), Vec::new());
    for half_track in tracks.half_tracks() {
        let (mut offset, mut speed) = (0, 0);
        if let Some(track) = tracks.track(half_track).filter(Track::has_flux) {
            offset = tables_end(tracks) + body.len();
            body.extend(&word(track.bytes.len())[..2]);
            let end = body.len() + tracks.capacity;
            body.extend(track.bytes);
            body.resize(end, 0);
            speed = Zone::nearest(track.cells).bits().into();
            if let Some(flux) = track.flux.filter(|flux| !flux.speed_map.is_empty()) {
                speed = tables_end(tracks) + body.len();
                body.extend(&flux.speed_map);
            }
        }
        offsets.extend(word(offset));
        speeds.extend(word(speed));
    }
    let signature = match tracks.kind() {
        Kind::DoubleGcr => DOUBLE_SIDED_SIGNATURE,
        _ => SIGNATURE,
    };
    let (count, capacity) = (tracks.half_tracks().end, &word(tracks.capacity)[..2]);
    [signature, &[0, count], capacity, &offsets, &speeds, &body].concat()
}
