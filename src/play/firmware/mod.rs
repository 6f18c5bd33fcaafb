//! Which firmware a machine gets, and what a player is told when a program needs another.

mod advice;
mod search;
#[cfg(test)]
mod tests;
mod trouble;

use std::path::Path;

use super::files::Host;
use super::installed::SYSTEM_FOLDERS;
use super::notices::Notices;
use super::options::FirmwareChoice;
use crate::machine::{DriveModel, Roms};
pub use advice::Adviser;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rom {
    Basic,
    Kernal,
    Font,
    Dos(DriveModel),
}

impl Rom {
    const ALL: [Self; 6] = [
        Self::Basic,
        Self::Kernal,
        Self::Font,
        Self::Dos(DriveModel::C1541),
        Self::Dos(DriveModel::C1571),
        Self::Dos(DriveModel::C1581),
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Basic => "BASIC",
            Self::Kernal => "KERNAL",
            Self::Font => "font",
            Self::Dos(DriveModel::C1541) => "1541 DOS",
            Self::Dos(DriveModel::C1571) => "1571 DOS",
            Self::Dos(DriveModel::C1581) => "1581 DOS",
        }
    }

    fn image(self, roms: &mut Roms) -> &mut [u8] {
        match self {
            Self::Basic => &mut roms.basic,
            Self::Kernal => &mut roms.kernal,
            Self::Font => &mut roms.font,
            Self::Dos(model) => roms.dos_mut(model),
        }
    }
}

/// The files that replace the KERNAL, and the DOS of each of [`DriveModel::ALL`].
type Replacements = (&'static str, [&'static str; 3]);

/// As VICE names them.
const JIFFY_DOS: Replacements = (
    "JiffyDOS_C64.bin",
    [
        "JiffyDOS_1541-II.bin",
        "JiffyDOS_1581.bin",
        "JiffyDOS_1571_repl310654.bin",
    ],
);
const CUSTOM: Replacements = (
    "custom_kernal.bin",
    ["custom_1541.bin", "custom_1581.bin", "custom_1571.bin"],
);

/// The built-in firmware, with each part replaced by what `choice` asks for and the player has.
pub(super) fn choose(
    host: &Host,
    choice: FirmwareChoice,
    has_tape: bool,
    notices: &mut Notices,
) -> Box<Roms> {
    let mut roms = Roms::built_in();
    let replacements = match choice {
        FirmwareChoice::BuiltIn => return roms,
        FirmwareChoice::CommodoreWhereFound => None,
        // Its fast bus has taken the place of the tape routines.
        FirmwareChoice::JiffyDos if has_tape => {
            notices.status("JiffyDOS cannot load tapes, and is left out.".to_owned());
            None
        }
        FirmwareChoice::JiffyDos => Some(JIFFY_DOS),
        FirmwareChoice::Custom => Some(CUSTOM),
    };
    let mut found = search::commodores(host, &mut roms);
    if let Some(replacements) = replacements {
        replace(host, replacements, &mut roms, &mut found, notices);
    }

    // BASIC runs on into the KERNAL's chip, so neither works with the other's stand-in.
    let has = |wanted| found.iter().any(|(rom, _)| *rom == wanted);
    if has(Rom::Basic) != has(Rom::Kernal) {
        let missing = if has(Rom::Basic) { "KERNAL" } else { "BASIC" };
        notices.warn_once(format!(
            "Commodore's BASIC and KERNAL ROMs only work together, and the {missing} ROM is missing."
        ));
        found.retain(|(rom, _)| ![Rom::Basic, Rom::Kernal].contains(rom));
    }
    for (rom, image) in found {
        rom.image(&mut roms).copy_from_slice(&image);
    }
    roms
}

/// Adds each of the files that is there to `found`, after what it replaces.
fn replace(
    host: &Host,
    (kernal, drives): Replacements,
    built_in: &mut Roms,
    found: &mut Vec<(Rom, Vec<u8>)>,
    notices: &mut Notices,
) {
    let folder = host.system_folder.as_deref().unwrap_or(Path::new("system"));
    let drives = DriveModel::ALL.map(Rom::Dos).into_iter().zip(drives);
    let earlier = found.len();
    for (rom, name) in drives.chain([(Rom::Kernal, kernal)]) {
        let mut paths = SYSTEM_FOLDERS.iter().map(|it| folder.join(it).join(name));
        let Some(image) = paths.find_map(|path| host.files.read(&path).ok()) else {
            continue;
        };
        let size = rom.image(built_in).len();
        if image.len() == size {
            log::info!("using {name}");
            found.push((rom, image));
        } else {
            notices.warn_once(format!("Left out {name}, which must have {size} bytes."));
        }
    }
    if found.len() == earlier {
        let folder = folder.display();
        notices.warn_once(format!("The chosen firmware needs {kernal} in {folder}."));
    }
}
