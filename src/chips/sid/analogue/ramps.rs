//! The waveforms that change in every cycle. They are drawn so, and then thinned out to steps.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch, f32x8, i16x16, prelude::*};

use super::dac::centred;
use super::staircase::LANES;
use super::{BLOCK_CYCLES, BLOCK_STEPS};
use crate::chips::sid::Model;
use crate::chips::sid::oscillator::Ramp;
use crate::chips::sid::waveform::{self, Control};

/// Cycles kept from the block before, for the windows that reach back.
const HISTORY: usize = 32;

/// Cycles are drawn so many at once, past the end of a shape if need be.
const STROKE: usize = 32;

const PHASES: usize = 4096;

/// Room for what a stroke or a window takes past the end.
const SLACK: usize = 4 * STROKE;

#[repr(C, align(64))]
pub struct Ramps {
    /// The converter's output in each cycle of a ramp, and zero between ramps.
    wave: [i16; HISTORY + BLOCK_CYCLES + SLACK],
    /// The same at half the rate, and at a quarter.
    halves: [i16; BLOCK_CYCLES / 2 + 48],
    quarters: [i16; BLOCK_CYCLES / 4 + 16],
    /// Where in `wave` the last ramp ends. What lies behind that is left over, and stands for zeros.
    end: usize,
    simd: Level,
}

impl Ramps {
    pub fn new(simd: Level) -> Self {
        Self {
            wave: [0; _],
            halves: [0; _],
            quarters: [0; _],
            end: 0,
            simd,
        }
    }

    pub fn clear(&mut self) {
        self.end = 0;
    }

    fn draw_nothing(&mut self, until: usize) {
        if self.end < until {
            self.wave[self.end..until].fill(0);
        }
    }

    pub fn draw(&mut self, model: Model, ramp: Ramp, start: u32, cycles: u32) {
        let (start, cycles) = (HISTORY + start as usize, cycles as usize);
        self.draw_nothing(start);
        self.end = start + cycles;
        let strokes = &mut self.wave[start..].as_chunks_mut().0[..cycles.div_ceil(STROKE)];
        if ramp.waveforms.is_combined() {
            let table = combined(model, ramp.waveforms);
            draw_ramp(strokes, ramp, |phase| table[usize::from(phase) % PHASES]);
        } else {
            dispatch!(self.simd, _ => draw_plain_ramp(strokes, model, ramp));
        }
    }

    /// Takes out a block, through three halvings. The last has the window 1 4 6 4 1.
    #[inline(always)]
    pub fn add_to<S: Simd>(&mut self, simd: S, block: &mut [f32x8<S>; BLOCK_STEPS / LANES]) {
        if self.end == 0 {
            return;
        }
        self.draw_nothing(HISTORY + BLOCK_CYCLES);
        self.end = self.end.saturating_sub(BLOCK_CYCLES);
        halve(simd, &self.wave, &mut self.halves);
        halve(simd, &self.halves, &mut self.quarters);
        let weights = [[1, 4], [6, 4], [1, 0]].map(|pair| i16x16::from_fn(simd, |at| pair[at % 2]));
        for (steps, quarters) in block.iter_mut().zip(self.quarters.windows(22).step_by(16)) {
            let from = |start: usize| i16x16::from_slice(simd, &quarters[start..][..16]);
            let sum = from(2).pairwise_dot_product(weights[0])
                + from(4).pairwise_dot_product(weights[1])
                + from(6).pairwise_dot_product(weights[2]);
            *steps += sum.to_float::<f32x8<S>>();
        }
        self.wave
            .copy_within(BLOCK_CYCLES..BLOCK_CYCLES + HISTORY, 0);
    }
}

/// The converter's output for each phase, worked out when it is first wanted.
fn combined(model: Model, waveforms: Control) -> &'static [i16; PHASES] {
    static TABLES: [[OnceLock<[i16; PHASES]>; 8]; 2] =
        [const { [const { OnceLock::new() }; 8] }; 2];
    let selectors = usize::from((waveforms & Control::TONES).bits() >> 4);
    TABLES[model as usize][selectors].get_or_init(|| {
        let lines = |phase| waveform::tone(model, waveforms, phase as u16, true);
        std::array::from_fn(|phase| centred(model, lines(phase)))
    })
}

/// Halves the rate through the window 1 2 1, which adds two bits.
#[inline(always)]
fn halve<S: Simd>(simd: S, input: &[i16], output: &mut [i16]) {
    for (input, output) in input
        .windows(34)
        .step_by(32)
        .zip(output.chunks_exact_mut(16))
    {
        let from = |start: usize| i16x16::from_slice(simd, &input[start..][..16]);
        let early = from(0) + from(1) + from(1) + from(2);
        let late = from(16) + from(17) + from(17) + from(18);
        early.unzip_low(late).store_slice(output);
    }
}

/// Each arm is a loop without a branch, which becomes vector code.
#[inline(always)]
fn draw_plain_ramp(strokes: &mut [[i16; STROKE]], model: Model, ramp: Ramp) {
    let (uneven, even) = (
        |lines| centred(Model::Mos6581, lines),
        |lines| centred(Model::Mos8580, lines),
    );
    match (model, ramp.waveforms == Control::TRIANGLE) {
        (Model::Mos6581, true) => {
            draw_ramp(strokes, ramp, |phase| uneven(waveform::triangle(phase)));
        }
        (Model::Mos6581, false) => draw_ramp(strokes, ramp, uneven),
        (Model::Mos8580, true) => draw_ramp(strokes, ramp, |phase| even(waveform::triangle(phase))),
        (Model::Mos8580, false) => draw_ramp(strokes, ramp, even),
    }
}

#[inline(always)]
fn draw_ramp(strokes: &mut [[i16; STROKE]], ramp: Ramp, output: impl Fn(u16) -> i16) {
    for (cycle, value) in strokes.as_flattened_mut().iter_mut().enumerate() {
        *value = output(ramp.phase_after(cycle as u32));
    }
}
