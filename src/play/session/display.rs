//! What the player sees: the crop, and all that is drawn over the machine's picture.

use super::Session;
use super::controls::DECK_KEYS;
use super::state::PlayState;
use crate::chips::sid;
use crate::machine::{DeckKey, DeckStatus, DriveStatus, UNITS};
use crate::play::bindings::action::Commands;
use crate::play::controls::port_choice::number;
use crate::play::controls::{Device, Subject};
use crate::play::disk_control::has_several_drives;
use crate::play::library::Library;
use crate::play::options::{FastLoading, LocalOptions, Relevance, Status};
use crate::play::overlay::keyboard::Look;
use crate::play::overlay::{Frame, Overlay, Recipe, Sheet, Surface};
use crate::play::picture::crop::{AutoCrop, Sight};
use crate::play::picture::palettes::{COLODORE, PaletteChoice};
use crate::play::picture::{Borders, PixelShape, View};

enum Indicated {
    Drive(DriveStatus),
    Deck(DeckStatus),
}

/// Outside the state.
pub(super) struct Display {
    pub crop: AutoCrop,
    /// The options that the machine's palette was made for.
    coloured_for: Option<LocalOptions>,
    overlay: Overlay,
    sheet: Sheet,
    /// In place of the machine's picture.
    shows_sheet: bool,
}

impl Display {
    pub fn new() -> Self {
        Self {
            crop: AutoCrop::default(),
            coloured_for: None,
            overlay: Overlay::new(),
            sheet: Sheet::new(),
            shows_sheet: false,
        }
    }

    /// For another program, and perhaps a palette's file that has come since.
    pub fn restart(&mut self) {
        (self.crop, self.coloured_for) = (AutoCrop::default(), None);
    }
}

impl Session {
    /// Not before a frame is due, so that the palettes which a player only passes in the menu are not looked for.
    pub(super) fn apply_palette(&mut self) {
        let local = self.options.local;
        if self.display.coloured_for.replace(local) == Some(local) {
            return;
        }
        let colours = match local.palette() {
            PaletteChoice::Computed(palette) => palette.colours(),
            PaletteChoice::Players(file) => file.colours(&self.host).unwrap_or_else(|advice| {
                self.notices.warn_once(advice);
                *COLODORE
            }),
        };
        self.machine.set_palette(&local.knobs().apply(colours));
    }

    #[must_use]
    pub fn view(&self) -> View {
        // A gun's aim must not depend on a crop that run-ahead's hidden frames never see.
        let aims = || self.devices().into_iter().any(Device::sees_light);
        let automatic = || {
            if aims() {
                Borders::Full
            } else {
                self.display.crop.borders()
            }
        };
        let (local, standard) = (&self.options.local, self.machine.settings().standard);
        let shape = local.pixel_aspect().unwrap_or(PixelShape::Of(standard));
        let mut view = View::with_shape(standard, local.borders().unwrap_or_else(automatic), shape);
        view.is_smooth = self.is_smooth();
        view
    }

    /// From the first pixel of [`Self::view`] on.
    #[must_use]
    pub fn picture(&self) -> &[u32] {
        self.view().pixels(if self.display.shows_sheet {
            self.display.sheet.all_pixels()
        } else {
            self.machine.picture()
        })
    }

    #[must_use]
    pub fn drive_led(&self) -> bool {
        self.drive_status().is_some_and(|drive| drive.led)
    }

    /// Of the busiest drive.
    fn drive_status(&self) -> Option<DriveStatus> {
        let drives = UNITS.filter_map(|unit| self.machine.drive_status(unit));
        drives.min_by_key(|drive| (!drive.led, !drive.motor))
    }

    /// What decides which options are worth showing.
    #[must_use]
    pub fn relevance(&self) -> Relevance {
        let settings = self.machine.settings();
        let sid = self.options.shared.sid().unwrap_or(settings.sid);
        let has_pointer = self.devices().into_iter().any(Device::has_position);
        let mut relevance = Relevance::empty();
        relevance.set(Relevance::PAL, !settings.standard.is_ntsc());
        relevance.set(Relevance::SID_8580, sid == sid::Model::Mos8580);
        relevance.set(Relevance::POINTER, has_pointer);
        relevance.set(Relevance::ALL, self.options.local.all_options());
        relevance
    }

    /// Draws over the picture that the machine has just made. The crop counts only frames that it `has_run`.
    pub(super) fn compose(&mut self, has_run: bool) {
        let (local, standard) = (self.options.local, self.machine.settings().standard);
        if has_run && local.borders().is_none() {
            let sight = Sight {
                picture: self.machine.picture(),
                opening: self.machine.opening(),
                is_loading: self.is_loading(),
                reads_controls: self.machine.activity().control_reads != [0; 2],
            };
            (self.display.crop).observe(sight, View::new(standard, Borders::Small));
        }
        let (view, controls) = (self.view(), &self.state.controls);
        let recipe = Recipe {
            view,
            blends: local.pal_blending() && !standard.is_ntsc(),
            keyboard: (self.keyboard_look()).map(|it| (it, controls.virtual_keyboard.area(view))),
        };
        let indicated = self.indicated();

        let (display, tunes) = (&mut self.display, &self.content.tunes);
        display.shows_sheet = recipe.blends || recipe.keyboard.is_some() || !tunes.is_empty();
        let picture: &mut dyn Surface = if !tunes.is_empty() {
            display.sheet.draw(recipe.keyboard, |canvas| {
                self.state.jukebox.draw(canvas, view, tunes, &self.machine);
            });
            &mut display.sheet
        } else if display.shows_sheet {
            display.sheet.copy(self.machine.picture_mut(), recipe);
            &mut display.sheet
        } else {
            self.machine.picture_mut()
        };
        let mut frame = display.overlay.begin(picture, &recipe);
        if controls.start_menu.player().is_some() {
            frame.start_menu(self.start_list.lines(), controls.start_menu.line());
        } else if controls.prompts.is_open() && recipe.keyboard.is_none() {
            frame.prompts(controls.prompts, &controls.offer);
        }
        if local.status() != Status::Disabled {
            for target in controls
                .hands
                .iter()
                .filter_map(|hand| hand.target(standard))
            {
                frame.crosshair(target);
            }
            // A tune has no ports, disks or keys.
            if tunes.is_empty() {
                announce(&mut frame, &self.state, &self.library);
            }
        }
        match indicated {
            Some(Indicated::Drive(drive)) => {
                frame.indicator(drive.led, format_args!("Track {:02}", drive.track));
            }
            Some(Indicated::Deck(deck)) => {
                frame.indicator(deck.is_moving, format_args!("Tape {:03}", deck.counter));
            }
            None => {}
        }
    }

    fn indicated(&self) -> Option<Indicated> {
        let status = self.options.local.status();
        let drive = self.drive_status();
        // A demo that loads as it plays keeps nobody waiting.
        let is_awaited = self.is_warping() || self.state.warp.is_on(FastLoading::WhileSilent);
        let is_at_hand = self.state.controls.virtual_keyboard.player().is_some();
        match self.deck() {
            _ if status == Status::Disabled => None,
            _ if drive.is_some_and(|it| it.motor) && (is_awaited || status == Status::Enabled) => {
                drive.map(Indicated::Drive)
            }
            Some(deck) => {
                let is_winding = matches!(deck.key, DeckKey::Rewind | DeckKey::Forward);
                let is_busy = deck.is_moving && (is_winding || self.is_loading());
                (is_busy || is_at_hand || status == Status::Enabled)
                    .then_some(Indicated::Deck(deck))
            }
            None => drive
                .filter(|_| status == Status::Enabled)
                .map(Indicated::Drive),
        }
    }

    fn keyboard_look(&self) -> Option<Look> {
        let controls = &self.state.controls;
        let keyboard = controls.virtual_keyboard;
        let player = (keyboard.player()).filter(|_| controls.start_menu.player().is_none())?;
        let pad = controls.pads.get(player)?;
        let (mut engaged, mut unavailable) = (Commands::empty(), Commands::empty());
        engaged.set(Commands::TOGGLE_AUTOFIRE, pad.has_autofire());
        unavailable.set(Commands::FREEZE, !self.machine.has_freeze_button());
        unavailable.set(Commands::NEXT_DRIVE, !has_several_drives(&self.library));
        unavailable.set(Commands::RESET_COUNTER, self.deck().is_none());
        for (command, key) in DECK_KEYS {
            let down = self.deck().map(|deck| deck.key);
            engaged.set(command, down == Some(key) && key != DeckKey::Stop);
            unavailable.set(command, down.is_none());
        }
        Some(Look {
            cursor: keyboard.cursor.cap().face,
            flags: keyboard.flags,
            modifiers: keyboard.modifiers(),
            engaged,
            unavailable,
        })
    }
}

fn announce(frame: &mut Frame, state: &PlayState, library: &Library) {
    let controls = &state.controls;
    let on_or_off = |is_on| if is_on { "on" } else { "off" };
    match controls.banner.subject() {
        Some(Subject::Port) => {
            let port = number(controls.port.port());
            let how = if controls.port.is_automatic() {
                " (automatic)"
            } else {
                ""
            };
            frame.notice(format_args!("Player 1 in port {port}{how}"));
        }
        Some(Subject::Disk) => {
            let (index, count) = (library.selected(), library.entries().len());
            if let Some(entry) = library.entries().get(index) {
                frame.notice(format_args!("{}/{count}: {}", index + 1, entry.label));
            }
        }
        Some(Subject::HoldForSaveDisk) => frame.notice(format_args!("Hold for the save disk")),
        Some(Subject::Autofire(player)) => {
            let state = on_or_off(controls.pads[usize::from(player)].has_autofire());
            frame.notice(format_args!("Player {}: autofire {state}", player + 1));
        }
        Some(Subject::Turbo) => match controls.turbo_button.speed() {
            1 => frame.notice(format_args!("Turbo off")),
            speed => frame.notice(format_args!("Turbo {speed}x")),
        },
        Some(Subject::ShiftLock) => {
            let state = on_or_off(controls.host_keyboard.has_shift_lock());
            frame.notice(format_args!("SHIFT LOCK {state}"));
        }
        None => {}
    }
}
