//! Programs as the KERNAL records them.
//!
//! A pulse is short, medium or long. A byte is a mark of long and medium, then eight bits from the
//! lowest and an odd parity bit, with short-medium for 0 and medium-short for 1. A block is there
//! twice, each copy as a leader of short pulses, a countdown, the bytes and their exclusive or.

use std::ops::{Range, RangeInclusive};

use crate::media::prg::{BASIC_START, Program, Start};

pub const PULSES_PER_BYTE: usize = 20;

const SHORT: u8 = 0x30;
const MEDIUM: u8 = 0x42;
const LONG: u8 = 0x56;
/// Wide enough for decks that run a fifth too fast or too slow.
const SHORT_PULSES: RangeInclusive<u8> = 0x22..=0x3A;
const FIRST_COUNTDOWN: [u8; 9] = [0x89, 0x88, 0x87, 0x86, 0x85, 0x84, 0x83, 0x82, 0x81];

/// Pulses before a block, and after each of its copies.
const LEADER: usize = 6000;
const TRAILER: usize = 80;

const HEADER_SIZE: usize = 192;
const MOVABLE_PROGRAM: u8 = 1;
const DATA_BLOCK: u8 = 2;
const FIXED_PROGRAM: u8 = 3;
const DATA_FILE: u8 = 4;
const NAME: Range<usize> = 5..21;

/// The byte that `pulses` begin with, if it is flawless.
#[must_use]
pub fn byte(pulses: &[u8]) -> Option<u8> {
    let (&[long, medium], bits) = pulses.get(..PULSES_PER_BYTE)?.as_chunks().0.split_first()?;
    if long <= medium || medium <= *SHORT_PULSES.start() {
        return None;
    }
    let mut word = 0_u16;
    for (place, &[first, second]) in bits.iter().enumerate() {
        let (shorter, longer) = (first.min(second), first.max(second));
        if !SHORT_PULSES.contains(&shorter) || longer - shorter < shorter / 8 || longer >= long {
            return None;
        }
        word |= u16::from(first > second) << place;
    }
    (word.count_ones() % 2 == 1).then_some(word.to_le_bytes()[0])
}

/// The bytes that `pulses` begin with, up to the end of their block or the first flaw.
pub fn bytes(pulses: &[u8]) -> impl Iterator<Item = u8> {
    pulses.chunks(PULSES_PER_BYTE).map_while(byte)
}

/// How many short pulses `pulses` begin with.
#[must_use]
pub fn leader(pulses: &[u8]) -> usize {
    let is_short = |pulse: &&u8| SHORT_PULSES.contains(pulse);
    pulses.iter().take_while(is_short).count()
}

/// Whether `pulses` begin with the first copy of a block.
#[must_use]
pub fn begins_block(pulses: &[u8]) -> bool {
    bytes(pulses)
        .take(FIRST_COUNTDOWN.len())
        .eq(FIRST_COUNTDOWN)
}

/// The program that a plain LOAD finds, as far as its first copy can be read.
#[must_use]
pub fn first_program(pulses: &[u8]) -> Option<Program> {
    let starts = (0..pulses.len()).filter(|&start| begins_block(&pulses[start..]));
    let mut blocks = starts.map(|start| bytes(&pulses[start..]).skip(FIRST_COUNTDOWN.len()));
    let (start, end) = blocks.find_map(|mut block| {
        matches!(block.next()?, MOVABLE_PROGRAM | FIXED_PROGRAM).then_some(())?;
        let mut word = || Some(u16::from_le_bytes([block.next()?, block.next()?]));
        Some((word()?, word()?))
    })?;
    let contents = blocks.next()?.take(end.wrapping_sub(start).into());
    Program::new(b"", start, &contents.collect::<Vec<_>>()).ok()
}

/// A header and the blocks that belong to it.
pub struct File {
    /// From the header's leader to the end of the last block.
    pub pulses: Range<usize>,
    /// Where the header ends.
    pub contents_at: usize,
    header: Vec<u8>,
    /// Whether the last block is there, to its end.
    pub is_whole: bool,
}

impl File {
    #[must_use]
    pub fn is_data(&self) -> bool {
        self.header[0] == DATA_FILE
    }

    #[must_use]
    pub fn name(&self) -> &[u8] {
        self.header[NAME].trim_ascii_end()
    }

    #[must_use]
    pub fn has_name(&self) -> bool {
        self.header[NAME].iter().any(|&byte| byte != b' ')
    }

    /// Whether it is a program that LOAD would take for `name`, which need only be the start of its own.
    fn is_program_called(&self, name: &[u8]) -> bool {
        let name = name.strip_suffix(b"*").unwrap_or(name);
        !self.is_data() && self.header[NAME].starts_with(name)
    }

    /// Whether both are of one kind and name, and programs for one address. A data file's is a leftover.
    #[must_use]
    pub fn is_like(&self, other: &Self) -> bool {
        let kind = if self.is_data() { ..1 } else { ..3 };
        self.header[kind] == other.header[kind] && self.header[NAME] == other.header[NAME]
    }

    /// Says whether `block`, with its checksum, is the file's next.
    fn take(&mut self, block: &[u8]) -> bool {
        let word = |at: usize| u16::from_le_bytes([self.header[at], self.header[at + 1]]);
        let is_next = if self.is_data() {
            block.first() == Some(&DATA_BLOCK)
        } else {
            self.pulses.end == self.contents_at
                && block.len() <= 1 + usize::from(word(3).wrapping_sub(word(1)))
        };
        if is_next && self.is_data() {
            self.is_whole = block.len() > HEADER_SIZE && block[..HEADER_SIZE].contains(&0);
        } else if is_next {
            self.is_whole = block.len() > usize::from(word(3).wrapping_sub(word(1)));
        }
        is_next
    }
}

/// The blocks among `pulses`: the place of each with its leader and both copies, and the first's bytes.
fn blocks(pulses: &[u8]) -> Vec<(Range<usize>, Vec<u8>)> {
    let is_idle = |pulse: &u8| SHORT_PULSES.contains(pulse) || *pulse == super::SILENCE;
    let (mut blocks, mut place) = (Vec::new(), 0);
    while let Some(start) = (place..pulses.len()).find(|&it| begins_block(&pulses[it..])) {
        let before = pulses[place..start].iter().rev();
        let leader = before
            .take_while(|pulse| SHORT_PULSES.contains(pulse))
            .count();
        let mut idle = 0;
        let length = pulses[start..].iter().position(|pulse| {
            idle = if is_idle(pulse) { idle + 1 } else { 0 };
            idle > 2 * TRAILER
        });
        place = length.map_or(pulses.len(), |length| start + length - TRAILER);
        let block = bytes(&pulses[start..]).skip(FIRST_COUNTDOWN.len());
        blocks.push((start - leader..place, block.collect()));
    }
    blocks
}

/// The files that the KERNAL has recorded among `pulses`.
#[must_use]
pub fn files(pulses: &[u8]) -> Vec<File> {
    let mut files: Vec<File> = Vec::new();
    for (place, block) in blocks(pulses) {
        if let Some(file) = files
            .last_mut()
            .filter(|file| !file.is_whole || file.is_data())
            && file.take(&block)
        {
            file.pulses.end = place.end;
        } else if block.len() > HEADER_SIZE
            && matches!(block[0], MOVABLE_PROGRAM | FIXED_PROGRAM | DATA_FILE)
        {
            files.push(File {
                contents_at: place.end,
                pulses: place,
                header: block,
                is_whole: false,
            });
        }
    }
    files
}

/// Where the leader of the first program of this name begins.
#[must_use]
pub fn find_program(pulses: &[u8], name: &[u8]) -> Option<usize> {
    let found = files(pulses)
        .into_iter()
        .find(|it| it.is_program_called(name));
    found.map(|file| file.pulses.start)
}

/// The pulses of a program's header and its contents.
#[must_use]
pub fn record(program: &Program) -> Vec<u8> {
    let start = program.address();
    let [low, high, ..] = (usize::from(start) + program.bytes().len()).to_le_bytes();
    let kind = if start == BASIC_START || program.start() == Start::MovedBasic {
        MOVABLE_PROGRAM
    } else {
        FIXED_PROGRAM
    };
    let mut header = [
        &[kind][..],
        &start.to_le_bytes(),
        &[low, high],
        &program.name,
    ]
    .concat();
    header.resize(HEADER_SIZE, b' ');
    [record_block(&header), record_block(program.bytes())].concat()
}

fn record_block(bytes: &[u8]) -> Vec<u8> {
    let checksum = bytes.iter().fold(0, |sum, byte| sum ^ byte);
    let mut pulses = vec![SHORT; LEADER];
    for countdown in [FIRST_COUNTDOWN, FIRST_COUNTDOWN.map(|count| count & 0x7F)] {
        for byte in countdown.iter().chain(bytes).chain([&checksum]) {
            let parity = byte.count_ones().is_multiple_of(2);
            let bits = (0..8).map(|bit| byte >> bit & 1 == 1).chain([parity]);
            pulses.extend([LONG, MEDIUM]);
            pulses.extend(bits.flat_map(|bit| {
                if bit {
                    [MEDIUM, SHORT]
                } else {
                    [SHORT, MEDIUM]
                }
            }));
        }
        pulses.extend([LONG, SHORT]);
        pulses.extend([SHORT; TRAILER]);
    }
    pulses
}
