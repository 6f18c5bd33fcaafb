//! `scrolling`: how evenly real games scroll with smooth motion. Each is played twice, without it and
//! with it, and only the pictures are looked at.

mod track;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::list::Title;
use super::{Trial, strip_file};
use crate::bench::table::Table;
use crate::conformance::create_folder;
use crate::{Buttons, Picture, Setup};
use track::{Grey, Scroll};

const PICTURES: u32 = 720;
const TOLERANCE: f64 = 0.5;
/// For each of these the player holds the stick for so many frames, and taps fire meanwhile.
const WAYS: [Buttons; 6] = [
    Buttons::RIGHT,
    Buttons::UP,
    Buttons::RIGHT,
    Buttons::LEFT,
    Buttons::DOWN,
    Buttons::UP.union(Buttons::RIGHT),
];
const HELD_FOR: usize = 100;
/// The pictures in a row that are saved, three abreast.
const RUN: usize = 6;

/// Measure how evenly titles scroll with smooth motion, after their table's frames
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    trial: Trial,
    /// Where a run of each title's fastest pictures goes
    #[arg(long, value_name = "FOLDER", default_value = "build/scrolling")]
    out: PathBuf,
}

/// Counts of pictures.
#[derive(Clone, Copy, Default)]
struct Score {
    scrolling: u32,
    /// Near the straight line between the two frames around them.
    on_path: u32,
    /// Those of a steady speed, over two frames at a time.
    steady: u32,
    even: u32,
    /// If each frame were only repeated, at the lag that suits that best.
    even_without: u32,
}

impl Score {
    fn cells(self) -> [String; 5] {
        let share = |part, all: u32| format!("{:.1}%", 100.0 * f64::from(part) / f64::from(all));
        [
            self.scrolling.to_string(),
            share(self.on_path, self.scrolling),
            self.steady.to_string(),
            share(self.even, self.steady),
            share(self.even_without, self.steady),
        ]
    }

    /// The picture is `offset` from a frame, and its moment `lag` frames before it. `steps` are the
    /// shifts into the frame before, into it, and into the next.
    fn count(&mut self, steps: [[i32; 2]; 3], lag: f64, offset: [f64; 2]) {
        let along = |axis: usize| steps.map(|step| f64::from(step[axis]));
        let is_near = |error: &dyn Fn(usize) -> f64| (0..2).all(|it| error(it).abs() <= TOLERANCE);
        self.scrolling += 1;
        self.on_path += u32::from(is_near(&|axis| offset[axis] + lag * along(axis)[1]));
        if (0..2).any(|axis| steps[0][axis].abs_diff(steps[2][axis]) > 1) {
            return;
        }
        // Even motion is the path's mean over the two frames' time around the moment.
        let even = |axis| {
            let [before, own, next] = along(axis);
            let (early, late) = (lag * lag / 2.0, (1.0 - lag) * (1.0 - lag) / 2.0);
            (next * late - own * (lag + 0.5) - before * early) / 2.0
        };
        let speed = |axis| along(axis).iter().sum::<f64>() / 4.0 + along(axis)[1] / 4.0;
        self.steady += 1;
        self.even += u32::from(is_near(&|axis| offset[axis] - even(axis)));
        self.even_without += u32::from(is_near(&|axis| even(axis) + speed(axis) / 2.0));
    }
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let (titles, setup) = arguments.trial.chosen()?;
    let out = &arguments.out;
    create_folder(out)?;
    let setup = setup
        .option("breadbin_borders", "full")
        .option("breadbin_status", "disabled");
    let columns = ["scrolling", "on path", "steady", "even", "even without"];
    let table = Table::new("Pictures within half a pixel", "title", &columns);
    let mut all = Score::default();
    for title in &titles {
        let (score, run) = measure(title, &setup, &mut all)?;
        table.row(&title.name(), &score.cells());
        sheet(&run).save(&strip_file(out, title))?;
    }
    table.row("all", &all.cells());
    ensure!(all.steady > 0, "nothing scrolls");
    Ok(())
}

fn pad(frame: usize) -> Buttons {
    let mut pad = WAYS[frame / HELD_FOR % WAYS.len()];
    pad.set(Buttons::B, frame % 32 < 4);
    pad
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "the moments are small and positive"
)]
fn measure(title: &Title, setup: &Setup, all: &mut Score) -> Result<(Score, Vec<Picture>)> {
    let mut core = title.play(setup)?;
    core.set_output(true, false);
    let (start, rate) = (core.save_state()?, core.av_info().frames_per_second);
    // In frames since the start: the first of them ends at 1, and has the index 0.
    let moment = |picture: u32| f64::from(picture) * rate / 60.0;
    let frame_of = |picture| moment(picture).ceil() as usize - 1;

    let (mut frames, mut scrolls) = (Vec::<Grey>::new(), Vec::new());
    for frame in 0..frame_of(PICTURES) + 2 {
        core.set_pad(0, pad(frame));
        core.run(1);
        let grey = Grey::new(&core.picture());
        scrolls.push((frames.last()).map_or_else(Scroll::default, |it| grey.scroll_since(it)));
        frames.push(grey);
    }
    // By the median, which a cut does not sway.
    let speed = |at: &usize| {
        let run = scrolls[*at..][..RUN].iter();
        let mut speeds: Vec<_> = run
            .map(|it| it.shift[0].abs() + it.shift[1].abs())
            .collect();
        *speeds.select_nth_unstable(RUN / 2).1
    };
    let fastest = (0..scrolls.len() - RUN - 2).max_by_key(speed).unwrap_or(0);

    core.load_state(&start)?;
    core.set_option("breadbin_smooth_motion", "enabled")?;
    let (mut score, mut run) = (Score::default(), Vec::new());
    for number in 1..=PICTURES {
        let frame = frame_of(number);
        core.set_pad(0, pad(frame));
        core.run(1);
        if frame >= fastest && run.len() < RUN {
            run.push(core.picture());
        }
        let Some([before, own, next]) = scrolls.get(frame.max(2) - 1..frame + 2) else {
            continue;
        };
        // What moves in every second frame is followed through its rests.
        let rests = own.patches.is_empty() && !next.patches.is_empty();
        let patches = &if rests { before } else { own }.patches;
        if !patches.is_empty() {
            let offset = Grey::new(&core.picture()).offset_from(&frames[frame], patches, own.shift);
            let lag = moment(number).ceil() - moment(number);
            for score in [&mut score, &mut *all] {
                score.count([before, own, next].map(|it| it.shift), lag, offset);
            }
        }
    }
    core.ensure_no_panic().map(|()| (score, run))
}

fn sheet(run: &[Picture]) -> Picture {
    let (width, height) = (run[0].width, run[0].height);
    let rows = run.chunks(RUN / 2).flat_map(|abreast| {
        (0..height).flat_map(move |y| abreast.iter().flat_map(move |it| it.row(y)))
    });
    Picture {
        width: width * RUN / 2,
        height: height * 2,
        pixels: rows.copied().collect(),
    }
}
