//! An oscillator: the 24-bit phase accumulator, and the waveforms that are made from it.

mod shape;

use zerocopy::{Immutable, IntoBytes, KnownLayout, TryFromBytes};

use super::Model;
use super::noise::Noise;
use super::waveform::{self, Control, HIGH, TOP_BIT};
pub use shape::{Ramp, Shape};

const ACCUMULATOR_BITS: u32 = 0xFF_FFFF;
const ACCUMULATOR_TOP: u32 = 0x80_0000;

/// The accumulator's upper twelve bits are the phase.
const PHASE_SHIFT: u32 = 12;

/// This bit of the accumulator clocks the noise as it rises.
const NOISE_CLOCK: u32 = 1 << 19;

/// The noise shifts in two phases, so that its output changes two cycles after the clock rises.
const NOISE_DELAY: u32 = 2;

/// With no waveform selected the lines float. Once they start to leak, they halve so often.
const FLOATING_HALF_LIFE: u32 = 2048;

/// Stands for an event that is not coming.
const FAR: u32 = u32::MAX;

#[derive(Clone, Debug, TryFromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Oscillator {
    accumulator: u32,
    /// The accumulator a cycle ago, which the pulse comparator sees.
    previous: u32,
    noise: Noise,
    /// Cycles until a test has let the noise fade, or 0.
    noise_fade: u32,
    /// Cycles until the floating lines next lose charge, or 0.
    floating_fade: u32,
    pub frequency: u16,
    pub pulse_width: u16,
    /// What the lines held when the last waveform was switched off.
    floating: u16,
    control: Control,
    /// The noise clock's rises in the last cycles, the latest in bit 0.
    noise_clocks: u8,
}

impl Oscillator {
    /// Every cell starts high, and every other one is stored inverted (oscinit).
    pub const fn new() -> Self {
        Self {
            accumulator: 0x55_5555,
            previous: 0x55_5555,
            noise: Noise::AFTER_RESET,
            noise_fade: 0,
            floating_fade: 0,
            frequency: 0,
            pulse_width: 0,
            floating: 0,
            control: Control::empty(),
            noise_clocks: 0,
        }
    }

    pub fn control(&self) -> Control {
        self.control
    }

    pub fn has_tone(&self) -> bool {
        self.frequency > 0
            && !self.control.waveforms().is_empty()
            && !self.control.contains(Control::TEST)
    }

    pub fn is_valid(&self) -> bool {
        (self.accumulator | self.previous) <= ACCUMULATOR_BITS
            && (self.pulse_width | self.floating) <= HIGH
            && self.noise.is_valid()
            && self.noise_clocks < 1 << NOISE_DELAY
            && (!self.is_tested() || self.accumulator == 0 && self.noise_clocks == 0)
    }

    /// `source`, here and below, is the oscillator that synchronises and ring-modulates this one.
    pub fn set_control(&mut self, model: Model, control: Control, source: &Self) {
        if !control.waveforms().is_empty() {
            self.floating_fade = 0;
        } else if !self.control.waveforms().is_empty() {
            self.floating = self.output(model, source);
            self.floating_fade = model.floating_output_cycles();
        }

        let before = std::mem::replace(&mut self.control, control);
        match (before.contains(Control::TEST), self.is_tested()) {
            (false, true) => {
                // The selectors close before the test cuts the cells off from them (noiselfsrinit).
                self.noise = self.noise_written_back(model, source);
                self.accumulator = 0;
                self.noise_clocks = 0;
                self.noise_fade = model.noise_fade_cycles();
            }
            (true, false) => {
                let lines = waveform::written_back_after_test(model, before, control);
                self.noise.pull_down(lines);
                self.noise.shift_after_test();
                self.noise_fade = 0;
            }
            _ => {}
        }
    }

    /// What goes to the DAC.
    pub fn output(&self, model: Model, source: &Self) -> u16 {
        let phase = self.phase(self.accumulator, source.accumulator);
        self.lines(model, phase, self.pulse_is_high(self.accumulator))
    }

    /// What OSC3 shows. It sees the pulse a cycle late, and on the 8580 the ramps too (detect).
    pub fn readable_output(&self, model: Model, source: &Self) -> u8 {
        let phase = match model {
            Model::Mos6581 => self.phase(self.accumulator, source.accumulator),
            Model::Mos8580 => self.phase(self.previous, source.previous),
        };
        (self.lines(model, phase, self.pulse_is_high(self.previous)) >> 4) as u8
    }

    fn lines(&self, model: Model, phase: u16, pulse_is_high: bool) -> u16 {
        if self.control.waveforms().is_empty() {
            return self.floating;
        }
        if self.control.contains(Control::NOISE) {
            let driven = waveform::driven(self.control, phase, pulse_is_high);
            waveform::with_noise(model, self.control, driven, self.noise.output())
        } else {
            waveform::tone(model, self.control, phase, pulse_is_high)
        }
    }

    fn phase(&self, accumulator: u32, source_accumulator: u32) -> u16 {
        (accumulator >> PHASE_SHIFT) as u16 ^ self.ring(source_accumulator)
    }

    /// The triangle is turned round while the source's top bit is low (ringmod).
    fn ring(&self, source_accumulator: u32) -> u16 {
        let turned = self.control.is_ring_modulated() && source_accumulator & ACCUMULATOR_TOP == 0;
        TOP_BIT * u16::from(turned)
    }

    fn pulse_is_high(&self, accumulator: u32) -> bool {
        self.is_tested() || accumulator >> PHASE_SHIFT >= self.pulse_width.into()
    }

    fn is_tested(&self) -> bool {
        self.control.contains(Control::TEST)
    }

    /// What is added in a cycle.
    fn increment(&self) -> u32 {
        if self.is_tested() {
            0
        } else {
            self.frequency.into()
        }
    }

    /// The bits that survive to the next cycle. The 6581 has no buffer between its top bit and the
    /// sawtooth's selector, so another waveform pulls that bit down (`osc_topbit`).
    fn kept_bits(&self, model: Model) -> u32 {
        let is_pulled = model == Model::Mos6581
            && self.control.contains(Control::SAWTOOTH)
            && self.control.waveforms() != Control::SAWTOOTH;
        ACCUMULATOR_BITS >> u32::from(is_pulled)
    }

    fn noise_written_back(&self, model: Model, source: &Self) -> Noise {
        let mut noise = self.noise;
        if self.control.writes_back() {
            let phase = self.phase(self.accumulator, source.accumulator);
            let pulse_is_high = self.pulse_is_high(self.accumulator);
            let driven = waveform::driven(self.control, phase, pulse_is_high);
            let clock = self.accumulator & NOISE_CLOCK != 0;
            noise.pull_down(waveform::written_back(model, self.control, driven, clock));
        }
        noise
    }

    /// Does what `cycles` steps would, at most 2^15. Before each span that has no event in it,
    /// `on_span` gets the oscillators, the cycles done so far and the span's length.
    #[inline]
    pub fn run(
        all: &mut [Self; 3],
        model: Model,
        cycles: u32,
        mut on_span: impl FnMut(&[Self; 3], u32, u32),
    ) {
        if cycles == 1 {
            on_span(all, 0, 1);
            return Self::step(all, model);
        }
        let mut done = 0;
        while done < cycles {
            let event = (0..3)
                .map(|voice| all[voice].next_event(model, &all[source_of(voice)]))
                .fold(FAR, u32::min);
            let span = event.min(cycles - done);
            on_span(all, done, span);
            let uneventful = span.min(event - 1);
            if uneventful > 0 {
                for oscillator in &mut *all {
                    oscillator.skip(model, uneventful);
                }
            }
            if span == event {
                Self::step(all, model);
            }
            done += span;
        }
    }

    /// One cycle of all three oscillators.
    pub fn step(oscillators: &mut [Self; 3], model: Model) {
        for voice in 0..3 {
            let oscillator = &oscillators[voice];
            if !oscillator.is_tested() {
                oscillators[voice].noise =
                    oscillator.noise_written_back(model, &oscillators[source_of(voice)]);
            }
        }
        let top_bit_rose = oscillators.each_mut().map(|each| each.step_alone(model));
        let is_synced: [bool; 3] = std::array::from_fn(|voice| {
            oscillators[voice].control.contains(Control::SYNC) && top_bit_rose[source_of(voice)]
        });
        for voice in 0..3 {
            // A source that is itself reset in this cycle never shows its top bit.
            if is_synced[voice] && !is_synced[source_of(voice)] {
                oscillators[voice].accumulator = 0;
            }
        }
    }

    /// Returns whether the top bit rose.
    fn step_alone(&mut self, model: Model) -> bool {
        let kept = self.accumulator & self.kept_bits(model);
        self.previous = self.accumulator;
        self.accumulator = (kept + self.increment()) & ACCUMULATOR_BITS;
        let risen = !kept & self.accumulator;

        let clocks = self.noise_clocks << 1 | u8::from(risen & NOISE_CLOCK != 0);
        self.noise.shift((clocks >> NOISE_DELAY).into());
        self.noise_clocks = clocks & ((1 << NOISE_DELAY) - 1);

        if self.noise_fade == 1 {
            self.noise = Noise::FADED;
        }
        if self.floating_fade == 1 && self.floating != 0 {
            self.floating >>= 1;
            self.floating_fade += FLOATING_HALF_LIFE;
        }
        self.count_fades(1);
        risen & ACCUMULATOR_TOP != 0
    }

    fn count_fades(&mut self, cycles: u32) {
        self.noise_fade = self.noise_fade.saturating_sub(cycles);
        self.floating_fade = self.floating_fade.saturating_sub(cycles);
    }

    /// The next cycle, counted from 1, in which more happens than adding and shifting: a fade, a
    /// write-back, or an edge of the source's top bit that matters. It may be early.
    #[inline]
    fn next_event(&self, model: Model, source: &Self) -> u32 {
        let fades = [self.noise_fade, self.floating_fade].map(|fade| fade.wrapping_sub(1));
        let mut next = fades[0].min(fades[1]).saturating_add(1);
        if self.control.contains(Control::SYNC) || self.control.is_ring_modulated() {
            next = next.min(source.next_top_bit_edge(model));
        }
        if self.control.writes_back() && !self.is_tested() {
            next = next.min(self.next_write_back(model, source));
        }
        next
    }

    fn next_top_bit_edge(&self, model: Model) -> u32 {
        if self.accumulator > self.kept_bits(model) {
            1
        } else {
            self.cycles_to_add(ACCUMULATOR_TOP - self.accumulator % ACCUMULATOR_TOP)
        }
    }

    fn next_write_back(&self, model: Model, source: &Self) -> u32 {
        if self.noise_clocks != 0 || self.noise_written_back(model, source) != self.noise {
            return 1;
        }
        let to_clock = 2 * NOISE_CLOCK - self.since_noise_clock();
        let pulse_edge = u32::from(self.pulse_width) << PHASE_SHIFT;
        let to_change = if self.noise.output() == 0 {
            FAR
        } else if self.control.intersects(Control::RAMPS) {
            if self.accumulator > self.kept_bits(model) {
                return 1;
            }
            (1 << PHASE_SHIFT) - self.accumulator % (1 << PHASE_SHIFT)
        } else if self.accumulator < pulse_edge {
            pulse_edge - self.accumulator
        } else {
            ACCUMULATOR_BITS + 1 - self.accumulator
        };
        self.cycles_to_add(to_clock.min(to_change))
    }

    /// Until the waveform starts again, which under sync is up to the source.
    pub fn cycles_to_period(&self, source: &Self) -> u32 {
        let (leader, start) = if self.control.contains(Control::SYNC) {
            (source, ACCUMULATOR_TOP)
        } else {
            (self, 0)
        };
        leader.cycles_to_add(start.wrapping_sub(leader.accumulator) & ACCUMULATOR_BITS)
    }

    fn cycles_to_add(&self, distance: u32) -> u32 {
        match self.increment() {
            0 => FAR,
            increment => distance.div_ceil(increment),
        }
    }

    /// What the accumulator has gained since the noise clock last rose.
    fn since_noise_clock(&self) -> u32 {
        (self.accumulator + NOISE_CLOCK) % (2 * NOISE_CLOCK)
    }

    /// Does what `cycles` steps would: at least one, at most 2^15, all before `next_event`.
    #[inline]
    fn skip(&mut self, model: Model, cycles: u32) {
        if cycles < NOISE_DELAY {
            self.step_alone(model);
            return;
        }
        let (increment, kept) = (self.increment(), self.kept_bits(model));
        let clocks_after =
            |cycles| (self.since_noise_clock() + cycles * increment) / (2 * NOISE_CLOCK);
        let [early, late, all] = [cycles - 2, cycles - 1, cycles].map(clocks_after);
        self.noise.shift(early + self.noise_clocks.count_ones());
        self.noise_clocks = ((late - early) << 1 | (all - late)) as u8;

        let after = |cycles: u32| {
            (((self.accumulator + (cycles - 1) * increment) & kept) + increment) & ACCUMULATOR_BITS
        };
        (self.previous, self.accumulator) = (after(cycles - 1), after(cycles));
        self.count_fades(cycles);
    }
}

/// The voice that synchronises and ring-modulates `voice`.
pub const fn source_of(voice: usize) -> usize {
    (voice + 2) % 3
}
