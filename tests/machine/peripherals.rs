//! With a cartridge, a memory expansion or a drive at work, a frame still comes to the same however it is run.

use breadbin::machine::{Machine, Output, Roms, Settings, UNITS};
use breadbin::media::disk::{Disk, Kind};
use breadbin::play::{KEY_BUFFER, KEY_COUNT};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::determinism::first_difference;
use crate::random_peripherals::{drive_rig, handshake_rig, port_rig};

const WAYS: [&str; 3] = [
    "without shortcuts",
    "in slices",
    "from a state, with no output",
];
const PICTURE: Output = Output {
    picture: true,
    sound: false,
};

/// One machine that is run plainly, and one for each of the [`WAYS`].
struct Twins {
    plain: Machine,
    others: [Machine; 3],
    slices: Vec<u64>,
}

impl Twins {
    fn new(start: impl Fn() -> Machine, slices: Vec<u64>) -> Self {
        let mut others = WAYS.map(|_| start());
        others[0].set_shortcuts(false);
        Self {
            plain: start(),
            others,
            slices,
        }
    }

    fn each(&mut self, action: impl FnMut(&mut Machine)) {
        self.others
            .iter_mut()
            .chain([&mut self.plain])
            .for_each(action);
    }

    fn run_frame(&mut self) -> Result<(), TestCaseError> {
        let [stepped, sliced, restored] = &mut self.others;
        stepped.run_frame(PICTURE);
        sliced.begin_frame(PICTURE);
        while !self.slices.iter().any(|&cycles| sliced.run_slice(cycles)) {}
        // It comes back from a future of its own, as in a rollback.
        restored.run_frame(Output::NONE);
        prop_assert_eq!(restored.restore(&self.plain.snapshot()), Ok(()));
        for unit in UNITS {
            restored.exchange_disk(unit, self.plain.disk(unit).cloned());
        }
        restored.run_frame(Output::NONE);
        self.plain.run_frame(PICTURE);

        let (state, clock) = (self.plain.snapshot(), self.plain.clock());
        for (way, other) in WAYS.iter().zip(&self.others) {
            prop_assert!(
                UNITS
                    .into_iter()
                    .all(|it| other.disk(it) == self.plain.disk(it))
            );
            prop_assert_eq!(other.activity(), self.plain.activity(), "{}", way);
            let other = other.snapshot();
            prop_assert!(
                other == state,
                "{way}: byte {:?} in cycle {clock}",
                first_difference(&state, &other)
            );
        }
        for (way, other) in WAYS.iter().zip(&self.others).take(2) {
            prop_assert!(
                other.picture() == self.plain.picture(),
                "{way}: the picture in cycle {clock}"
            );
        }
        Ok(())
    }
}

fn slices() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(prop_oneof![1..20_u64, 1..3000_u64], 1..20)
}

fn assert_refused_whole_or_runs(mut machine: Machine, damage: &[(prop::sample::Index, u8)]) {
    // Registers are among the few bytes that a frame changes.
    let before = machine.snapshot();
    machine.run_frame(Output::NONE);
    let sound = machine.snapshot();
    let changed: Vec<_> = (0..sound.len())
        .filter(|&at| sound[at] != before[at])
        .collect();
    let last = &changed[changed.len().saturating_sub(80)..];
    let mut damaged = sound.clone();
    for (place, value) in damage {
        damaged[(place.get(last) + usize::from(value % 8)).min(sound.len() - 1)] = *value;
    }
    assert!(machine.restore(&damaged).is_ok() || machine.snapshot() == sound);
    let clock = machine.clock();
    machine.run_frame(Output::NONE);
    assert!(machine.clock() > clock);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1541),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::with_cases(40)
    })]

    #[test]
    fn cartridges_and_expansions_run_the_same_in_every_way(rig in port_rig(), slices in slices()) {
        let mut twins = Twins::new(|| rig.start(), slices);
        twins.run_frame()?;
        twins.run_frame()?;
        twins.each(|machine| _ = machine.freeze());
        twins.run_frame()?;
    }

    #[test]
    fn any_drive_code_runs_the_same_in_every_way(rig in drive_rig(), slices in slices()) {
        let mut twins = Twins::new(|| rig.start(), slices);
        for _ in 0..4 {
            twins.run_frame()?;
        }
        twins.each(|machine| _ = machine.insert_disk(8, None));
        twins.run_frame()?;
    }

    #[test]
    fn waits_for_a_drive_end_as_if_they_were_run(
        rig in handshake_rig(),
        slices in slices(),
        turbo in prop::sample::select(&[1, 4]),
    ) {
        let mut twins = Twins::new(|| rig.start(), slices);
        twins.each(|machine| machine.set_turbo(turbo));
        for _ in 0..4 {
            twins.run_frame()?;
        }
    }

    #[test]
    fn a_damaged_state_of_a_peripheral_is_refused_whole_or_runs(
        rig in prop_oneof![port_rig(), drive_rig()],
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        assert_refused_whole_or_runs(rig.start(), &damage);
    }
}

/// At BASIC's prompt, with `keys` in the keyboard buffer.
fn typing(keys: &[u8], unit: u8, disk: &Disk) -> Twins {
    let start = || {
        let mut machine = Machine::new(Settings::default(), &Roms::built_in(), None).unwrap();
        machine.insert_disk(unit, Some(disk.clone()));
        (0..150).for_each(|_| machine.run_frame(Output::NONE));
        machine.ram_mut()[KEY_BUFFER.start..][..keys.len()].copy_from_slice(keys);
        machine.ram_mut()[KEY_COUNT] = keys.len().try_into().unwrap();
        machine
    };
    Twins::new(start, vec![7, 1900, 333])
}

#[test]
fn dos_loads_a_file_the_same_in_every_way() -> Result<(), TestCaseError> {
    // Drive 8 is on the bus throughout.
    for (kind, unit) in [
        (Kind::Gcr, 8),
        (Kind::Mfm, 8),
        (Kind::Gcr, 9),
        (Kind::Mfm, 9),
    ] {
        let keys = [b"L\xCF\"*\",", &[b'0' + unit][..], b",1\r"].concat();
        let disk = Disk::with_files(kind, &[(b"FILE", b"\0\xC0LOADED")]).unwrap();
        let mut twins = typing(&keys, unit, &disk);
        while !twins.plain.ram()[0xC000..].starts_with(b"LOADED") {
            prop_assert!(twins.plain.clock() < 6_000_000, "{kind:?} loads nothing");
            twins.run_frame()?;
        }
    }
    Ok(())
}

/// A blank g64 whose tracks 17 and 18 change between their own bit rate and the next every 52 bytes.
fn uneven_disk() -> Disk {
    const SPEEDS: usize = 12 + 4 * 84;
    let mut disk = Disk::blank(Kind::Gcr, b"UNEVEN");
    // No d64 can be without a track.
    let size = disk.track_size();
    disk.bytes_mut()[..size].fill(0);
    let mut image = disk.export().bytes;
    for (half_track, zones) in [(32, [0xFF, 0xAA]), (34, [0xAA, 0x55])] {
        let map = u32::try_from(image.len()).unwrap().to_le_bytes();
        image[SPEEDS + 4 * half_track..][..4].copy_from_slice(&map);
        image.extend((0..2000).map(|four| zones[four / 13 % 2]));
    }
    Disk::parse(&image).unwrap()
}

#[test]
fn dos_saves_on_uneven_tracks_the_same_in_every_way() -> Result<(), TestCaseError> {
    let is_saved = |disk: &Disk| {
        let entries = disk.directory().map(|it| it.entries).unwrap_or_default();
        let file = entries
            .first()
            .filter(|it| it.closed)
            .and_then(|it| disk.file(it));
        file.is_some_and(|file| file == [1, 8, 0, 0])
    };
    let mut twins = typing(b"S\xC1\"X\",8\r", 8, &uneven_disk());
    while !twins.plain.disk(8).is_some_and(is_saved) {
        prop_assert!(twins.plain.clock() < 9_000_000, "nothing is saved");
        twins.run_frame()?;
    }
    Ok(())
}
