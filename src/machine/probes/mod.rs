//! What `play` may know of what the program does. The probes only listen: nothing in the machine
//! depends on them.

mod activity;
mod stick_watch;

use crate::chips::mos6502::Watcher;
pub use activity::Activity;
pub use stick_watch::{StickReads, StickWatch};

/// How a program may end up in a fresh BASIC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    Break,
    /// A jump to the built-in KERNAL's.
    Reset,
}

#[derive(Default)]
pub struct Probes {
    pub activity: Activity,
    /// The one probe that is saved, since it listens across frames.
    pub stick_watch: StickWatch,
    pub debug_write: Option<u8>,
    pub stray_entry: Option<u16>,
    pub restart: Option<Restart>,
    pub watcher: Option<Watcher>,
}
