//! What the CIAs are wired to: keyboard, control ports, tape, user port, IEC bus and VIC bank.

use super::Board;
use crate::chips::Cycle;
use crate::chips::cia::register::{DDRB, ICR, PRA, PRB, TA_LO, TB_HI};
use crate::chips::cia::{Cia, Model};
use crate::devices::iec::Lines;
use crate::machine::keyboard::{Input, Joystick};
use crate::machine::turbo::Sign;

/// On the first CIA's port B, the fire button of control port 1 is the light pen's line too.
const LIGHT_PEN: u8 = 0x10;
/// On the second CIA's port A, the IEC bus's CLK and DATA go out through inverters, and come
/// back in two bits higher.
const IEC_INPUT_SHIFT: u8 = 2;
const VIC_BANK: u8 = 0x03;

/// On the user port: high for the directions of the adapter's first joystick, low for its second.
const ADAPTER_SELECT: u8 = 0x80;

const FLAG_IN_ICR: u8 = 0x10;

/// Anyone may look at them. Only [`Board::cia_at`] gives one to run.
pub struct Cias([Cia; 2]);

impl Cias {
    pub fn new(cias: [Cia; 2]) -> Self {
        Self(cias)
    }

    pub fn set_model(&mut self, model: Model) {
        self.0.iter_mut().for_each(|cia| cia.set_model(model));
    }
}

impl std::ops::Deref for Cias {
    type Target = [Cia; 2];

    #[inline(always)]
    fn deref(&self) -> &[Cia; 2] {
        &self.0
    }
}

impl Board {
    /// A CIA that has had the tape's pulses up to `cycle`, and so may be run to there.
    #[inline(always)]
    fn cia_at(&mut self, cia: usize, cycle: Cycle) -> &mut Cia {
        if self.datasette.deadline() <= cycle && cia == 0 {
            self.play_tape(cycle);
        }
        &mut self.chips.cias.0[cia]
    }

    #[inline(never)]
    fn play_tape(&mut self, cycle: Cycle) {
        let (cia, activity) = (&mut self.chips.cias.0[0], &mut self.probes.activity);
        self.datasette.play_until(cycle, |edge| {
            cia.pulse_flag(edge);
            if cia.peek(ICR) & FLAG_IN_ICR == 0 {
                activity.pulses_heeded += 1;
            } else {
                activity.pulses_ignored += 1;
            }
        });
    }

    pub(super) fn run_cia(&mut self, cia: usize, cycle: Cycle) {
        if self.shortcuts {
            self.cia_at(cia, cycle).run_until(cycle);
        } else {
            self.cia_at(cia, cycle).step_until(cycle);
        }
        self.update_cia_deadline(cia, cycle);
    }

    pub fn cias(&self) -> &[Cia; 2] {
        &self.chips.cias
    }

    pub fn input(&self) -> Input {
        *self.chips.controls.input()
    }

    pub fn set_input(&mut self, now: Cycle, input: Input) {
        if input.restore && !self.chips.controls.input().restore {
            self.press_restore(now);
        }
        self.chips.controls.set_input(now, input);
        self.update_light_pen(now);
    }

    pub(super) fn read_sid(&mut self, cycle: Cycle, address: u16) -> u8 {
        let pots = self.chips.controls.pots(cycle);
        self.sound.set_pots(pots.0);
        self.sound.read(cycle, address)
    }

    /// The user port's lines that the four-player adapter pulls low. Each fire button has its own.
    fn adapter_lines(&self) -> u8 {
        let [first, second] = self.chips.controls.input().adapter;
        let is_first = self.chips.cias[1].port_b().level & ADAPTER_SELECT != 0;
        let directions = if is_first { first } else { second } & (Joystick::all() - Joystick::FIRE);
        (directions | first & Joystick::FIRE).bits() | (second & Joystick::FIRE).bits() << 1
    }

    fn read_control_port(&mut self, cycle: Cycle, register: u8) -> u8 {
        let cia = &self.chips.cias[0];
        let (a, b) = (cia.port_a(), cia.port_b());
        let watch = &mut self.probes.stick_watch;
        let levels = self.chips.controls.input().port_levels(a, b);
        if register == PRA {
            watch.read_port_a(cycle, a.level, b.level);
            levels.0
        } else {
            watch.read_port_b(cycle, a.level);
            levels.1
        }
    }

    fn control_port_levels(&self) -> (u8, u8) {
        let cia = &self.chips.cias[0];
        self.chips
            .controls
            .input()
            .port_levels(cia.port_a(), cia.port_b())
    }

    fn update_light_pen(&mut self, cycle: Cycle) {
        let is_low = self.control_port_levels().1 & LIGHT_PEN == 0;
        if self.with_vic(|vic, wiring| vic.set_light_pen(cycle, is_low, wiring)) {
            self.expect_vic_interrupt();
        }
    }

    #[inline(always)]
    fn note_cia_access(&mut self, cia: usize, cycle: Cycle, register: u8) {
        if !self.chips.cias[cia].is_plain_port(register) {
            self.update_cia_deadline(cia, cycle);
        }
    }

    #[inline(always)]
    pub(super) fn iec_outputs(&self) -> Lines {
        Lines::from_bits_truncate(self.chips.cias[1].port_a().level)
    }

    #[inline(always)]
    pub(super) fn iec_inputs(&mut self, cycle: Cycle) -> Lines {
        self.iec.lines(cycle) - Lines::ATN
    }

    /// The second CIA's port A, while these inputs are low.
    #[inline(always)]
    pub(super) fn serial_port(&self, inputs: Lines) -> u8 {
        self.chips.cias[1].port_a().level & !(inputs.bits() << IEC_INPUT_SHIFT)
    }

    pub(super) fn read_cia(&mut self, cia: usize, cycle: Cycle, register: u8) -> u8 {
        if (cia, register) == (1, PRA) {
            let lines = self.iec_inputs(cycle);
            self.probes.activity.note_serial_read(lines);
            return self.serial_port(lines);
        }
        if let (0, PRA | PRB) = (cia, register) {
            self.probes.activity.control_reads[usize::from(register)] += 1;
        }
        let value = self.cia_at(cia, cycle).read(cycle, register);
        // Before the deadline, a look at a counter changes nothing that the board has worked out.
        if !matches!(register, TA_LO..=TB_HI) || self.is_cia_due(cia, cycle) {
            self.note_cia_access(cia, cycle, register);
        }
        match (cia, register) {
            (0, PRA | PRB) => self.read_control_port(cycle, register),
            (1, PRB) => value & !self.adapter_lines(),
            _ => value,
        }
    }

    #[inline(never)]
    pub(super) fn write_cia(&mut self, cia: usize, cycle: Cycle, register: u8, value: u8) {
        let (lines, port) = (self.iec_outputs(), self.chips.cias[1].port_a().level);
        self.cia_at(cia, cycle).write(cycle, register, value);
        self.note_cia_access(cia, cycle, register);
        match (cia, register) {
            (0, ..=DDRB) => {
                self.probes.stick_watch.write(cycle);
                let level = self.chips.cias[0].port_a().level;
                self.chips.controls.select(cycle, level);
                self.update_light_pen(cycle);
            }
            (1, ..=DDRB) => {
                if (port ^ self.chips.cias[1].port_a().level) & VIC_BANK != 0 {
                    self.select_vic_bank(cycle);
                }
                self.iec.pull(cycle, self.iec_outputs());
                if self.chips.turbo.is_on() && self.iec_outputs() != lines {
                    self.chips.turbo.note(cycle, Sign::Transfer);
                }
            }
            _ => {}
        }
    }
}
