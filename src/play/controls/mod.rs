//! From what the players hold to what the machine's keyboard and ports see.
//!
//! All of it is in the state and follows from the input alone, so it rolls back with the machine.

mod caps;
mod devices;
mod holder;
mod host_keyboard;
mod interim;
mod key_map;
pub mod layout;
mod pad;
pub(super) mod port_choice;
pub(super) mod prompts;
pub(super) mod start_menu;
mod strokes;
mod turbo_button;
pub(super) mod virtual_keyboard;

use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::bindings::action::{Commands, Requests};
use super::enquiry::{PortEnquiry, Trials};
use super::options::SharedOptions;
use super::picture::View;
use crate::machine::keyboard::{Input, Joystick};
use crate::media::tags::JoystickPort;
use crate::state::{Part, Tag};
use caps::Caps;
pub use devices::Device;
use devices::{Hand, Signals};
use host_keyboard::HostKeyboard;
pub use host_keyboard::HostKeys;
pub(super) use interim::Interim;
pub use key_map::HostKey;
pub use pad::{Buttons, layout as pad_layout};
use pad::{Pad, Presses};
use port_choice::PortChoice;
use prompts::{Offer, Prompts};
use start_menu::StartMenu;
use strokes::Strokes;
use turbo_button::TurboButton;
use virtual_keyboard::VirtualKeyboard;

/// Two in the control ports, and two in the four-player adapter.
pub const PLAYERS: usize = 4;

/// What the frontend reports of one player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Player {
    pub buttons: Buttons,
    /// X and Y of the left stick, and of the right.
    pub sticks: [[i16; 2]; 2],
    /// How far a mouse or a gun has moved, and its two buttons.
    pub motion: [i16; 2],
    pub clicks: [bool; 2],
    /// The pixel of the machine's picture that a gun points at, where the frontend says so.
    pub target: Option<[u16; 2]>,
}

impl Player {
    pub const OFF_SCREEN: [u16; 2] = [u16::MAX; 2];
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    pub players: [Player; PLAYERS],
    pub keys: HostKeys,
    /// A pixel of the machine's picture.
    pub touch: Option<[u16; 2]>,
}

/// What a status notice is about. Its words are found anew for each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Port,
    Disk,
    /// A tap would have put a blank disk into a game that has only one.
    HoldForSaveDisk,
    Autofire(u8),
    ShiftLock,
    Turbo,
}

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub(super) struct Banner {
    subject: u8,
    frames_left: u8,
}

impl Banner {
    const FRAMES: u8 = 100;

    pub fn about(subject: Subject) -> Self {
        Self {
            subject: match subject {
                Subject::Port => 0,
                Subject::Disk => 1,
                Subject::ShiftLock => 2,
                Subject::HoldForSaveDisk => 3,
                Subject::Turbo => 4,
                Subject::Autofire(player) => 0x80 | player,
            },
            frames_left: Self::FRAMES,
        }
    }

    pub fn subject(self) -> Option<Subject> {
        (self.frames_left > 0).then_some(match self.subject {
            0 => Subject::Port,
            1 => Subject::Disk,
            2 => Subject::ShiftLock,
            3 => Subject::HoldForSaveDisk,
            4 => Subject::Turbo,
            player => Subject::Autofire(player & 3),
        })
    }
}

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub(super) struct ControlState {
    pub pads: [Pad; PLAYERS],
    pub hands: [Hand; PLAYERS],
    pub port: PortChoice,
    pub virtual_keyboard: VirtualKeyboard,
    pub prompts: Prompts,
    pub banner: Banner,
    strokes: Strokes,
    pub host_keyboard: HostKeyboard,
    /// The directions in which the right sticks were pushed a frame ago.
    right_sticks: [U16; PLAYERS],
    /// For how many frames a button that changes the disk has been held.
    pub disk_button_frames: u8,
    pub start_menu: StartMenu,
    caps: Caps,
    pub turbo_button: TurboButton,
    pub offer: Offer,
    port_enquiry: PortEnquiry,
}

impl Part for ControlState {
    const TAG: Tag = *b"CTRL";
}

impl ControlState {
    pub fn new(tag: Option<JoystickPort>, options: &SharedOptions) -> Self {
        Self {
            port: PortChoice::new(tag, options.port()),
            turbo_button: TurboButton::new(options.turbo()),
            ..Self::default()
        }
    }

    /// Only what the players have set up, for a restart.
    pub fn settled(&self) -> Self {
        Self {
            pads: self.pads.map(Pad::settled),
            hands: self.devices().map(Hand::holding),
            port: self.port.settled(),
            caps: self.caps,
            turbo_button: self.turbo_button,
            ..Self::default()
        }
    }

    pub fn devices(&self) -> [Device; PLAYERS] {
        self.hands.map(Hand::device)
    }

    pub fn plug_in(&mut self, devices: [Device; PLAYERS]) {
        for (hand, device) in self.hands.iter_mut().zip(devices) {
            if hand.device() != device {
                *hand = Hand::holding(device);
            }
        }
    }

    /// The machine's input for a frame, and what is left for the session to carry out. There are no
    /// `trials` while a program is on its way.
    pub fn read(
        &mut self,
        controls: &Controls,
        options: &SharedOptions,
        view: View,
        mut trials: Option<Trials>,
    ) -> (Input, Requests) {
        self.turbo_button.heed(options.turbo());
        self.banner.frames_left = self.banner.frames_left.saturating_sub(1);
        let presses: [_; PLAYERS] =
            std::array::from_fn(|each| self.pads[each].presses(controls.players[each].buttons));
        let mut requests = Requests::default();
        self.read_host_keyboard(controls.keys, &presses, options, &mut requests);

        let mut signals = [Signals::default(); PLAYERS];
        for (number, (player, presses)) in (0..).zip(controls.players.iter().zip(presses)) {
            let each = usize::from(number);
            let (mut player, earlier) = (*player, std::mem::take(&mut requests.commands));
            if self.start_menu.player() == Some(each) {
                requests.line_to_start = self.start_menu.read(presses);
                self.pads[each].mute(presses.held);
                player = Player::default();
            } else if self.virtual_keyboard.player() == Some(each) {
                (self.virtual_keyboard).read(presses, controls.touch, view, &mut requests);
                self.pads[each].mute(presses.held);
                player = Player::default();
            } else if self.prompts.player() == Some(each) {
                let taken = self.prompts.read(presses, &self.offer, &mut requests);
                self.pads[each].mute(taken);
            }
            // With paddles it turns the second one.
            let is_free = self.hands[each].device() != Device::Paddle;
            let tilts = Buttons::of_stick(if is_free { player.sticks[1] } else { [0; 2] });
            let right_stick = Presses::since(&mut self.right_sticks[each], tilts);
            let stick = self.pads[each].play(presses, right_stick, options, &mut requests);
            signals[each] =
                self.hands[each].read(&player, stick, options.pointer_speed(), view.standard);
            self.obey(number, requests.commands);
            requests.commands |= earlier;
        }

        let disk_commands = Commands::NEXT_DISK | Commands::PREVIOUS_DISK;
        self.disk_button_frames = if requests.held_commands.intersects(disk_commands) {
            self.disk_button_frames.saturating_add(1)
        } else {
            0
        };
        let is_steering = [0, 1].map(|each| !signals[each].switches.is_empty());
        let swaps = requests.commands.contains(Commands::SWAP_PORTS);
        if let Some(trials) = &mut trials {
            self.enquire(trials, signals[0].switches);
        }
        let (device_port, advice) = (self.device_port(), self.port_enquiry.advice());
        if (self.port).decide(options.port(), device_port, advice, is_steering, swaps) {
            self.banner = Banner::about(Subject::Port);
        }
        let input = Input {
            keys: self.strokes.space_out(requests.keys),
            restore: requests.restore,
            ..self.wire(signals)
        };
        (input, requests)
    }

    /// One frame has the time for one of the two.
    fn enquire(&mut self, trials: &mut Trials, stick: Joystick) {
        if self.prompts.is_open() {
            self.offer.fill(trials);
        } else if self.port.is_open() && self.device_port().is_none() {
            (self.port_enquiry).go_on(trials, stick, self.port.ports_read());
        }
    }

    fn read_host_keyboard(
        &mut self,
        keys: HostKeys,
        presses: &[Presses],
        options: &SharedOptions,
        requests: &mut Requests,
    ) {
        let pads = Presses {
            held: presses.iter().map(|it| it.held).collect(),
            new: presses.iter().map(|it| it.new).collect(),
        };
        let had_shift_lock = self.host_keyboard.has_shift_lock();
        (self.host_keyboard).read(keys, &mut self.caps, pads, options.keyboard(), requests);
        if self.host_keyboard.has_shift_lock() != had_shift_lock {
            self.banner = Banner::about(Subject::ShiftLock);
        }
    }

    /// Carries out the commands that concern the player who gave them.
    fn obey(&mut self, player: u8, commands: Commands) {
        if commands.contains(Commands::START_MENU) {
            self.virtual_keyboard.close();
            (self.start_menu, self.prompts) = (StartMenu::open(player), Prompts::default());
        } else if commands.contains(Commands::KEYBOARD) {
            self.virtual_keyboard.toggle(player);
            self.prompts = Prompts::default();
        } else if commands.contains(Commands::PROMPTS) && self.virtual_keyboard.player().is_none() {
            (self.prompts, self.offer) = (Prompts::open(player), Offer::default());
        }
        if commands.contains(Commands::TOGGLE_TURBO) {
            self.turbo_button.press();
            self.banner = Banner::about(Subject::Turbo);
        }
        if commands.contains(Commands::TOGGLE_AUTOFIRE) {
            self.pads[usize::from(player)].toggle_autofire();
            self.banner = Banner::about(Subject::Autofire(player));
        }
    }

    /// Programs look for paddles and mice in port 1, and only that has the light pen's line.
    fn device_port(&self) -> Option<JoystickPort> {
        match self.devices().map(Device::has_position) {
            [true, ..] => Some(JoystickPort::One),
            [false, true, ..] => Some(JoystickPort::Two),
            _ => None,
        }
    }

    fn wire(&self, mut signals: [Signals; PLAYERS]) -> Input {
        let is_paddle = self.devices().map(|device| device == Device::Paddle);
        if is_paddle[0] && is_paddle[1] {
            let second = std::mem::take(&mut signals[1]);
            signals[0].pair_with(second);
            // A second pair has the other port.
            if is_paddle[2] {
                signals.swap(1, 2);
            }
            if is_paddle[3] {
                let fourth = signals[3];
                signals[1].pair_with(fourth);
            }
        }
        let [first, second, ..] = signals;
        let ports = match self.port.port() {
            JoystickPort::One => [first, second],
            JoystickPort::Two => [second, first],
        };
        let on_adapter = |each: usize| (!is_paddle[each]).then_some(signals[each].switches);
        Input {
            joysticks: ports.map(|port| port.switches),
            pots: ports.map(|port| port.pots),
            adapter: [2, 3].map(|each| on_adapter(each).unwrap_or_default()),
            aim: ports[0].aim,
            ..Input::default()
        }
    }
}
