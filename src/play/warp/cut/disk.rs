//! Cuts the middle out of a LOAD from disk.
//!
//! The KERNAL and the DOS really open the file, pass its first and last blocks and close it, so both
//! end up as they would have. Only a link in the drive's buffer is changed, to lead past the blocks
//! in between. Once the drive has followed it, those go straight from the disk into memory.

use zerocopy::little_endian::U16;
use zerocopy::{FromZeros, Immutable, IntoBytes};

use crate::machine::Machine;
use crate::media::disk::{BLOCK_SIZE, Block, Disk, FileType};
use crate::play::kernal;
use crate::play::library::FIRST_UNIT;
use crate::play::warp::Countdown;

type Contents = [u8; BLOCK_SIZE];
/// A track and a sector. Track 0 leads nowhere.
type Link = [u8; LINK_SIZE];

const LINK_SIZE: usize = 2;
const PAYLOAD: usize = BLOCK_SIZE - LINK_SIZE;
const ADDRESS_SIZE: usize = 2;
/// Commodore's DOS takes turns between two buffers, and some programs look for code in them.
const BUFFERS_IN_TURN: usize = 2;

/// A file of fewer blocks only gets warp. That is soon over, and a demo that boots from it
/// then runs cycle for cycle as it does in real time.
const LONGEST_BOOT_FILE: usize = 32;

/// A search reads the whole file. After one that has found the block, the next can wait.
const FRAMES_BETWEEN_SEARCHES: u8 = 10;
const FRAMES_AFTER_FINDING: u8 = 200;
/// A LOAD that is not seen for longer has been stopped.
const FRAMES_UNSEEN: u8 = 3;

#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub struct DiskCut {
    /// The link that was changed, and what it was changed to.
    skipped: Link,
    landing: Link,
    /// Where the first skipped block belongs.
    address: U16,
    in_load: Countdown,
    resting: Countdown,
}

fn link(contents: &Contents) -> Link {
    [contents[0], contents[1]]
}

fn block([track, sector]: Link) -> Block {
    Block { track, sector }
}

fn disk(machine: &Machine) -> Option<&Disk> {
    machine.disk(FIRST_UNIT)
}

fn chain(machine: &Machine, start: Link) -> Vec<Contents> {
    disk(machine).map_or_else(Vec::new, |disk| disk.chain(block(start)))
}

fn has_in_buffer(machine: &Machine, contents: &Contents) -> bool {
    machine.drive_buffers(FIRST_UNIT).contains(contents)
}

fn is_buffered(machine: &Machine, link: Link) -> bool {
    let contents = disk(machine).and_then(|disk| disk.block(block(link)).ok());
    contents.is_some_and(|contents| has_in_buffer(machine, &contents))
}

fn pointer(machine: &Machine) -> usize {
    kernal::word(machine.ram(), kernal::END_ADDRESS).into()
}

impl DiskCut {
    pub fn begun(skipped: Link, landing: Link, address: U16) -> Self {
        Self {
            skipped,
            landing,
            address,
            in_load: Countdown(FRAMES_UNSEEN),
            resting: Countdown(0),
        }
    }

    /// A cut that has been begun is finished whatever `may_begin` says.
    pub fn advance(&mut self, machine: &mut Machine, may_begin: bool) {
        let is_begun = self.skipped[0] != 0;
        let in_load = (is_begun || may_begin) && kernal::is_in(machine, &kernal::SERIAL_LOAD_LOOP);
        self.in_load.count(in_load, FRAMES_UNSEEN);
        self.resting.count(false, 0);
        if !self.in_load.is_running() {
            self.resting = Countdown(0);
            self.skipped = [0; _];
        } else if in_load && is_begun {
            self.follow_drive(machine);
        } else if in_load && !self.resting.is_running() && kernal::is_plain_load(machine) {
            self.resting = Countdown(FRAMES_BETWEEN_SEARCHES);
            if let Some((blocks, next_address)) = blocks_to_come(machine) {
                self.resting = Countdown(FRAMES_AFTER_FINDING);
                self.divert(machine, &blocks, next_address);
            }
        }
    }

    /// Changes the link of the latest block that the drive has read, from the first of `blocks` on.
    fn divert(&mut self, machine: &mut Machine, blocks: &[Contents], address: usize) {
        self.skipped = [0; _];
        let [contents, chain @ ..] = blocks else {
            return;
        };
        let is_read = |next: &&Contents| has_in_buffer(machine, next);
        let (read, rest) = chain.split_at(chain.iter().take_while(is_read).count());
        let (contents, address) = (
            *read.last().unwrap_or(contents),
            address + read.len() * PAYLOAD,
        );
        let room = (kernal::plain_memory_from(machine, address) / PAYLOAD).saturating_sub(1);
        let count = rest.len().saturating_sub(BUFFERS_IN_TURN).min(room);
        let count = count - count % BUFFERS_IN_TURN;
        if count == 0 || chain.len() < LONGEST_BOOT_FILE {
            return;
        }
        self.skipped = link(&contents);
        self.landing = link(&rest[count - 1]);
        self.address = u16::try_from(address).unwrap_or_default().into();
        for buffer in machine.drive_buffers_mut(FIRST_UNIT) {
            if *buffer == contents {
                buffer[..LINK_SIZE].copy_from_slice(&self.landing);
            }
        }
    }

    fn follow_drive(&mut self, machine: &mut Machine) {
        let address = usize::from(self.address);
        // A DOS that reads ahead may have taken the link before it was changed.
        if is_buffered(machine, self.skipped) {
            self.divert(machine, &chain(machine, self.skipped), address + PAYLOAD);
        } else if pointer(machine) > address {
            if is_buffered(machine, self.landing) {
                self.fill_in(machine, address);
            }
            self.skipped = [0; _];
        }
    }

    /// The landing block's first bytes have gone where the skipped ones belong, so it is stored too.
    fn fill_in(self, machine: &mut Machine, address: usize) {
        let chain = chain(machine, self.skipped);
        let Some(last_skipped) = chain.iter().position(|it| link(it) == self.landing) else {
            return;
        };
        let count = last_skipped + 1;
        let [low, high, ..] = (pointer(machine) + count * PAYLOAD).to_le_bytes();
        let ram = machine.ram_mut();
        for (place, contents) in ram[address..]
            .chunks_exact_mut(PAYLOAD)
            .zip(&chain)
            .take(count + 1)
        {
            place.copy_from_slice(&contents[LINK_SIZE..]);
        }
        kernal::set_word(ram, kernal::END_ADDRESS, u16::from_le_bytes([low, high]));
    }
}

/// The blocks of the file that LOAD has named from the one that the drive is sending, and the address
/// of the next. It is in a buffer, lies at this place of the file, and begins with what has arrived.
fn blocks_to_come(machine: &Machine) -> Option<(Vec<Contents>, usize)> {
    let (ram, pointer, disk) = (machine.ram(), pointer(machine), disk(machine)?);
    let mut entries = disk.directory()?.entries.into_iter();
    let file = entries
        .find(|it| it.file_type == FileType::Prg && it.matches(kernal::file_name(machine)))?;
    let mut chain = disk.chain(file.start);
    let starts = [
        kernal::word(chain.first()?, LINK_SIZE),
        kernal::word(ram, kernal::LOAD_ADDRESS),
    ];
    let mut candidates = starts.into_iter().filter_map(|start| {
        let received = pointer.checked_sub(start.into())?;
        let offset = ADDRESS_SIZE + received;
        let (index, sent) = (offset / PAYLOAD, offset % PAYLOAD);
        let (contents, stored) = (chain.get(index)?, sent.min(received));
        let is_it = contents[..LINK_SIZE + sent].ends_with(&ram[pointer - stored..pointer])
            && has_in_buffer(machine, contents);
        is_it.then_some((index, pointer + PAYLOAD - sent))
    });
    let first @ (index, next_address) = candidates.next()?;
    let is_certain = candidates.all(|other| other == first);
    is_certain.then(|| (chain.split_off(index), next_address))
}
