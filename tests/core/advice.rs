//! What a player is told when a program fails.

use anyhow::Result;
use breadbin::media::disk::Kind;
use breadbin_host::{Program, Setup};

use crate::collection::{Collection, image};
use crate::sofa::hold;

/// The messages after BASIC has sent these commands to a drive of this kind.
fn messages_after(kind: Kind, commands: &[&str]) -> Result<Vec<String>> {
    let collection = Collection::new(&[("disk.d64", &image(kind, &[]))])?;
    let mut core = collection.load("disk.d64")?;
    core.set_output(false, false);
    core.run(200);
    for command in commands {
        core.type_text(&format!("open1,8,15,{command}:close1\n"))?;
        core.run(50);
    }
    // A drive that has run wild may leave the computer waiting.
    core.run(300);
    let about_roms = core.messages().iter().filter(|it| it.contains("ROM"));
    Ok(about_roms.cloned().collect())
}

#[test]
fn a_jump_to_where_no_routine_begins_names_the_drives_rom_once() -> Result<()> {
    // JMP $C301
    let upload = r#""m-w"+chr$(0)+chr$(5)+chr$(3)+"l"+chr$(1)+chr$(195)"#;
    let told = messages_after(Kind::Gcr, &[upload, r#""u3""#])?;
    assert!(
        matches!(&told[..], [it] if it.contains("1541-II ROM (251968-03)")),
        "{told:?}"
    );

    let told = messages_after(Kind::Mfm, &[r#""m-e"+chr$(1)+chr$(195)"#])?;
    assert!(
        matches!(&told[..], [it] if it.contains("1581 ROM (318045-02)")),
        "{told:?}"
    );
    Ok(())
}

#[test]
fn a_jump_to_an_entry_point_is_no_news() -> Result<()> {
    // $C118 lights the LED.
    let commands = [r#""m-e"+chr$(24)+chr$(193)"#, r#""i""#];
    assert_eq!(messages_after(Kind::Gcr, &commands)?, [""; 0]);
    Ok(())
}

const ROMS: &str = "may need Commodore's";
const NTSC: &str = "Model to NTSC";

/// The messages in the 25 seconds after a program has started.
fn told(source: &str) -> Result<Vec<String>> {
    told_in(1300, source)
}

fn told_in(frames: u32, source: &str) -> Result<Vec<String>> {
    let mut core = Setup::breadbin().load(Program::prg(source)?)?;
    core.set_output(true, false);
    core.run(frames);
    Ok(core.messages().to_vec())
}

/// Whether the program gets advice, and only one, in so many frames.
fn is_advised(frames: u32, source: &str) -> Result<bool> {
    let told = told_in(frames, source)?;
    let advice = told.iter().filter(|it| it.contains(ROMS)).count();
    assert!(advice <= 1, "{source}: {told:?}");
    Ok(advice == 1)
}

const WAIT_FOR_DRIVE: &str = ": bit $DD00\n bvs :-\n bvc :-";
const COPY_ROM: &str = "ldx #0\n : lda $ED40,x\n sta $C000,x\n inx\n bne :-\n";
const PLAY_MUSIC: &str = "sei\n lda #<tune\n sta $0314\n lda #>tune\n sta $0315\n cli\n jmp on\n\
                          tune: inc $02\n sta $D400\n jmp $EA7E\n on:\n";

#[test]
fn a_program_that_stops_gets_advice_once() -> Result<()> {
    let jams = ".byte 2";
    let goes_blank = "lda #0\n sta $D011\n jmp *";
    let goes_deaf = "sei\n : inc $D020\n jmp :-";
    for source in [jams, goes_blank, goes_deaf] {
        let told = told(source)?;
        assert!(
            matches!(&told[..], [it] if it.contains("KERNAL (901227-03)") && it.contains(NTSC)),
            "{source}: {told:?}"
        );
    }
    Ok(())
}

#[test]
fn a_wait_for_a_drive_that_never_answers_names_its_rom() -> Result<()> {
    let told = told(WAIT_FOR_DRIVE)?;
    assert!(
        matches!(&told[..], [it] if it.contains("1541-II ROM")),
        "{told:?}"
    );
    Ok(())
}

#[test]
fn a_program_that_waits_for_the_player_plays_music_or_works_gets_none() -> Result<()> {
    // It looks once in 16 frames.
    let waits = "sei\n look: lda $DC00\n : dey\n bne :-\n dex\n bne :-\n jmp look";
    let hush = "sei\n lda #0\n sta $D011\n";
    let plays = format!("{hush} : inc $D400\n jmp :-");
    // A page in five seconds.
    let fills = format!(
        "{hush} fill: sta $2000\n inc $02\n inc fill+1\n bne :+\n inc fill+2\n\
         : ldx #15\n : dey\n bne :-\n dex\n bne :-\n lda $02\n jmp fill"
    );
    for source in [waits, &plays, &fills] {
        assert_eq!(told(source)?, [""; 0], "{source}");
    }
    Ok(())
}

#[test]
fn a_program_that_copies_the_firmware_and_falls_back_to_the_prompt_gets_advice() -> Result<()> {
    let source = format!("{COPY_ROM} : bit $A2\n bpl :-\n : bit $A2\n bmi :-\n jmp $A474");
    let told = told_in(400, &source)?;
    assert!(
        matches!(&told[..], [it] if it.contains(ROMS) && !it.contains(NTSC)),
        "{told:?}"
    );
    Ok(())
}

#[test]
fn a_program_that_breaks_or_resets_unasked_gets_advice() -> Result<()> {
    let dislikes_rom = "lda #0\n tax\n : eor $E500,x\n inx\n bne :-\n";
    for end in ["brk", "jmp $FCE2"] {
        assert!(is_advised(200, &format!("{dislikes_rom} {end}"))?, "{end}");
    }
    let monitor = "lda #$74\n sta $0316\n lda #$A4\n sta $0317\n brk";
    assert!(!is_advised(200, monitor)?);

    let quits = ": jsr $FFE4\n beq :-\n jmp $FCE2";
    let mut core = Setup::breadbin().load(Program::prg(quits)?)?;
    core.run(50);
    hold(&mut core, "space", 5)?;
    hold(&mut core, "", 200)?;
    assert!(core.screen_text().ends_with("FREE\n\nREADY."));
    assert_eq!(core.messages(), [""; 0]);
    Ok(())
}

#[test]
fn music_does_not_hide_a_blank_screen_after_a_copy_of_the_firmware() -> Result<()> {
    let source = format!("{COPY_ROM}{PLAY_MUSIC} lda #0\n sta $D011\n jmp *");
    assert!(is_advised(1650, &source)?);
    assert!(!is_advised(1650, &source.replace(COPY_ROM, ""))?);
    Ok(())
}

#[test]
fn music_hides_a_wait_for_the_drive_only_at_the_directory() -> Result<()> {
    // A program is loaded from a track beside the directory's, to which I goes back.
    let to_directory = "lda #1\n ldx #<name\n ldy #>name\n jsr $FFBD\n ldx #8\n ldy #15\n jsr $FFBA\n\
                        jsr $FFC0\n jmp *+4\n name: .byte $49\n";
    for (start, is_failure) in [("", true), (to_directory, false)] {
        let program = Program::prg(&format!("{start}{PLAY_MUSIC}{WAIT_FOR_DRIVE}"))?.bytes()?;
        let collection = Collection::new(&[("a.d64", &image(Kind::Gcr, &[("A", &program)]))])?;
        let mut core = collection.load("a.d64")?;
        core.set_output(false, false);
        core.run(1900);
        let told = core.messages();
        assert_eq!(
            told.iter().any(|it| it.contains(ROMS)),
            is_failure,
            "{told:?}"
        );
    }
    Ok(())
}

#[test]
fn a_loader_that_fills_the_memory_from_a_silent_drive_gets_the_hint_to_try_ntsc() -> Result<()> {
    let source = "sei\n page: ldx #$10\n : stx store+2\n : lda $DD00\n eor $02\n store: sta $1000,y\n\
                  iny\n bne :-\n inx\n bpl :--\n inc $02\n jmp page";
    let told = told_in(700, source)?;
    assert!(matches!(&told[..], [it] if it.contains(NTSC)), "{told:?}");
    Ok(())
}

#[test]
fn a_picture_a_letter_a_request_for_a_disk_and_a_stray_jump_that_does_no_harm_get_none()
-> Result<()> {
    let picture = "sei\n lda #$3B\n sta $D011\n jmp *";
    let request = "lda #<text\n ldy #>text\n jsr $AB1E\n jmp wait\n text: .byte \"INSERT SIDE 2\", 0\n wait:\n";
    // It calls the first RTS of a page, and then waits with the keyboard scanned.
    let stray =
        "ldx #0\n : inx\n lda $BC00,x\n cmp #$60\n bne :-\n stx call+1\n call: jsr $BC00\n jmp *";
    assert!(!is_advised(1100, picture)?);
    assert!(!is_advised(600, &format!("{request}{WAIT_FOR_DRIVE}"))?);
    assert!(!is_advised(300, stray)?);
    let one_letter = "lda #6\n sta $D020\n jsr $E544\n lda #$41\n jsr $FFD2\n jmp *";
    assert!(!is_advised(600, one_letter)?);
    Ok(())
}

#[test]
fn the_advice_is_the_one_step_that_is_left() -> Result<()> {
    let ntsc = Setup::breadbin().option("breadbin_model", "ntsc");
    let built_in = ntsc.clone().option("breadbin_firmware", "builtin");
    let cores = tempfile::tempdir()?;
    for (setup, step) in [
        (ntsc, "Put them in"),
        (built_in.cores_folder(cores.path()), "Firmware to Automatic"),
    ] {
        let mut core = setup.load(Program::prg(".byte 2")?)?;
        core.run(50);
        let told = core.messages();
        assert!(
            matches!(told, [it] if it.contains(step) && !it.contains(NTSC)),
            "{told:?}"
        );
    }
    Ok(())
}

#[test]
fn a_disk_with_no_program_says_so() -> Result<()> {
    let collection = Collection::new(&[("disk.d64", &image(Kind::Gcr, &[]))])?;
    let mut core = collection.load("disk.d64")?;
    core.run(1);
    let told = core.messages();
    assert!(
        matches!(told, [it] if it.contains("no program")),
        "{told:?}"
    );
    Ok(())
}
