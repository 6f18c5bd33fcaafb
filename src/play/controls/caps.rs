//! The signs on the caps of the host's keys. A frontend polls keys by their place on a US keyboard,
//! and only its events tell what they type. Those reach no netplay partner, so the state learns them,
//! and takes the others from a country's keyboard.

use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::key_map::{self, HostKey};
use crate::play::bindings::keyboards::{Keyboard, Level};
use crate::play::options::KeyMap;

/// As many as a set of keys has places.
const PLACES: usize = u128::BITS as usize;
/// For a sign that a C64 does not have.
const FOREIGN: u8 = u8::MAX;

/// Keys that are held, each with what the frontend says that it typed.
pub type Typed = [Option<(HostKey, char)>; 4];

/// Signs are in ASCII, and 0 where they are not known.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Caps {
    /// For each key, at each level.
    learnt: [[u8; 3]; PLACES],
    /// As each went down last.
    pressed: [u8; PLACES],
}

impl Default for Caps {
    fn default() -> Self {
        Self::new_zeroed()
    }
}

/// Keyboards for other alphabets have the Latin letters where a US one does.
fn sign(key: HostKey, character: char) -> Option<u8> {
    match (key, character) {
        (_, ' ') => None,
        (_, '£') => Some(b'\\'),
        (_, '!'..='~') => Some(character as u8),
        _ if character.is_control() => None,
        (HostKey::Main(letter @ b'a'..=b'z'), _) if character.is_alphabetic() => Some(letter),
        _ => Some(FOREIGN),
    }
}

fn sign_on(keyboard: Keyboard, key: HostKey, level: Level) -> Option<u8> {
    let name = match key {
        HostKey::Main(name) => name,
        HostKey::Extra => b'<',
        _ => return None,
    };
    sign(key, keyboard.sign(name, level)?)
}

impl Caps {
    pub fn press(&mut self, place: u8, level: Level, typed: &Typed, map: KeyMap) {
        let key = key_map::key_at(place);
        let learnt = &mut self.learnt[usize::from(place)][level as usize];
        let character = typed.iter().flatten().find(|it| it.0 == key);
        *learnt = character.and_then(|it| sign(key, it.1)).unwrap_or(*learnt);
        self.pressed[usize::from(place)] = match (*learnt, map) {
            (0, KeyMap::Symbolic(named)) => {
                sign_on(named.unwrap_or_else(|| self.likeliest()), key, level).unwrap_or(0)
            }
            (learnt, _) => learnt,
        };
    }

    /// The first of the keyboards that differ least from what has been learnt.
    fn likeliest(&self) -> Keyboard {
        let differences = |keyboard: &Keyboard| {
            let caps = key_map::keys().flat_map(|it| [(it, Level::Plain), (it, Level::Shift)]);
            let differs = |&((place, key), level): &((u8, HostKey), Level)| {
                let learnt = self.learnt[usize::from(place)][level as usize];
                let is_other = |sign: u8| !sign.eq_ignore_ascii_case(&learnt);
                learnt != 0 && sign_on(*keyboard, key, level).is_some_and(is_other)
            };
            caps.filter(differs).count()
        };
        Keyboard::ALL
            .into_iter()
            .min_by_key(differences)
            .unwrap_or(Keyboard::US)
    }

    pub fn sign_at(&self, place: u8) -> Option<u8> {
        Some(self.pressed[usize::from(place)]).filter(|&sign| sign != 0)
    }
}
