//! The bytes of the frontend's save file: a header, then a record for each medium that a game has
//! written to. docs/saves.md describes them.

use std::io::Read;

use flate2::read::ZlibDecoder;
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::packed::Packed;
use super::record::{History, Record};
use crate::state::is_zero;

const SIGNATURE: [u8; 8] = *b"BREADSAV";
const VERSION: u32 = 2;
const LABEL_SIZE: usize = 64;

/// RetroArch's compressed file: a header, and zlib streams that each follow their length.
const RZIP_SIGNATURE: &[u8] = b"#RZIPv";
const RZIP_HEADER_SIZE: usize = 20;
/// More than the most disks of the largest kind.
pub(super) const LARGEST_SAVE_FILE: usize = 128 << 20;

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(FileLayout))]
#[repr(C)]
struct Header {
    signature: [u8; 8],
    version: U32,
    records: U32,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(FileLayout))]
#[repr(C)]
struct RecordHeader {
    key: U32,
    length: U32,
    checksum: U32,
    extension: [u8; 4],
    label: [u8; LABEL_SIZE],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("is damaged")]
    Damaged,
    #[error("is from a newer version of Breadbin")]
    Newer,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SaveFile {
    /// Those that are whole, the oldest first.
    pub records: Vec<Record>,
    pub damage: Option<Damage>,
    pub is_version_1: bool,
}

impl SaveFile {
    /// The room needed for images of these sizes.
    pub(super) fn size_for(images: impl Iterator<Item = usize>) -> usize {
        let records = images.map(|size| size_of::<RecordHeader>() + size);
        size_of::<Header>() + records.sum::<usize>()
    }

    /// A file's bytes as the core gave them, whether or not RetroArch has compressed them.
    #[must_use]
    pub fn unpack(file: Vec<u8>) -> Option<Vec<u8>> {
        if !file.starts_with(RZIP_SIGNATURE) {
            return Some(file);
        }
        let (mut bytes, mut rest) = (Vec::new(), file.get(RZIP_HEADER_SIZE..)?);
        while let Some((&length, chunks)) = rest.split_first_chunk() {
            let chunk;
            (chunk, rest) = chunks.split_at_checked(u32::from_le_bytes(length) as usize)?;
            let room = (LARGEST_SAVE_FILE - bytes.len()) as u64;
            (ZlibDecoder::new(chunk).take(room).read_to_end(&mut bytes)).ok()?;
        }
        Some(bytes)
    }

    /// Zeros at the end are part of a frontend's file, but are needed only inside the last image.
    #[must_use]
    pub fn parse(bytes: &[u8]) -> Self {
        let mut file = Self::default();
        file.damage = file.read_records(bytes).err();
        file
    }

    fn read_records(&mut self, bytes: &[u8]) -> Result<(), Damage> {
        if is_zero(bytes) {
            return Ok(());
        }
        let (header, mut rest) = Header::ref_from_prefix(bytes).map_err(|_| Damage::Damaged)?;
        if header.signature == SIGNATURE && header.version.get() > VERSION {
            return Err(Damage::Newer);
        }
        self.is_version_1 = header.version == 1;
        while let Ok((head, after)) = RecordHeader::ref_from_prefix(rest)
            && let Some((body, next)) = after.split_at_checked(head.length.get() as usize)
            && !body.is_empty()
        {
            if head.checksum == checksum(head.key.get(), body) {
                self.records.extend(head.record(body, self.is_version_1));
            }
            rest = next;
        }
        let is_whole = header.signature == SIGNATURE
            && header.records.get() as usize == self.records.len()
            && is_zero(rest);
        is_whole.then_some(()).ok_or(Damage::Damaged)
    }

    #[must_use]
    pub fn to_bytes(records: &[Record]) -> Vec<u8> {
        let header = Header {
            signature: SIGNATURE,
            version: VERSION.into(),
            records: length(records.len()),
        };
        let mut bytes = header.as_bytes().to_vec();
        for record in records {
            let body = [&record.history.to_bytes()[..], record.image.deflated()].concat();
            let head = RecordHeader {
                key: record.key.into(),
                length: length(body.len()),
                checksum: checksum(record.key, &body).into(),
                extension: field(&record.extension),
                label: field(&record.label),
            };
            bytes.extend(head.as_bytes());
            bytes.extend(body);
        }
        bytes
    }
}

impl RecordHeader {
    fn record(&self, body: &[u8], is_version_1: bool) -> Option<Record> {
        let (key, label, extension) = (self.key.get(), text(&self.label), text(&self.extension));
        if is_version_1 {
            return Some(Record::new(key, &label, &extension, body));
        }
        let (history, deflated) = History::parse(body)?;
        Some(Record {
            key,
            label,
            extension,
            history,
            image: Packed::from_deflated(deflated),
        })
    }
}

/// As much of `label` as a record holds.
pub(super) fn as_recorded(label: &str) -> &str {
    &label[..label.floor_char_boundary(LABEL_SIZE)]
}

fn checksum(key: u32, body: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(key);
    hasher.update(body);
    hasher.finalize()
}

fn length(length: usize) -> U32 {
    u32::try_from(length).unwrap_or(u32::MAX).into()
}

fn field<const SIZE: usize>(text: &str) -> [u8; SIZE] {
    let text = &text.as_bytes()[..text.floor_char_boundary(SIZE)];
    std::array::from_fn(|index| text.get(index).copied().unwrap_or(0))
}

fn text(field: &[u8]) -> String {
    let text = String::from_utf8_lossy(field);
    text.trim_end_matches('\0').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_records() -> Vec<Record> {
        let record = |key: u8| Record::new(key.into(), &format!("Tür {key}"), "d64", &[key; 100]);
        vec![record(1), record(2)]
    }

    #[test]
    fn records_come_back_from_a_padded_file() {
        let bytes = [SaveFile::to_bytes(&two_records()), vec![0; 500]].concat();
        let file = SaveFile::parse(&bytes);
        assert_eq!((file.records, file.damage), (two_records(), None));
        assert_eq!(SaveFile::parse(&[0; 500]), SaveFile::default());
    }

    #[test]
    fn damage_to_one_record_spares_the_other() {
        let mut bytes = SaveFile::to_bytes(&two_records());
        bytes[100] ^= 1;
        let file = SaveFile::parse(&bytes);
        assert_eq!(file.records, two_records()[1..]);
        assert_eq!(file.damage, Some(Damage::Damaged));
    }

    #[test]
    fn a_file_cut_anywhere_after_its_signature_is_damaged() {
        let whole = SaveFile::to_bytes(&two_records());
        for length in 13..=whole.iter().rposition(|&byte| byte != 0).unwrap() {
            let mut bytes = whole.clone();
            bytes[length..].fill(0);
            assert_eq!(SaveFile::parse(&bytes).damage, Some(Damage::Damaged));
        }
    }

    #[test]
    fn a_newer_file_is_not_guessed_at() {
        let mut bytes = SaveFile::to_bytes(&two_records());
        bytes[8] += 1;
        let file = SaveFile::parse(&bytes);
        assert_eq!((file.records.len(), file.damage), (0, Some(Damage::Newer)));
    }
}
