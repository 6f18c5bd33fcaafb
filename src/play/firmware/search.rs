//! Finds Commodore's ROMs by checksum, under any name, among what the player has installed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use memchr::memmem;

use super::Rom;
use crate::machine::{DriveModel, Roms};
use crate::play::files::{Files, Host, read_end};
use crate::play::installed::{self, SYSTEM_FOLDERS};

/// Files are taken apart into chips of this size, so it does not matter which were dumped together.
pub const CHIP_SIZE: usize = 0x2000;
const FILE_SIZES: &[u64] = &[0x1000, 0x2000, 0x4000, 0x8000];

impl Rom {
    /// The best first, each as the CRC-32s of its chips. docs/firmware.md has their part numbers.
    pub(super) fn revisions(self) -> &'static [&'static [u32]] {
        match self {
            Self::Basic => &[&[0xF833_D117]],
            Self::Kernal => &[&[0xDBE3_E7C7], &[0xA5C6_87B3], &[0xDCE7_82FA]],
            Self::Font => &[&[0xEC42_72EE]],
            Self::Dos(DriveModel::C1541) => {
                &[&[0x5B84_BCEF, 0x2D8C_1FDE], &[0x29AE_9752, 0x361C_9F37]]
            }
            Self::Dos(DriveModel::C1571) => {
                &[&[0x1499_2760, 0xFBAE_AA22, 0x4C99_2698, 0xC579_17F8]]
            }
            Self::Dos(DriveModel::C1581) => {
                &[&[0x32F5_2C09, 0x3A19_3859, 0xE39E_C5AB, 0x1C65_597C]]
            }
        }
    }

    /// Bytes that programs rely on, so that the built-in ROM has them in the same place: the start
    /// vectors, the processor's vectors, two diagonal lines, and the DOS's version.
    fn landmark(self) -> Range<usize> {
        match self {
            Self::Basic => 0..12,
            Self::Kernal => 0x1FFA..0x2000,
            Self::Font => 0x0268..0x0278,
            Self::Dos(DriveModel::C1541) => 0x25B8..0x25C7,
            Self::Dos(DriveModel::C1571) => 0x65B8..0x65C7,
            Self::Dos(DriveModel::C1581) => 0x26D2..0x26EA,
        }
    }
}

#[derive(Default)]
struct Chips(BTreeMap<u32, Vec<u8>>);

impl Chips {
    fn add(&mut self, file: &[u8]) {
        let chips = file.chunks(CHIP_SIZE);
        self.0
            .extend(chips.map(|chip| (crc32fast::hash(chip), chip.to_vec())));
    }

    fn rom(&self, rom: Rom) -> Option<Vec<u8>> {
        rom.revisions().iter().find_map(|checksums| {
            let chips = checksums.iter().map(|sum| self.0.get(sum).cloned());
            Some(chips.collect::<Option<Vec<_>>>()?.concat())
        })
    }
}

struct Search<'host> {
    files: &'host dyn Files,
    missing: Vec<Rom>,
    found: Vec<(Rom, Vec<u8>)>,
}

impl Search<'_> {
    fn take(&mut self, chips: &Chips, place: &Path) {
        self.missing.retain(|&rom| {
            let Some(image) = chips.rom(rom) else {
                return true;
            };
            log::info!("found Commodore's {} in {}", rom.name(), place.display());
            self.found.push((rom, image));
            false
        });
    }

    fn look_in_folder(&mut self, root: &Path, folders: &[&str]) {
        if self.missing.is_empty() {
            return;
        }
        let mut chips = Chips::default();
        for folder in folders.iter().map(|folder| root.join(folder)) {
            for name in self.files.list(&folder) {
                let is_rom_sized = |size| FILE_SIZES.contains(&size);
                let file = read_end(self.files, &folder.join(name), u64::MAX, is_rom_sized);
                chips.add(&file.unwrap_or_default());
            }
        }
        self.take(&chips, root);
    }

    fn look_in_core(&mut self, core: &Path, built_in: &mut Roms) {
        let mut parts = installed::core_data(self.files, core);
        while !self.missing.is_empty()
            && let Some(bytes) = parts.next()
        {
            let mut chips = Chips::default();
            for rom in &self.missing {
                let (ours, landmark) = (rom.image(built_in), rom.landmark());
                for place in memmem::find_iter(&bytes, &ours[landmark.clone()]) {
                    let start = place.checked_sub(landmark.start);
                    let image = start.and_then(|start| bytes.get(start..start + ours.len()));
                    chips.add(image.unwrap_or_default());
                }
            }
            self.take(&chips, core);
        }
    }
}

/// Each ROM from the first place that has it. `built_in` is only read.
pub fn commodores(host: &Host, built_in: &mut Roms) -> Vec<(Rom, Vec<u8>)> {
    let mut search = Search {
        files: &*host.files,
        missing: Rom::ALL.into(),
        found: Vec::new(),
    };
    if let Some(folder) = &host.system_folder {
        search.look_in_folder(folder, SYSTEM_FOLDERS);
    }
    for core in installed::vice_cores(host) {
        search.look_in_core(&core, built_in);
    }
    for folder in installed::vice_folders(host) {
        search.look_in_folder(&folder, &["C64", "DRIVES"]);
    }
    search.found
}
