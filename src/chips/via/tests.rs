use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A chip given these registers in cycles 1, 2, 3 and so on.
fn given(writes: &[(u8, u8)]) -> Via {
    let mut via = Via::RESET;
    for (cycle, &(register, value)) in (1..).zip(writes) {
        via.write(cycle, register, value);
    }
    via
}

fn reads<const N: usize>(via: &mut Via, register: u8) -> [u8; N] {
    std::array::from_fn(|_| via.read(via.now + 1, register, 0))
}

#[test]
fn timer_1_shows_ffff_for_a_cycle_and_reloads_in_one_shot_mode_too() {
    let mut via = given(&[(T1C_L, 2), (T1C_H, 0)]);
    assert_eq!(reads(&mut via, T1C_L), [2, 1, 0, 0xFF, 2, 1, 0, 0xFF]);
}

#[test]
fn timer_1_raises_its_flag_once_unless_it_free_runs() {
    for (acr, again) in [(0x00, 0x00), (0x40, 0x40)] {
        let mut via = given(&[(ACR, acr), (T1C_L, 2), (T1C_H, 0)]);
        assert_eq!(reads(&mut via, IFR), [0, 0, 0, 0x40]);
        via.write(via.now + 1, IFR, 0x40);
        assert_eq!(reads(&mut via, IFR), [0, 0, again]);
    }
}

#[test]
fn pb7_starts_low_only_if_the_timer_has_it_when_started() {
    let mut via = given(&[(ACR, 0xC0), (T1C_L, 1), (T1C_H, 0)]);
    assert_eq!(reads(&mut via, ORB), [0, 0, PB7, PB7, PB7, 0]);
    let mut via = given(&[(T1C_L, 2), (T1C_H, 0), (ACR, 0x80)]);
    assert_eq!(reads(&mut via, ORB), [PB7, PB7, 0, 0, 0, 0, 0]);
}

#[test]
fn timer_2_changes_its_input_a_cycle_late() {
    let mut via = given(&[(ACR, 0x20), (T2C_L, 9), (T2C_H, 0), (PCR, 0), (ACR, 0)]);
    assert_eq!(reads(&mut via, T2C_L), [9, 8, 7]);
    via.write(via.now + 1, ACR, 0x20);
    assert_eq!(reads(&mut via, T2C_L), [5, 5]);
}

#[test]
fn as_the_shift_clock_timer_2_times_out_after_rounds_of_its_low_byte() {
    let mut via = given(&[(ACR, 0x10), (T2C_L, 1), (T2C_H, 1)]);
    assert_eq!(reads(&mut via, IFR), [0, 0, 0, 0, 0, 0x20]);
}

#[test]
fn eight_bits_shifted_in_raise_the_flag() {
    let mut via = given(&[(ACR, 0x08), (SR, 0)]);
    assert_eq!(reads::<16>(&mut via, IFR)[14..], [0, 0x04]);
    assert_eq!(reads(&mut via, SR), [0xFF]);
}

#[test]
fn a_high_byte_is_foreseen_to_last_until_the_low_byte_borrows() {
    let mut via = given(&[(T1C_L, 9), (T1C_H, 3)]);
    assert_eq!(via.read_and_foresee(5, T1C_H, 0), (3, 13));
    assert_eq!([12, 13].map(|cycle| via.read(cycle, T1C_H, 0)), [3, 2]);
}

#[test]
fn the_chosen_edge_of_ca1_latches_port_a_and_interrupts_until_it_is_read() {
    let mut via = given(&[(ACR, 0x01), (PCR, 0x01), (IER, 0x82)]);
    via.set_ca1(10, true, 0x5A);
    via.set_ca1(12, false, 0x11);
    assert_eq!(via.read(14, ORA_NO_HANDSHAKE, 0), 0x5A);
    assert_eq!(via.read(15, IFR, 0), 0x82);
    via.read(16, ORA, 0);
    assert!(!via.interrupt().is_asserted());
}

#[test]
fn an_edge_of_ca1_interrupts_from_its_own_cycle_though_the_timers_have_run_ahead() {
    let mut via = given(&[(PCR, 0x01), (IER, 0x82)]);
    via.run_until(20);
    via.set_ca1(17, true, 0);
    assert_eq!(
        [16, 17].map(|cycle| via.interrupt().is_low_in(cycle)),
        [false, true]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6522),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn skipping_equals_stepping_and_no_flag_comes_before_the_deadline(
        accesses in prop::collection::vec(
            (1..600_u64, 0..16_u8, prop::option::of(prop_oneof![0..3_u8, any::<u8>()])),
            1..60,
        ),
    ) {
        let (mut skipping, mut stepping) = (Via::RESET, Via::RESET);
        for (wait, register, value) in accesses {
            let (cycle, deadline, flags) = (stepping.now + wait, skipping.deadline(), stepping.flags);
            while stepping.now < cycle {
                stepping.step();
                prop_assert!(stepping.flags == flags || stepping.now >= deadline);
            }
            for via in [&mut skipping, &mut stepping] {
                match value {
                    Some(value) => via.write(cycle, register, value),
                    None => _ = via.read(cycle, register, 0),
                }
                via.run_until(cycle);
            }
            prop_assert_eq!(&skipping, &stepping);
        }
    }
}
