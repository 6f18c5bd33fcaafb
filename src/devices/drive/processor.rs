//! The drive's 6502, which trails the C64.
//!
//! No instruction writes before its fourth cycle, so the C64 cannot yet see one that began less
//! than three cycles ago, and those wait. The ones that run read the bus at most two cycles ahead of
//! the C64, which is before its next write can arrive. Only a C64 that waits for it lets it get further.

use zerocopy::{Immutable, IntoBytes, TryFromBytes};

use super::chassis::Chassis;
use super::clock::{Clock, Tick};
use super::electronics::Electronics;
use super::idle_skip::{IdleSkip, LONGEST_INSTRUCTION};
use super::model;
use crate::chips::mos6502::{Bus, Mos6502, Registers, Step};
use crate::chips::{Cycle, NEVER, POWER_ON};
use crate::state::{Part, Tag};

#[derive(TryFromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct Processor {
    cpu: Mos6502,
    /// How many cycles ago the last instruction polled IRQ, or 0 if it would not heed it. That is
    /// judged just before the next one, since ATN may not be known yet.
    poll_age: u64,
}

impl Part for Processor {
    const TAG: Tag = *b"6502";
}

impl Processor {
    pub fn new() -> Self {
        Self {
            cpu: Mos6502::new(POWER_ON),
            poll_age: 0,
        }
    }

    pub fn now(&self) -> Cycle {
        self.cpu.clock() - 1
    }

    /// Whether this processor can have run to `limit`, perhaps doubling its speed at the end.
    pub fn is_valid(&self, limit: Cycle) -> bool {
        (limit.max(POWER_ON)..=limit + 2 * LONGEST_INSTRUCTION).contains(&self.cpu.clock())
            && self.poll_age <= self.cpu.clock()
    }

    /// Runs as far as it may when the C64 is at `tick`.
    #[inline(always)]
    pub fn run<E: Electronics>(
        &mut self,
        tick: Tick,
        electronics: &mut E,
        chassis: &mut Chassis,
        idle: &mut IdleSkip,
    ) {
        self.run_until_change(tick, Tick::MAX, electronics, chassis, idle);
    }

    /// The same, but stops once the drive has changed the bus later than `since`.
    #[inline(never)]
    pub fn run_until_change<E: Electronics>(
        &mut self,
        tick: Tick,
        since: Tick,
        electronics: &mut E,
        chassis: &mut Chassis,
        idle: &mut IdleSkip,
    ) {
        while let limit = electronics.clock().limit(tick)
            && self.cpu.clock() < limit
            && chassis.iec.is_settled(since)
        {
            if self.poll_age != 0 && self.cpu.clock() > chassis.irq_deadline {
                self.judge_poll(electronics, chassis);
            }
            chassis.deadline = limit;
            if idle.lasts_until(self.cpu.clock()) {
                self.cpu
                    .skip(idle.skip(self.cpu.clock(), electronics, chassis));
            }
            if chassis.watcher.is_some() {
                self.show_step(electronics, chassis);
            }
            if self.cpu.heeds_irq() {
                chassis.expect_irq(chassis.irq_deadline);
            }
            let poll = self.cpu.run(&mut DriveBus {
                electronics,
                chassis,
                idle,
            });
            self.poll_age = if poll.irq_masked {
                0
            } else {
                self.cpu.clock() - poll.irq_cycle
            };
        }
    }

    /// Shows the watcher the next instruction, and allows that one alone.
    #[cold]
    fn show_step(&self, electronics: &impl Electronics, chassis: &mut Chassis) {
        let (ram, rom) = electronics.parts().1.split_at(electronics.ram().len());
        if let Some(watcher) = &mut chassis.watcher {
            watcher(&Step {
                registers: self.cpu.registers(),
                rom_pages: 0xFF00,
                peek: &|address| {
                    let chip = if address < 0x8000 { ram } else { rom };
                    chip[usize::from(address) % chip.len()]
                },
            });
        }
        chassis.deadline = self.cpu.clock() + 1;
    }

    #[inline(never)]
    fn judge_poll(&mut self, electronics: &mut impl Electronics, chassis: &mut Chassis) {
        electronics.catch_up(self.now(), chassis);
        if electronics.is_irq_low_in(self.cpu.clock() - self.poll_age) {
            self.cpu.interrupt();
            chassis.disturb_unless(false);
        }
        if !chassis.has_shortcuts() {
            return;
        }
        let change = Some(chassis.iec_change(electronics.clock())).filter(|&it| it > self.now());
        chassis.irq_deadline = electronics
            .interrupt_deadline()
            .min(change.unwrap_or(NEVER));
    }
}

struct DriveBus<'drive, E> {
    electronics: &'drive mut E,
    chassis: &'drive mut Chassis,
    idle: &'drive mut IdleSkip,
}

impl<E: Electronics> Bus for DriveBus<'_, E> {
    #[inline(always)]
    fn ready(&mut self, cycle: Cycle, _address: u16) -> Cycle {
        cycle
    }

    #[inline(always)]
    fn read(&mut self, cycle: Cycle, address: u16) -> u8 {
        self.electronics.read(cycle, address, self.chassis)
    }

    #[inline(always)]
    fn write(&mut self, cycle: Cycle, address: u16, value: u8) {
        self.chassis.pass.has_written = true;
        self.electronics.write(cycle, address, value, self.chassis);
    }

    #[inline(always)]
    fn deadline(&self) -> Cycle {
        self.chassis.deadline
    }

    #[inline(always)]
    fn jumped_back(&mut self, cycle: Cycle, registers: Registers) -> Cycle {
        (self.idle).jumped_back(cycle, registers, self.electronics, self.chassis)
    }

    #[inline(always)]
    fn irq_unmasked(&mut self) {
        self.chassis.pass.has_unmasked_irq = true;
        self.chassis.expect_irq(self.chassis.irq_deadline);
    }

    #[inline(always)]
    fn take_nmi(&mut self, _cycle: Cycle) -> bool {
        false
    }

    #[inline(always)]
    fn take_overflow(&mut self, cycle: Cycle) -> bool {
        self.electronics.take_overflow(cycle, self.chassis)
    }

    #[inline(always)]
    fn overflow_replaced(&mut self, cycle: Cycle) {
        self.electronics.overflow_replaced(cycle);
    }

    #[inline(always)]
    fn jumped(&mut self, from: u16, to: u16) {
        if model::is_program_entering_rom(from, to)
            && E::MODEL.is_stray_entry(self.electronics.parts().1, to)
        {
            self.chassis.stray_entry.get_or_insert(to);
        }
    }
}
