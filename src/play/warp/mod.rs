//! Fast loading. While a program only waits for data, frames pass unseen: that is warp, and the
//! machine runs through it cycle for cycle as in real time. A LOAD that no program can watch or time
//! is cut short as well. All is decided from the state, so it is the same on every run.
//!
//! The thresholds are empirical: they were set on real loaders and unpackers.

mod button;
mod cut;
mod iec;
mod music;
mod player;
mod show;
mod transfer;
mod unpacking;
mod v1;
mod work;

use zerocopy::{FromZeros, Immutable, IntoBytes};

use super::options::FastLoading;
use crate::machine::Machine;
use crate::machine::keyboard::Input;
use crate::state::{Chunk, Invalid, Part, Tag};
use button::Button;
use cut::Cut;
use music::Music;
use player::Player;
use show::Show;
use transfer::{Loader, Transfer};
use unpacking::Unpacking;
pub use work::{WORK_IN_A_RUN, work};

/// Frames for which something still holds.
#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
struct Countdown(u8);

impl Countdown {
    fn count(&mut self, starts_again: bool, frames: u8) {
        self.0 = if starts_again {
            frames
        } else {
            self.0.saturating_sub(1)
        };
    }

    fn is_running(self) -> bool {
        self.0 > 0
    }
}

/// Why a wait takes its real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hindrance {
    Press,
    Play,
    Music,
    Show,
}

#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct Warp {
    transfer: Transfer,
    player: Player,
    music: Music,
    button: Button,
    cut: Cut,
    show: Show,
    unpacking: Unpacking,
}

impl Part for Warp {
    const TAG: Tag = *b"WARP";
    const VERSION: u8 = 2;

    fn migrate(earlier: Chunk) -> Result<Self, Invalid> {
        earlier.read::<v1::WarpV1>().map(Self::from)
    }
}

impl Warp {
    /// Whether a program is loading or saving, in warp or not.
    pub fn is_loading(&self) -> bool {
        self.transfer.is_under_way()
    }

    /// Whether frames may pass unseen and unheard.
    pub fn is_on(&self, mode: FastLoading) -> bool {
        let is_asked_for = self.button.is_taken() && !self.player.is_pressing();
        let is_harmless = mode != FastLoading::Never && self.hindrance(mode).is_none();
        is_asked_for && self.is_loading() || (is_asked_for || is_harmless) && self.is_waiting()
    }

    fn is_waiting(&self) -> bool {
        self.transfer.is_busy() || self.unpacking.is_busy()
    }

    fn hindrance(&self, mode: FastLoading) -> Option<Hindrance> {
        let (loader, player, show) = (self.transfer.loader(), &self.player, &self.show);
        let (has_music, offers_play) = match loader {
            Loader::Own => (self.music.is_playing(), player.is_offered_play()),
            // A game's interrupt may well read the joystick behind a picture that stands still.
            Loader::KernalInCompany | Loader::KernalAlone => (
                self.music.accompanies_load(),
                player.is_offered_play() && show.has_moved(),
            ),
        };
        let is_alone = loader == Loader::KernalAlone;
        if player.is_pressing() {
            Some(Hindrance::Press)
        } else if !is_alone && player.is_playing() {
            Some(Hindrance::Play)
        } else if has_music {
            (mode != FastLoading::Always || !self.transfer.is_busy()).then_some(Hindrance::Music)
        } else if is_alone {
            None
        } else if offers_play && (mode != FastLoading::Always || !self.transfer.is_busy()) {
            Some(Hindrance::Play)
        } else {
            // A slow game may draw its next picture much as an unpacker writes.
            let may_be_drawing =
                !self.transfer.is_busy() && !self.unpacking.uses_screen() && show.has_moved();
            (show.is_on() || may_be_drawing).then_some(Hindrance::Show)
        }
    }

    /// Takes in what the players hold for one of the frontend's frames.
    pub fn feel(&mut self, input: &Input) {
        self.player.feel(input);
    }

    /// Takes in the warp button, and says whether this press is for warp. One that `is_shared` with
    /// autofire is so only if it begins during a wait, in which the player is not playing.
    pub fn feel_button(&mut self, is_held: bool, is_shared: bool) -> bool {
        let is_idle = (self.is_loading() || self.is_waiting()) && !self.player.is_playing();
        self.button.feel(is_held, is_idle || !is_shared);
        self.button.is_taken()
    }

    /// Whether music or a show has kept a load in real time for a while.
    pub fn needs_button(&self) -> bool {
        let may_be_demo = !self.player.has_played() && !self.transfer.tape_data.is_running();
        self.button.is_worth_a_hint(may_be_demo)
    }

    /// Takes in the frame that the machine has run. `is_autostart` says that the LOAD which starts
    /// the content is being typed.
    pub fn watch(&mut self, machine: &mut Machine, mode: FastLoading, is_autostart: bool) {
        self.transfer.watch(machine, self.unpacking.is_advancing());
        self.player.watch(machine, &self.transfer);
        self.music
            .watch(machine, self.is_loading(), self.player.has_played());

        let is_on = mode != FastLoading::Never;
        let is_quiet = !self.music.is_heard() && !self.player.is_heeded();
        self.unpacking.watch(machine, is_on && is_quiet);
        if is_on && self.transfer.loader() != Loader::KernalAlone && !self.player.is_pressing() {
            self.show.watch(machine, self.is_waiting());
            if !self.is_loading() && self.unpacking.uses_screen() {
                self.show.dismiss();
            }
        } else {
            self.show.end();
        }
        let hindrance = self.hindrance(mode);
        let is_held_up = matches!(hindrance, Some(Hindrance::Music | Hindrance::Show));
        self.button.watch(
            self.is_loading(),
            is_on && is_held_up && self.transfer.is_busy(),
        );
        let may_cut = is_on && hindrance.is_none() && self.transfer.loader() == Loader::KernalAlone;
        self.cut.advance(machine, may_cut, is_autostart);
    }
}
