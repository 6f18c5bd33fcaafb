//! Colours from the VIC-II's video signal, by Philip "Pepto" Timmermann's two analyses of it
//! (pepto.de/projects/colorvic). A colour is a level of luma and, unless it is a grey, a phase of chroma.

use std::f64::consts::TAU;

use super::palettes::Colours;

/// In 32nds of white.
type Lumas = [u8; 16];
pub const LUMAS: Lumas = [0, 32, 10, 20, 12, 16, 8, 24, 12, 8, 16, 10, 15, 24, 15, 20];
/// The chip's first revision has five levels, where the later ones have nine.
pub const FIRST_LUMAS: Lumas = [0, 32, 8, 24, 16, 16, 8, 24, 16, 8, 16, 8, 16, 24, 16, 24];

/// The colours that have each hue: red, cyan, purple, green, blue, yellow, orange and brown.
const HUES: [&[usize]; 8] = [&[2, 10], &[3], &[4], &[5, 13], &[6, 14], &[7], &[8], &[9]];

const SRGB_GAMMA: f64 = 2.2;

/// What U and V add to red, green and blue.
type Decoder = [[f64; 2]; 3];
const STANDARD_DECODER: Decoder = [[0.0, 1.140], [-0.396, -0.581], [2.029, 0.0]];
/// In its US mode, Sony's CXA2025AS has red at 112° and green at 252°, with 0.83 and 0.3 of blue's gain.
pub const SONY_DECODER: Decoder = [[-0.622, 1.539], [-0.185, -0.571], [2.0, 0.0]];

/// A chip, and the screen that it is shown on.
#[derive(Clone, Copy)]
pub struct Signal {
    pub lumas: Lumas,
    /// Of each of [`HUES`], in 32nds of a turn.
    pub phases: [u8; 8],
    /// White's luma, and the amplitude of chroma, where the screen's brightest is 255.
    pub white: f64,
    pub chroma: f64,
    pub decoder: Decoder,
    pub gamma: f64,
}

impl Signal {
    /// Of 2017, on a monitor whose contrast is turned up.
    pub const COLODORE: Self = Self {
        lumas: LUMAS,
        phases: [9, 25, 5, 21, 31, 15, 11, 13],
        white: 307.2,
        chroma: 48.0,
        decoder: STANDARD_DECODER,
        gamma: 2.8,
    };

    /// Of 2001.
    pub const PEPTO: Self = Self {
        lumas: LUMAS,
        phases: [10, 26, 4, 20, 0, 16, 12, 14],
        white: 255.0,
        chroma: 34.008,
        decoder: STANDARD_DECODER,
        gamma: 2.5,
    };

    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "a level is clamped"
    )]
    pub fn colours(self) -> Colours {
        std::array::from_fn(|colour| {
            let luma = f64::from(self.lumas[colour]) / 32.0 * self.white;
            let hue = HUES.iter().position(|it| it.contains(&colour));
            let angle = |hue: usize| f64::from(self.phases[hue]) / 32.0 * TAU;
            let (v, u) = hue.map(angle).map_or((0.0, 0.0), f64::sin_cos);
            let [red, green, blue] = self.decoder.map(|[of_u, of_v]| {
                let driven = (luma + self.chroma * (of_u * u + of_v * v)) / 255.0;
                (255.0 * driven.clamp(0.0, 1.0).powf(self.gamma / SRGB_GAMMA)).round() as u8
            });
            u32::from_be_bytes([0, red, green, blue])
        })
    }
}
