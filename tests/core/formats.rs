//! The formats of originals and of preservation sets.

use anyhow::Result;
use breadbin::media::disk::Kind;
use breadbin_host::Setup;

use crate::collection::{
    Collection, assert_all_refused, assert_all_start, code, data_disk, disk, dump, gzip, image,
    labels, nib, program, refusal, selected, seven_zip, started, tape, zip,
};

#[test]
fn a_disk_starts_in_each_format() -> Result<()> {
    let mut long_d81 = image(Kind::Mfm, &[("GAME", &program(7))]);
    long_d81.resize(83 * 40 * 256, 0);
    assert_all_start(&[
        ("game.nib", &nib(&disk(7))),
        (
            "game.x64",
            &[&b"C\x15Ad\x01\x02\x01\x23"[..], &[0; 56], &disk(7)].concat(),
        ),
        (
            "game.d71",
            &image(Kind::DoubleGcr, &[("GAME", &program(7))]),
        ),
        ("game.d6z", &gzip(&disk(7))?),
        (
            "game.zip",
            &zip(&[("game.d6z", &gzip(&disk(7))?), ("intro.prg", &program(1))])?,
        ),
        ("game.d81", &long_d81),
    ])
}

#[test]
fn a_program_on_the_second_side_of_a_d71_starts() -> Result<()> {
    let filler = vec![0; 170_000];
    let disk = image(Kind::DoubleGcr, &[("DATA", &filler), ("GAME", &program(7))]);
    assert_all_start(&[("game.d71", &disk)])
}

#[test]
fn a_cartridge_starts_without_its_header() -> Result<()> {
    let mut ultimax = code(7);
    // Ultimax mode has no RAM at the mark, so this one leaves it on the screen.
    ultimax[3..5].copy_from_slice(&[0x00, 0x04]);
    ultimax.resize(0xFFC, 0xFF);
    ultimax.extend([0x00, 0xF0, 0x00, 0xF0]);
    let mut core = Collection::new(&[("max.bin", &ultimax)])?.load("max.bin")?;
    assert!(core.run_until(10, |core| core.ram()[0x400] == 7));
    assert_all_start(&[
        ("bare.crt", &dump(7, 0x2000)),
        ("bare.bin", &dump(7, 0x4000)),
        (
            "addressed.crt",
            &[&[0, 0x80][..], &dump(7, 0x1000)].concat(),
        ),
        ("alone.zip", &zip(&[("bare.bin", &dump(7, 0x2000))])?),
        (
            "beside.zip",
            &zip(&[("data.bin", &dump(1, 0x2000)), ("game.prg", &program(7))])?,
        ),
    ])
}

#[test]
fn a_tape_that_is_shorter_than_its_header_says_starts() -> Result<()> {
    let tape = tape(&[("GAME", &program(7))]);
    assert_all_start(&[("short.tap", &tape[..tape.len() - 40])])
}

#[test]
fn a_7z_is_played_like_a_zip() -> Result<()> {
    let set = seven_zip(&[
        ("Game/Game 10.d64", &data_disk(1)),
        ("Game/manual.txt", b"Load it."),
        ("Game/Game 2.d64", &disk(7)),
        ("Other/Other.prg", &program(8)),
    ]);
    let list = b"set.7z#Other/other.prg";
    let nested = zip(&[("set.7z", &set)])?;
    let collection =
        Collection::new(&[("set.7z", &set), ("list.m3u", list), ("outer.zip", &nested)])?;
    for name in ["set.7z", "outer.zip"] {
        let mut core = collection.load(name)?;
        assert_eq!(labels(&mut core), ["Game 2", "Game 10", "Save disk"]);
        assert_eq!(started(&mut core), 7);
    }
    for name in ["set.7z#Other/Other.prg", "list.m3u"] {
        assert_eq!(started(&mut collection.load(name)?), 8);
    }
    Ok(())
}

#[test]
fn a_flip_list_is_a_playlist() -> Result<()> {
    let list =
        b"# Vice fliplist file\r\n\r\nUNIT 8\r\nC:\\Games\\boot.d64\r\nC:\\Games\\data.d64\r\n";
    let files: &[(&str, &[u8])] = &[
        ("a.vfl", list),
        ("boot.d64", &disk(7)),
        ("data.d64", &data_disk(1)),
    ];
    let mut core = Collection::new(files)?.load("a.vfl")?;
    assert_eq!(labels(&mut core), ["boot", "data", "Save disk"]);
    assert_eq!(started(&mut core), 7);
    Ok(())
}

#[test]
fn a_format_that_cannot_be_played_is_refused_with_its_true_cause() -> Result<()> {
    let archive = seven_zip(&[("a.d64", &disk(7))]);
    let mut flipped = archive.clone();
    flipped[1000] ^= 1;
    let cases: &[(&str, &[u8], &str)] = &[
        ("ansi.m3u", b"T\xFCr.d64", "save it again as UTF-8"),
        ("cut.nib", &nib(&disk(7))[..100_000], "damaged at track 13"),
        ("apple.nib", &vec![0xFF; 232_960], "a disk for the Apple II"),
        ("pet.d80", &vec![0; 533_248], "a disk for a PET's drive"),
        ("banked.bin", &dump(7, 0x8000), "how its banks are switched"),
        ("cut.7z", &archive[..1000], "cut off or damaged"),
        ("flipped.7z", &flipped, "cut off or damaged"),
        (
            "big.7z",
            &seven_zip(&[("a.tap", &vec![0; 33 << 20])]),
            "more than 32 MiB",
        ),
    ];
    let collection = Collection::new(&[("Tür.d64", &disk(7))])?;
    assert_all_refused(&collection, cases)
}

#[test]
fn a_playlist_starts_a_later_program_of_a_tape_and_lists_the_tape_for_each() -> Result<()> {
    let games = tape(&[
        ("FIRST", &program(1)),
        ("SECOND", &program(2)),
        ("THIRD", &program(3)),
    ]);
    let collection = Collection::new(&[
        ("games.tap", &games),
        (
            "games.m3u",
            b"games.tap:second|Two\ngames.tap:th*|Three\ngames.tap",
        ),
        ("wrong.m3u", b"games.tap:fourth"),
    ])?;
    let mut core = collection.load("games.m3u")?;
    assert_eq!(labels(&mut core)[..3], ["Two", "Three", "games"]);
    assert_eq!(started(&mut core), 2);
    for (line, mark) in [(1, 3), (2, 1)] {
        core.swap_disk(line)?;
        core.reset();
        assert_eq!(started(&mut core), mark);
    }
    assert!(refusal(&collection, "wrong.m3u").contains("games.tap: it has no program \"fourth\""));
    Ok(())
}

#[test]
fn the_side_that_the_scanner_names_stands_for_its_whole_set() -> Result<()> {
    let sets: &[&[&str]] = &[
        &["G (Side 1).tap", "G (Side 2).tap"],
        &["G (Part 1).tap", "G (Part 2).tap", "G (Part 3).tap"],
        &["G (Tape 1 - Side 1).tap", "G (Tape 2 - Side 2).tap"],
        &["G.tap", "G (Side 2).tap"],
        &["G (Boot).tap", "G (World Class Side 3).tap"],
    ];
    for &names in sets {
        let tapes = (1..)
            .zip(names)
            .map(|(mark, name)| (*name, tape(&[("A", &program(mark))])));
        let tapes: Vec<_> = tapes.collect();
        let files: Vec<_> = tapes
            .iter()
            .map(|(name, bytes)| (*name, &bytes[..]))
            .collect();
        let collection = Collection::new(&[("G.zip", &zip(&files)?)])?;
        let mut core = collection.load(&format!("G.zip#{}", names[names.len() - 1]))?;
        assert_eq!(labels(&mut core).len(), names.len() + 2, "{names:?}");
        assert_eq!(started(&mut core), 1, "{names:?}");
    }
    Ok(())
}

#[test]
fn a_file_that_is_picked_from_a_collection_starts_its_own_game() -> Result<()> {
    let all = zip(&[
        ("A (Side 1).d64", &disk(1)),
        ("B (Side 1).d64", &disk(2)),
        ("B (Side 2).d64", &disk(3)),
        ("demo-1.d64", &disk(4)),
        ("demo-2.d64", &disk(5)),
    ])?;
    let with_notes = zip(&[
        ("C.prg", &program(6)),
        ("C.cjm", b"X:64,pal,accuratedisk\n"),
    ])?;
    let collection = Collection::new(&[("all.zip", &all), ("C.zip", &with_notes)])?;
    for (name, mark) in [
        ("all.zip#B (Side 2).d64", 2),
        ("all.zip#demo-2.d64", 5),
        ("C.zip#C.cjm", 6),
    ] {
        assert_eq!(started(&mut collection.load(name)?), mark, "{name}");
    }
    Ok(())
}

#[test]
fn the_only_disk_of_an_archive_brings_in_the_other_archives() -> Result<()> {
    let collection = Collection::new(&[
        (
            "Side A.zip",
            &zip(&[("Side A.d64", &disk(1)), ("notes.txt", b"Hi")])?,
        ),
        ("Side B.zip", &zip(&[("Side B.d64", &disk(2))])?),
    ])?;
    for (name, mark) in [("Side A.zip#Side A.d64", 1), ("Side B.zip#Side B.d64", 2)] {
        let mut core = collection.load(name)?;
        assert_eq!(labels(&mut core), ["Side A", "Side B", "Save disk"]);
        assert_eq!(started(&mut core), mark);
    }
    Ok(())
}

#[test]
fn until_the_first_frame_the_frontend_finds_the_line_that_it_expects() -> Result<()> {
    let collection = Collection::new(&[
        ("Side A.d64", &disk(1)),
        ("Side B.d64", &disk(2)),
        ("Side C.d64", &data_disk(3)),
    ])?;
    let remembering = Setup::breadbin().last_disk(2, collection.path("Side C.d64"));
    for (setup, name, lines) in [
        (Setup::breadbin(), "Side B.d64", [0, 1]),
        (remembering, "Side A.d64", [2, 0]),
    ] {
        let mut core = setup.load(collection.path(name))?;
        let before = selected(&mut core);
        core.run(1);
        assert_eq!([before, selected(&mut core)], lines);
    }
    Ok(())
}
