//! Cuts the middle out of a leader or a block while the KERNAL reads it.
//!
//! The tape jumps from within one byte to the same pulse of a later byte of the same value, so the
//! KERNAL notices nothing. The bytes in between go straight into memory, and its pointer past them.

use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromZeros, Immutable, IntoBytes};

use crate::machine::Machine;
use crate::media::tap;
use crate::play::kernal;

/// Enough for the KERNAL to learn the tape's speed.
const LEADER_KEPT: usize = 1000;
/// Among these pulses of a byte, the one before has been stored and this one has not.
const WITHIN_BYTE: std::ops::RangeInclusive<usize> = 5..=17;
const MOST_BYTES_IN_A_FRAME: u16 = 3;
/// To decode so many takes about as long as a frame.
const LONGEST_JUMP: usize = 1024;

/// Twice the number of bad bytes in the first copy, and of those that the second has made good.
/// Their addresses are listed at the bottom of the stack's page.
const ERRORS: usize = 0x9E;
const REPAIRS: usize = 0x9F;
/// It is at least 2 during the first copy.
const COPY: usize = 0xBE;

#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct TapeCut {
    /// The KERNAL's pointer a frame ago.
    pointer: U16,
    /// A stretch of the tape that is known to lead to no block.
    barren: [U32; 2],
}

impl TapeCut {
    pub fn advance(&mut self, machine: &mut Machine) {
        let pointer = kernal::word(machine.ram(), kernal::TAPE_POINTER);
        let progress = pointer.wrapping_sub(self.pointer.get());
        if let Some(leader) = self.leader(machine) {
            machine.skip_tape(leader.saturating_sub(LEADER_KEPT));
        } else if (1..=MOST_BYTES_IN_A_FRAME).contains(&progress)
            && let Some(bytes) = bytes_to_skip(machine, pointer.into())
        {
            let ram = machine.ram_mut();
            if is_first_copy(ram) {
                ram[pointer.into()..][..bytes.len()].copy_from_slice(&bytes);
            }
            let count = u16::try_from(bytes.len()).unwrap_or_default();
            kernal::set_word(ram, kernal::TAPE_POINTER, pointer + count);
            machine.skip_tape(bytes.len() * tap::kernal::PULSES_PER_BYTE);
        }
        self.pointer = kernal::word(machine.ram(), kernal::TAPE_POINTER).into();
    }

    /// How many pulses are left of the leader of a block's first copy.
    fn leader(&mut self, machine: &Machine) -> Option<usize> {
        let (tape, place) = machine.tape();
        let [start, end] = self.barren.map(|place| place.get() as usize);
        if (start..end).contains(&place) {
            return None;
        }
        let length = tap::kernal::leader(&tape[place..]);
        if tap::kernal::begins_block(&tape[place + length..]) {
            return Some(length);
        }
        self.barren = [place, place + length].map(|it| u32::try_from(it).unwrap_or(0).into());
        None
    }
}

fn is_first_copy(ram: &[u8]) -> bool {
    ram[COPY] >= 2
}

/// From the byte under the head, which is for `pointer`, up to the last one like it. A flaw on the
/// tape is left for the KERNAL to find, and its repair too.
fn bytes_to_skip(machine: &Machine, pointer: usize) -> Option<Vec<u8>> {
    let (ram, (tape, place)) = (machine.ram(), machine.tape());
    let address_at = |variable| usize::from(kernal::word(ram, variable));
    if ram[kernal::VERIFYING] != 0 || pointer <= address_at(kernal::START_ADDRESS) {
        return None;
    }
    let mut end = address_at(kernal::END_ADDRESS);
    if !is_first_copy(ram) && ram[REPAIRS] < ram[ERRORS] {
        end = end.min(address_at(kernal::STACK + usize::from(ram[REPAIRS])));
    }
    let room = kernal::plain_memory_from(machine, pointer).min(end.checked_sub(pointer)?);
    let mut starts = WITHIN_BYTE.filter_map(|pulses| place.checked_sub(pulses));
    let start = starts.find(|&start| tap::kernal::byte(&tape[start..]).is_some())?;
    let bytes = tap::kernal::bytes(&tape[start..]).take(room.min(LONGEST_JUMP));
    let mut bytes: Vec<u8> = bytes.collect();
    bytes.truncate(bytes.iter().rposition(|&byte| byte == bytes[0])?);
    Some(bytes)
}
