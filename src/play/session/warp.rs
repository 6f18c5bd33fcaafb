//! How many of the machine's frames go into one of the frontend's.

use super::Session;
use crate::chips::POWER_ON;
use crate::machine::Output;
use crate::machine::keyboard::{Input, Key};
use crate::play::bindings::action::Action;
use crate::play::controls::{Buttons, Controls};
use crate::play::options::{FastLoading, Status};
use crate::play::warp::{WORK_IN_A_RUN, work};

impl Session {
    /// Whether a program is loading or saving, in warp or not.
    #[must_use]
    pub fn is_loading(&self) -> bool {
        self.state.warp.is_loading()
    }

    /// Whether the machine's next frame may pass unseen.
    #[must_use]
    pub fn is_warping(&self) -> bool {
        let mode = self.state.options.fast_loading();
        self.content.tunes.is_empty()
            && (mode != FastLoading::Never && self.is_preparing() || self.state.warp.is_on(mode))
    }

    /// The buttons that are bound to warp, and R3 if it shares that with autofire.
    fn warp_buttons(&self) -> [Buttons; 2] {
        let bound_to = |wanted| {
            let layout = self.pad_layout().into_iter();
            layout
                .filter(|&(_, action)| action == wanted)
                .map(|(button, _)| button)
                .collect::<Buttons>()
        };
        [
            bound_to(Action::Warp),
            bound_to(Action::Autofire) & Buttons::R3,
        ]
    }

    /// Gives what is left of the controls for the game.
    pub(super) fn take_warp_button(&mut self, mut controls: Controls) -> Controls {
        let held: Buttons = controls.players.iter().map(|it| it.buttons).collect();
        let [own, shared] = self.warp_buttons();
        if (self.state.warp).feel_button(held.intersects(own | shared), !held.intersects(own)) {
            for player in &mut controls.players {
                player.buttons -= shared;
            }
        }
        if self.state.warp.needs_button()
            && self.options.local.status() != Status::Disabled
            && let Some((name, _)) = own.iter_names().chain(shared.iter_names()).next()
        {
            self.notices
                .warn_once(format!("Hold {name} to warp through the load."));
        }
        controls
    }

    /// Runs the machine for one of the frontend's frames.
    pub(super) fn run_in_warp(&mut self, input: Input, output: Output) {
        let mut held = input;
        if self.is_preparing() {
            held = Input::default();
        } else if self.state.controls.host_keyboard.has_shift_lock() {
            held.keys = held.keys.without(Key::LeftShift);
        }
        self.state.warp.feel(&held);
        // The first run has had to find the program, and is the first to touch much of the memory.
        let is_first = self.machine.clock() == POWER_ON;
        let mut work_done = 0;
        while !is_first && work_done < WORK_IN_A_RUN && self.is_warping() {
            self.step(input, Output::NONE);
            work_done += work(&self.machine);
        }
        self.step(input, output);
    }

    pub(super) fn watch_for_warp(&mut self) {
        let (mode, state) = (self.state.options.fast_loading(), &mut self.state);
        let is_autostart = state.autostart.is_typing_real_load();
        state.warp.watch(&mut self.machine, mode, is_autostart);
    }
}
