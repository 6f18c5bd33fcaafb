//! The idle skip: a loop in which the processor only waits is not run. This is how such a loop is
//! noticed and how its passes are counted; `wiring/idle_loop.rs` proves that it is one.

use std::ops::Range;

use crate::chips::Cycle;

/// More passes than a wait for the very next raster line has.
const FIRST_TRY: u16 = 16;
/// A loop that is not idle is tried ever more rarely, and anew after so many passes.
const PATIENCE: u16 = 1024;

/// The loops that have lately jumped back, by the low bits of their addresses.
#[derive(Default)]
pub struct Suspects([Suspect; 16]);

#[derive(Default)]
pub struct Suspect {
    /// PC, X and Y, which is as much as a busy loop has to pay for.
    mark: u32,
    passes: u16,
}

impl Suspects {
    #[inline(always)]
    pub fn at(&mut self, pc: u16) -> &mut Suspect {
        &mut self.0[usize::from(pc) % 16]
    }

    /// Whether the loop that has jumped back is worth a proof now.
    #[inline(always)]
    pub fn jumped_back(&mut self, pc: u16, x: u8, y: u8) -> bool {
        let mark = u32::from(pc) << 16 | u32::from(u16::from_le_bytes([x, y]));
        let suspect = self.at(pc);
        if suspect.mark != mark {
            *suspect = Suspect { mark, passes: 0 };
            return false;
        }
        suspect.passes = (suspect.passes + 1) % PATIENCE;
        suspect.passes >= FIRST_TRY && suspect.passes.is_power_of_two()
    }
}

impl Suspect {
    /// There was no room for a proof.
    pub fn postpone(&mut self) {
        self.passes -= 1;
    }

    /// It is likely to be idle again, but for so many `passes` in which its wait ends.
    pub fn confirm(&mut self, passes: u16) {
        self.passes = FIRST_TRY - 1 - passes;
    }
}

/// The cycles of one pass through an idle loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pass {
    pub length: u32,
    /// A bit for each that is a write.
    pub writes: u64,
}

impl Pass {
    /// So many cycles come before the sprites' stalls in any row but a bad line's.
    pub const LONGEST: Cycle = 43;
}

/// An idle loop on its way through time.
pub struct Idling {
    pass: Pass,
    now: Cycle,
    /// How many cycles of the latest pass are done.
    done: u32,
    /// When that pass began.
    pub began: Cycle,
    /// How many came before it.
    pub passes: u32,
}

impl Idling {
    pub fn new(pass: Pass, now: Cycle) -> Self {
        Self {
            pass,
            now,
            done: 0,
            began: now,
            passes: 0,
        }
    }

    /// BA is high before `cycle`.
    #[inline(always)]
    pub fn run_until(&mut self, cycle: Cycle) {
        if cycle > self.now {
            self.done += (cycle - std::mem::replace(&mut self.now, cycle)) as u32;
            if self.done >= self.pass.length {
                self.passes += self.done / self.pass.length;
                self.done %= self.pass.length;
                self.began = cycle - Cycle::from(self.done);
            }
        }
    }

    /// BA is low in `cycles`, which stops the processor at its next read.
    #[inline(always)]
    pub fn stall(&mut self, cycles: Range<Cycle>) {
        self.run_until(cycles.start);
        if cycles.end > self.now {
            self.done += (self.pass.writes >> self.done).trailing_ones();
            self.now = cycles.end;
        }
    }
}
