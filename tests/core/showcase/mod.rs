//! Each technique of the showcase disk, as it is seen and heard through the C interface.

mod concert;
mod pipe;
mod shooter;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::Result;
use breadbin::play::picture::palettes::COLODORE;
use breadbin_host::showcase::{FOLDER, Part, Showcase, tour};
use breadbin_host::{Picture, Setup};

const BLACK: u8 = 0;
const WHITE: u8 = 1;
const RED: u8 = 2;
const PURPLE: u8 = 4;
const GREEN: u8 = 5;
const BLUE: u8 = 6;
const YELLOW: u8 = 7;
const PINK: u8 = 10;

#[derive(Clone, Copy, Debug)]
enum Model {
    Pal,
    Ntsc,
}

impl Model {
    const BOTH: [Self; 2] = [Self::Pal, Self::Ntsc];

    fn insert(self) -> Result<Showcase> {
        let name = format!("{self:?}").to_lowercase();
        let setup = Setup::breadbin().option("breadbin_model", &name);
        Showcase::insert(&setup.option("breadbin_palette", "colodore"))
    }

    /// A machine on which a part has just begun. Each part is loaded once, for all tests.
    fn enter(self, part: Part) -> Result<Showcase> {
        static STATES: [[OnceLock<Vec<u8>>; 4]; 2] = [const { [const { OnceLock::new() }; 4] }; 2];
        let state = STATES[self as usize][part as usize - 1].get_or_init(|| {
            let mut showcase = if part == Part::Menu {
                self.insert()
            } else {
                self.enter(Part::Menu)
            }
            .unwrap();
            showcase.core.set_output(false, false);
            showcase.enter(part).unwrap();
            showcase.core.save_state().unwrap()
        });
        let mut showcase = self.insert()?;
        showcase.core.load_state(state)?;
        Ok(showcase)
    }
}

/// A picture in the VIC-II's terms.
struct Screen(Picture);

impl Screen {
    fn of(showcase: &Showcase) -> Self {
        Self(showcase.core.picture())
    }

    /// The 320 pixels of a raster line that lie between the borders of 40 columns.
    fn line(&self, line: usize) -> &[u32] {
        let first_line = if self.0.height == 272 { 16 } else { 28 };
        &self.0.row(line - first_line)[32..][..320]
    }

    fn colour(&self, x: usize, line: usize) -> u8 {
        let pixel = self.line(line)[x];
        (0..16)
            .find(|&colour| COLODORE[usize::from(colour)] == pixel)
            .unwrap()
    }
}

/// A fresh build of the disk, with all that was made on the way.
fn build() -> &'static Path {
    static BUILD: OnceLock<PathBuf> = OnceLock::new();
    BUILD.get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("showcase");
        let make = Command::new("make")
            .arg("--always-make")
            .current_dir(FOLDER)
            .env("OUT", &folder)
            .env("WORK", &folder)
            .env("CLI", env!("CARGO_BIN_EXE_command-line"))
            .env_remove("MAKEFLAGS")
            .output()
            .unwrap();
        let complaint = String::from_utf8_lossy(&make.stderr);
        assert!(make.status.success() && complaint.is_empty(), "{complaint}");
        folder
    })
}

#[test]
fn the_committed_disk_is_what_the_sources_build() -> Result<()> {
    for name in ["showcase.d64", "showcase.labels"] {
        let is_fresh = fs::read(build().join(name))? == fs::read(Path::new(FOLDER).join(name))?;
        assert!(is_fresh, "{name} is stale: run make in showcase/");
    }
    Ok(())
}

/// Each moment's line of the record, as it is now and as it was recorded.
fn tour_with(turbo: &str) -> Result<Vec<(String, String)>> {
    let mut fingerprints = Vec::new();
    for part in Part::ALL {
        let mut showcase = Model::Pal.enter(part)?;
        showcase.core.set_option("breadbin_turbo", turbo)?;
        showcase.core.set_output(true, false);
        let moments = tour::play(&mut showcase, part, 0);
        fingerprints.extend(moments.iter().map(tour::Moment::fingerprint));
    }
    let record = fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../lab/records/showcase.tsv"
    ))?;
    assert_eq!(fingerprints.len(), record.lines().count());
    let recorded = record.lines().map(str::to_owned);
    Ok(fingerprints.into_iter().zip(recorded).collect())
}

#[test]
fn every_part_shows_the_pictures_that_x64sc_shows() -> Result<()> {
    for (ours, recorded) in tour_with("disabled")? {
        assert_eq!(
            ours, recorded,
            "`breadbin-lab showcase` shows the difference"
        );
    }
    Ok(())
}

#[test]
fn turbo_changes_no_split_and_no_race_with_the_beam() -> Result<()> {
    let tour = tour_with("4x")?;
    // The shooter overruns a frame as a player joins. With turbo it does not, and plays on a frame apart.
    let joined = tour.iter().position(|it| it.0.starts_with("shooter-488"));
    let (before, after) = tour.split_at(joined.expect("the moment is in the tour"));
    let others = after.iter().filter(|it| !it.0.starts_with("shooter"));
    for (ours, recorded) in before.iter().chain(others) {
        assert_eq!(ours, recorded);
    }
    Ok(())
}
