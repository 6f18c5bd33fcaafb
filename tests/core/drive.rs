//! The 1541, as code that runs in it or talks to it finds it.

use anyhow::Result;
use breadbin_host::{Program, Setup};

use crate::collection::{Collection, MARK, started};

/// Takes the drive from DOS, and turns the disk at the fastest bit rate.
const SPIN: &str = "
        sei
        lda #%01100100
        sta DISK_PORT
        lda #$EE
        sta DISK_CONTROL";

/// A g64 whose every track has 7,820 bytes: `pattern`, and then ones and zeros in turn.
fn disk(pattern: &[u8]) -> Vec<u8> {
    const SIZE: u16 = 7820;
    let offsets = [684_u32, 0]
        .repeat(42)
        .into_iter()
        .flat_map(u32::to_le_bytes);
    let mut image = [&b"GCR-1541\0\x54"[..], &SIZE.to_le_bytes()].concat();
    image.extend(
        offsets
            .chain([3, 0, 0, 0].repeat(84))
            .chain(SIZE.to_le_bytes()),
    );
    image.extend(
        pattern
            .iter()
            .chain(std::iter::repeat(&0x55))
            .take(SIZE.into()),
    );
    image
}

/// What `source` leaves at `RESULTS`.
fn results<const N: usize>(disk: &[u8], source: &str) -> Result<[u8; N]> {
    let frame = include_str!("programs/in_drive.inc");
    let prg = Program::prg(&format!(
        "{frame}\ndrive_code: {SPIN}\n{source}\n cli\n rts\ndrive_code_end:"
    ))?;
    let collection = Collection::new(&[
        ("a.prg", &prg.bytes()?),
        ("a.g64", disk),
        ("a.m3u", b"a.prg\na.g64"),
    ])?;
    let mut core = collection.load("a.m3u")?;
    started(&mut core);
    Ok(core.ram()[MARK + 1..][..N].try_into()?)
}

#[test]
fn where_nothing_answers_a_read_gives_the_last_byte_on_the_bus() -> Result<()> {
    let code = "
        lda $0900
        sta RESULTS
        lda #$5A
        sta $0700
        ldx #1
        lda $07FF,x     ; reads $0700 before it carries
        sta RESULTS + 1
        lda $2700       ; A13 is not decoded
        sta RESULTS + 2";
    assert_eq!(results(&disk(&[]), code)?, [0x09, 0x5A, 0x5A]);
    Ok(())
}

#[test]
fn a_turn_takes_200_000_cycles_however_long_the_track_is() -> Result<()> {
    let code = "
        .repeat 2, turn
:       bit DISK_PORT
        bmi :-
        clv
        bvc *
        lda DISK_TIMER_2 + 1
        sta RESULTS + 2 * turn + 1
        lda DISK_TIMER_2
        sta RESULTS + 2 * turn
        .endrepeat";
    let [low, high, later_low, later_high] = results(&disk(&[0xFF; 5]), code)?;
    let counted =
        u16::from_le_bytes([low, high]).wrapping_sub(u16::from_le_bytes([later_low, later_high]));
    assert!(
        (3 * 0x1_0000 + u32::from(counted)).abs_diff(200_000) <= 2,
        "{counted}"
    );
    Ok(())
}

/// Copy protections tell tracks apart by this.
#[test]
fn a_loop_that_looks_once_a_byte_misses_a_sync_that_begins_as_a_byte_ends() -> Result<()> {
    let code = "
        ldy #0
:       bit DISK_PORT
        bmi :-
        clv
        bvc *
        lda DISK_DATA
        cmp #$52        ; the first SYNC's mark
        bne :-
byte:   ldx $EAEA
        clv
        ldx DISK_PORT
        bpl found
        bvc *
        lda DISK_DATA
        iny
        bne byte
found:  sty RESULTS";
    let bytes_counted = |last_byte| {
        let gap = [0x55; 10];
        let track = [
            &[0xFF; 5][..],
            &[0x52],
            &gap[1..],
            &[last_byte],
            &[0xFF; 4],
            &gap,
            &[0x4F],
            &[0xFF; 4],
        ]
        .concat();
        results::<1>(&disk(&track), code)
    };
    assert_eq!([bytes_counted(0x4F)?, bytes_counted(0x53)?], [[10], [21]]);
    Ok(())
}

#[test]
fn what_the_head_writes_is_read_back_a_turn_later() -> Result<()> {
    let code = "
        lda #$FF
        sta DISK_DATA + 2
        sta DISK_DATA
        lda #$CE
        sta DISK_CONTROL
        ldx #6
:       clv
        bvc *
        dex
        bne :-
        lda #$6B
        sta DISK_DATA
        .repeat 2
        clv
        bvc *
        .endrepeat
        lda #$EE
        sta DISK_CONTROL
        stx DISK_DATA + 2
:       bit DISK_PORT
        bmi :-
        clv
        bvc *
        lda DISK_DATA
        sta RESULTS";
    assert_eq!(results(&disk(&[]), code)?, [0x6B]);
    Ok(())
}

#[test]
fn the_dos_pulls_clock_while_its_last_byte_is_acknowledged() -> Result<()> {
    let program = Program::prg(
        "lda #8\n jsr $FFB1\n lda #$6F\n jsr $FF93\n ldx #0
        :   lda command,x\n jsr $FFA8\n inx\n cpx #5\n bne :-\n jsr $FFAE
            lda #8\n jsr $FFB4\n lda #$6F\n jsr $FF96\n jsr $FFA5\n sei
        :   bit $DD00\n bvc :-
            lda #$07\n jsr hold\n sta $FB
            lda #$27\n jsr hold\n sta $FC\n jmp *
        hold: sta $DD00\n ldx #80
        :   dex\n bne :-\n lda $DD00\n and #$40\n ora #1\n rts
        command: .byte \"M-R\", 0, 0",
    )?;
    let mut core = Setup::breadbin().load(program)?;
    core.run(200);
    assert_eq!(core.ram()[0xFB..][..2], [0x41, 0x01]);
    Ok(())
}
