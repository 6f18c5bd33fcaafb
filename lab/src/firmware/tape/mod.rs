//! The KERNAL with a datasette: programs, files that start themselves, and recordings.

#[cfg(test)]
mod tests;

use breadbin::machine::{DeckKey, Roms, Standard};
use breadbin::media::tap::kernal::{self, PULSES_PER_BYTE};
use breadbin::media::tap::{self, Tape};

use super::check::{Check, Suite};
use super::jump_table::{CHKIN, CHKOUT, CHRIN, CLOSE, CLRCHN, LOAD, OPEN, SAVE, SETLFS, SETNAM};
use super::observation::{Addresses, Observation};
use super::rig::{RETURNED, Rig};
use super::scene::Scene;
use crate::Program;

const TAPE: u8 = 1;
const STATUS: usize = 0x90;
const NAME: u16 = 0xC000;
const DATA: u16 = 0xC100;
const LENGTH: usize = 60;
/// The status, the end address, the vectors, the tape buffer and the file.
const RESULTS: [Addresses; 4] = [
    0x0090..=0x0090,
    0x00AE..=0x00AF,
    0x0300..=0x03FF,
    0xC100..=0xC2FF,
];

const TAP_HEADER: usize = 20;

pub fn suite() -> Suite {
    Suite {
        boot: |roms: &Roms, standard: Standard| {
            let mut rig = Rig::before_basic(roms, standard);
            rig.machine.plug_datasette();
            rig.patience = 60_000_000;
            rig
        },
        checks: vec![
            Check::new("$F92C loaded programs", 40, 4, load_off_speed),
            Check::new("files over the vectors", 12, 3, load_over_vectors),
            Check::new("saved programs", 6, 1, save),
            Check::new("$FC6A transfers begun by hand", 2, 1, transfer_by_hand),
            Check::new("data files", 2, 1, data_file),
        ],
    }
}

fn image(start: u16, bytes: &[u8]) -> Vec<u8> {
    let program = Program::tap(&[&start.to_le_bytes(), bytes].concat(), []);
    let image = program.and_then(|program| program.bytes());
    image.expect("the file fits in memory")
}

fn play(scene: &mut Scene, image: &[u8]) {
    let machine = &mut scene.rig.machine;
    machine.insert_tape(Some(Tape::parse(image).expect("the image is whole")), 0);
    machine.press_deck(DeckKey::Play);
}

/// The tape runs up to 8% off its speed.
fn load_off_speed(scene: &mut Scene) -> Observation {
    let bytes = scene.random_bytes(LENGTH);
    let mut image = image(DATA, &bytes);
    let percent = scene.random.u16(92..=108);
    for pulse in &mut image[TAP_HEADER..] {
        *pulse = u8::try_from(u16::from(*pulse) * percent / 100).expect("no pulse is long");
    }
    play(scene, &image);
    let verify = scene.pick(&[0, 0, 1]);
    let equal = scene.pick(&[LENGTH, LENGTH - 1]);
    scene.poke(DATA, &bytes[..equal * usize::from(verify)]);
    let secondary = scene.random.u8(..2);
    scene.call(SETLFS, [1, TAPE, secondary]);
    scene.call(LOAD, [verify, 0x00, 0xC2]);

    let machine = &scene.rig.machine;
    let registers = machine.registers();
    let mut seen = Observation::about(&format!("{percent}%, verify {verify}"));
    seen.text(
        "carry, X and Y",
        &[registers.p & 1, registers.x, registers.y],
    );
    seen.ram(machine, &RESULTS, &[]);
    seen
}

/// Turbo loaders end the KERNAL's reading early by loading over its interrupt's vector, and take
/// over by that of STOP, which leads here to the way back.
fn load_over_vectors(scene: &mut Scene) -> Observation {
    const VECTORS: u16 = 0x0314;
    const STOP_HANDLER: u16 = 0x02ED;
    let (irq, length) = scene.pick(&[(0xEA31_u16, 2), (0xF92C, 22)]);
    let mut vectors = scene.rig.machine.ram()[VECTORS.into()..][..22].to_vec();
    vectors[..2].copy_from_slice(&irq.to_le_bytes());
    vectors[20..].copy_from_slice(&STOP_HANDLER.to_le_bytes());
    let [low, high] = RETURNED.to_le_bytes();
    // SEI, and a jump.
    scene.poke(STOP_HANDLER, &[0x78, 0x4C, low, high]);
    let file = [&scene.random_bytes(20), &vectors[..length]].concat();
    play(scene, &image(VECTORS - 20, &file));

    scene.call(SETLFS, [1, TAPE, 1]);
    scene.call(LOAD, [0; 3]);
    let machine = &scene.rig.machine;
    let (tape, place) = machine.tape();
    let mut seen = Observation::default();
    let bytes_left = (tape.len() - place + PULSES_PER_BYTE / 2) / PULSES_PER_BYTE;
    seen.value("the bytes left on the tape", bytes_left as u64);
    seen.ram(machine, &RESULTS, &[]);
    seen
}

fn name_file(scene: &mut Scene, secondary: u8) {
    let length = scene.random.u8(..20);
    let name = scene.random_bytes(length.into());
    scene.poke(NAME, &name);
    let [low, high] = NAME.to_le_bytes();
    scene.call(SETNAM, [length, low, high]);
    scene.call(SETLFS, [1, TAPE, secondary]);
    scene.rig.machine.press_deck(DeckKey::Record);
}

/// Stops the datasette, notes the bytes of each copy that it has recorded, and plays them.
fn rewind(scene: &mut Scene, seen: &mut Observation) {
    scene.rig.machine.press_deck(DeckKey::Stop);
    let image = tap::export(scene.rig.machine.take_recording(), usize::MAX);
    play(scene, &image);
    let (mut pulses, _) = scene.rig.machine.tape();
    while let Some((_, rest)) = pulses.split_first() {
        let copy: Vec<_> = kernal::bytes(pulses).collect();
        pulses = if copy.is_empty() {
            rest
        } else {
            seen.text("a copy", &copy);
            &pulses[copy.len() * PULSES_PER_BYTE..]
        };
    }
}

fn save(scene: &mut Scene) -> Observation {
    let secondary = scene.random.u8(..3);
    name_file(scene, secondary);
    let bytes = scene.random_bytes(LENGTH);
    scene.poke(DATA, &bytes);
    scene.poke(0xFB, &DATA.to_le_bytes());
    let [low, high, ..] = (usize::from(DATA) + LENGTH).to_le_bytes();
    scene.call(SAVE, [0xFB, low, high]);
    let mut seen = Observation::default();
    rewind(scene, &mut seen);
    scene.poke(DATA, &[0; LENGTH]);
    scene.call(LOAD, [0, 0x00, 0xC2]);
    seen.ram(&scene.rig.machine, &RESULTS, &[]);
    seen
}

/// A block is recorded and read back by a program that sets up the interrupt itself.
fn transfer_by_hand(scene: &mut Scene) -> Observation {
    const SET_HANDLER: u16 = 0xFCBD;
    const PREPARE_BYTE: u16 = 0xFB97;
    const AWAIT_TRANSFER: u16 = 0xF8BE;
    let transfer = |scene: &mut Scene, source, handler| {
        let [low, high, ..] = (usize::from(DATA) + LENGTH).to_le_bytes();
        scene.poke(0xC1, &DATA.to_le_bytes());
        scene.poke(0xAE, &[low, high]);
        // Two copies, a leader of 512 pulses, the motor on and the display off.
        for (address, value) in [(0xBE, 2), (0xAB, 1), (0xC0, 1), (1, 0x17), (0xD011, 0x0B)] {
            scene.poke(address, &[value]);
        }
        for cleared in [0x9C, 0x9E, 0x9F, 0xAA, 0xB0, 0xB4] {
            scene.poke(cleared, &[0]);
        }
        scene.poke(0x029F, &0xEA31_u16.to_le_bytes());
        scene.poke(0x02A2, &[0x11]);
        scene.poke(0xDC0D, &[0x7F]);
        scene.call(SET_HANDLER, [0, handler, 0]);
        scene.call(PREPARE_BYTE, [0; 3]);
        scene.poke(0xDC0D, &[source]);
        scene.poke(0xDC0F, &[0x19]);
        scene.registers.p = 0;
        scene.rig.enter(AWAIT_TRANSFER, scene.registers, &[]);
        assert!(scene.rig.run_to_return().is_some(), "{handler} never ends");
    };
    name_file(scene, 1);
    let bytes = scene.random_bytes(LENGTH);
    scene.poke(DATA, &bytes);
    transfer(scene, 0x82, 8);
    let mut seen = Observation::default();
    rewind(scene, &mut seen);
    scene.poke(DATA, &[0; LENGTH]);
    transfer(scene, 0x90, 14);
    seen.ram(&scene.rig.machine, &RESULTS, &[]);
    seen
}

/// A file of more than one block is written, and read to its end.
fn data_file(scene: &mut Scene) -> Observation {
    name_file(scene, 1);
    scene.call(OPEN, [0; 3]);
    scene.call(CHKOUT, [0, 1, 0]);
    let text: Vec<_> = (0..200).map(|_| scene.random.u8(1..)).collect();
    scene.print(&text);
    scene.call(CLRCHN, [0; 3]);
    scene.call(CLOSE, [1, 0, 0]);
    let mut seen = Observation::default();
    rewind(scene, &mut seen);

    scene.call(SETLFS, [1, TAPE, 0]);
    scene.call(OPEN, [0; 3]);
    scene.call(CHKIN, [0, 1, 0]);
    for _ in text {
        scene.call(CHRIN, [0; 3]);
        let machine = &scene.rig.machine;
        seen.text(
            "a byte and ST",
            &[machine.registers().a, machine.ram()[STATUS]],
        );
    }
    seen
}
