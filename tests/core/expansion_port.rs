//! Memory expansions and cartridges, as the options and the content plug them in.

use anyhow::Result;
use breadbin_host::{Core, Program, Setup};

use crate::collection::{CRT_HARDWARE, Collection, MARK, assert_told, started, zip};

/// Fetches the REU's first byte as its mark, and leaves a 2 there. With no REU the mark is 1.
const FETCH_MARK: &str = "
        lda #1
        sta $FB
        ldx #8
:       lda registers,x
        sta $DF02,x
        dex
        bpl :-
        lda #%10110001
        sta $DF01
        ldy $FB
        lda #2
        sta $FB
        lda #%10110000
        sta $DF01
        sty $C000
        rts
registers: .byte $FB, 0, 0, 0, 0, 1, 0, 0, 0";

fn with(expansion: &str) -> Setup {
    Setup::breadbin().option("breadbin_expansion", expansion)
}

/// In whole KiB.
fn ram_in_state(core: &mut Core, without: usize) -> usize {
    (core.state_size() - without) >> 10
}

#[test]
fn each_expansion_adds_its_ram_to_the_state_and_refuses_the_states_of_others() -> Result<()> {
    let plain = Setup::breadbin().power_on()?.save_state()?;
    let sizes = [
        ("reu128k", 128),
        ("reu256k", 256),
        ("reu512k", 512),
        ("reu2m", 2048),
        ("reu16m", 16_384),
        ("georam512k", 512),
    ];
    for (expansion, size) in sizes {
        let mut core = with(expansion).power_on()?;
        assert_eq!(ram_in_state(&mut core, plain.len()), size);
        assert!(core.load_state(&plain).is_err());
    }
    Ok(())
}

#[test]
fn a_reu_file_beside_the_program_in_its_archive_or_in_its_playlist_is_preloaded() -> Result<()> {
    let prg = Program::prg(FETCH_MARK)?.bytes()?;
    let collection = Collection::new(&[
        ("alone.prg", &prg),
        ("demo.prg", &prg),
        ("DEMO.REU", &[7]),
        (
            "packed.zip",
            &zip(&[("in/player.prg", &prg), ("in/film.reu", &[8])])?,
        ),
        ("other.reu", &[9]),
        ("list.m3u", b"demo.prg\nother.reu\n"),
    ])?;
    for (name, mark) in [
        ("alone.prg", 1),
        ("demo.prg", 7),
        ("packed.zip", 8),
        ("list.m3u", 9),
    ] {
        assert_eq!(started(&mut collection.load(name)?), mark, "{name}");
    }
    Ok(())
}

#[test]
fn a_reu_file_gets_an_reu_that_holds_it_and_a_restart_preloads_it_again() -> Result<()> {
    let prg = Program::prg(FETCH_MARK)?.bytes()?;
    let collection = Collection::new(&[
        ("plain.prg", &prg),
        ("demo.prg", &prg),
        ("demo.reu", &vec![7; 600_000]),
    ])?;
    let without = collection.load("plain.prg")?.state_size();
    let mut core = with("reu128k").load(collection.path("demo.prg"))?;
    assert_eq!(started(&mut core), 7);
    core.set_option("breadbin_expansion", "reu4m")?;
    core.run(1);
    assert_told(&core, "opened again");
    core.reset();
    assert_eq!(
        (started(&mut core), ram_in_state(&mut core, without)),
        (7, 1024)
    );
    Ok(())
}

#[test]
fn a_reu_file_that_no_reu_holds_is_left_out_with_a_message() -> Result<()> {
    let prg = Program::prg(FETCH_MARK)?.bytes()?;
    let collection =
        Collection::new(&[("demo.prg", &prg), ("demo.reu", &vec![7; (16 << 20) + 1])])?;
    let mut core = collection.load("demo.prg")?;
    assert_eq!(started(&mut core), 1);
    assert_told(&core, "demo.reu: it holds more than");
    Ok(())
}

#[test]
fn an_easyflash_image_that_only_asks_for_a_driver_gets_one_that_works() -> Result<()> {
    // It switches itself off, and starts the KERNAL.
    let start_up = "
        ldx #7
:       lda leave,x
        sta $0200,x
        dex
        bpl :-
        jmp $0200
leave:  lda #4
        sta $DE02
        jmp ($FFFC)
        .res $F800 - $E000 - (* - :- + 2), $FF
        .byte $65, $61, $70, $69";
    let mut crt = Program::ultimax(start_up)?.bytes()?;
    crt[CRT_HARDWARE] = 32;
    let prg = Program::prg(include_str!("programs/flash_driver.s"))?.bytes()?;
    let collection =
        Collection::new(&[("a.crt", &crt), ("a.prg", &prg), ("a.m3u", b"a.crt\na.prg")])?;
    let mut core = collection.load("a.m3u")?;
    started(&mut core);
    core.run(70);
    let expected = [
        [0xA4, 0],
        [0x22, 0],
        [0xFF, 0],
        [0x22, 0],
        [0, 1],
        [0x13, 1],
        [8, 0],
        [9, 0],
        [0x22, 0],
    ];
    assert_eq!(core.ram()[MARK..][..18], *expected.as_flattened());
    Ok(())
}
