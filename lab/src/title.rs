//! The free software of `lab/corpus.tsv`, and how each title is run.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::{Core, Program, Setup, outside, table};

const LIST: &str = include_str!("../corpus.tsv");
/// Enough for a core to make its tables, and for its filters to settle.
const SHOWN_FRAMES: u32 = 100;

#[derive(Deserialize)]
struct Row {
    repo: String,
    path: String,
    kind: String,
    needs: String,
    /// For a set's later disk, which follows the one before it in the list.
    #[serde(rename = "inserted at")]
    inserted_at: Option<u32>,
    seen: String,
    timed: Option<String>,
}

fn frames(text: &str) -> Result<Range<u32>> {
    let (start, end) = text.split_once('-').context("the - is missing")?;
    Ok(start.parse()?..end.parse()?)
}

#[derive(Clone, Debug)]
pub struct Title {
    /// Unique in the corpus: the repository and the path.
    pub name: String,
    pub file: PathBuf,
    /// For a set's later disk: each disk before it, and the frame at which that one comes out.
    earlier_disks: Vec<(PathBuf, u32)>,
    /// The frames of the speed benchmark.
    pub timed_frames: Option<Range<u32>>,
    /// The first and the last frame at which VICE was seen to show the title, loaded in real time.
    pub seen: Range<u32>,
    pub is_game: bool,
    pub is_demo: bool,
    needs_reu: bool,
}

impl Title {
    pub fn all() -> Result<Vec<Self>> {
        Self::all_in(&outside::material("corpus")?)
    }

    fn all_in(corpus: &Path) -> Result<Vec<Self>> {
        let mut titles = Vec::new();
        for row in table::rows::<Row>(LIST)? {
            let title = Self::from_row(&row, corpus, titles.last());
            titles.push(title.with_context(|| format!("corpus.tsv is wrong at {}", row.path))?);
        }
        Ok(titles)
    }

    fn from_row(row: &Row, corpus: &Path, previous: Option<&Self>) -> Result<Self> {
        let mut earlier_disks = Vec::new();
        if let Some(frame) = row.inserted_at {
            let previous = previous.context("there is no disk before this one")?;
            earlier_disks.clone_from(&previous.earlier_disks);
            earlier_disks.push((previous.file.clone(), frame));
        }
        Ok(Self {
            name: format!("{}/{}", row.repo, row.path),
            file: corpus.join(row.repo.replace('/', "+")).join(&row.path),
            earlier_disks,
            timed_frames: row.timed.as_deref().map(frames).transpose()?,
            seen: frames(&row.seen)?,
            is_game: row.kind == "game",
            is_demo: row.kind == "demo",
            needs_reu: row.needs == "reu",
        })
    }

    #[must_use]
    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// In lower case.
    #[must_use]
    pub fn extension(&self) -> String {
        self.name
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .to_lowercase()
    }

    /// The frame at which this file goes into the drive.
    #[must_use]
    pub fn inserted_at(&self) -> u32 {
        self.earlier_disks.last().map_or(0, |&(_, frame)| frame)
    }

    /// Starts the title, from its set's first disk. [`Self::swap_disks`] brings the others.
    pub fn start(&self, setup: &Setup) -> Result<Core> {
        let mut setup = setup.clone();
        if self.needs_reu {
            setup = setup.with_largest_reu();
        }
        if self.earlier_disks.is_empty() {
            return setup.load(&self.file);
        }
        let disks = self.earlier_disks.iter().map(|(file, _)| file);
        setup.load(Program::playlist(disks.chain([&self.file]))?)
    }

    /// Starts the title and leaves it alone up to a frame.
    pub fn run_to(&self, setup: &Setup, frame: u32) -> Result<Core> {
        let mut core = self.start(setup)?;
        self.leave_alone(&mut core, frame)?;
        Ok(core)
    }

    /// Runs up to a frame. Only the last ones are seen and heard, which saves time.
    pub fn leave_alone(&self, core: &mut Core, frame: u32) -> Result<()> {
        while core.frame() < frame {
            let is_shown = frame - core.frame() <= SHOWN_FRAMES;
            core.set_output(is_shown, is_shown);
            self.swap_disks(core)?;
            core.run(1);
            core.discard_sound();
        }
        Ok(())
    }

    /// The disk that is swapped in before `frame`.
    #[must_use]
    pub fn disk_due(&self, frame: u32) -> Option<u32> {
        let mut swaps = (1..).zip(&self.earlier_disks);
        swaps.find_map(|(next, (_, due))| (*due == frame).then_some(next))
    }

    /// Swaps disks if one is due before the core's next frame.
    pub fn swap_disks(&self, core: &mut Core) -> Result<()> {
        self.disk_due(core.frame())
            .map_or(Ok(()), |disk| core.swap_disk(disk))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_disk_starts_from_the_first_of_its_set() -> Result<()> {
        let titles = Title::all_in(Path::new("corpus"))?;
        let third = titles.iter().position(|it| it.earlier_disks.len() == 2);
        let set = &titles[third.context("no set has three disks")? - 2..][..3];
        let expected = [0, 1].map(|disk| (set[disk].file.clone(), set[disk + 1].inserted_at()));
        assert_eq!(set[2].earlier_disks, expected);
        assert_eq!(set[2].disk_due(set[2].inserted_at()), Some(2));
        Ok(())
    }
}
