//! The arithmetic of a step of the filter, for both integrators at once.

use fearless_simd::{f32x4, mask32x4, prelude::*};

/// A weighted sum of what is known at the start of a step.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    band_pass: f32,
    low_pass: f32,
    pub input: f32,
}

impl Sum {
    pub fn new(band_pass: f32, low_pass: f32, input: f32) -> Self {
        Self {
            band_pass,
            low_pass,
            input,
        }
    }

    /// `self * own_weight + other * weight`.
    pub fn blend(self, own_weight: f32, other: Self, weight: f32) -> Self {
        Self::new(
            self.band_pass * own_weight + other.band_pass * weight,
            self.low_pass * own_weight + other.low_pass * weight,
            self.input * own_weight + other.input * weight,
        )
    }
}

/// Four [`Sum`]s side by side, each with a constant. The even lanes are for the band-pass integrator,
/// and the odd ones for the low-pass.
#[derive(Clone, Copy)]
pub struct Sums<S: Simd> {
    own: f32x4<S>,
    other: f32x4<S>,
    pub input: f32x4<S>,
    constant: f32x4<S>,
}

#[inline(always)]
pub fn lanes<S: Simd>(simd: S, band_pass: f32, low_pass: f32) -> f32x4<S> {
    f32x4::load_array(simd, [band_pass, low_pass, band_pass, low_pass])
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    pub fn new(simd: S, [a, b, c, d]: [Sum; 4], constant: f32x4<S>) -> Self {
        Self {
            own: [a.band_pass, b.low_pass, c.band_pass, d.low_pass].simd_into(simd),
            other: [a.low_pass, b.band_pass, c.low_pass, d.band_pass].simd_into(simd),
            input: [a.input, b.input, c.input, d.input].simd_into(simd),
            constant,
        }
    }

    #[inline(always)]
    pub fn of(self, outputs: f32x4<S>, input: f32x4<S>) -> f32x4<S> {
        self.plus(self.input.mul_add(input, self.constant), outputs)
    }

    /// The outputs' terms and `known`. Each step waits for these, so they are ordered for a short wait.
    #[inline(always)]
    pub fn plus(self, known: f32x4<S>, outputs: f32x4<S>) -> f32x4<S> {
        let own = self.own.mul_add(outputs, known);
        self.other.mul_add(outputs.rotate_elements_left::<1>(), own)
    }

    /// Each integrator's two lanes added up by their `weights`, in both lanes.
    #[inline(always)]
    fn folded(self, weights: f32x4<S>) -> Self {
        Self {
            own: fold(self.own * weights),
            other: fold(self.other * weights),
            input: fold(self.input * weights),
            constant: fold(self.constant * weights),
        }
    }
}

#[inline(always)]
fn fold<S: Simd>(lanes: f32x4<S>) -> f32x4<S> {
    lanes + lanes.rotate_elements_left::<2>()
}

/// The transistors' current is the source's end squared less the drain's, where an end that is shut
/// counts as zero. While the same ends are `open`, that is a product of two [`Sums`]. In music they
/// open or shut in about one step of a hundred, so no step need wait to learn whether they do.
pub struct Channels<S: Simd> {
    pub open: mask32x4<S>,
    difference: Sums<S>,
    sum: Sums<S>,
}

impl<S: Simd> Channels<S> {
    /// `ends` has the sources, and then the drains.
    #[inline(always)]
    pub fn new(simd: S, ends: Sums<S>, open: mask32x4<S>) -> Self {
        let counts = open.select(f32x4::splat(simd, 1.0), f32x4::splat(simd, 0.0));
        Self {
            open,
            difference: ends.folded(counts * f32x4::load_array(simd, [1.0, 1.0, -1.0, -1.0])),
            sum: ends.folded(counts),
        }
    }

    #[inline(always)]
    pub fn add_current(&self, to: f32x4<S>, outputs: f32x4<S>, input: f32x4<S>) -> f32x4<S> {
        let difference = self.difference.of(outputs, input);
        difference.mul_add(self.sum.of(outputs, input), to)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    fn check_square_law<S: Simd>(simd: S) {
        let mut random = fastrand::Rng::with_seed(6581);
        let mut any = || random.f32() - 0.5;
        for _ in 0..200 {
            let sums = [(); 4].map(|()| Sum::new(any(), any(), any()));
            let ends = Sums::new(simd, sums, lanes(simd, any(), any()));
            let (outputs, input) = (lanes(simd, any(), any()), f32x4::splat(simd, any()));
            let heights = ends.of(outputs, input);
            let channels = Channels::new(simd, ends, heights.simd_gt(0.0));
            let currents = channels.add_current(f32x4::splat(simd, 0.0), outputs, input);
            let squares = heights.to_array().map(|height| height.max(0.0).powi(2));
            for lane in 0..4 {
                let expected = squares[lane % 2] - squares[lane % 2 + 2];
                assert!((currents[lane] - expected).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn the_product_is_the_square_law_whichever_ends_are_open() {
        dispatch!(Level::new(), simd => check_square_law(simd));
    }
}
