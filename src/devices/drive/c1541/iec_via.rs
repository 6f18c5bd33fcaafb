//! The first VIA. Its port B has the IEC bus and the jumpers, and its CA1 has ATN.

use zerocopy::{FromZeros, Immutable, IntoBytes};

use crate::chips::Cycle;
use crate::chips::via::Via;
use crate::chips::via::register::{DDRB, ORB};
use crate::devices::drive::chassis::Chassis;
use crate::devices::drive::clock::Clock;
use crate::devices::drive::iec_port::Acknowledge;
use crate::devices::iec::Lines;

/// They are on PB5 and PB6.
const JUMPERS_SHIFT: u8 = 5;

#[derive(FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct IecVia {
    pub via: Via,
}

impl IecVia {
    pub fn new(clock: impl Clock, chassis: &mut Chassis) -> Self {
        let new = Self { via: Via::RESET };
        new.drive_bus(0, clock, chassis);
        new
    }

    #[inline(always)]
    fn drive_bus(&self, cycle: Cycle, clock: impl Clock, chassis: &mut Chassis) {
        let port = self.via.port_b();
        chassis.drive_iec(clock.tick(cycle), port, Acknowledge::Xor);
    }

    #[inline(always)]
    pub fn latch_atn(&mut self, cycle: Cycle, clock: impl Clock, chassis: &mut Chassis) {
        let atn = chassis.iec.computer.contains(Lines::ATN);
        if atn != self.via.ca1() {
            chassis.disturb_unless(false);
            if chassis.iec_change(clock) <= cycle {
                self.via.set_ca1(chassis.iec_change(clock), atn, u8::MAX);
            }
        }
    }

    pub fn run_until(&mut self, cycle: Cycle, clock: impl Clock, chassis: &mut Chassis) {
        self.latch_atn(cycle, clock, chassis);
        self.via.run_until(cycle);
    }

    #[inline(always)]
    pub fn read(
        &mut self,
        cycle: Cycle,
        register: u8,
        port_a: u8,
        clock: impl Clock,
        chassis: &mut Chassis,
    ) -> u8 {
        if register != ORB {
            return self.read_other(cycle, register, port_a, clock, chassis);
        }
        let pins = chassis.read_iec(cycle, clock) | chassis.jumpers() << JUMPERS_SHIFT;
        chassis.disturb_unless(self.via.is_steady(ORB));
        self.via.read(cycle, ORB, pins)
    }

    #[inline(never)]
    fn read_other(
        &mut self,
        cycle: Cycle,
        register: u8,
        port_a: u8,
        clock: impl Clock,
        chassis: &mut Chassis,
    ) -> u8 {
        self.latch_atn(cycle, clock, chassis);
        let (value, until) = self.via.read_and_foresee(cycle, register, port_a);
        chassis.expect_change(until);
        chassis.expect_irq(self.via.interrupt_deadline());
        value
    }

    #[inline(always)]
    pub fn write(
        &mut self,
        cycle: Cycle,
        register: u8,
        value: u8,
        clock: impl Clock,
        chassis: &mut Chassis,
    ) {
        if register != ORB {
            return self.write_other(cycle, register, value, clock, chassis);
        }
        chassis.disturb_unless(self.via.holds(ORB, value));
        self.via.write(cycle, ORB, value);
        self.drive_bus(cycle, clock, chassis);
    }

    #[inline(never)]
    fn write_other(
        &mut self,
        cycle: Cycle,
        register: u8,
        value: u8,
        clock: impl Clock,
        chassis: &mut Chassis,
    ) {
        self.latch_atn(cycle, clock, chassis);
        chassis.disturb_unless(self.via.holds(register, value));
        self.via.write(cycle, register, value);
        chassis.expect_irq(self.via.interrupt_deadline());
        if register == DDRB {
            self.drive_bus(cycle, clock, chassis);
        }
    }
}
