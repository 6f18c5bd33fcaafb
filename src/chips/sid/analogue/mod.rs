//! The analogue half: converters, filter, mixer, and the way down to the sample rate.
//!
//! Each voice's waveform is exact to the cycle, and thinned out to one *step* in eight cycles, at
//! which filter and mixer run. All is done in blocks of a fixed length, a block behind the digital
//! half, so the sound does not depend on how time was sliced. A voice at full level swings by 1.

mod circuit;
mod dac;
mod filter;
mod mixer;
mod ramps;
mod registers;
mod resampler;
mod staircase;
mod sums;
mod voice;

use std::collections::VecDeque;

use fearless_simd::{Level, Simd, dispatch};

use super::{Model, Sid};
use crate::chips::{Cycle, NEVER};
pub use circuit::Circuit;
use filter::Filter;
use mixer::{Mixer, Signals};
use registers::{Inputs, Registers};
use resampler::Resampler;
use voice::Voice;

const STEP_CYCLES: usize = 8;
const BLOCK_STEPS: usize = 128;
const BLOCK_CYCLES: usize = BLOCK_STEPS * STEP_CYCLES;

/// Steps are worked on so many at once, past the end of a span if need be.
const STROKE_STEPS: usize = 16;

type Block = [f32; BLOCK_STEPS + STROKE_STEPS];

/// A signal that moves by less in a block is at rest: a fortieth of the output's last bit.
const AT_REST: f32 = 2e-6;

/// Enough for samples at 48 kHz.
const CHANGES_PER_FRAME: usize = 1024;

/// The constant on EXT IN that makes an 8580's samples as loud as a 6581's.
const DIGI_BOOST: f32 = -1.1;

/// What has settled. While nothing disturbs it, its last block stands for the next.
#[derive(Clone, Copy, PartialEq)]
enum Rest {
    Nothing,
    Filter,
    All,
}

fn cycle_in_block(time: Cycle) -> usize {
    time as usize % BLOCK_CYCLES
}

/// Listens to one [`Sid`].
pub struct Analogue {
    circuit: &'static Circuit,
    digi_boost: bool,
    clock: Cycle,
    /// The filter's registers, and their coming values with the times of those.
    registers: Registers,
    changes: VecDeque<(Cycle, Registers)>,
    voices: [Voice; 3],
    filter: Filter,
    signals: Signals,
    resampler: Resampler,
    rest: Rest,
    level: Level,
}

impl Analogue {
    /// After so many samples, nothing is left of what was heard before.
    pub const LATENCY: usize = 96;

    #[must_use]
    pub fn new(clock_hz: u32) -> Self {
        Self::with_circuit(clock_hz, Circuit::of(Model::Mos6581))
    }

    /// For trying other constants. They hold while it listens to a chip of their model.
    #[must_use]
    pub fn with_circuit(clock_hz: u32, circuit: &'static Circuit) -> Self {
        let level = Level::new();
        Self {
            circuit,
            digi_boost: false,
            clock: NEVER,
            registers: Registers::default(),
            changes: VecDeque::with_capacity(CHANGES_PER_FRAME),
            voices: std::array::from_fn(|_| Voice::new(level)),
            filter: Filter::new(clock_hz),
            signals: Signals::SILENT,
            resampler: Resampler::new(clock_hz),
            rest: Rest::Nothing,
            level,
        }
    }

    /// Switches the digi boost, which only an 8580 has. Says whether that is a change.
    pub fn set_digi_boost(&mut self, digi_boost: bool) -> bool {
        let changes = std::mem::replace(&mut self.digi_boost, digi_boost) != digi_boost;
        if changes {
            self.rest = Rest::Nothing;
        }
        changes
    }

    fn external_input(&self) -> f32 {
        if self.digi_boost && self.circuit.model == Model::Mos8580 {
            DIGI_BOOST
        } else {
            0.0
        }
    }

    /// Takes up `sid` as it is now. This must follow whatever has changed it unheard.
    pub fn listen_to(&mut self, sid: &Sid) {
        if self.circuit.model != sid.model {
            (self.circuit, self.rest) = (Circuit::of(sid.model), Rest::Nothing);
        }
        if self.clock != sid.clock {
            self.clock = sid.clock;
            self.changes.clear();
            self.resampler.seek(sid.clock);
            self.voices.iter_mut().for_each(Voice::clear);
        }
        self.changes.retain(|&(time, _)| time <= self.clock);
        self.schedule(sid.clock, sid.filter_registers);
        let (in_block, voices) = self.voices();
        for (voice, envelope) in voices.iter_mut().zip(&sid.envelopes) {
            voice.set_level(sid.model, in_block, envelope.level());
        }
    }

    /// Takes out the samples that have come due, in which 32768 is full scale.
    pub fn take_samples(&mut self) -> std::vec::Drain<'_, f32> {
        dispatch!(self.level, simd => self.resampler.backlog().finish(simd));
        self.resampler.take_due()
    }

    /// The cycles that are left of the block.
    pub(super) fn room(&self) -> u32 {
        BLOCK_CYCLES as u32 - self.in_block()
    }

    fn in_block(&self) -> u32 {
        cycle_in_block(self.clock) as u32
    }

    /// The cycle that the block has reached, and the voices that are to be drawn from there.
    pub(super) fn voices(&mut self) -> (u32, &mut [Voice; 3]) {
        (self.in_block(), &mut self.voices)
    }

    pub(super) fn schedule(&mut self, cycle: Cycle, registers: [u8; 4]) {
        let latest = self
            .changes
            .back()
            .map_or(self.registers, |&(_, latest)| latest);
        if Registers(registers) != latest {
            self.changes
                .push_back((cycle.max(self.clock), Registers(registers)));
        }
    }

    /// Goes on by `cycles` that have been drawn.
    pub(super) fn advance(&mut self, cycles: u32) {
        self.clock += u64::from(cycles);
        self.resampler.pass(cycles);
        if self.in_block() == 0 {
            dispatch!(self.level, simd => self.finish_block(simd));
        }
    }

    /// Whether a voice has been drawn in this block.
    pub(super) fn has_voices(&self) -> bool {
        self.voices.iter().any(|voice| voice.is_audible)
    }

    /// Goes on by `cycles` in which none is.
    pub(super) fn pass(&mut self, mut cycles: u32) {
        while cycles > 0 {
            let part = cycles.min(self.room());
            self.advance(part);
            cycles -= part;
        }
    }

    #[inline(always)]
    fn finish_block<S: Simd>(&mut self, simd: S) {
        let changes = self.changes.partition_point(|&(time, _)| time < self.clock);
        let undisturbed = self.undisturbed(changes);
        if (undisturbed, self.rest) == (Rest::All, Rest::All) {
            self.resampler.hold();
            return;
        }

        let circuit = self.circuit;
        for (voice, signal) in self.voices.iter_mut().zip(&mut self.signals.voices) {
            voice.finish_block(simd, circuit, signal);
        }
        if undisturbed == Rest::Nothing || self.rest == Rest::Nothing {
            self.run_filter(simd, circuit, changes);
        } else {
            self.resampler.backlog().finish(simd);
        }
        self.run_mixer(simd, circuit, changes);
        self.resampler.push(simd, &self.signals.output);
        let has_settled = self.signals.are_at_rest();
        self.rest = if has_settled {
            undisturbed
        } else {
            Rest::Nothing
        };
    }

    /// What neither the voices nor the first `changes` reach in this block.
    #[inline(always)]
    fn undisturbed(&self, changes: usize) -> Rest {
        if changes == 0 && !self.has_voices() {
            return Rest::All;
        }
        let [first, second, third] = self.voices.each_ref().map(|it| u8::from(it.is_audible));
        let audible = Inputs::from_bits_truncate(first | second << 1 | third << 2);
        let retunes = |(_, new): &(_, Registers)| new.of_filter() != self.registers.of_filter();
        if self.registers.filtered().intersects(audible)
            || self.changes.range(..changes).any(retunes)
        {
            Rest::Nothing
        } else {
            Rest::Filter
        }
    }

    #[inline(always)]
    fn run_filter<S: Simd>(&mut self, simd: S, circuit: &Circuit, changes: usize) {
        let external_input = self.external_input();
        let (mut registers, mut from) = (self.registers, 0);
        let mut backlog = self.resampler.backlog();
        for index in 0..=changes {
            let (until, next) = match self.changes.get(index) {
                Some(&(time, next)) if index < changes => {
                    (cycle_in_block(time) / STEP_CYCLES, next)
                }
                _ => (BLOCK_STEPS, registers),
            };
            if index == changes || next.of_filter() != registers.of_filter() {
                let (signals, steps) = (&mut self.signals, from..until);
                signals.route(simd, circuit, registers, external_input, steps.clone());
                self.filter.tune(circuit, registers);
                self.filter.run(simd, signals, steps, &mut backlog);
                (registers, from) = (next, until);
            }
        }
        backlog.finish(simd);
    }

    #[inline(always)]
    fn run_mixer<S: Simd>(&mut self, simd: S, circuit: &Circuit, changes: usize) {
        let mut mixer = self.mixer(circuit);
        // A write lands on its cycle: the step that it falls in is part old and part new.
        let (mut from, mut old_part, mut correction) = (0, 0.0, 0.0);
        for index in 0..=changes {
            let change = self.changes.pop_front_if(|_| index < changes);
            let cycle = change.map_or(BLOCK_CYCLES - 1, |(time, _)| cycle_in_block(time));
            let (step, old) = (cycle / STEP_CYCLES, self.signals.output[from]);
            let volume = self.registers.volume();
            mixer.mix(simd, &mut self.signals, volume, from..step + 1);
            if index > 0 {
                let first = &mut self.signals.output[from];
                correction += old_part * (old - *first);
                if step > from || index == changes {
                    *first += std::mem::take(&mut correction);
                }
            }
            old_part = f32::from((cycle % STEP_CYCLES) as u8) / f32::from(STEP_CYCLES as u8);
            from = step;
            if let Some((_, new)) = change {
                let old = std::mem::replace(&mut self.registers, new);
                if old.without_volume() != new.without_volume() {
                    mixer = self.mixer(circuit);
                }
            }
        }
    }

    fn mixer<'a>(&self, circuit: &'a Circuit) -> Mixer<'a> {
        let summer = self.filter.summer_for(circuit, self.registers);
        Mixer::new(circuit, self.registers, summer, self.external_input())
    }
}
