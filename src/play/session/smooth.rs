//! Where smooth motion comes between the machine's frames and the frontend's.

use super::Session;
use crate::machine::Output;
use crate::machine::keyboard::Input;
use crate::play::controls::Controls;
use crate::play::motion::Cadence;

impl Session {
    pub(super) fn is_smooth(&self) -> bool {
        self.state.options.smooth_motion() && !self.machine.settings().standard.is_ntsc()
    }

    /// Begins one of the frontend's frames. Gives nothing if it falls between two of the machine's.
    pub(super) fn controls_if_due(&mut self, controls: &Controls) -> Option<Controls> {
        if !self.is_smooth() {
            (self.motion, self.state.cadence) = (None, Cadence::default());
            return Some(*controls);
        }
        self.motion.get_or_insert_default();
        (self.state.cadence).tick(self.machine.settings().standard, controls)
    }

    /// A hidden frame is kept too, since the next picture may be made from it.
    pub(super) fn advance_for_motion(&mut self, input: Input, mut output: Output) {
        if let Some(motion) = &mut self.motion {
            motion.lend_layers(&mut self.machine);
            output.picture = true;
        }
        self.advance(input, output);
        if let Some(motion) = &mut self.motion {
            motion.take_layers(&mut self.machine);
        }
    }

    pub(super) fn draw_moment(&mut self) {
        if let Some(motion) = &mut self.motion {
            motion.draw(&mut self.machine, &self.state.cadence);
        }
    }

    pub(super) fn sound(&mut self, has_run: bool) -> &[i16] {
        match &mut self.motion {
            Some(motion) => motion.sound(&self.machine, &self.state.cadence, has_run),
            None => self.machine.sound(),
        }
    }
}
