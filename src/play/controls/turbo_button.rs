//! The button that switches turbo on and off.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// What the button gives where the option is off.
const USUAL_SPEED: u8 = 4;

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct TurboButton {
    option: u8,
    /// Since the option was last changed.
    presses: u8,
}

impl TurboButton {
    pub fn new(option: u8) -> Self {
        Self { option, presses: 0 }
    }

    pub fn heed(&mut self, option: u8) {
        if option != self.option {
            *self = Self::new(option);
        }
    }

    pub fn press(&mut self) {
        self.presses = self.presses.wrapping_add(1);
    }

    pub fn speed(self) -> u8 {
        match (self.presses % 2, self.option) {
            (0, speed) => speed,
            (_, 1) => USUAL_SPEED,
            _ => 1,
        }
    }
}
