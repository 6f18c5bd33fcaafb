//! Which program to start, and what a player would type to start it.

use crate::media::disk::{BLOCK_SIZE, Block, Directory, Disk, Entry, FileType};
use crate::media::prg::{BASIC_START, Program, Start};
use crate::media::tags::words;
use crate::media::tap::kernal;
use crate::play::kernal::CARTRIDGE_SIGNATURE;

/// Words in the names of files that come with a program and are not it.
const NOTE_WORDS: &[&str] = &[
    "doc",
    "docs",
    "dox",
    "info",
    "instr",
    "instructions",
    "manual",
    "note",
    "notes",
    "read",
    "readme",
];

/// A BASIC line that holds neither of these leads to nothing else.
const TOKEN_LOAD: u8 = 0x93;
const TOKEN_SYS: u8 = 0x9E;
const BLOCK_PAYLOAD: usize = 254;

const RESET: u16 = 0xFCE2;
const STACK: u16 = 0x0100;
const SCREEN: u16 = 0x0400;
const FREE_RAM: u16 = 0xC000;
const IO: u16 = 0xD000;
/// Packed data that lies across the vectors by chance is longer than a file that only boots.
const LONGEST_BOOT_FILE: usize = 8 * BLOCK_PAYLOAD;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Empty where LOAD would do harm.
    pub load: Vec<u8>,
    /// Empty for a program that starts itself.
    pub run: Vec<u8>,
    /// The start of a file on the disk that the KERNAL could not load unharmed.
    pub by_hand: Option<Block>,
    /// A 1571 must first be told to use both sides.
    pub needs_both_sides: bool,
}

/// How likely a file is to be a disk's main program, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    Program,
    Note,
    /// It may be machine code, or just data.
    Unknown,
    Separator,
}

impl Plan {
    fn new(name: &[u8], start: Start, entry_point: u16) -> Self {
        let device: &[u8] = match start {
            Start::MovedBasic => b"\",8\r",
            _ => b"\",8,1\r",
        };
        Self {
            load: [b"LOAD\"", name, device].concat(),
            by_hand: None,
            needs_both_sides: false,
            run: match start {
                Start::Basic | Start::MovedBasic => b"RUN\r".to_vec(),
                Start::Itself => Vec::new(),
                Start::Code => format!("SYS{entry_point}\r").into_bytes(),
            },
        }
    }

    /// For a program that is on no disk.
    pub fn for_program(program: &Program) -> Self {
        let name = if program.name.is_empty() {
            b"*".to_vec()
        } else {
            typed(&program.name)
        };
        let mut plan = Self::new(&name, program.start(), entry_point(program));
        if is_taken_for_basic(program) {
            plan.load.clear();
        }
        plan
    }

    fn for_file(name: &[u8], entry: &Entry, program: &Program) -> Self {
        let crosses_io = program.address() < FREE_RAM && program.covers(IO);
        if crosses_io || is_taken_for_basic(program) {
            Self {
                by_hand: Some(entry.start),
                ..Self::for_program(program)
            }
        } else {
            Self::new(name, program.start(), entry_point(program))
        }
    }

    /// For the first program on a tape, if the KERNAL has recorded one there.
    pub fn for_tape(pulses: &[u8]) -> Option<Self> {
        let program = kernal::first_program(pulses)?;
        // What loads below the screen starts itself, often through code in its own header.
        let is_code = program.start() == Start::Code && program.address() >= SCREEN;
        Some(if is_code {
            Self {
                load: b"LOAD\"\",1,1\r".to_vec(),
                ..Self::new(b"", Start::Code, entry_point(&program))
            }
        } else {
            Self::for_any_tape()
        })
    }

    pub fn for_any_tape() -> Self {
        Self {
            load: b"LOAD\r".to_vec(),
            ..Self::new(b"", Start::Basic, BASIC_START)
        }
    }

    /// For the file that matches `pattern`, or with none the disk's main program.
    pub fn for_disk(disk: &Disk, pattern: Option<&[u8]>) -> Option<(Promise, Self)> {
        let directory = disk.directory()?;
        let mut best: Option<(Promise, Self)> = None;
        let first = first_program(&directory);
        if pattern.is_none() && first.is_some_and(|it| is_unfinished_boot_file(disk, it)) {
            return Some((Promise::Program, Self::new(b"*", Start::Itself, STACK)));
        }
        for entry in &directory.entries {
            if entry.file_type == FileType::Prg
                && entry.closed
                && pattern.is_none_or(|pattern| entry.matches(pattern))
                && let Some(name) = typed_name(&directory, entry)
                && let Some(file) = disk.file(entry)
                && let Ok(program) = Program::parse(&entry.name, &file)
            {
                let is_first = first == Some(entry);
                let promise = pattern.map_or(promise(&program, is_first), |_| Promise::Program);
                if best.as_ref().is_none_or(|(best, _)| promise < *best) {
                    best = Some((promise, Self::for_file(&name, entry, &program)));
                }
                if promise == Promise::Program {
                    break;
                }
            }
        }
        // Some protected disks have a first file that only a drive can read.
        let unread = || (Promise::Unknown, Self::new(b"*", Start::Basic, BASIC_START));
        let (promise, mut plan) = best.or_else(|| first.map(|_| unread()))?;
        plan.needs_both_sides = disk.has_file_on_side_1();
        Some((promise, plan))
    }
}

/// A protection's boot file takes over in the middle of its LOAD, and need have no end.
fn is_unfinished_boot_file(disk: &Disk, entry: &Entry) -> bool {
    let loads_low = |&[_, _, low, high, ..]: &[u8; BLOCK_SIZE]| {
        (STACK..SCREEN).contains(&u16::from_le_bytes([low, high]))
    };
    disk.file(entry).is_none() && disk.chain(entry.start).first().is_some_and(loads_low)
}

fn entry_point(program: &Program) -> u16 {
    let (address, signature) = CARTRIDGE_SIGNATURE;
    if program.bytes_at(address).starts_with(signature) {
        RESET
    } else {
        program.address()
    }
}

/// After a LOAD, BASIC mends the links of whatever lies where its program belongs.
fn is_taken_for_basic(program: &Program) -> bool {
    program.start() == Start::Code && program.covers(BASIC_START + 1)
}

fn promise(program: &Program, is_first: bool) -> Promise {
    let name = program.name.iter().map(|&byte| char::from(byte & 0x7F));
    let name = name.collect::<String>();
    let is_art = !program.name.iter().any(u8::is_ascii_alphanumeric);
    let bytes = program.bytes();
    let leads_on =
        bytes.len() > BLOCK_PAYLOAD || bytes.contains(&TOKEN_SYS) || bytes.contains(&TOKEN_LOAD);
    match program.start() {
        Start::Basic | Start::MovedBasic if is_art && !leads_on => Promise::Separator,
        // There are more ways to take over from down there than can be listed.
        Start::Code if is_first && (STACK..SCREEN).contains(&program.address()) => Promise::Program,
        Start::Code if is_art => Promise::Separator,
        Start::Itself if !is_first && bytes.len() > LONGEST_BOOT_FILE => Promise::Unknown,
        Start::Code => Promise::Unknown,
        // "GAME +DOCS" is the game.
        _ if name.contains(['+', '&']) => Promise::Program,
        _ if words(&name).any(|word| NOTE_WORDS.contains(&word.as_str())) => Promise::Note,
        _ => Promise::Program,
    }
}

fn first_program(directory: &Directory) -> Option<&Entry> {
    let mut entries = directory.entries.iter();
    entries.find(|entry| entry.file_type == FileType::Prg)
}

/// A name that gets through the screen editor and by which DOS finds this very file.
fn typed_name(directory: &Directory, entry: &Entry) -> Option<Vec<u8>> {
    if first_program(directory)?.start == entry.start {
        return Some(b"*".to_vec());
    }
    let name = typed(&entry.name);
    let found = directory.entries.iter().find(|it| it.matches(&name))?;
    (found == entry && !name.is_empty()).then_some(name)
}

fn typed(name: &[u8]) -> Vec<u8> {
    let key = |&byte: &u8| match byte {
        b'"' | b'#' | b'$' | b'*' | b',' | b':' | b'=' | b'@' => b'?',
        b' '..=b'_' | 0xC1..=0xDA => byte,
        _ => b'?',
    };
    name.iter().map(key).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::disk::Kind;

    const GAME: &[u8] = b"\x01\x08\x0B\x08\x0A\0\x9E2061\0\0\0\x60";
    const REMARK: &[u8] = b"\x01\x08\x07\x08\x0A\0\x8F\0\0\0";
    const PICTURE: &[u8] = b"\0\x60\x55\x55\x55";
    const SELF_STARTING: &[u8] = b"\x26\x03\x2A\x03\xED\xF6\x60";

    fn typed(files: &[(&[u8], &[u8])], pattern: Option<&[u8]>) -> String {
        let disk = Disk::with_files(Kind::Gcr, files).unwrap();
        let (_, plan) = Plan::for_disk(&disk, pattern).unwrap();
        String::from_utf8([plan.load, plan.run].concat()).unwrap()
    }

    #[test]
    fn separators_notes_and_data_are_passed_over() {
        let files: &[(&[u8], _)] = &[
            (b"----------------", REMARK),
            (b"READ ME", GAME),
            (b"TITLE", PICTURE),
            (b"GAME +DOCS", GAME),
            (b"LEVEL 2", GAME),
        ];
        assert_eq!(typed(files, None), "LOAD\"GAME +DOCS\",8,1\rRUN\r");
        assert_eq!(typed(files, Some(b"LEV*")), "LOAD\"LEVEL 2\",8,1\rRUN\r");
        assert_eq!(typed(&files[..3], None), "LOAD\"READ ME\",8,1\rRUN\r");
    }

    #[test]
    fn a_loader_that_is_part_of_the_directory_art_is_started() {
        let files: &[(&[u8], _)] = &[(b"\xD5\xC0\xC0\xC9", GAME), (b"PART 2", GAME)];
        assert_eq!(typed(files, None), "LOAD\"*\",8,1\rRUN\r");
    }

    #[test]
    fn what_cannot_be_typed_becomes_a_wildcard() {
        let files: &[(&[u8], _)] = &[(b"TITLE", PICTURE), (b"\x12A:B\"", GAME)];
        assert_eq!(typed(files, None), "LOAD\"?A?B?\",8,1\rRUN\r");
    }

    #[test]
    fn a_file_that_starts_itself_gets_no_run_and_bare_code_gets_sys() {
        assert_eq!(typed(&[(b"BOOT", SELF_STARTING)], None), "LOAD\"*\",8,1\r");
        let code = typed(&[(b"CODE", b"\0\xC0\x60")], None);
        assert_eq!(code, "LOAD\"*\",8,1\rSYS49152\r");
    }

    #[test]
    fn an_unknown_boot_file_comes_first_and_data_across_the_vectors_last() {
        let odd_boot: &[u8] = b"\x24\x03\x00\x10";
        let files: &[(&[u8], _)] = &[(b"BOOT", odd_boot), (b"PART 2", GAME)];
        assert!(typed(files, None).starts_with("LOAD\"*\""));
        let packed = [&[0, 3][..], &[5; 3000]].concat();
        let files: &[(&[u8], _)] = &[(b"00", PICTURE), (b"01", &packed), (b"GAME", GAME)];
        assert!(typed(files, None).starts_with("LOAD\"GAME\""));
    }

    #[test]
    fn a_boot_file_that_leads_off_the_disk_is_started_all_the_same() {
        let boot = [&[0xED, 2][..], &[0xEA; 300]].concat();
        let disk = Disk::with_files(Kind::Gcr, &[(b"BOOT", &boot), (b"PART 2", GAME)]).unwrap();
        let mut image = disk.export().bytes;
        let address = image.windows(3).position(|it| it == &boot[..3]).unwrap();
        image[address - 2] = 37;
        let (_, plan) = Plan::for_disk(&Disk::parse(&image).unwrap(), None).unwrap();
        assert_eq!([plan.load, plan.run].concat(), b"LOAD\"*\",8,1\r");
    }

    #[test]
    fn a_blank_disk_has_nothing_to_start() {
        assert_eq!(Plan::for_disk(&Disk::blank(Kind::Gcr, b"A"), None), None);
    }
}
