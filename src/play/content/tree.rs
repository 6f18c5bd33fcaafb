//! The host's files, with each opened archive as a folder among them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::io::{BufReader, Cursor, Read};
use std::path::{Component, Path, PathBuf};

use flate2::read::GzDecoder;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::Cause;
use super::seven_zip::SevenZip;
use crate::media::format::Format;
use crate::play::files::{Files, Stream, read_limited};

/// All that is read for one content. Sixty-four disks of the largest kind fit.
pub(super) const MOST_BYTES: usize = 56 << 20;
/// What an archive may claim to unpack to, with manuals and music that are never read.
pub(super) const LARGEST_ARCHIVE: u64 = 512 << 20;

/// RetroArch's way to name a file in an archive.
const MEMBER_MARKS: [&str; 2] = [".zip#", ".7z#"];

const SIGNATURE_SIZE: u64 = 16;

enum Packed {
    Zip(ZipArchive<BufReader<Box<dyn Stream>>>),
    SevenZip(Box<SevenZip>),
}

impl Packed {
    fn new(mut file: Box<dyn Stream>) -> Result<Self, Cause> {
        Ok(if format_of(&mut *file)? == Some(Format::SevenZip) {
            Self::SevenZip(Box::new(SevenZip::new(file)?))
        } else {
            Self::Zip(ZipArchive::new(BufReader::new(file))?)
        })
    }

    /// Each entry's name, unless it is a folder, and its size.
    fn entries(&mut self) -> Result<Vec<(Option<String>, u64)>, Cause> {
        match self {
            Self::SevenZip(archive) => Ok(archive.entries()),
            Self::Zip(zip) => (0..zip.len())
                .map(|index| {
                    let entry = zip.by_index_raw(index)?;
                    let name = entry.name()?.into_owned();
                    Ok((entry.is_file().then_some(name), entry.size()))
                })
                .collect(),
        }
    }
}

/// What a file's signature says. An archive is read in place, so its size does not matter.
pub(super) fn format_of(file: &mut dyn Stream) -> Result<Option<Format>, Cause> {
    let mut signature = Vec::new();
    file.take(SIGNATURE_SIZE).read_to_end(&mut signature)?;
    file.rewind()?;
    Ok(Format::of_signature(&signature))
}

struct Archive {
    packed: Packed,
    members: BTreeMap<PathBuf, usize>,
}

pub(super) struct Tree<'a> {
    files: &'a dyn Files,
    archives: BTreeMap<PathBuf, Archive>,
    /// The host's files that have been opened.
    pub opened: BTreeSet<PathBuf>,
    /// The names in each folder that has been searched, by what [`fold`] makes of them.
    folded: BTreeMap<PathBuf, BTreeMap<String, BTreeSet<OsString>>>,
    bytes_read: usize,
    /// What may yet be unpacked on the way to the files in 7z archives.
    allowance: u64,
}

impl<'a> Tree<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            archives: BTreeMap::new(),
            opened: BTreeSet::new(),
            folded: BTreeMap::new(),
            bytes_read: 0,
            allowance: 2 * LARGEST_ARCHIVE,
        }
    }

    /// The innermost archive that holds `path`, or is it.
    fn archive_at(&mut self, path: &Path) -> Option<&mut Archive> {
        let root = path
            .ancestors()
            .find(|it| self.archives.contains_key(*it))?;
        self.archives.get_mut(root)
    }

    /// The innermost archive that has the file at `path` in it.
    pub fn archive_around(&self, path: &Path) -> Option<PathBuf> {
        let mut around = path.ancestors().skip(1);
        around
            .find(|it| self.archives.contains_key(*it))
            .map(Path::to_owned)
    }

    /// All files in an archive that has been mounted.
    pub fn members(&self, archive: &Path) -> impl Iterator<Item = &PathBuf> {
        let archive = self.archives.get(archive).into_iter();
        archive.flat_map(|archive| archive.members.keys())
    }

    fn exists(&mut self, path: &Path) -> bool {
        match path.parent().and_then(|folder| self.archive_at(folder)) {
            Some(archive) => archive.members.contains_key(path),
            None => self.files.open(path).is_ok(),
        }
    }

    pub fn open(&mut self, path: &Path) -> Result<Box<dyn Stream>, Cause> {
        let mut allowance = self.allowance;
        let Some(archive) = path.parent().and_then(|folder| self.archive_at(folder)) else {
            let file = self.files.open(path)?;
            self.opened.insert(path.to_owned());
            return Ok(file);
        };
        let index = *archive.members.get(path).ok_or(Cause::Missing)?;
        let bytes = match &mut archive.packed {
            Packed::Zip(zip) => read_limited(zip.by_index(index)?).map_err(Cause::from),
            Packed::SevenZip(archive) => archive.read(index, &mut allowance),
        };
        self.allowance = allowance;
        Ok(Box::new(Cursor::new(self.count(bytes?)?)))
    }

    /// The whole of a file that [`Self::open`] gave.
    pub fn read(&mut self, path: &Path, file: impl Read) -> Result<Vec<u8>, Cause> {
        let bytes = read_limited(file)?;
        let counted = path.parent().and_then(|folder| self.archive_at(folder));
        if counted.is_some() {
            return Ok(bytes);
        }
        self.count(bytes)
    }

    /// A file that only accompanies the content, and may be missing or unreadable.
    pub fn read_optional(&mut self, path: &Path) -> Option<Vec<u8>> {
        let file = self.open(path).ok()?;
        self.read(path, file).ok()
    }

    pub fn gunzip(&mut self, file: &[u8]) -> Result<Vec<u8>, Cause> {
        self.count(read_limited(GzDecoder::new(file)).map_err(Cause::Gzip)?)
    }

    fn count(&mut self, bytes: Vec<u8>) -> Result<Vec<u8>, Cause> {
        self.bytes_read += bytes.len();
        if self.bytes_read > MOST_BYTES {
            return Err(Cause::TooManyBytes);
        }
        Ok(bytes)
    }

    /// Makes the archive at `path` a folder, and returns all files in it.
    pub fn mount(&mut self, path: &Path, file: Box<dyn Stream>) -> Result<Vec<PathBuf>, Cause> {
        let mut packed = Packed::new(file)?;
        let mut members = BTreeMap::new();
        let mut unpacked: u64 = 0;
        for (index, (name, size)) in packed.entries()?.into_iter().enumerate() {
            unpacked = unpacked.saturating_add(size);
            let name = PathBuf::from(name.unwrap_or_default().replace('\\', "/"));
            let parts = name.components();
            let name: PathBuf = parts
                .filter(|it| matches!(it, Component::Normal(_)))
                .collect();
            if !name.iter().any(is_clutter) {
                members.insert(path.join(name), index);
            }
        }
        if unpacked > LARGEST_ARCHIVE {
            return Err(Cause::ArchiveTooLarge);
        }
        members.remove(path);
        self.folded.retain(|folder, _| !folder.starts_with(path));
        let paths = members.keys().cloned().collect();
        self.archives
            .insert(path.into(), Archive { packed, members });
        Ok(paths)
    }

    pub fn list(&mut self, folder: &Path) -> Vec<OsString> {
        let Some(archive) = self.archive_at(folder) else {
            let here = folder.as_os_str().is_empty().then_some(Path::new("."));
            return self.files.list(here.unwrap_or(folder));
        };
        let members = archive.members.range(folder.to_owned()..);
        let inside = members.map_while(|(member, _)| member.strip_prefix(folder).ok());
        let names: BTreeSet<_> = inside.filter_map(|rest| rest.iter().next()).collect();
        names.into_iter().map(OsString::from).collect()
    }

    /// The file that a playlist in `folder` means by `reference`.
    pub fn find(&mut self, folder: &Path, reference: &Path) -> Result<Option<PathBuf>, Cause> {
        let text = reference.to_string_lossy();
        let lower_case = text.to_ascii_lowercase();
        let ends = MEMBER_MARKS
            .iter()
            .filter_map(|mark| Some(lower_case.find(mark)? + mark.len()));
        if let Some(end) = ends.min() {
            let Some(archive) = self.find(folder, text[..end - 1].as_ref())? else {
                return Ok(None);
            };
            if !self.archives.contains_key(&archive) {
                let file = self.open(&archive)?;
                self.mount(&archive, file)?;
            }
            return Ok(self.walk(&archive, text[end..].as_ref()));
        }
        // A full path from another computer still says which file it means.
        let is_full = text.starts_with('/') || text.contains(":/");
        let name = reference.file_name().filter(|_| is_full);
        let found = self.walk(folder, reference);
        Ok(found.or_else(|| self.walk(folder, name?.as_ref())))
    }

    /// Follows `reference` from `folder`, forgiving what [`fold`] takes away.
    fn walk(&mut self, folder: &Path, reference: &Path) -> Option<PathBuf> {
        let exact = folder.join(reference);
        if self.exists(&exact) {
            return Some(exact);
        }
        let mut path = folder.to_owned();
        for part in reference.components() {
            match part {
                Component::Normal(wanted) => path.push(self.name_like(&path, wanted)?),
                Component::ParentDir if self.archive_at(&path).is_some() => drop(path.pop()),
                Component::CurDir => {}
                other => path.push(other),
            }
        }
        self.exists(&path).then_some(path)
    }

    /// The name in `folder` that is `wanted`, or else the first that [`fold`] makes the same.
    fn name_like(&mut self, folder: &Path, wanted: &OsStr) -> Option<OsString> {
        if !self.folded.contains_key(folder) {
            let mut names = BTreeMap::<_, BTreeSet<_>>::new();
            for name in self.list(folder) {
                names.entry(fold(&name)).or_default().insert(name);
            }
            self.folded.insert(folder.to_owned(), names);
        }
        let alike = self.folded[folder].get(&fold(wanted))?;
        alike.get(wanted).or(alike.first()).cloned()
    }
}

/// A name without its letter case, and with one spelling for what looks alike: macOS splits an accent
/// from its letter, and web pages have spaces of their own.
fn fold(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase().nfkc().collect()
}

/// What macOS adds to an archive has the names of the real files.
fn is_clutter(name: &OsStr) -> bool {
    name == "__MACOSX" || name.as_encoded_bytes().starts_with(b"._")
}
