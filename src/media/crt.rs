//! Cartridge images: a header, then a packet for each ROM chip or bank.

use thiserror::Error;
use zerocopy::big_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout};

pub(super) const SIGNATURE: &[u8] = b"C64 CARTRIDGE";
const PACKET_SIGNATURE: &[u8] = b"CHIP";
/// A packet that only says that the board has RAM.
const RAM_PACKET: u16 = 1;

/// At $8004, this makes the KERNAL start the cartridge.
const AUTOSTART_SIGNATURE: &[u8] = b"\xc3\xc2\xcd80";
/// The size of ROML and of ROMH.
pub const BANK: usize = 0x2000;
const SMALLEST_ROM: usize = 0x800;

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Header {
    signature: [u8; 16],
    length: U32,
    version: U16,
    hardware: U16,
    exrom: u8,
    game: u8,
    revision: u8,
    reserved: [u8; 5],
    name: [u8; 32],
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct PacketHeader {
    signature: [u8; 4],
    length: U32,
    kind: U16,
    bank: U16,
    address: U16,
    size: U16,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Error {
    #[error("it is not a C64 cartridge image")]
    NotACartridge,
    #[error("the cartridge image is cut short")]
    CutShort,
    #[error("the cartridge image holds no ROM")]
    Empty,
    #[error("a dump of {0} KiB does not say how its banks are switched: it needs a .crt header")]
    BankedDump(usize),
}

/// Whether the KERNAL would start this ROM at $8000.
#[must_use]
pub fn autostarts(rom: &[u8]) -> bool {
    rom.get(4..)
        .is_some_and(|it| it.starts_with(AUTOSTART_SIGNATURE))
}

pub(super) fn is_autostarting_dump(bytes: &[u8]) -> bool {
    bytes.len().is_multiple_of(SMALLEST_ROM) && autostarts(bytes)
}

/// The ROM in a dump, which may have a load address before it.
fn rom_of(dump: &[u8]) -> Option<&[u8]> {
    let extra = dump.len() % SMALLEST_ROM;
    (matches!(extra, 0 | 2) && dump.len() > extra).then(|| &dump[extra..])
}

/// Whether a C64 would start the cartridge, or it is too large to tell.
pub(super) fn may_be_dump(bytes: &[u8]) -> bool {
    Crt::of_dump(bytes) != Err(Error::NotACartridge)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chip {
    pub bank: u16,
    pub address: u16,
    pub data: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crt {
    /// The number of the board's type.
    pub hardware: u16,
    /// Which variant of that type.
    pub revision: u8,
    /// Whether the header says that the board pulls EXROM at power-on. It is often wrong.
    pub exrom: bool,
    /// The same for GAME.
    pub game: bool,
    pub chips: Vec<Chip>,
}

impl Crt {
    /// One more than the highest bank that has a chip.
    #[must_use]
    pub fn banks(&self) -> usize {
        self.chips
            .iter()
            .map(|chip| usize::from(chip.bank) + 1)
            .max()
            .unwrap_or(0)
    }

    /// A plain cartridge of a ROM with no header, wired in the way that makes it start.
    ///
    /// # Errors
    ///
    /// If there is no such way.
    pub fn of_dump(dump: &[u8]) -> Result<Self, Error> {
        let rom = rom_of(dump).ok_or(Error::NotACartridge)?;
        let word = |at: usize| Some(u16::from_le_bytes(*rom.get(at..)?.first_chunk()?));
        if rom.len() > 2 * BANK {
            let has_start = rom.chunks(BANK).any(autostarts);
            return Err(if has_start {
                Error::BankedDump(rom.len() >> 10)
            } else {
                Error::NotACartridge
            });
        }
        let (low, high) = rom.split_at(rom.len().min(BANK));
        let chips = if autostarts(low) {
            [(0x8000, low), (0xA000, high)]
        } else if autostarts(high) {
            [(0x8000, high), (0xA000, low)]
        } else if rom.len().is_power_of_two() && matches!(word(rom.len() - 4), Some(0xE000..0xFFFA))
        {
            // In Ultimax mode the reset vector is the cartridge's.
            let (low, high) = rom.split_at(rom.len().saturating_sub(BANK));
            [(0x8000, low), (0xE000, high)]
        } else if matches!(word(BANK), Some(0x8000..0xC000)) {
            // ROMH takes BASIC's place, and has its cold start.
            [(0x8000, low), (0xA000, high)]
        } else {
            return Err(Error::NotACartridge);
        };
        let chips = chips.into_iter().filter(|(_, data)| !data.is_empty());
        let chips = chips.map(|(address, data)| Chip {
            bank: 0,
            address,
            data: data.to_vec(),
        });
        Ok(Self {
            hardware: 0,
            revision: 0,
            exrom: true,
            game: false,
            chips: chips.collect(),
        })
    }

    /// Reads an image. The lengths of header and packets are so often wrong that packets are found
    /// by their signature instead, which also passes over padding.
    ///
    /// # Errors
    ///
    /// If it is no cartridge image, or some of its ROM is missing.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        if !bytes.starts_with(SIGNATURE) {
            return Err(Error::NotACartridge);
        }
        let (header, mut rest) = Header::ref_from_prefix(bytes).map_err(|_| Error::CutShort)?;
        let mut chips = Vec::new();
        while let Some(start) = rest
            .windows(PACKET_SIGNATURE.len())
            .position(|window| window == PACKET_SIGNATURE)
        {
            let (packet, body) =
                PacketHeader::ref_from_prefix(&rest[start..]).map_err(|_| Error::CutShort)?;
            rest = body;
            if packet.kind == RAM_PACKET && packet.length.get() as usize <= size_of_val(packet) {
                continue;
            }
            let data = rest
                .split_off(..usize::from(packet.size.get()))
                .ok_or(Error::CutShort)?;
            if !data.is_empty() {
                chips.push(Chip {
                    bank: packet.bank.get(),
                    address: packet.address.get(),
                    data: data.to_vec(),
                });
            }
        }
        if chips.is_empty() {
            return Err(Error::Empty);
        }
        Ok(Self {
            hardware: header.hardware.get(),
            revision: header.revision,
            exrom: header.exrom == 0,
            game: header.game == 0,
            chips,
        })
    }
}

/// What a type of board is called.
#[must_use]
pub fn hardware_name(hardware: u16) -> &'static str {
    include_str!("crt_types.txt")
        .lines()
        .filter_map(|line| line.split_once(' '))
        .find(|(number, _)| number.parse() == Ok(hardware))
        .map_or("unknown", |(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image(header_length: u8, packet_length: u16) -> Vec<u8> {
        let mut bytes = b"C64 CARTRIDGE   \0\0\0".to_vec();
        bytes.extend([header_length, 1, 0, 0, 19, 0, 1]);
        bytes.resize(0x40, 0);
        for bank in 0..2 {
            bytes.extend(b"CHIP\0\0");
            bytes.extend(packet_length.to_be_bytes());
            bytes.extend([0, 0, 0, bank, 0x80, 0, 0x20, 0]);
            bytes.extend(b"CHIP".repeat(0x800));
        }
        bytes
    }

    #[test]
    fn a_clean_image_gives_its_type_lines_and_chips() {
        let crt = Crt::parse(&image(0x40, 0x2010)).unwrap();
        assert_eq!((crt.hardware, crt.exrom, crt.game), (19, true, false));
        let chips = crt.chips.iter().map(|c| (c.bank, c.address, c.data.len()));
        assert!(chips.eq([(0, 0x8000, 0x2000), (1, 0x8000, 0x2000)]));
    }

    #[test]
    fn wrong_lengths_and_padding_change_nothing() {
        let clean = Crt::parse(&image(0x40, 0x2010));
        assert_eq!(Crt::parse(&image(0x20, 0x2010)), clean);
        assert_eq!(Crt::parse(&image(0x40, 0x2000)), clean);
        let padded = [image(0x40, 0x2010), vec![0x1a; 77]].concat();
        assert_eq!(Crt::parse(&padded), clean);
    }

    #[test]
    fn a_dump_is_wired_so_that_it_starts() {
        let wiring = |size: usize, at: usize, bytes: &[u8]| {
            let mut rom = vec![0xFF; size];
            rom[at..][..bytes.len()].copy_from_slice(bytes);
            let chips = Crt::of_dump(&rom)?.chips.into_iter();
            Ok(chips
                .map(|it| (it.address, it.data.len()))
                .collect::<Vec<_>>())
        };
        let both = vec![(0x8000, BANK), (0xA000, BANK)];
        assert_eq!(
            wiring(0x1000, 4, AUTOSTART_SIGNATURE),
            Ok(vec![(0x8000, 0x1000)])
        );
        assert_eq!(wiring(0x4002, 6, AUTOSTART_SIGNATURE), Ok(both.clone()));
        assert_eq!(wiring(0x4000, BANK, &[0x09, 0xA0]), Ok(both));
        assert_eq!(
            wiring(0x1000, 0xFFC, &[0, 0xF0]),
            Ok(vec![(0xE000, 0x1000)])
        );
        assert_eq!(
            wiring(0x4000, 0x3FFC, &[0, 0xE0]),
            Ok(vec![(0x8000, BANK), (0xE000, BANK)])
        );
        assert_eq!(wiring(0x2000, 0, &[]), Err(Error::NotACartridge));
        assert_eq!(
            wiring(0x8000, 4, AUTOSTART_SIGNATURE),
            Err(Error::BankedDump(32))
        );
    }

    #[test]
    fn a_broken_image_is_refused_with_its_cause() {
        let bytes = image(0x40, 0x2010);
        assert_eq!(Crt::parse(&bytes[1..]), Err(Error::NotACartridge));
        assert_eq!(Crt::parse(&bytes[..0x30]), Err(Error::CutShort));
        assert_eq!(Crt::parse(&bytes[..0x40]), Err(Error::Empty));
        assert_eq!(Crt::parse(&bytes[..0x3000]), Err(Error::CutShort));
    }
}
