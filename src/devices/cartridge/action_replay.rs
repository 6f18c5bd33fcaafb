//! Action Replay 4.2 to 6: four banks of 8 KiB, 8 KiB of RAM and a freeze button. The last page of
//! the ROM or the RAM is at $DF00 too.

use zerocopy::{Immutable, IntoBytes, TryFromBytes};

use super::mapper::{AT_8000, Access, CartridgeType, Mapper, REGISTERS};
use super::{Area, Mapping, Snoops, Window};
use crate::state::{Part, Tag};

pub const TYPE: CartridgeType = CartridgeType::new(4, |_| Box::new(ActionReplay::RESET))
    .with_ram(0x2000)
    .with_freeze_button();

// The bits of the register at $DE00, which its descendants have kept.
pub const GAME: u8 = 0x01;
pub const NO_EXROM: u8 = 0x02;
/// Switches the board off until a reset or a freeze.
pub const KILL: u8 = 0x04;
pub const BANK_BITS: u8 = 0x18;
pub const RAM: u8 = 0x20;
const THAW: u8 = 0x40;

#[derive(TryFromBytes, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct ActionReplay {
    pub control: u8,
    /// Holds NMI low and the machine in Ultimax mode.
    pub is_frozen: bool,
}

impl ActionReplay {
    pub const RESET: Self = Self {
        control: 0,
        is_frozen: false,
    };

    pub fn has(&self, bit: u8) -> bool {
        self.control & bit != 0
    }

    pub fn bank(&self) -> u8 {
        (self.control & BANK_BITS) >> 3
    }

    /// Whether RAM is chosen with both lines let go, which each board takes in its own way.
    pub fn wants_ram_without_lines(&self) -> bool {
        self.control & (GAME | NO_EXROM | KILL | RAM) == NO_EXROM | RAM
    }

    pub fn write_control(&mut self, value: u8) {
        self.control = value;
        self.is_frozen &= value & (THAW | KILL) == 0;
    }

    /// The lines, with `bank` of a board of type `kind` in both windows.
    pub fn rom_mapping(&self, kind: &CartridgeType, bank: u8) -> Mapping {
        let on = !self.has(KILL);
        let exrom = on && !self.is_frozen && !self.has(NO_EXROM);
        let game = on && (self.is_frozen || self.has(GAME));
        Mapping {
            nmi: self.is_frozen,
            hides_from_vic: true,
            ..kind.mapping(exrom, game, bank)
        }
    }

    fn low_bank(&self) -> usize {
        if self.has(RAM) {
            TYPE.ram().start
        } else {
            TYPE.roml(self.bank())
        }
    }
}

impl Part for ActionReplay {
    const TAG: Tag = REGISTERS;
}

impl Mapper for ActionReplay {
    fn reset(&mut self) {
        *self = Self::RESET;
    }

    fn mapping(&self) -> Mapping {
        let rom = self.rom_mapping(&TYPE, self.bank());
        if !self.has(RAM) || self.has(KILL) {
            return rom;
        }
        let clashes = self.wants_ram_without_lines() && !self.is_frozen;
        Mapping {
            roml: Window::Memory(self.low_bank() as u32),
            snoops: Snoops::writes(AT_8000).and_reads(if clashes { AT_8000 } else { 0 }),
            ..rom
        }
    }

    fn read(&mut self, memory: &[u8], access: Access) -> u8 {
        match access.area {
            _ if self.has(KILL) => access.data,
            // The register does not look at R/W, so a read fills it with what is on the bus.
            Area::Io1 => {
                self.write_control(access.data);
                access.data
            }
            // Both RAMs drive the bus (C64/carts/nordicpower).
            Area::Snooped => access.data | memory[access.within(self.low_bank())],
            _ => memory[access.within(self.low_bank())],
        }
    }

    fn write(&mut self, memory: &mut [u8], access: Access) {
        match access.area {
            _ if self.has(KILL) => {}
            Area::Io1 => self.write_control(access.data),
            Area::Io2 | Area::Snooped if self.has(RAM) => {
                memory[access.within(self.low_bank())] = access.data;
            }
            _ => {}
        }
    }

    fn freeze(&mut self) -> bool {
        let was_frozen = self.is_frozen;
        if !was_frozen {
            *self = Self {
                control: 0,
                is_frozen: true,
            };
        }
        !was_frozen
    }
}
