//! Tells a program that has come to a stop from one that is slow, or waits for the player.

use std::collections::BTreeSet;

use crate::machine::{Machine, PICTURE_WIDTH, RAM_SIZE, Restart};
use crate::play::kernal::{self, CARTRIDGE_SIGNATURE};
use crate::play::library::FIRST_UNIT;

const PAGE: usize = 0x100;
const PAGES: usize = RAM_SIZE / PAGE;
/// The zero page and the stack change in any loop.
const FIRST_WATCHED_PAGE: usize = 2;
/// An unpacker changes more between two looks, and a loop that reads a sector over and over fewer.
const PAGES_OF_WORK: usize = 4;
/// A frame's reads by a loop that waits for the drive. Switching the VIC's bank takes fewer.
const POLLS: u32 = 200;
/// A copy of so many bytes of the ROM is no accident, and no single table or message.
const COPIED: usize = 3 * SAMPLE;
const SAMPLE: usize = 16;
/// Below it the KERNAL itself keeps copies.
const SCREEN: usize = 0x0400;
const SCREEN_SIZE: usize = 1000;
const DIRECTORY_TRACK: u8 = 18;
const JMP: u8 = 0x4C;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// The picture has nothing but a border and a background.
    Blank,
    WaitsForDrive,
    /// It looks at neither keyboard nor joysticks.
    Deaf,
}

impl Symptom {
    /// Of the frame that has just been run.
    pub fn of(machine: &Machine, is_drawn: bool, has_listened: bool) -> Option<Self> {
        let activity = machine.activity();
        if activity.serial_reads >= POLLS {
            Some(Self::WaitsForDrive)
        } else if activity.pulses_heeded + activity.pulses_ignored + activity.pulses_written > 0 {
            None
        } else if is_drawn && is_blank(machine.picture()) {
            Some(Self::Blank)
        } else {
            (!has_listened).then_some(Self::Deaf)
        }
    }

    /// How long it may last with nothing new. Retries and protections keep a drive at one track for long.
    pub fn harmless_seconds(self, machine: &Machine, has_music: bool) -> u32 {
        match self {
            _ if has_music || machine.drive_status(FIRST_UNIT).is_some_and(|it| it.motor) => 30,
            Self::Blank | Self::WaitsForDrive => 10,
            Self::Deaf => 20,
        }
    }

    /// Whether it is how a working program may well stay for good.
    pub fn is_meant(self, machine: &Machine, has_music: bool) -> bool {
        match self {
            // A demo may ask for its next disk in any way, and its drive watches the directory.
            Self::WaitsForDrive => {
                asks_for_disk(machine) || has_music && track(machine) == DIRECTORY_TRACK
            }
            Self::Blank => has_music && !has_copied_rom(machine),
            Self::Deaf => ends_on_bitmap(machine) || kernal::is_in_basic(machine),
        }
    }
}

fn track(machine: &Machine) -> u8 {
    machine.drive_status(FIRST_UNIT).map_or(0, |it| it.track)
}

fn asks_for_disk(machine: &Machine) -> bool {
    let screen = &machine.ram()[machine.matrix_address()..][..SCREEN_SIZE];
    // Without its top two bits, a letter's screen code in either case is its ASCII code.
    let is_word = |codes: &[u8], word: &str| {
        (codes.iter().zip(word.bytes())).all(|(code, letter)| (code ^ letter) << 2 == 0)
    };
    let is_shown = |word: &&str| screen.windows(word.len()).any(|it| is_word(it, word));
    ["INSERT", "FLIP", "TURN DIS"].iter().any(is_shown)
}

/// As a picture that shows itself does, with a jump to itself.
fn ends_on_bitmap(machine: &Machine) -> bool {
    const BITMAP_MODE: u8 = 0x20;
    let pc = machine.registers().pc;
    let [low, high] = pc.to_le_bytes();
    let code = [0, 1, 2].map(|offset| machine.peek(pc.wrapping_add(offset)));
    code == [JMP, low, high] && machine.peek_io(0xD011) & BITMAP_MODE != 0
}

/// Whether it leads to code of the program's own, as for a monitor or an extension of BASIC.
pub fn is_caught(machine: &Machine, restart: Restart) -> bool {
    const BREAK_VECTOR: usize = 0x0316;
    const WARM_START: u16 = 0xFE66;
    let (address, signature) = CARTRIDGE_SIGNATURE;
    match restart {
        Restart::Break => !machine.ram()[BREAK_VECTOR..].starts_with(&WARM_START.to_le_bytes()),
        Restart::Reset => (address..)
            .zip(signature)
            .all(|(at, &it)| machine.peek(at) == it),
    }
}

/// A border makes two changes of colour on a line, and a single word or sprite more.
fn is_blank(picture: &[u32]) -> bool {
    picture.chunks(PICTURE_WIDTH).all(|line| {
        let pairs = line.iter().zip(&line[1..]);
        let changes = pairs.map(|(left, right)| u32::from(left != right));
        changes.sum::<u32>() <= 2
    })
}

/// What a program has done since its symptoms began. Doing that again is no progress.
pub struct Progress {
    checksums: [u32; PAGES],
    has_changed: [bool; PAGES],
    track: u8,
    tracks: u128,
}

impl Progress {
    pub fn new(machine: &Machine) -> Self {
        Self {
            checksums: checksums(machine),
            has_changed: [false; _],
            track: track(machine),
            tracks: 0,
        }
    }

    /// Whether there is any since the last call. A program that is only deaf may be showing something.
    pub fn is_made(&mut self, machine: &Machine, symptom: Symptom) -> bool {
        let earlier = std::mem::replace(&mut self.checksums, checksums(machine));
        let (mut changed, mut is_new) = (0, false);
        for page in (FIRST_WATCHED_PAGE..PAGES).filter(|&it| earlier[it] != self.checksums[it]) {
            changed += 1;
            is_new |= !std::mem::replace(&mut self.has_changed[page], true);
            is_new |= symptom == Symptom::Deaf;
        }
        let has_stepped = std::mem::replace(&mut self.track, track(machine)) != self.track;
        let tracks = self.tracks | 1 << self.track;
        is_new |= std::mem::replace(&mut self.tracks, tracks) != tracks;
        // A loader that has lost step with its drive fills the memory over and over, from no track.
        is_new || changed >= PAGES_OF_WORK && (has_stepped || symptom != Symptom::WaitsForDrive)
    }
}

fn checksums(machine: &Machine) -> [u32; PAGES] {
    std::array::from_fn(|page| crc32fast::hash(&machine.ram()[page * PAGE..][..PAGE]))
}

/// Of the built-in ROMs' code. A program that has done so may patch what is not there.
pub fn has_copied_rom(machine: &Machine) -> bool {
    machine.built_in_firmware().is_some_and(|[basic, kernal]| {
        // An exact copy in the ROM's place is harmless, and so is one of the jump table's page.
        let roms = [(0xA000, basic), (0xE000, &kernal[..0x1F00])];
        let is_exact = |&(start, rom): &(usize, &[u8])| machine.ram()[start..].starts_with(rom);
        (roms.iter().filter(|it| !is_exact(it))).any(|(_, rom)| holds_copy(machine, rom))
    })
}

/// Whether RAM holds a stretch of `rom`.
fn holds_copy(machine: &Machine, rom: &[u8]) -> bool {
    let is_varied = |bytes: &&[u8]| bytes.iter().any(|&byte| byte != bytes[0]);
    let samples: BTreeSet<_> = rom.windows(SAMPLE).filter(is_varied).collect();
    let mut stretches = machine.ram()[SCREEN..].windows(COPIED).step_by(SAMPLE);
    stretches.any(|stretch| stretch.chunks(SAMPLE).all(|it| samples.contains(it)))
}
