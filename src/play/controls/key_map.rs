//! What the keys of the host's keyboard stand for.

use crate::machine::keyboard::Key;
use crate::play::bindings::action::Action::{self, Command, Key as Plain, Restore, Shifted};
use crate::play::bindings::action::Commands;
use crate::play::bindings::legends;
use crate::play::options::KeyMap;

/// A key of the host's keyboard. Those that type go by what they type on a US one, without Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKey {
    Main(u8),
    Keypad(u8),
    Function(u8),
    Insert,
    Delete,
    Return,
    Home,
    Backspace,
    Tab,
    Escape,
    LeftControl,
    RightControl,
    LeftShift,
    RightShift,
    CapsLock,
    Down,
    Up,
    Right,
    Left,
    PageUp,
    PageDown,
    AltGr,
    /// The one that European keyboards have beside the left Shift.
    Extra,
}

#[derive(Clone, Copy)]
enum Role {
    /// The same in both maps.
    Fixed(Action),
    /// The C64's key of this name, unless the symbolic map finds a sign on its cap.
    Named(u8),
}
use Role::{Fixed, Named};

const LETTERS: usize = 26;
const KEYPAD_DIGITS: usize = 10;

#[rustfmt::skip]
const OTHERS: &[(HostKey, Role)] = &[
    (HostKey::Main(b'`'), Named(b'_')),
    (HostKey::Main(b'1'), Named(b'1')),
    (HostKey::Main(b'2'), Named(b'2')),
    (HostKey::Main(b'3'), Named(b'3')),
    (HostKey::Main(b'4'), Named(b'4')),
    (HostKey::Main(b'5'), Named(b'5')),
    (HostKey::Main(b'6'), Named(b'6')),
    (HostKey::Main(b'7'), Named(b'7')),
    (HostKey::Main(b'8'), Named(b'8')),
    (HostKey::Main(b'9'), Named(b'9')),
    (HostKey::Main(b'0'), Named(b'0')),
    (HostKey::Main(b'-'), Named(b'+')),
    (HostKey::Main(b'='), Named(b'-')),
    (HostKey::Main(b'['), Named(b'@')),
    (HostKey::Main(b']'), Named(b'*')),
    (HostKey::Main(b'\\'), Named(b'=')),
    (HostKey::Main(b';'), Named(b':')),
    (HostKey::Main(b'\''), Named(b';')),
    (HostKey::Main(b','), Named(b',')),
    (HostKey::Main(b'.'), Named(b'.')),
    (HostKey::Main(b'/'), Named(b'/')),
    (HostKey::Insert, Named(b'\\')),
    (HostKey::Delete, Named(b'^')),
    (HostKey::Main(b' '), Named(b' ')),
    (HostKey::Return, Named(b'\n')),
    (HostKey::Keypad(b'\n'), Named(b'\n')),
    (HostKey::Keypad(b'.'), Named(b'.')),
    (HostKey::Keypad(b'/'), Named(b'/')),
    (HostKey::Keypad(b'*'), Named(b'*')),
    (HostKey::Keypad(b'-'), Named(b'-')),
    (HostKey::Keypad(b'+'), Named(b'+')),
    (HostKey::Home, Fixed(Plain(Key::Home))),
    (HostKey::Backspace, Fixed(Plain(Key::Delete))),
    (HostKey::Tab, Fixed(Plain(Key::Control))),
    (HostKey::Escape, Fixed(Plain(Key::RunStop))),
    (HostKey::LeftControl, Fixed(Plain(Key::Commodore))),
    (HostKey::LeftShift, Fixed(Plain(Key::LeftShift))),
    (HostKey::RightShift, Fixed(Plain(Key::RightShift))),
    (HostKey::CapsLock, Fixed(Action::Nothing)),
    (HostKey::Down, Fixed(Plain(Key::CursorDown))),
    (HostKey::Up, Fixed(Shifted(Key::CursorDown))),
    (HostKey::Right, Fixed(Plain(Key::CursorRight))),
    (HostKey::Left, Fixed(Shifted(Key::CursorRight))),
    (HostKey::Function(1), Fixed(Plain(Key::F1))),
    (HostKey::Function(2), Fixed(Shifted(Key::F1))),
    (HostKey::Function(3), Fixed(Plain(Key::F3))),
    (HostKey::Function(4), Fixed(Shifted(Key::F3))),
    (HostKey::Function(5), Fixed(Plain(Key::F5))),
    (HostKey::Function(6), Fixed(Shifted(Key::F5))),
    (HostKey::Function(7), Fixed(Plain(Key::F7))),
    (HostKey::Function(8), Fixed(Shifted(Key::F7))),
    (HostKey::PageUp, Fixed(Restore)),
    (HostKey::PageDown, Fixed(Command(Commands::FREEZE))),
    (HostKey::RightControl, Fixed(Command(Commands::SWAP_PORTS))),
    (HostKey::AltGr, Fixed(Action::Nothing)),
    (HostKey::Extra, Named(b'<')),
];

pub const COUNT: usize = LETTERS + KEYPAD_DIGITS + OTHERS.len();

/// States hold sets of places in this list, so new keys go at the end.
#[expect(clippy::cast_possible_truncation, reason = "the indices are small")]
const KEYS: [(HostKey, Role); COUNT] = {
    let (mut all, mut index) = ([OTHERS[0]; _], 0);
    while index < all.len() {
        all[index] = if index < LETTERS {
            (HostKey::Main(b'a' + index as u8), Named(b'A' + index as u8))
        } else if index < LETTERS + KEYPAD_DIGITS {
            let digit = b'0' + (index - LETTERS) as u8;
            (HostKey::Keypad(digit), Named(digit))
        } else {
            OTHERS[index - LETTERS - KEYPAD_DIGITS]
        };
        index += 1;
    }
    assert!(all.len() <= u128::BITS as usize);
    all
};

/// Each key with its place in a set.
pub fn keys() -> impl Iterator<Item = (u8, HostKey)> {
    (0..).zip(KEYS.iter().map(|&(key, _)| key))
}

pub fn key_at(place: u8) -> HostKey {
    KEYS[usize::from(place)].0
}

impl KeyMap {
    /// What the key at `place` does, and how SHIFT must be for that if not as the player holds it.
    pub(super) fn meaning(self, place: u8, cap: Option<u8>) -> (Action, Option<bool>) {
        let (key, role) = KEYS[usize::from(place)];
        let (character, decides_shift) = match (role, self, key, cap) {
            (Fixed(action), ..) => return (action, None),
            (_, Self::Symbolic(_), HostKey::Main(_) | HostKey::Extra, Some(sign)) => {
                (sign, !sign.is_ascii_alphabetic())
            }
            (Named(name), ..) => (name, false),
        };
        match legends::key_for(character).filter(|_| character.is_ascii()) {
            Some((key, shift)) => (Plain(key), decides_shift.then_some(shift)),
            None => (Action::Nothing, None),
        }
    }
}
