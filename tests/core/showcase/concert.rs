//! The concert: pitches, the fourth voice, and music that repeats.

use std::f64::consts::TAU;

use anyhow::Result;
use breadbin_host::showcase::{Part, Showcase};
use breadbin_host::{Buttons, Recording};

use super::Model;

const FRAMES_A_BAR: u32 = 96;
const PAL_CLOCK: f64 = 985_248.0;
const NTSC_CLOCK: f64 = 1_022_727.0;
/// The guitar's tuning note is a sine wave of so many samples.
const SAMPLES_PER_WAVE: f64 = 32.0;

/// The equal-tempered pitch so many semitones from A4.
fn hertz(semitones: i32) -> f64 {
    440.0 * (f64::from(semitones) / 12.0).exp2()
}

/// The strongest tone within a semitone of `near`: its pitch and its amplitude.
fn peak(sound: &Recording, near: f64) -> (f64, f64) {
    let levels = sound.mono();
    let length = sound.seconds() * sound.sample_rate;
    let window =
        |(index, level): (u32, &f64)| level * (1.0 - (TAU * f64::from(index) / length).cos());
    let windowed: Vec<_> = (0..).zip(&levels).map(window).collect();
    // Goertzel's filter.
    let amplitude = |pitch: f64| {
        let feedback = 2.0 * (TAU * pitch / sound.sample_rate).cos();
        let step = |(last, earlier), level: &f64| (level + feedback * last - earlier, last);
        let (last, earlier) = windowed.iter().fold((0.0, 0.0), step);
        (last * last + earlier * earlier - feedback * last * earlier).sqrt() * 2.0 / length
    };
    let pitches = (-100..=100).map(|cents| near * (f64::from(cents) / 1200.0).exp2());
    let tones = pitches.map(|pitch| (pitch, amplitude(pitch)));
    tones
        .max_by(|one, other| one.1.total_cmp(&other.1))
        .unwrap()
}

fn semitones_between(pitch: f64, other: f64) -> f64 {
    12.0 * (other / pitch).log2()
}

fn tuning_up(model: Model) -> Result<Showcase> {
    let mut concert = model.enter(Part::Concert)?;
    concert.tap(Buttons::RIGHT);
    assert_eq!(concert.peek("chosen_song"), 1);
    Ok(concert)
}

/// The steady middle of the next bar.
fn bar(concert: &mut Showcase) -> Recording {
    concert.core.run(16);
    concert.core.discard_sound();
    concert.core.run(64);
    let sound = concert.core.take_sound();
    concert.core.run(FRAMES_A_BAR - 16 - 64);
    sound
}

#[test]
fn samples_sound_at_their_pitch_beside_three_voices() -> Result<()> {
    const VOICES: [i32; 3] = [-8, 0, 7];
    const GUITAR: [i32; 4] = [-31, -24, -17, -13];
    for (model, clock, turbo) in [
        (Model::Pal, PAL_CLOCK, "disabled"),
        (Model::Ntsc, NTSC_CLOCK, "disabled"),
        (Model::Pal, PAL_CLOCK, "8x"),
    ] {
        let mut concert = tuning_up(model)?;
        concert.core.set_option("breadbin_turbo", turbo)?;
        let tuned = |note| hertz(note) * clock / NTSC_CLOCK;
        let mut rates = Vec::new();
        for guitar in GUITAR {
            let sound = bar(&mut concert);
            for note in VOICES.into_iter().chain([guitar]) {
                let (pitch, amplitude) = peak(&sound, tuned(note));
                assert!(
                    semitones_between(tuned(note), pitch).abs() < 0.06,
                    "{model:?} {note}: {pitch} Hz"
                );
                assert!(
                    amplitude > sound.level() / 10.0,
                    "{model:?} {note}: {amplitude}"
                );
            }
            rates.push(peak(&sound, tuned(guitar)).0 * SAMPLES_PER_WAVE);
        }
        assert!(
            (2200.0..2400.0).contains(&rates[0]) && (6350.0..6700.0).contains(&rates[3]),
            "{rates:?}"
        );

        // With the fourth voice muted its tone goes, and the others stay.
        concert.tap(Buttons::UP);
        concert.tap(Buttons::B);
        bar(&mut concert);
        let sound = bar(&mut concert);
        assert!(peak(&sound, tuned(GUITAR[1])).1 < peak(&sound, tuned(0)).1 / 100.0);
    }
    Ok(())
}

#[test]
fn the_ntsc_note_table_is_true_on_ntsc_and_0_65_semitones_flat_on_pal() -> Result<()> {
    for (model, flat) in [(Model::Ntsc, 0.0), (Model::Pal, 0.65)] {
        let (pitch, _) = peak(&bar(&mut tuning_up(model)?), 440.0);
        assert!(
            (semitones_between(pitch, 440.0) - flat).abs() < 0.015,
            "{model:?}: {pitch} Hz"
        );
    }
    Ok(())
}

/// Through the first solo: the four voices' notes in each frame, and the loudness of each bar.
fn listen(concert: &mut Showcase) -> (Vec<[u8; 4]>, Vec<f64>) {
    let (mut notes, mut levels) = (Vec::new(), Vec::new());
    for frame in 1..=14 * FRAMES_A_BAR {
        concert.core.run(1);
        notes.push(concert.read("sounding_note"));
        if frame % FRAMES_A_BAR == 0 {
            levels.push(concert.core.take_sound().level());
        }
    }
    (notes, levels)
}

#[test]
fn the_music_is_the_same_after_every_load_and_differs_when_it_is_played_again() -> Result<()> {
    let mut concert = Model::Pal.enter(Part::Concert)?;
    concert.core.set_output(false, true);
    let (notes, levels) = listen(&mut concert);

    concert.tap(Buttons::RIGHT);
    concert.tap(Buttons::RIGHT);
    let tune = |mut notes: Vec<[u8; 4]>| {
        notes.dedup();
        notes[4..150].to_vec()
    };
    let again = tune(listen(&mut concert).0);
    assert!(
        !tune(notes.clone())
            .windows(60)
            .any(|run| run == &again[20..80])
    );

    concert.tap(Buttons::L2);
    concert.enter(Part::Concert)?;
    let (second_notes, second_levels) = listen(&mut concert);
    assert!(second_notes == notes);
    // The oscillators and the noise run on through a load, so the waves differ a little.
    for (first, second) in levels.iter().zip(second_levels).skip(1) {
        assert!(
            (second / first - 1.0).abs() < 0.075,
            "{first} became {second}"
        );
    }
    Ok(())
}
