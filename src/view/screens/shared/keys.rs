//! Describes the keys that move a piece, as the player has bound them.

use crate::app::input::Action;
use crate::engine::Press;
use crate::game::Event;
use crate::names::Named;
use crate::view::painter::Painter;

/// A sequence of presses in the player's own keys, such as "↑, long ←, Space".
pub fn describe_presses(presses: impl Iterator<Item = Press>, painter: &Painter) -> String {
    let describe = |press| match press {
        Press::Tap(Event::Hold) => format!("{} to hold", key_for(Event::Hold, painter)),
        Press::Tap(event) => key_for(event, painter),
        Press::Held(event) => format!("long {}", key_for(event, painter)),
    };
    presses.map(describe).collect::<Vec<_>>().join(", ")
}

/// The name of the key that causes an event, or nothing if no key does.
fn key_for(event: Event, painter: &Painter) -> String {
    Action::ALL
        .iter()
        .find(|action| action.event() == Some(event))
        .map(|&action| painter.context.usable_bindings().label(action))
        .unwrap_or_default()
}
