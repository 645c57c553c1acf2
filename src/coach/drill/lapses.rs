//! Exercises from a player's own games: where the coach meets a goal that their real play missed.

use super::lines::{self, PIECES};
use super::{Aim, Exercise, Goal, Kind};
use crate::coach::diagnosis::makes_needless_hole;
use crate::coach::{Finesse, Moment, Step};
use crate::game::Millis;
use crate::timing::History;

/// A blunder is set as the first of these that its position suits.
const FOR_BLUNDERS: [Kind; 4] = [Kind::Defence, Kind::Attack, Kind::Digging, Kind::Stacking];
/// So many rows of garbage, in the stack or waiting, call for an answer.
const MUCH_GARBAGE: u32 = 4;
/// An exercise starts so many pieces before a hole, which is often the fault of those.
const LEAD_IN: usize = 2;
/// An exercise for pace gives this share of the time that the game's pieces took on average.
const PACE_PERCENT: Millis = 90;
/// The most that are looked at in one game, so that exercises come from many games.
const MAX_LAPSES: usize = 4;

/// The pieces, from 0, at which a game may make an exercise of this kind. It needs no search. The
/// latest come first, since they are nearest to a loss, and no two are close together.
pub fn lapses(kind: Kind, history: &History) -> Vec<usize> {
    let steps = Moment::steps(history, 0, history.pieces());
    let mut pieces: Vec<usize> = Vec::new();
    for piece in (0..steps.len()).rev() {
        let is_apart = pieces.last().is_none_or(|later| later - piece >= PIECES);
        if pieces.len() < MAX_LAPSES && is_apart && is_lapse(kind, &steps[piece..], piece, history)
        {
            pieces.push(piece);
        }
    }
    pieces
}

fn is_lapse(kind: Kind, steps: &[Step], piece: usize, history: &History) -> bool {
    let Some(next) = steps.get(..PIECES) else {
        return false;
    };
    let before = &next[0].before;
    let total = |of_step: fn(&Step) -> u32| next.iter().map(of_step).sum::<u32>();
    match kind {
        Kind::Finesse => {
            let at_spawn = history.at_start_of(piece).state;
            Finesse::of(&at_spawn, history.events_of(piece)).is_some_and(Finesse::is_fault)
        }
        Kind::Openers => piece == 0,
        Kind::Stacking => makes_needless_hole(&steps[LEAD_IN..]),
        Kind::Digging => {
            before.board().garbage_rows() >= MUCH_GARBAGE && total(Step::rows_dug) <= 1
        }
        Kind::Attack => total(|step| step.clear.lines) > total(|step| step.attack) + 1,
        Kind::Defence => before.waiting_garbage() >= MUCH_GARBAGE && next[0].attack == 0,
        Kind::Pace => {
            let [start, end] = [piece, piece + PIECES].map(|piece| history.start_time_of(piece));
            4 * (end - start) > 5 * PIECES as Millis * usual_pace(history)
        }
        Kind::Spins | Kind::Clears | Kind::Mistakes => false,
    }
}

fn usual_pace(history: &History) -> Millis {
    history.start_time_of(history.pieces()) / history.pieces().max(1) as Millis
}

impl Exercise {
    /// The exercise at a piece of a game, from 0, if the player did not meet its goal there.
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
        let exercise = lines::exercise(
            kind,
            first.before.clone(),
            usual_pace(history) * PACE_PERCENT / 100,
        )?;
        let was_met = exercise.goal.verdict(&played) == Some(Ok(()));
        (kind == Kind::Pace || !was_met).then_some(exercise)
    }
}
