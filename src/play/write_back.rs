//! Tells when a game has finished writing to a disk, a tape or a cartridge. No hardware knows that:
//! a save is many small writes, and may begin by deleting the last one.

use zerocopy::little_endian::{U16, U32, U64};
use zerocopy::{FromZeros, Immutable, IntoBytes};

use super::content::{Cartridge, Identity};
use super::kernal;
use super::library::{DRIVES, FIRST_UNIT, Library};
use super::saves::{Save, Write};
use super::tape_control::save_tape;
use crate::chips::Cycle;
use crate::machine::{Activity, DeckKey, Machine, UNITS};
use crate::media::disk::{Disk, Image};
use crate::media::tap;
use crate::state::{Part, Tag};

/// Longer than any pause between the blocks of a file, and between two files.
const QUIET: Cycle = 1_000_000;
/// After this long, a program that keeps the drive's LED lit has stopped too.
const QUIET_WITH_LED_LIT: Cycle = 5 * QUIET;
/// What has only deleted waits so long for what is to take its place.
const QUIET_AFTER_DELETING: Cycle = 15 * QUIET;
const QUIET_IN_FLASH: Cycle = QUIET / 2;
/// Only an erase takes a flash chip longer.
const LONGEST_PROGRAMMING: Cycle = 30_000;

/// How a medium looks after its latest write.
#[derive(Clone, Copy, PartialEq, Eq, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(u8)]
enum Verdict {
    Unjudged,
    Whole,
    /// It has fewer files than it had, or has been erased.
    Deleted,
    /// A file is open, and the one that it replaces is gone.
    Broken,
}

#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
struct Watch {
    /// 0 if no write is under way.
    began_at: U64,
    written_at: U64,
    verdict: Verdict,
    /// When the latest write had finished.
    closed_files: U16,
}

impl Watch {
    fn is_writing(&self) -> bool {
        self.began_at != 0
    }

    fn note_write(&mut self, now: Cycle, verdict: Verdict) {
        if !self.is_writing() {
            self.began_at = now.into();
        }
        (self.written_at, self.verdict) = (now.into(), verdict);
    }

    fn quiet(&self, machine: &Machine) -> Cycle {
        machine.clock().saturating_sub(self.written_at.get())
    }

    /// Ends the write, as the one that comes after `lineage`.
    fn finish(&mut self, lineage: u32, identity: &Identity, image: Image) -> Save {
        let began_at = std::mem::take(&mut self.began_at).get();
        Save {
            write: Write::new(lineage, began_at, &image.bytes),
            identity: identity.clone(),
            original: None,
            has_lost_files: matches!(self.verdict, Verdict::Deleted | Verdict::Broken),
            image,
            began_at,
        }
    }

    fn finish_in(&mut self, library: &mut Library, medium: usize, image: Image) -> Save {
        let save = self.finish(
            library.lineage(medium),
            &library.media()[medium].identity,
            image,
        );
        library.set_lineage(medium, save.write.id);
        save
    }

    /// A disk changes only by a write, so it is looked at once after each.
    fn judge(&mut self, disk: &Disk) {
        if self.verdict == Verdict::Unjudged {
            self.verdict = match count_files(disk) {
                (closed, _) if closed >= self.closed_files.get() => Verdict::Whole,
                (_, false) => Verdict::Deleted,
                (_, true) => Verdict::Broken,
            };
        }
    }
}

/// How many are closed, and whether any is not.
fn count_files(disk: &Disk) -> (u16, bool) {
    let entries = disk.directory().map(|it| it.entries).unwrap_or_default();
    let closed = entries.iter().filter(|entry| entry.closed).count();
    (
        closed.try_into().unwrap_or(u16::MAX),
        closed < entries.len(),
    )
}

/// What has come of a write.
pub enum Outcome {
    Finished(Save),
    /// On the save tape, and whether its oldest recording has fallen off for it.
    Recorded(Save, bool),
    /// The medium is not fit to replace its last save.
    BrokenOff(Save),
}

#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct WriteBack {
    drives: [Watch; DRIVES],
    tape: Watch,
    cartridge: Watch,
    pub cartridge_lineage: U32,
}

impl Part for WriteBack {
    const TAG: Tag = *b"WRIT";
}

impl WriteBack {
    /// For a machine that has just been switched on.
    pub fn new(machine: &Machine, cartridge_lineage: u32) -> Self {
        let mut this = Self::under_way(false, false, cartridge_lineage);
        UNITS.for_each(|unit| this.meet_disk(machine, unit));
        this
    }

    /// In the middle of writes of which no more is known, in the first drive and on tape.
    pub fn under_way(on_disk: bool, on_tape: bool, cartridge_lineage: u32) -> Self {
        let mut this = Self::new_zeroed();
        this.cartridge_lineage = cartridge_lineage.into();
        for (watch, is_writing) in [(&mut this.drives[0], on_disk), (&mut this.tape, on_tape)] {
            if is_writing {
                (watch.began_at, watch.written_at) = (1.into(), Cycle::MAX.into());
            }
        }
        this
    }

    fn drive(&mut self, unit: u8) -> &mut Watch {
        &mut self.drives[usize::from(unit - FIRST_UNIT)]
    }

    fn watches(&self) -> impl Iterator<Item = &Watch> {
        let all = self.drives.iter().chain([&self.tape, &self.cartridge]);
        all.filter(|watch| watch.is_writing())
    }

    /// Whether a drive's head has written within the last second.
    pub fn is_writing(mut self, machine: &Machine, unit: u8) -> bool {
        let watch = self.drive(unit);
        watch.is_writing() && watch.quiet(machine) < QUIET
    }

    /// The disks that are being written to.
    pub fn changing(mut self, library: &Library) -> [Option<usize>; DRIVES] {
        let mut units = UNITS;
        [(); DRIVES].map(|()| {
            let unit = units.next().filter(|&unit| self.drive(unit).is_writing())?;
            library.in_drive(unit)
        })
    }

    /// Whether a write is under way that may yet end with no help from the player.
    pub fn may_finish(&self, machine: &Machine) -> bool {
        (self.watches()).any(|watch| watch.quiet(machine) < QUIET_AFTER_DELETING + QUIET)
    }

    /// When the latest write was, if all has been quiet since and that may have been the last.
    pub fn lull(&self, machine: &Machine) -> Option<Cycle> {
        let is_lit = UNITS.zip(&self.drives).any(|(unit, watch)| {
            let is_lit = machine.drive_status(unit).is_some_and(|it| it.led);
            watch.is_writing() && is_lit && watch.quiet(machine) < QUIET / 2
        });
        self.unsettled()
            .filter(|&at| at < machine.clock() && !is_lit)
    }

    /// When the latest write was that will soon count as finished, unless another follows.
    pub fn unsettled(&self) -> Option<Cycle> {
        let watches = self
            .watches()
            .filter(|it| matches!(it.verdict, Verdict::Unjudged | Verdict::Whole));
        watches.map(|watch| watch.written_at.get()).max()
    }

    /// Looks at what the latest frame has written.
    pub fn watch(
        &mut self,
        machine: &mut Machine,
        library: &mut Library,
        cartridge: Option<&Cartridge>,
    ) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for unit in UNITS {
            outcomes.extend(self.watch_drive(machine, library, unit));
        }
        outcomes.extend(self.watch_tape(machine, library));
        outcomes.extend(cartridge.and_then(|it| self.watch_cartridge(machine, it)));
        outcomes
    }

    fn watch_drive(
        &mut self,
        machine: &mut Machine,
        library: &mut Library,
        unit: u8,
    ) -> Option<Outcome> {
        let (now, watch) = (machine.clock(), self.drive(unit));
        if machine.take_disk_written(unit) {
            library.note_write(unit);
            watch.note_write(now, Verdict::Unjudged);
        }
        watch.written_at = now.min(watch.written_at.get()).into();
        let quiet = watch.quiet(machine);
        if !watch.is_writing() || quiet < QUIET {
            return None;
        }
        watch.judge(machine.disk(unit)?);
        // DOS keeps the LED lit for as long as a file is open.
        let has_finished = match (watch.verdict, machine.drive_status(unit)?.led) {
            (Verdict::Broken, true) => false,
            (Verdict::Broken | Verdict::Deleted, _) => quiet >= QUIET_AFTER_DELETING,
            (_, is_lit) => !is_lit || quiet >= QUIET_WITH_LED_LIT,
        };
        has_finished.then(|| self.part_with_disk(machine, library, unit))?
    }

    /// Ends any write to a drive's disk, as it has finished or can go no further.
    pub fn part_with_disk(
        &mut self,
        machine: &Machine,
        library: &mut Library,
        unit: u8,
    ) -> Option<Outcome> {
        let watch = Some(self.drive(unit)).filter(|watch| watch.is_writing())?;
        let (disk, medium) = (machine.disk(unit)?, library.in_drive(unit)?);
        watch.judge(disk);
        if watch.verdict == Verdict::Broken && machine.drive_status(unit)?.led {
            return self.abandon_disk(machine, library, unit);
        }
        let (closed, has_open_file) = count_files(disk);
        watch.closed_files = closed.into();
        let save = watch.finish_in(library, medium, disk.export());
        let original = library.media()[medium].original.disk();
        Some(Outcome::Finished(Save {
            original: original.filter(|_| has_open_file).cloned(),
            ..save
        }))
    }

    /// Ends any write to a drive's disk, which is not to count.
    pub fn abandon_disk(
        &mut self,
        machine: &Machine,
        library: &Library,
        unit: u8,
    ) -> Option<Outcome> {
        let watch = Some(self.drive(unit)).filter(|watch| watch.is_writing())?;
        let (disk, medium) = (
            machine.disk(unit)?,
            &library.media()[library.in_drive(unit)?],
        );
        Some(Outcome::BrokenOff(watch.finish(
            0,
            &medium.identity,
            disk.export(),
        )))
    }

    /// Takes note of the disk that has been put in a drive.
    pub fn meet_disk(&mut self, machine: &Machine, unit: u8) {
        *self.drive(unit) = Watch {
            closed_files: machine.disk(unit).map_or(0, |it| count_files(it).0).into(),
            ..Watch::new_zeroed()
        };
    }

    fn watch_tape(&mut self, machine: &mut Machine, library: &mut Library) -> Option<Outcome> {
        let (now, is_recording) = (machine.clock(), machine.deck()?.key == DeckKey::Record);
        let pulses = machine.take_recording();
        if !pulses.is_empty() {
            library.record(&pulses);
            if machine.activity().pulses_written >= Activity::FEWEST_PULSES {
                self.tape.note_write(now, Verdict::Whole);
            }
        }
        self.tape.written_at = now.min(self.tape.written_at.get()).into();
        let mut outcome = None;
        if self.tape.is_writing() && (!is_recording || self.tape.quiet(machine) >= QUIET) {
            if kernal::tape_files(machine).any(|is_written| is_written) {
                self.tape.verdict = Verdict::Broken;
                return None;
            }
            let (medium, joined) = join(library)?;
            let bytes = tap::export(joined.pulses, usize::MAX);
            self.tape.verdict = if joined.has_lost_files {
                Verdict::Deleted
            } else {
                Verdict::Whole
            };
            let save = (self.tape).finish_in(
                library,
                medium,
                Image {
                    extension: "tap",
                    bytes,
                },
            );
            outcome = Some(Outcome::Recorded(save, joined.has_overflowed));
        }
        if !is_recording {
            Self::end_recording(machine, library);
        }
        outcome
    }

    /// Puts what has been recorded on the save tape, where it can be played.
    pub fn end_recording(machine: &mut Machine, library: &mut Library) {
        if !library.recording().is_empty() {
            let joined = join(library).map(|(_, joined)| joined.pulses);
            library.end_recording(machine, joined.as_deref());
        }
    }

    fn watch_cartridge(&mut self, machine: &Machine, cartridge: &Cartridge) -> Option<Outcome> {
        let (now, stored_at, watch) = (
            machine.clock(),
            machine.cartridge_stored_at(),
            &mut self.cartridge,
        );
        if watch.written_at != stored_at && stored_at.saturating_add(QUIET_IN_FLASH) > now {
            let is_erasing = stored_at > now.saturating_add(LONGEST_PROGRAMMING);
            watch.note_write(
                now,
                if is_erasing {
                    Verdict::Deleted
                } else {
                    Verdict::Whole
                },
            );
            watch.written_at = stored_at.into();
        }
        let wait = if watch.verdict == Verdict::Whole {
            QUIET_IN_FLASH
        } else {
            QUIET_AFTER_DELETING
        };
        (watch.is_writing() && watch.quiet(machine) >= wait).then(|| {
            let image = Image {
                extension: "bin",
                bytes: machine.cartridge_storage().to_vec(),
            };
            let save = watch.finish(self.cartridge_lineage.get(), &cartridge.identity, image);
            self.cartridge_lineage = save.write.id.into();
            Outcome::Finished(save)
        })
    }
}

fn join(library: &Library) -> Option<(usize, save_tape::Joined)> {
    let medium = library.save_tape()?;
    Some((
        medium,
        save_tape::join(library.recording(), &library.tape(medium)?.pulses),
    ))
}
