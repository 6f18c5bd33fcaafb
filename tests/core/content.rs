//! Files as collections hold them, and the refusal of those that cannot be used.

use anyhow::Result;
use breadbin::media::disk::Kind;
use breadbin_host::{Program, Setup};

use crate::collection::{
    CRT_HARDWARE, Collection, assert_all_refused, assert_all_start, assert_told, data_disk, disk,
    gzip, image, labels, program, refusal, selected, started, t64, zip,
};

#[test]
fn a_program_starts_in_any_wrapping_and_under_any_name() -> Result<()> {
    let prg = program(7);
    let p00 = [&b"C64File\0GAME"[..], &[0; 14], &prg].concat();
    let tape = t64(&[("GAME", &prg)]);
    let cluttered = zip(&[
        ("__MACOSX/Game/._game.prg", b"\0\x05\x16\x07"),
        ("Game/README.TXT", b"Load it and run it."),
        ("Game/a picture.prg", b"\0\x60\x55"),
        ("Game/GAME.PRG", &prg),
    ])?;
    let files: &[(&str, &[u8])] = &[
        ("GAME.PRG", &prg),
        ("Türöffner 100%s ゲーム.prg", &prg),
        ("no extension", &prg),
        ("really a prg.d64", &prg),
        ("game.p00", &p00),
        ("game.P01", &p00),
        ("game.T64", &tape),
        ("really a t64.tap", &tape),
        ("game.prg.gz", &gzip(&prg)?),
        ("really a gz.prg", &gzip(&prg)?),
        ("game.zip", &cluttered),
        ("really a zip.prg", &cluttered),
        ("unnamed.zip", &zip(&[("game", &prg), ("notes", b"Hi")])?),
        ("twice.zip", &zip(&[("game.zip", &cluttered)])?),
        ("list.cmd", b"x64sc -autostart \"game.prg\"\r\n"),
    ];
    let collection = Collection::new(files)?;
    let members = ["game.zip#Game/GAME.PRG"];
    for name in files.iter().map(|&(name, _)| name).chain(members) {
        println!("{name}");
        assert_eq!(started(&mut collection.load(name)?), 7);
    }
    Ok(())
}

#[test]
fn a_d64_starts_whatever_its_number_of_tracks_and_error_bytes() -> Result<()> {
    let forms = [683, 768, 802].map(|blocks| [None, Some(0), Some(1)].map(|byte| (blocks, byte)));
    for &(blocks, error_byte) in forms.as_flattened() {
        let mut file = disk(7);
        file.resize(256 * blocks, 0);
        file.extend(error_byte.into_iter().flat_map(|byte| vec![byte; blocks]));
        let mut core = Setup::breadbin().load(Program::file("a.d64", &file)?)?;
        assert_eq!(started(&mut core), 7);
    }
    Ok(())
}

#[test]
fn a_t64_starts_however_careless_its_directory() -> Result<()> {
    const COUNTS: usize = 34;
    const TYPES: usize = 64;
    const END: usize = 68;
    let clean = t64(&[("GAME", &program(7))]);
    let faults: [(usize, &[u8]); 6] = [
        (0, b"C64 tape image file"),
        (0, b"C64S TAPE IMAGE FILE"),
        (COUNTS, &[0; 4]),
        (TYPES, &[3, 0x44]),
        (END, &[0xC6, 0xC3]),
        (END, &[0, 0]),
    ];
    for (place, bytes) in faults {
        let mut file = clean.clone();
        file[place..][..bytes.len()].copy_from_slice(bytes);
        let mut core = Setup::breadbin().load(Program::file("a.t64", &file)?)?;
        assert_eq!(started(&mut core), 7);
    }
    Ok(())
}

#[test]
fn a_tap_starts_in_either_version_and_in_any_wrapping() -> Result<()> {
    let pulses = &Program::tap(&program(7), [])?.bytes()?[20..];
    let tap = |version: u8, pause: &[u8]| {
        [
            b"C64-TAPE-RAW",
            &[version, 0, 0, 0, 0, 0, 0, 0][..],
            pause,
            pulses,
        ]
        .concat()
    };
    let new = tap(1, &[0, 0x40, 0x42, 0x0F]);
    let files: &[(&str, &[u8])] = &[
        ("old.TAP", &tap(0, &[0; 9])),
        ("new.tap", &new),
        ("really a tap.t64", &new),
        ("a.tap.gz", &gzip(&new)?),
        (
            "a.zip",
            &zip(&[("Game/a.tap", &new), ("Game/a.nfo", b"Hi")])?,
        ),
    ];
    assert_all_start(files)
}

#[test]
fn a_playlist_finds_a_name_whose_accents_and_spaces_are_spelled_otherwise() -> Result<()> {
    let list = "Tür\u{A0}1.d64".as_bytes();
    let collection = Collection::new(&[("a.m3u", list), ("Tu\u{308}r 1.d64", &disk(7))])?;
    assert_eq!(started(&mut collection.load("a.m3u")?), 7);
    Ok(())
}

#[test]
fn a_playlist_in_utf_16_starts() -> Result<()> {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let list: Vec<u8> = "\u{FEFF}Tür.d64\r\n"
            .encode_utf16()
            .flat_map(bytes)
            .collect();
        let collection = Collection::new(&[("a.m3u", &list), ("Tür.d64", &disk(7))])?;
        assert_eq!(started(&mut collection.load("a.m3u")?), 7);
    }
    Ok(())
}

#[test]
fn a_cartridge_starts_with_a_wrong_header_or_padding() -> Result<()> {
    let clean = Program::crt("lda #7\n sta $C000\n bne *")?.bytes()?;
    let mut short_header = clean.clone();
    short_header[0x13] = 0x20;
    let mut no_lines = clean.clone();
    no_lines[0x18..0x1A].fill(1);
    for file in [short_header, no_lines, [clean, vec![0x1A; 77]].concat()] {
        let mut core = Setup::breadbin().load(Program::file("a.crt", &file)?)?;
        assert_eq!(started(&mut core), 7);
    }
    Ok(())
}

#[test]
fn a_zip_of_disks_is_a_playlist_in_natural_order() -> Result<()> {
    let archive = zip(&[
        ("set/disk10.d64", &data_disk(10)),
        ("set/Disk2.D64", &data_disk(2)),
        ("set/disk1.d64.gz", &gzip(&disk(1))?),
        ("set/trainer.prg", &program(9)),
    ])?;
    let mut core = Collection::new(&[("set.zip", &archive)])?.load("set.zip")?;
    assert_eq!(labels(&mut core), ["disk1", "Disk2", "disk10", "Save disk"]);
    assert_eq!(started(&mut core), 1);
    Ok(())
}

#[test]
fn a_playlist_finds_its_files_as_people_write_them() -> Result<()> {
    let list = "\u{FEFF}#EXTM3U\r\n\r\n\"DISKS\\tÜr.D64\"|Boot\r\n#LABEL:Town\r\nSET.ZIP#b.d64\r\n\
                C:\\Games\\c.d64\r\n#SAVEDISK:Party\r\n#SAVEDISK:\r\n../shelf/./more.m3u";
    let collection = Collection::new(&[
        ("shelf/game.m3u", list.as_bytes()),
        ("shelf/disks/Tür.d64", &disk(1)),
        ("shelf/set.zip", &zip(&[("B.d64", &data_disk(2))])?),
        ("shelf/c.d64", &data_disk(3)),
        ("shelf/more.m3u", b"d.d64"),
        ("shelf/d.d64", &data_disk(4)),
    ])?;
    let mut core = collection.load("shelf/game.m3u")?;
    let expected = ["Boot", "Town", "c", "Save disk Party", "Save disk", "d"];
    assert_eq!(labels(&mut core), expected);
    assert_eq!(started(&mut core), 1);
    Ok(())
}

#[test]
fn a_restart_starts_the_program_that_the_selected_line_names() -> Result<()> {
    let both = image(Kind::Gcr, &[("ONE", &program(1)), ("TWO", &program(2))]);
    let tape = t64(&[
        ("DATA", b"\0\x60\x55"),
        ("TWO", &program(2)),
        ("ONE", &program(1)),
    ]);
    let list = b"both.d64:two\nboth.d64:one";
    let files: &[(_, &[u8])] = &[("both.d64", &both), ("a.m3u", list), ("a.t64", &tape)];
    let collection = Collection::new(files)?;
    for name in ["a.m3u", "a.t64"] {
        let mut core = collection.load(name)?;
        assert_eq!(started(&mut core), 2);
        core.swap_disk(1)?;
        core.reset();
        assert_eq!(started(&mut core), 1);
    }
    Ok(())
}

#[test]
fn a_playlist_of_mixed_kinds_starts_its_program() -> Result<()> {
    let (disk, program) = (disk(1), program(2));
    let files: &[(_, &[u8])] = &[
        ("a.m3u", b"a.d64\na.prg"),
        ("a.d64", &disk),
        ("a.prg", &program),
    ];
    let mut core = Collection::new(files)?.load("a.m3u")?;
    assert_eq!((started(&mut core), selected(&mut core)), (2, 0));
    Ok(())
}

#[test]
fn a_disk_finds_its_siblings_and_a_data_disk_gives_way_to_the_first() -> Result<()> {
    let collection = Collection::new(&[
        ("Elf (Side A).d64", &disk(1)),
        ("Elf (Side B).d64", &data_disk(2)),
        ("Elf (Side C).d64", &disk(3)),
        ("Elf (Side D).d64", &disk(4)[..100_000]),
        ("Orc (Side B).d64", &disk(5)),
    ])?;
    for (side, line, mark) in [('A', 0, 1), ('B', 0, 1), ('C', 2, 3)] {
        let mut core = collection.load(&format!("Elf (Side {side}).d64"))?;
        let expected = ["Elf (Side A)", "Elf (Side B)", "Elf (Side C)", "Save disk"];
        assert_eq!(labels(&mut core), expected);
        assert_eq!((started(&mut core), selected(&mut core)), (mark, line));
        assert_told(&core, "Left out Elf (Side D).d64: ");
    }
    Ok(())
}

#[test]
fn a_tag_chooses_the_model_unless_the_option_does() -> Result<()> {
    let file = Program::file("Game (USA).prg", &program(7))?;
    let rate = |setup: Setup| anyhow::Ok(setup.load(&file)?.av_info().frames_per_second);
    assert!((rate(Setup::breadbin())? - 59.826).abs() < 0.001);
    assert!((rate(Setup::breadbin().option("breadbin_model", "pal"))? - 50.125).abs() < 0.001);
    Ok(())
}

#[test]
fn a_refusal_names_the_file_and_the_cause() -> Result<()> {
    let mut cartridge = Program::crt("rts")?.bytes()?;
    let cut_cartridge = cartridge[..5000].to_vec();
    let mut named = cartridge.clone();
    named[CRT_HARDWARE] = 6;
    cartridge[CRT_HARDWARE] = 200;
    let tape = Program::tap(&program(1), [])?.bytes()?;
    let archive = zip(&[("a.d64", &disk(1))])?;
    let packed = gzip(&disk(1))?;
    let prg = program(1);
    let cases: &[(&str, &[u8], &str)] = &[
        ("empty.prg", b"", "empty.prg: the file is empty"),
        ("cut.prg", b"\x01\x08", "cut.prg: the program is cut short"),
        (
            "cut.d64",
            &disk(1)[..170_000],
            "cut.d64: no disk image has 170000 bytes",
        ),
        (
            "cut.crt",
            &cut_cartridge,
            "cut.crt: the cartridge image is cut short",
        ),
        (
            "cut.t64",
            &t64(&[("A", &prg)])[..80],
            "cut.t64: the program is cut short",
        ),
        (
            "cut.zip",
            &archive[..200],
            "cut.zip: the zip archive cannot be read",
        ),
        (
            "cut.gz",
            &packed[..100],
            "cut.gz: the gzip file cannot be read",
        ),
        ("odd.crt", &cartridge, "odd.crt: cartridge type 200"),
        ("named.crt", &named, "(Expert Cartridge)"),
        (
            "cut.tap",
            &tape[..15],
            "cut.tap: the tape image is cut short",
        ),
        (
            "c16.tap",
            b"C16-TAPE-RAW",
            "c16.tap: it is a tape for the C16",
        ),
        ("rar.zip", b"Rar!\x1A\x07\0", "rar.zip: it is a RAR archive"),
        (
            "text.zip",
            &zip(&[("a.txt", b"Hi")])?,
            "text.zip: it holds no C64 disk",
        ),
        (
            "bad.zip",
            &zip(&[("b.d64", &[1; 999])])?,
            "b.d64: no disk image has 999",
        ),
        ("blank.m3u", b"#EXTM3U\n", "blank.m3u: it holds no C64 disk"),
        (
            "gap.m3u",
            b"good.d64\nlost.d64",
            "gap.m3u: it lists \"lost.d64\", which is missing",
        ),
        (
            "name.m3u",
            b"good.d64:other",
            "good.d64: it has no program \"other\"",
        ),
        (
            "loop.m3u",
            b"good.d64\nLOOP.M3U",
            "loop.m3u: the playlist includes itself",
        ),
    ];
    let collection = Collection::new(&[("good.d64", &disk(1))])?;
    assert_all_refused(&collection, cases)?;
    assert!(refusal(&collection, "none.d64").contains("none.d64: the file is missing"));
    Ok(())
}

#[test]
fn too_many_files_and_too_deep_a_nesting_are_refused() -> Result<()> {
    let many: Vec<String> = (0..300).map(|number| format!("{number}.prg")).collect();
    let prg = program(1);
    let many: Vec<_> = many.iter().map(|name| (&name[..], &prg[..])).collect();
    let mut onion = prg.clone();
    for _ in 0..7 {
        onion = gzip(&onion)?;
    }
    let cases: &[(&str, &[u8], &str)] = &[
        (
            "saves.m3u",
            &b"#SAVEDISK:\n".repeat(65),
            "saves.m3u: there are more than 64 disks",
        ),
        (
            "tapes.m3u",
            &b"good.tap\n".repeat(17),
            "tapes.m3u: there are more than 16 tapes",
        ),
        ("many.zip", &zip(&many)?, "there are more than 250 files"),
        (
            "onion.gz",
            &onion,
            "onion.gz: archives and playlists are nested more than 6 deep",
        ),
    ];
    let collection = Collection::new(&[("good.tap", &Program::tap(&prg, [])?.bytes()?)])?;
    assert_all_refused(&collection, cases)
}

#[test]
fn archives_past_the_limits_are_refused_whatever_they_claim() -> Result<()> {
    const SIZE_IN_DIRECTORY: usize = 24;
    let claiming = |size: u32, bytes: &[u8]| {
        let mut archive = zip(&[("big.d64", bytes)])?;
        let entry = archive.windows(4).rposition(|it| it == b"PK\x01\x02");
        let place = entry.expect("a directory") + SIZE_IN_DIRECTORY;
        archive[place..][..4].copy_from_slice(&size.to_le_bytes());
        anyhow::Ok(archive)
    };
    let big = vec![0; 33 << 20];
    let collection = Collection::new(&[
        ("honest.zip", &claiming(1 << 30, b"0")?),
        ("lying.zip", &claiming(174_848, &big)?),
        ("big.gz", &gzip(&big)?),
    ])?;
    let honest = refusal(&collection, "honest.zip");
    assert!(honest.contains("honest.zip: the archive unpacks to more than 512 MiB"));
    assert!(refusal(&collection, "lying.zip").contains("big.d64: "));
    assert!(refusal(&collection, "big.gz").contains("more than 32 MiB"));
    Ok(())
}
