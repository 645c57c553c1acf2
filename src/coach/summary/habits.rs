//! The kinds of criticism that cost most over many games.

use super::ReviewedGame;
use crate::coach::{Habit, PieceReview};
use crate::names::Named;

/// The number of habits that a summary names.
const HABITS: usize = 2;

/// A habit, and what it cost.
#[derive(Clone, Debug)]
pub struct CostlyHabit<'a> {
    pub habit: Habit,
    /// The points by which it lowered the accuracy of all the games.
    pub accuracy_lost: f64,
    pub moves: usize,
    /// Its costliest move, and the index of that move's game.
    pub example: (&'a PieceReview, usize),
}

/// The costlier first.
pub fn costliest_habits<'a>(games: &[ReviewedGame<'a>]) -> Vec<CostlyHabit<'a>> {
    let reviewed: usize = games.iter().map(|game| game.review.done()).sum();
    let cost_of = |&habit: &Habit| {
        let mut moves = Vec::new();
        for (index, game) in games.iter().enumerate() {
            let has_it = |one: &&PieceReview| one.judgement.reason.habit() == Some(habit);
            moves.extend(game.review.moves().filter(has_it).map(|one| (one, index)));
        }
        let lost: f64 = moves
            .iter()
            .map(|(one, _)| 100.0 - one.judgement.accuracy())
            .sum();
        Some(CostlyHabit {
            habit,
            accuracy_lost: lost / reviewed as f64,
            moves: moves.len(),
            example: moves
                .into_iter()
                .max_by_key(|(one, _)| one.judgement.loss)?,
        })
    };
    let mut habits: Vec<_> = Habit::ALL.iter().filter_map(cost_of).collect();
    habits.sort_by(|a, b| b.accuracy_lost.total_cmp(&a.accuracy_lost));
    habits.truncate(HABITS);
    habits
}
