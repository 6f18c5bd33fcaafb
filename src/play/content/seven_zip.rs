//! 7z archives. Their files are mostly packed as one stream, which can only be read from its start,
//! so the neighbours of a file that is asked for are kept.

use std::collections::BTreeMap;
use std::io::{self, BufReader};

use sevenz_rust2::{Archive, BlockDecoder, Error, Password};

use super::Cause;
use super::tree::MOST_BYTES;
use crate::media::format::Format;
use crate::play::files::{Stream, read_limited};

/// For the unpacker's dictionary: twice what 7-Zip's strongest setting used until 2024.
const MOST_MEMORY_KIB: usize = 130 << 10;
/// How many bytes on either side of a file are its neighbours, until those have proved too few.
const NEIGHBOURHOOD: u64 = 12 << 20;

pub(super) struct SevenZip {
    file: BufReader<Box<dyn Stream>>,
    archive: Archive,
    unpacked: BTreeMap<usize, Vec<u8>>,
    /// The block that was unpacked last.
    block: Option<usize>,
}

fn cause(error: Error) -> Cause {
    Cause::SevenZip(match error {
        Error::PasswordRequired => "it needs a password".into(),
        Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
            "it needs a password".into()
        }
        Error::UnsupportedCompressionMethod(method) => {
            format!("it is packed with {method}, not with LZMA")
        }
        Error::MaxMemLimited { .. } => "its dictionary is larger than 128 MiB".into(),
        Error::Io(error, _) if error.kind() == io::ErrorKind::FileTooLarge => error.to_string(),
        _ => "it is cut off or damaged".into(),
    })
}

impl SevenZip {
    pub fn new(file: Box<dyn Stream>) -> Result<Self, Cause> {
        let mut file = BufReader::new(file);
        let archive =
            Archive::read_with_memory_limit(&mut file, &Password::empty(), MOST_MEMORY_KIB);
        Ok(Self {
            archive: archive.map_err(cause)?,
            file,
            unpacked: BTreeMap::new(),
            block: None,
        })
    }

    /// Each entry's name, unless it is a folder, and its size.
    pub fn entries(&self) -> Vec<(Option<String>, u64)> {
        let entries = self.archive.files.iter();
        let entries = entries.map(|it| ((!it.is_directory).then(|| it.name.clone()), it.size));
        entries.collect()
    }

    /// The entry at `index`. All that has to be unpacked for it is taken from `allowance`.
    pub fn read(&mut self, index: usize, allowance: &mut u64) -> Result<Vec<u8>, Cause> {
        let (files, map) = (&self.archive.files, &self.archive.stream_map);
        let Some(block) = map.file_block_index[index].filter(|_| files[index].has_stream) else {
            return Ok(Vec::new());
        };
        if let Some(bytes) = self.unpacked.remove(&index) {
            return Ok(bytes);
        }
        let first = map.block_first_file_index[block];
        let is_content = |&other: &usize| Format::of_name(&files[other].name).is_some();
        // A collection is read in another order than it was packed in, and would begin again and again.
        let is_collection = self.block.replace(block) == Some(block) && is_content(&index);
        let reach = if is_collection {
            MOST_BYTES as u64
        } else {
            NEIGHBOURHOOD
        };
        let within_reach = |others: &mut dyn Iterator<Item = usize>| {
            let mut size = 0;
            let near = others.take_while(|&other| {
                size += files[other].size;
                size <= reach && map.file_block_index[other].is_none_or(|it| it == block)
            });
            near.filter(is_content).last().unwrap_or(index)
        };
        let from = within_reach(&mut (first..index).rev());
        let to = within_reach(&mut (index + 1..files.len()));
        let work = files[first..=to].iter().map(|it| it.size).sum();
        *allowance = allowance.checked_sub(work).ok_or(Cause::ArchiveTooLarge)?;

        self.unpacked.clear();
        let (password, mut place) = (Password::empty(), first);
        BlockDecoder::new_with_memory_limit(
            1,
            MOST_MEMORY_KIB,
            block,
            &self.archive,
            &password,
            &mut self.file,
        )
        .for_each_entries(&mut |_, contents| {
            if place >= from {
                self.unpacked.insert(place, read_limited(contents)?);
            }
            place += 1;
            Ok(place <= to)
        })
        .map_err(cause)?;
        self.unpacked.remove(&index).ok_or(Cause::Missing)
    }
}
