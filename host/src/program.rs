//! Test programs, assembled with ca65.
//!
//! The source starts running at its first line, and may `.include` the files of firmware/include.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use breadbin::media::disk::{Disk, Kind};
use breadbin::media::{prg, tap};
use tempfile::TempDir;

const INCLUDES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../firmware/include");

/// A file that lasts as long as this value.
pub struct Program {
    path: PathBuf,
    _folder: TempDir,
}

impl Program {
    /// A .prg with a BASIC line that calls the code, at $080D.
    pub fn prg(source: &str) -> Result<Self> {
        Self::assemble(source, include_str!("program/prg.s"), 0x07FF, "test.prg")
    }

    /// A 16 KiB cartridge at $8000, which the KERNAL enters before it has set up any chip.
    pub fn crt(source: &str) -> Result<Self> {
        let frame = concat!("ULTIMAX = 0\n", include_str!("program/crt.s"));
        Self::assemble(source, frame, 0x8000 - 0x50, "test.crt")
    }

    /// An Ultimax cartridge at $E000, which runs with no firmware at all and has 4 KiB of RAM.
    /// Interrupts go to the labels `irq` and `nmi`, where the source has them.
    pub fn ultimax(source: &str) -> Result<Self> {
        let frame = concat!("ULTIMAX = 1\n", include_str!("program/crt.s"));
        Self::assemble(source, frame, 0xE000 - 0x50, "test.crt")
    }

    /// A tune for three SIDs, at $D400, $D420 and $D440, whose init routine is the source.
    pub fn three_sids(source: &str) -> Result<Self> {
        Self::assemble(source, include_str!("program/sid.s"), 0x0F82, "test.sid")
    }

    /// A disk with these PRG files, by name and contents.
    pub fn d64(files: &[(&str, &[u8])]) -> Result<Self> {
        let files = files.iter().map(|&(name, bytes)| (name.as_bytes(), bytes));
        let disk = Disk::with_files(Kind::Gcr, &files.collect::<Vec<_>>());
        let image = disk.context("the files do not fit on a disk")?.export();
        Self::file("test.d64", &image.bytes)
    }

    /// A tape with a .prg's bytes in the KERNAL's format, and then pulses of eight times so many cycles.
    pub fn tap(prg: &[u8], more_pulses: impl IntoIterator<Item = u8>) -> Result<Self> {
        let pulses = tap::kernal::record(&prg::Program::parse(b"", prg)?);
        let file = tap::export(pulses.into_iter().chain(more_pulses), usize::MAX);
        Self::file("test.tap", &file)
    }

    /// An .m3u of these files, which must last as long as it does.
    pub fn playlist(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut list = Vec::new();
        for file in files {
            list.extend(file.as_ref().as_os_str().as_encoded_bytes());
            list.push(b'\n');
        }
        Self::file("test.m3u", &list)
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        Ok(fs::read(&self.path)?)
    }

    /// A copy under the same name.
    pub fn copy_of(file: &Path) -> Result<Self> {
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        Self::file(
            &file.file_name().unwrap_or_default().to_string_lossy(),
            &bytes,
        )
    }

    /// A file of this name with these bytes.
    pub fn file(name: &str, bytes: &[u8]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join(name);
        fs::write(&path, bytes)?;
        Ok(Self {
            path,
            _folder: folder,
        })
    }

    /// `frame` is the file format around the source, and `start` the address of its first byte.
    fn assemble(source: &str, frame: &str, start: u16, name: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let layout = format!(
            "MEMORY {{ FILE: start = {start}, size = $10000 - {start}; }}
             SEGMENTS {{ CODE: load = FILE; }}"
        );
        fs::write(folder.path().join("layout.cfg"), layout)?;
        fs::write(folder.path().join("frame.s"), frame)?;
        fs::write(folder.path().join("source.s"), format!("{source}\n"))?;
        let run = |tool: &str, arguments: &[&str]| {
            let output = Command::new(tool)
                .args(arguments)
                .current_dir(&folder)
                .output()
                .with_context(|| format!("cannot run {tool}, which is part of cc65"))?;
            let complaint = String::from_utf8_lossy(&output.stderr);
            ensure!(output.status.success(), "{tool} failed:\n{complaint}");
            Ok(())
        };
        run("ca65", &["--cpu", "6502X", "-I", INCLUDES, "frame.s"])?;
        run("ld65", &["-C", "layout.cfg", "-o", name, "frame.o"])?;
        Ok(Self {
            path: folder.path().join(name),
            _folder: folder,
        })
    }
}

impl AsRef<Path> for Program {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}
