//! When sprites start and end, and the fetches of their pointers and data.

use std::ops::Range;

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::fetch::IDLE_ADDRESS;
use super::lanes::{bits_of_equal, bytes_of_bits, select, splat};
use super::memory::Memory;
use super::registers::{Registers, each_sprite};
use super::{Standard, Vic};

const CRUNCH_CYCLE: usize = 15;
const MCBASE_CYCLE: usize = 16;
const POINTERS: u16 = 0x03F8;
const MC_MASK: u8 = 0x3F;
/// Two cycles for each sprite.
const FETCH_CYCLES: usize = 16;

#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct SpriteDma {
    mc: [u8; 8],
    mc_base: [u8; 8],
    pub fetched: [[u8; 3]; 8],
    /// The data lines that the processor's register accesses pulled low in the cycles of the
    /// sprites' fetches: in this row, and in the one before.
    pulled_low: [[u8; FETCH_CYCLES]; 2],
    /// The idle byte in each sprite's latest turn on the bus.
    idle_bytes: [u8; 8],
    pub fetching: u8,
    pub displayed: u8,
    /// The Y expansion flip-flops, inverted: these sprites show their line again.
    repeating: u8,
    /// The sprites that began in this row's second comparison.
    started_late: u8,
}

impl Standard {
    /// The two cycles in which the sprites' Y is compared with the line.
    pub(super) const fn sprite_start_cycles(self) -> [usize; 2] {
        [self.first_sprite_cycle() - 3, self.first_sprite_cycle() - 2]
    }

    /// The second of a sprite's two cycles on the bus.
    pub(super) const fn sprite_data_cycle(self, sprite: usize) -> usize {
        self.first_sprite_cycle() + 2 * sprite + 1
    }

    /// How many sprites have had that cycle before `cycle` of a row. It may be nine.
    const fn sprite_turns_before(self, cycle: usize) -> u32 {
        cycle.saturating_sub(self.first_sprite_cycle()) as u32 / 2
    }

    /// The others.
    const fn sprites_to_come(self, cycle: usize) -> u8 {
        (u32::MAX << self.sprite_turns_before(cycle)) as u8
    }
}

impl SpriteDma {
    pub fn is_busy(&self, registers: &Registers) -> bool {
        self.fetching | self.displayed | registers.sprite_enable != 0
    }

    pub fn begin_row(&mut self) {
        self.pulled_low = [[0; FETCH_CYCLES], self.pulled_low[0]];
        self.started_late = 0;
    }

    /// A sprite that does not have the bus loads whatever is on it (`VICII/sb_sprite_fetch`).
    pub fn overhear(&mut self, standard: Standard, cycle: usize, value: u8) {
        let index = cycle.wrapping_sub(standard.first_sprite_cycle());
        if let Some(lines) = self.pulled_low[0].get_mut(index) {
            *lines = !value;
        }
    }

    /// Notes the idle byte for the sprites whose turn is in `span`. Later spans mend the rest.
    #[inline(always)]
    pub fn overhear_idle<const WHOLE_ROW: bool>(
        &mut self,
        standard: Standard,
        span: &Range<usize>,
        memory: &Memory,
    ) {
        let past = standard.sprite_turns_before(span.start) * u32::from(!WHOLE_ROW);
        if WHOLE_ROW || span.end > standard.sprite_data_cycle(0) && past < 8 {
            let bytes = select(
                !0 << (8 * past),
                splat(memory.read(IDLE_ADDRESS)),
                u64::from_le_bytes(self.idle_bytes),
            );
            self.idle_bytes = bytes.to_le_bytes();
        }
    }

    /// $D017 is written in `cycle`. Clearing a bit just before MCBASE is loaded mixes the two
    /// counters (VICII/spritecrunch).
    pub fn set_y_expand(&mut self, expanded: u8, cycle: usize) {
        if cycle == CRUNCH_CYCLE {
            for sprite in each_sprite(self.repeating & !expanded) {
                let (mc, base) = (self.mc[sprite], self.mc_base[sprite]);
                self.mc[sprite] = 0x2A & (mc & base) | 0x15 & (mc | base);
            }
        }
        self.repeating &= expanded;
    }

    /// The sprites that are being fetched, but for those that end between `cycle` and the row's stalls.
    #[inline(always)]
    pub fn fetching_from(&self, cycle: usize) -> u8 {
        let ending = if cycle <= MCBASE_CYCLE {
            bits_of_equal(self.mc, MC_MASK) & !self.repeating
        } else {
            0
        };
        self.fetching & !ending
    }

    /// The sprites whose latest fetch was of their first line.
    pub fn at_top(&self) -> u8 {
        self.fetching & bits_of_equal(self.mc_base, 0)
    }

    fn advance_bases(&mut self) {
        let advancing = bytes_of_bits(self.fetching & !self.repeating);
        let [mc, base] = [self.mc, self.mc_base].map(u64::from_le_bytes);
        self.mc_base = select(advancing, mc, base).to_le_bytes();
        self.fetching = self.fetching_from(MCBASE_CYCLE);
    }

    fn start(&mut self, starting: u8) -> u8 {
        let started = starting & !self.fetching;
        for sprite in each_sprite(started) {
            self.mc_base[sprite] = 0;
        }
        self.fetching |= started;
        self.repeating &= !started;
        started
    }

    #[inline(always)]
    fn fetch(&mut self, sprite: usize, pointer: u8, memory: &Memory) {
        let (base, mc) = (u16::from(pointer) << 6, &mut self.mc[sprite]);
        let block = memory.bytes_at::<{ MC_MASK as usize + 1 }>(base);
        let byte = |offset| block[usize::from(mc.wrapping_add(offset) & MC_MASK)];
        let in_line = block.get(usize::from(*mc)..).and_then(<[u8]>::first_chunk);
        self.fetched[sprite] = in_line.copied().unwrap_or_else(|| [0, 1, 2].map(byte));
        *mc = mc.wrapping_add(3) & MC_MASK;
    }

    /// What a sprite's shifter was loaded with in the row before it is first displayed.
    fn leftover(&self, sprite: usize) -> [u8; 3] {
        if self.mc_base[sprite] != 0 {
            return self.fetched[sprite];
        }
        let lines = &self.pulled_low[1][2 * sprite..];
        [!lines[0], self.idle_bytes[sprite], !lines[1]]
    }
}

impl Vic {
    /// Whether BA has fallen only late in the cycle that the chip has run until, since sprite 0
    /// has just been found to start. The processor notices, the REU does not (REU/reutiming2).
    #[must_use]
    pub fn is_ba_late(&self) -> bool {
        self.next_cycle() - 1 == self.standard.sprite_start_cycles()[0]
            && self.registers.sprites_starting(self.raster.row) & 1 != 0
            && self.sprite_dma.mc_base[0] == 0
    }

    #[inline(always)]
    pub(super) fn advance_sprites(&mut self, span: &Range<usize>) {
        if span.contains(&MCBASE_CYCLE) && self.sprite_dma.fetching != 0 {
            self.sprite_dma.advance_bases();
        }
    }

    #[inline(always)]
    pub(super) fn run_sprite_dma<const WHOLE_ROW: bool>(
        &mut self,
        span: &Range<usize>,
        memory: &Memory,
    ) {
        let [first, second] = self.standard.sprite_start_cycles();
        let display_cycle = self.standard.sprite_display_cycle();
        let holds = |cycle| WHOLE_ROW || span.contains(&cycle);
        if WHOLE_ROW || span.start <= display_cycle {
            let dma = &mut self.sprite_dma;
            let starting = self.registers.sprites_starting(self.raster.row);
            if holds(first) && starting != 0 {
                dma.start(starting);
            }
            if holds(second) {
                dma.started_late = dma.start(starting);
                dma.repeating ^= dma.fetching & self.registers.sprite_y_expand;
            }
            if holds(display_cycle) {
                for sprite in each_sprite(starting & dma.fetching & !dma.displayed) {
                    self.sprite_pixels.load(sprite, Some(dma.leftover(sprite)));
                }
                dma.mc = dma.mc_base;
                dma.displayed = (dma.displayed | starting) & dma.fetching;
            }
        }
        // The processor is stalled, so a sprite's three reads can be made together with the last.
        let to_come = |cycle| self.standard.sprites_to_come(cycle);
        let mut due = self.sprite_dma.fetching;
        if !WHOLE_ROW {
            due &= to_come(span.start) & !to_come(span.end);
        }
        if due != 0 {
            let (pointers, dma) = (self.sprite_pointers(memory), &mut self.sprite_dma);
            each_sprite(due).for_each(|sprite| dma.fetch(sprite, pointers[sprite], memory));
            // BA fell a cycle too late for the first byte of sprite 0 (VICII/spriteenable).
            if due & dma.started_late & 1 != 0 {
                dma.fetched[0][0] = !dma.pulled_low[0][0];
            }
        }
    }

    #[inline(always)]
    fn sprite_pointers<'memory>(&self, memory: &'memory Memory) -> &'memory [u8; 8] {
        memory.bytes_at(self.registers.matrix_base() | POINTERS)
    }

    /// What was read for a sprite in the first half of `cycle`, which is the latest.
    pub(super) fn sprite_read(&self, cycle: usize, memory: &Memory) -> Option<u8> {
        let index = cycle.wrapping_sub(self.standard.first_sprite_cycle());
        let sprite = (index < FETCH_CYCLES).then_some(index / 2)?;
        if index.is_multiple_of(2) {
            return Some(self.sprite_pointers(memory)[sprite]);
        }
        let dma = &self.sprite_dma;
        (dma.fetching >> sprite & 1 != 0).then_some(dma.fetched[sprite][1])
    }

    /// In how many rows from this one the Y of an enabled one of `sprites` next comes up, from 1.
    pub(super) fn rows_until_sprite(&self, sprites: u8) -> Option<usize> {
        let row = usize::from(self.raster.row);
        let until_line_0 = self.standard.lines() - row;
        each_sprite(self.registers.sprite_enable & sprites)
            .map(|sprite| self.registers.sprite_y[sprite].wrapping_sub((row + 1) as u8))
            .min()
            .map(|rows| (usize::from(rows) + 1).min(until_line_0))
    }
}
