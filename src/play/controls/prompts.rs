//! A small panel that puts the keys which the screen answers to on one button each. It closes as one
//! is typed.

use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::holder::Holder;
use super::pad::{Buttons, Presses};
use crate::play::bindings::action::{Action, Requests};
use crate::play::enquiry::{CANDIDATES, KeyEnquiry, Trials, USUAL};

pub const NEXT_PAGE: Buttons = Buttons::X;
/// Each of the usual keys has one of these for its own. Not every pad has the last two.
pub const BUTTONS: [Buttons; 10] = [
    Buttons::UP,
    Buttons::RIGHT,
    Buttons::DOWN,
    Buttons::LEFT,
    Buttons::Y,
    Buttons::A,
    Buttons::L,
    Buttons::R,
    Buttons::L3,
    Buttons::R3,
];
/// These close the panel, and then do what they always do.
const PASSING: Buttons = Buttons::B
    .union(Buttons::L2)
    .union(Buttons::R2)
    .union(Buttons::SELECT);

/// The keys that were found come first, with usual ones on the buttons that they leave. If they are too
/// many, pages from `MORE` on follow. Then come the usual keys, with F2 to F8 and with F1 to F7.
mod page {
    pub const FIRST: u8 = 0;
    pub const SHIFTED: u8 = 1;
    pub const USUAL: u8 = 2;
    pub const MORE: u8 = 3;
}

/// The keys that have been found. None of them moves to another button.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Offer {
    enquiry: KeyEnquiry,
    /// Button by button and page by page: the number of a candidate, from 1, or 0.
    places: [u8; CANDIDATES.len()],
}

impl Default for Offer {
    fn default() -> Self {
        Self::new_zeroed()
    }
}

impl Offer {
    pub fn fill(&mut self, trials: &mut Trials) {
        self.enquiry.go_on(trials, |candidate| {
            let own = Some(usize::from(candidate)).filter(|&it| it < USUAL);
            // If F2 answers, F1 very likely does, and has only been missed so far.
            let unshifted = match CANDIDATES[usize::from(candidate)] {
                Action::Shifted(key) => CANDIDATES.iter().position(|&it| it == Action::Key(key)),
                _ => None,
            };
            let others = (0..self.places.len()).filter(|&place| Some(place) != unshifted);
            let mut places = own.into_iter().chain(others);
            if let Some(free) = places.find(|&place| self.places[place] == 0) {
                self.places[free] = candidate + 1;
            }
        });
    }

    pub fn is_growing(&self) -> bool {
        !self.enquiry.has_tried_all()
    }

    fn found(&self, page: u8, button: usize) -> Option<Action> {
        let pages_before = match page {
            page::FIRST => 0,
            _ => usize::from(page.checked_sub(page::MORE)?) + 1,
        };
        let number = self.places.get(pages_before * BUTTONS.len() + button)?;
        CANDIDATES.get(usize::from(number.checked_sub(1)?)).copied()
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout,
)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Prompts {
    player: Holder,
    page: u8,
    /// The button that has closed the panel, for as long as it holds its key down.
    typing: U16,
}

impl Prompts {
    pub fn open(player: u8) -> Self {
        Self {
            player: Holder::new(player),
            ..Self::default()
        }
    }

    pub fn player(self) -> Option<usize> {
        self.player.number()
    }

    pub fn is_open(self) -> bool {
        self.player != Holder::NOBODY && self.typing == 0
    }

    /// The key on a button, and whether the screen was found to answer to it.
    pub fn key(self, button: Buttons, offer: &Offer) -> Option<(Action, bool)> {
        let index = BUTTONS.iter().position(|&it| it == button)?;
        if let Some(found) = offer.found(self.page, index) {
            return Some((found, true));
        }
        match (self.page, *CANDIDATES[..USUAL].get(index)?) {
            (page::MORE.., _) => None,
            (page::SHIFTED, Action::Key(key)) if Buttons::D_PAD.contains(button) => {
                Some((Action::Shifted(key), false))
            }
            (_, usual) => Some((usual, false)),
        }
    }

    fn turn_page(&mut self, offer: &Offer) {
        let more = self.page.saturating_add(1).max(page::MORE);
        self.page = match self.page {
            page::SHIFTED => page::USUAL,
            page::USUAL => page::FIRST,
            _ if offer.found(more, 0).is_some() => more,
            _ => page::SHIFTED,
        };
    }

    /// Returns the buttons that it takes for itself.
    pub fn read(&mut self, presses: Presses, offer: &Offer, requests: &mut Requests) -> Buttons {
        let taken = if self.is_open() {
            presses.held - PASSING
        } else {
            Buttons::empty()
        };
        if self.is_open() {
            if presses.new == NEXT_PAGE {
                self.turn_page(offer);
            } else if let Some(button) = presses.new.iter().next() {
                self.typing = button.bits().into();
            }
        }
        let typing = Buttons::from_bits_retain(self.typing.get());
        if !presses.held.contains(typing) {
            *self = Self::default();
        } else if let Some((key, _)) = self.key(typing, offer) {
            requests.hold(key, false);
        }
        taken
    }
}
