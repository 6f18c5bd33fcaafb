//! What the player is told on screen.

use std::collections::BTreeSet;

const FRAMES_BETWEEN_REPEATS: u16 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// A brief answer to something that the player did.
    Status,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub urgency: Urgency,
    pub text: String,
}

/// Outside the state, so that a replayed frame does not repeat a warning.
#[derive(Default)]
pub(super) struct Notices {
    waiting: Vec<Notice>,
    given: BTreeSet<String>,
    /// The latest of those that come at times, and the frames until it comes again.
    lasting: (String, u16),
}

impl Notices {
    pub fn status(&mut self, text: String) {
        let urgency = Urgency::Status;
        self.waiting.push(Notice { urgency, text });
    }

    pub fn warn(&mut self, text: String) {
        let urgency = Urgency::Warning;
        self.waiting.push(Notice { urgency, text });
    }

    pub fn warn_once(&mut self, text: String) {
        if self.given.insert(text.clone()) {
            self.warn(text);
        }
    }

    /// For what is found anew in every frame.
    pub fn warn_at_times(&mut self, text: String) {
        self.lasting.1 = self.lasting.1.saturating_sub(1);
        if self.lasting.1 == 0 || self.lasting.0 != text {
            self.lasting = (text.clone(), FRAMES_BETWEEN_REPEATS);
            self.warn(text);
        }
    }

    pub fn take(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.waiting)
    }
}
