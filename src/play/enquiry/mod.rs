//! Asks the program what it answers to, by trying inputs on a rough copy of the machine.
//!
//! Every trial begins and ends between two frames, so all that a state needs is the answers so far.
//! The work for a frame is counted in instructions, and so is the same on every host.

mod keys;
mod ports;

use zerocopy::FromZeros;

use crate::chips::Cycle;
use crate::machine::keyboard::Input;
use crate::machine::{Footprint, Machine, Novelty, Sandbox, Span, Trial};
pub use keys::{CANDIDATES, KeyEnquiry, USUAL};
pub use ports::{PortEnquiry, PortsRead};

/// The work that one frame's trials may take together. Empirical: with less, some games'
/// keys and ports are not found.
const STEPS_PER_FRAME: u32 = 20_000;
/// What it takes to set a trial up and to judge it, as instructions.
const STEPS_TO_SET_UP: u32 = 800;
const FRAMES_HELD: Cycle = 4;
const FRAMES_TRIED: Cycle = 6;

/// Outside the state: nothing in it lasts from one frame to the next.
pub struct Room {
    sandbox: Sandbox,
    control: Box<Footprint>,
    tried: Box<Footprint>,
}

impl Default for Room {
    fn default() -> Self {
        let footprint = || Footprint::new_box_zeroed().expect("memory for a footprint");
        Self {
            sandbox: Sandbox::default(),
            control: footprint(),
            tried: footprint(),
        }
    }
}

/// Whether the program was waiting for an input that has this much to show for it.
fn is_answer(novelty: Novelty) -> bool {
    /// Empirical: a scan of the keyboard takes fewer to tell one key from another.
    const FEWEST_INSTRUCTIONS: u32 = 16;
    novelty.shown > 0 || novelty.run >= FEWEST_INSTRUCTIONS
}

/// The trials between two frames. Each is held against a control, whose input should do nothing.
pub struct Trials<'a> {
    machine: &'a Machine,
    room: &'a mut Room,
    steps_left: u32,
    /// How far the latest control went.
    control: Span,
}

impl<'a> Trials<'a> {
    pub fn new(machine: &'a Machine, room: &'a mut Room) -> Self {
        Self {
            machine,
            room,
            steps_left: STEPS_PER_FRAME,
            control: Span::default(),
        }
    }

    /// Whether the frame has the time for so many more, if they are like the latest control.
    fn has_time_for(&self, trials: u32) -> bool {
        self.steps_left >= trials * self.control.steps.max(STEPS_TO_SET_UP)
    }

    fn run_control(&mut self, input: Input) {
        let cycles = FRAMES_TRIED * self.frame();
        // It may run over a little, and must leave as much as it takes.
        let steps = self.steps_left.saturating_sub(STEPS_TO_SET_UP) / 2;
        let trial = self.trial(input, cycles, steps);
        let room = &mut *self.room;
        self.control = (self.machine).try_out(trial, &mut room.sandbox, &mut room.control);
        self.steps_left = self.steps_left.saturating_sub(self.control.steps);
    }

    /// What `input` does that the control did not.
    fn run(&mut self, input: Input) -> Novelty {
        // What comes a little sooner than in the control is no news.
        let cycles = self.control.cycles - self.control.cycles / 16;
        let trial = self.trial(input, cycles, self.steps_left);
        let room = &mut *self.room;
        let span = (self.machine).try_out(trial, &mut room.sandbox, &mut room.tried);
        self.steps_left = (self.steps_left).saturating_sub(span.steps + STEPS_TO_SET_UP);
        room.tried.beyond(&room.control)
    }

    fn frame(&self) -> Cycle {
        self.machine.settings().standard.cycles_per_frame().into()
    }

    fn trial(&self, input: Input, cycles: Cycle, steps: u32) -> Trial {
        Trial {
            input,
            held_for: FRAMES_HELD * self.frame(),
            span: Span { cycles, steps },
        }
    }
}
