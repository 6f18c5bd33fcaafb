//! The host's files. A frontend may have its own way to them.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// No file, archive member or unpacked file may be larger. The longest tapes have a quarter of it.
pub const LARGEST_FILE: usize = 32 << 20;

pub trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

#[expect(clippy::missing_errors_doc, reason = "they are the system's")]
pub trait Files: Send + Sync {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>>;

    /// The names in a folder: none if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<OsString>;

    fn write(&self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// It may fail if `to` exists.
    fn rename(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn remove(&self, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_limited(self.open(path)?)
    }
}

pub(super) fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Not a byte more, which would double the vector.
    let mut reader = reader.take(LARGEST_FILE as u64);
    reader.read_to_end(&mut bytes)?;
    if reader.into_inner().read(&mut [0])? > 0 {
        let cause = format!("it holds more than {} MiB", LARGEST_FILE >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// The last `most` bytes of a file, or fewer, if its size is `wanted`.
pub(super) fn read_end(
    files: &dyn Files,
    path: &Path,
    most: u64,
    wanted: impl Fn(u64) -> bool,
) -> Option<Vec<u8>> {
    let mut file = files.open(path).ok()?;
    let size = file.seek(SeekFrom::End(0)).ok().filter(|&it| wanted(it))?;
    file.seek(SeekFrom::Start(size.saturating_sub(most))).ok()?;
    read_limited(file).ok()
}

/// The operating system's files.
pub struct Native;

impl Files for Native {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        Ok(Box::new(fs::File::open(path)?))
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = fs::File::create(path)?;
        file.write_all(bytes)?;
        file.sync_data()
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }
}

/// The files and folders that the frontend offers.
pub struct Host {
    pub files: Arc<dyn Files>,
    pub system_folder: Option<PathBuf>,
    pub save_folder: Option<PathBuf>,
    /// Where this core lies, and others beside it.
    pub cores_folder: Option<PathBuf>,
}

pub(super) const SAVE_MARK: &str = ".saved-";

/// Whether this is the name of a saved image, or of a copy of one.
pub(super) fn is_saved_image(name: &str) -> bool {
    name.contains(SAVE_MARK)
}
