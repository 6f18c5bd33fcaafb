//! The processor's reads, and how far the chip must run for an access. Each brings up only those
//! stages that it concerns.

use super::interrupts::Cause;
use super::registers::Control;
use super::registers::number::{
    CONTROL, CONTROL_2, FIRST_COLOUR, GRAPHICS_COLLISIONS, INTERRUPT_ENABLE, INTERRUPT_LATCH,
    LAST_COLOUR, LAST_SPRITE_POSITION, LIGHT_PEN_X, LIGHT_PEN_Y, MEMORY_POINTERS, RASTER,
    SPRITE_COLLISIONS, SPRITE_ENABLE, SPRITE_MULTICOLOUR, SPRITE_PRIORITY, SPRITE_X_EXPAND,
    SPRITE_X_HIGH, SPRITE_Y_EXPAND,
};
use super::{FIRST_CYCLE, FIRST_SPRITE_START, Vic, Wiring, position_of};
use crate::chips::Cycle;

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

impl Vic {
    /// Whether a read of `register` can bring the deadline forward.
    #[must_use]
    pub fn is_collision(register: u8) -> bool {
        matches!(register, SPRITE_COLLISIONS | GRAPHICS_COLLISIONS)
    }

    /// Brings the chip into the row of the cycle after `cycle`, and gives that cycle's number.
    #[inline(always)]
    pub(super) fn enter_row(&mut self, cycle: Cycle, wiring: &mut Wiring) -> usize {
        if !self.is_in_row(cycle) {
            self.run_until(self.start_of_row(cycle + 1) - 1, wiring);
        }
        self.cycle_after(cycle)
    }

    /// Runs until a `cycle` of this row, unless no sprite can start and no line can be compared on
    /// the way there.
    #[inline(always)]
    pub(super) fn run_comparisons_until(&mut self, cycle: Cycle, wiring: &mut Wiring) {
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
    pub(super) fn cycle_after(&self, cycle: Cycle) -> usize {
        FIRST_CYCLE + (cycle + 1 - self.row_start) as usize
    }

    /// Runs until `cycle`, with pixels if they could still cause an interrupt.
    pub fn latch_interrupts_until(&mut self, cycle: Cycle, wiring: &mut Wiring) {
        self.run_until(cycle, wiring);
        self.latch_collisions_until(cycle, Cause::empty(), wiring);
    }

    /// Sets the flags that the enabled interrupts and some `others` have by a `cycle` of this row.
    pub(super) fn latch_until(&mut self, cycle: Cycle, others: Cause, wiring: &mut Wiring) {
        self.run_comparisons_until(cycle, wiring);
        self.latch_collisions_until(cycle, others, wiring);
    }

    #[inline(always)]
    fn latch_collisions_until(&mut self, cycle: Cycle, others: Cause, wiring: &mut Wiring) {
        let causes = self.interrupts.enabled | others;
        if self.sprite_pixels.first_collisions().intersects(causes) {
            self.collide_until(cycle, wiring);
        }
    }

    /// Draws until a `cycle` of this row, if sprites may collide on the way. The comparisons up to
    /// there must have been made.
    #[inline(always)]
    fn collide_until(&mut self, cycle: Cycle, wiring: &mut Wiring) {
        let (pixels, drawn) = (&self.sprite_pixels, usize::from(self.drawn));
        let positions = drawn..position_of(self.cycle_after(cycle));
        if !wiring.shortcuts
            || pixels.live != 0 && (self.pixels_settling || pixels.may_show_in(&positions))
        {
            self.draw_until(cycle, wiring);
        }
    }

    pub fn read(&mut self, cycle: Cycle, register: u8, wiring: &mut Wiring) -> u8 {
        let next_cycle = self.enter_row(cycle, wiring);
        match register {
            LIGHT_PEN_X | LIGHT_PEN_Y => self.run_until(cycle, wiring),
            INTERRUPT_LATCH => self.latch_until(cycle, !self.interrupts.latched, wiring),
            SPRITE_COLLISIONS | GRAPHICS_COLLISIONS => {
                self.run_comparisons_until(cycle, wiring);
                self.collide_until(cycle, wiring);
            }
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
}
