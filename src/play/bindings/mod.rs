//! What a button or a key can be bound to.

pub mod action;
pub mod keyboards;
pub mod legends;
