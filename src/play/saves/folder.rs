//! The save folder: an ordinary image for each medium that a game has written to.
//!
//! Beside each lies a ledger, named by the medium's key alone, with the image's name and history.
//! No file is ever written in place.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::record::{History, Record, plain_name};
use super::save_file::LARGEST_SAVE_FILE;
use crate::media::disk::Disk;
use crate::media::tap::Tape;
use crate::play::files::{Files, Host, SAVE_MARK, is_saved_image};
use crate::state::checksum;

/// For each medium.
const MOST_COPIES: u32 = 3;

pub struct SaveFolder {
    files: Arc<dyn Files>,
    path: PathBuf,
    /// The saved images that were there at first.
    images: Vec<String>,
}

/// What the folder has for a key.
pub enum Found {
    Whole(Record),
    Damaged(Record),
}

struct Ledger {
    history: History,
    image: String,
}

impl SaveFolder {
    pub fn of(host: &Host) -> Option<Self> {
        let path = host.save_folder.clone()?;
        let names = host.files.list(&path).into_iter();
        let names = names.filter_map(|name| name.into_string().ok());
        Some(Self {
            images: names.filter(|name| is_saved_image(name)).collect(),
            files: Arc::clone(&host.files),
            path,
        })
    }

    pub fn read(&self, name: impl AsRef<Path>) -> Option<Vec<u8>> {
        let path = self.path.join(name.as_ref().file_name()?);
        let file = self.files.open(&path);
        let file = file.or_else(|_| self.files.open(&path.with_added_extension("old")));
        let mut bytes = Vec::new();
        let mut file = file.ok()?.take(LARGEST_SAVE_FILE as u64);
        file.read_to_end(&mut bytes).ok().map(|_| bytes)
    }

    /// Whatever happens meanwhile, [`Self::read`] gives the old bytes or the new.
    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
        let path = self.path.join(name);
        let new = path.with_added_extension("new");
        let written = self.files.write(&new, bytes);
        let result = written.and_then(|()| self.rename(&new, &path));
        if result.is_err() {
            let _ = self.files.remove(&new);
        }
        result
    }

    /// Leaves a file that is there as it is.
    pub fn write_once(&self, name: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
        if self.files.open(&self.path.join(&name)).is_ok() {
            return Ok(());
        }
        self.write(name, bytes)
    }

    /// On Windows a frontend's rename replaces nothing.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.files.rename(from, to).or_else(|_| {
            let old = to.with_added_extension("old");
            let _ = self.files.remove(&old);
            self.files.rename(to, &old)?;
            self.files.rename(from, to)?;
            self.files.remove(&old)
        })
    }

    fn ledger(&self, key: u32) -> Option<Ledger> {
        let bytes = self.read(ledger_name(key))?;
        let (history, name) = History::parse(&bytes)?;
        let name = Path::new(str::from_utf8(name).ok()?).file_name()?;
        let image = name.to_str().filter(|it| is_saved_image(it))?.to_owned();
        Some(Ledger { history, image })
    }

    /// The name and the bytes of the image that the ledger names, or else of one with that key.
    fn image(&self, key: u32, ledger: Option<&Ledger>) -> Option<(String, Vec<u8>)> {
        let ending = format!("{SAVE_MARK}{key:08x}");
        let is_it = |name: &&String| {
            name.rsplit_once('.')
                .is_some_and(|it| it.0.ends_with(&ending))
        };
        let names = ledger.map(|it| &it.image).into_iter();
        let mut names = names.chain(self.images.iter().filter(is_it));
        names.find_map(|name| Some((name.clone(), self.read(name)?)))
    }

    pub fn find(&self, key: u32) -> Option<Found> {
        let ledger = self.ledger(key);
        let (name, image) = self.image(key, ledger.as_ref())?;
        let (label, extension) = (name.split(SAVE_MARK).next()?, name.rsplit('.').next()?);
        let mut record = Record::new(key, label, extension, &image);
        let known = ledger.map(|it| it.history);
        if let Some(history) = known
            .as_ref()
            .filter(|it| it.checksum == record.history.checksum)
        {
            record.history = history.clone();
            return Some(Found::Whole(record));
        }
        let is_whole = match extension {
            "bin" => (known.as_ref()).is_none_or(|it| it.length == record.history.length),
            "tap" => Tape::parse(&image).is_ok(),
            _ => Disk::parse(&image).is_ok(),
        };
        if !is_whole {
            return Some(Found::Damaged(record));
        }
        // The player has put it there, or the ledger has missed its write. Either way it is the latest.
        let is_known = known.is_some();
        let mut history = known.unwrap_or_default().replaced(&image);
        if !is_known {
            history.generation = u32::MAX / 2;
        }
        Some(Found::Whole(Record { history, ..record }))
    }

    /// `title` begins the image's name, unless it has one.
    pub fn store(&self, record: &Record, title: &str) -> io::Result<()> {
        let ledger = self.ledger(record.key);
        let present = self.image(record.key, ledger.as_ref());
        let name = image_name(present.as_ref().map(|it| &it.0[..]), record, title);
        let is_there = |(old, bytes): &(String, Vec<u8>)| {
            *old == name && crc32fast::hash(bytes) == record.history.checksum
        };
        if !present.as_ref().is_some_and(is_there) {
            self.write(&name, &record.image())?;
        }
        if ledger.is_none_or(|it| it.history != record.history || it.image != name) {
            let bytes = [&record.history.to_bytes(), name.as_bytes()].concat();
            self.write(ledger_name(record.key), &bytes)?;
        }
        // A disk that no d64 can hold has become a g64, or the other way round.
        match present {
            Some((old, _)) if old != name => self.files.remove(&self.path.join(old)),
            _ => Ok(()),
        }
    }

    /// Keeps an image that is not the medium's latest, in place of the oldest such. Gives its name.
    pub fn keep_copy(&self, record: &Record, title: &str) -> io::Result<String> {
        let ledger = self.ledger(record.key);
        let image = image_name(ledger.as_ref().map(|it| &it.image[..]), record, title);
        let name = |age: u32| {
            let extension = format!("copy-{age}.{}", plain_name(&record.extension));
            Path::new(&image).with_extension(extension)
        };
        let image = record.image();
        if self.read(name(1)).is_none_or(|newest| newest != *image) {
            let incoming = self.path.join(name(0));
            self.write(name(0), &image)?;
            for age in (1..MOST_COPIES).rev() {
                let (from, to) = (self.path.join(name(age)), self.path.join(name(age + 1)));
                if self.files.open(&from).is_ok() {
                    self.rename(&from, &to)?;
                }
            }
            self.rename(&incoming, &self.path.join(name(1)))?;
        }
        Ok(name(1).display().to_string())
    }

    /// The game that a medium or program of this hash was part of when a blank disk was saved to.
    pub fn game_of(&self, hash: u32) -> Option<u32> {
        let bytes = self.read(game_name(hash))?;
        Some(u32::from_le_bytes(bytes.try_into().ok()?))
    }

    pub fn note_game_of(&self, hash: u32, game: u32) -> io::Result<()> {
        self.write_once(game_name(hash), &game.to_le_bytes())
    }

    /// Keeps a part of a state that has no room for it.
    pub fn keep_part(&self, bytes: &[u8]) -> io::Result<()> {
        self.write_once(part_name(checksum(bytes)), bytes)
    }

    pub fn part(&self, sum: u64) -> Option<Vec<u8>> {
        self.read(part_name(sum))
            .filter(|bytes| checksum(bytes) == sum)
    }
}

fn ledger_name(key: u32) -> String {
    format!("breadbin-{key:08x}.ledger")
}

fn part_name(checksum: u64) -> String {
    format!("breadbin-{checksum:016x}.state-part")
}

fn game_name(hash: u32) -> String {
    format!("breadbin-{hash:08x}.game")
}

fn image_name(present: Option<&str>, record: &Record, title: &str) -> String {
    let title = present
        .and_then(|name| name.split(SAVE_MARK).next())
        .unwrap_or(title);
    let (title, extension) = (plain_name(title), plain_name(&record.extension));
    format!("{title}{SAVE_MARK}{:08x}.{extension}", record.key)
}
