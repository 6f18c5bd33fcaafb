//! What netplay, run-ahead and rewind cost.

use anyhow::Result;

use super::Bench;
use super::race::{Times, race, time};
use super::table::{TARGET, Table, at_least, microseconds};
use crate::title::Title;
use crate::{Buttons, Core, Program};
use breadbin_host::random_player::RandomPlayer;

const SAMPLES: u32 = 300;
const KINDS: [&str; 4] = ["prg", "d64", "tap", "crt"];
const ROLLBACK_FRAMES: u32 = 8;
/// RetroArch's default.
const REWIND_BUFFER_BYTES: f64 = 20.0 * 1024.0 * 1024.0;

pub fn measure(bench: &Bench) -> Result<()> {
    let columns = ["  Breadbin", "       x64", "ratio", TARGET];
    let table = Table::new("States", "", &columns);
    let row = |figure: &str, name: &str, [ours, x64]: [f64; 2], target| {
        let cells = [[ours, x64].map(microseconds), at_least(x64 / ours, target)];
        table.row(&format!("{figure}: {name}"), cells.as_flattened());
    };
    let mut rewinds = Vec::new();
    for kind in ["prg", "d64"] {
        let title = bench.typical(kind)?;
        let frame = title.timed_frames.as_ref().map_or(0, |frames| frames.start);
        let mut cores = [
            title.run_to(&bench.ours, frame)?,
            title.run_to(&bench.x64, frame)?,
        ];
        let x64_frame = race(&mut cores, SAMPLES, &[])[1].mean();
        let [ours, _] = &mut cores;
        let times = [rollback(ours)?, 2.0 * x64_frame];
        row("8 frames back, to 2 of x64", title.file_name(), times, 1.0);
        rewinds.push((title.file_name(), rewind(ours)?));
    }
    let disks = (1..=12).map(|number| Program::d64(&[("A", &[1, 8, number])]));
    let disks = disks.collect::<Result<Vec<_>>>()?;
    let twelve = Program::playlist(&disks)?;
    let mut contents = vec![("twelve disks".to_owned(), twelve.as_ref().to_owned())];
    for kind in KINDS {
        let titles = bench
            .titles
            .iter()
            .filter(|it| it.is_game && it.extension() == kind);
        let mut titles: Vec<&Title> = titles.collect();
        // The smallest and the largest: a cartridge's flash is part of a state.
        titles.sort_by_key(|it| it.file.metadata().map_or(0, |it| it.len()));
        let ends = titles
            .first()
            .filter(|_| kind == "crt")
            .into_iter()
            .chain(titles.last());
        contents.extend(ends.map(|it| (it.file_name().to_string(), it.file.clone())));
    }
    for (name, path) in contents {
        let times = [&bench.ours, &bench.x64].map(|setup| {
            let mut core = setup.load(&path)?;
            core.run(SAMPLES);
            save_and_load(&mut core)
        });
        let [ours, x64] = times;
        row("a save and a load", &name, [ours?, x64?], 5.0);
    }
    let columns = ["state's bytes", "kept of a frame", "seconds in 20 MB"];
    let table = Table::new("Rewind, in random play", "title", &columns);
    for (name, figures) in rewinds {
        table.row(name, &figures.map(|figure| format!("{figure:.0}")));
    }
    Ok(())
}

/// The median, each time after a frame has had the caches.
fn save_and_load(core: &mut Core) -> Result<f64> {
    let mut times = Times::default();
    let mut state = core.save_state()?;
    for _ in 0..SAMPLES {
        core.run(1);
        state.resize(core.state_size(), 0);
        let (seconds, result) = time(|| {
            core.save_state_into(&mut state)?;
            core.load_state(&state)
        });
        result?;
        times.0.push(seconds);
    }
    Ok(times.permille(500))
}

/// As netplay does it: a load, then hidden frames that are each saved into a buffer of their own.
fn rollback(core: &mut Core) -> Result<f64> {
    let mut states = vec![core.save_state()?; ROLLBACK_FRAMES as usize];
    let mut times = Times::default();
    core.set_output(false, false);
    for _ in 0..SAMPLES {
        states.rotate_left(1);
        let (seconds, result) = time(|| {
            core.load_state(&states[0])?;
            states.iter_mut().try_for_each(|state| {
                core.save_state_into(state)?;
                core.run(1);
                anyhow::Ok(())
            })
        });
        result?;
        times.0.push(seconds);
    }
    core.set_output(true, true);
    Ok(times.mean())
}

#[allow(clippy::cast_precision_loss, reason = "the sizes are small")]
fn rewind(core: &mut Core) -> Result<[f64; 3]> {
    let mut player = RandomPlayer::new(0, Buttons::JOYSTICK);
    let (mut before, mut sizes) = (core.save_state()?, Times::default());
    for _ in 0..10 * SAMPLES {
        core.set_pad(0, player.next_frame());
        core.run(1);
        let after = core.save_state()?;
        sizes.0.push(rewind_entry_size(&before, &after) as f64);
        before = after;
    }
    let seconds = REWIND_BUFFER_BYTES / sizes.mean() / core.av_info().frames_per_second;
    Ok([before.len() as f64, sizes.mean(), seconds])
}

/// RetroArch keeps each run of changed 16-bit words behind two words, between two links and an end.
fn rewind_entry_size(before: &[u8], after: &[u8]) -> usize {
    const LINKS_AND_END: usize = 2 * 8 + 6;
    let words = before.chunks(2).zip(after.chunks(2));
    let changed: Vec<_> = words.map(|(before, after)| before != after).collect();
    let runs = changed.chunk_by(PartialEq::eq).filter(|run| run[0]);
    LINKS_AND_END + runs.map(|run| 4 + 2 * run.len()).sum::<usize>()
}
