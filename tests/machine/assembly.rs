//! Pieces of 6502 code, as bytes.

pub const ADC_ZERO_PAGE: u8 = 0x65;
pub const AND: u8 = 0x2D;
pub const AND_IMMEDIATE: u8 = 0x29;
pub const ANE: u8 = 0x8B;
pub const BCC: u8 = 0x90;
pub const BEQ: u8 = 0xF0;
pub const BIT: u8 = 0x2C;
pub const BMI: u8 = 0x30;
pub const BNE: u8 = 0xD0;
pub const BPL: u8 = 0x10;
pub const BVC: u8 = 0x50;
pub const CLI: u8 = 0x58;
pub const CLV: u8 = 0xB8;
pub const CMP: u8 = 0xCD;
pub const CMP_IMMEDIATE: u8 = 0xC9;
pub const CMP_ZERO_PAGE: u8 = 0xC5;
pub const DEX: u8 = 0xCA;
pub const DEY: u8 = 0x88;
pub const INC: u8 = 0xEE;
pub const INC_ZERO_PAGE: u8 = 0xE6;
pub const JMP: u8 = 0x4C;
pub const JSR: u8 = 0x20;
pub const LDA: u8 = 0xAD;
pub const LDA_IMMEDIATE: u8 = 0xA9;
pub const LDX_IMMEDIATE: u8 = 0xA2;
pub const LDY_IMMEDIATE: u8 = 0xA0;
pub const LSR: u8 = 0x4E;
pub const NOP: u8 = 0xEA;
pub const PHA: u8 = 0x48;
pub const PLA: u8 = 0x68;
pub const RTI: u8 = 0x40;
pub const RTS: u8 = 0x60;
pub const SEI: u8 = 0x78;
pub const STA: u8 = 0x8D;
pub const STA_ZERO_PAGE: u8 = 0x85;
pub const STX: u8 = 0x8E;
pub const TAY: u8 = 0xA8;
pub const TYA: u8 = 0x98;

pub fn absolute(opcode: u8, address: u16) -> Vec<u8> {
    [&[opcode][..], &address.to_le_bytes()].concat()
}

pub fn store((address, value): (u16, u8)) -> Vec<u8> {
    [vec![LDA_IMMEDIATE, value], absolute(STA, address)].concat()
}

/// Adds what it reads to a sum in RAM, so that no wrong value is forgotten.
pub fn sample(address: u16) -> Vec<u8> {
    [
        absolute(LDA, address),
        vec![ADC_ZERO_PAGE, 2, STA_ZERO_PAGE, 2],
    ]
    .concat()
}

pub fn stores(writes: impl IntoIterator<Item = (u16, u8)>) -> Vec<u8> {
    writes.into_iter().flat_map(store).collect()
}

pub fn for_ever(start: u16, prologue: &[u8], body: &[u8]) -> Vec<u8> {
    [
        prologue,
        body,
        &absolute(JMP, start + u16::try_from(prologue.len()).unwrap()),
    ]
    .concat()
}

/// Puts `parts` at their addresses, in memory that ends at $FFFF.
pub fn place(memory: &mut [u8], parts: &[(u16, Vec<u8>)]) {
    for (address, bytes) in parts {
        let start = usize::from(*address) % memory.len();
        memory[start..][..bytes.len()].copy_from_slice(bytes);
    }
}

/// A loop of `pass`, which is left when the branch at its end is not taken.
pub fn repeat(pass: &[Vec<u8>], branch: u8) -> Vec<u8> {
    let pass = pass.concat();
    let back = u8::try_from(pass.len() + 2).unwrap().wrapping_neg();
    [pass, vec![branch, back]].concat()
}
