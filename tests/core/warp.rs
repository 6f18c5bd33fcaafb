//! Neither a program nor its player can tell fast loading from real time, except by the wait.
//!
//! A program runs errands from `programs/errands.inc`. From one state on it goes both ways, with the
//! same presses. Its logs must agree, and what is there to watch must take as long.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use breadbin::media::disk::Kind;
use breadbin::media::listing;
use breadbin_host::{Buttons, Core, Program, Setup};
use fastrand::Rng;

use crate::collection::{image, pulses, started};

const ERRAND: usize = 0xC001;
const ASKED: usize = 0xC002;
const LOGGED: usize = 0xC003;
const TIMED: usize = 0xC004;
const LOG: usize = 0xC100;
const FINISHED: u8 = 0xFF;

const SPACE: Buttons = Buttons::X;
const FIRE: Buttons = Buttons::B;
/// Frames that may go by before a show or a game is known for one.
const SLACK: u32 = 25;
const PATIENCE: u32 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Medium {
    Disk,
    Tape,
}

const ANYWHERE: &[&str] = &[
    "load",
    "load_with_stop_hook",
    "load_with_nmi",
    "load_with_timers",
    "load_with_time_of_day",
    "load_with_jiffies",
    "load_with_irq",
    "read",
    "read_and_print",
    "read_and_draw",
];
const ON_DISK: &[&str] = &[
    "load_with_raster_irq",
    "load_beside_a_channel",
    "play_while_polling_the_bus",
    "play_while_asking_for_the_status",
    "play_with_a_byte_for_each_frame",
];
const ON_TAPE: &[&str] = &["play_by_timer_with_motor_on"];

impl Medium {
    fn errands(self) -> Vec<&'static str> {
        [ANYWHERE, if self == Self::Disk { ON_DISK } else { ON_TAPE }].concat()
    }
}

#[derive(Clone, Copy, Debug)]
struct Press {
    buttons: Buttons,
    frames: u32,
}

#[derive(Debug)]
struct Case {
    medium: Medium,
    errands: Vec<&'static str>,
    /// To each `ask`.
    answer: Press,
    /// The two runs part so many frames into this errand, and then this is pressed.
    parting: (u8, i64, Option<Press>),
    seed: u64,
}

#[derive(Debug, Default)]
struct Run {
    log: Vec<u16>,
    frames: u32,
    /// See [`Core::waited`].
    waited: f64,
    /// For each errand, the frames in which there was something to watch.
    timed_frames: Vec<u32>,
}

fn text(random: &mut Rng, length: usize) -> Vec<u8> {
    let letters = b"ETAOINSHRDLU  ";
    (0..length)
        .map(|_| letters[random.usize(..letters.len())])
        .collect()
}

/// As `from_tape` reads it.
fn turbo(text: &[u8]) -> Vec<u8> {
    let [short, long, pause] = [0x20, 0x58, 0xFF];
    let mut pulses = [vec![short; 3000], vec![long]].concat();
    for byte in text.iter().chain([&0]) {
        pulses.push(pause);
        pulses.extend(
            (0..8)
                .rev()
                .map(|bit| [short, long][usize::from(byte >> bit & 1)]),
        );
    }
    pulses
}

impl Case {
    fn new(medium: Medium, errands: &[&'static str]) -> Self {
        Self {
            medium,
            errands: [&["ask"], errands, &["listen"]].concat(),
            answer: Press {
                buttons: SPACE,
                frames: 10,
            },
            parting: (1, 0, None),
            seed: 0,
        }
    }

    fn random(seed: u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        let medium = [Medium::Disk, Medium::Disk, Medium::Tape][random.usize(..3)];
        let (choice, mut errands) = (medium.errands(), Vec::new());
        for _ in 0..3 {
            errands.push(choice[random.usize(..choice.len())]);
            errands.extend([&[][..], &["listen"], &["listen", "ask"]][random.usize(..3)]);
        }
        let mut press = || Press {
            buttons: [SPACE, FIRE, SPACE | FIRE][random.usize(..3)],
            frames: [random.u32(3..15), random.u32(15..400)][random.usize(..2)],
        };
        let (answer, unasked) = (press(), press());
        Self {
            answer,
            parting: (
                random.u8(1..=3),
                random.i64(0..8),
                Some(unasked).filter(|_| random.bool()),
            ),
            seed,
            ..Self::new(medium, &errands)
        }
    }

    fn content(&self) -> Result<Program> {
        let random = &mut Rng::with_seed(self.seed);
        let mut source = include_str!("programs/errands.inc").to_owned();
        source.extend(self.errands.iter().flat_map(|name| ["errand ", name, "\n"]));
        let game = Program::prg(&(source + "finish"))?.bytes()?;
        let (length, text) = (random.usize(2100..2600), text(random, 600));
        let level = (0..length).map(|_| random.u8(1..));
        let level: Vec<u8> = [0x00, 0x40].into_iter().chain(level).collect();
        if self.medium == Medium::Disk {
            let files = [("GAME", &game[..]), ("LEVEL", &level), ("TEXT", &text)];
            return Program::file("game.d64", &image(Kind::Gcr, &files));
        }
        let parts = self.errands.iter().flat_map(|name| match &name[..3] {
            "loa" => pulses("LEVEL", &level[..1300]),
            "rea" => turbo(&text),
            "pla" => [0x30, 0x58].repeat(3000),
            _ => Vec::new(),
        });
        Program::tap(&game, parts)
    }

    /// Runs until `is_over`, and answers once the program has asked for a while.
    fn play(
        &self,
        core: &mut Core,
        mut press: Option<Press>,
        mut is_over: impl FnMut(&Core) -> bool,
    ) -> Result<Run> {
        let (mut run, start) = (Run::default(), core.waited());
        run.timed_frames.resize(self.errands.len() + 1, 0);
        while !is_over(core) && core.ram()[ERRAND] != FINISHED {
            ensure!(
                run.frames < PATIENCE,
                "errand {} hangs: {self:?}",
                core.ram()[ERRAND]
            );
            if press.is_none() && core.ram()[ASKED] >= 40 {
                press = Some(self.answer);
            }
            core.set_pad(0, press.map_or(Buttons::empty(), |it| it.buttons));
            press = press.filter(|it| it.frames > 1).map(|it| Press {
                frames: it.frames - 1,
                ..it
            });
            core.run(1);
            run.frames += 1;
            if core.ram()[TIMED] != 0 {
                run.timed_frames[usize::from(core.ram()[ERRAND])] += 1;
            }
        }
        run.waited = core.waited() - start;
        let words = core.ram()[LOG..][..core.ram()[LOGGED].into()].as_chunks().0;
        run.log = words.iter().map(|&word| u16::from_le_bytes(word)).collect();
        Ok(run)
    }

    /// Gives the frames that the player waited with fast loading, and without.
    fn check(&self) -> Result<[f64; 2]> {
        let setup = Setup::breadbin().option("breadbin_port", "2");
        let mut core = setup.load(self.content()?)?;
        core.set_output(false, false);
        started(&mut core);
        let (errand, mut frames, press) = self.parting;
        self.play(&mut core, None, |core| {
            let is_there = core.ram()[ERRAND] >= errand;
            frames -= i64::from(is_there);
            frames < 0
        })?;
        let state = core.save_state()?;
        let fast = self.play(&mut core, press, |_| false)?;
        core.load_state(&state)?;
        core.set_option("breadbin_fast_loading", "disabled")?;
        let real = self.play(&mut core, press, |_| false)?;

        // Each block of a tape may end just before a jiffy or just after.
        let wavering = if self.medium == Medium::Tape { 2 } else { 0 };
        let mut logs = fast.log.iter().zip(&real.log);
        let mut times = fast.timed_frames.iter().zip(&real.timed_frames);
        ensure!(
            fast.log.len() == real.log.len()
                && logs.all(|(fast, real)| fast.abs_diff(*real) <= wavering),
            "the program can tell: {self:?}\n{fast:?}\n{real:?}"
        );
        ensure!(
            times.all(|(fast, real)| fast + SLACK >= *real),
            "the player can tell: {self:?}\n{fast:?}\n{real:?}"
        );
        Ok([fast.waited, real.waited])
    }
}

fn assert_all_pass(cases: impl Iterator<Item = Case>, check: impl Fn(&Case) -> Result<()>) {
    let faults = cases.filter_map(|case| check(&case).err());
    let faults: Vec<String> = faults.map(|fault| fault.to_string()).collect();
    assert!(
        faults.is_empty(),
        "{} fail:\n{}",
        faults.len(),
        faults.join("\n\n")
    );
}

#[test]
fn random_programs_see_the_same_with_fast_loading_on_and_off() {
    let count = std::env::var("CASES").map_or(16, |count| count.parse().expect("a number"));
    assert_all_pass((0..count).map(Case::random), |case| case.check().map(drop));
}

#[test]
fn each_errand_sees_the_same_and_each_mere_wait_is_short() {
    let each = |medium: Medium| {
        medium
            .errands()
            .into_iter()
            .map(move |it| Case::new(medium, &[it]))
    };
    assert_all_pass(each(Medium::Disk).chain(each(Medium::Tape)), |case| {
        let [fast, real] = case.check()?;
        let is_wait = case.errands[1].starts_with("load") || case.errands[1] == "read";
        ensure!(
            !is_wait || fast < 140.0 && real > fast + 50.0,
            "{fast} frames for {real}: {case:?}"
        );
        Ok(())
    });
}

/// Runs `source`, which has left its mark once it is under way.
fn run(source: &str) -> Result<Core> {
    let source = format!("lda #0\n sta $FB\n sta $FC\n lda #7\n sta $C000\n {source}");
    let mut core = Setup::breadbin().load(Program::prg(&source)?)?;
    started(&mut core);
    Ok(core)
}

#[test]
fn unpacking_is_in_warp_unless_the_program_sounds_shows_or_takes_input() -> Result<()> {
    const TONE: &str = "lda #$1F\n sta $D418\n sta $D401\n sta $D406\n ora #$F0\n sta $D406\n lda #$21\n sta $D404";
    const TEXT: &str = "inc $FC\n lda $FC\n and #$1F\n tax\n adc $FE\n sta $0400,x";
    let frames = |meanwhile: &str| {
        // It fills 32 KiB in 600 frames.
        let mut core = run(&format!(
            "sei\n lda #$20\n sta $FE\n ldy #0\n sty $FD
             byte: ldx #60\n wait: dex\n bne wait\n tya\n sta ($FD),y\n {meanwhile}
             iny\n bne byte\n inc $FE\n lda $FE\n cmp #$A0\n bne byte\n inc $FB\n bne *"
        ))?;
        ensure!(core.run_until(1000, |core| core.ram()[0xFB] == 1));
        anyhow::Ok(core.frame())
    };
    assert!(frames("inc $D020")? < 50);
    for meanwhile in [TONE, TEXT, "lda $DC00"] {
        assert!(frames(meanwhile)? > 500, "{meanwhile}");
    }
    Ok(())
}

#[test]
fn a_press_reaches_a_program_that_polls_at_any_line_and_every_program_in_the_same_frame()
-> Result<()> {
    let lines = |wait: &str| {
        let mut core = run(&format!(
            "sei\n up: {wait}\n lda $DC01\n cmp #$EF\n bne up\n lda $D012\n sta $FB\n inc $FC
             down: lda $DC01\n cmp #$EF\n beq down\n bne up"
        ))?;
        let mut lines = BTreeSet::new();
        for press in 1..=20 {
            core.set_pad(0, Buttons::empty());
            core.run(3);
            core.set_pad(0, SPACE);
            core.run(1);
            assert_eq!(core.ram()[0xFC], press);
            lines.insert(core.ram()[0xFB]);
        }
        anyhow::Ok(lines)
    };
    assert!(lines("")?.len() > 15);
    assert_eq!(
        lines("lda #4\n line: cmp $D012\n bne line\n bit $D011\n bmi up")?,
        [4].into()
    );
    Ok(())
}

/// A .prg of these lines, numbered from 1.
fn basic(lines: &[&str]) -> Vec<u8> {
    let lines = (1..)
        .zip(lines)
        .map(|(number, line)| format!("{number} {line}"));
    let text = lines.collect::<Vec<_>>().join("\n");
    let program = listing::parse(b"", text.as_bytes()).expect("a listing");
    program.to_file()
}

fn start(setup: &Setup, files: &[(&str, &[u8])]) -> Result<Core> {
    let mut core = setup.load(Program::file("game.d64", &image(Kind::Gcr, files))?)?;
    core.set_output(false, false);
    started(&mut core);
    Ok(core)
}

#[test]
fn the_press_that_starts_a_load_turns_no_page_of_the_next_part() -> Result<()> {
    let remark = format!("REM{:.<70}", "");
    let first = ["POKE49152,7", "GETA$:IFA$=\"\"THEN2", "LOAD\"TWO\",8"];
    let first = basic(&[&first[..], &[remark.as_str(); 40]].concat());
    let second = [
        "POKE251,0:POKE49152,8",
        "GETA$:IFA$=\"\"THEN2",
        "N=N+1:POKE251,N:GOTO2",
    ];
    let second = basic(&[&second[..], &[remark.as_str(); 30]].concat());
    let mut core = start(&Setup::breadbin(), &[("ONE", &first), ("TWO", &second)])?;
    core.set_pad(0, SPACE);
    core.run(10);
    core.set_pad(0, Buttons::empty());
    core.run(50);
    assert_eq!([core.ram()[0xC000], core.ram()[251]], [8, 0]);
    Ok(())
}

/// The frames from the first byte of a story until its last, with fast loading and without.
fn story_frames(reading: &str, story: &[u8]) -> Result<[u32; 2]> {
    let opening = "PRINT\"{clr}\":OPEN2,8,2,\"TEXT\":GET#2,A$:POKE49152,7";
    let game = basic(&[opening, reading, "IFS=0THEN2", "POKE49152,8"]);
    let frames = |setup: Setup| {
        let mut core = start(&setup, &[("GAME", &game), ("TEXT", story)])?;
        let first = core.frame();
        ensure!(core.run_until(PATIENCE, |core| core.ram()[0xC000] == 8));
        Ok(core.frame() - first)
    };
    Ok([
        frames(Setup::breadbin())?,
        frames(Setup::breadbin().in_real_time())?,
    ])
}

#[test]
fn a_story_that_is_printed_as_it_is_read_takes_its_real_time() -> Result<()> {
    // Equal lines would scroll unseen, and leave nothing to read while the motor starts again.
    let story =
        b"ONCE UPON A TIME THERE WAS A STORY.\rIT WAS TOLD VERY SLOWLY BY A DRIVE.\r".repeat(20);
    let with_pauses = "GET#2,A$:S=ST:PRINTA$;:IFA$=\".\"THENFORI=1TO1500:NEXT";
    for (reading, story) in [
        ("GET#2,A$:S=ST:PRINTA$;", &story[..]),
        ("INPUT#2,A$:S=ST:PRINTA$", &story),
        (with_pauses, &story[..250]),
    ] {
        let [fast, real] = story_frames(reading, story)?;
        assert!(
            real > 200 && fast + 2 * SLACK >= real,
            "{reading}: {fast} for {real}"
        );
    }
    Ok(())
}

#[test]
fn a_load_of_five_minutes_stays_in_warp() -> Result<()> {
    let reading = "OPEN2,8,2,\"TEXT\":POKE49152,7";
    let game = basic(&[reading, "GET#2,A$:IFST=0THEN2", "POKE49152,8"]);
    let mut core = start(
        &Setup::breadbin(),
        &[("GAME", &game), ("TEXT", &[b'A'; 16_000])],
    )?;
    assert!(core.run_until(2000, |core| core.ram()[0xC000] == 8));
    Ok(())
}

#[test]
fn a_counter_or_a_row_of_dots_is_no_story() -> Result<()> {
    let counter = "GET#2,A$:S=ST:N=N+1:PRINT\"{home}\"N";
    for reading in ["GET#2,A$:S=ST", counter, "GET#2,A$:S=ST:PRINT\".\";"] {
        let [fast, real] = story_frames(reading, &[b'A'; 700])?;
        assert!(5 * fast < real, "{reading}: {fast} for {real}");
    }
    Ok(())
}
