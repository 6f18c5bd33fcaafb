//! The variants of the chip.

use zerocopy::{FromZeros, Immutable, IntoBytes, KnownLayout};

/// The television standard, which sets the size of the raster and the machine's clock.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromZeros, IntoBytes, Immutable, KnownLayout,
)]
#[cfg_attr(test, derive(Fields))]
#[repr(u8)]
pub enum Standard {
    /// 6569 and 8565.
    #[default]
    Pal,
    /// 6567R8 and 8562.
    Ntsc,
    /// 6567R56A.
    NtscOld,
    /// 6572, for PAL-N.
    Drean,
}

/// The process that the chip was made in, which shifts some effects by a pixel or a cycle.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromZeros, IntoBytes, Immutable, KnownLayout,
)]
#[cfg_attr(test, derive(Fields))]
#[repr(u8)]
pub enum Revision {
    /// NMOS: 6569 and 6567.
    #[default]
    Old,
    /// HMOS: 8565 and 8562.
    New,
}

/// The position at which the X counter is zero.
pub const X_ORIGIN: usize = 24;
/// With 65 cycles the counter goes through the eight values below this one twice.
const X_AFTER_REPEAT: usize = 0x188;

/// The figures of a [`Standard`].
struct Timing {
    clock_hz: u32,
    mains_hz: u8,
    line_cycles: u8,
    lines: u16,
    /// The raster line at the top of the picture.
    first_picture_line: u16,
    picture_height: u16,
    /// The cycle of sprite 0's pointer fetch.
    first_sprite_cycle: u8,
}

const PAL: Timing = Timing {
    clock_hz: 985_248,
    mains_hz: 50,
    line_cycles: 63,
    lines: 312,
    first_picture_line: 16,
    picture_height: 272,
    first_sprite_cycle: 58,
};
const NTSC: Timing = Timing {
    clock_hz: 1_022_727,
    mains_hz: 60,
    line_cycles: 65,
    lines: 263,
    first_picture_line: 28,
    picture_height: 247,
    first_sprite_cycle: 59,
};
const NTSC_OLD: Timing = Timing {
    line_cycles: 64,
    lines: 262,
    ..NTSC
};
const DREAN: Timing = Timing {
    clock_hz: 1_023_440,
    line_cycles: 65,
    first_sprite_cycle: 59,
    ..PAL
};

impl Standard {
    /// A table, where a `match` would put a jump into every row.
    const fn timing(self) -> &'static Timing {
        &[PAL, NTSC, NTSC_OLD, DREAN][self as usize]
    }

    #[must_use]
    pub const fn clock_hz(self) -> u32 {
        self.timing().clock_hz
    }

    #[must_use]
    pub const fn mains_hz(self) -> u32 {
        self.timing().mains_hz as u32
    }

    #[must_use]
    pub const fn cycles_per_frame(self) -> u32 {
        (self.line_cycles() * self.lines()) as u32
    }

    #[must_use]
    pub const fn picture_height(self) -> usize {
        self.timing().picture_height as usize
    }

    #[must_use]
    pub const fn is_ntsc(self) -> bool {
        matches!(self, Self::Ntsc | Self::NtscOld)
    }

    #[must_use]
    pub const fn line_cycles(self) -> usize {
        self.timing().line_cycles as usize
    }

    #[must_use]
    pub const fn lines(self) -> usize {
        self.timing().lines as usize
    }

    /// The raster line at the top of the picture.
    #[must_use]
    pub const fn first_picture_line(self) -> usize {
        self.timing().first_picture_line as usize
    }

    /// A frame begins in vertical blank, once the last picture is complete and line 0 is over, so
    /// that what a program does at the top of the raster goes with the picture before it.
    pub(super) const fn first_line_of_frame(self) -> u16 {
        (self.first_picture_line() + self.picture_height()).saturating_sub(self.lines()) as u16 + 1
    }

    /// The line of the picture that a raster line is seen in. NTSC's runs past raster line 0.
    pub(super) fn picture_line(self, raster_line: u16) -> Option<usize> {
        let (line, first) = (usize::from(raster_line), self.first_picture_line());
        let line = if line < first {
            line + self.lines()
        } else {
            line
        } - first;
        (line < self.picture_height()).then_some(line)
    }

    /// The cycle of sprite 0's pointer fetch.
    pub(super) const fn first_sprite_cycle(self) -> usize {
        self.timing().first_sprite_cycle as usize
    }

    /// The cycle in which sprites are switched on and off for the next line.
    pub(super) const fn sprite_display_cycle(self) -> usize {
        if self.repeats_x() { 59 } else { 58 }
    }

    const fn repeats_x(self) -> bool {
        self.line_cycles() == 65
    }

    /// The X counter at a position.
    pub(super) fn x_at(self, position: usize) -> usize {
        let length = 8 * self.line_cycles();
        let x = (position + length - X_ORIGIN) % length;
        if self.repeats_x() && x >= X_AFTER_REPEAT {
            x - 8
        } else {
            x
        }
    }

    /// The first position from `start` on at which the X counter is `x`, if the row has one.
    pub(super) fn position_of_x(self, x: usize, start: usize) -> Option<usize> {
        let length = 8 * self.line_cycles();
        let mut position = x + X_ORIGIN;
        if self.repeats_x() && (x >= X_AFTER_REPEAT || x >= X_AFTER_REPEAT - 8 && position < start)
        {
            position += 8;
        }
        if position >= length {
            position -= length;
        }
        (x < length && position >= start).then_some(position)
    }
}
