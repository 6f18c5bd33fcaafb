//! What the program would do next, tried on a copy of the processor that changes nothing.

use crate::chips::Cycle;
use crate::chips::mos6502::{Bus, Mos6502, Registers};
use crate::machine::Machine;

/// Enough to get from an interrupt back into the loop that it has interrupted.
const CYCLES_TO_FIND: Cycle = 3000;
/// Enough to test what was read, and to branch on it.
const CYCLES_TO_REACT: Cycle = 60;
const FEWEST_POLLS: u32 = 50;
/// The latest so many writes can be read back.
const WRITES_KEPT: usize = 16;
const IO: std::ops::Range<u16> = 0xD000..0xE000;
/// Of the chips, only this reads back what was written: a scan may count on that to end.
const KEYBOARD_LINES: u16 = 0xDC00;

struct Writes {
    /// A ring, whose oldest is at `next`.
    kept: [Option<(u16, u8)>; WRITES_KEPT],
    next: usize,
    /// How many of them have each low byte, which spares most reads the search.
    counts: [u8; 256],
}

impl Writes {
    const NONE: Self = Self {
        kept: [None; _],
        next: 0,
        counts: [0; _],
    };

    fn push(&mut self, address: u16, value: u8) {
        if let Some((oldest, _)) = self.kept[self.next].replace((address, value)) {
            self.counts[usize::from(oldest % 256)] -= 1;
        }
        self.counts[usize::from(address % 256)] += 1;
        self.next = (self.next + 1) % WRITES_KEPT;
    }

    fn latest(&self, address: u16) -> Option<u8> {
        if self.counts[usize::from(address % 256)] == 0 {
            return None;
        }
        let (newer, older) = self.kept.split_at(self.next);
        let mut writes = older.iter().chain(newer).flatten();
        writes.rfind(|it| it.0 == address).map(|it| it.1)
    }
}

struct DryBus<'machine> {
    machine: &'machine Machine,
    /// Its address, and what it is taken to hold.
    register: Option<(u16, u8)>,
    cycles_after: Cycle,
    deadline: Cycle,
    writes: Writes,
    /// At the latest jump back, unless something has been written since.
    last_pass: Option<Registers>,
    reads: u32,
    has_read_clock: bool,
    /// A hash of the addresses that were read, which tells one way through the code from another.
    path: u32,
}

impl Bus for DryBus<'_> {
    fn ready(&mut self, cycle: Cycle, _address: u16) -> Cycle {
        cycle
    }

    #[inline(never)]
    fn read(&mut self, cycle: Cycle, address: u16) -> u8 {
        self.path = self.path.wrapping_mul(31).wrapping_add(address.into());
        if let Some(value) = self.writes.latest(address) {
            return value;
        }
        if let Some((register, value)) = self.register
            && address == register
        {
            self.reads += 1;
            if self.reads == 1 {
                self.deadline = cycle + self.cycles_after;
            }
            return value;
        }
        self.has_read_clock |=
            matches!(address, 0xA2 | 0xD011 | 0xD012 | 0xD019 | 0xDC04..=0xDC0D | 0xDD04..=0xDD0D);
        self.machine.peek(address)
    }

    #[inline(never)]
    fn write(&mut self, _cycle: Cycle, address: u16, value: u8) {
        if !IO.contains(&address) || address == KEYBOARD_LINES {
            self.writes.push(address, value);
            self.last_pass = None;
        }
    }

    /// No time passes for the machine, so a loop that has changed nothing would never get to the register.
    fn jumped_back(&mut self, cycle: Cycle, registers: Registers) -> Cycle {
        if self.last_pass.replace(registers) == Some(registers) && self.reads == 0 {
            self.deadline = 0;
        }
        cycle
    }

    fn deadline(&self) -> Cycle {
        self.deadline
    }

    fn irq_unmasked(&mut self) {}

    fn take_nmi(&mut self, _cycle: Cycle) -> bool {
        false
    }
}

/// Runs on for `cycles_after` the first read of `register`.
#[inline(never)]
fn run(machine: &Machine, register: Option<(u16, u8)>, cycles_after: Cycle) -> DryBus<'_> {
    let mut bus = DryBus {
        machine,
        register,
        cycles_after,
        deadline: CYCLES_TO_FIND,
        writes: Writes::NONE,
        last_pass: None,
        reads: 0,
        has_read_clock: false,
        path: 0,
    };
    let mut processor = Mos6502::new(1);
    processor.resume_with(machine.registers());
    processor.run(&mut bus);
    bus
}

/// Whether the program is about to read `register`, and goes other ways for these `values`.
pub fn branches_on(machine: &Machine, register: u16, values: &[u8]) -> bool {
    let mut runs = values
        .iter()
        .map(|&value| run(machine, Some((register, value)), CYCLES_TO_REACT));
    let first = runs.next().filter(|first| first.reads > 0);
    first.is_some_and(|first| runs.any(|other| other.path != first.path))
}

/// Whether it looks at the beam, a timer or the jiffy clock.
pub fn keeps_time(machine: &Machine) -> bool {
    run(machine, None, CYCLES_TO_FIND).has_read_clock
}

/// Whether it reads `register` over and over, for as long as that holds `value`.
pub fn polls(machine: &Machine, register: u16, value: u8) -> bool {
    run(machine, Some((register, value)), CYCLES_TO_FIND).reads >= FEWEST_POLLS
}

/// Whether one of `values` keeps it polling `register`, with no look at the beam or a timer.
pub fn only_polls(machine: &Machine, register: u16, values: &[u8]) -> bool {
    let mut runs = values
        .iter()
        .map(|&value| run(machine, Some((register, value)), CYCLES_TO_FIND));
    runs.any(|run| run.reads >= FEWEST_POLLS && !run.has_read_clock)
}
