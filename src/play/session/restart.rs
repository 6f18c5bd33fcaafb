//! The ways to start again: with what the player has chosen, or with files that have changed.

use super::state::PlayState;
use super::{Phase, Session, settings};
use crate::play::autostart::Autostart;
use crate::play::content::{Cause, Content, ContentError};
use crate::play::library::{FIRST_UNIT, Library};
use crate::play::start_list::Start;
use crate::play::write_back::WriteBack;
use crate::play::{disk_control, firmware};

pub(super) enum Restart {
    /// With the files, the ROMs and the options that the player has now, as if the content were opened again.
    Afresh,
    /// All follows from the state, as netplay needs.
    FromState,
    /// The same, with the selected disk or tape and a line of the start menu.
    With(Start),
}

impl Session {
    /// A cold start.
    pub fn restart(&mut self) {
        self.switch_off_and_on(&if self.is_in_netplay() {
            Restart::FromState
        } else {
            Restart::Afresh
        });
    }

    pub(super) fn serve_start_menu(&mut self, chosen: Option<usize>) {
        let (menu, list) = (&mut self.state.controls.start_menu, &mut self.start_list);
        if chosen.is_none() && menu.player().is_none() {
            return;
        }
        // What reaches the state comes from a fresh list, since a netplay guest's may be younger.
        if menu.needs_length() || !list.is_for(&self.library) {
            list.update(&self.library, &self.machine, &self.content.programs);
        }
        if menu.needs_length() {
            menu.set_length(list.lines().len());
        }
        if let Some(line) = chosen.and_then(|line| list.lines().get(line)) {
            let start = line.start.clone();
            self.switch_off_and_on(&Restart::With(start));
        }
    }

    pub(super) fn switch_off_and_on(&mut self, restart: &Restart) {
        self.finish_writes();
        self.netplay.leave();
        self.foreseen = None;
        self.adviser = firmware::Adviser::default();
        self.display.restart();
        self.state = self.state.settled(&self.content);
        match restart {
            Restart::Afresh => self.power_on_afresh(),
            Restart::FromState => {
                self.reset_with(self.line_to_start(self.selected_entry()));
                self.plan_autostart();
            }
            Restart::With(Start::Basic) => self.reset_with(self.selected_entry()),
            Restart::With(Start::KeepingMemory) => {
                let ram = self.machine.ram().to_vec();
                self.reset_with(self.selected_entry());
                self.machine.ram_mut().copy_from_slice(&ram);
            }
            Restart::With(Start::Program(boot)) => {
                self.reset_with(self.selected_entry());
                let (machine, programs) = (&mut self.machine, &self.content.programs);
                self.state.autostart =
                    disk_control::autostart(&self.library, Some(boot), machine, programs);
            }
        }
    }

    /// The saves and the autostart follow before the next frame, as they do after the opening.
    fn power_on_afresh(&mut self) {
        self.read_content_again();
        self.state = PlayState {
            controls: self.state.controls,
            ..PlayState::new(&self.content, self.options.shared)
        };
        self.applied = self.options.shared;
        self.phase = Phase::SwitchedOn;
        let (choice, has_tape) = (self.applied.firmware(), self.content.has_datasette);
        let roms = firmware::choose(&self.host, choice, has_tape, &mut self.notices);
        (self.machine).power_on(settings(&self.applied, self.content.tags), &roms);
        self.unpack(self.machine.expansion());
        self.insert_for_start(self.line_to_start(self.selected_entry()));
    }

    fn reset_with(&mut self, line: usize) {
        self.machine.reset(self.machine.settings());
        self.insert_for_start(line);
        let lineage = self.state.write_back.cartridge_lineage.get();
        self.state.write_back = WriteBack::new(&self.machine, lineage);
    }

    /// With autostart off, a program that is on no disk or tape is still loaded.
    pub(super) fn plan_autostart(&mut self) {
        let entry = self.library.entries().get(self.library.selected());
        let (boot, programs) = (entry.map(|it| &it.boot), &self.content.programs);
        let autostart = disk_control::autostart(&self.library, boot, &mut self.machine, programs);
        let content = &self.content;
        let has_only_disks =
            content.cartridge.is_none() && !content.has_datasette && content.tunes.is_empty();
        if autostart.is_done()
            && has_only_disks
            && self.path.is_some()
            && self.machine.disk(FIRST_UNIT).is_some()
        {
            let text = "This disk has no program to start. It may be a game's second disk.";
            self.notices.warn_once(text.to_owned());
        }
        self.state.autostart = match self.state.options.autostart() {
            true => autostart,
            false if programs.is_empty() => Autostart::none(),
            false => autostart.without_run(),
        };
    }

    /// Takes the content's files as they are now, if any has changed and the machine can hold it.
    fn read_content_again(&mut self) {
        let files = &*self.host.files;
        let has_changed = |_: &_| self.content.sources.have_changed(files);
        let Some(path) = self.path.as_deref().filter(has_changed) else {
            return;
        };
        let mut content = match Content::open(files, path) {
            Ok(content) => content,
            // A frontend may have unpacked it only for the opening.
            Err(ContentError {
                cause: Cause::Missing,
                ..
            }) => return,
            Err(error) => {
                return self
                    .notices
                    .warn(format!("Starting the content as it was opened. {error}."));
            }
        };
        let kind = |it: &Content| {
            let cartridge = it.cartridge.as_ref().map(|it| it.image.hardware);
            (
                cartridge,
                it.has_datasette,
                it.tunes.is_empty(),
                it.reu_image.is_some(),
            )
        };
        let cartridge = content.cartridge.as_ref();
        if kind(&content) != kind(&self.content)
            || cartridge.is_some_and(|it| self.machine.restore_cartridge(&it.image).is_err())
        {
            let text =
                "The content has changed, and needs other hardware: close it and open it again.";
            return self.notices.warn(text.to_owned());
        }
        self.fingerprint = content.fingerprint(&[], &[]);
        content.set_up_drives(self.options.shared.drives(), path);
        self.saves.turn_to(&content);
        self.library.take_out_all(&mut self.machine);
        self.library = Library::new(
            std::mem::take(&mut content.media),
            std::mem::take(&mut content.entries),
        );
        self.library.select(content.opened_entry);
        self.content = content;
    }
}
