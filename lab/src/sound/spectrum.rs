//! How a sound's power is spread over the frequencies.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::LazyLock;

use crate::Recording;

/// The longest stretch that is transformed at once: a third of a second.
pub const SIZE: usize = 16_384;

/// The third-octave bands from 50 Hz to 16 kHz, counted from the one at 1 kHz.
const BANDS: Range<i32> = -13..13;

/// A band that lies so many dB under a sound's loudest is empty, and counts as lying just there.
const DEPTH: f64 = 50.0;

/// The power of the rounding to 16 bits is about -101 dB.
const SILENCE: f64 = -90.0;

pub fn decibels(power: f64) -> f64 {
    10.0 * power.max(1e-20).log10()
}

pub struct Spectrum {
    hertz_per_bin: f64,
    /// They add up to the mean square, where 1 is full scale.
    powers: Vec<f64>,
}

/// A Blackman-Harris window, whose leakage stays under -92 dB.
pub struct Window(Vec<f64>);

impl Window {
    pub fn new(length: usize) -> Self {
        let weight = |index: usize| {
            let cosine = |order: f64| (order * TAU * index as f64 / length as f64).cos();
            0.35875 - 0.48829 * cosine(1.0) + 0.14128 * cosine(2.0) - 0.01168 * cosine(3.0)
        };
        Self((0..length).map(weight).collect())
    }

    /// The spectrum of the start of `sound`.
    pub fn spectrum(&self, sound: &[f64], sample_rate: f64) -> Spectrum {
        let mut input = vec![0.0; SIZE];
        for ((input, weight), level) in input.iter_mut().zip(&self.0).zip(sound) {
            *input = (weight * level) as f32;
        }
        let bins = microfft::real::rfft_16384(&mut input.as_chunks_mut().0[0]);
        // There the transform packs the bin of half the sample rate.
        bins[0].im = 0.0;
        let scale = 2.0 / (SIZE as f64 * self.0.iter().map(|it| it * it).sum::<f64>());
        let powers = bins.iter().map(|bin| f64::from(bin.norm_sqr()) * scale);
        Spectrum {
            hertz_per_bin: sample_rate / SIZE as f64,
            powers: powers.collect(),
        }
    }

    /// The spectra of a recording, each overlapping the one before by two thirds.
    pub fn spectra(&self, recording: &Recording) -> Vec<Spectrum> {
        let sound = recording.mono();
        let stretches = sound.windows(self.0.len()).step_by(self.0.len() / 3);
        let spectra = stretches.map(|stretch| self.spectrum(stretch, recording.sample_rate));
        spectra.collect()
    }
}

impl Spectrum {
    pub fn power(&self, hertz: Range<f64>) -> f64 {
        let [low, high] = [hertz.start, hertz.end].map(|edge| edge / self.hertz_per_bin + 0.5);
        let bins = low as usize..self.powers.len().min(high as usize + 1);
        let share = |bin: f64| high.min(bin + 1.0) - low.max(bin);
        bins.map(|bin| self.powers[bin] * share(bin as f64)).sum()
    }
}

/// A recording's mean level in each third of an octave, in dB.
pub struct Bands(Vec<f64>);

impl Bands {
    pub const COUNT: usize = (BANDS.end - BANDS.start) as usize;

    pub fn of(recording: &Recording) -> Self {
        static WINDOW: LazyLock<Window> = LazyLock::new(|| Window::new(SIZE));
        let spectra = WINDOW.spectra(recording);
        let level = |band: i32| {
            let edge = |side: f64| 1000.0 * ((f64::from(band) + side) / 3.0).exp2();
            let powers = spectra.iter().map(|it| it.power(edge(-0.5)..edge(0.5)));
            decibels(powers.sum::<f64>() / spectra.len() as f64)
        };
        Self(BANDS.map(level).collect())
    }

    /// By how much each band that is not empty in both is louder here, after `gain` is added.
    pub fn excess(&self, gain: f64, reference: &Self) -> Vec<f64> {
        self.excess_by_band(gain, reference)
            .into_iter()
            .flatten()
            .collect()
    }

    /// The same, with `None` for the empty bands.
    pub fn excess_by_band(&self, gain: f64, reference: &Self) -> Vec<Option<f64>> {
        let floor = reference
            .0
            .iter()
            .fold(SILENCE, |it, level| it.max(level - DEPTH));
        let pairs = self.0.iter().map(|level| level + gain).zip(&reference.0);
        let excess = |(own, &other): (f64, &f64)| {
            (own.max(other) > floor).then(|| own.max(floor) - other.max(floor))
        };
        pairs.map(excess).collect()
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}

pub fn mean_size(values: &[f64]) -> f64 {
    values.iter().map(|value| value.abs()).sum::<f64>() / values.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sine(hertz: f64, amplitude: f64) -> Recording {
        let sample = |index: u16| amplitude * (TAU * hertz * f64::from(index / 2) / 48e3).sin();
        Recording {
            sample_rate: 48e3,
            samples: (0..40_000).map(|index| sample(index) as i16).collect(),
        }
    }

    #[test]
    fn a_sine_fills_its_own_band_and_leaves_the_others_empty() {
        let [loud, soft] = [16_384.0, 8192.0].map(|level| Bands::of(&sine(1000.0, level)));
        assert!((loud.0[13] + 9.03).abs() < 0.01, "{}", loud.0[13]);
        let excess = loud.excess(0.0, &soft);
        assert!(matches!(excess[..], [only] if (only - 6.02).abs() < 0.01));
        assert!(mean_size(&Bands::of(&sine(2000.0, 8192.0)).excess(0.0, &soft)) > 49.0);
    }
}
