//! Which options the frontend's menu shows, so that it stays short.

use bitflags::bitflags;

use super::definitions;

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Relevance: u8 {
        const PAL = 1;
        const SID_8580 = 1 << 1;
        const POINTER = 1 << 2;
        /// The player has asked for all options.
        const ALL = 1 << 3;
    }
}

impl Relevance {
    fn needed_for(key: &str) -> Self {
        match key.trim_start_matches("breadbin_") {
            "pal_blending" | "smooth_motion" => Self::PAL,
            "digi_boost" => Self::SID_8580,
            "pointer_speed" => Self::POINTER,
            "button_a" | "button_x" | "button_y" | "button_start" | "button_l3" | "button_r3" => {
                Self::empty()
            }
            "drive9" | "drive10" | "drive11" | "autofire_rate" | "pixel_aspect" | "brightness"
            | "contrast" | "saturation" | "gamma" | "debug_cart" | "single_steps" => Self::ALL,
            name if name.starts_with("button_") || name.starts_with("right_stick_") => Self::ALL,
            _ => Self::empty(),
        }
    }

    /// Each option's key, and whether it is shown.
    pub fn options(self) -> impl Iterator<Item = (&'static str, bool)> {
        definitions().map(move |it| (it.key, self.contains(Self::needed_for(it.key))))
    }
}
