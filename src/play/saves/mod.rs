//! Where finished writes are kept: as images in the save folder, and again in the memory that the
//! frontend keeps as NAME.srm. Either is enough. Where they differ, their histories tell the later.

mod folder;
mod frontend_file;
mod identity;
mod packed;
mod record;
mod save_file;
pub(super) mod vice;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use folder::Found;
pub(super) use folder::SaveFolder;
use frontend_file::FrontendFile;
use identity::{Game, labelled_key};
pub(super) use record::Write;
pub use record::{Record, plain_name};
pub use save_file::{Damage, SaveFile};

use super::content::{Content, FIRST_UNIT, Identity, Owner};
use super::files::Host;
use super::notices::Notices;
use crate::media::disk::{Disk, Image};

/// The joystick port is remembered, but is not worth a file.
const PREFERENCE: &str = "txt";

/// A medium as a game has left it.
pub(super) struct Save {
    pub identity: Identity,
    pub image: Image,
    /// For a disk that has a file open, the disk as it came.
    pub original: Option<Disk>,
    pub write: Write,
    pub began_at: u64,
    /// Something that the medium held is gone from it.
    pub has_lost_files: bool,
}

/// An image that is to be kept beside the latest, and what to tell the player of it.
struct Displaced(Record, Option<&'static str>);

pub(super) struct Saves {
    folder: Option<SaveFolder>,
    file: FrontendFile,
    game: Game,
    /// The latest save of each medium, the oldest first.
    records: Vec<Record>,
    /// The keys of blank media, with the game whose they are.
    games: BTreeMap<u32, u32>,
    /// The latest write, until the game has caught up with it. It may yet end otherwise.
    foreseen: Option<Write>,
    /// What is stored meanwhile comes from a machine that runs ahead of the game.
    pub is_foreseeing: bool,
    /// These are yet to be written to the folder.
    displaced: Vec<Displaced>,
}

impl Saves {
    /// Writes nothing, since this may be run-ahead's second instance.
    pub fn open(
        content: &Content,
        cartridge_storage: usize,
        host: &Host,
        notices: &mut Notices,
    ) -> Self {
        let mut saves = Self {
            folder: SaveFolder::of(host),
            file: FrontendFile::new(content, cartridge_storage),
            game: Game::of(content),
            records: Vec::new(),
            games: BTreeMap::new(),
            foreseen: None,
            is_foreseeing: false,
            displaced: Vec::new(),
        };
        saves.read_own_file(notices);
        let files = content
            .entries
            .iter()
            .filter(|it| content.media[it.medium].is_file() && it.unit == FIRST_UNIT);
        files.for_each(|entry| saves.read_file_of(&entry.path, notices));
        saves
    }

    /// The content's files have changed, which makes it another game.
    pub fn turn_to(&mut self, content: &Content) {
        self.game = Game::of(content);
    }

    pub fn folder(&self) -> Option<&SaveFolder> {
        self.folder.as_ref()
    }

    /// Its address and size never change.
    pub fn memory(&mut self) -> &mut [u8] {
        &mut self.file.memory
    }

    fn read_own_file(&mut self, notices: &mut Notices) {
        let name = self.file.name.clone();
        for record in self.file.read_file(self.folder.as_ref(), &name, notices) {
            self.merge(record);
        }
    }

    /// Takes in the .srm that is named after one of the game's files.
    pub fn read_file_of(&mut self, medium: &Path, notices: &mut Notices) {
        let name = medium.file_stem().filter(|&name| name != self.file.name);
        let records = name.map(|name| self.file.read_file(self.folder.as_ref(), name, notices));
        for record in records.into_iter().flatten() {
            if !Identity::was_for_any_game(record.key) {
                self.merge(record);
            }
        }
    }

    pub fn read_memory(&mut self, notices: &mut Notices) {
        for record in self.file.read_memory(self.folder.as_ref(), notices) {
            self.merge(record);
        }
    }

    /// A netplay guest's memory has been filled with the host's saves.
    pub fn disown_memory(&mut self, notices: &mut Notices) {
        if self.folder.is_some() {
            (self.records, self.displaced) = Default::default();
            self.file.forget_files();
            self.read_own_file(notices);
        }
        self.fill_memory(notices);
    }

    fn record(&self, key: u32) -> Option<&Record> {
        self.records.iter().find(|record| record.key == key)
    }

    fn remove(&mut self, key: u32) -> Option<Record> {
        let place = self.records.iter().position(|record| record.key == key);
        Some(self.records.remove(place?))
    }

    fn merge(&mut self, new: Record) {
        match self.records.iter_mut().find(|old| old.key == new.key) {
            Some(old) => {
                let other = old
                    .merge(new)
                    .map(|it| Displaced(it, Some("has two saves")));
                self.displaced.extend(other);
            }
            None => self.records.push(new),
        }
    }

    /// Says whether the medium of this key has a save anywhere.
    fn read_folder(&mut self, key: u32) -> bool {
        match self.folder.as_ref().and_then(|folder| folder.find(key)) {
            Some(Found::Whole(record)) => {
                // Of two that are equally late, the folder's stays.
                let known = self.remove(key);
                let label = known.as_ref().map_or(&record.label, |it| &it.label).clone();
                self.records.push(Record { label, ..record });
                if let Some(known) = known {
                    self.merge(known);
                }
            }
            Some(Found::Damaged(record)) if self.displaced.iter().all(|it| it.0 != record) => {
                self.displaced
                    .push(Displaced(record, Some("has a damaged save")));
            }
            _ => {}
        }
        self.record(key).is_some()
    }

    /// The key under which a medium is saved, with its record brought up to date.
    fn look_up(&mut self, identity: &Identity) -> u32 {
        let (hash, labelled) = (identity.hash, labelled_key(identity, 0));
        let key = match identity.owner {
            Owner::Game => self.look_up_blank(identity),
            _ if self.read_folder(labelled) => labelled,
            Owner::File => {
                self.read_folder(hash);
                hash
            }
            Owner::Twin => {
                let has_label = |it: &Record| plain_name(&it.label) == plain_name(&identity.label);
                let is_own = self.read_folder(hash) && self.record(hash).is_some_and(has_label);
                if is_own { hash } else { labelled }
            }
        };
        if identity.owner != Owner::File
            && let Some(old) = self.game.version_1_record(identity, &self.records)
        {
            self.merge(Record { key, ..old.clone() });
        }
        key
    }

    /// The game may have been saved when it had other parts, or had them in another order.
    fn look_up_blank(&mut self, identity: &Identity) -> u32 {
        let parts = self.game.parts.iter().copied();
        let known = parts
            .clone()
            .filter_map(|it| self.folder.as_ref()?.game_of(it));
        let games: Vec<u32> = known.chain(parts).collect();
        let is_saved = |&game: &u32| self.read_folder(labelled_key(identity, game));
        let game = games.iter().copied().find(is_saved).unwrap_or(games[0]);
        self.games.insert(labelled_key(identity, game), game);
        labelled_key(identity, game)
    }

    /// A medium's latest image, and the write that made it.
    pub fn latest(&mut self, identity: &Identity) -> Option<(Vec<u8>, u32)> {
        let key = self.look_up(identity);
        let record = self.record(key)?;
        Some((record.image().into_owned(), record.history.latest()))
    }

    /// Says whether the save is new, and not one that a state or rewind has repeated.
    pub fn store(&mut self, save: &Save, notices: &mut Notices) -> bool {
        self.read_memory(notices);
        let (key, write) = (self.look_up(&save.identity), save.write);
        let history = self.record(key).map(|it| it.history.clone());
        let history = history.unwrap_or_default();
        if history.has(write.id) {
            self.foreseen.take_if(|it| *it == write);
            return false;
        }
        let stored = self.record(key).cloned();
        let old = stored.as_ref().map(Record::image);
        let old = old.as_deref();
        let is_only_opened = has_only_opened_files(save, old);
        let (extension, image) = match stored.as_ref().zip(old) {
            Some((stored, old)) if is_only_opened => (&stored.extension[..], old),
            None if is_only_opened => return false,
            _ => (save.image.extension, &save.image.bytes[..]),
        };
        let foreseen = std::mem::replace(&mut self.foreseen, self.is_foreseeing.then_some(write));
        let foreseen = foreseen.filter(|it| it.id == history.latest());
        let is_next = write.parent == history.latest()
            || foreseen.is_some_and(|it| it.beginning == write.beginning);
        if let Some(stored) = &stored
            && old != Some(image)
            && (save.has_lost_files || !is_next)
        {
            let reason = (!is_next).then_some("is saved over a later save");
            self.displaced.push(Displaced(stored.clone(), reason));
        }
        self.remove(key);
        self.records.push(Record {
            history: history.after(write.id, image),
            ..Record::new(key, &save.identity.label, extension, image)
        });
        self.write_out(&[key], notices);
        true
    }

    /// Keeps a copy of a medium that is not fit to be stored.
    pub fn set_aside(&mut self, save: &Save, notices: &mut Notices) {
        let (key, image) = (self.look_up(&save.identity), &save.image);
        let record = Record::new(key, &save.identity.label, image.extension, &image.bytes);
        let reason = "was left in mid-write, and keeps its old save";
        self.displaced.push(Displaced(record, Some(reason)));
        self.write_out(&[], notices);
    }

    pub fn preference(&mut self, label: &str) -> Option<Vec<u8>> {
        Some(self.latest(&Identity::new(0, label, Owner::Game))?.0)
    }

    pub fn set_preference(&mut self, label: &str, value: &[u8], notices: &mut Notices) {
        self.read_memory(notices);
        let key = self.look_up(&Identity::new(0, label, Owner::Game));
        let history = self.remove(key).map(|it| it.history).unwrap_or_default();
        self.records.push(Record {
            history: history.replaced(value),
            ..Record::new(key, label, PREFERENCE, value)
        });
        self.fill_memory(notices);
    }

    /// Keeps the files that the frontend is about to cut or overwrite.
    pub fn keep_old_files(&mut self, notices: &mut Notices) {
        if let Some(folder) = &self.folder {
            self.file.keep_files(folder, notices);
        }
    }

    /// Gives the folder what only the memory had, and the other way round.
    pub fn reconcile(&mut self, notices: &mut Notices) {
        let images = self.records.iter().filter(|it| it.extension != PREFERENCE);
        let mut keys: Vec<u32> = images.map(|it| it.key).collect();
        keys.retain(|&key| !Identity::was_for_any_game(key) && self.read_folder(key));
        self.write_out(&keys, notices);
    }

    /// Brings the memory up to date, and in the folder the media of these `keys`.
    fn write_out(&mut self, keys: &[u32], notices: &mut Notices) {
        self.keep_old_files(notices);
        self.fill_memory(notices);
        let mut displaced = std::mem::take(&mut self.displaced);
        displaced.retain(|it| it.0.extension != PREFERENCE);
        let Some(folder) = &self.folder else {
            return;
        };
        for Displaced(record, reason) in displaced {
            let label = &record.label;
            let text = match folder.keep_copy(&record, &self.title(&record)) {
                Ok(name) => reason.map(|it| format!("{label} {it}. The other is kept as {name}.")),
                Err(error) => Some(format!("No copy of {label} can be kept: {error}.")),
            };
            if let Some(text) = text {
                notices.warn_once(text);
            }
        }
        for record in keys.iter().filter_map(|&key| self.record(key)) {
            if let Err(error) = self.write_image(folder, record) {
                let label = &record.label;
                notices.warn(format!(
                    "{label} cannot be written to the save folder: {error}."
                ));
            }
        }
    }

    fn title(&self, record: &Record) -> String {
        if self.games.contains_key(&record.key) {
            format!("{} - {}", self.file.name.display(), record.label)
        } else {
            record.label.clone()
        }
    }

    fn write_image(&self, folder: &SaveFolder, record: &Record) -> io::Result<()> {
        folder.store(record, &self.title(record))?;
        let Some(&game) = self.games.get(&record.key) else {
            return Ok(());
        };
        (self.game.parts.iter()).try_for_each(|&part| folder.note_game_of(part, game))
    }

    fn fill_memory(&mut self, notices: &mut Notices) {
        let left_out = self.file.fill(&self.records);
        for Record { label, .. } in left_out.iter().filter(|_| self.folder.is_none()) {
            let text = "There is no save folder, and the save file has no room for";
            notices.warn_once(format!("{text} {label}."));
        }
    }
}

/// Whether a disk has more files open than its `stored` image, and its closed ones are as they were.
fn has_only_opened_files(save: &Save, stored: Option<&[u8]>) -> bool {
    let files = |disk: &Disk| {
        let entries = disk.directory().map(|it| it.entries).unwrap_or_default();
        entries.into_iter().partition::<Vec<_>, _>(|it| it.closed)
    };
    let Some(original) = &save.original else {
        return false;
    };
    let Ok(new) = Disk::parse(&save.image.bytes) else {
        return false;
    };
    let (closed, open) = files(&new);
    let stored = stored.and_then(|it| Disk::parse(it).ok());
    let old = stored.as_ref().unwrap_or(original);
    let (were_closed, were_open) = files(old);
    open.len() > were_open.len()
        && closed == were_closed
        && closed.iter().all(|it| old.file(it) == new.file(it))
}
