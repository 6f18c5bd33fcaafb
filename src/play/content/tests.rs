//! Seeded properties of all the parsers, as content reaches them.

use std::ffi::OsString;
use std::io::{self, Cursor, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::media::m3u::Playlist;
use crate::media::tap;
use crate::play::autostart::Plan;
use crate::play::files::Stream;

const GAME: &[u8] = b"\x01\x08\x0B\x08\x0A\0\x9E2061\0\0\0\x60";

struct OneFile(&'static str, Vec<u8>);

impl Files for OneFile {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        if path != Path::new(self.0) {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(Box::new(Cursor::new(self.1.clone())))
    }

    fn list(&self, _: &Path) -> Vec<OsString> {
        vec![self.0.into()]
    }
}

/// A sound file of each format, and the offset from which its bytes matter most.
fn samples() -> Vec<(&'static str, Vec<u8>, usize)> {
    let image = |kind| {
        Disk::with_files(kind, &[(b"GAME", GAME)])
            .unwrap()
            .export()
            .bytes
    };
    let mut t64 = format!("{:\0<64}", "C64S tape file").into_bytes();
    t64.extend(b"\x01\x82\x01\x08\x0E\x08\0\0\x80\0\0\0\0\0\0\0ONE             ");
    t64.extend(b"\x01\x82\x01\x08\x0E\x08\0\0\x8D\0\0\0\0\0\0\0TWO             ");
    t64.extend(GAME[2..].repeat(2));
    let mut crt = b"C64 CARTRIDGE   \0\0\0\x40\x01\0\0\0\0\x01".to_vec();
    crt.resize(0x40, 0);
    crt.extend(b"CHIP\0\0\x20\x10\0\0\0\0\x80\0\x20\0");
    crt.resize(0x2050, 0xEA);
    let mut g64 = b"GCR-1541\0\x02\x00\x1E\x1C\0\0\0\0\0\0\0\x03\0\0\0\0\0\0\0\x00\x1E".to_vec();
    g64.resize(g64.len() + 0x1E00, 0x55);
    let tape = tap::export(
        kernal::record(&Program::parse(b"", GAME).unwrap()),
        usize::MAX,
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("a.prg", zip::write::SimpleFileOptions::default())
        .unwrap();
    zip.write_all(GAME).unwrap();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(GAME).unwrap();
    vec![
        ("a.prg", GAME.to_vec(), 0),
        ("a.p00", [b"C64File\0GAME", &[0; 14][..], GAME].concat(), 0),
        ("a.t64", t64, 32),
        ("a.tap", tape.clone(), 8),
        ("a.tap", tape, 6180),
        ("a.crt", crt, 0),
        ("a.d64", image(Kind::Gcr), 0x1_6600),
        ("a.d81", image(Kind::Mfm), 0x6_1B00),
        ("a.g64", g64, 0),
        ("a.zip", zip.finish().unwrap().into_inner(), 0),
        ("a.prg.gz", gzip.finish().unwrap(), 0),
        (
            "a.m3u",
            b"#COMMAND:-j1\n#LABEL:a\n#SAVEDISK:b\n".to_vec(),
            0,
        ),
    ]
}

/// Opens the file, and looks for what to start.
fn open(name: &'static str, bytes: Vec<u8>) -> Result<(), ContentError> {
    let content = Content::open(&OneFile(name, bytes), Path::new(name))?;
    for disk in content.disks() {
        Plan::for_disk(disk, None);
    }
    for tape in content.tapes() {
        Plan::for_tape(&tape.pulses);
    }
    for program in &content.programs {
        Plan::for_program(program);
    }
    Ok(())
}

#[test]
fn every_sample_is_sound() {
    for (name, bytes, _) in samples() {
        open(name, bytes).unwrap();
    }
}

/// A playlist in capitals beside its program. It counts how often the folder is listed.
struct Shouted(AtomicUsize);

impl Files for Shouted {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        let bytes = match path.to_str() {
            Some("a.m3u") => b"GAME.PRG\n".repeat(100),
            Some("game.prg") => GAME.to_vec(),
            _ => return Err(io::ErrorKind::NotFound.into()),
        };
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn list(&self, _: &Path) -> Vec<OsString> {
        self.0.fetch_add(1, Ordering::Relaxed);
        vec!["a.m3u".into(), "game.prg".into()]
    }
}

#[test]
fn a_folder_is_listed_once_for_a_whole_playlist() {
    let listings = Shouted(AtomicUsize::new(0));
    let content = Content::open(&listings, Path::new("a.m3u")).unwrap();
    assert_eq!((content.programs.len(), listings.0.into_inner()), (100, 1));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_opened_or_refused_by_name(
        changes in prop::collection::vec((0..128_usize, prop_oneof![Just(0), Just(0xFF), any::<u8>()]), 1..6),
        cut in prop::option::weighted(0.25, any::<Index>()),
    ) {
        for (name, mut bytes, start) in samples() {
            let room = bytes.len() - start;
            for &(place, value) in &changes {
                bytes[start + place % room] = value;
            }
            bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
            if let Err(error) = open(name, bytes) {
                prop_assert!(!error.file.is_empty() && !error.cause.to_string().is_empty());
            }
        }
    }

    #[test]
    fn a_tape_comes_back_from_its_image(mut pulses in prop::collection::vec(0..=u8::MAX, 0..600)) {
        pulses.push(1);
        let image = tap::export(pulses.iter().copied(), usize::MAX);
        prop_assert_eq!(&*Tape::parse(&image).unwrap().pulses, pulses);
    }

    #[test]
    fn a_program_is_read_from_a_deck_that_is_off_speed_and_flutters(
        address in 0..0xFF00_u16,
        bytes in prop::collection::vec(any::<u8>(), 1..256),
        percent in 85..=115_u16,
        flutter in prop::collection::vec(0..=4_u16, 7),
    ) {
        let program = Program::new(b"", address, &bytes).unwrap();
        let pulses = kernal::record(&program).into_iter().zip(flutter.iter().cycle());
        let played = pulses.map(|(pulse, flutter)| u16::from(pulse) * percent / 100 + flutter - 2);
        let played: Vec<u8> = played.map(|pulse| u8::try_from(pulse).unwrap()).collect();
        prop_assert_eq!(kernal::first_program(&played), Some(program));
    }

    #[test]
    fn a_playlist_means_the_same_however_its_lines_are_dressed(
        names in prop::collection::vec("[a-zA-Zäß0-9(][a-zA-Zäß0-9 ()&!,_/-]{0,12}\\.d64", 1..5),
        indent in "[ \t]{0,3}",
        quote in "\"?",
        ending in "[ \t]{0,2}(\n|\r\n|\r){1,3}",
    ) {
        let dress = |name: &String| [&indent, &quote, &name.replace('/', "\\"), &quote, &ending].map(String::as_str).concat();
        let dressed: String = names.iter().map(dress).collect();
        let clean = Playlist::parse(names.join("\n").as_bytes());
        prop_assert_eq!(clean.lines.len(), names.len());
        prop_assert_eq!(Playlist::parse(dressed.as_bytes()), clean);
    }
}
