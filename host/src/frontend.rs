//! All that a core's callbacks read and write.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CString;
use std::ops::Range;

use libretro_rs::sys;

use crate::input::{Buttons, Key};
use crate::options::Options;
use crate::{Picture, Vfs};

pub(super) const PADS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Debug,
    Info,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub level: Level,
    pub text: String,
}

/// What the core last said about its picture and its rates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AvInfo {
    pub width: u32,
    pub height: u32,
    pub aspect_ratio: f32,
    pub frames_per_second: f64,
    pub sample_rate: f64,
}

impl AvInfo {
    pub(super) fn set_geometry(&mut self, geometry: &sys::retro_game_geometry) {
        self.width = geometry.base_width;
        self.height = geometry.base_height;
        self.aspect_ratio = geometry.aspect_ratio;
    }

    pub(super) fn set(&mut self, info: &sys::retro_system_av_info) {
        self.set_geometry(&info.geometry);
        self.frames_per_second = info.timing.fps;
        self.sample_rate = info.timing.sample_rate;
    }
}

/// What the core has put into the frontend's menus and onto its lamps.
#[derive(Clone, Debug, Default)]
pub struct Menus {
    /// For each port, the names and numbers of its devices.
    pub devices: Vec<Vec<(String, u32)>>,
    /// The names of the first pad's buttons, by their numbers.
    pub buttons: BTreeMap<u32, String>,
    pub hidden_options: BTreeSet<String>,
    pub lit_leds: BTreeSet<i32>,
}

/// The answer to `GET_SAVESTATE_CONTEXT`: why a state is saved or loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateContext {
    Ordinary = 0,
    SecondInstance = 2,
    Netplay = 3,
}

#[derive(Clone, Copy, Default)]
pub(super) enum PixelFormat {
    #[default]
    Xrgb1555,
    Xrgb8888,
    Rgb565,
}

impl PixelFormat {
    pub fn bytes(self) -> usize {
        match self {
            Self::Xrgb8888 => 4,
            Self::Xrgb1555 | Self::Rgb565 => 2,
        }
    }

    fn rgb(self, pixel: &[u8]) -> u32 {
        let low = u32::from(u16::from_le_bytes([pixel[0], pixel[1]]));
        let widen = |shift: u32, bits: u32| {
            let level = low >> shift & ((1 << bits) - 1);
            level << (8 - bits) | level >> (2 * bits - 8)
        };
        match self {
            Self::Xrgb8888 => u32::from(pixel[2]) << 16 | low,
            Self::Xrgb1555 => widen(10, 5) << 16 | widen(5, 5) << 8 | widen(0, 5),
            Self::Rgb565 => widen(11, 5) << 16 | widen(5, 6) << 8 | widen(0, 5),
        }
    }
}

/// The last picture as the core gave it, so that a frame costs the host one copy.
#[derive(Default)]
pub(super) struct Framebuffer {
    pub format: PixelFormat,
    pub width: usize,
    pub height: usize,
    pub bytes: Vec<u8>,
}

impl Framebuffer {
    pub fn picture(&self) -> Picture {
        let pixels = self.bytes.chunks_exact(self.format.bytes());
        Picture {
            width: self.width,
            height: self.height,
            pixels: pixels.map(|pixel| self.format.rgb(pixel)).collect(),
        }
    }
}

bitflags::bitflags! {
    /// The answer to `GET_AUDIO_VIDEO_ENABLE`.
    #[derive(Clone, Copy, Default)]
    pub(super) struct Output: i32 {
        const PICTURE = 1;
        const SOUND = 2;
    }
}

bitflags::bitflags! {
    /// How some frontends differ from RetroArch.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Quirks: u8 {
        const REFUSES_ALL = 1;
        /// It draws as RGB565 whatever it is given.
        const ONLY_RGB565 = 2;
        const ONLY_KEY_EVENTS = 4;
        const FIXED_GEOMETRY = 8;
    }
}

#[derive(Default)]
pub(super) struct Frontend {
    pub core_path: Option<CString>,
    pub system_folder: CString,
    pub save_folder: CString,
    pub options: Options,
    pub options_version: u32,
    pub quirks: Quirks,
    pub vfs: Option<Vfs>,
    /// The latest argument of each call that has told it something.
    pub pointers: BTreeMap<u32, usize>,
    /// The machine's addresses, and where each run of them lies.
    pub memory_map: Vec<(Range<usize>, usize)>,
    pub pads: [Buttons; PADS],
    pub keys: BTreeSet<Key>,
    /// What each key types, by its code.
    pub characters: BTreeMap<u32, char>,
    /// Sticks, mice, guns and touches, by port, class, index and id.
    pub other_inputs: BTreeMap<[u32; 4], i16>,
    pub menus: Menus,
    pub key_callback: sys::retro_keyboard_event_t,
    pub disk_control: Option<sys::retro_disk_control_callback>,
    pub extended_disk_control: Option<sys::retro_disk_control_ext_callback>,
    pub state_context: Option<StateContext>,
    pub output: Output,
    pub av_info: AvInfo,
    pub framebuffer: Framebuffer,
    pub samples: Vec<i16>,
    pub log: Vec<LogLine>,
    /// Log lines of this level and above also go to standard error, at once.
    pub echo: Option<Level>,
    pub messages: Vec<String>,
    /// Its ratio, while it is on.
    pub fast_forward: Option<f32>,
}

impl Frontend {
    pub fn input_state(&self, port: u32, device: u32, index: u32, id: u32) -> i16 {
        let pad = self.pads.get(port as usize).map_or(0, Buttons::bits);
        match (device & sys::RETRO_DEVICE_MASK, id) {
            (sys::RETRO_DEVICE_JOYPAD, sys::RETRO_DEVICE_ID_JOYPAD_MASK) => pad.cast_signed(),
            (sys::RETRO_DEVICE_JOYPAD, 0..16) => (pad >> id & 1).cast_signed(),
            (sys::RETRO_DEVICE_KEYBOARD, _) if self.quirks.contains(Quirks::ONLY_KEY_EVENTS) => 0,
            (sys::RETRO_DEVICE_KEYBOARD, _) => self.keys.contains(&Key(id)).into(),
            (class, _) => self
                .other_inputs
                .get(&[port, class, index, id])
                .map_or(0, |&value| value),
        }
    }

    pub fn log(&mut self, level: Level, text: &str) {
        let text = text.trim_end().to_owned();
        if self.echo.is_some_and(|least| level >= least) {
            eprintln!("[{level:?}] {text}");
        }
        self.log.push(LogLine { level, text });
    }

    pub fn show(&mut self, message: String) {
        if self.echo.is_some() {
            eprintln!("[On screen] {message}");
        }
        self.messages.push(message);
    }
}

#[cfg(test)]
mod tests {
    use super::PixelFormat::{Rgb565, Xrgb1555, Xrgb8888};

    #[test]
    fn every_pixel_format_reaches_full_orange() {
        assert_eq!(Xrgb8888.rgb(&0xAAFF_8400_u32.to_le_bytes()), 0xFF_8400);
        assert_eq!(Xrgb1555.rgb(&0x7E00_u16.to_le_bytes()), 0xFF_8400);
        assert_eq!(Rgb565.rgb(&0xFC00_u16.to_le_bytes()), 0xFF_8200);
    }
}
