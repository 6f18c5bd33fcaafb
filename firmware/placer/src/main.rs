//! Lays out the ROMs that its arguments name, as in `KERNAL=E000-10000`. It reads
//! `od65 --dump-segsize` and prints ld65's `SEGMENTS`: each `AT_xxxx` at its address, each
//! `PIECE_name` in a gap and each `KERNAL_name` in a gap of the last ROM (see include/pin.inc).

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::process::ExitCode;
use std::{env, io};

/// A memory area of ld65's, and its addresses.
type Rom = (String, Range<usize>);

struct Segment {
    name: String,
    size: usize,
}

impl Segment {
    fn is_kernal_piece(&self) -> bool {
        self.name.starts_with("KERNAL_")
    }
}

/// Segments by address.
type Layout = BTreeMap<usize, Segment>;

fn main() -> ExitCode {
    let roms: Option<Vec<Rom>> = env::args().skip(1).map(|rom| parse_rom(&rom)).collect();
    let roms = roms.expect("each argument is NAME=START-END, in hexadecimal");
    let dump = io::read_to_string(io::stdin()).expect("od65 prints text");
    match lay_out(&roms, &dump) {
        Ok(layout) => {
            print_segments(&roms, &layout);
            ExitCode::SUCCESS
        }
        Err(faults) => {
            eprintln!("{}", faults.join("\n"));
            ExitCode::FAILURE
        }
    }
}

fn lay_out(roms: &[Rom], dump: &str) -> Result<Layout, Vec<String>> {
    let (mut layout, mut pieces, mut faults) = (Layout::new(), Vec::new(), Vec::new());
    for segment in dump.lines().filter_map(parse_segment) {
        if let Some(address) = fixed_address(&segment) {
            if let Some(other) = layout.insert(address, segment) {
                faults.push(format!("{} is used twice", other.name));
            }
        } else if segment.name.starts_with("PIECE_") || segment.is_kernal_piece() {
            pieces.push(segment);
        }
    }
    let gaps = find_gaps(roms, &layout, &mut faults);
    let room: usize = gaps.iter().map(Range::len).sum();
    let needed: usize = pieces.iter().map(|piece| piece.size).sum();
    eprintln!("{needed} bytes of pieces for {room} bytes of gaps");

    // What the other ROMs do not hold joins the KERNAL's own pieces.
    let (mut last_pieces, others): (Vec<_>, _) =
        pieces.into_iter().partition(Segment::is_kernal_piece);
    let (_, last_rom) = roms.last().expect("a ROM is named");
    let (last_gaps, other_gaps) = gaps
        .into_iter()
        .partition(|gap| gap.start >= last_rom.start);
    last_pieces.extend(fill(&mut layout, other_gaps, others));
    let no_room = |piece: &Segment| format!("no gap holds {} ({} bytes)", piece.name, piece.size);
    faults.extend(
        fill(&mut layout, last_gaps, last_pieces)
            .iter()
            .map(no_room),
    );
    if faults.is_empty() {
        Ok(layout)
    } else {
        Err(faults)
    }
}

/// Puts `pieces` into `gaps`, and returns those that are left over.
fn fill(
    layout: &mut Layout,
    mut gaps: Vec<Range<usize>>,
    mut pieces: Vec<Segment>,
) -> Vec<Segment> {
    // The small gaps go first, since the large pieces fit nowhere but in the large ones.
    gaps.sort_by_key(ExactSizeIterator::len);
    pieces.sort_by_key(|piece| Reverse(piece.size));
    for mut gap in gaps {
        for index in fullest_choice(&pieces, gap.len()) {
            let piece = pieces.remove(index);
            let address = gap.start;
            gap.start += piece.size;
            layout.insert(address, piece);
        }
    }
    pieces
}

fn parse_rom(argument: &str) -> Option<Rom> {
    let (name, addresses) = argument.split_once('=')?;
    let (start, end) = addresses.split_once('-')?;
    let address = |digits| usize::from_str_radix(digits, 16).ok();
    Some((name.to_owned(), address(start)?..address(end)?))
}

fn parse_segment(line: &str) -> Option<Segment> {
    let (name, size) = line.split_once(':')?;
    Some(Segment {
        name: name.trim().to_owned(),
        size: size.trim().parse().ok()?,
    })
}

fn fixed_address(segment: &Segment) -> Option<usize> {
    usize::from_str_radix(segment.name.strip_prefix("AT_")?, 16).ok()
}

fn find_gaps(roms: &[Rom], layout: &Layout, faults: &mut Vec<String>) -> Vec<Range<usize>> {
    let mut gaps = Vec::new();
    for (_, rom) in roms {
        let mut next = rom.end;
        for (&start, segment) in layout.range(rom.clone()).rev() {
            let end = start + segment.size;
            if end > next {
                faults.push(format!("{} is {} bytes too long", segment.name, end - next));
            } else {
                gaps.push(end..next);
            }
            next = start;
        }
        gaps.push(rom.start..next);
    }
    gaps
}

/// The pieces that fill the most of `room`, as falling indices. Earlier pieces are preferred.
fn fullest_choice(pieces: &[Segment], room: usize) -> Vec<usize> {
    // For each total that can be made: the last piece of the first way found to make it.
    let mut last_piece = vec![None; room + 1];
    for (index, piece) in pieces.iter().enumerate() {
        for total in (piece.size..=room).rev() {
            if total == piece.size || last_piece[total - piece.size].is_some() {
                last_piece[total].get_or_insert(index);
            }
        }
    }
    let mut total = last_piece.iter().rposition(Option::is_some).unwrap_or(0);
    let mut choice = Vec::new();
    while let Some(index) = last_piece[total].take() {
        choice.push(index);
        total -= pieces[index].size;
    }
    choice
}

fn print_segments(roms: &[Rom], layout: &Layout) {
    println!("SEGMENTS {{\nENTRY_POINTS: load = ENTRY_POINTS;");
    for (rom, addresses) in roms {
        for (start, Segment { name, .. }) in layout.range(addresses.clone()) {
            println!("{name}: load = {rom}, start = ${start:04X};");
        }
    }
    println!("}}");
}
