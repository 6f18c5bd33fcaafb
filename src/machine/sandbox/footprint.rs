//! What a program did in a trial. It is kept as sets, so that a small shift in time makes no difference.

use zerocopy::FromZeros;

/// Of 16-bit numbers, or of fewer.
#[derive(FromZeros)]
struct Set<const WORDS: usize = 1024>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    #[inline(always)]
    fn insert(&mut self, member: u16) {
        self.0[usize::from(member / 64)] |= 1 << (member % 64);
    }

    fn count_beyond(&self, other: &Self) -> u32 {
        let words = self.0.iter().zip(&other.0).map(|(own, other)| own & !other);
        words.filter(|&it| it != 0).map(u64::count_ones).sum()
    }
}

#[derive(FromZeros)]
pub struct Footprint {
    run: Set,
    /// Hashes of an address and its value.
    shown: Set,
    /// For each sprite, the values of its X, and 256 plus those of its Y.
    places: [Set<8>; 8],
}

/// How much of one footprint another lacks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Novelty {
    /// Instructions, apart from the KERNAL's.
    pub run: u32,
    /// Values written to where they are seen or heard.
    pub shown: u32,
    /// A bit for each sprite that has been somewhere else.
    pub sprites: u8,
}

impl Footprint {
    #[inline(always)]
    pub(super) fn note_run(&mut self, pc: u16) {
        self.run.insert(pc);
    }

    /// From an address that 64 divides.
    pub(super) fn forget_run_from(&mut self, address: u16) {
        self.run.0[usize::from(address / 64)..].fill(0);
    }

    pub(super) fn note_shown(&mut self, address: u16, value: u8) {
        (self.shown).insert(address ^ u16::from(value).wrapping_mul(0x9E37));
        if let [register @ ..0x10, 0xD0] = address.to_le_bytes() {
            let place = u16::from_le_bytes([value, register % 2]);
            self.places[usize::from(register / 2)].insert(place);
        }
    }

    #[must_use]
    pub fn beyond(&self, other: &Self) -> Novelty {
        let places = self.places.iter().zip(&other.places);
        let moved = places.map(|(own, other)| u8::from(own.count_beyond(other) > 0));
        Novelty {
            run: self.run.count_beyond(&other.run),
            shown: self.shown.count_beyond(&other.shown),
            sprites: moved.rfold(0, |sprites, moved| sprites << 1 | moved),
        }
    }
}
