//! Turbo's bursts, in which memory answers in no time.

use super::Board;
use crate::chips::Cycle;
use crate::chips::mos6502::{Bus, Mos6502, Port, Registers, next_byte};
use crate::machine::pla::Region;
use crate::machine::probes::Restart;
use crate::machine::turbo::Sign;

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
        if address >= Port::END && !is_colour {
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
        let cycle = if self.board.writes_to_ram_alone(address) {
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
        next_byte(&mut self.code)
    }

    #[inline(always)]
    fn write(&mut self, _cycle: Cycle, address: u16, value: u8) {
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

    fn broke(&mut self) {
        self.board.probes.restart = Some(Restart::Break);
    }

    #[inline(always)]
    fn jumped(&mut self, from: u16, to: u16) {
        self.board.note_jump(from, to);
    }

    #[inline(always)]
    fn watches_loop(&mut self, pc: u16, x: u8, y: u8) -> bool {
        self.board.shortcuts && self.board.suspects.jumped_back(pc, x, y)
    }

    #[inline(always)]
    fn jumped_back(&mut self, cycle: Cycle, registers: Registers) -> Cycle {
        self.board.skip_idle_burst(cycle..self.end, registers)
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
        self.prepare_burst(clock);
        self.update_vic_interrupt(clock - 1);
        let end = clock + self.chips.turbo.burst(clock, pc, cpu.heeds_irq());
        let is_free = cpu.is_at_instruction() && !self.reu.rec.is_transferring();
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
            let turbo = &mut bus.board.chips.turbo;
            turbo.count(cpu.clock() - clock, end - clock);
            cpu.halt_until(bus.clock);
        }
    }

    /// As [`Self::code_at`], at the edges of the pages.
    #[cold]
    fn code_at_edge(&self, address: u16) -> Option<u32> {
        let byte = |offset| self.plain_byte(address.wrapping_add(offset));
        Some(u32::from_le_bytes([byte(0)?, byte(1)?, byte(2)?, 0]))
    }
}
