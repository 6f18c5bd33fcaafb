//! The C64: the chips, and the wiring between them.
//!
//! The processor runs to the next deadline. Every other chip lags, and catches up when it is
//! accessed or when its own deadline comes.

mod control_ports;
mod idle_skip;
mod iec;
pub mod keyboard;
mod light_pen;
mod memory;
mod peripherals;
mod pla;
mod probes;
mod roms;
mod sandbox;
mod settings;
mod sound;
#[cfg(test)]
mod tests;
mod turbo;
mod wiring;

use crate::chips::cia::Cia;
use crate::chips::mos6502::{Mos6502, Registers};
use crate::chips::sid::Sid;
use crate::chips::vic::Screen;
pub use crate::chips::vic::{Opening, PICTURE_WIDTH, Picture, Standard};
use crate::chips::{Cycle, POWER_ON};
pub use crate::devices::cartridge;
pub use crate::devices::datasette::{DeckKey, DeckStatus};
pub use crate::devices::drive::{DriveModel, DriveStatus};
use crate::media::crt::Crt;
use crate::state::{Chunks, Writer};
pub use iec::{FIRST_UNIT, UNITS};
use keyboard::Input;
pub use light_pen::Aim;
pub use memory::RAM_SIZE;
pub use probes::{Activity, Restart, StickReads};
pub use roms::Roms;
pub use sandbox::{Footprint, Novelty, Sandbox, Span, Trial};
pub use settings::{Expansion, ExtraSid, Output, Settings};
pub use sound::Speakers;
use wiring::Board;
pub use wiring::Refusal;

pub struct Machine {
    cpu: Mos6502,
    /// Boxed, so that moving a machine takes next to none of a frontend's small stack.
    board: Box<Board>,
}

impl Machine {
    /// A machine that has just been switched on.
    ///
    /// # Errors
    ///
    /// If the cartridge cannot be built.
    pub fn new(
        settings: Settings,
        roms: &Roms,
        cartridge: Option<&Crt>,
    ) -> Result<Self, cartridge::Error> {
        Ok(Self {
            cpu: Mos6502::new(POWER_ON),
            board: Box::new(Board::new(settings, roms, cartridge)?),
        })
    }

    /// Installs `roms`, and makes a [`Self::reset`].
    pub fn power_on(&mut self, settings: Settings, roms: &Roms) {
        self.board.memory.install(roms);
        for model in DriveModel::ALL {
            self.board.iec.install(model, roms.dos(model));
        }
        self.reset(settings);
    }

    /// Switches off and on again. Nothing stays but the ROMs and what the media hold.
    pub fn reset(&mut self, settings: Settings) {
        self.cpu = Mos6502::new(POWER_ON);
        self.board.power_on(settings);
    }

    #[must_use]
    pub fn settings(&self) -> Settings {
        self.board.settings()
    }

    /// Puts in other chips while the machine runs. Another standard takes a [`Self::reset`].
    pub fn swap_chips(&mut self, settings: Settings) {
        self.board.swap_chips(settings, self.now());
    }

    /// Makes an 8580's samples as loud as a 6581's. It changes the sound, and not the machine.
    pub fn set_digi_boost(&mut self, digi_boost: bool) {
        self.board.sound.digi_boost = digi_boost;
    }

    /// Gives the processor up to `speed` times the work, where the program cannot be counting it.
    pub fn set_turbo(&mut self, speed: u8) {
        self.board.set_turbo(speed);
    }

    /// The machine's own SID, and then any others.
    pub fn sids(&self) -> impl Iterator<Item = &Sid> {
        let sockets = self.board.sound.sockets();
        sockets.filled().map(|socket| &sockets.sids[socket])
    }

    #[must_use]
    pub fn input(&self) -> Input {
        self.board.input()
    }

    pub fn set_input(&mut self, input: Input) {
        self.board.set_input(self.now(), input);
    }

    pub fn set_palette(&mut self, palette: &[u32; 16]) {
        self.board.screen.set_palette(palette);
    }

    /// Without shortcuts every chip takes single steps and is kept up with the processor. The
    /// results are the same, only slower.
    pub fn set_shortcuts(&mut self, shortcuts: bool) {
        self.board.set_shortcuts(self.now(), shortcuts);
    }

    /// Runs to the first instruction boundary in the next vertical blank.
    pub fn run_frame(&mut self, output: Output) {
        self.begin_frame(output);
        let end = self.frame_end();
        self.board.run(&mut self.cpu, end);
        self.board.catch_up(self.now());
    }

    /// Starts the picture and the sound of a frame that [`Self::run_slice`] is to run.
    pub fn begin_frame(&mut self, output: Output) {
        self.board.begin_frame(self.now(), output);
    }

    /// Runs for at least one instruction and `cycles`, but not past the frame's end, and brings
    /// all chips up to there. Says whether the frame has ended.
    pub fn run_slice(&mut self, cycles: Cycle) -> bool {
        let frame_end = self.frame_end();
        let end = frame_end.min(self.clock() + cycles.max(1));
        self.board.run(&mut self.cpu, end);
        self.board.catch_up(self.now());
        self.clock() >= frame_end
    }

    fn frame_end(&self) -> Cycle {
        let length = Cycle::from(self.settings().standard.cycles_per_frame());
        POWER_ON + ((self.clock() - POWER_ON) / length + 1) * length
    }

    /// The latest frame that was run with a picture, [`PICTURE_WIDTH`] pixels to a line.
    #[must_use]
    pub fn picture(&self) -> &[u32] {
        self.board.screen.picture.pixels(self.settings().standard)
    }

    /// For drawing over.
    pub fn picture_mut(&mut self) -> &mut Picture {
        &mut self.board.screen.picture
    }

    /// For a picture that is made from layers.
    pub fn screen_mut(&mut self) -> &mut Screen {
        &mut self.board.screen
    }

    /// Where in that picture the border was open.
    #[must_use]
    pub fn opening(&self) -> Opening {
        self.board.screen.opening()
    }

    /// The latest frame's samples, left and right in turn.
    #[must_use]
    pub fn sound(&self) -> &[i16] {
        self.board.sound.samples()
    }

    /// Its address stays the same for as long as the machine lives.
    #[must_use]
    pub fn ram(&self) -> &[u8; RAM_SIZE] {
        self.board.memory.ram()
    }

    pub fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        self.board.memory.ram_mut()
    }

    #[must_use]
    pub fn registers(&self) -> Registers {
        self.cpu.registers()
    }

    pub fn set_registers(&mut self, registers: Registers) {
        self.cpu.resume_with(registers);
    }

    /// The cycle of the processor's next access.
    #[must_use]
    pub fn clock(&self) -> Cycle {
        self.cpu.clock()
    }

    /// The latest cycle that has been run.
    fn now(&self) -> Cycle {
        self.clock() - 1
    }

    /// The raster line and its cycle, from 1, of the processor's next access.
    #[must_use]
    pub fn beam(&self) -> (u16, u8) {
        self.board.beam(self.clock())
    }

    /// What the processor would read, without the read's effects.
    #[must_use]
    pub fn peek(&self, address: u16) -> u8 {
        self.board.peek(self.now(), address)
    }

    /// The same for $D000 to $DFFF, whether or not the chips are banked in.
    #[must_use]
    pub fn peek_io(&self, address: u16) -> u8 {
        self.board.peek_io(address)
    }

    /// Where the VIC-II has its video matrix.
    #[must_use]
    pub fn matrix_address(&self) -> usize {
        self.board.matrix_address().into()
    }

    #[must_use]
    pub fn cias(&self) -> &[Cia; 2] {
        self.board.cias()
    }

    /// Writes as the processor would, in no time.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.board.write(self.now(), address, value);
        self.board.catch_up(self.now());
    }

    /// Since the latest frame began.
    #[must_use]
    pub fn activity(&self) -> &Activity {
        &self.board.probes.activity
    }

    /// Which joysticks the program has read since the last call.
    pub fn take_stick_reads(&mut self) -> StickReads {
        let now = self.now();
        self.board.probes.stick_watch.take(now)
    }

    /// Runs `trial` on a rough copy of the machine, and gives how far it went.
    pub fn try_out(&self, trial: Trial, sandbox: &mut Sandbox, footprint: &mut Footprint) -> Span {
        sandbox.run(self.cpu.clone(), &self.board.origin(), trial, footprint)
    }

    /// The first value written to $D7FF since the last call: test programs report there.
    pub fn take_debug_write(&mut self) -> Option<u8> {
        self.board.probes.debug_write.take()
    }

    /// The last one since the last call.
    pub fn take_restart(&mut self) -> Option<Restart> {
        self.board.probes.restart.take()
    }

    #[must_use]
    pub fn is_jammed(&self) -> bool {
        self.cpu.is_jammed()
    }

    /// BASIC and the KERNAL, if they are the built-in ones.
    #[must_use]
    pub fn built_in_firmware(&self) -> Option<[&'static [u8]; 2]> {
        (self.board.built_in == [true; 2]).then_some(roms::BUILT_IN)
    }

    /// The first jump since the last call into built-in firmware, where it has no entry point.
    /// A way in by a vector or by RTS is not watched, and shows only if the processor jams there.
    pub fn take_stray_entry(&mut self) -> Option<u16> {
        let pc = self.cpu.registers().pc;
        let is_stuck = self.cpu.is_jammed() && self.board.is_built_in(pc);
        self.board
            .probes
            .stray_entry
            .take()
            .or(is_stuck.then_some(pc))
    }
}

/// The state holds nothing of what is on a disk or a tape.
impl Machine {
    /// The room that [`Self::save`] takes. It changes only with what is plugged in.
    #[must_use]
    pub fn state_size(&self) -> usize {
        Writer::measure(|state| self.save(state))
    }

    /// How much of that is a RAM expansion, and the cartridge's flash, EEPROM and RAM.
    #[must_use]
    pub fn extra_state_size(&self) -> usize {
        self.expansion().size() + self.board.cartridge.writable_size()
    }

    /// The chunks of [`Self::save`], in a buffer of their own.
    #[must_use]
    pub fn snapshot(&self) -> Vec<u8> {
        Writer::collect(|state| self.save(state))
    }

    /// Loads a [`Self::snapshot`].
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), Refusal> {
        self.load(&Chunks::parse(snapshot)?)
    }

    pub fn save(&self, state: &mut Writer) {
        self.board.save(&self.cpu, state);
    }

    /// The drives and the datasette come and go as the state has them. The media stay.
    ///
    /// # Errors
    /// If this machine cannot go on from `state`. Then nothing is changed.
    pub fn load(&mut self, state: &Chunks) -> Result<(), Refusal> {
        self.cpu = self.board.load(state)?;
        Ok(())
    }
}
