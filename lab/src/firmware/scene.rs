//! The start of every case.

use breadbin::chips::mos6502::Registers;
use breadbin::machine::{Roms, Standard};
use fastrand::Rng;

use crate::firmware::jump_table::CHROUT;
use crate::firmware::rig::{Rig, Snapshot};

pub const INTERRUPT_DISABLE: u8 = 0x04;
const STACK_TOP: u8 = 0xF0;

pub type Boot = fn(&Roms, Standard) -> Rig;

/// A machine of each standard, and its state to go back to.
pub struct Stage([(Rig, Snapshot); 2]);

impl Stage {
    pub fn new(roms: &Roms, boot: Boot) -> Self {
        Self([Standard::Pal, Standard::Ntsc].map(|standard| {
            let rig = boot(roms, standard);
            let start = rig.snapshot();
            (rig, start)
        }))
    }

    pub fn scene(&mut self, seed: u64) -> Scene<'_> {
        let (rig, start) = &mut self.0[usize::from(seed % 2 == 1)];
        rig.restore(start);
        Scene {
            rig,
            random: Rng::with_seed(seed),
            registers: Registers {
                s: STACK_TOP,
                p: INTERRUPT_DISABLE,
                ..Registers::default()
            },
            pushed: Vec::new(),
        }
    }
}

pub struct Scene<'stage> {
    pub rig: &'stage mut Rig,
    pub random: Rng,
    /// What the routine under test is entered with.
    pub registers: Registers,
    pub pushed: Vec<u8>,
}

impl Scene<'_> {
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..).zip(bytes) {
            self.rig.machine.poke(address, byte);
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        let count = u8::try_from(choices.len()).expect("the choices are few");
        choices[usize::from(self.random.u8(..count))]
    }

    pub fn random_bytes(&mut self, length: usize) -> Vec<u8> {
        (0..length).map(|_| self.random.u8(..)).collect()
    }

    /// Fills these addresses with random bytes.
    pub fn randomise(&mut self, addresses: impl IntoIterator<Item = u16>) {
        for address in addresses {
            let value = self.random.u8(..);
            self.poke(address, &[value]);
        }
    }

    /// Calls a routine with A, X and Y to prepare the scene.
    pub fn call(&mut self, address: u16, [a, x, y]: [u8; 3]) {
        let registers = Registers {
            pc: address,
            a,
            x,
            y,
            s: STACK_TOP,
            p: INTERRUPT_DISABLE,
        };
        self.rig.enter(address, registers, &[]);
        let returned = self.rig.run_to_return();
        assert!(returned.is_some(), "${address:04X} does not return");
    }

    pub fn print(&mut self, text: &[u8]) {
        for &character in text {
            self.call(CHROUT, [character, 0, 0]);
        }
    }

    /// A key, mostly one that edits, and often many times over so that lines fill and scroll.
    pub fn key_run(&mut self) -> Vec<u8> {
        const EDITING: &[u8] = b"\r\x8D\x11\x91\x1D\x9D\x13\x93\x14\x94\x12\x92\x0E\x8E\x05\x81\" ";
        let key = match self.random.u8(..20) {
            0..11 => self.pick(EDITING),
            11..14 => self.random.u8(..),
            _ => self.random.u8(b' '..b'`'),
        };
        let most = self.pick(&[1, 1, 1, 3, 25, 90]);
        vec![key; self.random.u8(1..=most).into()]
    }
}
