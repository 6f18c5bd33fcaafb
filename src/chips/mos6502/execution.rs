//! The processor while it runs: its registers in the host's, and its single cycles.

use super::{Bus, Mos6502, Next, Poll, Registers, Status};
use crate::chips::Cycle;

const STACK: u16 = 0x0100;

/// Lives only inside [`Mos6502::run`], where every method is inlined so that no field needs memory.
pub struct Execution<'bus, B> {
    pub bus: &'bus mut B,
    pub clock: Cycle,
    pub pc: u16,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    pub carry: bool,
    /// The last result: Z is set if its low byte is zero, and N if either byte is negative.
    result: u16,
    /// I, D and V.
    pub flags: Status,
    pub jammed: bool,
    odd_polls: &'bus mut OddPolls,
}

/// The latest polls that were not the usual one, each with the cycle after its instruction.
pub struct OddPolls {
    /// One that was only early, which is common and has to be cheap.
    early: (Cycle, Cycle),
    other: (Poll, Cycle),
}

impl OddPolls {
    pub const NONE: Self = Self {
        early: (0, 0),
        other: (Poll::NONE, 0),
    };
}

impl<'bus, B: Bus> Execution<'bus, B> {
    #[inline(always)]
    pub fn resume(cpu: &Mos6502, bus: &'bus mut B, odd_polls: &'bus mut OddPolls) -> Self {
        let Registers { pc, a, x, y, s, p } = cpu.registers;
        let mut execution = Self {
            bus,
            clock: cpu.clock,
            pc,
            a,
            x,
            y,
            s,
            carry: false,
            result: 0,
            flags: Status::empty(),
            jammed: false,
            odd_polls,
        };
        execution.set_status(p);
        execution
    }

    #[inline(always)]
    pub fn registers(&self) -> Registers {
        Registers {
            pc: self.pc,
            a: self.a,
            x: self.x,
            y: self.y,
            s: self.s,
            p: self.status().bits(),
        }
    }

    #[inline(always)]
    pub fn suspend(self) -> Mos6502 {
        Mos6502 {
            clock: self.clock,
            registers: self.registers(),
            next: if self.jammed {
                Next::Jam
            } else {
                Next::Instruction
            },
        }
    }

    #[inline(always)]
    pub fn is_due(&mut self) -> bool {
        !self.bus.goes_on(self.clock, self.pc)
    }

    /// Runs instructions until one ends at or after the deadline.
    #[inline(always)]
    pub fn run(&mut self) {
        while self.instruction() && !self.is_due() {}
    }

    /// The instruction that ends now has polled in a way of its own.
    #[inline(always)]
    pub fn end_with(&mut self, poll: Poll) {
        self.odd_polls.other = (poll, self.clock);
    }

    /// The branch that ends now has polled as usual, but in `cycle`.
    #[inline(always)]
    pub fn end_branch(&mut self, cycle: Cycle) {
        self.odd_polls.early = (cycle, self.clock);
    }

    #[inline(always)]
    pub fn last_poll(&self) -> Poll {
        match (self.odd_polls.early, self.odd_polls.other) {
            (_, (poll, end)) if end == self.clock => poll,
            ((cycle, end), _) if end == self.clock => self.poll_in(cycle),
            _ => self.poll(),
        }
    }

    /// The usual poll: the pins as they were in the last cycle but one.
    #[inline(always)]
    pub fn poll(&self) -> Poll {
        self.poll_in(self.clock - 2)
    }

    #[inline(always)]
    fn poll_in(&self, cycle: Cycle) -> Poll {
        Poll {
            nmi_cycle: cycle,
            irq_cycle: cycle,
            irq_masked: self.flags.contains(Status::IRQ_DISABLE),
        }
    }

    #[inline(always)]
    pub fn status(&self) -> Status {
        let mut status = self.flags | Status::ALWAYS_SET;
        status.set(Status::CARRY, self.carry);
        status.set(Status::ZERO, self.is_zero());
        status.set(Status::NEGATIVE, self.is_negative());
        status
    }

    #[inline(always)]
    pub fn set_status(&mut self, bits: u8) {
        let status = Status::from_bits_retain(bits);
        self.flags = status & (Status::IRQ_DISABLE | Status::DECIMAL | Status::OVERFLOW);
        self.carry = status.contains(Status::CARRY);
        self.set_nz_apart(bits, u8::from(!status.contains(Status::ZERO)));
    }

    /// V, which the SO pin may have set in the meantime.
    #[inline(always)]
    pub fn overflow(&mut self) -> bool {
        if self.bus.take_overflow(self.clock - 1) {
            self.flags.insert(Status::OVERFLOW);
        }
        self.flags.contains(Status::OVERFLOW)
    }

    #[inline(always)]
    pub fn replace_overflow(&mut self, overflow: bool) {
        self.bus.overflow_replaced(self.clock - 1);
        self.flags.set(Status::OVERFLOW, overflow);
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.result as u8 == 0
    }

    #[inline(always)]
    pub fn is_negative(&self) -> bool {
        self.result & 0x8080 != 0
    }

    /// Sets N and Z from `value`, and passes it on.
    #[inline(always)]
    pub fn set_nz(&mut self, value: u8) -> u8 {
        self.result = u16::from(value);
        value
    }

    #[inline(always)]
    pub fn set_nz_apart(&mut self, for_n: u8, for_z: u8) {
        self.result = u16::from_le_bytes([u8::from(for_z != 0), for_n]);
    }

    /// A read cycle, and whether RDY held it up.
    #[inline(always)]
    pub fn read_noting_stall(&mut self, address: u16) -> (u8, bool) {
        let cycle = self.bus.ready(self.clock, address);
        let stalled = cycle != self.clock;
        self.clock = cycle + 1;
        (self.bus.read(cycle, address), stalled)
    }

    #[inline(always)]
    pub fn read(&mut self, address: u16) -> u8 {
        self.read_noting_stall(address).0
    }

    /// A read cycle in the zero page or the stack.
    #[inline(always)]
    pub fn read_low(&mut self, address: u16) -> u8 {
        let cycle = self.bus.ready(self.clock, address);
        self.clock = cycle + 1;
        self.bus.read_low(cycle, address)
    }

    /// A write cycle. RDY does not stop those.
    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        self.bus.write(self.clock, address, value);
        self.clock += 1;
    }

    /// A read cycle at PC, within the instruction's first three bytes and before any write.
    #[inline(always)]
    fn read_code(&mut self) -> u8 {
        let cycle = self.bus.ready(self.clock, self.pc);
        self.clock = cycle + 1;
        self.bus.read_code(cycle, self.pc)
    }

    #[inline(always)]
    pub fn fetch(&mut self) -> u8 {
        let value = self.read_code();
        self.pc = self.pc.wrapping_add(1);
        value
    }

    #[inline(always)]
    pub fn fetch_address(&mut self) -> u16 {
        u16::from_le_bytes([self.fetch(), self.fetch()])
    }

    /// The second cycle of a one-byte instruction, which reads the next byte and drops it.
    #[inline(always)]
    pub fn idle(&mut self) {
        self.read_code();
    }

    #[inline(always)]
    pub fn read_stack(&mut self) -> u8 {
        self.read_low(STACK | u16::from(self.s))
    }

    #[inline(always)]
    pub fn push(&mut self, value: u8) {
        self.write(STACK | u16::from(self.s), value);
        self.s = self.s.wrapping_sub(1);
    }

    #[inline(always)]
    pub fn pull(&mut self) -> u8 {
        self.s = self.s.wrapping_add(1);
        self.read_stack()
    }
}
