//! The palettes that people have picked by eye or measured, which cannot be computed. They are taken from
//! the player's own .vpl files, or found by checksum inside a VICE core.

use super::palettes::{Colours, PaletteChoice};
use crate::media::vpl;
use crate::play::files::Host;
use crate::play::installed::{self, SYSTEM_FOLDERS};

/// In a core, a colour is red, green, blue and a zero.
const SIZE_IN_CORE: usize = size_of::<Colours>();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteFile {
    stem: &'static str,
    /// The CRC-32 of its bytes in a core.
    checksum: Option<u32>,
}

type Row = (&'static str, &'static str, PaletteChoice);

const fn row(stem: &'static str, label: &'static str, checksum: Option<u32>) -> Row {
    (
        stem,
        label,
        PaletteChoice::Players(PaletteFile { stem, checksum }),
    )
}

const fn from_vice(stem: &'static str, label: &'static str, checksum: u32) -> Row {
    row(stem, label, Some(checksum))
}

/// The option's values, which are the files' names.
pub const PALETTE_FILES: [Row; 20] = [
    from_vice("vice", "VICE", 0xE61D_D77B),
    from_vice("frodo", "Frodo", 0xC46C_588B),
    from_vice("ccs64", "CCS64", 0x162C_D7E8),
    from_vice("c64hq", "C64HQ", 0xA26E_463E),
    from_vice("c64s", "C64S", 0x72E4_1609),
    from_vice("pc64", "PC64", 0x3CF1_EC4C),
    from_vice("community-colors", "Community Colors", 0xB190_2CA4),
    from_vice("palette", "PALette", 0xD305_D4BC),
    from_vice("palette_6569R1_v1r", "PALette 6569R1", 0xD10D_7F4F),
    from_vice("palette_6569R5_v1r", "PALette 6569R5", 0x53D1_8D7C),
    from_vice("palette_8565R2_v1r", "PALette 8565R2", 0x1413_6CD6),
    from_vice("cjam", "Christopher Jam", 0xEBCF_4A4D),
    from_vice("deekay", "Deekay", 0x2493_C8CC),
    from_vice("godot", "Godot", 0x7826_FA0C),
    from_vice("lemon64", "Lemon64", 0x306B_5A13),
    from_vice("pixcen", "PixCen", 0x268C_949D),
    from_vice("ptoing", "Ptoing", 0x7420_9626),
    from_vice("rgb", "RGB", 0xFEA9_EDDB),
    from_vice("the64", "THE64", 0x461B_6154),
    row("custom", "Your own (custom.vpl)", None),
];

impl PaletteFile {
    /// # Errors
    /// What the player must do to get it.
    pub fn colours(self, host: &Host) -> Result<Colours, String> {
        let name = format!("{}.vpl", self.stem);
        let system = host.system_folder.as_deref();
        let own = system
            .iter()
            .flat_map(|root| SYSTEM_FOLDERS.iter().map(|it| root.join(it)));
        let vices = installed::vice_folders(host)
            .into_iter()
            .map(|it| it.join("C64"));
        let mut paths = own.chain(vices).map(|folder| folder.join(&name));
        if let Some((file, path)) = paths.find_map(|it| Some((host.files.read(&it).ok()?, it))) {
            let path = path.display();
            let fault = || format!("{path} is not used: it must have 16 lines like \"FF 80 00\".");
            return vpl::parse(&file).ok_or_else(fault);
        }
        self.in_a_core(host).ok_or_else(|| {
            let first = self.checksum.map_or("", |_| "the core VICE x64, or ");
            format!("This palette needs {first}{name} in the system folder.")
        })
    }

    fn in_a_core(self, host: &Host) -> Option<Colours> {
        let checksum = self.checksum?;
        let is_it = |bytes: &&[u8]| {
            let entries: &[[u8; 4]] = bytes.as_chunks().0;
            // White's green spares the checksum most of a core's zeros.
            entries[1][1] >= 0x80
                && entries.iter().all(|entry| entry[3] == 0)
                && crc32fast::hash(bytes) == checksum
        };
        installed::vice_cores(host).iter().find_map(|core| {
            installed::core_data(&*host.files, core).find_map(|data| {
                let entries = data.windows(SIZE_IN_CORE).find(is_it)?.as_chunks().0;
                Some(std::array::from_fn(|it| {
                    u32::from_be_bytes(entries[it]) >> 8
                }))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::play::files::Native;

    #[test]
    fn a_palette_is_found_anywhere_inside_a_vice_core() -> std::io::Result<()> {
        let colours: Colours =
            std::array::from_fn(|it| 0xFF_FFFF - 0x03_0507 * u32::try_from(it).unwrap());
        let bytes = colours.map(|colour| (colour << 8).to_be_bytes()).concat();
        let file = PaletteFile {
            stem: "ours",
            checksum: Some(crc32fast::hash(&bytes)),
        };
        let folder = tempfile::tempdir()?;
        let host = Host {
            files: Arc::new(Native),
            system_folder: None,
            save_folder: None,
            cores_folder: Some(folder.path().into()),
        };
        assert!(file.colours(&host).is_err());
        for after in [0, 1 << 20] {
            let core = [&[0xFF; 1001][..], &bytes, &vec![0; after]].concat();
            std::fs::write(folder.path().join("vice_x64sc_libretro.dll"), core)?;
            assert_eq!(file.colours(&host), Ok(colours));
        }
        Ok(())
    }
}
