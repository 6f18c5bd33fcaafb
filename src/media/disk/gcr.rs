//! How DOS lays blocks out on a 1541's track, in group code: five cells for every four bits.

use super::tracks::{Track, Tracks};
use super::{BLOCK_SIZE, Block, Contents, Fault, Kind};

/// The two characters given at formatting, which every header repeats.
pub type Id = [u8; 2];

/// No run of these has more than two zeros or eight ones.
const GROUPS: [u8; 16] = [
    0x0A, 0x0B, 0x12, 0x13, 0x0E, 0x0F, 0x16, 0x17, 0x09, 0x19, 0x1A, 0x1B, 0x0D, 0x1D, 0x1E, 0x15,
];

/// The nibble of each group of five cells, or 16 for one that is no code.
const NIBBLES: [u8; 32] = {
    let (mut nibbles, mut nibble) = ([16; 32], 0_u8);
    while nibble < 16 {
        nibbles[GROUPS[nibble as usize] as usize] = nibble;
        nibble += 1;
    }
    nibbles
};

const SYNC: [u8; 5] = [0xFF; 5];
pub const SYNC_CELLS: u32 = 10;
/// As many as a word has room for, after a sync and from any place in a byte.
const CELLS_AT_ONCE: u32 = 47;
const GAP: u8 = 0x55;
const HEADER_GAP: usize = 9;
const HEADER_MARK: u8 = 0x08;
const DATA_MARK: u8 = 0x07;
pub const DIRECTORY_TRACK: u8 = 18;

fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

pub fn encode(bytes: &[u8], cells: &mut Vec<u8>) {
    for four in bytes.chunks(4) {
        let nibbles = four.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        let groups = nibbles.fold(0, |all, nibble| {
            all << 5 | u64::from(GROUPS[usize::from(nibble)])
        });
        cells.extend(&groups.to_be_bytes()[3..]);
    }
}

/// One sector, spoilt in the way that makes a drive report `fault`.
fn encode_sector(block: Block, id: Id, data: &[u8], fault: Option<Fault>, cells: &mut Vec<u8>) {
    let spoil = |kind, byte: u8| if fault == Some(kind) { !byte } else { byte };
    let sync = if fault == Some(Fault::NoSync) {
        [GAP; 5]
    } else {
        SYNC
    };
    let id = id.map(|byte| spoil(Fault::WrongId, byte));
    let fields = [block.sector, block.track, id[1], id[0]];
    let start = [
        spoil(Fault::NoHeader, HEADER_MARK),
        spoil(Fault::HeaderChecksum, checksum(&fields)),
    ];
    cells.extend(sync);
    encode(&[&start[..], &fields, &[0x0F; 2]].concat(), cells);
    cells.extend([GAP; HEADER_GAP]);
    cells.extend(sync);
    let mark = if fault == Some(Fault::NoData) {
        0
    } else {
        DATA_MARK
    };
    let end = [spoil(Fault::DataChecksum, checksum(data)), 0, 0];
    encode(&[&[mark], data, &end].concat(), cells);
}

/// A track as DOS formats it, starting at sector 0.
pub fn encode_track<'data>(
    kind: Kind,
    track: u8,
    id: Id,
    blocks: impl Iterator<Item = (&'data [u8], Option<Fault>)>,
) -> Vec<u8> {
    let zone = kind.zone(track);
    // DOS leaves some of the slack for the last gap, in case the disk turns faster than it measured.
    let pitch = zone.track_size() / usize::from(zone.sectors()) - 2;
    let mut cells = Vec::with_capacity(zone.track_size());
    for (sector, (data, fault)) in (0..zone.sectors()).zip(blocks) {
        encode_sector(Block { track, sector }, id, data, fault, &mut cells);
        cells.resize(usize::from(sector + 1) * pitch, GAP);
    }
    cells.resize(zone.track_size(), GAP);
    cells
}

/// Turns a track that starts at sector 0 to where formatting leaves it. The 1541 has no index
/// sensor, so each track starts wherever the disk has got to after the one before (drive/skew).
/// Gives the bytes by which it was turned.
pub fn skew(track: u8, cells: &mut [u8]) -> usize {
    const PERCENT_PER_TRACK: usize = 37;
    let bytes = cells.len() * (usize::from(track) * PERCENT_PER_TRACK % 100) / 100;
    cells.rotate_right(bytes);
    bytes
}

/// The first cell after each sync mark, in order.
fn sync_ends(track: Track) -> impl Iterator<Item = u32> {
    let starts = (0..track.cells).step_by(CELLS_AT_ONCE as usize);
    let ends = starts.flat_map(move |start| {
        let lead_in = start.checked_sub(SYNC_CELLS);
        let lead_in = lead_in.unwrap_or(track.cells - SYNC_CELLS);
        let cells = cells_from(track, lead_in, SYNC_CELLS + CELLS_AT_ONCE);
        let mut found = (ten_ones(cells) >> 1 & !cells) << (64 - CELLS_AT_ONCE);
        std::iter::from_fn(move || {
            let bit = found.checked_ilog2()?;
            found ^= 1 << bit;
            Some(start + 63 - bit)
        })
    });
    ends.filter(move |&end| end < track.cells)
}

/// The bits that are the last and lowest of ten ones in a row.
#[inline]
pub fn ten_ones(bits: u64) -> u64 {
    let two = bits & bits >> 1;
    let four = two & two >> 2;
    four & four >> 4 & two >> 8
}

/// Up to 57 cells from `start` on, which may be past the track's end.
#[inline]
fn cells_from(track: Track, start: u32, count: u32) -> u64 {
    let run = track.run(start, count);
    run.filter(|_| start + count <= track.cells)
        .unwrap_or_else(|| {
            let cells = (start..start + count).map(|cell| track.cell(cell % track.cells));
            cells.fold(0, |all, cell| all << 1 | u64::from(cell))
        })
}

/// The bytes coded from cell `start` on, and whether all were valid code.
fn decode<const N: usize>(track: Track, start: u32) -> ([u8; N], bool) {
    let (mut bytes, mut seen) = ([0; N], 0);
    for (start, five) in (start..).step_by(50).zip(bytes.chunks_mut(5)) {
        let cells = cells_from(track, start, 50);
        for (byte, shift) in five.iter_mut().zip([40, 30, 20, 10, 0]) {
            let [high, low] = [shift + 5, shift].map(|it| NIBBLES[(cells >> it & 31) as usize]);
            seen |= high | low;
            *byte = high << 4 | low & 15;
        }
    }
    (bytes, seen < 16)
}

pub struct Header {
    /// The first cell after its sync.
    pub start: u32,
    pub block: Block,
    id: Id,
    is_sound: bool,
}

fn header(track: Track, start: u32) -> Option<Header> {
    let ([mark, sum, sector, track, id2, id1], is_valid) = decode(track, start);
    (is_valid && mark == HEADER_MARK).then_some(Header {
        start,
        block: Block { track, sector },
        id: [id1, id2],
        is_sound: sum == checksum(&[sector, track, id2, id1]),
    })
}

fn data(track: Track, start: u32) -> Contents {
    match decode::<{ BLOCK_SIZE + 2 }>(track, start) {
        ([DATA_MARK, data @ .., sum], true) if sum == checksum(&data) => Ok(data),
        ([DATA_MARK, ..], _) => Err(Fault::DataChecksum),
        _ => Err(Fault::NoData),
    }
}

fn sound_headers(track: Track) -> impl Iterator<Item = Header> {
    let all = sync_ends(track).filter_map(move |start| header(track, start));
    all.filter(|header| header.is_sound)
}

/// The sound headers on a track, in order.
pub fn headers(track: Track) -> Vec<Header> {
    sound_headers(track).collect()
}

/// The ID that DOS learns from the directory's track.
pub fn disk_id(tracks: &Tracks) -> Option<Id> {
    let track = tracks.whole_track(DIRECTORY_TRACK)?;
    sound_headers(track).next().map(|header| header.id)
}

/// Whether `track` opens with sector 0 of DOS's track `number`.
pub fn starts_at_sector_0(track: Track, number: u8) -> bool {
    sync_ends(track)
        .next()
        .filter(|&start| start as usize <= 8 * SYNC.len())
        .and_then(|start| header(track, start))
        .is_some_and(|header| (header.block.track, header.block.sector) == (number, 0))
}

/// The blocks of DOS's track `number`, on a disk whose ID is `id`.
pub fn read_track(tracks: &Tracks, number: u8, id: Option<Id>) -> Vec<Contents> {
    let sectors = usize::from(tracks.kind().sectors(number));
    let marked = tracks
        .whole_track(number)
        .map(|track| (track, sync_ends(track).collect::<Vec<_>>()));
    let Some((track, starts)) = marked.filter(|(_, starts)| !starts.is_empty()) else {
        return vec![Err(Fault::NoSync); sectors];
    };
    let mut blocks = vec![Err(Fault::NoHeader); sectors];
    for (&start, &next) in starts.iter().zip(starts.iter().cycle().skip(1)) {
        if let Some(header) = header(track, start)
            && header.block.track == number
            && let Some(block @ Err(_)) = blocks.get_mut(usize::from(header.block.sector))
        {
            *block = if !header.is_sound {
                Err(Fault::HeaderChecksum)
            } else if Some(header.id) == id {
                data(track, next)
            } else {
                Err(Fault::WrongId)
            };
        }
    }
    blocks
}
