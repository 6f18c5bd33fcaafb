//! The players' input on its way to the machine, and the commands and cheats that come with it.

use super::Session;
use super::restart::Restart;
use crate::machine::DeckKey;
use crate::machine::keyboard::Input;
use crate::media::tags::JoystickPort;
use crate::play::bindings::action::{Action, Commands};
use crate::play::cheats::CheatList;
use crate::play::controls::port_choice::number;
use crate::play::controls::{Banner, Buttons, Controls, Device, PLAYERS, Subject, pad_layout};
use crate::play::enquiry::Trials;

const PORT_LABEL: &str = "Joystick port";
const GAME_FOCUS_HINT: &str = "To type, switch on game focus (Scroll Lock).";
/// A player who has held the joystick for so many frames in a port that is read has the right one.
const PROVING_FRAMES: u8 = 150;
const LONG_PRESS_FRAMES: u8 = 35;
/// Enough of a cheat's code to know it by.
const QUOTED_CHARACTERS: usize = 40;

pub(super) const DECK_KEYS: [(Commands, DeckKey); 5] = [
    (Commands::RECORD, DeckKey::Record),
    (Commands::PLAY, DeckKey::Play),
    (Commands::REWIND, DeckKey::Rewind),
    (Commands::FORWARD, DeckKey::Forward),
    (Commands::STOP, DeckKey::Stop),
];

/// What the frontend has set up. Netplay does not send it, so the state keeps its own meanwhile.
#[derive(Default)]
pub(super) struct Setup {
    devices: [Device; PLAYERS],
    /// None until the player touches them, so that a loaded state's stay on.
    cheats: Option<CheatList>,
    has_seen_hint: bool,
    /// While a swap of the ports is not yet remembered.
    frames_to_prove_port: Option<u8>,
}

impl Session {
    pub fn connect(&mut self, devices: [Device; PLAYERS]) {
        self.setup.devices = devices;
        self.state.controls.plug_in(self.devices());
    }

    /// What the coming frame takes the players to hold.
    #[must_use]
    pub fn devices(&self) -> [Device; PLAYERS] {
        if self.is_in_netplay() {
            self.state.controls.devices()
        } else {
            self.setup.devices
        }
    }

    #[must_use]
    pub fn pad_layout(&self) -> [(Buttons, Action); 16] {
        pad_layout(&self.state.options)
    }

    pub fn clear_cheats(&mut self) {
        self.setup.cheats = Some(CheatList::default());
    }

    /// With no code, switches the cheat off.
    pub fn set_cheat(&mut self, number: u32, code: Option<&str>) {
        let cheats = self.setup.cheats.get_or_insert_default();
        if let Err(error) = cheats.set(number, code) {
            let code: String = code
                .unwrap_or_default()
                .chars()
                .take(QUOTED_CHARACTERS)
                .collect();
            self.notices
                .warn(format!("The cheat \"{code}\" is not used: {error}."));
        } else if self.is_in_netplay() {
            self.notices
                .warn("Cheats take effect when netplay ends.".to_owned());
        }
    }

    /// The machine's input for one of the frontend's frames.
    pub(super) fn read_controls(&mut self, controls: &Controls) -> Input {
        self.state.controls.plug_in(self.devices());
        let (view, chosen) = (self.view(), self.state.controls.port.chosen());
        let is_running = !self.is_preparing() && self.content.tunes.is_empty();
        let trials = (is_running && !self.is_warping())
            .then_some(Trials::new(&self.machine, &mut self.room));
        let (input, requests) =
            (self.state.controls).read(controls, &self.state.options, view, trials);
        if self.state.controls.port.chosen() != chosen {
            self.setup.frames_to_prove_port = Some(PROVING_FRAMES);
        }
        self.remember_port_once_proven(&input);
        let lacks_focus = self.state.controls.host_keyboard.lacks_focus();
        if lacks_focus && !std::mem::replace(&mut self.setup.has_seen_hint, true) {
            self.notices.warn(GAME_FOCUS_HINT.to_owned());
        }
        let controls = &self.state.controls;
        if controls.disk_button_frames == LONG_PRESS_FRAMES
            && controls.banner.subject() == Some(Subject::HoldForSaveDisk)
        {
            self.change_disk(true);
        }
        for command in requests.commands {
            self.carry_out(command);
        }
        self.serve_start_menu(requests.line_to_start);
        if let Some(list) = &self.setup.cheats
            && !self.is_in_netplay()
        {
            self.state.cheats.set_list(list, &mut self.machine);
        }
        self.display.crop.play.feel(&input);
        self.state.cheats.apply(&mut self.machine);
        input
    }

    /// Takes in which joysticks the program has read in the latest frame.
    pub(super) fn watch_program(&mut self) {
        let reads = self.machine.take_stick_reads();
        let is_loading = self.is_preparing() || self.is_loading();
        let has_read_port_b = self.machine.activity().control_reads[1] > 0;
        self.state.controls.port.note_reads(reads, has_read_port_b);
        (self.state.cheats).watch_program(&self.machine, is_loading, !reads.is_empty());
    }

    fn carry_out(&mut self, command: Commands) {
        match command {
            Commands::NEXT_DISK | Commands::PREVIOUS_DISK => {
                if self.state.controls.disk_button_frames > 0 && self.library.has_only_blanks_left()
                {
                    self.state.controls.banner = Banner::about(Subject::HoldForSaveDisk);
                } else {
                    self.change_disk(command == Commands::NEXT_DISK);
                }
            }
            Commands::NEXT_DRIVE => {
                (self.state.disk_control).select_next_drive(&mut self.library);
                self.state.controls.banner = Banner::about(Subject::Disk);
            }
            Commands::RESET_COUNTER => self.machine.reset_tape_counter(),
            Commands::RESET => self.switch_off_and_on(&Restart::FromState),
            Commands::FREEZE if self.machine.has_freeze_button() => _ = self.machine.freeze(),
            Commands::FREEZE => {
                let text = "No cartridge with a freeze button is plugged in";
                self.notices.status(text.to_owned());
            }
            _ => {
                if let Some(&(_, key)) = DECK_KEYS.iter().find(|&&(it, _)| it == command) {
                    self.press_deck(key);
                }
            }
        }
    }

    fn change_disk(&mut self, forwards: bool) {
        (self.state.disk_control).select_neighbour(&mut self.library, forwards);
        self.state.controls.banner = Banner::about(Subject::Disk);
    }

    /// As text: the port's number, or 0 for the automatic choice. A swap may be a slip of the
    /// finger until the player has played in that port.
    fn remember_port_once_proven(&mut self, input: &Input) {
        let Some(frames) = &mut self.setup.frames_to_prove_port else {
            return;
        };
        let port = self.state.controls.port;
        let switches = input.joysticks[usize::from(number(port.port()) - 1)];
        *frames -= u8::from(!switches.is_empty() && port.is_read());
        if *frames > 0 && port.chosen().is_some() {
            return;
        }
        self.setup.frames_to_prove_port = None;
        if !self.is_second_instance && !self.netplay.is_guest() {
            let digit = b'0' + port.chosen().map_or(0, number);
            (self.saves).set_preference(PORT_LABEL, &[digit], &mut self.notices);
        }
    }

    pub(super) fn recall_port(&mut self) {
        let port = match self.saves.preference(PORT_LABEL).as_deref() {
            Some(b"1") => Some(JoystickPort::One),
            Some(b"2") => Some(JoystickPort::Two),
            _ => None,
        };
        self.state.controls.port.choose(port);
    }
}
