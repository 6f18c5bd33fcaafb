use std::ffi::OsString;
use std::io::{self, Cursor};
use std::path::PathBuf;
use std::sync::Arc;

use super::search::CHIP_SIZE;
use super::*;
use crate::play::files::{Files, Stream};
use crate::play::installed::vice_folders;

/// The built-in image, with four bytes of each chip changed so that it has Commodore's checksums.
fn forged(rom: Rom) -> Vec<u8> {
    /// Clear of every landmark.
    const PLACE: usize = 0x40;
    let mut image = rom.image(&mut Roms::built_in()).to_vec();
    for (chip, wanted) in image.chunks_mut(CHIP_SIZE).zip(rom.revisions()[0]) {
        // The register is run backwards from the end, through the four bytes as if they were zeros.
        let undo = |register: u32, byte: &u8| {
            let undo_bit = |it: u32, _| (it << 1) ^ ((it >> 31) * 0xDB71_0641);
            (0..8).fold(register, undo_bit) ^ u32::from(*byte)
        };
        chip[PLACE..][..4].fill(0);
        let needed = chip[PLACE..].iter().rev().fold(!wanted, undo);
        let bytes = needed ^ !crc32fast::hash(&chip[..PLACE]);
        chip[PLACE..][..4].copy_from_slice(&bytes.to_le_bytes());
    }
    image
}

/// All the files that one has.
#[derive(Clone)]
struct Player(Vec<(PathBuf, Vec<u8>)>);

impl Files for Player {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        let file = self.0.iter().find(|(it, _)| it == path);
        let (_, bytes) = file.ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(bytes.clone())))
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let paths = self.0.iter().map(|(path, _)| path);
        let within = paths.filter(|path| path.parent() == Some(folder));
        within.map(|it| it.file_name().unwrap().into()).collect()
    }
}

impl Player {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let file = |&(name, bytes): &(&str, &[u8])| (name.into(), bytes.into());
        Self(files.iter().map(file).collect())
    }

    fn host(&self) -> Host {
        Host {
            files: Arc::new(self.clone()),
            system_folder: Some("system".into()),
            save_folder: None,
            cores_folder: Some("cores".into()),
        }
    }

    fn chooses(&self, choice: FirmwareChoice, has_tape: bool) -> (Box<Roms>, Vec<String>) {
        let host = self.host();
        let mut notices = Notices::default();
        let roms = choose(&host, choice, has_tape, &mut notices);
        (roms, notices.take().into_iter().map(|it| it.text).collect())
    }

    fn gets(&self) -> Box<Roms> {
        self.chooses(FirmwareChoice::CommodoreWhereFound, false).0
    }
}

/// Every ROM at an odd place, with `after` bytes behind them.
fn core(after: usize) -> Vec<u8> {
    let roms = Rom::ALL.map(forged).join(&b"odd"[..]);
    [&b"\x7FELF?"[..], &roms, &vec![0; after]].concat()
}

#[test]
fn a_rom_is_whole_whether_its_chips_come_in_one_file_or_two() {
    let dos = forged(Rom::Dos(DriveModel::C1541));
    let (low, high) = dos.split_at(CHIP_SIZE);
    assert!(Player::with(&[("system/high", high)]).gets() == Roms::built_in());
    let halves = Player::with(&[("system/high", high), ("system/vice/DRIVES/low", low)]);
    assert!(halves.gets().dos1541 == *dos);
    assert!(Player::with(&[("system/whole", &dos)]).gets().dos1541 == *dos);
}

#[test]
fn every_rom_is_found_anywhere_inside_a_vice_core() {
    for (name, after) in [
        ("cores/vice_x64_libretro.so", 9),
        ("cores/vice_x64sc_libretro.dll", 2 << 20),
    ] {
        let player = Player::with(&[(name, &core(after))]);
        let mut roms = player.gets();
        for rom in Rom::ALL {
            assert!(*rom.image(&mut roms) == forged(rom), "{rom:?} in {name}");
        }
        assert!(player.chooses(FirmwareChoice::BuiltIn, false).0 == Roms::built_in());
    }
}

#[test]
fn a_rom_is_found_where_vice_is_installed() {
    let font = forged(Rom::Font);
    for folder in vice_folders(&Player::with(&[]).host()) {
        let player = Player(vec![(folder.join("C64/chargen"), font.clone())]);
        assert!(player.gets().font == *font, "{}", folder.display());
    }
}

#[test]
fn a_replacement_comes_before_commodores_but_jiffydos_loads_no_tape() {
    let player = Player::with(&[
        ("cores/vice_x64_libretro.so", &core(0)),
        ("system/vice/JiffyDOS_C64.bin", &[1; 0x2000]),
        ("system/vice/JiffyDOS_1581.bin", &vec![2; 0x8000]),
        ("system/vice/JiffyDOS_1541-II.bin", &[3; 100]),
    ]);
    let (roms, told) = player.chooses(FirmwareChoice::JiffyDos, false);
    assert!(roms.kernal == [1; _] && roms.dos1581.iter().all(|&byte| byte == 2));
    assert!(roms.dos1541 == *forged(Rom::Dos(DriveModel::C1541)));
    assert_eq!(
        told,
        ["Left out JiffyDOS_1541-II.bin, which must have 16384 bytes."]
    );

    let (roms, _) = player.chooses(FirmwareChoice::JiffyDos, true);
    assert!(roms == player.gets());
    let (roms, told) = player.chooses(FirmwareChoice::Custom, false);
    assert!(roms == player.gets() && told[0].contains("needs custom_kernal.bin"));
}

#[test]
fn a_replacement_kernal_is_left_out_without_commodores_basic() {
    let player = Player::with(&[("system/custom_kernal.bin", &[1; 0x2000])]);
    let (roms, told) = player.chooses(FirmwareChoice::Custom, false);
    assert!(roms == Roms::built_in());
    assert!(told[0].ends_with("the BASIC ROM is missing."), "{told:?}");
}
