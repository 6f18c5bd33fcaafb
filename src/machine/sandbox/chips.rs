//! A sandbox's I/O area: copies of the CIAs, and a VIC-II that only keeps its registers and counts lines.

use super::{Footprint, Origin};
use crate::chips::Cycle;
use crate::chips::cia::Cia;
use crate::chips::cia::register::{PRA, PRB, TA_LO, TB_LO};
use crate::chips::vic::Vic;
use crate::chips::vic::register::{
    CONTROL, INTERRUPT_ENABLE, INTERRUPT_LATCH, MEMORY_POINTERS, RASTER,
};
use crate::machine::keyboard::{Input, Joystick};

const BITMAP_MODE: u8 = 0x20;
const RASTER_INTERRUPT: u8 = 0x01;
const CAUSES: u8 = 0x0F;
const SID_POTS: [u16; 2] = [0x19, 0x1A];

pub struct Chips {
    pub input: Input,
    pub has_nmi: bool,
    cias: [Cia; 2],
    /// When each next needs to be run.
    cia_deadlines: [Cycle; 2],
    nmi_is_low: bool,
    vic: [u8; 0x40],
    colour_ram: [u8; 1024],
    line_cycles: Cycle,
    lines: Cycle,
    /// The cycles from the start of a line 0 to cycle 0.
    phase: Cycle,
    compare_line: u16,
    next_match: Cycle,
    /// A bit for each KiB of RAM that has been on screen.
    pub shown: u64,
    /// Stands for all that programs take random numbers from. It goes by the read and not by the
    /// cycle, so two trials draw the same ones.
    chance: u8,
}

impl Chips {
    pub fn new(origin: &Origin, input: Input, now: Cycle) -> Self {
        let (vic, standard) = (origin.vic, origin.vic.standard());
        let (line_cycles, lines) = (standard.line_cycles() as Cycle, standard.lines() as Cycle);
        let ((line, cycle), frame) = (vic.beam(now), line_cycles * lines);
        let mut chips = Self {
            input,
            has_nmi: false,
            cias: origin.cias.clone(),
            cia_deadlines: origin.cias.each_ref().map(Cia::deadline),
            nmi_is_low: origin.cias[1].interrupt().is_asserted(),
            vic: std::array::from_fn(|register| vic.peek(register as u8)),
            colour_ram: *origin.colour_ram,
            line_cycles,
            lines,
            phase: Cycle::from(line) * line_cycles + Cycle::from(cycle) + frame - 1 - now % frame,
            compare_line: vic.interrupt_line(),
            next_match: 0,
            shown: 0,
            chance: now as u8,
        };
        chips.expect_match(now);
        chips.note_screen();
        chips
    }

    fn line(&self, cycle: Cycle) -> u16 {
        ((cycle + self.phase) / self.line_cycles % self.lines) as u16
    }

    pub fn next_line(&self, cycle: Cycle) -> Cycle {
        cycle + self.line_cycles - (cycle + self.phase) % self.line_cycles
    }

    fn expect_match(&mut self, now: Cycle) {
        let (wanted, line) = (Cycle::from(self.compare_line), Cycle::from(self.line(now)));
        let between = (wanted + self.lines - line - 1) % self.lines;
        self.next_match = if wanted < self.lines {
            self.next_line(now) + between * self.line_cycles
        } else {
            Cycle::MAX
        };
    }

    fn note_screen(&mut self) {
        let pointers = self.vic[usize::from(MEMORY_POINTERS)];
        let bank = !self.cias[1].port_a().level & 3;
        let graphics: u64 = if self.vic[usize::from(CONTROL)] & BITMAP_MODE == 0 {
            0x03 << (pointers & 0x0E)
        } else {
            0xFF << (pointers & 0x08)
        };
        let font = if bank.is_multiple_of(2) { 0xF0 } else { 0 };
        // Nobody shows the zero page.
        self.shown |= ((graphics | 1 << (pointers >> 4)) & !font) << (16 * bank) & !1;
    }

    pub fn tells_time(address: u16) -> bool {
        matches!(address, 0xD011 | 0xD012 | 0xD019 | 0xDC04..=0xDC0D | 0xDD04..=0xDD0D)
    }

    fn run_vic(&mut self, now: Cycle) {
        if self.next_match <= now {
            self.vic[usize::from(INTERRUPT_LATCH)] |= RASTER_INTERRUPT;
            self.expect_match(now);
        }
    }

    pub fn catch_up(&mut self, now: Cycle) {
        self.run_vic(now);
        for cia in 0..self.cias.len() {
            if self.cia_deadlines[cia] <= now {
                self.with_cia(cia, |cia| cia.run_until(now));
            }
        }
    }

    /// The only way to change a CIA.
    fn with_cia<T>(&mut self, cia: usize, change: impl FnOnce(&mut Cia) -> T) -> T {
        let result = change(&mut self.cias[cia]);
        self.cia_deadlines[cia] = self.cias[cia].deadline();
        let is_low = self.cias[1].interrupt().is_asserted();
        self.has_nmi |= !std::mem::replace(&mut self.nmi_is_low, is_low) && is_low;
        result
    }

    fn has_vic_irq(&self) -> bool {
        self.vic[usize::from(INTERRUPT_LATCH)] & self.vic[usize::from(INTERRUPT_ENABLE)] & CAUSES
            != 0
    }

    pub fn has_irq(&self) -> bool {
        self.has_vic_irq() || self.cias[0].interrupt().is_asserted()
    }

    /// No interrupt comes before this cycle, unless a register is accessed.
    pub fn deadline(&self) -> Cycle {
        let timers = self.cia_deadlines[0].min(self.cia_deadlines[1]);
        timers.min(self.next_match)
    }

    /// When the first CIA's timer next interrupts, if that is soon and the VIC's interrupts are off.
    pub fn next_tick(&self, now: Cycle) -> Option<Cycle> {
        let tick = self.cia_deadlines[0].max(now);
        let is_soon = u16::try_from(tick - now).is_ok();
        (is_soon && self.vic[usize::from(INTERRUPT_ENABLE)] & CAUSES == 0).then_some(tick)
    }

    fn draw_by_chance(&mut self) -> u8 {
        self.chance = self.chance.wrapping_mul(109).wrapping_add(89);
        self.chance.rotate_left(4)
    }

    pub fn read(&mut self, cycle: Cycle, address: u16, is_kernal: bool) -> u8 {
        match address {
            ..0xD400 => self.read_vic(cycle, address as u8 & 0x3F),
            0xD400..0xD800 if !SID_POTS.contains(&(address & 0x1F)) => self.draw_by_chance(),
            0xD800..0xDC00 => self.colour_ram[usize::from(address & 0x3FF)],
            0xDC00..0xDE00 => {
                let cia = usize::from(address >> 8 & 1);
                self.read_cia(cycle, cia, address as u8 & 0x0F, is_kernal)
            }
            _ => u8::MAX,
        }
    }

    fn read_vic(&mut self, cycle: Cycle, register: u8) -> u8 {
        match register {
            CONTROL => self.vic[usize::from(CONTROL)] & 0x7F | ((self.line(cycle) >> 8) as u8) << 7,
            RASTER => self.line(cycle) as u8,
            INTERRUPT_LATCH => {
                self.run_vic(cycle);
                self.vic[usize::from(register)] & CAUSES | 0x70 | u8::from(self.has_vic_irq()) << 7
            }
            _ if Vic::is_collision(register) => {
                std::mem::take(&mut self.vic[usize::from(register)])
            }
            _ => self.vic[usize::from(register)],
        }
    }

    fn read_cia(&mut self, cycle: Cycle, cia: usize, register: u8, is_kernal: bool) -> u8 {
        let (a, b) = (self.cias[0].port_a(), self.cias[0].port_b());
        match (cia, register) {
            (0, PRA) => self.input.port_levels(a, b).0,
            (0, PRB) => {
                let mut input = self.input;
                // The KERNAL looks for any key, and would type the directions of port 1. That is no steering.
                if is_kernal && a.level == 0 {
                    input.joysticks[0] &= Joystick::FIRE;
                }
                input.port_levels(a, b).1
            }
            (_, TA_LO | TB_LO) => self.draw_by_chance(),
            _ => self.with_cia(cia, |cia| cia.read(cycle, register)),
        }
    }

    pub fn write(&mut self, cycle: Cycle, address: u16, value: u8, footprint: &mut Footprint) {
        match address {
            ..0xD400 => self.write_vic(cycle, address, value, footprint),
            0xD800..0xDC00 => {
                let colour = &mut self.colour_ram[usize::from(address & 0x3FF)];
                if std::mem::replace(colour, value & 0x0F) != *colour {
                    footprint.note_shown(address, *colour);
                }
            }
            0xDC00..0xDE00 => {
                let (cia, register) = (usize::from(address >> 8 & 1), address as u8 & 0x0F);
                self.with_cia(cia, |cia| cia.write(cycle, register, value));
                self.note_screen();
            }
            _ => footprint.note_shown(address, value),
        }
    }

    fn write_vic(&mut self, cycle: Cycle, address: u16, value: u8, footprint: &mut Footprint) {
        let register = address as u8 & 0x3F;
        self.run_vic(cycle);
        let [low, high] = self.compare_line.to_le_bytes();
        let old = std::mem::replace(&mut self.vic[usize::from(register)], value);
        match register {
            CONTROL => self.compare_with(cycle, [low, value >> 7]),
            RASTER => self.compare_with(cycle, [value, high]),
            INTERRUPT_LATCH => self.vic[usize::from(register)] = old & !value,
            INTERRUPT_ENABLE => {}
            _ => footprint.note_shown(address, value),
        }
        if let CONTROL | MEMORY_POINTERS = register {
            footprint.note_shown(address, value & 0x7F);
            self.note_screen();
        }
    }

    fn compare_with(&mut self, now: Cycle, line: [u8; 2]) {
        self.compare_line = u16::from_le_bytes(line);
        self.expect_match(now);
    }
}
