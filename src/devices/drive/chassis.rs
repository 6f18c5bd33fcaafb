//! What every model's electronics are wired to: the IEC port, the disk, and the processor's timing.

use super::clock::{Clock, Tick};
use super::door::Door;
use super::iec_port::{Acknowledge, IecPort};
use crate::chips::mos6502::Watcher;
use crate::chips::{Cycle, NEVER};
use crate::devices::iec::Lines;
use crate::media::disk::Disk;

/// What the processor has done since it jumped back, from which [`super::idle_skip`] judges a loop.
#[derive(Clone, Copy, Default)]
pub struct Pass {
    pub registers: u64,
    pub began: Cycle,
    /// Its accesses to chips would do the same again until this cycle.
    pub steady_until: Cycle,
    pub has_written: bool,
    pub has_read_iec: bool,
    pub has_unmasked_irq: bool,
}

impl Pass {
    #[inline(always)]
    pub fn new(registers: u64, began: Cycle) -> Self {
        Self {
            registers,
            began,
            steady_until: NEVER,
            ..Self::default()
        }
    }
}

pub struct Chassis {
    /// The device number that the jumpers give.
    pub unit: u8,
    pub iec: IecPort,
    pub door: Door,
    pub disk: Option<Disk>,
    pub has_written: bool,
    /// The processor has read the bus since the last roll call.
    pub has_listened: bool,
    /// The processor stops at the first instruction boundary at or after this cycle.
    pub deadline: Cycle,
    /// IRQ is high before this cycle.
    pub irq_deadline: Cycle,
    pub pass: Pass,
    /// Without shortcuts, how far the chips have been stepped. With them, [`NEVER`].
    pub stepped_until: Cycle,
    pub stray_entry: Option<u16>,
    pub watcher: Option<Watcher>,
}

impl Chassis {
    pub fn new(unit: u8) -> Self {
        Self {
            unit,
            iec: IecPort::new(Lines::all()),
            door: Door::SHUT,
            disk: None,
            has_written: false,
            has_listened: false,
            deadline: 0,
            irq_deadline: 0,
            pass: Pass::default(),
            stepped_until: NEVER,
            stray_entry: None,
            watcher: None,
        }
    }

    #[inline(always)]
    pub fn has_shortcuts(&self) -> bool {
        self.stepped_until == NEVER
    }

    /// The two jumpers or switches that choose the unit. One that is open reads high.
    #[inline(always)]
    pub fn jumpers(&self) -> u8 {
        self.unit & 3
    }

    /// The first cycle that sees the C64's latest change on the bus.
    #[inline(always)]
    pub fn iec_change(&self, clock: impl Clock) -> Cycle {
        clock.cycle_from(self.iec.computer_changed_at)
    }

    /// The bus's pins of port B, for a read in `cycle`.
    #[inline(always)]
    pub fn read_iec(&mut self, cycle: Cycle, clock: impl Clock) -> u8 {
        (self.has_listened, self.pass.has_read_iec) = (true, true);
        self.iec.port_b_pins(clock.tick(cycle))
    }

    /// A change stops the processor, in case the C64 waits for one.
    #[inline(always)]
    pub fn drive_iec(&mut self, tick: Tick, port: u8, gate: Acknowledge) {
        if self.iec.set_port_b(tick, port, gate) {
            self.deadline = 0;
        }
    }

    /// The disk that the head can reach.
    #[inline(always)]
    pub fn seated_disk(&self) -> Option<&Disk> {
        self.disk.as_ref().filter(|_| self.door.has_seated_disk())
    }

    #[inline(always)]
    pub fn disk_for_writing(&mut self) -> Option<&mut Disk> {
        self.disk.as_mut().filter(|_| self.door.has_seated_disk())
    }

    /// IRQ may go low in `cycle`.
    #[inline(always)]
    pub fn expect_irq(&mut self, cycle: Cycle) {
        self.irq_deadline = self.irq_deadline.min(cycle);
        self.deadline = self.deadline.min(cycle.saturating_add(1));
    }

    /// What an access has found may be different from `cycle` on.
    #[inline(always)]
    pub fn expect_change(&mut self, cycle: Cycle) {
        self.pass.steady_until = self.pass.steady_until.min(cycle);
    }

    #[inline(always)]
    pub fn disturb_unless(&mut self, is_steady: bool) {
        if !is_steady {
            self.pass.steady_until = 0;
        }
    }
}
