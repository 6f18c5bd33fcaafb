//! One run holds only so much of a warp. Where the frontend lets the core fast-forward it, the runs
//! come faster instead. That changes nothing in the machine.

use libretro_rs::sys;

use super::frontend::Frontend;

/// Runs in the time of one frame.
const RATIO: f32 = 12.0;
/// A shorter warp is not worth the switch, for which some video drivers start again.
const RUNS_BEFORE: u8 = 5;

#[derive(Default)]
pub struct FastForward {
    runs_in_warp: u8,
    /// At the core's wish. The player's own fast-forward is left alone.
    is_on: bool,
}

impl FastForward {
    /// After each run, since run-ahead or rewind may skip or repeat the one in which a warp begins or ends.
    pub fn update(&mut self, frontend: Frontend, is_warping: bool) {
        self.runs_in_warp = if is_warping {
            self.runs_in_warp.saturating_add(1)
        } else {
            0
        };
        let is_wanted = self.runs_in_warp >= RUNS_BEFORE;
        if is_wanted == self.is_on || is_wanted && is_fast_forwarding(frontend) {
            return;
        }
        self.is_on = is_wanted;
        let wish = sys::retro_fastforwarding_override {
            ratio: if is_wanted { RATIO } else { -1.0 },
            fastforward: is_wanted,
            notification: false,
            inhibit_toggle: is_wanted,
        };
        // SAFETY: the type is libretro.h's.
        unsafe { frontend.tell(sys::RETRO_ENVIRONMENT_SET_FASTFORWARDING_OVERRIDE, wish) };
    }
}

fn is_fast_forwarding(frontend: Frontend) -> bool {
    // SAFETY: it gives a bool.
    unsafe { frontend.ask(sys::RETRO_ENVIRONMENT_GET_FASTFORWARDING, false) == Some(true) }
}
