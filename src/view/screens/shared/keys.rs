//! Describes the keys that move a piece, as the player has bound them.

use crate::app::input::Action;
use crate::engine::Press;
use crate::game::{Event, Rules};
use crate::names::Named;
use crate::view::key_hint::KeyHint;
use crate::view::painter::Painter;

/// One hint for both the left key and the right key.
pub fn left_right_hint(description: &'static str, painter: &Painter) -> KeyHint {
    let keys = painter.key_label(Action::Left) + &painter.key_label(Action::Right);
    KeyHint::new(keys, description)
}

/// The hints for the keys that move a piece, the most needed first.
pub fn movement_hints(rules: &Rules, painter: &Painter) -> Vec<KeyHint> {
    let mut hints = vec![
        left_right_hint("move", painter),
        painter.key_hint(Action::Clockwise, "turn"),
        painter.key_hint(Action::HardDrop, "drop"),
        painter.key_hint(Action::SoftDrop, "down"),
    ];
    if rules.hold {
        hints.push(painter.key_hint(Action::Hold, "hold"));
    }
    hints
}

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
        .map(|&action| painter.key_label(action))
        .unwrap_or_default()
}
