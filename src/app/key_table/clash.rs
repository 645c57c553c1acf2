//! Which real keys a table's rows come to, under the player's bindings.
//!
//! The player's own keys always win. A key of the screen's that clashes with one moves, and hints
//! and help show where it went.

use super::{KeyList, Keys, Row};
use crate::app::input::{Action, Bindings, Code, Phase, Pressed};

/// The actions that the app takes on every screen, before the screen's own table.
pub const EVERYWHERE: [Action; 3] = [Action::Menu, Action::Help, Action::Quit];
/// The section of the rows that work in every state of their screen.
const GENERAL: usize = 0;

/// A key to press, and the one that a row names for it.
#[derive(Clone, Copy)]
pub struct RealKey {
    pub code: Code,
    named: Code,
}

impl KeyList {
    /// The key as a row names it, if the row is active and has it.
    pub(super) fn meant_by(
        &self,
        mut pressed: Pressed,
        row: usize,
        bindings: &Bindings,
    ) -> Option<Pressed> {
        let row = &self.rows[row];
        let code = pressed.key.code;
        // Text gets releases and every repeat, which the app keeps from other screens.
        let acts = pressed.key.phase == Phase::Press
            || (pressed.key.phase == Phase::Repeat && code.scrolls());
        if !row.is_active || (self.entry.is_some() && !acts) {
            return None;
        }
        let is_pressed = |real: Code| real == code || real == code.on_us_keyboard();
        let named = |&keys: &Keys| {
            if let Keys::Bound(action) = keys {
                return (pressed.action == Some(action)).then_some(code);
            }
            let mut real = self.real_keys(keys, row, bindings).into_iter();
            let own = real
                .find(|real| is_pressed(real.code))
                .map(|real| real.named);
            own.or(keys
                .fixed()
                .find(|&arrow| self.letters_for(arrow, row, bindings).any(is_pressed)))
        };
        let is_unlisted = row.unlisted.contains(&code) && !self.is_taken(code, row, bindings);
        pressed.key.code = row
            .keys
            .iter()
            .find_map(named)
            .or(is_unlisted.then_some(code))?;
        Some(pressed)
    }

    /// What to press for some of a row's keys, besides the letters that stand for arrows.
    pub(super) fn real_keys(&self, keys: Keys, row: &Row, bindings: &Bindings) -> Vec<RealKey> {
        let itself = |code| RealKey { code, named: code };
        match keys {
            Keys::Bound(action) => bindings.keys(action).iter().copied().map(itself).collect(),
            Keys::Spare(choices) => {
                let free = choices
                    .iter()
                    .find(|&&code| bindings.action(code).is_none());
                Vec::from_iter(free.copied().map(itself))
            }
            Keys::Digits(first, last) => (first..=last)
                .map(Code::Char)
                .filter(|&code| !self.is_taken(code, row, bindings))
                .map(itself)
                .collect(),
            _ => {
                let placed = |named| {
                    let code = self.place_of(named, row, bindings)?;
                    Some(RealKey { code, named })
                };
                keys.fixed().filter_map(placed).collect()
            }
        }
    }

    /// The player's letters that stand for an arrow, unless they have another use here.
    pub(super) fn letters_for(
        &self,
        arrow: Code,
        row: &Row,
        bindings: &Bindings,
    ) -> impl Iterator<Item = Code> {
        let is_free =
            move |&code: &Code| self.entry.is_none() && !self.is_bound_here(code, row, bindings);
        bindings.letters_for(arrow).filter(is_free)
    }

    /// Where a fixed key is: in its own place, or else on a function key that has no other use.
    fn place_of(&self, named: Code, row: &Row, bindings: &Bindings) -> Option<Code> {
        if !self.is_taken(named, row, bindings) {
            return Some(named);
        }
        // Each one that is taken gets the next free key, in the order of the table.
        let mut moved = Vec::new();
        let mut spare = Vec::new();
        for other in &self.rows {
            for &keys in &other.keys {
                moved.extend(
                    keys.fixed()
                        .filter(|&code| self.is_taken(code, other, bindings)),
                );
                if let Keys::Spare(choices) = keys {
                    spare.extend_from_slice(choices);
                }
            }
        }
        (1..=12)
            .map(Code::Function)
            .filter(|code| bindings.action(*code).is_none() && !spare.contains(code))
            .nth(moved.iter().position(|&code| code == named)?)
    }

    /// Whether the player's bindings give a key another use wherever `row` works.
    fn is_taken(&self, code: Code, row: &Row, bindings: &Bindings) -> bool {
        let stands_for = |arrow| bindings.letters_for(arrow).any(|letter| letter == code);
        let is_arrow_here = || self.beside(row).flat_map(Keys::fixed).any(stands_for);
        let has_binding = self.entry.is_none() && bindings.action(code).is_some();
        has_binding && (self.is_bound_here(code, row, bindings) || is_arrow_here())
    }

    /// Whether a key is bound to an action that does something else wherever `row` works.
    fn is_bound_here(&self, code: Code, row: &Row, bindings: &Bindings) -> bool {
        bindings.action(code).is_some_and(|action| {
            EVERYWHERE.contains(&action) || self.beside(row).any(|keys| keys == action.into())
        })
    }

    /// The keys of the other rows that can work together with this one.
    fn beside(&self, row: &Row) -> impl Iterator<Item = Keys> {
        let is_beside = move |other: &&Row| match (row.section, other.section) {
            _ if other.keys == row.keys && other.section == row.section => false,
            (GENERAL, section) => self.sections[section].is_current,
            (own, section) => section == own || section == GENERAL,
        };
        let others = self.rows.iter().filter(is_beside);
        others.flat_map(|other| other.keys.iter().copied())
    }
}
