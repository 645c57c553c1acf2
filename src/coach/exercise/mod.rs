//! The one kind of exercise. Lessons, drills, openers and replayed moments are all data for it.
//!
//! [`Exercise`] says what is set and judges what was played. `app::attempt` runs one.

mod goal;
mod holes;
mod measure;
mod miss;
mod round;
mod routing;
mod technique;

pub use goal::{Aim, Goal, SPARE_PIECES, danger};
pub use measure::Measure;
pub use miss::{Cause, Miss, Verdict};
pub use routing::Routing;
pub use technique::Technique;

use super::drill::Kind;
use super::opener::{Deal, OpenerStatus};
use super::{Advice, Case, Finesse, Habit, Moment, Step};
use crate::engine::{Placement, Route};
use crate::game::{Event, GameState, Millis};
use crate::names::Named;
use crate::timing::{History, TimedEvent, TimedGame};

/// The time between two keys when the program plays an exercise.
const PRESS_INTERVAL: Millis = 150;

/// A position, and something to achieve in it.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub start: TimedGame,
    /// What the opponent sends, in order.
    pub attacks: Vec<OpponentEvent>,
    pub goal: Goal,
    pub guide: Option<Guide>,
    /// Without a clock, nothing moves by itself.
    pub clock: Option<ExerciseClock>,
}

/// An attack, or another event that comes from the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpponentEvent {
    /// With a clock, it comes this long after the start.
    pub at: Millis,
    /// Without a clock, it comes once this many pieces have been placed.
    pub piece: usize,
    pub event: Event,
}

/// One way to meet the goal, which can be shown to the player.
#[derive(Clone, Debug)]
pub enum Guide {
    Moves(Vec<Placement>),
    /// It follows the player through any variant of an opener.
    Opener(Box<Deal>),
}

/// Makes an exercise a real game, in which pieces fall and attacks come on time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExerciseClock {
    pub limit: Option<Millis>,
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

impl OpponentEvent {
    pub fn attack(at: Millis, piece: usize, rows: u8) -> Self {
        let event = Event::Attack(rows);
        Self { at, piece, event }
    }
}

impl Exercise {
    /// An exercise with no attacks, no guide and no clock.
    pub fn new(start: GameState, goal: Goal) -> Self {
        Self {
            start: TimedGame::new(start),
            attacks: Vec::new(),
            goal,
            guide: None,
            clock: None,
        }
    }

    /// Returns `None` unless the solution, played through `update`, meets the goal.
    pub fn with_solution(self, solution: Vec<Placement>) -> Option<Self> {
        let exercise = Self {
            guide: Some(Guide::Moves(solution)),
            ..self
        };
        (exercise.verdict(&exercise.solved()?) == Some(Ok(()))).then_some(exercise)
    }

    /// The moves of its guide. It is empty unless they are known from the start.
    pub fn solution(&self) -> &[Placement] {
        match &self.guide {
            Some(Guide::Moves(moves)) => moves,
            _ => &[],
        }
    }

    pub fn time_limit(&self) -> Option<Millis> {
        self.clock?.limit
    }

    /// The solution played out, a key at a time. Returns `None` if a move cannot be made.
    pub fn solved(&self) -> Option<History> {
        let solution = self.solution();
        let history = self.played(|history| solution.get(history.pieces()).copied());
        (history.pieces() == solution.len()).then_some(history)
    }

    /// Plays the moves that `next_move` gives until it has no more, with the attacks coming as they
    /// do without a clock.
    pub fn played(&self, mut next_move: impl FnMut(&History) -> Option<Placement>) -> History {
        let mut history = History::starting_at(self.start.clone());
        let mut attacks = self.attacks.iter().peekable();
        loop {
            let mut at = history.latest().time;
            while let Some(attack) = attacks.next_if(|attack| attack.piece <= history.pieces()) {
                history.push(TimedEvent::new(at, attack.event));
            }
            let route = next_move(&history).and_then(|next| Route::to(next, history.state()));
            let Some(route) = route else {
                return history;
            };
            for (press, repeats) in route.counted_presses() {
                at += PRESS_INTERVAL;
                for timed in TimedEvent::from_press(at, press.event(), repeats) {
                    history.push(timed);
                }
            }
        }
    }

    /// The result of an attempt as of its last event, or `None` while it is unfinished.
    pub fn verdict(&self, attempt: &History) -> Option<Verdict> {
        let time = attempt.latest().time - self.start.time;
        self.judge(attempt, &steps_of(attempt), time)
    }

    /// Gives the verdict from steps that are already known. `time` counts from the start.
    pub fn judge(&self, attempt: &History, steps: &[Step], time: Millis) -> Option<Verdict> {
        if let Some(Guide::Opener(deal)) = &self.guide {
            return deal.status(attempt).verdict();
        }
        if let Some(verdict) = self.goal.verdict(steps) {
            return Some(verdict.and_then(|()| self.judge_keys(attempt, steps)));
        }
        if attempt.state().status().is_over() {
            return Some(Err(Miss::new("There was no room for the next piece.")));
        }
        if let Err(miss) = self.judge_keys(attempt, steps) {
            return Some(Err(miss));
        }
        let is_time_up = self.time_limit().map(|limit| time >= limit);
        match self.goal.aim {
            Aim::Outlast { pieces } => {
                let has_lasted = match is_time_up {
                    Some(is_time_up) => is_time_up && steps.len() >= round::MIN_PIECES,
                    None => steps.len() >= pieces,
                };
                (has_lasted && attempt.state().waiting_garbage() == 0).then_some(Ok(()))
            }
            Aim::Most(_) => is_time_up?.then_some(Ok(())),
            _ => is_time_up?.then(|| Err(Miss::new("The time ran out."))),
        }
    }

    /// Judges how the pieces got to their places, for the goals that care.
    fn judge_keys(&self, attempt: &History, steps: &[Step]) -> Verdict {
        let spare_faults = match self.goal.aim {
            Aim::Finesse(_) => 0,
            Aim::FewestKeys { spare_faults, .. } => spare_faults,
            _ => return Ok(()),
        };
        let Some((finesse, step)) = key_faults(attempt, steps).nth(spare_faults) else {
            return Ok(());
        };
        let mut miss = Miss::wasted_keys(finesse, step);
        if spare_faults > 0 {
            miss.text = format!(
                "You wasted keys on {} pieces. {}",
                spare_faults + 1,
                miss.text
            );
        }
        Err(miss)
    }

    /// Returns `None` unless the attempt failed by where it put its pieces.
    pub fn compare(&self, attempt: &History) -> Option<Comparison> {
        let own = steps_of(attempt);
        if matches!(self.goal.aim, Aim::Finesse(_)) || self.goal.verdict(&own)?.is_ok() {
            return None;
        }
        let solution = steps_of(&self.solved()?);
        let differs = |(own, other): (&Step, &Step)| !own.placement.is_same_as(other.placement);
        let parting = own.iter().zip(&solution).position(differs)?;
        let case = Case::new(&own[parting..], &solution[parting..])?;
        let is_relevant = |habit: &&Habit| {
            self.goal.is_about_scoring() || !matches!(habit.drill, Kind::Attack | Kind::Spins)
        };
        let mut habits = Habit::ALL.iter().filter(is_relevant);
        let mut advice = habits.find_map(|habit| (habit.detect)(&case));
        // The verdict that is shown above the advice is about the last piece.
        if let Some(Advice { text, .. }) = advice.as_mut().filter(|_| parting + 1 < own.len()) {
            let (number, letter) = (parting + 1, own[parting].piece().kind.letter());
            *text = format!("It went wrong at move {number}, with the {letter}. {text}");
        }
        // Many lines keep a stack clean, so leaving the solution need not be where it went wrong.
        let is_at_end = advice.is_none() && matches!(self.goal.aim, Aim::NoHoles | Aim::NoPits);
        Some(Comparison {
            step: if is_at_end { own.len() - 1 } else { parting },
            own,
            solution,
            advice,
        })
    }
}

impl From<Deal> for Exercise {
    fn from(deal: Deal) -> Self {
        let exercise = Self::new(deal.start.clone(), Goal::unlimited(Aim::Opener(deal.name)));
        Self {
            guide: Some(Guide::Opener(Box::new(deal))),
            ..exercise
        }
    }
}

impl OpenerStatus {
    /// Returns `None` while the opener is still being built.
    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Building(_) => None,
            Self::Built => Some(Ok(())),
            Self::Missed(fault) => Some(Err(Miss::new(format!("{fault}.")))),
            Self::Unlucky => Some(Err(Miss {
                cause: Cause::BadLuck,
                ..Miss::new("The new pieces rule out this way of building it, so it doesn't count.")
            })),
        }
    }
}

pub fn steps_of(attempt: &History) -> Vec<Step> {
    Moment::all_steps(attempt).collect()
}

/// The steps that took more keys than they needed.
pub fn key_faults<'a>(
    attempt: &'a History,
    steps: &'a [Step],
) -> impl Iterator<Item = (Finesse, &'a Step)> {
    steps.iter().enumerate().filter_map(|(piece, step)| {
        let finesse = Finesse::judge(&step.before, attempt.events_of(piece))?;
        finesse.is_fault().then_some((finesse, step))
    })
}
