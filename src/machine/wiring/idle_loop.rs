//! Proves that a loop only waits, and passes over it.
//!
//! One pass is run dry. If it changes no memory, reads no chip but the beam's line and the IEC bus,
//! and ends with the registers that it began with, all passes are just so until an interrupt, another
//! line or a change on the bus.

use std::ops::Range;

use super::Board;
use crate::chips::Cycle;
use crate::chips::mos6502::{Bus, Mos6502, Port, Registers, Status, next_byte};
use crate::chips::vic::BeamRegister;
use crate::machine::idle_skip::{Idling, Pass};
use crate::machine::pla::Region;

/// With less time than this a proof costs more than it saves.
const WORTH_A_PROOF: Cycle = 24;
const SERIAL_PORT: u16 = 0xDD00;
const LDA_ABSOLUTE: u8 = 0xAD;

/// A bus on which nothing happens. The pass begins in cycle 0.
struct PassBus<'board> {
    board: &'board Board,
    head: u16,
    line: u16,
    code: u32,
    writes: u64,
    reads: Reads,
    is_refuted: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Reads {
    control: bool,
    raster: bool,
    /// They find the bus as the latest read did.
    serial: u8,
}

impl Reads {
    fn has_beam(self) -> bool {
        self.control || self.raster
    }
}

impl Bus for PassBus<'_> {
    #[inline(always)]
    fn ready(&mut self, cycle: Cycle, _address: u16) -> Cycle {
        cycle
    }

    #[inline(never)]
    fn read(&mut self, _cycle: Cycle, address: u16) -> u8 {
        if let Some(value) = self.board.plain_byte(address) {
            return value;
        }
        if address == SERIAL_PORT && self.board.map.region(address) == Region::Io {
            self.reads.serial += 1;
            return (self.board).serial_port(self.board.probes.activity.last_serial_lines);
        }
        let Some(register) = self.board.beam_register(address) else {
            self.is_refuted = true;
            return 0;
        };
        match register {
            BeamRegister::Control => self.reads.control = true,
            // Two reads may find different lines.
            BeamRegister::Raster => {
                self.is_refuted |= std::mem::replace(&mut self.reads.raster, true);
            }
        }
        self.board.chips.vic.peek_in_line(register, self.line)
    }

    #[inline(always)]
    fn read_code(&mut self, _cycle: Cycle, _address: u16) -> u8 {
        next_byte(&mut self.code)
    }

    #[inline(never)]
    fn write(&mut self, cycle: Cycle, address: u16, value: u8) {
        self.writes |= 1 << cycle;
        self.is_refuted |= address < Port::END
            || !self.board.writes_to_ram_alone(address)
            || self.board.memory.board[usize::from(address)] != value;
    }

    #[inline(always)]
    fn deadline(&self) -> Cycle {
        Pass::LONGEST
    }

    #[inline(always)]
    fn goes_on(&mut self, cycle: Cycle, pc: u16) -> bool {
        let Some(code) = self.board.code_at(pc) else {
            return false;
        };
        self.code = code;
        pc != self.head && cycle < self.deadline() && !self.is_refuted
    }

    fn irq_unmasked(&mut self) {
        self.is_refuted |= !self.board.deadlines.heeds_irq || self.board.is_irq_held();
    }

    fn take_nmi(&mut self, _cycle: Cycle) -> bool {
        false
    }

    fn heeds_stall(&mut self) {
        self.is_refuted = true;
    }

    fn returned(&mut self, _cycle: Cycle, _stack: u8) {
        self.is_refuted = true;
    }

    fn jumped(&mut self, from: u16, to: u16) {
        self.is_refuted |= self.board.is_noteworthy_jump(from, to);
    }

    fn broke(&mut self) {
        self.is_refuted = true;
    }
}

impl Board {
    /// The pass that begins with `registers` while the beam is in `line`, if it changes nothing.
    #[inline(never)]
    fn idle_pass(&self, registers: Registers, line: u16) -> Option<(Pass, Reads)> {
        let code = self.code_at(registers.pc)?;
        let mut bus = PassBus {
            board: self,
            head: registers.pc,
            line,
            code,
            writes: 0,
            reads: Reads::default(),
            is_refuted: false,
        };
        let mut cpu = Mos6502::new(0);
        cpu.resume_with(registers);
        cpu.run(&mut bus);
        let mut after = cpu.registers();
        // Such a loop has the line in A, and begins by forgetting it.
        if bus.reads.has_beam() && code as u8 == LDA_ABSOLUTE {
            let loaded = (Status::NEGATIVE | Status::ZERO).bits();
            (after.a, after.p) = (registers.a, after.p & !loaded | registers.p & loaded);
        }
        let is_idle = after == registers && !bus.is_refuted && !cpu.is_jammed();
        let (length, writes) = (cpu.clock() as u32, bus.writes);
        (is_idle && cpu.clock() <= Pass::LONGEST).then_some((Pass { length, writes }, bus.reads))
    }

    /// The processor has jumped back before `cycle`, on the fast path. Gives a cycle from that one
    /// on which is known to find it the same.
    #[cold]
    #[inline(never)]
    pub(super) fn skip_idle_loop(&mut self, cycle: Cycle, registers: Registers) -> Cycle {
        let deadline = self.deadlines.planned;
        if cycle >= self.deadlines.path || deadline < cycle + WORTH_A_PROOF {
            self.suspects.at(registers.pc).postpone();
            return cycle;
        }
        let Some((pass, reads, end)) = self.idle_until(cycle, registers, deadline) else {
            return cycle;
        };
        let is_answered = reads.serial > 0 && end < deadline;
        self.suspects.at(registers.pc).confirm(is_answered.into());
        let Idling { began, passes, .. } = self.last_pass_by(Idling::new(pass, cycle), end - 1);
        self.probes.activity.serial_reads += passes * u32::from(reads.serial);
        self.deadlines.begin_path();
        self.stop_before_stall();
        began
    }

    /// The same within a burst, which has no stalls, and which a write or a look at the beam may end.
    #[cold]
    #[inline(never)]
    pub(super) fn skip_idle_burst(&mut self, cycles: Range<Cycle>, registers: Registers) -> Cycle {
        match self.idle_pass(registers, 0) {
            Some((pass, reads)) if pass.writes == 0 && reads == Reads::default() => {
                self.suspects.at(registers.pc).confirm(0);
                let mut idling = Idling::new(pass, cycles.start);
                idling.run_until(cycles.end.saturating_sub(1));
                idling.began
            }
            _ => cycles.start,
        }
    }

    /// The pass of an idle loop, and a cycle up to `deadline` before which none need be run.
    fn idle_until(
        &mut self,
        cycle: Cycle,
        registers: Registers,
        deadline: Cycle,
    ) -> Option<(Pass, Reads, Cycle)> {
        let (line, _) = self.chips.vic.lines_from(cycle).next()?;
        let first @ (pass, reads) = self.idle_pass(registers, line)?;
        if reads == Reads::default() {
            return Some((pass, reads, deadline));
        }
        // Turbo takes note of each look at the beam or the bus.
        if self.chips.turbo.is_on() {
            return None;
        }
        let mut end = deadline;
        if reads.has_beam() {
            end = self.beam_alike_until(cycle..end, registers, first);
        }
        if reads.serial > 0 && end > cycle {
            if self.iec_inputs(cycle) != self.probes.activity.last_serial_lines {
                return None;
            }
            end = self.iec.run_ahead(cycle..end);
        }
        (end > cycle + WORTH_A_PROOF).then_some((pass, reads, end))
    }

    /// How far into `cycles` the beam leaves each pass like the `first`.
    fn beam_alike_until(
        &self,
        cycles: Range<Cycle>,
        registers: Registers,
        first @ (_, reads): (Pass, Reads),
    ) -> Cycle {
        let vic = &self.chips.vic;
        let mut end = cycles.end.min(vic.beam_reads_alike_until(cycles.start));
        if reads.raster {
            let later = vic.lines_from(cycles.start).skip(1);
            let mut lines = later.take_while(|&(_, start)| start < end);
            let other = lines.find(|&(line, _)| self.idle_pass(registers, line) != Some(first));
            end = other.map_or(end, |(_, start)| start);
        }
        end.saturating_sub(vic.overhearing_lasts())
    }

    /// Goes to the last pass that begins by `last`. The VIC is taken along, row by row, as it
    /// tells a row's stalls only once it is there.
    fn last_pass_by(&mut self, mut idling: Idling, last: Cycle) -> Idling {
        let mut next_stall = self.stall.start;
        if next_stall >= last {
            idling.run_until(last);
            return idling;
        }
        self.with_vic(|vic, wiring| {
            // One of any two rows has room for a pass.
            let next_pass = vic.standard().line_cycles() as Cycle + Pass::LONGEST;
            let mut reached = 0;
            loop {
                idling.run_until(next_stall.min(last));
                if next_stall >= last {
                    break;
                }
                let row_start = vic.start_of_row(next_stall);
                // The chip must not get ahead of the processor.
                if (reached..row_start).contains(&idling.began) && last < row_start + next_pass {
                    break;
                }
                vic.run_until(row_start - 1, wiring);
                reached = row_start;
                next_stall = vic.each_stall_of_row(|stall| {
                    idling.stall(stall.start.min(last)..stall.end);
                });
            }
        });
        self.expect_stall();
        if self.stall.start < idling.began {
            self.run_vic(idling.began - 1);
            self.expect_stall();
        }
        idling
    }
}
