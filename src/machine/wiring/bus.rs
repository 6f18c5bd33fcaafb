//! The processor's bus: the quick way to memory, and the way out of it for everything else.

use zerocopy::IntoBytes;

use super::Board;
use crate::chips::Cycle;
use crate::chips::mos6502::Port;
use crate::chips::vic::BeamRegister;
use crate::machine::pla::{MemoryMap, PortPins, Region, SNOOPED};
use crate::machine::probes::Restart;
use crate::machine::roms;
use crate::machine::sandbox::Origin;

const BANKING: PortPins = PortPins::LORAM
    .union(PortPins::HIRAM)
    .union(PortPins::CHAREN);
/// The port's pins that are high as inputs, and those that nothing pulls either way.
const PULLED_UP: PortPins = BANKING.union(PortPins::TAPE_SENSE);
const FLOATING: PortPins = PortPins::TAPE_WRITE.union(PortPins::NOT_BONDED);

impl Board {
    #[inline(always)]
    pub fn read(&mut self, cycle: Cycle, address: u16) -> u8 {
        match self.plain_byte(address) {
            Some(value) => value,
            None => self.read_chip(cycle, address),
        }
    }

    /// What is at `address`, unless a chip has to see the read.
    #[inline(always)]
    pub(super) fn plain_byte(&self, address: u16) -> Option<u8> {
        let [value] = self.memory.bytes_at(self.map.index(address))?;
        (address >= Port::END).then_some(value)
    }

    /// Reads the zero page or the stack, which are RAM in every map.
    #[inline(always)]
    pub(super) fn read_low(&mut self, cycle: Cycle, address: u16) -> u8 {
        if address >= Port::END {
            self.memory.board[usize::from(address)]
        } else {
            self.read_chip(cycle, address)
        }
    }

    /// The instruction at `address`, if it is in plain memory and clear of the pages' edges, at the
    /// first of which lies the port.
    #[inline(always)]
    pub(super) fn code_at(&self, address: u16) -> Option<u32> {
        let bytes = self.memory.bytes_at(self.map.index(address))?;
        (address.wrapping_add(2) & 0x0FFC != 0).then_some(u32::from_le_bytes(bytes))
    }

    #[inline(always)]
    pub fn write(&mut self, cycle: Cycle, address: u16, value: u8) {
        if !self.write_plainly(address, value) {
            self.write_trapped(cycle, address, value);
        }
    }

    /// Makes the write if it is no more than a store to RAM, and says whether it was.
    #[inline(always)]
    pub(super) fn write_plainly(&mut self, address: u16, value: u8) -> bool {
        let is_plain = address >= Port::END && self.trapped_writes >> (address >> 10) & 1 == 0;
        if is_plain {
            self.memory.board[usize::from(address)] = value;
        }
        is_plain
    }

    /// Whether no chip and no cartridge gets the write, the port apart.
    pub(super) fn writes_to_ram_alone(&self, address: u16) -> bool {
        (self.map.diverted_writes | self.snooped_writes) >> (address >> 10) & 1 == 0
    }

    #[inline(always)]
    pub fn is_built_in(&self, address: u16) -> bool {
        self.built_in_pages >> (address >> 12) & 1 != 0
    }

    /// Whether a program jumps into our firmware, to restart it or where it has no entry point.
    #[inline(always)]
    pub(super) fn is_noteworthy_jump(&self, from: u16, to: u16) -> bool {
        self.is_built_in(to)
            && !self.is_built_in(from)
            && (to == roms::RESET || !roms::is_entry_point(to))
    }

    #[inline(always)]
    pub(super) fn note_jump(&mut self, from: u16, to: u16) {
        if self.is_noteworthy_jump(from, to) {
            self.enter_firmware(to);
        }
    }

    #[cold]
    fn enter_firmware(&mut self, address: u16) {
        if address == roms::RESET {
            self.probes.restart = Some(Restart::Reset);
        } else {
            self.probes.stray_entry.get_or_insert(address);
        }
    }

    #[cold]
    #[inline(never)]
    fn read_chip(&mut self, cycle: Cycle, address: u16) -> u8 {
        if self.chips.turbo.is_on()
            && self.map.region(address) == Region::Io
            && let Some(value) = self.tell_turbo_of_read(cycle, address)
        {
            return value;
        }
        if let Some(register) = self.beam_register(address)
            && let Some(value) = self.chips.vic.read_beam(cycle, register)
        {
            return value;
        }
        self.read_any_chip(cycle, address)
    }

    #[inline(always)]
    pub(super) fn beam_register(&self, address: u16) -> Option<BeamRegister> {
        match (address.to_le_bytes(), self.map.region(address)) {
            ([register, 0xD0], Region::Io) => BeamRegister::at(register),
            _ => None,
        }
    }

    #[inline(never)]
    fn read_any_chip(&mut self, cycle: Cycle, address: u16) -> u8 {
        match self.map.region(address) {
            Region::Io => self.read_io(cycle, address),
            _ if address < Port::END => {
                self.probes.activity.port_reads += 1;
                self.read_port(cycle, address)
            }
            _ => self.read_device(cycle, address),
        }
    }

    pub fn peek(&self, now: Cycle, address: u16) -> u8 {
        if address < Port::END {
            self.read_port(now, address)
        } else if self.map.region(address) == Region::Io {
            self.peek_io(address)
        } else {
            self.peek_memory(address)
        }
    }

    /// The byte in RAM or ROM at `address`, or ones where there is neither.
    pub(super) fn peek_memory(&self, address: u16) -> u8 {
        self.memory_beneath(address).unwrap_or(0xFF)
    }

    /// The same whether or not the cartridge snoops there.
    pub(super) fn memory_beneath(&self, address: u16) -> Option<u8> {
        self.memory
            .as_bytes()
            .get(self.map.index(address) & !SNOOPED)
            .copied()
    }

    #[cold]
    #[inline(never)]
    fn write_trapped(&mut self, cycle: Cycle, address: u16, value: u8) {
        if address < Port::END {
            return self.write_port(cycle, address, value);
        }
        if self.snooped_writes >> (address >> 10) & 1 != 0
            && !self.snoop_write(cycle, address, value)
        {
            return;
        }
        if self.map.diverted_writes >> (address >> 10) & 1 == 0 {
            return self.write_ram(cycle, address, value);
        }
        match self.map.region(address) {
            Region::Io => self.write_io(cycle, address, value),
            Region::Cartridge(area) => self.write_cartridge(cycle, area, address, value),
            _ => {}
        }
    }

    fn read_port(&self, cycle: Cycle, address: u16) -> u8 {
        let inputs = PULLED_UP - self.tape_inputs();
        self.chips
            .port
            .read(cycle, address, inputs.bits(), FLOATING.bits())
    }

    /// The 6510 keeps the value to itself, so the RAM beneath gets what the VIC left on the bus
    /// (general/ram0001).
    #[inline(never)]
    fn write_port(&mut self, cycle: Cycle, address: u16, value: u8) {
        self.memory.board[usize::from(address)] = self.open_bus(cycle);
        let (tape_outputs, banking) = (self.tape_outputs(), self.banking_pins());
        self.chips.port.write(cycle, address, value);
        self.probes.activity.port_writes += 1;
        self.drive_datasette(cycle, tape_outputs);
        if self.banking_pins() != banking {
            self.map_memory();
        }
    }

    fn banking_pins(&self) -> PortPins {
        PortPins::from_bits_retain(self.chips.port.levels(PULLED_UP.bits())) & BANKING
    }

    pub fn origin(&self) -> Origin<'_> {
        Origin {
            memory: &self.memory,
            mapping: self.mapping,
            port: &self.chips.port,
            port_inputs: PULLED_UP - self.tape_inputs(),
            vic: &self.chips.vic,
            cias: &self.chips.cias,
            colour_ram: &self.chips.colour_ram,
        }
    }

    pub(super) fn map_memory(&mut self) {
        self.map = MemoryMap::new(self.banking_pins(), self.mapping);
        self.map.snoop(self.mapping.snoops.reads);
        let pages = self.map.firmware_pages.into_iter().zip(self.built_in);
        self.built_in_pages = pages
            .map(|(pages, built_in)| pages * u16::from(built_in))
            .sum();
        self.trap_writes();
    }

    pub(super) fn trap_writes(&mut self) {
        let watched = if self.shortcuts {
            self.vic_bank.watched
        } else {
            !0
        };
        self.trapped_writes = self.map.diverted_writes | self.snooped_writes | watched;
    }
}
