//! The state-variable filter: a summer and two integrators in a loop.
//!
//! What is linear in it goes by the trapezoidal rule, which is stable at any cutoff. The 6581's
//! integrators are fed through transistors, whose square law adds a current that the signal itself
//! opens and closes. That is its distortion, and is added step by step, as is the curve of its
//! resonance amplifier.

use std::f32::consts::TAU;
use std::ops::Range;

use fearless_simd::{f32x4, prelude::*};

use super::circuit::{Circuit, Transistor};
use super::mixer::Signals;
use super::registers::Registers;
use super::{AT_REST, BLOCK_STEPS, STEP_CYCLES, dac};
use crate::chips::sid::Model;

/// The integrators' outputs cannot pass their supply.
const RAIL: f32 = 2.5;

/// The high-pass output is `gain * (damping * band_pass - low_pass - input)`.
#[derive(Clone, Copy)]
pub struct Summer {
    pub gain: f32,
    pub damping: f32,
}

/// A weighted sum of what is known at the start of a step.
#[derive(Clone, Copy, Default)]
struct Sum {
    band_pass: f32,
    low_pass: f32,
    input: f32,
}

impl Sum {
    fn new(band_pass: f32, low_pass: f32, input: f32) -> Self {
        Self {
            band_pass,
            low_pass,
            input,
        }
    }

    /// `self * own_weight + other * weight`.
    fn blend(self, own_weight: f32, other: Self, weight: f32) -> Self {
        Self::new(
            self.band_pass * own_weight + other.band_pass * weight,
            self.low_pass * own_weight + other.low_pass * weight,
            self.input * own_weight + other.input * weight,
        )
    }
}

/// A [`Sum`] for each integrator, in the lanes band-pass, low-pass, band-pass, low-pass.
struct Sums<S: Simd> {
    own: f32x4<S>,
    other: f32x4<S>,
    input: f32x4<S>,
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, band_pass: f32, low_pass: f32) -> f32x4<S> {
    f32x4::load_array(simd, [band_pass, low_pass, band_pass, low_pass])
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn new(simd: S, band: Sum, low: Sum) -> Self {
        Self {
            own: lanes(simd, band.band_pass, low.low_pass),
            other: lanes(simd, band.low_pass, low.band_pass),
            input: lanes(simd, band.input, low.input),
        }
    }

    /// Each step waits for the one before, so the terms are ordered for the shortest wait.
    #[inline(always)]
    fn plus(&self, constant: f32x4<S>, outputs: f32x4<S>, input: f32x4<S>) -> f32x4<S> {
        let others = outputs.rotate_elements_left::<1>();
        self.own.mul_add(outputs, self.input * input) + self.other.mul_add(others, constant)
    }
}

#[derive(Clone, Copy, Default)]
struct Integrator {
    /// The next output of a linear one, and what the next input adds to that.
    linear: Sum,
    next_input: f32,
    /// How far the transistor's gate is above each end of its channel, less `bias`.
    ends: [Sum; 2],
    bias: f32,
}

impl Integrator {
    /// Feeds it through `transistor`, across which lies `drop`. `hertz` is 1 Hz in radians a step.
    fn feed(&mut self, transistor: &Transistor, opening: f32, hertz: f32, drop: Sum, output: Sum) {
        let scale = (transistor.strength * hertz).sqrt();
        let lift = output.blend(transistor.output_lift, drop, transistor.drop_lift);
        self.ends = [scale, -scale].map(|side| lift.blend(scale, drop, side));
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
    /// The square and cube terms of the resonance amplifier, and what they last added to the input.
    resonance_curve: [f32; 2],
    resonance_error: f32,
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
            resonance_error: 0.0,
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
        self.distorts = circuit.transistor.is_some();
        self.has_input = !registers.filtered().is_empty();
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, signals: &mut Signals, steps: Range<usize>) {
        if !self.has_input && self.outputs.iter().all(|value| value.abs() < AT_REST) {
            signals.band_pass[steps.clone()].fill(0.0);
            signals.low_pass[steps].fill(0.0);
        } else if self.distorts {
            self.integrate::<S, true>(simd, signals, steps);
        } else {
            self.integrate::<S, false>(simd, signals, steps);
        }
    }

    #[inline(always)]
    fn integrate<S: Simd, const DISTORTS: bool>(
        &mut self,
        simd: S,
        signals: &mut Signals,
        steps: Range<usize>,
    ) {
        let [band, low] = &self.integrators;
        let linear = Sums::new(simd, band.linear, low.linear);
        let drain = Sums::new(simd, band.ends[0], low.ends[0]);
        let source = Sums::new(simd, band.ends[1], low.ends[1]);
        let bias = lanes(simd, band.bias, low.bias);
        let from_next_input = lanes(simd, band.next_input, low.next_input);
        let mut outputs = f32x4::load_array_ref(simd, &self.outputs);
        let mut input = f32x4::splat(simd, self.input);
        let [square, cube] = self.resonance_curve.map(|term| f32x4::splat(simd, term));
        let mut error = f32x4::splat(simd, self.resonance_error);
        for step in steps.start..steps.end.min(BLOCK_STEPS) {
            let mut next_input = f32x4::splat(simd, signals.filter_input[step]);
            if DISTORTS {
                // It comes a step late, so that no step has to wait for it.
                next_input += error;
                signals.filter_input[step] = next_input[0];

                let band_pass = outputs.unzip_low(outputs);
                error = band_pass * band_pass * cube.mul_add(band_pass, square);
                error = error.max(-1.0).min(1.0);
            }
            let mut next = linear.plus(from_next_input * next_input, outputs, input);
            if DISTORTS {
                let drain = drain.plus(bias, outputs, input).max(0.0);
                let source = source.plus(bias, outputs, input).max(0.0);
                next = source.mul_add(source, next) - drain * drain;
                // As a branch that is hardly ever taken, this keeps no step waiting either.
                if next.abs().simd_gt(RAIL).any_true() {
                    next = at_rails(next);
                }
            }
            (outputs, input) = (next, next_input);
            // The next steps overwrite the other lanes. Picking one out would slow the loop by half.
            outputs.store_slice(&mut signals.band_pass[step..][..4]);
            outputs
                .rotate_elements_left::<1>()
                .store_slice(&mut signals.low_pass[step..][..4]);
        }
        outputs.store_array(&mut self.outputs);
        (self.input, self.resonance_error) = (input[0], error[0]);
    }
}

#[inline(always)]
fn at_rails<S: Simd>(outputs: f32x4<S>) -> f32x4<S> {
    std::hint::black_box(());
    outputs.max(-RAIL).min(RAIL)
}
