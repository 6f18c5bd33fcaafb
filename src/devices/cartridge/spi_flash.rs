//! A serial flash chip of Eon's EN25QH family. A write takes no time, so it is never busy.

use zerocopy::{Immutable, IntoBytes, TryFromBytes};

use zerocopy::little_endian::{U32, U64};

use crate::chips::Cycle;

/// For so long an erase counts as unfinished, so that no save is stored before the writes that follow it.
const ERASE_TIME: Cycle = 100_000;

const PAGE_PROGRAM: u8 = 0x02;
const READ: u8 = 0x03;
const WRITE_DISABLE: u8 = 0x04;
const READ_STATUS: u8 = 0x05;
const WRITE_ENABLE: u8 = 0x06;
const READ_IDENTITY: u8 = 0x9f;
const ERASE_4K: u8 = 0x20;
const ERASE_32K: u8 = 0x52;
const ERASE_64K: u8 = 0xd8;
const ERASE_CHIP: [u8; 2] = [0x60, 0xc7];

const MAKER_AND_FAMILY: [u8; 2] = [0x1c, 0x70];
/// The bytes of a command with its address.
const ADDRESSED: u8 = 4;

#[derive(TryFromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct SpiFlash {
    stored_at: U64,
    address: U32,
    command: u8,
    /// The whole bytes since the chip was selected, and the bits after them.
    bytes: u8,
    bits: u8,
    /// Shifts the answer out at the top while the next byte comes in at the bottom.
    shifter: u8,
    clock: bool,
    output: bool,
    is_writable: bool,
}

impl SpiFlash {
    pub const IDLE: Self = Self {
        stored_at: U64::ZERO,
        address: U32::ZERO,
        command: 0,
        bytes: 0,
        bits: 0,
        shifter: 0xff,
        clock: false,
        output: true,
        is_writable: false,
    };

    pub fn output(&self) -> bool {
        self.output
    }

    pub fn stored_at(&self) -> Cycle {
        self.stored_at.get()
    }

    pub fn set_pins(
        &mut self,
        array: &mut [u8],
        [deselect, clock, input]: [bool; 3],
        cycle: Cycle,
    ) {
        if deselect {
            self.finish(array, cycle);
        } else if clock && !self.clock {
            self.shifter = self.shifter << 1 | u8::from(input);
            self.bits = self.bits.wrapping_add(1) % 8;
            if self.bits == 0 {
                self.shifter = self.exchange(array, self.shifter, cycle);
            }
        } else if !clock {
            self.output = self.shifter & 0x80 != 0;
        }
        self.clock = clock;
    }

    /// Takes a byte, and returns the one to send next.
    fn exchange(&mut self, array: &mut [u8], byte: u8, cycle: Cycle) -> u8 {
        self.bytes = self.bytes.saturating_add(1);
        let address = self.address.get();
        match self.bytes {
            1 => self.command = byte,
            2..=ADDRESSED => self.address.set(address << 8 | u32::from(byte)),
            _ if self.command == PAGE_PROGRAM && self.is_writable => {
                array[address as usize % array.len()] &= byte;
                self.address
                    .set(address & !0xff | address.wrapping_add(1) & 0xff);
                self.stored_at.set(cycle);
            }
            _ => self.address.set(address.wrapping_add(1)),
        }
        match (self.command, self.bytes) {
            (READ, ADDRESSED..) => array[self.address.get() as usize % array.len()],
            (READ_STATUS, _) => u8::from(self.is_writable) << 1,
            (READ_IDENTITY, 1..=2) => MAKER_AND_FAMILY[usize::from(self.bytes) - 1],
            (READ_IDENTITY, 3) => array.len().ilog2() as u8,
            _ => 0xff,
        }
    }

    /// Commands that change something take effect when the chip is deselected.
    fn finish(&mut self, array: &mut [u8], cycle: Cycle) {
        let erased = match (self.command, self.bytes) {
            (ERASE_4K, ADDRESSED) => 0x1000,
            (ERASE_32K, ADDRESSED) => 0x8000,
            (ERASE_64K, ADDRESSED) => 0x1_0000,
            (command, 1) if ERASE_CHIP.contains(&command) => array.len(),
            _ => 0,
        };
        if erased > 0 && self.is_writable {
            let start = self.address.get() as usize % array.len() / erased * erased;
            array[start..start + erased].fill(0xff);
            self.stored_at.set(cycle + ERASE_TIME);
        }
        let locks = erased > 0 || [PAGE_PROGRAM, WRITE_DISABLE].contains(&self.command);
        *self = Self {
            stored_at: self.stored_at,
            is_writable: self.command == WRITE_ENABLE || self.is_writable && !locks,
            ..Self::IDLE
        };
    }
}
