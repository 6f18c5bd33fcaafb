//! A RetroPad: its layout, and the joystick that it makes.

use bitflags::bitflags;
use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::machine::keyboard::Joystick;
use crate::play::bindings::action::{Action, Requests};
use crate::play::options::SharedOptions;

/// From this tilt on, a stick counts as pushed.
const TILT: i16 = 0x4000;

bitflags! {
    /// In the order of the RetroPad's mask.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Buttons: u16 {
        const B = 1 << 0;
        const Y = 1 << 1;
        const SELECT = 1 << 2;
        const START = 1 << 3;
        const UP = 1 << 4;
        const DOWN = 1 << 5;
        const LEFT = 1 << 6;
        const RIGHT = 1 << 7;
        const A = 1 << 8;
        const X = 1 << 9;
        const L = 1 << 10;
        const R = 1 << 11;
        const L2 = 1 << 12;
        const R2 = 1 << 13;
        const L3 = 1 << 14;
        const R3 = 1 << 15;
    }
}

impl Buttons {
    pub const D_PAD: Self = Self::UP
        .union(Self::DOWN)
        .union(Self::LEFT)
        .union(Self::RIGHT);

    /// The directions in which an analogue stick is pushed.
    #[must_use]
    pub fn of_stick([x, y]: [i16; 2]) -> Self {
        let tilts = [y < -TILT, y > TILT, x < -TILT, x > TILT];
        let directions = [Self::UP, Self::DOWN, Self::LEFT, Self::RIGHT].into_iter();
        let pushed = directions.zip(tilts).filter(|it| it.1);
        pushed.map(|it| it.0).collect()
    }
}

/// What each button does.
#[must_use]
pub fn layout(options: &SharedOptions) -> [(Buttons, Action); 16] {
    [
        (Buttons::UP, options.button_up()),
        (Buttons::DOWN, options.button_down()),
        (Buttons::LEFT, options.button_left()),
        (Buttons::RIGHT, options.button_right()),
        (Buttons::B, options.button_b()),
        (Buttons::A, options.button_a()),
        (Buttons::Y, options.button_y()),
        (Buttons::X, options.button_x()),
        (Buttons::SELECT, options.button_select()),
        (Buttons::START, options.button_start()),
        (Buttons::L, options.button_l()),
        (Buttons::R, options.button_r()),
        (Buttons::L2, options.button_l2()),
        (Buttons::R2, options.button_r2()),
        (Buttons::L3, options.button_l3()),
        (Buttons::R3, options.button_r3()),
    ]
}

fn right_stick_layout(options: &SharedOptions) -> [(Buttons, Action); 4] {
    [
        (Buttons::UP, options.right_stick_up()),
        (Buttons::DOWN, options.right_stick_down()),
        (Buttons::LEFT, options.right_stick_left()),
        (Buttons::RIGHT, options.right_stick_right()),
    ]
}

/// The buttons that are held, and those of them that have just gone down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presses {
    pub held: Buttons,
    pub new: Buttons,
}

impl Presses {
    /// `last` is what was held a frame ago, and becomes `held`.
    pub fn since(last: &mut U16, held: Buttons) -> Self {
        let before = std::mem::replace(last, held.bits().into());
        let new = held - Buttons::from_bits_retain(before.get());
        Self { held, new }
    }

    /// What the held ones do, and whether each is new.
    fn actions<const N: usize>(
        self,
        layout: impl Fn() -> [(Buttons, Action); N],
    ) -> impl Iterator<Item = (Action, bool)> {
        let layout = (!self.held.is_empty()).then(layout).into_iter().flatten();
        let held = layout.filter(move |&(button, _)| self.held.contains(button));
        held.map(move |(button, action)| (action, self.new.contains(button)))
    }
}

/// A joystick with two buttons.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stick {
    pub switches: Joystick,
    pub second_fire: bool,
}

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Pad {
    held: U16,
    /// Buttons that the virtual keyboard has had. They do nothing more until they are let go.
    muted: U16,
    /// Not zero if the fire button repeats.
    autofire: u8,
    autofire_phase: u8,
}

impl Pad {
    pub fn presses(&mut self, held: Buttons) -> Presses {
        self.muted &= U16::new(held.bits());
        Presses::since(&mut self.held, held)
    }

    pub fn mute(&mut self, buttons: Buttons) {
        self.muted |= U16::new(buttons.bits());
    }

    pub fn has_autofire(self) -> bool {
        self.autofire != 0
    }

    pub fn toggle_autofire(&mut self) {
        self.autofire = (!self.has_autofire()).into();
    }

    /// Lets go of every button.
    pub fn settled(self) -> Self {
        Self {
            autofire: self.autofire,
            ..Self::default()
        }
    }

    pub fn play(
        &mut self,
        mut buttons: Presses,
        right_stick: Presses,
        options: &SharedOptions,
        requests: &mut Requests,
    ) -> Stick {
        let (mut stick, mut repeats) = (Stick::default(), false);
        buttons.held -= Buttons::from_bits_retain(self.muted.get());
        let of_stick = right_stick.actions(|| right_stick_layout(options));
        for (action, is_new) in buttons.actions(|| layout(options)).chain(of_stick) {
            match action {
                Action::Stick(Joystick::FIRE) if self.has_autofire() => repeats = true,
                Action::Autofire => repeats = true,
                Action::Stick(switch) => stick.switches |= switch,
                Action::Jump => {
                    stick.switches = (stick.switches - Joystick::DOWN) | Joystick::UP;
                }
                Action::SecondFire => stick.second_fire = true,
                _ => requests.hold(action, is_new),
            }
        }
        let phase = std::mem::take(&mut self.autofire_phase);
        if repeats {
            let frames_on = options.autofire_rate();
            self.autofire_phase = phase.wrapping_add(1) % (2 * frames_on);
            if phase < frames_on {
                stick.switches |= Joystick::FIRE;
            }
        }
        stick
    }
}
