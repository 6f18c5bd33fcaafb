//! The keyboard on the screen. It takes the pad of the player who opened it, and the touch screen.

use bitflags::bitflags;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::holder::Holder;
use super::layout::{self, Cap, Cursor, Face};
use super::pad::{Buttons, Presses};
use crate::machine::keyboard::{Key, Keys};
use crate::play::bindings::action::{Action, Commands, Requests};
use crate::play::bindings::legends::MODIFIERS;
use crate::play::picture::{Area, View};

const SMALL_SCREEN_LINES: usize = 240;
/// In frames.
const REPEAT_DELAY: u8 = 14;
const REPEAT_INTERVAL: u8 = 3;
const MOVES: Buttons = Buttons::D_PAD.union(Buttons::L).union(Buttons::R);

const SHORTCUTS: [(Buttons, Action); 5] = [
    (Buttons::A, Action::Key(Key::Delete)),
    (Buttons::X, Action::Key(Key::Space)),
    (Buttons::L2, Action::Key(Key::RunStop)),
    (Buttons::R2, Action::Key(Key::Return)),
    (Buttons::SELECT, Action::Command(Commands::KEYBOARD)),
];

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout,
)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
pub struct Flags(u8);

bitflags! {
    impl Flags: u8 {
        const AT_TOP = 1;
        const FADED = 1 << 1;
        const SHIFT_LOCK = 1 << 2;
        /// The key under the cursor is down.
        const PRESSED = 1 << 3;
        /// Reset has been pressed once, and takes a second press.
        const RESET_IS_ARMED = 1 << 4;
        const TOUCHED = 1 << 5;
        /// A key that is no modifier is down.
        const TYPING = 1 << 6;
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout,
)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct VirtualKeyboard {
    player: Holder,
    frames_to_repeat: u8,
    pub cursor: Cursor,
    pub flags: Flags,
    /// Modifiers that stay down until another key has been typed.
    pub sticky: Keys,
}

impl VirtualKeyboard {
    /// From 0. None while it is closed.
    pub fn player(self) -> Option<usize> {
        self.player.number()
    }

    /// Opens it for `player`, or closes it if it is that player's. No key stays down.
    pub fn toggle(&mut self, player: u8) {
        let was_open = self.player == Holder::new(player);
        self.close();
        if !was_open {
            self.player = Holder::new(player);
        }
    }

    pub fn close(&mut self) {
        self.player = Holder::NOBODY;
        self.flags &= Flags::AT_TOP | Flags::FADED;
        self.sticky = Keys::NONE;
    }

    /// Its place in the machine's picture. In a view that a small screen must shrink it grows by as
    /// much, or its letters would lose whole rows.
    pub fn area(self, view: View) -> Area {
        let (width, height) = if view.height < SMALL_SCREEN_LINES {
            (layout::WIDTH, layout::HEIGHT)
        } else {
            (
                view.width,
                layout::HEIGHT * view.height / SMALL_SCREEN_LINES,
            )
        };
        view.dock(width, height, self.flags.contains(Flags::AT_TOP))
    }

    fn cap_at(self, [x, y]: [u16; 2], view: View) -> Option<Cap> {
        let area = self.area(view);
        let x = usize::from(x).checked_sub(area.left)? * layout::WIDTH / area.width;
        let y = usize::from(y).checked_sub(area.top)? * layout::HEIGHT / area.height;
        layout::caps().find(|cap| cap.area.contains([x, y]))
    }

    /// `touch` is a pixel of the machine's picture.
    pub fn read(
        &mut self,
        presses: Presses,
        touch: Option<[u16; 2]>,
        view: View,
        requests: &mut Requests,
    ) {
        let was_touched = self.flags.contains(Flags::TOUCHED);
        self.flags.set(Flags::TOUCHED, touch.is_some());
        let touch = touch.filter(|_| !was_touched);
        let touched = touch.and_then(|pixel| self.cap_at(pixel, view));
        if !presses.held.contains(Buttons::B) && !self.flags.contains(Flags::TOUCHED) {
            self.flags -= Flags::PRESSED;
        }
        if !self.flags.contains(Flags::PRESSED) {
            let cursor = touched.map_or(self.cursor.moved(self.moves(presses)), Cursor::on);
            if std::mem::replace(&mut self.cursor, cursor) != cursor {
                self.flags -= Flags::RESET_IS_ARMED;
            }
        }

        let mut own = Requests::default();
        if touched.is_some() || presses.new.contains(Buttons::B) {
            self.flags |= Flags::PRESSED;
            self.strike(self.cursor.cap().face, &mut own);
        }
        if presses.new.contains(Buttons::Y) {
            self.strike(Face::Key(Key::LeftShift), &mut own);
        }
        if presses.new.contains(Buttons::START) {
            self.strike(Face::Move, &mut own);
        }
        if self.flags.contains(Flags::PRESSED) {
            match self.cursor.cap().face {
                Face::Key(key) if !MODIFIERS.contains(key) => own.keys = own.keys.with(key),
                Face::Restore => own.restore = true,
                _ => {}
            }
        }
        for (button, action) in SHORTCUTS {
            if presses.held.contains(button) {
                own.hold(action, presses.new.contains(button));
            }
        }

        if own.keys.is_empty() && self.flags.contains(Flags::TYPING) {
            self.sticky = Keys::NONE;
        }
        self.flags.set(Flags::TYPING, !own.keys.is_empty());
        requests.keys = requests.keys | own.keys | self.modifiers();
        requests.restore |= own.restore;
        requests.commands |= own.commands;
    }

    pub fn modifiers(self) -> Keys {
        if self.flags.contains(Flags::SHIFT_LOCK) {
            self.sticky.with(Key::LeftShift)
        } else {
            self.sticky
        }
    }

    fn moves(&mut self, presses: Presses) -> Buttons {
        self.frames_to_repeat = self.frames_to_repeat.saturating_sub(1);
        if presses.new.intersects(MOVES) || !presses.held.intersects(MOVES) {
            self.frames_to_repeat = REPEAT_DELAY;
            presses.new
        } else if self.frames_to_repeat == 0 {
            self.frames_to_repeat = REPEAT_INTERVAL;
            presses.held
        } else {
            Buttons::empty()
        }
    }

    /// What happens once as a key goes down.
    fn strike(&mut self, face: Face, requests: &mut Requests) {
        match face {
            Face::Key(key) if self.sticky.contains(key) => self.sticky = self.sticky.without(key),
            Face::Key(key) if MODIFIERS.contains(key) => self.sticky = self.sticky.with(key),
            Face::Key(_) | Face::Restore => {}
            Face::ShiftLock => self.flags ^= Flags::SHIFT_LOCK,
            Face::Move => self.flags ^= Flags::AT_TOP,
            Face::Fade => self.flags ^= Flags::FADED,
            Face::Command(Commands::RESET) if !self.flags.contains(Flags::RESET_IS_ARMED) => {
                self.flags |= Flags::RESET_IS_ARMED;
            }
            Face::Command(command) => requests.commands |= command,
        }
    }
}
