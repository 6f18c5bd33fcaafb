//! The generated programs once more, compiled. A compiler's runtime calls deep into BASIC.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::console;
use super::sessions::{self, VARIABLES_START};
use crate::firmware::check::{Check, Suite};
use crate::firmware::observation::Observation;
use crate::firmware::rig::Rig;
use crate::firmware::scene::Scene;
use crate::outside;

const PROGRAM: u16 = 0x0801;
/// A runtime need not test RUN/STOP, so a program may never end.
const PATIENCE: u64 = 60_000_000;
/// Of one that does not, this much output counts.
const OPENING: usize = 64;
/// Nor need it test for room on the stack. What it does once this mark is gone is undefined.
const STACK_END: u16 = 0x0112;
const MARK: &[u8] = b"MARK";

struct Compiler {
    name: &'static str,
    /// In `compilers/` of the outside material.
    file: &'static str,
    cases: u64,
    /// Turns source.prg into target.prg. `{}` stands for the file.
    command: &'static str,
}

const COMPILERS: [Compiler; 3] = [
    Compiler {
        name: "Reblitz64",
        file: "Reblitz64/docs/reblitz64.js",
        cases: 2000,
        command: "node {} source.prg target.prg",
    },
    Compiler {
        name: "Basic-Boss",
        file: "bbcompiler",
        cases: 500,
        command: "{} source.prg target.prg",
    },
    Compiler {
        name: "MOSpeed",
        file: "basicv2.jar",
        cases: 100,
        command: "java -cp {} com.sixtyfour.cbmnative.shell.MoSpeedCL source.prg /target=target.prg",
    },
];

impl Compiler {
    /// The program without its load address, or what the compiler says against it.
    fn compile(&self, file: &Path, program: &[u8]) -> Result<Vec<u8>, String> {
        let folder = tempfile::tempdir().expect("there is room for a folder");
        let source = [&PROGRAM.to_le_bytes(), program].concat();
        fs::write(folder.path().join("source.prg"), source).expect("there is room for a file");
        let words = self.command.split(' ');
        let words = words.map(|word| if word == "{}" { file } else { Path::new(word) });
        // Some never finish with a mistyped line.
        let mut command = Command::new("timeout");
        let run = command.arg("20").args(words).current_dir(&folder).output();
        let run = run.expect("timeout is installed");
        // Or else it would seem to refuse every program, and every case would agree.
        let has_run = !matches!(run.status.code(), Some(126 | 127));
        assert!(has_run, "{}", String::from_utf8_lossy(&run.stderr));
        let target = fs::read(folder.path().join("target.prg")).unwrap_or_default();
        let target = target
            .strip_prefix(&PROGRAM.to_le_bytes())
            .map(<[u8]>::to_vec);
        target.ok_or_else(|| String::from_utf8_lossy(&run.stdout).into_owned())
    }

    /// Compiles the program in memory, making a REM of each line that the compiler refuses.
    fn compile_most(&self, file: &Path, rig: &mut Rig) -> Option<Vec<u8>> {
        let mut refused = BTreeSet::new();
        loop {
            let said = match self.compile(file, program(rig)) {
                Ok(target) => return Some(target),
                Err(said) => said,
            };
            let (_, after) = said.rsplit_once("in line ")?;
            let line: u16 = after.split(':').next()?.parse().ok()?;
            refused.insert(line).then_some(())?;
            console::converse(rig, format!("{line} REM\r").as_bytes());
        }
    }

    fn check(&'static self, file: PathBuf) -> Check {
        let compiled = RefCell::new(HashMap::new());
        let run = move |scene: &mut Scene| {
            let lines = sessions::program_lines(&mut scene.random);
            console::converse(scene.rig, &console::petscii(&lines));
            let mut compiled = compiled.borrow_mut();
            let target = compiled
                .entry(program(scene.rig).to_vec())
                .or_insert_with(|| {
                    let typed = scene.rig.snapshot();
                    let target = self.compile_most(&file, scene.rig);
                    scene.rig.restore(&typed);
                    if target.is_none() {
                        println!("{} refuses a program", self.name);
                    }
                    target
                });
            let run = |target: &Vec<u8>| run(scene, target, &lines);
            target.as_ref().map(run).unwrap_or_default()
        };
        Check::new(self.name, self.cases, 0, run)
    }
}

pub fn suite() -> Result<Suite> {
    let check = |compiler: &'static Compiler| {
        let file = outside::material(Path::new("compilers").join(compiler.file))?;
        Ok(compiler.check(file))
    };
    Ok(Suite {
        boot: sessions::boot,
        checks: COMPILERS.iter().map(check).collect::<Result<_>>()?,
    })
}

fn program(rig: &Rig) -> &[u8] {
    let end = console::word(&rig.machine, VARIABLES_START);
    &rig.machine.ram()[PROGRAM.into()..end.into()]
}

fn run(scene: &mut Scene, target: &[u8], lines: &str) -> Observation {
    scene.poke(PROGRAM, target);
    let end = usize::from(PROGRAM) + target.len();
    scene.poke(VARIABLES_START, &end.to_le_bytes()[..2]);
    scene.poke(STACK_END, MARK);
    let script = sessions::run_and_replies(&mut scene.random);
    let patience = std::mem::replace(&mut scene.rig.patience, PATIENCE);
    let mut output = console::converse(scene.rig, &console::petscii(&script)).to_vec();
    scene.rig.patience = patience;
    if scene.rig.machine.registers().pc != console::FINISHED {
        output.truncate(OPENING);
    }
    if !scene.rig.machine.ram()[STACK_END.into()..].starts_with(MARK) {
        output = b"(the stack overflows)".to_vec();
    }
    let mut seen = Observation::about(&format!("{lines}{script}"));
    seen.text("the output", &output);
    seen
}
