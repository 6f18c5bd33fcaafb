//! Cheats as magazines printed them: `POKE 1234,173`, several to a code.

use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::kernal;
use crate::machine::Machine;
use crate::state::{Part, Tag};

const MOST_POKES: usize = 64;
/// An unpacker works from the zero page, the stack or the screen, below the program that it makes.
const PROGRAM_START: u16 = 0x0800;
/// Time enough for a program that has just started to get to its unpacker.
const WAIT_FRAMES: u8 = 100;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("it is not like POKE 1234,173")]
    NoPoke,
    #[error("{0} is above {1}")]
    TooLarge(u32, u16),
    #[error("no more than {MOST_POKES} pokes can be on together")]
    TooMany,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub(super) struct Poke {
    address: U16,
    value: u8,
}

/// Takes decimal and `$` or `0x` for hexadecimal, with any signs between the numbers. The SYS that
/// restarted a game after its pokes is not needed, and passed over.
fn parse(code: &str) -> Result<Vec<Poke>, Error> {
    let code = code
        .to_ascii_lowercase()
        .replace("poke", " ")
        .replace("sys", " sys ");
    let words = code.split(|it: char| !it.is_alphanumeric() && !"$-".contains(it));
    let mut words = words.filter(|word| !matches!(*word, "" | "-" | "run"));
    let number = |word: Option<&str>| {
        let word = word.ok_or(Error::NoPoke)?;
        let hexadecimal = word.strip_prefix('$').or(word.strip_prefix("0x"));
        let number = hexadecimal.map_or(word.parse(), |digits| u32::from_str_radix(digits, 16));
        number.map_err(|_| Error::NoPoke)
    };
    let mut pokes = Vec::new();
    while let Some(first) = words.next() {
        let value = number(words.next())?;
        if first != "sys" {
            let address = number(Some(first))?;
            let address = u16::try_from(address).map_err(|_| Error::TooLarge(address, u16::MAX))?;
            pokes.push(Poke {
                address: address.into(),
                value: value
                    .try_into()
                    .map_err(|_| Error::TooLarge(value, u8::MAX.into()))?,
            });
        }
    }
    (!pokes.is_empty()).then_some(pokes).ok_or(Error::NoPoke)
}

/// The frontend's cheats that are switched on, each with its number there.
#[derive(Default)]
pub(super) struct CheatList(Vec<(u32, Poke)>);

impl CheatList {
    pub fn set(&mut self, number: u32, code: Option<&str>) -> Result<(), Error> {
        self.0.retain(|&(cheat, _)| cheat != number);
        let pokes = code.map_or(Ok(Vec::new()), parse)?;
        if self.0.len() + pokes.len() > MOST_POKES {
            return Err(Error::TooMany);
        }
        self.0.extend(pokes.into_iter().map(|poke| (number, poke)));
        Ok(())
    }

    fn pokes(&self) -> impl Iterator<Item = Poke> {
        self.0.iter().map(|&(_, poke)| poke)
    }
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Fields))]
#[repr(C)]
pub(super) struct Patch {
    poke: Poke,
    /// What the poke last replaced, or its own value if it has replaced nothing.
    original: u8,
}

/// The pokes that the machine gets before each frame.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub(super) struct Cheats {
    count: u8,
    /// A poke into a program that is still packed would spoil all of it.
    frames_to_wait: u8,
    patches: [Patch; MOST_POKES],
}

fn is_unpacking(machine: &Machine) -> bool {
    machine.registers().pc < PROGRAM_START && kernal::masks_irq(machine)
}

/// Writes as BASIC would, whatever the game has banked in, and returns what it has replaced.
fn replace(machine: &mut Machine, address: U16, value: u8) -> Option<u8> {
    let address = address.get();
    let (old, new) = if matches!(address, 0..=1 | 0xD000..=0xDFFF) {
        let old = machine.peek(address);
        machine.poke(address, value);
        // A register need not read back all its bits.
        (old, machine.peek(address))
    } else {
        (
            std::mem::replace(&mut machine.ram_mut()[usize::from(address)], value),
            value,
        )
    };
    (old != new).then_some(old)
}

impl Part for Cheats {
    const TAG: Tag = *b"POKE";
}

impl Cheats {
    pub fn none() -> Self {
        Self::new_zeroed()
    }

    fn patches(&mut self) -> &mut [Patch] {
        &mut self.patches[..MOST_POKES.min(self.count.into())]
    }

    /// The same cheats, for a machine that starts afresh.
    pub fn settled(mut self) -> Self {
        self.frames_to_wait = 0;
        for patch in self.patches() {
            patch.original = patch.poke.value;
        }
        self
    }

    /// Takes back the old pokes, where the program has not written over them, and takes on the new.
    pub fn set_list(&mut self, list: &CheatList, machine: &mut Machine) {
        if self
            .patches()
            .iter()
            .map(|patch| patch.poke)
            .eq(list.pokes())
        {
            return;
        }
        for &Patch { poke, original } in self.patches().iter().rev() {
            let own = replace(machine, poke.address, poke.value);
            replace(machine, poke.address, own.unwrap_or(original));
        }
        *self = Self::none();
        for (patch, poke) in self.patches.iter_mut().zip(list.pokes()) {
            (patch.poke, patch.original) = (poke, poke.value);
            self.count += 1;
        }
    }

    /// A program that reads a joystick is ready.
    pub fn watch_program(&mut self, machine: &Machine, is_loading: bool, reads_stick: bool) {
        self.frames_to_wait = if reads_stick || self.count == 0 {
            0
        } else if is_loading || is_unpacking(machine) {
            WAIT_FRAMES
        } else {
            self.frames_to_wait.saturating_sub(1)
        };
    }

    pub fn apply(&mut self, machine: &mut Machine) {
        if self.frames_to_wait == 0 {
            for Patch { poke, original } in self.patches() {
                *original = replace(machine, poke.address, poke.value).unwrap_or(*original);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(code: &str) -> Result<Vec<(u16, u8)>, Error> {
        Ok(parse(code)?
            .iter()
            .map(|it| (it.address.get(), it.value))
            .collect())
    }

    #[test]
    fn codes_are_read_as_players_find_them() {
        for code in [
            "POKE 1234,173:POKE 49152,0",
            "poke1234,173+poke49152,0",
            " Poke 1234, 173; 49152, 0\r\n",
            "1234,173 49152,0",
            "POKE $04D2,$AD - POKE 0xC000,0",
            "POKE 1234,173:POKE 49152,0:SYS2064",
            "POKE 1234,173\nPOKE 49152,0\nRUN",
        ] {
            assert_eq!(pairs(code), Ok(vec![(1234, 173), (49152, 0)]), "{code}");
        }
    }

    #[test]
    fn a_code_with_any_fault_is_refused_whole() {
        for code in [
            "",
            "POKE 1234",
            "POKE 1,2:POKE 3",
            "POKE 1234,X",
            "POKE 1234,-1",
            "SYS 2064",
        ] {
            assert_eq!(pairs(code), Err(Error::NoPoke), "{code}");
        }
        assert_eq!(pairs("POKE 65536,1"), Err(Error::TooLarge(65536, 65535)));
        assert_eq!(pairs("POKE 1,256"), Err(Error::TooLarge(256, 255)));
    }
}
