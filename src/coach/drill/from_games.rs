//! Exercises from a player's own games: where the coach meets a goal that their real play missed.

use std::cmp::Reverse;

use super::lines::{self, PIECES};
use super::{Kind, Topic};
use crate::coach::exercise::{Aim, Exercise, Goal, steps_of};
use crate::coach::{Habit, Moment, PieceReview, Review};
use crate::sorting::SortOn;
use crate::timing::History;

/// A blunder that no habit explains is set as the first of these that its position suits.
const FOR_BLUNDERS: [Kind; 4] = [Kind::Defence, Kind::Attack, Kind::Digging, Kind::Stacking];
/// The most pieces that are tried in one game, so that exercises come from many games.
const MAX_PER_GAME: usize = 4;

/// The pieces, from 0, at which a game may make an exercise for a habit, or else for a kind of
/// drill. The worst come first, and no two are close together.
pub fn pieces_to_practise(Topic { kind, habit }: Topic, review: &Review) -> Vec<usize> {
    let is_wanted = |found: Habit| habit.map_or(found.drill == kind, |habit| habit == found);
    let mut candidates: Vec<_> = review
        .findings()
        .filter_map(|(one, found)| is_wanted(found).then_some(one))
        .collect();
    candidates.sort_on(|one| Reverse(one.judgement.loss));
    let mut pieces: Vec<usize> = Vec::new();
    for &PieceReview { piece, .. } in candidates {
        if pieces.len() < MAX_PER_GAME && pieces.iter().all(|other| other.abs_diff(piece) >= PIECES)
        {
            pieces.push(piece);
        }
    }
    pieces
}

impl Exercise {
    /// The exercise for the habit that a piece, from 0, shows. Its goal is something that the
    /// coach's line achieves, and the player's real play did not.
    pub fn from_finding(history: &History, piece: usize) -> Option<(Self, Habit)> {
        let reviewed = PieceReview::new(history, piece)?;
        let (habit, line) = (reviewed.judgement.habit()?, reviewed.lines(history)?.coach);
        // With no previews the coach's line is one piece, which is too little for an exercise.
        if line.len() < 2 {
            return None;
        }
        let played = Moment::steps(history, piece, 2 * PIECES);
        let goal = (habit.goal)(&line).filter(|goal| goal.verdict(&played) != Some(Ok(())))?;
        let start = line[0].before.clone().untimed();
        Some((
            Self::from_line(start, goal.halfway_from(&played), &line)?,
            habit,
        ))
    }

    /// The exercise of a kind at a piece, from 0, if the player did not meet its goal there.
    /// Finesse, pace and openers are only asked for by schedules that release 1.2 stored.
    pub fn in_game(kind: Kind, history: &History, piece: usize) -> Option<Self> {
        if kind == Kind::Mistakes {
            let exercise_of = |kind| Self::in_game(kind, history, piece);
            return FOR_BLUNDERS.into_iter().find_map(exercise_of);
        }
        let played = Moment::steps(history, piece, 2 * PIECES);
        let first = played.first()?;
        if kind == Kind::Finesse {
            let goal = Goal {
                aim: Aim::Finesse(first.placement),
                pieces: 1,
            };
            return Self::checked(first.before.clone().untimed(), goal, vec![first.placement]);
        }
        let exercise = lines::exercise(kind, first.before.clone())?;
        if kind == Kind::Pace {
            return Some(exercise);
        }
        let goal = exercise.goal.halfway_from(&played);
        if goal.verdict(&played) == Some(Ok(())) {
            return None;
        }
        let line = steps_of(&exercise.solved()?);
        Self::from_line(exercise.start.state, goal, &line)
    }
}
