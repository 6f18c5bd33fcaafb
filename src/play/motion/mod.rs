//! Smooth motion: 60 pictures a second from a machine that makes 50, each for its own moment between
//! the two latest frames.
//!
//! Only the [`Cadence`] is in the state. The frames are kept here, hidden ones too, and are known by their
//! numbers: what run-ahead or netplay runs again takes the place of the first attempt.

#![expect(clippy::inline_always, reason = "the caller chooses the SIMD level")]

mod bands;
mod cadence;
mod compare;
mod figures;
mod scene;
mod shift;
mod sound;

use crate::chips::vic::PICTURE_WIDTH;
use crate::chips::vic::layers::{HEIGHT, Layers};
use crate::chips::vic::sources::LANES;
use crate::chips::{Cycle, POWER_ON};
use crate::machine::Machine;
pub use cadence::Cadence;
use scene::Scene;

const VECTORS: usize = PICTURE_WIDTH / LANES;

#[inline(always)]
fn vectors(line: &[u8]) -> &[[u8; LANES]] {
    &line.as_chunks().0[..VECTORS]
}

/// Two frames in a row.
#[derive(Clone, Copy)]
struct Pair<'a> {
    before: &'a Layers,
    after: &'a Layers,
}

struct Frame {
    number: Cycle,
    layers: Box<Layers>,
}

#[derive(Default)]
pub struct Motion {
    /// The one that was run last, and another.
    latest: Option<Frame>,
    other: Option<Frame>,
    scene: Scene,
    is_studied: bool,
    sound: sound::Queue,
}

/// Of the frame that the machine has just finished.
fn frame_number(machine: &Machine) -> Cycle {
    (machine.clock() - POWER_ON) / Cycle::from(machine.settings().standard.cycles_per_frame())
}

impl Motion {
    /// The machine's frames with a picture go into these layers, until [`Self::take_layers`].
    pub fn lend_layers(&mut self, machine: &mut Machine) {
        // The frame that stays is the one that the machine goes on from, if that is here.
        let number = frame_number(machine);
        if self.other.as_ref().is_none_or(|it| it.number != number) {
            std::mem::swap(&mut self.latest, &mut self.other);
        }
        let layers = self.latest.take().map(|it| it.layers);
        machine.screen_mut().layers = Some(layers.unwrap_or_default());
    }

    pub fn take_layers(&mut self, machine: &mut Machine) {
        let (number, layers) = (frame_number(machine), machine.screen_mut().layers.take());
        self.latest = layers.map(|layers| Frame { number, layers });
        self.is_studied = false;
    }

    /// Makes the machine's picture. After warp or a loaded state, that is the latest frame as it is.
    pub fn draw(&mut self, machine: &mut Machine, cadence: &Cadence) {
        let (number, lag) = (
            frame_number(machine),
            cadence.lag(machine.settings().standard),
        );
        let screen = machine.screen_mut();
        match (&self.other, &self.latest) {
            (Some(before), Some(after)) if [before.number + 1, after.number] == [number; 2] => {
                let (before, after) = (&*before.layers, &*after.layers);
                let pair = Pair { before, after };
                if !std::mem::replace(&mut self.is_studied, true) {
                    self.scene.study(pair);
                }
                self.scene.draw(pair, lag, screen);
            }
            (_, Some(frame)) => (0..HEIGHT).for_each(|line| screen.copy(&frame.layers, line)),
            (_, None) => {}
        }
    }

    /// The sound of one of the frontend's frames that is heard, in which the machine `has_run` or not.
    pub fn sound(&mut self, machine: &Machine, cadence: &Cadence, has_run: bool) -> &[i16] {
        let early = cadence.early_samples(machine.settings().standard);
        (self.sound).deal(if has_run { machine.sound() } else { &[] }, early)
    }
}
