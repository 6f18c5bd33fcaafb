//! Keys and joysticks held through a number of jiffy interrupts.

use breadbin::machine::keyboard::{Input, Joystick, Key};
use breadbin::play::KEY_COUNT;
use zerocopy::TryFromBytes;

use crate::firmware::check::Check;
use crate::firmware::observation::{LOW_RAM, Observation};
use crate::firmware::scene::Scene;

const IRQ_BY_JSR: u16 = 0xFF43;
const CURSOR_DISABLED: u16 = 0xCC;
const REPEAT_MODE: u16 = 0x028A;
const CASE_LOCKED: u16 = 0x0291;

pub fn scanning() -> Check {
    Check::new("scanning", 1000, 30, scan)
}

fn scan(scene: &mut Scene) -> Observation {
    for (variable, values) in [
        (CURSOR_DISABLED, [0, 0, 0, 1]),
        (REPEAT_MODE, [0, 0, 0x40, 0x80]),
        (CASE_LOCKED, [0, 0, 0, 0x80]),
    ] {
        let value = scene.pick(&values);
        scene.poke(variable, &[value]);
    }
    let mut seen = Observation::default();
    for _ in 0..12 {
        hold_keys(scene);
        let is_read = scene.random.bool();
        for _ in 0..scene.pick(&[1, 2, 5, 30]) {
            scene.call(IRQ_BY_JSR, [0; 3]);
            seen.ram(&scene.rig.machine, &LOW_RAM, &[]);
            if is_read {
                scene.rig.machine.ram_mut()[KEY_COUNT] = 0;
            }
        }
        seen.chips(&scene.rig.machine);
    }
    seen
}

pub fn hold_keys(scene: &mut Scene) {
    use Key::{Commodore, Control, CursorDown, LeftShift, RightShift, RunStop, Space};
    let mut input = Input::default();
    for _ in 0..scene.random.u8(..3) {
        let special = [LeftShift, RightShift, Commodore, Control, RunStop, Space];
        input.keys = input.keys.with(scene.pick(&special));
    }
    for _ in 0..scene.pick(&[0, 1, 1, 1, 2]) {
        let position = [scene.random.u8(..72)];
        let key = Key::try_read_from_bytes(&position);
        input.keys = input.keys.with(key.unwrap_or(CursorDown));
    }
    if scene.random.u8(..6) == 0 {
        let stick = Joystick::from_bits_truncate(scene.random.u8(..));
        input.joysticks[usize::from(scene.random.bool())] = stick;
    }
    scene.rig.machine.set_input(input);
}
