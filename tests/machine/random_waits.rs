//! Random loops that wait, and programs that do little else, for the idle skip.

use proptest::prelude::*;
use proptest::sample::select;

use crate::assembly::{
    ANE, BCC, BEQ, BIT, BMI, BNE, BPL, CLI, CMP, CMP_IMMEDIATE, CMP_ZERO_PAGE, INC, INC_ZERO_PAGE,
    JSR, LDA, LDA_IMMEDIATE, LDX_IMMEDIATE, NOP, PHA, PLA, SEI, STA, STX, TAY, TYA, absolute,
    repeat, sample, store,
};
use crate::random_program::{ROUTINE, RandomProgram, settings};

/// What a loop may do on the side while it waits.
fn fidget() -> impl Strategy<Value = Vec<u8>> {
    let kinds = [
        vec![NOP],
        vec![PHA, PLA],
        vec![CLI],
        vec![CLI, NOP, SEI],
        // It ends with A as it was, unless a stall has come between.
        vec![
            TAY,
            LDA_IMMEDIATE,
            0,
            LDX_IMMEDIATE,
            1,
            ANE,
            1,
            BNE,
            2,
            INC_ZERO_PAGE,
            3,
            TYA,
        ],
        absolute(JSR, ROUTINE),
        absolute(STA, 0x0200),
        absolute(STA, 0x3FFF),
        // The RAM beneath these mostly has that value already.
        [vec![LDX_IMMEDIATE, 0], absolute(STX, 0x0000)].concat(),
        [vec![LDX_IMMEDIATE, 0], absolute(STX, 0xD404)].concat(),
        absolute(INC, 0x0400),
        absolute(BIT, 0xD011),
        absolute(BIT, 0xD012),
    ];
    prop::collection::vec(select(kinds.to_vec()), 0..3).prop_map(|all| all.concat())
}

/// Waits for a line, for one to begin between two reads, or for the raster counter's ninth bit.
fn beam_wait() -> impl Strategy<Value = Vec<u8>> {
    (0..5, any::<u8>(), fidget()).prop_map(|(kind, line, fidget)| match kind {
        0 => repeat(
            &[fidget, vec![LDA_IMMEDIATE, line], absolute(CMP, 0xD012)],
            BNE,
        ),
        1 => repeat(
            &[absolute(LDA, 0xD012), fidget, vec![CMP_IMMEDIATE, line]],
            BCC,
        ),
        2 => repeat(&[absolute(LDA, 0xD011), fidget], BPL),
        3 => repeat(&[absolute(LDA, 0xD012), fidget, absolute(CMP, 0xD012)], BEQ),
        _ => repeat(&[fidget, absolute(BIT, 0xD011)], BMI),
    })
}

/// Waits until a handler has changed the sum, with a timer to make sure that one comes.
pub fn wait() -> impl Strategy<Value = Vec<u8>> {
    (1..40_u8, fidget()).prop_map(|(pages, fidget)| {
        let timer = [(0xDD05, pages), (0xDD0D, 0x81), (0xDD0E, 0x11)].map(store);
        [
            timer.concat(),
            absolute(LDA, 2),
            repeat(&[fidget, vec![CMP_ZERO_PAGE, 2]], BEQ),
        ]
        .concat()
    })
}

/// Eight sprites in a few lines. At the far right they touch by one pixel, which in the line before
/// their first is what they have overheard on the bus.
fn sprites() -> impl Strategy<Value = Vec<u8>> {
    let places = prop::array::uniform8((0..5_u8, 0..3_u8));
    (any::<[u8; 3]>(), select(&[0, 0xFF, 0xFF]), places).prop_map(
        |([top, expanded, off], right, places)| {
            let places = (0xD000..)
                .step_by(2)
                .zip(places)
                .flat_map(|(register, (column, row))| {
                    [
                        (register, 0x65 + 23 * column),
                        (register + 1, top.wrapping_add(row / 2 * 42)),
                    ]
                });
            let others = [
                (0xD010, right),
                (0xD015, !(off & top)),
                (0xD017, expanded | top),
            ];
            places.chain(others).flat_map(store).collect()
        },
    )
}

pub fn waiting_program() -> impl Strategy<Value = RandomProgram> {
    let turn = (select(&[CLI, SEI]), prop_oneof![wait(), beam_wait()]);
    let turn = turn.prop_map(|(mask, wait)| [vec![mask], wait, sample(0xD01E)].concat());
    (
        (settings(), select(&[1, 1, 1, 1, 4])),
        (sprites(), any::<u8>()),
        prop::collection::vec(turn, 1..5),
    )
        .prop_map(|(machine, (sprites, line), turns)| {
            let raster_interrupt = [(0xD012, line), (0xD01A, 1)].map(store).concat();
            let prologue = [sprites, raster_interrupt].concat();
            RandomProgram::new(machine, vec![0], &prologue, turns.concat())
        })
}
