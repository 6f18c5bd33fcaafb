//! What a player gets beyond the bare machine. A [`Session`] ties it together.

mod autostart;
pub mod bindings;
mod cheats;
pub mod content;
pub mod controls;
mod disk_control;
mod dry_run;
mod enquiry;
pub mod files;
mod firmware;
mod installed;
mod jukebox;
mod kernal;
mod library;
mod moment;
mod motion;
mod netplay;
mod notices;
pub mod options;
mod overlay;
pub mod picture;
pub mod saves;
pub mod savestate;
mod session;
mod sids;
mod start_list;
mod tape_control;
mod warp;
mod write_back;

pub use kernal::{KEY_BUFFER, KEY_COUNT};
pub use netplay::Purpose;
pub use notices::{Notice, Urgency};
pub use session::Session;
