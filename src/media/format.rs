//! What a file is. Its bytes decide; the extension counts only where they do not.

use std::path::Path;

use super::disk::Disk;
use super::prg::{self, Program, Start};
use super::{crt, t64, tap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Cartridge,
    /// A cartridge's ROM with no header.
    Dump,
    Disk,
    Prg,
    P00,
    /// BASIC as text.
    Listing,
    T64,
    Tune,
    Tape,
    M3u,
    /// A VICE command line.
    Command,
    /// VICE's list of disks.
    FlipList,
    Zip,
    SevenZip,
    Gzip,
}

/// The extensions that the frontend is told about.
pub const EXTENSIONS: &[(&str, Format)] = &[
    ("d64", Format::Disk),
    ("x64", Format::Disk),
    ("g64", Format::Disk),
    ("g41", Format::Disk),
    ("p64", Format::Disk),
    ("nib", Format::Disk),
    ("nbz", Format::Disk),
    ("d71", Format::Disk),
    ("g71", Format::Disk),
    ("d81", Format::Disk),
    // Disks in gzip.
    ("d6z", Format::Disk),
    ("x6z", Format::Disk),
    ("g6z", Format::Disk),
    ("g4z", Format::Disk),
    ("d7z", Format::Disk),
    ("d8z", Format::Disk),
    ("crt", Format::Cartridge),
    ("bin", Format::Dump),
    ("rom", Format::Dump),
    ("prg", Format::Prg),
    ("p00", Format::P00),
    ("bas", Format::Listing),
    ("t64", Format::T64),
    ("sid", Format::Tune),
    ("tap", Format::Tape),
    ("m3u", Format::M3u),
    ("m3u8", Format::M3u),
    ("cmd", Format::Command),
    ("vfl", Format::FlipList),
    ("zip", Format::Zip),
    ("7z", Format::SevenZip),
    ("gz", Format::Gzip),
];

const SIGNATURES: &[(&[u8], Format)] = &[
    (crt::SIGNATURE, Format::Cartridge),
    (prg::P00_SIGNATURE, Format::P00),
    (b"PSID\0", Format::Tune),
    (b"RSID\0", Format::Tune),
    (tap::SIGNATURE, Format::Tape),
    (b"PK\x03\x04", Format::Zip),
    (b"PK\x05\x06", Format::Zip),
    (b"7z\xBC\xAF\x27\x1C", Format::SevenZip),
    (b"\x1F\x8B\x08", Format::Gzip),
];

/// What people may take for C64 content, so that a refusal can name it.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"C16-TAPE-RAW", "a tape for the C16"),
    (b"C128 CARTRIDGE", "a cartridge for the C128"),
    (b"VIC20 CARTRIDGE", "a cartridge for the VIC-20"),
    (b"PLUS4 CARTRIDGE", "a cartridge for the Plus/4"),
    (b"CBM2 CARTRIDGE", "a cartridge for the CBM-II"),
    (b"tapecartImage", "the flash of a tapecart"),
    (b"DC2N-TAP-RAW", "a DC2N's raw dump of a tape"),
    (b"ZXTape!\x1A", "a TZX tape"),
    (b"VICE Snapshot", "a snapshot of VICE"),
    (b"Rar!\x1A", "a RAR archive"),
    (b"\xFD7zXZ\0", "an xz file"),
];

/// The same for files that have only their name to show.
const FOREIGN_NAMES: &[(&[&str], &str)] = &[
    (&["d67", "d80", "d82", "d90"], "a disk for a PET's drive"),
    (
        &["d1m", "d2m", "d4m", "dhd", "dnp"],
        "a disk for a CMD drive",
    ),
    (&["scp", "raw"], "a stream of flux"),
    (&["wav"], "a sound recording"),
    (
        &["lha", "lzh", "arc", "tar", "bz2"],
        "an archive other than zip or 7z",
    ),
];

/// A nib of another make, which has no signature.
const APPLE_NIB_SIZE: usize = 232_960;
const D1M_SIZE: usize = 829_440;

/// Machine code of this length is never all letters.
const SHORTEST_TEXT: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("the file is empty")]
    Empty,
    #[error("it is {0}, which Breadbin cannot open")]
    Foreign(&'static str),
    #[error("it is a text or a web page, not a C64 file")]
    Text,
    #[error("it is not a C64 disk, tape, cartridge or program")]
    Unknown,
}

impl Format {
    #[must_use]
    pub fn of_name(name: impl AsRef<Path>) -> Option<Self> {
        let extension = name.as_ref().extension()?;
        let mut known = EXTENSIONS.iter();
        let found = known.find(|(known, _)| extension.eq_ignore_ascii_case(known));
        found.map(|&(_, format)| format)
    }

    /// The first few bytes of a file are enough for this.
    #[must_use]
    pub fn of_signature(bytes: &[u8]) -> Option<Self> {
        by_signature(SIGNATURES, bytes)
    }

    /// # Errors
    /// If the file is nothing that a C64 could use.
    pub fn of(name: &Path, bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.is_empty() {
            return Err(FormatError::Empty);
        }
        if let Some(foreign) = by_signature(FOREIGN, bytes) {
            return Err(FormatError::Foreign(foreign));
        }
        if let Some(format) = Self::of_signature(bytes) {
            return Ok(format);
        }
        if t64::has_signature(bytes) {
            return Ok(Self::T64);
        }
        // A d1m is as large as a d81 of 81 tracks.
        let foreign = by_name(name).filter(|_| bytes.len() == D1M_SIZE || !Disk::is_image(bytes));
        if foreign.is_none() && Disk::is_image(bytes) {
            return Ok(Self::Disk);
        }
        match Self::of_name(name) {
            Some(text @ (Self::M3u | Self::Command | Self::FlipList | Self::Listing))
                if !is_basic(bytes) =>
            {
                Ok(text)
            }
            _ if is_text(bytes) => Err(FormatError::Text),
            _ if is_basic(bytes) => Ok(Self::Prg),
            _ if crt::is_autostarting_dump(bytes) => Ok(Self::Dump),
            Some(Self::Cartridge | Self::Dump) if crt::may_be_dump(bytes) => Ok(Self::Dump),
            Some(Self::Disk) if bytes.len() == APPLE_NIB_SIZE => {
                Err(FormatError::Foreign("a disk for the Apple II"))
            }
            Some(Self::P00 | Self::Tape | Self::Gzip | Self::Dump) | None => {
                Err(foreign.map_or(FormatError::Unknown, FormatError::Foreign))
            }
            Some(format) => Ok(format),
        }
    }

    #[must_use]
    pub fn is_archive(self) -> bool {
        matches!(self, Self::Zip | Self::SevenZip)
    }
}

fn by_name(name: &Path) -> Option<&'static str> {
    let extension = name.extension()?;
    let is_it = |known: &&str| extension.eq_ignore_ascii_case(known);
    let found = FOREIGN_NAMES.iter().find(|(all, _)| all.iter().any(is_it));
    found.map(|&(_, what)| what)
}

fn by_signature<T: Copy>(table: &[(&[u8], T)], bytes: &[u8]) -> Option<T> {
    let found = table.iter().find(|(start, _)| bytes.starts_with(start));
    found.map(|&(_, value)| value)
}

fn is_basic(bytes: &[u8]) -> bool {
    Program::parse(b"", bytes).is_ok_and(|program| {
        program.start() == Start::Basic && program.address() >= prg::BASIC_START - 1
    })
}

fn is_text(bytes: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    bytes.len() >= SHORTEST_TEXT && bytes.iter().all(is_letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(name: &str, bytes: &[u8]) -> Result<Format, FormatError> {
        Format::of(Path::new(name), bytes)
    }

    #[test]
    fn bytes_outrank_the_extension() {
        assert_eq!(of("a.prg", &vec![0; 174_848]), Ok(Format::Disk));
        assert_eq!(of("a.d64", b"C64 CARTRIDGE   "), Ok(Format::Cartridge));
        assert_eq!(of("a.tap", b"C64 tape image file"), Ok(Format::T64));
        let basic = b"\x01\x08\x07\x08\x0A\0\x99\0\0\0";
        assert_eq!(of("a.t64", basic), Ok(Format::Prg));
        assert_eq!(of("a", basic), Ok(Format::Prg));
    }

    #[test]
    fn the_extension_counts_in_any_case_where_bytes_say_nothing() {
        assert_eq!(of("A.PRG", b"\0\xC0\x60"), Ok(Format::Prg));
        assert_eq!(of("a.bin", b"\0\xC0\x60"), Err(FormatError::Unknown));
    }

    #[test]
    fn a_dump_that_starts_itself_is_a_cartridge_under_any_name() {
        let mut rom = b"\x09\x80\x09\x80\xC3\xC2\xCD80".to_vec();
        rom.resize(0x2000, 0xFF);
        for name in ["a.crt", "a.bin", "a.prg", "a"] {
            assert_eq!(of(name, &rom), Ok(Format::Dump));
        }
    }

    #[test]
    fn disks_of_other_machines_are_named() {
        for (name, size, what) in [
            ("a.nib", APPLE_NIB_SIZE, "a disk for the Apple II"),
            ("a.D82", 1_066_496, "a disk for a PET's drive"),
            ("a.d1m", D1M_SIZE, "a disk for a CMD drive"),
        ] {
            assert_eq!(of(name, &vec![0; size]), Err(FormatError::Foreign(what)));
        }
        assert_eq!(of("a.d81", &vec![0; D1M_SIZE]), Ok(Format::Disk));
    }

    #[test]
    fn a_failed_download_is_no_program() {
        let page = b"<html><body>404 Not Found</body></html>\n";
        assert_eq!(of("a.prg", page), Err(FormatError::Text));
    }
}
