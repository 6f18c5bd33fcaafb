//! An open game, as the frontend drives it.

use std::path::{Path, PathBuf};
use std::ptr;

use super::fast_forward::FastForward;
use super::frontend::Frontend;
use super::indicators::Indicators;
use super::screen::Screen;
use super::{CORE, files, input, lock, options};
use crate::play::content::ContentError;
use crate::play::files::Host;
use crate::play::{Purpose, Session};

/// Run-ahead may load a second copy of this library, feed it states and show its frames. Whatever
/// the copy registers displaces the real machine's, which must then register again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The real machine, whose frames are shown.
    Shown,
    /// The real machine, which has registered again since it began to feed a copy.
    Feeding,
    Copy,
}

/// Only the length of `save_memory` changes while a game is open, and only for netplay. A frontend may ask for it from within its callbacks.
#[derive(Clone, Copy)]
pub struct Layout {
    pub ram: *mut [u8],
    pub save_memory: *mut [u8],
    pub state_size: usize,
}

// SAFETY: the pointers are only handed to the frontend.
unsafe impl Send for Layout {}

pub struct Game {
    pub session: Session,
    /// After a panic nothing runs until a restart or a loaded state.
    pub has_crashed: bool,
    pub screen: Screen,
    pub indicators: Indicators,
    pub fast_forward: FastForward,
    /// The line of the disk menu that the frontend expects, with its path if it has said so. RetroArch
    /// shows an error if it finds another, so it finds this until the game runs or changes.
    pub expected_disk: Option<(usize, Option<PathBuf>)>,
    has_bitmasks: bool,
    role: Role,
}

impl Game {
    pub fn open(frontend: Frontend, path: Option<&Path>) -> Result<Box<Self>, ContentError> {
        let host = Host {
            files: files::best(frontend),
            system_folder: frontend.system_folder(),
            save_folder: frontend.save_folder(),
            cores_folder: frontend.cores_folder(),
        };
        let folder = path.and_then(Path::parent).filter(|it| it.is_absolute());
        if let Some(folder) = folder.filter(|it| host.files.list(it).is_empty()) {
            let folder = folder.display();
            log::warn!(
                "{folder} cannot be listed, so a game's other disks need a playlist or a zip"
            );
        }
        let remembered = lock(&CORE.initial_disk).take();
        let disk = remembered
            .as_ref()
            .map(|(index, path)| (*index, path.as_path()));
        let mut session = Session::new(host, path, options::read(frontend), disk)?;
        session.connect(*lock(&CORE.devices));
        let mut indicators = Indicators::new(frontend, &session);
        indicators.update_options(frontend, &session);
        // Tunes have no line, and RetroArch wants a path all the same.
        let stand_in = path.filter(|_| session.entries().is_empty());
        let first_line = (0, stand_in.map(Path::to_owned));
        Ok(Box::new(Self {
            screen: Screen::new(frontend, session.view()),
            indicators,
            fast_forward: FastForward::default(),
            session,
            has_crashed: false,
            expected_disk: Some(remembered.map_or(first_line, |(index, path)| (index, Some(path)))),
            has_bitmasks: input::has_bitmasks(frontend),
            role: Role::Shown,
        }))
    }

    pub fn save_memory(&mut self) -> *mut [u8] {
        let limit = self.session.save_memory_limit().unwrap_or(usize::MAX);
        let memory = self.session.save_memory();
        ptr::slice_from_raw_parts_mut(memory.as_mut_ptr(), memory.len().min(limit))
    }

    pub fn layout(&mut self) -> Layout {
        Layout {
            ram: ptr::from_mut(self.session.ram()),
            save_memory: self.save_memory(),
            state_size: self.session.state_size(),
        }
    }

    pub fn run(&mut self, frontend: Frontend) {
        self.expected_disk = None;
        if options::have_changed(frontend) {
            self.session.set_options(options::read(frontend));
        }
        self.screen.view = self.session.view();
        let controls = input::poll(frontend, self.has_bitmasks, &self.session, &self.screen);
        let output = frontend.output();
        if output.picture && self.role == Role::Feeding {
            self.role = Role::Shown;
        }
        if !self.has_crashed {
            (self.session).run_frame(&controls, output, |sound| frontend.play(sound));
        }
        if self.role != Role::Copy {
            self.indicators.update(frontend, &self.session);
            // In netplay it can leave the faster side a second ahead of the other for good.
            let may_hurry = !self.has_crashed && !self.session.is_in_netplay();
            (self.fast_forward).update(frontend, may_hurry && self.session.is_warping());
        }
        self.screen.view = self.session.view();
        self.screen.announce(frontend, self.role != Role::Copy);
        self.screen.show(frontend, self.session.picture());
    }

    /// Takes in what the player has set in the frontend's menu. Says whether options have come or gone.
    pub fn read_menu(&mut self, frontend: Frontend) -> bool {
        self.session.set_options(options::read(frontend));
        self.session.connect(*lock(&CORE.devices));
        self.indicators.update_options(frontend, &self.session)
    }

    pub fn restart(&mut self) {
        self.session.restart();
        self.expected_disk = None;
        self.has_crashed = false;
    }

    /// What a panic has left is not fit to replace an earlier state.
    pub fn save_state(&mut self, state: &mut [u8], purpose: Purpose) -> bool {
        !self.has_crashed && self.session.save_state(state, purpose)
    }

    pub fn load_state(&mut self, state: &[u8], purpose: Purpose) -> bool {
        let loaded = self.session.load_state(state, purpose);
        if self.session.is_second_instance() {
            self.role = Role::Copy;
        }
        self.has_crashed &= !loaded;
        self.expected_disk = None;
        loaded
    }

    /// Whether a state that is saved for `purpose` shows that a copy has appeared.
    pub fn meets_copy(&mut self, purpose: Purpose) -> bool {
        let is_new = purpose == Purpose::SecondInstance && self.role == Role::Shown;
        if is_new {
            self.role = Role::Feeding;
        }
        is_new
    }

    pub fn show_notices(&mut self, frontend: Frontend) {
        for notice in self.session.take_notices() {
            if self.role != Role::Copy {
                frontend.show(&notice);
            }
        }
    }
}
