//! The switches that lead to the filter and past it, the mixer, and the volume.

use std::ops::Range;

use fearless_simd::{f32x4, f32x16, prelude::*};

use super::circuit::Circuit;
use super::filter::Summer;
use super::registers::{Mode, Registers};
use super::{AT_REST, BLOCK_STEPS, Block, STROKE_STEPS};

/// What there is to mix, and what comes of it. The high-pass output follows from the filter's other three.
#[repr(C, align(64))]
pub struct Signals {
    pub voices: [Block; 3],
    pub filter_input: Block,
    pub band_pass: Block,
    pub low_pass: Block,
    pub output: Block,
}

/// Adds a stroke of each signal to `sum`.
#[inline(always)]
fn weigh<S: Simd>(
    mut sum: f32x16<S>,
    signals: [&Block; 3],
    weights: [f32; 3],
    step: usize,
) -> f32x16<S> {
    for (signal, weight) in signals.into_iter().zip(weights) {
        sum = f32x16::from_slice(sum.token(), &signal[step..][..STROKE_STEPS]).mul_add(weight, sum);
    }
    sum
}

impl Signals {
    pub const SILENT: Self = Self {
        voices: [[0.0; _]; 3],
        filter_input: [0.0; _],
        band_pass: [0.0; _],
        low_pass: [0.0; _],
        output: [0.0; _],
    };

    /// Sums up the filter's input in `steps`, and perhaps in a few more.
    #[inline(always)]
    pub fn route<S: Simd>(
        &mut self,
        simd: S,
        circuit: &Circuit,
        registers: Registers,
        external_input: f32,
        steps: Range<usize>,
    ) {
        let [switches @ .., external] = registers.filtered().switches();
        for step in steps.step_by(STROKE_STEPS) {
            let constant = f32x16::splat(simd, external * external_input);
            let sum = weigh(constant, self.voices.each_ref(), switches, step);
            let input = sum * circuit.summer_curve.factor(sum, 1.0);
            input.store_slice(&mut self.filter_input[step..][..STROKE_STEPS]);
        }
    }

    /// Takes the first two lanes. The next steps overwrite the others: picking one out is slower.
    #[inline(always)]
    pub fn put_outputs<S: Simd>(&mut self, step: usize, outputs: f32x4<S>) {
        outputs.store_slice(&mut self.band_pass[step..][..4]);
        let turned = outputs.rotate_elements_left::<1>();
        turned.store_slice(&mut self.low_pass[step..][..4]);
    }

    /// Whether the filter has settled, given that its input is steady.
    pub fn are_at_rest(&self) -> bool {
        [&self.band_pass, &self.low_pass]
            .iter()
            .all(|signal| (signal[0] - signal[BLOCK_STEPS - 1]).abs() < AT_REST)
    }
}

/// The mixer with one setting of its switches.
pub struct Mixer<'a> {
    circuit: &'a Circuit,
    voice_weights: [f32; 3],
    /// For the filter's input, the band-pass and the low-pass.
    filter_weights: [f32; 3],
    offset: f32,
    gain: f32,
}

impl<'a> Mixer<'a> {
    pub fn new(
        circuit: &'a Circuit,
        registers: Registers,
        summer: Summer,
        external_input: f32,
    ) -> Self {
        let [first, second, third, external] = registers.unfiltered().switches();
        let [low, band, high] = [Mode::LOW_PASS, Mode::BAND_PASS, Mode::HIGH_PASS]
            .map(|mode| f32::from(u8::from(registers.mode().contains(mode))));
        let modes = low + band + high;
        // Each input that is switched in loads the amplifier. As all carry an offset, any change to
        // $D418 is a step in the output: that is how samples are played.
        let gain = 1.0 / (1.0 + circuit.mixer_load * (first + second + third + modes));
        let [low_level, band_level, high_level] = circuit.filter_levels;
        let high = high * high_level * summer.gain;
        Self {
            circuit,
            voice_weights: [first, second, third].map(|switch| switch * gain),
            filter_weights: [
                -high,
                band * band_level + high * summer.damping,
                low * low_level - high,
            ],
            offset: (modes * circuit.filter_offset + external * external_input) * gain,
            gain,
        }
    }

    /// Fills `steps` of the output, and perhaps a few more.
    #[inline(always)]
    pub fn mix<S: Simd>(&self, simd: S, signals: &mut Signals, volume: u8, steps: Range<usize>) {
        let (circuit, volume) = (self.circuit, f32::from(volume));
        let gain = volume / (15.0 * (1.0 - circuit.volume_load * (15.0 - volume)));
        let filter = [&signals.filter_input, &signals.band_pass, &signals.low_pass];
        for step in steps.step_by(STROKE_STEPS) {
            let filtered = weigh(f32x16::splat(simd, 0.0), filter, self.filter_weights, step);
            let factor = circuit.filter_curve.factor(filtered, self.gain);
            let filtered = filtered.mul_add(factor, self.offset);
            let sum = weigh(
                filtered,
                signals.voices.each_ref(),
                self.voice_weights,
                step,
            );
            let mixed = sum * circuit.mixer_curve.factor(sum, gain);
            let level = mixed * circuit.volume_curve.factor(mixed, circuit.output_level);
            level.store_slice(&mut signals.output[step..][..STROKE_STEPS]);
        }
    }
}
