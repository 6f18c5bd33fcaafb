//! How a core is started: its library, options, firmware and folders.

use std::collections::BTreeSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fmt, fs};

use anyhow::{Context, Result};

use crate::boundary::{Library, Vfs, c_path};
use crate::core::Core;
use crate::frontend::{Frontend, Level, Output, PixelFormat, Quirks};
use crate::options::Options;
use crate::outside;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Firmware {
    /// No ROMs in the system folder.
    #[default]
    Builtin,
    /// Commodore's ROMs, from the outside material.
    Commodore,
}

impl Firmware {
    /// Puts this firmware's files into a system folder.
    pub fn install(self, system_folder: &Path) -> Result<()> {
        if self == Self::Commodore {
            for name in outside::COMMODORE_ROMS {
                let rom = outside::material(Path::new("roms").join(name))?;
                let copy = system_folder.join(rom.file_name().unwrap_or_default());
                fs::copy(rom, copy)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Firmware {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Builtin => "builtin",
            Self::Commodore => "commodore",
        })
    }
}

/// The core that was built, or packed, together with this program or test.
#[must_use]
pub fn built_core() -> PathBuf {
    // Cargo leaves a dependency's library in `deps`, where tests are too; programs are one level up.
    let mut folder = env::current_exe().unwrap_or_default();
    folder.pop();
    let packed = folder.join(format!("breadbin_libretro{DLL_SUFFIX}"));
    if packed.exists() {
        return packed;
    }
    if !folder.ends_with("deps") {
        folder.push("deps");
    }
    folder.join(format!("{DLL_PREFIX}breadbin{DLL_SUFFIX}"))
}

/// The command line's way to a [`Setup`].
#[derive(Clone, Debug, clap::Args)]
pub struct SetupArguments {
    /// The core's library, or x64, x64sc or frodo for a peer [default: the Breadbin built with this program]
    #[arg(long, value_name = "LIBRARY")]
    core: Option<PathBuf>,
    /// Set a core option
    #[arg(short, long = "option", value_name = "KEY=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,
    #[arg(long, value_enum, default_value_t)]
    pub firmware: Firmware,
    /// Use this system folder as it is, whatever --firmware says
    #[arg(long, value_name = "FOLDER")]
    system: Option<PathBuf>,
}

pub fn key_and_value(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("the = is missing")?;
    Ok((key.to_owned(), value.to_owned()))
}

impl SetupArguments {
    pub fn setup(&self) -> Result<Setup> {
        let mut setup = Setup::new(match &self.core {
            Some(name) => outside::core(name)?,
            None => built_core(),
        });
        setup.options.clone_from(&self.options);
        setup.system_folder = self.system.as_ref().map(std::path::absolute).transpose()?;
        Ok(setup.firmware(self.firmware))
    }
}

#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    pub library: PathBuf,
    pub options: Vec<(String, String)>,
    /// Set only on a core that has them.
    options_if_offered: Vec<(&'static str, &'static str)>,
    firmware: Firmware,
    system_folder: Option<PathBuf>,
    save_folder: Option<PathBuf>,
    cores_folder: Option<PathBuf>,
    last_disk: Option<(u32, PathBuf)>,
    options_version: u32,
    quirks: Quirks,
    vfs: Option<Vfs>,
    echo: Option<Level>,
}

impl Setup {
    pub fn new(library: impl Into<PathBuf>) -> Self {
        Self {
            library: library.into(),
            options: Vec::new(),
            options_if_offered: Vec::new(),
            firmware: Firmware::default(),
            system_folder: None,
            save_folder: None,
            cores_folder: None,
            last_disk: None,
            options_version: 2,
            quirks: Quirks::empty(),
            vfs: None,
            echo: None,
        }
    }

    /// The freshly built Breadbin, with default options and no ROMs.
    pub fn breadbin() -> Self {
        Self::new(built_core())
    }

    pub fn option(mut self, key: &str, value: &str) -> Self {
        self.options.push((key.to_owned(), value.to_owned()));
        self
    }

    /// For a setting that Breadbin and its peers each have under a name of their own.
    pub fn option_if_offered(mut self, key: &'static str, value: &'static str) -> Self {
        self.options_if_offered.push((key, value));
        self
    }

    /// With no fast loading, which the peers have off by default.
    pub fn in_real_time(self) -> Self {
        self.option_if_offered("breadbin_fast_loading", "disabled")
    }

    pub fn with_largest_reu(self) -> Self {
        self.option_if_offered("breadbin_expansion", "reu16m")
            .option_if_offered("vice_ram_expansion_unit", "16384kB")
    }

    /// These options on the core and firmware of `wishes`, whose own options win.
    pub fn overridden_by(mut self, wishes: &Self) -> Self {
        self.options.extend_from_slice(&wishes.options);
        Self {
            options: self.options,
            options_if_offered: self.options_if_offered,
            ..wishes.clone()
        }
    }

    pub fn firmware(mut self, firmware: Firmware) -> Self {
        self.firmware = firmware;
        self
    }

    /// Uses this system folder as it is, in place of a temporary one with the chosen firmware.
    pub fn system_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.system_folder = Some(folder.into());
        self
    }

    /// Says that the core lies in this folder. Unless it is told, Breadbin looks for no VICE.
    pub fn cores_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cores_folder = Some(folder.into());
        self
    }

    /// Uses this save folder, in place of a temporary one.
    pub fn save_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.save_folder = Some(folder.into());
        self
    }

    /// Remembers a line of the disk menu, as RetroArch does from one run to the next.
    pub fn last_disk(mut self, index: u32, path: impl Into<PathBuf>) -> Self {
        self.last_disk = Some((index, path.into()));
        self
    }

    /// Poses as a frontend that knows core options up to this version.
    pub fn options_version(mut self, version: u32) -> Self {
        self.options_version = version;
        self
    }

    /// Poses as a frontend that refuses every environment call: no options, no folders, no log.
    pub fn refusing_all(self) -> Self {
        self.quirks(Quirks::REFUSES_ALL)
    }

    pub fn quirks(mut self, quirks: Quirks) -> Self {
        self.quirks = quirks;
        self
    }

    /// Offers a file interface, where it otherwise has none.
    pub fn vfs(mut self, vfs: Vfs) -> Self {
        self.vfs = Some(vfs);
        self
    }

    /// Prints messages, and log lines from `least` up, as they come.
    pub fn echo(mut self, least: Level) -> Self {
        self.echo = Some(least);
        self
    }

    /// Starts the core on a file. If it refuses, the error holds what it put on screen.
    pub fn load(&self, content: impl AsRef<Path>) -> Result<Core> {
        self.start(Some(content.as_ref()))
    }

    /// Starts the core with no content.
    pub fn power_on(&self) -> Result<Core> {
        self.start(None)
    }

    pub fn start(&self, content: Option<&Path>) -> Result<Core> {
        let folder = tempfile::tempdir()?;
        let (system, saves) = (folder.path().join("system"), folder.path().join("saves"));
        fs::create_dir(&system)?;
        fs::create_dir(&saves)?;
        self.firmware.install(&system)?;

        let cannot_load = || format!("cannot load the core {}", self.library.display());
        let path = unused_library(&self.library, folder.path()).with_context(cannot_load)?;
        let mut frontend = Frontend {
            core_path: (self.cores_folder.as_ref())
                .map(|folder| c_path(&folder.join("core")))
                .transpose()?,
            system_folder: c_path(self.system_folder.as_ref().unwrap_or(&system))?,
            save_folder: c_path(self.save_folder.as_ref().unwrap_or(&saves))?,
            options_version: self.options_version,
            quirks: self.quirks,
            vfs: self.vfs,
            output: Output::all(),
            echo: self.echo,
            ..Frontend::default()
        };
        if self.quirks.contains(Quirks::ONLY_RGB565) {
            frontend.framebuffer.format = PixelFormat::Rgb565;
        }
        let mut library = Library::open(&path, frontend).with_context(cannot_load)?;
        let chosen = self.choose_options(&mut library.frontend.options);
        library.init();
        chosen?;

        if let Some((index, path)) = &self.last_disk {
            library.set_initial_disk(*index, &c_path(path)?);
        }
        // VICE writes into the disks and cartridges that it is given.
        let original = content.filter(|_| library.system_info().name.starts_with("VICE"));
        let copy = original
            .map(|it| private_copy(it, folder.path()))
            .transpose()?;
        let mut core = Core::new(library, folder);
        core.open(copy.as_deref().or(content))?;
        Ok(core)
    }

    fn choose_options(&self, options: &mut Options) -> Result<()> {
        for &(key, value) in &self.options_if_offered {
            if options.declared.contains_key(key) {
                options.choose(key, value)?;
            }
        }
        for (key, value) in &self.options {
            options.choose(key, value)?;
        }
        options.changed = false;
        Ok(())
    }
}

/// Copies a file into `folder`. A playlist brings its files along.
fn private_copy(original: &Path, folder: &Path) -> Result<PathBuf> {
    let own_folder = tempfile::tempdir_in(folder)?.keep();
    let copy = own_folder.join(original.file_name().unwrap_or_default());
    let cannot_read = || format!("cannot read {}", original.display());
    let mut bytes = fs::read(original).with_context(cannot_read)?;
    if original
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("m3u"))
    {
        let mut list = String::new();
        for line in String::from_utf8_lossy(&bytes).lines() {
            let file = original.with_file_name(line);
            if file.is_file() && file.extension() != original.extension() {
                list += &private_copy(&file, folder)?.to_string_lossy();
            } else {
                list += line;
            }
            list.push('\n');
        }
        bytes = list.into_bytes();
    }
    fs::write(&copy, bytes)?;
    Ok(copy)
}

/// A core keeps its machine in globals, so each instance needs a file that this process has never
/// loaded. The first gets the original, where profilers and debuggers find their symbols.
fn unused_library(original: &Path, folder: &Path) -> Result<PathBuf> {
    static USED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let original = original.canonicalize()?;
    let mut used = USED.lock().unwrap_or_else(PoisonError::into_inner);
    if used.insert(original.clone()) {
        return Ok(original);
    }
    drop(used);
    let copy = folder.join(original.file_name().unwrap_or_default());
    fs::copy(original, &copy)?;
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_a_playlist_names_copies_of_its_files() -> Result<()> {
        let (theirs, ours) = (tempfile::tempdir()?, tempfile::tempdir()?);
        fs::write(theirs.path().join("a.d64"), "disk")?;
        fs::write(theirs.path().join("a.m3u"), "#LABEL:one\na.d64")?;
        let list = fs::read_to_string(private_copy(&theirs.path().join("a.m3u"), ours.path())?)?;
        let disk = Path::new(list.strip_prefix("#LABEL:one\n").unwrap().trim_end());
        assert!(disk.starts_with(ours.path()) && disk.ends_with("a.d64"));
        assert_eq!(fs::read(disk)?, b"disk");
        Ok(())
    }
}
