//! A voice from its waveform lines to the multiplying converter's output.

use fearless_simd::{Level, prelude::*};

use super::circuit::Circuit;
use super::ramps::Ramps;
use super::staircase::{LANES, Staircase};
use super::{Block, STEP_CYCLES, dac};
use crate::chips::sid::Model;
use crate::chips::sid::oscillator::Shape;

/// The weights of the cycles that make a step: what the three halvings of [`Ramps`] come to. Their
/// binomial windows have their zeros on what would fold into hearing.
const WINDOW: [u8; 23] = [
    1, 2, 3, 4, 7, 10, 13, 16, 18, 20, 22, 24, 22, 20, 18, 16, 13, 10, 7, 4, 3, 2, 1,
];
const WINDOW_SUM: f32 = 256.0;

/// The gains of an edge that is seen through the window, for each cycle of a step.
const EDGES: [[f32; LANES + 4]; STEP_CYCLES] = {
    let mut edges = [[0.0; _]; _];
    let mut index = 0;
    while index < STEP_CYCLES * WINDOW.len() {
        let (cycle, age) = (index / WINDOW.len(), index % WINDOW.len());
        // The first step in which a cycle of this age lies behind the edge.
        let first = (cycle + age) / STEP_CYCLES;
        let mut step = first;
        while step < first + LANES {
            edges[cycle][step] += WINDOW[age] as f32 / WINDOW_SUM;
            step += 1;
        }
        index += 1;
    }
    edges
};

pub struct Voice {
    /// The waveform converter's output is the sum of these two, in 256ths from its middle.
    flats: Staircase,
    ramps: Ramps,
    /// The envelope converter's output.
    levels: Staircase,
    /// Whether the envelope has been open in this block. If not, nothing is drawn.
    pub is_audible: bool,
}

impl Voice {
    pub fn new(simd: Level) -> Self {
        Self {
            flats: Staircase::FLAT,
            ramps: Ramps::new(simd),
            levels: Staircase::FLAT,
            is_audible: false,
        }
    }

    /// Forgets what has been drawn of this block.
    pub fn clear(&mut self) {
        self.flats.flatten();
        self.ramps.clear();
        self.levels.flatten();
    }

    /// Sets the envelope from a cycle of the block on.
    #[inline]
    pub fn set_level(&mut self, model: Model, cycle: u32, level: u8) {
        let level = dac::convert(model, u16::from(level) << 4);
        self.levels
            .go_to(level.into(), cycle as usize / STEP_CYCLES, &[1.0; LANES]);
    }

    #[inline(always)]
    pub fn draw(&mut self, model: Model, shape: Shape, start: u32, cycles: u32) {
        let height = match shape {
            Shape::Level(lines) => dac::centred(model, lines),
            Shape::Ramp(ramp) => {
                self.ramps.draw(model, ramp, start, cycles);
                0
            }
        };
        // A step's window ends two cycles before the step begins.
        let cycle = start as usize + STEP_CYCLES + 1;
        let (step, edge) = (cycle / STEP_CYCLES, &EDGES[cycle % STEP_CYCLES]);
        self.flats.go_to(f32::from(height) * WINDOW_SUM, step, edge);
    }

    #[inline(always)]
    pub fn finish_block<S: Simd>(&mut self, simd: S, circuit: &Circuit, signal: &mut Block) {
        if !std::mem::take(&mut self.is_audible) {
            self.levels.flatten();
            signal.fill(circuit.voice_offset);
            return;
        }
        let mut wave = self.flats.take(simd);
        self.ramps.add_to(simd, &mut wave);
        let range = f32::from(dac::RANGE);
        let (scale, zero) = (1.0 / (WINDOW_SUM * range), 0.5 - circuit.wave_zero);
        let levels = self.levels.take(simd);
        for ((output, wave), level) in signal.as_chunks_mut().0.iter_mut().zip(&wave).zip(&levels) {
            let wave = wave.mul_add(scale / range, zero / range);
            wave.mul_add(*level, circuit.voice_offset)
                .store_array(output);
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::chips::sid::analogue::BLOCK_CYCLES;
    use crate::chips::sid::oscillator::Oscillator;
    use crate::chips::sid::waveform::Control;

    const MODEL: Model = Model::Mos6581;

    /// Two blocks of low lines, but for `shape` from `start` to the end of the first.
    fn heard(shape: Shape, start: u32) -> [Block; 2] {
        let (level, length) = (Level::new(), BLOCK_CYCLES as u32);
        let mut voice = Voice::new(level);
        voice.set_level(MODEL, 0, 0xFF);
        [start, length].map(|start| {
            voice.is_audible = true;
            voice.draw(MODEL, Shape::Level(0), 0, start);
            if start < length {
                voice.draw(MODEL, shape, start, length - start);
            }
            let mut signal = [0.0; _];
            dispatch!(level, simd => voice.finish_block(simd, Circuit::of(MODEL), &mut signal));
            signal
        })
    }

    #[test]
    fn an_edge_passes_the_same_window_as_a_ramp() {
        // So slow a sawtooth is flat for a whole block.
        let (mut oscillator, source) = (Oscillator::new(), Oscillator::new());
        oscillator.frequency = 1;
        oscillator.set_control(MODEL, Control::SAWTOOTH, &source);
        let mut shapes = Vec::new();
        oscillator.describe(MODEL, &source, 1, |shape, _| shapes.push(shape));
        let [ramp @ Shape::Ramp(_)] = shapes[..] else {
            panic!("{shapes:?}");
        };
        let flat = Shape::Level(ramp.lines(MODEL, 0));
        for start in (1..10).chain(1000..1024) {
            let [edged, drawn] = [flat, ramp].map(|shape| heard(shape, start).concat());
            assert_eq!(edged, drawn, "{start}");
        }
    }
}
