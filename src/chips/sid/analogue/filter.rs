//! The state-variable filter: a summer and two integrators in a loop.
//!
//! What is linear in it goes by the trapezoidal rule, which is stable at any cutoff. The 6581's
//! integrators are fed through transistors, whose square law adds a current that the signal itself
//! opens and closes. That is its distortion, and is added step by step, as is the curve of its
//! resonance amplifier.

use std::f32::consts::TAU;
use std::ops::Range;

use fearless_simd::{f32x4, prelude::*};

use super::circuit::{Circuit, Transistor, limited};
use super::mixer::Signals;
use super::registers::Registers;
use super::resampler::Backlog;
use super::sums::{Channels, Sum, Sums, lanes};
use super::{AT_REST, BLOCK_STEPS, STEP_CYCLES, dac};
use crate::chips::sid::Model;

/// The integrators' outputs cannot pass their supply.
const RAIL: f32 = 2.5;
/// From here on a step may reach it.
const NEAR_RAIL: f32 = 2.0;

/// The high-pass output is `gain * (damping * band_pass - low_pass - input)`.
#[derive(Clone, Copy)]
pub struct Summer {
    pub gain: f32,
    pub damping: f32,
}

#[derive(Clone, Copy, Default)]
struct Integrator {
    /// The next output of a linear one, and what the next input adds to that.
    linear: Sum,
    next_input: f32,
    /// How far the transistor's gate is above the source and the drain, less `bias`.
    ends: [Sum; 2],
    bias: f32,
}

impl Integrator {
    /// Feeds it through `transistor`, across which lies `drop`. `hertz` is 1 Hz in radians a step.
    fn feed(&mut self, transistor: &Transistor, opening: f32, hertz: f32, drop: Sum, output: Sum) {
        let scale = (transistor.strength * hertz).sqrt();
        let lift = output.blend(transistor.output_lift, drop, transistor.drop_lift);
        self.ends = [-scale, scale].map(|side| lift.blend(scale, drop, side));
        self.bias = scale * opening / (4.0 * transistor.strength);
        // The part that is already in the linear rule.
        self.linear = self.linear.blend(1.0, drop, opening.max(0.0) * hertz);
    }
}

pub struct Filter {
    /// 1 Hz, in radians a step.
    hertz: f32,
    tuned_to: Option<(Model, Registers)>,
    integrators: [Integrator; 2],
    /// The square and cube terms of the resonance amplifier, and the two factors of what they add
    /// to the next input.
    resonance_curve: [f32; 2],
    resonance_error: [[f32; 4]; 2],
    /// Up to here the band-pass output needs no limit, nor does the resonance amplifier's error.
    quiet_band_pass: f32,
    distorts: bool,
    has_input: bool,
    /// In the lanes of [`Sums`].
    outputs: [f32; 4],
    input: f32,
}

impl Filter {
    pub fn new(clock_hz: u32) -> Self {
        Self {
            hertz: TAU / (f64::from(clock_hz) / f64::from(STEP_CYCLES as u8)) as f32,
            tuned_to: None,
            integrators: Default::default(),
            resonance_curve: [0.0; 2],
            resonance_error: [[0.0; 4]; 2],
            quiet_band_pass: 0.0,
            distorts: false,
            has_input: false,
            outputs: [0.0; 4],
            input: 0.0,
        }
    }

    /// How far the cutoff register opens the integrators' inputs, in Hz. Negative when shut.
    fn opening(circuit: &Circuit, registers: Registers) -> f32 {
        let gate = dac::fraction(circuit.model, registers.cutoff() << 1) - circuit.cutoff_threshold;
        let ([square, cube], open) = (circuit.cutoff_bends, gate.max(0.0));
        gate * (circuit.cutoff_slope + open * (square + open * cube))
    }

    /// In radians a step.
    fn cutoff(&self, circuit: &Circuit, registers: Registers) -> f32 {
        (circuit.lowest_cutoff + Self::opening(circuit, registers).max(0.0)) * self.hertz
    }

    pub fn summer_for(&self, circuit: &Circuit, registers: Registers) -> Summer {
        let resonance = f32::from(registers.resonance());
        let [flat, slope, bend] = circuit.damping;
        let voices = registers.filtered().voice_count();
        Summer {
            gain: circuit.summer_gain / (1.0 + circuit.summer_load * voices),
            damping: flat
                - resonance * (slope - bend * resonance)
                - circuit.loop_lag * self.cutoff(circuit, registers),
        }
    }

    pub fn tune(&mut self, circuit: &Circuit, registers: Registers) {
        let tuning = Some((circuit.model, registers.of_filter()));
        if std::mem::replace(&mut self.tuned_to, tuning) == tuning {
            return;
        }
        let Summer { gain, damping } = self.summer_for(circuit, registers);
        let half = (self.cutoff(circuit, registers) / 2.0).tan();
        let band_loss = 1.0 + half * (gain * damping + circuit.leak);
        let low_loss = 1.0 + half * circuit.leak;
        let scale = 1.0 / (band_loss * low_loss + half * half * gain);
        let [to_band, to_low] = [low_loss, -half].map(|share| share * half * gain * scale);
        let twice = 2.0 * scale;
        let band = Sum::new(twice * low_loss - 1.0, twice * half * gain, to_band);
        let low = Sum::new(-twice * half, twice * band_loss - 1.0, to_low);
        self.integrators = [band, low].map(|linear| Integrator {
            linear,
            next_input: linear.input,
            ..Integrator::default()
        });

        if let Some(transistor) = &circuit.transistor {
            let opening = Self::opening(circuit, registers);
            let [band, low] = &mut self.integrators;
            let drop = Sum::new(gain * damping + circuit.leak, -gain, -gain);
            band.feed(
                transistor,
                opening,
                self.hertz,
                drop,
                Sum::new(1.0, 0.0, 0.0),
            );
            let drop = Sum::new(1.0, circuit.leak, 0.0);
            low.feed(
                transistor,
                opening,
                self.hertz,
                drop,
                Sum::new(0.0, 1.0, 0.0),
            );
        }
        let [flat, slope, square] = circuit.resonance_square;
        self.resonance_curve = [
            flat + damping * (slope + damping * square),
            damping * circuit.resonance_cube,
        ];
        let [square, cube] = self.resonance_curve.map(|term| 0.5 / term.abs());
        self.quiet_band_pass = square.sqrt().min(cube.cbrt()).min(NEAR_RAIL);
        self.distorts = circuit.transistor.is_some();
        self.has_input = !registers.filtered().is_empty();
    }

    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        signals: &mut Signals,
        steps: Range<usize>,
        backlog: &mut Backlog,
    ) {
        if !self.has_input && self.outputs.iter().all(|value| value.abs() < AT_REST) {
            signals.band_pass[steps.clone()].fill(0.0);
            signals.low_pass[steps].fill(0.0);
        } else if self.distorts {
            self.integrate::<S, true>(simd, signals, steps, backlog);
        } else {
            self.integrate::<S, false>(simd, signals, steps, backlog);
        }
    }

    #[inline(always)]
    fn integrate<S: Simd, const DISTORTS: bool>(
        &mut self,
        simd: S,
        signals: &mut Signals,
        steps: Range<usize>,
        backlog: &mut Backlog,
    ) {
        let [band, low] = &self.integrators;
        let linear = [band.linear, low.linear, band.linear, low.linear];
        let linear = Sums::new(simd, linear, f32x4::splat(simd, -0.0));
        let ends = [band.ends[0], low.ends[0], band.ends[1], low.ends[1]];
        let ends = Sums::new(simd, ends, lanes(simd, band.bias, low.bias));
        let from_next_input = lanes(simd, band.next_input, low.next_input);
        let mut outputs = f32x4::load_array_ref(simd, &self.outputs);
        let mut input = f32x4::splat(simd, self.input);
        let [square, cube] = self.resonance_curve.map(|term| f32x4::splat(simd, term));
        let mut squared = f32x4::load_array_ref(simd, &self.resonance_error[0]);
        let mut curve = f32x4::load_array_ref(simd, &self.resonance_error[1]);
        let limits = lanes(simd, self.quiet_band_pass, NEAR_RAIL);
        let mut channels = Channels::new(simd, ends, ends.of(outputs, input).simd_gt(0.0));
        let (mut step, end) = (steps.start, steps.end.min(BLOCK_STEPS));
        while step < end {
            let mut next_input = f32x4::splat(simd, signals.filter_input[step]);
            if DISTORTS {
                // It comes a step late, so that no step has to wait for it.
                next_input = squared.mul_add(curve, next_input);
            }
            let known = from_next_input.mul_add(next_input, linear.input * input);
            let mut next = linear.plus(known, outputs);
            if DISTORTS {
                next = channels.add_current(next, outputs, input);
            }
            signals.put_outputs(step, next);
            // The step has assumed that no end opens or shuts. If one does, it is done again.
            if DISTORTS {
                let open = ends.of(outputs, input).simd_gt(0.0);
                if (open ^ channels.open).any_true() {
                    rarely();
                    channels = Channels::new(simd, ends, open);
                    continue;
                }
                signals.filter_input[step] = next_input[0];
            }
            let earlier = std::mem::replace(&mut outputs, next);
            if DISTORTS {
                let band_pass = earlier.unzip_low(earlier);
                (squared, curve) = (band_pass * band_pass, cube.mul_add(band_pass, square));
                if earlier.abs().simd_gt(limits).any_true() {
                    rarely();
                    (squared, curve) = (limited(squared * curve, 1.0), f32x4::splat(simd, 1.0));
                    // Read back, or SSE would keep `outputs` on the stack in every step.
                    let stored = lanes(simd, signals.band_pass[step], signals.low_pass[step]);
                    outputs = limited(stored, RAIL);
                    signals.put_outputs(step, outputs);
                }
            }
            (input, step) = (next_input, step + 1);
            backlog.work(simd);
        }
        outputs.store_array(&mut self.outputs);
        squared.store_array(&mut self.resonance_error[0]);
        curve.store_array(&mut self.resonance_error[1]);
        self.input = input[0];
    }
}

/// Keeps a branch from being turned into a selection, which the next step would have to wait for.
#[cold]
#[inline]
fn rarely() {
    std::hint::black_box(());
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::chips::sid::analogue::resampler::Resampler;

    /// The band-pass output for a loud square wave, worked out `length` steps at a time.
    fn band_pass<S: Simd>(simd: S, length: usize) -> Vec<f32> {
        let (mut filter, mut resampler) = (Filter::new(985_248), Resampler::new(985_248));
        filter.tune(Circuit::of(Model::Mos6581), Registers([0, 40, 0xF1, 0]));
        let mut signals = Signals::SILENT;
        signals.filter_input = std::array::from_fn(|step| [2.0, -2.0][step / 20 % 2]);
        for start in (0..BLOCK_STEPS).step_by(length) {
            let steps = start..start + length;
            filter.run(simd, &mut signals, steps, &mut resampler.backlog());
        }
        signals.band_pass[..BLOCK_STEPS].to_vec()
    }

    #[test]
    fn a_run_of_steps_equals_steps_that_each_look_at_the_transistors() {
        let [run, single] =
            [BLOCK_STEPS, 1].map(|length| dispatch!(Level::new(), simd => band_pass(simd, length)));
        assert!(run.iter().any(|level| level.abs() > 0.5));
        assert_eq!(run, single);
    }
}
