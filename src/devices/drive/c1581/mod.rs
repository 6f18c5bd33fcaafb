//! The 1581: a 6502 at 2 MHz, 8 KiB of RAM, a CIA for the IEC bus and a WD1772.

mod mechanism;

use bitflags::bitflags;
use zerocopy::{FromZeros, Immutable, IntoBytes};

use super::chassis::Chassis;
use super::clock::{AT_2_MHZ, Clock, Fixed};
use super::electronics::Electronics;
use super::iec_port::Acknowledge;
use super::{DriveModel, DriveStatus};
use crate::chips::Cycle;
use crate::chips::cia::register::{DDRA, DDRB, PRA, PRB};
use crate::chips::cia::{Cia, Model};
use crate::chips::wd177x::{MICROSECONDS_PER_BYTE, Wd177x};
use crate::devices::iec::Lines;
use crate::state::{Part, Tag};
use mechanism::{Connected, Head};

const ROM_SIZE: usize = 0x8000;
const RAM_SIZE: usize = 0x2000;

const CIA: u16 = 0x4000;
const CONTROLLER: u16 = 0x6000;
const ROM: u16 = 0x8000;

const CLOCK: Fixed<AT_2_MHZ> = Fixed;
const CLOCK_HZ: u32 = 2_000_000;
const CYCLES_PER_BYTE: Cycle = 2 * MICROSECONDS_PER_BYTE;

bitflags! {
    #[derive(Clone, Copy)]
    struct PortA: u8 {
        const SIDE = 0x01;
        const NOT_READY = 0x02;
        const MOTOR_OFF = 0x04;
        const POWER_LED = 0x20;
        const LED = 0x40;
        const SAME_DISK = 0x80;
    }
}

/// On port A: the switches that choose the unit.
const SWITCHES_SHIFT: u8 = 3;

/// On port B: the direction of the C128's fast transfers, and the write-protect sensor.
const FAST_SERIAL_OUT: u8 = 0x20;
const WRITABLE: u8 = 0x40;

#[derive(Clone, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct State {
    cia: Cia,
    controller: Wd177x,
    head: Head,
    atn: bool,
    spare: u8,
}

impl Part for State {
    const TAG: Tag = *b"1581";
}

impl State {
    fn new() -> Self {
        Self {
            // DOS has no use for the clock, which is all that sets the 8520 apart.
            cia: Cia::new(Model::Mos8521, CLOCK_HZ, 50),
            controller: Wd177x::RESET,
            head: Head::default(),
            atn: false,
            spare: 0,
        }
    }
}

#[derive(FromZeros)]
pub struct C1581 {
    state: State,
    memory: [u8; RAM_SIZE + ROM_SIZE],
}

impl C1581 {
    fn port_a(&self) -> PortA {
        PortA::from_bits_retain(self.state.cia.port_a().level)
    }

    /// The controller, run until `cycle`, and what it is connected to.
    fn controller<'a>(
        &'a mut self,
        cycle: Cycle,
        chassis: &'a mut Chassis,
    ) -> (&'a mut Wd177x, Connected<'a>) {
        let port = self.port_a();
        let State {
            controller, head, ..
        } = &mut self.state;
        let side = u8::from(port.contains(PortA::SIDE));
        let mut mechanism = Connected::new(head, chassis, side, !port.contains(PortA::MOTOR_OFF));
        controller.run_until(cycle / CYCLES_PER_BYTE, &mut mechanism);
        (controller, mechanism)
    }

    fn drive_iec(&self, cycle: Cycle, chassis: &mut Chassis) {
        let port = self.state.cia.port_b().level;
        chassis.drive_iec(CLOCK.tick(cycle), port, Acknowledge::And);
    }

    fn read_cia(&mut self, cycle: Cycle, register: u8, chassis: &mut Chassis) -> u8 {
        self.latch_atn(cycle, chassis);
        let value = self.state.cia.read(cycle, register);
        chassis.disturb_unless(self.state.cia.is_plain_port(register));
        match register {
            PRA => {
                let (controller, _) = self.controller(cycle, chassis);
                let is_busy = controller.is_busy();
                chassis.disturb_unless(!is_busy);
                let is_ready = self.status().motor && chassis.seated_disk().is_some();
                let mut pins = PortA::all();
                pins.set(PortA::NOT_READY, !is_ready);
                pins.set(PortA::SAME_DISK, self.state.head.has_same_disk);
                value & (pins.bits() | chassis.jumpers() << SWITCHES_SHIFT)
            }
            PRB => value & (chassis.read_iec(cycle, CLOCK) | FAST_SERIAL_OUT | WRITABLE),
            _ => {
                chassis.expect_irq(self.interrupt_deadline());
                value
            }
        }
    }

    fn write_cia(&mut self, cycle: Cycle, register: u8, value: u8, chassis: &mut Chassis) {
        self.latch_atn(cycle, chassis);
        if let PRA | DDRA = register {
            self.controller(cycle, chassis);
        }
        let ports = |cia: &Cia| (cia.port_a(), cia.port_b());
        let before = ports(&self.state.cia);
        self.state.cia.write(cycle, register, value);
        chassis.disturb_unless(register <= DDRB && before == ports(&self.state.cia));
        chassis.expect_irq(self.interrupt_deadline());
        self.drive_iec(cycle, chassis);
    }

    #[inline(never)]
    fn read_chip(&mut self, cycle: Cycle, address: u16, chassis: &mut Chassis) -> u8 {
        self.step_until(cycle, chassis);
        match address {
            CIA..CONTROLLER => self.read_cia(cycle, address as u8 & 0x0F, chassis),
            CONTROLLER.. => {
                chassis.disturb_unless(false);
                let (controller, mechanism) = self.controller(cycle, chassis);
                controller.read(address as u8 & 3, &mechanism)
            }
            // Nothing answers, and the last byte on the bus was most likely this one.
            _ => address.to_be_bytes()[0],
        }
    }

    #[inline(never)]
    fn write_chip(&mut self, cycle: Cycle, address: u16, value: u8, chassis: &mut Chassis) {
        self.step_until(cycle, chassis);
        match address {
            CIA..CONTROLLER => self.write_cia(cycle, address as u8 & 0x0F, value, chassis),
            CONTROLLER..ROM => {
                chassis.disturb_unless(false);
                self.controller(cycle, chassis)
                    .0
                    .write(address as u8 & 3, value);
            }
            _ => {}
        }
    }
}

impl Electronics for C1581 {
    type State = State;

    const MODEL: DriveModel = DriveModel::C1581;
    const RAM_SIZE: usize = RAM_SIZE;

    fn parts(&self) -> (&State, &[u8]) {
        (&self.state, &self.memory)
    }

    fn parts_mut(&mut self) -> (&mut State, &mut [u8]) {
        (&mut self.state, &mut self.memory)
    }

    fn is_valid(state: &State, now: Cycle) -> bool {
        state.cia.is_valid(now) && state.controller.is_valid(now / CYCLES_PER_BYTE)
    }

    #[inline(always)]
    fn clock_in(_: &State) -> impl Clock + use<> {
        CLOCK
    }

    fn power_on(&mut self, chassis: &mut Chassis) {
        self.state = State::new();
        self.drive_iec(0, chassis);
    }

    #[inline(always)]
    fn read(&mut self, cycle: Cycle, address: u16, chassis: &mut Chassis) -> u8 {
        if usize::from(address) < RAM_SIZE {
            self.memory[usize::from(address)]
        } else if address >= ROM {
            self.memory[RAM_SIZE + usize::from(address - ROM)]
        } else {
            self.read_chip(cycle, address, chassis)
        }
    }

    #[inline(always)]
    fn write(&mut self, cycle: Cycle, address: u16, value: u8, chassis: &mut Chassis) {
        if usize::from(address) < RAM_SIZE {
            self.memory[usize::from(address)] = value;
        } else {
            self.write_chip(cycle, address, value, chassis);
        }
    }

    fn latch_atn(&mut self, cycle: Cycle, chassis: &mut Chassis) {
        let atn = chassis.iec.computer.contains(Lines::ATN);
        if atn != self.state.atn && chassis.iec_change(CLOCK) <= cycle {
            self.state.atn = atn;
            if atn {
                self.state.cia.pulse_flag(chassis.iec_change(CLOCK));
            }
        }
    }

    fn run_until(&mut self, cycle: Cycle, chassis: &mut Chassis) {
        self.latch_atn(cycle, chassis);
        self.state.cia.run_until(cycle);
        self.controller(cycle, chassis);
    }

    fn is_irq_low_in(&self, cycle: Cycle) -> bool {
        self.state.cia.interrupt().is_low_in(cycle)
    }

    fn interrupt_deadline(&self) -> Cycle {
        self.state.cia.interrupt_deadline()
    }

    fn status(&self) -> DriveStatus {
        DriveStatus {
            led: self.port_a().contains(PortA::LED),
            motor: !self.port_a().contains(PortA::MOTOR_OFF),
            track: self.state.head.cylinder.saturating_add(1),
        }
    }
}
