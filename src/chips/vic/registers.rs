//! The registers that only the processor changes.

use bitflags::bitflags;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::lanes::{bits_of_equal, bits_of_less};

/// The registers, by the low six bits of their address.
pub mod number {
    pub const LAST_SPRITE_POSITION: u8 = 0x0F;
    pub const SPRITE_X_HIGH: u8 = 0x10;
    pub const CONTROL: u8 = 0x11;
    pub const RASTER: u8 = 0x12;
    pub const LIGHT_PEN_X: u8 = 0x13;
    pub const LIGHT_PEN_Y: u8 = 0x14;
    pub const SPRITE_ENABLE: u8 = 0x15;
    pub const CONTROL_2: u8 = 0x16;
    pub const SPRITE_Y_EXPAND: u8 = 0x17;
    pub const MEMORY_POINTERS: u8 = 0x18;
    pub const INTERRUPT_LATCH: u8 = 0x19;
    pub const INTERRUPT_ENABLE: u8 = 0x1A;
    pub const SPRITE_PRIORITY: u8 = 0x1B;
    pub const SPRITE_MULTICOLOUR: u8 = 0x1C;
    pub const SPRITE_X_EXPAND: u8 = 0x1D;
    pub const SPRITE_COLLISIONS: u8 = 0x1E;
    pub const GRAPHICS_COLLISIONS: u8 = 0x1F;
    pub const FIRST_COLOUR: u8 = 0x20;
    pub const LAST_COLOUR: u8 = 0x2E;
}

/// $D011.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
pub struct Control(pub u8);

/// $D016.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
pub struct Control2(pub u8);

/// The three mode bits together, each where its register has it.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(transparent)]
pub struct Mode(u8);

bitflags! {
    impl Control: u8 {
        const YSCROLL = 0x07;
        const RSEL = 0x08;
        const DEN = 0x10;
        const BMM = 0x20;
        const ECM = 0x40;
        const RST8 = 0x80;
    }

    impl Control2: u8 {
        const XSCROLL = 0x07;
        const CSEL = 0x08;
        const MCM = 0x10;
    }

    impl Mode: u8 {
        const MCM = Control2::MCM.bits();
        const BMM = Control::BMM.bits();
        const ECM = Control::ECM.bits();
    }
}

/// The registers that shape the sprites' pixels, each but `x_low` with a bit for every sprite.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct SpriteShapes {
    pub x_low: [u8; 8],
    pub x_high: u8,
    pub behind: u8,
    pub multicolour: u8,
    pub x_expand: u8,
}

impl SpriteShapes {
    /// Whether they differ in X at most.
    pub fn look_like(&self, other: &Self) -> bool {
        let look = |shapes: &Self| [shapes.behind, shapes.multicolour, shapes.x_expand];
        look(self) == look(other)
    }

    /// The sprites whose X is less than one below 512.
    #[inline(always)]
    pub fn left_of(&self, x: usize) -> u8 {
        let by_low_byte = bits_of_less(self.x_low, x as u8);
        if x > 0xFF {
            by_low_byte | !self.x_high
        } else {
            by_low_byte & !self.x_high
        }
    }

    pub fn x(&self, sprite: usize) -> usize {
        usize::from(self.x_low[sprite]) | usize::from(self.x_high >> sprite & 1) << 8
    }
}

#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Registers {
    pub sprite_shapes: SpriteShapes,
    pub sprite_y: [u8; 8],
    pub sprite_enable: u8,
    pub sprite_y_expand: u8,
    pub control: Control,
    pub control2: Control2,
    pub raster_compare: u8,
    pub memory_pointers: u8,
    /// $D020 to $D02E, and one to fill a vector.
    pub colours: [u8; 16],
}

impl Registers {
    pub fn x_scroll(&self) -> u8 {
        (self.control2 & Control2::XSCROLL).bits()
    }

    pub fn y_scroll(&self) -> u16 {
        (self.control & Control::YSCROLL).bits().into()
    }

    /// The first line from `line` on whose low bits equal YSCROLL, as a bad line's do.
    pub fn scrolled_line_from(&self, line: u16) -> u16 {
        line + (self.y_scroll().wrapping_sub(line) & 7)
    }

    pub fn mode(&self) -> Mode {
        let from_control = self.control & (Control::ECM | Control::BMM);
        Mode(from_control.bits() | (self.control2 & Control2::MCM).bits())
    }

    pub fn compare_line(&self) -> u16 {
        u16::from_le_bytes([
            self.raster_compare,
            self.control.contains(Control::RST8).into(),
        ])
    }

    pub fn matrix_base(&self) -> u16 {
        u16::from(self.memory_pointers & 0xF0) << 6
    }

    pub fn character_base(&self) -> u16 {
        u16::from(self.memory_pointers & 0x0E) << 10
    }

    pub fn bitmap_base(&self) -> u16 {
        u16::from(self.memory_pointers & 0x08) << 10
    }

    /// The enabled sprites whose Y is the low byte of `line`.
    pub fn sprites_starting(&self, line: u16) -> u8 {
        bits_of_equal(self.sprite_y, line as u8) & self.sprite_enable
    }
}

/// The numbers of the sprites in a mask, lowest first.
pub fn each_sprite(mut sprites: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let sprite = (sprites != 0).then(|| sprites.trailing_zeros() as usize & 7);
        sprites &= sprites.wrapping_sub(1);
        sprite
    })
}
