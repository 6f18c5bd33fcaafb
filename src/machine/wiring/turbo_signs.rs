//! What turbo is told of the program's dealings with the chips and the tape.

use super::Board;
use super::io::{Select, select};
use crate::chips::Cycle;
use crate::chips::cia::register::{ICR, PRA, TA_LO, TB_HI};
use crate::chips::vic::register::{CONTROL, INTERRUPT_LATCH, RASTER};
use crate::devices::datasette::DeckKey;
use crate::machine::turbo::{PICTURE_REGISTERS, Sign, Switch};

const BEAM_REGISTERS: [u8; 3] = [CONTROL, RASTER, INTERRUPT_LATCH];
const NINTH_BIT: u8 = 0x80;

impl Board {
    /// Sees to what no access tells of, before `cycle`.
    pub(super) fn prepare_burst(&mut self, cycle: Cycle) {
        let (turbo, vic) = (&mut self.chips.turbo, &self.chips.vic);
        if self.datasette.is_powered() && self.datasette.key() != DeckKey::Stop {
            turbo.note(cycle, Sign::Transfer);
        }
        if turbo.take_write_back(cycle) && vic.awaits_missing_line() {
            let control = vic.peek(CONTROL) & !NINTH_BIT;
            self.write_vic(cycle - 1, CONTROL, control);
        }
    }

    /// Gives the value, if the register is turbo's own.
    #[cold]
    pub(super) fn tell_turbo_of_read(&mut self, cycle: Cycle, address: u16) -> Option<u8> {
        let turbo = &mut self.chips.turbo;
        match select(address, self.sound.sockets()) {
            Select::Vic(register) if !BEAM_REGISTERS.contains(&register) => {
                return Switch::at(register).map(|switch| turbo.read_switch(cycle, switch));
            }
            Select::Vic(_) | Select::Cia(1, PRA) | Select::Cia(_, TA_LO..=TB_HI | ICR) => {
                turbo.note(cycle, Sign::Look);
            }
            _ => {}
        }
        None
    }

    #[cold]
    pub(super) fn tell_turbo_of_write(&mut self, cycle: Cycle, address: u16, value: u8) {
        let (turbo, vic) = (&mut self.chips.turbo, &self.chips.vic);
        match select(address, self.sound.sockets()) {
            Select::Vic(register) => {
                let changes = |&(it, bits)| it == register && (vic.peek(it) ^ value) & bits != 0;
                if register == CONTROL {
                    let is_low_down = vic.beam(cycle).0 > 0xFF;
                    turbo.note_control_write(cycle, is_low_down && value & NINTH_BIT != 0);
                }
                if let Some(switch) = Switch::at(register) {
                    turbo.write_switch(cycle, switch, value);
                } else {
                    let which = PICTURE_REGISTERS.iter().position(changes);
                    turbo.note(cycle, Sign::Video(which));
                }
            }
            Select::Sid => turbo.note(cycle, Sign::Sound),
            Select::Cia(..) => turbo.note(cycle, Sign::Start),
            Select::ColourRam(_) | Select::Expansion(_) => {}
        }
    }
}
