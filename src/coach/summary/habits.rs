//! The habits that cost most over many games, each with its moves and a drill.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::ReviewedGame;
use crate::coach::drill::Kind;
use crate::coach::{Habit, Judgement};

/// The number of habits that a summary names.
const HABITS: usize = 2;
/// The pieces of the first two bags, which an opener would have placed.
const OPENING_PIECES: usize = 14;

/// Where a move is among the games of a summary. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveIndex {
    pub game: usize,
    pub piece: usize,
}

/// A habit, and what it cost.
#[derive(Clone, Debug)]
pub struct CostlyHabit {
    pub habit: Habit,
    /// The points by which it lowered the accuracy of all the games.
    pub accuracy_lost: f64,
    /// The costliest first. There is at least one.
    pub moves: Vec<MoveIndex>,
    pub drill: Kind,
}

impl CostlyHabit {
    pub fn example(&self) -> MoveIndex {
        self.moves[0]
    }

    /// What starts its drill from the shell.
    pub fn drill_command(&self) -> String {
        format!("tetroid drill {}", self.drill)
    }
}

/// `reviewed` is the number of pieces in all the reviews.
pub(super) fn costliest(games: &[ReviewedGame], reviewed: usize) -> Vec<CostlyHabit> {
    let mut costs: BTreeMap<Habit, f64> = BTreeMap::new();
    for game in games {
        for (habit, cost) in game.review.habit_costs() {
            *costs.entry(habit).or_default() += cost;
        }
    }
    let mut costs: Vec<_> = costs.into_iter().collect();
    costs.sort_by(|(_, a), (_, b)| b.total_cmp(a));

    let mut habits = Vec::new();
    for (habit, cost) in costs.into_iter().take(HABITS) {
        let moves = moves_with(habit, games);
        habits.push(CostlyHabit {
            habit,
            accuracy_lost: cost / reviewed as f64,
            drill: drill_for(habit, is_early(&moves, games)),
            moves,
        });
    }
    habits
}

/// The costliest first.
fn moves_with(habit: Habit, games: &[ReviewedGame]) -> Vec<MoveIndex> {
    let mut moves: Vec<(MoveIndex, &Judgement)> = Vec::new();
    for (game, ReviewedGame { review, .. }) in games.iter().enumerate() {
        for reviewed in review.moves() {
            if reviewed.judgement.reason.habit() == Some(habit) {
                let piece = reviewed.piece;
                moves.push((MoveIndex { game, piece }, &reviewed.judgement));
            }
        }
    }
    moves.sort_by_key(|(_, judgement)| Reverse(judgement.loss));
    moves.into_iter().map(|(index, _)| index).collect()
}

/// Whether most of the moves are at the start of a game that went on well beyond it.
fn is_early(moves: &[MoveIndex], games: &[ReviewedGame]) -> bool {
    let is_long =
        |game: usize| games[game].facts.figures.totals.pieces as usize > 2 * OPENING_PIECES;
    let early = moves
        .iter()
        .filter(|at| at.piece < OPENING_PIECES && is_long(at.game));
    2 * early.count() > moves.len()
}

/// A habit of the first bags is cured by knowing an opener.
fn drill_for(habit: Habit, is_early: bool) -> Kind {
    match habit {
        Habit::PassingUpSpins => Kind::Spins,
        // On a nearly empty board, the clear to be had is a perfect one.
        Habit::MissingClears if is_early => Kind::Clears,
        _ if is_early => Kind::Openers,
        _ => Kind::Mistakes,
    }
}
