//! The expansion port's lines: what the cartridge and the memory expansion see, and what they pull.

use super::Board;
use crate::chips::Cycle;
use crate::devices::cartridge::Area;
use crate::machine::pla::Region;
use crate::machine::settings::Expansion;

/// A write here can start the REU, which lets a transfer reach the RAM beneath the I/O area.
const REU_TRIGGER: u16 = 0xFF00;

fn has_page(pages: u16, address: u16) -> bool {
    pages >> (address >> 12) & 1 != 0
}

impl Board {
    pub fn expansion(&self) -> Expansion {
        self.expansion
    }

    pub fn plug_expansion(&mut self, expansion: Expansion, image: &[u8]) {
        let (reu, georam) = match expansion {
            Expansion::GeoRam512K => (0, expansion.size()),
            _ => (expansion.size(), 0),
        };
        self.expansion = expansion;
        self.reu.plug(reu, image);
        self.georam.plug(georam, image);
        self.update_reu_lines();
    }

    /// Presses the cartridge's freeze button, and says whether the processor is to take an NMI.
    pub fn freeze(&mut self, now: Cycle) -> bool {
        let freezes = !self.reu.rec.is_transferring() && self.cartridge.freeze();
        if freezes {
            self.update_mapping(now);
            self.force_nmi(now);
        }
        freezes
    }

    /// Where both answer, the cartridge wins.
    pub(super) fn read_port_io(&mut self, cycle: Cycle, area: Area, address: u16) -> u8 {
        let data = (self.reu.read(cycle, address))
            .or_else(|| self.georam.read(address))
            .unwrap_or_else(|| self.open_bus(cycle));
        self.read_cartridge(cycle, area, address, data)
    }

    pub(super) fn write_port_io(&mut self, cycle: Cycle, area: Area, address: u16, value: u8) {
        if self.reu.rec.is_transferring() {
            return self.lose_write(cycle);
        }
        self.write_cartridge(cycle, area, address, value);
        self.georam.write(address, value);
        if self.reu.answers(address) {
            self.reu.rec.write(cycle, address, value);
            self.note_reu_write(cycle);
        }
    }

    /// A read that the cartridge takes part in, and that is not from plain memory.
    pub(super) fn read_device(&mut self, cycle: Cycle, address: u16) -> u8 {
        let value = match self.map.region(address) {
            Region::Open => self.open_bus(cycle),
            Region::Cartridge(area) if self.memory_beneath(address).is_none() => {
                let value = self.read_cartridge(cycle, area, address, 0xFF);
                // A board can find that it has switched itself off since it was last asked.
                self.memory_beneath(address).unwrap_or(value)
            }
            _ => self.peek_memory(address),
        };
        if has_page(self.mapping.snoops.reads, address) {
            self.read_cartridge(cycle, Area::Snooped, address, value)
        } else {
            value
        }
    }

    /// Shows a write to the port. Returns whether it goes on to where the PLA sends it.
    #[cold]
    pub(super) fn snoop_write(&mut self, cycle: Cycle, address: u16, value: u8) -> bool {
        if self.reu.rec.is_transferring() {
            self.lose_write(cycle);
            return false;
        }
        if address == REU_TRIGGER && self.reu.rec.awaits_trigger() {
            self.reu.rec.start();
            self.note_reu_write(cycle);
        }
        let snoops = self.mapping.snoops;
        if has_page(snoops.writes, address) {
            self.write_cartridge(cycle, Area::Snooped, address, value);
        }
        !has_page(snoops.stolen_writes, address)
    }

    /// The REU does not wait for the second write of a read-modify-write instruction, which goes
    /// nowhere (REU/rmw-trigger).
    fn lose_write(&mut self, cycle: Cycle) {
        self.transfer(cycle, cycle + 1);
    }

    fn read_cartridge(&mut self, cycle: Cycle, area: Area, address: u16, data: u8) -> u8 {
        let value = self
            .cartridge
            .read(&self.memory.cartridge, area, address, cycle, data);
        self.update_mapping(cycle);
        value
    }

    pub(super) fn write_cartridge(&mut self, cycle: Cycle, area: Area, address: u16, value: u8) {
        if self.vic_bank.sees_cartridge() {
            self.run_vic(cycle);
        }
        self.cartridge
            .write(&mut self.memory.cartridge, area, address, value, cycle);
        self.update_mapping(cycle);
    }

    fn update_mapping(&mut self, cycle: Cycle) {
        let mapping = self.cartridge.mapping();
        if mapping == self.mapping {
            return;
        }
        let before = std::mem::replace(&mut self.mapping, mapping);
        if mapping.nmi != before.nmi {
            self.hold_nmi(cycle, mapping.nmi);
        }
        if mapping.snoops != before.snoops {
            self.select_snooped_writes();
        }
        self.map_memory();
        self.select_vic_bank(cycle);
    }

    fn note_reu_write(&mut self, cycle: Cycle) {
        if self.reu.rec.is_transferring() {
            let (_, is_noticed) = self.ba_for_reu(cycle);
            self.reu.rec.sample_ba(is_noticed);
        }
        self.update_reu_lines();
    }

    pub(super) fn update_reu_lines(&mut self) {
        self.select_snooped_writes();
        self.trap_writes();
        let rec = &self.reu.rec;
        if rec.is_transferring() || rec.interrupt().is_asserted() {
            self.stop_at(0);
        }
    }

    pub(super) fn select_snooped_writes(&mut self) {
        let rec = &self.reu.rec;
        let pages = (0..16).filter(|page| self.mapping.snoops.writes >> page & 1 != 0);
        self.snooped_writes = pages.map(|page| 0xF << (4 * page)).sum::<u64>()
            | u64::from(rec.awaits_trigger() || rec.is_transferring()) << (REU_TRIGGER >> 10);
    }
}
