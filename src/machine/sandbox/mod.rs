//! A rough copy of the machine, on which an input can be tried.
//!
//! It has the processor, the memory, the CIAs and the raster interrupt. It has no stalls, no collisions
//! and no drives, it passes over waits, and it stops at a write to the expansion port. So it is quick,
//! and good for a few frames. What it does follows from the machine's state, which it never changes.

mod chips;
mod footprint;
mod waiting;

use zerocopy::{FromZeros, IntoBytes};

use super::keyboard::Input;
use super::memory::{Memory, RAM_SIZE};
use super::pla::{MemoryMap, PortPins, Region};
use crate::chips::Cycle;
use crate::chips::cia::Cia;
use crate::chips::mos6502::{Bus, Mos6502, Port, Registers, next_byte};
use crate::chips::vic::Vic;
use crate::devices::cartridge::Mapping;
use chips::Chips;
pub use footprint::{Footprint, Novelty};
use waiting::{For, Waiting};

const STACK_PAGE: u16 = 1;
const EXPANSION: u16 = 0xDE00;
const KERNAL: u16 = 0xE000;
/// Empirical: the work of stopping the processor and of an access to a chip, where an instruction is 1.
const STEPS_PER_STOP: u32 = 16;
const STEPS_PER_ACCESS: u32 = 3;

/// The parts of the machine that a sandbox begins with.
pub struct Origin<'machine> {
    pub memory: &'machine Memory,
    pub mapping: Mapping,
    pub port: &'machine Port,
    /// The levels of the port's pins where they are inputs.
    pub port_inputs: PortPins,
    pub vic: &'machine Vic,
    pub cias: &'machine [Cia; 2],
    pub colour_ram: &'machine [u8; 1024],
}

/// How far a trial goes: it ends at whichever comes first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub cycles: Cycle,
    /// A measure of the work, in which an instruction is 1.
    pub steps: u32,
}

#[derive(Clone, Copy)]
pub struct Trial {
    pub input: Input,
    /// Then all is let go.
    pub held_for: Cycle,
    pub span: Span,
}

/// The room for a trial. Nothing in it lasts from one to the next.
pub struct Sandbox(Box<[u8; RAM_SIZE]>);

impl Default for Sandbox {
    fn default() -> Self {
        Self(FromZeros::new_box_zeroed().expect("memory for a sandbox"))
    }
}

impl Sandbox {
    /// Gives how far it went.
    pub(super) fn run(
        &mut self,
        mut cpu: Mos6502,
        origin: &Origin,
        trial: Trial,
        footprint: &mut Footprint,
    ) -> Span {
        self.0.copy_from_slice(origin.memory.ram());
        footprint.zero();
        let chips = Chips::new(origin, trial.input, cpu.clock());
        // The KERNAL sees no key before its next tick, so a busy program's work until then is wasted.
        let start = chips.next_tick(cpu.clock()).unwrap_or(cpu.clock());
        cpu.halt_until(start);
        let (release, end) = (start + trial.held_for, start + trial.span.cycles);
        let mut bus = SandboxBus {
            ram: &mut self.0,
            origin,
            port: origin.port.clone(),
            map: MemoryMap::ALL_RAM,
            chips,
            waiting: Waiting::default(),
            footprint,
            pc: cpu.registers().pc,
            deadline: 0,
            code: 0,
            trapped_writes: 0,
            work: 0,
            most_work: trial.span.steps,
            delay: None,
            is_lost: false,
        };
        bus.map_memory();
        let has_kernal = bus.map.region(KERNAL) == Region::Kernal;
        while cpu.clock() < end && bus.work < bus.most_work && !bus.is_lost && !cpu.is_jammed() {
            let now = cpu.clock();
            if now >= release {
                bus.chips.input = Input::default();
            }
            bus.chips.catch_up(now);
            if bus.chips.has_nmi || cpu.heeds_irq() && bus.chips.has_irq() {
                cpu.interrupt();
            }
            let change = if now < release { release } else { end };
            bus.deadline = bus.chips.deadline().min(change).min(end);
            bus.waiting.begin_anew();
            bus.run(&mut cpu);
        }
        if has_kernal {
            bus.footprint.forget_run_from(KERNAL);
        }
        Span {
            cycles: cpu.clock() - start,
            steps: bus.work,
        }
    }
}

struct SandboxBus<'a> {
    ram: &'a mut [u8; RAM_SIZE],
    origin: &'a Origin<'a>,
    port: Port,
    map: MemoryMap,
    chips: Chips,
    waiting: Waiting,
    footprint: &'a mut Footprint,
    pc: u16,
    deadline: Cycle,
    /// The bytes of the instruction that are yet to be read.
    code: u32,
    /// A bit for each KiB in which a write is more than a store to RAM.
    trapped_writes: u64,
    /// In steps.
    work: u32,
    most_work: u32,
    /// A delay loop that the processor has been stopped at, and the deadline before that.
    delay: Option<([u8; 3], Cycle)>,
    /// The program has done what cannot be followed.
    is_lost: bool,
}

impl SandboxBus<'_> {
    #[inline(never)]
    fn run(&mut self, cpu: &mut Mos6502) {
        self.is_lost = !self.fetch(cpu.registers().pc);
        cpu.run(self);
        self.work += STEPS_PER_STOP;
        if let Some((code, deadline)) = self.delay.take() {
            waiting::skip_delay(cpu, code, deadline);
        }
    }

    /// Says whether there is memory to fetch an instruction from.
    #[inline(always)]
    fn fetch(&mut self, pc: u16) -> bool {
        let Some(&code) = self.memory_from(pc).and_then(<[u8]>::first_chunk) else {
            return false;
        };
        self.code = u32::from_le_bytes(code);
        true
    }

    #[inline(always)]
    fn memory_from(&self, address: u16) -> Option<&[u8]> {
        match self.map.region(address) {
            Region::Ram => Some(&self.ram[usize::from(address)..]),
            _ => self.origin.memory.as_bytes().get(self.map.index(address)..),
        }
    }

    #[inline(never)]
    fn pass_over_wait(&mut self, cycle: Cycle, registers: Registers) -> Cycle {
        if let Some(&code) = self.memory_from(registers.pc).and_then(<[u8]>::first_chunk)
            && waiting::is_delay(code)
        {
            self.delay = Some((code, std::mem::take(&mut self.deadline)));
            return cycle;
        }
        match self.waiting.jumped_back(registers) {
            None => cycle,
            Some(For::Time) => self.chips.next_line(cycle).min(self.deadline).max(cycle),
            Some(For::Event) => self.deadline.max(cycle),
        }
    }

    fn map_memory(&mut self) {
        let pins = self.port.levels(self.origin.port_inputs.bits());
        self.map = MemoryMap::new(PortPins::from_bits_retain(pins), self.origin.mapping);
        self.trapped_writes = self.map.diverted_writes | self.chips.shown;
        self.work += STEPS_PER_ACCESS;
    }

    #[inline(never)]
    fn read_chip(&mut self, cycle: Cycle, address: u16) -> u8 {
        if address < Port::END {
            return (self.port).read(cycle, address, self.origin.port_inputs.bits(), 0);
        } else if self.map.region(address) != Region::Io {
            return u8::MAX;
        }
        self.work += STEPS_PER_ACCESS;
        self.waiting.watches_time |= Chips::tells_time(address);
        let is_kernal = self.map.region(self.pc) == Region::Kernal;
        let value = self.chips.read(cycle, address, is_kernal);
        self.deadline = self.deadline.min(self.chips.deadline());
        value
    }

    /// Says whether that has changed it.
    #[inline(always)]
    fn write_ram(&mut self, address: u16, value: u8) -> bool {
        let old = std::mem::replace(&mut self.ram[usize::from(address)], value);
        self.waiting.note_write(address, old, value);
        old != value
    }

    #[inline(never)]
    fn write_trapped(&mut self, cycle: Cycle, address: u16, value: u8) {
        if address < Port::END {
            self.port.write(cycle, address, value);
            self.map_memory();
        } else if self.map.diverted_writes >> (address >> 10) & 1 == 0 {
            if self.write_ram(address, value) {
                self.footprint.note_shown(address, value);
            }
        } else if self.map.region(address) == Region::Io {
            self.work += STEPS_PER_ACCESS;
            self.chips.write(cycle, address, value, self.footprint);
            self.trapped_writes |= self.chips.shown;
            self.deadline = self.deadline.min(self.chips.deadline());
            if address >= EXPANSION {
                (self.is_lost, self.deadline) = (true, 0);
            }
        }
    }
}

impl Bus for SandboxBus<'_> {
    #[inline(always)]
    fn ready(&mut self, cycle: Cycle, _address: u16) -> Cycle {
        cycle
    }

    #[inline(always)]
    fn read(&mut self, cycle: Cycle, address: u16) -> u8 {
        match self.memory_from(address).and_then(<[u8]>::first) {
            Some(&value) if address >= Port::END => value,
            _ => self.read_chip(cycle, address),
        }
    }

    #[inline(always)]
    fn read_low(&mut self, cycle: Cycle, address: u16) -> u8 {
        if address >= Port::END {
            self.ram[usize::from(address)]
        } else {
            self.read_chip(cycle, address)
        }
    }

    #[inline(always)]
    fn read_code(&mut self, _cycle: Cycle, _address: u16) -> u8 {
        next_byte(&mut self.code)
    }

    #[inline(always)]
    fn write(&mut self, cycle: Cycle, address: u16, value: u8) {
        if address >> 8 == STACK_PAGE {
            self.ram[usize::from(address)] = value;
        } else if address >= Port::END && self.trapped_writes >> (address >> 10) & 1 == 0 {
            self.write_ram(address, value);
        } else {
            self.write_trapped(cycle, address, value);
        }
    }

    #[inline(always)]
    fn deadline(&self) -> Cycle {
        self.deadline
    }

    #[inline(always)]
    fn goes_on(&mut self, cycle: Cycle, pc: u16) -> bool {
        self.pc = pc;
        self.footprint.note_run(pc);
        self.work = self.work.wrapping_add(1);
        self.fetch(pc) && cycle < self.deadline && self.work < self.most_work
    }

    fn irq_unmasked(&mut self) {
        if self.chips.has_irq() {
            self.deadline = 0;
        }
    }

    fn take_nmi(&mut self, _cycle: Cycle) -> bool {
        std::mem::take(&mut self.chips.has_nmi)
    }

    #[inline(always)]
    fn jumped_back(&mut self, cycle: Cycle, registers: Registers) -> Cycle {
        self.pass_over_wait(cycle, registers)
    }
}
