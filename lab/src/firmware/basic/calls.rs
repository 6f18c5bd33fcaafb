//! A call to each entry point, as calls.tsv describes it.
//!
//! Every call starts from random registers, FAC and ARG, with a random number at $0340, a text at
//! $0350, and the text pointer before the row's `text`, tokenized, in the line that has stopped.
//! Its `preparation` is a list of steps:
//!
//! | Step | |
//! |---|---|
//! | `$B08B`, `get` | call that routine, or CHRGET, and keep its registers |
//! | `A=1`, `XY=$0340`, `C=0`, `($0A)=1`, `[$49]=AY` | set registers, a byte or a word; A also sets N and Z |
//! | `typed` | the text is in the input buffer instead, as typed |
//! | `pad`, `arguments` | the stack as a function finds it, or one of several arguments |
//! | `pushed`, `pulled` | push A; the call leaves bytes on the stack, which count |
//! | `pair` | evaluate two numbers into ARG and FAC |
//! | `open`, `files` | open files 1 and 200; choose what LOAD and SAVE give |
//! | `banner` | the banner is printed, so output and screen do not count |
//!
//! All of [`RESULTS`] is compared after a call that returns, but for what `differs` names.

use breadbin::chips::mos6502::Status;
use serde::Deserialize;

use super::console::{self, FILE_RESULT, word};
use super::grammar;
use super::sessions::{self, VARIABLES_START};
use crate::firmware::check::Check;
use crate::firmware::jump_table::{OPEN, SETLFS};
use crate::firmware::observation::{Addresses, Observation};
use crate::firmware::rig::RETURNED;
use crate::firmware::scene::Scene;
use crate::firmware::table;

const CHRGET: u16 = 0x0073;
const TOKENIZE: u16 = 0xA57C;
const EVALUATE: u16 = 0xAD9E;
const STORE_FAC: u16 = 0xBBD4;
const LOAD_ARG: u16 = 0xBA8C;

const VALUE_TYPE: u16 = 0x0D;
const STATEMENT_START: u16 = 0x3D;
const FAC: u16 = 0x61;
const FAC_DESCRIPTOR: u16 = 0x64;
const ARG: u16 = 0x69;
const SIGNS_DIFFER: u16 = 0x6F;
const TEXT: u16 = 0x7A;
const STACK: u16 = 0x0100;
const INPUT_BUFFER: u16 = 0x0200;
const NUMBER: u16 = 0x0340;
const MESSAGE: u16 = 0x0350;
const TOKEN_REM: u8 = 0x8F;
const PUSHED_FLOAT: u16 = 6;
const TEXT_LIMIT: usize = 68;
/// The three calls between the main loop and the console.
const READING_DEPTH: u8 = 6;

/// Working storage in which routines take and give their values.
const RESULTS: [(&str, &[Addresses]); 11] = [
    ("type", &[0x0D..=0x0E]),
    ("integer", &[0x14..=0x15]),
    ("pointer", &[0x22..=0x23]),
    ("variable", &[0x45..=0x48]),
    ("floats", &[0x57..=0x5E]),
    ("record", &[0x5F..=0x60]),
    ("FAC", &[0x61..=0x66]),
    ("ARG", &[0x69..=0x6E]),
    ("guard", &[0x70..=0x70]),
    ("text", &[0x7A..=0x7B]),
    ("buffers", &[0x00FF..=0x010F, 0x0200..=0x0257]),
];

#[derive(Deserialize)]
struct Row {
    address: String,
    purpose: String,
    text: String,
    preparation: String,
    differs: String,
}

pub fn checks() -> impl Iterator<Item = Check> {
    let rows: Vec<Row> = table(include_str!("calls.tsv"));
    rows.into_iter().map(|row| {
        let name = format!("{} {}", row.address, row.purpose);
        Check::new(name, 50, 3, move |scene| call(&row, scene))
    })
}

fn number(text: &str) -> u16 {
    let parsed = match text.strip_prefix('$') {
        Some(digits) => u16::from_str_radix(digits, 16),
        None => text.parse(),
    };
    parsed.unwrap_or_else(|_| panic!("{text} is no number"))
}

fn call(row: &Row, scene: &mut Scene) -> Observation {
    let text = loop {
        let text = grammar::generate(&mut scene.random, &row.text);
        if text.len() <= TEXT_LIMIT && !text.contains('\n') {
            break text;
        }
    };
    let steps = grammar::generate(&mut scene.random, &row.preparation);
    let has = |step| steps.split(' ').any(|other| other == step);
    place_text(scene, &text, has("typed"));
    randomise(scene);
    console::set_script(&mut scene.rig.machine, b"12,AB\r7\r");
    // An error on the way ends the case early, and is compared like any other.
    let mut all_steps = steps.split_whitespace().chain([&*row.address]);
    let returned = all_steps.all(|step| take_step(scene, step));

    let about = format!("{text} after {steps}");
    let mut seen = console::observe(scene, &about, !has("banner"));
    if returned {
        let counts = |name| !row.differs.split(' ').any(|other| other == name);
        let registers = scene.registers;
        let flag = |flag: Status| u8::from(registers.p & flag.bits() != 0);
        let values = [
            ("S", registers.s),
            ("A", registers.a),
            ("X", registers.x),
            ("Y", registers.y),
            ("N", flag(Status::NEGATIVE)),
            ("Z", flag(Status::ZERO)),
            ("C", flag(Status::CARRY)),
        ];
        for (name, value) in values.into_iter().filter(|(name, _)| counts(*name)) {
            seen.value(name, value);
        }
        for (_, addresses) in RESULTS.iter().filter(|(name, _)| counts(*name)) {
            seen.ram(&scene.rig.machine, addresses, &[]);
        }
        if has("pulled") {
            let top = STACK + u16::from(registers.s);
            seen.ram(&scene.rig.machine, &[top + 1..=top + PUSHED_FLOAT], &[]);
        }
    }
    seen
}

fn place_text(scene: &mut Scene, text: &str, typed: bool) {
    scene.registers.s = scene.rig.machine.registers().s + READING_DEPTH;
    scene.poke(INPUT_BUFFER, &[0; 89]);
    scene.poke(INPUT_BUFFER, &console::petscii(text));
    let mut before = INPUT_BUFFER - 1;
    if !typed {
        scene.poke(TEXT, &INPUT_BUFFER.to_le_bytes());
        enter(scene, TOKENIZE);
        let buffer = scene.rig.machine.ram()[INPUT_BUFFER.into()..].iter();
        let mut tokens: Vec<_> = buffer.copied().take_while(|&byte| byte != 0).collect();
        tokens.extend([b':', TOKEN_REM]);
        before = word(&scene.rig.machine, STATEMENT_START);
        scene.poke(before + 1, &tokens);
    }
    scene.poke(TEXT, &before.to_le_bytes());
}

fn randomise(scene: &mut Scene) {
    sessions::randomise_variables(scene);
    for (_, addresses) in RESULTS.iter().filter(|(name, _)| *name != "text") {
        scene.randomise(addresses[0].clone());
    }
    scene.poke(VALUE_TYPE, &[0, 0]);
    let [fac, arg, packed] = [(); 3].map(|()| grammar::float(&mut scene.random));
    for (address, [exponent, top, high, middle, low]) in [(FAC, fac), (ARG, arg)] {
        scene.poke(address, &[exponent, top | 0x80, high, middle, low, top]);
    }
    scene.poke(SIGNS_DIFFER, &[fac[1] ^ arg[1]]);
    scene.poke(NUMBER, &packed);
    scene.poke(MESSAGE, b",12,HI:\"YOU\" 3\0");
    let mut byte = || scene.random.u8(..);
    [scene.registers.a, scene.registers.x, scene.registers.y] = [byte(), byte(), byte()];
    scene.registers.p = byte() & !Status::DECIMAL.bits();
}

/// Calls a routine and keeps its registers. Says whether it returned.
fn enter(scene: &mut Scene, address: u16) -> bool {
    let pushed = std::mem::take(&mut scene.pushed);
    scene.rig.enter(address, scene.registers, &pushed);
    console::run(scene.rig);
    scene.registers = scene.rig.machine.registers();
    scene.registers.pc == RETURNED
}

fn push(scene: &mut Scene, bytes: &[u8]) {
    for &byte in bytes {
        scene.poke(STACK + u16::from(scene.registers.s), &[byte]);
        scene.registers.s -= 1;
    }
}

fn take_step(scene: &mut Scene, step: &str) -> bool {
    let steps = |scene: &mut Scene, steps: String| steps.split(' ').all(|s| take_step(scene, s));
    match step {
        "typed" | "banner" | "pulled" => {}
        "pushed" => scene.pushed.push(scene.registers.a),
        "get" => return enter(scene, CHRGET),
        "pad" => push(scene, &(RETURNED - 1).to_be_bytes()),
        "arguments" => {
            take_step(scene, "pad");
            push(
                scene,
                &word(&scene.rig.machine, FAC_DESCRIPTOR).to_be_bytes(),
            );
            let first_number = scene.random.u8(..8);
            push(scene, &[first_number]);
        }
        "pair" => {
            let first = format!("get {EVALUATE} XY={NUMBER} {STORE_FAC}");
            return steps(
                scene,
                format!("{first} get {EVALUATE} AY={NUMBER} {LOAD_ARG}"),
            );
        }
        "open" => {
            return steps(
                scene,
                format!("A=1 XY=3 {SETLFS} {OPEN} A=200 XY=3 {SETLFS} {OPEN}"),
            );
        }
        "files" => {
            let result = [
                scene.pick(&[0xFF, 0xFF, 0xFF, 0, 4]),
                scene.pick(&[0, 0x40, 0x10, 2]),
            ];
            let end = word(&scene.rig.machine, VARIABLES_START) + 2;
            scene.poke(FILE_RESULT, [result, end.to_le_bytes()].as_flattened());
        }
        _ => match step.split_once('=') {
            Some((place, value)) => assign(scene, place, read(scene, value)),
            None => return enter(scene, number(step)),
        },
    }
    true
}

fn read(scene: &Scene, place: &str) -> u16 {
    let inside = || word(&scene.rig.machine, number(&place[1..place.len() - 1]));
    match place.as_bytes() {
        b"AY" => u16::from_le_bytes([scene.registers.a, scene.registers.y]),
        b"X" => scene.registers.x.into(),
        b"Y" => scene.registers.y.into(),
        [b'[', ..] => inside(),
        [b'(', ..] => inside() & 0xFF,
        _ => number(place),
    }
}

fn assign(scene: &mut Scene, place: &str, value: u16) {
    let bytes @ [low, _] = value.to_le_bytes();
    let inside = || number(&place[1..place.len() - 1]);
    let registers = &mut scene.registers;
    let mut flags = Status::from_bits_retain(registers.p);
    match place.as_bytes() {
        b"A" => {
            registers.a = low;
            flags.set(Status::ZERO, low == 0);
            flags.set(Status::NEGATIVE, low >= 0x80);
        }
        b"X" => registers.x = low,
        b"Y" => registers.y = low,
        b"AY" => [registers.a, registers.y] = bytes,
        b"XY" => [registers.x, registers.y] = bytes,
        b"C" => flags.set(Status::CARRY, low != 0),
        [b'(', ..] => scene.poke(inside(), &[low]),
        _ => scene.poke(inside(), &bytes),
    }
    scene.registers.p = flags.bits();
}
