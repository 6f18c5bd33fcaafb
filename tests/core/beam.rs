//! Programs that work on exact cycles of the raster: see programs/beam.inc.
//!
//! With `PEER=x64sc` they run on that core, which shows that the expected values are not just ours.

use std::path::Path;

use anyhow::{Result, ensure};
use breadbin::play::picture::palettes::Palette;
use breadbin_host::{Picture, Program, Setup, outside};

const RESULTS: usize = 0xC000;
const FRAMES: usize = 0xCFFF;
const FIRST_LINE: usize = 16;
/// The picture's column at which a sprite's X is 0.
const FIRST_COLUMN: usize = 8;

pub struct Model {
    standard: &'static str,
    vic: &'static str,
    in_vice: &'static str,
    line_cycles: u32,
}

const fn model(
    standard: &'static str,
    vic: &'static str,
    in_vice: &'static str,
    line_cycles: u32,
) -> Model {
    Model {
        standard,
        vic,
        in_vice,
        line_cycles,
    }
}

pub const MOS6569: Model = model("pal", "old", "C64 PAL", 63);
pub const MOS8565: Model = model("pal", "new", "C64C PAL", 63);
pub const MOS6567R8: Model = model("ntsc", "old", "C64 NTSC", 65);
pub const MOS6567R56A: Model = model("ntsc_old", "old", "C64 OLD NTSC", 64);
pub const MOS6572: Model = model("drean", "old", "C64 PAL N", 65);

pub struct Outcome {
    pub results: [u8; 16],
    picture: Picture,
}

impl Model {
    /// Runs `once`, and then `every_frame` a few times.
    pub fn run(&self, once: &str, every_frame: &str) -> Result<Outcome> {
        let (cycles, prelude) = (self.line_cycles, include_str!("programs/beam.inc"));
        let program = Program::crt(&format!(
            "LINE_CYCLES = {cycles}\n{prelude}\n{once}\nagain:\n{every_frame}\n inc FRAMES\n jmp again"
        ))?;
        let setup = match std::env::var_os("PEER") {
            Some(peer) => Setup::new(outside::core(Path::new(&peer))?)
                .option("vice_c64_model", self.in_vice)
                .option("vice_external_palette", "pepto-pal")
                .option("vice_vicii_filter", "disabled"),
            None => Setup::breadbin()
                .option("breadbin_model", self.standard)
                .option("breadbin_vic", self.vic)
                .option("breadbin_borders", "full")
                .option("breadbin_palette", "pepto")
                .option("breadbin_status", "disabled"),
        };
        let mut core = setup.load(&program)?;
        let has_run = core.run_until(100, |core| (4..100).contains(&core.ram()[FRAMES]));
        ensure!(has_run, "the program hangs");
        Ok(Outcome {
            results: core.ram()[RESULTS..][..16].try_into()?,
            picture: core.picture(),
        })
    }
}

impl Outcome {
    /// The colour at a sprite's `x` in a raster line of a PAL machine.
    pub fn colour(&self, x: usize, line: usize) -> usize {
        let pixel = self
            .picture
            .pixel(x + FIRST_COLUMN, line - FIRST_LINE)
            .to_be_bytes();
        let colours = Palette::Pepto.colours();
        let distance = |&colour: &usize| {
            let channels = colours[colour].to_be_bytes().into_iter().zip(pixel);
            channels
                .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum::<u32>()
        };
        (0..16).min_by_key(distance).unwrap_or_default()
    }

    /// Each X at which the line's colour changes, and the new colour.
    pub fn changes(&self, line: usize) -> Vec<(usize, usize)> {
        let colours = (1..self.picture.width - FIRST_COLUMN).map(|x| (x, self.colour(x, line)));
        colours
            .filter(|&(x, colour)| colour != self.colour(x - 1, line))
            .collect()
    }

    /// The raster lines that have `colour` at `x`.
    pub fn lines_with(&self, colour: usize, x: usize) -> Vec<usize> {
        let lines = FIRST_LINE..FIRST_LINE + self.picture.height;
        lines
            .filter(|&line| self.colour(x, line) == colour)
            .collect()
    }
}
