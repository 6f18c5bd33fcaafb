//! What the frontend shows on the core's behalf, kept up to date: the drive's LED, the names of the
//! buttons and the options that matter.

use std::ffi::c_int;

use libretro_rs::sys;

use super::frontend::Frontend;
use super::{options, ports};
use crate::play::Session;
use crate::play::bindings::action::Action;
use crate::play::controls::Buttons;
use crate::play::options::Relevance;

const POWER_LED: c_int = 0;
const DRIVE_LED: c_int = 1;

/// What the frontend was last told.
pub struct Indicators {
    set_led: sys::retro_set_led_state_t,
    drive_led: Option<bool>,
    layout: [(Buttons, Action); 16],
    relevance: Option<Relevance>,
}

impl Indicators {
    pub fn new(frontend: Frontend, session: &Session) -> Self {
        let none = sys::retro_led_interface {
            set_led_state: None,
        };
        // SAFETY: the type is libretro.h's.
        let leds = unsafe { frontend.ask(sys::RETRO_ENVIRONMENT_GET_LED_INTERFACE, none) };
        Self {
            set_led: leds.and_then(|leds| leds.set_led_state),
            drive_led: None,
            layout: session.pad_layout(),
            relevance: None,
        }
    }

    /// Says whether options have come or gone.
    pub fn update_options(&mut self, frontend: Frontend, session: &Session) -> bool {
        let relevance = session.relevance();
        let has_changed = self.relevance.replace(relevance) != Some(relevance);
        if has_changed {
            options::show_only(frontend, relevance);
        }
        has_changed
    }

    pub fn update(&mut self, frontend: Frontend, session: &Session) {
        self.update_options(frontend, session);
        let layout = session.pad_layout();
        if std::mem::replace(&mut self.layout, layout) != layout {
            ports::describe_buttons(frontend, &layout);
        }
        let is_lit = session.drive_led();
        match self.drive_led.replace(is_lit) {
            None => self.set_leds(&[(POWER_LED, true), (DRIVE_LED, is_lit)]),
            Some(was_lit) if was_lit != is_lit => self.set_leds(&[(DRIVE_LED, is_lit)]),
            Some(_) => {}
        }
    }

    pub fn switch_off(&self) {
        self.set_leds(&[(POWER_LED, false), (DRIVE_LED, false)]);
    }

    fn set_leds(&self, leds: &[(c_int, bool)]) {
        if let Some(set_led) = self.set_led {
            for &(led, is_lit) in leds {
                // SAFETY: it takes no pointer.
                unsafe { set_led(led, is_lit.into()) };
            }
        }
    }
}
