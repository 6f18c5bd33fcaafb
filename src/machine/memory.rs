//! RAM, ROMs and the cartridge's memory in one array, so that any of them is read the same way.

use std::ops::{Range, RangeFrom};

use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::roms::Roms;

pub const RAM_SIZE: usize = 0x1_0000;

pub const BASIC: Range<usize> = RAM_SIZE..RAM_SIZE + 0x2000;
pub const KERNAL: Range<usize> = BASIC.end..BASIC.end + 0x2000;
pub const FONT: Range<usize> = KERNAL.end..KERNAL.end + 0x1000;
pub const CARTRIDGE: RangeFrom<usize> = FONT.end..;

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, packed)]
pub struct Memory {
    /// What every state holds.
    pub board: [u8; CARTRIDGE.start],
    pub cartridge: [u8],
}

impl Memory {
    pub fn new(roms: &Roms, cartridge_size: usize) -> Box<Self> {
        let memory = Self::new_box_zeroed_with_elems(cartridge_size);
        let mut memory = memory.expect("memory for the machine");
        memory.install(roms);
        memory
    }

    pub fn install(&mut self, roms: &Roms) {
        self.board[BASIC].copy_from_slice(&roms.basic);
        self.board[KERNAL].copy_from_slice(&roms.kernal);
        self.board[FONT].copy_from_slice(&roms.font);
    }

    /// Half of the RAM's cells hold their bit inverted, so empty ones read as stripes. Programs
    /// have come to rely on these (C64/raminitpattern).
    pub fn power_on(&mut self) {
        for (address, byte) in self.ram_mut().iter_mut().enumerate() {
            let inverted = ((address + 2) >> 2 ^ address >> 14) & 1 != 0;
            *byte = if inverted { 0xFF } else { 0x00 };
        }
    }

    /// The bytes from `index` on, if there are so many. The board's are quicker to reach.
    #[inline(always)]
    pub fn bytes_at<const N: usize>(&self, index: usize) -> Option<[u8; N]> {
        let on_board = self.board.get(index..index + N);
        let bytes = on_board.or_else(|| self.as_bytes().get(index..index + N));
        bytes?.first_chunk().copied()
    }

    pub fn ram(&self) -> &[u8; RAM_SIZE] {
        self.board.first_chunk().expect("RAM comes first")
    }

    pub fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        self.board.first_chunk_mut().expect("RAM comes first")
    }
}
