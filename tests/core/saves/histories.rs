//! Random histories of all that players and RetroArch do. The next start has the newest finished save.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use breadbin_host::{Core, StateContext};
use fastrand::Rng;

use super::frontend::Frontend;
use crate::collection::{Collection, PATIENCE, assert_told, labels, selected, zip};
use crate::saving_game::{
    await_start, begin_save, has_obeyed, load, score_cartridge, score_disk, score_tape, swap,
};

const HISTORIES_IN_A_WORLD: u32 = 25;
/// After the game has gone on, DOS may still be closing its file.
const CLOSING_FRAMES: u32 = 60;
/// Netplay has ended when no state has been saved for it in so many frames.
const NETPLAY_ENDS: u32 = 35;

const THIRD_DISK: &str = "Set (Disk 3).d64";
const CONTENT: [&str; 10] = [
    "Game.d64",
    "Game.crt",
    "Game.tap",
    "Game.zip",
    "far/Renamed.d64",
    "Other.d64",
    "Set (Disk 1).d64",
    "Set (Disk 2).d64",
    "far/Set (Disk 2).d64",
    "List.m3u",
];

static FILES: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(|| files().expect("the games"));

fn files() -> Result<Vec<(&'static str, Vec<u8>)>> {
    Ok(vec![
        (THIRD_DISK, score_disk(5)?),
        ("Game.d64", score_disk(1)?),
        ("Game.crt", score_cartridge()?),
        ("Game.tap", score_tape()?),
        ("Game.zip", zip(&[("Packed.d64", &score_disk(1)?)])?),
        ("far/Renamed.d64", score_disk(1)?),
        ("Other.d64", score_disk(2)?),
        ("Set (Disk 1).d64", score_disk(3)?),
        ("Set (Disk 2).d64", score_disk(4)?),
        ("far/Set (Disk 2).d64", score_disk(4)?),
        ("List.m3u", b"Set (Disk 1).d64".to_vec()),
    ])
}

/// What each medium holds, by a name that is the same however it is reached. 0 is no score.
type Scores = BTreeMap<String, u8>;

/// A state, what its media hold, and which is in use.
#[derive(Clone)]
struct Moment(Vec<u8>, Scores, String);

struct World {
    random: Rng,
    files: Collection,
    frontend: Frontend,
    /// Run-ahead's second instance, or the other side of netplay.
    other: Frontend,
    /// What a start must find.
    newest: Scores,
    /// Saves that were cut off, which a start may find as well.
    perhaps: Scores,
    /// What the running machine's media hold.
    running: Scores,
    content: &'static str,
    states: BTreeMap<&'static str, Moment>,
    last_score: u8,
    story: Vec<String>,
}

fn run_save(
    core: &mut Core,
    score: u8,
    mut frame: impl FnMut(&mut Core) -> Result<()>,
) -> Result<()> {
    begin_save(core, score);
    for _ in 0..PATIENCE {
        frame(core)?;
        if has_obeyed(core) {
            return (0..CLOSING_FRAMES).try_for_each(|_| frame(core));
        }
    }
    anyhow::bail!("the save does not end")
}

fn run_one(core: &mut Core) -> Result<()> {
    core.run(1);
    core.ensure_no_panic()
}

impl World {
    fn new(seed: u64) -> Result<Self> {
        let files: Vec<_> = FILES
            .iter()
            .map(|(name, bytes)| (*name, &bytes[..]))
            .collect();
        Ok(Self {
            random: Rng::with_seed(seed),
            files: Collection::new(&files)?,
            frontend: Frontend::new()?,
            other: Frontend::new()?,
            newest: Scores::new(),
            perhaps: Scores::new(),
            running: Scores::new(),
            content: "",
            states: BTreeMap::new(),
            last_score: 0,
            story: Vec::new(),
        })
    }

    fn has_disks(&self) -> bool {
        !matches!(self.content, "Game.crt" | "Game.tap")
    }

    /// The medium that the game would save to.
    fn medium(&mut self) -> String {
        let core = &mut self.frontend.core;
        let label = labels(core).swap_remove(selected(core) as usize);
        let game = match self.content {
            "Game.crt" | "Game.tap" => return self.content.to_owned(),
            "Game.d64" | "Game.zip" | "far/Renamed.d64" => "Game",
            "Other.d64" => "Other",
            _ => "Set",
        };
        match &label[..] {
            "Packed" | "Renamed" => "Game".to_owned(),
            _ if label.starts_with("Save disk") => format!("{game}: {label}"),
            _ => label,
        }
    }

    /// Has the game load its score, which must be the one that its medium holds.
    fn check(&mut self) -> Result<()> {
        let medium = self.medium();
        let (expected, core) = (self.running.get(&medium).copied(), &mut self.frontend.core);
        if self.content == "Game.tap" {
            if expected.is_none() {
                return Ok(());
            }
            core.swap_disk(1)?;
        }
        let found = load(core);
        if self.perhaps.remove(&medium) == Some(found) {
            self.newest.insert(medium.clone(), found);
            self.running.insert(medium, found);
        } else {
            ensure!(
                found == expected.unwrap_or(0),
                "{medium} has {found}, and not {expected:?}"
            );
        }
        Ok(())
    }

    fn next_score(&mut self) -> u8 {
        self.last_score = self.last_score % 254 + 1;
        self.story.push(format!("with {}", self.last_score));
        self.last_score
    }

    fn save(&mut self, frame: impl FnMut(&mut Core) -> Result<()>) -> Result<()> {
        let (medium, score) = (self.medium(), self.next_score());
        run_save(&mut self.frontend.core, score, frame)?;
        self.saved(medium, score);
        Ok(())
    }

    fn saved(&mut self, medium: String, score: u8) {
        self.perhaps.remove(&medium);
        self.running.insert(medium.clone(), score);
        self.newest.insert(medium, score);
    }

    fn moment(&mut self) -> Result<Moment> {
        let medium = self.medium();
        Ok(Moment(
            self.frontend.core.save_state()?,
            self.running.clone(),
            medium,
        ))
    }

    /// Saves twice, and goes back through both a few frames at a time.
    fn rewind(&mut self) -> Result<()> {
        let (before, mut states) = (self.moment()?, Vec::new());
        for _ in 0..2 {
            self.save(|core| {
                core.run(1);
                if core.frame() % 5 == 0 {
                    states.push(core.save_state()?);
                }
                Ok(())
            })?;
        }
        for state in states.iter().rev().chain([&before.0]) {
            self.frontend.core.load_state(state)?;
            self.frontend.core.run(1);
        }
        self.running = before.1;
        self.check()
    }

    /// Makes a state in the middle of a save or just after it, saves again, and lets the state play on.
    fn repeat_a_save(&mut self) -> Result<()> {
        let (mut state, mut frames) = (Vec::new(), self.random.u32(..8));
        self.save(|core| {
            core.run(1);
            if state.is_empty() && (frames == 0 || has_obeyed(core)) {
                state = core.save_state()?;
            }
            frames = frames.saturating_sub(1);
            Ok(())
        })?;
        let running = self.running.clone();
        self.save(run_one)?;
        let core = &mut self.frontend.core;
        core.load_state(&state)?;
        ensure!(core.run_until(PATIENCE, has_obeyed));
        core.run(2 * CLOSING_FRAMES);
        self.running = running;
        self.check()
    }

    fn load_state(&mut self) -> Result<()> {
        let Some(Moment(state, scores, medium)) = self.states.get(self.content).cloned() else {
            return Ok(());
        };
        let core = &mut self.frontend.core;
        let label = medium.rsplit(": ").next().unwrap_or_default();
        if matches!(label, "Set (Disk 3)" | "Save disk Extra")
            && !labels(core).iter().any(|it| it == label)
        {
            ensure!(core.load_state(&state).is_err());
            assert_told(core, label);
            return Ok(());
        }
        core.load_state(&state).context(core.messages().concat())?;
        // Only the medium in use is sure to be the state's: any other may have come since.
        self.running.remove(&medium);
        self.running
            .extend(scores.get(&medium).map(|&score| (medium, score)));
        self.check()?;
        self.story.push("and stays with that medium".to_owned());
        for _ in 0..self.random.u32(..2) {
            self.save(run_one)?;
        }
        self.restart()
    }

    fn restart(&mut self) -> Result<()> {
        self.frontend.core.reset();
        await_start(&mut self.frontend.core);
        self.running = self.newest.clone();
        self.check()
    }

    fn run_ahead(&mut self) -> Result<()> {
        let mut state = self.frontend.core.save_state()?;
        self.save(|core| {
            core.run(1);
            core.save_state_into(&mut state)?;
            core.run(1);
            core.load_state(&state)
        })
    }

    /// The copy has the same save folder, and plays on where the real machine does not.
    fn second_instance(&mut self) -> Result<()> {
        let setup = super::frontend::setup().save_folder(self.frontend.saves.as_ref());
        let mut copy = setup.load(self.files.path(self.content))?;
        copy.set_output(false, false);
        copy.set_state_context(StateContext::SecondInstance);
        copy.load_state(&self.frontend.core.save_state()?)?;
        run_save(&mut copy, u8::MAX, run_one)?;
        begin_save(&mut copy, u8::MAX);
        copy.run(3);
        Ok(())
    }

    /// Both sides save a state for each frame, and the host replays some.
    fn netplay(&mut self, is_host: bool) -> Result<()> {
        let (medium, score) = (self.medium(), self.next_score());
        let other = self.other.start(self.files.path(self.content))?;
        let own = &mut self.frontend.core;
        let [host, guest] = if is_host { [own, other] } else { [other, own] };
        for core in [&mut *host, &mut *guest] {
            core.set_state_context(StateContext::Netplay);
        }
        host.run(1);
        let mut state = host.save_state()?;
        if host.save_ram().len() == guest.save_ram().len() {
            guest.save_ram().copy_from_slice(host.save_ram());
        }
        guest
            .load_state(&state)
            .context(guest.messages().concat())?;
        run_save(host, score, |core| {
            core.save_state_into(&mut state)?;
            core.run(1);
            if core.frame() % 7 == 0 {
                core.load_state(&state)?;
                core.run(1);
            }
            Ok(())
        })?;
        run_save(guest, score, |core| {
            core.save_state_into(&mut state).map(|()| core.run(1))
        })?;
        for core in [host, guest] {
            core.set_state_context(StateContext::Ordinary);
            core.run(NETPLAY_ENDS);
        }
        self.other.quit()?;
        if is_host {
            self.saved(medium, score);
        }
        Ok(())
    }

    /// Says whether the content may be played on.
    fn act(&mut self) -> Result<bool> {
        const ACTIONS: [&str; 16] = [
            "save",
            "save",
            "save",
            "swap",
            "swap",
            "add",
            "state",
            "load",
            "load",
            "rewind",
            "repeat",
            "restart",
            "run ahead",
            "second instance",
            "host",
            "guest",
        ];
        let action = ACTIONS[self.random.usize(..ACTIONS.len())];
        self.story.push(action.to_owned());
        match action {
            "swap" if self.has_disks() => {
                let lines = labels(&mut self.frontend.core).len();
                swap(
                    &mut self.frontend.core,
                    self.random.u32(..u32::try_from(lines)?),
                )?;
                self.check()?;
            }
            "add" if self.has_disks() => {
                let disk = ["Other.d64", "far/Renamed.d64"][self.random.usize(..2)];
                self.frontend.load_new_disc(&self.files.path(disk))?;
                self.check()?;
            }
            "state" => {
                let moment = self.moment()?;
                self.states.insert(self.content, moment);
            }
            "load" => self.load_state()?,
            "rewind" => self.rewind()?,
            "repeat" => self.repeat_a_save()?,
            "restart" => self.restart()?,
            "run ahead" => self.run_ahead()?,
            "second instance" => self.second_instance()?,
            "host" => self.netplay(true)?,
            "guest" => return self.netplay(false).map(|()| false),
            _ => self.save(run_one)?,
        }
        Ok(true)
    }

    fn change_neighbours(&mut self) -> Result<()> {
        if self.random.bool() {
            self.files.add(THIRD_DISK, &FILES[0].1)?;
        } else {
            let _ = fs::remove_file(self.files.path(THIRD_DISK));
        }
        let mut lines = vec!["#SAVEDISK:Party", "#SAVEDISK:Maps", "Set (Disk 2).d64"];
        lines.extend(self.random.bool().then_some("#SAVEDISK:Extra"));
        self.random.shuffle(&mut lines);
        let list = format!("Set (Disk 1).d64\n{}", lines.join("\n"));
        self.files.add("List.m3u", list.as_bytes()).map(drop)
    }

    /// From one start to its end.
    fn play_history(&mut self) -> Result<()> {
        self.change_neighbours()?;
        self.content = CONTENT[self.random.usize(..CONTENT.len())];
        self.story.push(format!("\nopen {}", self.content));
        self.frontend.start(self.files.path(self.content))?;
        self.running = self.newest.clone();
        self.check()?;
        let mut is_own = true;
        for _ in 0..self.random.u32(1..=3) {
            is_own = is_own && self.act()?;
            if self.random.u8(..4) == 0 {
                self.frontend.autosave()?;
            }
        }
        let medium = self.medium();
        if is_own
            && self.running.get(&medium) == self.newest.get(&medium)
            && self.newest.contains_key(&medium)
            && self.random.u8(..3) == 0
        {
            self.story.push("begin to save".to_owned());
            let score = self.next_score();
            begin_save(&mut self.frontend.core, score);
            self.frontend.core.run(self.random.u32(..30));
            self.perhaps.insert(medium, score);
        }
        if self.random.bool() {
            self.frontend.quit()
        } else {
            self.story.push("kill".to_owned());
            self.frontend.kill()
        }
    }
}

/// Plays every second world. `HISTORIES` says how many there are in all: `make test` has 2,000.
fn play_worlds(first: u32) -> Result<()> {
    let histories = std::env::var("HISTORIES").map_or(Ok(100), |it| it.parse())?;
    let seeds = (first..histories / HISTORIES_IN_A_WORLD)
        .step_by(2)
        .map(u64::from);
    let mut saved = BTreeSet::new();
    for seed in seeds {
        let mut world = World::new(seed)?;
        for _ in 0..HISTORIES_IN_A_WORLD {
            let result = world.play_history();
            result.with_context(|| format!("world {seed}: {}", world.story.join(", ")))?;
        }
        saved.extend(world.newest.into_keys());
    }
    ensure!(saved.len() >= 6, "only {saved:?} were saved on");
    Ok(())
}

#[test]
fn after_any_history_the_next_start_has_the_newest_finished_save() -> Result<()> {
    std::thread::scope(|scope| {
        let other = scope.spawn(|| play_worlds(1));
        play_worlds(0).and(other.join().expect("no panic"))
    })
}
