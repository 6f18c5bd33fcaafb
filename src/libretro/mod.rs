//! The C boundary: the only code that knows the frontend, and the only home of `unsafe`.

mod disk_control;
mod exports;
mod fast_forward;
mod files;
mod frontend;
mod game;
mod indicators;
mod input;
mod kept;
mod key_events;
mod keys;
mod logger;
mod options;
mod ports;
mod screen;
#[cfg(test)]
mod tests;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use frontend::Frontend;
use game::{Game, Layout};
use kept::Kept;
use key_events::KeyEvents;

use crate::play::controls::{Device, PLAYERS};
use crate::play::{Notice, Urgency};

/// The one global. Its parts have a lock each, because a running game calls the frontend.
struct Core {
    frontend: Mutex<Frontend>,
    /// The disk that the frontend wants the next game to start with.
    initial_disk: Mutex<Option<(usize, PathBuf)>>,
    devices: Mutex<[Device; PLAYERS]>,
    game: Mutex<Option<Box<Game>>>,
    layout: Mutex<Option<Layout>>,
    kept: Mutex<Kept>,
    key_events: Mutex<KeyEvents>,
}

static CORE: Core = Core {
    frontend: Mutex::new(Frontend::NONE),
    initial_disk: Mutex::new(None),
    devices: Mutex::new([Device::Joystick; _]),
    game: Mutex::new(None),
    layout: Mutex::new(None),
    kept: Mutex::new(Kept::NOTHING),
    key_events: Mutex::new(KeyEvents::NONE),
};

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn frontend() -> Frontend {
    *lock(&CORE.frontend)
}

/// Keeps a panic from unwinding into C, and tells the player of it.
fn guarded<T>(action: impl FnOnce() -> T) -> Option<T> {
    let report = |payload: Box<dyn std::any::Any + Send>| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(payload.downcast_ref::<&str>().copied());
        frontend().show(&Notice {
            urgency: Urgency::Warning,
            text: format!("Breadbin has hit a bug: {}.", cause.unwrap_or("unknown")),
        });
    };
    panic::catch_unwind(AssertUnwindSafe(action))
        .map_err(report)
        .ok()
}

/// `None` if there is no game, or the frontend calls from within one of its own callbacks.
fn with_game<T>(action: impl FnOnce(&mut Game) -> T) -> Option<T> {
    let mut game = CORE.game.try_lock().ok()?;
    let game = game.as_mut()?;
    let result = guarded(|| action(game));
    game.has_crashed |= result.is_none();
    if let Some(layout) = lock(&CORE.layout).as_mut() {
        layout.save_memory = game.save_memory();
    }
    game.show_notices(frontend());
    result
}
