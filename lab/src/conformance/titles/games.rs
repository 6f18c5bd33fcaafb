//! `games`: whether games get into play with pad 1 alone, and whether that steers player 1.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use breadbin::machine::keyboard::{Input, Keys};
use breadbin::play::savestate::{HEADER_SIZE, sealed_size};
use breadbin::state::Chunks;
use breadbin_host::Key;
use breadbin_host::random_player::RandomPlayer;

use super::Trial;
use super::list::Title;
use crate::conformance::contact_sheet::{self, PICTURES_PER_STRIP, STRIPS_PER_SHEET};
use crate::conformance::create_folder;
use crate::{Buttons, Core, Picture};

const NOTHING: Buttons = Buttons::empty();
/// The prompt keys are opened so many frames before a key is due.
const READING_FRAMES: u32 = 60;
/// Enough for a key and its SHIFT to reach the machine.
const TYPING_FRAMES: u32 = 3;
const PUSH_FRAMES: u32 = 40;
const PLAY_FRAMES: u32 = 300;
const FIRST_JUDGED_FRAME: u32 = 50;

/// Play a table's games with pad 1 alone, and judge the prompt keys and the automatic port
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    trial: Trial,
    /// Play the third of the games that is set aside, in place of the others
    #[arg(long)]
    set_aside: bool,
    /// Where the sheets go
    #[arg(long, value_name = "FOLDER", default_value = "build/games")]
    out: PathBuf,
}

#[derive(Default)]
struct Outcome {
    is_in_play: bool,
    steers: bool,
    remark: String,
    pictures: Vec<Picture>,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let (games, setup) = arguments.trial.chosen()?;
    let is_set_aside = |game: &Title| crc32fast::hash(game.name().as_bytes()).is_multiple_of(3);
    create_folder(&arguments.out)?;
    let (mut strips, mut in_play, mut steered, mut in_port_1) = (Vec::new(), 0, 0, 0);
    for game in games
        .iter()
        .filter(|game| is_set_aside(game) == arguments.set_aside)
    {
        let outcome = play(game, &mut game.set_up(&setup).load(&game.file)?)?;
        let mark = if outcome.steers { "ok" } else { "FAIL" };
        let (name, port) = (game.name(), &game.port);
        let line = format!("{mark} {name}, port {port}: {}", outcome.remark);
        println!("{line}");
        let earlier = outcome.pictures.len().saturating_sub(PICTURES_PER_STRIP);
        strips.push(contact_sheet::strip(&line, &outcome.pictures[earlier..]));
        in_play += usize::from(outcome.is_in_play);
        steered += usize::from(outcome.steers);
        in_port_1 += usize::from(port == "1");
    }
    contact_sheet::save_all(&strips, STRIPS_PER_SHEET, &arguments.out)?;
    let count = strips.len();
    println!("{count} games, {in_port_1} in port 1: {in_play} in play, {steered} steered");
    ensure!(count > 0, "no game is chosen: see --set-aside");
    ensure!(100 * in_play >= 95 * count, "less than 95% are in play");
    ensure!(100 * steered >= 97 * count, "less than 97% are steered");
    Ok(())
}

fn play(game: &Title, core: &mut Core) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    if let Some(frame) = begin(game, core, &mut outcome.pictures)? {
        outcome.remark = format!("the key of frame {frame} is not offered");
        return Ok(outcome);
    }
    let mut ports = Vec::new();
    for (index, port) in ["1", "2"].into_iter().enumerate() {
        if [port, "either"].contains(&&*game.port) && answers(core, port)? {
            ports.push(index);
        }
    }
    outcome.is_in_play = !ports.is_empty();
    if !outcome.is_in_play {
        outcome.remark = "not in play".into();
        return Ok(outcome);
    }
    let (mut player, mut moves, mut arrived) = (RandomPlayer::new(0, Buttons::JOYSTICK), 0, 0);
    for frame in 0..PLAY_FRAMES {
        let buttons = player.next_frame();
        core.set_pad(0, buttons);
        core.run(1);
        if frame >= FIRST_JUDGED_FRAME && !buttons.is_empty() {
            let sticks = input(core)?.joysticks;
            moves += 1;
            arrived += u32::from(ports.iter().any(|&port| !sticks[port].is_empty()));
        }
    }
    outcome.pictures.push(picture_after(core, 1));
    outcome.steers = 100 * arrived >= 95 * moves;
    outcome.remark = format!("{arrived} of {moves} moves arrive");
    Ok(outcome)
}

/// Goes the game's way into play, or gives the frame of a key that the pad does not have.
fn begin(game: &Title, core: &mut Core, pictures: &mut Vec<Picture>) -> Result<Option<u32>> {
    let (presses, mut for_key) = (game.presses()?, NOTHING);
    core.set_output(false, false);
    for frame in 0..game.frames {
        let key_at = |frame| presses.held(frame).1.first().copied();
        let is_new = |frame: u32| key_at(frame.saturating_sub(1)) != key_at(frame);
        let new_key_at = |frame| key_at(frame).filter(|_| is_new(frame));
        let mut buttons = presses.held(frame).0;
        if new_key_at(frame + READING_FRAMES).is_some_and(|key| own_button(key).is_none()) {
            buttons |= Buttons::START;
        }
        if let Some(key) = new_key_at(frame) {
            let Some(button) =
                own_button(key).map_or_else(|| offering(core, key), |it| Ok(Some(it)))?
            else {
                pictures.push(picture_after(core, 1));
                return Ok(Some(frame));
            };
            for_key = button;
        }
        if key_at(frame).is_some() {
            buttons |= for_key;
        }
        core.set_pad(0, buttons);
        let (coming, keys) = presses.held(frame + 1);
        let is_last = buttons.is_empty() && (!coming.is_empty() || !keys.is_empty());
        if is_last || frame + 1 == game.frames {
            pictures.push(picture_after(core, 1));
        } else {
            core.wait_a_frame();
        }
    }
    Ok(None)
}

fn own_button(key: Key) -> Option<Buttons> {
    let buttons = [
        ("space", Buttons::X),
        ("escape", Buttons::L2),
        ("return", Buttons::R2),
    ];
    let is_named = |name: &str| name.parse().ok() == Some(key);
    buttons.into_iter().find(|it| is_named(it.0)).map(|it| it.1)
}

/// The button of the open panel that does what the host's `key` does.
fn offering(core: &mut Core, key: Key) -> Result<Option<Buttons>> {
    let state = core.save_state()?;
    let mut typed = |buttons, keys: &[Key]| -> Result<Keys> {
        core.set_pad(0, buttons);
        core.set_keys(keys);
        core.run(TYPING_FRAMES);
        let typed = input(core)?.keys;
        core.set_pad(0, NOTHING);
        core.set_keys(&[]);
        core.run(1);
        core.load_state(&state)?;
        Ok(typed)
    };
    let wanted = typed(NOTHING, &[key])?;
    ensure!(!wanted.is_empty(), "{key:?} types nothing");
    for button in Buttons::all() - Buttons::SELECT {
        if typed(button, &[])? == wanted {
            return Ok(Some(button));
        }
    }
    Ok(None)
}

/// Whether opposite pushes of a stick in `port` give different pictures.
fn answers(core: &mut Core, port: &str) -> Result<bool> {
    let (state, mut pictures) = (core.save_state()?, Vec::new());
    for direction in [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::DOWN] {
        core.set_option("breadbin_port", port)?;
        core.set_pad(0, direction);
        pictures.push([(); 4].map(|()| picture_after(core, PUSH_FRAMES / 4).checksum()));
        core.set_option("breadbin_port", "auto")?;
        core.run(1);
        core.load_state(&state)?;
    }
    Ok(pictures[0] != pictures[1] || pictures[2] != pictures[3])
}

fn picture_after(core: &mut Core, frames: u32) -> Picture {
    core.run(frames - 1);
    core.set_output(true, false);
    core.run(1);
    core.set_output(false, false);
    core.picture()
}

/// What the machine's keyboard and ports have.
fn input(core: &mut Core) -> Result<Input> {
    let state = core.save_state()?;
    let chunks = Chunks::parse(&state[HEADER_SIZE..sealed_size(&state)])?;
    chunks.get(0).context("the state has no input")
}
