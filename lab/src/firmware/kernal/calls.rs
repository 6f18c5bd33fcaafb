//! A call to an entry point, and the scenes that such calls are made in.

use breadbin::machine::Output;
use breadbin::machine::keyboard::{Input, Key, Keys};

use super::entry_points::GROUPS;
use crate::firmware::check::Check;
use crate::firmware::jump_table::{
    CHKIN, CHKOUT, CHRIN, CIOUT, LISTEN, OPEN, SCNKEY, SECOND, SETLFS, SETMSG, SETNAM, TALK, TKSA,
    UDTIM,
};
use crate::firmware::observation::{Addresses, LOW_RAM, Observation};
use crate::firmware::rig::RETURNED;
use crate::firmware::scene::{INTERRUPT_DISABLE, Scene};

const BASIC_STARTS: [u16; 2] = [0xE394, 0xE37B];
const HIGH_RAM: Addresses = 0x0800..=0xFFFF;
const FLAGS: [(&str, u8); 5] = [("N", 0x80), ("V", 0x40), ("I", 4), ("Z", 2), ("C", 1)];
const DECIMAL_AND_BREAK: u8 = 0x18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Return,
    /// A return, after the same number of cycles.
    TimedReturn,
    ReturnOrBasic,
}

/// Entry points that are called alike.
pub struct Group {
    pub addresses: &'static [u16],
    pub prepare: fn(&mut Scene),
    /// How many bytes the code before the entry point would have pushed.
    pub pushed: usize,
    /// Where the call ends.
    pub end: End,
    /// The registers and flags that hold only what the routine's working happens to leave there.
    pub differs: &'static str,
    /// RAM that the routine uses as it likes.
    pub scratch: &'static [Addresses],
    pub cases: u64,
}

pub fn checks() -> impl Iterator<Item = Check> {
    GROUPS.iter().flat_map(|group| {
        group.addresses.iter().map(move |&address| {
            let (name, sample) = (format!("${address:04X}"), group.cases.div_ceil(16));
            Check::new(name, group.cases, sample, move |scene| {
                call(group, address, scene)
            })
        })
    })
}

fn call(group: &Group, address: u16, scene: &mut Scene) -> Observation {
    let mut byte = || scene.random.u8(..);
    [scene.registers.a, scene.registers.x, scene.registers.y] = [byte(), byte(), byte()];
    // Any of the pushed bytes may come back as the flags.
    let mut flags = || byte() & !DECIMAL_AND_BREAK | INTERRUPT_DISABLE;
    scene.registers.p = flags();
    scene.pushed = (0..group.pushed).map(|_| flags()).collect();
    scene.rig.patience = 40_000_000;
    (group.prepare)(scene);

    // The call starts in vertical blank, where no bad line adds to its cycles.
    scene.rig.enter(RETURNED, scene.registers, &[]);
    scene.rig.machine.run_frame(Output::NONE);
    scene.rig.enter(address, scene.registers, &scene.pushed);
    let mut seen = Observation::default();
    let registers = if group.end == End::Return {
        scene.rig.run_to_return()
    } else {
        let has_ended = |pc| pc == RETURNED || BASIC_STARTS.contains(&pc);
        let end = scene.rig.step_until(has_ended);
        if let Some(end) = end.filter(|_| group.end == End::TimedReturn) {
            seen.value("the time", end.cycles);
        }
        end.map(|end| end.registers)
    };
    let Some(registers) = registers else {
        panic!("${address:04X} does not return");
    };
    seen.value("PC", registers.pc);
    seen.value("S", registers.s);
    let bytes = [("A", registers.a), ("X", registers.x), ("Y", registers.y)];
    let flags = FLAGS.map(|(name, bit)| (name, u8::from(registers.p & bit != 0)));
    for (name, value) in bytes.into_iter().chain(flags) {
        if !group.differs.contains(name) {
            seen.value(name, value);
        }
    }
    seen.ram(&scene.rig.machine, &LOW_RAM, group.scratch);
    seen.ram(&scene.rig.machine, &[HIGH_RAM], group.scratch);
    seen.chips(&scene.rig.machine);
    seen
}

const CARRY: u8 = 1;
const ZERO: u8 = 2;
const DRIVE: u8 = 8;
const ABSENT_DEVICE: u8 = 9;
const COMMAND_CHANNEL: u8 = 0x6F;
const NAME: u16 = 0xC000;
const DATA: u16 = 0xC100;

/// The variables that no routine takes as a pointer or a count hold anything.
pub fn variables(scene: &mut Scene) {
    scene.randomise([0x90, 0xA0, 0xA1, 0xA2, 0xAC, 0xAD, 0xAE, 0xAF, 0xC1, 0xC2]);
    scene.randomise([0x0281, 0x0282, 0x0283, 0x0284, 0x0297]);
    let (device, mode) = (scene.random.u8(..4), scene.random.u8(..));
    scene.call(SETLFS, [1, device, 0]);
    scene.call(SETMSG, [mode, 0, 0]);
}

pub fn clock_near_a_carry(scene: &mut Scene) {
    let clock = scene.pick(&[[0, 0, 0], [0, 0, 255], [1, 255, 255], [0x4F, 0x1A, 0]]);
    scene.poke(0xA0, &clock);
    super::keyboard::hold_keys(scene);
}

/// X and Y point at a table of vectors.
pub fn vector_table(scene: &mut Scene) {
    let table = scene.random_bytes(32);
    scene.poke(DATA, &table);
    [scene.registers.x, scene.registers.y] = DATA.to_le_bytes();
}

/// Text on the screen, and the cursor somewhere in it.
pub fn screen(scene: &mut Scene) {
    for _ in 0..scene.random.u8(..12) {
        let keys = scene.key_run();
        scene.print(&keys);
    }
}

/// X is a row and Y a column.
pub fn position(scene: &mut Scene) {
    screen(scene);
    scene.registers.x = scene.random.u8(..25);
    scene.registers.y = scene.random.u8(..40);
}

/// The cursor is on a line of one row, below the first, and X is that row.
pub fn short_line(scene: &mut Scene) {
    for _ in 0..scene.random.u8(1..30) {
        scene.print(b"LINE\r");
    }
    let up = scene.random.u8(..2);
    scene.print(&b"\x91\x1D"[up.into()..]);
    scene.registers.x = scene.rig.machine.ram()[0xD6];
}

pub fn row_after_short_line(scene: &mut Scene) {
    short_line(scene);
    scene.registers.x += 1;
}

/// The cursor is at the start of a row, below the first.
pub fn row_start(scene: &mut Scene) {
    screen(scene);
    scene.print(b"\r");
}

/// The cursor is in a long line, often where its two rows meet.
pub fn long_line(scene: &mut Scene) {
    row_start(scene);
    let length = scene.pick(&[1, 39, 40, 41, 79]);
    scene.print(&vec![b'*'; length]);
}

/// A and $AC give a row to copy.
pub fn source_row(scene: &mut Scene) {
    screen(scene);
    let [low, high] = (0x0400 + 40 * scene.random.u16(..25)).to_le_bytes();
    scene.poke(0xAC, &[low, high]);
    scene.registers.a = high;
}

/// A is often a code that the editor acts on.
pub fn editing_key(scene: &mut Scene) {
    screen(scene);
    scene.registers.a = scene.key_run()[0];
}

/// The key buffer holds a line, which may have been read in part.
pub fn typed_line(scene: &mut Scene) {
    screen(scene);
    let mut keys = vec![b'A'; scene.random.u8(1..9).into()];
    keys.push(b'\r');
    scene.poke(0x0277, &keys);
    scene.poke(0xC6, &[keys.len().try_into().expect("the line is short")]);
}

pub fn perhaps_typed(scene: &mut Scene) {
    if scene.random.bool() {
        typed_line(scene);
    }
}

/// Keys are down, and have been scanned once or not at all.
pub fn held_keys(scene: &mut Scene) {
    super::keyboard::hold_keys(scene);
    scene.call(SCNKEY, [0; 3]);
    scene.poke(0xF5, &0xEB81_u16.to_le_bytes());
    let previous = scene.pick(&[0x40, scene.rig.machine.ram()[0xCB]]);
    scene.poke(0xC5, &[previous]);
}

/// No key is down; the cursor is off, counting or about to blink.
pub fn idle(scene: &mut Scene) {
    let (disabled, countdown) = (scene.random.u8(..2), scene.random.u8(1..3));
    let shown = scene.random.u8(..2);
    scene.poke(0xCC, &[disabled, countdown, b' ', shown]);
    if scene.random.bool() {
        press_play(scene);
    }
}

pub fn perhaps_stop(scene: &mut Scene) {
    if scene.random.bool() {
        hold_stop(scene);
    }
}

fn hold_stop(scene: &mut Scene) {
    scene.rig.machine.set_input(Input {
        keys: Keys::NONE.with(Key::RunStop),
        ..Input::default()
    });
    scene.call(UDTIM, [0; 3]);
}

/// Both of a cartridge's vectors lead back here, and its signature may be whole.
pub fn perhaps_cartridge(scene: &mut Scene) {
    perhaps_stop(scene);
    scene.poke(0x8000, &RETURNED.to_le_bytes().repeat(2));
    let signature: &[u8] = scene.pick(&[b"\xC3\xC2\xCD80", b"\xC3\xC2\xCD81", b"CBM80"]);
    scene.poke(0x8004, signature);
}

pub fn vic_register_count(scene: &mut Scene) {
    scene.poke(0xD000, &[0x55; 16]);
    scene.registers.x = scene.random.u8(1..48);
}

pub fn message(scene: &mut Scene) {
    variables(scene);
    scene.registers.y = scene.pick(&[0x00, 0x0C, 0x17, 0x1B, 0x2E, 0x49, 0x51, 0x59, 0x63, 0x6A]);
}

pub fn error_number(scene: &mut Scene) {
    variables(scene);
    scene.registers.a = scene.random.u8(..10);
}

pub fn name_file(scene: &mut Scene, name: &[u8]) {
    scene.poke(NAME, name);
    let [low, high] = NAME.to_le_bytes();
    let length = name.len().try_into().expect("the name is short");
    scene.call(SETNAM, [length, low, high]);
}

/// A file's name, or none, and messages on or off.
pub fn named_file(scene: &mut Scene) {
    let name: &[u8] = scene.pick(&[&b""[..], b"FILE", b"FILE", b"OTHER"]);
    name_file(scene, name);
    let (mode, verifying) = (scene.random.u8(..), scene.random.u8(..2));
    scene.call(SETMSG, [mode, 0, 0]);
    scene.poke(0x93, &[verifying]);
}

fn choose_file(scene: &mut Scene, devices: &[u8]) {
    let (number, device) = (scene.random.u8(..14), scene.pick(devices));
    let secondary = scene.pick(&[0, 1, 2, 15, 255]);
    scene.call(SETLFS, [number, device, secondary]);
}

/// Files are open, up to too many; A and X are numbers that may be theirs.
pub fn open_files(scene: &mut Scene) {
    for _ in 0..scene.pick(&[0, 3, 8, 30]) {
        choose_file(scene, &[0, 3, DRIVE]);
        scene.call(OPEN, [0; 3]);
    }
    named_file(scene);
    choose_file(scene, &[0, 3, DRIVE, ABSENT_DEVICE]);
    scene.registers.a = scene.random.u8(..14);
    scene.registers.x = scene.random.u8(..14);
}

/// A, X and the top of the stack are an index into the table of open files.
pub fn file_index(scene: &mut Scene) {
    for number in 1..=4 {
        scene.call(SETLFS, [number, number % 2 * 3, number]);
        scene.call(OPEN, [0; 3]);
    }
    let index = scene.random.u8(..4);
    [scene.registers.a, scene.registers.x] = [index; 2];
    scene.pushed.fill(index);
}

/// The input or output channel is the screen or the drive's command channel.
fn channel(scene: &mut Scene, select: u16) {
    screen(scene);
    let device = scene.pick(&[3, DRIVE]);
    scene.call(SETLFS, [1, device, 15]);
    scene.call(OPEN, [0; 3]);
    scene.call(select, [0, 1, 0]);
}

pub fn input_channel(scene: &mut Scene) {
    typed_line(scene);
    channel(scene, CHKIN);
}

/// A is the input device.
pub fn input_device(scene: &mut Scene) {
    input_channel(scene);
    scene.registers.a = scene.rig.machine.ram()[0x99];
}

pub fn output_channel(scene: &mut Scene) {
    channel(scene, CHKOUT);
}

/// A is the output device, with the flags of comparing it with the screen.
pub fn output_device(scene: &mut Scene) {
    listening(scene);
    scene.registers.a = DRIVE;
    scene.registers.p |= CARRY;
}

/// A is a device on the serial bus, or a command to it.
pub fn device(scene: &mut Scene) {
    scene.registers.a = scene.pick(&[DRIVE, ABSENT_DEVICE]);
}

pub fn listen_command(scene: &mut Scene) {
    device(scene);
    scene.registers.a |= 0x20;
}

/// LISTEN has been sent, and A and the byte to send are the command channel.
pub fn addressed_listener(scene: &mut Scene) {
    device(scene);
    scene.call(LISTEN, [scene.registers.a, 0, 0]);
    scene.registers.a = COMMAND_CHANNEL;
    scene.poke(0x95, &[COMMAND_CHANNEL]);
}

pub fn listening(scene: &mut Scene) {
    addressed_listener(scene);
    scene.call(SECOND, [COMMAND_CHANNEL, 0, 0]);
    for _ in 0..scene.random.u8(..3) {
        scene.call(CIOUT, [b'I', 0, 0]);
    }
}

pub fn addressed_talker(scene: &mut Scene) {
    scene.call(TALK, [DRIVE, 0, 0]);
    scene.registers.a = COMMAND_CHANNEL;
}

pub fn talker_with_channel(scene: &mut Scene) {
    addressed_talker(scene);
    scene.poke(0x95, &[COMMAND_CHANNEL]);
    scene.call(0xED36, [0; 3]);
}

/// The drive is sending its status, and may be at its last byte.
pub fn talking(scene: &mut Scene) {
    addressed_talker(scene);
    scene.call(TKSA, [COMMAND_CHANNEL, 0, 0]);
}

/// The serial port's outputs hold anything but ATN.
pub fn bus_lines(scene: &mut Scene) {
    let lines = scene.random.u8(..) & 0x37;
    scene.poke(0xDD00, &[lines]);
}

pub fn serial_file(scene: &mut Scene) {
    named_file(scene);
    choose_file(scene, &[DRIVE, DRIVE, ABSENT_DEVICE]);
}

/// The same, for a routine that returns from its caller too.
pub fn serial_file_deeper(scene: &mut Scene) {
    serial_file(scene);
    add_caller(scene);
}

fn add_caller(scene: &mut Scene) {
    scene.pushed = (RETURNED - 1).to_be_bytes().into();
}

/// A transfer of 20 bytes, in the registers and in the variables.
fn span(scene: &mut Scene) {
    let data = scene.random_bytes(20);
    scene.poke(DATA, &data);
    let [start, end] = [DATA, DATA + 20].map(u16::to_le_bytes);
    for (pointer, value) in [(0xFB, start), (0xC1, start), (0xC3, start), (0xAE, end)] {
        scene.poke(pointer, &value);
    }
    [scene.registers.x, scene.registers.y] = end;
    scene.registers.a = 0xFB;
}

fn serial_transfer(scene: &mut Scene) {
    serial_file(scene);
    span(scene);
    if scene.random.u8(..4) == 0 {
        hold_stop(scene);
    }
}

/// Mostly a drive, but now and then a device that holds no files.
fn perhaps_other_device(scene: &mut Scene) {
    if scene.random.u8(..4) == 0 {
        choose_file(scene, &[0, 2, 3]);
    }
}

/// The file is new, or has no name.
pub fn serial_save(scene: &mut Scene) {
    serial_transfer(scene);
    scene.poke(NAME, b"N");
}

pub fn save(scene: &mut Scene) {
    serial_save(scene);
    perhaps_other_device(scene);
}

pub fn serial_load(scene: &mut Scene) {
    serial_transfer(scene);
    scene.registers.a = scene.random.u8(..2);
}

/// A is the device, and X the secondary address.
pub fn named_serial_load(scene: &mut Scene) {
    serial_transfer(scene);
    let name: &[u8] = scene.pick(&[&b"FILE"[..], b"OTHER"]);
    name_file(scene, name);
    let ram = scene.rig.machine.ram();
    [scene.registers.a, scene.registers.x] = [ram[0xBA], ram[0xB9]];
}

pub fn load(scene: &mut Scene) {
    serial_load(scene);
    perhaps_other_device(scene);
}

/// The drive has sent the address of its file.
pub fn loading(scene: &mut Scene) {
    span(scene);
    name_file(scene, b"FILE");
    scene.call(SETLFS, [1, DRIVE, 0]);
    scene.call(OPEN, [0; 3]);
    scene.call(CHKIN, [0, 1, 0]);
}

/// Driving the sense line low looks the same as a key on the datasette.
fn press_play(scene: &mut Scene) {
    scene.poke(0x00, &[0x3F, 0x27]);
}

/// RUN/STOP is down, and perhaps a key on the datasette; A is the device.
pub fn stopped_tape(scene: &mut Scene) {
    named_file(scene);
    span(scene);
    choose_file(scene, &[1]);
    if scene.random.bool() {
        press_play(scene);
    }
    hold_stop(scene);
    scene.registers.a = 1;
}

/// The same, with a program's header in the tape buffer and carry set.
pub fn found_header(scene: &mut Scene) {
    stopped_tape(scene);
    scene.poke(0x033C, &[3, 0x00, 0xC2, 0x80, 0xC3]);
    scene.registers.p |= CARRY;
}

/// As [`stopped_tape`], one call deeper.
pub fn stopped_transfer(scene: &mut Scene) {
    stopped_tape(scene);
    add_caller(scene);
}

/// The datasette records; A is the device, and the type of a header.
pub fn recording(scene: &mut Scene) {
    named_file(scene);
    span(scene);
    choose_file(scene, &[1]);
    press_play(scene);
    scene.poke(0xAB, &[1]);
    scene.registers.a = 1;
}

/// The tape buffer is partly used, and carry is set.
pub fn tape_buffer(scene: &mut Scene) {
    let data = scene.random_bytes(192);
    scene.poke(0x033C, &data);
    scene.registers.p |= CARRY;
    let index = scene.random.u8(..191);
    scene.poke(0xA6, &[index]);
}

pub fn saved_irq(scene: &mut Scene) {
    press_play(scene);
    let vector = scene.pick(&[0xEA34_u16, 0x0034]);
    scene.poke(0x029F, &vector.to_le_bytes());
}

/// The same, with Z set.
pub fn last_tape_irq(scene: &mut Scene) {
    saved_irq(scene);
    scene.registers.p |= ZERO;
}

/// X picks the interrupt for recording, the usual one, or that for reading.
pub fn tape_handler(scene: &mut Scene) {
    scene.registers.x = scene.pick(&[8, 12, 14]);
}

/// The interrupt's vector is back as it was saved.
pub fn finished_transfer(scene: &mut Scene) {
    scene.poke(0x029F, &0xEA31_u16.to_le_bytes());
}

/// A tape saver is somewhere in a byte, and in a pulse.
pub fn saver(scene: &mut Scene) {
    scene.randomise([0x9B, 0xA3, 0xA4, 0xA8, 0xA9, 0xBD]);
    let port = scene.pick(&[0x37, 0x3F]);
    scene.poke(0x01, &[port]);
}

pub fn zero_in_a(scene: &mut Scene) {
    scene.registers.a = 0;
}

/// X and Y are the same row.
pub fn row_in_x_and_y(scene: &mut Scene) {
    position(scene);
    scene.registers.y = scene.registers.x;
}

/// A is a code that locks the font's case, or no control code.
pub fn case_code(scene: &mut Scene) {
    screen(scene);
    scene.registers.a = scene.pick(&[8, 9, b'A']);
}

/// A is a key, which a typed line follows.
pub fn key_before_line(scene: &mut Scene) {
    typed_line(scene);
    scene.registers.a = scene.pick(&[b'\r', b'B', 0x83, 0xDE]);
}

pub fn line_being_read(scene: &mut Scene) {
    typed_line(scene);
    scene.call(CHRIN, [0; 3]);
}

fn with_current_file(scene: &mut Scene, devices: &[u8]) {
    let (device, secondary) = (scene.pick(devices), scene.pick(&[0x6F, 0x6F, 0xFF]));
    scene.call(SETLFS, [1, device, secondary]);
    scene.registers.a = device;
    scene.registers.p = INTERRUPT_DISABLE | if device == 0 { ZERO } else { 0 };
}

/// A is the current file's device, with the flags of loading it.
pub fn current_file(scene: &mut Scene) {
    with_current_file(scene, &[0, 3, DRIVE]);
}

pub fn current_serial_file(scene: &mut Scene) {
    with_current_file(scene, &[DRIVE]);
}

/// The drive waits for a new file's bytes, and Y is 0.
pub fn saving(scene: &mut Scene) {
    span(scene);
    scene.poke(0xAC, &DATA.to_le_bytes());
    name_file(scene, b"NEW");
    scene.call(SETLFS, [1, DRIVE, 1]);
    scene.call(OPEN, [0; 3]);
    scene.call(CHKOUT, [0, 1, 0]);
    scene.registers.y = 0;
}

/// A is the tape, as the output device.
pub fn tape_byte(scene: &mut Scene) {
    tape_buffer(scene);
    scene.registers.a = 1;
}

/// As [`found_header`], with what looking for it has left in X, the flags and the status.
pub fn judged_header(scene: &mut Scene) {
    found_header(scene);
    scene.registers.x = scene.pick(&[1, 3]);
    scene.registers.p = INTERRUPT_DISABLE | scene.pick(&[0, 0, 0, CARRY, CARRY | ZERO]);
    let status = scene.pick(&[0, 0, 0x10]);
    scene.poke(0x90, &[status]);
}

/// A and X are the interrupt and its handler, for reading or for recording.
pub fn chosen_transfer(scene: &mut Scene) {
    [scene.registers.a, scene.registers.x] = if scene.random.bool() {
        stopped_tape(scene);
        [0x90, 14]
    } else {
        recording(scene);
        [0x82, 8]
    };
}

pub fn modifiers_in_a(scene: &mut Scene) {
    held_keys(scene);
    scene.registers.a = scene.rig.machine.ram()[0x028D];
}

/// Y is a message, and an error's number is on the stack.
pub fn error_message(scene: &mut Scene) {
    message(scene);
    scene.pushed = vec![scene.random.u8(..10)];
}
