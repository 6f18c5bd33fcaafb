//! Reading DOS's file system: the directory, and files as chains of blocks.

use std::collections::{BTreeMap, BTreeSet};

use super::{BLOCK_SIZE, Block, Contents, Disk, Fault, Kind, gcr};

/// Fills names up to their full length.
pub(super) const PADDING: u8 = 0xA0;
pub(super) const NAME_LENGTH: usize = 16;
pub(super) const ENTRY_SIZE: usize = 32;
pub(super) const CLOSED: u8 = 0x80;

/// Where an entry keeps its fields.
pub(super) mod field {
    pub const TYPE: usize = 2;
    pub const START: usize = 3;
    pub const NAME: usize = 5;
    pub const BLOCKS: usize = 30;
}

/// Where a kind of disk keeps its name and its directory.
pub(super) struct Layout {
    pub track: u8,
    pub name_offset: usize,
    pub first_sector: u8,
}

impl Layout {
    pub fn of(kind: Kind) -> Self {
        let (track, name_offset, first_sector) = match kind {
            Kind::Gcr | Kind::DoubleGcr => (gcr::DIRECTORY_TRACK, 0x90, 1),
            Kind::Mfm => (40, 0x04, 3),
        };
        Self {
            track,
            name_offset,
            first_sector,
        }
    }

    pub fn block(&self, sector: u8) -> Block {
        Block {
            track: self.track,
            sector,
        }
    }
}

/// In the order of their numbers in an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    Del,
    Seq,
    Prg,
    Usr,
    Rel,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// In PETSCII, without its padding.
    pub name: Vec<u8>,
    pub file_type: FileType,
    /// A file that is still being written, or never was finished, is not closed.
    pub closed: bool,
    /// The length that the directory shows, which need not be true.
    pub blocks: u16,
    pub start: Block,
}

impl Entry {
    fn parse(bytes: &[u8; ENTRY_SIZE]) -> Option<Self> {
        let file_type = match bytes[field::TYPE] & 7 {
            0 => FileType::Del,
            1 => FileType::Seq,
            2 => FileType::Prg,
            3 => FileType::Usr,
            4 => FileType::Rel,
            _ => FileType::Other,
        };
        (bytes[field::TYPE] != 0).then(|| Self {
            name: name(&bytes[field::NAME..]),
            file_type,
            closed: bytes[field::TYPE] & CLOSED != 0,
            blocks: u16::from_le_bytes([bytes[field::BLOCKS], bytes[field::BLOCKS + 1]]),
            start: link(&bytes[field::START..]),
        })
    }

    /// Whether DOS would take this file for `pattern`: `?` is any character and `*` any ending.
    #[must_use]
    pub fn matches(&self, pattern: &[u8]) -> bool {
        let stem = pattern
            .split(|&byte| byte == b'*')
            .next()
            .unwrap_or(pattern);
        let fits = stem.len() == self.name.len()
            || stem.len() < self.name.len() && stem.len() < pattern.len();
        let mut pairs = stem.iter().zip(&self.name);
        fits && pairs.all(|(&wanted, &found)| wanted == found || wanted == b'?')
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directory {
    pub name: Vec<u8>,
    /// In order, without the scratched ones.
    pub entries: Vec<Entry>,
}

fn name(bytes: &[u8]) -> Vec<u8> {
    let name = bytes[..NAME_LENGTH].iter().copied();
    name.take_while(|&byte| byte != PADDING).collect()
}

fn link(bytes: &[u8]) -> Block {
    Block {
        track: bytes[0],
        sector: bytes[1],
    }
}

/// Reads blocks, decoding each track once.
pub(super) struct Reader<'disk> {
    disk: &'disk Disk,
    tracks: BTreeMap<u8, Vec<Contents>>,
}

impl<'disk> Reader<'disk> {
    pub fn new(disk: &'disk Disk) -> Self {
        let tracks = BTreeMap::new();
        Self { disk, tracks }
    }

    pub fn block(&mut self, block: Block) -> Contents {
        let track = self.tracks.entry(block.track);
        let blocks = track.or_insert_with(|| self.disk.blocks(block.track));
        *blocks
            .get(usize::from(block.sector))
            .unwrap_or(&Err(Fault::NoHeader))
    }

    /// The blocks linked from `start`, up to the last, the first bad one, or the first repeat.
    fn chain(&mut self, start: Block) -> Vec<[u8; BLOCK_SIZE]> {
        let (mut chain, mut seen) = (Vec::new(), BTreeSet::new());
        let mut next = start;
        while next.track != 0
            && seen.insert(next)
            && let Ok(block) = self.block(next)
        {
            chain.push(block);
            next = link(&block);
        }
        chain
    }
}

impl Disk {
    /// As much of the directory as can be read, if the disk has one.
    #[must_use]
    pub fn directory(&self) -> Option<Directory> {
        let layout = Layout::of(self.kind());
        let mut reader = Reader::new(self);
        let header = reader.block(layout.block(0)).ok()?;
        let blocks = reader.chain(layout.block(layout.first_sector));
        let entries = blocks.as_flattened().as_chunks().0.iter();
        Some(Directory {
            name: name(&header[layout.name_offset..]),
            entries: entries.filter_map(Entry::parse).collect(),
        })
    }

    /// The blocks linked from `start`, up to the last, the first bad one, or the first repeat.
    #[must_use]
    pub fn chain(&self, start: Block) -> Vec<[u8; BLOCK_SIZE]> {
        Reader::new(self).chain(start)
    }

    /// The chain of each entry of the directory.
    pub fn chains(&self) -> impl Iterator<Item = Vec<[u8; BLOCK_SIZE]>> {
        let entries = self.directory().map(|it| it.entries).unwrap_or_default();
        let mut reader = Reader::new(self);
        entries
            .into_iter()
            .map(move |entry| reader.chain(entry.start))
    }

    /// A file's bytes, unless its chain is broken or never ends.
    #[must_use]
    pub fn file(&self, entry: &Entry) -> Option<Vec<u8>> {
        let chain = self.chain(entry.start);
        let (last @ &[0, last_used, ..], full) = chain.split_last()? else {
            return None;
        };
        let rest = last.get(2..=usize::from(last_used)).unwrap_or_default();
        let parts = full.iter().map(|block| &block[2..]).chain([rest]);
        Some(parts.flatten().copied().collect())
    }
}
