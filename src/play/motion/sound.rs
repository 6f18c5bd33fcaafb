//! Deals the sound of the machine's frames out evenly to the frontend's.

use crate::chips::sid::SAMPLE_RATE;
use crate::play::picture::SMOOTH_RATE;

const SHARE: usize = (SAMPLE_RATE / SMOOTH_RATE) as usize;
/// A frame ends with an instruction, and a sample between two cycles, so the count wavers.
const SLACK: usize = 4;

/// It is no part of the state. Run-ahead and netplay let each of the frontend's frames be heard once,
/// and the others must leave it alone.
pub struct Queue {
    /// The share that was dealt last, and what is waiting.
    samples: Vec<[i16; 2]>,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            samples: vec![[0; 2]; SHARE + SLACK],
        }
    }
}

impl Queue {
    /// Takes in `new` samples, and gives a frame's share. About `early` samples are to be left.
    pub fn deal(&mut self, new: &[i16], early: usize) -> &[i16] {
        let samples = &mut self.samples;
        samples.drain(..SHARE);
        samples.extend_from_slice(new.as_chunks().0);
        let (there, wanted) = (samples.len(), SHARE + early + SLACK);
        // After a loaded state there is more or less. Stretching it makes no click.
        if there.abs_diff(wanted) >= SLACK {
            *samples = (0..wanted).map(|at| samples[at * there / wanted]).collect();
        }
        samples[..SHARE].as_flattened()
    }
}
