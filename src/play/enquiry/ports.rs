//! Which control port answers to player 1's stick, where the program's reads leave a doubt.
//!
//! A press begins a round of a few questions, at least one to a frame, which ends with the press at
//! the latest. Rounds come ever more rarely while the player keeps steering.

use bitflags::bitflags;
use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::{Trials, is_answer};
use crate::machine::Novelty;
use crate::machine::keyboard::{Input, Joystick};
use crate::media::tags::JoystickPort::{self, One, Two};

const DIRECTIONS: Joystick = Joystick::all().difference(Joystick::FIRE);
/// With the keyboard's last line selected, as it mostly is, these are the keys 1 and 2 in port 1.
const DIGITS: Joystick = Joystick::UP.union(Joystick::RIGHT);
/// The frames between two rounds, which grow fourfold each time. All these numbers are empirical.
const SHORTEST_REST: u16 = 4;
const LONGEST_REST: u16 = 600;
/// After so many frames without a direction, another screen may have come.
const PAUSE: u8 = 25;
/// A slow program may not look within one trial, so some questions are put on up to so many frames.
const MOST_TRIES: u8 = 12;

/// What the program has lately been seen to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PortsRead {
    Only(JoystickPort),
    Both,
    /// Port 1 with keys selected, and not port 2.
    OneOrKeys,
    /// What looks like a scan of the keyboard, and no more.
    Keys,
    Nothing,
}

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
struct Flags(u8);

bitflags! {
    impl Flags: u8 {
        const ONE_STEERS = 1;
        const TWO_STEERS = 1 << 1;
        const PLAY_HAS_BEGUN = 1 << 2;
        /// Only port 1 has answered to fire, and no direction has been pushed since.
        const ONE_FIRES = 1 << 3;
        /// `switch` is a key in port 1, or may be. It is kept from there until it is let go.
        const WOULD_TYPE = 1 << 4;
        /// Each port has a player of its own, so it means nothing if one of them stops answering.
        const HAS_TWO_PLAYERS = 1 << 5;
        const WAS_FIRING = 1 << 6;
        const FOR_ONE = Self::ONE_STEERS.bits() | Self::ONE_FIRES.bits();
    }
}

/// In the order in which they come.
mod question {
    pub const NONE: u8 = 0;
    /// Whether the port answers to the switch.
    pub const PORT_2: u8 = 1;
    pub const PORT_1: u8 = 2;
    /// Whether port 1's answer is that to a joystick, and not to a key.
    pub const IS_STICK: u8 = 3;
    /// Whether it is another than port 2's. Those two may be from different frames, and so cannot tell.
    pub const DIFFERS: u8 = 4;
}

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
struct Answer {
    is_noticed: u8,
    is_shown: u8,
    sprites: u8,
}

impl From<Novelty> for Answer {
    fn from(novelty: Novelty) -> Self {
        Self {
            is_noticed: (novelty.run + novelty.shown > 0).into(),
            is_shown: (novelty.shown > 0).into(),
            sprites: novelty.sprites,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct PortEnquiry {
    flags: Flags,
    /// What the latest round is about.
    switch: Joystick,
    question: u8,
    one: Answer,
    two: Answer,
    /// The switches that begin no round until the rest is over.
    asked: Joystick,
    rest: U16,
    last_rest: U16,
    frames_unpushed: u8,
    tries: u8,
    /// The switch by which the two ports are compared.
    compared: Joystick,
}

/// What `tried` does that `control` does not.
fn ask(trials: &mut Trials, control: Input, tried: Input) -> Novelty {
    trials.run_control(control);
    trials.run(tried)
}

fn in_port(port: JoystickPort, switches: Joystick) -> Input {
    let mut input = Input::default();
    input.joysticks[usize::from(port == Two)] = switches;
    input
}

impl PortEnquiry {
    /// Where player 1 belongs, if that is not or may not be what the reads suggest.
    pub fn advice(self) -> Option<JoystickPort> {
        if self.flags.contains(Flags::WOULD_TYPE) {
            return Some(Two);
        }
        self.flags.intersects(Flags::FOR_ONE).then_some(One)
    }

    /// Does one frame's work, before the program sees what is `held`.
    pub fn go_on(&mut self, trials: &mut Trials, held: Joystick, reads: PortsRead) {
        self.count_frame(held);
        if self.question == question::NONE {
            self.begin_round(held, reads);
        }
        let mut last = question::NONE;
        while ![question::NONE, last].contains(&self.question) && trials.has_time_for(2) {
            last = self.question;
            self.put_question(trials, reads);
        }
        if held.intersects(DIRECTIONS) {
            self.flags -= Flags::ONE_FIRES;
        }
        self.flags
            .set(Flags::WAS_FIRING, held.contains(Joystick::FIRE));
    }

    fn put_question(&mut self, trials: &mut Trials, reads: PortsRead) {
        let (switch, nothing) = (self.switch, Input::default());
        let [in_one, in_two] = [One, Two].map(|port| in_port(port, switch));
        match std::mem::take(&mut self.question) {
            question::PORT_2 => self.hear_port_2(ask(trials, nothing, in_two)),
            question::PORT_1 if switch == Joystick::FIRE => {
                // A program's own scan notices any switch. With the KERNAL's, fire may be "any key".
                let control = match reads {
                    PortsRead::Keys => nothing,
                    _ => in_port(One, Joystick::DOWN),
                };
                self.hear_fire(ask(trials, control, in_one));
            }
            question::PORT_1 => self.hear_port_1(ask(trials, nothing, in_one), reads),
            question::IS_STICK => {
                // A game tells each direction from the next. To a scan of the keyboard, the two on
                // the far side are most likely keys that it treats alike.
                let (opposite, beside) = match switch {
                    Joystick::UP => (Joystick::DOWN, Joystick::LEFT),
                    Joystick::RIGHT => (Joystick::LEFT, Joystick::DOWN),
                    Joystick::DOWN => (Joystick::UP, Joystick::RIGHT),
                    _ => (Joystick::RIGHT, Joystick::UP),
                };
                let novelty = ask(trials, in_port(One, beside), in_port(One, opposite));
                // A menu may act only as a switch closes, and has had the one that is held.
                self.compared = if novelty.shown > 0 { opposite } else { switch };
                self.hear_opposite(novelty.into(), reads);
            }
            question::DIFFERS => {
                let [tried, control] = [One, Two].map(|port| in_port(port, self.compared));
                self.decide(ask(trials, control, tried).shown > 0);
            }
            _ => {}
        }
    }

    fn count_frame(&mut self, held: Joystick) {
        if held.intersects(DIRECTIONS) {
            self.frames_unpushed = 0;
        } else {
            self.frames_unpushed = self.frames_unpushed.saturating_add(1);
        }
        if self.frames_unpushed == PAUSE {
            (self.rest, self.last_rest) = (U16::ZERO, U16::ZERO);
        }
        self.rest = self.rest.get().saturating_sub(1).into();
        if self.rest == 0 {
            self.asked = Joystick::empty();
        }
        if !held.intersects(self.switch) {
            self.flags -= Flags::WOULD_TYPE;
            self.question = question::NONE;
        }
    }

    fn begin_round(&mut self, held: Joystick, reads: PortsRead) {
        if held.intersects(DIRECTIONS) && matches!(reads, PortsRead::Only(_)) {
            self.flags |= Flags::PLAY_HAS_BEGUN;
        }
        // In play, fire that is not wanted just now must not become Space, or bring in a second player.
        // Nor must a press that is left over from the screen before.
        let fire_stays = (self.flags).intersects(Flags::PLAY_HAS_BEGUN | Flags::WAS_FIRING)
            || self.frames_unpushed < PAUSE;
        let mut open = held - self.asked;
        open.set(Joystick::FIRE, open == Joystick::FIRE && !fire_stays);
        match (reads, open.iter().last()) {
            (PortsRead::Only(Two), _) => self.flags -= Flags::FOR_ONE | Flags::HAS_TWO_PLAYERS,
            (PortsRead::Only(One) | PortsRead::Nothing, _) | (_, None) => {}
            _ if (self.flags).intersects(Flags::WOULD_TYPE | Flags::HAS_TWO_PLAYERS) => {}
            (_, Some(switch)) => {
                (self.switch, self.two, self.tries) = (switch, Answer::default(), 0);
                self.question = match reads {
                    PortsRead::Both => question::PORT_2,
                    _ => question::PORT_1,
                };
            }
        }
    }

    fn hear_port_2(&mut self, novelty: Novelty) {
        self.two = novelty.into();
        if self.two.is_noticed != 0 {
            self.flags -= Flags::ONE_FIRES;
        }
        if self.switch == Joystick::FIRE && is_answer(novelty) {
            self.rest_after(Joystick::FIRE);
        } else if novelty.shown > 0 && self.flags.contains(Flags::TWO_STEERS) {
            self.conclude(Two);
        } else {
            self.question = question::PORT_1;
        }
    }

    fn hear_fire(&mut self, novelty: Novelty) {
        // If only the KERNAL notices, it is a space at BASIC's prompt.
        let answers = novelty.run > 0 && is_answer(novelty);
        if answers && (self.two.is_noticed == 0 || novelty.shown > 0) {
            self.flags |= Flags::ONE_FIRES;
        }
        if self.flags.contains(Flags::ONE_FIRES) || !self.asks_again(question::PORT_1) {
            self.rest_after(Joystick::FIRE);
        }
    }

    fn asks_again(&mut self, question: u8) -> bool {
        self.tries = self.tries.saturating_add(1);
        if self.tries < MOST_TRIES {
            self.question = question;
        }
        self.question == question
    }

    fn hear_port_1(&mut self, novelty: Novelty, reads: PortsRead) {
        self.one = novelty.into();
        let is_known = self.flags.contains(Flags::ONE_STEERS);
        let may_type = reads == PortsRead::OneOrKeys && !is_known;
        if novelty.shown > 0 && is_known {
            self.conclude(One);
        } else if may_type && DIGITS.contains(self.switch) && is_answer(novelty) {
            self.flags |= Flags::WOULD_TYPE;
            self.question = question::IS_STICK;
        } else if novelty.shown > 0 {
            self.question = question::IS_STICK;
        } else if self.two.is_shown != 0 {
            self.conclude(Two);
        } else if may_type {
            self.rest_after(self.switch | (DIRECTIONS - DIGITS));
        } else {
            self.rest_after(DIRECTIONS);
        }
    }

    fn hear_opposite(&mut self, opposite: Answer, reads: PortsRead) {
        let Self { one, two, .. } = *self;
        // A player in a corner moves one way only, but is one sprite or two.
        let moves_player = reads != PortsRead::Both && matches!(one.sprites.count_ones(), 1 | 2);
        let is_stick = match two.is_noticed {
            0 => opposite.is_noticed != 0 || moves_player,
            _ => opposite.is_shown != 0,
        };
        let steers = is_stick && one.is_shown != 0;
        if steers && reads == PortsRead::Both {
            self.question = question::DIFFERS;
        } else if is_stick || !self.flags.contains(Flags::WOULD_TYPE) {
            self.flags -= Flags::WOULD_TYPE;
            self.decide(steers);
        } else {
            self.asks_again(question::IS_STICK);
        }
    }

    fn decide(&mut self, one_steers: bool) {
        let (one, two) = (self.one.sprites, self.two.sprites);
        if one_steers && one != 0 && two != 0 && one & two == 0 {
            // Of two players, the first has the sprite with the lower number.
            let is_first = one.trailing_zeros() < two.trailing_zeros();
            self.conclude(if is_first { One } else { Two });
            self.flags |= Flags::HAS_TWO_PLAYERS;
        } else if self.two.is_shown != 0 {
            self.conclude(Two);
        } else if one_steers {
            self.conclude(One);
        } else {
            self.rest_after(self.switch);
        }
    }

    fn conclude(&mut self, port: JoystickPort) {
        let steers = match port {
            One => Flags::ONE_STEERS,
            Two => Flags::TWO_STEERS,
        };
        if self.flags.contains(steers) {
            self.last_rest = LONGEST_REST.into();
        }
        self.flags = steers | Flags::PLAY_HAS_BEGUN;
        self.rest_after(DIRECTIONS);
    }

    fn rest_after(&mut self, switches: Joystick) {
        if switches == Joystick::FIRE {
            self.rest = self.rest.max(u16::from(PAUSE).into());
        } else if !self.asked.intersects(DIRECTIONS) {
            let longer = self.last_rest.get().saturating_mul(4);
            self.last_rest = longer.clamp(SHORTEST_REST, LONGEST_REST).into();
            self.rest = self.last_rest;
        }
        self.asked |= switches;
    }
}
