use super::*;
use crate::chips::sid::Model::{self, Mos6581, Mos8580};
use crate::chips::vic::Standard;
use crate::machine::settings::ExtraSid;

const FRAME: Cycle = 19_656;
const VOLUME: u16 = 0xD418;

/// The sound part alone, written to without a processor.
struct Bench {
    sound: Sound,
    clock_hz: u32,
    now: Cycle,
}

impl Bench {
    fn with(settings: Settings) -> Self {
        Self {
            sound: Sound::new(settings),
            clock_hz: settings.standard.clock_hz(),
            now: 0,
        }
    }

    fn new(sid: Model) -> Self {
        Self::with(Settings {
            sid,
            ..Settings::default()
        })
    }

    fn set(&mut self, address: u16, values: &[u8]) -> &mut Self {
        for (address, &value) in (address..).zip(values) {
            self.sound.write(self.now, address, value);
        }
        self
    }

    /// Holds a note at full level on the voice whose registers start at `address`.
    fn note(&mut self, address: u16, waveform: u8, frequency: u16) -> &mut Self {
        let [low, high] = frequency.to_le_bytes();
        self.set(address, &[low, high, 0, 8, waveform | 1, 0, 0xF0])
    }

    fn filter(&mut self, cutoff: u8, resonance_and_routing: u8, mode: u8) -> &mut Self {
        self.set(0xD416, &[cutoff, resonance_and_routing, mode | 15])
    }

    /// Runs frames, and writes the two `volumes` in turn, 2,457 cycles apart.
    fn sample(&mut self, frames: usize, volumes: Option<[u8; 2]>) -> [Vec<f64>; 2] {
        let mut sides = [Vec::new(), Vec::new()];
        for _ in 0..frames {
            self.sound.begin_frame(true, self.clock_hz);
            for eighth in 0..8 {
                self.now += FRAME / 8;
                if let Some(volumes) = volumes {
                    self.set(VOLUME, &[volumes[eighth % 2]]);
                }
            }
            self.sound.run_until(self.now);
            for (index, &sample) in self.sound.samples().iter().enumerate() {
                sides[index % 2].push(sample.into());
            }
        }
        sides
    }

    fn left(&mut self, frames: usize) -> Vec<f64> {
        let [left, _] = self.sample(frames, None);
        left
    }

    fn settled(&mut self) -> Vec<f64> {
        self.left(10);
        self.left(10)
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = f64::from(values.len() as u32);
    values.sum::<f64>() / count
}

fn level(samples: &[f64]) -> f64 {
    mean(samples.iter().map(|sample| sample * sample)).sqrt()
}

fn peak(samples: &[f64]) -> f64 {
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn largest_step(samples: &[f64]) -> f64 {
    peak(
        &samples
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect::<Vec<_>>(),
    )
}

#[test]
fn pitch_follows_the_clock() {
    for (standard, hertz) in [(Standard::Pal, 440), (Standard::Ntsc, 457)] {
        let mut bench = Bench::with(Settings {
            standard,
            ..Settings::default()
        });
        bench.note(0xD400, 0x40, 7493).set(VOLUME, &[15]).settled();
        let second = &bench.left(55)[..48_000];
        let rises = second
            .windows(2)
            .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0);
        assert!(rises.count().abs_diff(hertz) <= 1);
    }
}

#[test]
fn a_second_of_cycles_gives_a_second_of_samples() {
    let mut bench = Bench::new(Mos6581);
    bench.sound.begin_frame(true, 985_248);
    bench.sound.run_until(985_248);
    assert_eq!(bench.sound.samples().len(), 2 * 48_000);
}

#[test]
fn each_filter_mode_passes_its_own_band() {
    for model in [Mos6581, Mos8580] {
        // Triangles of 60 Hz and of 3.8 kHz, either side of a cutoff near 1 kHz.
        let cutoff = if model == Mos6581 { 48 } else { 12 };
        let heard = |mode| {
            [0x400, 0xFFFF].map(|frequency| {
                let mut bench = Bench::new(model);
                level(
                    &bench
                        .note(0xD400, 0x10, frequency)
                        .filter(cutoff, 1, mode)
                        .settled(),
                )
            })
        };
        let ([low_bass, low_treble], [high_bass, high_treble]) = (heard(0x10), heard(0x40));
        assert!(low_bass > 4.0 * low_treble, "{low_bass} {low_treble}");
        assert!(high_treble > 4.0 * high_bass, "{high_bass} {high_treble}");
        assert!(heard(0x00)[1] < 1.0);
    }
}

#[test]
fn filter_comes_to_rest_at_any_setting_and_leaves_no_offset() {
    for model in [Mos6581, Mos8580] {
        let mut bench = Bench::new(model);
        for (cutoff, routing) in (15..=255)
            .step_by(16)
            .flat_map(|at| [(at, 0xF1), (at, 0xF7)])
        {
            for voice in [0xD400, 0xD407, 0xD40E] {
                bench.note(voice, 0x40, 0x2000);
            }
            let loud = bench.filter(cutoff, routing, 0x70).left(2);
            assert!(peak(&loud) < 32_767.0);
            for control in [0xD404, 0xD40B, 0xD412] {
                bench.set(control, &[0x40]);
            }
            let after = peak(&bench.settled());
            assert!(after < 0.5, "{model:?} {cutoff} {routing:x}: {after}");
        }
    }
}

#[test]
fn filter_does_not_ring_by_itself_under_a_held_voice() {
    for cutoff in (15..=255).step_by(16) {
        for (control, routing) in [(0x48, 0xF1), (0x48, 0xF7), (0x28, 0xF1), (0x28, 0xF7)] {
            let mut bench = Bench::new(Mos6581);
            for voice in [0xD400, 0xD407, 0xD40E] {
                bench.note(voice, control, 0);
            }
            let after = peak(&bench.filter(cutoff, routing, 0x70).settled());
            assert!(after < 0.5, "{cutoff} {control:x} {routing:x}: {after}");
        }
    }
}

#[test]
fn filter_that_rests_beside_a_sounding_voice_wakes_for_its_own_and_for_a_new_routing() {
    let wakes: [fn(&mut Bench) -> &mut Bench; 2] = [
        |bench| bench.note(0xD400, 0x20, 0x800),
        |bench| bench.filter(60, 0xF5, 0x10),
    ];
    for wake in wakes {
        let [rested, awake] = [5, 0].map(|frames| {
            // Voice 3 is switched off on its way past the filter.
            let mut bench = Bench::new(Mos6581);
            bench.note(0xD40E, 0x20, 0x800).filter(60, 0xF1, 0x90);
            bench.left(frames);
            level(&wake(&mut bench).settled())
        });
        assert!(awake > 1000.0 && (rested / awake - 1.0).abs() < 0.05);
    }
}

#[test]
fn the_capacitor_is_the_same_high_pass_however_its_input_is_cut() {
    let mut random = fastrand::Rng::with_seed(16);
    let input: Vec<_> = (0..2000).map(|_| 20_000.0 * random.f32()).collect();
    let played = |piece| {
        let mut speakers = Speakers::default();
        for piece in input.chunks(piece) {
            speakers.play(piece, None);
            speakers.play(&[], None);
        }
        speakers.samples().to_vec()
    };
    let whole = played(input.len());
    assert_eq!([1, 2, 7, 959].map(played), [(); 4].map(|()| whole.clone()));
    let mut charge = 0.0;
    for (&level, &sample) in input.iter().zip(whole.iter().step_by(2)) {
        assert!((level - charge - f32::from(sample)).abs() < 1.0);
        charge += (level - charge) * 0.002_08;
    }
}

#[test]
fn samples_are_loud_on_the_6581_and_faint_on_the_8580_unless_boosted() {
    let heard = |model, digi_boost| {
        let mut bench = Bench::new(model);
        bench.sound.digi_boost = digi_boost;
        bench.sample(10, Some([0, 15]));
        level(&bench.sample(10, Some([0, 15]))[0])
    };
    let loud = heard(Mos6581, false);
    assert!((4000.0..5200.0).contains(&loud), "{loud}");
    assert!((0.1..0.2).contains(&(heard(Mos8580, false) / loud)));
    assert!((0.8..1.2).contains(&(heard(Mos8580, true) / loud)));
}

#[test]
fn a_sample_written_one_cycle_later_sounds_one_cycle_later() {
    let area = |delay: Cycle| {
        let mut bench = Bench::new(Mos6581);
        bench.left(1);
        bench.sound.begin_frame(true, bench.clock_hz);
        bench.sound.write(FRAME + 800, VOLUME, 15);
        bench.sound.write(FRAME + 800 + delay, VOLUME, 0);
        bench.sound.run_until(2 * FRAME);
        f64::from(*bench.sound.samples().iter().max().unwrap())
    };
    for cycles in 2..8 {
        let ratio = area(cycles) / area(1) / f64::from(cycles as u8);
        assert!((0.95..1.05).contains(&ratio), "{cycles}: {ratio}");
    }
}

#[test]
fn a_lone_write_to_the_volume_makes_one_edge_wherever_it_falls() {
    for delay in (0..1024).step_by(64) {
        let mut bench = Bench::new(Mos6581);
        bench.left(2);
        bench.sound.begin_frame(true, bench.clock_hz);
        bench.sound.write(2 * FRAME + delay, VOLUME, 15);
        bench.sound.run_until(3 * FRAME);
        let heard = bench.sound.samples().iter().step_by(2);
        let heard: Vec<_> = heard.map(|&sample| f64::from(sample)).collect();
        let edge = heard.iter().position(|&sample| sample > 4000.0).unwrap();
        assert!(largest_step(&heard[edge + 15..]) < 40.0, "{delay}");
    }
}

#[test]
fn jumps_to_another_state_do_not_click() {
    let mut bench = Bench::new(Mos6581);
    let switched_off = bench.sound.sockets().clone();
    let smooth = largest_step(&bench.note(0xD400, 0x10, 0x800).set(VOLUME, &[15]).settled());
    let earlier = (bench.sound.sockets().clone(), bench.now);
    let mut heard = bench.left(3);
    for (sockets, now) in [earlier.clone(), (switched_off, 0), earlier] {
        (*bench.sound.replace_chips(), bench.now) = (sockets, now);
        heard.extend(bench.left(2));
    }
    assert!(largest_step(&heard) < 1.2 * smooth);
}

#[test]
fn frames_run_ahead_in_silence_leave_the_sound_as_it_is() {
    let [mut plain, mut ahead] = [Mos6581; 2].map(Bench::new);
    for bench in [&mut plain, &mut ahead] {
        bench.note(0xD400, 0x20, 0x1234).filter(60, 0xF1, 0x10);
    }
    for _ in 0..5 {
        assert_eq!(plain.left(1), ahead.left(1));
        let saved = ahead.sound.sockets().clone();
        ahead.sound.begin_frame(false, ahead.clock_hz);
        ahead.sound.write(ahead.now + 9, VOLUME, 3);
        ahead.sound.run_until(ahead.now + FRAME);
        *ahead.sound.replace_chips() = saved;
    }
}

#[test]
fn three_sids_stand_left_right_and_in_the_middle() {
    let balance = |address: u16| {
        let mut bench = Bench::with(Settings {
            extra_sids: [0xD420, 0xDE00].map(|address| ExtraSid::new(address, Mos8580)),
            ..Settings::default()
        });
        bench.note(address, 0x20, 0x1000).set(address + 0x18, &[15]);
        let [left, right] = bench.sample(5, None);
        (20.0 * (level(&left) / level(&right)).log10()).round() as i32
    };
    assert_eq!(
        [0xD400, 0xD420, 0xDE00, 0xD500].map(balance),
        [10, -10, 0, 10]
    );
}

#[test]
fn nine_voices_in_step_do_not_clip() {
    let mut bench = Bench::with(Settings {
        extra_sids: [0xD420, 0xD440].map(|address| ExtraSid::new(address, Mos6581)),
        ..Settings::default()
    });
    bench.left(1);
    for chip in [0xD400, 0xD420, 0xD440] {
        for voice in 0..3 {
            bench.note(chip + 7 * voice, 0x40, 0x400);
        }
        bench.set(chip + 0x18, &[15]);
    }
    let heard = bench.left(5);
    assert!(
        (28_000.0..32_700.0).contains(&peak(&heard)),
        "{}",
        peak(&heard)
    );
    assert!(mean(bench.settled().into_iter()).abs() < 100.0);
}
