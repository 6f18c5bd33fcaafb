//! The core options. [`table`] lists them; the frontend's menu and docs/options.md come from it.

#[cfg(test)]
mod manual;
mod relevance;
mod table;

pub use relevance::Relevance;
pub use table::{CATEGORIES, FastLoading, FirmwareChoice, LocalOptions, SharedOptions, Status};

use crate::machine::Expansion;
use crate::play::bindings::keyboards::Keyboard;
use crate::play::content::DriveChoice;
use crate::play::picture::palettes::Knobs;
use crate::state::{Chunks, Invalid, Tag, Writer};

/// No table has more options.
const SLOTS: usize = 64;
const TAG: Tag = *b"OPTS";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyMap {
    /// A key types the sign that is printed on it. Where the frontend does not tell, this keyboard does.
    Symbolic(Option<Keyboard>),
    /// A key is the C64's key in the same place.
    Positional,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Category {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub value: &'static str,
    pub label: &'static str,
}

#[derive(Debug)]
pub struct Definition {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub category: &'static Category,
    own: &'static [Choice],
    /// Those that it has in common with other options.
    common: &'static [Choice],
}

impl Definition {
    /// The default first.
    pub fn choices(&self) -> impl Iterator<Item = &'static Choice> + use<> {
        self.own.iter().chain(self.common)
    }

    /// An unknown value stands for the default.
    fn number_of(&self, value: &str) -> u8 {
        let found = (0..).zip(self.choices()).find(|(_, it)| it.value == value);
        found.map_or(0, |(number, _)| number)
    }
}

/// The values and labels of a list that also holds meanings.
const fn choices<T, const N: usize>(list: &[(&'static str, &'static str, T); N]) -> [Choice; N] {
    let (mut choices, mut index) = (
        [Choice {
            value: "",
            label: "",
        }; N],
        0,
    );
    while index < N {
        (choices[index].value, choices[index].label) = (list[index].0, list[index].1);
        index += 1;
    }
    choices
}

/// Every option, in the order of the menu.
pub fn definitions() -> impl Iterator<Item = &'static Definition> {
    SharedOptions::TABLE.iter().chain(LocalOptions::TABLE)
}

/// The number of the choice made for each option of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Chosen([u8; SLOTS]);

impl Chosen {
    fn read<T: AsRef<str>>(table: &[Definition], value_of: &impl Fn(&str) -> Option<T>) -> Self {
        let mut chosen = [0; SLOTS];
        for (slot, definition) in chosen.iter_mut().zip(table) {
            *slot = value_of(definition.key).map_or(0, |it| definition.number_of(it.as_ref()));
        }
        Self(chosen)
    }

    fn meaning<T: Copy>(&self, slot: usize, own: &[T], common: &[(&str, &str, T)]) -> T {
        let mut meanings = own.iter().chain(common.iter().map(|(.., meaning)| meaning));
        *meanings.nth(self.0[slot].into()).unwrap_or(&own[0])
    }
}

/// The options as the frontend has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub shared: SharedOptions,
    pub local: LocalOptions,
}

impl Options {
    /// An option that the frontend does not have, or has with an unknown value, takes its default.
    pub fn read(value_of: impl Fn(&str) -> Option<String>) -> Self {
        Self {
            shared: SharedOptions::read(&value_of),
            local: LocalOptions(Chosen::read(LocalOptions::TABLE, &value_of)),
        }
    }
}

impl LocalOptions {
    #[must_use]
    pub fn knobs(&self) -> Knobs {
        Knobs {
            brightness: self.brightness(),
            contrast: self.contrast(),
            saturation: self.saturation(),
            gamma: self.gamma(),
        }
    }
}

impl SharedOptions {
    pub(super) fn read<T: AsRef<str>>(value_of: impl Fn(&str) -> Option<T>) -> Self {
        Self(Chosen::read(Self::TABLE, &value_of))
    }

    #[must_use]
    pub fn drives(&self) -> [DriveChoice; 4] {
        [self.drive8(), self.drive9(), self.drive10(), self.drive11()]
    }

    /// A line of `key=value` for each, so that the menu may change. Buttons that the player has not
    /// bound are left out.
    pub(super) fn save(&self, state: &mut Writer) {
        let (mut lines, mut count) = ([[&b""[..]; 4]; SLOTS], 0);
        for (option, number) in Self::TABLE.iter().zip(self.0.0) {
            if let Some(choice) = option.choices().nth(number.into())
                && choice.value != "default"
            {
                lines[count] = [option.key, "=", choice.value, "\n"].map(str::as_bytes);
                count += 1;
            }
        }
        state.put_bytes(TAG, 0, lines[..count].as_flattened());
    }

    pub(super) fn load(state: &Chunks) -> Result<Self, Invalid> {
        let text = str::from_utf8(state.bytes(TAG, 0).ok_or(Invalid)?).map_err(|_| Invalid)?;
        let mut chosen = [0; SLOTS];
        for (key, value) in text.lines().take(SLOTS).filter_map(|it| it.split_once('=')) {
            if let Some(slot) = Self::TABLE.iter().position(|it| it.key == key) {
                chosen[slot] = Self::TABLE[slot].number_of(value);
            }
        }
        Ok(Self(Chosen(chosen)))
    }

    pub(super) fn label_of_expansion(expansion: Expansion) -> &'static str {
        let means_it = |it: &&Choice| Self::read(|_| Some(it.value)).expansion() == expansion;
        let option = Self::TABLE
            .iter()
            .filter(|it| it.key == "breadbin_expansion");
        option
            .flat_map(Definition::choices)
            .find(means_it)
            .map_or("", |it| it.label)
    }

    /// Takes the bindings and the like from `own`. They are the player's, and not the game's.
    pub(super) fn prefer(&mut self, own: &Self) {
        if self == own {
            return;
        }
        for ((slot, option), own) in self.0.0.iter_mut().zip(Self::TABLE).zip(own.0.0) {
            if option.category.key == table::CONTROLS.key && option.key != "breadbin_port" {
                *slot = own;
            }
        }
    }

    /// Takes over what the player has changed, and keeps the rest as a loaded state may have set it.
    pub(super) fn take_changes(&mut self, before: &Self, after: &Self) {
        let changes = before.0.0.iter().zip(after.0.0);
        for (slot, (&before, after)) in self.0.0.iter_mut().zip(changes) {
            if before != after {
                *slot = after;
            }
        }
    }
}

/// Makes a table of options, and a type that holds a choice for each and has a getter for each.
macro_rules! options {
    (
        $(#[$about:meta])*
        $name:ident {$(
            $option:ident: $kind:ty, $category:ident, $label:literal, $help:literal {
                $($value:literal, $value_label:literal => $meaning:expr;)+
            } $(| $common:ident)?
        )+}
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub(super) super::Chosen);

        const _: () = {
            #[expect(non_camel_case_types)]
            enum Slot { $($option),+ }

            impl $name {
                pub(super) const TABLE: &[super::Definition] = &[$(super::Definition {
                    key: concat!("breadbin_", stringify!($option)),
                    label: $label,
                    help: $help,
                    category: &$category,
                    own: &[$(super::Choice { value: $value, label: $value_label }),+],
                    common: [$(&super::choices(&$common) as &[_],)? &[]][0],
                }),+];

                $(
                    #[must_use]
                    pub fn $option(&self) -> $kind {
                        self.0.meaning(Slot::$option as usize, &[$($meaning),+], [$(&$common as &[_],)? &[]][0])
                    }
                )+
            }

            assert!($name::TABLE.len() <= super::SLOTS);
        };
    };
}
use options;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chips::{cia, sid};
    use crate::machine::Standard;

    fn with(settings: &[(&str, &str)]) -> SharedOptions {
        let value_of = |key: &str| settings.iter().find(|(name, _)| *name == key);
        Options::read(|key| value_of(key).map(|(_, value)| (*value).to_owned())).shared
    }

    #[test]
    fn an_unknown_value_means_the_default() {
        let options = with(&[("breadbin_model", "secam"), ("breadbin_cia", "8521")]);
        assert_eq!(options.model(), None);
        assert_eq!(options.cia(), cia::Model::Mos8521);
    }

    #[test]
    fn a_change_leaves_the_other_options_of_a_loaded_state_alone() {
        let mut loaded = with(&[("breadbin_model", "ntsc")]);
        loaded.take_changes(&with(&[]), &with(&[("breadbin_sid", "8580")]));
        assert_eq!(loaded.model(), Some(Standard::Ntsc));
        assert_eq!(loaded.sid(), Some(sid::Model::Mos8580));
    }
}
