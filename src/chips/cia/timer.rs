//! An interval timer.
//!
//! A pulse takes two cycles from the input to the counter. The timer underflows when the counter
//! is zero and a pulse is one cycle away. Loading the counter swallows that pulse, so a timer that
//! counts cycles reads 2, 1, 2, 2, 1 and has a period of its latch plus one.

use bitflags::bitflags;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// CRA or CRB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
pub struct Control(u8);

bitflags! {
    impl Control: u8 {
        const START = 0x01;
        const PB_ON = 0x02;
        const TOGGLE = 0x04;
        const ONE_SHOT = 0x08;
        const LOAD = 0x10;
        const COUNT_CNT = 0x20;
        const A_SERIAL_OUTPUT = 0x40;
        const A_TOD_50_HZ = 0x80;
        const B_COUNT_A = 0x40;
        const B_SET_ALARM = 0x80;
    }
}

/// What is on its way to the counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
struct Pipeline(u8);

bitflags! {
    impl Pipeline: u8 {
        /// Every cycle is a pulse.
        const CLOCKED = 0x01;
        const COUNT_SOON = 0x02;
        const COUNT_NEXT = 0x04;
        const COUNTS = Self::COUNT_SOON.bits() | Self::COUNT_NEXT.bits();
        const LOAD_SOON = 0x08;
        const LOAD_NEXT = 0x10;
        /// One-shot mode outlasts its control bit by a cycle (Lorenz-2.15/flipos).
        const WAS_ONE_SHOT = 0x20;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
struct Outputs(u16);

bitflags! {
    impl Outputs: u16 {
        const UNDERFLOWED = 0x01;
        const LOADED = 0x02;
        const FLIP_FLOP = 0x04;
    }
}

#[derive(Clone, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Timer {
    counter: u16,
    latch: u16,
    control: Control,
    pipeline: Pipeline,
    outputs: Outputs,
}

impl Timer {
    pub const RESET: Self = Self {
        counter: 0xffff,
        latch: 0xffff,
        control: Control::empty(),
        pipeline: Pipeline::empty(),
        outputs: Outputs::empty(),
    };

    /// The cycles from a pulse at the input to the decrement.
    pub const PULSE_DELAY: u64 = 2;

    pub fn counter(&self) -> u16 {
        self.counter
    }

    pub fn control(&self) -> Control {
        self.control
    }

    /// The level that the timer puts on its pin of port B, if it has been given the pin.
    pub fn port_output(&self) -> Option<bool> {
        let signal = if self.control.contains(Control::TOGGLE) {
            Outputs::FLIP_FLOP
        } else {
            Outputs::UNDERFLOWED
        };
        self.control
            .contains(Control::PB_ON)
            .then_some(self.outputs.contains(signal))
    }

    pub fn write_latch_low(&mut self, value: u8) {
        self.set_latch(self.latch & 0xff00 | u16::from(value));
    }

    pub fn write_latch_high(&mut self, value: u8) {
        self.set_latch(self.latch & 0x00ff | u16::from(value) << 8);
        if !self.control.contains(Control::START) {
            self.pipeline |= Pipeline::LOAD_SOON;
        }
    }

    fn set_latch(&mut self, latch: u16) {
        self.latch = latch;
        // The counter follows the latch for the whole cycle of a load (CIA/reload0).
        if self.outputs.contains(Outputs::LOADED) {
            self.counter = latch;
        }
    }

    pub fn write_control(&mut self, control: Control, counts_cycles: bool) {
        let started = control.contains(Control::START);
        if started && !self.control.contains(Control::START) {
            self.outputs |= Outputs::FLIP_FLOP;
        }
        if control.contains(Control::LOAD) {
            self.pipeline |= Pipeline::LOAD_SOON;
        }
        self.pipeline
            .set(Pipeline::CLOCKED, started && counts_cycles);
        self.control = control - Control::LOAD;
    }

    /// One cycle, with or without a pulse from CNT or timer A. Returns whether it underflows.
    #[inline]
    pub fn step(&mut self, pulse: bool) -> bool {
        let before = self.pipeline;
        if before.contains(Pipeline::COUNT_NEXT) {
            self.counter = self.counter.wrapping_sub(1);
        }
        let underflows = self.counter == 0 && before.contains(Pipeline::COUNT_SOON);
        let one_shot = self.control.contains(Control::ONE_SHOT);
        let mut after = before & Pipeline::CLOCKED;
        if underflows {
            self.outputs ^= Outputs::FLIP_FLOP;
            if one_shot || before.contains(Pipeline::WAS_ONE_SHOT) {
                self.control -= Control::START;
                after = Pipeline::empty();
            }
        }
        let loads = underflows || before.contains(Pipeline::LOAD_NEXT);
        if loads {
            self.counter = self.latch;
        }
        let counts =
            after.contains(Pipeline::CLOCKED) || pulse && self.control.contains(Control::START);
        after.set(Pipeline::COUNT_SOON, counts);
        after.set(
            Pipeline::COUNT_NEXT,
            before.contains(Pipeline::COUNT_SOON) && !loads,
        );
        after.set(Pipeline::LOAD_NEXT, before.contains(Pipeline::LOAD_SOON));
        after.set(Pipeline::WAS_ONE_SHOT, one_shot);
        self.pipeline = after;
        self.outputs.set(Outputs::UNDERFLOWED, underflows);
        self.outputs.set(Outputs::LOADED, loads);
        underflows
    }

    /// The pipeline, with `WAS_ONE_SHOT` only if the mode has just changed.
    fn activity(&self) -> Pipeline {
        if self.control.contains(Control::ONE_SHOT) {
            self.pipeline ^ Pipeline::WAS_ONE_SHOT
        } else {
            self.pipeline
        }
    }

    /// The steps to the next underflow, itself included, of a timer that steadily counts cycles.
    fn steps_to_underflow(&self) -> Option<u64> {
        if self.activity() - Pipeline::COUNT_NEXT != Pipeline::CLOCKED | Pipeline::COUNT_SOON {
            return None;
        }
        let decrement = u16::from(self.pipeline.contains(Pipeline::COUNT_NEXT));
        Some(u64::from(self.counter.wrapping_sub(decrement)) + 1)
    }

    /// The cycles between the underflows of a timer that counts cycles and goes on doing so.
    pub fn period(&self) -> Option<u64> {
        (self.steps_to_underflow().is_some() && !self.control.contains(Control::ONE_SHOT))
            .then_some(u64::from(self.latch) + 1)
    }

    /// How many steps without a pulse [`Self::skip`] can stand for.
    pub fn skippable(&self, stop_before_underflow: bool) -> u64 {
        match self.steps_to_underflow() {
            Some(steps) if stop_before_underflow || self.period().is_none() => steps - 1,
            None if !self.activity().is_empty() => 0,
            _ => u64::MAX,
        }
    }

    /// Stands for one to [`Self::skippable`] steps, and returns the number of underflows.
    pub fn skip(&mut self, cycles: u64) -> u64 {
        self.outputs &= Outputs::FLIP_FLOP;
        let Some(first) = self.steps_to_underflow() else {
            return 0;
        };
        self.pipeline |= Pipeline::COUNT_NEXT;
        if cycles < first {
            self.counter = (first - cycles) as u16;
            return 0;
        }
        let period = u64::from(self.latch) + 1;
        let underflows = (cycles - first) / period + 1;
        let phase = (cycles - first) % period;
        if underflows % 2 == 1 {
            self.outputs ^= Outputs::FLIP_FLOP;
        }
        if phase == 0 {
            self.counter = self.latch;
            self.pipeline -= Pipeline::COUNT_NEXT;
            self.outputs |= Outputs::UNDERFLOWED | Outputs::LOADED;
        } else {
            self.counter = (period - phase) as u16;
        }
        underflows
    }

    fn pulses_on_their_way(&self) -> u16 {
        (self.pipeline & Pipeline::COUNTS).bits().count_ones() as u16
    }

    /// How many more pulses a timer that counts pulses can take without an underflow, if that can
    /// be told.
    pub fn spare_pulses(&self) -> Option<u64> {
        let spare = self.counter.checked_sub(self.pulses_on_their_way())?;
        Pipeline::COUNTS
            .contains(self.activity())
            .then_some(spare.into())
    }

    /// Counts up to [`Self::spare_pulses`] pulses, and those on their way, with no delay.
    pub fn count_at_once(&mut self, pulses: u64) {
        self.counter -= pulses as u16 + self.pulses_on_their_way();
        self.pipeline -= Pipeline::COUNTS;
    }
}
