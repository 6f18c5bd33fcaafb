//! Which control port player 1 is in. Player 2 is in the other.
//!
//! Left to itself it follows the program: port 2 while that is read, and port 1 once only that is.
//! Where the reads leave a doubt, an enquiry's advice comes first.
//! It moves only when player 1 touches the stick, and no more once both players have steered.

use bitflags::bitflags;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::machine::StickReads;
use crate::media::tags::JoystickPort;
use crate::play::enquiry::PortsRead;

/// Port 1 is wanted after it has been read in so many frames with no read of port 2.
const SHORTEST_WAIT: u8 = 8;
/// The wait where those reads may be for keys, as in a port 2 game that watches Space between lives.
const LONGEST_WAIT: u8 = 150;
/// A player steers by moving the stick within so many frames of a read of its port.
const ATTENTION: u8 = 25;

/// A port's number, or none.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout,
)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
struct Wish(u8);

impl Wish {
    fn new(port: Option<JoystickPort>) -> Self {
        Self(port.map_or(0, number))
    }

    fn port(self) -> Option<JoystickPort> {
        let ports = [JoystickPort::One, JoystickPort::Two];
        ports.into_iter().find(|&port| number(port) == self.0)
    }
}

#[must_use]
pub fn number(port: JoystickPort) -> u8 {
    match port {
        JoystickPort::One => 1,
        JoystickPort::Two => 2,
    }
}

fn other(port: JoystickPort) -> JoystickPort {
    match port {
        JoystickPort::One => JoystickPort::Two,
        JoystickPort::Two => JoystickPort::One,
    }
}

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
struct Flags(u8);

bitflags! {
    impl Flags: u8 {
        const IN_PORT_1 = 1;
        const PORT_1_IS_WANTED = 1 << 1;
        /// Since the latest read of port 2.
        const KEYS_WERE_READ = 1 << 2;
        const FIRST_HAS_STEERED = 1 << 3;
        const SECOND_HAS_STEERED = 1 << 4;
        const TWO_PLAY = Self::FIRST_HAS_STEERED.bits() | Self::SECOND_HAS_STEERED.bits();
        const IS_ANNOUNCED = 1 << 5;
        /// In the latest frame, for whatever purpose.
        const PORT_B_WAS_READ = 1 << 6;
    }
}

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct PortChoice {
    /// By the player's button, which beats the name's tag, which beats the option.
    chosen: Wish,
    tag: Wish,
    option: Wish,
    flags: Flags,
    /// Frames with a read of port 1 since the latest read of port 2, and how many it takes.
    port_1_frames: u8,
    wait: u8,
    /// For each port, runs down from its latest read.
    attention: [u8; 2],
}

impl PortChoice {
    pub fn new(tag: Option<JoystickPort>, option: Option<JoystickPort>) -> Self {
        Self {
            tag: Wish::new(tag),
            option: Wish::new(option),
            ..Self::default()
        }
    }

    /// Forgets what the program did.
    pub fn settled(self) -> Self {
        Self {
            chosen: self.chosen,
            ..Self::new(self.tag.port(), self.option.port())
        }
    }

    pub fn port(self) -> JoystickPort {
        if self.flags.contains(Flags::IN_PORT_1) {
            JoystickPort::One
        } else {
            JoystickPort::Two
        }
    }

    pub fn chosen(self) -> Option<JoystickPort> {
        self.chosen.port()
    }

    pub fn choose(&mut self, port: Option<JoystickPort>) {
        self.chosen = Wish::new(port);
    }

    /// Whether the program has lately read player 1's port.
    pub fn is_read(self) -> bool {
        self.attention[usize::from(number(self.port()) - 1)] > 0
    }

    pub fn is_automatic(self) -> bool {
        self.chosen().or(self.preset()).is_none()
    }

    /// Whether it may still move by itself.
    pub fn is_open(self) -> bool {
        self.is_automatic() && !self.flags.contains(Flags::TWO_PLAY)
    }

    pub fn ports_read(self) -> PortsRead {
        match self.attention.map(|left| left > 0) {
            [true, true] => PortsRead::Both,
            [false, true] => PortsRead::Only(JoystickPort::Two),
            [true, false] if self.flags.contains(Flags::KEYS_WERE_READ) => PortsRead::OneOrKeys,
            [true, false] => PortsRead::Only(JoystickPort::One),
            _ if self.flags.contains(Flags::PORT_B_WAS_READ) => PortsRead::Keys,
            _ => PortsRead::Nothing,
        }
    }

    fn preset(self) -> Option<JoystickPort> {
        self.tag.port().or(self.option.port())
    }

    fn wanted(self) -> JoystickPort {
        if self.flags.contains(Flags::PORT_1_IS_WANTED) {
            JoystickPort::One
        } else {
            JoystickPort::Two
        }
    }

    /// Takes in what the program has read in a frame.
    pub fn note_reads(&mut self, reads: StickReads, has_read_port_b: bool) {
        self.flags.set(Flags::PORT_B_WAS_READ, has_read_port_b);
        self.attention = self.attention.map(|left| left.saturating_sub(1));
        if reads.intersects(StickReads::PORT_1 | StickReads::PORT_1_OR_KEYS) {
            self.attention[0] = ATTENTION;
            self.port_1_frames = self.port_1_frames.saturating_add(1);
        }
        if reads.contains(StickReads::PORT_1_OR_KEYS) {
            self.flags |= Flags::KEYS_WERE_READ;
        }
        if reads.contains(StickReads::PORT_2) {
            self.attention[1] = ATTENTION;
            let usual = if self.flags.contains(Flags::KEYS_WERE_READ) {
                LONGEST_WAIT
            } else {
                SHORTEST_WAIT
            };
            // A slow game may leave as long a gap again.
            let gap = std::mem::take(&mut self.port_1_frames).min(LONGEST_WAIT / 2);
            self.wait = usual.max(2 * gap).max(self.wait.saturating_sub(2));
            self.flags -= Flags::KEYS_WERE_READ | Flags::PORT_1_IS_WANTED;
        } else if self.port_1_frames > self.wait {
            self.flags |= Flags::PORT_1_IS_WANTED;
        }
    }

    /// Settles the port for a frame, and says whether it is news to the players. `device_port` is where
    /// player 1 belongs if someone holds another device than a joystick.
    pub fn decide(
        &mut self,
        option: Option<JoystickPort>,
        device_port: Option<JoystickPort>,
        advice: Option<JoystickPort>,
        is_steering: [bool; 2],
        swaps: bool,
    ) -> bool {
        if std::mem::replace(&mut self.option, Wish::new(option)) != self.option {
            self.choose(None);
        }
        let (before, default) = (self.port(), self.preset().or(device_port));
        let follows = is_steering[0] && !self.flags.contains(Flags::TWO_PLAY);
        let wanted = advice.unwrap_or(self.wanted());
        let automatic = if follows { wanted } else { before };
        let mut port = self.chosen().or(default).unwrap_or(automatic);
        if swaps {
            port = other(port);
            // Swapping back to what it would be anyway hands the choice back.
            self.choose((port != default.unwrap_or(wanted)).then_some(port));
        } else if port != before {
            self.flags -= Flags::TWO_PLAY | Flags::IS_ANNOUNCED;
        }
        self.flags.set(Flags::IN_PORT_1, port == JoystickPort::One);

        let players = [
            (port, Flags::FIRST_HAS_STEERED),
            (other(port), Flags::SECOND_HAS_STEERED),
        ];
        for ((port, has_steered), is_steering) in players.into_iter().zip(is_steering) {
            if is_steering && self.attention[usize::from(number(port) - 1)] > 0 {
                self.flags |= has_steered;
            }
        }
        let is_news = swaps || is_steering[0] && !self.flags.contains(Flags::IS_ANNOUNCED);
        if is_news {
            self.flags |= Flags::IS_ANNOUNCED;
        }
        is_news
    }
}
