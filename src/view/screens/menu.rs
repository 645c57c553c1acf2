//! The main menu, with the player's best result beside each mode.

use crate::app::screens::{Entry, Menu};
use crate::formats::header::Category;
use crate::formats::time::Timestamp;
use crate::game::Mode;
use crate::names::Named;
use crate::view::key_hint::KeyHint;
use crate::view::list::{ListRow, ListState};
use crate::view::painter::Painter;

pub fn draw(menu: &Menu, painter: &mut Painter) {
    let today = painter.context.wall();
    let state = ListState {
        length: menu.entries.len(),
        cursor: menu.cursor,
    };
    let row_at = |index: usize| {
        let entry = menu.entries[index];
        ListRow {
            heading: heading(entry),
            label: label(entry),
            value: value(entry, menu, today).unwrap_or_default(),
        }
    };
    let selected = menu.entries[menu.cursor];
    painter.menu("T E T R O I D", state, description(selected), row_at);
    painter.footer(&[
        KeyHint::new("Enter", "choose"),
        KeyHint::new("↑↓", "move"),
        KeyHint::new("←→", "change"),
    ]);
}

/// The heading of the group that starts with this entry, if one does.
fn heading(entry: Entry) -> Option<&'static str> {
    match entry {
        Entry::Play(Mode::Marathon) => Some("PLAY"),
        Entry::Versus(_) => Some("MATCH"),
        Entry::Watch => Some("LEARN"),
        Entry::Settings => Some("SET UP"),
        _ => None,
    }
}

fn label(entry: Entry) -> String {
    match entry {
        Entry::Play(mode) => mode.to_string(),
        Entry::Resume => "resume".to_owned(),
        Entry::Tumble { size } => format!("tumble ‹{size}×{size}›"),
        Entry::Versus(level) => format!("versus ‹level {level}›"),
        Entry::Host => "host a match".to_owned(),
        Entry::Join => "join a match".to_owned(),
        Entry::Watch => "watch the bot".to_owned(),
        Entry::Drill(kind) => format!("drill ‹{kind}›"),
        Entry::Records => "records".to_owned(),
        Entry::Settings => "settings".to_owned(),
        Entry::Help => "help".to_owned(),
        Entry::Doctor => "doctor".to_owned(),
    }
}

/// The text on the right of an entry: the best result, or which game would be resumed.
fn value(entry: Entry, menu: &Menu, today: Timestamp) -> Option<String> {
    let listing = menu.listing.as_ref()?;
    let best = |category| Some(listing.best(category, today)?.result());
    match entry {
        Entry::Play(mode) => best(Category::Mode(mode)),
        Entry::Tumble { .. } => best(Category::Tumble),
        Entry::Resume => {
            let unfinished = listing.latest_unfinished.map(Category::name);
            Some(unfinished.unwrap_or("nothing to resume").to_owned())
        }
        _ => None,
    }
}

fn description(entry: Entry) -> &'static str {
    match entry {
        Entry::Play(mode) => mode.traits().description,
        Entry::Resume => "Go on with the latest unfinished game",
        Entry::Tumble { .. } => "A puzzle: turn the box until the crushers have eaten every block",
        Entry::Versus(_) => "Trade garbage with a bot, from level 1 to 10",
        Entry::Host => "Open a port, and wait for a friend to join",
        Entry::Join => "Play a friend who is hosting",
        Entry::Watch => "See the engine play marathon",
        Entry::Drill(kind) => kind.description(),
        Entry::Records => "Bests, progress, replays and reviews",
        Entry::Settings => "Theme, handling and keys",
        Entry::Help => "The keys in force",
        Entry::Doctor => "What this terminal supports, and where files are kept",
    }
}
