//! Where to find what is no part of the project: test programs, software, peers and Commodore's ROMs.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// A stock C64 and its drives, under `roms/`.
pub const COMMODORE_ROMS: [&str; 7] = [
    "C64/basic-901226-01.bin",
    "C64/chargen-901225-01.bin",
    "C64/kernal-901227-03.bin",
    "DRIVES/dos1541-325302-01+901229-05.bin",
    "DRIVES/dos1541ii-251968-03.bin",
    "DRIVES/dos1571-310654-05.bin",
    "DRIVES/dos1581-318045-02.bin",
];

/// A file or folder of the outside material.
pub fn material(name: impl AsRef<Path>) -> Result<PathBuf> {
    let default = || {
        env::home_dir()
            .unwrap_or_default()
            .join(".cache/c64-outside")
    };
    let folder = env::var_os("C64_OUTSIDE").map_or_else(default, PathBuf::from);
    let path = std::path::absolute(folder.join(&name))?;
    ensure!(
        path.exists(),
        "{} is missing; set C64_OUTSIDE to the folder that holds {} (see docs/development/lab.md)",
        path.display(),
        name.as_ref().display()
    );
    Ok(path)
}

/// The library of a peer that is called by its short name; any other name is a path.
pub fn core(name: &Path) -> Result<PathBuf> {
    match name.to_str() {
        Some(peer @ ("x64" | "x64sc")) => material(format!("vice_{peer}_libretro.so")),
        Some("frodo") => material("frodo_libretro.so"),
        _ => Ok(name.to_owned()),
    }
}
