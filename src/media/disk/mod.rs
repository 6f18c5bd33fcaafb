//! Floppy disks: the surface that a drive sees, read from and written to the usual images.

mod d64;
pub mod d81;
mod directory;
mod flux;
mod g64;
mod gcr;
mod mastering;
mod nib;
mod p64;
pub mod tracks;

use thiserror::Error;

pub use directory::{Directory, Entry, FileType};
pub use flux::Flux;
pub(crate) use gcr::ten_ones;
pub use nib::nibble;
use tracks::{Tracks, Zone};

pub const BLOCK_SIZE: usize = 256;

/// An x64 is one of the images of blocks behind a header, which says nothing that the size does not.
const X64_SIGNATURE: &[u8] = b"C\x15Ad";
const X64_HEADER_SIZE: usize = 64;

/// Which drive a disk is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// 5¼ inches, for the 1541.
    Gcr,
    /// 5¼ inches and two sides, for the 1571.
    DoubleGcr,
    /// 3½ inches, for the 1581.
    Mfm,
}

impl Kind {
    /// How many blocks DOS keeps on `track`.
    #[must_use]
    pub fn sectors(self, track: u8) -> u8 {
        match self {
            Self::Gcr | Self::DoubleGcr => self.zone(track).sectors(),
            Self::Mfm => d81::BLOCKS_PER_TRACK,
        }
    }

    fn zone(self, track: u8) -> Zone {
        let is_on_side_1 = self == Self::DoubleGcr && track > d64::STANDARD_TRACKS;
        Zone::of_track(track - u8::from(is_on_side_1) * d64::STANDARD_TRACKS)
    }
}

/// Where DOS keeps 256 bytes. Tracks count from 1 and sectors from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block {
    pub track: u8,
    pub sector: u8,
}

/// Why a block cannot be read. The values are the controller's, as an image's error bytes hold them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoHeader = 2,
    NoSync = 3,
    NoData = 4,
    DataChecksum = 5,
    HeaderChecksum = 9,
    WrongId = 11,
}

impl Fault {
    /// The other codes mean "good", or belong to writing and leave no mark on the disk.
    fn from_error_byte(byte: u8) -> Option<Self> {
        [
            Self::NoHeader,
            Self::NoSync,
            Self::NoData,
            Self::DataChecksum,
            Self::HeaderChecksum,
            Self::WrongId,
        ]
        .into_iter()
        .find(|&fault| fault as u8 == byte)
    }
}

/// What reading a block gives.
pub type Contents = Result<[u8; BLOCK_SIZE], Fault>;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum DiskError {
    #[error("no disk image has {0} bytes: the file is cut off or of another kind")]
    Size(usize),
    #[error("a p64 with two sides is not supported: convert it to g71")]
    DoubleSidedP64,
    #[error("an nb2, with many reads of each track, is not supported: convert it to nib or g64")]
    Nb2,
    #[error("the disk image is cut off or damaged in its header")]
    Header,
    #[error("the disk image is cut off or damaged at track {0}")]
    Track(usize),
    #[error("the saved disk was made from another kind of image")]
    OtherShape,
}

/// A disk as an ordinary file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Disk {
    Gcr(Tracks),
    Mfm(d81::Sectors),
}

impl Disk {
    /// Whether `bytes` have the signature or the size of a disk image.
    #[must_use]
    pub fn is_image(bytes: &[u8]) -> bool {
        [
            g64::is_image,
            p64::is_image,
            nib::is_image,
            d64::is_image,
            d81::is_image,
        ]
        .iter()
        .any(|is| is(bytes))
            || bytes.starts_with(X64_SIGNATURE)
    }

    /// Reads an image of any supported format.
    ///
    /// # Errors
    /// If the bytes are no such image, or a damaged one.
    pub fn parse(bytes: &[u8]) -> Result<Self, DiskError> {
        let is_x64 =
            bytes.starts_with(X64_SIGNATURE) && !d64::is_image(bytes) && !d81::is_image(bytes);
        let bytes = bytes
            .get(usize::from(is_x64) * X64_HEADER_SIZE..)
            .ok_or(DiskError::Header)?;
        if g64::is_image(bytes) {
            g64::parse(bytes).map(Self::Gcr)
        } else if p64::is_image(bytes) {
            p64::parse(bytes).map(Self::Gcr)
        } else if nib::is_image(bytes) {
            nib::parse(bytes).map(Self::Gcr)
        } else if d81::is_image(bytes) {
            Ok(Self::Mfm(d81::Sectors::parse(bytes)))
        } else {
            d64::parse(bytes).map(Self::Gcr)
        }
    }

    #[must_use]
    pub fn kind(&self) -> Kind {
        match self {
            Self::Gcr(tracks) => tracks.kind(),
            Self::Mfm(_) => Kind::Mfm,
        }
    }

    /// All that a drive can change. Its size is fixed, and any bytes of that size are a disk.
    #[must_use]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Gcr(tracks) => &tracks.bytes,
            Self::Mfm(sectors) => &sectors.bytes,
        }
    }

    /// How many of [`Self::bytes`] each track has.
    #[must_use]
    pub fn track_size(&self) -> usize {
        match self {
            Self::Gcr(tracks) => size_of::<u32>() + tracks.capacity,
            Self::Mfm(_) => usize::from(d81::BLOCKS_PER_TRACK) * BLOCK_SIZE,
        }
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Gcr(tracks) => &mut tracks.bytes,
            Self::Mfm(sectors) => &mut sectors.bytes,
        }
    }

    /// Takes the contents of `other`. What was exported from this disk always fits.
    ///
    /// # Errors
    /// If `other` is of another kind, or has longer tracks or more of them than there is room for.
    pub fn copy_from(&mut self, other: &Self) -> Result<(), DiskError> {
        match (self, other) {
            (Self::Gcr(tracks), Self::Gcr(other)) => tracks.copy_from(other),
            (Self::Mfm(sectors), Self::Mfm(other)) if sectors.bytes.len() == other.bytes.len() => {
                sectors.clone_from(other);
                Ok(())
            }
            _ => Err(DiskError::OtherShape),
        }
    }

    /// No export of this disk is larger, whatever is written to it.
    #[must_use]
    pub fn largest_export(&self) -> usize {
        match self {
            Self::Gcr(tracks) => g64::largest_export(tracks),
            Self::Mfm(sectors) => sectors.bytes.len(),
        }
    }

    /// The disk in the most usual format that holds all of it.
    #[must_use]
    pub fn export(&self) -> Image {
        let is_double = self.kind() == Kind::DoubleGcr;
        let (extension, bytes) = match self {
            Self::Gcr(tracks) => match d64::export(tracks) {
                Some(bytes) => (if is_double { "d71" } else { "d64" }, bytes),
                None => (if is_double { "g71" } else { "g64" }, g64::export(tracks)),
            },
            Self::Mfm(sectors) => ("d81", sectors.export()),
        };
        Image { extension, bytes }
    }

    /// Every block of a track, as DOS would read it.
    fn blocks(&self, track: u8) -> Vec<Contents> {
        match self {
            Self::Gcr(tracks) => gcr::read_track(tracks, track, gcr::disk_id(tracks)),
            Self::Mfm(sectors) => sectors.blocks(track),
        }
    }

    /// Whether it has no file, and nothing but what formatting leaves outside the directory's track.
    #[must_use]
    pub fn is_blank(&self) -> bool {
        let directory = directory::Layout::of(self.kind()).track;
        let is_empty = |block: &[u8; BLOCK_SIZE]| block[1..].iter().all(|&byte| byte == block[1]);
        let tracks = (1..=d64::STANDARD_TRACKS).filter(|&track| track != directory);
        let mut blocks = tracks.flat_map(|track| self.blocks(track));
        self.directory().is_some_and(|it| it.entries.is_empty())
            && blocks.all(|block| block.as_ref().is_ok_and(is_empty))
    }

    /// Whether a file lies on the second side, where a 1571 does not look until it is told to.
    #[must_use]
    pub fn has_file_on_side_1(&self) -> bool {
        let is_beyond = |track: u8| {
            (1..=d64::STANDARD_TRACKS).contains(&track.saturating_sub(d64::STANDARD_TRACKS))
        };
        let mut entries = self.directory().into_iter().flat_map(|it| it.entries);
        self.kind() == Kind::DoubleGcr
            && (entries.any(|entry| is_beyond(entry.start.track))
                || self.chains().flatten().any(|block| is_beyond(block[0])))
    }

    /// [`Self::block`] for many blocks.
    pub fn reader(&self) -> impl FnMut(Block) -> Contents {
        let mut reader = directory::Reader::new(self);
        move |block| reader.block(block)
    }

    /// One block, as DOS would read it.
    ///
    /// # Errors
    /// What the drive's controller would report.
    pub fn block(&self, block: Block) -> Contents {
        directory::Reader::new(self).block(block)
    }
}

#[cfg(test)]
pub(crate) use p64::tests::with_pulses;
#[cfg(test)]
pub(crate) mod tests;
