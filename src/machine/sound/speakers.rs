//! From the chips' outputs to 16-bit stereo: the coupling capacitor, and care that nothing clicks.

use crate::chips::sid::{Analogue, FRAME_SAMPLES};

/// What the capacitor keeps from one sample to the next. With 10 µF into 1 kΩ it passes from 16 Hz.
const COUPLING: f32 = 0.997_92;

/// From here on the output bends, so as to approach full scale and never reach it.
const KNEE: f32 = 24_576.0;
const HEADROOM: f32 = 32_767.0 - KNEE;

/// Less than this is silence, and would decay into slow subnormal numbers.
const INAUDIBLE: f32 = 0.1;

const PIECE: usize = 16;

/// Each chip's share in the left and right speaker, for two chips or three. No chip is in one
/// speaker alone, which tires the ears under headphones.
pub const PANNING: [[f32; 2]; 3] = [[0.8, 0.25], [0.25, 0.8], [0.55, 0.55]];

#[derive(Clone, Copy, Default)]
struct Channel {
    input: f32,
    output: f32,
}

impl Channel {
    #[inline]
    fn couple(&mut self, input: f32, is_held: bool) -> f32 {
        let change = input - std::mem::replace(&mut self.input, input);
        if !is_held {
            self.output = self.output * COUPLING + change;
        }
        self.output
    }
}

pub struct Speakers {
    channels: [Channel; 2],
    held_samples: usize,
    samples: Vec<[i16; 2]>,
}

impl Default for Speakers {
    fn default() -> Self {
        Self {
            channels: Default::default(),
            held_samples: 0,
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
        for channel in &mut self.channels {
            if channel.output.abs() < INAUDIBLE {
                channel.output = 0.0;
            }
        }
    }

    /// The input is about to jump, because of a reset or a loaded state. The output stays where it
    /// is until the jump has passed, and goes on from there.
    pub fn bridge_jump(&mut self) {
        self.held_samples = Analogue::LATENCY;
    }

    pub fn play(&mut self, input: &mut [[f32; 2]]) {
        let held = self.held_samples.min(input.len());
        self.held_samples -= held;
        let rest = self.channels.map(|channel| channel.input.to_bits());
        let is_flat = input
            .iter()
            .fold(true, |all, pair| all & (pair.map(f32::to_bits) == rest));
        if is_flat && self.channels.iter().all(|channel| channel.output == 0.0) {
            return self
                .samples
                .resize(self.samples.len() + input.len(), [0; 2]);
        }
        let mut channels = self.channels;
        let (jump, rest) = input.split_at_mut(held);
        for (part, is_held) in [(jump, true), (rest, false)] {
            // Each sample waits for the one before. Meanwhile the piece before is converted.
            for piece in part.chunks_mut(PIECE) {
                for pair in &mut *piece {
                    *pair = [0, 1].map(|side| channels[side].couple(pair[side], is_held));
                }
                self.samples
                    .extend(piece.iter().map(|pair| pair.map(to_sample)));
            }
        }
        self.channels = channels;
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
