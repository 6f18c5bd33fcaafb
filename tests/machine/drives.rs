//! Which drives there are, and what sets the 1571 apart.

use breadbin::machine::{DriveModel, Expansion, Machine, Output, Refusal, Roms, Settings, UNITS};
use breadbin::media::disk::{Disk, Kind};
use breadbin::play::{KEY_BUFFER, KEY_COUNT};

use crate::assembly::{
    AND_IMMEDIATE, BEQ, BIT, BMI, BNE, BPL, INC, JMP, LDA, NOP, STA, absolute, for_ever, place,
    repeat, store, stores,
};

const STATUS: usize = 0x90;
const DEVICE_NOT_PRESENT: u8 = 0x80;

const CODE: u16 = 0x8000;
/// The first of DOS's buffers.
const RESULTS: u16 = 0x0300;
const SIDE_1: u8 = 0x04;
const FAST: u8 = 0x20;

fn machine() -> Machine {
    Machine::new(Settings::default(), &Roms::built_in(), None).unwrap()
}

fn run(machine: &mut Machine, frames: usize) {
    (0..frames).for_each(|_| machine.run_frame(Output::NONE));
}

fn load_from(machine: &mut Machine, unit: u8) {
    for key in format!("LOAD\"*\",{unit},1\r").bytes() {
        (
            machine.ram_mut()[KEY_BUFFER.start],
            machine.ram_mut()[KEY_COUNT],
        ) = (key, 1);
        run(machine, 2);
    }
    run(machine, 250);
}

#[test]
fn each_of_four_drives_answers_to_its_own_number() {
    let mut machine = machine();
    for (unit, kind) in UNITS.zip([Kind::Gcr, Kind::Mfm, Kind::Mfm, Kind::Gcr]) {
        machine.insert_disk(
            unit,
            Disk::with_files(kind, &[(b"FILE", &[unit, 0x20, unit])]),
        );
    }
    run(&mut machine, 150);
    UNITS.for_each(|unit| load_from(&mut machine, unit));
    assert_eq!(machine.ram()[0x2008..0x200C], [8, 9, 10, 11]);
}

#[test]
fn one_drive_sees_every_pulse_that_another_puts_on_the_bus() {
    const DATA_IN: u8 = 0x01;
    const DATA_OUT: u8 = 0x02;
    const NOT_UNIT_8: u8 = 0x20;
    let test = |bit| [absolute(LDA, 0x1800), vec![AND_IMMEDIATE, bit]];
    let half = |port| [store((0x1800, port)), vec![NOP; 12]].concat();
    let send = [half(DATA_OUT), half(0), count(), absolute(JMP, CODE)].concat();
    let receive = [
        repeat(&test(DATA_IN), BEQ),
        repeat(&test(DATA_IN), BNE),
        count(),
        absolute(JMP, CODE),
    ]
    .concat();
    let choose = [
        test(NOT_UNIT_8).concat(),
        vec![BNE, send.len().try_into().unwrap()],
    ]
    .concat();
    let code = [store((0x1802, 0x1A)), choose, send, receive].concat();
    let mut machine = running(DriveModel::C1541, &code);
    machine.plug_drive(9, Some(DriveModel::C1541));
    let [before, after] = [20, 10].map(|frames| {
        run(&mut machine, frames);
        [8, 9].map(|unit| u16::from_le_bytes(results(&machine, unit)))
    });
    let [pulses, seen] = [0, 1].map(|drive| after[drive] - before[drive]);
    assert!(
        pulses > 2000 && pulses.abs_diff(seen) <= 1,
        "{pulses} {seen}"
    );
}

#[test]
fn with_no_drive_on_the_bus_nothing_answers() {
    let mut machine = machine();
    machine.plug_drive(8, None);
    machine.reset(Settings::default());
    run(&mut machine, 150);
    load_from(&mut machine, 8);
    assert_eq!(machine.ram()[STATUS], DEVICE_NOT_PRESENT);
}

#[test]
fn the_drives_follow_a_state_and_a_ram_expansion_does_not() {
    let (mut one, mut other) = (machine(), machine());
    one.plug_drive(8, None);
    one.plug_drive(10, Some(DriveModel::C1581));
    run(&mut one, 3);
    assert_eq!(other.restore(&one.snapshot()), Ok(()));
    let models: Vec<_> = UNITS.map(|unit| other.drive_model(unit)).collect();
    assert_eq!(models, [None, None, Some(DriveModel::C1581), None]);

    one.plug_expansion(Expansion::Reu256K, &[]);
    assert_eq!(
        other.restore(&one.snapshot()),
        Err(Refusal::Expansion(Expansion::Reu256K))
    );
}

#[test]
fn a_state_brings_the_dos_for_a_disk_that_is_yet_to_be_inserted() {
    let mut roms = Roms::built_in();
    roms.dos1581[0] ^= 1;
    let (mut host, mut guest) = (
        Machine::new(Settings::default(), &roms, None).unwrap(),
        machine(),
    );
    let disk = Disk::blank(Kind::Mfm, b"LATER");
    host.expect_disks([&disk]);
    guest.restore(&host.snapshot()).unwrap();
    for machine in [&mut host, &mut guest] {
        machine.insert_disk(8, Some(disk.clone()));
    }
    assert!(host.snapshot() == guest.snapshot());
}

/// Drive 8 is a `model`, which has `code` for its DOS.
fn running(model: DriveModel, code: &[u8]) -> Machine {
    let mut roms = Roms::built_in();
    let reset_vector = (0xFFFC, CODE.to_le_bytes().to_vec());
    place(roms.dos_mut(model), &[(CODE, code.to_vec()), reset_vector]);
    let mut machine = Machine::new(Settings::default(), &roms, None).unwrap();
    machine.plug_drive(8, Some(model));
    machine
}

fn results(machine: &Machine, unit: u8) -> [u8; 2] {
    *machine.drive_buffers(unit)[0].first_chunk().unwrap()
}

/// What `body` leaves at [`RESULTS`] in ten frames, run for ever with the motor on and `port_a`.
fn run_in_1571(port_a: u8, disk: Kind, body: &[Vec<u8>]) -> [u8; 2] {
    let ports = [
        (0x1803, 0x66),
        (0x180F, port_a),
        (0x1C02, 0x6F),
        (0x1C00, 0x44),
        (0x1C0C, 0xEE),
    ];
    let code = for_ever(CODE, &stores(ports), &body.concat());
    let mut machine = running(DriveModel::C1571, &code);
    machine.insert_disk(8, Some(Disk::blank(disk, b"TEST")));
    run(&mut machine, 10);
    results(&machine, 8)
}

fn count() -> Vec<u8> {
    [
        absolute(INC, RESULTS),
        vec![BNE, 3],
        absolute(INC, RESULTS + 1),
    ]
    .concat()
}

fn wait(address: u16, branch: u8) -> Vec<u8> {
    repeat(&[absolute(BIT, address)], branch)
}

/// Ten frames are 199.5 ms.
#[test]
fn at_2_mhz_the_1571_runs_twice_the_instructions_and_reads_the_same_bytes() {
    let counts = |body: &[Vec<u8>]| {
        [0, FAST].map(|speed| u16::from_le_bytes(run_in_1571(speed, Kind::Gcr, body)))
    };
    let [slow, fast] = counts(&[count()]);
    assert!(
        slow.abs_diff(16_600) < 10 && fast.abs_diff(2 * slow) < 10,
        "{slow} {fast}"
    );
    // A byte takes 28 µs, and none is ready in the 38 SYNC marks.
    let [slow, fast] = counts(&[
        wait(0x180F, BMI),
        absolute(LDA, 0x1C01),
        absolute(INC, RESULTS),
    ]);
    assert!(
        slow.abs_diff(fast) <= 1 && slow.abs_diff((7125 - 38 * 4) % 256) < 40,
        "{slow} {fast}"
    );
}

#[test]
fn the_1571s_second_head_finds_a_second_side_where_there_is_one() {
    let next_byte = [wait(0x180F, BMI), absolute(LDA, 0x1C01)].concat();
    // A data block begins with $55, and a header with $52.
    let mark = [
        wait(0x1C00, BMI),
        wait(0x1C00, BPL),
        absolute(LDA, 0x1C01),
        next_byte,
        absolute(STA, RESULTS),
        absolute(INC, RESULTS + 1),
    ];
    let marks = |side, disk| run_in_1571(side | FAST, disk, &mark);
    for (side, disk) in [
        (0, Kind::Gcr),
        (0, Kind::DoubleGcr),
        (SIDE_1, Kind::DoubleGcr),
    ] {
        assert!(
            matches!(marks(side, disk), [0x52 | 0x55, 34..=38]),
            "{:?}",
            marks(side, disk)
        );
    }
    assert!(marks(SIDE_1, Kind::Gcr)[1] < 3);
}
