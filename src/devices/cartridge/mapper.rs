//! What all cartridges have in common.

use std::ops::Range;

use super::{Area, Error, Mapping, Snoops, Window};
use crate::chips::Cycle;
pub use crate::media::crt::BANK;
use crate::media::crt::Crt;
use crate::state::{Chunk, Invalid, Part, Tag, Writer};

/// The tag of every mapper.
pub const REGISTERS: Tag = *b"CART";

/// For [`Snoops`]: the pages of the 8 KiB from $8000, $A000 and $E000.
pub const AT_8000: u16 = 0x0300;
pub const AT_A000: u16 = 0x0c00;
pub const AT_E000: u16 = 0xc000;

/// One cycle on the expansion port.
#[derive(Clone, Copy)]
pub struct Access {
    pub area: Area,
    pub address: u16,
    pub cycle: Cycle,
    /// What is written, or in a read what the bus holds if nothing drives it.
    pub data: u8,
}

impl Access {
    /// The offset into memory, where the bank at `start` answers.
    pub fn within(self, start: usize) -> usize {
        start + usize::from(self.address) % BANK
    }
}

/// The logic on a cartridge. It is plain data, and no value of it may lead outside its memory.
pub trait Mapper: Saved + Send {
    fn reset(&mut self);

    fn mapping(&self) -> Mapping;

    /// A read of an I/O area, or of a [`Window::Device`].
    fn read(&mut self, _memory: &[u8], access: Access) -> u8 {
        access.data
    }

    fn write(&mut self, _memory: &mut [u8], _access: Access) {}

    /// See [`super::Cartridge::freeze`].
    fn freeze(&mut self) -> bool {
        false
    }

    /// See [`super::Cartridge::stored_at`].
    fn stored_at(&self) -> Cycle {
        0
    }
}

/// A mapper as a chunk.
pub trait Saved {
    fn save(&self, state: &mut Writer);
    fn check(&self, chunk: Chunk) -> Result<(), Invalid>;
    /// Takes a chunk that has passed [`Self::check`].
    fn load(&mut self, chunk: Chunk);
}

impl<T: Part> Saved for T {
    fn save(&self, state: &mut Writer) {
        state.put(0, self);
    }

    fn check(&self, chunk: Chunk) -> Result<(), Invalid> {
        chunk.read::<Self>().map(drop)
    }

    fn load(&mut self, chunk: Chunk) {
        if let Ok(registers) = chunk.read() {
            *self = registers;
        }
    }
}

/// What a type of board carries. In memory come the banks of ROML, those of ROMH, EEPROM and RAM.
#[derive(Clone, Copy)]
pub struct CartridgeType {
    pub banks: usize,
    /// A board that comes in several sizes has at least this many.
    pub fewest_banks: usize,
    /// Whether ROMH has banks of its own.
    pub has_romh: bool,
    pub is_flash: bool,
    pub has_freeze_button: bool,
    pub eeprom_size: usize,
    pub ram_size: usize,
    pub build: fn(&Crt) -> Box<dyn Mapper>,
    /// What the tool that writes an image to such a board does to it.
    pub finish: fn(&mut [u8]),
}

impl CartridgeType {
    /// A board with `banks` of 8 KiB.
    pub const fn new(banks: usize, build: fn(&Crt) -> Box<dyn Mapper>) -> Self {
        Self {
            banks,
            fewest_banks: banks,
            has_romh: false,
            is_flash: false,
            has_freeze_button: false,
            eeprom_size: 0,
            ram_size: 0,
            build,
            finish: |_| {},
        }
    }

    pub const fn or_down_to(mut self, banks: usize) -> Self {
        self.fewest_banks = banks;
        self
    }

    /// The smallest size of this type that holds `image`.
    pub fn fitted_to(mut self, image: &Crt) -> Self {
        self.banks = image
            .banks()
            .next_power_of_two()
            .clamp(self.fewest_banks, self.banks);
        self
    }

    pub const fn with_romh(mut self) -> Self {
        self.has_romh = true;
        self
    }

    pub const fn in_flash(mut self) -> Self {
        self.is_flash = true;
        self
    }

    pub const fn with_freeze_button(mut self) -> Self {
        self.has_freeze_button = true;
        self
    }

    pub const fn finished_by(mut self, finish: fn(&mut [u8])) -> Self {
        self.finish = finish;
        self
    }

    pub const fn with_eeprom(mut self, size: usize) -> Self {
        self.eeprom_size = size;
        self
    }

    pub const fn with_ram(mut self, size: usize) -> Self {
        self.ram_size = size;
        self
    }

    /// Where a bank of ROML starts. The bits of `bank` that the board lacks are dropped.
    pub const fn roml(&self, bank: u8) -> usize {
        bank as usize % self.banks * BANK
    }

    /// Where a bank of 8 KiB of RAM starts.
    pub const fn ram_bank(&self, bank: u8) -> usize {
        self.ram().start + bank as usize * BANK % self.ram_size
    }

    /// Where a bank of ROMH starts.
    pub const fn romh(&self, bank: u8) -> usize {
        self.roml(bank) + self.rom_size() - self.banks * BANK
    }

    /// `bank` in both windows.
    pub const fn mapping(&self, exrom: bool, game: bool, bank: u8) -> Mapping {
        Mapping {
            exrom,
            game,
            roml: Window::Memory(self.roml(bank) as u32),
            romh: Window::Memory(self.romh(bank) as u32),
            hides_from_vic: false,
            nmi: false,
            snoops: Snoops::NONE,
        }
    }

    const fn rom_size(&self) -> usize {
        self.banks * BANK * if self.has_romh { 2 } else { 1 }
    }

    pub const fn eeprom(&self) -> Range<usize> {
        self.rom_size()..self.rom_size() + self.eeprom_size
    }

    pub const fn ram(&self) -> Range<usize> {
        self.eeprom().end..self.eeprom().end + self.ram_size
    }

    /// What outlasts the power.
    pub const fn storage(&self) -> Range<usize> {
        let start = if self.is_flash { 0 } else { self.rom_size() };
        start..self.eeprom().end
    }

    pub const fn writable(&self) -> Range<usize> {
        self.storage().start..self.ram().end
    }

    /// Puts the image's chips in their banks.
    pub fn fill(&self, image: &Crt, memory: &mut [u8]) -> Result<(), Error> {
        memory[..self.eeprom().end].fill(0xff);
        memory[self.ram()].fill(0);
        let mut used_banks = 1;
        for chip in &image.chips {
            let no_room = Error::NoRoom {
                hardware: image.hardware,
                bank: chip.bank,
                address: chip.address,
                size: chip.data.len(),
            };
            for (index, data) in chip.data.chunks(BANK).enumerate() {
                let address = usize::from(chip.address) + index * BANK;
                let bank = usize::from(chip.bank) + if self.has_romh { 0 } else { index };
                if bank >= self.banks || self.has_romh && index > 1 {
                    return Err(no_room);
                }
                used_banks = used_banks.max(bank + 1);
                let start = bank * BANK + if address < 0xa000 { 0 } else { self.romh(0) };
                self.place(data, address % BANK, &mut memory[start..start + BANK]);
            }
        }
        if !self.is_flash {
            // A small ROM lacks the upper address lines, so it repeats.
            for banks in memory[..self.rom_size()].chunks_mut(self.banks * BANK) {
                repeat(banks, used_banks.next_power_of_two() * BANK);
            }
        }
        (self.finish)(memory);
        Ok(())
    }

    fn place(&self, data: &[u8], offset: usize, bank: &mut [u8]) {
        let offset = offset.min(BANK - data.len());
        let is_first = bank.iter().all(|&byte| byte == 0xff);
        if is_first && !self.is_flash && data.len().is_power_of_two() {
            bank[..data.len()].copy_from_slice(data);
            repeat(bank, data.len());
        }
        bank[offset..][..data.len()].copy_from_slice(data);
    }
}

/// Fills `bytes` with copies of its first `length`.
fn repeat(bytes: &mut [u8], length: usize) {
    for start in (length..bytes.len()).step_by(length) {
        bytes.copy_within(..length, start);
    }
}
