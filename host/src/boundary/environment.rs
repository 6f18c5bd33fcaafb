//! The environment calls that the host answers.

use std::collections::BTreeMap;
use std::ffi::{CString, c_char, c_void};
use std::{ptr, slice};

use libretro_rs::sys;

use super::{callbacks, text};
use crate::frontend::{Frontend, PixelFormat, Quirks};
use crate::options::Declaration;

/// Newer than `libretro_rs`.
const GET_SAVESTATE_CONTEXT: u32 = 0x48 | sys::RETRO_ENVIRONMENT_EXPERIMENTAL;

/// What a call's `data` points to.
#[derive(Clone, Copy)]
struct Data(*mut c_void);

impl Data {
    unsafe fn get<T>(self) -> T {
        unsafe { self.0.cast::<T>().read() }
    }

    unsafe fn put<T>(self, value: T) {
        unsafe { self.0.cast::<T>().write(value) }
    }
}

pub unsafe fn answer(frontend: &mut Frontend, command: u32, data: *mut c_void) -> bool {
    if unsafe { is_refused(frontend.quirks, command, Data(data)) } {
        return false;
    }
    if data.is_null() {
        // A core asks whether these exist by passing nothing.
        return matches!(
            command,
            sys::RETRO_ENVIRONMENT_GET_INPUT_BITMASKS
                | sys::RETRO_ENVIRONMENT_SET_FASTFORWARDING_OVERRIDE
        );
    }
    let data = Data(data);
    unsafe {
        if let Some(declared) = declared_options(command, data) {
            frontend.options.declared = declared;
        } else if !request(frontend, command, data) {
            return question(frontend, command, data);
        }
    }
    frontend
        .pointers
        .insert(command, data.0.expose_provenance());
    true
}

unsafe fn is_refused(quirks: Quirks, command: u32, data: Data) -> bool {
    quirks.intersects(
        Quirks::REFUSES_ALL
            | match command {
                sys::RETRO_ENVIRONMENT_SET_GEOMETRY => Quirks::FIXED_GEOMETRY,
                sys::RETRO_ENVIRONMENT_SET_PIXEL_FORMAT
                    if unsafe { data.get::<u32>() }
                        != sys::retro_pixel_format_RETRO_PIXEL_FORMAT_RGB565 =>
                {
                    Quirks::ONLY_RGB565
                }
                _ => Quirks::empty(),
            },
    )
}

unsafe fn question(frontend: &mut Frontend, command: u32, data: Data) -> bool {
    unsafe {
        match command {
            sys::RETRO_ENVIRONMENT_GET_CAN_DUPE => data.put(true),
            sys::RETRO_ENVIRONMENT_GET_INPUT_BITMASKS => {}
            sys::RETRO_ENVIRONMENT_GET_LIBRETRO_PATH => {
                data.put(
                    frontend
                        .core_path
                        .as_deref()
                        .map_or(ptr::null(), std::ffi::CStr::as_ptr),
                );
            }
            sys::RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY => data.put(frontend.save_folder.as_ptr()),
            sys::RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY => {
                data.put(frontend.system_folder.as_ptr());
            }
            sys::RETRO_ENVIRONMENT_GET_LOG_INTERFACE => data.put(sys::retro_log_callback {
                log: Some(callbacks::host_log_printf),
            }),
            sys::RETRO_ENVIRONMENT_GET_LED_INTERFACE => data.put(sys::retro_led_interface {
                set_led_state: Some(callbacks::set_led_state),
            }),
            sys::RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE => data.put(frontend.output.bits()),
            sys::RETRO_ENVIRONMENT_GET_FASTFORWARDING => data.put(frontend.fast_forward.is_some()),
            sys::RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION => data.put(frontend.options_version),
            sys::RETRO_ENVIRONMENT_GET_MESSAGE_INTERFACE_VERSION
            | sys::RETRO_ENVIRONMENT_GET_DISK_CONTROL_INTERFACE_VERSION => data.put(1_u32),
            sys::RETRO_ENVIRONMENT_GET_VFS_INTERFACE => {
                let mut info: sys::retro_vfs_interface_info = data.get();
                let Some(table) = frontend
                    .vfs
                    .and_then(|it| it.table(info.required_interface_version))
                else {
                    return false;
                };
                info.iface = ptr::from_ref(table).cast_mut();
                data.put(info);
            }
            GET_SAVESTATE_CONTEXT => match frontend.state_context {
                Some(context) => data.put(context as i32),
                None => return false,
            },
            sys::RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE => {
                data.put(std::mem::take(&mut frontend.options.changed));
            }
            sys::RETRO_ENVIRONMENT_GET_VARIABLE => {
                let key = data.get::<sys::retro_variable>().key;
                let value = text(key).and_then(|key| frontend.options.value(&key));
                let value = value.map_or(ptr::null(), std::ffi::CStr::as_ptr);
                data.put(sys::retro_variable { key, value });
            }
            _ => return false,
        }
    }
    true
}

unsafe fn request(frontend: &mut Frontend, command: u32, data: Data) -> bool {
    unsafe {
        match command {
            sys::RETRO_ENVIRONMENT_SET_PIXEL_FORMAT => {
                frontend.framebuffer.format = match data.get() {
                    sys::retro_pixel_format_RETRO_PIXEL_FORMAT_0RGB1555 => PixelFormat::Xrgb1555,
                    sys::retro_pixel_format_RETRO_PIXEL_FORMAT_XRGB8888 => PixelFormat::Xrgb8888,
                    sys::retro_pixel_format_RETRO_PIXEL_FORMAT_RGB565 => PixelFormat::Rgb565,
                    _ => return false,
                };
            }
            sys::RETRO_ENVIRONMENT_SET_GEOMETRY => frontend.av_info.set_geometry(&data.get()),
            sys::RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO => frontend.av_info.set(&data.get()),
            // Both structures begin with the text.
            sys::RETRO_ENVIRONMENT_SET_MESSAGE | sys::RETRO_ENVIRONMENT_SET_MESSAGE_EXT => {
                frontend.show(text(data.get()).unwrap_or_default());
            }
            sys::RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK => {
                frontend.key_callback = data.get::<sys::retro_keyboard_callback>().callback;
            }
            sys::RETRO_ENVIRONMENT_SET_DISK_CONTROL_INTERFACE => {
                frontend.disk_control = Some(data.get());
            }
            // The extended structure begins with the plain one.
            sys::RETRO_ENVIRONMENT_SET_DISK_CONTROL_EXT_INTERFACE => {
                frontend.disk_control = Some(data.get());
                frontend.extended_disk_control = Some(data.get());
            }
            sys::RETRO_ENVIRONMENT_SET_FASTFORWARDING_OVERRIDE => {
                let wish: sys::retro_fastforwarding_override = data.get();
                frontend.fast_forward = wish.fastforward.then_some(wish.ratio);
            }
            sys::RETRO_ENVIRONMENT_SET_MEMORY_MAPS => {
                let map: sys::retro_memory_map = data.get();
                let parts =
                    slice::from_raw_parts(map.descriptors, map.num_descriptors as usize).iter();
                let parts =
                    parts.map(|it| (it.start..it.start + it.len, it.ptr.addr() + it.offset));
                frontend.memory_map = parts.collect();
            }
            sys::RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME
            | sys::RETRO_ENVIRONMENT_SET_SUPPORT_ACHIEVEMENTS => {}
            _ => return super::menus::fill(&mut frontend.menus, command, data.0),
        }
    }
    true
}

type Declarations = BTreeMap<String, Declaration>;

/// The options of a call that declares them, in any of the three versions.
unsafe fn declared_options(command: u32, data: Data) -> Option<Declarations> {
    unsafe {
        Some(match command {
            sys::RETRO_ENVIRONMENT_SET_VARIABLES => version_0(data.0.cast()),
            sys::RETRO_ENVIRONMENT_SET_CORE_OPTIONS => version_1(data.0.cast()),
            sys::RETRO_ENVIRONMENT_SET_CORE_OPTIONS_INTL => {
                version_1(data.get::<sys::retro_core_options_intl>().us)
            }
            sys::RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2 => version_2(data.get()),
            sys::RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2_INTL => {
                version_2(*data.get::<sys::retro_core_options_v2_intl>().us)
            }
            _ => return None,
        })
    }
}

/// Reads an array up to the entry that `read` finds empty.
unsafe fn read_all<T>(
    first: *const T,
    read: impl Fn(&T) -> Option<(String, Declaration)>,
) -> Declarations {
    (0..usize::MAX)
        .map_while(|index| read(unsafe { &*first.add(index) }))
        .collect()
}

/// Each value is `Description; default|second|third`.
unsafe fn version_0(first: *const sys::retro_variable) -> Declarations {
    unsafe {
        read_all(first, |option| {
            let (key, line) = (text(option.key)?, text(option.value)?);
            let values = line.split_once("; ")?.1.split('|').map(str::to_owned);
            Some((key, declaration(values.collect(), None)))
        })
    }
}

unsafe fn version_1(first: *const sys::retro_core_option_definition) -> Declarations {
    unsafe { read_all(first, |it| listed(it.key, &it.values, it.default_value)) }
}

unsafe fn version_2(options: sys::retro_core_options_v2) -> Declarations {
    let first = options.definitions;
    unsafe { read_all(first, |it| listed(it.key, &it.values, it.default_value)) }
}

unsafe fn listed(
    key: *const c_char,
    values: &[sys::retro_core_option_value],
    default: *const c_char,
) -> Option<(String, Declaration)> {
    unsafe {
        let values = values.iter().map_while(|entry| text(entry.value));
        Some((text(key)?, declaration(values.collect(), text(default))))
    }
}

fn declaration(values: Vec<String>, default: Option<String>) -> Declaration {
    let default = default.or_else(|| values.first().cloned());
    let default = default.and_then(|value| CString::new(value).ok());
    Declaration {
        values,
        default: default.unwrap_or_default(),
    }
}
