//! One medium's save: an ordinary image, and the writes that have led to it.

use std::borrow::Cow;

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::packed::Packed;

/// A state can repeat a write unnoticed only when so many have come since.
const MOST_WRITES: usize = 1024;
const LONGEST_TITLE: usize = 120;

/// Mixes numbers into one that stands for them all.
pub fn hash_of(words: &[u32]) -> u32 {
    crc32fast::hash(words.as_bytes())
}

/// A write that a game has finished. All of it follows from the state, so a write that rewind or a
/// loaded state repeats is the same write again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Write {
    /// The write that the medium had had last, or 0 if it was as it came.
    pub parent: u32,
    /// Stands for the parent and the cycle in which this write began.
    pub beginning: u32,
    /// Stands for the beginning and the image that came of it.
    pub id: u32,
}

impl Write {
    #[must_use]
    pub fn new(parent: u32, began_at: u64, image: &[u8]) -> Self {
        let beginning = hash_of(&[parent, crc32fast::hash(&began_at.to_le_bytes())]);
        Self {
            parent,
            beginning,
            id: hash_of(&[beginning, crc32fast::hash(image)]),
        }
    }
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(FileLayout))]
#[repr(C)]
struct Numbers {
    generation: U32,
    checksum: U32,
    length: U32,
    writes: U32,
}

/// All that is known of an image but its bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// How many writes there have been. A version 1 save has 0.
    pub generation: u32,
    pub checksum: u32,
    pub length: u32,
    /// Those that this image has replaced, and then its own.
    writes: Vec<U32>,
}

impl History {
    /// Of an image of which nothing else is known.
    pub fn unknown(id: u32, image: &[u8]) -> Self {
        Self {
            generation: 0,
            ..Self::default().after(id, image)
        }
    }

    pub fn after(mut self, id: u32, image: &[u8]) -> Self {
        self.remember(self.writes.len(), id);
        Self {
            generation: self.generation.saturating_add(1),
            checksum: crc32fast::hash(image),
            length: u32::try_from(image.len()).unwrap_or(u32::MAX),
            writes: self.writes,
        }
    }

    /// After a change that no game has made.
    pub fn replaced(self, image: &[u8]) -> Self {
        let id = Write::new(self.latest(), 0, image).id;
        self.after(id, image)
    }

    pub fn latest(&self) -> u32 {
        self.writes.last().map_or(0, |id| id.get())
    }

    pub fn has(&self, id: u32) -> bool {
        self.writes.contains(&id.into())
    }

    /// Takes the place of `other`, for good.
    fn outrank(&mut self, other: &Self) {
        self.generation = self.generation.max(other.generation);
        self.remember(self.writes.len().saturating_sub(1), other.latest());
    }

    /// The first write is never forgotten, as a version 1 file may offer it for ever.
    fn remember(&mut self, place: usize, id: u32) {
        self.writes.insert(place, id.into());
        if self.writes.len() > MOST_WRITES {
            self.writes.remove(1);
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = Numbers {
            generation: self.generation.into(),
            checksum: self.checksum.into(),
            length: self.length.into(),
            writes: u32::try_from(self.writes.len()).unwrap_or_default().into(),
        };
        [numbers.as_bytes(), self.writes.as_bytes()].concat()
    }

    /// Also gives what follows it.
    pub fn parse(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let (numbers, rest) = Numbers::ref_from_prefix(bytes).ok()?;
        let count = Some(numbers.writes.get() as usize).filter(|&it| it <= MOST_WRITES)?;
        let (writes, rest) = <[U32]>::ref_from_prefix_with_elems(rest, count).ok()?;
        let history = Self {
            generation: numbers.generation.get(),
            checksum: numbers.checksum.get(),
            length: numbers.length.get(),
            writes: writes.to_vec(),
        };
        Some((history, rest))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub key: u32,
    pub label: String,
    pub extension: String,
    pub(super) history: History,
    pub(super) image: Packed,
}

impl Record {
    /// A save with no past, as version 1 made them. Its states know it by this checksum.
    #[must_use]
    pub fn new(key: u32, label: &str, extension: &str, image: &[u8]) -> Self {
        let mut checksum = crc32fast::Hasher::new_with_initial(key);
        checksum.update(image);
        Self {
            key,
            label: label.to_owned(),
            extension: extension.to_owned(),
            history: History::unknown(checksum.finalize(), image),
            image: Packed::from_plain(image),
        }
    }

    /// Becomes the later of itself and `other`. If neither has grown from the other, gives the earlier.
    pub(super) fn merge(&mut self, mut other: Self) -> Option<Self> {
        let rank = |it: &History, other: &History| (it.has(other.latest()), it.generation);
        if rank(&other.history, &self.history) > rank(&self.history, &other.history) {
            std::mem::swap(self, &mut other);
        }
        if self.history.has(other.history.latest()) {
            return None;
        }
        self.history.outrank(&other.history);
        (self.history.checksum != other.history.checksum).then_some(other)
    }

    #[must_use]
    pub fn image(&self) -> Cow<'_, [u8]> {
        self.image.plain()
    }
}

/// A label as part of a file's name. It comes from a playlist, and must not lead out of a folder.
#[must_use]
pub fn plain_name(label: &str) -> String {
    let is_plain = |it: char| it.is_alphanumeric() || " -_()[]!&+,'".contains(it);
    label[..label.floor_char_boundary(LONGEST_TITLE)].replace(|it| !is_plain(it), "_")
}
