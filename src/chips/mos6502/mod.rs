//! The NMOS 6502, which is the heart of the C64's 6510 and of the drives.
//!
//! It runs whole instructions until the bus's deadline. Every cycle is a bus access, dummy ones
//! included, and carries its number, so that the chips behind the bus can catch up when touched.

mod addressing;
mod arithmetic;
mod control;
mod execution;
mod opcodes;
mod port;
#[cfg(test)]
mod tests;
mod unstable;
mod watcher;

use bitflags::bitflags;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, TryFromBytes};

use super::Cycle;
use crate::state::{Part, Tag};
use execution::{Execution, OddPolls};
pub use port::Port;
pub use watcher::{Step, Watcher};

/// What the processor is wired to.
pub trait Bus {
    /// The first cycle from `cycle` on in which RDY lets the read of `address` finish.
    fn ready(&mut self, cycle: Cycle, address: u16) -> Cycle;

    fn read(&mut self, cycle: Cycle, address: u16) -> u8;

    /// Reads the zero page or the stack, which a bus may reach more quickly.
    #[inline(always)]
    fn read_low(&mut self, cycle: Cycle, address: u16) -> u8 {
        self.read(cycle, address)
    }

    /// Reads the next byte of the instruction that [`Self::goes_on`] was last asked about.
    #[inline(always)]
    fn read_code(&mut self, cycle: Cycle, address: u16) -> u8 {
        self.read(cycle, address)
    }

    fn write(&mut self, cycle: Cycle, address: u16, value: u8);

    /// The processor stops at the first instruction boundary at or after this cycle.
    fn deadline(&self) -> Cycle;

    /// Whether the instruction at `pc` may begin in `cycle`.
    #[inline(always)]
    fn goes_on(&mut self, cycle: Cycle, _pc: u16) -> bool {
        cycle < self.deadline()
    }

    /// The I flag was cleared: a bus that holds IRQ low must bring its deadline forward.
    fn irq_unmasked(&mut self);

    /// Takes the NMI edge that came in or before `cycle`, if there was one.
    fn take_nmi(&mut self, cycle: Cycle) -> bool;

    /// Whether the SO pin has fallen since V was last read or replaced, which happens in `cycle`.
    fn take_overflow(&mut self, _cycle: Cycle) -> bool {
        false
    }

    /// An instruction gives V a new value in `cycle`.
    fn overflow_replaced(&mut self, _cycle: Cycle) {}

    /// What the instruction does depends on whether RDY has held it up.
    fn heeds_stall(&mut self) {}

    /// An RTI has ended before `cycle`, and left S at `stack`.
    fn returned(&mut self, _cycle: Cycle, _stack: u8) {}

    /// A JMP or JSR at or around `from` has gone to `to`.
    fn jumped(&mut self, _from: u16, _to: u16) {}

    /// A BRK has been run.
    fn broke(&mut self) {}

    /// A branch or JMP has gone back to `pc`. Says whether [`Self::jumped_back`] is to be told.
    #[inline(always)]
    fn watches_loop(&mut self, _pc: u16, _x: u8, _y: u8) -> bool {
        true
    }

    /// Gives `cycle`, or a later one that finds the processor the same.
    #[inline(always)]
    fn jumped_back(&mut self, cycle: Cycle, _registers: Registers) -> Cycle {
        cycle
    }
}

/// For [`Bus::read_code`], where a bus has fetched the instruction in one piece.
#[inline(always)]
pub fn next_byte(code: &mut u32) -> u8 {
    let byte = *code as u8;
    *code >>= 8;
    byte
}

bitflags! {
    /// The bits of the status register P.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Status: u8 {
        const CARRY = 0x01;
        const ZERO = 0x02;
        const IRQ_DISABLE = 0x04;
        const DECIMAL = 0x08;
        /// Exists only on the stack, where it tells BRK and PHP from an interrupt.
        const BREAK = 0x10;
        const ALWAYS_SET = 0x20;
        const OVERFLOW = 0x40;
        const NEGATIVE = 0x80;
    }
}

/// The registers that a program sees.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout,
)]
#[cfg_attr(test, derive(Fields))]
#[repr(C, packed)]
pub struct Registers {
    pub pc: u16,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    pub p: u8,
}

/// When the last instruction sampled the interrupt pins, and whether it would heed IRQ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poll {
    pub nmi_cycle: Cycle,
    pub irq_cycle: Cycle,
    pub irq_masked: bool,
}

impl Poll {
    /// After BRK or an interrupt the handler's first instruction always runs.
    const NONE: Self = Self {
        nmi_cycle: 0,
        irq_cycle: 0,
        irq_masked: true,
    };
}

/// What the processor does at the next instruction boundary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(u8)]
pub enum Next {
    Reset,
    Instruction,
    Interrupt,
    Jam,
}

/// The processor between two instructions.
#[derive(Clone, Debug, PartialEq, Eq, TryFromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct Mos6502 {
    clock: Cycle,
    registers: Registers,
    next: Next,
}

impl Part for Mos6502 {
    const TAG: Tag = *b"6510";
}

impl Mos6502 {
    /// A processor that comes out of reset in `cycle`.
    #[must_use]
    pub fn new(cycle: Cycle) -> Self {
        Self {
            clock: cycle,
            next: Next::Reset,
            // Reset's three false pushes take S to $FF (CPU/cpuport/initvalue).
            registers: Registers {
                s: 2,
                p: (Status::ALWAYS_SET | Status::IRQ_DISABLE).bits(),
                ..Registers::default()
            },
        }
    }

    /// The cycle of the next bus access.
    #[must_use]
    pub fn clock(&self) -> Cycle {
        self.clock
    }

    #[must_use]
    pub fn registers(&self) -> Registers {
        self.registers
    }

    #[must_use]
    pub fn is_jammed(&self) -> bool {
        self.next == Next::Jam
    }

    #[must_use]
    pub fn is_at_instruction(&self) -> bool {
        self.next == Next::Instruction
    }

    /// Whether IRQ can reach the processor.
    #[must_use]
    pub fn heeds_irq(&self) -> bool {
        !Status::from_bits_retain(self.registers.p).contains(Status::IRQ_DISABLE)
    }

    /// Has the interrupt sequence come next, since the last [`Poll`] found a pin low.
    pub fn interrupt(&mut self) {
        self.next = Next::Interrupt;
    }

    /// Another master has had the bus before `cycle`.
    pub fn halt_until(&mut self, cycle: Cycle) {
        self.clock = cycle;
    }

    /// Sets the registers and has an instruction come next, whatever was pending.
    pub fn resume_with(&mut self, registers: Registers) {
        self.registers = registers;
        self.next = Next::Instruction;
    }

    /// Lets `cycles` pass that leave the processor as it is now.
    pub fn skip(&mut self, cycles: u64) {
        self.clock += cycles;
    }

    /// Runs at least one instruction or interrupt sequence, and on to the bus's deadline.
    #[inline(always)]
    pub fn run<B: Bus>(&mut self, bus: &mut B) -> Poll {
        let mut odd_polls = OddPolls::NONE;
        // They are rarely read, and would take registers from the loop if the compiler could see that.
        let mut execution = Execution::resume(self, bus, std::hint::black_box(&mut odd_polls));
        match self.next {
            Next::Reset => execution.reset(),
            Next::Interrupt => execution.interrupt(),
            Next::Jam => {
                self.clock = bus.deadline().max(self.clock + 1);
                return Poll::NONE;
            }
            Next::Instruction => {}
        }
        if self.next == Next::Instruction || !execution.is_due() {
            execution.run();
        }
        let poll = execution.last_poll();
        *self = execution.suspend();
        poll
    }
}
