use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const MODELS: [Model; 2] = [Model::Mos6581, Model::Mos8580];

/// A chip whose third voice is set up and watched.
struct Bench {
    sid: Sid,
    now: Cycle,
}

impl Bench {
    fn new(model: Model) -> Self {
        Self {
            sid: Sid::new(model, 0),
            now: 0,
        }
    }

    fn set(&mut self, register: u8, value: u8) -> &mut Self {
        self.sid
            .write(self.now, 2 * VOICE_REGISTERS + register, value, None);
        self
    }

    /// Starts a waveform from phase 0, at a frequency of 256 times `pitch`.
    fn start(&mut self, control: u8, pitch: u8) -> &mut Self {
        self.set(FREQUENCY_HIGH, pitch)
            .set(CONTROL, 0x08)
            .wait(4)
            .set(CONTROL, control)
    }

    fn wait(&mut self, cycles: Cycle) -> &mut Self {
        self.now += cycles;
        self
    }

    fn get(&mut self, register: u8) -> u8 {
        self.sid.read(self.now, register, None)
    }

    fn cycles_until_level(&mut self, level: u8) -> Cycle {
        let cycles = (1..1_000_000).find(|_| self.wait(1).get(ENV3) == level);
        cycles.expect("the level is reached")
    }
}

const SUSTAIN_RELEASE: u8 = ATTACK_DECAY + 1;

#[test]
fn sawtooth_reads_a_cycle_later_on_the_8580() {
    let read = |model| Bench::new(model).start(0x20, 0x80).wait(8).get(OSC3);
    assert_eq!(MODELS.map(read), [4, 3]);
}

#[test]
fn triangle_turns_round_at_half_the_period() {
    let mut bench = Bench::new(Model::Mos6581);
    bench.start(0x10, 0x10);
    let quarters = [0; 4].map(|_| bench.wait(1024).get(OSC3));
    assert_eq!(quarters, [0x80, 0xFF, 0x7F, 0x00]);
}

#[test]
fn pulse_is_high_from_its_width_on() {
    let mut bench = Bench::new(Model::Mos6581);
    bench.set(PULSE_WIDTH_HIGH, 4).start(0x40, 0x10);
    assert_eq!(bench.wait(0x400).get(OSC3), 0x00);
    assert_eq!(bench.wait(1).get(OSC3), 0xFF);
}

#[test]
fn sawtooth_with_pulse_is_full_on_the_8580_and_faint_on_the_6581() {
    let mean = |model| {
        let mut bench = Bench::new(model);
        bench.start(0x60, 0x10);
        (0..4096)
            .map(|_| u32::from(bench.wait(1).get(OSC3)))
            .sum::<u32>()
            / 4096
    };
    let [old, new] = MODELS.map(mean);
    assert!(
        (2..6).contains(&old) && (55..75).contains(&new),
        "{old} {new}"
    );
}

#[test]
fn another_waveform_locks_the_noise_until_the_test_bit_frees_it() {
    for model in MODELS {
        let mut bench = Bench::new(model);
        let sounds = |bench: &mut Bench| (0..100).any(|_| bench.wait(50).get(OSC3) != 0);
        assert!(sounds(bench.start(0x80, 0xFF)));
        assert!(!sounds(
            bench.set(CONTROL, 0x90).wait(2000).set(CONTROL, 0x80)
        ));
        assert!(sounds(bench.start(0x80, 0xFF)));
    }
}

#[test]
fn pulse_locks_the_6581s_noise_at_its_first_shift_and_not_before() {
    let noise_after = |pitch| {
        let mut bench = Bench::new(Model::Mos6581);
        assert_eq!(bench.start(0xC0, pitch).wait(2).get(OSC3), 0);
        bench.wait(1000).set(CONTROL, 0x80).get(OSC3)
    };
    assert_eq!([0, 0xFF].map(noise_after), [0xFE, 0]);
}

#[test]
fn a_tick_in_the_first_cycle_of_an_attack_counts_a_cycle_late() {
    // The divider is at 2, and about to run out.
    let delays = (8..15).map(|pause| {
        let mut bench = Bench::new(Model::Mos6581);
        bench.set(CONTROL, 1).cycles_until_level(0xFF);
        bench.set(CONTROL, 0).cycles_until_level(0x50);
        let level = bench.wait(pause).set(CONTROL, 1).wait(3).get(ENV3);
        bench.cycles_until_level(level + 1) + 3
    });
    assert_eq!(delays.collect::<Vec<_>>(), [9, 8, 7, 6, 5, 5, 4]);
}

#[test]
fn a_trace_starts_with_its_period() {
    let mut bench = Bench::new(Model::Mos6581);
    bench
        .set(SUSTAIN_RELEASE, 0xF0)
        .start(0x21, 0x10)
        .wait(5000)
        .get(OSC3);
    let mut points = [0; 5];
    bench.sid.trace(2, 1024, &mut points);
    assert_eq!(points, [-16_320, -8160, 0, 8160, -16_320]);
}

#[test]
fn lines_keep_their_value_for_a_while_with_no_waveform() {
    let mut bench = Bench::new(Model::Mos6581);
    bench.set(CONTROL, 0x48).wait(4).set(CONTROL, 0);
    assert_eq!(bench.wait(100_000).get(OSC3), 0xFF);
    assert_eq!(bench.wait(200_000).get(OSC3), 0x00);
}

#[test]
fn write_only_registers_read_the_bus_until_it_fades() {
    let mut bench = Bench::new(Model::Mos6581);
    assert_eq!(
        bench.set(FREQUENCY_LOW, 0x5A).wait(5000).get(MODE_VOLUME),
        0x5A
    );
    assert_eq!(bench.wait(5000).get(MODE_VOLUME), 0);
}

#[test]
fn pots_read_ff_until_something_is_plugged_in() {
    let mut bench = Bench::new(Model::Mos6581);
    assert_eq!([bench.get(POT_X), bench.get(POT_Y)], [0xFF; 2]);
    bench.sid.set_pots(12, 34);
    assert_eq!([bench.get(POT_X), bench.get(POT_Y)], [12, 34]);
}

#[test]
fn attack_is_linear_and_decay_slows_down() {
    let mut bench = Bench::new(Model::Mos6581);
    bench
        .set(ATTACK_DECAY, 0x11)
        .set(CONTROL, 1)
        .cycles_until_level(1);
    assert_eq!(bench.cycles_until_level(0xFF), 254 * 32);
    assert_eq!(bench.cycles_until_level(0x5D), (0xFF - 0x5D) * 32);
    bench.cycles_until_level(5);
    assert_eq!(bench.cycles_until_level(4), 30 * 32);
}

#[test]
fn shortening_a_rate_that_has_been_passed_stalls_the_envelope() {
    let mut bench = Bench::new(Model::Mos6581);
    bench.set(SUSTAIN_RELEASE, 0x0F).wait(1000).set(CONTROL, 1);
    let cycles = bench.cycles_until_level(1);
    assert!((31_700..31_800).contains(&cycles), "{cycles}");
}

/// Pauses, registers and values, leaning to short pauses, control registers and fast rates.
fn writes() -> impl Strategy<Value = Vec<(u32, u8, u8)>> {
    let pause = prop_oneof![3 => 0..12_u32, 2 => 0..700_u32, 1 => 0..6000_u32];
    let register = prop_oneof![
        0..=MODE_VOLUME,
        (0..3_u8).prop_map(|voice| voice * 7 + CONTROL)
    ];
    let value = prop_oneof![any::<u8>(), any::<u8>().prop_map(|value| value & 0x93)];
    prop::collection::vec((pause, register, value), 1..120)
}

fn model() -> impl Strategy<Value = Model> {
    prop::sample::select(&MODELS[..])
}

fn outputs(all: &[Oscillator; 3], model: Model) -> [u16; 3] {
    std::array::from_fn(|voice| all[voice].output(model, &all[source_of(voice)]))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(6581),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn skipping_ahead_equals_single_steps(model in model(), writes in writes()) {
        let mut sid = Sid::new(model, 0);
        for (pause, register, value) in writes {
            let mut stepped = sid.clone();
            for _ in 0..pause {
                Oscillator::step(&mut stepped.oscillators, model);
                stepped.envelopes.iter_mut().for_each(Envelope::step);
                stepped.clock += 1;
            }
            sid.run_until(stepped.clock, None);
            prop_assert_eq!(sid.as_bytes(), stepped.as_bytes());
            prop_assert!(sid.is_valid(stepped.clock));
            sid.write(stepped.clock, register, value, None);
        }
    }

    #[test]
    fn a_write_is_passed_over_only_if_it_changes_nothing(model in model(), writes in writes()) {
        let [mut sid, mut plain] = [model; 2].map(|model| Sid::new(model, 0));
        for (pause, register, value) in writes {
            let register = register % CUTOFF_LOW;
            for value in [value, value, value ^ 1 << (pause % 8)] {
                let cycle = plain.clock + Cycle::from(pause);
                sid.write(cycle, register, value, None);
                plain.run_until(cycle, None);
                plain.drive_bus(cycle, value);
                plain.write_voice(register, value);
            }
            sid.run_until(plain.clock, None);
            prop_assert_eq!(sid.as_bytes(), plain.as_bytes());
        }
    }

    #[test]
    fn shapes_tell_the_output_of_every_cycle(model in model(), writes in writes()) {
        let mut sid = Sid::new(model, 0);
        for (pause, register, value) in writes {
            // The 6581's top bit may stand for one cycle before it is pulled down. That is not drawn.
            sid.run_until(sid.clock + 1, None);
            let (mut stepped, mut told) = (sid.oscillators.clone(), [const { Vec::new() }; 3]);
            Oscillator::run(&mut sid.oscillators, model, pause, |all, _, cycles| {
                for (voice, told) in told.iter_mut().enumerate() {
                    all[voice].describe(model, &all[source_of(voice)], cycles, |shape, cycles| {
                        told.extend((0..cycles).map(|cycle| shape.lines(model, cycle)));
                    });
                }
            });
            for cycle in 0..pause as usize {
                prop_assert_eq!(told.each_ref().map(|told| told[cycle]), outputs(&stepped, model));
                Oscillator::step(&mut stepped, model);
            }
            sid.write(sid.clock, register, value, None);
        }
    }

    #[test]
    fn sound_does_not_depend_on_how_time_is_sliced(
        model in model(),
        writes in writes(),
        slice in 1..500_usize,
    ) {
        let listen = |slice: usize| {
            let (mut sid, mut analogue) = (Sid::new(model, 0), Analogue::new(985_248));
            analogue.listen_to(&sid);
            let mut now = 0;
            for &(pause, register, value) in &writes {
                for cycle in (now..now + Cycle::from(pause)).step_by(slice).skip(1) {
                    sid.run_until(cycle, Some(&mut analogue));
                }
                now += Cycle::from(pause);
                sid.write(now, register, value, Some(&mut analogue));
            }
            sid.run_until(now + 5000, Some(&mut analogue));
            analogue.take_samples().collect::<Vec<_>>()
        };
        prop_assert_eq!(listen(slice), listen(usize::MAX));
    }

    #[test]
    fn any_accepted_state_can_be_run(
        model in model(),
        damage in prop::collection::vec((8..size_of::<Sid>(), any::<u8>(), 0..8_u8), 1..12),
    ) {
        let mut sid = Sid::new(model, 0);
        for (offset, value, shift) in damage {
            let mut bytes = sid.as_bytes().to_vec();
            bytes[offset] = value >> shift;
            let accepted = Sid::try_read_from_bytes(&bytes).ok().filter(|sid| sid.is_valid(0));
            sid = accepted.unwrap_or(sid);
        }
        let mut analogue = Analogue::new(985_248);
        analogue.listen_to(&sid);
        sid.run_until(50_000, Some(&mut analogue));
        prop_assert!(sid.is_valid(50_000));
        prop_assert!(analogue.take_samples().all(f32::is_finite));
    }
}
