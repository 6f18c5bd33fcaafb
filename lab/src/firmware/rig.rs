//! A machine that is started, typed on and called into from outside.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use breadbin::chips::mos6502::Registers;
use breadbin::machine::{Machine, Roms, Settings, Standard};
use breadbin::media::disk::Disk;
use breadbin::play::KEY_COUNT;

use crate::text;

/// Where calls return to: a NOP, so that RTI may land there too, and then a jump to itself.
const LANDING: u16 = 0xCFFC;
pub const RETURNED: u16 = LANDING + 1;
const NOP: u8 = 0xEA;
const JMP: u8 = 0x4C;

const STACK: usize = 0x0100;
const WAITING_FOR_KEY: RangeInclusive<u16> = 0xE5CD..=0xE5D5;
const RESET_ENTERS_BASIC: u16 = 0xFCFF;

const BOOT_CYCLES: u64 = 3_000_000;
/// Short against a line of output, and long against the cost of a slice.
const SLICE: u64 = 500;

pub struct Rig {
    pub machine: Machine,
    /// The cycles after which a call or typing is given up.
    pub patience: u64,
}

pub struct Snapshot {
    state: Vec<u8>,
    disk: Option<Disk>,
}

#[derive(Clone, Copy)]
pub struct Return {
    pub registers: Registers,
    /// From the routine's first instruction to the end of its last.
    pub cycles: u64,
}

impl Rig {
    /// A machine that has just been switched on.
    pub fn new(roms: &Roms, standard: Standard) -> Self {
        let settings = Settings {
            standard,
            ..Settings::default()
        };
        Self {
            machine: Machine::new(settings, roms, None).expect("there is no cartridge to refuse"),
            patience: BOOT_CYCLES,
        }
    }

    /// A machine whose KERNAL has started, and is about to start BASIC. Its RAM began all zero.
    pub fn before_basic(roms: &Roms, standard: Standard) -> Self {
        let mut rig = Self::new(roms, standard);
        rig.machine.ram_mut().fill(0);
        let started = rig.step_until(|pc| pc == RESET_ENTERS_BASIC);
        assert!(started.is_some(), "the KERNAL does not start");
        rig
    }

    /// A machine at the READY prompt.
    pub fn boot(roms: &Roms, standard: Standard) -> Self {
        let mut rig = Self::before_basic(roms, standard);
        assert!(rig.type_petscii(&[]), "BASIC does not start");
        rig
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            state: self.machine.snapshot(),
            disk: self.machine.disk(8).cloned(),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        let loaded = self.machine.restore(&snapshot.state);
        loaded.expect("a machine takes its own state");
        self.machine.exchange_disk(8, snapshot.disk.clone());
        self.machine.exchange_tape(None);
        self.machine.take_recording();
    }

    /// Types through the key buffer, and says whether the editor then came to wait for more.
    pub fn type_petscii(&mut self, keys: &[u8]) -> bool {
        let mut untyped = VecDeque::from(keys.to_vec());
        let end = self.machine.clock() + self.patience;
        while self.machine.clock() < end {
            let pc = self.machine.registers().pc;
            if self.machine.ram()[KEY_COUNT] == 0 && WAITING_FOR_KEY.contains(&pc) {
                if untyped.is_empty() {
                    // Lets the loop go round, so that it has switched the cursor on.
                    self.machine.run_slice(SLICE);
                    return true;
                }
                text::fill_keyboard_buffer(self.machine.ram_mut(), &mut untyped);
            }
            self.machine.run_slice(SLICE);
        }
        false
    }

    /// Runs until a call has returned, and a little longer. That is quicker than stepping.
    pub fn run_to_return(&mut self) -> Option<Registers> {
        let end = self.machine.clock() + self.patience;
        while self.machine.clock() < end {
            self.machine.run_slice(SLICE);
            let registers = self.machine.registers();
            if registers.pc == RETURNED {
                return Some(registers);
            }
        }
        None
    }

    /// Jumps to `address` with a way back to [`RETURNED`] on the stack, and `pushed` on top of it.
    pub fn enter(&mut self, address: u16, mut registers: Registers, pushed: &[u8]) {
        let ram = self.machine.ram_mut();
        let [low, high] = RETURNED.to_le_bytes();
        ram[usize::from(LANDING)..][..4].copy_from_slice(&[NOP, JMP, low, high]);
        for &byte in LANDING.to_be_bytes().iter().chain(pushed) {
            ram[STACK + usize::from(registers.s)] = byte;
            registers.s = registers.s.wrapping_sub(1);
        }
        registers.pc = address;
        self.machine.set_registers(registers);
    }

    /// Runs an instruction at a time, until the next one's address is `wanted`.
    pub fn step_until(&mut self, wanted: impl Fn(u16) -> bool) -> Option<Return> {
        let start = self.machine.clock();
        loop {
            let (registers, cycles) = (self.machine.registers(), self.machine.clock() - start);
            if wanted(registers.pc) {
                return Some(Return { registers, cycles });
            }
            if cycles > self.patience {
                return None;
            }
            self.machine.run_slice(1);
        }
    }

    pub fn screen_text(&self) -> String {
        text::screen(self.machine.ram())
    }
}
