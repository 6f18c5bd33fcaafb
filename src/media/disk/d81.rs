//! d81: 80 to 83 tracks of 40 blocks in order, then perhaps an error byte for each.
//!
//! On the disk, a track is the two sides of a cylinder, each with ten sectors of two blocks.

use std::ops::Range;

use super::{BLOCK_SIZE, Contents, Fault};

pub const CYLINDERS: u8 = 80;
const SECTORS_PER_SIDE: u8 = 10;
pub const SECTOR_SIZE: usize = 2 * BLOCK_SIZE;
pub(super) const BLOCKS_PER_TRACK: u8 = 4 * SECTORS_PER_SIDE;

/// As far as the head can go.
const MOST_CYLINDERS: u8 = 83;

/// The blocks of an image of this size.
fn block_count(size: usize) -> Option<usize> {
    let cylinders = (CYLINDERS..=MOST_CYLINDERS).map(usize::from);
    let mut counts = cylinders.map(|count| count * usize::from(BLOCKS_PER_TRACK));
    counts.find(|blocks| [blocks * BLOCK_SIZE, blocks * (BLOCK_SIZE + 1)].contains(&size))
}

pub(super) fn is_image(bytes: &[u8]) -> bool {
    block_count(bytes.len()).is_some()
}

/// A sector as its header names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sector {
    first_block: usize,
}

impl Sector {
    /// Sectors are numbered from 1.
    #[must_use]
    pub fn at(cylinder: u8, side: u8, number: u8) -> Option<Self> {
        let exists =
            cylinder < MOST_CYLINDERS && side < 2 && (1..=SECTORS_PER_SIDE).contains(&number);
        exists.then(|| Self {
            first_block: usize::from(cylinder) * usize::from(BLOCKS_PER_TRACK)
                + 2 * usize::from(side * SECTORS_PER_SIDE + number - 1),
        })
    }

    fn data(self) -> Range<usize> {
        self.first_block * BLOCK_SIZE..(self.first_block + 2) * BLOCK_SIZE
    }

    fn errors(self) -> Range<usize> {
        self.first_block..self.first_block + 2
    }
}

/// The image, always with its error bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sectors {
    pub(super) bytes: Vec<u8>,
}

impl Sectors {
    pub(super) fn parse(image: &[u8]) -> Self {
        let mut bytes = image.to_vec();
        bytes.resize(block_count(image.len()).unwrap_or(0) * (BLOCK_SIZE + 1), 0);
        Self { bytes }
    }

    fn data_size(&self) -> usize {
        self.bytes.len() / (BLOCK_SIZE + 1) * BLOCK_SIZE
    }

    fn data_and_errors(&self) -> (&[u8], &[u8]) {
        self.bytes.split_at(self.data_size())
    }

    pub(super) fn export(&self) -> Vec<u8> {
        let (data, errors) = self.data_and_errors();
        let is_sound = errors
            .iter()
            .all(|&byte| Fault::from_error_byte(byte).is_none());
        if is_sound { data } else { &self.bytes }.to_vec()
    }

    pub(super) fn blocks(&self, track: u8) -> Vec<Contents> {
        let (data, errors) = self.data_and_errors();
        let per_track = usize::from(BLOCKS_PER_TRACK);
        let blocks = data.as_chunks().0.iter().zip(errors);
        blocks
            .skip(usize::from(track.wrapping_sub(1)) * per_track)
            .take(per_track)
            .map(|(&block, &error)| Fault::from_error_byte(error).map_or(Ok(block), Err))
            .collect()
    }

    /// The sector's bytes: none on a cylinder that the image lacks.
    #[must_use]
    pub fn data(&self, sector: Sector) -> &[u8] {
        let (data, _) = self.data_and_errors();
        data.get(sector.data()).unwrap_or_default()
    }

    /// A cylinder that the image lacks is unformatted.
    #[must_use]
    pub fn fault(&self, sector: Sector) -> Option<Fault> {
        let Some(errors) = self.data_and_errors().1.get(sector.errors()) else {
            return Some(Fault::NoSync);
        };
        errors.iter().find_map(|&byte| Fault::from_error_byte(byte))
    }

    /// The sector's [`Self::data`], to be written anew, which mends it.
    pub fn rewrite(&mut self, sector: Sector) -> &mut [u8] {
        let size = self.data_size();
        let (data, errors) = self.bytes.split_at_mut(size);
        errors.get_mut(sector.errors()).unwrap_or_default().fill(0);
        data.get_mut(sector.data()).unwrap_or_default()
    }
}
