//! Tests of the machine through its Rust interface.

mod assembly;
mod determinism;
mod drives;
mod layers;
mod peripherals;
mod random_peripherals;
mod random_program;
mod random_waits;
