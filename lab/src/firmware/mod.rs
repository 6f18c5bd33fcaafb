//! Checks of the built-in firmware against Commodore's, which is run as a black box.

mod basic;
mod check;
mod dos;
mod images;
mod jump_table;
mod kernal;
mod likeness;
mod observation;
mod rig;
mod scene;
mod speed;
mod tape;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::Result;
use serde::de::DeserializeOwned;

pub use images::Pair;

/// Check the built-in firmware against Commodore's ROMs
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    check: Check,
    /// Take our images from this folder, laid out as firmware/, in place of those built in
    #[arg(long, value_name = "FOLDER", global = true)]
    images: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Check {
    /// Compare the editor, the keyboard and every entry point of the two KERNALs
    Kernal(check::Arguments),
    /// Compare what the two DOSes of a drive answer, and what they leave on the disk
    Dos(dos::Arguments),
    /// Compare expressions, programs and every entry point of the two BASICs
    Basic(check::Arguments),
    /// Compare what compiled BASIC programs print
    Compiled(check::Arguments),
    /// Compare what the two KERNALs read from tape and record on it
    Tape(check::Arguments),
    /// Compare the cycles that BASIC programs take
    Speed,
    Likeness(likeness::Arguments),
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let pair = Pair::load(arguments.images.as_deref())?;
    match &arguments.check {
        Check::Kernal(arguments) => check::main(&kernal::suite(), arguments, &pair),
        Check::Dos(arguments) => dos::main(arguments, &pair),
        Check::Basic(arguments) => check::main(&basic::suite(), arguments, &pair),
        Check::Compiled(arguments) => check::main(&basic::compiled::suite()?, arguments, &pair),
        Check::Tape(arguments) => check::main(&tape::suite(), arguments, &pair),
        Check::Speed => speed::main(&pair),
        Check::Likeness(options) => likeness::main(options, arguments.images.as_deref()),
    }
}

/// The machine code of `source`, alone.
fn assemble(source: &str) -> Vec<u8> {
    /// The load address and the BASIC line.
    const PRG_HEADER: usize = 14;
    let program = crate::Program::prg(source).and_then(|program| program.bytes());
    program.expect("the code assembles").split_off(PRG_HEADER)
}

/// The rows of one of the tab-separated tables in this folder.
fn table<Row: DeserializeOwned>(text: &str) -> Vec<Row> {
    crate::table::rows(text).expect("each row has every column")
}
