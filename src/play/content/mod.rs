//! From the file that the player opened to what goes into the machine.

mod drives;
mod error;
mod gather;
mod medium;
mod reu;
mod seven_zip;
mod siblings;
mod sources;
#[cfg(test)]
mod tests;
mod tree;
mod tunes;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use drives::{DRIVES, DriveChoice, DriveSetup, FIRST_UNIT, MOST_LINES};
pub use error::{Cause, ContentError};
use gather::{Found, Gatherer, Item};
pub use medium::{Cartridge, DiskFile, Identity, Medium, Original, Owner, SAVE_TAPE_SIZE};
use reu::ReuImage;
use sources::Sources;

use super::files::Files;
use crate::media::disk::{Disk, Kind};
use crate::media::prg::Program;
use crate::media::sid::Tune;
use crate::media::tags::Tags;
use crate::media::tap::{Tape, kernal};

/// Not counting the save disk that every game gets. The largest games have a dozen.
pub const MOST_DISKS: usize = 64;
pub const MOST_TAPES: usize = 16;

/// What a disk holds for files: 664 blocks of 254 bytes, under 144 names.
const DISK_BLOCKS: usize = 664;
const BLOCK_PAYLOAD: usize = 254;
const DIRECTORY_ENTRIES: usize = 144;

/// What a restart does with an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Boot {
    /// Starts the disk's main program.
    Disk,
    /// Starts the program of this name on the disk or tape.
    Named(String),
    /// Starts this one of the content's programs.
    Program(usize),
    /// Starts the tape's first program.
    Tape,
    /// Nothing: it is a save disk.
    Never,
}

/// A line of the frontend's disk menu.
#[derive(Clone, Debug)]
pub struct Entry {
    pub label: String,
    pub path: PathBuf,
    /// Which of the content's media goes into the drive or the datasette.
    pub medium: usize,
    /// Which drive. A tape's line has the first.
    pub unit: u8,
    pub boot: Boot,
}

#[derive(Debug, Default)]
pub struct Content {
    /// The opened file's name without its extension.
    pub name: OsString,
    pub tags: Tags,
    pub cartridge: Option<Cartridge>,
    pub reu_image: Option<ReuImage>,
    pub programs: Vec<Program>,
    pub tunes: Vec<Tune>,
    /// How many of them were opened. The others only lie beside the first.
    opened_tunes: usize,
    /// The disks and tapes. At least one is a save disk.
    pub media: Vec<Medium>,
    /// A blank tape is enough for one.
    pub has_datasette: bool,
    pub entries: Vec<Entry>,
    pub drives: [DriveSetup; DRIVES],
    /// The entry of the opened file, which need not be the first of its set.
    pub opened_entry: usize,
    /// Files that were passed over.
    pub warnings: Vec<ContentError>,
    /// None for tunes, which a restart does not read again.
    pub sources: Sources,
}

impl Content {
    /// A C64 with a blank disk.
    #[must_use]
    pub fn none() -> Self {
        let mut content = Self {
            name: "Breadbin".into(),
            ..Self::default()
        };
        content.add_save_disk("", Path::new("Breadbin"));
        content
    }

    /// # Errors
    /// If the file, or one that it lists, is missing or of no use to a C64.
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self, ContentError> {
        let mut gatherer = Gatherer::new(files);
        let (mut found, opened_entry) = gatherer.open_with_siblings(path)?;
        gatherer.add_reu_image(path, &mut found);
        let first = found.first().map_or(path, |it| &it.path).to_owned();
        let [own, of_folder] = gatherer.cjm_tags(&first, path);
        let inner_names = found.iter().map(|found| &found.path);
        let names = [path].into_iter().chain(inner_names.map(PathBuf::as_path));
        let tags = names.map(|name| Tags::of_name(&file_name(name)));
        let mut content = Self {
            name: path.file_stem().unwrap_or_default().to_owned(),
            tags: tags.fold(gatherer.tags.or(own), Tags::or).or(of_folder),
            opened_entry,
            warnings: std::mem::take(&mut gatherer.warnings),
            ..Self::default()
        };
        for found in found {
            content.add(found, path);
        }
        if content.tapes().count() > MOST_TAPES {
            return Err(Cause::TooManyTapes.in_file(path));
        }
        if content.disks().count() > MOST_DISKS {
            return Err(Cause::TooManyDisks.in_file(path));
        }
        if let Some(tune) = content.tunes.first() {
            content.tags = tune.tags;
            content.complete_tunes(&mut gatherer, &first);
        } else {
            content.sources = Sources::new(files, gatherer.tree.opened);
        }
        if content.programs.len() > 1 {
            content.add_disk_of_programs(path);
            if gatherer.saw_t64 {
                content.add_tape_of_programs(path);
            }
        }
        if content.has_datasette {
            let medium = Medium::save_tape();
            content.list(medium, path.with_added_extension("save"), Boot::Tape);
        }
        if !content.media.iter().any(Medium::is_save_disk) {
            content.add_save_disk("", path);
        }
        Ok(content)
    }

    /// The first disk in a file that the player adds in mid-game.
    ///
    /// # Errors
    /// If there is none.
    pub fn open_disk(files: &dyn Files, path: &Path) -> Result<DiskFile, ContentError> {
        let mut found = Gatherer::new(files).open_top(path)?.into_iter();
        let disk = found.find_map(|found| match found.item {
            Item::Disk(disk, bytes) => Some(DiskFile {
                disk,
                bytes,
                label: found.label,
            }),
            _ => None,
        });
        disk.ok_or_else(|| Cause::NoDisk.in_file(path))
    }

    pub fn disks(&self) -> impl Iterator<Item = &Disk> {
        self.media.iter().filter_map(|it| it.original.disk())
    }

    /// Without the save tape.
    pub fn tapes(&self) -> impl Iterator<Item = &Tape> {
        self.media.iter().filter_map(|it| match &it.original {
            Original::Tape(tape) => Some(tape),
            _ => None,
        })
    }

    /// Stands for the cartridge, the programs and the tunes, wherever they lie and whatever they
    /// are called, and for the disks and tapes of these keys.
    #[must_use]
    pub fn fingerprint(&self, disks: &[u32], tapes: &[u32]) -> u32 {
        let cartridge = self.cartridge.as_ref().map(|it| it.identity.hash);
        let tunes = self.tunes[..self.opened_tunes].iter().map(|tune| tune.key);
        let keys = cartridge
            .into_iter()
            .chain(disks.iter().copied())
            .chain(tunes);
        let mut hasher = crc32fast::Hasher::new();
        for key in keys.chain(tapes.iter().copied()) {
            hasher.update(&key.to_le_bytes());
        }
        for program in &self.programs {
            hasher.update(&program.to_file());
        }
        hasher.finalize()
    }

    fn add(&mut self, found: Found, opened: &Path) {
        let (hash, label) = (found.key, found.label);
        // A list may name one disk or tape several times, each with another program.
        let listed = self.entries.iter().find(|entry| entry.path == found.path);
        let is_for_programs =
            found.program.is_some() || listed.is_some_and(|it| it.boot != Boot::Tape);
        let listed = listed.map(|entry| entry.medium);
        match found.item {
            Item::Cartridge(image) => {
                let identity = Identity::new(hash, &label, Owner::File);
                self.cartridge.get_or_insert(Cartridge { image, identity });
            }
            Item::Program(program) => self.programs.push(program),
            Item::Tune(mut tune) => {
                tune.tags = tune.tags.or(Tags::of_name(&label));
                self.tunes.push(tune);
            }
            Item::ReuImage(image) => drop(self.reu_image.get_or_insert(image)),
            Item::SaveDisk => {
                let medium = self.add_save_disk(&label, opened);
                self.place(medium, found.unit);
            }
            Item::Tape(tape) => {
                let boot = found.program.map_or(Boot::Tape, Boot::Named);
                match listed.filter(|_| is_for_programs) {
                    Some(medium) => self.add_line(label, found.path, medium, boot),
                    None => self.add_tape(tape, hash, &label, found.path, boot),
                }
            }
            Item::Disk(disk, _) => {
                let medium = match listed {
                    Some(medium) => medium,
                    None => Medium::disk(disk, hash, &label).add_to(&mut self.media),
                };
                let boot = found.program.map_or(Boot::Disk, Boot::Named);
                self.add_line(label, found.path, medium, boot);
                self.place(medium, found.unit);
            }
        }
    }

    fn add_line(&mut self, label: String, path: PathBuf, medium: usize, boot: Boot) {
        self.entries.push(Entry {
            label,
            path,
            medium,
            unit: FIRST_UNIT,
            boot,
        });
    }

    /// Adds a medium with a line of its own, and gives its place.
    fn list(&mut self, medium: Medium, path: PathBuf, boot: Boot) -> usize {
        let label = medium.identity.label.clone();
        let medium = medium.add_to(&mut self.media);
        self.add_line(label, path, medium, boot);
        medium
    }

    /// A blank tape is there to be recorded on, so the save tape takes its place.
    fn add_tape(&mut self, tape: Tape, hash: u32, label: &str, path: PathBuf, boot: Boot) {
        self.has_datasette = true;
        self.tags.region = self.tags.region.or(tape.region);
        if !tape.pulses.is_empty() {
            self.list(Medium::tape(tape, hash, label), path, boot);
        }
    }

    fn add_save_disk(&mut self, name: &str, opened: &Path) -> usize {
        // Another kind of disk would need another drive, and the game's loader is in this one.
        let kind = self.disks().next().map_or(Kind::Gcr, Disk::kind);
        let number = self.media.iter().filter(|it| it.is_save_disk()).count();
        let path = opened.with_added_extension(format!("save{number}"));
        self.list(Medium::save_disk(kind, name), path, Boot::Never)
    }

    /// As many as one disk holds.
    fn programs_that_fit(&self) -> &[Program] {
        let mut blocks = 0;
        let fitting = self
            .programs
            .iter()
            .take(DIRECTORY_ENTRIES)
            .take_while(|program| {
                blocks += program.to_file().len().div_ceil(BLOCK_PAYLOAD);
                blocks <= DISK_BLOCKS
            });
        &self.programs[..fitting.count()]
    }

    /// Programs from a .t64 may load each other from tape. The one that is started comes last.
    fn add_tape_of_programs(&mut self, opened: &Path) {
        let (started, others) = self.programs_that_fit().split_at(1);
        let pulses: Vec<u8> = others
            .iter()
            .chain(started)
            .flat_map(kernal::record)
            .collect();
        let (hash, label) = (
            crc32fast::hash(&pulses),
            format!("{} (tape)", file_stem(opened)),
        );
        let tape = Tape {
            pulses: pulses.into(),
            region: None,
        };
        self.add_tape(
            tape,
            hash,
            &label,
            opened.with_added_extension("tape"),
            Boot::Tape,
        );
    }

    /// Lets programs that came together load each other, and the player choose among them.
    fn add_disk_of_programs(&mut self, opened: &Path) {
        let programs = self.programs_that_fit();
        let files: Vec<_> = programs.iter().map(Program::to_file).collect();
        let names = programs.iter().map(|program| &program.name[..]);
        let fitting = names.zip(files.iter().map(Vec::as_slice));
        let Some(disk) = Disk::with_files(Kind::Gcr, &fitting.collect::<Vec<_>>()) else {
            return;
        };
        let disk = Medium::disk(disk, crc32fast::hash(&files.concat()), &file_stem(opened));
        let medium = disk.add_to(&mut self.media);
        for (index, program) in self.programs.iter().enumerate() {
            self.entries.push(Entry {
                label: String::from_utf8_lossy(&program.name).into_owned(),
                path: opened.with_added_extension(index.to_string()),
                medium,
                unit: FIRST_UNIT,
                boot: Boot::Program(index),
            });
        }
    }
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

fn file_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// A name as the C64 would have it, in capitals, with `?` for what it has no letter for.
#[must_use]
pub fn petscii(name: &str) -> Vec<u8> {
    let letter = |letter: char| match letter.to_ascii_uppercase() {
        capital @ ' '..='_' => capital as u8,
        _ => b'?',
    };
    name.chars().map(letter).collect()
}
