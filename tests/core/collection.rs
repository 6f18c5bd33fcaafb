//! Folders of files as players have them, and tiny programs that tell which of them has started.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use breadbin::media::disk::{Disk, Kind, nibble};
use breadbin::media::{prg, tap};
use breadbin_host::{Core, Setup};
use tempfile::TempDir;

/// Where a [`program`] leaves its mark.
pub const MARK: usize = 0xC000;
/// Enough for a short load from disk.
pub const PATIENCE: u32 = 1000;
/// Where a .crt file has the number of its type.
pub const CRT_HARDWARE: usize = 0x17;

pub struct Collection(TempDir);

impl Collection {
    pub fn new(files: &[(&str, &[u8])]) -> Result<Self> {
        let collection = Self(tempfile::tempdir()?);
        for (name, bytes) in files {
            collection.add(name, bytes)?;
        }
        Ok(collection)
    }

    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        fs::write(&path, bytes)?;
        Ok(path)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The contents of the files that have `words` in their names, in the order of those.
    pub fn files_with(&self, words: &str) -> Result<Vec<Vec<u8>>> {
        let paths = fs::read_dir(self)?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<Result<Vec<_>>>()?;
        paths.retain(|path| {
            path.file_name()
                .is_some_and(|it| it.to_string_lossy().contains(words))
        });
        paths.retain(|path| path.is_file());
        paths.sort();
        paths.into_iter().map(|path| Ok(fs::read(path)?)).collect()
    }

    pub fn load(&self, name: &str) -> Result<Core> {
        Setup::breadbin().load(self.path(name))
    }
}

impl AsRef<Path> for Collection {
    fn as_ref(&self) -> &Path {
        self.0.path()
    }
}

/// Machine code that leaves `mark`, and then stays.
pub fn code(mark: u8) -> Vec<u8> {
    let [low, high, ..] = MARK.to_le_bytes();
    // LDA #mark, STA MARK, CLC, BCC to itself
    vec![0xA9, mark, 0x8D, low, high, 0x18, 0x90, 0xFE]
}

/// A .prg of `10 SYS2061` and [`code`]. `mark` is neither 0 nor 255, which fresh RAM holds.
pub fn program(mark: u8) -> Vec<u8> {
    [&b"\x01\x08\x0B\x08\x0A\0\x9E2061\0\0\0"[..], &code(mark)].concat()
}

/// A cartridge's ROM for $8000 that leaves `mark`.
pub fn dump(mark: u8, size: usize) -> Vec<u8> {
    let mut rom = [&b"\x09\x80\x09\x80\xC3\xC2\xCD80"[..], &code(mark)].concat();
    rom.resize(size, 0xFF);
    rom
}

pub fn image(kind: Kind, files: &[(&str, &[u8])]) -> Vec<u8> {
    let files = files.iter().map(|&(name, bytes)| (name.as_bytes(), bytes));
    let disk = Disk::with_files(kind, &files.collect::<Vec<_>>());
    disk.expect("room for the files").export().bytes
}

/// A .d64 with a [`program`].
pub fn disk(mark: u8) -> Vec<u8> {
    image(Kind::Gcr, &[("GAME", &program(mark))])
}

/// A .d64 with nothing to start.
pub fn data_disk(mark: u8) -> Vec<u8> {
    image(Kind::Gcr, &[("LEVEL", &[0, 0x40, mark])])
}

/// What a nibbler reads from a .d64.
pub fn nib(d64: &[u8]) -> Vec<u8> {
    let Ok(Disk::Gcr(tracks)) = Disk::parse(d64) else {
        panic!("no disk for the 1541");
    };
    let mut random = fastrand::Rng::with_seed(1);
    nibble(&tracks, 0, |limit| random.u32(..limit))
}

pub fn t64(programs: &[(&str, &[u8])]) -> Vec<u8> {
    let count = u8::try_from(programs.len()).expect("a few programs");
    let mut file = format!("{:\0<32}", "C64S tape file").into_bytes();
    file.extend([0, 1, count, 0, count, 0]);
    file.resize(64, b' ');
    let mut offset = file.len() + 32 * programs.len();
    for (name, program) in programs {
        let end = usize::from(u16::from_le_bytes([program[0], program[1]])) + program.len() - 2;
        file.extend([&[1, 0x82], &program[..2], &end.to_le_bytes()[..4]].concat());
        file.extend((offset as u64).to_le_bytes());
        file.extend(format!("{name:16}").bytes());
        offset += program.len() - 2;
    }
    file.extend(programs.iter().flat_map(|(_, program)| &program[2..]));
    file
}

/// A .prg as the KERNAL records it.
pub fn pulses(name: &str, file: &[u8]) -> Vec<u8> {
    tap::kernal::record(&prg::Program::parse(name.as_bytes(), file).expect("a program"))
}

pub fn tape(files: &[(&str, &[u8])]) -> Vec<u8> {
    tap::export(
        files.iter().flat_map(|(name, file)| pulses(name, file)),
        usize::MAX,
    )
}

pub fn zip(files: &[(&str, &[u8])]) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// A solid 7z: all files in one stream of LZMA2, whose chunks are stored as they are.
pub fn seven_zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let number = |value: usize| [&[0xFF][..], &(value as u64).to_le_bytes()].concat();
    let checksum = |bytes: &[u8]| crc32fast::hash(bytes).to_le_bytes();
    let all: Vec<u8> = files
        .iter()
        .flat_map(|(_, bytes)| *bytes)
        .copied()
        .collect();
    let chunk = |chunk: &[u8]| {
        [
            &[1][..],
            &(chunk.len() as u64 - 1).to_be_bytes()[6..],
            chunk,
        ]
        .concat()
    };
    let packed: Vec<u8> = all.chunks(0x1_0000).flat_map(chunk).chain([0]).collect();
    let sizes = files[..files.len() - 1]
        .iter()
        .flat_map(|(_, bytes)| number(bytes.len()));
    let checksums = files.iter().flat_map(|(_, bytes)| checksum(bytes));
    let names = files
        .iter()
        .flat_map(|(name, _)| name.encode_utf16().chain([0]));
    let names: Vec<u8> = [0]
        .into_iter()
        .chain(names.flat_map(u16::to_le_bytes))
        .collect();
    #[rustfmt::skip]
    let header = [
        &[1, 4, 6, 0, 1, 9][..], &number(packed.len()), &[0],
        &[7, 0x0B, 1, 0, 1, 0x21, 0x21, 1, 16, 0x0C], &number(all.len()), &[0],
        &[8, 0x0D], &number(files.len()), &[9], &sizes.collect::<Vec<_>>(),
        &[0x0A, 1], &checksums.collect::<Vec<_>>(), &[0, 0],
        &[5], &number(files.len()), &[0x11], &number(names.len()), &names, &[0, 0],
    ].concat();
    let start = [
        &number(packed.len())[1..],
        &number(header.len())[1..],
        &checksum(&header),
    ]
    .concat();
    [
        &b"7z\xBC\xAF\x27\x1C\0\x04"[..],
        &checksum(&start),
        &start,
        &packed,
        &header,
    ]
    .concat()
}

pub fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

/// The mark of the program that starts.
#[track_caller]
pub fn started(core: &mut Core) -> u8 {
    let has_started = core.run_until(PATIENCE, |core| !matches!(core.ram()[MARK], 0 | 0xFF));
    assert!(has_started, "nothing started:\n{}", core.screen_text());
    core.ram()[MARK]
}

#[track_caller]
pub fn refusal(collection: &Collection, name: &str) -> String {
    let result = collection.load(name);
    result.err().expect("a refusal").to_string()
}

/// Each of these files starts a program whose mark is 7.
pub fn assert_all_start(files: &[(&str, &[u8])]) -> Result<()> {
    let collection = Collection::new(files)?;
    for (name, _) in files {
        println!("{name}");
        assert_eq!(started(&mut collection.load(name)?), 7);
    }
    Ok(())
}

/// Each file, once added, is refused in words that contain its cause.
#[track_caller]
pub fn assert_all_refused(collection: &Collection, cases: &[(&str, &[u8], &str)]) -> Result<()> {
    for (name, bytes, cause) in cases {
        collection.add(name, bytes)?;
        let message = refusal(collection, name);
        assert!(message.contains(cause), "{name}: {message}");
    }
    Ok(())
}

#[track_caller]
pub fn assert_told(core: &Core, words: &str) {
    let messages = core.messages();
    assert!(messages.iter().any(|it| it.contains(words)), "{messages:?}");
}

pub fn labels(core: &mut Core) -> Vec<String> {
    core.disk_menu().expect("a disk menu").0
}

pub fn selected(core: &mut Core) -> u32 {
    core.disk_menu().expect("a disk menu").1
}
