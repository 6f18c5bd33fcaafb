//! A signal that is flat between its edges, and costs nothing there.

use fearless_simd::{f32x8, prelude::*};

use super::BLOCK_STEPS;

/// So many steps are summed up side by side.
pub const LANES: usize = 8;

/// An edge reaches no further than this into the next block.
const OVERHANG: usize = 2 * LANES;

/// All its values are whole numbers, so the sums are exact in any order.
#[repr(C, align(32))]
pub struct Staircase {
    /// What each step has gained over the one that is `LANES` before it.
    gains: [f32; BLOCK_STEPS + OVERHANG],
    /// The steps that were last taken.
    taken: [f32; LANES],
    /// Where the last edge leads.
    height: f32,
}

impl Staircase {
    pub const FLAT: Self = Self {
        gains: [0.0; _],
        taken: [0.0; _],
        height: 0.0,
    };

    /// Goes to `height` by an edge from `step` on. An edge of 1 would leave `gains`.
    #[inline(always)]
    pub fn go_to<const LENGTH: usize>(&mut self, height: f32, step: usize, gains: &[f32; LENGTH]) {
        let rise = height - std::mem::replace(&mut self.height, height);
        for (sum, gain) in self.gains[step..][..LENGTH].iter_mut().zip(gains) {
            *sum += rise * gain;
        }
    }

    /// Forgets the edges that have not been taken, and stands where they lead.
    pub fn flatten(&mut self) {
        (self.gains, self.taken) = ([0.0; _], [self.height; _]);
    }

    /// Takes out a block.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S) -> [f32x8<S>; BLOCK_STEPS / LANES] {
        let mut steps = f32x8::load_array(simd, self.taken);
        let mut block = [steps; _];
        for (taken, gains) in block.iter_mut().zip(self.gains.as_chunks().0) {
            steps += f32x8::load_array(simd, *gains);
            *taken = steps;
        }
        self.taken = steps.to_array();
        self.gains.copy_within(BLOCK_STEPS.., 0);
        self.gains[OVERHANG..].fill(0.0);
        block
    }
}
