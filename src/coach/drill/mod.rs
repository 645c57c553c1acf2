//! Makes the exercises of `tetroid drill` and `tetroid train`.
//!
//! Each exercise has a solution that the engine found and that was played through `update`.

mod clears;
mod finesse;
mod from_games;
mod lines;
mod spins;

#[cfg(test)]
mod tests;

pub use from_games::pieces_to_practise;

use super::exercise::{Exercise, Goal};
use super::summary::SpeedAdvice;
use super::{Habit, Step};
use crate::cancel::CancelToken;
use crate::engine::{Field, Placement};
pub use crate::formats::training::Kind;
use crate::formats::training::Recipe;
use crate::game::{Custom, GameState, Mode, RuleSetName, Setup, Tetromino};
use crate::names::Named;
use crate::rng::SeededRng;

/// What a drill practises: a kind of exercise, and perhaps one habit that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic {
    pub kind: Kind,
    pub habit: Option<Habit>,
}

impl Topic {
    /// Every topic, with the name that `tetroid drill` knows it by.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let kinds = Kind::ALL
            .iter()
            .map(|&kind| (kind.name(), kind))
            .chain(SpeedAdvice::DRILLS);
        let habits = Habit::ALL.iter().map(|&habit| (habit.id, habit.into()));
        kinds.map(|(name, kind)| (name, kind.into())).chain(habits)
    }
}

impl From<Kind> for Topic {
    fn from(kind: Kind) -> Self {
        Self { kind, habit: None }
    }
}

impl From<Habit> for Topic {
    fn from(habit: Habit) -> Self {
        Self {
            kind: habit.drill,
            habit: Some(habit),
        }
    }
}

impl Exercise {
    /// Makes up an exercise. Returns `None` if it is cancelled, and for [`Kind::Mistakes`].
    pub fn generate(kind: Kind, recipe: Recipe, cancel: &CancelToken) -> Option<Self> {
        let Recipe {
            rules,
            seed,
            number,
        } = recipe;
        let mut rng = SeededRng::stream(seed, number.into());
        while !cancel.is_cancelled() {
            let candidate = match kind {
                Kind::Mistakes => return None,
                Kind::Finesse => finesse::candidate(rules, &mut rng, number),
                Kind::Spins => spins::candidate(rules, &mut rng, number),
                Kind::Clears => clears::candidate(rules, &mut rng, number),
                _ => lines::candidate(kind, rules, &mut rng, number),
            };
            if candidate.is_some() {
                return candidate;
            }
        }
        None
    }

    /// Takes as much of the coach's line as the goal needs for the solution.
    fn from_line(start: GameState, goal: Goal, line: &[Step]) -> Option<Self> {
        let needed = (1..=line.len()).find(|&count| goal.verdict(&line[..count]).is_some())?;
        let solution = line[..needed].iter().map(|step| step.placement);
        Self::checked(start, goal, solution.collect())
    }

    /// Returns `None` unless the solution, played through `update`, meets the goal.
    fn checked(start: GameState, goal: Goal, solution: Vec<Placement>) -> Option<Self> {
        Self::new(start, goal).with_solution(solution)
    }
}

/// A game with no gravity on this board, in which only the given pieces are shown.
fn starting_state(rules: RuleSetName, field: Field, queue: &[Tetromino]) -> GameState {
    let custom = Custom {
        previews: Some(queue.len() as u8 - 1),
        no_hold: queue.len() == 1,
        ..Custom::default()
    };
    GameState::new(
        &Setup {
            board: field.to_board(),
            queue: queue.to_vec(),
            custom,
            ..Setup::new(Mode::Practice, 0)
        }
        .under(rules),
    )
}
