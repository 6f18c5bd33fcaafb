//! The processor's writes.

use super::interrupts::Cause;
use super::registers::number::{
    CONTROL, CONTROL_2, FIRST_COLOUR, INTERRUPT_ENABLE, INTERRUPT_LATCH, LAST_COLOUR,
    LAST_SPRITE_POSITION, MEMORY_POINTERS, RASTER, SPRITE_ENABLE, SPRITE_MULTICOLOUR,
    SPRITE_PRIORITY, SPRITE_X_EXPAND, SPRITE_X_HIGH, SPRITE_Y_EXPAND,
};
use super::registers::{Control, Control2, Registers, SpriteShapes};
use super::{Revision, Vic, Wiring, position_of};
use crate::chips::Cycle;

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
