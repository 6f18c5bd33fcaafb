//! From steps to samples. A half-band filter makes one *pair* of two steps, and a windowed sinc,
//! which also stands for the board's 16 kHz low-pass, makes samples of those.

use std::f64::consts::{PI, TAU};
use std::ops::Range;
use std::slice::IterMut;

use fearless_simd::{f32x8, f32x16, prelude::*};

use super::{BLOCK_CYCLES, BLOCK_STEPS, Block, STEP_CYCLES};
use crate::chips::sid::{FRAME_SAMPLES, SAMPLE_RATE};

/// The half-band filter has the tap in its middle, and so many that fall on every other step.
const HALF_BAND_TAPS: usize = 16;
const PAIR_CYCLES: u8 = 2 * STEP_CYCLES as u8;
const BLOCK_PAIRS: usize = BLOCK_STEPS / 2;

const TAPS: usize = 24;
/// Between so few kernels, which fit the cache, a straight line errs by less than -80 dB.
const PHASE_BITS: u32 = 6;
const PHASES: usize = 1 << PHASE_BITS;

/// Half-way between 17 kHz, which passes, and 28 kHz, from where it would fold into hearing.
const CUTOFF_HZ: f64 = 22_500.0;

/// Mixing in so much of each neighbouring step gives the board's 10 kΩ and 1 nF, less what the
/// voices have already lost in their windows.
const BOARD_SMOOTHING: f64 = 0.38;

/// Times are in pairs, with this many bits after the point.
const FRACTION_BITS: u32 = 32;
const CYCLE: u64 = (1 << FRACTION_BITS) / PAIR_CYCLES as u64;
const BLOCK: u64 = BLOCK_CYCLES as u64 * CYCLE;

/// A sinc under a Blackman window of `taps`, at `time` from its middle. `cutoff` is in cycles a tap.
fn low_pass(cutoff: f64, taps: usize, time: f64) -> f64 {
    let (angle, turn) = (TAU * cutoff * time, TAU * time / f64::from(taps as u8));
    let sinc = if angle.abs() < 1e-9 {
        1.0
    } else {
        angle.sin() / angle
    };
    let blackman = 0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos();
    if turn.abs() < PI {
        sinc * blackman
    } else {
        0.0
    }
}

/// The values of `shape` for taps whose middle is `late`, scaled to add up to `sum`.
fn taps<const COUNT: usize>(late: f64, sum: f64, shape: impl Fn(f64) -> f64) -> [f32; COUNT] {
    let middle = f64::from(COUNT as u8 / 2 - 1) + late;
    let taps: [f64; COUNT] = std::array::from_fn(|tap| shape(f64::from(tap as u8) - middle));
    let scale = sum / taps.iter().sum::<f64>();
    taps.map(|tap| (tap * scale) as f32)
}

#[repr(align(32))]
struct Kernel([f32; TAPS]);

impl Kernel {
    /// For a sample that is `late` by a part of a pair. The cutoff is in cycles a pair.
    fn new(cutoff: f64, late: f64) -> Self {
        Self(taps(late, 1.0, |time| {
            let [before, here, after] =
                [-0.5, 0.0, 0.5].map(|by| low_pass(cutoff, TAPS, time + by));
            here + BOARD_SMOOTHING * (before + after - 2.0 * here)
        }))
    }

    #[inline(always)]
    fn weigh<S: Simd>(&self, simd: S, pairs: &[f32]) -> f32x8<S> {
        let from = |values: &[f32], tap| f32x8::from_slice(simd, &values[tap..][..8]);
        let mut sum = from(pairs, 0) * from(&self.0, 0);
        for tap in (8..TAPS).step_by(8) {
            sum = from(pairs, tap).mul_add(from(&self.0, tap), sum);
        }
        sum
    }
}

#[repr(C, align(64))]
pub struct Resampler {
    /// The even and the odd steps, and the pairs: each the end of the block before, and this block.
    steps: [[f32; HALF_BAND_TAPS + BLOCK_PAIRS]; 2],
    pairs: [f32; TAPS + BLOCK_PAIRS],
    kernels: [Kernel; PHASES + 1],
    half_band: [f32; HALF_BAND_TAPS],
    period: u64,
    /// The time of the next sample, from the block's start.
    next: u64,
    /// The time that has passed and has not been taken out as samples.
    due: u64,
    samples: Vec<f32>,
    /// The time of the first sample that is not worked out, and the places of all those.
    backlog: (u64, Range<usize>),
}

impl Resampler {
    pub fn new(clock_hz: u32) -> Self {
        let cutoff = CUTOFF_HZ * f64::from(PAIR_CYCLES) / f64::from(clock_hz);
        let period = u64::from(clock_hz) * CYCLE / u64::from(SAMPLE_RATE);
        Self {
            steps: [[0.0; _]; _],
            pairs: [0.0; _],
            kernels: std::array::from_fn(|phase| {
                Kernel::new(cutoff, f64::from(phase as u8) / f64::from(PHASES as u8))
            }),
            half_band: taps(0.5, 0.5, |time| low_pass(0.5, HALF_BAND_TAPS + 1, time)),
            period,
            next: 0,
            due: 0,
            samples: Vec::with_capacity(FRAME_SAMPLES),
            backlog: (0, 0..0),
        }
    }

    /// Goes to `cycle`, so that samples fall on the same cycles wherever the listening begins.
    pub fn seek(&mut self, cycle: u64) {
        self.backlog = (0, 0..0);
        let time = u128::from(cycle) * u128::from(CYCLE);
        let (block, period) = (time - time % u128::from(BLOCK), u128::from(self.period));
        self.next = (block.next_multiple_of(period) - block) as u64;
        self.due = (time % period) as u64;
        // The samples are a block late, which covers for the one that is not finished.
        let waiting = block.div_ceil(period) + u128::from(BLOCK).div_ceil(period) - time / period;
        self.samples.resize(waiting as usize, self.last_pair());
    }

    fn last_pair(&self) -> f32 {
        self.pairs[TAPS + BLOCK_PAIRS - 1]
    }

    pub fn pass(&mut self, cycles: u32) {
        self.due += u64::from(cycles) * CYCLE;
    }

    pub fn take_due(&mut self) -> std::vec::Drain<'_, f32> {
        let count = self.due / self.period;
        self.due %= self.period;
        self.samples.drain(..count as usize)
    }

    /// Adds flat samples for this block, and gives the time of the first, and the places.
    #[inline(always)]
    fn add_samples(&mut self) -> (u64, Range<usize>) {
        let (first, known) = (self.next, self.samples.len());
        let count = (BLOCK - first).div_ceil(self.period);
        self.next = first + count * self.period - BLOCK;
        self.samples
            .resize(known + count as usize, self.last_pair());
        (first, known..self.samples.len())
    }

    #[inline(always)]
    fn halve<S: Simd>(&mut self, simd: S, block: &Block) {
        let [even, odd] = &mut self.steps;
        even.copy_within(BLOCK_PAIRS.., 0);
        odd.copy_within(BLOCK_PAIRS.., 0);
        self.pairs.copy_within(BLOCK_PAIRS.., 0);
        let from = |values: &[f32], start| f32x16::from_slice(simd, &values[start..][..16]);
        for pair in (0..BLOCK_PAIRS).step_by(16) {
            let sorted = from(block, 2 * pair).deinterleave(from(block, 2 * pair + 16));
            sorted
                .0
                .store_slice(&mut even[HALF_BAND_TAPS + pair..][..16]);
            sorted
                .1
                .store_slice(&mut odd[HALF_BAND_TAPS + pair..][..16]);
        }
        for pair in (0..BLOCK_PAIRS).step_by(16) {
            let mut sum = from(even, pair + HALF_BAND_TAPS / 2 + 1) * 0.5;
            for tap in 0..HALF_BAND_TAPS / 2 {
                let mirrored = from(odd, pair + 1 + tap) + from(odd, pair + HALF_BAND_TAPS - tap);
                sum = mirrored.mul_add(self.half_band[tap], sum);
            }
            sum.store_slice(&mut self.pairs[TAPS + pair..][..16]);
        }
    }

    /// Takes a block. The backlog of the one before must have been finished.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, block: &Block) {
        self.halve(simd, block);
        self.backlog = self.add_samples();
    }

    /// Stands for `push` of the last block again, if that was flat.
    pub fn hold(&mut self) {
        self.add_samples();
    }

    #[inline(always)]
    pub fn backlog(&mut self) -> Backlog<'_> {
        let (time, places) = std::mem::take(&mut self.backlog);
        Backlog {
            pairs: &self.pairs,
            kernels: &self.kernels,
            samples: self.samples[places].iter_mut(),
            time,
            period: self.period,
        }
    }
}

/// The samples of the last block, which are still to be worked out. They are left for the next
/// block's filter to do, as each of its steps spends most of its time waiting for the one before.
pub struct Backlog<'a> {
    pairs: &'a [f32; TAPS + BLOCK_PAIRS],
    kernels: &'a [Kernel; PHASES + 1],
    samples: IterMut<'a, f32>,
    time: u64,
    period: u64,
}

impl Backlog<'_> {
    /// Works out a sample, and says whether there was one.
    #[inline(always)]
    pub fn work<S: Simd>(&mut self, simd: S) -> bool {
        let Some(sample) = self.samples.next() else {
            return false;
        };
        let pairs = &self.pairs[(self.time >> FRACTION_BITS) as usize % BLOCK_PAIRS + 1..][..TAPS];
        let phase = (self.time as u32 >> (FRACTION_BITS - PHASE_BITS)) as usize;
        let early = self.kernels[phase].weigh(simd, pairs);
        let late = self.kernels[phase + 1].weigh(simd, pairs);
        let between = f32::from((self.time << PHASE_BITS >> 16) as u16) / 65_536.0;
        *sample = (late - early).mul_add(between, early).reduce_sum();
        self.time += self.period;
        true
    }

    #[inline(always)]
    pub fn finish<S: Simd>(mut self, simd: S) {
        while self.work(simd) {}
    }
}
