//! Random programs for what is plugged in: cartridges, memory expansions and drives.

use breadbin::chips::mos6502::Registers;
use breadbin::machine::cartridge::crt_types;
use breadbin::machine::{DriveModel, Expansion, Machine, Roms, Settings, Standard};
use breadbin::media::crt::{Chip, Crt};
use breadbin::media::disk::{Disk, Kind};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::assembly::{
    AND, AND_IMMEDIATE, BEQ, BIT, BMI, BNE, BPL, BVC, CLI, CLV, CMP, DEX, INC, LDA, LDX_IMMEDIATE,
    NOP, PHA, PLA, RTI, SEI, STA, absolute, for_ever, place, repeat, sample, store, stores,
};

/// Ultimax mode leaves this RAM alone.
const START: u16 = 0x0800;
const HANDLER: u16 = 0x0300;
const DRIVE_START: u16 = 0xE000;
const DRIVE_HANDLER: u16 = 0xFF00;

const ATN: u8 = 0x08;
/// In the drive's port.
const ATN_ACKNOWLEDGE: u8 = 0x10;

#[derive(Clone, Debug, Default)]
pub struct Rig {
    standard: Standard,
    /// Its type and revision.
    cartridge: Option<(u16, u8)>,
    expansion: Expansion,
    /// The model, and what it runs for ever.
    drive: Option<(DriveModel, Vec<u8>)>,
    /// The drives from 8 to this one all run that.
    last_unit: u8,
    /// What the C64 runs for ever.
    code: Vec<u8>,
}

fn pause() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![1..8_u8, any::<u8>()].prop_map(|turns| vec![LDX_IMMEDIATE, turns, DEX, BNE, 0xFD])
}

fn program(action: impl Strategy<Value = Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    vec(action, 4..40).prop_map(|actions| actions.concat())
}

fn standard() -> impl Strategy<Value = Standard> {
    select(&[Standard::Pal, Standard::Ntsc])
}

/// From or to the screen, a colour, a timer or the cartridge, at once or at the next write to $FF00.
fn transfer() -> impl Strategy<Value = Vec<u8>> {
    let host = select(&[0x0400_u16, 0x3FF0, 0x9FF0, 0xD011, 0xD020, 0xDC04, 0xDE00]);
    (host, 1..700_u16, any::<[u8; 4]>()).prop_map(
        |(host, length, [bank, mask, control, command])| {
            let ([host_low, host_high], [low, high]) = (host.to_le_bytes(), length.to_le_bytes());
            let settings = [
                host_low, host_high, 0xF0, 0xFF, bank, low, high, mask, control,
            ];
            stores((0xDF02..).zip(settings).chain([(0xDF01, command | 0x80)]))
        },
    )
}

fn flash_command() -> impl Strategy<Value = Vec<u8>> {
    let unlock = select(&[(0x8555, 0x82AA), (0xE555, 0xE2AA), (0x8AAA, 0x8555)]);
    (unlock, select(&[0xA0, 0x90, 0x80, 0x10, 0x30, 0xF0])).prop_map(
        |((first, second), command)| stores([(first, 0xAA), (second, 0x55), (first, command)]),
    )
}

fn port_action() -> impl Strategy<Value = Vec<u8>> {
    let place = || {
        select(&[
            0x8000, 0x9001, 0xA000, 0xB800, 0xDE00, 0xDE05, 0xDF00, 0xDF05, 0xE000, 0xFF00,
        ])
    };
    let register = select(&[
        0xDE00, 0xDE00, 0xDE01, 0xDE02, 0xDE08, 0xDE80, 0xDF00, 0xDFFE, 0xDFFF,
    ]);
    let video = select(&[0xD001, 0xD003, 0xD011, 0xD015, 0xD018, 0xDD02]);
    prop_oneof![
        4 => (register, any::<u8>()).prop_map(store),
        4 => place().prop_map(sample),
        2 => place().prop_map(|address| absolute(INC, address)),
        2 => (video, any::<u8>()).prop_map(store),
        2 => transfer(),
        2 => pause(),
        1 => flash_command(),
        1 => select(&[CLI, SEI]).prop_map(|opcode| vec![opcode]),
        1 => (0x34..=0x37_u8).prop_map(|banks| store((1, banks))),
    ]
}

pub fn port_rig() -> impl Strategy<Value = Rig> {
    use Expansion::{GeoRam512K, Reu1M, Reu128K, Reu256K, Reu512K};
    let types = select(crt_types().collect::<Vec<_>>());
    let cartridge = prop::option::weighted(0.8, (types, 0..2_u8));
    let expansion = select(&[
        Expansion::None,
        Reu128K,
        Reu256K,
        Reu512K,
        Reu1M,
        GeoRam512K,
    ]);
    (standard(), cartridge, expansion, program(port_action())).prop_map(
        |(standard, cartridge, expansion, code)| Rig {
            standard,
            cartridge,
            expansion,
            drive: None,
            last_unit: 8,
            code,
        },
    )
}

/// Waits for one of `bits` at `address` to be set, or for all to be clear.
fn wait_for(address: u16, bits: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
    (select(bits), select(&[BEQ, BNE])).prop_map(move |(bit, branch)| {
        repeat(&[absolute(LDA, address), vec![AND_IMMEDIATE, bit]], branch)
    })
}

/// Waits for the value at `address` to change, in a loop that has an inner loop and writes.
fn long_wait(address: u16) -> impl Strategy<Value = Vec<u8>> {
    (1..20_u8).prop_map(move |turns| {
        let pause = vec![LDX_IMMEDIATE, turns, PHA, PLA, DEX, BNE, 0xFB];
        [
            absolute(LDA, address),
            pause,
            absolute(CMP, address),
            vec![BEQ, 0xF4],
        ]
        .concat()
    })
}

fn action_of_1541() -> impl Strategy<Value = Vec<u8>> {
    let register =
        || (select(&[0x1800, 0x1C00]), 0..16_u16).prop_map(|(via, register)| via + register);
    let wait_for_sync = |branch| repeat(&[absolute(BIT, 0x1C00)], branch);
    prop_oneof![
        3 => any::<u8>().prop_map(|lines| store((0x1800, lines))),
        3 => wait_for(0x1800, &[0x01, 0x04, 0x80]),
        2 => select(&[0x1805, 0x1809, 0x180D, 0x1C05, 0x1C0D]).prop_flat_map(|it| wait_for(it, &[0x02, 0x40])),
        2 => any::<u8>().prop_map(|controls| store((0x1C00, controls | 0x04))),
        3 => select(&[0x1800, 0x1C00, 0x1C01, 0x0800]).prop_map(sample),
        3 => Just(vec![BVC, 0xFE, CLV]),
        1 => select(&[0x1800, 0x180D, 0x1C00, 0x0002]).prop_flat_map(long_wait),
        1 => select(&[BPL, BMI]).prop_map(wait_for_sync),
        1 => select(&[0xEE, 0xCE, 0xEC]).prop_map(|mode| store((0x1C0C, mode))),
        2 => (register(), prop_oneof![0..4_u8, any::<u8>()]).prop_map(store),
        2 => register().prop_map(sample),
        2 => pause(),
        1 => select(&[CLI, SEI]).prop_map(|opcode| vec![opcode]),
    ]
}

fn action_of_1571() -> impl Strategy<Value = Vec<u8>> {
    let register = || prop_oneof![0x2000..0x2004_u16, 0x4000..0x4010_u16];
    prop_oneof![
        12 => action_of_1541(),
        3 => any::<u8>().prop_map(|speed_and_side| store((0x180F, speed_and_side))),
        2 => Just([absolute(BIT, 0x180F), vec![BMI, 0xFB], sample(0x1C01)].concat()),
        1 => (register(), prop_oneof![0..4_u8, any::<u8>()]).prop_map(store),
        1 => register().prop_map(sample),
    ]
}

fn action_of_1581() -> impl Strategy<Value = Vec<u8>> {
    let register = || prop_oneof![0x4000..0x4010_u16, 0x6000..0x6004_u16];
    prop_oneof![
        3 => any::<u8>().prop_map(|lines| store((0x4001, lines))),
        3 => wait_for(0x4001, &[0x01, 0x04, 0x80]),
        1 => wait_for(0x6000, &[0x01, 0x02]),
        2 => select(&[0x08, 0x58, 0x88, 0xA8, 0xC8, 0xD0, 0xF8]).prop_map(|command| store((0x6000, command))),
        2 => (register(), prop_oneof![0..4_u8, any::<u8>()]).prop_map(store),
        3 => register().prop_map(sample),
        2 => pause(),
        1 => select(&[CLI, SEI]).prop_map(|opcode| vec![opcode]),
    ]
}

pub fn drive_rig() -> impl Strategy<Value = Rig> {
    let drive = prop_oneof![
        3 => program(action_of_1541()).prop_map(|code| (DriveModel::C1541, code)),
        2 => program(action_of_1571()).prop_map(|code| (DriveModel::C1571, code)),
        1 => program(action_of_1581()).prop_map(|code| (DriveModel::C1581, code)),
    ];
    let action = prop_oneof![
        3 => any::<u8>().prop_map(|lines| store((0xDD00, lines))),
        3 => Just(sample(0xDD00)),
        1 => Just(absolute(INC, 0xDD00)),
        4 => pause(),
    ];
    let last_unit = select(&[8, 8, 9, 10]);
    // A C64 that leaves ATN alone lets the drives lose sight of each other.
    let quiet = (any::<u8>(), pause())
        .prop_map(|(lines, pause)| [store((0xDD00, lines & !ATN)), sample(0xDD00), pause].concat());
    let code = prop_oneof![2 => program(action), 1 => program(quiet)];
    (standard(), drive, last_unit, code).prop_map(Rig::with_drives)
}

/// A C64 that mostly waits for a drive, which keeps changing the lines and tells what it has read.
pub fn handshake_rig() -> impl Strategy<Value = Rig> {
    let drive = |model, port: u16, side: u16| {
        let action = prop_oneof![
            4 => any::<u8>().prop_map(move |lines| store((port, lines & !ATN_ACKNOWLEDGE))),
            1 => Just(absolute(INC, port)),
            2 => Just(sample(port)),
            1 => any::<u8>().prop_map(move |speed| store((side, speed))),
            4 => pause(),
        ];
        program(action).prop_map(move |code| (model, code))
    };
    let drive = prop_oneof![
        drive(DriveModel::C1541, 0x1800, 0x180F),
        drive(DriveModel::C1571, 0x1800, 0x180F),
        drive(DriveModel::C1581, 0x4001, 0x4000),
    ];
    let twice = vec![vec![NOP; 4], absolute(LDA, 0xDD00), absolute(BIT, 0xDD00)];
    let or_beam = vec![absolute(LDA, 0xDD00), absolute(AND, 0xD012)];
    let wait = prop_oneof![
        wait_for(0xDD00, &[0x40, 0x80]),
        (select(vec![twice, or_beam]), select(&[BPL, BMI]))
            .prop_map(|(it, branch)| repeat(&it, branch)),
    ];
    // A timer's handler uses the bus in the middle of a wait.
    let turn =
        (wait, select(&[0x03, 0x03, 0x13, 0x23]), 1..30_u8).prop_map(|(wait, lines, pages)| {
            let timer = stores([(0xDD05, pages), (0xDD0D, 0x81), (0xDD0E, 0x11)]);
            let pulse = stores([(0xDD00, lines), (0xDD00, 0x03)]);
            [timer, pulse, wait, sample(0xDD04)].concat()
        });
    let last_unit = select(&[8, 8, 8, 9]);
    (standard(), drive, last_unit, program(turn)).prop_map(Rig::with_drives)
}

fn vectors(start: u16, handler: u16) -> Vec<u8> {
    [handler, start, handler].map(u16::to_le_bytes).concat()
}

/// `then` has in A the sum of what was read.
fn handler(acknowledged: &[u16], then: &[u8]) -> Vec<u8> {
    let reads = acknowledged.iter().flat_map(|&address| sample(address));
    [&[PHA], &reads.collect::<Vec<_>>()[..], then, &[PLA, RTI]].concat()
}

fn cartridge((hardware, revision): (u16, u8)) -> Crt {
    let chip = |bank: u8, address| {
        let mut data: Vec<_> = (bank..251).cycle().take(0x2000).collect();
        place(&mut data, &[(0xFFFA, vectors(START, HANDLER))]);
        Chip {
            bank: bank.into(),
            address,
            data,
        }
    };
    let chips = match hardware {
        0 | 2 | 4 | 10..=12 | 28 | 63 | 65 | 66 | 68 => vec![chip(0, 0x8000)],
        _ => vec![
            chip(0, 0x8000),
            chip(0, 0xA000),
            chip(1, 0x8000),
            chip(1, 0xA000),
        ],
    };
    Crt {
        hardware,
        revision,
        exrom: true,
        game: false,
        chips,
    }
}

impl Rig {
    fn with_drives(
        (standard, drive, last_unit, code): (Standard, (DriveModel, Vec<u8>), u8, Vec<u8>),
    ) -> Self {
        Self {
            last_unit,
            standard,
            drive: Some(drive),
            code,
            ..Self::default()
        }
    }

    fn roms(&self) -> Box<Roms> {
        let mut roms = Roms::built_in();
        place(&mut roms.kernal, &[(0xFFFA, vectors(START, HANDLER))]);
        let (rom, prologue, acknowledged, code): (&mut [u8], _, _, _) = match &self.drive {
            None => return roms,
            Some((model @ (DriveModel::C1541 | DriveModel::C1571), code)) => {
                let ports = [
                    (0x1802, 0x1A),
                    (0x1803, 0x66),
                    (0x1C02, 0x6F),
                    (0x1C00, 0x44),
                    (0x1C0C, 0xEE),
                    (0x1C0B, 0x41),
                ];
                let interrupts = [(0x180E, 0x82), (0x1C0E, 0xC0), (0x1C05, 0x0B)];
                let acknowledged = vec![0x1801, 0x1804, 0x1808, 0x1C01, 0x1C04, 0x1C08, 0x400D];
                (
                    roms.dos_mut(*model),
                    [stores(ports), stores(interrupts)].concat(),
                    acknowledged,
                    code,
                )
            }
            Some((DriveModel::C1581, code)) => {
                let ports = [(0x4002, 0x65), (0x4003, 0x3A), (0x400D, 0x92)];
                (&mut roms.dos1581, stores(ports), vec![0x400D], code)
            }
        };
        place(
            rom,
            &[
                (DRIVE_START, for_ever(DRIVE_START, &prologue, code)),
                (DRIVE_HANDLER, handler(&acknowledged, &[])),
                (0xFFFA, vectors(DRIVE_START, DRIVE_HANDLER)),
            ],
        );
        roms
    }

    pub fn start(&self) -> Machine {
        let settings = Settings {
            standard: self.standard,
            ..Settings::default()
        };
        let cartridge = self.cartridge.map(cartridge);
        let mut machine = Machine::new(settings, &self.roms(), cartridge.as_ref()).unwrap();
        if let Some((model, _)) = self.drive {
            let kind = match model {
                DriveModel::C1541 => Kind::Gcr,
                DriveModel::C1571 => Kind::DoubleGcr,
                DriveModel::C1581 => Kind::Mfm,
            };
            for unit in 8..=self.last_unit {
                machine.plug_drive(unit, Some(model));
                machine.insert_disk(unit, Some(Disk::blank(kind, b"TEST")));
            }
        }
        machine.plug_expansion(self.expansion, &[]);
        let prologue = stores([(1, 0x37), (0, 0x2F), (0xD011, 0x1B), (0xDD02, 0x3F)]);
        let pulse = [
            vec![AND_IMMEDIATE, 0x30],
            absolute(STA, 0xDD00),
            store((0xDD00, 0x03)),
        ]
        .concat();
        place(
            machine.ram_mut(),
            &[
                (START, for_ever(START, &prologue, &self.code)),
                (HANDLER, handler(&[0xDF00, 0xDD0D, 0xDD04], &pulse)),
                (0xFFFA, vectors(START, HANDLER)),
            ],
        );
        machine.set_registers(Registers {
            pc: START,
            s: 0xFF,
            p: 0x24,
            ..Registers::default()
        });
        machine
    }
}
