//! From the chips' outputs to 16-bit stereo: the coupling capacitor, and care that nothing clicks.

use crate::chips::sid::{Analogue, FRAME_SAMPLES};

/// What the capacitor keeps from one sample to the next. With 10 µF into 1 kΩ it passes from 16 Hz.
const COUPLING: f32 = 0.997_92;

const KEPT_OVER_LAG: f32 = COUPLING * COUPLING * COUPLING * COUPLING;

/// From here on the output bends, so as to approach full scale and never reach it.
const KNEE: f32 = 24_576.0;
const HEADROOM: f32 = 32_767.0 - KNEE;

/// Less than this is silence, and would decay into slow subnormal numbers.
const INAUDIBLE: f32 = 0.1;

/// Each sample waits for one that is so far before it, so as many are worked out side by side.
const LAG: usize = 4;

/// Each chip's share in the left and right speaker, for two chips or three. No chip is in one
/// speaker alone, which tires the ears under headphones.
pub const PANNING: [[f32; 2]; 3] = [[0.8, 0.25], [0.25, 0.8], [0.55, 0.55]];

/// What a capacitor knows of the samples before.
#[derive(Clone, Copy, Default)]
struct Capacitor {
    input: f32,
    changes: [f32; LAG],
    outputs: [f32; LAG],
}

impl Capacitor {
    /// Puts what it lets through in `levels`, behind `LAG` earlier ones, and says whether all is zero.
    /// It does not notice how the first `bridged` samples of `input` move.
    fn couple(&mut self, input: &[f32], bridged: usize, levels: &mut Vec<f32>) -> bool {
        levels.clear();
        levels.extend(self.changes);
        levels.extend(input.first().map(|first| first - self.input));
        let pairs = input.iter().zip(input.get(1..).unwrap_or_default());
        levels.extend(pairs.map(|(before, after)| after - before));
        levels[LAG..][..bridged].fill(0.0);
        self.input = input.last().copied().unwrap_or(self.input);
        self.changes.copy_from_slice(&levels[input.len()..]);
        let bits = |values: &[f32]| values.iter().fold(0, |all, value| all | value.to_bits());
        if bits(&self.outputs) == 0 && bits(levels) == 0 {
            return true;
        }

        // Each output takes the place of its change, once the next ones have used that.
        levels.extend([0.0; LAG - 1]);
        let mut outputs = self.outputs;
        let mut start = 0;
        while let Some(changes) = levels[start..].first_chunk_mut::<{ 2 * LAG }>() {
            let earlier = outputs;
            outputs = std::array::from_fn(|lane| {
                let recent = changes[lane + 1..][..LAG].iter().copied();
                let recent = recent.reduce(|sum, change| sum * COUPLING + change);
                earlier[lane] * KEPT_OVER_LAG + recent.unwrap_or_default()
            });
            changes[..LAG].copy_from_slice(&earlier);
            start += LAG;
        }
        levels[start..][..LAG].copy_from_slice(&outputs);
        levels.truncate(LAG + input.len());
        self.outputs.copy_from_slice(&levels[input.len()..]);
        false
    }
}

pub struct Speakers {
    capacitors: [Capacitor; 2],
    bridged_samples: usize,
    levels: Vec<f32>,
    samples: Vec<[i16; 2]>,
}

impl Default for Speakers {
    fn default() -> Self {
        Self {
            capacitors: Default::default(),
            bridged_samples: 0,
            levels: Vec::with_capacity(FRAME_SAMPLES),
            samples: Vec::with_capacity(FRAME_SAMPLES),
        }
    }
}

impl Speakers {
    #[must_use]
    pub fn samples(&self) -> &[i16] {
        self.samples.as_flattened()
    }

    pub fn clear(&mut self) {
        self.samples.clear();
        for capacitor in &mut self.capacitors {
            if capacitor.outputs.iter().all(|it| it.abs() < INAUDIBLE) {
                capacitor.outputs = [0.0; _];
            }
        }
    }

    /// The input is about to jump, because of a reset or a loaded state. The output does not follow
    /// it until the jump has passed.
    pub fn bridge_jump(&mut self) {
        self.bridged_samples = Analogue::LATENCY;
    }

    /// Without `right`, both speakers play `left`.
    pub fn play(&mut self, left: &[f32], right: Option<&[f32]>) {
        let bridged = self.bridged_samples.min(left.len());
        self.bridged_samples -= bridged;
        let ([first, second], levels) = (&mut self.capacitors, &mut self.levels);
        let known = self.samples.len();
        if first.couple(left, bridged, levels) {
            self.samples.resize(known + left.len(), [0; 2]);
        } else {
            let pairs = levels[LAG..].iter().map(|&level| [to_sample(level); 2]);
            self.samples.extend(pairs);
        }
        let Some(right) = right else {
            return *second = *first;
        };
        second.couple(right, bridged, levels);
        for ([_, sample], &level) in self.samples[known..].iter_mut().zip(&levels[LAG..]) {
            *sample = to_sample(level);
        }
    }
}

#[inline]
fn to_sample(level: f32) -> i16 {
    // Added to a float, this leaves the rounded integer in its lowest bits, at vector speed.
    const ROUNDER: f32 = 12_582_912.0;
    let straight = level.clamp(-KNEE, KNEE);
    let excess = level - straight;
    let bent = straight + HEADROOM * excess / (HEADROOM + excess.abs());
    ((bent + ROUNDER).to_bits() as u16).cast_signed()
}
