//! What the player does, and whether the program gives them anything to do.

use zerocopy::{FromZeros, Immutable, IntoBytes};

use super::Countdown;
use super::show::SPRITE_ENABLE;
use super::transfer::Transfer;
use crate::machine::Machine;
use crate::machine::keyboard::{Input, Pots};
use crate::play::kernal;

/// With no key down, the KERNAL's interrupt reads port B so often, and never port A.
const READS_PER_JIFFY: u32 = 4;

/// Frames for which a press outlasts its release, so that a double tap stays one.
const PRESS_LASTS: u8 = 10;
/// Frames for which a look at the joystick counts, or a press that the program could see. A program
/// that loads may be held up by the drive between two looks.
const LOOK_LASTS: u8 = 10;
const PLAY_LASTS: u8 = 100;

#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Player {
    /// Until the player touches something, the machine is taken to be showing a demo.
    pub(super) has_played: bool,
    pub(super) offered_play: Countdown,
    pub(super) playing: Countdown,
    pub(super) jiffy: u8,
    heeded: Countdown,
    pressing: Countdown,
    /// The latest press has begun during a load, and not before it.
    presses_in_load: bool,
    was_loading: bool,
    /// Where the paddles, mice and guns were.
    pointers: [u8; 8],
}

impl Player {
    pub fn has_played(&self) -> bool {
        self.has_played
    }

    /// Warp would make a press longer than it is.
    pub fn is_pressing(&self) -> bool {
        self.pressing.is_running()
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_running()
    }

    pub fn is_offered_play(&self) -> bool {
        self.offered_play.is_running()
    }

    /// Whether the program looks at any key or joystick by itself.
    pub fn is_heeded(&self) -> bool {
        self.heeded.is_running()
    }

    pub fn feel(&mut self, input: &Input) {
        let mut pointers = [0; _];
        let (pots, aim) = pointers.split_at_mut(size_of_val(&input.pots));
        // Inverted, so that a port with nothing in it is all zeros.
        for (place, pot) in pots.iter_mut().zip(input.pots.as_bytes()) {
            *place = !pot;
        }
        aim.copy_from_slice(input.aim.as_bytes());
        let has_pointed = std::mem::replace(&mut self.pointers, pointers) != pointers;

        let mut sticks = input.joysticks.iter().chain(&input.adapter);
        let second_fire = Pots([Pots::CLOSED, Pots::OPEN]);
        let is_held = !input.keys.is_empty()
            || input.restore
            || sticks.any(|stick| !stick.is_empty())
            || input.pots.contains(&second_fire);
        self.has_played |= is_held;
        if self.pressing.0 < PRESS_LASTS {
            self.presses_in_load = self.was_loading;
        }
        self.pressing.count(is_held || has_pointed, PRESS_LASTS);
    }

    pub fn watch(&mut self, machine: &Machine, transfer: &Transfer) {
        let jiffies = kernal::jiffies_since(machine, &mut self.jiffy);
        // Port B also has the space bar, which many a loader looks at without being a game.
        let [port_a, port_b] = machine.activity().control_reads;
        let reads_keys = port_b > READS_PER_JIFFY * (jiffies + u32::from(jiffies > 0));
        self.heeded.count(port_a > 0 || reads_keys, LOOK_LASTS);
        let offers_play = port_a > 0 || reads_keys && machine.peek_io(SPRITE_ENABLE) != 0;
        // The look that comes just before a load is no part of it.
        let was_loading = std::mem::replace(&mut self.was_loading, transfer.is_under_way());
        let lasts = if was_loading && transfer.has_just_been_busy() {
            PLAY_LASTS
        } else {
            LOOK_LASTS.max(self.offered_play.0.saturating_sub(1))
        };
        self.offered_play.count(offers_play, lasts);
        let is_seen = self.pressing.0 == PRESS_LASTS && port_a + port_b > 0;
        let plays = is_seen && self.presses_in_load && transfer.is_under_way();
        self.playing.count(plays, PLAY_LASTS);
    }
}
