//! IRQ and NMI, and how long the processor may run before they have to be looked at.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::Board;
use crate::chips::mos6502::Poll;
use crate::chips::{Cycle, InterruptPin, NEVER};
use crate::state::{Part, Tag};

/// An interrupt that comes in one cycle is taken no sooner than this many later.
const LATENCY: Cycle = 2;
/// How long the RESTORE key's monostable holds NMI low.
const RESTORE_PULSE: Cycle = 30;

/// The processor's NMI input, which remembers a falling edge until it is served.
#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct Nmi {
    edge: Cycle,
    /// When the second CIA was last seen to pull the line low.
    cia_fell_at: Cycle,
    /// Something else holds it low before this cycle.
    held_until: Cycle,
}

impl Part for Nmi {
    const TAG: Tag = *b"NMI ";
}

impl Nmi {
    pub const IDLE: Self = Self {
        edge: NEVER,
        cia_fell_at: 0,
        held_until: 0,
    };
}

/// Each is a cycle before which nothing happens by itself. Zero is always safe.
#[derive(Default)]
pub struct Deadlines {
    /// For the processor, if there were no stalls.
    pub planned: Cycle,
    /// For the path of the CPU loop that it is on.
    pub path: Cycle,
    /// The I flag may be clear. Until it is, nothing waits for the VIC's interrupt.
    pub heeds_irq: bool,
    /// Not worked out until it is needed.
    vic: Option<Cycle>,
    cias: [Cycle; 2],
}

impl Deadlines {
    #[inline(always)]
    pub fn is_due(&self, cycle: Cycle) -> bool {
        cycle >= self.planned
    }

    #[inline(always)]
    pub fn begin_path(&mut self) {
        self.path = self.planned;
    }

    #[inline(always)]
    pub fn end_path_at(&mut self, cycle: Cycle) {
        self.path = self.path.min(cycle);
    }
}

impl Board {
    #[inline(always)]
    fn irq_pins(&self) -> [&InterruptPin; 3] {
        [
            self.chips.vic.interrupt(),
            self.chips.cias[0].interrupt(),
            self.reu.rec.interrupt(),
        ]
    }

    pub(super) fn is_irq_held(&self) -> bool {
        self.irq_pins().iter().any(|pin| pin.is_asserted())
    }

    #[inline(always)]
    pub(super) fn is_irq_low_in(&self, cycle: Cycle) -> bool {
        self.irq_pins().iter().any(|pin| pin.is_low_in(cycle))
    }

    /// Sets how far the processor runs, which is to `end` at most.
    #[inline(always)]
    pub(super) fn plan(&mut self, end: Cycle, heeds_irq: bool) {
        let vic = if heeds_irq {
            self.vic_deadline()
        } else {
            NEVER
        };
        let [first_cia, second_cia] = self.deadlines.cias;
        let first = vic.min(first_cia).min(second_cia).min(self.chips.nmi.edge);
        let at_once = heeds_irq && self.is_irq_held() || !self.shortcuts;
        self.deadlines.heeds_irq = heeds_irq;
        self.deadlines.planned = if at_once {
            0
        } else {
            first.saturating_add(LATENCY).min(end)
        };
    }

    #[inline(always)]
    fn vic_deadline(&mut self) -> Cycle {
        *(self.deadlines.vic).get_or_insert_with(|| self.chips.vic.deadline())
    }

    /// The I flag is clear: has the processor stop after this instruction if IRQ is low, or else
    /// when it may be.
    #[inline(never)]
    pub(super) fn heed_irq(&mut self) {
        self.deadlines.heeds_irq = true;
        if self.is_irq_held() {
            self.stop_at(0);
        } else {
            let deadline = self.vic_deadline();
            self.stop_for(deadline);
        }
    }

    /// Has the processor stop at the first instruction boundary from `cycle` on, if not sooner.
    pub(super) fn stop_at(&mut self, cycle: Cycle) {
        self.deadlines.planned = self.deadlines.planned.min(cycle);
        self.deadlines.end_path_at(cycle);
    }

    fn stop_for(&mut self, interrupt: Cycle) {
        self.stop_at(interrupt.saturating_add(LATENCY));
    }

    /// The VIC's deadline may have moved.
    #[inline(always)]
    pub(super) fn expect_vic_interrupt(&mut self) {
        self.deadlines.vic = None;
        if self.deadlines.heeds_irq {
            let pin = *self.chips.vic.interrupt();
            let next = if pin.is_asserted() {
                pin.asserted_at()
            } else {
                self.vic_deadline()
            };
            self.stop_for(next);
        }
    }

    /// Has the VIC's pin show all that came by `now`.
    #[inline(always)]
    pub(super) fn update_vic_interrupt(&mut self, now: Cycle) {
        if self.vic_deadline() <= now || !self.shortcuts {
            self.with_vic(|vic, wiring| vic.latch_interrupts_until(now, wiring));
            self.deadlines.vic = None;
        }
    }

    #[inline(always)]
    pub(super) fn is_cia_due(&self, cia: usize, cycle: Cycle) -> bool {
        self.deadlines.cias[cia] <= cycle || !self.shortcuts
    }

    /// Works out what follows from a CIA that has run until `now`.
    pub(super) fn update_cia_deadline(&mut self, cia: usize, now: Cycle) {
        let chips = &mut self.chips;
        let (mut deadline, pin) = (chips.cias[cia].deadline(), *chips.cias[cia].interrupt());
        if cia == 0 {
            deadline = deadline.min(self.datasette.deadline());
        }
        let fell_at = pin.asserted_at();
        if fell_at > now {
            deadline = deadline.min(fell_at);
        } else if cia == 1 && fell_at != chips.nmi.cia_fell_at {
            chips.nmi.cia_fell_at = fell_at;
            if pin.is_low_in(fell_at) && fell_at >= chips.nmi.held_until {
                chips.nmi.edge = chips.nmi.edge.min(fell_at);
            }
        }
        self.deadlines.cias[cia] = deadline;
        let pending = match cia {
            0 if pin.is_asserted() => fell_at,
            0 => NEVER,
            _ => self.chips.nmi.edge,
        };
        self.stop_for(deadline.min(pending));
    }

    /// Pulls NMI low after `now`, until `end`.
    fn pull_nmi(&mut self, now: Cycle, end: Cycle) {
        self.run_cia(1, now);
        let nmi = &mut self.chips.nmi;
        if !self.chips.cias[1].interrupt().is_low_in(now) && now >= nmi.held_until {
            nmi.edge = nmi.edge.min(now + 1);
        }
        nmi.held_until = nmi.held_until.max(end);
        self.stop_for(now + 1);
    }

    pub(super) fn press_restore(&mut self, now: Cycle) {
        self.pull_nmi(now, now + RESTORE_PULSE);
    }

    /// The cartridge pulls NMI low after `now`, or lets it go.
    pub(super) fn hold_nmi(&mut self, now: Cycle, holds: bool) {
        if holds {
            self.pull_nmi(now, NEVER);
        } else {
            self.run_cia(1, now);
            self.chips.nmi.held_until = now + 1;
        }
    }

    /// An edge even though the line may be low, for which a freezer would use IRQ.
    pub(super) fn force_nmi(&mut self, now: Cycle) {
        self.chips.nmi.edge = now;
    }

    pub(super) fn take_nmi_edge(&mut self, cycle: Cycle) -> bool {
        if self.deadlines.cias[1] <= cycle {
            self.run_cia(1, cycle);
        }
        let has_come = self.chips.nmi.edge <= cycle;
        if has_come {
            self.chips.nmi.edge = NEVER;
        }
        has_come
    }

    /// Whether the instruction that has ended in `now` found a reason to be interrupted.
    #[inline(always)]
    pub(super) fn is_interrupting(&mut self, now: Cycle, poll: Poll) -> bool {
        if !poll.irq_masked || !self.shortcuts {
            self.update_vic_interrupt(now);
        }
        for cia in 0..2 {
            if self.is_cia_due(cia, now) {
                self.run_cia(cia, now);
            }
        }
        self.chips.nmi.edge <= poll.nmi_cycle
            || !poll.irq_masked && self.is_irq_low_in(poll.irq_cycle)
    }
}
