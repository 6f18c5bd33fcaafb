//! The functions that a frontend looks up. libretro.h has their contracts.

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::{ptr, slice};

use libretro_rs::sys;

use super::frontend::path_at;
use super::game::Game;
use super::kept::Kept;
use super::key_events::KeyEvents;
use super::screen::av_info;
use super::{
    CORE, disk_control, frontend, guarded, key_events, lock, logger, options, ports, with_game,
};
use crate::machine::Standard;
use crate::media::format::EXTENSIONS;
use crate::play::controls::Device;
use crate::play::picture::{Borders, View};
use crate::play::{Notice, Urgency};

const NAME: &CStr = c"Breadbin";
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "\0");

/// `d64|g64|...`, as a C string that outlasts `retro_deinit` and so is not on the heap.
static EXTENSION_LIST: [u8; 8 * EXTENSIONS.len()] = {
    let (mut list, mut end, mut index) = ([0; _], 0, 0);
    while index < EXTENSIONS.len() {
        let name = EXTENSIONS[index].0.as_bytes();
        let (place, rest) = list.split_at_mut(end).1.split_at_mut(name.len());
        place.copy_from_slice(name);
        (end, index) = (end + name.len() + 1, index + 1);
        rest[0] = if index < EXTENSIONS.len() { b'|' } else { 0 };
    }
    list
};

#[unsafe(no_mangle)]
extern "C" fn retro_api_version() -> c_uint {
    sys::RETRO_API_VERSION
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_info(info: *mut sys::retro_system_info) {
    let value = sys::retro_system_info {
        library_name: NAME.as_ptr(),
        library_version: VERSION.as_ptr().cast(),
        valid_extensions: EXTENSION_LIST.as_ptr().cast(),
        // Playlists and sets of disks need the path, and archives are read here.
        need_fullpath: true,
        block_extract: true,
    };
    // SAFETY: the frontend passes room for it.
    unsafe { info.write(value) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_av_info(info: *mut sys::retro_system_av_info) {
    let view = with_game(|game| game.screen.declare(game.session.view()));
    let view = view.unwrap_or(View::new(Standard::Pal, Borders::Full));
    // SAFETY: the frontend passes room for it.
    unsafe { info.write(av_info(view)) };
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_region() -> c_uint {
    match with_game(|game| game.session.view().standard.is_ntsc()) {
        Some(true) => sys::RETRO_REGION_NTSC,
        _ => sys::RETRO_REGION_PAL,
    }
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn retro_set_environment(callback: sys::retro_environment_t) {
    lock(&CORE.frontend).environment = callback;
    guarded(|| {
        frontend().allow_no_content();
        options::declare(frontend());
        ports::declare(frontend());
    });
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_video_refresh(callback: sys::retro_video_refresh_t) {
    lock(&CORE.frontend).video = callback;
}

/// All sound goes out in batches.
#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample(_: sys::retro_audio_sample_t) {}

#[unsafe(no_mangle)]
pub(super) extern "C" fn retro_set_audio_sample_batch(callback: sys::retro_audio_sample_batch_t) {
    lock(&CORE.frontend).audio = callback;
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn retro_set_input_poll(callback: sys::retro_input_poll_t) {
    lock(&CORE.frontend).input_poll = callback;
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn retro_set_input_state(callback: sys::retro_input_state_t) {
    lock(&CORE.frontend).input_state = callback;
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_controller_port_device(port: c_uint, device: c_uint) {
    if let Some(place) = lock(&CORE.devices).get_mut(port as usize) {
        *place = ports::device(device);
    }
    with_game(|game| game.read_menu(frontend()));
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn retro_init() {
    logger::connect();
    // The frontend names the first disk before it opens the content.
    disk_control::declare(frontend());
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn retro_deinit() {
    retro_unload_game();
    *lock(&CORE.initial_disk) = None;
    *lock(&CORE.devices) = [Device::Joystick; _];
    *lock(&CORE.kept) = Kept::NOTHING;
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn retro_load_game(info: *const sys::retro_game_info) -> bool {
    // SAFETY: the frontend passes null, or an info whose path is null or a string.
    let path = unsafe { info.as_ref().and_then(|info| path_at(info.path)) };
    retro_unload_game();
    match guarded(|| Game::open(frontend(), path.as_deref())) {
        Some(Ok(mut game)) => {
            *lock(&CORE.layout) = Some(game.layout());
            game.show_notices(frontend());
            *lock(&CORE.game) = Some(game);
            register();
            true
        }
        Some(Err(error)) => {
            let (urgency, text) = (Urgency::Warning, format!("{error}."));
            frontend().show(&Notice { urgency, text });
            false
        }
        None => false,
    }
}

/// Hands the frontend all that points into this copy of the library. It may call back meanwhile, so
/// the game is not locked.
fn register() {
    if let Some(ram) = memory(sys::RETRO_MEMORY_SYSTEM_RAM) {
        // SAFETY: the RAM never moves while the game is open.
        unsafe { frontend().map_memory(ram) };
        disk_control::declare(frontend());
        ports::declare(frontend());
        options::watch_menu(frontend());
        if let Some(layout) = with_game(|game| game.session.pad_layout()) {
            ports::describe_buttons(frontend(), &layout);
        }
        key_events::declare(frontend());
    }
}

#[unsafe(no_mangle)]
extern "C" fn retro_load_game_special(_: c_uint, _: *const sys::retro_game_info, _: usize) -> bool {
    false
}

#[unsafe(no_mangle)]
extern "C" fn retro_unload_game() {
    *lock(&CORE.layout) = None;
    *lock(&CORE.key_events) = KeyEvents::NONE;
    let mut game = lock(&CORE.game).take();
    if let Some(game) = &mut game {
        game.fast_forward.update(frontend(), false);
    }
    if let Some(game) = game.filter(|game| !game.has_crashed) {
        game.indicators.switch_off();
        for notice in guarded(|| game.session.close()).unwrap_or_default() {
            frontend().show(&notice);
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn retro_reset() {
    with_game(Game::restart);
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn retro_run() {
    with_game(|game| game.run(frontend()));
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn retro_serialize_size() -> usize {
    lock(&CORE.layout).map_or(0, |layout| layout.state_size)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_serialize(data: *mut c_void, size: usize) -> bool {
    if data.is_null() {
        return false;
    }
    // SAFETY: the frontend passes a buffer of that size.
    let state = unsafe { slice::from_raw_parts_mut(data.cast(), size) };
    let purpose = frontend().purpose();
    if with_game(|game| game.meets_copy(purpose)) == Some(true) {
        register();
    }
    with_game(|game| game.save_state(state, purpose)) == Some(true)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_unserialize(data: *const c_void, size: usize) -> bool {
    if data.is_null() {
        return false;
    }
    // SAFETY: the frontend passes a buffer of that size.
    let state = unsafe { slice::from_raw_parts(data.cast(), size) };
    with_game(|game| game.load_state(state, frontend().purpose())) == Some(true)
}

fn memory(id: c_uint) -> Option<*mut [u8]> {
    lock(&CORE.layout).and_then(|layout| match id {
        sys::RETRO_MEMORY_SYSTEM_RAM => Some(layout.ram),
        sys::RETRO_MEMORY_SAVE_RAM => Some(layout.save_memory),
        _ => None,
    })
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_data(id: c_uint) -> *mut c_void {
    memory(id).map_or(ptr::null_mut(), <*mut [u8]>::cast)
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn retro_get_memory_size(id: c_uint) -> usize {
    memory(id).map_or(0, <*mut [u8]>::len)
}

#[unsafe(no_mangle)]
extern "C" fn retro_cheat_reset() {
    with_game(|game| game.session.clear_cheats());
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_cheat_set(index: c_uint, enabled: bool, code: *const c_char) {
    // SAFETY: the frontend passes null or a string.
    let code =
        (enabled && !code.is_null()).then(|| unsafe { CStr::from_ptr(code) }.to_string_lossy());
    with_game(|game| game.session.set_cheat(index, code.as_deref()));
}
