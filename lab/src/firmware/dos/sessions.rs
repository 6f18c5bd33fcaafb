//! Random scripts, of what an orderly program might do.

use fastrand::Rng;

use super::script;
use crate::firmware::check::Check;

const STEPS: usize = 14;
const NAMES: [&str; 8] = ["A", "AB", "B", "C", "NOTES", "GAME", "DATA", "LOCKED"];
const LENGTHS: [u16; 8] = [1, 2, 30, 253, 254, 255, 508, 800];

pub fn checks() -> [Check; 2] {
    let check = |name, write: fn(&mut Rng) -> String| {
        Check::new(name, 12, 0, move |scene| {
            script::run(scene.rig, &write(&mut scene.random))
        })
    };
    [
        check("random files", files),
        check("random records", records),
    ]
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[usize::from(random.u8(..)) % choices.len()]
}

fn files(random: &mut Rng) -> String {
    let step = |_| {
        let [name, other] = [(); 2].map(|()| pick(random, &NAMES));
        let (length, file_type) = (pick(random, &LENGTHS), pick(random, &['S', 'P', 'U']));
        let write = |name: String| format!("open 2 {name} | -fill 2 {length} | close 2");
        match random.u8(..12) {
            0 | 1 => format!("save {length} {name}"),
            2 => format!("save {length} @0:{name}"),
            3 => write(format!("0:{name},{file_type},W")),
            4 => write(format!("@0:{name},{file_type},W")),
            5 => write(format!("0:{name},A")),
            6 => format!("> S0:{name}"),
            7 => format!("> S0:{name}*,{other}"),
            8 => format!("> R0:{name}={other}"),
            9 => format!("> C0:{name}=0:{other}"),
            10 => format!("type {name}"),
            _ => format!("load $0:{name}*"),
        }
    };
    (0..STEPS).map(step).collect::<Vec<_>>().join("\n") + "\n1581 overlook 40 1 0"
}

fn records(random: &mut Rng) -> String {
    let size = pick(random, &[2, 7, 30, 100, 127, 200, 253, 254_u8]);
    let step = |_| {
        let (record, column) = (random.u8(1..25), random.u8(1..=size));
        let length = random.u16(1..u16::from(size) + 2);
        let position = format!("> P{{62 {record:x} 0 1}}");
        match random.u8(..10) {
            // P goes twice, as Commodore's DOS may else read from a stale buffer.
            0..3 => format!("{position} | {position} | read 2 | read 2"),
            3..7 => format!("{position} | fill 2 {length} | fill 2 {column}"),
            7 | 8 => format!("> P{{62 {record:x} 0 {column:x} 0d}} | fill 2 {length}"),
            _ => "close 2 | open 2 0:R".to_owned(),
        }
    };
    let steps = (0..STEPS).map(step).collect::<Vec<_>>().join("\n");
    format!("open 2 0:R,L,{{{size:x}}}\n{steps}\nclose 2")
}
