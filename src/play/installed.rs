//! Where a player's ROMs and palettes may lie: in the system folder, inside a VICE core, and where VICE is
//! installed. A core is only read, and never loaded.

use std::env;
use std::path::{Path, PathBuf};

use super::files::{Files, Host, LARGEST_FILE, read_end};

/// Below the system folder.
pub const SYSTEM_FOLDERS: &[&str] = &["", "breadbin", "vice", "vice/C64", "vice/DRIVES"];

/// How the names of the cores begin that hold the C64's ROMs.
const VICE_CORES: [&str; 2] = ["vice_x64", "vice_x128"];
/// On Linux the data lie within so many bytes of a core's end, and the rest need not be read.
const CORE_DATA: u64 = 0x6_0000;
/// Where `XDG_DATA_DIRS` is not set. The last is Homebrew's.
const DATA_FOLDERS: [&str; 3] = ["/usr/local/share", "/usr/share", "/opt/homebrew/share"];

pub fn vice_cores(host: &Host) -> Vec<PathBuf> {
    let Some(folder) = &host.cores_folder else {
        return Vec::new();
    };
    let names = host.files.list(folder);
    let cores = VICE_CORES.iter().flat_map(|start| {
        let is_it = move |name: &str| name.starts_with(start) && !name.contains(".info");
        names
            .iter()
            .filter(move |it| it.to_str().is_some_and(is_it))
    });
    cores.map(|name| folder.join(name)).collect()
}

/// The likeliest part of a core, and then all of it.
pub fn core_data(files: &dyn Files, core: &Path) -> impl Iterator<Item = Vec<u8>> {
    let sizes = [CORE_DATA, LARGEST_FILE as u64].into_iter();
    sizes.filter_map(move |most| read_end(files, core, most, |_| true))
}

/// VICE's data folders, of its versions before and since 3.6.
pub fn vice_folders(host: &Host) -> Vec<PathBuf> {
    // A frontend that has no folder of cores is on a device where nothing else is installed.
    if host.cores_folder.is_none() {
        return Vec::new();
    }
    let home = env::home_dir().unwrap_or_default();
    let own = env::var_os("XDG_DATA_HOME").map_or_else(|| home.join(".local/share"), PathBuf::from);
    let shared = env::var_os("XDG_DATA_DIRS").map_or_else(
        || DATA_FOLDERS.map(PathBuf::from).into(),
        |folders| env::split_paths(&folders).collect::<Vec<_>>(),
    );
    let shared = shared
        .iter()
        .flat_map(|data| [data.join("vice"), data.with_file_name("lib").join("vice")]);
    let own = [own.join("vice"), home.join(".vice")];
    own.into_iter().chain(shared).collect()
}
