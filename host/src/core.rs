//! A running core.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::CString;
use std::mem;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cpu_time::ThreadTime;
use libretro_rs::sys;
use tempfile::TempDir;

use crate::boundary::{Library, SystemInfo, c_path};
use crate::frontend::{AvInfo, LogLine, Menus, Output, StateContext};
use crate::input::{Buttons, Key};
use crate::options::Declaration;
use crate::{Picture, Recording, text};

static FRAMES_RUN: AtomicU32 = AtomicU32::new(0);

/// Counts the frames of all cores in this process, so that a watchdog can tell a hang from slow work.
pub fn frames_run() -> u32 {
    FRAMES_RUN.load(Ordering::Relaxed)
}

pub struct Core {
    library: Library,
    frame: u32,
    waited: f64,
    untyped: VecDeque<u8>,
    /// Dropped last, since a core may write there as it shuts down.
    _folder: TempDir,
}

impl Core {
    pub(super) fn new(library: Library, folder: TempDir) -> Self {
        Self {
            library,
            frame: 0,
            waited: 0.0,
            untyped: VecDeque::new(),
            _folder: folder,
        }
    }

    /// Closes the content and opens another. If the core refuses, the error holds what it put on screen.
    pub fn open(&mut self, content: Option<&Path>) -> Result<()> {
        self.library.unload_game();
        self.frame = 0;
        let earlier_messages = self.messages().len();
        let content = content.map(std::path::absolute).transpose()?;
        if !self.library.load_game(content.as_deref())? {
            match &self.messages()[earlier_messages..] {
                [] => bail!("the core refused the content, with no message"),
                messages => bail!("the core refused the content: {}", messages.join(" ")),
            }
        }
        for port in 0..2 {
            self.connect(port, sys::RETRO_DEVICE_JOYPAD);
        }
        Ok(())
    }

    /// Closes the content, and leaves the core ready for [`Self::open`].
    pub fn close(&mut self) {
        self.library.unload_game();
    }

    pub fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            if !self.untyped.is_empty() {
                let ram = self.library.memory_mut(sys::RETRO_MEMORY_SYSTEM_RAM);
                text::fill_keyboard_buffer(ram, &mut self.untyped);
            }
            self.waited += f64::from(self.fast_forward().map_or(1.0, |it| it.max(1.0))).recip();
            self.library.run();
            self.frame += 1;
            FRAMES_RUN.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Runs until `done` holds after a frame, and says whether it did within `limit` frames.
    #[must_use]
    pub fn run_until(&mut self, limit: u32, mut done: impl FnMut(&Self) -> bool) -> bool {
        (0..limit).any(|_| {
            self.run(1);
            done(self)
        })
    }

    /// How many frames have been run. Loading a state does not change it.
    #[must_use]
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// How long those have taken a player, in frames, with the fast-forward that the core asks for.
    #[must_use]
    pub fn waited(&self) -> f64 {
        self.waited
    }

    /// The same in whole frames.
    #[must_use]
    #[allow(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "it is at most `frame`"
    )]
    pub fn frames_waited(&self) -> u32 {
        self.waited as u32
    }

    /// Runs for one of the player's frames, which in fast-forward are several of the core's.
    pub fn wait_a_frame(&mut self) {
        let frame = self.frames_waited();
        while self.frames_waited() == frame {
            self.run(1);
        }
    }

    pub fn reset(&mut self) {
        self.library.reset();
    }

    pub fn set_option(&mut self, key: &str, value: &str) -> Result<()> {
        self.library.frontend.options.choose(key, value)
    }

    /// Tells the core whether the coming frames are seen and heard. Both are at first.
    pub fn set_output(&mut self, picture: bool, sound: bool) {
        self.library.frontend.output.set(Output::PICTURE, picture);
        self.library.frontend.output.set(Output::SOUND, sound);
    }

    /// Holds these buttons, and no others, on pad 0 to 7.
    pub fn set_pad(&mut self, port: usize, buttons: Buttons) {
        self.library.frontend.pads[port] = buttons;
    }

    /// Holds these keys and no others.
    pub fn set_keys(&mut self, keys: &[Key]) {
        let held = keys.iter().copied().collect();
        let before = mem::replace(&mut self.library.frontend.keys, held);
        for &key in before.iter().filter(|key| !keys.contains(key)) {
            self.library.key_event(key, false);
        }
        for &key in keys.iter().filter(|key| !before.contains(key)) {
            self.library.key_event(key, true);
        }
    }

    /// What the events of this key say that it types.
    pub fn set_character(&mut self, key: Key, character: char) {
        self.library.frontend.characters.insert(key.0, character);
    }

    /// Plugs a `RETRO_DEVICE_` into a port. The first two start with pads.
    pub fn connect(&mut self, port: u32, device: u32) {
        self.library.connect(port, device);
    }

    /// Sets an axis or a button of a stick, mouse, gun or touch screen, by libretro's numbers.
    pub fn set_input(&mut self, port: u32, class: u32, index: u32, id: u32, value: i16) {
        let inputs = &mut self.library.frontend.other_inputs;
        inputs.insert([port, class, index, id], value);
    }

    /// Switches these cheats on and all others off, as RetroArch's "Apply Changes" does.
    pub fn set_cheats(&mut self, codes: &[&str]) -> Result<()> {
        let codes: Result<Vec<_>, _> = codes.iter().map(|&code| CString::new(code)).collect();
        self.library.set_cheats(&codes?);
        Ok(())
    }

    #[must_use]
    pub fn menus(&self) -> &Menus {
        &self.library.frontend.menus
    }

    /// Feeds text to the KERNAL's keyboard buffer over the coming frames, whatever the key map.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        self.untyped.extend(text::petscii(text)?);
        Ok(())
    }

    pub fn swap_disk(&mut self, index: u32) -> Result<()> {
        let swapped = self.library.swap_disk(index);
        swapped.with_context(|| format!("the core has no disk {}", index + 1))
    }

    /// Adds a disk to the menu and inserts it, as RetroArch's "Load New Disc" does.
    pub fn add_disk(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let added = self.library.add_disk(&c_path(path.as_ref())?);
        self.swap_disk(added.context("the core refused the disk")?)
    }

    /// The labels of the disk menu and the selected line, if the core has registered one.
    pub fn disk_menu(&mut self) -> Option<(Vec<String>, u32)> {
        self.library.disk_menu()
    }

    /// Forgets the disk menu, as RetroArch does when a second instance registers its own.
    pub fn displace_disk_menu(&mut self) {
        self.library.frontend.disk_control = None;
        self.library.frontend.extended_disk_control = None;
    }

    /// Takes in all that the core has told it once more, as a frontend does that copies nothing.
    pub fn read_pointers_again(&mut self) -> Result<()> {
        self.library.read_pointers_again()
    }

    /// The machine's addresses, and where in this process each run of them lies.
    #[must_use]
    pub fn memory_map(&self) -> &[(Range<usize>, usize)] {
        &self.library.frontend.memory_map
    }

    pub fn set_state_context(&mut self, context: StateContext) {
        self.library.frontend.state_context = Some(context);
    }

    #[must_use]
    pub fn ram(&self) -> &[u8] {
        self.library.memory(sys::RETRO_MEMORY_SYSTEM_RAM)
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        self.library.memory_mut(sys::RETRO_MEMORY_SYSTEM_RAM)
    }

    /// What the frontend would keep in the .srm file.
    pub fn save_ram(&mut self) -> &mut [u8] {
        self.library.memory_mut(sys::RETRO_MEMORY_SAVE_RAM)
    }

    /// The text screen at $0400, a line for each row.
    #[must_use]
    pub fn screen_text(&self) -> String {
        text::screen(self.ram())
    }

    /// The last picture that was shown.
    #[must_use]
    pub fn picture(&self) -> Picture {
        self.library.frontend.framebuffer.picture()
    }

    /// The sound since the last call.
    pub fn take_sound(&mut self) -> Recording {
        Recording {
            sample_rate: self.av_info().sample_rate,
            samples: mem::take(&mut self.library.frontend.samples),
        }
    }

    /// Forgets the sound so far, and keeps its memory for more.
    pub fn discard_sound(&mut self) {
        self.library.frontend.samples.clear();
    }

    #[must_use]
    pub fn log(&self) -> &[LogLine] {
        &self.library.frontend.log
    }

    /// All that the core has put on screen.
    #[must_use]
    pub fn messages(&self) -> &[String] {
        &self.library.frontend.messages
    }

    /// Breadbin catches its panics, and says so on screen.
    pub fn ensure_no_panic(&self) -> Result<()> {
        let panic = self
            .messages()
            .iter()
            .find(|it| it.contains("has hit a bug"));
        panic.map_or(Ok(()), |message| bail!("{message}"))
    }

    #[must_use]
    pub fn av_info(&self) -> AvInfo {
        self.library.frontend.av_info
    }

    pub fn system_info(&mut self) -> SystemInfo {
        self.library.system_info()
    }

    /// Whether the core lists this extension, in lower case, as one of its own.
    pub fn plays(&mut self, extension: &str) -> bool {
        let extensions = self.system_info().extensions;
        extensions.iter().any(|listed| listed == extension)
    }

    /// What this thread has used since the core was first called.
    #[must_use]
    pub fn processor_time(&self) -> Duration {
        let now = ThreadTime::now().as_duration();
        now.saturating_sub(self.library.opened_at)
    }

    #[must_use]
    pub fn options(&self) -> &BTreeMap<String, Declaration> {
        &self.library.frontend.options.declared
    }

    /// Each option's key, and the value that the core is given.
    pub fn option_values(&self) -> impl Iterator<Item = (&str, &str)> {
        let options = &self.library.frontend.options;
        let keys = options.declared.keys();
        keys.filter_map(|key| Some((key.as_str(), options.value(key)?.to_str().ok()?)))
    }

    /// How many frames the frontend would run in the time of one, if it is fast-forwarding.
    #[must_use]
    pub fn fast_forward(&self) -> Option<f32> {
        self.library.frontend.fast_forward
    }

    /// As the player's hotkey does.
    pub fn set_fast_forward(&mut self, ratio: Option<f32>) {
        self.library.frontend.fast_forward = ratio;
    }

    pub fn state_size(&mut self) -> usize {
        self.library.state_size()
    }

    pub fn save_state(&mut self) -> Result<Vec<u8>> {
        let mut state = vec![0; self.state_size()];
        self.save_state_into(&mut state)?;
        Ok(state)
    }

    /// Saves over an earlier state, as netplay and rewind do.
    pub fn save_state_into(&mut self, state: &mut [u8]) -> Result<()> {
        ensure!(self.library.serialize(state), "the core made no state");
        Ok(())
    }

    pub fn load_state(&mut self, state: &[u8]) -> Result<()> {
        let loaded = self.library.unserialize(state);
        ensure!(loaded, "the core refused the state");
        Ok(())
    }
}
