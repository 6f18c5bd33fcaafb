//! The turning disk, and the logic that makes bytes and SYNC of its flux, or flux of bytes.
//!
//! A track passes in exactly one turn however many cells it has. They share it evenly, unless the
//! track has a [`Flux`]. [`ReadWrite::read_cell`] defines
//! what one cell does, and runs of ordinary cells are taken at once.

use std::hint::select_unpredictable;
use std::ops::Range;

use zerocopy::{FromZeros, Immutable, IntoBytes};

use crate::devices::drive::clock::Microsecond;
use crate::media::disk::tracks::{TICKS_PER_TURN, Track, Zone, set_cell};
use crate::media::disk::{Flux, ten_ones};

const TICKS_PER_MICROSECOND: u32 = 16;
const TURN: u64 = (TICKS_PER_TURN / TICKS_PER_MICROSECOND) as u64;
const SYNC: u16 = 0x3FF;
/// As many cells as fit in a word beside the ten before them, from any place in a byte.
const LONGEST_RUN: u32 = 48;
/// With no flux for this many cells, the amplifier has turned itself up until it hears noise.
const SILENCE_BEFORE_NOISE: u8 = 5;
/// One in four of the cells after that has a pulse of it.
const NOISE: u32 = 1 << 30;
const LONGEST_GAP_IN_NOISE: u8 = 8;

/// A track as the bit clock of one zone meets it.
#[derive(Clone, Copy)]
pub struct Reading<'disk> {
    track: Track<'disk>,
    zone: Zone,
    /// Bit times in 256 cells.
    ratio: u32,
}

impl<'disk> Reading<'disk> {
    #[inline(always)]
    pub fn new(track: Option<Track<'disk>>, zone: Zone) -> Self {
        let track = track.unwrap_or(Track::unformatted(zone));
        Self {
            track,
            zone,
            ratio: (zone.cells() << 8) / track.cells,
        }
    }

    /// The head writes over the cells' own lengths.
    #[inline(always)]
    pub fn while_writing(mut self) -> Self {
        self.track.bytes = &[];
        self
    }

    /// Flux restarts the bit clock, which ticks in the middle of each bit time from then on.
    fn bits_in(&self, cells: u8) -> u32 {
        (u32::from(cells) * self.ratio + 128) >> 8
    }

    /// A bit clock that is too fast for the cells sooner or later gets two bits from one.
    #[inline(always)]
    fn is_bit_for_bit(&self) -> bool {
        let longest = LONGEST_GAP_IN_NOISE + 1;
        self.bits_in(longest) == u32::from(longest)
    }

    /// The bits that `cell` gives, counted from the flux that was `since_flux` cells before it.
    #[inline(always)]
    fn bits_of(&self, cell: u32, since_flux: u8) -> Range<u32> {
        let Track { cells, bytes, flux } = self.track;
        let Some(flux) = flux else {
            return self.bits_in(since_flux)..self.bits_in(since_flux + 1);
        };
        let first = (cell + cells - u32::from(since_flux)) % cells;
        let wrap = if first > cell { TICKS_PER_TURN } else { 0 };
        let bits = |cell| {
            self.zone
                .bits_in(flux.start(cell, bytes) + wrap - flux.start(first, bytes))
        };
        bits(cell)..bits(cell + 1)
    }

    /// Whether each cell of valid group code gives one bit, for a run from `cell`.
    #[inline(always)]
    fn is_in_step(&self, cell: u32) -> bool {
        match self.track.flux {
            None => self.bits_in(3) == 3,
            Some(flux) => flux.is_plain_from(cell, self.zone, self.track.bytes),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct ReadWrite {
    pub now: Microsecond,
    /// How long the motor has run.
    turned: u64,
    /// The latest ten bits.
    shifter: u16,
    /// The latest whole byte.
    pub byte: u8,
    bit_count: u8,
    /// Cells since the latest flux on the disk, and since the latest that the logic saw.
    silence: u8,
    since_flux: u8,
    outgoing: u8,
    pub is_on_second_side: bool,
}

/// A place on a track, counted in cells from the start of the turn that was under way at `now`.
#[derive(Clone, Copy)]
struct Place {
    count: u64,
    cell: u32,
}

impl Place {
    /// Which turn it is in, where the motor had run for `turned` at `now`.
    fn turn(self, turned: Microsecond, track: Track) -> u64 {
        turned / TURN + self.count / u64::from(track.cells)
    }

    #[inline(always)]
    fn advance(&mut self, count: u32, cells: u32) {
        self.count += u64::from(count);
        self.cell += count;
        if self.cell == cells {
            self.cell = 0;
        }
    }
}

/// A number that is as good as random, and the same whenever this cell passes in this turn.
fn chance(turn: u64, cell: u32) -> u32 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = (turn << 20 | u64::from(cell)).wrapping_mul(GOLDEN_RATIO);
    ((mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO) >> 32) as u32
}

/// How many of a track's cells have ended `time` after the start of a turn.
#[cold]
fn uneven_count(flux: &Flux, track: Track, time: u64) -> u64 {
    let tick = (time % TURN) as u32 * TICKS_PER_MICROSECOND;
    time / TURN * u64::from(track.cells) + u64::from(flux.cells_by(tick, track.bytes))
}

/// How long after the start of a turn `count` of a track's cells have ended.
#[cold]
fn uneven_time(flux: &Flux, track: Track, count: u64) -> u64 {
    let cells = u64::from(track.cells);
    let tick = flux.start((count % cells) as u32, track.bytes);
    count / cells * TURN + u64::from(tick.div_ceil(TICKS_PER_MICROSECOND))
}

impl ReadWrite {
    pub fn is_valid(&self, now: Microsecond) -> bool {
        self.now == now
            && self.turned <= now
            && self.bit_count < 8
            && self.since_flux <= LONGEST_GAP_IN_NOISE
            && self.shifter <= SYNC
    }

    /// How many cells will have passed in `time`.
    #[inline(always)]
    fn count_at(&self, time: Microsecond, track: Track) -> u64 {
        let time = self.turned % TURN + time - self.now;
        match track.flux {
            None => time * u64::from(track.cells) / TURN,
            Some(flux) => uneven_count(flux, track, time),
        }
    }

    /// The first time in which `count` cells have passed.
    #[inline(always)]
    fn time_of(&self, count: u64, track: Track) -> Microsecond {
        let time = match track.flux {
            None => (count * TURN).div_ceil(track.cells.into()),
            Some(flux) => uneven_time(flux, track, count),
        };
        self.now + time - self.turned % TURN
    }

    #[inline(always)]
    fn place(&self, track: Track) -> Place {
        let count = self.count_at(self.now, track);
        Place {
            count,
            cell: count as u32,
        }
    }

    /// Ends a span, and gives the time of the byte that ended with cell `byte_end`.
    #[inline(always)]
    fn arrive(
        &mut self,
        time: Microsecond,
        byte_end: Option<u64>,
        track: Track,
    ) -> Option<Microsecond> {
        let byte_ready = byte_end.map(|count| self.time_of(count, track));
        self.turned += time - self.now;
        self.now = time;
        byte_ready
    }

    /// Counts a bit, and says whether it ends a byte.
    fn count_bit(&mut self) -> bool {
        self.bit_count = (self.bit_count + 1) % 8;
        if self.bit_count == 0 {
            self.byte = self.shifter as u8;
        }
        self.bit_count == 0
    }

    /// One cell, and whether it ends a byte.
    fn read_cell(&mut self, place: Place, reading: &Reading) -> bool {
        let track = reading.track;
        let turned = self.turned;
        let turn = || place.turn(turned, track);
        let weak = track
            .flux
            .and_then(|it| it.weak_pulse(place.cell, track.bytes));
        let has_flux = match weak {
            // Not the noise's number, which would tie the two together.
            Some(strength) => chance(!turn(), place.cell) < strength,
            None => !track.bytes.is_empty() && track.cell(place.cell),
        };
        self.silence = if has_flux {
            0
        } else {
            self.silence.saturating_add(1)
        };
        let sees_flux = has_flux
            || self.since_flux == LONGEST_GAP_IN_NOISE
            || self.silence >= SILENCE_BEFORE_NOISE && chance(turn(), place.cell) < NOISE;
        self.since_flux = if sees_flux { 0 } else { self.since_flux + 1 };
        let mut ends_byte = false;
        for bit in reading.bits_of(place.cell, self.since_flux) {
            // The bit clock's counter wraps, so every fourth bit is a one with or without flux.
            self.shifter = (self.shifter << 1 | u16::from(bit % 4 == 0)) & SYNC;
            if self.shifter == SYNC {
                self.bit_count = 0;
            } else {
                ends_byte |= self.count_bit();
            }
        }
        ends_byte
    }

    /// Stands for up to `most` cells that each give their own bit and leave SYNC as it is, and says
    /// how many there were. They have no three zeros in a row, and the bit clock fits them.
    #[inline(always)]
    fn read_run(&mut self, cell: u32, most: u32, reading: &Reading) -> u32 {
        let is_plain =
            reading.is_in_step(cell) && self.silence < 3 && self.silence == self.since_flux;
        let Some(cells) = reading.track.run(cell, most).filter(|_| is_plain) else {
            return 0;
        };
        if self.shifter == SYNC {
            let is_settled = self.silence == 0 && self.bit_count == 0;
            return (cells << (64 - most)).leading_ones() * u32::from(is_settled);
        }
        let bits = u64::from(self.shifter) << most | cells;
        let flux = 1 << self.silence << most | cells;
        let three_zeros = !(flux | flux >> 1 | flux >> 2);
        let count = ((ten_ones(bits) | three_zeros) << (64 - most))
            .leading_zeros()
            .min(most);
        self.silence = (flux >> (most - count)).trailing_zeros() as u8;
        self.since_flux = self.silence;
        self.shift_in(bits >> (most - count), count);
        count
    }

    /// The same for cells with no flux, in which the amplifier already hears noise.
    #[inline(never)]
    fn read_noise(&mut self, place: Place, most: u32, reading: &Reading) -> u32 {
        let track = reading.track;
        let count = most.min(track.cells - place.cell);
        let is_blank = track.bytes.is_empty() || track.run(place.cell, count) == Some(0);
        if !is_blank || track.flux.is_some() || !reading.is_bit_for_bit() || self.shifter == SYNC {
            return 0;
        }
        let turn = place.turn(self.turned, track);
        let (mut bits, mut since_flux) = (u64::from(self.shifter), self.since_flux);
        for cell in place.cell..place.cell + count {
            let sees_flux = (since_flux == LONGEST_GAP_IN_NOISE) | (chance(turn, cell) < NOISE);
            since_flux = select_unpredictable(sees_flux, 0, since_flux + 1);
            bits = bits << 1 | u64::from(since_flux.is_multiple_of(4));
        }
        if ten_ones(bits) != 0 {
            return 0;
        }
        (self.silence, self.since_flux) = (self.silence.saturating_add(count as u8), since_flux);
        self.shift_in(bits, count);
        count
    }

    /// Takes `bits`, which are the shifter's and then `count` new ones, and hold no sync.
    #[inline(always)]
    fn shift_in(&mut self, bits: u64, count: u32) {
        let counted = u32::from(self.bit_count) + count;
        self.shifter = bits as u16 & SYNC;
        self.bit_count = (counted % 8) as u8;
        if counted >= 8 {
            self.byte = (bits >> self.bit_count) as u8;
        }
    }

    /// Reads a run or a cell on the way to cell `end`. Gives the end of its last byte, if it has one.
    #[inline(always)]
    fn read_on(&mut self, place: &mut Place, end: u64, reading: &Reading) -> Option<u64> {
        let most = (end - place.count).min(LONGEST_RUN.into()) as u32;
        let count = if most == 1 {
            0
        } else if self.silence >= SILENCE_BEFORE_NOISE {
            self.read_noise(*place, most, reading)
        } else {
            self.read_run(place.cell, most, reading)
        };
        if count == 0 {
            let ends_byte = self.read_cell(*place, reading);
            place.advance(1, reading.track.cells);
            return ends_byte.then_some(place.count);
        }
        place.advance(count, reading.track.cells);
        let ends_byte = count > self.bit_count.into() && self.shifter != SYNC;
        ends_byte.then(|| place.count - u64::from(self.bit_count))
    }

    /// Reads until `time`, and gives the latest time in which a byte was ready.
    #[inline(always)]
    pub fn read_until(&mut self, time: Microsecond, reading: &Reading) -> Option<Microsecond> {
        let track = reading.track;
        let (mut place, end) = (self.place(track), self.count_at(time, track));
        let mut byte_end = None;
        while place.count < end {
            byte_end = self.read_on(&mut place, end, reading).or(byte_end);
        }
        self.arrive(time, byte_end, track)
    }

    /// Writes until `time` to the `bytes` of a `track`, taking each byte from `port` as the one before
    /// ends. Gives the latest time in which that happened.
    pub fn write_until(
        &mut self,
        time: Microsecond,
        mut bytes: Option<&mut [u8]>,
        track: Track,
        port: u8,
    ) -> Option<Microsecond> {
        let (mut place, end) = (self.place(track), self.count_at(time, track));
        let mut byte_end = None;
        while place.count < end {
            let flux = self.outgoing << self.bit_count & 0x80 != 0;
            if let Some(bytes) = &mut bytes {
                set_cell(bytes, place.cell, flux);
            }
            place.advance(1, track.cells);
            self.shifter = (self.shifter << 1 | u16::from(flux)) & SYNC;
            (self.silence, self.since_flux) = (0, 0);
            if self.count_bit() {
                self.outgoing = port;
                byte_end = Some(place.count);
            }
        }
        self.arrive(time, byte_end, track)
    }

    /// No byte will be ready before this time, whether the track is read or written.
    #[inline(always)]
    pub fn next_byte(&self, reading: &Reading) -> Microsecond {
        let track = reading.track;
        if track.flux.is_some() {
            return self.next_uneven_byte(reading);
        }
        let missing = if reading.is_bit_for_bit() {
            8 - self.bit_count
        } else {
            1
        };
        self.time_of(self.place(track).count + u64::from(missing), track)
    }

    /// Uneven cells may give any number of bits, so this reads ahead.
    #[cold]
    fn next_uneven_byte(&self, reading: &Reading) -> Microsecond {
        let (mut ahead, mut place) = (self.clone(), self.place(reading.track));
        let end = place.count + 8 - u64::from(self.bit_count);
        let mut byte_end = None;
        while place.count < end && byte_end.is_none() {
            byte_end = ahead.read_on(&mut place, end, reading);
        }
        self.time_of(byte_end.unwrap_or(end), reading.track)
    }

    /// Whether reading on finds SYNC in `time`, and a time before which that stays so. It looks
    /// `cells` ahead.
    pub fn forecast_sync(
        mut self,
        time: Microsecond,
        cells: u64,
        reading: &Reading,
    ) -> (bool, Microsecond) {
        self.read_until(time, reading);
        let is_sync = self.shifter == SYNC;
        let mut place = self.place(reading.track);
        let end = place.count + cells;
        while place.count < end && (self.shifter == SYNC) == is_sync {
            self.read_on(&mut place, end, reading);
        }
        (is_sync, self.time_of(place.count, reading.track))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::media::disk::tests::with_speed_map;
    use crate::media::disk::tracks::Tracks;
    use crate::media::disk::{Disk, with_pulses};

    fn track(pattern: &[u8], size: usize) -> Vec<u8> {
        pattern.iter().copied().cycle().take(size).collect()
    }

    fn reading(bytes: &[u8], zone: u8) -> Reading<'_> {
        Reading::new(Some(Track::of(bytes)), Zone::from_bits(zone))
    }

    /// Each byte that is ready in `span`, with its time.
    fn bytes_read(
        head: &mut ReadWrite,
        span: Microsecond,
        reading: &Reading,
    ) -> Vec<(Microsecond, u8)> {
        (head.now + 1..=head.now + span)
            .filter_map(|time| Some((head.read_until(time, reading)?, head.byte)))
            .collect()
    }

    #[test]
    fn bytes_begin_where_sync_ends() {
        let bytes = track(&[0x57, 0xFF, 0xD4, 0x95, 0x55], 6250);
        let found = bytes_read(&mut ReadWrite::default(), 150, &reading(&bytes, 0));
        assert_eq!(found, [(32, 0x57), (104, 0x52), (136, 0x55)]);
    }

    #[test]
    fn the_next_zone_reads_a_track_and_the_farthest_does_not() {
        let bytes = track(&[0x92, 0x49, 0x24], 7692);
        let read = |zone| bytes_read(&mut ReadWrite::default(), 120, &reading(&bytes, zone))[0].1;
        assert_eq!([3, 2, 0].map(read), [0x92, 0x92, 0xAA]);
    }

    #[test]
    fn a_track_with_no_flux_reads_differently_on_each_turn() {
        let (bytes, mut head) = (track(&[0], 6250), ReadWrite::default());
        let [first, second] = [0, TURN].map(|start| {
            head.read_until(start + 1000, &reading(&bytes, 0));
            let found = bytes_read(&mut head, 300, &reading(&bytes, 0));
            found.into_iter().map(|(_, byte)| byte).collect::<Vec<_>>()
        });
        assert_ne!(first, second);
    }

    fn mapped(bytes: &[u8], zones: impl Fn(usize) -> u8) -> Tracks {
        match Disk::parse(&with_speed_map(bytes, zones)) {
            Ok(Disk::Gcr(tracks)) => tracks,
            _ => unreachable!(),
        }
    }

    /// The bytes of track 1 that are ready in `span` from `start` on.
    fn read_at(tracks: &Tracks, zone: u8, start: u64, span: u64) -> Vec<(Microsecond, u8)> {
        let reading = Reading::new(tracks.track(0), Zone::from_bits(zone));
        let mut head = ReadWrite::default();
        head.read_until(start, &reading);
        bytes_read(&mut head, span, &reading)
    }

    #[test]
    fn each_part_of_a_track_with_a_speed_map_reads_in_its_own_zone_only() {
        let pattern = [0xFF, 0xFF, 0x49, 0x24, 0x92, 0x49, 0x24, 0x93];
        let tracks = mapped(
            &track(&pattern, 6896),
            |byte| if byte < 3448 { 3 } else { 0 },
        );
        let interval = |zone, start| {
            let found = read_at(&tracks, zone, start, 1000);
            let at = found
                .windows(3)
                .find(|it| [it[0].1, it[1].1, it[2].1] == pattern[2..5])?;
            Some((at[2].0 - at[0].0).div_ceil(2))
        };
        assert_eq!([interval(3, 50_000), interval(0, 50_000)], [Some(26), None]);
        assert_eq!(
            [interval(3, 150_000), interval(0, 150_000)],
            [None, Some(32)]
        );
    }

    #[test]
    fn a_pulse_counts_by_where_it_lies_and_a_weak_one_as_often_as_it_is_strong() {
        // A sync, and then pulses 1.6 and 2.4 cells apart, of which the second is weak.
        let mut pulses: Vec<_> = (0..40).map(|cell| (64 * cell, u32::MAX)).collect();
        pulses.extend([(2598, u32::MAX), (2752, u32::MAX / 4)]);
        pulses.extend((22..25_000).map(|pair| (128 * pair + 64, u32::MAX)));
        let tracks = with_pulses(&pulses);
        let first_byte = |zone, turn: u64| read_at(&tracks, zone, turn * TURN + 100, 150)[0].1;
        let seen = (0..100)
            .filter(|&turn| first_byte(0, turn) & 0xF0 == 0x50)
            .count();
        assert!((15..=35).contains(&seen), "{seen}");
        // At the fastest rate the same gaps are 2.0 and 3.0 cells.
        assert!((0..20).any(|turn| first_byte(3, turn) & 0xF8 == 0x48));
    }

    #[test]
    fn what_is_written_over_uneven_pulses_reads_back() {
        let angles = (0..30_700).map(|pulse| 104 * pulse + pulse % 5 * 6);
        let mut tracks = with_pulses(&angles.map(|it| (it, u32::MAX / 3 * 2)).collect::<Vec<_>>());
        let mut head = ReadWrite {
            now: 5000,
            turned: 5000,
            ..ReadWrite::default()
        };
        for (span, byte) in [(300, 0xFF), (3000, 0x49)] {
            let (track, bytes) = tracks.track_to_write(0, Zone::from_bits(3)).unwrap();
            head.write_until(head.now + span, Some(bytes), track, byte);
        }
        let found = read_at(&tracks, 3, 5280, 2700);
        assert!(found.len() > 99 && found.iter().all(|&(_, byte)| byte == 0x49));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(1541),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn runs_equal_single_cells_and_forecasts_hold(
            pattern in prop::collection::vec(prop_oneof![8 => Just(0x6B), 2 => Just(0xFF), 1 => Just(0), 3 => any::<u8>()], 1..80),
            size in 5000..8000_usize,
            spans in prop::collection::vec((1..3000_u64, 0..4_u8), 1..12),
            surface in 0..3_u8,
            blank in prop_oneof![Just(0), 0..600_usize],
            wavering in prop::collection::vec(prop_oneof![30 => 0..6_u32, 1 => 0..40_u32], 1..300),
        ) {
            let bytes = track(&[pattern, vec![0; blank]].concat(), size);
            let even = Track::of(&bytes);
            let mut tracks = if surface == 2 {
                let cells = (0..even.cells).filter(|&cell| even.cell(cell));
                let pulses = cells.zip(wavering.iter().cycle()).map(|(cell, &late)| {
                    let angle = u64::from(cell) * u64::from(TICKS_PER_TURN) / u64::from(even.cells);
                    (angle as u32 + late, if late > 30 { late << 26 } else { u32::MAX })
                });
                with_pulses(&pulses.collect::<Vec<_>>())
            } else {
                mapped(&bytes, |byte| (byte / 50 % 4) as u8 * surface)
            };
            let zone = Zone::nearest(tracks.track(0).unwrap().cells);
            tracks.track_to_write(0, zone).unwrap().1[40..50].fill(0x6B);
            let mut head = ReadWrite { now: TURN - 4000, turned: TURN - 4000, ..ReadWrite::default() };
            for (span, zone) in spans {
                let (reading, end) = (Reading::new(tracks.track(0), Zone::from_bits(zone)), head.now + span);
                let track = reading.track;
                let next_byte = head.next_byte(&reading);
                let (is_sync, until) = head.clone().forecast_sync(head.now, 3000, &reading);
                let (mut single, mut place, mut byte_end) = (head.clone(), head.place(track), None);
                while place.count < head.count_at(end, track) {
                    let ends_byte = single.read_cell(place, &reading);
                    place.advance(1, track.cells);
                    let time = head.time_of(place.count, track);
                    prop_assert!(!ends_byte || time >= next_byte);
                    prop_assert!((single.shifter == SYNC) == is_sync || time >= until);
                    byte_end = ends_byte.then_some(place.count).or(byte_end);
                }
                prop_assert_eq!(head.read_until(end, &reading), single.arrive(end, byte_end, track));
                prop_assert_eq!(&head, &single);
            }
        }
    }
}
