//! Random programs that lean on the chips' edges: short timers, splits, sprites in the borders.

use breadbin::chips::mos6502::Registers;
use breadbin::chips::{cia, sid, vic};
use breadbin::machine::{ExtraSid, Machine, Roms, Settings, Standard};
use proptest::prelude::*;
use proptest::sample::select;

use crate::assembly::{
    BIT, BNE, CLI, DEX, DEY, INC, LDX_IMMEDIATE, LDY_IMMEDIATE, LSR, NOP, PHA, PLA, RTI, RTS, SEI,
    absolute, for_ever, place, sample, store, stores,
};
use crate::random_waits::wait;

const START: u16 = 0x8800;
const IRQ_HANDLER: u16 = 0x0300;
const NMI_HANDLER: u16 = 0x0340;
/// Only returns.
pub const ROUTINE: u16 = 0x0380;

#[derive(Clone, Debug)]
pub struct RandomProgram {
    settings: Settings,
    turbo: u8,
    /// Repeated through the RAM, for graphics and sprites.
    filling: Vec<u8>,
    /// Runs once.
    prologue: Vec<u8>,
    /// Runs for ever.
    body: Vec<u8>,
}

fn setting() -> impl Strategy<Value = Vec<u8>> {
    let byte = any::<u8>;
    let cia = |registers: &'static [u16]| {
        (select(&[0xDC00, 0xDD00]), select(registers)).prop_map(|(base, register)| base + register)
    };
    prop_oneof![
        6 => (0xD000..=0xD02E_u16, byte()),
        1 => (0xD030..=0xD031_u16, byte()),
        2 => (Just(0xD011), byte().prop_map(|value| value | 0x10)),
        3 => (select(&[0xD010, 0xD015, 0xD016, 0xD017, 0xD018, 0xD01A, 0xD01C, 0xD01D]), byte()),
        2 => (cia(&[0, 1, 2, 3, 4, 6, 8, 11, 12, 13, 14, 15]), byte()),
        1 => (cia(&[5, 7]), 0..3_u8),
        1 => (0xD400..=0xD418_u16, byte()),
    ]
    .prop_map(store)
}

fn action() -> impl Strategy<Value = Vec<u8>> {
    let readable = prop_oneof![
        3 => select(&[0xD011, 0xD012, 0xD013, 0xD019, 0xD01E, 0xD01F, 0xD41B, 0xD41C, 0xD800, 0xDE00]),
        1 => 0xDC00..=0xDC0F_u16,
        1 => 0xDD00..=0xDD0F_u16,
    ];
    let visible = prop_oneof![
        0x0400..0x8000_u16,
        0xD800..0xDC00_u16,
        select(&[0x39FF, 0x3FFF])
    ];
    let changed = prop_oneof![
        0xD000..=0xD02E_u16,
        select(&[0xD011, 0xD016, 0xD017]),
        visible
    ];
    prop_oneof![
        5 => setting(),
        3 => readable.prop_map(sample),
        3 => (select(&[INC, LSR]), changed).prop_map(|(opcode, address)| absolute(opcode, address)),
        3 => (1..60_u8).prop_map(|turns| vec![LDX_IMMEDIATE, turns, DEX, BNE, 0xFD]),
        1 => select(&[CLI, SEI, NOP]).prop_map(|opcode| vec![opcode]),
        1 => (0x35..=0x37_u8).prop_map(|banks| store((1, banks))),
    ]
}

pub fn settings() -> impl Strategy<Value = Settings> {
    (
        select(&[
            Standard::Pal,
            Standard::Ntsc,
            Standard::NtscOld,
            Standard::Drean,
        ]),
        select(&[vic::Revision::Old, vic::Revision::New]),
        select(&[sid::Model::Mos6581, sid::Model::Mos8580]),
        select(&[cia::Model::Mos6526, cia::Model::Mos8521]),
    )
        .prop_map(|(standard, vic, sid, cia)| Settings {
            extra_sids: [ExtraSid::new(0xD500, sid), None],
            standard,
            vic,
            sid,
            cia,
        })
}

/// Leaves the picture alone for a while, so that rows repeat and are passed over.
fn rest() -> impl Strategy<Value = Vec<u8>> {
    (1..40_u8).prop_map(|turns| {
        let delay = [LDX_IMMEDIATE, 0, DEX, BNE, 0xFD, DEY, BNE, 0xFA];
        [&[LDY_IMMEDIATE, turns][..], &delay].concat()
    })
}

pub fn random_program() -> impl Strategy<Value = RandomProgram> {
    use prop::collection::vec;
    (
        (settings(), select(&[1, 1, 1, 2, 8])),
        vec(any::<u8>(), 67),
        vec(setting(), 0..80),
        vec(action(), 1..40),
        vec(prop_oneof![wait(), rest()], 0..2),
    )
        .prop_map(|(machine, filling, prologue, body, waits)| {
            let body = [body.concat(), waits.concat()].concat();
            RandomProgram::new(machine, filling, &prologue.concat(), body)
        })
}

impl RandomProgram {
    pub fn new(
        (settings, turbo): (Settings, u8),
        filling: Vec<u8>,
        prologue: &[u8],
        body: Vec<u8>,
    ) -> Self {
        let power_on = stores([(1, 0x37), (0, 0x2F), (0xD011, 0x1B)]);
        Self {
            settings,
            turbo,
            filling,
            prologue: [&power_on, prologue].concat(),
            body,
        }
    }

    pub fn start(&self) -> Machine {
        let vectors = [NMI_HANDLER, START, IRQ_HANDLER]
            .map(u16::to_le_bytes)
            .concat();
        let mut roms = Roms::built_in();
        place(&mut roms.kernal, &[(0xFFFA, vectors.clone())]);
        let mut machine = Machine::new(self.settings, &roms, None).unwrap();
        machine.set_turbo(self.turbo);
        let ram = machine.ram_mut();
        for (byte, &value) in ram.iter_mut().zip(self.filling.iter().cycle()) {
            *byte = value;
        }
        let handler = |acknowledge: Vec<u8>| {
            [vec![PHA], sample(0xDE00), acknowledge, vec![PLA, RTI]].concat()
        };
        let acknowledge_irq =
            [sample(0xD01E), store((0xD019, 0x0F)), absolute(BIT, 0xDC0D)].concat();
        place(
            ram,
            &[
                (0xFFFA, vectors),
                (ROUTINE, vec![RTS]),
                (IRQ_HANDLER, handler(acknowledge_irq)),
                (NMI_HANDLER, handler(absolute(BIT, 0xDD0D))),
                (START, for_ever(START, &self.prologue, &self.body)),
            ],
        );
        machine.set_registers(Registers {
            pc: START,
            s: 0xFF,
            p: 0x20,
            ..Registers::default()
        });
        machine
    }
}
