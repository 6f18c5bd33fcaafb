//! Nothing that a program, a player or a frontend does makes the core panic.

use anyhow::Result;
use breadbin::media::disk::Kind;
use breadbin_host::{Buttons, Program, Setup, stress};
use fastrand::Rng;

use crate::collection::{Collection, data_disk, disk, image, program, started};

/// Where `programs/drive_code.s` takes the drive's code from, and says that it is about to run it.
const DRIVE_CODE: std::ops::Range<usize> = 0x4000..0x4100;
const STAGE: usize = 0x02;

/// All but the twelve that halt the processor, which would end a run after twenty instructions.
fn running_byte(random: &mut Rng) -> u8 {
    let halts = |byte: u8| byte & 0x0F == 2 && (byte < 0x80 || byte & 0x10 != 0);
    let byte = random.u8(..);
    byte + u8::from(halts(byte))
}

/// Random code in which most absolute addresses are those of these pages of chips.
fn fill_with_code(memory: &mut [u8], chip_pages: &[u8], random: &mut Rng) {
    const ON_ADDRESSES: [u8; 6] = [0x8D, 0x8D, 0x9D, 0xAD, 0xEE, 0x0E];
    for bytes in memory.chunks_exact_mut(4) {
        bytes.fill_with(|| running_byte(random));
        if random.u8(..4) != 0 {
            bytes[1] = ON_ADDRESSES[random.usize(..ON_ADDRESSES.len())];
            bytes[2] &= 0x3F;
            bytes[3] = chip_pages[random.usize(..chip_pages.len())];
        }
    }
}

#[test]
fn random_bytes_run_as_code_on_the_c64() -> Result<()> {
    let setup = Setup::breadbin().option("breadbin_expansion", "reu128k");
    let mut core = setup.load(Program::prg("sei\n lda #1\n sta $C000\n jmp *")?)?;
    started(&mut core);
    let (waiting, mut random) = (core.save_state()?, Rng::with_seed(1));
    let mut runs_that_wrote = 0;
    for _ in 0..100 {
        core.load_state(&waiting)?;
        let chips = [0xD0, 0xD0, 0xD4, 0xDC, 0xDD, 0xDE, 0xDF];
        fill_with_code(core.ram_mut(), &chips, &mut random);
        let before = core.ram().to_vec();
        core.run(2);
        runs_that_wrote += u32::from(core.ram() != before);
        let state = core.save_state()?;
        core.load_state(&state)?;
    }
    assert!(runs_that_wrote > 80, "{runs_that_wrote}");
    core.ensure_no_panic()
}

#[test]
fn random_bytes_run_as_code_in_either_drive() -> Result<()> {
    let sender = Program::prg(include_str!("programs/drive_code.s"))?.bytes()?;
    for (kind, name, chips) in [
        (Kind::Gcr, "a.d64", [0x18, 0x1C]),
        (Kind::Mfm, "a.d81", [0x40, 0x60]),
    ] {
        let image = image(kind, &[("SENDER", &sender)]);
        let mut core = Setup::breadbin()
            .in_real_time()
            .load(Program::file(name, &image)?)?;
        core.set_output(false, false);
        started(&mut core);
        let (waiting, mut random) = (core.save_state()?, Rng::with_seed(2));
        for _ in 0..15 {
            core.load_state(&waiting)?;
            fill_with_code(&mut core.ram_mut()[DRIVE_CODE], &chips, &mut random);
            core.ram_mut()[STAGE] = 1;
            assert!(core.run_until(200, |core| core.ram()[STAGE] == 2));
            core.run(10);
            let state = core.save_state()?;
            core.load_state(&state)?;
        }
        core.ensure_no_panic()?;
    }
    Ok(())
}

fn two_disks() -> Result<Collection> {
    Collection::new(&[
        ("a.m3u", b"1.d64\n2.d64"),
        ("1.d64", &disk(1)),
        ("2.d64", &data_disk(2)),
        ("b (NTSC) (j1).prg", &program(3)),
    ])
}

#[test]
fn random_options_resets_swaps_and_states_do_no_harm() -> Result<()> {
    let mut core = two_disks()?.load("a.m3u")?;
    let mut state = core.save_state()?;
    stress::mistreat(&mut core, &mut state, 1500, &mut Rng::with_seed(3))
}

#[test]
fn rollbacks_and_muting_leave_every_state_as_it_was() -> Result<()> {
    let files = two_disks()?;
    stress::roll_back(&mut files.load("a.m3u")?, &mut files.load("a.m3u")?, 200, 4)
}

#[test]
fn nothing_is_left_over_from_the_game_before() -> Result<()> {
    let collection = two_disks()?;
    let files = ["a.m3u", "2.d64", "b (NTSC) (j1).prg"].map(|name| collection.path(name));
    let mut reloader = stress::Reloader::new(Setup::breadbin().power_on()?);
    reloader.run(&files, 20, &mut Rng::with_seed(5))
}

#[test]
fn a_frontend_that_refuses_every_call_still_plays_in_15_bit_colour() -> Result<()> {
    let source = "sei\n inc $C000\n : lda $DC00\n sta $C001\n jmp :-";
    let game = Program::d64(&[("GAME", &Program::prg(source)?.bytes()?)])?;
    let mut cores = [
        Setup::breadbin().refusing_all().load(&game)?,
        Setup::breadbin().load(&game)?,
    ];
    for core in &mut cores {
        assert!(core.run_until(1000, |core| core.ram()[0xC001] == 0x7F));
        core.set_pad(0, Buttons::B);
        core.run(2);
        assert_eq!(core.ram()[0xC001], 0x6F);
    }
    let [bare, usual] = &mut cores;
    assert!(bare.save_state()? == usual.save_state()?);
    assert!(bare.take_sound().samples == usual.take_sound().samples);
    let [narrow, wide] =
        cores.map(|core| core.picture().pixels.into_iter().map(|it| it & 0xF8_F8F8));
    assert!(narrow.eq(wide));
    Ok(())
}
