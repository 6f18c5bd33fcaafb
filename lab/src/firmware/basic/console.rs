//! A session with BASIC through console.s, and what a program could see afterwards.

use std::sync::LazyLock;

use breadbin::machine::{Machine, Roms, Standard};

use crate::firmware::assemble;
use crate::firmware::observation::{Addresses, Observation};
use crate::firmware::rig::{RETURNED, Rig};
use crate::firmware::scene::Scene;
use crate::text;

const INSTALL: u16 = 0xC000;
/// Where the processor waits once the script is used up.
pub const FINISHED: u16 = 0xC003;
const LOG_POINTER: u16 = 0xC007;
/// The error, the status and the end address that LOAD and SAVE give.
pub const FILE_RESULT: u16 = 0xC00C;
const READ: u16 = 0xC010;
const SCRIPT_POINTER: u16 = READ + 1;
const SCRIPT: usize = 0xC200;
const LOG: usize = 0xE000;

const CIA1_TIMER_A: u16 = 0xDC04;
const CIA1_INTERRUPT: u16 = 0xDC0D;
const CIA1_CONTROL_A: u16 = 0xDC0E;
const JIFFIES: std::ops::Range<usize> = 0xA0..0xA3;
const SCREEN: Addresses = 0x0400..=0x07E7;
const PATIENCE: u64 = 400_000_000;
const SLICE: u64 = 4000;

/// What the memory maps document, as against working storage: BASIC's pointers and vectors, CHRGET,
/// the seed, the clock, the files, the cursor, the screen, and all of the program's memory.
pub const DOCUMENTED_RAM: [Addresses; 13] = [
    0x0002..=0x0006,
    0x0013..=0x0013,
    0x0016..=0x0018,
    0x002B..=0x0034,
    0x0037..=0x0042,
    0x0073..=0x0079,
    0x007C..=0x0090,
    0x0098..=0x009A,
    0x009D..=0x00A2,
    0x00B7..=0x00BA,
    0x00D1..=0x00D6,
    0x00FB..=0x00FE,
    0x0300..=0x9FFF,
];

/// A machine that waits in the console for its first line, with an empty screen and a stopped clock.
pub fn boot(roms: &Roms, standard: Standard) -> Rig {
    static CODE: LazyLock<Vec<u8>> = LazyLock::new(|| assemble(include_str!("console.s")));
    let mut rig = Rig::boot(roms, standard);
    rig.patience = PATIENCE;
    rig.machine.ram_mut()[INSTALL.into()..][..CODE.len()].copy_from_slice(&CODE);
    let mut keys = format!("SYS{INSTALL}\r").into_bytes().into();
    text::fill_keyboard_buffer(rig.machine.ram_mut(), &mut keys);
    run(&mut rig);
    for (register, value) in [
        (CIA1_INTERRUPT, 0x7F),
        (CIA1_CONTROL_A, 0),
        (CIA1_TIMER_A, 0x5A),
        (CIA1_TIMER_A + 1, 0x3C),
    ] {
        rig.machine.poke(register, value);
    }
    converse(&mut rig, b"PRINTCHR$(147);\r");
    rig.machine.ram_mut()[JIFFIES].fill(0);
    rig
}

/// Starts the script and the log afresh.
pub fn set_script(machine: &mut Machine, script: &[u8]) {
    let ram = machine.ram_mut();
    let room = &mut ram[SCRIPT..usize::from(RETURNED) - 1];
    room[..script.len()].copy_from_slice(script);
    room[script.len()] = 0;
    for (pointer, start) in [(SCRIPT_POINTER, SCRIPT), (LOG_POINTER, LOG)] {
        ram[pointer.into()..][..2].copy_from_slice(&start.to_le_bytes()[..2]);
    }
}

/// Runs until BASIC asks for more than the script has, or a call returns.
pub fn run(rig: &mut Rig) {
    let end = rig.machine.clock() + rig.patience;
    loop {
        rig.machine.run_slice(SLICE);
        let pc = rig.machine.registers().pc;
        if [FINISHED, RETURNED].contains(&pc) || rig.machine.clock() > end {
            return;
        }
    }
}

/// Gives lines to a BASIC that waits for one, and returns what it prints.
pub fn converse<'rig>(rig: &'rig mut Rig, lines: &[u8]) -> &'rig [u8] {
    set_script(&mut rig.machine, lines);
    let mut registers = rig.machine.registers();
    registers.pc = READ;
    rig.machine.set_registers(registers);
    run(rig);
    log(&rig.machine)
}

pub fn word(machine: &Machine, address: u16) -> u16 {
    u16::from_le_bytes([address, address + 1].map(|address| machine.ram()[usize::from(address)]))
}

fn log(machine: &Machine) -> &[u8] {
    // A program that runs wild can overwrite the pointer.
    let written = LOG..word(machine, LOG_POINTER).into();
    machine.ram().get(written).unwrap_or_default()
}

/// Notes where the session ended, the documented RAM and, if it counts, what was printed.
pub fn observe(scene: &Scene, script: &str, with_output: bool) -> Observation {
    let machine = &scene.rig.machine;
    let mut seen = Observation::about(script);
    seen.value("PC", machine.registers().pc);
    if with_output {
        seen.text("the output", log(machine));
    }
    let ignored: &[_] = if with_output { &[] } else { &[SCREEN] };
    seen.ram(machine, &DOCUMENTED_RAM, ignored);
    seen
}

/// Small letters stand for shifted ones.
pub fn petscii(text: &str) -> Vec<u8> {
    let code = |character| match character {
        '\n' => b'\r',
        'π' => 0xFF,
        'a'..='z' => character as u8 + 0x60,
        _ => character as u8,
    };
    text.chars().map(code).collect()
}
