//! A game that saves its score to a disk, a tape, flash or an EEPROM, and a frontend that runs it.

use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use breadbin::media::disk::{Disk, Kind};
use breadbin::play::saves::SaveFile;
use breadbin_host::{Core, Program, Setup};

use crate::collection::{CRT_HARDWARE, Collection, PATIENCE, data_disk, image, tape, zip};

const ORDER: usize = 0x02;
const SCORE: usize = 0x0400;
const IS_RUNNING: usize = 0x0401;
const ORDER_SAVE: u8 = 1;
const ORDER_LOAD: u8 = 2;

/// From the end of a write to the latest frame in which it may be stored.
pub const SETTLING_FRAMES: u32 = 100;
pub const SWAP_FRAMES: u32 = 100;

const EASYFLASH: u8 = 32;
const GMOD2: u8 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Disk,
    Flash,
    Eeprom,
}

pub const MEDIA: [Medium; 3] = [Medium::Disk, Medium::Flash, Medium::Eeprom];

fn source(own: &str) -> String {
    include_str!("programs/game.inc").to_owned() + own
}

static DISK_GAME: LazyLock<Result<Vec<u8>>> =
    LazyLock::new(|| Program::prg(&source(include_str!("programs/disk_game.s")))?.bytes());

/// Assembled once, for all tests.
fn disk_game() -> Result<&'static [u8]> {
    DISK_GAME.as_deref().map_err(|error| anyhow!("{error:#}"))
}

/// A disk that starts the game. Each `number` gives another.
pub fn score_disk(number: u8) -> Result<Vec<u8>> {
    let files = [("GAME", disk_game()?), ("LEVEL", &[0, 0x40, number])];
    Ok(image(Kind::Gcr, &files))
}

pub fn score_cartridge() -> Result<Vec<u8>> {
    let mut cartridge =
        Program::ultimax(&source(include_str!("programs/flash_game.s")))?.bytes()?;
    cartridge[CRT_HARDWARE] = EASYFLASH;
    Ok(cartridge)
}

pub fn score_tape() -> Result<Vec<u8>> {
    let game = Program::prg(&source(include_str!("programs/tape_game.s")))?;
    Ok(tape(&[("GAME", &game.bytes()?)]))
}

const EEPROM_GAME: &str = include_str!("programs/eeprom_game.s");

fn eeprom_archive(source: &str) -> Result<Vec<u8>> {
    let mut cartridge = b"C64 CARTRIDGE   \0\0\0\x40".to_vec();
    cartridge.resize(0x40, 0);
    cartridge[CRT_HARDWARE] = GMOD2;
    cartridge.extend(b"CHIP\0\0\x20\x10\0\0\0\0\x80\0\x20\0");
    cartridge.extend([0; 0x2000]);
    zip(&[
        ("game.m3u", b"game.crt\ngame.prg\nlevel.d64"),
        ("game.crt", &cartridge),
        ("game.prg", &Program::prg(source)?.bytes()?),
        ("level.d64", &image(Kind::Gcr, &[("LEVEL", &[0x40; 300])])),
    ])
}

pub struct Game {
    medium: Medium,
    /// Holds game.zip.
    pub collection: Collection,
    pub save_folder: Collection,
}

impl Game {
    pub fn new(medium: Medium) -> Result<Self> {
        let archive = match medium {
            Medium::Disk => zip(&[
                ("game.m3u", b"game.prg\none.d64\ntwo.d64"),
                ("game.prg", disk_game()?),
                ("one.d64", &data_disk(1)),
                ("two.d64", &data_disk(2)),
            ]),
            Medium::Flash => zip(&[("game.crt", &score_cartridge()?)]),
            Medium::Eeprom => eeprom_archive(&source(EEPROM_GAME)),
        };
        Self::of(medium, &archive?)
    }

    /// It writes to its EEPROM between two loads. A pause after each puts that early in a frame of warp.
    pub fn saving_in_warp() -> Result<Self> {
        const LOAD_LEVEL: &str = "
            load_level: lda #1\n ldx #<level\n ldy #>level\n jsr $FFBD
            lda #1\n ldx #8\n tay\n jsr $FFBA\n lda #0\n jsr $FFD5
            ldy #40\n : dex\n bne :-\n dey\n bne :-\n rts\n level: .byte '*'";
        let calls = "jsr load_level\n jsr save_score\n jsr load_level";
        let source = source(EEPROM_GAME).replace("jsr save_score", calls) + LOAD_LEVEL;
        Self::of(Medium::Eeprom, &eeprom_archive(&source)?)
    }

    fn of(medium: Medium, archive: &[u8]) -> Result<Self> {
        Ok(Self {
            medium,
            collection: Collection::new(&[("game.zip", archive)])?,
            save_folder: Collection::new(&[])?,
        })
    }

    /// A new process with this .srm file, before its first frame.
    pub fn open(&self, save_file: &[u8]) -> Result<Core> {
        let setup = Setup::breadbin().save_folder(self.save_folder.as_ref());
        let mut core = setup.load(self.collection.path("game.zip"))?;
        core.set_output(false, false);
        core.save_ram()[..save_file.len()].copy_from_slice(save_file);
        Ok(core)
    }

    /// The same, once the game has loaded its score.
    pub fn start(&self, save_file: &[u8]) -> Result<Core> {
        let mut core = self.open(save_file)?;
        await_start(&mut core);
        Ok(core)
    }

    /// The score that a save file has on the medium of this label. 0 if it has none.
    #[track_caller]
    pub fn stored_score(&self, save_file: &[u8], label: &str) -> u8 {
        let file = SaveFile::parse(save_file);
        assert_eq!(file.damage, None);
        let record = file.records.iter().find(|record| record.label == label);
        record.map_or(0, |record| self.score_in(&record.image()))
    }

    #[track_caller]
    fn score_in(&self, image: &[u8]) -> u8 {
        match self.medium {
            Medium::Disk => score_on_disk(image),
            Medium::Flash => !image[0],
            Medium::Eeprom => !image[image.len() - 2048],
        }
    }

    /// The scores on the copies that are kept beside the saves, the latest first.
    pub fn copied_scores(&self) -> Result<Vec<u8>> {
        let copies = self.save_folder.files_with(".copy-")?;
        Ok(copies.iter().map(|image| self.score_in(image)).collect())
    }

    /// The label of the medium that the game starts with.
    pub fn first_label(&self) -> &'static str {
        if self.medium == Medium::Disk {
            "one"
        } else {
            "game"
        }
    }
}

/// Fails on a file that is missing, open or only partly new.
#[track_caller]
pub fn score_on_disk(image: &[u8]) -> u8 {
    let disk = Disk::parse(image).expect("a disk");
    let entries = disk.directory().expect("a directory").entries;
    let entry = entries.iter().find(|it| it.name == b"SCORE" && it.closed);
    let file = disk
        .file(entry.expect("a closed file"))
        .expect("a whole file");
    assert_eq!((file.len(), file[2]), (602, file[601]));
    file[2]
}

#[track_caller]
pub fn await_start(core: &mut Core) {
    assert!(core.run_until(PATIENCE, |core| core.ram()[IS_RUNNING] == b'R'));
}

pub fn score(core: &Core) -> u8 {
    core.ram()[SCORE]
}

pub fn has_obeyed(core: &Core) -> bool {
    core.ram()[ORDER] == 0
}

pub fn begin_save(core: &mut Core, score: u8) {
    core.ram_mut()[SCORE] = score;
    core.ram_mut()[ORDER] = ORDER_SAVE;
}

#[track_caller]
pub fn save(core: &mut Core, score: u8) {
    begin_save(core, score);
    assert!(core.run_until(PATIENCE, has_obeyed));
    core.run(SETTLING_FRAMES);
}

#[track_caller]
pub fn load(core: &mut Core) -> u8 {
    core.ram_mut()[ORDER] = ORDER_LOAD;
    assert!(core.run_until(PATIENCE, has_obeyed));
    score(core)
}

pub fn swap(core: &mut Core, index: u32) -> Result<()> {
    core.swap_disk(index)?;
    core.run(SWAP_FRAMES);
    Ok(())
}
