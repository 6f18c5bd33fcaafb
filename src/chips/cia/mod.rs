//! The Complex Interface Adapter: two ports, two timers, a clock, a serial port and their interrupts.
//!
//! [`Cia::step`] defines one cycle. [`Cia::run_until`] steps only around the cycles in which
//! something happens, and does arithmetic for the rest.

mod interrupts;
mod serial;
#[cfg(test)]
mod tests;
mod time_of_day;
mod timer;

use zerocopy::{FromZeros, Immutable, IntoBytes, KnownLayout};

use super::{Cycle, InterruptPin, NEVER};
use crate::state::{Part, Tag};
use interrupts::{Interrupts, Sources};
use serial::Serial;
use time_of_day::TimeOfDay;
use timer::{Control, Timer};

/// What stops a skip seldom passes in fewer.
const STEPS_TO_SETTLE: Cycle = 3;

/// The registers, by the low four bits of their address.
pub mod register {
    pub const PRA: u8 = 0x0;
    pub const PRB: u8 = 0x1;
    pub const DDRA: u8 = 0x2;
    pub const DDRB: u8 = 0x3;
    pub const TA_LO: u8 = 0x4;
    pub const TA_HI: u8 = 0x5;
    pub const TB_LO: u8 = 0x6;
    pub const TB_HI: u8 = 0x7;
    pub const TOD_10THS: u8 = 0x8;
    pub const TOD_HR: u8 = 0xb;
    pub const SDR: u8 = 0xc;
    pub const ICR: u8 = 0xd;
    pub const CRA: u8 = 0xe;
    pub const CRB: u8 = 0xf;
}

/// The two generations differ in the timing of their interrupts.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromZeros, IntoBytes, Immutable, KnownLayout,
)]
#[cfg_attr(test, derive(Fields))]
#[repr(u8)]
pub enum Model {
    #[default]
    Mos6526,
    Mos8521,
}

/// What the chip does to the eight pins of a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    /// The pins' levels with nothing attached. Inputs are pulled high.
    pub level: u8,
    /// The pins that are driven.
    pub outputs: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct Cia {
    now: Cycle,
    time_of_day: TimeOfDay,
    interrupts: Interrupts,
    timer_a: Timer,
    timer_b: Timer,
    serial: Serial,
    data: [u8; 2],
    direction: [u8; 2],
}

impl Part for Cia {
    const TAG: Tag = *b"CIA ";
}

impl Cia {
    /// A chip at power-on, with `mains_hz` on its TOD pin.
    #[must_use]
    pub fn new(model: Model, clock_hz: u32, mains_hz: u32) -> Self {
        Self {
            now: 0,
            time_of_day: TimeOfDay::new(clock_hz, mains_hz),
            interrupts: Interrupts::new(model),
            timer_a: Timer::RESET,
            timer_b: Timer::RESET,
            serial: Serial::RESET,
            data: [0; 2],
            direction: [0; 2],
        }
    }

    #[must_use]
    pub fn model(&self) -> Model {
        self.interrupts.model
    }

    pub fn set_model(&mut self, model: Model) {
        self.interrupts.model = model;
    }

    /// Whether this chip can have run until cycle `now`.
    #[must_use]
    pub fn is_valid(&self, now: Cycle) -> bool {
        self.now == now && self.time_of_day.is_valid(now) && self.serial.is_valid()
    }

    #[must_use]
    pub fn interrupt(&self) -> &InterruptPin {
        &self.interrupts.pin
    }

    #[must_use]
    pub fn interrupts_on_flag(&self) -> bool {
        self.interrupts.mask().contains(Sources::FLAG)
    }

    #[must_use]
    pub fn has_running_timer(&self) -> bool {
        (self.timer_a.control() | self.timer_b.control()).contains(Control::START)
    }

    #[must_use]
    pub fn has_running_clock(&self) -> bool {
        self.time_of_day.is_running()
    }

    #[must_use]
    pub fn port_a(&self) -> Port {
        Port {
            level: self.data[0] | !self.direction[0],
            outputs: self.direction[0],
        }
    }

    /// Port B as of the last cycle run: the timers can take over PB6 and PB7.
    #[inline(always)]
    #[must_use]
    pub fn port_b(&self) -> Port {
        let mut port = Port {
            level: self.data[1] | !self.direction[1],
            outputs: self.direction[1],
        };
        for (timer, pin) in [(&self.timer_a, 0x40), (&self.timer_b, 0x80)] {
            if let Some(high) = timer.port_output() {
                port.outputs |= pin;
                port.level = port.level & !pin | if high { pin } else { 0 };
            }
        }
        port
    }

    /// A falling edge on the FLAG pin in `cycle`.
    pub fn pulse_flag(&mut self, cycle: Cycle) {
        self.run_until(cycle);
        self.interrupts.signal(Sources::FLAG);
    }

    /// Whether `register` is one of the ports', and no timer has a pin: then the time plays no part.
    #[inline(always)]
    #[must_use]
    pub fn is_plain_port(&self, register: u8) -> bool {
        register <= register::DDRB
            && !(self.timer_a.control() | self.timer_b.control()).contains(Control::PB_ON)
    }

    #[inline(always)]
    pub fn read(&mut self, cycle: Cycle, register: u8) -> u8 {
        if !self.is_plain_port(register) {
            self.run_until(cycle);
        }
        let value = self.peek(register);
        match register & 0xf {
            register::TOD_10THS => self.time_of_day.release_latch(),
            register::TOD_HR => self.time_of_day.latch(),
            register::ICR => self.interrupts.acknowledge(self.now),
            _ => {}
        }
        value
    }

    /// What a read in the last cycle run gives, without its side effects.
    #[inline(always)]
    #[must_use]
    pub fn peek(&self, register: u8) -> u8 {
        match register & 0xf {
            register::PRA => self.port_a().level,
            register::PRB => self.port_b().level,
            register::DDRA => self.direction[0],
            register::DDRB => self.direction[1],
            register::TA_LO => self.timer_a.counter() as u8,
            register::TA_HI => (self.timer_a.counter() >> 8) as u8,
            register::TB_LO => self.timer_b.counter() as u8,
            register::TB_HI => (self.timer_b.counter() >> 8) as u8,
            register::SDR => self.serial.data(),
            register::ICR => self.interrupts.data(),
            register::CRA => self.timer_a.control().bits(),
            register::CRB => self.timer_b.control().bits(),
            clock => self.time_of_day.read(clock - register::TOD_10THS),
        }
    }

    pub fn write(&mut self, cycle: Cycle, register: u8, value: u8) {
        if !self.is_plain_port(register) {
            self.run_until(cycle);
        }
        match register & 0xf {
            register::PRA => self.data[0] = value,
            register::PRB => self.data[1] = value,
            register::DDRA => self.direction[0] = value,
            register::DDRB => self.direction[1] = value,
            register::TA_LO => self.timer_a.write_latch_low(value),
            register::TA_HI => self.timer_a.write_latch_high(value),
            register::TB_LO => self.timer_b.write_latch_low(value),
            register::TB_HI => self.timer_b.write_latch_high(value),
            register::SDR => self.serial.write(value),
            register::ICR => self.interrupts.write_mask(value),
            register::CRA => {
                let control = Control::from_bits_retain(value);
                self.serial
                    .set_direction(control.contains(Control::A_SERIAL_OUTPUT));
                self.timer_a
                    .write_control(control, !control.contains(Control::COUNT_CNT));
            }
            register::CRB => {
                let control = Control::from_bits_retain(value);
                let inputs = Control::COUNT_CNT | Control::B_COUNT_A;
                self.timer_b
                    .write_control(control, !control.intersects(inputs));
            }
            clock => {
                let to_alarm = self.timer_b.control().contains(Control::B_SET_ALARM);
                let index = clock - register::TOD_10THS;
                if self.time_of_day.write(index, value, to_alarm) {
                    self.interrupts.signal(Sources::ALARM);
                }
            }
        }
    }

    /// One cycle.
    #[inline(always)]
    fn step(&mut self) {
        self.now += 1;
        let mut sources = Sources::empty();

        let cnt_rose = self.serial.cnt_rose();
        let a_counts_cnt = self.timer_a.control().contains(Control::COUNT_CNT);
        let a_underflows = self.timer_a.step(cnt_rose && a_counts_cnt);
        sources.set(Sources::TIMER_A, a_underflows);

        let b_pulse = if self.timer_b.control().contains(Control::B_COUNT_A) {
            a_underflows && self.b_counts_a()
        } else {
            cnt_rose && self.timer_b.control().contains(Control::COUNT_CNT)
        };
        sources.set(Sources::TIMER_B, self.timer_b.step(b_pulse));
        sources.set(Sources::SERIAL, self.serial.step(a_underflows));

        if self.now == self.time_of_day.next_pulse() {
            let fifty_hertz = self.timer_a.control().contains(Control::A_TOD_50_HZ);
            sources.set(Sources::ALARM, self.time_of_day.pulse(fifty_hertz));
        }
        self.interrupts.step(self.now, sources);
    }

    /// Whether timer B is counting the underflows of timer A. The CNT pin can gate them.
    fn b_counts_a(&self) -> bool {
        let control = self.timer_b.control();
        control.contains(Control::START | Control::B_COUNT_A)
            && (self.serial.cnt() || !control.contains(Control::COUNT_CNT))
    }

    /// [`Self::run_until`] without its shortcuts.
    #[inline(never)]
    pub fn step_until(&mut self, cycle: Cycle) {
        while self.now < cycle {
            self.step();
        }
    }

    /// The earliest cycle in which the interrupt pin can be low without an access.
    #[must_use]
    pub fn interrupt_deadline(&self) -> Cycle {
        if self.interrupt().is_asserted() {
            0
        } else {
            self.deadline()
        }
    }

    pub fn run_until(&mut self, cycle: Cycle) {
        // What stops a skip first is mostly an underflow, which passes in one.
        let mut steps = 1;
        while self.now < cycle {
            if self.now + 1 == cycle || !self.skip_towards(cycle) {
                self.step_until(cycle.min(self.now + steps));
                steps = STEPS_TO_SETTLE;
            }
        }
    }

    /// Stands for the steps up to `cycle` in which the timers do nothing but count, and returns
    /// whether there were any.
    ///
    /// Nothing may be on its way through the serial port. The skip ends
    /// before the next TOD pulse, and before the next underflow that is news to anyone.
    fn skip_towards(&mut self, cycle: Cycle) -> bool {
        if !self.serial.is_settled() {
            return false;
        }
        let cycles = cycle.min(self.time_of_day.next_pulse() - 1) - self.now;
        let a_is_news = !self.interrupts.has(Sources::TIMER_A) || self.serial.is_sending();
        let is_cascade = self.b_counts_a() && !a_is_news && self.interrupts.is_settled();
        if is_cascade && self.skip_cascade(cycles) {
            return true;
        }
        let b_is_news = !self.interrupts.has(Sources::TIMER_B);
        let cycles = cycles
            .min(self.timer_a.skippable(a_is_news || self.b_counts_a()))
            .min(self.timer_b.skippable(b_is_news));
        if cycles > 0 {
            self.timer_a.skip(cycles);
            self.timer_b.skip(cycles);
            self.interrupts.skip(self.now + 1..=self.now + cycles);
            self.now += cycles;
        }
        cycles > 0
    }

    /// For how many cycles timer B is sure to count a free-running timer A without an underflow.
    fn cascade_cycles(&self) -> Option<u64> {
        let periods = self.timer_a.period()? * self.timer_b.spare_pulses()?;
        Some(self.timer_a.skippable(true) + periods)
    }

    /// Skips up to `cycles` of those.
    fn skip_cascade(&mut self, cycles: u64) -> bool {
        let cycles = cycles
            .saturating_sub(Timer::PULSE_DELAY)
            .min(self.cascade_cycles().unwrap_or(0));
        if cycles == 0 {
            return false;
        }
        self.timer_b.count_at_once(self.timer_a.skip(cycles));
        self.now += cycles;
        // The last pulses were counted early. These steps put that right.
        self.step_until(self.now + Timer::PULSE_DELAY);
        true
    }

    /// The earliest cycle in which the interrupt pin can go low without an access.
    #[must_use]
    pub fn deadline(&self) -> Cycle {
        if self.interrupts.pin.is_asserted() {
            return NEVER;
        }
        if self.interrupts.is_requesting() || !self.serial.is_settled() {
            return self.now + 1;
        }
        let enabled = self.interrupts.mask();
        let mut quiet = NEVER;
        if enabled.contains(Sources::TIMER_A) || self.serial.is_sending() {
            quiet = self.timer_a.skippable(true);
        }
        if enabled.contains(Sources::TIMER_B) {
            quiet = quiet.min(self.cycles_without_b_underflow());
        }
        let timers = quiet.saturating_add(self.now + 1);
        if enabled.contains(Sources::ALARM) {
            timers.min(self.time_of_day.next_pulse())
        } else {
            timers
        }
    }

    fn cycles_without_b_underflow(&self) -> u64 {
        let alone = self.timer_b.skippable(true);
        if !self.b_counts_a() {
            return alone;
        }
        let cascade = self.cascade_cycles();
        cascade.unwrap_or_else(|| alone.min(self.timer_a.skippable(true)))
    }
}
