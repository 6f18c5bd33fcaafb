//! What a button or a key can do, and what all of them together ask for in a frame.

use bitflags::bitflags;

use super::legends;
use crate::machine::keyboard::{Joystick, Key, Keys};

bitflags! {
    /// Things that happen once for each press.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Commands: u32 {
        const KEYBOARD = 1;
        const PROMPTS = 1 << 1;
        const SWAP_PORTS = 1 << 2;
        const TOGGLE_AUTOFIRE = 1 << 3;
        const NEXT_DISK = 1 << 4;
        const PREVIOUS_DISK = 1 << 5;
        const RESET = 1 << 6;
        const FREEZE = 1 << 7;
        const RECORD = 1 << 8;
        const PLAY = 1 << 9;
        const REWIND = 1 << 10;
        const FORWARD = 1 << 11;
        const STOP = 1 << 12;
        const NEXT_DRIVE = 1 << 13;
        const RESET_COUNTER = 1 << 14;
        const START_MENU = 1 << 15;
        const TOGGLE_TURBO = 1 << 16;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Nothing,
    Stick(Joystick),
    /// Up, even while the D-pad is held down.
    Jump,
    SecondFire,
    Autofire,
    Warp,
    Key(Key),
    Shifted(Key),
    Restore,
    Command(Commands),
}

/// The values of the option for a button, before the plain keys: each with its label.
#[rustfmt::skip]
const SPECIAL: &[(&str, &str, Action)] = &[
    ("none", "Nothing", Action::Nothing),
    ("up", "Up", Action::Stick(Joystick::UP)),
    ("down", "Down", Action::Stick(Joystick::DOWN)),
    ("left", "Left", Action::Stick(Joystick::LEFT)),
    ("right", "Right", Action::Stick(Joystick::RIGHT)),
    ("fire", "Fire", Action::Stick(Joystick::FIRE)),
    ("fire2", "Second fire", Action::SecondFire),
    ("jump", "Jump", Action::Jump),
    ("autofire", "Autofire", Action::Autofire),
    ("toggle_autofire", "Autofire on/off", Action::Command(Commands::TOGGLE_AUTOFIRE)),
    ("warp", "Warp through a load", Action::Warp),
    ("turbo", "Turbo on/off", Action::Command(Commands::TOGGLE_TURBO)),
    ("keyboard", "Virtual keyboard", Action::Command(Commands::KEYBOARD)),
    ("prompts", "Prompt keys", Action::Command(Commands::PROMPTS)),
    ("swap_ports", "Swap joystick ports", Action::Command(Commands::SWAP_PORTS)),
    ("next_disk", "Next disk", Action::Command(Commands::NEXT_DISK)),
    ("previous_disk", "Previous disk", Action::Command(Commands::PREVIOUS_DISK)),
    ("next_drive", "Next drive", Action::Command(Commands::NEXT_DRIVE)),
    ("start_menu", "Choose what runs", Action::Command(Commands::START_MENU)),
    ("freeze", "Freeze", Action::Command(Commands::FREEZE)),
    ("RESTORE", "RESTORE", Action::Restore),
    ("F2", "F2", Action::Shifted(Key::F1)),
    ("F4", "F4", Action::Shifted(Key::F3)),
    ("F6", "F6", Action::Shifted(Key::F5)),
    ("F8", "F8", Action::Shifted(Key::F7)),
    ("Cursor up", "Cursor up", Action::Shifted(Key::CursorDown)),
    ("Cursor left", "Cursor left", Action::Shifted(Key::CursorRight)),
];

/// All that a button can be bound to.
pub const BINDINGS: [(&str, &str, Action); SPECIAL.len() + legends::KEYS] = {
    let (mut all, mut index) = ([SPECIAL[0]; _], 0);
    while index < all.len() {
        all[index] = if index < SPECIAL.len() {
            SPECIAL[index]
        } else {
            let (key, name) = legends::NAMES[index - SPECIAL.len()];
            (name, name, Action::Key(key))
        };
        index += 1;
    }
    all
};

impl Action {
    #[must_use]
    pub fn label(self) -> &'static str {
        let binding = BINDINGS.iter().find(|&&(.., action)| action == self);
        binding.map_or("", |&(_, label, _)| label)
    }
}

/// What is asked of the keyboard and the session, by whomever.
#[derive(Clone, Copy, Debug, Default)]
pub struct Requests {
    pub keys: Keys,
    pub restore: bool,
    pub commands: Commands,
    /// Those whose button is still down.
    pub held_commands: Commands,
    /// Of the start menu.
    pub line_to_start: Option<usize>,
}

impl Requests {
    /// Takes in an action that is held, and `is_new` in this frame. The joystick's are passed over.
    pub fn hold(&mut self, action: Action, is_new: bool) {
        match action {
            Action::Key(key) => self.keys = self.keys.with(key),
            Action::Shifted(key) => self.keys = self.keys.with(key).with(Key::RightShift),
            Action::Restore => self.restore = true,
            Action::Command(command) => {
                self.held_commands |= command;
                if is_new {
                    self.commands |= command;
                }
            }
            _ => {}
        }
    }
}
