//! Habits: mistakes with a name, which a player can learn to see on the board and stop making.
//!
//! To add one, write its [`Definition`] and list it in [`Habit::ALL`]. Reviews, reports, the focus,
//! galleries and drills all work from that.

mod case;
mod choosing;
mod digging;
mod scoring;
mod shape;
mod stacking;

#[cfg(test)]
mod tests;

use std::fmt::{self, Debug, Display, Formatter};
use std::ops::Deref;

pub use case::{Advice, Case};
pub use shape::pits;

use super::course::Lesson;
use super::drill::Kind;
use super::exercise::Goal;
use super::{Standard, Step};
use crate::names::Named;

/// Everything that the coach knows about one habit.
pub struct Definition {
    /// The habit's name in commands, JSON and the profile.
    pub id: &'static str,
    /// What the player does, such as "making holes".
    pub title: &'static str,
    /// What to do differently in the next game.
    pub tip: &'static str,
    /// A beginner is only told about the habits that are meant for beginners.
    pub standard: Standard,
    /// Gives the sentence and the cells to mark, if the player's move shows the habit and the
    /// coach's move does not.
    pub detect: fn(&Case) -> Option<Advice>,
    /// Turns the coach's line into the goal of an exercise.
    pub goal: fn(&[Step]) -> Option<Goal>,
    /// The lesson of the course that teaches the better way.
    pub lesson: &'static Lesson,
    /// The drill that takes over when the player's own games have no more cases.
    pub drill: Kind,
}

/// One of the habits. Its [`Named::name`] is its id, and it displays as its title.
#[derive(Clone, Copy)]
pub struct Habit(&'static Definition);

impl Named for Habit {
    /// A move gets the first habit that fits, so causes come before their symptoms.
    const ALL: &'static [Self] = &[
        Self(&choosing::FORCED_PIECE),
        Self(&stacking::BLOCKED_WELL),
        Self(&choosing::MISDROP),
        Self(&digging::NO_CANCEL),
        Self(&scoring::MISSED_T_SPIN),
        Self(&scoring::WASTED_I),
        Self(&stacking::HOLE),
        Self(&digging::MISSED_DIG),
        Self(&digging::GREED),
        Self(&stacking::PIT),
        Self(&digging::BURIED_HOLE),
        Self(&scoring::BROKEN_CHAIN),
        Self(&scoring::WASTED_T),
        Self(&scoring::EARLY_CLEAR),
        Self(&stacking::TOWER),
        Self(&scoring::MISSED_CLEAR),
        Self(&scoring::FORCED_T_SPIN),
        Self(&scoring::MISSED_OVERHANG),
        Self(&stacking::OVERHANG),
        Self(&stacking::NO_ROOM),
        Self(&stacking::JAGGED),
        Self(&digging::UPSTACKING),
        Self(&choosing::WRONG_ORDER),
    ];

    fn name(self) -> &'static str {
        self.id
    }
}

impl Habit {
    pub const HOLE: Self = Self(&stacking::HOLE);
    pub const NO_CANCEL: Self = Self(&digging::NO_CANCEL);
    /// The habits that pass up a T-spin.
    pub const MISSING_T_SPINS: [Self; 3] = [
        Self(&scoring::MISSED_T_SPIN),
        Self(&scoring::MISSED_OVERHANG),
        Self(&scoring::WASTED_T),
    ];

    /// Finds the habit that explains a criticised move, if one does.
    pub fn find(case: &Case, standard: Standard) -> Option<Self> {
        let fits = |habit: &Self| habit.standard <= standard && (habit.detect)(case).is_some();
        Self::ALL.iter().copied().find(fits)
    }
}

/// Lets a detector give up with `?` when one of its conditions doesn't hold.
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Deref for Habit {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        self.0
    }
}

impl PartialEq for Habit {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Habit {}

impl Debug for Habit {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(self.id)
    }
}

impl Display for Habit {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(self.title)
    }
}
