//! What the players do in one of the frontend's frames in which the machine does not run.

use zerocopy::little_endian::{I16, U16, U32, U128};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::{Buttons, Controls, PLAYERS};

/// Buttons or keys, from one frame of the machine to the next.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
struct Switches {
    given: U128,
    between: U128,
}

impl Switches {
    /// A switch that has moved in between counts so, even if it has moved back by `now`.
    fn give(&mut self, now: u128) -> u128 {
        let moved = (self.given ^ self.between).get();
        self.given = (self.between.get() & moved | now & !moved).into();
        self.between = self.given;
        self.given.get()
    }
}

#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Interim {
    keys: Switches,
    buttons: Switches,
    motions: [[I16; 2]; PLAYERS],
    touch: [U16; 2],
    is_touched: u8,
}

/// Each player's pad, and above it the buttons of a mouse.
fn buttons_of(controls: &Controls) -> u128 {
    let words = controls.players.map(|player| {
        let [left, right] = player.clicks.map(u32::from);
        U32::new(u32::from(player.buttons.bits()) | left << 16 | right << 17)
    });
    U128::get(zerocopy::transmute!(words))
}

impl Interim {
    pub fn keep(&mut self, controls: &Controls) {
        self.keys.between = controls.keys.held.into();
        self.buttons.between = buttons_of(controls).into();
        self.motions = controls.players.map(|player| player.motion.map(I16::new));
        self.touch = controls.touch.unwrap_or_default().map(U16::new);
        self.is_touched = controls.touch.is_some().into();
    }

    /// The controls for the machine's next frame.
    pub fn add_to(&mut self, mut controls: Controls) -> Controls {
        controls.keys.held = self.keys.give(controls.keys.held);
        let buttons = U128::new(self.buttons.give(buttons_of(&controls)));
        let words: [[U16; 2]; PLAYERS] = zerocopy::transmute!(buttons);
        let earlier = words.into_iter().zip(std::mem::take(&mut self.motions));
        for (player, ([pad, clicks], motion)) in controls.players.iter_mut().zip(earlier) {
            player.buttons = Buttons::from_bits_retain(pad.get());
            player.clicks = [1, 2].map(|bit| clicks.get() & bit != 0);
            player.motion =
                [0, 1].map(|axis| player.motion[axis].saturating_add(motion[axis].get()));
        }
        let was_touched = std::mem::take(&mut self.is_touched) != 0;
        controls.touch = (controls.touch).or(was_touched.then(|| self.touch.map(U16::get)));
        controls
    }
}
