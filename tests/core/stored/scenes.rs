//! The moments that are stored: every device, cartridge type and model, away from its defaults.

use anyhow::Result;
use breadbin::media::disk::{Disk, Kind};
use breadbin_host::{Buttons, Core, Program};

use crate::collection::{PATIENCE, data_disk, image, program, tape};
use crate::saving_game::{SETTLING_FRAMES, await_start, begin_save, has_obeyed, load, save, swap};

const RESTLESS: &str = include_str!("../programs/restless.s");

/// Their numbers in a .crt file, how many banks they get, and whether those have a ROMH of their own.
#[rustfmt::skip]
const CARTRIDGES: [(u8, u8, bool); 45] = [
    (0, 1, false), (1, 4, false), (2, 1, true), (3, 4, true), (4, 1, true),
    (5, 4, false), (7, 4, false), (8, 4, true), (9, 4, false), (10, 1, false),
    (11, 1, true), (12, 1, false), (15, 4, false), (17, 4, false), (18, 2, true),
    (19, 4, false), (20, 4, true), (21, 4, true), (22, 2, false), (23, 2, true),
    (28, 1, false), (32, 4, true), (33, 4, true), (36, 4, false), (43, 4, false),
    (53, 4, true), (54, 4, false), (55, 4, false), (57, 4, false), (59, 2, true),
    (60, 4, false), (61, 4, true), (62, 4, false), (63, 1, false), (64, 4, true),
    (65, 1, false), (66, 1, true), (68, 1, false), (70, 4, true), (71, 2, true),
    (74, 4, false), (76, 2, false), (79, 4, false), (85, 4, true), (86, 4, false),
];

/// libretro's numbers.
const PADDLES: u32 = 0x105;
const MOUSE: u32 = 2;
const LIGHT_GUN: u32 = 4;

type Files = Vec<(&'static str, Vec<u8>)>;

/// What is compared after a state has been loaded.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// All of the RAM, the picture and the loudness, a second later.
    Exact,
    /// The same but for the picture, which for a tune is not the machine's.
    Heard,
    /// The memory that a load fills, however long it takes.
    Loaded,
    /// The score on each of these lines of the disk menu, from the save file too.
    Scores(&'static [u32]),
}

pub struct Scene {
    pub name: String,
    /// What the game's zip holds.
    pub files: Box<dyn Fn() -> Result<Files>>,
    pub options: Vec<(&'static str, &'static str)>,
    pub device: Option<u32>,
    /// Plays up to the moment.
    pub play: fn(&mut Core, Outcome) -> Result<()>,
    pub outcome: Outcome,
}

impl Scene {
    fn new(name: &str, files: impl Fn() -> Result<Files> + 'static) -> Self {
        Self {
            name: name.to_owned(),
            files: Box::new(files),
            options: Vec::new(),
            device: None,
            play: play_a_while,
            outcome: Outcome::Exact,
        }
    }

    fn restless(name: &str, options: &[(&'static str, &'static str)]) -> Self {
        let files = || Ok(vec![("game.prg", Program::prg(RESTLESS)?.bytes()?)]);
        Self {
            options: options.to_vec(),
            ..Self::new(name, files)
        }
    }

    fn saving(name: &str, lines: &'static [u32], files: fn() -> Result<Files>) -> Self {
        Self {
            play: save_on_each_line,
            outcome: Outcome::Scores(lines),
            ..Self::new(name, files)
        }
    }
}

pub fn all() -> Vec<Scene> {
    let mut scenes = Vec::new();
    for model in ["pal", "ntsc", "ntsc_old", "drean"] {
        scenes.push(Scene::restless(model, &[("breadbin_model", model)]));
    }
    let later_chips = [
        ("breadbin_vic", "new"),
        ("breadbin_sid", "8580"),
        ("breadbin_cia", "8521"),
        ("breadbin_extra_sids", "d420_d440"),
        ("breadbin_port", "1"),
    ];
    scenes.push(Scene::restless("later-chips", &later_chips));
    for unit in ["reu128k", "reu2m", "georam512k"] {
        scenes.push(Scene::restless(unit, &[("breadbin_expansion", unit)]));
    }
    for (name, device) in [("paddles", PADDLES), ("mouse", MOUSE), ("gun", LIGHT_GUN)] {
        scenes.push(Scene {
            device: Some(device),
            ..Scene::restless(name, &[])
        });
    }
    for (number, banks, has_romh) in CARTRIDGES {
        let files = move || Ok(vec![("game.crt", cartridge(number, banks, has_romh)?)]);
        scenes.push(Scene::new(&format!("cartridge-{number}"), files));
    }
    let tune = Scene::new("tune", || {
        let voices = "ldx #$5F\n: txa\n ora #1\n sta $D400,x\n dex\n bpl :-\n rts";
        Ok(vec![("game.sid", Program::three_sids(voices)?.bytes()?)])
    });
    scenes.push(Scene {
        outcome: Outcome::Heard,
        ..tune
    });
    scenes.extend(loads());
    scenes.extend(saves());
    scenes
}

/// Each medium in the middle of a LOAD, in real time and with fast loading.
fn loads() -> Vec<Scene> {
    fn long_program() -> Vec<u8> {
        let data = (0..20_000_u32).map(|place| (place % 251).to_le_bytes()[0]);
        program(7).into_iter().chain(data).collect()
    }
    type Medium = (&'static str, fn() -> Vec<u8>);
    let media: [Medium; 3] = [
        ("game.d64", || image(Kind::Gcr, &[("A", &long_program())])),
        ("game.d81", || image(Kind::Mfm, &[("A", &long_program())])),
        ("game.tap", || tape(&[("A", &long_program())])),
    ];
    let scene = |(file, bytes): Medium, name: &str| {
        let name = format!("{}-{name}", &file[5..]);
        Scene::new(&name, move || Ok(vec![(file, bytes())]))
    };
    let in_real_time = media.map(|medium| Scene {
        options: vec![("breadbin_fast_loading", "disabled")],
        play: |core, _| {
            assert!(core.run_until(3 * PATIENCE, |core| core.ram()[0x900] == 235));
            Ok(())
        },
        ..scene(medium, "real-time")
    });
    let fast = media.map(|medium| Scene {
        play: |core, _| {
            assert!(core.run_until(PATIENCE, |core| core.screen_text().contains("LOADING")));
            Ok(())
        },
        outcome: Outcome::Loaded,
        ..scene(medium, "fast")
    });
    in_real_time.into_iter().chain(fast).collect()
}

fn saves() -> [Scene; 4] {
    fn game(source: &str) -> Result<Vec<u8>> {
        Program::prg(&(include_str!("../programs/game.inc").to_owned() + source))?.bytes()
    }
    fn disk_game(playlist: &str, disk: Vec<u8>) -> Result<Files> {
        Ok(vec![
            ("game.m3u", format!("game.prg\ndisk\n{playlist}").into()),
            ("game.prg", game(include_str!("../programs/disk_game.s"))?),
            ("disk", disk),
        ])
    }
    [
        Scene::saving("save-disks", &[2, 1, 0], || {
            disk_game("#SAVEDISK:Party\n#SAVEDISK:Maps", data_disk(1))
        }),
        Scene::saving("d81-saves", &[1, 0], || {
            disk_game("", image(Kind::Mfm, &[("LEVEL", &[0, 0x40, 1])]))
        }),
        Scene::saving("g64-saves", &[1, 0], || {
            // Only a g64 can hold a block that has lost its header.
            let errors = (0..683).map(|block| 1 + u8::from(block == 3));
            let flawed: Vec<u8> = data_disk(1).into_iter().chain(errors).collect();
            disk_game("", Disk::parse(&flawed)?.export().bytes)
        }),
        Scene::saving("tape-saves", &[1], || {
            let game = game(include_str!("../programs/tape_game.s"))?;
            Ok(vec![("game.tap", tape(&[("GAME", &game)]))])
        }),
    ]
}

/// Each bank starts [`RESTLESS`], from a reset too, and has its number at $0FF0 and $1FF0.
fn cartridge(number: u8, banks: u8, has_romh: bool) -> Result<Vec<u8>> {
    let whole = Program::crt(RESTLESS)?.bytes()?;
    let (mut file, mut chip) = (whole[..0x40].to_vec(), whole[0x50..0x2050].to_vec());
    (file[0x17], file[0x19]) = (number, u8::from(!has_romh));
    chip.copy_within(..2, 0x1FFC);
    for bank in 0..banks {
        for page in [0x80, 0xA0].into_iter().take(1 + usize::from(has_romh)) {
            (chip[0x0FF0], chip[0x1FF0]) = (page + bank, page + bank);
            file.extend(b"CHIP\0\0\x20\x10\0\0\0");
            file.extend([bank, page, 0, 0x20, 0]);
            file.extend(&chip);
        }
    }
    Ok(file)
}

/// With a cheat, a swapped port, autofire and whatever is in port 1 moved from its place.
fn play_a_while(core: &mut Core, _: Outcome) -> Result<()> {
    core.set_cheats(&["POKE 832,99"])?;
    core.run(100);
    for buttons in [Buttons::L3, Buttons::L | Buttons::UP, Buttons::empty()] {
        let tilt = i16::from(!buttons.is_empty());
        core.set_pad(0, buttons);
        core.set_input(0, MOUSE, 0, 0, 9 * tilt);
        core.run(7);
    }
    core.run(102);
    Ok(())
}

/// Saves 10, 11 and so on, and stops in the middle of saving 99 on the last line.
fn save_on_each_line(core: &mut Core, outcome: Outcome) -> Result<()> {
    let Outcome::Scores(lines) = outcome else {
        return Ok(());
    };
    await_start(core);
    for (score, &line) in (10..).zip(lines) {
        swap(core, line)?;
        save(core, score);
        core.run(3 * SETTLING_FRAMES);
    }
    let (state, start) = (core.save_state()?, core.frame());
    let stored = core.save_ram().to_vec();
    begin_save(core, 99);
    assert!(core.run_until(PATIENCE, has_obeyed));
    let length = core.frame() - start;
    core.load_state(&state)?;
    core.save_ram().copy_from_slice(&stored);
    begin_save(core, 99);
    core.run(length * 2 / 3);
    Ok(())
}

impl Outcome {
    /// Plays on, and says what has come of it, with the loudness of each fifth of a second.
    pub fn observe(self, core: &mut Core) -> Result<(String, Vec<f64>)> {
        let mut levels = Vec::new();
        let seen = match self {
            Self::Exact | Self::Heard => {
                for _ in 0..5 {
                    core.discard_sound();
                    core.run(10);
                    levels.push(core.take_sound().level());
                }
                let pixels = core.picture().pixels.into_iter();
                let picture: Vec<u8> = pixels.flat_map(u32::to_le_bytes).collect();
                let [ram, picture] = [core.ram(), &picture].map(crc32fast::hash);
                let picture =
                    matches!(self, Self::Exact).then(|| format!(" picture {picture:08x}"));
                format!("RAM {ram:08x},{}", picture.unwrap_or_default())
            }
            Self::Loaded => {
                let mark = crate::collection::started(core);
                let program = crc32fast::hash(&core.ram()[0x0801..0x5600]);
                format!("mark {mark}, program {program:08x}")
            }
            Self::Scores(lines) => {
                await_start(core);
                assert!(core.run_until(PATIENCE, has_obeyed));
                core.run(3 * SETTLING_FRAMES);
                let mut scores = Vec::new();
                for &line in lines {
                    swap(core, line)?;
                    scores.push(load(core));
                }
                format!("scores {scores:?}")
            }
        };
        Ok((seen, levels))
    }
}
