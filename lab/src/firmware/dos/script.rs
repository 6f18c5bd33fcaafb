//! Scripts: what a program does with the drive, as text. docs/dos.md lists the steps.

use std::ops::Range;

use breadbin::media::disk::{BLOCK_SIZE, Block, Disk, Kind};

use super::computer::{CLOSE, COMMANDS, Computer, DATA, Hang, OPEN};
use super::images::{self, Image, pattern};
use crate::firmware::assemble;
use crate::firmware::observation::Observation;
use crate::firmware::rig::Rig;

const SWAP_FRAMES: usize = 80;
const LONGEST_READ: usize = 20_000;
/// Room in a 1541's stack page that no DOS uses.
const CALLER: u16 = 0x0150;

struct Run<'rig> {
    computer: Computer<'rig>,
    /// The disk that `insert` puts in.
    next_disk: Image,
    /// The two disks that take turns, as they came out, and the one that is in the drive.
    disks: [Disk; 2],
    inserted: Option<usize>,
    /// The bytes that Commodore's DOS spoils.
    overlooked: Vec<(Block, Range<usize>)>,
    seen: Observation,
}

/// What the script's steps show, and then the disks.
///
/// # Panics
///
/// If the script is misspelt.
pub fn run(rig: &mut Rig, script: &str) -> Observation {
    let kind = rig.machine.disk(8).expect("there is a disk").kind();
    let Block { track, sector } = images::first_directory_block(kind);
    let script = script
        .replace("%D", &track.to_string())
        .replace("%S", &sector.to_string());
    let mut run = Run {
        computer: Computer { rig, device: 8 },
        next_disk: Image::usual(kind),
        disks: [(); 2].map(|()| Image::usual(kind).disk()),
        inserted: Some(0),
        overlooked: Vec::new(),
        seen: Observation::default(),
    };
    if run.script(&script, kind).is_err() {
        let pc = run.computer.rig.machine.registers().pc;
        run.seen.value("a hang at", pc);
    }
    run.swap(None);
    for disk in &run.disks {
        images::observe(disk, &run.overlooked, &mut run.seen);
    }
    run.seen
}

/// `{0d 0a}` stands for those bytes.
fn petscii(text: &str) -> Vec<u8> {
    let parts = text.split(['{', '}']).zip([false, true].iter().cycle());
    let bytes = |(part, &is_hex): (&str, _)| -> Vec<u8> {
        if is_hex {
            let byte = |it| u8::from_str_radix(it, 16).expect("a byte in hexadecimal");
            part.split(' ').map(byte).collect()
        } else {
            part.bytes().collect()
        }
    };
    parts.flat_map(bytes).collect()
}

/// The rest of a step, from which words are taken.
struct Words<'text>(&'text str);

impl<'text> Words<'text> {
    fn word(&mut self) -> &'text str {
        let (word, rest) = self.0.split_once(' ').unwrap_or((self.0, ""));
        self.0 = rest;
        word
    }

    /// Decimal, or hexadecimal after a `$`.
    fn number<T: TryFrom<usize>>(&mut self) -> T {
        let word = self.word();
        let (digits, radix) = word.strip_prefix('$').map_or((word, 10), |it| (it, 16));
        let number = usize::from_str_radix(digits, radix).ok();
        let number = number.and_then(|it| it.try_into().ok());
        number.unwrap_or_else(|| panic!("{word:?} is no fitting number"))
    }

    fn block(&mut self) -> Block {
        let (track, sector) = (self.number(), self.number());
        Block { track, sector }
    }

    fn text(&self) -> Vec<u8> {
        petscii(self.0)
    }
}

impl Run<'_> {
    /// Takes out the disk, and puts in the next one as `slot`.
    fn swap(&mut self, slot: Option<usize>) {
        let disk = slot.map(|_| self.next_disk.disk());
        let old = self.computer.rig.machine.insert_disk(8, disk);
        if let Some((slot, old)) = std::mem::replace(&mut self.inserted, slot).zip(old) {
            self.disks[slot] = old;
        }
    }

    fn script(&mut self, script: &str, kind: Kind) -> Result<(), Hang> {
        let mut lines = script.lines();
        while let Some(line) = lines.next() {
            if let Some(address) = line.strip_prefix("code ") {
                let source: Vec<_> = lines.by_ref().take_while(|&it| it != "end").collect();
                self.upload(Words(address).number(), &source.join("\n"))?;
            } else if !line.is_empty() && !line.starts_with('#') {
                for step in line.split(" | ") {
                    let step = match (step.split_once(' '), kind) {
                        (Some(("1541", step)), Kind::Gcr | Kind::DoubleGcr)
                        | (Some(("1581", step)), Kind::Mfm) => step,
                        (Some(("1541" | "1581", _)), _) => continue,
                        _ => step,
                    };
                    if !self.set_up(Words(step), kind) {
                        self.step(step)?;
                    }
                }
            }
        }
        // A 1581 may still hold a track to write.
        self.computer.wait(SWAP_FRAMES);
        Ok(())
    }

    fn upload(&mut self, start: u16, source: &str) -> Result<(), Hang> {
        let code = assemble(&format!(".org {start}\n{source}"));
        self.computer.write_memory(start, &code)
    }

    /// `ADDRESS a=1 x=2 y=3 axyczn`: calls that in the drive, and gives the registers and flags named.
    fn call(&mut self, mut words: Words) -> Result<Vec<u8>, Hang> {
        let [low, high] = words.number::<u16>().to_le_bytes();
        let [a, x, y] = ["a=", "x=", "y="].map(|register| {
            let given = words.0.split(' ').find_map(|it| it.strip_prefix(register));
            given.map_or(0, |value| Words(value).number())
        });
        let [caller_low, caller_high] = CALLER.to_le_bytes();
        // LDA, LDX, LDY, JSR, PHP; STA, STX, STY; PLA, STA, RTS.
        let mut caller = vec![0xA9, a, 0xA2, x, 0xA0, y, 0x20, low, high, 0x08];
        let store = |opcode, place| [opcode, caller_low + place, caller_high];
        caller.extend([store(0x8D, 0), store(0x8E, 1), store(0x8C, 2)].as_flattened());
        caller.extend([&[0x68], &store(0x8D, 3)[..], &[0x60]].concat());
        self.computer.write_memory(CALLER, &caller)?;
        let execute = [b'M', b'-', b'E', caller_low, caller_high];
        self.computer.send(DATA | COMMANDS, &execute)?;

        let Some(wanted) = words.0.rsplit(' ').next().filter(|it| !it.contains('=')) else {
            return Ok(Vec::new());
        };
        let mut shown = Vec::new();
        for letter in wanted.chars() {
            let (place, mask) = match letter {
                'a' => (0, 0xFF),
                'x' => (1, 0xFF),
                'y' => (2, 0xFF),
                'c' => (3, 0x01),
                'z' => (3, 0x02),
                'n' => (3, 0x80),
                other => panic!("no register or flag is called {other:?}"),
            };
            let bytes = self.computer.read_memory(CALLER + place, 1)?;
            shown.extend(bytes.iter().map(|byte| byte & mask));
        }
        Ok(shown)
    }

    /// False if the step is of another sort.
    fn set_up(&mut self, mut words: Words, kind: Kind) -> bool {
        match words.word() {
            "crowded" => self.next_disk = Image::crowded(kind, words.number()),
            "free" => self.next_disk = Image::nearly_full(kind, words.number()),
            "patch" => (self.next_disk).patch(words.block(), words.number(), &words.text()),
            "fault" => self.next_disk.set_error_byte(words.block(), words.number()),
            "faults" => {
                let (track, code) = (words.number(), words.number());
                for sector in 0..kind.sectors(track) {
                    self.next_disk.set_error_byte(Block { track, sector }, code);
                }
            }
            "overlook" => {
                let block = words.block();
                let byte = (!words.0.is_empty()).then(|| words.number());
                let bytes = byte.map_or(0..BLOCK_SIZE, |byte| byte..byte + 1);
                self.overlooked.push((block, bytes));
            }
            "insert" => {
                self.swap(Some(usize::from(self.inserted != Some(1))));
                self.computer.wait(SWAP_FRAMES);
            }
            "eject" => {
                self.swap(None);
                self.computer.wait(SWAP_FRAMES);
            }
            "wait" => self.computer.wait(words.number()),
            "device" => self.computer.device = words.number(),
            _ => return false,
        }
        true
    }

    /// Notes what the step gets, ST and, unless it starts with `-`, the error channel.
    fn step(&mut self, step: &str) -> Result<(), Hang> {
        let mut got = self.use_bus(Words(step.trim_start_matches('-')))?;
        got.extend(format!(" ST={:02X} ", self.computer.status()).bytes());
        if !step.starts_with('-') {
            got.extend(self.computer.receive(COMMANDS, LONGEST_READ)?);
        }
        self.seen.reply(step, got);
        Ok(())
    }

    fn use_bus(&mut self, mut words: Words) -> Result<Vec<u8>, Hang> {
        let computer = &mut self.computer;
        match words.word() {
            ">" => computer.send(DATA | COMMANDS, &words.text())?,
            "open" => computer.send(OPEN | words.number::<u8>(), &words.text())?,
            "close" => computer.send(CLOSE | words.number::<u8>(), &[])?,
            "write" => computer.send(DATA | words.number::<u8>(), &words.text())?,
            "fill" => computer.send(DATA | words.number::<u8>(), &pattern(words.number()))?,
            "read" => return computer.receive(words.number(), LONGEST_READ),
            "get" => return computer.receive(words.number(), words.number()),
            "load" => return self.read_file(0, &words.text()),
            "type" => return self.read_file(9, &words.text()),
            "save" => {
                let contents = pattern(words.number());
                computer.send(OPEN | 1, &words.text())?;
                computer.send(DATA | 1, &contents)?;
                computer.send(CLOSE | 1, &[])?;
            }
            "peek" => return computer.read_memory(words.number(), words.number()),
            "bits" => {
                let bytes = computer.read_memory(words.number(), 1)?;
                let mask: u8 = words.number();
                return Ok(bytes.iter().map(|byte| byte & mask).collect());
            }
            "poke" => computer.write_memory(words.number(), &words.text())?,
            "call" => return self.call(words),
            "head" => {
                let drive = computer.rig.machine.drive_status(8);
                return Ok(Vec::from_iter(drive.map(|it| it.track)));
            }
            "led" => {
                computer.wait(3);
                let drive = computer.rig.machine.drive_status(8);
                return Ok(vec![drive.is_some_and(|it| it.led).into()]);
            }
            "status" => {}
            other => panic!("no step is called {other:?}"),
        }
        Ok(Vec::new())
    }

    /// The bytes, and ST after the last.
    fn read_file(&mut self, channel: u8, name: &[u8]) -> Result<Vec<u8>, Hang> {
        self.computer.send(OPEN | channel, name)?;
        let mut bytes = self.computer.receive(channel, LONGEST_READ)?;
        bytes.push(self.computer.status());
        self.computer.send(CLOSE | channel, &[])?;
        Ok(bytes)
    }
}
