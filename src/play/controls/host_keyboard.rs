//! The host's keyboard from frame to frame: one press is one action, and lasts until its release.

use zerocopy::little_endian::{U16, U128};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::caps::{Caps, Typed};
use super::key_map::{self, HostKey, key_at};
use super::pad::{Buttons, Presses};
use crate::machine::keyboard::Key;
use crate::play::bindings::action::Requests;
use crate::play::bindings::keyboards::Level;
use crate::play::bindings::legends::SHIFTS;
use crate::play::options::KeyMap;

const SHIFT_KEYS: [HostKey; 2] = [HostKey::LeftShift, HostKey::RightShift];

/// Without game focus, RetroArch also gives these keys as buttons of the first pad.
const RETROARCH_BINDS: [(Buttons, HostKey); 12] = [
    (Buttons::UP, HostKey::Up),
    (Buttons::DOWN, HostKey::Down),
    (Buttons::LEFT, HostKey::Left),
    (Buttons::RIGHT, HostKey::Right),
    (Buttons::B, HostKey::Main(b'z')),
    (Buttons::A, HostKey::Main(b'x')),
    (Buttons::Y, HostKey::Main(b'a')),
    (Buttons::X, HostKey::Main(b's')),
    (Buttons::L, HostKey::Main(b'q')),
    (Buttons::R, HostKey::Main(b'w')),
    (Buttons::START, HostKey::Return),
    (Buttons::SELECT, HostKey::RightShift),
];

/// The host's keys that are held.
#[derive(Clone, Copy, Debug, Default)]
pub struct HostKeys {
    pub(super) held: u128,
    pub typed: Typed,
}

impl HostKeys {
    pub const NONE: Self = Self {
        held: 0,
        typed: [None; _],
    };

    /// Asks about the same keys in every frame, because run-ahead replays only what was asked.
    pub fn those_held(is_held: impl Fn(HostKey) -> bool) -> Self {
        let held = key_map::keys().filter(|&(_, key)| is_held(key));
        Self {
            held: held.map(|(place, _)| 1 << place).sum(),
            ..Self::NONE
        }
    }

    #[must_use]
    pub fn is_empty(self) -> bool {
        self.held == 0
    }

    #[must_use]
    pub fn contains(self, key: HostKey) -> bool {
        self.iter().any(|it| it == key)
    }

    pub fn iter(self) -> impl Iterator<Item = HostKey> {
        places(self.held).map(key_at)
    }
}

fn places(set: u128) -> impl Iterator<Item = u8> {
    let sets = std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)));
    let lowest = sets.map_while(|set| u8::try_from(set.trailing_zeros()).ok());
    lowest.take_while(|&place| usize::from(place) < key_map::COUNT)
}

#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct HostKeyboard {
    held: U128,
    spare: [u8; 16],
    /// Those that are a button of a pad, and so no key.
    muted: U128,
    latest: u8,
    shift_lock: u8,
    /// A button that went down with the latest key. If they go up together too, they are one.
    suspect: U16,
    /// For each button, the key that the player has been seen to have bound to it, plus one.
    learnt: [u8; 16],
}

impl Default for HostKeyboard {
    fn default() -> Self {
        Self::new_zeroed()
    }
}

impl HostKeyboard {
    pub fn has_shift_lock(&self) -> bool {
        self.shift_lock != 0
    }

    /// Whether a key has come as a button too, which shows that RetroArch's game focus is off.
    pub fn lacks_focus(&self) -> bool {
        self.muted != 0
    }

    /// `pads` are the buttons of all the players together.
    pub fn read(
        &mut self,
        keys: HostKeys,
        caps: &mut Caps,
        pads: Presses,
        map: KeyMap,
        requests: &mut Requests,
    ) {
        let before = std::mem::replace(&mut self.held, keys.held.into()).get();
        if keys.held | before != 0 {
            self.tell_from_pad(keys.held & !before, pads);
            let mut held = keys.held & !self.muted.get();
            let is_held = |key| HostKeys { held, ..keys }.contains(key);
            let is_shifted = SHIFT_KEYS.into_iter().any(is_held);
            let level = if is_held(HostKey::AltGr) {
                Level::AltGr
            } else if is_shifted {
                Level::Shift
            } else {
                Level::Plain
            };
            if level == Level::AltGr {
                // Windows presses the left Ctrl with it.
                held &= !HostKeys::those_held(|key| key == HostKey::LeftControl).held;
            }
            let new = held & !before;
            for place in places(new) {
                caps.press(place, level, &keys.typed, map);
            }
            self.press(held, new, caps, map, requests);
        }
        if self.has_shift_lock() {
            requests.keys = requests.keys.with(Key::LeftShift);
        }
    }

    fn tell_from_pad(&mut self, new: u128, pads: Presses) {
        let suspect = Buttons::from_bits_retain(self.suspect.get());
        let is_held = places(self.held.get()).any(|place| place == self.latest);
        let are_up = [!is_held, !pads.held.contains(suspect)];
        if !suspect.is_empty() && are_up.contains(&true) {
            if are_up == [true; 2] {
                self.learnt[suspect.bits().trailing_zeros() as usize] = self.latest.wrapping_add(1);
            }
            self.suspect = U16::ZERO;
        }
        self.muted &= self.held;
        for place in places(new) {
            let is_bound = |button: Buttons| {
                RETROARCH_BINDS.contains(&(button, key_at(place)))
                    || self.learnt[button.bits().trailing_zeros() as usize] == place + 1
            };
            if pads.new.iter().any(is_bound) {
                self.muted |= U128::new(1 << place);
            } else if !SHIFT_KEYS.contains(&key_at(place)) {
                (self.latest, self.suspect) = (place, pads.new.bits().into());
            }
        }
    }

    fn press(&mut self, held: u128, new: u128, caps: &Caps, map: KeyMap, requests: &mut Requests) {
        if places(new).any(|place| key_at(place) == HostKey::CapsLock) {
            self.shift_lock = (!self.has_shift_lock()).into();
        }
        let (mut of_latest, mut of_any) = (None, None);
        for place in places(held) {
            let (action, shift) = map.meaning(place, caps.sign_at(place));
            requests.hold(action, new >> place & 1 != 0);
            of_any = of_any.or(shift);
            if place == self.latest {
                of_latest = Some(shift);
            }
        }
        match of_latest.unwrap_or(of_any) {
            Some(true) if (requests.keys & SHIFTS).is_empty() => {
                requests.keys = requests.keys.with(Key::LeftShift);
            }
            Some(false) => requests.keys = requests.keys - SHIFTS,
            _ => {}
        }
    }
}
