//! The SIDs and their way to the speakers.

mod sockets;
mod speakers;
#[cfg(test)]
mod tests;

use super::settings::{SID_REGISTER_LINES, Settings};
use crate::chips::Cycle;
use crate::chips::sid::{Analogue, FRAME_SAMPLES, Sid};
use sockets::MOST_SIDS;
pub use sockets::Sockets;
use speakers::PANNING;
pub use speakers::Speakers;

pub struct Sound {
    sockets: Sockets,
    pub digi_boost: bool,
    pub shortcuts: bool,
    /// One for each filled socket, while the sound is on.
    analogues: [Option<Box<Analogue>>; MOST_SIDS],
    clock_hz: u32,
    is_on: bool,
    /// The chips as they were last heard. Frames that are run again or run ahead in silence come
    /// back to just this, and the sound goes on without a seam.
    last_heard: Option<Sockets>,
    /// Left and right, with more than one chip.
    mix: [Vec<f32>; 2],
    speakers: Speakers,
}

impl Sound {
    pub fn new(settings: Settings) -> Self {
        Self {
            sockets: Sockets::new(settings),
            digi_boost: false,
            shortcuts: true,
            analogues: Default::default(),
            clock_hz: 0,
            is_on: false,
            last_heard: None,
            mix: std::array::from_fn(|_| Vec::with_capacity(FRAME_SAMPLES)),
            speakers: Speakers::default(),
        }
    }

    /// Until the next frame begins, the chips that are put in go unheard.
    pub fn replace_chips(&mut self) -> &mut Sockets {
        self.is_on = false;
        &mut self.sockets
    }

    pub fn sockets(&self) -> &Sockets {
        &self.sockets
    }

    pub fn begin_frame(&mut self, is_on: bool, clock_hz: u32) {
        self.speakers.clear();
        self.is_on = is_on;
        if !is_on {
            return;
        }
        // They keep in step only if they start together.
        let is_filled: [_; MOST_SIDS] = std::array::from_fn(|each| self.sockets.is_filled(each));
        if clock_hz != self.clock_hz || is_filled != self.analogues.each_ref().map(Option::is_some)
        {
            self.analogues =
                is_filled.map(|filled| filled.then(|| Box::new(Analogue::new(clock_hz))));
            self.clock_hz = clock_hz;
        }
        let mut jumps = self.last_heard.as_ref() != Some(&self.sockets);
        for (analogue, sid) in self.analogues.iter_mut().zip(&self.sockets.sids) {
            if let Some(analogue) = analogue {
                jumps |= analogue.set_digi_boost(self.digi_boost);
                analogue.listen_to(sid);
            }
        }
        if jumps {
            self.speakers.bridge_jump();
        }
    }

    pub fn samples(&self) -> &[i16] {
        self.speakers.samples()
    }

    /// Brings the chips up to `cycle`, and plays what has been heard.
    pub fn run_until(&mut self, cycle: Cycle) {
        for socket in self.sockets.filled() {
            let (sid, analogue) = self.chip(socket, cycle);
            sid.run_until(cycle, analogue);
        }
        if self.is_on {
            self.last_heard = Some(self.sockets.clone());
            self.play();
        }
    }

    fn play(&mut self) {
        if let [Some(only), None, None] = &mut self.analogues {
            return self.speakers.play(only.take_samples().as_slice(), None);
        }
        self.mix.iter_mut().for_each(Vec::clear);
        for (analogue, panning) in self.analogues.iter_mut().flatten().zip(PANNING) {
            let samples = analogue.take_samples();
            for (side, share) in self.mix.iter_mut().zip(panning) {
                side.resize(samples.len(), 0.0);
                for (sum, sample) in side.iter_mut().zip(samples.as_slice()) {
                    *sum += share * sample;
                }
            }
        }
        let [left, right] = &self.mix;
        self.speakers.play(left, Some(right));
    }

    /// Without shortcuts, the chip has been stepped up to `cycle`.
    #[inline(always)]
    fn chip(&mut self, socket: usize, cycle: Cycle) -> (&mut Sid, Option<&mut Analogue>) {
        let mut analogue = self.analogues[socket].as_deref_mut().filter(|_| self.is_on);
        let sid = &mut self.sockets.sids[socket];
        if !self.shortcuts {
            sid.step_until(cycle, analogue.as_deref_mut());
        }
        (sid, analogue)
    }

    /// The first SID answers wherever no other does.
    fn chip_at(&mut self, cycle: Cycle, address: u16) -> (&mut Sid, Option<&mut Analogue>) {
        self.chip(self.sockets.extra_at(address).unwrap_or(0), cycle)
    }

    /// Only the machine's own SID is wired to the control ports.
    pub fn set_pots(&mut self, [x, y]: [u8; 2]) {
        self.sockets.sids[0].set_pots(x, y);
    }

    pub fn read(&mut self, cycle: Cycle, address: u16) -> u8 {
        let (sid, analogue) = self.chip_at(cycle, address);
        sid.read(cycle, (address & SID_REGISTER_LINES) as u8, analogue)
    }

    pub fn write(&mut self, cycle: Cycle, address: u16, value: u8) {
        let (sid, analogue) = self.chip_at(cycle, address);
        sid.write(cycle, (address & SID_REGISTER_LINES) as u8, value, analogue);
    }
}
