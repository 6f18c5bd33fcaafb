//! The IEC serial bus, and the drives on it.
//!
//! A drive is brought up to the C64's time whenever that uses the bus, and at the end of each
//! frame. Drives see each other's lines as they were at the latest exchange, whose cycles are fixed,
//! so the order in which they are run makes no difference. Exchanges are frequent only while the
//! bus is *shared*: ATN is low, or two drives have pulled or read a line since the last roll call.

use std::ops::{BitOr, Range, RangeInclusive};

use zerocopy::{FromZeros, Immutable, IntoBytes};

use super::roms::Roms;
use crate::chips::{Cycle, NEVER, POWER_ON};
use crate::devices::drive::{self, Drive, DriveModel, Timing};
use crate::devices::iec::{Lines, Pulls};
use crate::state::{Chunks, Invalid, Tag, Writer};

/// The device numbers that a drive can have.
pub const UNITS: RangeInclusive<u8> = FIRST_UNIT..=11;
pub const FIRST_UNIT: u8 = 8;
const MOST_DRIVES: usize = 4;

/// Far less than the margins of the bus's protocol.
const EXCHANGE_PERIOD: Cycle = 4;
/// A drive that joins in unasked is seen this late at most. A talker and a listener never leave.
const ROLL_CALL_PERIOD: Cycle = 1024;

/// Its unit is the model's number.
const DOS: Tag = *b"DOS ";

/// Which drives there are, as a state has it.
#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Population {
    /// For each unit, its model's number or 0.
    models: [u8; MOST_DRIVES],
    /// A bit for each model that a disk may yet call for.
    expected: u8,
    is_shared: bool,
}

impl Population {
    /// The models whose DOS a state holds.
    fn has_dos(self, model: DriveModel) -> bool {
        self.expected >> model as u8 & 1 != 0 || self.models.contains(&(model as u8))
    }
}

pub struct Iec {
    /// In the order of their units.
    drives: Vec<Drive>,
    /// See [`Population::expected`].
    expected: u8,
    /// In the order of [`DriveModel::ALL`].
    doses: [Box<[u8]>; DriveModel::ALL.len()],
    /// What the C64 pulls.
    computer: Lines,
    is_shared: bool,
    next_exchange: Cycle,
    timing: Timing,
}

/// A state that the drives can go on from.
pub struct Checked<'state> {
    drives: [Option<drive::Checked<'state>>; MOST_DRIVES],
    population: Population,
    doses: [Option<&'state [u8]>; DriveModel::ALL.len()],
}

impl Iec {
    /// With an empty 1541 as drive 8.
    pub fn new(roms: &Roms) -> Self {
        let model = DriveModel::C1541;
        Self {
            drives: vec![Drive::new(FIRST_UNIT, model, roms.dos(model))],
            expected: 0,
            doses: DriveModel::ALL.map(|model| roms.dos(model).into()),
            computer: Lines::all(),
            is_shared: true,
            next_exchange: NEVER,
            timing: Timing::default(),
        }
    }

    pub fn install(&mut self, model: DriveModel, dos: &[u8]) {
        let installed = &mut self.doses[model.index()];
        if **installed != *dos {
            installed.copy_from_slice(dos);
            for drive in self.drives.iter_mut().filter(|it| it.model() == model) {
                drive.install(dos);
            }
        }
    }

    /// The drives start together with the C64, whose port pulls every line until the KERNAL sets
    /// it up.
    pub fn power_on(&mut self) {
        self.computer = Lines::all();
        for drive in &mut self.drives {
            drive.finish_swap();
            drive.switch_on(POWER_ON - 1, self.computer);
        }
        self.exchange(POWER_ON - 1);
        self.share(POWER_ON - 1);
    }

    /// Works out all that follows from the state, in which the C64 pulls `computer`.
    pub fn rebuild(&mut self, now: Cycle, computer: Lines, timing: Timing) {
        (self.computer, self.timing) = (computer, timing);
        self.schedule(now);
        for drive in &mut self.drives {
            drive.rebuild(timing);
        }
    }

    /// The lines that are low for a read in `cycle`.
    #[inline(always)]
    pub fn lines(&mut self, cycle: Cycle) -> Lines {
        match &mut self.drives[..] {
            [drive] => self.computer.with(drive.pulls(cycle)),
            _ => self.lines_of_all(cycle),
        }
    }

    #[inline(never)]
    fn lines_of_all(&mut self, cycle: Cycle) -> Lines {
        self.exchange_until(cycle);
        let drives = self.drives.iter_mut();
        let pulls = drives.fold(Pulls::NONE, |all, drive| all | drive.pulls(cycle));
        self.computer.with(pulls)
    }

    /// See [`Drive::run_ahead`]. Drives that share the bus have to keep in step, and so cannot.
    pub fn run_ahead(&mut self, cycles: Range<Cycle>) -> Cycle {
        match &mut self.drives[..] {
            [drive] => drive.run_ahead(cycles),
            _ => cycles.start,
        }
    }

    /// The C64 pulls `lines` from `cycle` on.
    #[inline(always)]
    pub fn pull(&mut self, cycle: Cycle, lines: Lines) {
        if lines != self.computer {
            self.exchange_until(cycle);
            self.computer = lines;
            if lines.contains(Lines::ATN) && !self.is_shared {
                self.share(cycle);
            }
            for drive in &mut self.drives {
                drive.set_computer(cycle, lines);
            }
        }
    }

    pub fn catch_up(&mut self, now: Cycle) {
        self.exchange_until(now);
        for drive in &mut self.drives {
            drive.catch_up(now);
        }
    }

    pub fn begin_frame(&mut self) {
        self.drives.iter_mut().for_each(Drive::begin_frame);
    }

    fn share(&mut self, now: Cycle) {
        self.is_shared = true;
        self.schedule(now);
    }

    fn schedule(&mut self, now: Cycle) {
        self.next_exchange = match (self.drives.len(), self.is_shared) {
            (..2, _) => NEVER,
            (_, true) => (now + 1).next_multiple_of(EXCHANGE_PERIOD),
            (_, false) => (now + 1).next_multiple_of(ROLL_CALL_PERIOD),
        };
    }

    #[inline(always)]
    fn exchange_until(&mut self, cycle: Cycle) {
        while self.next_exchange <= cycle {
            self.hold_next_exchange(cycle);
        }
    }

    #[inline(never)]
    fn hold_next_exchange(&mut self, until: Cycle) {
        let now = self.next_exchange;
        self.exchange(now);
        if now.is_multiple_of(ROLL_CALL_PERIOD) {
            let answers = self.drives.iter_mut().map(|it| it.answer_roll_call(now));
            let engaged = answers.filter(|&is_engaged| is_engaged).count();
            self.is_shared = engaged > 1 || self.computer.contains(Lines::ATN);
        }
        self.schedule(now);
        let roll_call = (now + 1).next_multiple_of(ROLL_CALL_PERIOD);
        let last = roll_call.min(until - until % EXCHANGE_PERIOD);
        if self.next_exchange < last && self.changes_nothing(now..last) {
            self.next_exchange = last;
        }
    }

    /// Whether the exchanges within `cycles` can be left out: all drives are idle, or all but one
    /// are idle and deaf.
    fn changes_nothing(&self, cycles: Range<Cycle>) -> bool {
        let is_idle = |drive: &Drive| drive.is_idle(cycles.clone());
        let awake = (self.drives.iter()).filter(|&drive| !(drive.is_deaf() && is_idle(drive)));
        awake.count() <= 1 || self.drives.iter().all(is_idle)
    }

    /// Shows each drive what the others pull in `cycle`.
    fn exchange(&mut self, cycle: Cycle) {
        let mut pulls = [Pulls::NONE; MOST_DRIVES];
        for (pulls, drive) in pulls.iter_mut().zip(&mut self.drives) {
            *pulls = drive.pulls(cycle);
        }
        for (index, drive) in self.drives.iter_mut().enumerate() {
            let mut others = pulls;
            others[index] = Pulls::NONE;
            drive.set_neighbours(cycle, others.into_iter().fold(Pulls::NONE, Pulls::bitor));
        }
    }

    pub fn drive(&self, unit: u8) -> Option<&Drive> {
        self.drives.iter().find(|drive| drive.unit() == unit)
    }

    pub fn drive_mut(&mut self, unit: u8) -> Option<&mut Drive> {
        self.drives.iter_mut().find(|drive| drive.unit() == unit)
    }

    /// Makes `unit` a drive of `model` that keeps the disk, and gives it if it is new.
    fn fit(&mut self, unit: u8, model: DriveModel) -> Option<&mut Drive> {
        let dos = &self.doses[model.index()];
        let place = self.drives.partition_point(|drive| drive.unit() < unit);
        match self.drives.get_mut(place).filter(|it| it.unit() == unit) {
            Some(drive) if drive.model() == model => return None,
            Some(drive) => drive.set_model(model, dos),
            None => self.drives.insert(place, Drive::new(unit, model, dos)),
        }
        self.drives.get_mut(place)
    }

    pub fn plug(&mut self, now: Cycle, unit: u8, model: Option<DriveModel>) {
        assert!(UNITS.contains(&unit), "there is no drive {unit}");
        if self.drive(unit).map(Drive::model) == model {
            return;
        }
        let (computer, timing) = (self.computer, self.timing);
        if let Some(drive) = model.and_then(|model| self.fit(unit, model)) {
            drive.rebuild(timing);
            drive.switch_on(now, computer);
        } else {
            self.drives.retain(|drive| drive.unit() != unit);
        }
        self.exchange(now);
        self.share(now);
    }

    pub fn expect(&mut self, models: impl Iterator<Item = DriveModel>) {
        self.expected = models.fold(0, |all, model| all | 1 << model as u8);
    }

    pub fn take_stray_entry(&mut self) -> Option<(DriveModel, u16)> {
        self.drives.iter_mut().find_map(Drive::take_stray_entry)
    }

    pub fn population(&self) -> Population {
        let mut population = Population::new_zeroed();
        (population.expected, population.is_shared) = (self.expected, self.is_shared);
        for (number, unit) in population.models.iter_mut().zip(UNITS) {
            *number = self.drive(unit).map_or(0, |drive| drive.model() as u8);
        }
        population
    }

    pub fn save(&self, state: &mut Writer) {
        let population = self.population();
        for (model, dos) in DriveModel::ALL.into_iter().zip(&self.doses) {
            if population.has_dos(model) {
                state.put_bytes(DOS, model as u8, &[dos]);
            }
        }
        for drive in &self.drives {
            drive.save(state);
        }
    }

    /// For a C64 that has run until `now`.
    pub fn check<'state>(
        state: &Chunks<'state>,
        population: Population,
        now: Cycle,
        clock_hz: u32,
    ) -> Result<Checked<'state>, Invalid> {
        let mut checked = Checked {
            drives: Default::default(),
            population,
            doses: Default::default(),
        };
        for (model, dos) in DriveModel::ALL.into_iter().zip(&mut checked.doses) {
            if population.has_dos(model) {
                *dos = Some(state.memory(DOS, model as u8, model.built_in_dos().len())?);
            }
        }
        for ((unit, number), drive) in UNITS.zip(population.models).zip(&mut checked.drives) {
            if let Some(index) = usize::from(number).checked_sub(1) {
                let model = *DriveModel::ALL.get(index).ok_or(Invalid)?;
                *drive = Some(Drive::check(state, unit, model, now, clock_hz)?);
            }
        }
        Ok(checked)
    }

    pub fn load(&mut self, state: Checked) {
        (self.expected, self.is_shared) = (state.population.expected, state.population.is_shared);
        for (model, dos) in DriveModel::ALL.into_iter().zip(state.doses) {
            dos.inspect(|dos| self.install(model, dos));
        }
        for (unit, saved) in UNITS.zip(state.drives) {
            let Some(saved) = saved else {
                self.drives.retain(|drive| drive.unit() != unit);
                continue;
            };
            self.fit(unit, saved.model());
            self.drive_mut(unit).expect("it is fitted").load(saved);
        }
    }
}
