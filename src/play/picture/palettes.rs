//! The VIC-II's sixteen colours.

use std::sync::LazyLock;

use super::palette_files::PaletteFile;
use super::signal::{FIRST_LUMAS, SONY_DECODER, Signal};

/// XRGB8888, by the VIC-II's colour numbers.
pub type Colours = [u32; 16];

pub static COLODORE: LazyLock<Colours> = LazyLock::new(|| Palette::Colodore.colours());

/// Those that are computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Colodore,
    EarlyColodore,
    Pepto,
    EarlyPepto,
    PeptoOnSony,
    Vivid,
    BlackAndWhite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaletteChoice {
    Computed(Palette),
    Players(PaletteFile),
}

impl Palette {
    #[must_use]
    #[rustfmt::skip]
    pub fn colours(self) -> Colours {
        match self {
            Self::Colodore => Signal::COLODORE.colours(),
            Self::EarlyColodore => Signal { lumas: FIRST_LUMAS, ..Signal::COLODORE }.colours(),
            Self::Pepto => Signal::PEPTO.colours(),
            Self::EarlyPepto => Signal { lumas: FIRST_LUMAS, ..Signal::PEPTO }.colours(),
            Self::PeptoOnSony => Signal { decoder: SONY_DECODER, ..Signal::PEPTO }.colours(),
            Self::Vivid => COLODORE.map(|colour| saturated(colour, 140)),
            Self::BlackAndWhite => COLODORE.map(|colour| saturated(colour, 0)),
        }
    }
}

/// What blue, green and red add to luma, in 256ths.
pub const LUMA: [u16; 3] = [29, 150, 77];

/// The values of a knob's option after its default, so that the menu steps through them in order.
#[rustfmt::skip]
pub const KNOB_STEPS: [(&str, &str, i32); 14] = [
    ("105", "105%", 105), ("110", "110%", 110), ("115", "115%", 115), ("120", "120%", 120),
    ("130", "130%", 130), ("140", "140%", 140), ("150", "150%", 150),
    ("50", "50%", 50), ("60", "60%", 60), ("70", "70%", 70),
    ("80", "80%", 80), ("85", "85%", 85), ("90", "90%", 90), ("95", "95%", 95),
];

/// A television's controls, each in per cent. At 100 they change nothing.
#[derive(Clone, Copy, Debug)]
pub struct Knobs {
    pub brightness: i32,
    pub contrast: i32,
    pub saturation: i32,
    pub gamma: i32,
}

impl Knobs {
    #[must_use]
    pub fn apply(self, colours: Colours) -> Colours {
        colours.map(|colour| with_levels(saturated(colour, self.saturation), |it| self.level(it)))
    }

    /// Contrast is the gain, brightness lifts black, and gamma the levels between black and white.
    #[expect(clippy::cast_possible_truncation, reason = "a level is small")]
    fn level(self, level: i32) -> i32 {
        let [brightness, contrast, gamma] =
            [self.brightness, self.contrast, self.gamma].map(|it| f64::from(it) / 100.0);
        let driven = f64::from(level) / 255.0 * contrast + (brightness - 1.0) / 2.0;
        (255.0 * driven.max(0.0).powf(gamma.recip())).round() as i32
    }
}

fn with_levels(colour: u32, change: impl Fn(i32) -> i32) -> u32 {
    let levels = colour
        .to_le_bytes()
        .map(|it| change(it.into()).clamp(0, 255));
    (levels[2] << 16 | levels[1] << 8 | levels[0]).cast_unsigned()
}

fn saturated(colour: u32, percent: i32) -> u32 {
    let weighed = colour.to_le_bytes().into_iter().zip(LUMA);
    let weighed = weighed.map(|(level, weight)| i32::from(level) * i32::from(weight));
    let luma = weighed.sum::<i32>() / 256;
    with_levels(colour, |level| luma + (level - luma) * percent / 100)
}
