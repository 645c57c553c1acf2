//! What ended a lost game.

use std::fmt::{self, Display, Formatter};

use crate::coach::exercise::danger;
use crate::coach::{Habit, Review};
use crate::formats::text::counted;
use crate::game::{GameState, HEIGHT};
use crate::timing::History;

/// Only this many pieces at the end of a game are searched for the cause of a loss.
const LAST_PIECES: usize = 10;
/// This many rows of garbage within those pieces are a spike.
const SPIKE_ROWS: u32 = 10;

/// Whether the stack and the waiting garbage come to at most half the well.
pub fn is_safe(state: &GameState) -> bool {
    danger(state) <= HEIGHT as u32 / 2
}

/// What is known about a game's end without a review.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    gave_up: bool,
    /// The rows of garbage that rose during the last pieces.
    garbage: u32,
}

impl Ending {
    pub fn new(history: &History) -> Self {
        let start = history.at_start_of(history.pieces().saturating_sub(LAST_PIECES));
        Self {
            gave_up: history.was_resigned(),
            garbage: history.state().rows_risen() - start.state.rows_risen(),
        }
    }
}

/// What ended a lost game. It displays as a sentence or two.
#[derive(Clone, Copy, Debug)]
pub struct Death {
    /// The commonest habit among the mistakes that the player never recovered from, and the number
    /// of its costliest piece, counted from 0.
    pub blamed: Option<(Habit, usize)>,
    ending: Ending,
}

impl Death {
    pub(super) fn new(ending: Ending, review: &Review) -> Self {
        let decisive = || {
            review
                .findings()
                .filter(|(one, _)| one.is_decisive && !ending.gave_up)
        };
        let count = |habit| decisive().filter(|&(_, other)| other == habit).count();
        let worst = decisive().max_by_key(|&(one, habit)| (count(habit), one.judgement.loss));
        let blamed = worst.map(|(one, habit)| (habit, one.piece));
        Self { blamed, ending }
    }

    /// The habit that is blamed, or else what happened.
    pub fn cause(self) -> &'static str {
        match (self.blamed, self.ending.garbage) {
            _ if self.ending.gave_up => "giving up",
            (Some((habit, _)), _) => habit.title,
            (None, 0) => "a high stack",
            (None, SPIKE_ROWS..) => "a spike",
            (None, _) => "steady garbage",
        }
    }
}

impl Display for Death {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.ending.garbage {
            _ if self.ending.gave_up => write!(f, "The game was given up."),
            0 => write!(f, "The stack reached the top."),
            rows => write!(f, "{} of garbage rose at the end.", counted(rows, "row")),
        }?;
        self.blamed.map_or(Ok(()), |(habit, piece)| {
            write!(f, " The main mistake was {habit}, on piece {}.", piece + 1)
        })
    }
}
