//! A player's hands, and programs that show what reaches the machine.

use anyhow::{Context, Result};
use breadbin_host::{Buttons, Core, Key, Program, Setup};

use crate::collection::started;

/// Copies control ports 1 and 2 to $C001 and $C002.
pub const BOTH_PORTS: &str = "sei\n lda #$FF\n sta $DC00\n lda #1\n sta $C000
    : lda $DC01\n sta $C001\n lda $DC00\n sta $C002\n jmp :-";

/// Stops the scans of the keyboard, and selects none of its lines.
pub const NO_KERNAL: &str = "sei\n lda #$FF\n sta $DC00";

/// The number of the frontend's LED that follows the drive's.
pub const DRIVE_LED: i32 = 1;

pub const NOTHING: Buttons = Buttons::empty();

/// A program that has left its mark at $C000, and has run for a few frames since.
pub fn running(setup: &Setup, source: &str) -> Result<Core> {
    let mut core = setup.load(Program::prg(source)?)?;
    started(&mut core);
    core.run(3);
    Ok(core)
}

pub fn at_the_prompt(setup: &Setup) -> Result<Core> {
    let mut core = setup.power_on()?;
    assert!(core.run_until(200, |core| core.screen_text().contains("READY.")));
    Ok(core)
}

/// The switches that [`BOTH_PORTS`] sees closed after one frame with these pads.
pub fn ports(core: &mut Core, pads: [Buttons; 2]) -> [u8; 2] {
    core.set_pad(0, pads[0]);
    core.set_pad(1, pads[1]);
    core.run(1);
    [!core.ram()[0xC001], !core.ram()[0xC002]]
}

pub fn tap(core: &mut Core, presses: impl IntoIterator<Item = Buttons>) {
    for buttons in presses {
        for held in [buttons, NOTHING] {
            core.set_pad(0, held);
            core.run(2);
        }
    }
}

/// Holds the keys that `names` lists, and no others.
pub fn hold(core: &mut Core, names: &str, frames: u32) -> Result<()> {
    let keys: Result<Vec<Key>> = names.split_whitespace().map(str::parse).collect();
    core.set_keys(&keys?);
    core.run(frames);
    Ok(())
}

/// Picks a device from the port's menu, by a part of its name.
pub fn plug_in(core: &mut Core, port: u32, name: &str) -> Result<()> {
    let mut devices = core.menus().devices[port as usize].iter();
    let device = devices.find(|(label, _)| label.contains(name));
    core.connect(port, device.context("no such device")?.1);
    Ok(())
}

#[track_caller]
pub fn assert_shows(core: &Core, text: &str) {
    assert!(core.screen_text().contains(text), "{}", core.screen_text());
}
