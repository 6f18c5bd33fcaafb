//! The cursor of the list from which a player chooses what to start.

use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::holder::Holder;
use super::pad::{Buttons, Presses};

/// How many lines are shown at once.
pub const PAGE: u16 = 12;
const CLOSING: Buttons = Buttons::A.union(Buttons::SELECT).union(Buttons::START);

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct StartMenu {
    player: Holder,
    line: U16,
    /// 0 after a press, until they have been counted again.
    lines: U16,
}

impl StartMenu {
    pub fn open(player: u8) -> Self {
        Self {
            player: Holder::new(player),
            ..Self::default()
        }
    }

    pub fn player(self) -> Option<usize> {
        self.player.number()
    }

    pub fn line(self) -> usize {
        self.line.get().into()
    }

    pub fn needs_length(self) -> bool {
        self.lines == 0
    }

    pub fn set_length(&mut self, lines: usize) {
        self.lines = u16::try_from(lines).unwrap_or(u16::MAX).into();
    }

    /// Gives the line that has been chosen, and then closes.
    pub fn read(&mut self, presses: Presses) -> Option<usize> {
        let (line, last) = (self.line.get(), self.lines.get().saturating_sub(1));
        self.line.set(match presses.new {
            Buttons::UP => line.checked_sub(1).unwrap_or(last),
            Buttons::DOWN if line >= last => 0,
            Buttons::DOWN => line + 1,
            Buttons::LEFT => line.saturating_sub(PAGE),
            Buttons::RIGHT => line.saturating_add(PAGE).min(last),
            _ => line,
        });
        if !presses.new.is_empty() {
            self.lines = U16::ZERO;
        }
        if presses.new.intersects(CLOSING | Buttons::B) {
            self.player = Holder::NOBODY;
        }
        presses.new.contains(Buttons::B).then(|| self.line())
    }
}
