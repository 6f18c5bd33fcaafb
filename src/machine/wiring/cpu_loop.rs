//! The CPU loop, with its two paths. Well before the next stall, and with its code in plain memory,
//! the processor takes the fast one: no read asks for BA, and an instruction is fetched in one piece.

use super::Board;
use crate::chips::Cycle;
use crate::chips::mos6502::{Bus, Mos6502, Poll, Registers, Step, next_byte};
use crate::machine::probes::Restart;

/// No instruction reads later than this many cycles after its first.
const LAST_READ: Cycle = 6;

struct CpuBus<'board, const FAST: bool> {
    board: &'board mut Board,
    /// On the fast path, the bytes of the instruction that are yet to be read.
    code: u32,
}

/// Runs at least one instruction, and stops by the planned deadline.
#[inline(always)]
fn run(cpu: &mut Mos6502, board: &mut Board) -> Poll {
    loop {
        let poll = run_one_path(cpu, board);
        if board.deadlines.is_due(cpu.clock()) {
            return poll;
        }
    }
}

#[inline(always)]
fn run_one_path(cpu: &mut Mos6502, board: &mut Board) -> Poll {
    board.deadlines.begin_path();
    if !cpu.is_jammed() {
        let stall_end = match board.code_at(cpu.registers().pc) {
            Some(code) if cpu.clock() + LAST_READ < board.stall.start => {
                board.stop_before_stall();
                return run_at::<true>(cpu, board, code);
            }
            Some(_) => board.stall.start.saturating_add(1),
            None => 0,
        };
        board.deadlines.end_path_at(stall_end);
    }
    run_at::<false>(cpu, board, 0)
}

#[inline(never)]
fn run_at<const FAST: bool>(cpu: &mut Mos6502, board: &mut Board, code: u32) -> Poll {
    cpu.run(&mut CpuBus::<FAST> { board, code })
}

impl Board {
    /// Runs until `end`, and stops on the way for the light pen. Its interrupt comes at the end of
    /// an instruction, but the place that it latches is exact.
    pub fn run(&mut self, cpu: &mut Mos6502, end: Cycle) {
        let (vic, aim) = (&self.chips.vic, self.chips.controls.input().aim);
        if let Some(flash) = aim.next_flash(vic.standard(), vic.beam(cpu.clock())) {
            let passed = cpu.clock() + flash.ahead + 1;
            self.run_until(cpu, passed.min(end));
            if cpu.clock() >= passed {
                let now = cpu.clock() - 1;
                self.with_vic(|vic, wiring| vic.flash_light_pen(now, flash.x, flash.line, wiring));
                self.expect_vic_interrupt();
            }
        }
        self.run_until(cpu, end);
    }

    fn run_until(&mut self, cpu: &mut Mos6502, end: Cycle) {
        while cpu.clock() < end {
            if self.reu.rec.is_transferring() {
                cpu.halt_until(self.transfer(cpu.clock(), end));
                continue;
            }
            let end = match self.probes.watcher {
                Some(_) => self.show_step(cpu),
                None => end,
            };
            // An interrupt sequence masks IRQ.
            let heeds_irq = cpu.heeds_irq() && cpu.is_at_instruction();
            self.plan(end.min(self.chips.turbo.due()), heeds_irq);
            let poll = run(cpu, self);
            if self.is_interrupting(cpu.clock() - 1, poll) {
                cpu.interrupt();
                if self.chips.turbo.is_on() {
                    (self.chips.turbo).enter_handler(cpu.clock(), cpu.registers().s);
                }
            }
            if cpu.clock() >= self.chips.turbo.due() {
                self.run_burst(cpu);
            }
        }
    }

    /// Shows the watcher the next instruction, and gives a deadline that allows that one alone.
    #[cold]
    fn show_step(&mut self, cpu: &Mos6502) -> Cycle {
        if let Some(mut watcher) = self.probes.watcher.take() {
            watcher(&Step {
                registers: cpu.registers(),
                rom_pages: self.map.firmware_pages.iter().sum(),
                peek: &|address| self.peek_memory(address),
            });
            self.probes.watcher = Some(watcher);
        }
        cpu.clock() + 1
    }

    pub(super) fn stop_before_stall(&mut self) {
        (self.deadlines).end_path_at(self.stall.start.saturating_sub(LAST_READ));
    }

    // The exact path is rare, so it makes calls and stays small.

    #[inline(always)]
    pub(super) fn exact_ready(&mut self, cycle: Cycle, address: u16) -> Cycle {
        if cycle < self.stall.start {
            cycle
        } else {
            self.wait_for_vic(cycle, address)
        }
    }

    #[inline(never)]
    fn exact_read(&mut self, cycle: Cycle, address: u16) -> u8 {
        self.read(cycle, address)
    }

    #[inline(never)]
    fn exact_write(&mut self, cycle: Cycle, address: u16, value: u8) {
        self.write(cycle, address, value);
    }
}

impl<const FAST: bool> Bus for CpuBus<'_, FAST> {
    #[inline(always)]
    fn ready(&mut self, cycle: Cycle, address: u16) -> Cycle {
        if FAST {
            cycle
        } else {
            self.board.exact_ready(cycle, address)
        }
    }

    #[inline(always)]
    fn read(&mut self, cycle: Cycle, address: u16) -> u8 {
        if FAST {
            self.board.read(cycle, address)
        } else {
            self.board.exact_read(cycle, address)
        }
    }

    #[inline(always)]
    fn read_low(&mut self, cycle: Cycle, address: u16) -> u8 {
        if FAST {
            self.board.read_low(cycle, address)
        } else {
            self.read(cycle, address)
        }
    }

    #[inline(always)]
    fn read_code(&mut self, cycle: Cycle, address: u16) -> u8 {
        if !FAST {
            return self.read(cycle, address);
        }
        next_byte(&mut self.code)
    }

    #[inline(always)]
    fn write(&mut self, cycle: Cycle, address: u16, value: u8) {
        if FAST {
            self.board.write(cycle, address, value);
        } else {
            self.board.exact_write(cycle, address, value);
        }
    }

    #[inline(always)]
    fn deadline(&self) -> Cycle {
        self.board.deadlines.path
    }

    #[inline(always)]
    fn goes_on(&mut self, cycle: Cycle, pc: u16) -> bool {
        if FAST {
            let Some(code) = self.board.code_at(pc) else {
                return false;
            };
            self.code = code;
        }
        cycle < self.deadline()
    }

    #[inline(always)]
    fn irq_unmasked(&mut self) {
        self.board.heed_irq();
    }

    #[inline(always)]
    fn take_nmi(&mut self, cycle: Cycle) -> bool {
        self.board.take_nmi_edge(cycle)
    }

    #[inline(always)]
    fn returned(&mut self, cycle: Cycle, stack: u8) {
        self.board.chips.turbo.leave_handler(cycle, stack);
    }

    #[inline(always)]
    fn jumped(&mut self, from: u16, to: u16) {
        self.board.note_jump(from, to);
    }

    #[inline(always)]
    fn broke(&mut self) {
        self.board.probes.restart = Some(Restart::Break);
    }

    #[inline(always)]
    fn watches_loop(&mut self, pc: u16, x: u8, y: u8) -> bool {
        FAST && self.board.suspects.jumped_back(pc, x, y)
    }

    #[inline(always)]
    fn jumped_back(&mut self, cycle: Cycle, registers: Registers) -> Cycle {
        self.board.skip_idle_loop(cycle, registers)
    }
}
