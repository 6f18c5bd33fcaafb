//! Starts a program by typing LOAD and RUN at the prompt, between frames.
//!
//! It knows only what either firmware documents: variables, vectors and entry points.

mod load_hook;
mod plan;

use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use crate::chips::Cycle;
use crate::machine::FIRST_UNIT;
use crate::machine::Machine;
use crate::media::disk::Block;
use crate::media::prg::Program;
use crate::play::kernal::{KEY_BUFFER, KEY_COUNT};
use crate::state::{Part, Tag};
use load_hook::LoadHook;
pub use plan::{Plan, Promise};

const MESSAGE_MODE: usize = 0x9D;
const DIRECT_MODE: u8 = 0x80;
const CURSOR_COLUMN: usize = 0xD3;
/// Where the screen editor waits for a key.
const EDITOR_WAIT: std::ops::RangeInclusive<u16> = 0xE5CD..=0xE5D5;
const SHIFT_RETURN: u8 = 0x8D;
const USE_BOTH_SIDES: &[u8] = b"OPEN1,8,15,\"U0>M1\":CLOSE1\r";

/// Commodore's DOS does not answer until it has tested its memory.
const DRIVE_READY: Cycle = 1_500_000;
/// Longer than any step takes, except for a cartridge's menu and a load from disk.
const PATIENCE_FRAMES: u8 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(u8)]
enum Step {
    Done,
    AwaitPrompt,
    TypeLoad,
    Serve,
    AwaitLoad,
    TypeRun,
}

/// What is left to type, padded with zeros.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
struct Text([u8; 32]);

impl Text {
    fn new(text: &[u8]) -> Self {
        Self(std::array::from_fn(|at| text.get(at).copied().unwrap_or(0)))
    }

    fn is_empty(&self) -> bool {
        self.0[0] == 0
    }

    /// Refills the keyboard buffer once it is empty.
    fn feed(&mut self, ram: &mut [u8]) {
        if ram[KEY_COUNT] == 0 {
            let keys = self.0.into_iter().take_while(|&key| key != 0);
            for (place, key) in KEY_BUFFER.zip(keys) {
                ram[place] = key;
                ram[KEY_COUNT] += 1;
            }
            *self = Self::new(&self.0[usize::from(ram[KEY_COUNT])..]);
        }
    }
}

#[derive(Clone, Copy, Debug, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct Autostart {
    step: Step,
    frames_in_step: u8,
    /// From disk or tape.
    is_real_load: bool,
    /// Otherwise, which of the content's programs it is.
    program: u8,
    /// Or the track and sector of a file that is taken from the disk by hand.
    file: [u8; 2],
    load: Text,
    run: Text,
    hook: LoadHook,
    /// A line for the drive, before all else.
    command: Text,
}

impl Part for Autostart {
    const TAG: Tag = *b"AUTO";
}

impl Autostart {
    pub fn none() -> Self {
        Self::new_zeroed()
    }

    pub fn new(plan: &Plan) -> Self {
        Self {
            step: Step::AwaitPrompt,
            is_real_load: plan.by_hand.is_none(),
            file: plan
                .by_hand
                .map_or([0; 2], |start| [start.track, start.sector]),
            load: Text::new(&plan.load),
            run: Text::new(&plan.run),
            command: Text::new(if plan.needs_both_sides {
                USE_BOTH_SIDES
            } else {
                b""
            }),
            ..Self::none()
        }
    }

    /// A blank tape has nothing to start.
    pub fn from_tape(pulses: &[u8]) -> Option<Self> {
        let plan = Plan::for_tape(pulses).unwrap_or_else(Plan::for_any_tape);
        (!pulses.is_empty()).then(|| Self::new(&plan))
    }

    pub fn from_memory(programs: &[Program], index: usize) -> Self {
        let (Some(program), Ok(index)) = (programs.get(index), u8::try_from(index)) else {
            return Self::none();
        };
        Self {
            is_real_load: false,
            program: index,
            ..Self::new(&Plan::for_program(program))
        }
    }

    pub fn is_done(&self) -> bool {
        self.step == Step::Done
    }

    pub fn without_run(self) -> Self {
        Self {
            run: Text::new(b""),
            ..self
        }
    }

    /// Whether the machine is doing nothing but get ready, so that there is nothing to watch and a
    /// pressed key could only spoil the command.
    pub fn is_preparing(&self) -> bool {
        match self.step {
            Step::Done | Step::AwaitLoad => false,
            _ => self.frames_in_step < PATIENCE_FRAMES,
        }
    }

    pub fn is_typing_real_load(&self) -> bool {
        self.is_real_load && matches!(self.step, Step::TypeLoad | Step::Serve)
    }

    pub fn begin_frame(&mut self, machine: &mut Machine, programs: &[Program]) {
        if self.step == Step::Done {
            return;
        }

        self.frames_in_step = self.frames_in_step.saturating_add(1);
        if let Some(next) = self.next_step(machine, programs) {
            self.step = next;
            self.frames_in_step = 0;
        }
    }

    /// The program that is handed to LOAD.
    fn program(&self, machine: &Machine, programs: &[Program]) -> Option<Program> {
        match self.file {
            _ if self.is_real_load => None,
            [0, _] => programs.get(usize::from(self.program)).cloned(),
            [track, sector] => {
                let disk = machine.disk(FIRST_UNIT)?;
                let mut entries = disk.directory()?.entries.into_iter();
                let entry = entries.find(|entry| entry.start == Block { track, sector })?;
                Program::parse(&entry.name, &disk.file(&entry)?).ok()
            }
        }
    }

    fn next_step(&mut self, machine: &mut Machine, programs: &[Program]) -> Option<Step> {
        if matches!(self.step, Step::AwaitPrompt | Step::AwaitLoad) && !is_at_prompt(machine) {
            return None;
        }
        let needs_program = matches!(self.step, Step::AwaitPrompt | Step::Serve);
        let program = needs_program.then(|| self.program(machine, programs));
        match (self.step, &program.flatten()) {
            (Step::AwaitPrompt, _) if !self.command.is_empty() => {
                if machine.clock() >= DRIVE_READY {
                    self.command.feed(machine.ram_mut());
                }
                None
            }
            (Step::AwaitPrompt, None) => (machine.clock() >= DRIVE_READY).then_some(Step::TypeLoad),
            (Step::AwaitPrompt, Some(program)) if self.load.is_empty() => {
                load_hook::place(machine.ram_mut(), program);
                Some(Step::TypeRun)
            }
            (Step::AwaitPrompt, Some(_)) => {
                self.hook = LoadHook::install(machine.ram_mut());
                Some(Step::TypeLoad)
            }
            (Step::TypeLoad, _) => {
                self.load.feed(machine.ram_mut());
                self.load.is_empty().then_some(Step::Serve)
            }
            (Step::Serve, Some(program)) if !self.hook.serve(machine, program) => None,
            (Step::Serve, _) if !self.run.is_empty() => Some(Step::AwaitLoad),
            (Step::AwaitLoad, _) => {
                // A key or a joystick touched during the load has left something on the line.
                if machine.ram()[CURSOR_COLUMN] != 0 {
                    self.run = Text::new(&[&[SHIFT_RETURN], &self.run.0[..]].concat());
                }
                Some(Step::TypeRun)
            }
            (Step::TypeRun, _) => {
                self.run.feed(machine.ram_mut());
                self.run.is_empty().then_some(Step::Done)
            }
            (Step::Serve | Step::Done, _) => Some(Step::Done),
        }
    }
}

pub fn is_at_prompt(machine: &Machine) -> bool {
    let (ram, address) = (machine.ram(), machine.registers().pc);
    EDITOR_WAIT.contains(&address) && ram[KEY_COUNT] == 0 && ram[MESSAGE_MODE] == DIRECT_MODE
}
