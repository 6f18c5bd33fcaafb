//! Whether somebody is playing, so that the picture must keep its size. The thresholds are empirical.

use crate::machine::keyboard::{Input, Joystick, Pots};

/// A player who has touched nothing for so many frames is not playing.
const PAUSE_FRAMES: u16 = 250;
/// Fire for no more frames than these only starts a game.
const STARTING_FIRE_FRAMES: u8 = 25;
/// A frame with a key down counts for so much, and any other for one less than nothing. So the odd
/// key in a menu is no play.
const KEY_WEIGHT: u8 = 4;
const KEYS_OF_PLAY: u8 = 100;
/// A program that looks at no joystick or key for so many frames is between two scenes.
const DEAF_FRAMES: u8 = 25;
/// So is one whose picture is blank for longer than a flash.
const BLANK_FRAMES: u8 = 2;
/// Play begins so many frames into a scene, whose first picture may need the border.
const OPENING_FRAMES: u8 = 25;

/// What the players have done since the latest pause.
#[derive(Clone, Copy, Debug, Default)]
struct Hands {
    frames_to_pause: u16,
    fire_frames: u8,
    keys: u8,
    has_steered: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PlayWatch {
    hands: Hands,
    pots: Option<[Pots; 2]>,
    /// Since the program last looked, if a player was there.
    deaf_frames: Option<u8>,
    blank_frames: u8,
    opening_frames_left: u8,
}

impl PlayWatch {
    pub fn feel(&mut self, input: &Input) {
        let switches: Joystick = input.joysticks.into_iter().chain(input.adapter).collect();
        let has_turned = self
            .pots
            .replace(input.pots)
            .is_some_and(|it| it != input.pots);
        let hands = &mut self.hands;
        hands.keys = if input.keys.is_empty() {
            hands.keys.saturating_sub(1)
        } else {
            hands.keys.saturating_add(KEY_WEIGHT)
        };
        let steers =
            has_turned || hands.keys > KEYS_OF_PLAY || !(switches - Joystick::FIRE).is_empty();
        if steers || !switches.is_empty() {
            hands.frames_to_pause = PAUSE_FRAMES;
            hands.fire_frames = hands.fire_frames.saturating_add(1);
            hands.has_steered |= steers;
        } else if hands.frames_to_pause > 0 {
            hands.frames_to_pause -= 1;
        } else {
            (hands.fire_frames, hands.has_steered) = (0, false);
        }
    }

    /// Takes in what the program has done in a frame.
    pub fn see(&mut self, reads_controls: bool, is_blank: bool) {
        self.deaf_frames = if reads_controls {
            (self.hands.frames_to_pause > 0).then_some(0)
        } else {
            self.deaf_frames.map(|it| it.saturating_add(1))
        };
        self.blank_frames = if is_blank {
            self.blank_frames.saturating_add(1)
        } else {
            0
        };
        self.opening_frames_left = self.opening_frames_left.saturating_sub(1);
        if self.deaf_frames >= Some(DEAF_FRAMES) || self.blank_frames >= BLANK_FRAMES {
            (self.hands, self.opening_frames_left) = (Hands::default(), OPENING_FRAMES);
        }
    }

    pub fn is_playing(&self) -> bool {
        let is_busy = self.hands.has_steered || self.hands.fire_frames > STARTING_FIRE_FRAMES;
        is_busy && self.opening_frames_left == 0
    }
}
