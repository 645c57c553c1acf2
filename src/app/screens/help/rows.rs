//! The lines that help's lists of keys are made of.

use crate::app::input::{Action, SpareKey};
use crate::game::Rules;
use crate::names::Named;

/// A line in the list of keys.
pub enum Row {
    Heading(&'static str),
    /// Some keys, and what they do.
    Key(Keys, &'static str),
}

/// Keys, before the player's bindings are looked up.
#[derive(Clone, Copy)]
pub enum Keys {
    Bound(Action),
    Spare(SpareKey),
    Fixed(&'static str),
    /// The two arrows, and the player's letters that stand for them.
    LeftRight,
    UpDown,
    /// Shift with a key that moves the piece, unless Shift itself is bound.
    Shifted,
}

pub(super) const ANALYSE: Row = Row::Key(Keys::Spare(SpareKey::Analyse), "analyse from here");

/// The keys of a solo game.
pub(super) fn game_rows(rules: &Rules) -> Vec<Row> {
    let mut rows = piece_rows(rules);
    rows.extend([Action::Rewind, Action::Hint, Action::Pause, Action::Restart].map(usual));
    rows
}

/// The keys that move a piece.
pub(super) fn piece_rows(rules: &Rules) -> Vec<Row> {
    let mut rows = Vec::new();
    for &action in Action::ALL {
        if action.event().is_some() && (action != Action::Hold || rules.hold) {
            rows.push(usual(action));
        }
        if action == Action::SoftDrop {
            rows.push(Row::Key(Keys::Shifted, "to wall or floor"));
        }
    }
    rows
}

/// An action that does here what its name says.
pub(super) fn usual(action: Action) -> Row {
    bound(action, action.description())
}

pub(super) fn bound(action: Action, meaning: &'static str) -> Row {
    Row::Key(Keys::Bound(action), meaning)
}

pub(super) fn fixed(keys: &'static str, meaning: &'static str) -> Row {
    Row::Key(Keys::Fixed(keys), meaning)
}
