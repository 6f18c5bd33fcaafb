//! The R-2R ladders behind waveform, envelope and cutoff.

use crate::chips::sid::Model;

pub const RANGE: u16 = 1 << 12;

/// The digits of how many of the bits 6 to 11 lie above each bit. Carries into lower ones make steps
/// that are lost in rounding.
const TIMES_UNDER: [u16; 3] = [0b0101_0100_0000, 0b0011_0011_1111, 0b0000_1111_1111];

/// Converts twelve bits. The 6581's ladders are uneven: each bit is worth a sixteenth less than all
/// the bits under it, so the output falls back at every carry.
#[inline(always)]
pub fn convert(model: Model, value: u16) -> u16 {
    match model {
        Model::Mos6581 => {
            // The sum of what is under each uneven bit, in which a bit counts up to six times.
            let [once, twice, four_times] = TIMES_UNDER.map(|bits| value & bits);
            value - (value >> 5) + ((once + 2 * (twice + 2 * four_times)) >> 5)
        }
        Model::Mos8580 => value,
    }
}

/// The same, from the middle of the range.
#[inline(always)]
pub fn centred(model: Model, value: u16) -> i16 {
    convert(model, value).wrapping_sub(RANGE / 2).cast_signed()
}

/// The same, as a part of the full range.
#[inline(always)]
pub fn fraction(model: Model, value: u16) -> f32 {
    f32::from(convert(model, value)) / f32::from(RANGE)
}
