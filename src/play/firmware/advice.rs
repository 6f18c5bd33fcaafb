//! What a player is told when a program fails. Nothing here is in the state, or changes it.

use std::path::Path;

use super::trouble::{self, Progress, Symptom};
use crate::chips::Cycle;
use crate::machine::{DriveModel, Machine, Restart, Standard};
use crate::play::autostart::is_at_prompt;
use crate::play::files::Host;
use crate::play::library::FIRST_UNIT;
use crate::play::options::{FirmwareChoice, SharedOptions};

/// Nearly.
const SECOND: Cycle = 1_000_000;
const FRAME: Cycle = SECOND / 50;
const BETWEEN_LOOKS: Cycle = SECOND / 2;
/// After a jump to where no routine begins: so long a stall is a failure, and so long a life none.
const SUSPECT_STALL: Cycle = 4 * SECOND;
const SUSPICION_LASTS: Cycle = 20 * SECOND;
/// From a restart to the prompt.
const RESTART_LASTS: Cycle = 4 * SECOND;

/// Which of the built-in ROMs may be at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Suspect {
    Computer,
    Drive(DriveModel),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    suspect: Option<Suspect>,
    /// Nothing points at the firmware, and a program for the other standard ends like this.
    may_be_standard: bool,
}

/// Of life, in any frame: many a program looks at the keys in only some.
#[derive(Default)]
struct Signs {
    has_sounded: bool,
    has_listened: bool,
}

#[derive(Default)]
pub struct Adviser {
    looked_at: Cycle,
    /// The frontend's since then.
    frames: u64,
    since_look: Signs,
    was_at_prompt: bool,
    /// When the player last held anything.
    touched_at: Option<Cycle>,
    /// When the program last restarted BASIC, unasked.
    gave_up_at: Option<Cycle>,
    /// Where the program has entered the firmware off its entry points, and how long ago.
    suspicion: Option<(Suspect, Cycle)>,
    /// While there are symptoms: what has happened, and for how long nothing new has.
    stall: Option<(Box<Progress>, Cycle)>,
    has_advised: bool,
}

impl Adviser {
    /// Call after each of the frontend's frames. A failure is given once.
    pub fn watch(&mut self, machine: &mut Machine, is_drawn: bool) -> Option<Failure> {
        let in_drive = machine.take_stray_dos_entry();
        let in_drive = in_drive.map(|(model, address)| (Suspect::Drive(model), address));
        let in_computer = machine.take_stray_entry().map(|it| (Suspect::Computer, it));
        let restart = machine.take_restart();
        if self.has_advised {
            return None;
        }
        if let Some((suspect, address)) = in_drive.or(in_computer)
            && self.suspicion.is_none()
        {
            log::warn!("${address:04X} is not an entry point of the built-in firmware");
            self.suspicion = Some((suspect, 0));
        }
        self.note_restart(machine, restart);
        self.since_look.has_sounded |= machine.activity().sid_writes > 0;
        self.since_look.has_listened |= machine.activity().control_reads != [0; 2];

        // Warp does not count, and nor do the frames that run-ahead repeats. That draws only some of
        // them, and one of those is worth a short wait.
        self.frames += 1;
        let passed = (machine.clock().abs_diff(self.looked_at)).min(self.frames * FRAME);
        let wait = if is_drawn { 1 } else { 2 } * BETWEEN_LOOKS;
        let failure = self.sudden_failure(machine).or_else(|| {
            (passed >= wait).then_some(())?;
            (self.looked_at, self.frames) = (machine.clock(), 0);
            self.look(machine, passed, is_drawn)
        });
        self.has_advised = failure.is_some();
        failure
    }

    /// A reset just after a key or a button is the program's way to quit.
    fn note_restart(&mut self, machine: &Machine, restart: Option<Restart>) {
        let input = machine.input();
        if !input.keys.is_empty() || input.joysticks.iter().any(|it| !it.is_empty()) {
            self.touched_at = Some(machine.clock());
        }
        let is_asked =
            restart == Some(Restart::Reset) && is_within(machine, self.touched_at, SECOND);
        if restart.is_some_and(|it| !is_asked && !trouble::is_caught(machine, it)) {
            self.gave_up_at = Some(machine.clock());
        }
    }

    fn sudden_failure(&self, machine: &Machine) -> Option<Failure> {
        let is_doubtful =
            self.suspicion.is_some() || is_within(machine, self.gave_up_at, RESTART_LASTS);
        let is_over = machine.is_jammed() || is_doubtful && is_at_prompt(machine);
        is_over.then(|| self.failure(machine, None))
    }

    fn look(&mut self, machine: &Machine, passed: Cycle, is_drawn: bool) -> Option<Failure> {
        let signs = std::mem::take(&mut self.since_look);
        let symptom = Symptom::of(machine, is_drawn, signs.has_listened);
        if let Some((_, age)) = &mut self.suspicion {
            // The music of a loader may well go on while its drive has crashed.
            *age += passed * Cycle::from(symptom != Some(Symptom::WaitsForDrive));
            if *age >= SUSPICION_LASTS {
                self.suspicion = None;
            }
        }

        let was_at_prompt = std::mem::replace(&mut self.was_at_prompt, is_at_prompt(machine));
        if self.was_at_prompt && !was_at_prompt && trouble::has_copied_rom(machine) {
            self.suspicion = Some((Suspect::Computer, 0));
            return Some(self.failure(machine, None));
        }

        // Any demo is deaf, and plays music.
        let is_show = symptom == Some(Symptom::Deaf) && signs.has_sounded;
        let Some(symptom) = symptom.filter(|_| !is_show || self.suspicion.is_some()) else {
            self.stall = None;
            return None;
        };
        let has_failed = self.has_stalled(machine, symptom, passed, signs.has_sounded);
        has_failed.then(|| self.failure(machine, Some(symptom)))
    }

    fn has_stalled(
        &mut self,
        machine: &Machine,
        symptom: Symptom,
        passed: Cycle,
        has_music: bool,
    ) -> bool {
        let (progress, stalled) =
            (self.stall).get_or_insert_with(|| (Box::new(Progress::new(machine)), 0));
        *stalled = if progress.is_made(machine, symptom) {
            0
        } else {
            *stalled + passed
        };
        if self.suspicion.is_some() {
            return *stalled >= SUSPECT_STALL;
        }
        if *stalled < Cycle::from(symptom.harmless_seconds(machine, has_music)) * SECOND {
            return false;
        }
        *stalled = 0;
        !symptom.is_meant(machine, has_music)
    }

    fn failure(&self, machine: &Machine, symptom: Option<Symptom>) -> Failure {
        let computer = machine.built_in_firmware().map(|_| Suspect::Computer);
        let drive = machine.built_in_dos(FIRST_UNIT).map(Suspect::Drive);
        let guess = match symptom {
            Some(Symptom::WaitsForDrive) => drive.or(computer),
            _ => computer.or(drive),
        };
        Failure {
            suspect: self.suspicion.map(|(suspect, _)| suspect).or(guess),
            may_be_standard: self.suspicion.is_none(),
        }
    }
}

fn is_within(machine: &Machine, moment: Option<Cycle>, time: Cycle) -> bool {
    moment.is_some_and(|it| machine.clock().abs_diff(it) < time)
}

impl Failure {
    /// `None` if there is nothing to try.
    pub fn advice(
        self,
        host: &Host,
        options: &SharedOptions,
        standard: Standard,
    ) -> Option<String> {
        let roms = self.suspect.map(|it| it.remedy(host, options.firmware()));
        let is_pal_by_default = standard == Standard::Pal && options.model().is_none();
        let ntsc = (self.may_be_standard && is_pal_by_default)
            .then_some("If it is American, set the option Model to NTSC and restart.");
        match (roms, ntsc) {
            (Some(roms), Some(ntsc)) => Some(format!("{roms} {ntsc}")),
            (None, Some(ntsc)) => Some(format!("This program seems to have stopped. {ntsc}")),
            (roms, None) => roms,
        }
    }
}

impl Suspect {
    fn remedy(self, host: &Host, choice: FirmwareChoice) -> String {
        let (roms, them) = match self {
            Self::Computer => ("KERNAL (901227-03) and BASIC (901226-01) ROMs", "them"),
            Self::Drive(DriveModel::C1541) => ("1541-II ROM (251968-03)", "it"),
            Self::Drive(DriveModel::C1571) => ("1571 ROM (310654-05)", "it"),
            Self::Drive(DriveModel::C1581) => ("1581 ROM (318045-02)", "it"),
        };
        let (roms, step) = if choice == FirmwareChoice::BuiltIn {
            ("ROMs", "Set the option Firmware to Automatic".to_owned())
        } else if host.cores_folder.is_some() {
            (
                "ROMs",
                "Download the core VICE x64, which has them,".to_owned(),
            )
        } else {
            let folder = host.system_folder.as_deref().unwrap_or(Path::new("system"));
            (roms, format!("Put {them} in {}", folder.display()))
        };
        format!("This program may need Commodore's {roms}. {step} and restart.")
    }
}
