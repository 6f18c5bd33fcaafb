//! A list of titles, and the keys that get each past its intro.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use breadbin_host::{Buttons, Core, Key, Setup};
use serde::Deserialize;

use crate::conformance::Selection;

const HELD_FOR: u32 = 8;
/// What intros, trainers and title screens ask for. `nostop` has Space for RUN/STOP.
const GENERIC: &str = "space fire n space esc h ret fire f1 1 space fire f7 n";
const GENERIC_PERIOD: usize = 75;

#[derive(clap::Args)]
pub struct List {
    /// A folder of titles, or a table with the columns file, model, keys and frames
    #[arg(value_name = "LIST")]
    path: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// Run each title for this many frames [default: the table's; 2000 for a folder]
    #[arg(short = 'n', long)]
    frames: Option<u32>,
    /// Press these keys: idle, generic, nostop or "300:space 500:fire" [default: the table's; nostop]
    #[arg(long)]
    keys: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Title {
    pub file: PathBuf,
    /// A value of `breadbin_model`.
    pub model: String,
    keys: String,
    pub frames: u32,
    /// Player 1's, in a table for `games`.
    #[serde(default)]
    pub port: String,
}

impl List {
    pub fn chosen(&self) -> Result<Vec<Title>> {
        let cannot_read = || format!("cannot read {}", self.path.display());
        let mut titles = if self.path.is_dir() {
            in_folder(&self.path)
        } else {
            in_table(&self.path)
        }
        .with_context(cannot_read)?;
        for title in &mut titles {
            title.frames = self.frames.unwrap_or(title.frames);
            if let Some(keys) = &self.keys {
                title.keys.clone_from(keys);
            }
        }
        let chosen = self.selection.among(titles.iter().map(Title::name))?;
        Ok(chosen.into_iter().map(|it| titles[it].clone()).collect())
    }
}

fn in_folder(folder: &Path) -> Result<Vec<Title>> {
    let files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut files = files.collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.is_file());
    files.sort();
    let title = |file| Title {
        file,
        model: "auto".into(),
        keys: "nostop".into(),
        frames: 2000,
        port: String::new(),
    };
    Ok(files.into_iter().map(title).collect())
}

pub fn in_table(table: &Path) -> Result<Vec<Title>> {
    let mut titles: Vec<Title> = crate::table::rows(&fs::read_to_string(table)?)?;
    for title in &mut titles {
        title.file = table.with_file_name(&title.file);
    }
    Ok(titles)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Press {
    Key(Key),
    Pad(Buttons),
}

impl Press {
    fn named(name: &str) -> Result<Self> {
        Ok(match name {
            "fire" => Self::Pad(Buttons::B),
            "disk" => Self::Pad(Buttons::R),
            "jup" | "jdown" | "jleft" | "jright" => Self::Pad(name[1..].parse()?),
            "ret" => Self::Key("return".parse()?),
            "esc" => Self::Key("escape".parse()?),
            _ => Self::Key(name.parse()?),
        })
    }
}

pub struct Presses(Vec<(u32, Press)>);

impl Presses {
    pub fn run_frame(&self, core: &mut Core) {
        let (buttons, keys) = self.held(core.frames_waited());
        core.set_pad(0, buttons);
        core.set_keys(&keys);
        core.wait_a_frame();
        core.discard_sound();
    }

    pub fn held(&self, frame: u32) -> (Buttons, Vec<Key>) {
        let (mut buttons, mut keys) = (Buttons::empty(), Vec::new());
        for &(start, press) in &self.0 {
            match press {
                _ if !(start..start + HELD_FOR).contains(&frame) => {}
                Press::Key(key) => keys.push(key),
                Press::Pad(button) => buttons |= button,
            }
        }
        (buttons, keys)
    }
}

impl Title {
    pub fn name(&self) -> String {
        let name = self.file.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// `setup` with the title's model.
    pub fn set_up(&self, setup: &Setup) -> Setup {
        let mut own = Setup::breadbin();
        if self.model == "ntsc" {
            own = own.option_if_offered("breadbin_model", "ntsc");
            own = own.option_if_offered("vice_c64_model", "C64 NTSC");
        }
        own.overridden_by(setup)
    }

    /// Starts the title and presses its keys, unseen and unheard.
    pub fn play(&self, setup: &Setup) -> Result<Core> {
        let (mut core, presses) = (self.set_up(setup).load(&self.file)?, self.presses()?);
        core.set_output(false, false);
        while core.frames_waited() < self.frames {
            presses.run_frame(&mut core);
        }
        core.set_pad(0, Buttons::empty());
        core.set_keys(&[]);
        core.set_output(true, true);
        Ok(core)
    }

    pub fn presses(&self) -> Result<Presses> {
        let round = |names: &str| {
            let frames = (self.frames / 5..self.frames).step_by(GENERIC_PERIOD);
            let presses = frames.zip(names.split(' ').cycle());
            let presses = presses.map(|(frame, name)| Ok((frame, Press::named(name)?)));
            presses.collect::<Result<_>>()
        };
        let pair = |text: &str| {
            let (frame, name) = text.split_once(':').context("a key is not FRAME:KEY")?;
            Ok((frame.parse()?, Press::named(name)?))
        };
        Ok(Presses(match &*self.keys {
            "idle" => Vec::new(),
            "generic" => round(GENERIC)?,
            "nostop" => round(&GENERIC.replace("esc", "space"))?,
            pairs => pairs.split_whitespace().map(pair).collect::<Result<_>>()?,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn presses(keys: &str) -> Presses {
        let title = Title {
            file: PathBuf::new(),
            model: String::new(),
            keys: keys.into(),
            frames: 1000,
            port: String::new(),
        };
        title.presses().unwrap()
    }

    #[test]
    fn generic_keys_begin_after_a_fifth_and_nostop_spares_run_stop() {
        let key = |name: &str| (Buttons::empty(), vec![name.parse().unwrap()]);
        assert_eq!(presses("generic").held(199), (Buttons::empty(), vec![]));
        assert_eq!(presses("generic").held(275), (Buttons::B, vec![]));
        assert_eq!(presses("generic").held(500), key("escape"));
        assert_eq!(presses("nostop").held(500), key("space"));
        assert_eq!(presses("5:ret 9:jdown").held(13), (Buttons::DOWN, vec![]));
    }
}
