//! The firmware images.

use zerocopy::FromZeros;

use crate::devices::drive::DriveModel;

const BASIC: &[u8; 0x2000] = include_bytes!("../../firmware/c64/basic.bin");
const KERNAL: &[u8; 0x2000] = include_bytes!("../../firmware/c64/kernal.bin");
const FONT: &[u8; 0x1000] = include_bytes!("../../firmware/font/font.bin");
/// Little-endian addresses.
const ENTRY_POINTS: &[u8] = include_bytes!("../../firmware/c64/entry-points.tbl");

#[derive(Clone, PartialEq, Eq, FromZeros)]
pub struct Roms {
    pub basic: [u8; 0x2000],
    pub kernal: [u8; 0x2000],
    pub font: [u8; 0x1000],
    pub dos1541: [u8; 0x4000],
    pub dos1571: [u8; 0x8000],
    pub dos1581: [u8; 0x8000],
}

impl Roms {
    /// They are too large for the stack.
    ///
    /// # Panics
    /// If memory has run out.
    #[must_use]
    pub fn built_in() -> Box<Self> {
        let mut roms = Self::new_box_zeroed().expect("memory for the ROMs");
        roms.basic.copy_from_slice(BASIC);
        roms.kernal.copy_from_slice(KERNAL);
        roms.font.copy_from_slice(FONT);
        for model in DriveModel::ALL {
            roms.dos_mut(model).copy_from_slice(model.built_in_dos());
        }
        roms
    }

    #[must_use]
    pub fn dos(&self, model: DriveModel) -> &[u8] {
        match model {
            DriveModel::C1541 => &self.dos1541,
            DriveModel::C1571 => &self.dos1571,
            DriveModel::C1581 => &self.dos1581,
        }
    }

    pub fn dos_mut(&mut self, model: DriveModel) -> &mut [u8] {
        match model {
            DriveModel::C1541 => &mut self.dos1541,
            DriveModel::C1571 => &mut self.dos1571,
            DriveModel::C1581 => &mut self.dos1581,
        }
    }
}

/// BASIC and the KERNAL.
pub const BUILT_IN: [&[u8]; 2] = [BASIC, KERNAL];

/// Whether each of `basic` and `kernal` is the built-in image.
pub fn are_built_in(basic: &[u8], kernal: &[u8]) -> [bool; 2] {
    [basic == BASIC, kernal == KERNAL]
}

/// Where the KERNAL starts.
pub const RESET: u16 = 0xFCE2;

/// Whether programs may jump to `address` in the built-in BASIC or KERNAL.
pub fn is_entry_point(address: u16) -> bool {
    static BITS: [u8; 0x2000] = {
        let (mut bits, mut index) = ([0; 0x2000], 0);
        while index < ENTRY_POINTS.len() {
            let address = u16::from_le_bytes([ENTRY_POINTS[index], ENTRY_POINTS[index + 1]]);
            bits[address as usize / 8] |= 1 << (address % 8);
            index += 2;
        }
        bits
    };
    BITS[usize::from(address / 8)] >> (address % 8) & 1 != 0
}
