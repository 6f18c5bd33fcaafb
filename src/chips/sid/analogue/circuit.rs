//! What differs between the chips' analogue parts.
//!
//! Empirical: the figures are fitted to recordings of steady sounds, as `breadbin-lab fit circuit` does.

use fearless_simd::{f32x16, prelude::*};

use crate::chips::sid::Model;

/// The curves hold up to this input, and go on straight from there.
const CURVE_REACH: f32 = 1.6;

/// An amplifier's departure from a straight line.
#[derive(Clone, Debug)]
pub struct Curve {
    pub square: f32,
    pub cube: f32,
}

impl Curve {
    /// What to multiply `input` by, for an amplifier with `gain`.
    #[inline(always)]
    pub(super) fn factor<S: Simd>(&self, input: f32x16<S>, gain: f32) -> f32x16<S> {
        let near = limited(input, CURVE_REACH);
        near.mul_add(self.cube * gain, self.square * gain)
            .mul_add(near, gain)
    }
}

/// On 32-bit ARM, `min` and `max` would be a call for each lane.
#[inline(always)]
pub(super) fn limited<S: Simd, V: SimdFloat<S, Element = f32>>(value: V, limit: f32) -> V {
    let [lowest, highest] = [-limit, limit].map(|bound| V::splat(value.token(), bound));
    let value = value.simd_gt(lowest).select(value, lowest);
    value.simd_lt(highest).select(value, highest)
}

/// The transistor that serves as an integrator's variable resistor.
#[derive(Clone, Debug)]
pub struct Transistor {
    /// The square law's factor, in Hz.
    pub strength: f32,
    /// How far the gate is lifted by the voltage across the channel, and by the integrator's output.
    pub drop_lift: f32,
    pub output_lift: f32,
}

#[derive(Clone, Debug)]
pub struct Circuit {
    pub model: Model,
    /// The waveform value at which the envelope makes no difference (zerolevel).
    pub wave_zero: f32,
    /// What a silent voice puts out, against the amplifiers' working point.
    pub voice_offset: f32,

    /// In Hz: what flows with the cutoff at zero, and the curve that starts at the threshold.
    pub lowest_cutoff: f32,
    pub cutoff_threshold: f32,
    pub cutoff_slope: f32,
    pub cutoff_bends: [f32; 2],
    /// With no resonance, its fall with each step of resonance, and how that fall flattens.
    pub damping: [f32; 3],
    /// The resonance amplifier's curve: its square term as a polynomial in the damping, and its cube
    /// term as a multiple of that. Only a chip with `transistor` has one.
    pub resonance_square: [f32; 3],
    pub resonance_cube: f32,
    /// Slow amplifiers take damping away as the cutoff rises.
    pub loop_lag: f32,
    /// The inverse of an integrator's gain at rest.
    pub leak: f32,
    pub transistor: Option<Transistor>,
    pub summer_gain: f32,
    /// Each `load` is what an input, or a step of volume, takes from a weak amplifier's gain.
    pub summer_load: f32,
    pub summer_curve: Curve,

    /// Low-pass, band-pass and high-pass, as the mixer sees them.
    pub filter_levels: [f32; 3],
    pub filter_curve: Curve,
    pub filter_offset: f32,
    pub mixer_load: f32,
    pub mixer_curve: Curve,
    pub volume_load: f32,
    pub volume_curve: Curve,
    /// A voice's swing in a 16-bit sample, at full volume.
    pub output_level: f32,
}

impl Circuit {
    #[must_use]
    pub const fn of(model: Model) -> &'static Self {
        match model {
            Model::Mos6581 => &MOS_6581,
            Model::Mos8580 => &MOS_8580,
        }
    }
}

const MOS_6581: Circuit = Circuit {
    model: Model::Mos6581,
    wave_zero: 0.4573,
    voice_offset: 0.3868,
    lowest_cutoff: 486.1,
    cutoff_threshold: 0.1722,
    cutoff_slope: 59_540.0,
    cutoff_bends: [1054.0, -32450.0],
    damping: [2.826, 0.2699, 0.0064],
    resonance_square: [-0.4083, 2.807, -1.52],
    resonance_cube: -2.258,
    loop_lag: 0.3387,
    leak: 0.099,
    transistor: Some(Transistor {
        strength: 26_090.0,
        drop_lift: 0.2874,
        output_lift: 0.0649,
    }),
    summer_gain: 0.2484,
    summer_load: 0.2871,
    summer_curve: Curve {
        square: 0.2986,
        cube: 0.0025,
    },
    filter_levels: [0.7463, 1.365, 2.183],
    filter_curve: Curve {
        square: -0.0643,
        cube: -0.0959,
    },
    filter_offset: -0.1147,
    mixer_load: 0.148,
    mixer_curve: Curve {
        square: 0.0376,
        cube: -0.003,
    },
    volume_load: 0.0123,
    volume_curve: Curve {
        square: 0.0493,
        cube: 0.002,
    },
    output_level: 12_000.0,
};

const MOS_8580: Circuit = Circuit {
    model: Model::Mos8580,
    wave_zero: 0.6097,
    voice_offset: -0.0684,
    lowest_cutoff: 3.0,
    cutoff_threshold: 0.001,
    cutoff_slope: 16_800.0,
    cutoff_bends: [0.0, 0.0],
    damping: [1.417, 0.1384, 0.0045],
    resonance_square: [0.0, 0.0, 0.0],
    resonance_cube: 0.0,
    loop_lag: 0.03,
    leak: 0.0,
    transistor: None,
    summer_gain: 1.0,
    summer_load: 0.0,
    summer_curve: Curve {
        square: 0.0,
        cube: 0.0,
    },
    filter_levels: [1.011, 0.9379, 0.9748],
    filter_curve: Curve {
        square: 0.0,
        cube: 0.0,
    },
    filter_offset: 0.0,
    mixer_load: 0.0,
    mixer_curve: Curve {
        square: 0.0375,
        cube: 0.0,
    },
    volume_load: 0.0,
    volume_curve: Curve {
        square: 0.0,
        cube: 0.0,
    },
    output_level: 7321.0,
};
