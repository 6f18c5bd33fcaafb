//! `titles`: any list or folder of software on contact sheets, on one firmware or beside another.

pub mod games;
pub mod list;
mod recorder;
pub mod rom_uses;
pub mod scrolling;
pub mod turbo;

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use breadbin::machine::Roms;
use breadbin_host::SetupArguments;

use super::contact_sheet::{self, PICTURES_PER_STRIP, STRIPS_PER_SHEET};
use super::{create_folder, file_name};
use crate::workers::{self, Workers};
use crate::{Core, Picture, Setup};
use list::{List, Title};

const DRAWN_EVERY: u32 = 25;

/// Which titles of a list to run, and on what.
#[derive(clap::Args)]
struct Trial {
    #[command(flatten)]
    list: List,
    #[command(flatten)]
    setup: SetupArguments,
}

impl Trial {
    fn chosen(&self) -> Result<(Vec<Title>, Setup)> {
        Ok((self.list.chosen()?, self.setup.setup()?))
    }
}

/// Run a list or a folder of titles, and draw contact sheets
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    trial: Trial,
    /// Run the images in this folder, laid out as firmware/, in place of those built in
    #[arg(long, value_name = "FOLDER", conflicts_with = "firmware")]
    images: Option<PathBuf>,
    /// Where the sheets go
    #[arg(long, value_name = "FOLDER", default_value = "build/titles")]
    out: PathBuf,
    /// Draw each title below its strip from an earlier run's --out
    #[arg(long, value_name = "FOLDER")]
    beside: Option<PathBuf>,
    #[command(flatten)]
    workers: Workers,
}

fn strip_file(folder: &Path, title: &Title) -> PathBuf {
    folder.join(file_name(&title.name()) + ".png")
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let (titles, setup) = arguments.trial.chosen()?;
    if let Some(index) = arguments.workers.worker {
        return workers::serve(|| watch(&titles[index], &setup, arguments));
    }
    let out = arguments.out.display();
    create_folder(&arguments.out)?;
    let results = arguments.workers.run_all(&titles, Title::name)?;

    let (mut strips, mut table) = (Vec::new(), String::new());
    for (title, result) in titles.iter().zip(&results) {
        let (Ok(text) | Err(text)) = result;
        writeln!(table, "{}\t{text}", title.name())?;
        let own = strip_file(&arguments.out, title);
        if result.is_err() {
            contact_sheet::strip(&format!("{}: {text}", title.name()), &[]).save(&own)?;
        }
        let earlier = arguments.beside.iter().map(|it| strip_file(it, title));
        let rows = earlier.chain([own]).map(|file| Picture::open(&file));
        strips.push(contact_sheet::sheet(&rows.collect::<Result<Vec<_>>>()?));
    }
    let per_sheet = STRIPS_PER_SHEET.div_ceil(1 + usize::from(arguments.beside.is_some()));
    contact_sheet::save_all(&strips, per_sheet, &arguments.out)?;
    fs::write(arguments.out.join("titles.tsv"), table)?;
    let running = results.iter().flatten().count();
    println!(
        "{running} of {} open; see the sheets in {out}",
        titles.len()
    );
    super::conclude(None, titles.iter().map(Title::name), &results)
}

/// Draws the title's strip, and gives the core's complaints.
fn watch(title: &Title, setup: &Setup, arguments: &Arguments) -> Result<String> {
    let mut setup = title.set_up(setup);
    let scratch = tempfile::tempdir()?;
    if let Some(images) = &arguments.images {
        let copy = scratch.path().join("core.so");
        fs::write(&copy, with_images(&setup.library, images)?)?;
        setup.library = copy;
    }
    let (mut core, presses) = (setup.load(&title.file)?, title.presses()?);
    let (mut pictures, count) = (Vec::new(), u32::try_from(PICTURES_PER_STRIP)?);
    for moment in (1..=count).map(|part| title.frames * part / count) {
        while core.frames_waited() < moment {
            // The core notices a blank screen only in frames that are drawn.
            let is_drawn = moment - core.frames_waited() <= 2
                || core.frames_waited().is_multiple_of(DRAWN_EVERY);
            core.set_output(is_drawn, false);
            presses.run_frame(&mut core);
        }
        pictures.push(core.picture());
    }
    let complaints = complaints(&core);
    let caption = format!(
        "{}  {}  {complaints}",
        title.name(),
        arguments.trial.setup.firmware
    );
    contact_sheet::strip(&caption, &pictures).save(&strip_file(&arguments.out, title))?;
    Ok(complaints)
}

fn complaints(core: &Core) -> String {
    let log = core.log().iter().map(|line| line.text.trim());
    let strays = log.filter(|line| line.contains("entry point"));
    let messages = core.messages().iter().map(|it| it.trim());
    strays.chain(messages).collect::<Vec<_>>().join(" ")
}

/// A core's library with other images where it has the built-in ones, to save building it again.
/// Its lists of entry points stay, so it may complain of new ones.
fn with_images(library: &Path, images: &Path) -> Result<Vec<u8>> {
    let (mut library, old) = (fs::read(library)?, Roms::built_in());
    let new = crate::firmware::Pair::load(Some(images))?.ours;
    let parts = |it: &Roms| {
        [
            &it.basic[..],
            &it.kernal,
            &it.font,
            &it.dos1541,
            &it.dos1571,
            &it.dos1581,
        ]
        .map(<[u8]>::to_vec)
    };
    for (old, new) in parts(&old).iter().zip(parts(&new)) {
        let mut from = 0;
        while let Some(skipped) = library[from..].windows(old.len()).position(|it| it == old) {
            library[from + skipped..][..old.len()].copy_from_slice(&new);
            from += skipped + old.len();
        }
        ensure!(from != 0, "the core was not built with this program");
    }
    Ok(library)
}
