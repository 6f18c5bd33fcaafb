//! The border unit: a flip-flop that covers everything, and one that keeps it from opening.

use std::ops::Range;

use zerocopy::{FromZeros, Immutable, IntoBytes, KnownLayout};

use super::position_of;
use super::registers::{Control, Control2, Registers};

/// A place where the border opens or closes.
struct Edge {
    compared_in: usize,
    position: u16,
}

impl Edge {
    /// The 40-column edges follow the cycle of their comparison.
    const fn wide(cycle: usize) -> Self {
        Self {
            compared_in: cycle,
            position: position_of(cycle + 1) as u16,
        }
    }

    /// The 38-column edges come with its last pixel.
    const fn narrow(cycle: usize) -> Self {
        Self {
            compared_in: cycle,
            position: position_of(cycle) as u16 + 7,
        }
    }
}

const EDGES_40_COLUMNS: [Edge; 2] = [Edge::wide(17), Edge::wide(57)];
const EDGES_38_COLUMNS: [Edge; 2] = [Edge::narrow(18), Edge::narrow(56)];
const LINES_25_ROWS: Range<u16> = 51..251;
const LINES_24_ROWS: Range<u16> = 55..247;
/// No border begins or ends in these, and neither do the bad lines.
pub const MIDDLE_LINES: Range<u16> = LINES_24_ROWS.start + 1..LINES_24_ROWS.end;
const NOT_IN_THIS_ROW: u16 = u16::MAX;

#[derive(Clone, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Border {
    opened_at: u16,
    closed_at: u16,
    main: bool,
    /// Also blanks the graphics.
    pub vertical: bool,
    /// The bottom line was seen: `vertical` follows at the left edge or in the next line.
    bottom_reached: bool,
    spare: u8,
}

impl Border {
    pub const CLOSED: Self = Self {
        opened_at: NOT_IN_THIS_ROW,
        closed_at: NOT_IN_THIS_ROW,
        main: true,
        vertical: true,
        bottom_reached: true,
        spare: 0,
    };

    /// The positions of the row that the border has not covered.
    pub fn window(&self) -> Range<usize> {
        self.opened_at.into()..self.closed_at.into()
    }

    /// Until a line in which the display may begin.
    pub fn stays_closed(&self) -> bool {
        self.main && self.vertical && self.bottom_reached
    }

    /// In one of the [`MIDDLE_LINES`], from the row's start: where it will open and close, if it does.
    #[inline(always)]
    pub fn usual_window(&self, registers: &Registers) -> Option<Range<usize>> {
        let [left, right] = Self::edges(registers);
        (self.main && !self.vertical && !self.bottom_reached)
            .then(|| left.position.into()..right.position.into())
    }

    #[inline(always)]
    fn edges(registers: &Registers) -> [Edge; 2] {
        if registers.control2.contains(Control2::CSEL) {
            EDGES_40_COLUMNS
        } else {
            EDGES_38_COLUMNS
        }
    }

    pub fn is_about_to_close(&self, cycle: usize) -> bool {
        self.bottom_reached != self.vertical && cycle <= EDGES_38_COLUMNS[0].compared_in
    }

    pub fn begin_row(&mut self) {
        self.opened_at = if self.main { NOT_IN_THIS_ROW } else { 0 };
        self.closed_at = NOT_IN_THIS_ROW;
    }

    pub fn begin_line(&mut self, registers: &Registers, line: u16) {
        self.compare_line(registers, line);
        self.begin_middle_line();
    }

    pub fn begin_middle_line(&mut self) {
        self.vertical = self.bottom_reached;
    }

    pub fn compare_line(&mut self, registers: &Registers, line: u16) {
        let lines = Self::lines(registers);
        if line == lines.start && registers.control.contains(Control::DEN) {
            (self.vertical, self.bottom_reached) = (false, false);
        }
        self.bottom_reached |= line == lines.end;
    }

    fn lines(registers: &Registers) -> Range<u16> {
        if registers.control.contains(Control::RSEL) {
            LINES_25_ROWS
        } else {
            LINES_24_ROWS
        }
    }

    /// An edge that CSEL moves away from just in time is missed, which opens the side border.
    #[inline(always)]
    pub fn run_horizontal(&mut self, span: &Range<usize>, registers: &Registers, line: u16) {
        let [left, right] = Self::edges(registers);
        if span.contains(&left.compared_in) {
            self.bottom_reached |= line == Self::lines(registers).end;
            self.vertical = self.bottom_reached;
            if self.main && !self.vertical {
                (self.main, self.opened_at) = (false, left.position);
            }
        }
        if span.contains(&right.compared_in) && !self.main {
            (self.main, self.closed_at) = (true, right.position);
        }
    }
}
