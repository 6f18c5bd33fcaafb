//! The C64's board: all of the machine but its processor, and all the wiring between the parts.

mod burst;
mod bus;
mod cassette_port;
mod cias;
mod cpu_loop;
mod dma;
mod expansion_port;
mod idle_loop;
mod interrupts;
mod io;
mod state;
mod turbo_signs;
mod video;

use std::ops::Range;

use super::control_ports::ControlPorts;
use super::idle_skip::Suspects;
use super::iec::Iec;
use super::memory::{BASIC, KERNAL, Memory};
use super::pla::MemoryMap;
use super::probes::{Activity, Probes, StickWatch};
use super::roms::{self, Roms};
use super::settings::{Expansion, Output, Settings};
use super::sound::{Sockets, Sound};
use super::turbo::Turbo;
use crate::chips::cia::Cia;
use crate::chips::mos6502::Port;
use crate::chips::vic::{Screen, Vic};
use crate::chips::{Cycle, POWER_ON};
use crate::devices::cartridge::{self, Cartridge, Mapping};
use crate::devices::datasette::{Datasette, DeckKey};
use crate::devices::drive::Timing;
use crate::devices::georam::GeoRam;
use crate::devices::reu::Reu;
use crate::media::crt::Crt;
use cias::Cias;
use interrupts::{Deadlines, Nmi};
pub use state::Refusal;
use video::VicBank;

/// What a reset makes anew.
struct Chipset {
    vic: Vic,
    cias: Cias,
    nmi: Nmi,
    port: Port,
    controls: ControlPorts,
    turbo: Turbo,
    colour_ram: [u8; 1024],
}

impl Chipset {
    fn new(settings: Settings) -> Self {
        let standard = settings.standard;
        let cia = Cia::new(settings.cia, standard.clock_hz(), standard.mains_hz());
        Self {
            vic: Vic::new(standard, settings.vic, POWER_ON),
            cias: Cias::new([cia.clone(), cia]),
            nmi: Nmi::IDLE,
            port: Port::default(),
            controls: ControlPorts::new(),
            turbo: Turbo::default(),
            colour_ram: [0; _],
        }
    }
}

pub struct Board {
    // What a state holds.
    chips: Chipset,
    pub memory: Box<Memory>,
    pub sound: Sound,
    pub cartridge: Cartridge,
    pub iec: Iec,
    pub datasette: Datasette,
    expansion: Expansion,
    reu: Reu,
    georam: GeoRam,

    // What follows from that, and is kept for speed: see `rebuild`.
    mapping: Mapping,
    map: MemoryMap,
    vic_bank: VicBank,
    /// A bit for each KiB in which a write is more than a store to RAM.
    trapped_writes: u64,
    /// Those of them that the expansion port listens to.
    snooped_writes: u64,
    deadlines: Deadlines,
    /// Reads before these cycles are not stalled, and those within them are.
    stall: Range<Cycle>,
    suspects: Suspects,
    /// Whether BASIC and the KERNAL are our own, and a bit for each 4 KiB where those are seen.
    pub built_in: [bool; 2],
    built_in_pages: u16,
    /// What the processor was reading or writing when it last met the VIC.
    cpu_bus: u8,

    // What goes out.
    pub screen: Screen,
    pub probes: Probes,
    shortcuts: bool,
}

impl Board {
    pub fn new(
        settings: Settings,
        roms: &Roms,
        image: Option<&Crt>,
    ) -> Result<Self, cartridge::Error> {
        let mut memory = Memory::new(roms, Cartridge::memory_size(image)?);
        let cartridge = match image {
            Some(image) => Cartridge::plug(image, &mut memory.cartridge)?,
            None => Cartridge::none(),
        };
        let mut board = Self {
            chips: Chipset::new(settings),
            memory,
            sound: Sound::new(settings),
            mapping: cartridge.mapping(),
            cartridge,
            iec: Iec::new(roms),
            datasette: Datasette::unplugged(),
            expansion: Expansion::None,
            reu: Reu::ABSENT,
            georam: GeoRam::default(),
            map: MemoryMap::ALL_RAM,
            vic_bank: VicBank::default(),
            trapped_writes: 0,
            snooped_writes: 0,
            deadlines: Deadlines::default(),
            stall: 0..0,
            suspects: Suspects::default(),
            built_in: [false; 2],
            built_in_pages: 0,
            cpu_bus: 0,
            // Until there is a palette, a pixel is its colour's number.
            screen: Screen::new(&std::array::from_fn(|colour| colour as u32)),
            probes: Probes::default(),
            shortcuts: true,
        };
        board.power_on(settings);
        Ok(board)
    }

    pub fn power_on(&mut self, settings: Settings) {
        self.chips = Chipset::new(settings);
        self.memory.power_on();
        *self.sound.replace_chips() = Sockets::new(settings);
        self.cartridge.reset(&mut self.memory.cartridge);
        self.iec.power_on();
        self.datasette.power_on();
        self.reu.reset();
        self.georam.reset();
        self.probes.stick_watch = StickWatch::default();
        self.rebuild(POWER_ON - 1);
    }

    /// Works out all that follows from the state, in which the chips have run until `now`.
    fn rebuild(&mut self, now: Cycle) {
        self.built_in = roms::are_built_in(&self.memory.board[BASIC], &self.memory.board[KERNAL]);
        self.mapping = self.cartridge.mapping();
        self.select_snooped_writes();
        self.map_memory();
        self.select_vic_bank(now);
        self.update_vic_deadlines();
        self.update_cia_deadline(0, now);
        self.update_cia_deadline(1, now);
        let timing = Timing::new(self.chips.vic.standard().clock_hz(), self.shortcuts);
        self.iec.rebuild(now, self.iec_outputs(), timing);
    }

    pub fn set_shortcuts(&mut self, now: Cycle, shortcuts: bool) {
        (self.shortcuts, self.sound.shortcuts) = (shortcuts, shortcuts);
        self.rebuild(now);
    }

    /// The raster line of `cycle`, and its number in that line.
    pub fn beam(&self, cycle: Cycle) -> (u16, u8) {
        self.chips.vic.beam(cycle)
    }

    pub fn settings(&self) -> Settings {
        Settings {
            standard: self.chips.vic.standard(),
            vic: self.chips.vic.revision(),
            sid: self.sound.sockets().sids[0].model(),
            extra_sids: [1, 2].map(|socket| self.sound.sockets().extra(socket)),
            cia: self.chips.cias[0].model(),
        }
    }

    pub fn swap_chips(&mut self, settings: Settings, now: Cycle) {
        self.chips.vic.set_revision(settings.vic);
        self.sound.replace_chips().swap_chips(settings, now);
        self.chips.cias.set_model(settings.cia);
        self.deadlines = Deadlines::default();
    }

    pub fn begin_frame(&mut self, now: Cycle, output: Output) {
        self.chips.vic.begin_frame(&mut self.screen, output.picture);
        self.iec.begin_frame();
        self.probes.activity = Activity::default();
        self.sound
            .begin_frame(output.sound, self.chips.vic.standard().clock_hz());
        if self.datasette.key() != DeckKey::Stop {
            self.operate_deck(now, |datasette| datasette.begin_frame(now));
        }
    }

    /// Brings every chip up to `now`, after which the state does not show how it got there.
    pub fn catch_up(&mut self, now: Cycle) {
        self.with_vic(|vic, wiring| vic.draw_until(now, wiring));
        self.run_cia(0, now);
        self.run_cia(1, now);
        self.sound.run_until(now);
        self.iec.catch_up(now);
    }
}
