//! Turbo gives a program more work, and leaves alone whatever it times by counting.

use anyhow::Result;
use breadbin_host::{Buttons, Core, Program, Setup};

const COUNT: usize = 0xFB;
const SETTLING: u32 = 150;
const FRAMES: u32 = 50;

/// `work` counts in 24 bits, and `delay` takes about 1,280 cycles for each of its turns.
const MACROS: &str = "
    .macro work
    .local done
        inc $FB\n bne done\n inc $FC\n bne done\n inc $FD
    done:
    .endmacro
    .macro delay turns
    .local again
        ldy #turns\n ldx #0
    again: dex\n bne again\n dey\n bne again
    .endmacro
    .macro await line
    .local again
    again: lda $D012\n cmp #line\n bne again\n bit $D011\n bmi again
    .endmacro
    .macro poke address, value
        lda #value\n sta address
    .endmacro
    .macro raster_irq line, handler
        sei\n poke $01, $35\n poke $DC0D, $7F\n bit $DC0D\n poke $D011, $1B\n poke $D012, line
        poke $FFFE, <handler\n poke $FFFF, >handler\n poke $D01A, 1\n cli
    .endmacro
";

fn start(source: &str, turbo: &str) -> Result<Core> {
    let setup = Setup::breadbin().option("breadbin_turbo", turbo);
    let setup = setup.option("breadbin_button_y", "turbo").in_real_time();
    let mut core = setup.load(Program::prg(&format!("{MACROS}\n{source}"))?)?;
    core.run(SETTLING);
    Ok(core)
}

fn work_done(core: &mut Core) -> f64 {
    let count = |core: &Core| u32::from_le_bytes([0, 1, 2, 3].map(|it| core.ram()[COUNT + it]));
    let before = count(core);
    core.run(FRAMES);
    f64::from(count(core).wrapping_sub(before) & 0xFF_FFFF)
}

fn gain(source: &str, turbo: &str) -> Result<f64> {
    Ok(work_done(&mut start(source, turbo)?) / work_done(&mut start(source, "disabled")?))
}

#[track_caller]
fn assert_about(gain: f64, wanted: f64) {
    assert!((gain / wanted - 1.0).abs() < 0.1, "{gain} for {wanted}");
}

const BUSY: &str = "again: work\n jmp again";

#[test]
fn a_busy_program_does_two_four_or_eight_times_the_work() -> Result<()> {
    for (turbo, wanted) in [("2x", 2.0), ("4x", 4.0), ("8x", 8.0)] {
        assert_about(gain(BUSY, turbo)?, wanted);
    }
    Ok(())
}

#[test]
fn reading_the_joystick_now_and_then_costs_none_of_it() -> Result<()> {
    let game = "again: lda $DC00\n ldx #20\n :dex\n bne :-\n work\n jmp again";
    assert_about(gain(game, "4x")?, 4.0);
    Ok(())
}

#[test]
fn the_jiffy_clock_keeps_its_time_while_basic_hurries() -> Result<()> {
    let mut counts = Vec::new();
    for turbo in ["disabled", "4x"] {
        let listing = "10 i=i+1:poke 251,i and 255:poke 252,i/256:poke 53280,i and 15:goto 10\n";
        let setup = Setup::breadbin().option("breadbin_turbo", turbo);
        let mut core = setup.load(Program::file("count.bas", listing.as_bytes())?)?;
        core.run(SETTLING);
        let jiffies = core.ram()[0xA2];
        let work = work_done(&mut core);
        assert!((59..=61).contains(&core.ram()[0xA2].wrapping_sub(jiffies)));
        counts.push(work);
    }
    assert_about(counts[1] / counts[0], 4.0);
    Ok(())
}

#[test]
fn a_game_that_overruns_its_frame_gets_back_to_fifty_pictures_and_no_more() -> Result<()> {
    let game =
        "sei\n again: await 251\n inc $D020\n dec $D020\n inc $D016\n delay 30\n work\n jmp again";
    assert!(work_done(&mut start(game, "disabled")?) <= f64::from(FRAMES / 2));
    for turbo in ["4x", "8x"] {
        assert_about(work_done(&mut start(game, turbo)?), f64::from(FRAMES));
    }
    Ok(())
}

#[test]
fn logic_in_a_handler_is_hurried_once_it_lets_interrupts_in() -> Result<()> {
    let game = "raster_irq 251, handler\n jmp *
        handler: asl $D019\n ldx #$FF\n txs\n cli\n again: work\n jmp again";
    assert_about(gain(game, "4x")?, 4.0);
    Ok(())
}

#[test]
fn a_handler_that_overruns_is_hurried_and_one_that_fits_its_frame_ends_in_its_line() -> Result<()> {
    let game = |turns| {
        format!(
            "raster_irq 100, handler\n poke $02, 0\n jmp *
            handler: asl $D019\n bit $02\n bmi busy\n dec $02\n cli\n delay {turns}\n work
            lda $D012\n sta $03\n inc $02\n busy: rti"
        )
    };
    let lines = [start(&game(4), "disabled")?, start(&game(4), "8x")?].map(|it| it.ram()[3]);
    assert!(lines[0].abs_diff(lines[1]) <= 1, "{lines:?}");
    assert_about(gain(&game(20), "4x")?, 2.0);
    Ok(())
}

#[test]
fn an_interrupt_that_waits_comes_between_a_cli_and_the_next_sei() -> Result<()> {
    let game =
        "raster_irq 251, handler\n again: sei\n delay 130\n cli\n nop\n sei\n inc $02\n jmp again
        handler: work\n asl $D019\n rti";
    let mut core = start(game, "4x")?;
    let turns = core.ram()[2];
    let interrupts = work_done(&mut core);
    assert_about(interrupts, f64::from(core.ram()[2].wrapping_sub(turns)));
    Ok(())
}

#[test]
fn code_that_runs_once_still_lasts_until_the_interrupt_that_it_counts_on() -> Result<()> {
    let game = "raster_irq 251, handler\n :lda $02\n cmp #77\n bne :-\n jmp scene
        handler: inc $FB\n asl $D019\n rti\n .res 256
        scene: poke $FB, 0\n delay 16\n lda $FB\n sta $FC\n jmp *";
    let mut core = start(game, "8x")?;
    core.ram_mut()[2] = 77;
    core.run(5);
    assert_eq!(core.ram()[0xFC], 1);
    Ok(())
}

#[test]
fn a_ninth_bit_that_is_written_back_does_not_end_the_raster_interrupts() -> Result<()> {
    let game =
        "raster_irq 100, handler\n :bit $D011\n bpl :-\n lda $D011\n ora #8\n sta $D011\n jmp *
        handler: work\n asl $D019\n rti";
    assert_about(work_done(&mut start(game, "2x")?), f64::from(FRAMES));
    assert!(work_done(&mut start(game, "disabled")?) < 1.0);
    Ok(())
}

/// The lines at which the border's colour changes.
fn splits(core: &Core) -> Vec<usize> {
    let picture = core.picture();
    let rows = 1..picture.height;
    rows.filter(|&y| picture.pixel(0, y) != picture.pixel(0, y - 1))
        .collect()
}

#[test]
fn splits_that_are_timed_by_counting_stay_in_their_lines() -> Result<()> {
    let bar = "delay 2\n poke $D020, 1\n delay 3\n poke $D020, 0";
    let in_main = format!("sei\n again: await 60\n {bar}\n jmp again");
    let in_handler = format!("raster_irq 60, handler\n {BUSY}\n handler: {bar}\n asl $D019\n rti");
    for program in [&in_main, &in_handler] {
        let plain = splits(&start(program, "disabled")?);
        assert_eq!(plain.len(), 2);
        let hurried = splits(&start(program, "8x")?);
        assert_eq!(hurried.len(), 2);
        assert!(plain.iter().zip(hurried).all(|(a, b)| a.abs_diff(b) <= 1));
    }
    assert!(gain(&in_handler, "4x")? > 3.6);
    Ok(())
}

#[test]
fn sound_that_the_main_program_times_keeps_its_pitch() -> Result<()> {
    let sample =
        "sei\n again: work\n lda $FB\n and #15\n sta $D418\n ldx #20\n :dex\n bne :-\n jmp again";
    let sweep = "sei\n again: work\n lda $FB\n sta $D401\n delay 3\n jmp again";
    for program in [sample, sweep] {
        assert!((gain(program, "8x")? - 1.0).abs() < 0.01);
    }
    Ok(())
}

#[test]
fn a_program_that_drives_the_serial_bus_gets_nothing_extra() -> Result<()> {
    let sender = "sei\n again: lda $DD00\n eor #$10\n sta $DD00\n delay 1\n work\n jmp again";
    assert!((gain(sender, "8x")? - 1.0).abs() < 0.01);
    let bank_switcher = "sei\n again: lda $DD00\n eor #1\n sta $DD00\n delay 9\n work\n jmp again";
    assert!(gain(bank_switcher, "4x")? > 3.0);
    Ok(())
}

#[test]
fn a_program_may_switch_it_up_to_the_players_speed() -> Result<()> {
    for (switch, wanted) in [
        ("poke $D030, 0", 1.0),
        ("poke $D030, 0\n poke $D030, 1", 4.0),
        ("poke $D031, 0", 1.0),
        ("poke $D031, 1", 2.0),
        ("poke $D031, $8F", 4.0),
    ] {
        assert_about(gain(&format!("{switch}\n {BUSY}"), "4x")?, wanted);
    }
    let reader = "poke $D031, 2\n lda $D030\n sta $FB\n lda $D031\n sta $FC\n rts";
    assert_eq!(start(reader, "4x")?.ram()[COUNT..][..2], [0xFD, 2]);
    assert_eq!(start(reader, "disabled")?.ram()[COUNT..][..2], [0xFF; 2]);
    Ok(())
}

#[test]
fn a_switch_that_an_unpacker_has_left_off_is_forgotten() -> Result<()> {
    let mut core = start(&format!("inc $D030\n poke $D030, 0\n {BUSY}"), "4x")?;
    let refused = work_done(&mut core);
    core.run(500);
    assert_about(work_done(&mut core) / refused, 4.0);
    Ok(())
}

#[test]
fn the_button_switches_it_and_a_state_remembers() -> Result<()> {
    for (turbo, wanted) in [("disabled", 4.0), ("2x", 0.5)] {
        let mut core = start(BUSY, turbo)?;
        let before = work_done(&mut core);
        core.set_pad(0, Buttons::Y);
        core.run(1);
        core.set_pad(0, Buttons::empty());
        let mut other = start(BUSY, "disabled")?;
        other.load_state(&core.save_state()?)?;
        assert_about(work_done(&mut core) / before, wanted);
        other.run(FRAMES);
        assert!(other.ram() == core.ram());
    }
    Ok(())
}
