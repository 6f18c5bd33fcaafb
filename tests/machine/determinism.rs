//! However a frame is run, it comes to the same state, picture and sound.

use breadbin::machine::{Machine, Output, PICTURE_WIDTH, Roms, Settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::random_program::{RandomProgram, random_program};
use crate::random_waits::waiting_program;

const FRAMES: usize = 4;

pub fn first_difference<T: PartialEq>(one: &[T], other: &[T]) -> Option<usize> {
    (0..one.len().max(other.len())).find(|&index| one.get(index) != other.get(index))
}

/// Runs `program` plainly and through `run_frame`, and compares the states and the `compared` output.
fn assert_same(
    program: &RandomProgram,
    compared: Output,
    mut run_frame: impl FnMut(&mut Machine),
) -> Result<(), TestCaseError> {
    let (mut plain, mut other) = (program.start(), program.start());
    for frame in 0..FRAMES {
        plain.run_frame(Output::ALL);
        run_frame(&mut other);
        if compared.picture {
            let pixel = first_difference(plain.picture(), other.picture());
            let place = pixel.map(|pixel| (pixel % PICTURE_WIDTH, pixel / PICTURE_WIDTH));
            prop_assert_eq!(place, None, "picture {}", frame);
        }
        prop_assert_eq!(
            first_difference(&plain.snapshot(), &other.snapshot()),
            None,
            "state {}",
            frame
        );
        if compared.sound {
            prop_assert_eq!(
                first_difference(plain.sound(), other.sound()),
                None,
                "sound {}",
                frame
            );
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn shortcuts_change_nothing(program in random_program()) {
        assert_same(&program, Output::ALL, |machine| {
            machine.set_shortcuts(false);
            machine.run_frame(Output::ALL);
        })?;
    }

    #[test]
    fn idle_loops_end_as_if_they_were_run(
        programs in prop::array::uniform4(waiting_program()),
        cycles in 300..20_000_u64,
    ) {
        for program in programs {
            let (mut skipping, mut stepping) = (program.start(), program.start());
            stepping.set_shortcuts(false);
            while skipping.clock() < 80_000 {
                skipping.run_slice(cycles);
                stepping.run_slice(cycles);
                let byte = first_difference(&skipping.snapshot(), &stepping.snapshot());
                prop_assert_eq!(byte, None, "in cycle {}", skipping.clock());
                prop_assert_eq!(skipping.activity(), stepping.activity());
            }
        }
    }

    #[test]
    fn cutting_time_into_slices_changes_nothing(
        program in random_program(),
        slices in prop::collection::vec(1..200_u64, 1..20),
    ) {
        assert_same(&program, Output::ALL, |machine| {
            machine.begin_frame(Output::ALL);
            while !slices.iter().any(|&cycles| machine.run_slice(cycles)) {}
        })?;
    }

    #[test]
    fn skipping_picture_and_sound_changes_no_state(program in random_program()) {
        assert_same(&program, Output::NONE, |machine| machine.run_frame(Output::NONE))?;
    }

    #[test]
    fn a_picture_after_skipped_ones_is_whole(program in random_program()) {
        assert_same(&program, Output { picture: true, sound: false }, |machine| {
            let before = machine.snapshot();
            machine.run_frame(Output::NONE);
            machine.restore(&before).unwrap();
            machine.run_frame(Output::ALL);
        })?;
    }

    #[test]
    fn a_picture_that_was_drawn_over_is_whole_again(program in random_program()) {
        assert_same(&program, Output::ALL, |machine| {
            machine.picture_mut().draw_over(0..usize::MAX).fill(0x12_3456);
            machine.run_frame(Output::ALL);
        })?;
    }

    #[test]
    fn a_frame_that_is_kept_in_layers_gives_the_same_picture(program in random_program()) {
        assert_same(&program, Output::ALL, |machine| {
            machine.screen_mut().layers = Some(Box::default());
            machine.run_frame(Output::ALL);
            let (lines, screen) = (machine.picture().len() / PICTURE_WIDTH, machine.screen_mut());
            let layers = screen.layers.take().unwrap();
            (0..lines).for_each(|line| screen.copy(&layers, line));
        })?;
    }

    #[test]
    fn saving_and_loading_on_every_frame_changes_nothing(program in random_program()) {
        assert_same(&program, Output::ALL, |machine| {
            machine.restore(&machine.snapshot()).unwrap();
            machine.run_frame(Output::ALL);
        })?;
    }

    #[test]
    fn a_state_goes_on_in_any_other_machine(program in random_program()) {
        assert_same(&program, Output { picture: true, sound: false }, |machine| {
            let mut other = Machine::new(Settings::default(), &Roms::built_in(), None).unwrap();
            other.restore(&machine.snapshot()).unwrap();
            other.run_frame(Output::ALL);
            *machine = other;
        })?;
    }

    #[test]
    fn a_damaged_state_is_refused_whole_or_runs(
        program in random_program(),
        damage in prop::collection::vec((0..1700_usize, any::<u8>()), 1..6),
    ) {
        let mut machine = program.start();
        machine.run_frame(Output::NONE);
        let sound = machine.snapshot();
        let mut damaged = sound.clone();
        for (offset, value) in damage {
            damaged[offset] = value;
        }
        if machine.restore(&damaged).is_err() {
            prop_assert!(machine.snapshot() == sound);
        }
        let before = machine.clock();
        machine.run_frame(Output::ALL);
        prop_assert!(machine.clock() > before);
    }
}
