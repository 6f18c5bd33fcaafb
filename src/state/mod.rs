//! A savestate as a run of chunks, each with a tag, a unit, a version and a length.
//!
//! A chunk's payload is a [`Part`] as it lies in memory, or plain bytes.

mod checksum;
#[cfg(test)]
pub mod layout;
#[cfg(test)]
mod tests;
pub mod v1;

use thiserror::Error;
use zerocopy::little_endian::{U16, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, TryFromBytes};

pub use checksum::{checksum, is_zero};

pub type Tag = [u8; 4];

/// Every payload begins on a multiple of this.
const ALIGNMENT: usize = size_of::<Header>();
const FIRST_VERSION: u8 = 1;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("it is damaged")]
pub struct Invalid;

impl Invalid {
    /// # Errors
    /// Unless `holds`.
    pub fn unless(holds: bool) -> Result<(), Self> {
        holds.then_some(()).ok_or(Self)
    }
}

/// In a test build, a part must have `#[cfg_attr(test, derive(Layout))]`.
pub trait Recorded {}

#[cfg(not(test))]
impl<T> Recorded for T {}

/// Plain data that is saved as it lies. Appending a field needs nothing here, if zero is right
/// for it in older states. Any other change raises [`Self::VERSION`].
pub trait Part: TryFromBytes + IntoBytes + Immutable + Recorded + Sized {
    const TAG: Tag;
    const VERSION: u8 = FIRST_VERSION;

    /// Where the fields that an older state lacks come from, if they are not to be zero.
    #[must_use]
    fn defaults() -> Option<Self> {
        None
    }

    /// Converts a chunk of an earlier version, which [`Chunk::read`] gives as that version's struct.
    ///
    /// # Errors
    /// If there never was such a version, or the chunk is not one of it.
    fn migrate(_earlier: Chunk) -> Result<Self, Invalid> {
        Err(Invalid)
    }
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(FileLayout))]
#[repr(C)]
struct Header {
    tag: Tag,
    unit: U16,
    version: U16,
    length: U64,
}

/// The room that a chunk takes.
#[must_use]
pub const fn chunk_size(payload: usize) -> usize {
    size_of::<Header>() + payload.next_multiple_of(ALIGNMENT)
}

/// Puts chunks in a buffer, one after the other. Each method panics if there is no room.
pub struct Writer<'state> {
    /// `None` to do nothing but count.
    state: Option<&'state mut [u8]>,
    used: usize,
}

impl<'state> Writer<'state> {
    pub fn new(state: &'state mut [u8]) -> Self {
        Self {
            state: Some(state),
            used: 0,
        }
    }

    /// The room that the chunks of `save` take.
    pub fn measure(save: impl FnOnce(&mut Writer)) -> usize {
        let mut writer = Writer {
            state: None,
            used: 0,
        };
        save(&mut writer);
        writer.used
    }

    /// The chunks of `save`, in a buffer of their own.
    pub fn collect(save: impl Fn(&mut Writer)) -> Vec<u8> {
        let mut state = vec![0; Self::measure(&save)];
        save(&mut Writer::new(&mut state));
        state
    }

    pub fn put<T: Part>(&mut self, unit: u8, part: &T) {
        self.put_chunk(T::TAG, unit, T::VERSION, &[part.as_bytes()]);
    }

    /// One chunk of all the `pieces`.
    pub fn put_bytes(&mut self, tag: Tag, unit: u8, pieces: &[&[u8]]) {
        self.put_chunk(tag, unit, FIRST_VERSION, pieces);
    }

    fn put_chunk(&mut self, tag: Tag, unit: u8, version: u8, pieces: &[&[u8]]) {
        let length = pieces.iter().map(|piece| piece.len()).sum();
        let start = self.used;
        self.used += chunk_size(length);
        let Some(state) = &mut self.state else {
            return;
        };
        let header = Header {
            tag,
            unit: U16::new(unit.into()),
            version: U16::new(version.into()),
            length: U64::new(length as u64),
        };
        let mut rest = &mut state[start..self.used];
        for piece in [header.as_bytes()].iter().chain(pieces) {
            let place;
            (place, rest) = rest.split_at_mut(piece.len());
            place.copy_from_slice(piece);
        }
        rest.fill(0);
    }

    #[must_use]
    pub fn used(&self) -> usize {
        self.used
    }

    /// The largest payload that one more chunk can have. At 0, not even an empty one may fit.
    #[must_use]
    pub fn room(&self) -> usize {
        let size = self.state.as_ref().map_or(usize::MAX, |state| state.len());
        (size - self.used).saturating_sub(size_of::<Header>()) / ALIGNMENT * ALIGNMENT
    }
}

#[derive(Clone, Copy)]
pub struct Chunk<'state> {
    pub tag: Tag,
    pub unit: u8,
    pub version: u8,
    pub payload: &'state [u8],
}

impl<'state> Chunk<'state> {
    fn split_off(state: &mut &'state [u8]) -> Option<Self> {
        let (header, rest) = Header::ref_from_prefix(state).ok()?;
        let payload = rest.get(..header.length.get().try_into().ok()?)?;
        *state = state.get(chunk_size(payload.len())..)?;
        Some(Self {
            tag: header.tag,
            unit: header.unit.get().try_into().ok()?,
            version: header.version.get().try_into().ok()?,
            payload,
        })
    }

    /// # Errors
    /// If the chunk is from a later release, or its bytes are no `T`.
    pub fn read<T: Part>(self) -> Result<T, Invalid> {
        let (version, length) = (self.version, self.payload.len());
        Invalid::unless((FIRST_VERSION..=T::VERSION).contains(&version))?;
        if version < T::VERSION {
            return T::migrate(self);
        }
        if length >= size_of::<T>() {
            return T::try_read_from_bytes(self.payload).map_err(|_| Invalid);
        }
        let defaults = T::defaults().map(|part| part.as_bytes().to_vec());
        let mut bytes = defaults.unwrap_or_else(|| vec![0; size_of::<T>()]);
        bytes[..length].copy_from_slice(self.payload);
        T::try_read_from_bytes(&bytes).map_err(|_| Invalid)
    }
}

const USUAL_CHUNKS: usize = 64;

/// A run of whole chunks.
#[derive(Clone)]
pub struct Chunks<'state>(Vec<Chunk<'state>>);

impl<'state> Chunks<'state> {
    /// # Errors
    /// If `state` does not end where a chunk does.
    pub fn parse(mut state: &'state [u8]) -> Result<Self, Invalid> {
        let mut chunks = Vec::with_capacity(USUAL_CHUNKS);
        while !state.is_empty() {
            chunks.push(Chunk::split_off(&mut state).ok_or(Invalid)?);
        }
        Ok(Self(chunks))
    }

    pub fn iter(&self) -> impl Iterator<Item = Chunk<'state>> {
        self.0.iter().copied()
    }

    #[must_use]
    #[inline(never)]
    pub fn find(&self, tag: Tag, unit: u8) -> Option<Chunk<'state>> {
        self.iter().find(|it| (it.tag, it.unit) == (tag, unit))
    }

    /// # Errors
    /// If there is no such chunk, or it cannot be [read](Chunk::read).
    pub fn get<T: Part>(&self, unit: u8) -> Result<T, Invalid> {
        self.find(T::TAG, unit).ok_or(Invalid)?.read()
    }

    /// For a part that older states lack.
    ///
    /// # Errors
    /// If its chunk cannot be [read](Chunk::read).
    pub fn get_or_default<T: Part + Default>(&self, unit: u8) -> Result<T, Invalid> {
        (self.find(T::TAG, unit)).map_or_else(|| Ok(T::default()), Chunk::read)
    }

    #[must_use]
    pub fn bytes(&self, tag: Tag, unit: u8) -> Option<&'state [u8]> {
        self.find(tag, unit).map(|chunk| chunk.payload)
    }

    /// The contents of a memory of `size` bytes.
    ///
    /// # Errors
    /// If there is no such chunk, or it has another size.
    pub fn memory(&self, tag: Tag, unit: u8, size: usize) -> Result<&'state [u8], Invalid> {
        let bytes = self.bytes(tag, unit);
        bytes.filter(|bytes| bytes.len() == size).ok_or(Invalid)
    }
}
