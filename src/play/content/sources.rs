//! The host's files that a content was read from, to tell without parsing them whether one has changed.

use std::path::{Path, PathBuf};

use crate::media::format::Format;
use crate::play::files::{Files, LARGEST_FILE, read_end};

/// An archive ends with the checksums of its files.
const END_OF_ARCHIVE: u64 = 1 << 20;

/// Each with its checksum.
#[derive(Debug, Default)]
pub struct Sources(Vec<(PathBuf, Option<u32>)>);

fn checksum(files: &dyn Files, path: &Path) -> Option<u32> {
    let most = if Format::of_name(path).is_some_and(Format::is_archive) {
        END_OF_ARCHIVE
    } else {
        LARGEST_FILE as u64
    };
    Some(crc32fast::hash(&read_end(files, path, most, |_| true)?))
}

impl Sources {
    pub(super) fn new(files: &dyn Files, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let with_checksum = |path: PathBuf| {
            let checksum = checksum(files, &path);
            (path, checksum)
        };
        Self(paths.into_iter().map(with_checksum).collect())
    }

    #[must_use]
    pub fn have_changed(&self, files: &dyn Files) -> bool {
        self.0
            .iter()
            .any(|(path, then)| checksum(files, path) != *then)
    }
}
