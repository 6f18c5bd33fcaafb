//! What the KERNAL is doing, told from the variables, vectors and entry points that either firmware
//! keeps in their documented places.

use std::ops::{Range, RangeInclusive};

use crate::chips::mos6502::Status;
use crate::machine::{Machine, RAM_SIZE};

pub const VERIFYING: usize = 0x93;
/// The next byte to read from tape.
pub const TAPE_POINTER: usize = 0xAC;
/// The next byte to load from disk; on tape, the address after the last.
pub const END_ADDRESS: usize = 0xAE;
pub const START_ADDRESS: usize = 0xC1;
/// Where LOAD's caller wants the file.
pub const LOAD_ADDRESS: usize = 0xC3;
pub const KEY_COUNT: usize = 0xC6;
pub const KEY_BUFFER: Range<usize> = 0x0277..0x0281;
pub const STACK: usize = 0x0100;
/// A reset goes on in the cartridge, or in RAM, that has this at $8004.
pub const CARTRIDGE_SIGNATURE: (u16, &[u8]) = (0x8004, b"\xC3\xC2\xCD80");
const JIFFIES_LOW: usize = 0xA2;
pub const STATUS: usize = 0x90;
const NAME_LENGTH: usize = 0xB7;
pub const SECONDARY_ADDRESS: usize = 0xB9;
const NAME_ADDRESS: usize = 0xBB;
const OPEN_FILE_COUNT: usize = 0x98;
const OPEN_FILE_DEVICES: usize = 0x0263;
const OPEN_FILE_CHANNELS: usize = 0x026D;
const IRQ_VECTOR: usize = 0x0314;
const STOP_VECTOR: usize = 0x0328;

const MOST_OPEN_FILES: usize = 10;
const TAPE: u8 = 1;
/// For reading, for writing, and for writing up to a mark for the tape's end.
const TAPE_CHANNELS: RangeInclusive<u8> = 0x60..=0x62;
const COMMAND_CHANNEL: u8 = 0x0F;
const TAPE_READ_IRQ: u16 = 0xF92C;

/// LOAD from the serial bus, its loop over the bytes, and all from LOAD on tape to its transfer.
pub const SERIAL_LOAD: RangeInclusive<u16> = 0xF4B8..=0xF532;
pub const SERIAL_LOAD_LOOP: RangeInclusive<u16> = 0xF4F3..=0xF527;
pub const TAPE_ROUTINES: RangeInclusive<u16> = 0xF533..=0xF8CF;
/// PRESS PLAY ON TAPE, and PRESS RECORD & PLAY.
pub const TAPE_PROMPTS: RangeInclusive<u16> = 0xF817..=0xF840;
const ROM: u16 = 0xE000;
const BASIC: Range<u16> = 0xA000..0xC000;

const PROCESSOR_PORT: u16 = 1;
const LORAM: u8 = 0x01;
const HIRAM: u8 = 0x02;
const CHAREN: u8 = 0x04;
/// Below it are the stack, the variables and the vectors, by which a file can take over.
const SCREEN: usize = 0x0400;
const IO: Range<usize> = 0xD000..0xE000;

pub fn word(ram: &[u8], address: usize) -> u16 {
    u16::from_le_bytes([ram[address], ram[address + 1]])
}

pub fn set_word(ram: &mut [u8], address: usize, word: u16) {
    ram[address..][..2].copy_from_slice(&word.to_le_bytes());
}

fn is_banked_in(machine: &Machine) -> bool {
    machine.peek(PROCESSOR_PORT) & HIRAM != 0
}

pub fn has_control(machine: &Machine) -> bool {
    machine.registers().pc >= ROM && is_banked_in(machine)
}

pub fn is_in_basic(machine: &Machine) -> bool {
    let port = machine.peek(PROCESSOR_PORT);
    BASIC.contains(&{ machine.registers().pc }) && port & (LORAM | HIRAM) == LORAM | HIRAM
}

pub fn is_in_rom(machine: &Machine) -> bool {
    has_control(machine) || is_in_basic(machine)
}

pub fn masks_irq(machine: &Machine) -> bool {
    machine.registers().p & Status::IRQ_DISABLE.bits() != 0
}

/// Whether interrupts are let in, and go to the program.
pub fn has_own_irq(machine: &Machine) -> bool {
    !masks_irq(machine) && (!is_banked_in(machine) || word(machine.ram(), IRQ_VECTOR) < ROM)
}

/// Whether no program gets a turn while the KERNAL loads.
pub fn is_alone(machine: &Machine) -> bool {
    [IRQ_VECTOR, STOP_VECTOR]
        .into_iter()
        .all(|vector| word(machine.ram(), vector) >= ROM)
}

/// Whether the channel that was used last is a drive's for commands.
pub fn is_commanding(machine: &Machine) -> bool {
    let ram = machine.ram();
    ram[OPEN_FILE_COUNT] > 0 && ram[SECONDARY_ADDRESS] & COMMAND_CHANNEL == COMMAND_CHANNEL
}

/// Whether it is a file's, and has not come to its end.
pub fn is_within_file(machine: &Machine) -> bool {
    let ram = machine.ram();
    let is_open = ram[OPEN_FILE_COUNT] > 0 || is_running(machine, &SERIAL_LOAD);
    is_open && !is_commanding(machine) && ram[STATUS] == 0
}

/// Whether the processor is in `routine`, or will return to it from a call or an interrupt.
pub fn is_in(machine: &Machine, routine: &RangeInclusive<u16>) -> bool {
    let registers = machine.registers();
    let stack = &machine.ram()[STACK..][usize::from(registers.s) + 1..0x100];
    let returns = stack.windows(2).map(|bytes| word(bytes, 0));
    let mut addresses = returns.chain([registers.pc]);
    addresses.any(|address| routine.contains(&address))
}

/// The same, unless a program has taken over and left the way back lying on the stack.
pub fn is_running(machine: &Machine, routine: &RangeInclusive<u16>) -> bool {
    has_control(machine) && is_in(machine, routine)
}

/// The name of the latest LOAD, SAVE or OPEN.
pub fn file_name(machine: &Machine) -> &[u8] {
    let ram = machine.ram();
    let name = ram[word(ram, NAME_ADDRESS).into()..].get(..ram[NAME_LENGTH].into());
    name.unwrap_or_default()
}

/// Whether a LOAD from the serial bus does nothing with its bytes but store them.
pub fn is_plain_load(machine: &Machine) -> bool {
    let ram = machine.ram();
    ram[VERIFYING] == 0 && usize::from(word(ram, END_ADDRESS)) >= SCREEN
}

/// How many bytes can be stored from `address` on with no effect but on the RAM.
pub fn plain_memory_from(machine: &Machine, address: usize) -> usize {
    let port = machine.peek(PROCESSOR_PORT);
    let sees_io = port & CHAREN != 0 && port & (LORAM | HIRAM) != 0;
    let end = match address {
        ..SCREEN => 0,
        _ if sees_io && address < IO.end => IO.start,
        _ => RAM_SIZE,
    };
    end.saturating_sub(address)
}

/// Whether the KERNAL is waiting for a key, searching, or between two blocks.
pub fn is_at_tape(machine: &Machine) -> bool {
    is_running(machine, &TAPE_ROUTINES)
}

/// How often the KERNAL's interrupt has come since its clock's low byte was `last`.
pub fn jiffies_since(machine: &Machine, last: &mut u8) -> u32 {
    let now = machine.ram()[JIFFIES_LOW];
    now.wrapping_sub(std::mem::replace(last, now)).into()
}

pub fn is_reading_tape(machine: &Machine) -> bool {
    word(machine.ram(), IRQ_VECTOR) == TAPE_READ_IRQ && has_control(machine)
}

/// For each file that is open on tape, whether it is being written.
pub fn tape_files(machine: &Machine) -> impl Iterator<Item = bool> {
    let ram = machine.ram();
    // A game that has the KERNAL's memory to itself leaves anything there.
    let count = Some(usize::from(ram[OPEN_FILE_COUNT])).filter(|&it| it <= MOST_OPEN_FILES);
    let files = (0..count.unwrap_or(0)).filter(|file| ram[OPEN_FILE_DEVICES + file] == TAPE);
    let channels = files.map(|file| ram[OPEN_FILE_CHANNELS + file]);
    let channels = channels.filter(|channel| TAPE_CHANNELS.contains(channel));
    channels.map(|channel| channel != *TAPE_CHANNELS.start())
}
