//! What the core finds out by trying inputs: the keys that a screen answers to, and player 1's port.

use anyhow::Result;
use breadbin_host::random_player::RandomPlayer;
use breadbin_host::{Buttons, Core, Program, Setup};

use crate::sofa::{NO_KERNAL, NOTHING, assert_shows, at_the_prompt, running, tap};

/// Enough to try every key on a program that never waits.
const ASKING_FRAMES: u32 = 70;
const PANEL: [Buttons; 10] = [
    Buttons::UP,
    Buttons::RIGHT,
    Buttons::DOWN,
    Buttons::LEFT,
    Buttons::Y,
    Buttons::A,
    Buttons::L,
    Buttons::R,
    Buttons::L3,
    Buttons::R3,
];
const FRAME: &str = "frame: bit $D011\n bpl frame\n : bit $D011\n bmi :-";

/// Puts each of `keys` that is typed at $0400, and ignores the others.
fn menu(keys: &str) -> String {
    format!(
        "lda #1\n sta $C000\n sta $0400
        wait: jsr $FFE4\n ldx #{count}
        : cmp keys-1,x\n beq found\n dex\n bne :-\n beq wait
        found: sta $0400\n jmp wait
        keys: .byte {bytes}",
        count = keys.chars().count(),
        bytes = (keys.chars().map(|it| u32::from(it).to_string()))
            .collect::<Vec<_>>()
            .join(",")
    )
}

fn open_panel(core: &mut Core) {
    tap(core, [Buttons::START]);
    core.run(ASKING_FRAMES);
}

/// What reaches $0400 from each button of the open panel.
fn offered(core: &mut Core) -> Result<String> {
    let (state, mut keys) = (core.save_state()?, String::new());
    for button in PANEL {
        core.ram_mut()[0x0400] = b'.';
        tap(core, [button]);
        core.run(10);
        keys.push(core.ram()[0x0400].into());
        core.load_state(&state)?;
    }
    Ok(keys)
}

#[test]
fn the_panel_has_a_menus_keys_on_one_button_each_and_the_usual_ones_on_their_own() -> Result<()> {
    for (keys, expected) in [
        ("0123456789", "3456781290"),
        ("HTN\u{86}", "H\u{86}T..N...."),
        ("\u{8C} ", " \u{8C}........"),
    ] {
        let mut core = running(&Setup::breadbin(), &menu(keys))?;
        open_panel(&mut core);
        assert_eq!(offered(&mut core)?, expected);
    }
    Ok(())
}

#[test]
fn a_menu_that_comes_after_the_panel_still_has_the_usual_keys_on_their_own_buttons() -> Result<()> {
    let deaf = "lda #1\n sta $C000\n sta $C001\n : inc $C002\n lda $C001\n bne :-";
    let mut core = running(&Setup::breadbin(), &format!("{deaf}\n{}", menu("\u{85}Z")))?;
    tap(&mut core, [Buttons::START]);
    core.run(15);
    core.ram_mut()[0xC001] = 0;
    core.run(ASKING_FRAMES);
    assert_eq!(offered(&mut core)?, "\u{85}Z........");
    Ok(())
}

#[test]
fn keys_that_do_not_fit_are_on_the_next_page() -> Result<()> {
    let mut core = running(&Setup::breadbin(), &menu("ABCDEFGHIJKLM"))?;
    open_panel(&mut core);
    assert_eq!(offered(&mut core)?, "ABCDEFGHIJ");
    tap(&mut core, [Buttons::X]);
    assert_eq!(offered(&mut core)?, "KLM.......");
    Ok(())
}

#[test]
fn the_panel_finds_the_keys_of_a_basic_program_and_of_a_scan_in_an_interrupt() -> Result<()> {
    let basic = "10 get a$:if a$=\"\" then 10\n20 if a$>=\"7\" and a$<=\"9\" or a$=\"e\" or a$=\"q\" then poke 1024,asc(a$)\n30 goto 10\n";
    let mut core = Setup::breadbin().load(Program::file("menu.bas", basic.as_bytes())?)?;
    core.run(100);
    open_panel(&mut core);
    assert_eq!(offered(&mut core)?, "789EQ.....");

    let scan = "sei\n lda #$7F\n sta $DC0D\n sta $C000\n bit $DC0D\n inc $C001\n lda #$35\n sta 1
        lda #<irq\n sta $FFFE\n lda #>irq\n sta $FFFF\n lda #$1B\n sta $D011\n lda #1\n sta $D01A\n cli
        : lda $C001\n and #$02\n beq :-\n lda #$50\n sta $0400\n bne :-
        irq: pha\n lda #$DF\n sta $DC00\n lda $DC01\n eor #$FF\n sta $C001\n asl $D019\n pla\n rti";
    let mut core = running(&Setup::breadbin(), scan)?;
    open_panel(&mut core);
    assert_eq!(offered(&mut core)?, "P.........");
    Ok(())
}

#[test]
fn asking_leaves_the_machine_as_it_would_be() -> Result<()> {
    let start = || running(&Setup::breadbin(), &menu("AB"));
    let mut cores = [start()?, start()?];
    open_panel(&mut cores[0]);
    cores[1].run(ASKING_FRAMES + 4);
    assert!(cores[0].ram() == cores[1].ram());
    Ok(())
}

#[test]
fn the_panel_keeps_off_the_text() -> Result<()> {
    for free_rows in [0..2, 11..13, 23..25] {
        let setup = Setup::breadbin().option("breadbin_borders", "none");
        let mut core = running(&setup, &menu("AB"))?;
        core.ram_mut()[0x0400..][..1000].fill(b'X' & 0x3F);
        core.ram_mut()[0x0400..][40 * free_rows.start..40 * free_rows.end].fill(b' ');
        core.run(2);
        let plain = core.picture();
        open_panel(&mut core);
        let pixels = plain.pixels.iter().zip(core.picture().pixels).enumerate();
        let covered = pixels.filter(|&(_, (&plain, pixel))| plain != pixel);
        // A character's last line is blank.
        let rows: Vec<_> = covered
            .map(|(at, _)| (at / plain.width, at / plain.width + 1))
            .collect();
        let is_free =
            |&(y, below): &(_, _)| free_rows.contains(&(y / 8)) || free_rows.contains(&(below / 8));
        assert!(
            !rows.is_empty() && rows.iter().all(is_free),
            "{free_rows:?}"
        );
    }
    Ok(())
}

/// Runs `body` once a frame. Its routine `steer` moves the sprite whose X is at $D000,X by the stick
/// in A, and `fire` counts at $0400. All the sprites begin at 100.
fn game(start: &str, body: &str) -> String {
    format!(
        "{start}\n lda #100\n sta $D000\n sta $D002\n sta $C000\n lda #0\n sta $0400
        {FRAME}\n {body}\n lda $D000\n sta $C001\n lda $D002\n sta $C002\n jmp frame
        steer: lsr\n lsr\n lsr\n bcs :+\n dec $D000,x\n : lsr\n bcs :+\n inc $D000,x\n : rts
        fire: and #$10\n bne :+\n inc $0400\n : rts"
    )
}

const FIRST_IN_PORT_1: &str = "ldx #0\n lda $DC01\n jsr steer\n ldx #2\n lda $DC00\n jsr steer";

/// How far each of the two sprites goes in ten frames of a push.
fn pushed(core: &mut Core, direction: Buttons) -> [i8; 2] {
    let before = [0xC001, 0xC002].map(|it| core.ram()[it]);
    core.set_pad(0, direction);
    core.run(10);
    core.set_pad(0, NOTHING);
    core.run(2);
    [0, 1].map(|it| {
        core.ram()[0xC001 + it]
            .wrapping_sub(before[it])
            .cast_signed()
    })
}

#[test]
fn pad_1_steers_player_1_however_the_program_reads_the_ports() -> Result<()> {
    for (start, body) in [
        // It reads port 2 and makes nothing of it.
        (
            NO_KERNAL,
            "lda $DC00\n sta $C003\n ldx #0\n lda $DC01\n jsr steer",
        ),
        // What the KERNAL keeps of its look at RUN/STOP.
        ("", "ldx #0\n lda $91\n jsr steer"),
        // It looks like a scan.
        ("sei", "lda #0\n sta $DC00\n ldx #0\n lda $DC01\n jsr steer"),
        (
            "sei",
            "lda #$FD\n sta $DC00\n ldx #0\n lda $DC01\n jsr steer",
        ),
        // Two players.
        (NO_KERNAL, FIRST_IN_PORT_1),
        (
            NO_KERNAL,
            "ldx #2\n lda $DC01\n jsr steer\n ldx #0\n lda $DC00\n jsr steer",
        ),
        // Left in port 1 is CTRL, which is no reason to go there.
        (
            "sei",
            "ldx #0\n lda $DC00\n jsr steer\n lda $DC01\n lsr\n and #2\n bne :+\n inc $0400\n :",
        ),
    ] {
        for (direction, sign) in [(Buttons::LEFT, -1), (Buttons::RIGHT, 1)] {
            let mut core = running(&Setup::breadbin(), &game(start, body))?;
            core.run(30);
            assert!(sign * pushed(&mut core, direction)[0] >= 6, "{body}");
            assert_eq!(pushed(&mut core, direction), [10 * sign, 0], "{body}");
            assert_eq!(core.ram()[0x0400], 0, "{body}");
        }
    }
    Ok(())
}

#[test]
fn a_trial_sees_past_a_delay_loop() -> Result<()> {
    let delay = "ldy #45\n : dex\n bne :-\n dey\n bne :-";
    let body = format!("lda $DC00\n lda $DC01\n pha\n {delay}\n pla\n jsr steer");
    let mut core = running(&Setup::breadbin(), &game(NO_KERNAL, &body))?;
    core.run(30);
    let moves = [(); 4].map(|()| pushed(&mut core, Buttons::LEFT)[0]);
    assert!(moves[3] < 0, "{moves:?}");
    Ok(())
}

#[test]
fn pad_1_does_not_take_over_player_2_while_player_1_is_out() -> Result<()> {
    let body = "lda $DC01\n ora $0400\n ldx #0\n jsr steer\n ldx #2\n lda $DC00\n jsr steer";
    let mut core = running(&Setup::breadbin(), &game(NO_KERNAL, body))?;
    assert!(pushed(&mut core, Buttons::LEFT)[0] < 0);
    core.ram_mut()[0x0400] = 0xFF;
    core.run(50);
    assert_eq!(pushed(&mut core, Buttons::LEFT), [0, 0]);
    Ok(())
}

#[test]
fn one_player_on_either_port_is_not_taken_for_two() -> Result<()> {
    // The player has another sprite in each frame, as with a multiplexer, and there is no idling.
    let body = "lda $C004\n eor #2\n and #2\n sta $C004\n tax\n lda $DC00\n sta $C003\n and $DC01
        jsr steer\n ldy #0\n : inc $C005\n dec $C006\n iny\n bne :-\n : inc $C005\n dec $C006\n iny\n bne :-";
    for wait in [30, 31] {
        let mut core = running(&Setup::breadbin(), &game(NO_KERNAL, body))?;
        core.run(wait);
        core.set_pad(0, Buttons::LEFT);
        core.run(10);
        assert_eq!(core.ram()[0xC003], 0xFB);
    }
    Ok(())
}

#[test]
fn a_tag_wins_over_what_the_program_answers() -> Result<()> {
    let bytes = Program::prg(&game(NO_KERNAL, FIRST_IN_PORT_1))?.bytes()?;
    let mut core = Setup::breadbin().load(Program::file("game_j2.prg", &bytes)?)?;
    core.run(100);
    assert_eq!(pushed(&mut core, Buttons::RIGHT), [0, 10]);
    Ok(())
}

#[test]
fn fire_goes_to_the_port_that_starts_the_game_until_play_has_begun() -> Result<()> {
    let body = "ldx #0\n lda $DC00\n jsr steer\n lda $DC01\n jsr fire";
    for has_steered in [false, true] {
        let mut core = running(&Setup::breadbin(), &game(NO_KERNAL, body))?;
        if has_steered {
            pushed(&mut core, Buttons::LEFT);
        }
        core.run(30);
        pushed(&mut core, Buttons::B);
        assert_eq!(core.ram()[0x0400] == 0, has_steered);
    }
    Ok(())
}

#[test]
fn the_directions_do_not_follow_fire_into_port_1() -> Result<()> {
    let body = "lda $DC00\n sta $C003\n lda $DC01\n jsr fire";
    let mut core = running(&Setup::breadbin(), &game(NO_KERNAL, body))?;
    core.run(30);
    pushed(&mut core, Buttons::B);
    assert_ne!(core.ram()[0x0400], 0);
    core.set_pad(0, Buttons::UP);
    core.run(2);
    assert_eq!(core.ram()[0xC003], 0xFE);
    Ok(())
}

#[test]
fn fire_that_is_still_held_as_the_game_begins_does_not_become_space() -> Result<()> {
    let title = format!("{NO_KERNAL}\n lda #1\n sta $C000\n lda #$10\n : bit $DC00\n bne :-");
    let mut core = running(&Setup::breadbin(), &game(&title, "lda $DC01\n jsr fire"))?;
    core.run(30);
    pushed(&mut core, Buttons::B);
    assert_eq!([core.ram()[0xC001], core.ram()[0x0400]], [100, 0]);
    Ok(())
}

#[test]
fn fire_is_space_to_a_program_that_asks_the_kernal_but_not_at_basics_prompt() -> Result<()> {
    let mut core = running(&Setup::breadbin(), &menu("\u{A0}2"))?;
    core.run(30);
    tap(&mut core, [Buttons::B, Buttons::RIGHT]);
    // The same line has a SHIFT key.
    assert_eq!(core.ram()[0x0400], 0xA0);

    let mut core = at_the_prompt(&Setup::breadbin())?;
    core.run(30);
    tap(&mut core, [Buttons::B, Buttons::START, Buttons::Y]);
    assert_shows(&core, "READY.\nY");
    Ok(())
}

#[test]
fn a_push_does_not_choose_from_a_menu_of_1_and_2() -> Result<()> {
    let body = "lda $DC01\n tax\n jsr fire\n txa\n and #$09\n cmp #$09\n beq :+\n sta $0401\n :";
    let mut core = running(&Setup::breadbin(), &game("sei", body))?;
    core.ram_mut()[0x0401] = b'-';
    core.run(200);
    // Fire and the harmless directions take the pad to port 1.
    let ways = [Buttons::RIGHT, Buttons::B, Buttons::LEFT, Buttons::UP];
    for direction in ways.into_iter().cycle().take(12) {
        pushed(&mut core, direction);
    }
    assert_eq!(core.ram()[0x0401], b'-');
    assert_ne!(core.ram()[0x0400], 0);
    tap(&mut core, [Buttons::START, Buttons::R]);
    assert_eq!(core.ram()[0x0401], 0x01);
    Ok(())
}

/// As in netplay: each frame is run by a core that has just been given the other's state, and that
/// has been asking about other input meanwhile.
#[test]
fn answers_are_the_same_with_a_save_and_a_load_on_every_frame() -> Result<()> {
    let keys = "jsr $FFE4\n cmp #$47\n bne :+\n inc $0401\n : ldx #0\n lda $91\n jsr steer";
    for source in [game("", keys), game(NO_KERNAL, FIRST_IN_PORT_1)] {
        let start = || running(&Setup::breadbin(), &source);
        let mut cores = [start()?, start()?, start()?];
        let mut player = RandomPlayer::new(1, Buttons::JOYSTICK);
        let mut state = cores[0].save_state()?;
        for frame in 0..160 {
            let buttons = match frame {
                60 => Buttons::START,
                61..130 | 135.. => NOTHING,
                130..135 => Buttons::UP,
                _ => player.next_frame(),
            };
            cores[0].set_pad(0, buttons);
            cores[0].run(1);
            let peer = &mut cores[1 + frame % 2];
            peer.load_state(&state)?;
            peer.set_pad(0, buttons);
            peer.run(1);
            peer.save_state_into(&mut state)?;
            peer.set_pad(0, Buttons::START | Buttons::LEFT);
            peer.run(2);
            assert!(cores[0].save_state()? == state, "frame {frame}");
        }
        assert_ne!(cores[0].ram()[0xC001], 100);
        assert_eq!(cores[0].ram()[0x0401] == b' ' + 1, source.contains("$FFE4"));
    }
    Ok(())
}
