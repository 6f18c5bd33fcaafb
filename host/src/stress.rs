//! All that a player and a frontend can do to a core, at random.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use breadbin::play::savestate::HEADER_SIZE;
use fastrand::Rng;
use zerocopy::IntoBytes;

use crate::random_player::RandomPlayer;
use crate::{Buttons, Core, Key};

const DEEPEST_ROLLBACK: u32 = 8;
/// Left on, it would take most of a run's time.
const SINGLE_STEPS: &str = "breadbin_single_steps";
const FRAMES_OF_SINGLE_STEPS: u32 = 50;

/// Goes on from `state`. Fails if the core panics, refuses a state of its own, or changes their size.
pub fn mistreat(core: &mut Core, state: &mut [u8], frames: u32, random: &mut Rng) -> Result<()> {
    let mut players = [(); 2].map(|()| RandomPlayer::new(random.u64(..), Buttons::all()));
    let options: Vec<_> = core.options().clone().into_iter().collect();
    for _ in 0..frames {
        match random.u32(..4000) {
            0 => core.reset(),
            1..5 => {
                let disks = core.disk_menu().map_or(0, |(labels, _)| labels.len());
                if let Some(disk) = random.choice(0..disks) {
                    core.swap_disk(disk.try_into()?)?;
                }
            }
            5..15 => core.load_state(state)?,
            15..55 => core.save_state_into(state)?,
            55..75 => {
                let (key, option) = &options[random.usize(..options.len())];
                core.set_option(key, &option.values[random.usize(..option.values.len())])?;
                if key == SINGLE_STEPS {
                    core.run(FRAMES_OF_SINGLE_STEPS);
                    core.set_option(key, "disabled")?;
                }
            }
            75..175 => core.set_keys(&[Key(random.u32(..320))]),
            175..475 => core.set_keys(&[]),
            475..515 => core.set_output(random.bool(), random.bool()),
            _ => {}
        }
        for (port, player) in players.iter_mut().enumerate() {
            core.set_pad(port, player.next_frame());
        }
        core.run(1);
        core.discard_sound();
    }
    ensure!(core.state_size() == state.len(), "the state's size changed");
    core.ensure_no_panic()
}

/// Opens one file after another in the same core.
pub struct Reloader {
    core: Core,
    /// Of each file's first start.
    checksums: BTreeMap<usize, u32>,
}

impl Reloader {
    #[must_use]
    pub fn new(core: Core) -> Self {
        let checksums = BTreeMap::new();
        Self { core, checksums }
    }

    /// Fails if a file's start depends on what was played before it.
    pub fn run(&mut self, files: &[impl AsRef<Path>], loads: u32, random: &mut Rng) -> Result<()> {
        let core = &mut self.core;
        for _ in 0..loads {
            let index = random.usize(..files.len());
            let file = files[index].as_ref();
            core.open(Some(file))?;
            core.set_pad(0, Buttons::empty());
            core.discard_sound();
            core.run(3);
            let mut hasher = crc32fast::Hasher::new_with_initial(core.picture().checksum());
            hasher.update(&core.save_state()?);
            hasher.update(core.save_ram());
            hasher.update(core.take_sound().samples.as_bytes());
            let checksum = hasher.finalize();
            let first = *self.checksums.entry(index).or_insert(checksum);
            ensure!(checksum == first, "{} starts otherwise", file.display());
            for _ in 0..3 {
                core.set_pad(0, Buttons::from_bits_retain(random.u16(..)));
                core.run(1);
            }
        }
        core.ensure_no_panic()
    }
}

/// Gives both cores the same random input. Time and again `rolled` runs ahead on wrong input and is
/// taken back, and its picture and sound come and go. Fails at the first frame whose states differ.
pub fn roll_back(straight: &mut Core, rolled: &mut Core, frames: u32, seed: u64) -> Result<()> {
    let mut random = Rng::with_seed(seed);
    let mut players = [(); 2].map(|()| RandomPlayer::new(random.u64(..), Buttons::all()));
    let (mut expected, mut state) = (straight.save_state()?, rolled.save_state()?);
    for frame in 0..frames {
        if frame == 0 || random.u8(..4) == 0 {
            for _ in 0..random.u32(1..=DEEPEST_ROLLBACK) {
                for port in 0..players.len() {
                    rolled.set_pad(port, Buttons::from_bits_retain(random.u16(..)));
                }
                rolled.set_output(random.bool(), random.bool());
                rolled.run(1);
            }
            rolled.load_state(&state)?;
        }
        let pads = players.each_mut().map(RandomPlayer::next_frame);
        rolled.set_output(random.bool(), random.bool());
        for (core, state) in [(&mut *straight, &mut expected), (&mut *rolled, &mut state)] {
            core.set_pad(0, pads[0]);
            core.set_pad(1, pads[1]);
            core.run(1);
            core.discard_sound();
            core.save_state_into(state)?;
        }
        ensure!(state.len() == expected.len(), "the states' sizes differ");
        if state != expected {
            let offsets = (HEADER_SIZE..state.len()).filter(|&at| state[at] != expected[at]);
            let offsets: Vec<_> = offsets.take(8).collect();
            bail!("the states differ after frame {frame}, first at the offsets {offsets:?}");
        }
    }
    straight.ensure_no_panic().and(rolled.ensure_no_panic())
}
