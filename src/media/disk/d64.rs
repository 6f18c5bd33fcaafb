//! d64 and d71: the blocks of each track in order, then perhaps an error byte for each. A d64 has 35
//! to 42 tracks, and a d71 has 35 on each side.

use std::iter::repeat;

use super::gcr::{self, DIRECTORY_TRACK, Id};
use super::tracks::{Detail, Tracks, track_on_its_side};
use super::{BLOCK_SIZE, DiskError, Fault, Kind};

pub const STANDARD_TRACKS: u8 = 35;
const MOST_TRACKS: u8 = 42;

/// Where the first block of the directory's track shows the disk's ID.
const ID_OFFSET: usize = 0xA2;

fn blocks_up_to(kind: Kind, last_track: u8) -> usize {
    let sectors = (1..=last_track).map(|track| kind.sectors(track));
    sectors.map(usize::from).sum()
}

/// The kind and the number of tracks of an image of this size.
fn shape(size: usize) -> Option<(Kind, u8)> {
    let one_sided = (STANDARD_TRACKS..=MOST_TRACKS).map(|count| (Kind::Gcr, count));
    let mut shapes = one_sided.chain([(Kind::DoubleGcr, 2 * STANDARD_TRACKS)]);
    shapes.find(|&(kind, count)| {
        let blocks = blocks_up_to(kind, count);
        size == blocks * BLOCK_SIZE || size == blocks * (BLOCK_SIZE + 1)
    })
}

pub fn is_image(bytes: &[u8]) -> bool {
    shape(bytes.len()).is_some()
}

pub fn parse(bytes: &[u8]) -> Result<Tracks, DiskError> {
    let (kind, count) = shape(bytes.len()).ok_or(DiskError::Size(bytes.len()))?;
    Ok(format(bytes, kind, count))
}

fn id(blocks: &[u8]) -> Id {
    let at = blocks_up_to(Kind::Gcr, DIRECTORY_TRACK - 1) * BLOCK_SIZE + ID_OFFSET;
    [blocks[at], blocks[at + 1]]
}

/// Lays out an image of `count` tracks.
pub fn format(bytes: &[u8], kind: Kind, count: u8) -> Tracks {
    let (data, errors) = bytes.split_at(blocks_up_to(kind, count) * BLOCK_SIZE);
    let faults = errors.iter().map(|&byte| Fault::from_error_byte(byte));
    let mut blocks = data.chunks(BLOCK_SIZE).zip(faults.chain(repeat(None)));
    let sides = if kind == Kind::DoubleGcr { 2 } else { 1 };
    let mut tracks = Tracks::unformatted(sides, Detail::Blocks, 0);
    for track in 1..=count {
        let mut cells = gcr::encode_track(kind, track, id(data), blocks.by_ref());
        gcr::skew(track, &mut cells);
        if let Some(half_track) = tracks.half_track_of(track) {
            tracks.put(half_track, kind.zone(track).cells(), &cells);
        }
    }
    tracks
}

/// The image, if every track that has flux on it is sound and in DOS's format.
pub fn export(tracks: &Tracks) -> Option<Vec<u8>> {
    if tracks.detail != Detail::Blocks {
        return None;
    }
    let is_used = |&half_track: &u8| tracks.track(half_track).is_some_and(|it| it.has_flux());
    let used = tracks.half_tracks().filter(is_used);
    let innermost = used.map(track_on_its_side).max()?;
    let count = match tracks.kind() {
        Kind::DoubleGcr if innermost > STANDARD_TRACKS => return None,
        Kind::DoubleGcr => 2 * STANDARD_TRACKS,
        _ => innermost.max(STANDARD_TRACKS),
    };
    let id = gcr::disk_id(tracks);
    let blocks = (1..=count).flat_map(|track| gcr::read_track(tracks, track, id));
    Some(blocks.collect::<Result<Vec<_>, _>>().ok()?.concat())
}
