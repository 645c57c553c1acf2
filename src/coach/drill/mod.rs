//! The exercises of `tetroid drill` and `tetroid train`, and the check of an attempt at one.
//!
//! Each exercise has a solution that the engine found and that was played through `update`.

mod clears;
mod finesse;
mod goal;
mod lapses;
mod lines;
mod openers;
mod spins;

#[cfg(test)]
mod tests;

pub use goal::{Aim, Goal, Verdict, danger};
pub use lapses::lapses;
pub use openers::OpenerAttempt;

use super::summary::SpeedPoint;
use super::{Advice, Case, Finesse, Habit, Moment, Standard, Step};
use crate::cancel::CancelToken;
use crate::engine::{Field, Placement, Route};
use crate::formats::time::seconds;
pub use crate::formats::training::Kind;
use crate::formats::training::Recipe;
use crate::game::{Custom, GameState, Mode, RuleSetName, Setup, Tetromino};
use crate::names::Named;
use crate::rng::SeededRng;
use crate::timing::{History, TimedEvent};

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
            .chain(SpeedPoint::DRILLS);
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

/// A position, something to achieve in it, and one way to do so.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub start: GameState,
    pub goal: Goal,
    pub solution: Vec<Placement>,
}

/// An attempt that failed, beside the solution.
pub struct Comparison {
    pub own: Vec<Step>,
    pub solution: Vec<Step>,
    /// The step, from 0, at which the attempt went wrong.
    pub step: usize,
    /// What went wrong there, if a habit explains it.
    pub advice: Option<Advice>,
}

impl Exercise {
    /// Makes one up. `None` if it is cancelled, and for [`Kind::Mistakes`].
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

    /// `None` unless the solution, played through `update`, meets the goal.
    fn checked(start: GameState, goal: Goal, solution: Vec<Placement>) -> Option<Self> {
        let exercise = Self {
            start,
            goal,
            solution,
        };
        (exercise.verdict(&exercise.solved()?) == Some(Ok(()))).then_some(exercise)
    }

    /// The solution played out, a key at a time.
    pub fn solved(&self) -> Option<History> {
        let mut history = History::new(self.start.clone());
        for &placement in &self.solution {
            let route = Route::to(placement, history.state())?;
            for (press, repeats) in route.counted_presses() {
                for timed in TimedEvent::of_press(0, press.event(), repeats) {
                    history.push(timed);
                }
            }
        }
        Some(history)
    }

    /// The result of an attempt, or `None` while it is unfinished.
    pub fn verdict(&self, attempt: &History) -> Option<Verdict> {
        let Some(verdict) = self.goal.verdict(&steps_of(attempt)) else {
            let is_over = attempt.state().status().is_over();
            return is_over.then(|| Err("There was no room for the next piece".into()));
        };
        let time = attempt.latest().time - attempt.events().first()?.at;
        Some(verdict.and_then(|()| match self.goal.aim {
            Aim::Finesse(_) => match Finesse::of(&self.start, attempt.events_of(0)) {
                Some(finesse) if finesse.is_fault() => Err(finesse.to_string()),
                _ => Ok(()),
            },
            Aim::NoHoles(Some(limit)) if time > limit => {
                Err(format!("That took {}", seconds(time)))
            }
            _ => Ok(()),
        }))
    }

    /// `None` unless the attempt failed by where it put its pieces.
    pub fn compare(&self, attempt: &History) -> Option<Comparison> {
        let own = steps_of(attempt);
        if matches!(self.goal.aim, Aim::Finesse(_)) || self.goal.verdict(&own)?.is_ok() {
            return None;
        }
        let solution = steps_of(&self.solved()?);
        let differs = |(own, other): (&Step, &Step)| !own.placement.is_same_as(other.placement);
        let parting = own.iter().zip(&solution).position(differs)?;
        let case = Case::new(&own[parting..], &solution[parting..])?;
        let habit = Habit::find(&case, Standard::Experienced);
        let advice = habit.and_then(|habit| (habit.detect)(&case));
        // Many lines keep a stack clean, so leaving the solution need not be where it went wrong.
        let is_at_end = advice.is_none() && matches!(self.goal.aim, Aim::NoHoles(_) | Aim::NoPits);
        Some(Comparison {
            step: if is_at_end { own.len() - 1 } else { parting },
            own,
            solution,
            advice,
        })
    }
}

fn steps_of(attempt: &History) -> Vec<Step> {
    Moment::steps(attempt, 0, attempt.pieces())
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
