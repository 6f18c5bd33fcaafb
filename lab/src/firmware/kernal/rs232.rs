//! RS-232 with nothing plugged in. What it receives is driven onto its line from the port itself.

use super::calls::name_file;
use crate::firmware::check::Check;
use crate::firmware::jump_table::{
    CHKIN, CHKOUT, CHROUT, CLOSE, CLRCHN, GETIN, OPEN, READST, SETLFS,
};
use crate::firmware::observation::{Addresses, LOW_RAM, Observation};
use crate::firmware::scene::{INTERRUPT_DISABLE, Scene};

const AWAIT_SILENCE: u16 = 0xF0A4;
const RECEIVE_BIT: u16 = 0xEF59;
const AWAIT_START_BIT: u16 = 0xEF7E;
const MEET_START_BIT: u16 = 0xFF07;
const SERVE_NMI: u16 = 0xFE72;

const RS232: u8 = 2;
/// The receiver's parity, and the transmitter's bits.
pub const SCRATCH: &[Addresses] = &[0xAB..=0xAB, 0xB4..=0xB6, 0xBD..=0xBD];
const BUFFERS: Addresses = 0x9E00..=0x9FFF;
const BIT_TIME: usize = 0x0299;
const PORT_B: u16 = 0xDD01;
const DIRECTION_B: u16 = 0xDD03;

/// The current file is on RS-232, and its name gives some of the settings.
pub fn named(scene: &mut Scene) {
    let control = scene.random.u8(..) & 0xF0 | scene.random.u8(..=10);
    // Half-duplex with handshake would wait for ever for the other side.
    let command = scene.random.u8(..) & scene.pick(&[0xEF, 0xFE]);
    let settings = [control, command, scene.random.u8(..), 1, 7];
    let length = scene
        .pick(&[1, 2, 4, 5])
        .max(if control << 4 == 0 { 4 } else { 0 });
    name_file(scene, &settings[..length]);
    scene.call(SETLFS, [1, RS232, 0]);
    scene.poke(0x0293, &settings[..1]);
}

/// The file is open, and A is its device.
pub fn opened(scene: &mut Scene) {
    named(scene);
    scene.call(OPEN, [0; 3]);
    scene.registers.a = RS232;
}

/// A program's own handler has received some bytes.
pub fn received(scene: &mut Scene) {
    opened(scene);
    let byte = scene.random.u8(1..);
    scene.poke(0x9F00, &[byte, 0]);
    scene.poke(0x029B, &[2]);
}

/// A byte waits in $9E, and a slow one is on its way.
pub fn sending(scene: &mut Scene) {
    name_file(scene, &[1]);
    scene.call(SETLFS, [1, RS232, 0]);
    scene.call(OPEN, [0; 3]);
    scene.call(CHKOUT, [0, 1, 0]);
    scene.print(b"\xFF\xFF\xFF");
    let byte = scene.random.u8(..);
    scene.poke(0x9E, &[byte]);
    // With the timer stopped, results do not depend on how long a routine takes.
    scene.poke(0xDD0E, &[0]);
}

/// A and carry are twice the low byte of half a bit's time.
pub fn half_bit_doubled(scene: &mut Scene) {
    let half_bit = scene.random.u16(..0x4000);
    scene.poke(0x0295, &half_bit.to_le_bytes());
    let [low, _] = half_bit.to_le_bytes();
    scene.registers.a = low << 1;
    scene.registers.p = INTERRUPT_DISABLE | low >> 7;
}

fn drive_line(scene: &mut Scene, is_high: bool) {
    scene.poke(DIRECTION_B, &[7]);
    scene.poke(PORT_B, &[6 | u8::from(is_high)]);
}

/// A program's handler has given the receiver a start bit and `bits` more, and the next is ready.
fn feed_bits(scene: &mut Scene, bits: u8) {
    scene.call(CHKIN, [0, 1, 0]);
    let first_unread = scene.pick(&[0, 0, 0, 1]);
    scene.poke(0x029C, &[first_unread]);
    scene.call(MEET_START_BIT, [0; 3]);
    // With the timer stopped, results do not depend on how long a routine takes.
    scene.poke(0xDD0F, &[0]);
    scene.poke(0xA7, &[0, scene.rig.machine.ram()[0xA8], 0x90]);
    let is_break = scene.random.u8(..4) == 0;
    for _ in 0..bits {
        scene.call(RECEIVE_BIT, [0; 3]);
        let is_high = scene.random.bool() && !is_break;
        scene.poke(0xA7, &[is_high.into()]);
        drive_line(scene, is_high);
    }
}

pub fn within_frame(scene: &mut Scene) {
    opened(scene);
    // No sample falls due before the call has been looked at.
    scene.poke(0x0295, &[0, 0x40]);
    scene.poke(0x0299, &[0, 0x80]);
    let bits = scene.random.u8(..13);
    feed_bits(scene, bits);
}

pub fn after_word(scene: &mut Scene) {
    opened(scene);
    scene.poke(0x0295, &[0, 0x40]);
    feed_bits(scene, scene.rig.machine.ram()[0x0298]);
    scene.poke(0xA8, &[0]);
}

pub fn receiving() -> Check {
    Check::new("RS-232 receiving", 200, 6, receive)
}

/// Frames of random bits arrive at up to 1200 baud, a little off their rate.
fn receive(scene: &mut Scene) -> Observation {
    const FLAG_NMI: u8 = 0x90;
    let control = scene.random.u8(..) & 0xF0 | scene.random.u8(5..=8);
    let command = scene.random.u8(..) & 0xE0;
    name_file(scene, &[control, command]);
    scene.call(SETLFS, [1, RS232, 0]);
    scene.call(OPEN, [0; 3]);
    scene.call(CHKIN, [0, 1, 0]);
    scene.poke(0x02A1, &[0x82]);
    scene.call(AWAIT_START_BIT, [0; 3]);
    let bit_time = bit_time(scene) * scene.random.u64(99..=101) / 100;
    let mut seen = Observation::default();
    for _ in 0..6 {
        // The edge cannot be made from inside, so its NMI is entered by hand.
        let mut registers = scene.registers;
        registers.y = FLAG_NMI;
        let pushed = [INTERRUPT_DISABLE, 0, 0, 0];
        scene.rig.enter(SERVE_NMI, registers, &pushed);
        let start = scene.rig.machine.clock();
        let frame = scene.random.u16(..) & scene.pick(&[0xFFFE, 0xFFFE, 0]) | 0xF000;
        for bit in 0..14 {
            drive_line(scene, frame >> bit & 1 == 1);
            let machine = &mut scene.rig.machine;
            while machine.clock() < start + bit_time * (bit + 1) {
                machine.run_slice(bit_time / 32);
            }
        }
        seen.ram(&scene.rig.machine, &LOW_RAM, SCRATCH);
        seen.ram(&scene.rig.machine, &[BUFFERS], &[]);
        scene.call(READST, [0; 3]);
    }
    seen
}

fn bit_time(scene: &Scene) -> u64 {
    let ram = scene.rig.machine.ram();
    u16::from_le_bytes([ram[BIT_TIME], ram[BIT_TIME + 1]]).into()
}

pub fn sessions() -> Check {
    Check::new("RS-232 sessions", 100, 6, session)
}

/// A file is opened, written, read and closed. The writing must take as many bits' time.
fn session(scene: &mut Scene) -> Observation {
    let mut seen = Observation::default();
    scene.rig.patience = 40_000_000;
    named(scene);
    let mut step = |scene: &mut Scene, address, registers| {
        scene.call(address, registers);
        let machine = &scene.rig.machine;
        let registers = machine.registers();
        seen.text("Y and carry", &[registers.y, registers.p & 1]);
        if ![CHKIN, CHKOUT].contains(&address) {
            seen.value("A", registers.a);
        }
        seen.ram(machine, &LOW_RAM, SCRATCH);
        seen.ram(machine, &[BUFFERS], &[]);
        seen.chips(machine);
    };
    step(scene, OPEN, [0; 3]);
    step(scene, CHKOUT, [0, 1, 5]);
    let bit_time = bit_time(scene);
    let (start, count) = (scene.rig.machine.clock(), scene.random.u8(20..30));
    for byte in 0..count {
        scene.call(CHROUT, [byte, 0, 0]);
    }
    step(scene, AWAIT_SILENCE, [0; 3]);
    let byte_time = (scene.rig.machine.clock() - start) / u64::from(count);
    step(scene, CHKIN, [0, 1, 5]);
    step(scene, GETIN, [9, 9, 9]);
    step(scene, READST, [0; 3]);
    step(scene, CLRCHN, [0; 3]);
    step(scene, CLOSE, [1, 0, 0]);
    seen.value("a byte's bits", (byte_time + bit_time / 2) / bit_time);
    seen
}
