//! `breadbin-lab`: the commands for people who work on Breadbin.

mod bench;
mod conformance;
mod firmware;
mod frames;
mod memory;
mod nibs;
mod sound;
mod table;
mod title;
mod workers;
mod workload;

use std::process::ExitCode;

use breadbin_host::{Buttons, Core, Firmware, Picture, Program, Recording, Setup, outside, text};
use clap::Parser;

/// Breadbin's conformance runs, benchmarks and firmware checks.
#[derive(Parser)]
#[command(version)]
enum Command {
    Firmware(firmware::Arguments),
    Testbench(conformance::testbench::Arguments),
    Corpus(conformance::corpus::Arguments),
    Titles(conformance::titles::Arguments),
    RomUses(conformance::titles::rom_uses::Arguments),
    Scrolling(conformance::titles::scrolling::Arguments),
    Turbo(conformance::titles::turbo::Arguments),
    Games(conformance::titles::games::Arguments),
    Nibs(nibs::Arguments),
    Rollback(conformance::rollback::Arguments),
    Endure(conformance::endure::Arguments),
    Instructions(conformance::instructions::Arguments),
    Digest(conformance::digest::Arguments),
    Netplay(conformance::netplay::Arguments),
    Sound(sound::Arguments),
    Fit(sound::fit::Arguments),
    Showcase(conformance::showcase::Arguments),
    Bench(bench::Arguments),
    HardCases(workload::Arguments),
    #[command(hide = true)]
    Frames(frames::Arguments),
}

fn main() -> ExitCode {
    breadbin_host::command::conclude(|| match Command::parse() {
        Command::Firmware(arguments) => firmware::main(&arguments),
        Command::Testbench(arguments) => conformance::testbench::main(&arguments),
        Command::HardCases(arguments) => workload::main(&arguments),
        Command::Corpus(arguments) => conformance::corpus::main(&arguments),
        Command::Titles(arguments) => conformance::titles::main(&arguments),
        Command::RomUses(arguments) => conformance::titles::rom_uses::main(&arguments),
        Command::Scrolling(arguments) => conformance::titles::scrolling::main(&arguments),
        Command::Turbo(arguments) => conformance::titles::turbo::main(&arguments),
        Command::Games(arguments) => conformance::titles::games::main(&arguments),
        Command::Nibs(arguments) => nibs::main(&arguments),
        Command::Rollback(arguments) => conformance::rollback::main(&arguments),
        Command::Endure(arguments) => conformance::endure::main(&arguments),
        Command::Instructions(arguments) => conformance::instructions::main(&arguments),
        Command::Digest(arguments) => conformance::digest::main(&arguments),
        Command::Netplay(arguments) => conformance::netplay::main(&arguments),
        Command::Fit(arguments) => sound::fit::main(&arguments),
        Command::Frames(arguments) => frames::main(&arguments),
        Command::Sound(arguments) => sound::main(&arguments),
        Command::Showcase(arguments) => conformance::showcase::main(&arguments),
        Command::Bench(arguments) => bench::main(&arguments),
    })
}
