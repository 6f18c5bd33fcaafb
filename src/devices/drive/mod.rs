//! A disk drive: a computer of its own, which lags until it is told the C64's time.

mod c1541;
mod c1571;
mod c1581;
mod chassis;
mod clock;
mod door;
mod electronics;
mod idle_skip;
mod iec_port;
mod model;
mod processor;
mod state;

use std::ops::Range;

use super::iec::{Lines, Pulls};
use crate::chips::mos6502::Watcher;
use crate::chips::{Cycle, NEVER};
use crate::media::disk::{BLOCK_SIZE, Disk};
use c1541::C1541;
use c1571::C1571;
use c1581::C1581;
use chassis::Chassis;
use clock::{Clock, TICKS_PER_SECOND, Tick};
use door::Door;
use electronics::Electronics;
use idle_skip::IdleSkip;
use iec_port::IecPort;
pub use model::DriveModel;
use processor::Processor;
pub use state::Checked;

/// Where DOS has its buffers for files: seven in a 1581, and five where the RAM ends sooner.
const BUFFER_PAGES: Range<usize> = 3..10;

/// What can be seen and heard of the drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DriveStatus {
    pub led: bool,
    pub motor: bool,
    pub track: u8,
}

/// How a drive is run.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    /// Ticks in 2³² of the C64's cycles.
    rate: u64,
    shortcuts: bool,
}

impl Timing {
    /// Beside a C64 that runs at `clock_hz`.
    pub fn new(clock_hz: u32, shortcuts: bool) -> Self {
        Self {
            rate: (TICKS_PER_SECOND << 32) / u64::from(clock_hz),
            shortcuts,
        }
    }

    #[inline(always)]
    fn ticks(self, cycles: Cycle) -> Tick {
        ((u128::from(cycles) * u128::from(self.rate)) >> 32) as Tick
    }

    /// Rounded down, for less than a few minutes.
    fn cycles(self, ticks: Tick) -> Cycle {
        (ticks << 32) / self.rate
    }
}

enum AnyElectronics {
    C1541(Box<C1541>),
    C1571(Box<C1571>),
    C1581(Box<C1581>),
}

impl AnyElectronics {
    fn new(model: DriveModel) -> Self {
        match model {
            DriveModel::C1541 => Self::C1541(C1541::new()),
            DriveModel::C1571 => Self::C1571(C1571::new()),
            DriveModel::C1581 => Self::C1581(C1581::new()),
        }
    }
}

/// Evaluates `$body` with whichever model `$any` borrows.
macro_rules! with_electronics {
    ($any:expr, |$it:ident| $body:expr) => {
        match $any {
            AnyElectronics::C1541($it) => $body,
            AnyElectronics::C1571($it) => $body,
            AnyElectronics::C1581($it) => $body,
        }
    };
}
use with_electronics;

pub struct Drive {
    /// The C64's cycle in which the drive was switched on.
    origin: Cycle,
    processor: Processor,
    electronics: AnyElectronics,
    chassis: Chassis,
    timing: Timing,
    idle: IdleSkip,
}

impl Drive {
    /// An empty drive, which is still to be switched on.
    pub fn new(unit: u8, model: DriveModel, dos: &[u8]) -> Self {
        let mut drive = Self {
            origin: 0,
            processor: Processor::new(),
            electronics: AnyElectronics::new(model),
            chassis: Chassis::new(unit),
            timing: Timing::default(),
            idle: IdleSkip::default(),
        };
        drive.install(dos);
        drive
    }

    /// Leaves the drive to be switched on.
    pub fn set_model(&mut self, model: DriveModel, dos: &[u8]) {
        self.electronics = AnyElectronics::new(model);
        self.install(dos);
    }

    pub fn install(&mut self, dos: &[u8]) {
        let memory = with_electronics!(&mut self.electronics, |it| it.parts_mut().1);
        let rom = memory.len() - dos.len();
        memory[rom..].copy_from_slice(dos);
    }

    pub fn unit(&self) -> u8 {
        self.chassis.unit
    }

    pub fn model(&self) -> DriveModel {
        with_electronics!(&self.electronics, |it| it.model())
    }

    /// In the C64's cycle `now`, in which that pulls `computer`.
    pub fn switch_on(&mut self, now: Cycle, computer: Lines) {
        self.origin = now;
        self.processor = Processor::new();
        self.chassis.has_listened = false;
        self.chassis.iec = IecPort::new(computer);
        with_electronics!(&mut self.electronics, |it| {
            let ram_size = it.ram().len();
            it.parts_mut().1[..ram_size].fill(0);
            it.power_on(&mut self.chassis);
        });
        self.forget();
        self.catch_up(now);
    }

    /// Works out all that follows from the state.
    pub fn rebuild(&mut self, timing: Timing) {
        self.timing = timing;
        self.forget();
    }

    /// Drops what was worked out ahead from the disk or the state.
    fn forget(&mut self) {
        self.idle.forget(&mut self.chassis);
        self.chassis.irq_deadline = 0;
        self.chassis.stepped_until = if self.timing.shortcuts {
            NEVER
        } else {
            self.processor.now()
        };
        with_electronics!(&mut self.electronics, |it| it.forget());
    }

    #[inline(always)]
    fn tick(&self, cycle: Cycle) -> Tick {
        self.timing.ticks(cycle.saturating_sub(self.origin))
    }

    /// What it pulls for a read in the C64's `cycle`.
    #[inline(always)]
    pub fn pulls(&mut self, cycle: Cycle) -> Pulls {
        let tick = self.tick(cycle);
        with_electronics!(&mut self.electronics, |it| {
            let limit = it.clock().limit(tick);
            if !self.idle.lasts_until(limit) {
                self.processor
                    .run(tick, &mut **it, &mut self.chassis, &mut self.idle);
            }
        });
        self.chassis.iec.pulls(tick)
    }

    /// The C64 leaves the bus alone through `cycles`, unless it sees the drive change it. So the drive
    /// may run on until it does. Gives a cycle up to their end before which it pulls as at their start.
    pub fn run_ahead(&mut self, cycles: Range<Cycle>) -> Cycle {
        let (since, last) = (self.tick(cycles.start), self.tick(cycles.end - 1));
        with_electronics!(&mut self.electronics, |it| {
            (self.processor).run_until_change(
                last,
                since,
                &mut **it,
                &mut self.chassis,
                &mut self.idle,
            );
        });
        match self.chassis.iec.drive_changed_at.saturating_sub(since) {
            0 => cycles.end,
            ticks => cycles.end.min(cycles.start + self.timing.cycles(ticks - 1)),
        }
    }

    /// Whether it is sure to pull the same all through the C64's `cycles`, if the bus stays as it is.
    pub fn is_idle(&self, cycles: Range<Cycle>) -> bool {
        let limit = with_electronics!(&self.electronics, |it| it
            .clock()
            .limit(self.tick(cycles.end)));
        self.idle.lasts_until(limit) && self.chassis.iec.is_settled(self.tick(cycles.start))
    }

    /// Whether CLK and DATA are nothing to it while it is idle.
    pub fn is_deaf(&self) -> bool {
        self.idle.is_deaf()
    }

    /// Lets it run until `tick` if it could notice that the bus changes then.
    #[inline(always)]
    fn prepare_for_change(&mut self, tick: Tick, is_atn: bool) {
        with_electronics!(&mut self.electronics, |it| {
            let limit = it.clock().limit(tick);
            if is_atn || !(self.idle.is_deaf() && self.idle.lasts_until(limit)) {
                self.processor
                    .run(tick, &mut **it, &mut self.chassis, &mut self.idle);
                self.idle.note_iec_change(is_atn, &mut self.chassis);
            }
            if is_atn {
                self.chassis.expect_irq(0);
            }
        });
    }

    /// The C64 pulls `lines` from `cycle` on.
    #[inline(always)]
    pub fn set_computer(&mut self, cycle: Cycle, lines: Lines) {
        let (tick, changes) = (self.tick(cycle), lines ^ self.chassis.iec.computer);
        self.prepare_for_change(tick, changes.contains(Lines::ATN));
        // The port keeps only one change, so the one before must be taken now.
        with_electronics!(&mut self.electronics, |it| it
            .latch_atn(Cycle::MAX, &mut self.chassis));
        self.chassis.iec.set_computer(tick, lines);
    }

    /// The other drives pull `pulls` from the C64's `cycle` on.
    pub fn set_neighbours(&mut self, cycle: Cycle, pulls: Pulls) {
        if pulls != self.chassis.iec.neighbours {
            self.prepare_for_change(self.tick(cycle), false);
            self.chassis.iec.neighbours = pulls;
        }
    }

    /// Whether it pulls a line in the C64's `cycle`, or has read one since the last call.
    pub fn answer_roll_call(&mut self, cycle: Cycle) -> bool {
        if !self.is_deaf() {
            self.catch_up(cycle);
        }
        let is_pulling = !Lines::empty().with(self.pulls(cycle)).is_empty();
        std::mem::take(&mut self.chassis.has_listened) || is_pulling
    }

    /// Brings the drive up to the C64's cycle `now`, after which the state does not show how.
    pub fn catch_up(&mut self, now: Cycle) {
        let tick = self.tick(now);
        with_electronics!(&mut self.electronics, |it| {
            self.processor
                .run(tick, &mut **it, &mut self.chassis, &mut self.idle);
            it.catch_up(self.processor.now(), &mut self.chassis);
        });
    }

    pub fn begin_frame(&mut self) {
        if self.chassis.door.advance() {
            self.forget();
        }
    }

    pub fn disk(&self) -> Option<&Disk> {
        self.chassis.disk.as_ref()
    }

    /// By hand, through the door.
    pub fn swap_disk(&mut self, disk: Option<Disk>) -> Option<Disk> {
        let chassis = &mut self.chassis;
        chassis.door.swap(chassis.disk.is_some(), disk.is_some());
        self.exchange_disk(disk)
    }

    pub fn finish_swap(&mut self) {
        self.chassis.door = Door::SHUT;
    }

    pub fn exchange_disk(&mut self, disk: Option<Disk>) -> Option<Disk> {
        self.forget();
        std::mem::replace(&mut self.chassis.disk, disk)
    }

    pub fn take_written(&mut self) -> bool {
        std::mem::take(&mut self.chassis.has_written)
    }

    pub fn watch(&mut self, watcher: Watcher) {
        self.chassis.watcher = Some(watcher);
    }

    pub fn has_built_in_dos(&self) -> bool {
        let memory = with_electronics!(&self.electronics, |it| it.parts().1);
        memory.ends_with(self.model().built_in_dos())
    }

    pub fn take_stray_entry(&mut self) -> Option<(DriveModel, u16)> {
        Some((self.model(), self.chassis.stray_entry.take()?))
    }

    pub fn status(&self) -> DriveStatus {
        with_electronics!(&self.electronics, |it| it.status())
    }

    pub fn buffers(&self) -> &[[u8; BLOCK_SIZE]] {
        let pages = with_electronics!(&self.electronics, |it| it.ram())
            .as_chunks()
            .0;
        &pages[BUFFER_PAGES.start..BUFFER_PAGES.end.min(pages.len())]
    }

    pub fn buffers_mut(&mut self) -> &mut [[u8; BLOCK_SIZE]] {
        let count = self.buffers().len();
        self.forget();
        let memory = with_electronics!(&mut self.electronics, |it| it.parts_mut().1);
        &mut memory.as_chunks_mut().0[BUFFER_PAGES.start..][..count]
    }
}
