//! `corpus`: real software, laid out on contact sheets.
//!
//! No program can tell that a game looks right. Someone looks at the sheets and records them; from
//! then on the deterministic core must draw the same pictures, or someone looks again.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::contact_sheet::{self, PICTURES_PER_STRIP, STRIPS_PER_SHEET};
use super::{Trial, create_folder, file_name, record::RecordArguments};
use crate::title::Title;
use crate::workers;
use crate::{Buttons, Picture, Setup};
use breadbin_host::random_player::RandomPlayer;
use breadbin_host::script::Script;

/// Below this level, of -54 dB, a second of sound counts as silence.
const AUDIBLE: f64 = 0.002;
const FRAMES_OF_PLAY: u32 = 1500;
const FRAMES_PER_PICTURE: u32 = 1000;

/// Run the software of corpus.tsv, and draw contact sheets
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    trial: Trial,
    /// Where the sheets go
    #[arg(long, value_name = "FOLDER", default_value = "build/corpus")]
    out: PathBuf,
    /// Leave each title alone from its start to this frame, with a picture every 1,000
    #[arg(long, value_name = "FRAME", conflicts_with_all = ["check", "record"])]
    until: Option<u32>,
    #[command(flatten)]
    script: Script,
    #[command(flatten)]
    record: RecordArguments,
}

impl Arguments {
    fn strip_file(&self, title: &Title) -> PathBuf {
        self.out.join(file_name(&title.name) + ".png")
    }
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let titles = Title::all()?;
    let setup = arguments.trial.setup.setup()?;
    if let Some(index) = arguments.trial.workers.worker {
        return workers::serve(|| watch(&titles[index], &setup, arguments));
    }
    setup.power_on()?;
    let record = arguments.record.open()?;
    let out = arguments.out.display();
    create_folder(&arguments.out)?;

    let names = titles.iter().map(|title| title.name.clone());
    let chosen = arguments.trial.selection.among(names)?;
    let results = arguments
        .trial
        .workers
        .run(&chosen, |index| &titles[index].name)?;
    let strips = chosen.iter().zip(&results).map(|(&index, result)| {
        let title = &titles[index];
        match result {
            Ok(_) => Picture::open(&arguments.strip_file(title)),
            Err(why) => Ok(contact_sheet::strip(&format!("{}: {why}", title.name), &[])),
        }
    });
    let strips = strips.collect::<Result<Vec<_>>>()?;
    contact_sheet::save_all(&strips, STRIPS_PER_SHEET, &arguments.out)?;
    let running = results.iter().flatten().count();
    println!("{running} of {} run; see the sheets in {out}", chosen.len());
    super::conclude(record, chosen.iter().map(|&it| &titles[it].name), &results)
}

/// Six pictures while the title is left alone, and two after random play.
fn watch(title: &Title, setup: &Setup, arguments: &Arguments) -> Result<String> {
    let (mut start, mut end) = (title.inserted_at(), title.seen.end);
    let moments: Vec<_> = if let Some(until) = arguments.until {
        (start, end) = (0, until);
        let pictures = 1..=until.div_ceil(FRAMES_PER_PICTURE);
        pictures
            .map(|it| until.min(it * FRAMES_PER_PICTURE))
            .collect()
    } else {
        let alone = (1..=6).map(|sixth| start + (end - start) * sixth / 6);
        alone
            .chain([end + FRAMES_OF_PLAY / 2, end + FRAMES_OF_PLAY])
            .collect()
    };
    let mut player = RandomPlayer::new(0, Buttons::JOYSTICK | Buttons::X);
    let mut core = title.start(setup)?;
    let (mut pictures, mut heard) = (Vec::with_capacity(PICTURES_PER_STRIP), String::new());
    for moment in moments {
        while core.frame() < moment {
            let left = moment - core.frame();
            core.set_output(left <= 2, left <= 100);
            if left == 50 {
                core.discard_sound();
            }
            if core.frame() >= end {
                core.set_pad(0, player.next_frame());
            } else {
                core.set_pad(0, arguments.script.pads(core.frame())[0]);
                core.set_keys(&arguments.script.keys(core.frame()));
            }
            title.swap_disks(&mut core)?;
            core.run(1);
        }
        pictures.push(core.picture());
        let is_audible = core.take_sound().level() > AUDIBLE;
        heard.push(if is_audible { '#' } else { '-' });
    }
    let messages = core.messages().join(" ");
    let name = title.file_name();
    let caption = format!("{name}  frames {start}-{end}, then play  sound {heard}  {messages}");
    let rows = pictures.chunks(PICTURES_PER_STRIP);
    let rows: Vec<_> = rows
        .map(|row| contact_sheet::strip(&caption, row))
        .collect();
    contact_sheet::sheet(&rows).save(&arguments.strip_file(title))?;

    let is_blank = |picture: &Picture| picture.pixels.iter().all(|&it| it == picture.pixels[0]);
    ensure!(!pictures.iter().all(is_blank), "the screen stays blank");
    let mut checksum = crc32fast::Hasher::new();
    for picture in &pictures {
        checksum.update(&picture.checksum().to_le_bytes());
    }
    Ok(format!(
        "pictures {:08x}, sound {heard}",
        checksum.finalize()
    ))
}
