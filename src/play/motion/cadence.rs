//! Which of the frontend's 60 frames a second run one of the machine's.

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::chips::sid::SAMPLE_RATE;
use crate::machine::Standard;
use crate::play::controls::{Controls, Interim};
use crate::play::picture::SMOOTH_RATE;
use crate::state::{Part, Tag};

/// The parts of a frame in which [`Cadence::lag`] counts.
pub const WHOLE_FRAME: u32 = 256;

#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct Cadence {
    /// How far the machine is ahead of what has been shown and played, in sixtieths of a cycle.
    lead: U32,
    interim: Interim,
}

impl Part for Cadence {
    const TAG: Tag = *b"CADE";
}

fn frame_length(standard: Standard) -> u32 {
    standard.cycles_per_frame() * SMOOTH_RATE
}

impl Cadence {
    /// Lets one of the frontend's frames pass. Gives the controls for the machine's, if one is due.
    pub fn tick(&mut self, standard: Standard, controls: &Controls) -> Option<Controls> {
        let lead = self.lead(standard);
        if let Some(rest) = lead.checked_sub(standard.clock_hz()) {
            self.lead = rest.into();
            self.interim.keep(controls);
            return None;
        }
        self.lead = (lead + frame_length(standard) - standard.clock_hz()).into();
        Some(self.interim.add_to(*controls))
    }

    fn lead(&self, standard: Standard) -> u32 {
        self.lead.get().min(frame_length(standard))
    }

    /// How long before the machine's latest frame the picture's moment is.
    pub fn lag(&self, standard: Standard) -> isize {
        (self.lead(standard) * WHOLE_FRAME / frame_length(standard)).cast_signed() as isize
    }

    /// How many samples the machine has made that are not yet due.
    pub fn early_samples(&self, standard: Standard) -> usize {
        (self.lead(standard) * (SAMPLE_RATE / SMOOTH_RATE) / standard.clock_hz()) as usize
    }
}
