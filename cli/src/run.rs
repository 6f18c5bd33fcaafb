//! `run`: content in, pictures, sound and memory out.

use std::fs;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use breadbin_host::script::{At, Script, due};
use breadbin_host::{Core, Level, SetupArguments};

/// Run content on a core, with scripted input
#[derive(clap::Args)]
pub struct Arguments {
    /// The file to load [default: none]
    content: Option<PathBuf>,
    #[command(flatten)]
    setup: SetupArguments,
    /// How many frames to run
    #[arg(short = 'n', long, default_value_t = 500)]
    frames: u32,
    /// Start from this state
    #[arg(long, value_name = "FILE")]
    load_state: Option<PathBuf>,
    /// The .srm file: read at the start if it is there, and written at the end
    #[arg(long, value_name = "FILE")]
    save_file: Option<PathBuf>,
    /// Run every chip in single steps: the same results, only much slower
    #[arg(long)]
    no_shortcuts: bool,
    #[command(flatten)]
    script: Script,
    /// Put text into the KERNAL's keyboard buffer; \n is RETURN
    #[arg(long = "type", value_name = "FRAME:TEXT")]
    texts: Vec<At<String>>,
    /// Swap in a playlist's disk; the first is 1
    #[arg(long, value_name = "FRAME:NUMBER")]
    disk: Vec<At<NonZeroU32>>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct Output {
    /// Write the last picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the picture after so many frames
    #[arg(long, value_name = "FRAME:FILE")]
    png_at: Vec<At<PathBuf>>,
    /// Write the sound
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Print the text screen at $0400
    #[arg(long)]
    screen: bool,
    /// Print RAM between two hexadecimal addresses, as in c000-c0ff
    #[arg(long, value_name = "FIRST[-LAST]", value_parser = addresses)]
    dump: Vec<RangeInclusive<usize>>,
    /// Write all of RAM
    #[arg(long, value_name = "FILE")]
    ram: Option<PathBuf>,
    /// Write the last state
    #[arg(long, value_name = "FILE")]
    save_state: Option<PathBuf>,
    /// Print the core's whole log, not only its warnings and messages
    #[arg(long)]
    log: bool,
}

pub(crate) fn addresses(text: &str) -> Result<RangeInclusive<usize>> {
    let address = |text: &str| u16::from_str_radix(text.trim_start_matches('$'), 16);
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = address(first)?.into()..=address(last)?.into();
    ensure!(!range.is_empty(), "the last address is before the first");
    Ok(range)
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let Arguments { output, script, .. } = arguments;
    let shown = 1..=arguments.frames;
    if let Some(At { frame, .. }) = output.png_at.iter().find(|at| !shown.contains(&at.frame)) {
        anyhow::bail!("--png-at {frame} is outside the frames that are run, {shown:?}");
    }
    let echo = if output.log {
        Level::Debug
    } else {
        Level::Warning
    };
    let mut setup = arguments.setup.setup()?;
    if arguments.no_shortcuts {
        setup = setup.option("breadbin_single_steps", "enabled");
    }
    let mut core = setup.echo(echo).start(arguments.content.as_deref())?;
    if let Some(path) = arguments.save_file.as_ref().filter(|path| path.exists()) {
        let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let memory = core.save_ram().get_mut(..file.len());
        let memory = memory.context("the save file is too large for this content")?;
        memory.copy_from_slice(&file);
    }
    if let Some(path) = &arguments.load_state {
        let state = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        core.load_state(&state)?;
    }
    for frame in 0..arguments.frames {
        for (port, buttons) in script.pads(frame).into_iter().enumerate() {
            core.set_pad(port, buttons);
        }
        core.set_keys(&script.keys(frame));
        for text in due(&arguments.texts, frame) {
            core.type_text(&text.replace("\\n", "\n"))?;
        }
        for number in due(&arguments.disk, frame) {
            core.swap_disk(number.get() - 1)?;
        }
        core.run(1);
        for path in due(&output.png_at, core.frame()) {
            core.picture().save(path)?;
        }
        if output.wav.is_none() {
            core.discard_sound();
        }
    }
    if let Some(path) = &arguments.save_file {
        let written = fs::write(path, core.save_ram());
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    output.write(&mut core)
}

impl Output {
    fn write(&self, core: &mut Core) -> Result<()> {
        let write = |path: &PathBuf, bytes: &[u8]| {
            fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
        };
        if let Some(path) = &self.png {
            core.picture().save(path)?;
        }
        if let Some(path) = &self.wav {
            core.take_sound().save(path)?;
        }
        if let Some(path) = &self.ram {
            write(path, core.ram())?;
        }
        if let Some(path) = &self.save_state {
            write(path, &core.save_state()?)?;
        }
        if self.screen {
            println!("{}", core.screen_text());
        }
        for range in &self.dump {
            let bytes = core.ram().get(range.clone());
            let bytes = bytes.context("the core shows no RAM there")?;
            for (address, line) in range.clone().step_by(16).zip(bytes.chunks(16)) {
                let line: Vec<_> = line.iter().map(|byte| format!("{byte:02X}")).collect();
                println!("{address:04X}: {}", line.join(" "));
            }
        }
        Ok(())
    }
}
