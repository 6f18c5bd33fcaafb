//! The R-2R ladders behind waveform, envelope and cutoff.

use crate::chips::sid::Model;

pub const RANGE: u16 = 1 << 12;

/// Carries into lower bits than this make steps that are lost in rounding.
const LOWEST_UNEVEN_BIT: u32 = 6;

/// Converts twelve bits. The 6581's ladders are uneven: each bit is worth a sixteenth less than all
/// the bits under it, so the output falls back at every carry.
#[inline(always)]
pub fn convert(model: Model, value: u16) -> u16 {
    match model {
        Model::Mos6581 => {
            let carries = (LOWEST_UNEVEN_BIT..12).map(|bit| value & ((1 << bit) - 1));
            value - (value >> 5) + (carries.sum::<u16>() >> 5)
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
