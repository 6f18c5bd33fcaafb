//! A byte for each of the eight sprites, worked on at once in a `u64`.

/// `byte` eight times.
#[inline(always)]
pub const fn splat(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

#[inline(always)]
pub fn select(mask: u64, set: u64, clear: u64) -> u64 {
    (set ^ clear) & mask ^ clear
}

/// A one in each byte that is not zero.
#[inline(always)]
fn nonzero(bytes: u64) -> u64 {
    (((bytes & splat(0x7F)) + splat(0x7F)) | bytes) >> 7 & splat(1)
}

/// A byte of ones for each bit that is set.
#[inline(always)]
pub fn bytes_of_bits(bits: u8) -> u64 {
    nonzero(splat(bits) & 0x8040_2010_0804_0201) * 0xFF
}

/// A bit for each of `bytes` that equals `value`.
#[inline(always)]
pub fn bits_of_equal(bytes: [u8; 8], value: u8) -> u8 {
    !bits_of_ones(nonzero(u64::from_le_bytes(bytes) ^ splat(value)))
}

/// A bit for each of `bytes` that is less than `value`.
#[inline(always)]
pub fn bits_of_less(bytes: [u8; 8], value: u8) -> u8 {
    let (bytes, value) = (u64::from_le_bytes(bytes), splat(value));
    let low_bits_reach = (bytes | splat(0x80)) - (value & splat(0x7F));
    bits_of_ones(select(bytes ^ value, value, !low_bits_reach) >> 7 & splat(1))
}

/// A bit for each byte, all of which are one or zero.
#[inline(always)]
fn bits_of_ones(bytes: u64) -> u8 {
    (bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
