//! Declares the options table to the frontend, and reads the player's choices.

use std::ffi::{CStr, CString, c_char, c_uint};
use std::{mem, ptr};

use libretro_rs::sys;

use super::frontend::{Frontend, c_text};
use super::{CORE, lock, with_game};
use crate::play::options::{CATEGORIES, Choice, Definition, Options, Relevance, definitions};

/// The table as C sees it.
#[derive(Default)]
struct Declarations {
    texts: Vec<CString>,
    categories: Vec<sys::retro_core_option_v2_category>,
    definitions: Vec<sys::retro_core_option_v2_definition>,
    /// For a frontend that knows no categories and no help.
    variables: Vec<sys::retro_variable>,
}

impl Declarations {
    fn new() -> Self {
        let mut this = Self::default();
        for category in CATEGORIES {
            let category = sys::retro_core_option_v2_category {
                key: this.text(category.key),
                desc: this.text(category.label),
                info: this.text(category.help),
            };
            this.categories.push(category);
        }
        for definition in definitions() {
            this.add(definition);
        }
        // SAFETY: these hold only pointers, and null ones end each list.
        unsafe {
            this.categories.push(mem::zeroed());
            this.definitions.push(mem::zeroed());
            this.variables.push(mem::zeroed());
        }
        this
    }

    fn text(&mut self, text: &str) -> *const c_char {
        self.texts.push(c_text(text));
        self.texts[self.texts.len() - 1].as_ptr()
    }

    fn add(&mut self, option: &Definition) {
        let key = self.text(option.key);
        let values = std::array::from_fn(|index| {
            let choice = option.choices().nth(index);
            let mut text = |part: fn(&Choice) -> &str| {
                choice.map_or(ptr::null(), |choice| self.text(part(choice)))
            };
            sys::retro_core_option_value {
                value: text(|choice| choice.value),
                label: text(|choice| choice.label),
            }
        });
        let definition = sys::retro_core_option_v2_definition {
            key,
            desc: self.text(option.label),
            desc_categorized: ptr::null(),
            info: self.text(option.help),
            info_categorized: ptr::null(),
            category_key: self.text(option.category.key),
            default_value: values[0].value,
            values,
        };
        self.definitions.push(definition);

        let values: Vec<_> = option.choices().map(|choice| choice.value).collect();
        let value = self.text(&format!("{}; {}", option.label, values.join("|")));
        self.variables.push(sys::retro_variable { key, value });
    }
}

pub fn declare(frontend: Frontend) {
    let mut declarations = Declarations::new();
    // SAFETY: the types are libretro.h's, and the frontend only reads the lists.
    unsafe {
        let version: Option<c_uint> =
            frontend.ask(sys::RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION, 0);
        if version >= Some(2) {
            let options = sys::retro_core_options_v2 {
                categories: declarations.categories.as_mut_ptr(),
                definitions: declarations.definitions.as_mut_ptr(),
            };
            let command = sys::RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2;
            frontend.tell_list(command, vec![options], declarations);
        } else {
            let Declarations {
                variables, texts, ..
            } = declarations;
            frontend.tell_list(sys::RETRO_ENVIRONMENT_SET_VARIABLES, variables, texts);
        }
    }
}

pub fn show_only(frontend: Frontend, relevance: Relevance) {
    let command = sys::RETRO_ENVIRONMENT_SET_CORE_OPTIONS_DISPLAY;
    let mut told = Vec::new();
    for (key, visible) in relevance.options() {
        let key = c_text(key);
        let mut display = Box::new(sys::retro_core_option_display {
            key: key.as_ptr(),
            visible,
        });
        // SAFETY: the type is libretro.h's.
        unsafe { frontend.call(command, &mut *display) };
        told.push((display, key));
    }
    lock(&CORE.kept).replace(command, told);
}

/// No frame runs while the menu is open, so the frontend calls back after each change.
pub fn watch_menu(frontend: Frontend) {
    extern "C" fn update() -> bool {
        with_game(|game| game.read_menu(super::frontend())) == Some(true)
    }
    let callback = sys::retro_core_options_update_display_callback {
        callback: Some(update),
    };
    let command = sys::RETRO_ENVIRONMENT_SET_CORE_OPTIONS_UPDATE_DISPLAY_CALLBACK;
    // SAFETY: the type is libretro.h's.
    unsafe { frontend.tell(command, callback) };
}

pub fn have_changed(frontend: Frontend) -> bool {
    // SAFETY: it gives a bool.
    unsafe { frontend.ask(sys::RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE, false) == Some(true) }
}

pub fn read(frontend: Frontend) -> Options {
    Options::read(|key| {
        let key = c_text(key);
        let variable = sys::retro_variable {
            key: key.as_ptr(),
            value: ptr::null(),
        };
        // SAFETY: the type is libretro.h's, and the value is a string or null.
        unsafe {
            let value = frontend
                .ask(sys::RETRO_ENVIRONMENT_GET_VARIABLE, variable)?
                .value;
            (!value.is_null()).then(|| CStr::from_ptr(value).to_string_lossy().into_owned())
        }
    })
}
