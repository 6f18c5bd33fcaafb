//! The processor's reads and writes. Each brings up only those stages that it concerns.

use super::interrupts::Cause;
use super::registers::{Control, Control2, Registers, SpriteShapes};

use super::{FIRST_CYCLE, FIRST_SPRITE_START, Revision, Screen, Vic, Wiring, position_of};
use crate::chips::Cycle;

const LAST_SPRITE_POSITION: u8 = 0x0F;
const SPRITE_X_HIGH: u8 = 0x10;
const CONTROL: u8 = 0x11;
const RASTER: u8 = 0x12;
const LIGHT_PEN_X: u8 = 0x13;
const LIGHT_PEN_Y: u8 = 0x14;
const SPRITE_ENABLE: u8 = 0x15;
const CONTROL_2: u8 = 0x16;
const SPRITE_Y_EXPAND: u8 = 0x17;
const MEMORY_POINTERS: u8 = 0x18;
const INTERRUPT_LATCH: u8 = 0x19;
const INTERRUPT_ENABLE: u8 = 0x1A;
const SPRITE_PRIORITY: u8 = 0x1B;
const SPRITE_MULTICOLOUR: u8 = 0x1C;
const SPRITE_X_EXPAND: u8 = 0x1D;
const SPRITE_COLLISIONS: u8 = 0x1E;
const GRAPHICS_COLLISIONS: u8 = 0x1F;
const FIRST_COLOUR: u8 = 0x20;
const LAST_COLOUR: u8 = 0x2E;

/// The registers that show the raster counter.
#[derive(Clone, Copy)]
pub enum BeamRegister {
    Control,
    Raster,
}

impl BeamRegister {
    #[inline(always)]
    #[must_use]
    pub fn at(register: u8) -> Option<Self> {
        match register {
            CONTROL => Some(Self::Control),
            RASTER => Some(Self::Raster),
            _ => None,
        }
    }
}

impl SpriteShapes {
    /// One of the registers that shape sprites.
    fn register(&mut self, register: u8) -> &mut u8 {
        match register {
            SPRITE_X_HIGH => &mut self.x_high,
            SPRITE_PRIORITY => &mut self.behind,
            SPRITE_MULTICOLOUR => &mut self.multicolour,
            SPRITE_X_EXPAND => &mut self.x_expand,
            _ => &mut self.x_low[usize::from(register / 2)],
        }
    }
}

impl Registers {
    /// One of those that decide what is fetched and when, or how it looks.
    fn control_register(&mut self, register: u8) -> &mut u8 {
        match register {
            CONTROL => &mut self.control.0,
            RASTER => &mut self.raster_compare,
            CONTROL_2 => &mut self.control2.0,
            _ => &mut self.memory_pointers,
        }
    }
}

impl Vic {
    /// Whether a read of `register` can bring the deadline forward.
    #[must_use]
    pub fn is_collision(register: u8) -> bool {
        matches!(register, SPRITE_COLLISIONS | GRAPHICS_COLLISIONS)
    }

    /// Whether a write to `register` leaves the deadline as it was.
    #[must_use]
    pub fn is_colour(register: u8) -> bool {
        register >= FIRST_COLOUR
    }

    /// Whether the latest write, which was to `register`, can have moved the stalls.
    #[must_use]
    pub fn has_moved_stalls(&self, register: u8) -> bool {
        let is_y = register <= LAST_SPRITE_POSITION && !register.is_multiple_of(2);
        is_y || matches!(register, SPRITE_ENABLE | SPRITE_Y_EXPAND) || self.control_written
    }

    /// Whether it can move the [fetched addresses](Self::graphics_addresses).
    #[must_use]
    pub fn moves_graphics(register: u8) -> bool {
        matches!(register, CONTROL | MEMORY_POINTERS)
    }

    /// Starts a picture, or a frame without one.
    pub fn begin_frame(&self, screen: &mut Screen, is_on: bool) {
        screen.begin_frame(self.registers.colours.map(|colour| colour & 0x0F), is_on);
    }

    /// Brings the chip into the row of the cycle after `cycle`, and gives that cycle's number.
    #[inline(always)]
    fn enter_row(&mut self, cycle: Cycle, wiring: &mut Wiring) -> usize {
        if !self.is_in_row(cycle) {
            self.run_until(self.start_of_row(cycle + 1) - 1, wiring);
        }
        self.cycle_after(cycle)
    }

    /// Runs until a `cycle` of this row, unless no sprite can start and no line can be compared on
    /// the way there.
    #[inline(always)]
    fn run_comparisons_until(&mut self, cycle: Cycle, wiring: &mut Wiring) {
        let is_clear = self.cycle_after(cycle) <= FIRST_SPRITE_START
            || self.next_cycle() > self.turn_of_line();
        if !is_clear || self.control_written || self.light_pen.is_due() || !wiring.shortcuts {
            self.run_until(cycle, wiring);
        }
    }

    #[inline(always)]
    fn is_in_row(&self, cycle: Cycle) -> bool {
        cycle + 1 < self.clock_at(1, FIRST_CYCLE)
    }

    #[inline(always)]
    fn cycle_after(&self, cycle: Cycle) -> usize {
        FIRST_CYCLE + (cycle + 1 - self.row_start) as usize
    }

    /// Runs until `cycle`, with pixels if they could still cause an interrupt.
    pub fn latch_interrupts_until(&mut self, cycle: Cycle, wiring: &mut Wiring) {
        self.run_until(cycle, wiring);
        self.latch_collisions_until(cycle, Cause::empty(), wiring);
    }

    /// Sets the flags that the enabled interrupts and some `others` have by a `cycle` of this row.
    fn latch_until(&mut self, cycle: Cycle, others: Cause, wiring: &mut Wiring) {
        self.run_comparisons_until(cycle, wiring);
        self.latch_collisions_until(cycle, others, wiring);
    }

    #[inline(always)]
    fn latch_collisions_until(&mut self, cycle: Cycle, others: Cause, wiring: &mut Wiring) {
        let (pixels, causes) = (&self.sprite_pixels, self.interrupts.enabled | others);
        if pixels.first_collisions().intersects(causes) && pixels.live != 0 {
            self.draw_until(cycle, wiring);
        }
    }

    pub fn read(&mut self, cycle: Cycle, register: u8, wiring: &mut Wiring) -> u8 {
        let next_cycle = self.enter_row(cycle, wiring);
        match register {
            LIGHT_PEN_X | LIGHT_PEN_Y => self.run_until(cycle, wiring),
            INTERRUPT_LATCH => self.latch_until(cycle, !self.interrupts.latched, wiring),
            SPRITE_COLLISIONS | GRAPHICS_COLLISIONS => self.draw_until(cycle, wiring),
            _ => {}
        }
        let value = self.answer(next_cycle, register);
        if Self::is_collision(register) {
            let index = usize::from(register - SPRITE_COLLISIONS);
            self.sprite_pixels
                .clear_collisions(index, position_of(next_cycle));
        }
        value
    }

    /// Stands for [`Self::read`] where a program waits for a line, and the chip need not run.
    #[inline(always)]
    pub fn read_beam(&mut self, cycle: Cycle, register: BeamRegister) -> Option<u8> {
        match register {
            _ if !self.is_in_row(cycle) => None,
            BeamRegister::Raster => Some(self.answer(self.cycle_after(cycle), RASTER)),
            BeamRegister::Control => Some(self.answer(self.cycle_after(cycle), CONTROL)),
        }
    }

    /// What such a read would give in `line`.
    #[must_use]
    pub fn peek_in_line(&self, register: BeamRegister, line: u16) -> u8 {
        match register {
            BeamRegister::Raster => self.value_of(RASTER, line),
            BeamRegister::Control => self.value_of(CONTROL, line),
        }
    }

    #[inline(always)]
    fn answer(&mut self, next_cycle: usize, register: u8) -> u8 {
        let value = self.value_of(register, self.line_before(next_cycle));
        self.sprite_dma
            .overhear(self.standard, next_cycle - 1, value);
        value
    }

    /// What a read would give in the cycle that the chip has run until.
    #[must_use]
    pub fn peek(&self, register: u8) -> u8 {
        self.value_of(register, self.line())
    }

    /// Bits that do not exist read as ones.
    #[inline(always)]
    fn value_of(&self, register: u8, line: u16) -> u8 {
        let (registers, shapes) = (&self.registers, &self.registers.sprite_shapes);
        let [line_low, line_high] = line.to_le_bytes();
        match register {
            ..=LAST_SPRITE_POSITION => [&shapes.x_low, &registers.sprite_y]
                [usize::from(register % 2)][usize::from(register / 2)],
            SPRITE_X_HIGH => shapes.x_high,
            CONTROL => (registers.control - Control::RST8).bits() | line_high << 7,
            RASTER => line_low,
            LIGHT_PEN_X => self.light_pen.x,
            LIGHT_PEN_Y => self.light_pen.y,
            SPRITE_ENABLE => registers.sprite_enable,
            CONTROL_2 => registers.control2.bits() | 0xC0,
            SPRITE_Y_EXPAND => registers.sprite_y_expand,
            MEMORY_POINTERS => registers.memory_pointers | 0x01,
            INTERRUPT_LATCH => self.interrupts.read_latch() | 0x70,
            INTERRUPT_ENABLE => self.interrupts.enabled.bits() | 0xF0,
            SPRITE_PRIORITY => shapes.behind,
            SPRITE_MULTICOLOUR => shapes.multicolour,
            SPRITE_X_EXPAND => shapes.x_expand,
            SPRITE_COLLISIONS => self.sprite_pixels.collisions[0],
            GRAPHICS_COLLISIONS => self.sprite_pixels.collisions[1],
            FIRST_COLOUR..=LAST_COLOUR => {
                registers.colours[usize::from(register - FIRST_COLOUR)] | 0xF0
            }
            _ => 0xFF,
        }
    }

    pub fn write(&mut self, cycle: Cycle, register: u8, value: u8, wiring: &mut Wiring) {
        let next_cycle = self.enter_row(cycle, wiring);
        self.sprite_dma
            .overhear(self.standard, next_cycle - 1, value);
        match register {
            FIRST_COLOUR..=LAST_COLOUR => {
                let (index, colour) = (register - FIRST_COLOUR, value & 0x0F);
                let old =
                    std::mem::replace(&mut self.registers.colours[usize::from(index)], colour);
                // The later chips show a grey dot even where the colour stays.
                if old != colour || self.revision == Revision::New {
                    (wiring.screen).change_colour(position_of(next_cycle) + 1, index, colour);
                }
            }
            INTERRUPT_LATCH => {
                let causes = Cause::from_bits_truncate(value);
                self.latch_until(cycle, causes, wiring);
                self.interrupts.acknowledge(causes, cycle);
            }
            INTERRUPT_ENABLE => {
                let causes = Cause::from_bits_truncate(value);
                self.latch_until(cycle, causes, wiring);
                self.interrupts.enable(causes, cycle);
            }
            _ => self.write_setting(cycle, register, value, wiring),
        }
    }

    /// A register that shapes sprites is written. A sprite that shows no pixels takes that up at
    /// once, since nothing can tell when it does.
    fn reshape(&mut self, cycle: Cycle, register: u8, value: u8, wiring: &mut Wiring) {
        let changed = *self.registers.sprite_shapes.register(register) ^ value;
        let sprites = match register {
            ..=LAST_SPRITE_POSITION => u8::from(changed != 0) << (register / 2),
            _ => changed,
        };
        if self.sprite_pixels.live & sprites != 0 || self.pixels_settling {
            self.draw_until(cycle, wiring);
        }
        *self.registers.sprite_shapes.register(register) = value;
        if self.sprite_pixels.live & sprites != 0 {
            self.pixels_settling = true;
        } else {
            *self.sprite_pixels.shapes.register(register) ^= changed;
        }
    }

    fn write_setting(&mut self, cycle: Cycle, register: u8, value: u8, wiring: &mut Wiring) {
        self.run_comparisons_until(cycle, wiring);
        match register {
            ..=LAST_SPRITE_POSITION if register % 2 == 1 => {
                self.registers.sprite_y[usize::from(register / 2)] = value;
            }
            SPRITE_ENABLE => self.registers.sprite_enable = value,
            SPRITE_Y_EXPAND => {
                self.run_until(cycle, wiring);
                self.registers.sprite_y_expand = value;
                self.sprite_dma.set_y_expand(value, self.next_cycle() - 1);
            }
            ..=SPRITE_X_HIGH | SPRITE_PRIORITY..=SPRITE_X_EXPAND => {
                self.reshape(cycle, register, value, wiring);
            }
            CONTROL | RASTER | CONTROL_2 | MEMORY_POINTERS => {
                self.write_control(cycle, register, value, wiring);
            }
            _ => {}
        }
    }

    fn write_control(&mut self, cycle: Cycle, register: u8, value: u8, wiring: &mut Wiring) {
        let changed = *self.registers.control_register(register) ^ value;
        let (changes_picture, changes_mode) = match register {
            CONTROL => (
                changed & !Control::RST8.bits(),
                changed & (Control::ECM | Control::BMM).bits(),
            ),
            RASTER => (0, 0),
            CONTROL_2 => (changed, changed & Control2::MCM.bits()),
            _ => (changed, 0),
        };
        if changes_picture != 0 {
            self.run_until(cycle, wiring);
        }
        if changes_mode != 0 {
            self.draw(wiring);
            self.pixels_settling = true;
        }
        // Where the chip has not been run, it has no comparison to make before `cycle`.
        *self.registers.control_register(register) = value;
        if !matches!(register, CONTROL | RASTER) {
            return;
        }
        if changes_picture == 0
            && !self.control_written
            && self.misses_compare_line(self.cycle_after(cycle))
        {
            (self.raster.matches, self.fetcher.earlier_control) = (false, self.registers.control);
        } else {
            self.run_until(cycle, wiring);
            self.control_written = true;
        }
    }
}
