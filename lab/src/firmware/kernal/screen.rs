//! Sequences of keys in the screen editor, typed and printed.

use crate::firmware::check::Check;
use crate::firmware::observation::{Addresses, LOW_RAM, Observation};
use crate::firmware::scene::Scene;

/// Reads lines with CHRIN into the page at $C100, each after a prompt, as INPUT does.
#[rustfmt::skip]
const LINE_READER: [u8; 25] = [
    0x20, 0xCF, 0xFF, // jsr CHRIN
    0xA6, 0x02,       // ldx $02
    0x9D, 0x00, 0xC1, // sta $C100,x
    0xE6, 0x02,       // inc $02
    0xC9, 0x0D,       // cmp #RETURN
    0xD0, 0xF2,       // bne $C000
    0x20, 0xD2, 0xFF, // jsr CHROUT
    0xA9, b'?',       // lda #'?'
    0x20, 0xD2, 0xFF, // jsr CHROUT
    0x4C, 0x00, 0xC0, // jmp $C000
];
const LINE_READER_START: u16 = 0xC000;
const LINES_READ: Addresses = 0xC100..=0xC1FF;

pub fn typing() -> Check {
    Check::new("typing", 2000, 40, |scene| {
        scene.poke(LINE_READER_START, &LINE_READER);
        scene.rig.enter(LINE_READER_START, scene.registers, &[]);
        scene.rig.patience = 50_000_000;
        watch(scene, |scene, keys| {
            assert!(scene.rig.type_petscii(keys), "the editor hangs");
        })
    })
}

pub fn printing() -> Check {
    Check::new("printing", 1000, 10, |scene| watch(scene, Scene::print))
}

fn watch<'stage>(
    scene: &mut Scene<'stage>,
    give: impl Fn(&mut Scene<'stage>, &[u8]),
) -> Observation {
    let mut seen = Observation::default();
    for _ in 0..scene.random.u8(1..=40) {
        let keys = scene.key_run();
        give(scene, &keys);
        seen.ram(&scene.rig.machine, &LOW_RAM, &[]);
        seen.ram(&scene.rig.machine, &[LINES_READ], &[]);
        seen.chips(&scene.rig.machine);
    }
    seen
}
