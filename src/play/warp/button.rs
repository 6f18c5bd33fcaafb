//! The pad's button for warp, which overrules music and all else that there is to watch.

use zerocopy::little_endian::U16;
use zerocopy::{FromZeros, Immutable, IntoBytes};

/// Frames of a wait in real time after which the player is told of the button.
const PATIENCE: u16 = 200;
/// The same where it may be a demo, whose parts load sooner.
const PATIENCE_IN_DEMO: u16 = 1000;

#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Button {
    is_held: bool,
    is_taken: bool,
    frames_held_up: U16,
}

impl Button {
    /// Whether the press is for warp. It stays what it was when it began.
    pub fn is_taken(self) -> bool {
        self.is_taken
    }

    pub fn is_worth_a_hint(self, may_be_demo: bool) -> bool {
        self.frames_held_up
            >= if may_be_demo {
                PATIENCE_IN_DEMO
            } else {
                PATIENCE
            }
    }

    pub fn feel(&mut self, is_held: bool, would_warp: bool) {
        let was_held = std::mem::replace(&mut self.is_held, is_held);
        self.is_taken = is_held && if was_held { self.is_taken } else { would_warp };
    }

    pub fn watch(&mut self, is_loading: bool, is_held_up: bool) {
        self.frames_held_up.set(if is_loading && !self.is_taken {
            self.frames_held_up.get().saturating_add(is_held_up.into())
        } else {
            0
        });
    }
}
