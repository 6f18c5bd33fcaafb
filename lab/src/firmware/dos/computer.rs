//! The C64's side of the serial bus, through the KERNAL's calls.

use breadbin::chips::mos6502::Registers;
use breadbin::machine::Output;

use crate::firmware::jump_table::{ACPTR, CIOUT, LISTEN, SECOND, TALK, TKSA, UNLISTEN, UNTALK};
use crate::firmware::rig::{RETURNED, Rig};

const STATUS: usize = 0x90;

pub const DATA: u8 = 0x60;
pub const CLOSE: u8 = 0xE0;
pub const OPEN: u8 = 0xF0;
pub const COMMANDS: u8 = 15;

const LONGEST_MEMORY_WRITE: usize = 32;
/// Longer than formatting takes.
const PATIENCE: u64 = 150_000_000;
/// The pause after a call grows with the call, as a slice costs the same however short it is.
const SHORTEST_SLICE: u64 = 150;
const LONGEST_SLICE: u64 = 20_000;

/// The KERNAL waits for the drive in vain.
pub struct Hang;

pub struct Computer<'rig> {
    pub rig: &'rig mut Rig,
    pub device: u8,
}

impl Computer<'_> {
    fn run(&mut self, cycles: u64) {
        if self.rig.machine.run_slice(cycles) {
            self.rig.machine.begin_frame(Output::NONE);
        }
    }

    fn call(&mut self, address: u16, a: u8) -> Result<u8, Hang> {
        let registers = Registers {
            a,
            s: 0xF0,
            ..Registers::default()
        };
        self.rig.enter(address, registers, &[]);
        let start = self.rig.machine.clock();
        while self.rig.machine.registers().pc != RETURNED {
            let spent = self.rig.machine.clock() - start;
            if spent > PATIENCE {
                return Err(Hang);
            }
            self.run((spent / 4).clamp(SHORTEST_SLICE, LONGEST_SLICE));
        }
        Ok(self.rig.machine.registers().a)
    }

    pub fn wait(&mut self, frames: usize) {
        for _ in 0..frames {
            self.rig.machine.run_frame(Output::NONE);
        }
    }

    /// The KERNAL's ST.
    pub fn status(&self) -> u8 {
        self.rig.machine.ram()[STATUS]
    }

    pub fn send(&mut self, secondary: u8, bytes: &[u8]) -> Result<(), Hang> {
        self.rig.machine.ram_mut()[STATUS] = 0;
        self.call(LISTEN, self.device)?;
        self.call(SECOND, secondary)?;
        for &byte in bytes {
            self.call(CIOUT, byte)?;
        }
        self.call(UNLISTEN, 0).map(drop)
    }

    /// Up to `most` bytes, or to the first that sets ST.
    pub fn receive(&mut self, channel: u8, most: usize) -> Result<Vec<u8>, Hang> {
        self.rig.machine.ram_mut()[STATUS] = 0;
        self.call(TALK, self.device)?;
        if self.status() == 0 {
            self.call(TKSA, DATA | channel)?;
        }
        let mut bytes = Vec::new();
        while bytes.len() < most && self.status() == 0 {
            bytes.push(self.call(ACPTR, 0)?);
        }
        self.call(UNTALK, 0)?;
        Ok(bytes)
    }

    pub fn write_memory(&mut self, start: u16, bytes: &[u8]) -> Result<(), Hang> {
        let addresses = (start..).step_by(LONGEST_MEMORY_WRITE);
        for (address, part) in addresses.zip(bytes.chunks(LONGEST_MEMORY_WRITE)) {
            let length = &part.len().to_le_bytes()[..1];
            let command = [b"M-W", &address.to_le_bytes()[..], length, part].concat();
            self.send(DATA | COMMANDS, &command)?;
        }
        Ok(())
    }

    pub fn read_memory(&mut self, address: u16, count: u8) -> Result<Vec<u8>, Hang> {
        let command = [b"M-R", &address.to_le_bytes()[..], &[count]].concat();
        self.send(DATA | COMMANDS, &command)?;
        self.receive(COMMANDS, count.into())
    }
}
