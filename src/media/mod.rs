//! Files turned into values. Nothing here emulates.

pub mod crt;
pub mod disk;
pub mod format;
pub mod listing;
pub mod m3u;
pub mod prg;
pub mod sets;
pub mod sid;
pub mod song_lengths;
pub mod t64;
pub mod tags;
pub mod tap;
pub mod thec64;
pub mod vpl;
