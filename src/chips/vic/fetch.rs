//! The video counters, and the fetches of the matrix (c-accesses) and of graphics (g-accesses).

use std::ops::Range;

use zerocopy::{FromZeros, Immutable, IntoBytes, KnownLayout};

use super::memory::Memory;
use super::raster::DMA_LINES;
use super::registers::{Control, Registers};
use super::sequencer::{CELLS, Cells, END};
use super::{FIRST_CYCLE, Revision, Standard, Vic, Wiring, overlap, position_of};
use crate::chips::Cycle;

pub const C_ACCESSES: Range<usize> = 15..55;
pub const G_ACCESSES: Range<usize> = 16..56;
const REFRESHES: Range<usize> = 11..16;
const VC_LOAD_CYCLE: usize = 14;
pub const RC_STEP_CYCLE: usize = 58;
/// The processor is given this long to finish its writes once BA is low.
const BA_WARNING: usize = 3;
/// A g-access reaches the sequencer this many cycles later.
const PIPELINE: usize = 2;
const COLUMNS: usize = 40;
const VC_MASK: u16 = 0x3FF;

pub const IDLE_ADDRESS: u16 = 0x3FFF;
/// ECM holds address lines 9 and 10 low.
const ECM_MASK: u16 = 0x39FF;

#[derive(Clone, FromZeros, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct Fetcher {
    vc: u16,
    vc_base: u16,
    rc: u8,
    vmli: u8,
    pub idle: bool,
    pub bad_line: bool,
    /// The first cycle in which a bad line has the bus.
    bus_taken_in: u8,
    /// $D011 as it was a cycle ago.
    pub earlier_control: Control,
    last_graphics: u8,
    spare: u8,
    matrix_line: [u8; COLUMNS],
    colour_line: [u8; COLUMNS],
    pub cells: Cells,
}

impl Fetcher {
    pub fn is_valid(&self, cycle: usize) -> bool {
        cycle <= VC_LOAD_CYCLE || usize::from(self.vmli) <= overlap(&(0..cycle), G_ACCESSES).len()
    }

    pub fn begin_frame(&mut self) {
        (self.vc, self.vc_base) = (0, 0);
    }

    /// For how many rows from this one the chip only fetches the next line of its characters.
    #[inline(always)]
    pub fn lines_left(&self) -> usize {
        let last = (self.matrix_line[COLUMNS - 1], self.colour_line[COLUMNS - 1]);
        // A row begins with the colours that the one before has left.
        let goes_on = last == (self.cells.matrix[0], self.cells.colour[0]);
        usize::from(!self.rc & 7) * usize::from(goes_on && !self.idle && !self.bad_line)
    }

    /// Stands for so many of those rows, but for what the next one does again.
    pub fn skip_lines(&mut self, lines: usize) {
        self.rc = (self.rc & 7) + lines as u8;
    }

    /// Whether the row that is ending was the first line of its characters.
    pub fn has_begun_row(&self) -> bool {
        self.rc == 1
    }

    pub fn set_bad_line(&mut self, is_bad_line: bool, cycle: usize) {
        let is_late = cycle < C_ACCESSES.end;
        if !is_late || !self.bad_line {
            self.bus_taken_in = (if is_late { cycle } else { FIRST_CYCLE } + BA_WARNING) as u8;
        }
        self.bad_line = is_bad_line;
        self.idle &= !is_bad_line;
    }

    /// Makes the c-accesses of `cycles`, the first of them for the column `ahead` of the counters.
    #[inline(never)]
    fn fetch_matrix(&mut self, cycles: Range<usize>, ahead: u16, base: u16, memory: &Memory) {
        let matrix = memory.matrix(base);
        let mut column = usize::from(self.vmli) + usize::from(ahead);
        let end = COLUMNS.min(column + cycles.len());
        let mut vc = self.vc.wrapping_add(ahead);
        let without_bus = usize::from(self.bus_taken_in).saturating_sub(cycles.start);
        let bus_from = column + without_bus;
        while column < end {
            let index = usize::from(vc & VC_MASK);
            let length = if column < bus_from {
                // The FLI bug: nothing drives the chip's data lines yet, and the colour lines
                // are still joined to the processor's (VICII/flibug, VICII/colorfetchbug).
                self.matrix_line[column] = 0xFF;
                self.colour_line[column] = memory.cpu_bus & 0x0F;
                1
            } else {
                let length = (end - column).min(matrix.len() - index);
                self.matrix_line[column..][..length].copy_from_slice(&matrix[index..][..length]);
                self.colour_line[column..][..length]
                    .copy_from_slice(&memory.colours[index..][..length]);
                length
            };
            column += length;
            vc = vc.wrapping_add(length as u16);
        }
    }

    /// Makes g-accesses in display state. `read` gives the byte for a character code, and the
    /// number of accesses before it.
    #[inline(always)]
    fn fetch_graphics(&mut self, cells: Range<usize>, read: impl Fn(u8, usize) -> u8) {
        let (column, count) = (usize::from(self.vmli), cells.len());
        let codes = &self.matrix_line[column..][..count];
        let graphics = self.cells.graphics[cells.clone()].iter_mut();
        for (index, (graphics, &code)) in graphics.zip(codes).enumerate() {
            *graphics = read(code, index);
        }
        self.cells.matrix[cells.clone()].copy_from_slice(codes);
        self.cells.colour[cells].copy_from_slice(&self.colour_line[column..][..count]);
        self.count(count);
    }

    /// Moves the counters on for g-accesses in display state.
    #[inline(always)]
    fn count(&mut self, accesses: usize) {
        self.vc = self.vc.wrapping_add(accesses as u16) & VC_MASK;
        self.vmli += accesses as u8;
    }

    fn step_row_counter(&mut self) {
        if self.rc == 7 {
            (self.idle, self.vc_base) = (!self.bad_line, self.vc);
        }
        if !self.idle {
            self.rc = self.rc.wrapping_add(1) & 7;
        }
    }
}

/// All that the lines of a row of characters are made from.
#[derive(Clone, FromZeros)]
pub struct Characters {
    shapes: [u64; COLUMNS],
    /// The matrix and the colours.
    lines: [[u64; COLUMNS / 8]; 2],
    rc: u64,
}

/// The cell that the g-access of `cycle` fills.
const fn cell_of(cycle: usize) -> usize {
    cycle + PIPELINE - FIRST_CYCLE
}

fn ecm_mask(control: Control) -> u16 {
    if control.contains(Control::ECM) {
        ECM_MASK
    } else {
        IDLE_ADDRESS
    }
}

#[inline(always)]
fn graphics_address(registers: &Registers, control: Control, code: u8, vc: u16, rc: u16) -> u16 {
    let cell = if control.contains(Control::BMM) {
        registers.bitmap_base() | vc << 3
    } else {
        registers.character_base() | u16::from(code) << 3
    };
    (cell | rc) & ecm_mask(control)
}

impl Vic {
    #[must_use]
    pub fn matrix_base(&self) -> u16 {
        self.registers.matrix_base()
    }

    /// About how many cells of the matrix have been fetched by `cycle`, or none outside the display.
    #[must_use]
    pub fn cells_passed(&self, cycle: Cycle) -> u16 {
        let (line, _) = self.beam(cycle);
        if DMA_LINES.contains(&line) {
            ((line - DMA_LINES.start()) / 8 + 1) * COLUMNS as u16
        } else {
            0
        }
    }

    /// The addresses from which graphics and the idle byte are fetched until a register is
    /// written. All else that matters is fetched while the processor waits for BA.
    #[must_use]
    pub fn graphics_addresses(&self) -> (Range<u16>, [u16; 2]) {
        let registers = &self.registers;
        let graphics = if registers.control.contains(Control::BMM) {
            registers.bitmap_base()..registers.bitmap_base() + 0x2000
        } else {
            registers.character_base()..registers.character_base() + 0x0800
        };
        (graphics, [IDLE_ADDRESS, ecm_mask(registers.control)])
    }

    #[inline(always)]
    pub(super) fn run_fetches(&mut self, span: &Range<usize>, was_idle: bool, wiring: &Wiring) {
        let (fetcher, memory) = (&mut self.fetcher, &wiring.memory);
        if span.contains(&VC_LOAD_CYCLE) {
            (fetcher.vc, fetcher.vmli) = (fetcher.vc_base, 0);
            if fetcher.bad_line {
                fetcher.rc = 0;
            }
        }
        let c_accesses = overlap(span, C_ACCESSES);
        if fetcher.bad_line && !c_accesses.is_empty() {
            let follows_g_access = G_ACCESSES.contains(&c_accesses.start) && !was_idle;
            let base = self.registers.matrix_base();
            fetcher.fetch_matrix(c_accesses, follows_g_access.into(), base, memory);
        }
        let g_accesses = overlap(span, G_ACCESSES);

        if g_accesses != G_ACCESSES {
            if !g_accesses.is_empty() {
                self.fill_some_cells(
                    cell_of(g_accesses.start)..cell_of(g_accesses.end),
                    was_idle,
                    memory,
                );
            }
        } else if self.border.vertical
            || position_of(span.end) >= END
                && !wiring.screen.is_on()
                && !self.sprite_pixels.awaits_graphics()
        {
            // Of cells that stay blank, or go unseen to the row's end, only the last leaves a trace.
            if !was_idle {
                self.fetcher.count(COLUMNS - 1);
            }
            self.fill_last_cell(was_idle, memory);
        } else {
            self.fill_all_cells(was_idle, memory);
        }
        if span.contains(&RC_STEP_CYCLE) {
            self.fetcher.step_row_counter();
        }
    }

    #[inline(never)]
    fn fill_some_cells(&mut self, cells: Range<usize>, was_idle: bool, memory: &Memory) {
        self.fill_cells(cells, was_idle, memory);
    }

    #[inline(never)]
    fn fill_all_cells(&mut self, was_idle: bool, memory: &Memory) {
        self.fill_cells(
            cell_of(G_ACCESSES.start)..cell_of(G_ACCESSES.end),
            was_idle,
            memory,
        );
    }

    #[inline(never)]
    fn fill_last_cell(&mut self, was_idle: bool, memory: &Memory) {
        self.fill_cells(
            cell_of(G_ACCESSES.end - 1)..cell_of(G_ACCESSES.end),
            was_idle,
            memory,
        );
    }

    /// Inlined, so that with a fixed range its copies need no calls.
    #[inline(always)]
    fn fill_cells(&mut self, cells: Range<usize>, was_idle: bool, memory: &Memory) {
        let (fetcher, registers) = (&mut self.fetcher, &self.registers);
        let (earlier, control) = (fetcher.earlier_control, registers.control);
        if was_idle {
            let address = match (fetcher.idle, self.revision) {
                (true, Revision::Old) => ecm_mask(control),
                (true, Revision::New) => ecm_mask(earlier),
                // A bad line that begins now catches the address half made (VICII/vsp-tester).
                (false, Revision::Old) => 0x38FF,
                (false, Revision::New) => 0x3807,
            };
            fetcher
                .cells
                .fill(cells.clone(), memory.read(address), 0, 0);
        } else {
            let (vc, rc) = (fetcher.vc & VC_MASK, usize::from(fetcher.rc & 7));
            let is_plain = earlier == control && !control.contains(Control::ECM);
            if is_plain && !control.contains(Control::BMM) {
                let shapes = memory.characters(registers.character_base());
                fetcher.fetch_graphics(cells.clone(), |code, _| shapes[usize::from(code)][rc]);
            } else if is_plain
                && let Some(shapes) = memory.cells(registers.bitmap_base() | vc << 3, cells.len())
            {
                fetcher.fetch_graphics(cells.clone(), |_, index| shapes[index][rc]);
            } else {
                self.fetch_any_graphics(cells.clone(), memory);
            }
        }
        let fetcher = &mut self.fetcher;
        fetcher.last_graphics = fetcher.cells.graphics[cells.end - 1];
        if self.border.vertical {
            fetcher.cells.blank(cells.clone(), cells.start - 1);
        }
        if cells.end == cell_of(G_ACCESSES.end) {
            fetcher.cells.blank(cells.end..CELLS, cells.end - 1);
        }
    }

    /// Puts what the rest of the row of characters will show in the place of `known`, and says
    /// whether that was the same. It does so only for the modes that are common.
    #[inline(always)]
    pub(super) fn update_characters(
        &self,
        known: &mut Characters,
        memory: &Memory,
    ) -> Option<bool> {
        let (fetcher, registers) = (&self.fetcher, &self.registers);
        let mut changes = 0;
        let mut update = |known: &mut u64, bytes: [u8; 8]| {
            changes |= std::mem::replace(known, u64::from_le_bytes(bytes)) ^ *known;
        };
        if registers.control.contains(Control::ECM) {
            return None;
        } else if registers.control.contains(Control::BMM) {
            let first = registers.bitmap_base() | (fetcher.vc_base & VC_MASK) << 3;
            let shapes = known.shapes.iter_mut().zip(memory.cells(first, COLUMNS)?);
            shapes.for_each(|(known, &shape)| update(known, shape));
        } else {
            let shapes = memory.characters(registers.character_base());
            let codes = known.shapes.iter_mut().zip(&fetcher.matrix_line);
            codes.for_each(|(known, &code)| update(known, shapes[usize::from(code)]));
        }
        for (known, line) in known
            .lines
            .iter_mut()
            .zip([&fetcher.matrix_line, &fetcher.colour_line])
        {
            let words = known.iter_mut().zip(line.as_chunks().0);
            words.for_each(|(known, &bytes)| update(known, bytes));
        }
        update(&mut known.rc, [fetcher.rc; 8]);
        Some(changes == 0)
    }

    /// G-accesses in display state, in any mode or between two.
    #[inline(never)]
    fn fetch_any_graphics(&mut self, cells: Range<usize>, memory: &Memory) {
        let (fetcher, registers) = (&mut self.fetcher, &self.registers);
        let (controls, vc, rc) = (
            [fetcher.earlier_control, registers.control],
            fetcher.vc,
            fetcher.rc & 7,
        );
        let address_in = |control, code, index| {
            let vc = vc.wrapping_add(index as u16) & VC_MASK;
            graphics_address(registers, control, code, vc, rc.into())
        };
        if controls[0] == controls[1] {
            return fetcher.fetch_graphics(cells, |code, index| {
                memory.read(address_in(controls[1], code, index))
            });
        }
        fetcher.fetch_graphics(cells, |code, index| {
            let address_in = |control| address_in(control, code, index);
            memory.read(address_between_modes(
                address_in,
                controls,
                self.standard,
                self.revision,
                memory,
            ))
        });
    }

    /// What the chip read in the first half of the cycle that it has run until. The byte is
    /// still on the bus when the processor reads where nothing answers (VICII/phi1timing).
    #[must_use]
    pub fn last_read(&self, memory: &Memory) -> u8 {
        let cycle = self.next_cycle() - 1;
        if G_ACCESSES.contains(&cycle) {
            self.fetcher.last_graphics
        } else if REFRESHES.contains(&cycle) {
            let count = usize::from(self.raster.row) * REFRESHES.len() + cycle - REFRESHES.start;
            memory.read(IDLE_ADDRESS - u16::from(count as u8))
        } else {
            self.sprite_read(cycle, memory)
                .unwrap_or_else(|| memory.read(IDLE_ADDRESS))
        }
    }
}

/// The address of the g-access that follows a write to $D011 (VICII/videomode, VICII/split-tests).
fn address_between_modes(
    address_in: impl Fn(Control) -> u16,
    [earlier, control]: [Control; 2],
    standard: Standard,
    revision: Revision,
    memory: &Memory,
) -> u16 {
    let (from, to) = (address_in(earlier), address_in(control));
    // The low half of the address is latched first. On the way into the ROM it is still the old
    // mode's. Empirical: in the 6567R8 it is on the way into a bitmap too (videomode2_ntsc).
    let is_torn = (earlier ^ control).contains(Control::BMM)
        && !memory.is_font(from)
        && (memory.is_font(to) || standard == Standard::Ntsc && control.contains(Control::BMM));
    match revision {
        Revision::New => from,
        Revision::Old if is_torn => from & 0x00FF | to & 0xFF00,
        Revision::Old => address_in(control | earlier & Control::BMM),
    }
}
