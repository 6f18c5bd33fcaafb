//! $D000 to $DFFF. Each chip sees only its few address lines, and so repeats through its pages.

use super::Board;
use crate::chips::Cycle;
use crate::devices::cartridge::Area;
use crate::machine::sound::Sockets;

const DEBUG_ADDRESS: u16 = 0xD7FF;

pub(super) enum Select {
    Vic(u8),
    Sid,
    ColourRam(usize),
    Cia(usize, u8),
    Expansion(Area),
}

#[inline(always)]
pub(super) fn select(address: u16, sids: &Sockets) -> Select {
    let [low, page] = address.to_le_bytes();
    match page & 0x0F {
        0x0..=0x3 => Select::Vic(low & 0x3F),
        0x4..=0x7 => Select::Sid,
        0x8..=0xB => Select::ColourRam(usize::from(address & 0x3FF)),
        0xC => Select::Cia(0, low & 0x0F),
        0xD => Select::Cia(1, low & 0x0F),
        _ if sids.extra_at(address).is_some() => Select::Sid,
        0xE => Select::Expansion(Area::Io1),
        _ => Select::Expansion(Area::Io2),
    }
}

impl Board {
    #[inline(always)]
    pub(super) fn read_io(&mut self, cycle: Cycle, address: u16) -> u8 {
        match select(address, self.sound.sockets()) {
            Select::Vic(register) => self.read_vic(cycle, register),
            Select::Sid => self.read_sid(cycle, address),
            // The colour RAM is four bits wide.
            Select::ColourRam(index) => self.open_bus(cycle) & 0xF0 | self.chips.colour_ram[index],
            Select::Cia(cia, register) => self.read_cia(cia, cycle, register),
            Select::Expansion(area) => self.read_port_io(cycle, area, address),
        }
    }

    pub fn peek_io(&self, address: u16) -> u8 {
        match select(address, self.sound.sockets()) {
            Select::Vic(register) => self.chips.vic.peek(register),
            Select::ColourRam(index) => self.chips.colour_ram[index],
            Select::Cia(cia, register) => self.chips.cias[cia].peek(register),
            Select::Sid | Select::Expansion(_) => 0xFF,
        }
    }

    #[inline(always)]
    pub(super) fn write_io(&mut self, cycle: Cycle, address: u16, value: u8) {
        if self.chips.turbo.is_on() {
            self.tell_turbo_of_write(cycle, address, value);
        }
        match select(address, self.sound.sockets()) {
            Select::Vic(register) => self.write_vic(cycle, register, value),
            Select::Sid => {
                if address == DEBUG_ADDRESS {
                    self.probes.debug_write.get_or_insert(value);
                }
                self.probes.activity.sid_writes += 1;
                self.sound.write(cycle, address, value);
            }
            Select::ColourRam(index) => self.chips.colour_ram[index] = value & 0x0F,
            Select::Cia(cia, register) => self.write_cia(cia, cycle, register, value),
            Select::Expansion(area) => self.write_port_io(cycle, area, address, value),
        }
    }
}
