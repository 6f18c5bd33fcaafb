//! Whose pad a panel has taken.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// A player's number plus one, so that zero is nobody and the panel is closed.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout,
)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
pub struct Holder(u8);

impl Holder {
    pub const NOBODY: Self = Self(0);

    pub fn new(player: u8) -> Self {
        Self(player + 1)
    }

    pub fn number(self) -> Option<usize> {
        usize::from(self.0).checked_sub(1)
    }
}
