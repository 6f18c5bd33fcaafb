//! `sound`: the SID beside x64sc's and sidplayfp's.

#![allow(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "counts are small and positive, and floats saturate"
)]

pub mod fit;
mod spectrogram;
mod spectrum;
pub(crate) mod steady;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::bench::table::{TARGET, Table, verdict};
use crate::title::Title;
use crate::{Recording, Setup, outside};
use breadbin_host::SetupArguments;
use spectrum::{Bands, Window, decibels, mean_size, median};
use steady::Sound;

pub(crate) const MODELS: [&str; 2] = ["6581", "8580"];
const TUNE_SECONDS: u32 = 30;

/// Compare the sound with x64sc's and sidplayfp's, and measure aliasing
#[derive(clap::Args)]
pub struct Arguments {
    /// What to compare [default: all]
    #[arg(value_enum, value_name = "PART")]
    parts: Vec<Part>,
    /// Compare this .sid file in place of the corpus's
    #[arg(long = "tune", value_name = "FILE")]
    tunes: Vec<PathBuf>,
    /// List each steady sound, and not only their groups
    #[arg(long)]
    each: bool,
    /// Write the recordings there, and their spectrograms with Breadbin's on the left
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    setup: SetupArguments,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// Waveforms, filter settings and samples, against x64sc
    Steady,
    /// 30 seconds of each tune, against sidplayfp
    Tunes,
    /// All but the harmonics of a 3.5 kHz sawtooth
    Aliasing,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let ours = arguments.setup.setup()?;
    let mut is_met = true;
    let all = <Part as clap::ValueEnum>::value_variants().iter();
    for part in all.filter(|part| arguments.parts.is_empty() || arguments.parts.contains(part)) {
        is_met &= match part {
            Part::Steady => {
                let results = MODELS.map(|model| compare_steady(arguments, &ours, model));
                results
                    .into_iter()
                    .try_fold(true, |all, it| it.map(|it| all && it))?
            }
            Part::Tunes => compare_tunes(arguments, &ours)?,
            Part::Aliasing => report_aliasing(&ours)?,
        };
    }
    ensure!(is_met, "a target is missed");
    Ok(())
}

fn in_decibels(value: f64) -> String {
    format!("{value:.2} dB")
}

fn compare_steady(arguments: &Arguments, ours: &Setup, model: &'static str) -> Result<bool> {
    let sounds = Sound::all();
    let record = |setup, options| -> Result<Vec<_>> {
        let mut core = steady::start(setup, model, options)?;
        Ok(sounds.iter().map(|it| it.record(&mut core)).collect())
    };
    let x64sc = Setup::new(outside::core(Path::new("x64sc"))?);
    let (own, reference) = (record(ours, &[])?, record(&x64sc, steady::RESAMPLING)?);
    let pairs = own.iter().zip(&reference);
    let excess = pairs.map(|(own, other)| Bands::of(own).excess(0.0, &Bands::of(other)));
    let errors = excess.map(|excess| mean_size(&excess));
    let errors: Vec<_> = sounds.iter().zip(errors).collect();

    let heading = format!("The {model} against x64sc: third-octave levels");
    let table = Table::new(&heading, "sound", &["off by", TARGET]);
    let mut groups: Vec<_> = sounds.iter().map(|sound| sound.group).collect();
    groups.sort_unstable();
    groups.dedup();
    for group in groups {
        let members = errors.iter().filter(|(sound, _)| sound.group == group);
        let mean = mean_size(&members.clone().map(|it| it.1).collect::<Vec<_>>());
        table.row(group, &[in_decibels(mean), String::new()]);
        for (sound, error) in members.filter(|_| arguments.each) {
            table.row(
                &format!("  {}", sound.name),
                &[in_decibels(*error), String::new()],
            );
        }
    }
    let mean = mean_size(&errors.iter().map(|it| it.1).collect::<Vec<_>>());
    let cells = [in_decibels(mean), verdict("1 dB", mean <= 1.0)];
    table.row(&format!("all {} sounds", sounds.len()), &cells);

    let join = |recordings: &[Recording]| Recording {
        sample_rate: recordings[0].sample_rate,
        samples: recordings
            .iter()
            .flat_map(|it| it.last(0.35).samples)
            .collect(),
    };
    keep(arguments, model, (&join(&own), 0.0), &join(&reference))?;
    Ok(mean <= 1.0)
}

fn compare_tunes(arguments: &Arguments, ours: &Setup) -> Result<bool> {
    let mut tunes = arguments.tunes.clone();
    if tunes.is_empty() {
        let titles = Title::all()?.into_iter();
        tunes.extend(
            titles
                .filter(|it| it.extension() == "sid")
                .map(|it| it.file),
        );
    }
    let heading = "Tunes against sidplayfp: third-octave levels, at equal volume";
    let table = Table::new(heading, "tune", &["gain", "off by", TARGET]);
    let mut is_met = true;
    for tune in &tunes {
        let mut core = ours.load(tune)?;
        core.run((f64::from(TUNE_SECONDS) * core.av_info().frames_per_second) as u32);
        let (own, reference) = (core.take_sound(), sidplayfp(tune)?);
        let [own_bands, bands] = [&own, &reference].map(Bands::of);
        let gain = -median(own_bands.excess(0.0, &bands));
        let error = mean_size(&own_bands.excess(gain, &bands));
        let name = tune.file_stem().unwrap_or_default().to_string_lossy();
        let verdict = verdict("1 dB", error <= 1.0);
        table.row(&name, &[in_decibels(gain), in_decibels(error), verdict]);
        keep(arguments, &name, (&own, gain), &reference)?;
        is_met &= error <= 1.0;
    }
    Ok(is_met)
}

/// With its default settings, since its home folder holds nothing but Commodore's ROMs.
fn sidplayfp(tune: &Path) -> Result<Recording> {
    let home = tempfile::tempdir()?;
    let roms = home.path().join("sidplayfp");
    fs::create_dir(&roms)?;
    for (name, rom) in ["basic", "chargen", "kernal"]
        .iter()
        .zip(outside::COMMODORE_ROMS)
    {
        fs::copy(
            outside::material(Path::new("roms").join(rom))?,
            roms.join(name),
        )?;
    }
    let output = Command::new("sidplayfp")
        .args(["-q", "-os", "-f48000", "--delay=0", "-wtune.wav"])
        .arg(format!("-t{TUNE_SECONDS}"))
        .arg(std::path::absolute(tune)?)
        .env("XDG_CONFIG_HOME", home.path())
        .env("XDG_DATA_HOME", home.path())
        .current_dir(&home)
        .output()
        .context("cannot run sidplayfp")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "sidplayfp failed:\n{complaint}");
    let mut recording = Recording::open(&home.path().join("tune.wav"))?;
    recording
        .samples
        .truncate(2 * 48_000 * TUNE_SECONDS as usize);
    Ok(recording)
}

fn keep(
    arguments: &Arguments,
    name: &str,
    own: (&Recording, f64),
    reference: &Recording,
) -> Result<()> {
    let Some(folder) = &arguments.out else {
        return Ok(());
    };
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    own.0.save(&folder.join(format!("{name}.wav")))?;
    reference.save(&folder.join(format!("{name}-reference.wav")))?;
    spectrogram::draw(&[own, (reference, 0.0)]).save(&folder.join(format!("{name}.png")))
}

fn report_aliasing(ours: &Setup) -> Result<bool> {
    let table = Table::new("Aliasing of a 3.5 kHz sawtooth", "chip", &["level", TARGET]);
    let mut is_met = true;
    for model in MODELS {
        let level = aliasing(ours, model)?;
        table.row(
            model,
            &[in_decibels(level), verdict("-60 dB", level < -60.0)],
        );
        is_met &= level < -60.0;
    }
    Ok(is_met)
}

/// The power between the harmonics of a 3.5 kHz sawtooth up to 20 kHz, in dB of the whole.
///
/// A real chip aliases too, as it works in whole cycles. At this pitch a period is 281 of them, so
/// that falls on the harmonics, except for one longer period in 550. The median leaves those out.
fn aliasing(setup: &Setup, model: &'static str) -> Result<f64> {
    const FREQUENCY: u16 = 59_705;
    const PITCH: f64 = 985_248.0 / 281.0;
    const LINE_WIDTH: f64 = 110.0;
    let mut core = steady::start(setup, model, &[])?;
    let recording = Sound::new("", "").sawtooth(FREQUENCY).record(&mut core);
    let spectra = Window::new(2048).spectra(&recording);
    let levels = spectra.iter().map(|spectrum| {
        let gaps = (0..6).map(f64::from).map(|harmonic| {
            let end = ((harmonic + 1.0) * PITCH - LINE_WIDTH).min(20_000.0);
            spectrum.power(harmonic * PITCH + LINE_WIDTH..end)
        });
        decibels(gaps.sum::<f64>() / spectrum.power(0.0..20_000.0))
    });
    Ok(median(levels.collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_high_sawtooth_does_not_alias() -> Result<()> {
        for model in MODELS {
            let level = aliasing(&Setup::breadbin(), model)?;
            assert!((-80.0..-65.0).contains(&level), "{model}: {level}");
        }
        Ok(())
    }
}
