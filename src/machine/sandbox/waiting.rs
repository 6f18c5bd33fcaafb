//! Finds the loops in which a sandbox's program only waits. Unlike the machine's idle skip it need not
//! be exact, so it takes loops that call routines and poll the chips too, and those that count time away.

use crate::chips::Cycle;
use crate::chips::mos6502::{Mos6502, Registers};

/// A loop with more jumps back within it than this is not found.
const LONGEST_LOOP: u8 = 128;

const DEX: u8 = 0xCA;
const DEY: u8 = 0x88;
const BNE_TO_THE_BYTE_BEFORE: [u8; 2] = [0xD0, 0xFD];
const CYCLES_PER_COUNT: Cycle = 5;

/// Whether `code` only counts X or Y down to zero.
#[inline(always)]
pub fn is_delay(code: [u8; 3]) -> bool {
    matches!(code, [DEX | DEY, branch @ ..] if branch == BNE_TO_THE_BYTE_BEFORE)
}

/// Takes a processor that is at such `code` to its last count, or as far as `deadline`.
pub fn skip_delay(cpu: &mut Mos6502, code: [u8; 3], deadline: Cycle) {
    let mut registers = cpu.registers();
    let count = match code[0] {
        DEX => &mut registers.x,
        _ => &mut registers.y,
    };
    let room = deadline.saturating_sub(cpu.clock()) / CYCLES_PER_COUNT;
    let skipped = room.min(count.wrapping_sub(1).into());
    *count = count.wrapping_sub(skipped as u8);
    cpu.resume_with(registers);
    cpu.skip(skipped * CYCLES_PER_COUNT);
}

pub enum For {
    /// The beam or a timer.
    Time,
    /// An interrupt, or other input.
    Event,
}

#[derive(Default)]
pub struct Waiting {
    /// A sum over the changes to RAM, which comes back when they are undone.
    memory: u32,
    /// That sum and the registers at an earlier jump back, which is kept ever longer (Brent's method).
    mark: (u32, Registers),
    jumps: u8,
    patience: u8,
    /// Since the mark.
    pub watches_time: bool,
}

impl Waiting {
    pub fn begin_anew(&mut self) {
        *self = Self::default();
    }

    #[inline(always)]
    pub fn note_write(&mut self, address: u16, old: u8, new: u8) {
        let weight = u32::from(address).wrapping_mul(0x9E37_79B1).swap_bytes() | 1;
        let change = u32::from(new).wrapping_sub(old.into());
        self.memory = self.memory.wrapping_add(change.wrapping_mul(weight));
    }

    #[inline(always)]
    pub fn jumped_back(&mut self, registers: Registers) -> Option<For> {
        let (memory, marked) = self.mark;
        if { marked.pc } == { registers.pc } && memory == self.memory {
            // A loop that watches the time has it in A and the flags.
            let (a, p) = (marked.a, marked.p);
            if self.watches_time && marked == (Registers { a, p, ..registers }) {
                (self.jumps, self.watches_time) = (0, false);
                self.mark.1 = registers;
                return Some(For::Time);
            } else if marked == registers {
                return Some(For::Event);
            }
        }
        self.jumps += 1;
        if self.jumps > self.patience {
            self.mark = (self.memory, registers);
            (self.jumps, self.watches_time) = (0, false);
            self.patience = (2 * self.patience + 1) % LONGEST_LOOP;
        }
        None
    }
}
