//! One game from opening to closing: the machine, its content, and all that happens between frames.

mod controls;
mod display;
mod media;
mod restart;
mod smooth;
mod state;
mod warp;

use std::path::{Path, PathBuf};

use super::content::{Boot, Cause, Content, ContentError, Entry};
use super::controls::Controls;
use super::files::Host;
use super::library::{FIRST_UNIT, Library};
use super::motion::Motion;
use super::netplay::Netplay;
use super::notices::{Notice, Notices, Urgency};
use super::options::{Options, SharedOptions, Status};
use super::saves::{Saves, vice};
use super::start_list::StartList;
use super::{disk_control, enquiry, firmware, moment, sids};
use crate::chips::Cycle;
use crate::chips::mos6502::Watcher;
use crate::machine::keyboard::Input;
use crate::machine::{Expansion, Machine, Output, Settings, Standard, UNITS};
use crate::media::tags::{Region, Tags};
use state::PlayState;

/// How far the session has got with the save file, which arrives some time before the first frame.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    SwitchedOn,
    /// A state has been loaded, and its media count.
    Resumed,
    Running,
}

pub struct Session {
    machine: Machine,
    library: Library,
    state: PlayState,
    saves: Saves,
    display: display::Display,
    /// While smooth motion is on.
    motion: Option<Box<Motion>>,
    setup: controls::Setup,
    start_list: StartList,
    room: enquiry::Room,
    netplay: Netplay,
    notices: Notices,
    adviser: firmware::Adviser,

    host: Host,
    /// But for its media, which are the library's.
    content: Content,
    path: Option<PathBuf>,
    fingerprint: u32,
    /// The frontend's options.
    options: Options,
    /// The frontend's shared options, as the state last applied them.
    applied: SharedOptions,
    phase: Phase,
    /// Run-ahead's copy of the real machine.
    is_second_instance: bool,
    /// It has made a state for such a copy, so it is the real one, whatever it is given later.
    feeds_second_instance: bool,
    /// The latest lull in a write whose end has been looked for.
    foreseen: Option<Cycle>,
}

impl Session {
    /// `entry` is the line of the disk menu that the frontend remembers from last time.
    ///
    /// # Errors
    /// If the content cannot be used.
    pub fn new(
        host: Host,
        path: Option<&Path>,
        options: Options,
        entry: Option<(usize, &Path)>,
    ) -> Result<Self, ContentError> {
        let mut content = match path {
            Some(path) => Content::open(&*host.files, path)?,
            None => Content::none(),
        };
        content.set_up_drives(
            options.shared.drives(),
            path.unwrap_or(Path::new("Breadbin")),
        );
        let mut notices = Notices::default();
        for warning in &content.warnings {
            notices.warn(format!("Left out {warning}."));
        }
        let cartridge = content.cartridge.as_ref().map(|it| &it.image);
        let roms = firmware::choose(
            &host,
            options.shared.firmware(),
            content.has_datasette,
            &mut notices,
        );
        let mut machine =
            Machine::new(settings(&options.shared, content.tags), &roms, cartridge)
                .map_err(|error| Cause::from(error).in_file(path.unwrap_or(Path::new(""))))?;
        machine.set_shortcuts(!options.local.single_steps());
        if content.has_datasette {
            machine.plug_datasette();
        }
        let storage = machine.cartridge_storage().len();
        let saves = Saves::open(&content, storage, &host, &mut notices);
        let remembered = entry.filter(|&(index, path)| {
            let entry = content.entries.get(index);
            entry.is_some_and(|entry| entry.path == path)
        });
        let entry = remembered.map_or(content.opened_entry, |(index, _)| index);
        let mut session = Self {
            library: Library::new(
                std::mem::take(&mut content.media),
                std::mem::take(&mut content.entries),
            ),
            state: PlayState::new(&content, options.shared),
            display: display::Display::new(),
            motion: None,
            setup: controls::Setup::default(),
            start_list: StartList::default(),
            room: enquiry::Room::default(),
            netplay: Netplay::default(),
            adviser: firmware::Adviser::default(),
            path: path.map(Path::to_owned),
            fingerprint: content.fingerprint(&[], &[]),
            applied: options.shared,
            phase: Phase::SwitchedOn,
            is_second_instance: false,
            feeds_second_instance: false,
            foreseen: None,
            machine,
            saves,
            notices,
            host,
            content,
            options,
        };
        session.unpack(session.expansion_wanted());
        session.insert_for_start(session.line_to_start(entry));
        Ok(session)
    }

    /// What the option asks for, unless the content's .reu file needs more.
    fn expansion_wanted(&self) -> Expansion {
        let (wish, image) = (self.options.shared.expansion(), &self.content.reu_image);
        let unit = image.as_ref().map(|image| image.unit);
        unit.filter(|unit| unit.size() > wish.size())
            .unwrap_or(wish)
    }

    /// Gives a machine that has not run the content as it came, with its drives, and their disks and the first
    /// tape inserted.
    fn unpack(&mut self, expansion: Expansion) {
        let (machine, library) = (&mut self.machine, &mut self.library);
        let image = self.content.reu_image.as_ref();
        machine.plug_expansion(expansion, image.map_or(&[], |image| &image.bytes));
        if let Some(cartridge) = &self.content.cartridge
            && machine.restore_cartridge(&cartridge.image).is_ok()
            && !machine.cartridge_eeprom_mut().is_empty()
        {
            vice::import_eeprom(
                &self.host,
                &self.content.name,
                machine.cartridge_eeprom_mut(),
            );
        }
        machine.expect_disks(library.disks());
        for (unit, drive) in UNITS.zip(self.content.drives) {
            library.insert_disk(machine, unit, None);
            machine.plug_drive(unit, drive.model);
            let mut keys = library.media().iter().map(|it| it.identity.key());
            let disk = keys.position(|key| Some(key) == drive.disk);
            library.insert_disk(machine, unit, disk);
        }
        let tape = library
            .media()
            .iter()
            .position(|it| it.original.disk().is_none());
        if let Some(tape) = tape {
            library.insert_tape(machine, tape);
        }
    }

    /// The line of the disk menu that a start begins with.
    fn line_to_start(&self, wanted: usize) -> usize {
        let entries = self.library.entries();
        let in_first = |it: &Entry| Some(it.medium) == self.library.in_drive(FIRST_UNIT);
        let is_for_another = entries.get(wanted).is_some_and(|it| it.unit != FIRST_UNIT);
        let wanted = entries
            .iter()
            .position(in_first)
            .filter(|_| is_for_another)
            .unwrap_or(wanted);
        let line = disk_control::line_to_start(&self.library, wanted, &self.content.programs);
        // A save disk would bring a drive with it.
        let is_save_disk = entries.get(line).is_some_and(|it| it.boot == Boot::Never);
        if is_save_disk && self.machine.drive_model(FIRST_UNIT).is_none() {
            return entries.len();
        }
        line
    }

    fn insert_for_start(&mut self, line: usize) {
        self.state.disk_control.select(&mut self.library, line);
        self.library.rewind_tapes();
        self.swap_media();
    }

    /// Keeps a save that is under way, and gives what is left to tell.
    #[must_use]
    pub fn close(mut self) -> Vec<Notice> {
        if !self.is_second_instance && !self.netplay.is_guest() {
            self.finish_writes();
            self.saves.reconcile(&mut self.notices);
        }
        self.take_notices()
    }

    /// While it is, nothing but the players' input may change the state.
    #[must_use]
    pub fn is_in_netplay(&self) -> bool {
        self.netplay.is_on()
    }

    pub fn set_options(&mut self, options: Options) {
        let (old, new) = (self.options.shared, options.shared);
        if self.is_in_netplay() && new != old {
            let text = "This option takes effect when netplay ends.";
            self.notices.warn(text.to_owned());
        } else if new.expansion() != old.expansion() || new.drives() != old.drives() {
            let text = "This option takes effect when the content is opened again.";
            self.notices.warn(text.to_owned());
        } else if new.model() != old.model() || new.firmware() != old.firmware() {
            let text = "This option takes effect at the next restart.";
            self.notices.warn(text.to_owned());
        }
        self.options = options;
        self.machine.set_shortcuts(!options.local.single_steps());
    }

    /// Netplay does not send options, so they must not reach the machine while it lasts.
    fn apply_options(&mut self) {
        if self.is_in_netplay() {
            return;
        }
        self.state.options.prefer(&self.options.shared);
        if self.applied != self.options.shared {
            let tune = self.state.jukebox.tune(&self.content.tunes);
            let options = &mut self.state.options;
            options.take_changes(&self.applied, &self.options.shared);
            self.applied = self.options.shared;
            self.machine.swap_chips(Settings {
                standard: self.machine.settings().standard,
                ..settings(options, tune.map_or(self.content.tags, |tune| tune.tags))
            });
        }
    }

    /// One of the frontend's frames, whose sound goes to `play`.
    pub fn run_frame(&mut self, controls: &Controls, output: Output, play: impl FnOnce(&[i16])) {
        if self.phase != Phase::Running {
            self.get_ready();
            self.phase = Phase::Running;
            self.carry_saves_over();
        }
        self.apply_options();
        self.apply_palette();
        self.machine.set_digi_boost(self.options.local.digi_boost());
        self.netplay.count_frame(self.machine.clock());
        if self.tell_of_refusal() {
            return;
        }
        let controls = self.controls_if_due(controls);
        if let Some(controls) = controls {
            let controls = self.take_warp_button(controls);
            let input = self.read_controls(&controls);
            self.advance_for_motion(input, output);
            self.watch_program();
        }
        let has_run = controls.is_some();
        if output.picture {
            self.draw_moment();
        }
        if has_run {
            self.advise(output.picture);
        }
        if output.sound {
            play(self.sound(has_run));
        }
        if output.picture {
            self.compose(has_run);
        }
        self.foresee_saves(self.state.write_back.lull(&self.machine));
    }

    /// All that the machine does in one of the frontend's frames.
    fn advance(&mut self, input: Input, output: Output) {
        if !self.content.tunes.is_empty() {
            return self.play_tune(input, output);
        }
        self.swap_media();
        (self.machine).set_turbo(self.state.controls.turbo_button.speed());
        self.run_in_warp(input, output);
    }

    /// The input is the jukebox's, and does not reach the machine.
    fn play_tune(&mut self, input: Input, output: Output) {
        let (tunes, options) = (&self.content.tunes, &self.state.options);
        let jukebox = &mut self.state.jukebox;
        jukebox.move_on(tunes, &self.machine);
        jukebox.choose(tunes, input);
        let started = jukebox.start(tunes, &mut self.machine, |tune| {
            settings(options, tune.tags)
        });
        if started.is_some_and(|tune| tune.is_for_playsid) {
            let text = "This tune's samples are for the Amiga's PlaySID, and no C64 plays them.";
            self.notices.warn_once(text.to_owned());
        }
        self.step(
            Input::default(),
            Output {
                picture: false,
                ..output
            },
        );
    }

    /// Takes in the save file. Doing so twice changes nothing.
    fn get_ready(&mut self) {
        self.saves.read_memory(&mut self.notices);
        if self.phase == Phase::SwitchedOn {
            self.restore_media();
            self.recall_port();
            self.plan_autostart();
        }
    }

    /// In netplay the save memory may yet turn out to be the host's.
    fn carry_saves_over(&mut self) {
        if self.is_second_instance {
            return;
        }
        if self.is_in_netplay() {
            self.saves.keep_old_files(&mut self.notices);
        } else {
            self.saves.reconcile(&mut self.notices);
        }
    }

    /// A cartridge may be a game that never reaches the prompt.
    fn is_preparing(&self) -> bool {
        self.state.autostart.is_preparing() && self.content.cartridge.is_none()
    }

    /// One frame of the machine.
    fn step(&mut self, input: Input, output: Output) {
        let autostart = &mut self.state.autostart;
        autostart.begin_frame(&mut self.machine, &self.content.programs);
        let input = if self.is_preparing() {
            Input::default()
        } else {
            input
        };
        moment::run_frame(&mut self.machine, input, output);
        (self.state.tape_control).work(&mut self.machine, &self.library);
        let cartridge = self.content.cartridge.as_ref();
        let written =
            (self.state.write_back).watch(&mut self.machine, &mut self.library, cartridge);
        self.keep(written);
        self.watch_for_warp();

        if let Some(value) = self.machine.take_debug_write()
            && self.options.local.debug_cart()
        {
            log::info!("debug cart: exit {value}");
        }
    }

    /// Before anything is drawn over the picture.
    fn advise(&mut self, is_drawn: bool) {
        // A tune's player is ours, and its machine shows nothing.
        if !self.content.tunes.is_empty() {
            return;
        }
        let standard = self.machine.settings().standard;
        if let Some(failure) = self.adviser.watch(&mut self.machine, is_drawn)
            && let Some(text) = failure.advice(&self.host, &self.applied, standard)
        {
            self.notices.warn_once(text);
        }
    }

    /// Its address never changes.
    pub fn ram(&mut self) -> &mut [u8] {
        self.machine.ram_mut()
    }

    /// See [`Machine::watch`].
    pub fn watch(&mut self, computer: Watcher, drive: Watcher) {
        self.machine.watch(computer, drive);
    }

    /// For a debugger, which runs it by itself.
    #[must_use]
    pub fn into_machine(self) -> Machine {
        self.machine
    }

    /// What the frontend keeps as the .srm file. Its address and size never change.
    pub fn save_memory(&mut self) -> &mut [u8] {
        self.saves.memory()
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        let mut notices = self.notices.take();
        if self.options.local.status() == Status::Disabled {
            notices.retain(|notice| notice.urgency != Urgency::Status);
        }
        notices
    }
}

fn settings(options: &SharedOptions, tags: Tags) -> Settings {
    let (sid, extra_sids) = sids::choose(options, tags.sids);
    Settings {
        standard: options.model().unwrap_or(match tags.region {
            Some(Region::Ntsc) => Standard::Ntsc,
            Some(Region::Pal) | None => Standard::Pal,
        }),
        vic: options.vic(),
        sid,
        extra_sids,
        cia: options.cia(),
    }
}
