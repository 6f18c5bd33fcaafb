//! Hands pictures to the frontend, and tells it of their size and rate.

use libretro_rs::sys;

use super::frontend::{Frontend, c_size};
use crate::chips::sid::SAMPLE_RATE;
use crate::play::picture::View;

/// Room for any view with its bars, but for the widest. More would double RetroArch's textures.
const LARGEST: [usize; 2] = [512, 320];

pub struct Screen {
    /// What is shown.
    pub view: View,
    /// What the frontend was last told.
    announced: View,
    /// The latest of those that it took. It draws every picture in this one's shape.
    accepted: View,
    format: sys::retro_pixel_format,
    barred: Vec<u32>,
    /// The view and the size that its bars were made for.
    barred_for: Option<(View, [usize; 2])>,
    narrowed: Vec<u16>,
}

impl Screen {
    pub fn new(frontend: Frontend, view: View) -> Self {
        let wishes = [
            sys::retro_pixel_format_RETRO_PIXEL_FORMAT_XRGB8888,
            sys::retro_pixel_format_RETRO_PIXEL_FORMAT_RGB565,
        ];
        // SAFETY: it takes a pixel format.
        let is_taken =
            |&format: &_| unsafe { frontend.tell(sys::RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, format) };
        let format = wishes.into_iter().find(is_taken);
        Self {
            view,
            announced: view,
            accepted: view,
            format: format.unwrap_or(sys::retro_pixel_format_RETRO_PIXEL_FORMAT_0RGB1555),
            barred: Vec::new(),
            barred_for: None,
            narrowed: Vec::new(),
        }
    }

    /// Notes the answer to a frontend that has asked by itself.
    pub fn declare(&mut self, view: View) -> View {
        self.accepted = view;
        view
    }

    /// Another size is free. Another frame rate restarts the frontend's drivers, which only the
    /// machine that `sets_the_pace` may do.
    pub fn announce(&mut self, frontend: Frontend, sets_the_pace: bool) {
        let old = std::mem::replace(&mut self.announced, self.view);
        if self.view == old {
            return;
        }
        let info = av_info(self.view);
        // SAFETY: the types are libretro.h's.
        let is_accepted = unsafe {
            (self.view.standard, self.view.is_smooth) != (old.standard, old.is_smooth)
                && sets_the_pace
                && frontend.tell(sys::RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO, info)
                || frontend.tell(sys::RETRO_ENVIRONMENT_SET_GEOMETRY, info.geometry)
        };
        if is_accepted {
            self.accepted = self.view;
        }
    }

    /// The view's size, with the black bars that keep its shape on a frontend that refuses a new one.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the sizes are small and positive"
    )]
    fn size(&self) -> [usize; 2] {
        let stretch = aspect_ratio(self.accepted) / aspect_ratio(self.view);
        let scaled =
            |length, factor: f64| (f64::from(c_size(length)) * factor.max(1.0)).round() as usize;
        [
            scaled(self.view.width, stretch).min(LARGEST[0]),
            scaled(self.view.height, stretch.recip()).min(LARGEST[1]),
        ]
    }

    /// The pixel of the machine's picture at libretro's coordinates, which span the bars too.
    pub fn pixel_at(&self, [x, y]: [i16; 2]) -> [u16; 2] {
        let [width, height] = self.size();
        let axes = [(x, width, self.view.width), (y, height, self.view.height)];
        self.view.pixel_at(axes.map(|(place, whole, part)| {
            let within = i64::from(place) * i64::from(c_size(whole)) / i64::from(c_size(part));
            i16::try_from(within).unwrap_or(if place < 0 { i16::MIN } else { i16::MAX })
        }))
    }

    pub fn show(&mut self, frontend: Frontend, pixels: &[u32]) {
        let (view, [width, height]) = (self.view, self.size());
        let mut pixels = &pixels[..(view.height - 1) * View::PITCH + view.width];
        let mut pitch = View::PITCH;
        if [width, height] != [view.width, view.height] {
            if self.barred_for.replace((view, [width, height])) != Some((view, [width, height])) {
                self.barred = vec![0; width * height];
            }
            let (left, top) = ((width - view.width) / 2, (height - view.height) / 2);
            let lines = self.barred.chunks_mut(width).skip(top);
            for (line, source) in lines.zip(pixels.chunks(View::PITCH)) {
                line[left..][..view.width].copy_from_slice(&source[..view.width]);
            }
            (pixels, pitch) = (&self.barred, width);
        }
        let (data, pixel_size) = match self.format {
            sys::retro_pixel_format_RETRO_PIXEL_FORMAT_XRGB8888 => {
                (pixels.as_ptr().cast(), size_of::<u32>())
            }
            format => {
                let green_bits =
                    5 + u8::from(format == sys::retro_pixel_format_RETRO_PIXEL_FORMAT_RGB565);
                self.narrowed.clear();
                (self.narrowed).extend(pixels.iter().map(|&pixel| narrow(pixel, green_bits)));
                (self.narrowed.as_ptr().cast(), size_of::<u16>())
            }
        };
        if let Some(video) = frontend.video {
            // SAFETY: the slice reaches to the last line's last pixel.
            unsafe { video(data, c_size(width), c_size(height), pitch * pixel_size) };
        }
    }
}

#[expect(clippy::cast_possible_truncation, reason = "16 bits are left")]
fn narrow(pixel: u32, green_bits: u8) -> u16 {
    let [red, green, blue] = [16, 8, 0].map(|shift| pixel >> shift & 0xFF);
    ((red >> 3) << (5 + green_bits) | (green >> (8 - green_bits)) << 5 | blue >> 3) as u16
}

fn aspect_ratio(view: View) -> f64 {
    view.pixel_aspect() * f64::from(c_size(view.width)) / f64::from(c_size(view.height))
}

pub fn av_info(view: View) -> sys::retro_system_av_info {
    let (width, height) = (c_size(view.width), c_size(view.height));
    #[expect(clippy::cast_possible_truncation, reason = "libretro wants a float")]
    let aspect_ratio = aspect_ratio(view) as f32;
    sys::retro_system_av_info {
        geometry: sys::retro_game_geometry {
            base_width: width,
            base_height: height,
            max_width: c_size(LARGEST[0]),
            max_height: c_size(LARGEST[1]),
            aspect_ratio,
        },
        timing: sys::retro_system_timing {
            fps: view.frames_per_second(),
            sample_rate: SAMPLE_RATE.into(),
        },
    }
}
