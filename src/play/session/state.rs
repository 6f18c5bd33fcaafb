//! The session's own part of the state, and saving and loading the whole.

use zerocopy::FromZeros;

use super::{Phase, Session};
use crate::machine;
use crate::play::autostart::Autostart;
use crate::play::cheats::Cheats;
use crate::play::content::Content;
use crate::play::controls::ControlState;
use crate::play::disk_control::DiskControl;
use crate::play::jukebox::Jukebox;
use crate::play::library::{self, Lack, Match};
use crate::play::motion::Cadence;
use crate::play::netplay::Purpose;
use crate::play::options::SharedOptions;
use crate::play::savestate::{self, Contents, Refusal};
use crate::play::tape_control::TapeControl;
use crate::play::warp::Warp;
use crate::play::write_back::WriteBack;
use crate::state::{Chunks, Invalid, Writer};

/// All that decides the future outside the machine and its media. No value of it can do harm.
#[derive(Clone, Copy)]
pub(super) struct PlayState {
    pub autostart: Autostart,
    pub jukebox: Jukebox,
    pub warp: Warp,
    pub disk_control: DiskControl,
    pub tape_control: TapeControl,
    pub write_back: WriteBack,
    pub controls: ControlState,
    pub cheats: Cheats,
    pub cadence: Cadence,
    pub options: SharedOptions,
}

impl PlayState {
    pub fn new(content: &Content, options: SharedOptions) -> Self {
        Self {
            autostart: Autostart::none(),
            jukebox: Jukebox::new(&content.tunes),
            warp: Warp::new_zeroed(),
            disk_control: DiskControl::new_zeroed(),
            tape_control: TapeControl::new_zeroed(),
            write_back: WriteBack::new_zeroed(),
            controls: ControlState::new(content.tags.port, &options),
            cheats: Cheats::none(),
            cadence: Cadence::default(),
            options,
        }
    }

    /// Only what is settled, since a netplay guest restarts one frame later than its host.
    pub fn settled(mut self, content: &Content) -> Self {
        self.jukebox.stop();
        Self {
            jukebox: self.jukebox,
            controls: self.controls.settled(),
            cheats: self.cheats.settled(),
            write_back: WriteBack::under_way(false, false, self.write_back.cartridge_lineage.get()),
            ..Self::new(content, self.options)
        }
    }

    fn save(&self, state: &mut Writer) {
        state.put(0, &self.autostart);
        state.put(0, &self.jukebox);
        state.put(0, &self.warp);
        state.put(0, &self.disk_control);
        state.put(0, &self.tape_control);
        state.put(0, &self.write_back);
        state.put(0, &self.controls);
        state.put(0, &self.cheats);
        state.put(0, &self.cadence);
    }

    fn load(state: &Chunks) -> Result<Self, Invalid> {
        Ok(Self {
            autostart: state.get(0)?,
            jukebox: state.get(0)?,
            warp: state.get(0)?,
            disk_control: state.get(0)?,
            tape_control: state.get(0)?,
            write_back: state.get(0)?,
            controls: state.get(0)?,
            cheats: state.get(0)?,
            cadence: state.get(0)?,
            options: SharedOptions::load(state)?,
        })
    }
}

impl Session {
    /// The same from opening to closing, whatever disks and tapes there are.
    #[must_use]
    pub fn state_size(&self) -> usize {
        savestate::BASE_SIZE + self.machine.extra_state_size()
    }

    /// A netplay guest of RetroArch takes in the host's save memory through a buffer of two states,
    /// and waits for ever for one that is larger. The save folder has whatever is cut off.
    #[must_use]
    pub fn save_memory_limit(&self) -> Option<usize> {
        const HANDSHAKE_ROOM: usize = 32 << 10;
        let is_limited = self.is_in_netplay() && self.saves.folder().is_some();
        is_limited.then(|| 2 * self.state_size() - HANDSHAKE_ROOM)
    }

    /// Whether this is run-ahead's copy of the real machine.
    #[must_use]
    pub fn is_second_instance(&self) -> bool {
        self.is_second_instance
    }

    /// False if `state` is smaller than [`Self::state_size`], or with a notice.
    pub fn save_state(&mut self, state: &mut [u8], purpose: Purpose) -> bool {
        self.netplay.note(purpose);
        self.feeds_second_instance |= purpose == Purpose::SecondInstance;
        if self.phase == Phase::SwitchedOn {
            self.get_ready();
        }
        if state.len() < self.state_size() {
            return false;
        }
        let result = self.write_state(state);
        match &result {
            Ok(()) => self.netplay.note_own_state(savestate::stamp(state)),
            Err(lack) => self
                .notices
                .warn_at_times(format!("No state can be made now: {lack}.")),
        }
        result.is_ok()
    }

    /// What changes its size is last, so that rewind finds the rest at equal offsets.
    pub(super) fn write_state(&mut self, state: &mut [u8]) -> Result<(), Lack> {
        savestate::write(state, self.state_size(), self.fingerprint, |state| {
            self.state.save(state);
            self.machine.save(state);
            self.state.options.save(state);
            let write_back = &self.state.write_back;
            let changing = write_back.changing(&self.library);
            let media = (self.library).encode(
                &self.machine,
                state.room(),
                &changing,
                self.saves.folder(),
            )?;
            state.put_bytes(library::TAG, 0, &[media]);
            Ok(())
        })
    }

    /// A state that is refused leaves the game as it was, and a notice.
    pub fn load_state(&mut self, state: &[u8], purpose: Purpose) -> bool {
        self.netplay.note(purpose);
        self.is_second_instance |=
            purpose == Purpose::SecondInstance && !self.feeds_second_instance;
        let stamp = savestate::stamp(state);
        let is_hosts = purpose == Purpose::Netplay && !self.netplay.is_own_state(stamp);
        if is_hosts && self.netplay.join() {
            self.saves.disown_memory(&mut self.notices);
        } else if purpose == Purpose::Ordinary {
            self.foresee_saves(self.state.write_back.unsettled());
        }
        let result = self.read_state(state, purpose != Purpose::Ordinary);
        match (&result, is_hosts) {
            (Err(refusal), true) => self.netplay.refusal = Some(refusal.to_string()),
            (Err(refusal), false) => self
                .notices
                .warn(format!("The state cannot be loaded: {refusal}.")),
            (Ok(()), true) => self.netplay.refusal = None,
            (Ok(()), false) => {
                self.netplay.leave();
                if purpose == Purpose::Ordinary {
                    self.netplay.note_own_state(stamp);
                }
            }
        }
        if result.is_ok() && self.phase == Phase::SwitchedOn {
            self.phase = Phase::Resumed;
        }
        self.tell_of_refusal();
        result.is_ok()
    }

    /// Says whether the game must stand still, as it cannot follow its netplay host.
    pub(super) fn tell_of_refusal(&mut self) -> bool {
        let text = |refusal| format!("Netplay cannot go on with the host's game: {refusal}.");
        let refusal = self.netplay.refusal.as_ref().map(text);
        refusal
            .map(|text| self.notices.warn_at_times(text))
            .is_some()
    }

    /// A session that is to `mirror` another takes its list of media too, and needs them all.
    pub(super) fn read_state(&mut self, state: &[u8], mirror: bool) -> Result<(), Refusal> {
        let migrated;
        let chunks = match savestate::read(state)? {
            Contents::Version1 => {
                migrated =
                    savestate::v1::migrate(state, &self.content, &self.library, &self.machine)?;
                &migrated[..]
            }
            Contents::Chunks { content, chunks } if content == self.fingerprint => chunks,
            Contents::Chunks { .. } => return Err(Refusal::OtherContent),
        };
        let chunks = Chunks::parse(chunks)?;
        let mut own = PlayState::load(&chunks)?;
        if mirror && !own.jukebox.has_list_of(self.state.jukebox) {
            return Err(Refusal::OtherContent);
        }
        own.jukebox = (own.jukebox).carried_over(self.state.jukebox, &self.content.tunes);
        let media = chunks.bytes(library::TAG, 0).ok_or(Invalid)?;
        let content = &self.content;
        let wanted = if mirror {
            Match::Mirror
        } else if content.cartridge.is_none()
            && content.programs.is_empty()
            && content.tunes.is_empty()
        {
            Match::InsertedAndOneFile
        } else {
            Match::Inserted
        };
        let media = self.library.check(media, wanted, self.saves.folder())?;
        self.machine
            .load(&chunks)
            .map_err(|refusal| match refusal {
                machine::Refusal::Damaged => Refusal::Damaged,
                machine::Refusal::Cartridge => Refusal::OtherContent,
                machine::Refusal::Expansion(it) => {
                    Refusal::Expansion(SharedOptions::label_of_expansion(it))
                }
            })?;
        self.state = own;
        if let Some(media) = media {
            let differences = self.library.load(&mut self.machine, media);
            for label in differences.missing {
                self.notices.warn_once(format!(
                    "\"{label}\" is missing, so the state is loaded without it."
                ));
            }
            for &medium in &differences.unlisted {
                self.restore_medium(medium);
            }
            if !differences.unlisted.is_empty() {
                self.machine.expect_disks(self.library.disks());
            }
        }
        Ok(())
    }
}
