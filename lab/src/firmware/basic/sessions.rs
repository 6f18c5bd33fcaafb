//! Generated expressions and programs.

use std::fmt::Write;

use breadbin::machine::{Roms, Standard};

use fastrand::Rng;

use super::{console, grammar};
use crate::firmware::check::Check;
use crate::firmware::observation::Observation;
use crate::firmware::rig::Rig;
use crate::firmware::scene::Scene;

pub const VARIABLES_START: u16 = 0x2D;
const VARIABLE_SIZE: u16 = 7;
const NAME_SIZE: u16 = 2;
const FLOAT_VARIABLES: u16 = 6;

/// What grammar.txt takes for granted. The float variables come first. It stops inside two
/// loops and a subroutine.
const PROLOGUE: &str = "\
1 A=1:B=2:C=3:D=4:A1=.5:BE=-7:I%=5:J%=-300:A$=\"ALPHA\":B$=A$+\"BET\"
2 DIM X(5),Y(3,3),S$(5):X(1)=1.5:Y(1,2)=9:S$(2)=\"TWO\":LO$=B$+B$+B$+B$+B$+B$:LO$=LO$+LO$
3 DEF FNF(X)=X*X+1:DEF FNG(A)=FNF(A/3)-B
60000 DATA 1,TWO,\"3\":FOR I=1 TO 2:GOSUB 60010:PRINT\"BACK\":NEXT:END
60010 FOR J=1 TO 2
60020 STOP:REM ROOM FOR THE TEXT THAT A CALL READS, WHICH IS NEVER LONGER THAN ALL THIS
60030 PRINT\"AFTER\":DATA 4.5
60040 END
";

const SUBROUTINES: &str = "\
399 END
400 {statement}:RETURN
401 {loop head}:{statement}:RETURN
402 {statement}:GOSUB400:RETURN
";

const GARBAGE: &str = "\
NEW
1 N={1..140}:DIMA$(N),X(3),B$(2,2):FORI=0TO40:L$=L$+CHR$(65+I):NEXT
2 FORI=0TON:A$({string index})=LEFT$(L$,RND(1)*{1..40})+CHR$(I):NEXT
3 FORI=0TON:B$(IAND1,2)=MID$(L$,RND(1)*{1..40}+1):NEXT:C$=A$(N)+STR$(FRE(0))
4 FORI=0TO{0..40}:A$(RND(1)*N)=RIGHT$(L$,I):NEXT:PRINTA$(0)+(L$+STR$(FRE(0)))
POKE56,{30..160}:RUN
";

/// A machine on which the prologue has run.
pub fn boot(roms: &Roms, standard: Standard) -> Rig {
    let mut rig = console::boot(roms, standard);
    let printed = console::converse(&mut rig, &console::petscii(&format!("{PROLOGUE}RUN\n")));
    let printed = String::from_utf8_lossy(printed);
    let has_stopped = printed.contains("BREAK IN 60020") && !printed.contains("ERROR");
    assert!(has_stopped, "the prologue prints {printed:?}");
    rig
}

pub fn checks() -> [Check; 3] {
    [
        Check::new("expressions", 100_000, 400, expression),
        Check::new("programs", 2000, 12, program),
        Check::new("garbage", 200, 6, garbage),
    ]
}

pub fn randomise_variables(scene: &mut Scene) {
    let start = console::word(&scene.rig.machine, VARIABLES_START);
    for index in 0..FLOAT_VARIABLES {
        let value = grammar::float(&mut scene.random);
        scene.poke(start + index * VARIABLE_SIZE + NAME_SIZE, &value);
    }
}

/// Printing shows nine digits of all 40 bits, and a variable shows the 32 that are kept.
fn expression(scene: &mut Scene) -> Observation {
    randomise_variables(scene);
    let mut formula = grammar::generate(&mut scene.random, "{expression}");
    if scene.random.u8(..16) == 0 {
        formula = grammar::mistype(&mut scene.random, &formula);
    }
    let is_number = !formula.contains(['$', '"']);
    let is_stored = is_number && scene.random.bool();
    let statement = if is_stored { "R=" } else { "?" };
    converse(scene, &format!("{statement}{formula}\n"))
}

/// The lines of a program, which join the prologue's.
pub fn program_lines(random: &mut Rng) -> String {
    let mut lines = Vec::new();
    while lines.len() < 30 {
        lines.extend(
            grammar::generate(random, "{block}")
                .lines()
                .map(str::to_owned),
        );
    }
    let mut numbered: Vec<_> = (1..).zip(lines).collect();
    numbered.rotate_left(random.u8(..30).into());

    let mut script = String::new();
    for (number, mut line) in numbered {
        // A mistyped address could overwrite anything.
        if random.u8(..24) == 0 && !line.contains("POKE") && !line.contains("pO") {
            line = grammar::mistype(random, &format!("{line} "));
        }
        writeln!(script, "{number}0 {line}").expect("a string takes any text");
    }
    script + &grammar::generate(random, SUBROUTINES)
}

/// RUN, and what is typed after it.
pub fn run_and_replies(random: &mut Rng) -> String {
    let replies = (0..24).map(|_| grammar::generate(random, "{reply}\n"));
    replies.fold("RUN\n".to_owned(), |script, reply| script + &reply)
}

fn program(scene: &mut Scene) -> Observation {
    let random = &mut scene.random;
    let mut script = program_lines(random);
    if random.bool() {
        // So little memory that garbage is collected often, and at times to no avail.
        script += &grammar::generate(random, "POKE56,PEEK(46)+{3..9}\n");
    }
    script += &run_and_replies(random);
    converse(scene, &script)
}

/// Enough strings for many passes of the collector, made in some order and with garbage between.
fn garbage(scene: &mut Scene) -> Observation {
    let script = grammar::generate(&mut scene.random, GARBAGE);
    converse(scene, &script)
}

fn converse(scene: &mut Scene, script: &str) -> Observation {
    console::converse(scene.rig, &console::petscii(script));
    console::observe(scene, script, true)
}
