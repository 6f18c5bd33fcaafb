//! Jumps, the stack, interrupts, and the instructions that poll for interrupts in their own way.

use super::addressing::without_carry;
use super::execution::Execution;
use super::{Bus, Poll, Status};

const NMI_VECTOR: u16 = 0xFFFA;
const RESET_VECTOR: u16 = 0xFFFC;
const IRQ_VECTOR: u16 = 0xFFFE;

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub fn branch(&mut self, taken: bool) {
        let offset = self.fetch().cast_signed();
        if taken {
            let polled = self.poll().irq_cycle;
            self.idle();
            let target = self.pc.wrapping_add_signed(offset.into());
            let early = without_carry(self.pc, target);
            if early == target {
                // A taken branch that stays on its page does not poll again (interrupts/branchquirk).
                self.end_branch(polled);
            } else {
                self.read(early);
            }
            self.pc = target;
            if offset < 0 {
                self.close_loop();
            }
        }
    }

    #[inline(always)]
    fn close_loop(&mut self) {
        if self.bus.watches_loop(self.pc, self.x, self.y) {
            let registers = self.registers();
            self.clock = self.bus.jumped_back(self.clock, registers);
        }
    }

    #[inline(always)]
    pub fn branch_on_overflow(&mut self, wanted: bool) {
        let taken = self.overflow() == wanted;
        self.branch(taken);
    }

    #[inline(always)]
    fn jump(&mut self, target: u16) {
        self.bus.jumped(self.pc.wrapping_sub(1), target);
        self.pc = target;
    }

    /// The two bytes at `address`, which never lie on two pages.
    #[inline(always)]
    fn vector(&mut self, address: u16) -> u16 {
        let second = without_carry(address, address.wrapping_add(1));
        u16::from_le_bytes([self.read(address), self.read(second)])
    }

    #[inline(always)]
    fn push_pc(&mut self) {
        let [low, high] = self.pc.to_le_bytes();
        self.push(high);
        self.push(low);
    }

    #[inline(always)]
    pub fn jmp(&mut self) {
        let target = self.fetch_address();
        let goes_back = target < self.pc;
        self.jump(target);
        if goes_back {
            self.close_loop();
        }
    }

    #[inline(always)]
    pub fn jmp_indirect(&mut self) {
        let pointer = self.fetch_address();
        let target = self.vector(pointer);
        self.jump(target);
    }

    /// The target's high byte is read last, after the pushes may have changed it (CPU/jsrselfmod).
    #[inline(always)]
    pub fn jsr(&mut self) {
        let low = self.fetch();
        self.read_stack();
        self.push_pc();
        let high = self.read(self.pc);
        self.jump(u16::from_le_bytes([low, high]));
    }

    /// The two cycles before an instruction's first pull.
    #[inline(always)]
    fn prepare_to_pull(&mut self) {
        self.idle();
        self.read_stack();
    }

    #[inline(always)]
    pub fn rts(&mut self) {
        self.prepare_to_pull();
        self.pc = u16::from_le_bytes([self.pull(), self.pull()]);
        self.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
    }

    #[inline(always)]
    fn pull_status(&mut self) {
        self.prepare_to_pull();
        let status = self.pull();
        self.bus.overflow_replaced(self.clock - 1);
        self.set_status(status);
        if !self.flags.contains(Status::IRQ_DISABLE) {
            self.bus.irq_unmasked();
        }
    }

    #[inline(always)]
    pub fn rti(&mut self) {
        self.pull_status();
        self.pc = u16::from_le_bytes([self.pull(), self.pull()]);
        self.bus.returned(self.clock, self.s);
    }

    #[inline(always)]
    pub fn pha(&mut self) {
        self.idle();
        self.push(self.a);
    }

    #[inline(always)]
    fn push_status(&mut self, cause: Status) {
        self.overflow();
        self.push((self.status() | cause).bits());
    }

    #[inline(always)]
    pub fn php(&mut self) {
        self.idle();
        self.push_status(Status::BREAK);
    }

    #[inline(always)]
    pub fn pla(&mut self) {
        self.prepare_to_pull();
        let value = self.pull();
        self.lda(value);
    }

    /// The poll comes before the new I flag does.
    #[inline(always)]
    pub fn plp(&mut self) {
        let irq_masked = self.flags.contains(Status::IRQ_DISABLE);
        self.pull_status();
        self.end_with(Poll {
            irq_masked,
            ..self.poll()
        });
    }

    /// The poll sees the old I flag, unless a stall gives the new one time (interrupts/irqdma).
    #[inline(always)]
    pub fn cli(&mut self) {
        let (_, stalled) = self.read_noting_stall(self.pc);
        let mut poll = self.poll();
        poll.irq_masked &= !stalled;
        self.flags.remove(Status::IRQ_DISABLE);
        self.bus.irq_unmasked();
        self.end_with(poll);
    }

    /// An IRQ that comes during a stall finds the I flag already set (interrupts/irqdma).
    #[inline(always)]
    pub fn sei(&mut self) {
        let irq_cycle = self.clock - 1;
        self.idle();
        let poll = Poll {
            irq_cycle,
            ..self.poll()
        };
        self.flags.insert(Status::IRQ_DISABLE);
        self.end_with(poll);
    }

    #[inline(always)]
    pub fn brk(&mut self) {
        self.fetch();
        self.enter_handler(Status::BREAK);
        self.bus.broke();
    }

    #[inline(always)]
    pub fn interrupt(&mut self) {
        self.idle();
        self.idle();
        self.enter_handler(Status::empty());
    }

    /// The vector is chosen late, so an NMI takes over a BRK or an IRQ (interrupts/irqnmi).
    #[inline(always)]
    fn enter_handler(&mut self, cause: Status) {
        self.push_pc();
        self.push_status(cause);
        self.flags.insert(Status::IRQ_DISABLE);
        let is_nmi = self.bus.take_nmi(self.poll().nmi_cycle);
        self.pc = self.vector(if is_nmi { NMI_VECTOR } else { IRQ_VECTOR });
        self.end_with(Poll::NONE);
    }

    /// An interrupt sequence whose three writes are reads.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.idle();
        self.idle();
        for _ in 0..3 {
            self.read_stack();
            self.s = self.s.wrapping_sub(1);
        }
        self.pc = self.vector(RESET_VECTOR);
        self.end_with(Poll::NONE);
    }

    /// Only a reset ends this (CPU/cpujam).
    #[inline(always)]
    pub fn jam(&mut self) {
        self.pc = self.pc.wrapping_sub(1);
        self.jammed = true;
        self.end_with(Poll::NONE);
    }
}
