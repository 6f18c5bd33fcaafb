//! Whether there is something to watch during a wait: text or a picture that appears, or moves.
//! Stripes, flashing colours, a counter and a bar that grows are not, and nor is what stands still.
//!
//! It is told from the memory that the VIC-II shows, since frames in warp are not drawn.

use zerocopy::little_endian::U16;
use zerocopy::{FromZeros, Immutable, IntoBytes};

use super::Countdown;
use crate::machine::Machine;

const CELLS: usize = 1000;
/// More cells than any counter has must have changed within so many frames of waiting. A bitmap's, which
/// take eight times as long to fill, count twice.
const FEWEST_CELLS: usize = 16;
const RECENT: u8 = 100;
/// Frames. What has appeared stays for the first, and text for as long as it takes to read.
const GLANCE: u16 = 50;
const READING_A_CHARACTER: u16 = 2;
const LONGEST_READING: u16 = 750;
/// Frames. The watch goes on through a pause in the wait, which is longer between the lines of a
/// story, and needs a second frame to compare.
const LONGEST_PAUSE: u8 = 50;
const LONGEST_PAUSE_IN_SHOW: u8 = 250;
const FIRST_LOOK: u8 = 1;
/// Sprites that change in so many frames, with no long pause, are moving.
const FEWEST_STEPS: u8 = 4;
const LONGEST_STEP: u8 = 12;

const VIC: u16 = 0xD000;
const SPRITE_POSITIONS: std::ops::RangeInclusive<u16> = VIC..=0xD010;
const CONTROL_1: u16 = 0xD011;
pub const SPRITE_ENABLE: u16 = 0xD015;
const CONTROL_2: u16 = 0xD016;
const MEMORY_POINTERS: u16 = 0xD018;
const BACKGROUND: u16 = 0xD021;
const COLOUR_RAM: u16 = 0xD800;
const DISPLAY_ENABLE: u8 = 0x10;
const BITMAP_MODE: u8 = 0x20;
const EXTENDED_COLOUR_MODE: u8 = 0x40;
const MULTICOLOUR_MODE: u8 = 0x10;
const SPRITE_POINTERS: usize = 0x3F8;
const BANK_SIZE: usize = 0x4000;

const BLANK: u8 = 0;

/// Eight bits that tell most words apart, and are 0 for 0.
pub fn digest(word: u64) -> u8 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    word.wrapping_mul(GOLDEN_RATIO).to_be_bytes()[0]
}

enum Shapes<'ram> {
    Font { has_both_cases: bool },
    Characters(&'ram [[u8; 8]]),
    Bitmap(&'ram [[u8; 8]]),
}

/// The display as the VIC-II is set up at the end of a frame.
struct Display<'machine> {
    machine: &'machine Machine,
    matrix: &'machine [u8],
    shapes: Shapes<'machine>,
    code_mask: u8,
    is_multicolour: bool,
    background: u8,
}

impl<'machine> Display<'machine> {
    fn of(machine: &'machine Machine) -> Option<Self> {
        let (control, pointers) = (machine.peek_io(CONTROL_1), machine.peek_io(MEMORY_POINTERS));
        let matrix = machine.matrix_address();
        let number = matrix / BANK_SIZE;
        let bank = &machine.ram()[number * BANK_SIZE..][..BANK_SIZE];
        let shapes = match usize::from(pointers & 0x0E) << 10 {
            start if control & BITMAP_MODE != 0 => {
                Shapes::Bitmap(bank[start & 0x2000..].as_chunks().0)
            }
            start @ (0x1000 | 0x1800) if number.is_multiple_of(2) => Shapes::Font {
                has_both_cases: start == 0x1800,
            },
            start => Shapes::Characters(bank[start..].as_chunks().0),
        };
        (control & DISPLAY_ENABLE != 0).then(|| Self {
            machine,
            matrix: &machine.ram()[matrix..],
            shapes,
            code_mask: if control & EXTENDED_COLOUR_MODE == 0 {
                0xFF
            } else {
                0x3F
            },
            is_multicolour: machine.peek_io(CONTROL_2) & MULTICOLOUR_MODE != 0,
            background: machine.peek_io(BACKGROUND) & 0x0F,
        })
    }

    /// A digest of the cell's shape.
    fn shape(&self, cell: usize) -> u8 {
        let code = self.matrix[cell] & self.code_mask;
        match self.shapes {
            Shapes::Font { .. } => code ^ b' ',
            Shapes::Characters(shapes) => digest(u64::from_le_bytes(shapes[usize::from(code)])),
            Shapes::Bitmap(shapes) => digest(u64::from_le_bytes(shapes[cell])),
        }
    }

    /// Loaders use the screen as memory, in the background's colour.
    fn is_hidden(&self, cell: usize) -> bool {
        let colour = self
            .machine
            .peek_io(COLOUR_RAM + u16::try_from(cell).unwrap_or(0));
        let pair = [self.matrix[cell] >> 4, self.matrix[cell] & 0x0F];
        match (&self.shapes, self.is_multicolour) {
            (Shapes::Bitmap(_), false) => pair[0] == pair[1],
            (Shapes::Bitmap(_), true) => pair == [self.background; 2] && colour == self.background,
            (_, is_multicolour) => colour == self.background && !(is_multicolour && colour >= 8),
        }
    }

    /// Whether the cell has a letter, a digit or a stop, as far as can be told.
    fn is_legible(&self, cell: usize) -> bool {
        match (&self.shapes, self.matrix[cell] & self.code_mask) {
            (
                Shapes::Font {
                    has_both_cases: true,
                },
                b'A'..=b'Z',
            ) => true,
            (Shapes::Bitmap(_), _) => false,
            (_, code) => code < 0x40,
        }
    }
}

#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Show {
    watching: Countdown,
    first_look: Countdown,
    moved: Countdown,
    frames_left: U16,
    sprites: u8,
    sprite_step: Countdown,
    sprite_steps: u8,
    shapes: [u8; CELLS],
    recent: [Countdown; CELLS],
}

impl Show {
    pub fn is_on(&self) -> bool {
        self.frames_left > 0 || self.first_look.is_running()
    }

    /// Whether anything has lately, however small.
    pub fn has_moved(&self) -> bool {
        self.moved.is_running()
    }

    pub fn dismiss(&mut self) {
        self.frames_left.set(0);
    }

    pub fn end(&mut self) {
        if self.watching.is_running() {
            *self = Self::new_zeroed();
        }
    }

    pub fn watch(&mut self, machine: &Machine, is_waiting: bool) {
        if !is_waiting && self.watching.0 <= 1 {
            return self.end();
        }
        let begins = !self.watching.is_running();
        let pause = match self.frames_left.get() {
            0 => LONGEST_PAUSE,
            _ => LONGEST_PAUSE_IN_SHOW,
        };
        self.watching.count(is_waiting, pause);
        self.first_look.count(begins, FIRST_LOOK);
        self.moved.count(false, 0);
        let left = self.frames_left.get().saturating_sub(1);
        let Some(display) = Display::of(machine) else {
            return self.frames_left.set(0);
        };
        if begins {
            self.shapes = std::array::from_fn(|cell| display.shape(cell));
        }
        let left = self.watch_cells(&display, left, is_waiting);
        let sprites_move = self.watch_sprites(&display);
        self.frames_left
            .set(if sprites_move { left.max(GLANCE) } else { left });
    }

    /// Gives the frames that are left to see what is there.
    fn watch_cells(&mut self, display: &Display, left: u16, is_waiting: bool) -> u16 {
        let (mut new, mut legible, mut last_shape) = (0_u16, 0, BLANK);
        let (mut recent_cells, mut shown_cells) = (0, 0);
        let is_bitmap = matches!(display.shapes, Shapes::Bitmap(_));
        for (cell, (known, recent)) in self.shapes.iter_mut().zip(&mut self.recent).enumerate() {
            let shape = display.shape(cell);
            let has_changed = shape != *known && (shape == BLANK || !display.is_hidden(cell));
            if has_changed {
                *known = shape;
                self.moved = Countdown(RECENT);
            }
            let appears = has_changed && shape != BLANK;
            if appears || is_waiting {
                recent.count(appears, RECENT);
            }
            // A bar is one character over and over.
            if recent.is_running() && shape != BLANK && (shape != last_shape || is_bitmap) {
                last_shape = shape;
                recent_cells += 1 + usize::from(is_bitmap);
                new += u16::from(appears);
                legible += u16::from(appears && display.is_legible(cell));
            }
            shown_cells += usize::from(*known != BLANK);
        }
        if shown_cells == 0 {
            0
        } else if new == 0 || recent_cells < FEWEST_CELLS {
            left
        } else if legible >= new - new / 4 {
            (left + legible * READING_A_CHARACTER).clamp(GLANCE, LONGEST_READING)
        } else {
            left.max(GLANCE)
        }
    }

    fn watch_sprites(&mut self, display: &Display) -> bool {
        let machine = display.machine;
        let positions = SPRITE_POSITIONS.map(|register| machine.peek_io(register));
        let all = positions.chain(display.matrix[SPRITE_POINTERS..][..8].iter().copied());
        let sprites = match machine.peek_io(SPRITE_ENABLE) {
            0 => 0,
            _ => digest(all.fold(0, |sum: u64, byte| sum.rotate_left(7) ^ u64::from(byte))),
        };
        let steps = std::mem::replace(&mut self.sprites, sprites) != sprites;
        self.sprite_step.count(steps, LONGEST_STEP);
        self.sprite_steps = if self.sprite_step.is_running() {
            self.sprite_steps.saturating_add(steps.into())
        } else {
            0
        };
        if steps && !self.first_look.is_running() {
            self.moved = Countdown(RECENT);
        }
        steps && self.sprite_steps >= FEWEST_STEPS
    }
}
