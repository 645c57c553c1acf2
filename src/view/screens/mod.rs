//! How each screen looks.

mod drill;
mod game;
mod guide;
mod menu;
mod records;
mod review;
mod tumble;
mod versus;

use super::page::{KeyHint, Page};
use crate::app::input::Action;
use crate::app::screens::Screen;
use crate::engine::Press;
use crate::game::Event;
use crate::names::Named;

pub fn draw(screen: &Screen, page: &mut Page) {
    match screen {
        Screen::Doctor(doctor) => guide::doctor(doctor, page),
        Screen::Drill(drill) => drill::draw(drill, page),
        Screen::Help(help) => guide::help(help, page),
        Screen::Lobby(lobby) => versus::lobby(lobby, page),
        Screen::Menu(menu) => menu::main(menu, page),
        Screen::Play(play) => game::play(play, page),
        Screen::Preferences(preferences) => menu::preferences(preferences, page),
        Screen::Records(records) => records::draw(records, page),
        Screen::Replay(replay) => game::replay(replay, page),
        Screen::Review(review) => review::draw(review, page),
        Screen::Tumble(tumble) => tumble::draw(tumble, page),
        Screen::Versus(versus) => versus::draw(versus, page),
        Screen::Watch(watch) => game::watch(watch, page),
    }
}

fn fixed(key: &str, what: &'static str) -> KeyHint {
    (key.to_owned(), what)
}

fn sideways(page: &Page, what: &'static str) -> KeyHint {
    let bindings = &page.context.settings.bindings;
    (
        bindings.label(Action::Left) + &bindings.label(Action::Right),
        what,
    )
}

/// The keys that move a piece, the most needed first.
fn steering_keys(page: &Page, can_hold: bool) -> Vec<KeyHint> {
    let keys = [
        (Action::Clockwise, "turn"),
        (Action::HardDrop, "drop"),
        (Action::SoftDrop, "down"),
    ]
    .into_iter();
    let keys = keys
        .chain(can_hold.then_some((Action::Hold, "hold")))
        .map(|(action, what)| page.key(action, what));
    [sideways(page, "move")].into_iter().chain(keys).collect()
}

/// Presses as the player's own keys, such as "↑, long ←, Space".
fn spelled(presses: impl Iterator<Item = Press>, page: &Page) -> String {
    let label = |event: Event| {
        let action = Action::ALL
            .iter()
            .find(|action| action.event() == Some(event));
        action
            .map(|&action| page.context.settings.bindings.label(action))
            .unwrap_or_default()
    };
    let spell = |press| match press {
        Press::Tap(Event::Hold) => format!("{} to hold", label(Event::Hold)),
        Press::Tap(event) => label(event),
        Press::Held(event) => format!("long {}", label(event)),
    };
    presses.map(spell).collect::<Vec<_>>().join(", ")
}
