//! Turbo's bursts, in which memory answers in no time, and what turbo is told of the chips.

use super::Board;
use super::bus::AFTER_PORT;
use super::io::{Select, select};
use crate::chips::Cycle;
use crate::chips::cia::register::{ICR, PRA, TA_LO, TB_HI};
use crate::chips::mos6502::{Bus, Mos6502, Registers};
use crate::devices::datasette::DeckKey;
use crate::machine::pla::Region;
use crate::machine::turbo::{PICTURE_REGISTERS, Sign, Switch};

/// $D011, $D012 and $D019.
const BEAM_REGISTERS: [u8; 3] = [0x11, 0x12, 0x19];
const CONTROL: u8 = 0x11;
const NINTH_BIT: u8 = 0x80;
const COLOUR_RAM: std::ops::Range<u16> = 0xD800..0xDC00;
/// So many writes in one burst are a copy, and no single character.
const COPYING_WRITES: u8 = 3;

/// The processor's clock runs on by itself here, and is put back afterwards.
struct BurstBus<'board> {
    board: &'board mut Board,
    /// The machine's next cycle.
    clock: Cycle,
    /// By the processor's clock.
    end: Cycle,
    code: u32,
    /// See [`Board::cells_behind_beam`].
    passed: (u16, u16),
    writes_behind_beam: u8,
}

impl BurstBus<'_> {
    /// A scroller may copy the screen just behind the beam, and must not overtake it.
    #[inline(always)]
    fn watch_beam_race(&mut self, address: u16, first_cell: u16) {
        if address.wrapping_sub(first_cell) < self.passed.1 {
            self.writes_behind_beam += 1;
            if self.writes_behind_beam >= COPYING_WRITES {
                self.board.chips.turbo.note(self.clock, Sign::Start);
                self.end = 0;
            }
        }
    }

    /// A chip is reached in a cycle of the machine's, and that ends the burst.
    fn cycle_for(&mut self, address: u16) -> Cycle {
        let is_colour =
            COLOUR_RAM.contains(&address) && self.board.map.region(address) == Region::Io;
        if address >= AFTER_PORT && !is_colour {
            self.clock = self.board.exact_ready(self.clock, address) + 1;
            self.end = 0;
        }
        self.clock - 1
    }

    #[inline(never)]
    fn read_chip(&mut self, address: u16) -> u8 {
        let cycle = self.cycle_for(address);
        self.board.read(cycle, address)
    }

    #[inline(never)]
    fn write_trapped(&mut self, address: u16, value: u8) {
        let elsewhere = self.board.map.diverted_writes | self.board.snooped_writes;
        let cycle = if elsewhere >> (address >> 10) & 1 == 0 {
            self.clock - 1
        } else {
            self.watch_beam_race(address, COLOUR_RAM.start);
            self.cycle_for(address)
        };
        self.board.write(cycle, address, value);
    }
}

impl Bus for BurstBus<'_> {
    #[inline(always)]
    fn ready(&mut self, cycle: Cycle, _address: u16) -> Cycle {
        cycle
    }

    #[inline(always)]
    fn read(&mut self, _cycle: Cycle, address: u16) -> u8 {
        let plain = self.board.plain_byte(address);
        plain.unwrap_or_else(|| self.read_chip(address))
    }

    #[inline(always)]
    fn read_code(&mut self, _cycle: Cycle, _address: u16) -> u8 {
        let byte = self.code as u8;
        self.code >>= 8;
        byte
    }

    #[inline(always)]
    fn write(&mut self, _cycle: Cycle, address: u16, value: u8) {
        self.board.idle_skip.disturb();
        self.watch_beam_race(address, self.passed.0);
        if !self.board.write_plainly(address, value) {
            self.write_trapped(address, value);
        }
    }

    #[inline(always)]
    fn deadline(&self) -> Cycle {
        self.end
    }

    #[inline(always)]
    fn goes_on(&mut self, cycle: Cycle, pc: u16) -> bool {
        let Some(code) = (self.board.code_at(pc)).or_else(|| self.board.code_at_edge(pc)) else {
            return false;
        };
        self.code = code;
        cycle < self.end
    }

    /// An interrupt that waits must get its turn, or an SEI could follow in the same burst.
    #[inline(always)]
    fn irq_unmasked(&mut self) {
        if self.board.is_irq_low_in(self.clock - 1) {
            self.end = 0;
        }
    }

    fn take_nmi(&mut self, _cycle: Cycle) -> bool {
        false
    }

    #[inline(always)]
    fn returned(&mut self, _cycle: Cycle, stack: u8) {
        self.board.chips.turbo.leave_handler(self.clock, stack);
    }

    #[inline(always)]
    fn jumped(&mut self, from: u16, to: u16) {
        self.board.note_jump(from, to);
    }

    #[inline(always)]
    fn jumped_back(&mut self, cycle: Cycle, registers: Registers) -> Cycle {
        if self.board.shortcuts {
            self.board.idle_skip.jumped_back(cycle, registers, self.end)
        } else {
            cycle
        }
    }
}

impl Board {
    pub fn set_turbo(&mut self, speed: u8) {
        self.chips.turbo.set_speed(speed);
    }

    /// Gives the processor the burst that is due, between two instructions.
    #[inline(never)]
    pub(super) fn run_burst(&mut self, cpu: &mut Mos6502) {
        let (clock, pc) = (cpu.clock(), cpu.registers().pc);
        if self.datasette.is_powered() && self.datasette.key() != DeckKey::Stop {
            self.chips.turbo.note(clock, Sign::Transfer);
        }
        if self.chips.turbo.take_write_back(clock) && self.chips.vic.awaits_missing_line() {
            self.write_vic(
                clock - 1,
                CONTROL,
                self.chips.vic.peek(CONTROL) & !NINTH_BIT,
            );
        }
        let end = clock + self.chips.turbo.burst(clock, pc, cpu.heeds_irq());
        let is_free = cpu.is_at_instruction() && !self.reu.rec.is_transferring();
        self.idle_skip.disturb();
        if end == clock || !is_free {
            return;
        }
        let mut bus = BurstBus {
            passed: self.cells_behind_beam(clock),
            writes_behind_beam: 0,
            board: self,
            clock,
            end,
            code: 0,
        };
        if bus.goes_on(clock, pc) {
            cpu.run(&mut bus);
            bus.board
                .chips
                .turbo
                .count(cpu.clock() - clock, end - clock);
            cpu.halt_until(bus.clock);
        }
    }

    /// As [`Self::code_at`], at the edges of the pages.
    #[cold]
    fn code_at_edge(&self, address: u16) -> Option<u32> {
        let byte = |offset| self.plain_byte(address.wrapping_add(offset));
        Some(u32::from_le_bytes([byte(0)?, byte(1)?, byte(2)?, 0]))
    }

    /// Gives the value, if the register is turbo's own.
    #[cold]
    pub(super) fn tell_turbo_of_read(&mut self, cycle: Cycle, address: u16) -> Option<u8> {
        let turbo = &mut self.chips.turbo;
        match select(address, self.sound.sockets()) {
            Select::Vic(register) if !BEAM_REGISTERS.contains(&register) => {
                return Switch::at(register).map(|switch| turbo.read_switch(cycle, switch));
            }
            Select::Vic(_) | Select::Cia(1, PRA) | Select::Cia(_, TA_LO..=TB_HI | ICR) => {
                turbo.note(cycle, Sign::Look);
            }
            _ => {}
        }
        None
    }

    #[cold]
    pub(super) fn tell_turbo_of_write(&mut self, cycle: Cycle, address: u16, value: u8) {
        let (turbo, vic) = (&mut self.chips.turbo, &self.chips.vic);
        match select(address, self.sound.sockets()) {
            Select::Vic(register) => {
                let changes = |&(it, bits)| it == register && (vic.peek(it) ^ value) & bits != 0;
                if register == CONTROL {
                    let is_low_down = vic.beam(cycle).0 > 0xFF;
                    turbo.note_control_write(cycle, is_low_down && value & NINTH_BIT != 0);
                }
                if let Some(switch) = Switch::at(register) {
                    turbo.write_switch(cycle, switch, value);
                } else {
                    turbo.note(
                        cycle,
                        Sign::Video(PICTURE_REGISTERS.iter().position(changes)),
                    );
                }
            }
            Select::Sid => turbo.note(cycle, Sign::Sound),
            Select::Cia(..) => turbo.note(cycle, Sign::Start),
            Select::ColourRam(_) | Select::Expansion(_) => {}
        }
    }
}
