//! What can be started instead of the usual: the programs on the selected disk or tape, or BASIC.

use super::content::{Boot, Medium, Original};
use super::library::{FIRST_UNIT, Library};
use crate::machine::Machine;
use crate::media::disk::{Disk, FileType};
use crate::media::prg::Program;
use crate::media::tap::kernal;

#[derive(Clone, Debug)]
pub enum Start {
    Basic,
    /// As a reset button does, for POKE and SYS.
    KeepingMemory,
    Program(Boot),
}

#[derive(Clone, Debug)]
pub struct Line {
    pub label: String,
    pub start: Start,
}

#[derive(Default)]
pub struct StartList {
    /// What `lines` are for.
    selection: Option<Selection>,
    lines: Vec<Line>,
}

/// The key of the selected medium, and which disk is in the first drive.
type Selection = (Option<u32>, Option<usize>);

fn selected(library: &Library) -> Option<&Medium> {
    let entry = library.entries().get(library.selected())?;
    library.media().get(entry.medium)
}

fn selection(library: &Library) -> Selection {
    (
        selected(library).map(|it| it.identity.key()),
        library.in_drive(FIRST_UNIT),
    )
}

/// With `?`, which LOAD takes for any letter, where one cannot be typed.
fn text(name: &[u8]) -> String {
    let letter = |&byte: &u8| {
        if matches!(byte, b' '..=b'_') {
            byte.into()
        } else {
            '?'
        }
    };
    name.iter().map(letter).collect()
}

fn named(name: &[u8]) -> Line {
    Line {
        label: format!("\"{}\"", text(name)),
        start: Start::Program(Boot::Named(text(name))),
    }
}

impl StartList {
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn is_for(&self, library: &Library) -> bool {
        self.selection == Some(selection(library))
    }

    pub fn update(&mut self, library: &Library, machine: &Machine, programs: &[Program]) {
        let tape = selected(library).filter(|it| matches!(it.original, Original::Tape(_)));
        // It is long, and never changes.
        if tape.is_some() && self.is_for(library) {
            return;
        }
        self.selection = Some(selection(library));
        self.lines.clear();
        if !programs.is_empty() && tape.is_none() {
            self.lines
                .extend(programs.iter().enumerate().map(|(index, it)| Line {
                    start: Start::Program(Boot::Program(index)),
                    ..named(&it.name)
                }));
        } else if let Some(Original::Tape(tape)) = tape.map(|it| &it.original) {
            let files = kernal::files(&tape.pulses);
            let files = files.iter().filter(|it| !it.is_data());
            self.lines.extend(files.map(|it| named(it.name())));
        } else if let Some(directory) = machine.disk(FIRST_UNIT).and_then(Disk::directory) {
            let files = directory.entries.iter();
            let files = files.filter(|it| it.file_type == FileType::Prg && it.closed);
            self.lines.extend(files.map(|it| named(&it.name)));
        }
        let others = [
            ("BASIC, with nothing loaded", Start::Basic),
            ("Reset, and keep the memory", Start::KeepingMemory),
        ];
        let others = others.map(|(label, start)| Line {
            label: label.to_owned(),
            start,
        });
        self.lines.extend(others);
    }
}
