//! States and saves that earlier versions made still open. With `UPDATE=1` the tests first store
//! those of the present version.

mod scenes;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use breadbin_host::{Core, Setup};

use crate::collection::{Collection, PATIENCE, zip};
use crate::saves::frontend::Frontend;
use crate::saving_game::{
    Game, MEDIA, Medium, SETTLING_FRAMES, begin_save, has_obeyed, load, save, score, score_disk,
};
use scenes::{Outcome, Scene};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/core/stored");
const VERSION_IN_STATE: usize = 8;
const ADVICE: &str = "the format has changed: see the end of docs/saves.md";

fn path(version: &Path, medium: Medium, extension: &str) -> PathBuf {
    version.join(format!("{medium:?}.{extension}.gz").to_lowercase())
}

/// The game itself, a save file with the score 1, and a state in which it is saving 2.
fn store(medium: Medium) -> Result<()> {
    let game = Game::new(medium)?;
    let mut core = game.start(&[])?;
    save(&mut core, 1);
    let saves = core.save_ram().to_vec();
    begin_save(&mut core, 2);
    let _ = core.run_until(PATIENCE / 10, has_obeyed);
    let state = core.save_state()?;
    let version = Path::new(FOLDER).join(state[VERSION_IN_STATE].to_string());
    fs::create_dir_all(&version)?;
    let archive = fs::read(game.collection.path("game.zip"))?;
    for (extension, bytes) in [("zip", &archive[..]), ("state", &state), ("srm", &saves)] {
        let file = fs::File::create(path(&version, medium, extension))?;
        let mut packer = flate2::read::GzEncoder::new(bytes, flate2::Compression::best());
        std::io::copy(&mut packer, &mut &file)?;
    }
    Ok(())
}

fn read(version: &Path, medium: Medium, extension: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = fs::File::open(path(version, medium, extension))?;
    flate2::read::GzDecoder::new(file).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check(version: &Path, medium: Medium) -> Result<()> {
    let read = |extension| read(version, medium, extension);
    let game = Game::new(medium)?;
    game.collection.add("game.zip", &read("zip")?)?;
    let mut core = game.start(&read("srm")?)?;
    assert_eq!(score(&core), 1, "{ADVICE}");

    core.load_state(&read("state")?).context(ADVICE)?;
    assert!(core.run_until(PATIENCE, has_obeyed), "{ADVICE}");
    core.run(SETTLING_FRAMES);
    let stored = game.stored_score(core.save_ram(), game.first_label());
    assert_eq!((load(&mut core), stored), (2, 2), "{ADVICE}");
    Ok(())
}

fn versions() -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(FOLDER)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.is_dir());
    assert!(!paths.is_empty());
    Ok(paths)
}

#[test]
fn stored_saves_load_and_stored_states_finish_their_save() -> Result<()> {
    if env::var_os("UPDATE").is_some() {
        MEDIA.into_iter().try_for_each(store)?;
    }
    for version in versions()? {
        for medium in MEDIA {
            check(&version, medium)?;
        }
    }
    Ok(())
}

#[test]
fn a_stored_save_file_outlasts_other_content_of_its_name_and_load_new_disc() -> Result<()> {
    for version in versions()? {
        for (medium, is_added) in MEDIA.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let (game, other) = (read(&version, medium, "zip")?, score_disk(1)?);
            let files: &[(_, &[u8])] = &[
                ("game.zip", &game),
                ("game.d64", &other),
                ("first.d64", &score_disk(2)?),
            ];
            let (files, mut frontend) = (Collection::new(files)?, Frontend::new()?);
            frontend
                .saves
                .add("game.srm", &read(&version, medium, "srm")?)?;
            if is_added {
                save(frontend.start(files.path("first.d64"))?, 5);
                frontend.load_new_disc(&files.path("game.d64"))?;
            } else {
                frontend.open(files.path("game.d64"))?;
            }
            assert_eq!(
                score(frontend.start(files.path("game.zip"))?),
                1,
                "{medium:?}"
            );
        }
    }
    Ok(())
}

/// The analogue half of the SID is not in a state, and may be refined.
const LOUDNESS_TOLERANCE: f64 = 0.1;

fn open(scene: &Scene, game: &[u8], options: &[(&str, &str)]) -> Result<(Core, Collection)> {
    let collection = Collection::new(&[("game.zip", game)])?;
    let plain = Setup::breadbin().option("breadbin_borders", "full");
    let plain = plain.option("breadbin_status", "disabled");
    let setup = (options.iter()).fold(plain, |setup, (key, value)| setup.option(key, value));
    let mut core = setup.load(collection.path("game.zip"))?;
    if let Some(device) = scene.device {
        core.connect(0, device);
    }
    Ok((core, collection))
}

/// What follows from the state, with no option set but the one that a state cannot bring along,
/// and then what follows from the save file.
fn resume(scene: &Scene, [game, state, saves]: [&[u8]; 3]) -> Result<(String, Vec<f64>)> {
    let mut options = scene.options.clone();
    options.retain(|&(key, _)| key == "breadbin_expansion");
    let (mut core, _files) = open(scene, game, &options)?;
    core.load_state(state).context(core.messages().concat())?;
    let (mut seen, levels) = scene.outcome.observe(&mut core)?;
    if let Outcome::Scores(_) = scene.outcome {
        let (mut core, _files) = open(scene, game, &options)?;
        let room = core.save_ram().len().min(saves.len());
        core.save_ram()[..room].copy_from_slice(&saves[..room]);
        seen += "; from the save file, ";
        seen += &scene.outcome.observe(&mut core)?.0;
    }
    Ok((seen, levels))
}

fn store_scene(scene: &Scene) -> Result<()> {
    let files = (scene.files)()?;
    let files: Vec<_> = files.iter().map(|(name, it)| (*name, &it[..])).collect();
    let game = zip(&files)?;
    let (mut core, _files) = open(scene, &game, &scene.options)?;
    (scene.play)(&mut core, scene.outcome)?;
    let (state, saves) = (core.save_state()?, core.save_ram().to_vec());
    let (seen, levels) = resume(scene, [&game, &state, &saves])?;
    let levels: Vec<_> = levels.iter().map(f64::to_string).collect();
    let version = Path::new(FOLDER).join(state[VERSION_IN_STATE].to_string());
    fs::create_dir_all(&version)?;
    let archive = zip(&[
        ("game.zip", &game),
        ("state", &state),
        ("saves", &saves),
        ("outcome", seen.as_bytes()),
        ("loudness", levels.join(" ").as_bytes()),
    ])?;
    Ok(fs::write(
        version.join(&scene.name).with_extension("zip"),
        archive,
    )?)
}

fn check_scene(scene: &Scene, file: &Path) -> Result<()> {
    let mut archive = zip::ZipArchive::new(fs::File::open(file)?)?;
    let mut read = |name| {
        let mut bytes = Vec::new();
        archive.by_name(name)?.read_to_end(&mut bytes)?;
        anyhow::Ok(bytes)
    };
    let (seen, levels) = resume(
        scene,
        [&read("game.zip")?, &read("state")?, &read("saves")?],
    )?;
    let stored = String::from_utf8(read("outcome")?)?;
    ensure!(stored.starts_with(&seen), "{seen}, and not {stored}");
    let stored = String::from_utf8(read("loudness")?)?;
    for (level, stored) in levels.into_iter().zip(stored.split(' ')) {
        let stored: f64 = stored.parse()?;
        let is_alike = (level - stored).abs() <= LOUDNESS_TOLERANCE * stored.max(0.01);
        ensure!(is_alike, "a loudness of {level}, and not {stored}");
    }
    Ok(())
}

#[test]
fn stored_states_of_every_device_cartridge_and_model_resume_to_the_same_result() -> Result<()> {
    let scenes = scenes::all();
    if env::var_os("UPDATE").is_some() {
        scenes.iter().try_for_each(store_scene)?;
    }
    let mut failures = Vec::new();
    for scene in &scenes {
        let files = versions()?.into_iter();
        let files = files.map(|version| version.join(&scene.name).with_extension("zip"));
        let files: Vec<_> = files.filter(|file| file.exists()).collect();
        assert!(!files.is_empty(), "{} is not stored", scene.name);
        for file in files {
            if let Err(error) = check_scene(scene, &file) {
                failures.push(format!("{}: {error:#}", file.display()));
            }
        }
    }
    assert!(failures.is_empty(), "{ADVICE}\n{}", failures.join("\n"));
    Ok(())
}
