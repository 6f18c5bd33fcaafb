//! The fuzz targets on their seeds, and on seeded changes to those. With `SEEDS=FOLDER` the first
//! test also writes the seeds there.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use anyhow::Result;
use breadbin::media::disk::{Disk, Kind};
use breadbin::play::saves::{Record, SaveFile};
use breadbin_fuzz::{Scene, parse, play, seed};
use breadbin_host::Program;
use fastrand::Rng;

use crate::collection::{CRT_HARDWARE, disk, gzip, image, nib, program, seven_zip, t64, zip};

/// Keeps the picture, the sound and the expansion port busy.
const BUSY: &str = ": txa\n sta $D000, x\n sta $D400, x\n sta $DE00, x\n inx\n jmp :-";
/// Action Replay, KCS Power, Ocean, Super Snapshot, EasyFlash, Retro Replay, Kingsoft and GMod2.
const CARTRIDGES: [u8; 8] = [1, 2, 5, 20, 32, 36, 54, 60];

static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| seeds().expect("the seeds"));

pub fn seeds() -> Result<Vec<Vec<u8>>> {
    let prg = Program::prg(BUSY)?.bytes()?;
    let list = b"#LABEL:One\na.prg\nb.d64|Two\n#SAVEDISK:Mine\n#COMMAND:-j1 -ntsc";
    let saves = [Record::new(
        crc32fast::hash(b"save disk"),
        "Save disk",
        "g64",
        &small_g64(&prg),
    )];
    let mut seeds = vec![
        seed("prg", &prg),
        seed("p00", &[&b"C64File\0GAME"[..], &[0; 14], &prg].concat()),
        seed("t64", &t64(&[("ONE", &prg), ("TWO", &program(2))])),
        seed("tap", &Program::tap(&prg, [0, 1, 2, 3, 40])?.bytes()?),
        seed("sid", &Program::three_sids(BUSY)?.bytes()?),
        seed(
            "sized d64",
            &image(Kind::Gcr, &[("GAME", &prg), ("B", &prg)]),
        ),
        seed("sized d71", &image(Kind::DoubleGcr, &[("GAME", &prg)])),
        seed("sized d81", &image(Kind::Mfm, &[("GAME", &prg)])),
        seed("g64", &small_g64(&prg)),
        seed("chunk of p64", &[&[0; 8][..], &prg].concat()),
        seed(
            "p64",
            &[&b"P64-1541"[..], &[0; 16], b"DONE", &[0; 8]].concat(),
        ),
        seed("nib", &small_nib(&prg)),
        seed(
            "nbz",
            b"\xA5MNIB-1541-RAW\x03\0\0\x24\x02\0\xA5\x81\x6D\x01\xFF\xFF\x52\x55\xA5\xBF\x7C\x04",
        ),
        seed(
            "bin",
            &[&b"\x09\x80\x09\x80\xC3\xC2\xCD80"[..], &[0xEA; 0x7F7]].concat(),
        ),
        seed(
            "7z",
            &seven_zip(&[("a.txt", b"Hi"), ("a.prg", &prg), ("b.prg", &prg)]),
        ),
        seed("vfl", b"; Vice fliplist file\n;UNIT 8\nb.d64"),
        seed("bas", b"10 print \"{clr}{2 down}Hi\":data a,b:goto 10"),
        seed("m3u", list),
        seed("cmd", b"x64 -j2 -autostart \"a.prg\""),
        seed(
            "zip",
            &zip(&[("a.m3u", b"b.d64:game"), ("b.d64", &disk(1))])?,
        ),
        seed("zip", &zip(&[("a.prg", &prg), ("a.reu", &[1; 300])])?),
        seed("gz", &gzip(&prg)?),
        seed("srm", &SaveFile::to_bytes(&saves)),
        seed("cheat", b"POKE 1234,173:POKE $C000,0"),
    ];
    let mut cartridge = Program::crt(BUSY)?.bytes()?;
    for hardware in [0].into_iter().chain(CARTRIDGES) {
        cartridge[CRT_HARDWARE] = hardware;
        seeds.push(seed("crt", &cartridge));
    }
    Ok(seeds)
}

/// Tracks 17 and 18 alone.
fn small_g64(prg: &[u8]) -> Vec<u8> {
    let mut disk = Disk::with_files(Kind::Gcr, &[(b"GAME", prg)]).expect("room");
    let slot = disk.bytes().len() / 42;
    disk.bytes_mut()[..16 * slot].fill(0);
    disk.bytes_mut()[18 * slot..].fill(0);
    disk.export().bytes
}

/// The same two tracks.
fn small_nib(prg: &[u8]) -> Vec<u8> {
    let whole = nib(&image(Kind::Gcr, &[("GAME", prg)]));
    let mut header = [&whole[..16], &whole[16 + 2 * 16..][..4]].concat();
    header.resize(256, 0);
    [&header, &whole[256 + 16 * 0x2000..][..0x4000]].concat()
}

/// Mostly near the start, where formats have their sizes and offsets.
fn changed(seed: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut input = seed.to_vec();
    for _ in 0..random.u8(1..5) {
        let reach = input.len().min(32 << random.u32(..9));
        input[random.usize(1..reach)] = [0, 0xFF, random.u8(..)][random.usize(..3)];
    }
    if random.u8(..5) == 0 {
        input.truncate(random.usize(1..input.len()));
    }
    input
}

#[test]
fn every_seed_is_taken_and_no_change_to_it_panics_a_parser() -> Result<()> {
    let mut random = Rng::with_seed(1);
    for (index, seed) in SEEDS.iter().enumerate() {
        if let Some(folder) = env::var_os("SEEDS").map(PathBuf::from) {
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(format!("{index:02}")), seed)?;
        }
        assert!(parse(seed), "seed {index}");
        for _ in 0..12 {
            parse(&changed(seed, &mut random));
        }
    }
    Ok(())
}

#[test]
fn changed_files_start_and_run_or_are_refused() {
    let mut random = Rng::with_seed(2);
    let played = SEEDS
        .iter()
        .filter(|seed| play(&changed(seed, &mut random)));
    assert!(played.count() > SEEDS.len() / 3);
}

#[test]
fn changed_states_load_and_run_or_are_refused() {
    let (mut random, mut taken) = (Rng::with_seed(3), 0);
    for mut scene in SEEDS.iter().step_by(3).filter_map(|seed| Scene::new(seed)) {
        for _ in 0..25 {
            let changes: Vec<_> = (0..random.usize(3..40)).map(|_| random.u8(..)).collect();
            taken += u32::from(scene.change_and_run(&changes));
        }
    }
    assert!(taken > 40, "{taken}");
}
