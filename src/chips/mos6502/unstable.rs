//! The undocumented opcodes in which two sources fight over an internal bus.

use super::Bus;
use super::addressing::{Mode, without_carry};
use super::execution::Execution;

// The bits of A that read as 1 regardless. They differ between chips; these are the values that
// known software relies on (CPU/ane, CPU/lax).
const ANE_LEAK: u8 = 0xEF;
const ANE_LEAK_AFTER_STALL: u8 = 0xEE;
const LXA_LEAK: u8 = 0xEE;

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub fn ane(&mut self) {
        self.bus.heeds_stall();
        let (operand, stalled) = self.read_noting_stall(self.pc);
        self.pc = self.pc.wrapping_add(1);
        let leak = if stalled {
            ANE_LEAK_AFTER_STALL
        } else {
            ANE_LEAK
        };
        self.lda((self.a | leak) & self.x & operand);
    }

    #[inline(always)]
    pub fn lxa(&mut self) {
        let operand = self.fetch();
        self.lax((self.a | LXA_LEAK) & operand);
    }

    /// SHA, SHX and SHY: the value meets the address's high byte plus one on the bus. The result
    /// is stored, unless a stall has let that byte fade, and is the page of an address that
    /// carried (CPU/sha, CPU/shxy).
    #[inline(always)]
    pub fn store_and_high(&mut self, mode: Mode, value: u8) {
        let (base, index) = self.base_and_index(mode);
        let mut address = base.wrapping_add(index.into());
        let early = without_carry(base, address);
        self.bus.heeds_stall();
        let (_, stalled) = self.read_noting_stall(early);
        let mixed = value & ((base >> 8) as u8).wrapping_add(1);
        if early != address {
            address = u16::from_le_bytes([address as u8, mixed]);
        }
        self.write(address, if stalled { value } else { mixed });
    }

    #[inline(always)]
    pub fn shs(&mut self) {
        self.s = self.a & self.x;
        self.store_and_high(Mode::AbsoluteY, self.s);
    }
}
