//! The VIC's side of the bus: its bank, the cycles that it takes, and the writes that it could see.

use zerocopy::IntoBytes;

use super::Board;
use crate::chips::Cycle;
use crate::chips::vic::{self, Bank, Vic, Wiring};
use crate::devices::cartridge::Window;
use crate::machine::memory::{CARTRIDGE, FONT};
use crate::machine::pla::is_ultimax;

const PAGE: usize = 0x1000;

#[derive(Default)]
pub struct VicBank {
    map: Bank,
    /// A bit for each KiB of RAM that the VIC may read while it lags.
    pub watched: u64,
}

impl VicBank {
    pub(super) fn sees_cartridge(&self) -> bool {
        CARTRIDGE.contains(&(self.map.matrix_pages[3] as usize))
    }
}

impl Board {
    #[inline(always)]
    pub(super) fn with_vic<T>(&mut self, access: impl FnOnce(&mut Vic, &mut Wiring) -> T) -> T {
        let mut wiring = Wiring {
            memory: vic::Memory {
                bytes: self.memory.as_bytes(),
                bank: &self.vic_bank.map,
                colours: &self.chips.colour_ram,
                cpu_bus: self.cpu_bus,
            },
            screen: &mut self.screen,
            shortcuts: self.shortcuts,
        };
        access(&mut self.chips.vic, &mut wiring)
    }

    pub(super) fn run_vic(&mut self, cycle: Cycle) {
        self.with_vic(|vic, wiring| vic.run_until(cycle, wiring));
    }

    /// What a read gives where nothing answers.
    pub(super) fn open_bus(&mut self, cycle: Cycle) -> u8 {
        self.with_vic(|vic, wiring| {
            vic.run_until(cycle, wiring);
            vic.last_read(&wiring.memory)
        })
    }

    /// The first cycle from `cycle` on in which BA is high.
    #[cold]
    #[inline(never)]
    pub(super) fn wait_for_vic(&mut self, mut cycle: Cycle, address: u16) -> Cycle {
        self.cpu_bus = self.peek_memory(address);
        cycle = cycle.max(self.stall.end);
        self.with_vic(|vic, wiring| {
            loop {
                vic.run_until(cycle, wiring);
                match vic.stall_length() {
                    0 => break,
                    length => cycle += length,
                }
            }
        });
        self.expect_stall();
        cycle
    }

    pub(super) fn is_ba_low(&mut self, cycle: Cycle) -> bool {
        self.run_vic(cycle);
        let is_low = self.chips.vic.stall_length() > 0;
        if !is_low {
            self.expect_stall();
        }
        is_low
    }

    pub(super) fn expect_stall(&mut self) {
        self.stall = if self.shortcuts {
            self.chips.vic.next_stall()
        } else {
            0..0
        };
        self.stop_before_stall();
    }

    #[inline(always)]
    pub(super) fn read_vic(&mut self, cycle: Cycle, register: u8) -> u8 {
        let value = self.with_vic(|vic, wiring| vic.read(cycle, register, wiring));
        if Vic::is_collision(register) {
            self.expect_vic_interrupt();
        }
        value
    }

    #[inline(always)]
    pub(super) fn write_vic(&mut self, cycle: Cycle, register: u8, value: u8) {
        self.cpu_bus = value;
        self.with_vic(|vic, wiring| vic.write(cycle, register, value, wiring));
        if Vic::is_colour(register) {
            return;
        }
        if self.chips.vic.has_moved_stalls(register) {
            self.expect_stall();
        }
        self.expect_vic_interrupt();
        if Vic::moves_graphics(register) {
            self.watch_graphics();
        }
    }

    /// Works out what follows from the VIC's registers.
    pub(super) fn update_vic_deadlines(&mut self) {
        self.expect_stall();
        self.expect_vic_interrupt();
        self.watch_graphics();
    }

    /// Takes up the second CIA's two bank lines and the cartridge, from the end of `cycle` on.
    pub(super) fn select_vic_bank(&mut self, cycle: Cycle) {
        let bank = usize::from(!self.chips.cias[1].port_a().level & 3);
        let pages_in = |is_ultimax: bool| {
            let mut pages = [0, 1, 2, 3].map(|page| (4 * bank + page) * PAGE);
            if !is_ultimax && bank.is_multiple_of(2) {
                pages[1] = FONT.start;
            } else if let (true, Window::Memory(romh)) = (is_ultimax, self.mapping.romh) {
                pages[3] = CARTRIDGE.start + romh as usize + PAGE;
            }
            pages.map(|start| start as u32)
        };
        let pages = pages_in(is_ultimax(self.mapping) && !self.mapping.hides_from_vic);
        let map = Bank {
            pages,
            // No cartridge hides from the second half of a cycle (C64/carts/ultimax).
            matrix_pages: pages_in(is_ultimax(self.mapping)),
            has_font: pages[1] as usize == FONT.start,
        };
        if map != self.vic_bank.map {
            self.run_vic(cycle);
            self.vic_bank.map = map;
            self.watch_graphics();
        }
    }

    pub fn matrix_address(&self) -> u16 {
        self.vic_bank.map.pages[0] as u16 + self.chips.vic.matrix_base()
    }

    /// The address of the matrix, and how many of its cells the beam has come to in `cycle`. In the
    /// border that is none.
    pub(super) fn cells_behind_beam(&self, cycle: Cycle) -> (u16, u16) {
        (self.matrix_address(), self.chips.vic.cells_passed(cycle))
    }

    fn watch_graphics(&mut self) {
        let (graphics, idle) = self.chips.vic.graphics_addresses();
        let mut watched = ((1 << (graphics.len() >> 10)) - 1) << (graphics.start >> 10);
        for address in idle {
            watched |= 1 << (address >> 10);
        }
        if self.vic_bank.map.has_font {
            watched &= !0xF0;
        }
        self.vic_bank.watched = watched << (self.vic_bank.map.pages[0] >> 10);
        self.trap_writes();
    }

    /// A write to RAM that the VIC must not see too early.
    pub(super) fn write_ram(&mut self, cycle: Cycle, address: u16, value: u8) {
        let (graphics, idle) = self.chips.vic.graphics_addresses();
        let in_bank = address & 0x3FFF;
        let is_seen = graphics.contains(&in_bank) || idle.contains(&in_bank);
        if is_seen && self.memory.board[usize::from(address)] != value || !self.shortcuts {
            self.run_vic(cycle);
        }
        self.memory.board[usize::from(address)] = value;
    }
}
