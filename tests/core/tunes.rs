//! .sid files: how their routines are called, the machine that they get, the pad and the screen.

use anyhow::Result;
use breadbin_host::{Buttons, Core, Program, Setup};

use crate::collection::{Collection, labels, seven_zip, zip};
use crate::sofa::tap;

const SONG: usize = 0xF0;
const CALLS: usize = 0xF1;
const INIT_PORT: usize = 0xF2;
const PLAY_PORT: usize = 0xF3;
const PAL_FLAG: usize = 0x02A6;

const NTSC: u8 = 0x08;
const MOS_8580: u8 = 0x20;

/// A jump to init, which keeps the song and the banking and starts a 440 Hz tone, and then play,
/// which counts.
#[rustfmt::skip]
const ROUTINES: &[u8] = &[
    0x18, 0x90, 0x07,                         // CLC, BCC init
    0xE6, 0xF1, 0xA5, 0x01, 0x85, 0xF3, 0x60, // INC CALLS, LDA $01, STA PLAY_PORT, RTS
    0x85, 0xF0, 0xA5, 0x01, 0x85, 0xF2,       // init: STA SONG, LDA $01, STA INIT_PORT
    0xA9, 0x45, 0x8D, 0x00, 0xD4, 0xA9, 0x1D, 0x8D, 0x01, 0xD4, // the frequency
    0xA9, 0xF0, 0x8D, 0x06, 0xD4, 0xA9, 0x11, 0x8D, 0x04, 0xD4, // a held triangle
    0x60,
];

/// Three songs, starting with the second. The third is timed by the CIA.
fn psid(address: u16, flags: u8) -> Vec<u8> {
    let words = [2, 0x7C, address, 0, address + 3, 3, 2, 0, 0b100];
    let mut file = [
        b"PSID",
        words.map(u16::to_be_bytes).as_flattened(),
        b"Title",
    ]
    .concat();
    file.resize(0x77, 0);
    [&file[..], &[flags, 0, 0, 0, 0], ROUTINES].concat()
}

fn play(file: &[u8]) -> Result<Core> {
    let mut core = Setup::breadbin().load(Program::file("a.sid", file)?)?;
    core.run(5);
    Ok(core)
}

fn calls_in_100_frames(core: &mut Core) -> u8 {
    let before = core.ram()[CALLS];
    core.run(100);
    core.ram()[CALLS].wrapping_sub(before)
}

fn pitch(core: &mut Core) -> f64 {
    core.run(25);
    core.take_sound().last(0.4).pitch().unwrap_or_default()
}

#[test]
fn play_is_called_each_frame_or_sixty_times_a_second() -> Result<()> {
    let mut core = play(&psid(0x1000, 0))?;
    assert_eq!((core.ram()[SONG], calls_in_100_frames(&mut core)), (1, 100));
    tap(&mut core, [Buttons::RIGHT]);
    assert_eq!(core.ram()[SONG], 2);
    assert!((119..=120).contains(&calls_in_100_frames(&mut core)));
    Ok(())
}

#[test]
fn routines_are_found_under_the_roms_and_the_chips() -> Result<()> {
    for (address, port) in [
        (0x0400, 7),
        (0x9FF0, 6),
        (0xC000, 6),
        (0xD000, 4),
        (0xFFD0, 5),
    ] {
        let core = play(&psid(address, 0))?;
        let ports = [INIT_PORT, PLAY_PORT].map(|at| core.ram()[at] & 7);
        assert_eq!(ports, [port; 2], "${address:04X}");
    }
    Ok(())
}

#[test]
fn a_tune_gets_its_clock_and_plays_flat_on_a_slower_one() -> Result<()> {
    let mut core = play(&psid(0x1000, NTSC))?;
    assert_eq!(core.ram()[PAL_FLAG], 0);
    let meant = pitch(&mut core);
    assert!((meant - 456.8).abs() < 0.3, "{meant}");
    core.set_option("breadbin_model", "pal")?;
    core.run(1);
    core.reset();
    let semitones = 12.0 * (meant / pitch(&mut core)).log2();
    assert!((semitones - 0.65).abs() < 0.02, "{semitones}");
    Ok(())
}

#[test]
fn a_tune_gets_its_chip_unless_the_option_names_one() -> Result<()> {
    let sound = |flags, option| -> Result<_> {
        let setup = Setup::breadbin().option("breadbin_sid", option);
        let mut core = setup.load(Program::file("a.sid", &psid(0x1000, flags))?)?;
        core.run(10);
        Ok(core.take_sound())
    };
    assert!(sound(MOS_8580, "auto")? == sound(0, "8580")?);
    assert!(sound(MOS_8580, "6581")? == sound(0, "auto")?);
    assert!(sound(MOS_8580, "auto")? != sound(0, "auto")?);
    Ok(())
}

#[test]
fn the_pad_goes_round_the_songs_and_the_files_of_a_playlist() -> Result<()> {
    let file = |address| Program::file("a.sid", &psid(address, 0));
    let files = [file(0x1000)?, file(0xE000)?];
    let mut core = Setup::breadbin().load(Program::playlist(&files)?)?;
    core.run(5);
    for (button, song, port) in [
        (Buttons::LEFT, 0, 7),
        (Buttons::LEFT, 2, 7),
        (Buttons::RIGHT, 0, 7),
        (Buttons::DOWN, 1, 5),
        (Buttons::DOWN, 1, 7),
    ] {
        tap(&mut core, [button]);
        assert_eq!((core.ram()[SONG], core.ram()[PLAY_PORT] & 7), (song, port));
    }
    let at_start = core.ram()[CALLS];
    core.run(50);
    tap(&mut core, [Buttons::B]);
    assert_eq!(core.ram()[CALLS], at_start);
    Ok(())
}

/// Which of several tunes is playing.
fn marked(mark: u16) -> Vec<u8> {
    [psid(0x1000, 0), mark.to_le_bytes().to_vec()].concat()
}

fn mark(core: &Core) -> u16 {
    let at = 0x1000 + ROUTINES.len();
    u16::from_le_bytes([core.ram()[at], core.ram()[at + 1]])
}

#[test]
fn a_tune_brings_in_its_folder_and_a_state_finds_its_tune_when_that_changes() -> Result<()> {
    let files = Collection::new(&[
        ("2.sid", &marked(2)),
        ("3.sid", b"PSID\0"),
        ("10.sid", &marked(10)),
        ("1.sid", &marked(1)),
    ])?;
    let mut core = files.load("2.sid")?;
    core.run(5);
    assert_eq!(labels(&mut core), [""; 0]);
    for expected in [10, 1, 2, 10] {
        tap(&mut core, [Buttons::DOWN]);
        assert_eq!(mark(&core), expected);
    }
    let state = core.save_state()?;
    files.add("4.sid", &marked(4))?;
    let mut core = files.load("2.sid")?;
    core.load_state(&state)?;
    tap(&mut core, [Buttons::UP]);
    assert_eq!(mark(&core), 4);
    Ok(())
}

#[test]
fn the_pad_brings_up_no_notice_of_ports_over_a_tune() -> Result<()> {
    let mut core = play(&psid(0x1000, 0))?;
    let corner = core.picture().pixels[0];
    tap(&mut core, [Buttons::RIGHT]);
    assert_eq!(core.picture().pixels[0], corner);
    Ok(())
}

#[test]
fn an_archive_of_thousands_opens() -> Result<()> {
    let tunes: Vec<_> = (0..3000)
        .map(|it| (format!("{}/{it}.sid", it / 100), marked(it)))
        .collect();
    let members: Vec<_> = tunes
        .iter()
        .map(|(name, file)| (&name[..], &file[..]))
        .collect();
    let mut core = Collection::new(&[("all.zip", &zip(&members)?)])?.load("all.zip")?;
    core.run(5);
    tap(&mut core, [Buttons::UP]);
    assert_eq!(mark(&core), 2999);
    Ok(())
}

#[test]
fn a_large_7z_opens_in_whatever_order_it_was_packed() -> Result<()> {
    // Each tune lies 15 MB from the next.
    let numbers = (0..500).step_by(2).chain((1..500).step_by(2));
    let padded = |number| [marked(number), vec![0; 60_000]].concat();
    let tunes: Vec<_> = numbers
        .map(|it| (format!("{it}.sid"), padded(it)))
        .collect();
    let members: Vec<_> = tunes.iter().map(|it| (&it.0[..], &it.1[..])).collect();
    let mut core = Collection::new(&[("all.7z", &seven_zip(&members))])?.load("all.7z")?;
    core.run(5);
    tap(&mut core, [Buttons::UP]);
    assert_eq!(mark(&core), 499);
    Ok(())
}

#[test]
fn songs_move_on_at_their_times_or_after_three_minutes() -> Result<()> {
    let digest = breadbin::media::sid::Tune::parse(&marked(1))?.md5;
    let lengths = format!("[Database]\r\n; /M/a.sid\r\n{digest:032x}=9:00 0:04.5 0:04\r\n");
    let files = Collection::new(&[
        ("M/a.sid", &marked(1)),
        ("M/b.sid", &marked(2)),
        ("DOCUMENTS/Songlengths.md5", lengths.as_bytes()),
    ])?;
    let mut core = files.load("M/a.sid")?;
    core.set_output(false, false);
    for (frames, expected) in [
        (230, (1, 1)),
        (30, (1, 2)),
        (200, (2, 1)),
        (8950, (2, 1)),
        (80, (2, 2)),
    ] {
        core.run(frames);
        assert_eq!((mark(&core), core.ram()[SONG]), expected);
    }
    Ok(())
}

#[test]
fn a_state_holds_the_song_its_time_and_the_screen() -> Result<()> {
    let (mut core, mut other) = (play(&psid(0x1000, 0))?, play(&psid(0x1000, 0))?);
    tap(&mut core, [Buttons::RIGHT]);
    core.run(60);
    assert_ne!(core.picture(), other.picture());
    other.load_state(&core.save_state()?)?;
    for core in [&mut core, &mut other] {
        core.run(1);
    }
    assert_eq!(core.picture(), other.picture());
    assert!(core.save_state()? == other.save_state()?);
    Ok(())
}

#[test]
fn only_the_scope_of_a_sounding_voice_swings() -> Result<()> {
    let picture = play(&psid(0x1000, 0))?.picture();
    let height = |colour| {
        let lines = (0..picture.height).filter(|&y| picture.row(y).contains(&colour));
        lines.count()
    };
    assert_eq!([0xFF_8870, 0xA9_FF9F, 0x75_CEF0].map(height), [39, 1, 1]);
    Ok(())
}

#[test]
fn an_rsid_finds_the_kernal_at_work_and_three_sids() -> Result<()> {
    // Counts the KERNAL's ticks in the pitch of the second chip, and never returns.
    let source = "lda #15\n sta $D438\n lda #$F0\n sta $D426\n lda #$21\n sta $D424
        loop: lda $A2\n sta $D421\n jmp loop";
    let mut core = Setup::breadbin().load(Program::three_sids(source)?)?;
    core.run(50);
    let sound = core.take_sound().last(0.5);
    let peak = |side| sound.samples.iter().skip(side).step_by(2).max().copied();
    let ratio = f64::from(peak(1).unwrap_or(0)) / f64::from(peak(0).unwrap_or(0));
    assert!((ratio - 3.2).abs() < 0.05, "{ratio}");
    Ok(())
}

#[test]
fn a_basic_tune_is_run_with_its_song_in_780() -> Result<()> {
    let mut file = psid(0x0801, 2);
    file[0] = b'R';
    file.truncate(0x7C);
    // 1 A=PEEK(780):POKE240,A+7
    file.extend(b"\x18\x08\x01\0A\xB2\xC2(780):\x97240,A\xAA7\0\0\0");
    let mut core = play(&file)?;
    core.run(10);
    assert_eq!(core.ram()[SONG], 8);
    Ok(())
}

#[test]
fn a_broken_tune_is_refused_with_its_cause() {
    let error = play(&psid(0x1000, 0)[..0x50])
        .err()
        .map(|it| it.to_string());
    assert!(error.is_some_and(|it| it.contains("a.sid: the tune is cut short")));
}
