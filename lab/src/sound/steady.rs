//! Steady sounds, which any core that shows its RAM can be made to play.

use std::f64::consts::TAU;

use anyhow::{Result, ensure};
use breadbin::chips::sid::{Analogue, Circuit, SAMPLE_RATE, Sid};
use breadbin::machine::Speakers;
use fastrand::Rng;

use crate::{Core, Program, Recording, Setup};

// Where steady.s has them.
const READY: u8 = 0xFB;
const REQUEST: usize = 0xC000;
const REGISTERS: usize = 0xC001;
const SCRIPT: usize = 0xC100;
const SCRIPT_LENGTH: usize = 256;
const WRITE_CYCLES: u64 = 27;
const PAUSE_CYCLES: u64 = 5;

const PAL_HZ: u32 = 985_248;
const PAL_FRAME_CYCLES: u64 = 63 * 312;

pub const COMBINED: &str = "combined waveforms";

const FREQUENCY_HIGH: u8 = 1;
const PULSE_WIDTH_HIGH: u8 = 3;
const CONTROL: u8 = 4;
const SUSTAIN_RELEASE: u8 = 6;
const CUTOFF_HIGH: u8 = 0x16;
const MODE_VOLUME: u8 = 0x18;
const NO_REGISTER: u8 = 0x1F;

const GATE: u8 = 0x01;
const SYNC: u8 = 0x02;
const RING: u8 = 0x04;
const TEST: u8 = 0x08;
const TRIANGLE: u8 = 0x10;
const SAWTOOTH: u8 = 0x20;
const PULSE: u8 = 0x40;
const NOISE: u8 = 0x80;
const LOW_PASS: u8 = 0x10;
const MODES: [(&str, u8); 4] = [
    ("low-pass", LOW_PASS),
    ("band-pass", 0x20),
    ("high-pass", 0x40),
    ("notch", 0x50),
];
const CUTOFFS: [u8; 5] = [0x10, 0x30, 0x50, 0x90, 0xF0];

/// 50 Hz on PAL.
const BASS: u16 = 852;

const SETTLING_FRAMES: u32 = 8;
const TONE_FRAMES: u32 = 18;
/// No two cores play the same noise, so it takes longer to average.
const NOISE_FRAMES: u32 = 200;

#[derive(Clone)]
pub struct Sound {
    pub group: &'static str,
    pub name: String,
    registers: [u8; 25],
    /// Registers, values and pauses, which are repeated.
    script: Vec<[u8; 3]>,
    frames: u32,
}

impl Sound {
    pub fn new(group: &'static str, name: impl Into<String>) -> Self {
        let silence = Self {
            group,
            name: name.into(),
            registers: [0; _],
            script: vec![[NO_REGISTER, 0, 20]],
            frames: TONE_FRAMES,
        };
        silence.set(MODE_VOLUME, &[15])
    }

    fn set(mut self, register: u8, values: &[u8]) -> Self {
        self.registers[register.into()..][..values.len()].copy_from_slice(values);
        self
    }

    fn voice(mut self, voice: u8, control: u8, frequency: u16) -> Self {
        if control & NOISE != 0 {
            self.frames = NOISE_FRAMES;
        }
        let [low, high] = frequency.to_le_bytes();
        self.set(7 * voice, &[low, high, 0, 5, control, 0, 0xF0])
    }

    pub fn sawtooth(self, frequency: u16) -> Self {
        self.voice(0, SAWTOOTH | GATE, frequency)
    }

    fn chord(self) -> Self {
        self.sawtooth(1873)
            .voice(1, PULSE | GATE, 4720)
            .voice(2, TRIANGLE | GATE, 5613)
    }

    fn filter(self, voices: u8, mode: u8, cutoff: u8, resonance: u8) -> Self {
        self.set(CUTOFF_HIGH, &[cutoff, resonance << 4 | voices, mode | 15])
    }

    /// `writes` gets a sine from 0 to 255, and makes a sample of it.
    fn samples<const WRITES: usize>(mut self, writes: impl Fn(u8) -> [[u8; 3]; WRITES]) -> Self {
        let sine = |index: u8| (128.0 + 127.0 * (TAU * f64::from(index) / 32.0).sin()) as u8;
        self.script = (0..32).flat_map(|index| writes(sine(index))).collect();
        self
    }

    /// Three filtered voices, and samples at 8 kHz.
    pub fn busiest() -> Self {
        let sound = Self::new("samples", "4 bits beside three filtered voices").chord();
        let sound = sound.filter(7, LOW_PASS, 0x50, 12);
        sound.samples(|level| [[MODE_VOLUME, LOW_PASS | level >> 4, 20]])
    }

    /// One to three plain voices, through any setting of the filter and the volume.
    pub fn random(random: &mut Rng) -> Self {
        let mut sound = Self::new("random", "random");
        let voices = random.u8(1..=3);
        for voice in 0..voices {
            let waveform = [TRIANGLE, SAWTOOTH, PULSE][random.usize(..3)];
            sound = sound.voice(voice, waveform | GATE, random.u16(BASS..10 * BASS));
            sound = sound.set(7 * voice + SUSTAIN_RELEASE, &[random.u8(6..16) << 4]);
        }
        let (filtered, mode) = (random.u8(1..1 << voices), random.u8(1..8) << 4);
        let sound = sound.filter(filtered, mode, random.u8(..), random.u8(..16));
        sound.set(MODE_VOLUME, &[mode | random.u8(8..16)])
    }

    pub fn is_noise(&self) -> bool {
        self.frames == NOISE_FRAMES
    }

    pub fn all() -> Vec<Self> {
        [waveforms(), modulations(), filters(), samples()].concat()
    }

    /// Has a core that [`start`] gave play this, until it has settled.
    pub fn begin(&self, core: &mut Core) {
        let ram = core.ram_mut();
        ram[REGISTERS..][..self.registers.len()].copy_from_slice(&self.registers);
        for (index, write) in (0..SCRIPT_LENGTH).zip(self.script.iter().cycle()) {
            for (table, &byte) in write.iter().enumerate() {
                ram[SCRIPT + table * SCRIPT_LENGTH + index] = byte;
            }
        }
        ram[REQUEST] = 1;
        core.run(SETTLING_FRAMES);
        core.discard_sound();
    }

    pub fn record(&self, core: &mut Core) -> Recording {
        self.begin(core);
        core.run(self.frames);
        core.take_sound()
    }

    /// What [`Self::record`] gives, from a chip with these constants and no computer around it.
    pub fn render(&self, circuit: &'static Circuit) -> Recording {
        let mut sid = Sid::new(circuit.model, 0);
        let mut analogue = Analogue::with_circuit(PAL_HZ, circuit);
        analogue.listen_to(&sid);
        for voice in 0..3 {
            sid.write(0, 7 * voice + CONTROL, TEST, Some(&mut analogue));
        }
        for (register, value) in (0..=MODE_VOLUME).zip(self.registers).rev() {
            sid.write(WRITE_CYCLES, register, value, Some(&mut analogue));
        }
        let (mut speakers, mut cycle) = (Speakers::default(), WRITE_CYCLES);
        let mut script = self.script.iter().cycle();
        for frame in 1..=SETTLING_FRAMES + self.frames {
            let end = u64::from(frame) * PAL_FRAME_CYCLES;
            while cycle < end
                && let Some(&[register, value, pause]) = script.next()
            {
                sid.write(cycle, register, value, Some(&mut analogue));
                cycle += WRITE_CYCLES + PAUSE_CYCLES * u64::from(pause);
            }
            sid.run_until(end, Some(&mut analogue));
            speakers.play(analogue.take_samples().as_slice(), None);
            if frame == SETTLING_FRAMES {
                speakers.clear();
            }
        }
        Recording {
            sample_rate: SAMPLE_RATE.into(),
            samples: speakers.samples().to_vec(),
        }
    }
}

/// Options of VICE.
pub const RESAMPLING: &[(&str, &str)] = &[
    ("vice_sid_engine", "ReSID"),
    ("vice_resid_sampling", "resampling"),
];

/// Starts any core with this chip. Of `options`, it gets those that it has.
pub fn start(
    setup: &Setup,
    model: &'static str,
    options: &[(&'static str, &'static str)],
) -> Result<Core> {
    let chip = [("breadbin_sid", model), ("vice_sid_model", model)];
    let offer = |setup: Setup, &(key, value)| setup.option_if_offered(key, value);
    let setup = chip.iter().chain(options).fold(setup.clone(), offer);
    let mut core = setup.load(Program::prg(include_str!("steady.s"))?)?;
    let is_ready = |core: &Core| core.ram().get(usize::from(READY)) == Some(&READY);
    ensure!(core.run_until(1000, is_ready), "the player does not start");
    Ok(core)
}

fn waveforms() -> Vec<Sound> {
    let mut sounds = Vec::new();
    for waveform in (TRIANGLE..=NOISE).step_by(0x10) {
        let group = match waveform.count_ones() {
            1 => "waveforms",
            _ => COMBINED,
        };
        for frequency in [BASS, 7493] {
            let sound = Sound::new(group, format!("${waveform:02X} at {frequency}"));
            sounds.push(sound.voice(0, waveform | GATE, frequency));
        }
    }
    let chord = |name| Sound::new("waveforms", name).chord();
    sounds.extend([
        chord("chord"),
        chord("chord at volume 7").set(MODE_VOLUME, &[7]),
        chord("chord with a soft sawtooth").set(SUSTAIN_RELEASE, &[0x40]),
    ]);
    sounds
}

fn modulations() -> Vec<Sound> {
    let controls = [
        SAWTOOTH | SYNC,
        PULSE | SYNC,
        TRIANGLE | RING,
        TRIANGLE | RING | SYNC,
    ];
    let sound = |control: u8| {
        let sound = Sound::new("sync and ring", format!("${control:02X}"));
        sound.voice(0, 0, 1873).voice(1, control | GATE, 6900)
    };
    controls.map(sound).into()
}

fn filters() -> Vec<Sound> {
    let mut sounds = Vec::new();
    for (group, mode) in MODES {
        for cutoff in CUTOFFS {
            for resonance in [0, 8, 15] {
                let name = format!("cutoff ${cutoff:02X}, resonance {resonance}");
                let sound = Sound::new(group, name).sawtooth(BASS);
                sounds.push(sound.filter(1, mode, cutoff, resonance));
            }
            let sound = Sound::new(group, format!("cutoff ${cutoff:02X}, chord")).chord();
            sounds.push(sound.filter(if mode == LOW_PASS { 7 } else { 3 }, mode, cutoff, 15));
        }
    }
    sounds
}

fn samples() -> Vec<Sound> {
    let sound = |name| Sound::new("samples", name);
    let four_bits = |level| [[MODE_VOLUME, level >> 4, 20]];
    let held = |sound: Sound, voice| sound.voice(voice, PULSE | TEST | GATE, 0);
    let control = |value, pause| [CONTROL, value | GATE, pause];
    vec![
        sound("4 bits").samples(four_bits),
        sound("4 bits beside three voices")
            .chord()
            .samples(four_bits),
        Sound::busiest(),
        (0..3)
            .fold(sound("all 8 bits"), held)
            .filter(3, 0, 0xFF, 0)
            .samples(|level| [[MODE_VOLUME, level, 20]]),
        sound("pulse width")
            .voice(0, GATE, 0xFFFF)
            .samples(|level| {
                let width = [PULSE_WIDTH_HIGH, level >> 5, 1];
                [
                    width,
                    control(PULSE | TEST, 1),
                    control(PULSE, 1),
                    [NO_REGISTER, 0, 10],
                ]
            }),
        sound("test bit").voice(0, GATE, 0).samples(|level| {
            let slope = [FREQUENCY_HIGH, level, 1];
            [
                control(TRIANGLE, 1),
                control(TEST, 1),
                slope,
                control(0, 12),
            ]
        }),
    ]
}
