//! Answers one LOAD with a program that is on no disk, or that the KERNAL would load into the chips.
//!
//! The hook stands in for the KERNAL's routine as a fast loader would. BASIC does its own work
//! before and after, so the machine is left as by a real LOAD, and files that start themselves do.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::chips::mos6502::Status;
use crate::machine::Machine;
use crate::media::prg::{BASIC_START, Program, Start};
use crate::play::kernal::{END_ADDRESS, SECONDARY_ADDRESS, STACK, STATUS};

const END_OF_FILE: u8 = 0x40;
const LOAD_CHANNEL: u8 = 0x60;
const DEVICE: usize = 0xBA;
const DRIVE: u8 = 8;
const LOAD_VECTOR: usize = 0x0330;

/// What the serial routines leave in the chips: timer B has run once as their time-out, and the bus
/// is released (C64/autostart/defaults).
const AFTER_SERIAL_TRAFFIC: [(u16, u8); 3] = [(0xDC07, 0x04), (0xDC0F, 0x18), (0xDD00, 0xC7)];

/// The tape buffer.
const HOOK: u16 = 0x033C;
const HOOK_WAITS_AT: u16 = HOOK + 8;
#[rustfmt::skip]
const HOOK_CODE: [u8; 11] = [
    0x85, 0x93,       // STA io_verifying
    0x20, 0xAF, 0xF5, // JSR: SEARCHING FOR
    0x20, 0xD2, 0xF5, // JSR: LOADING
    0x4C, HOOK_WAITS_AT.to_le_bytes()[0], HOOK_WAITS_AT.to_le_bytes()[1], // JMP to itself
];

/// What the hook has displaced.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct LoadHook {
    vector: [u8; 2],
    code: [u8; HOOK_CODE.len()],
}

impl LoadHook {
    pub fn install(ram: &mut [u8]) -> Self {
        let mut hook = Self {
            vector: HOOK.to_le_bytes(),
            code: HOOK_CODE,
        };
        hook.exchange(ram);
        hook
    }

    fn exchange(&mut self, ram: &mut [u8]) {
        ram[LOAD_VECTOR..][..2].swap_with_slice(&mut self.vector);
        ram[HOOK.into()..][..HOOK_CODE.len()].swap_with_slice(&mut self.code);
    }

    /// Once the processor waits in the hook, removes it and returns from LOAD with the program.
    pub fn serve(&mut self, machine: &mut Machine, program: &Program) -> bool {
        let mut registers = machine.registers();
        if registers.pc != HOOK_WAITS_AT {
            return false;
        }
        let ram = machine.ram_mut();
        self.exchange(ram);
        [registers.x, registers.y] = place(ram, program);
        registers.p &= !Status::CARRY.bits();
        let return_address = [(); 2].map(|()| {
            registers.s = registers.s.wrapping_add(1);
            ram[STACK + usize::from(registers.s)]
        });
        registers.pc = u16::from_le_bytes(return_address).wrapping_add(1);
        machine.set_registers(registers);
        for (register, value) in AFTER_SERIAL_TRAFFIC {
            machine.poke(register, value);
        }
        true
    }
}

/// Does to RAM what LOAD does, but also under the I/O area. Returns the end address.
pub fn place(ram: &mut [u8], program: &Program) -> [u8; 2] {
    let start = usize::from(match program.start() {
        Start::MovedBasic => BASIC_START,
        _ => program.address(),
    });
    let end = ram.len().min(start + program.bytes().len());
    let [low, high, ..] = end.to_le_bytes();
    ram[STATUS] = END_OF_FILE;
    ram[SECONDARY_ADDRESS] = LOAD_CHANNEL;
    ram[DEVICE] = DRIVE;
    ram[END_ADDRESS..][..2].copy_from_slice(&[low, high]);
    ram[start..end].copy_from_slice(&program.bytes()[..end - start]);
    [low, high]
}
