use super::*;
use crate::firmware::scene::Stage;

/// A copy has a countdown of nine bytes before its own, and after them a checksum and an end mark.
const COPY_PULSES: usize = (9 + LENGTH + 1) * PULSES_PER_BYTE + 2;
/// What follows each of a block's copies.
const GAP_PULSES: usize = 80;

#[test]
fn a_byte_is_lost_only_if_both_copies_have_a_flaw_in_it() {
    let mut stage = Stage::new(&Roms::built_in(), suite().boot);
    for (flaws, status) in [([[0, 7], [1, 59]], 0), ([[0, 7], [7, 59]], 0x30)] {
        let scene = &mut stage.scene(0);
        let bytes = scene.random_bytes(LENGTH);
        let mut image = image(DATA, &bytes);
        for (copies_left, flaws) in [2, 1].into_iter().zip(flaws) {
            let copy = image.len() - copies_left * (COPY_PULSES + GAP_PULSES);
            for byte in flaws {
                let first_bit = copy + (9 + byte) * PULSES_PER_BYTE + 2;
                image.swap(first_bit, first_bit + 1);
            }
        }
        play(scene, &image);
        scene.call(SETLFS, [1, TAPE, 1]);
        scene.call(LOAD, [0; 3]);
        let ram = scene.rig.machine.ram();
        assert_eq!(ram[STATUS], status);
        assert_eq!(ram[DATA.into()..][..LENGTH] == bytes, status == 0);
    }
}

#[test]
fn a_leader_that_is_over_before_the_motor_would_be_up_to_speed_is_enough() {
    const LEADER_PULSES: usize = 200;
    let mut stage = Stage::new(&Roms::built_in(), suite().boot);
    let scene = &mut stage.scene(0);
    let bytes = scene.random_bytes(LENGTH);
    let whole = image(DATA, &bytes);
    let (header, pulses) = whole.split_at(TAP_HEADER);
    let runs = pulses.chunk_by(PartialEq::eq);
    let pulses: Vec<_> = runs
        .flat_map(|run| run.iter().take(LEADER_PULSES))
        .copied()
        .collect();
    let length = u32::try_from(pulses.len()).unwrap().to_le_bytes();
    play(
        scene,
        &[&header[..TAP_HEADER - 4], &length, &pulses].concat(),
    );
    scene.call(SETLFS, [1, TAPE, 1]);
    scene.call(LOAD, [0; 3]);
    assert_eq!(scene.rig.machine.ram()[DATA.into()..][..LENGTH], bytes);
}
