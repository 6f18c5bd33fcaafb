//! Turns a version 1 savestate into chunks. The layouts and lists here are frozen.

use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, KnownLayout};

use super::Refusal;
use crate::machine::Machine;
use crate::media::disk::Disk;
use crate::play::content::{Boot, Content, Medium, Original};
use crate::play::disk_control::DiskControl;
use crate::play::library::{self, Carried, Condition, Library, Line, Listed, Snapshot};
use crate::play::motion::Cadence;
use crate::play::options::SharedOptions;
use crate::play::tape_control::TapeControl;
use crate::play::write_back::WriteBack;
use crate::state::v1::{MachineV1, Shape};
use crate::state::{Invalid, Writer, checksum};

/// The machine's section begins on a multiple of this.
const ALIGNMENT: usize = 64;

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Header {
    signature_and_version: [u8; 12],
    content: U32,
    session_size: U32,
    machine_size: U32,
    /// The machine's section ends with the disks, which have checksums of their own.
    disks_size: U32,
    checksum: U64,
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Session {
    autostart: [u8; 83],
    jukebox: [u8; 4],
    loading: [u8; 29],
    /// A disk that the player had added lay in the slot of the last save disk.
    key_in_last_save_slot: U32,
    selected: u8,
    is_open: u8,
    is_waiting: u8,
    tape_lineage: U32,
    keeps_off: u8,
    has_recorded: u8,
    has_unstored_pulses: u8,
    quiet_frames: u8,
    options: [u8; 48],
    controls: [u8; 184],
    cheats: [u8; 258],
    cartridge_lineage: U32,
    disk_lineages: [U32; 64],
}

const BINDINGS: &str = "default|none|up|down|left|right|fire|fire2|jump|autofire|toggle_autofire|\
    keyboard|prompts|swap_ports|next_disk|previous_disk|freeze|RESTORE|F2|F4|F6|F8|Cursor up|\
    Cursor left|Space|RETURN|RUN/STOP|F1|F3|F5|F7|Left SHIFT|Right SHIFT|Commodore|CTRL|\
    Cursor down|Cursor right|CLR/HOME|INST/DEL|0|1|2|3|4|5|6|7|8|9|A|B|C|D|E|F|G|H|I|J|K|L|M|N|O|P|\
    Q|R|S|T|U|V|W|X|Y|Z|Plus|Minus|Asterisk|Slash|Equals|Period|Comma|Colon|Semicolon|At|Pound|\
    Up arrow|Left arrow";

/// The options were held as the places of their values, in this order.
#[rustfmt::skip]
const OPTIONS: [(&str, &str); 17] = [
    ("model", "auto|pal|ntsc|ntsc_old|drean"),
    ("vic", "old|new"),
    ("sid", "auto|6581|8580"),
    ("cia", "6526|8521"),
    ("firmware", "auto|builtin"),
    ("fast_loading", "enabled|disabled|always"),
    ("expansion", "none|reu128k|reu256k|reu512k|reu1m|reu2m|reu4m|reu8m|reu16m|georam512k"),
    ("extra_sids", "auto|none|d420|d500|de00|df00|d420_d440|d420_d500|d500_d600|de00_df00"),
    ("port", "auto|1|2"),
    ("keyboard", "symbolic|positional"),
    ("pointer_speed", "100|25|50|75|150|200"),
    ("button_a", BINDINGS), ("button_x", BINDINGS), ("button_y", BINDINGS),
    ("button_start", BINDINGS), ("button_l3", BINDINGS), ("button_r3", BINDINGS),
];

/// The state's chunks, as this content's.
pub fn migrate(
    state: &[u8],
    content: &Content,
    library: &Library,
    machine: &Machine,
) -> Result<Vec<u8>, Refusal> {
    let (header, rest) = Header::ref_from_prefix(state).map_err(|_| Refusal::CutShort)?;
    let media = media_of(header.content.get(), content, library).ok_or(Refusal::OtherContent)?;
    let start = (size_of::<Header>() + size_of::<Session>()).next_multiple_of(ALIGNMENT);
    let section = state
        .get(start..)
        .and_then(|it| it.get(..header.machine_size.get() as usize));
    let (section, disks_size) = (
        section.ok_or(Refusal::CutShort)?,
        header.disks_size.get() as usize,
    );
    let sealed = section.len().checked_sub(disks_size).ok_or(Invalid)?;
    Invalid::unless(
        checksum(&state[size_of::<Header>()..start + sealed]) == header.checksum.get(),
    )?;
    Invalid::unless(header.session_size.get() as usize == size_of::<Session>())?;
    let (session, _) = Session::ref_from_prefix(rest).map_err(|_| Invalid)?;
    let shape = Shape {
        cartridge_type: content.cartridge.as_ref().map_or(0, |it| it.image.hardware),
        cartridge_storage: machine.cartridge_storage().len(),
        disks_size,
    };
    let old = crate::state::v1::machine(section, &shape)?;
    let media = snapshot(session, &old, library, &media)?.to_bytes(|_| false);

    let options = SharedOptions::read(|key| {
        let place = OPTIONS
            .iter()
            .position(|it| Some(it.0) == key.strip_prefix("breadbin_"))?;
        OPTIONS[place]
            .1
            .split('|')
            .nth(session.options[place].into())
    });
    let is_writing = old.unfinished_write.is_some() && old.unfinished_write == old.inserted_disk;
    let is_recording = session.has_unstored_pulses != 0;
    let own = Writer::collect(|state| {
        state.put_bytes(*b"AUTO", 0, &[&session.autostart]);
        state.put_bytes(*b"JUKE", 0, &[&session.jukebox]);
        state.put_bytes(*b"WARP", 0, &[&session.loading]);
        state.put_bytes(*b"CTRL", 0, &[&session.controls]);
        state.put_bytes(*b"POKE", 0, &[&session.cheats]);
        state.put(
            0,
            &DiskControl::new(session.is_open != 0, session.is_waiting != 0),
        );
        state.put(
            0,
            &TapeControl::new(session.keeps_off != 0, session.has_recorded != 0),
        );
        state.put(
            0,
            &WriteBack::under_way(is_writing, is_recording, session.cartridge_lineage.get()),
        );
        state.put(0, &Cadence::default());
        options.save(state);
        state.put_bytes(library::TAG, 0, &[&media]);
    });
    Ok([old.chunks, own].concat())
}

/// Those of the library's media that the state was made with. Its fingerprint is of them all, so
/// where files have appeared since, it is tried without the first or last ones, or any one.
fn media_of(fingerprint: u32, content: &Content, library: &Library) -> Option<Vec<usize>> {
    let media = library.media();
    let files: Vec<_> = (0..media.len()).filter(|&it| media[it].is_file()).collect();
    let ends = (0..=files.len())
        .rev()
        .flat_map(|end| (0..=end).map(move |start| (start, end)));
    let outer = ends.map(|(start, end)| [&files[..start], &files[end..]].concat());
    let left_out = outer.chain(files.iter().map(|&file| vec![file]));
    let mut choices = left_out.map(|gone| {
        (0..media.len())
            .filter(|it| !gone.contains(it))
            .collect::<Vec<_>>()
    });
    choices.find(|chosen| {
        let keys = |is_wanted: fn(&Original) -> bool| {
            let wanted = chosen
                .iter()
                .map(|&it| &media[it])
                .filter(|it| is_wanted(&it.original));
            wanted
                .map(|it| it.identity.placed_key())
                .collect::<Vec<_>>()
        };
        let disks = keys(|it| matches!(it, Original::Disk(_)));
        content.fingerprint(&disks, &keys(|it| matches!(it, Original::Tape(_)))) == fingerprint
    })
}

fn listed(medium: &Medium, condition: Condition) -> Listed {
    Listed {
        key: medium.identity.key(),
        label: medium.identity.label.clone(),
        is_file: medium.is_file(),
        condition,
        file: Vec::new(),
    }
}

fn with_surface(original: &Disk, surface: &[u8]) -> Result<Disk, Invalid> {
    let mut disk = original.clone();
    Invalid::unless(disk.bytes().len() == surface.len())?;
    disk.bytes_mut().copy_from_slice(surface);
    Ok(disk)
}

/// With the disks first and then the tapes, as the state numbered them.
fn snapshot(
    session: &Session,
    old: &MachineV1,
    library: &Library,
    chosen: &[usize],
) -> Result<Snapshot, Invalid> {
    let mut order = chosen.to_vec();
    order.sort_by_key(|&it| library.media()[it].original.disk().is_none());
    let media: Vec<_> = order.iter().map(|&it| &library.media()[it]).collect();
    let (disks, tapes) = media.split_at(media.partition_point(|it| it.original.disk().is_some()));
    Invalid::unless(disks.len() == old.disks.len() && disks.len() <= session.disk_lineages.len())?;
    let mut lines = library.lines();
    lines.retain_mut(|line| {
        order
            .iter()
            .position(|&it| it == line.medium)
            .map(|it| line.medium = it)
            .is_some()
    });
    let mut snapshot = Snapshot {
        media: Vec::new(),
        lines,
        selected: session.selected.into(),
        inserted: library::Inserted::default(),
        recording: Condition::of_pulses(old.recording),
    };
    snapshot.inserted.drives[0] = old.inserted_disk;
    let inserted_tape = usize::from(old.inserted_tape);
    snapshot.inserted.datasette =
        (inserted_tape < tapes.len()).then_some(disks.len() + inserted_tape);

    let (last_save_disk, mut added) = (disks.iter().rposition(|it| it.is_save_disk()), None);
    for (slot, (medium, surface)) in disks.iter().zip(&old.disks).enumerate() {
        let original = medium.original.disk().ok_or(Invalid)?;
        let disk = surface.map_or_else(|| Ok(original.clone()), |it| with_surface(original, it))?;
        let (key, lineage) = (
            session.key_in_last_save_slot.get(),
            session.disk_lineages[slot].get(),
        );
        if Some(slot) == last_save_disk && key != medium.identity.placed_key() {
            added = Some((slot, added_disk(&disk, key, lineage)?));
            snapshot.media.push(listed(medium, Condition::default()));
        } else {
            snapshot.media.push(listed(
                medium,
                Condition::of_disk(&disk, original).after(lineage),
            ));
        }
    }
    for (medium, position) in tapes.iter().zip(old.tape_positions) {
        let mut condition = match medium.original {
            Original::SaveTape => {
                Condition::of_pulses(old.save_tape).after(session.tape_lineage.get())
            }
            _ => Condition::default(),
        };
        condition.position = position as usize;
        snapshot.media.push(listed(medium, condition));
    }
    // It takes the place of the save disk, whose contents waited in the save file.
    if let Some((slot, added)) = added {
        snapshot.media[slot] = added;
        let count = snapshot.lines.len();
        for line in snapshot.lines.iter_mut().filter(|line| line.medium == slot) {
            line.medium = usize::MAX;
        }
        snapshot.lines.push(Line {
            medium: slot,
            unit: library::FIRST_UNIT,
            boot: Boot::Disk,
        });
        snapshot.selected = snapshot.selected.min(count);
    }
    Ok(snapshot)
}

fn added_disk(disk: &Disk, key: u32, lineage: u32) -> Result<Listed, Invalid> {
    let file = disk.export().bytes;
    let original = Disk::parse(&file).map_err(|_| Invalid)?;
    Ok(Listed {
        key,
        label: "Added disk".to_owned(),
        is_file: true,
        condition: Condition::of_disk(disk, &original).after(lineage),
        file: Carried::deflate(&file),
    })
}
