//! The envelope generator: an 8-bit counter, stepped by a rate counter through an exponential divider.

use zerocopy::{Immutable, IntoBytes, KnownLayout, TryFromBytes};

/// Cycles between ticks for each value of a rate nibble (resid-test/envrate).
const RATE_PERIODS: [u16; 16] = [
    9, 32, 63, 95, 149, 220, 267, 313, 392, 977, 1954, 3126, 3907, 11720, 19532, 31251,
];

/// The rate counter is a 15-bit shift register that is only compared for equality. Once past its
/// period it has to go all the way round: the ADSR bug (envelope/testADSRDelayBug).
const RATE_COUNTER_STATES: u32 = 0x7FFF;

/// Cycles from the rate counter's match to the envelope counter.
const TICK_DELAY: u32 = 3;

/// The bits of `gate_history` at which the gate selects the rate, and starts or ends the attack.
const GATE_AT_RATE: u8 = 1 << 1;
const GATE_AT_ATTACK: u8 = 1 << 2;
const GATE_BEFORE_ATTACK: u8 = 1 << 3;
const GATE_HISTORY: u8 = 0x0F;

#[derive(Clone, Debug, TryFromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
#[allow(clippy::struct_excessive_bools, reason = "each is a flip-flop")]
pub struct Envelope {
    rate_counter: u16,
    pub attack_decay: u8,
    pub sustain_release: u8,
    pub gate: bool,
    /// The gate in the last cycles, the latest in bit 0.
    gate_history: u8,
    /// The rate counter's matches in the last cycles, the latest in bit 0.
    ticks: u8,
    divider: u8,
    divider_period: u8,
    /// The divider's output, which reaches the counter a cycle late.
    divided_tick: bool,
    attacking: bool,
    /// The counter's direction, which follows `attacking` by a cycle.
    rising: bool,
    /// The counter has reached zero, and stays there until an attack begins.
    frozen: bool,
    level: u8,
    spare: [u8; 2],
}

impl Envelope {
    pub const fn new() -> Self {
        Self {
            rate_counter: 0,
            attack_decay: 0,
            sustain_release: 0,
            gate: false,
            gate_history: 0,
            ticks: 0,
            divider: 0,
            divider_period: 1,
            divided_tick: false,
            attacking: false,
            rising: false,
            frozen: true,
            level: 0,
            spare: [0; 2],
        }
    }

    pub fn level(&self) -> u8 {
        self.level
    }

    /// Whether the level is zero until the gate is next written.
    pub fn is_silent(&self) -> bool {
        self.frozen && self.gate_is_settled()
    }

    pub fn is_valid(&self) -> bool {
        u32::from(self.rate_counter) < RATE_COUNTER_STATES
            && self.divider < self.divider_period
            && self.gate_history <= GATE_HISTORY
            && self.ticks < 1 << TICK_DELAY
    }

    /// One cycle. The delays are those that the programs of `env_test` measure.
    pub fn step(&mut self) {
        let was_rising = std::mem::replace(&mut self.rising, self.attacking);
        if self.rising && !was_rising {
            self.frozen = false;
        }

        if std::mem::take(&mut self.divided_tick) {
            self.count();
        }
        if self.ticks >> (TICK_DELAY - 1) != 0 {
            // In an attack's first cycle a tick still takes the divider's way (env_test_adra_1).
            if was_rising || self.divider_period == 1 {
                // Only a tick resets the divider, not the attack itself (exp_counter_reset).
                self.divider = 0;
                self.count();
            } else {
                self.divider = (self.divider + 1) % self.divider_period;
                self.divided_tick = self.divider == 0;
            }
        }

        self.gate_history = (self.gate_history << 1 | u8::from(self.gate)) & GATE_HISTORY;
        if self.gate_history & GATE_AT_ATTACK == 0 {
            self.attacking = false;
        } else if self.gate_history & GATE_BEFORE_ATTACK == 0 {
            self.attacking = true;
        }

        let matched = self.cycles_to_match() == 1;
        self.ticks = (self.ticks << 1 | u8::from(matched)) & ((1 << TICK_DELAY) - 1);
        if matched {
            self.rate_counter = 0;
        } else {
            self.count_rate(1);
        }
    }

    /// Does what `cycles` steps would, and reports each new level with the cycles that led to it.
    #[inline]
    pub fn run(&mut self, cycles: u32, mut on_level: impl FnMut(u32, u8)) {
        let mut done = 0;
        while done < cycles {
            let left = cycles - done;
            if left > 1 && self.ticks == 0 && !self.divided_tick && self.gate_is_settled() {
                done += self.skip(left, |after, level| on_level(done + after, level));
            } else {
                let before = self.level;
                self.step();
                done += 1;
                if self.level != before {
                    on_level(done, self.level);
                }
            }
        }
    }

    /// Passes up to `limit` cycles, and returns how many. Nothing may be on its way through the delays.
    #[inline(always)]
    fn skip(&mut self, limit: u32, mut on_level: impl FnMut(u32, u8)) -> u32 {
        let mut first_match = self.cycles_to_match();
        if limit < first_match {
            self.count_rate(limit);
            return limit;
        }

        let period = self.rate_period();
        let (divider, divider_period, delay) = loop {
            let (divider, divider_period, delay) = if self.rising || self.divider_period == 1 {
                (0, 1, TICK_DELAY)
            } else {
                let [divider, period] = [self.divider, self.divider_period].map(u32::from);
                (divider, period, TICK_DELAY + 1)
            };
            let last_match = first_match + (divider_period - divider - 1) * period;
            let next_count = last_match + delay;
            if self.is_held() || next_count > limit {
                break (divider, divider_period, delay);
            }
            self.divider = 0;
            self.count();
            on_level(next_count, self.level);
            first_match = last_match + period;
            if self.rising != self.attacking {
                self.rate_counter = delay as u16;
                return next_count;
            }
            if limit < first_match {
                self.rate_counter = (limit - last_match) as u16;
                return limit;
            }
        };

        // The last match may still be in the delays at the limit, and is then left to `step`.
        let earlier_matches = (limit - first_match) / period;
        let since_match = (limit - first_match) % period;
        let is_through = since_match >= delay;
        let ticks = earlier_matches + u32::from(is_through);
        if ticks > 0 {
            self.divider = ((divider + ticks) % divider_period) as u8;
        }
        if is_through {
            self.rate_counter = since_match as u16;
            limit
        } else {
            self.rate_counter = 0;
            self.ticks = 1;
            limit - since_match
        }
    }

    fn gate_is_settled(&self) -> bool {
        self.gate_history == GATE_HISTORY * u8::from(self.gate)
            && self.rising == self.attacking
            && (self.gate || !self.attacking)
    }

    fn rate_period(&self) -> u32 {
        // For one cycle the gate is on and the attack is not, which selects the decay rate.
        let rate = if self.gate_history & GATE_AT_RATE == 0 {
            self.sustain_release & 0x0F
        } else if self.attacking {
            self.attack_decay >> 4
        } else {
            self.attack_decay & 0x0F
        };
        RATE_PERIODS[usize::from(rate)].into()
    }

    fn cycles_to_match(&self) -> u32 {
        let (period, counter) = (self.rate_period(), u32::from(self.rate_counter));
        if counter < period {
            period - counter
        } else {
            period + RATE_COUNTER_STATES - counter
        }
    }

    fn count_rate(&mut self, cycles: u32) {
        self.rate_counter = ((u32::from(self.rate_counter) + cycles) % RATE_COUNTER_STATES) as u16;
    }

    /// The sustain level is compared for equality too: one raised past the counter is never met.
    fn is_held(&self) -> bool {
        let decaying = !self.rising && self.gate_history & GATE_AT_RATE != 0;
        self.frozen || decaying && self.level == (self.sustain_release >> 4) * 0x11
    }

    /// The counter wraps both ways (envelope/testFlip00toFF, envelope/testFlipFFto00).
    fn count(&mut self) {
        if self.is_held() {
            return;
        }
        self.level = self
            .level
            .wrapping_add_signed(if self.rising { 1 } else { -1 });
        self.frozen = self.level == 0;
        if self.rising && self.level == 0xFF {
            self.attacking = false;
        }
        // The period changes as these levels are passed, in either direction (resid-test/envsample).
        self.divider_period = match self.level {
            0x00 | 0xFF => 1,
            0x5D => 2,
            0x36 => 4,
            0x1A => 8,
            0x0E => 16,
            0x06 => 30,
            _ => return,
        };
        self.divider = 0;
    }
}
