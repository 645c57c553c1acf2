//! One summary of many games: their figures, what ended the lost ones, and the costliest habits.
//!
//! [`GameFacts`] need no search, so they are known at once. Accuracy and habits come from the
//! reviews, which may still be growing.

mod death;
mod facts;
mod habits;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use death::{Cause, Death, is_safe};
pub use facts::GameFacts;
pub use habits::{CostlyHabit, costliest_habits};

use super::Review;
use crate::game::Status;
use crate::timing::Figures;

/// One game of a summary.
#[derive(Clone, Copy)]
pub struct ReviewedGame<'a> {
    pub facts: &'a GameFacts,
    pub review: &'a Review,
}

/// What some games of one player come to.
#[derive(Clone, Debug, Default)]
pub struct GamesSummary {
    pub won: usize,
    pub lost: usize,
    pub figures: Figures,
    /// The mean over the pieces that have been reviewed, if any have.
    pub accuracy: Option<f64>,
    /// Each with its number of games, the commonest first.
    pub openers: Vec<(&'static str, usize)>,
    /// Likewise, for the games that were lost.
    pub deaths: Vec<(Cause, usize)>,
}

impl GamesSummary {
    pub fn of(games: &[ReviewedGame]) -> Self {
        let facts = || games.iter().map(|game| game.facts);
        let with_status = |status| facts().filter(|game| game.status == status).count();
        let mut figures = Figures::default();
        let mut reviewed = 0;
        let mut accuracy = 0.0;
        for game in games {
            figures.add(game.facts.figures);
            reviewed += game.review.done();
            for one in game.review.moves() {
                accuracy += one.judgement.accuracy();
            }
        }
        Self {
            won: with_status(Status::Won),
            lost: with_status(Status::Lost),
            figures,
            accuracy: (reviewed > 0).then(|| accuracy / reviewed as f64),
            openers: commonest_first(facts().filter_map(|game| Some(game.opening?.name))),
            deaths: commonest_first(games.iter().filter_map(|game| Some(game.death()?.cause))),
        }
    }
}

impl ReviewedGame<'_> {
    /// What ended it, if it was lost.
    pub fn death(self) -> Option<Death> {
        self.facts.death(self.review)
    }
}

/// Each value with its count. Of equally common ones, the first to come is first.
fn commonest_first<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(known, _)| *known == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
