//! The menu and the settings.

use super::fixed;
use crate::app::screens::{Entry, Menu, Preferences};
use crate::app::settings::Setting;
use crate::formats::header::Category;
use crate::game::{Mode, Tetromino, Tile};
use crate::names::Named;
use crate::view::blocks::Look;
use crate::view::list::Row;
use crate::view::page::Page;

pub fn main(menu: &Menu, page: &mut Page) {
    let today = page.context.wall();
    let best = |category| {
        menu.listing
            .best(category, today)
            .map(|record| record.result())
            .unwrap_or_default()
    };
    let unfinished = menu.listing.latest_unfinished.map(Category::name);
    let texts = |entry| match entry {
        Entry::Play(mode) => (mode.to_string(), best(Category::Mode(mode))),
        Entry::Resume => (
            "resume".into(),
            unfinished.unwrap_or("nothing to resume").into(),
        ),
        Entry::Tumble { size } => (format!("tumble ‹{size}×{size}›"), best(Category::Tumble)),
        Entry::Versus(level) => (format!("versus ‹level {level}›"), String::new()),
        Entry::Drill(kind) => (format!("drill ‹{kind}›"), String::new()),
        entry => (words(entry).0.into(), String::new()),
    };
    let row = |index: usize| {
        let (entry, (label, value)) = (menu.entries[index], texts(menu.entries[index]));
        Row {
            heading: heading(entry),
            label,
            value,
        }
    };
    page.menu(
        "T E T R O I D",
        (menu.entries.len(), menu.cursor),
        words(menu.entries[menu.cursor]).1,
        row,
    );
    page.footer(&[
        fixed("Enter", "choose"),
        fixed("↑↓", "move"),
        fixed("←→", "change"),
    ]);
}

fn heading(entry: Entry) -> &'static str {
    match entry {
        Entry::Play(Mode::Marathon) => "PLAY",
        Entry::Versus(_) => "MATCH",
        Entry::Watch => "LEARN",
        Entry::Settings => "SET UP",
        _ => "",
    }
}

/// An entry's name and description.
fn words(entry: Entry) -> (&'static str, &'static str) {
    match entry {
        Entry::Play(mode) => (mode.name(), mode.description()),
        Entry::Resume => ("resume", "Go on with the latest unfinished game"),
        Entry::Tumble { .. } => (
            "tumble",
            "A puzzle: turn the box until the crushers have eaten every block",
        ),
        Entry::Versus(_) => ("versus", "Trade garbage with a bot, from level 1 to 10"),
        Entry::Host => ("host a match", "Open a port, and wait for a friend to join"),
        Entry::Join => ("join a match", "Play a friend who is hosting"),
        Entry::Watch => ("watch the bot", "See the engine play marathon"),
        Entry::Drill(kind) => ("drill", kind.description()),
        Entry::Records => ("records", "Bests, progress, replays and reviews"),
        Entry::Settings => ("settings", "Theme, handling and keys"),
        Entry::Help => ("help", "The keys in force"),
        Entry::Doctor => (
            "doctor",
            "What this terminal supports, and where files are kept",
        ),
    }
}

pub fn preferences(preferences: &Preferences, page: &mut Page) {
    let (context, setting) = (page.context, preferences.setting());
    let about = match setting {
        _ if preferences.is_listening => {
            "Press a key to add it, or one of its keys to take that away".into()
        }
        _ if setting.needs_releases() && !context.has_releases => {
            "This terminal repeats keys itself, so this has no effect here".into()
        }
        _ => setting.description(),
    };
    let settings: Vec<_> = Setting::all().collect();
    let row = |index: usize| {
        let heading = match settings[index] {
            Setting::Theme => "DISPLAY",
            Setting::Das => "HANDLING",
            Setting::Preset => "KEYS",
            _ => "",
        };
        Row {
            heading,
            label: settings[index].label().into(),
            value: context.settings.shown(settings[index]),
        }
    };
    page.menu(
        "SETTINGS",
        (settings.len(), preferences.cursor),
        &about,
        row,
    );

    // A sample of the theme, where there is room beside the list.
    let area = page.middle(72, 21);
    for (y, kind) in (area.y..)
        .step_by(3)
        .zip(Tetromino::ALL)
        .filter(|_| area.width == 72 && area.height == 21)
    {
        page.tetromino(
            (area.x + area.width - 10, y),
            kind,
            2,
            Look::Active(Tile::Piece(kind)),
        );
    }
    let change = if matches!(setting, Setting::Keys(_)) {
        fixed("Enter", "bind")
    } else {
        fixed("←→", "change")
    };
    page.footer(&[change, fixed("↑↓", "move")]);
}
