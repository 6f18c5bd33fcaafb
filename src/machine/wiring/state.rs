//! The machine as chunks. They hold nothing of what is on a disk or a tape.

use thiserror::Error;
use zerocopy::little_endian::U16;
use zerocopy::{Immutable, IntoBytes, TryFromBytes};

use super::cias::Cias;
use super::{Board, Chipset};
use crate::chips::cia::Cia;
use crate::chips::mos6502::Mos6502;
use crate::chips::{Cycle, POWER_ON};
use crate::devices::datasette::Datasette;
use crate::machine::control_ports::ControlPorts;
use crate::machine::iec::{Iec, Population};
use crate::machine::memory::RAM_SIZE;
use crate::machine::settings::Expansion;
use crate::machine::sound::Sockets;
use crate::state::{Chunks, Invalid, Part, Tag, Writer};

/// Centuries of play, and far from where a sum of cycles overflows.
const LATEST_CYCLE: Cycle = 1 << 54;

const COLOUR_RAM: Tag = *b"COLR";
const RAM: Tag = *b"RAM ";
const ROMS: Tag = *b"ROM ";

/// Why a state is not loaded.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Refusal {
    #[error("it is damaged")]
    Damaged,
    /// With the one that the state has.
    #[error("it was made with another RAM expansion")]
    Expansion(Expansion),
    #[error("it was made with another cartridge")]
    Cartridge,
}

impl From<Invalid> for Refusal {
    fn from(_: Invalid) -> Self {
        Self::Damaged
    }
}

/// What is plugged in.
#[derive(TryFromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
struct Hardware {
    cartridge_type: U16,
    expansion: Expansion,
    has_datasette: bool,
    drives: Population,
}

impl Part for Hardware {
    const TAG: Tag = *b"HARD";
}

impl Chipset {
    fn save(&self, state: &mut Writer) {
        state.put(0, &self.port);
        state.put(0, &self.nmi);
        state.put(0, &self.vic);
        state.put(0, &self.cias[0]);
        state.put(1, &self.cias[1]);
        self.controls.save(state);
        state.put(0, &self.turbo);
        state.put_bytes(COLOUR_RAM, 0, &[&self.colour_ram]);
    }

    fn check(state: &Chunks, now: Cycle) -> Result<Self, Invalid> {
        let cias: [Cia; 2] = [state.get(0)?, state.get(1)?];
        let colour_ram = state.bytes(COLOUR_RAM, 0).ok_or(Invalid)?;
        let chips = Self {
            vic: state.get(0)?,
            nmi: state.get(0)?,
            port: state.get(0)?,
            controls: ControlPorts::check(state, cias[0].port_a().level)?,
            cias: Cias::new(cias),
            turbo: state.get_or_default(0)?,
            colour_ram: colour_ram.try_into().map_err(|_| Invalid)?,
        };
        Invalid::unless(chips.vic.is_valid(now) && chips.cias.iter().all(|it| it.is_valid(now)))?;
        Ok(chips)
    }
}

impl Board {
    /// What comes and goes is last, so that little moves when it does.
    pub fn save(&self, cpu: &Mos6502, state: &mut Writer) {
        let hardware = Hardware {
            cartridge_type: self.cartridge.crt_type().into(),
            expansion: self.expansion,
            has_datasette: self.datasette.is_plugged_in,
            drives: self.iec.population(),
        };
        state.put(0, &hardware);
        state.put(0, cpu);
        state.put(0, &self.probes.stick_watch);
        self.sound.sockets().save(state);
        self.datasette.save(state);
        self.chips.save(state);
        state.put_bytes(RAM, 0, &[self.memory.ram()]);
        state.put_bytes(ROMS, 0, &[&self.memory.board[RAM_SIZE..]]);
        self.cartridge.save(&self.memory.cartridge, state);
        self.reu.save(state);
        self.georam.save(state);
        self.iec.save(state);
    }

    /// Checks all of `state` before it changes anything, and gives its processor.
    pub fn load(&mut self, state: &Chunks) -> Result<Mos6502, Refusal> {
        let hardware: Hardware = state.get(0)?;
        if hardware.cartridge_type != self.cartridge.crt_type() {
            return Err(Refusal::Cartridge);
        }
        if hardware.expansion != self.expansion {
            return Err(Refusal::Expansion(hardware.expansion));
        }
        let cpu: Mos6502 = state.get(0)?;
        Invalid::unless((POWER_ON..LATEST_CYCLE).contains(&cpu.clock()))?;
        let now = cpu.clock() - 1;
        let stick_watch = state.get(0)?;
        let sids = Sockets::check(state, now)?;
        let datasette = Datasette::check(state, now)?;
        let chips = Chipset::check(state, now)?;
        let ram = state.memory(RAM, 0, RAM_SIZE)?;
        let roms = state.memory(ROMS, 0, self.memory.board.len() - RAM_SIZE)?;
        let cartridge = self.cartridge.check(state)?;
        let (reu, georam) = (self.reu.check(state)?, self.georam.check(state)?);
        let drives = Iec::check(state, hardware.drives, now, chips.vic.standard().clock_hz())?;

        self.probes.stick_watch = stick_watch;
        *self.sound.replace_chips() = sids;
        self.datasette.is_plugged_in = hardware.has_datasette;
        self.datasette.load(datasette);
        self.chips = chips;
        self.memory.ram_mut().copy_from_slice(ram);
        self.memory.board[RAM_SIZE..].copy_from_slice(roms);
        self.cartridge.load(&mut self.memory.cartridge, cartridge);
        self.reu.load(reu);
        self.georam.load(georam);
        self.iec.load(drives);
        self.rebuild(now);
        Ok(cpu)
    }
}
