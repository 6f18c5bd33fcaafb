//! Keeps docs/options.md equal to the table. With `UPDATE=1` the test rewrites the page.

use std::{env, fs};

use super::{CATEGORIES, Category, Choice, Definition, SharedOptions, choices, definitions};
use crate::play::bindings::action::BINDINGS;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/options.md");

const INTRODUCTION: &str = "\
# Options

None is needed to play. They are in RetroArch under Quick Menu, Core Options, and the first value is the default.

An option marked * decides what the machine does, so a savestate brings its own setting along and a netplay guest
gets the host's. A restart returns to your own settings. A change made during netplay waits until netplay ends.

The menu leaves out PAL blending and smooth motion on an NTSC machine, digi boost with a 6581, and the speed with no
mouse or paddle. What few players need appears with \"Show all options\".
";

fn row(option: &Definition) -> String {
    let shared = SharedOptions::TABLE.iter().any(|it| it.key == option.key);
    let values = if option.common.len() == BINDINGS.len() {
        values(option.own) + " or a [binding](#bindings)"
    } else {
        values(&[option.own, option.common].concat())
    };
    format!(
        "| {}{} | `{}` | {values} | {} |\n",
        option.label,
        if shared { " *" } else { "" },
        option.key,
        option.help
    )
}

fn values(choices: &[Choice]) -> String {
    let values = choices.iter().map(|it| format!("`{}`", it.value));
    values.collect::<Vec<_>>().join(" ")
}

fn section(category: &Category) -> String {
    let options = definitions().filter(|option| option.category == category);
    format!(
        "\n## {}\n\n| Option | Key | Values | |\n|---|---|---|---|\n{}",
        category.label,
        options.map(row).collect::<String>()
    )
}

#[test]
fn the_options_page_is_the_table() {
    let sections: String = CATEGORIES.iter().map(section).collect();
    let bindings = values(&choices(&BINDINGS));
    let page = format!("{INTRODUCTION}{sections}\n## Bindings\n\n{bindings}\n");
    if env::var_os("UPDATE").is_some() {
        fs::write(PAGE, &page).unwrap();
    }
    let stored = fs::read_to_string(PAGE).unwrap();
    assert_eq!(stored, page, "UPDATE=1 rewrites docs/options.md");
}
