//! Which keys the screen answers to.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::{Trials, is_answer};
use crate::machine::keyboard::{Input, Key};
use crate::play::bindings::action::{Action, Requests};

/// Hardly any program asks for it. It shows what any key would do.
const CONTROL: Action = Action::Key(Key::Pound);
/// A slow program may not look at the keyboard within one trial, so each key is tried so often.
const PASSES: u8 = 3;
/// After those the screen may yet change, so there is another pass after each rest.
const REST_FRAMES: u8 = 100;

/// So many of the candidates are the usual ones.
pub const USUAL: usize = 8;
/// In the order in which they are tried. RETURN and RUN/STOP have buttons anyway.
#[rustfmt::skip]
pub const CANDIDATES: [Action; 64] = {
    #[allow(clippy::enum_glob_use, reason = "the table lists nearly all")]
    use Key::*;
    use Action::{Key as Plain, Shifted};
    [
        Plain(F1), Plain(F3), Plain(F5), Plain(F7), Plain(Y), Plain(N), Plain(Digit1), Plain(Digit2),
        Plain(Digit3), Plain(Digit4), Plain(Digit5), Plain(Digit6), Plain(Digit7), Plain(Digit8),
        Plain(Digit9), Plain(Digit0),
        Plain(A), Plain(B), Plain(C), Plain(D), Plain(E), Plain(F), Plain(G), Plain(H), Plain(I), Plain(J),
        Plain(K), Plain(L), Plain(M), Plain(O), Plain(P), Plain(Q), Plain(R), Plain(S), Plain(T), Plain(U),
        Plain(V), Plain(W), Plain(X), Plain(Z),
        Plain(Space), Plain(Commodore), Plain(Control), Plain(LeftShift),
        Shifted(F1), Shifted(F3), Shifted(F5), Shifted(F7),
        Plain(CursorDown), Plain(CursorRight), Plain(Home), Plain(Delete), Plain(LeftArrow), Plain(UpArrow),
        Plain(Plus), Plain(Minus), Plain(Asterisk), Plain(Slash), Plain(Equals), Plain(Period), Plain(Comma),
        Plain(Colon), Plain(Semicolon), Plain(At),
    ]
};

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct KeyEnquiry {
    /// A bit for each of the candidates.
    answered: [u8; 8],
    next: u8,
    pass: u8,
    rest: u8,
    /// The first to answer, or 0. The screen may only just have begun to listen, so it waits until
    /// the usual keys have been tried again.
    held_back: u8,
}

fn holding(action: Action) -> Input {
    let mut requests = Requests::default();
    requests.hold(action, false);
    Input {
        keys: requests.keys,
        ..Input::default()
    }
}

impl KeyEnquiry {
    /// Whether every key has been tried once.
    pub fn has_tried_all(self) -> bool {
        self.pass > 0
    }

    /// Does one frame's work, and gives `found` the index of each candidate that is new.
    pub fn go_on(&mut self, trials: &mut Trials, mut found: impl FnMut(u8)) {
        if self.rest > 0 {
            self.rest -= 1;
            return;
        }
        trials.run_control(holding(CONTROL));
        while let Some(&candidate) = CANDIDATES.get(usize::from(self.next)) {
            if usize::from(self.next) == USUAL && self.held_back != 0 {
                self.next = std::mem::take(&mut self.held_back);
                self.note_answer(&mut found);
            } else if self.is_open(candidate) {
                if !trials.has_time_for(1) {
                    return;
                }
                let answers = is_answer(trials.run(holding(candidate)));
                if answers && self.answered == [0; _] && usize::from(self.next) >= USUAL {
                    self.held_back = std::mem::take(&mut self.next);
                    continue;
                } else if answers {
                    self.note_answer(&mut found);
                }
            }
            self.next = self.next.saturating_add(1);
        }
        (self.next, self.pass) = (0, self.pass.saturating_add(1));
        self.rest = if self.pass < PASSES { 0 } else { REST_FRAMES };
    }

    fn note_answer(&mut self, found: &mut impl FnMut(u8)) {
        if (CANDIDATES.get(usize::from(self.next))).is_some_and(|&it| self.is_open(it)) {
            self.answered[usize::from(self.next / 8)] |= 1 << (self.next % 8);
            found(self.next);
        }
    }

    fn has_answered(self, action: Action) -> bool {
        let index = CANDIDATES.iter().position(|&it| it == action);
        index.is_some_and(|index| self.answered[index / 8] >> (index % 8) & 1 != 0)
    }

    /// Most programs that take F1 do not look at SHIFT, and so would seem to take F2 as well.
    fn is_open(self, action: Action) -> bool {
        let keys = match action {
            Action::Shifted(key) => [action, Action::Key(key), Action::Key(Key::LeftShift)],
            _ => [action; 3],
        };
        !keys.into_iter().any(|it| self.has_answered(it))
    }
}
