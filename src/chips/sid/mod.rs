//! The 6581 and 8580 Sound Interface Device, in two halves.
//!
//! [`Sid`] is the digital half: oscillators, noise, envelopes and the data bus. It is exact, goes
//! from event to event, and is part of the machine's state. [`Analogue`] listens to it and makes the
//! sound. Nothing flows back, so a machine that is not listened to runs just the same.

mod analogue;
mod combined;
mod envelope;
mod noise;
mod oscillator;
#[cfg(test)]
mod tests;
mod waveform;

use zerocopy::{Immutable, IntoBytes, KnownLayout, TryFromBytes};

use super::Cycle;
use crate::state::{Part, Tag};
pub use analogue::{Analogue, Circuit};
pub use combined::Coupling;
use envelope::Envelope;
use oscillator::{Oscillator, source_of};
pub use waveform::{Control, driven};

/// Samples per second and channel.
pub const SAMPLE_RATE: u32 = 48_000;

/// Room for those of any frame.
pub const FRAME_SAMPLES: usize = 1100;

/// Each voice has seven registers.
const VOICE_REGISTERS: u8 = 7;
const FREQUENCY_LOW: u8 = 0;
const FREQUENCY_HIGH: u8 = 1;
const PULSE_WIDTH_LOW: u8 = 2;
const PULSE_WIDTH_HIGH: u8 = 3;
const CONTROL: u8 = 4;
const ATTACK_DECAY: u8 = 5;

const CUTOFF_LOW: u8 = 0x15;
const MODE_VOLUME: u8 = 0x18;
const VOLUME: u8 = 0x0F;
const POT_X: u8 = 0x19;
const POT_Y: u8 = 0x1A;
const OSC3: u8 = 0x1B;
const ENV3: u8 = 0x1C;

/// The most cycles done in one piece, which keeps their sums within 32 bits.
const LONGEST_SPAN: u32 = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(u8)]
pub enum Model {
    Mos6581,
    Mos8580,
}

/// How long charge lasts where nothing refreshes it. It varies from chip to chip, and with warmth.
impl Model {
    /// On the data bus (bitfade/delayfrq0).
    const fn bus_value_cycles(self) -> u32 {
        match self {
            Self::Mos6581 => 0x1D00,
            Self::Mos8580 => 0xC_0000,
        }
    }

    /// On the waveform lines (osc3-wave0).
    const fn floating_output_cycles(self) -> u32 {
        match self {
            Self::Mos6581 => 200_000,
            Self::Mos8580 => 4_000_000,
        }
    }

    /// In the noise register, during a test (bitfade/delaynoise).
    const fn noise_fade_cycles(self) -> u32 {
        match self {
            Self::Mos6581 => 200_000,
            Self::Mos8580 => 0x95_0000,
        }
    }
}

/// The digital half. Its bytes after [`Sid::run_until`] are its savestate.
#[derive(Clone, Debug, TryFromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct Sid {
    /// The cycle that the voices have reached.
    clock: Cycle,
    /// The first cycle in which the bus has lost its value.
    bus_fades_at: Cycle,
    oscillators: [Oscillator; 3],
    envelopes: [Envelope; 3],
    /// $D415 to $D418, which only the analogue half looks at.
    filter_registers: [u8; 4],
    pots: [u8; 2],
    bus_value: u8,
    model: Model,
    spare: [u8; 4],
}

impl Part for Sid {
    const TAG: Tag = *b"SID ";
}

impl Sid {
    /// A chip just switched on, in `cycle`.
    #[must_use]
    pub fn new(model: Model, cycle: Cycle) -> Self {
        Self {
            clock: cycle,
            bus_fades_at: 0,
            oscillators: [const { Oscillator::new() }; 3],
            envelopes: [const { Envelope::new() }; 3],
            filter_registers: [0; 4],
            pots: [0xFF; 2],
            bus_value: 0,
            model,
            spare: [0; 4],
        }
    }

    #[must_use]
    pub fn model(&self) -> Model {
        self.model
    }

    pub fn set_model(&mut self, model: Model) {
        self.model = model;
    }

    /// Whether a voice has a tone, a level and the volume to be heard.
    #[must_use]
    pub fn is_sounding(&self) -> bool {
        let [.., mode_volume] = self.filter_registers;
        let mut voices = self.oscillators.iter().zip(&self.envelopes);
        mode_volume & VOLUME != 0
            && voices.any(|(oscillator, envelope)| oscillator.has_tone() && envelope.level() > 0)
    }

    /// Sets what POTX and POTY read. With nothing plugged in they read $FF.
    pub fn set_pots(&mut self, x: u8, y: u8) {
        self.pots = [x, y];
    }

    /// Whether this is a state that the chip can go on from, at cycle `now`.
    #[must_use]
    pub fn is_valid(&self, now: Cycle) -> bool {
        self.clock == now
            && self.oscillators.iter().all(Oscillator::is_valid)
            && self.envelopes.iter().all(Envelope::is_valid)
    }

    /// Catches up cycle by cycle, in which no part takes a shortcut.
    #[cold]
    pub fn step_until(&mut self, cycle: Cycle, mut analogue: Option<&mut Analogue>) {
        while self.clock < cycle {
            self.run_until(self.clock + 1, analogue.as_deref_mut());
        }
    }

    /// Catches up. Without `analogue`, the sound of these cycles is skipped.
    pub fn run_until(&mut self, cycle: Cycle, mut analogue: Option<&mut Analogue>) {
        while self.clock < cycle {
            let is_silent = self.envelopes.iter().all(Envelope::is_silent);
            let heard = (analogue.as_deref_mut()).filter(|it| !is_silent || it.has_voices());
            let room = heard.as_deref().map_or(LONGEST_SPAN, Analogue::room);
            let cycles = (cycle - self.clock).min(room.into()) as u32;
            if let Some(analogue) = heard {
                self.run_heard(cycles, analogue);
            } else {
                for envelope in &mut self.envelopes {
                    envelope.run(cycles, |_, _| {});
                }
                Oscillator::run(&mut self.oscillators, self.model, cycles, |_, _, _| {});
                if let Some(analogue) = &mut analogue {
                    analogue.pass(cycles);
                }
            }
            self.clock += Cycle::from(cycles);
        }
    }

    fn run_heard(&mut self, cycles: u32, analogue: &mut Analogue) {
        let (model, (start, voices)) = (self.model, analogue.voices());
        for (envelope, voice) in self.envelopes.iter_mut().zip(&mut *voices) {
            voice.is_audible |= !envelope.is_silent();
            envelope.run(cycles, |after, level| {
                voice.set_level(model, start + after, level);
            });
        }
        Oscillator::run(
            &mut self.oscillators,
            model,
            cycles,
            |all, after, cycles| {
                for (index, voice) in voices.iter_mut().enumerate() {
                    if voice.is_audible {
                        let mut at = start + after;
                        all[index].describe(
                            model,
                            &all[source_of(index)],
                            cycles,
                            |shape, cycles| {
                                voice.draw(model, shape, at, cycles);
                                at += cycles;
                            },
                        );
                    }
                }
            },
        );
        analogue.advance(cycles);
    }

    /// For an oscilloscope: what a voice would put out every `stride` cycles, from the start of its
    /// next period on, at its present level. It swings to nearly half the range of an `i16`.
    pub fn trace(&self, voice: usize, stride: u32, points: &mut [i16]) {
        let (model, level) = (self.model, i32::from(self.envelopes[voice].level()));
        let mut all = self.oscillators.clone();
        let lead = all[voice].cycles_to_period(&all[source_of(voice)]);
        Oscillator::run(&mut all, model, lead.min(LONGEST_SPAN), |_, _, _| {});
        let length = (stride * points.len() as u32).min(LONGEST_SPAN);
        let (mut points, mut next) = (points.iter_mut(), 0);
        Oscillator::run(&mut all, model, length, |all, _, cycles| {
            all[voice].describe(model, &all[source_of(voice)], cycles, |shape, cycles| {
                while next < cycles
                    && let Some(point) = points.next()
                {
                    *point = (((i32::from(shape.lines(model, next)) - 0x800) * level) >> 5) as i16;
                    next += stride;
                }
                next = next.saturating_sub(cycles);
            });
        });
    }

    /// Writes one of the 32 registers in `cycle`.
    pub fn write(
        &mut self,
        cycle: Cycle,
        register: u8,
        value: u8,
        analogue: Option<&mut Analogue>,
    ) {
        self.drive_bus(cycle, value);
        match register {
            // Most players write every register in every frame, and change few.
            ..CUTOFF_LOW if self.holds(register, value) => {}
            ..CUTOFF_LOW => {
                self.run_until(cycle, analogue);
                self.write_voice(register, value);
            }
            // The voices need not catch up for these, which makes samples cheap.
            CUTOFF_LOW..=MODE_VOLUME => {
                self.filter_registers[usize::from(register - CUTOFF_LOW)] = value;
                if let Some(analogue) = analogue {
                    analogue.schedule(cycle, self.filter_registers);
                }
            }
            _ => {}
        }
    }

    fn holds(&self, register: u8, value: u8) -> bool {
        let voice = usize::from(register / VOICE_REGISTERS);
        let (oscillator, envelope) = (&self.oscillators[voice], &self.envelopes[voice]);
        let [frequency_low, frequency_high] = oscillator.frequency.to_le_bytes();
        let [width_low, width_high] = oscillator.pulse_width.to_le_bytes();
        let registers = [
            frequency_low,
            frequency_high,
            width_low,
            width_high | value & 0xF0,
            oscillator.control().bits(),
            envelope.attack_decay,
            envelope.sustain_release,
        ];
        registers[usize::from(register % VOICE_REGISTERS)] == value
    }

    fn write_voice(&mut self, register: u8, value: u8) {
        let voice = usize::from(register / VOICE_REGISTERS);
        let source = self.oscillators[source_of(voice)].clone();
        let (oscillator, envelope) = (&mut self.oscillators[voice], &mut self.envelopes[voice]);
        let word = u16::from(value);
        match register % VOICE_REGISTERS {
            FREQUENCY_LOW => oscillator.frequency = oscillator.frequency & 0xFF00 | word,
            FREQUENCY_HIGH => oscillator.frequency = oscillator.frequency & 0x00FF | word << 8,
            PULSE_WIDTH_LOW => oscillator.pulse_width = oscillator.pulse_width & 0xF00 | word,
            PULSE_WIDTH_HIGH => {
                oscillator.pulse_width = oscillator.pulse_width & 0x0FF | (word & 0x0F) << 8;
            }
            CONTROL => {
                let control = Control::from_bits_retain(value);
                oscillator.set_control(self.model, control, &source);
                envelope.gate = control.contains(Control::GATE);
            }
            ATTACK_DECAY => envelope.attack_decay = value,
            _ => envelope.sustain_release = value,
        }
    }

    /// Reads one of the 32 registers in `cycle`.
    pub fn read(&mut self, cycle: Cycle, register: u8, analogue: Option<&mut Analogue>) -> u8 {
        let value = match register {
            POT_X | POT_Y => self.pots[usize::from(register - POT_X)],
            OSC3 => {
                self.run_until(cycle, analogue);
                self.oscillators[2].readable_output(self.model, &self.oscillators[source_of(2)])
            }
            ENV3 => {
                self.run_until(cycle, analogue);
                self.envelopes[2].level()
            }
            // The others do not drive the bus, which keeps its last value for a while (busvalue).
            _ if cycle < self.bus_fades_at => return self.bus_value,
            _ => return 0,
        };
        self.drive_bus(cycle, value);
        value
    }

    fn drive_bus(&mut self, cycle: Cycle, value: u8) {
        self.bus_value = value;
        self.bus_fades_at = cycle.saturating_add(self.model.bus_value_cycles().into());
    }
}
