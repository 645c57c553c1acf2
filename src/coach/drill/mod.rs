//! The exercises of `tetroid drill`, and the check of a player's attempt at one.
//!
//! Each exercise has a solution that the engine found and that was played through `update`.

mod clears;
mod finesse;
mod openers;
mod spins;

pub use openers::OpenerAttempt;

use super::judge::Judge;
use super::{Finesse, Moment};
use crate::cancel::CancelToken;
use crate::engine::{Field, Placement, Route, placements};
use crate::game::{Clear, Custom, GameState, Mode, RuleSetName, Setup, Spin, Tetromino};
use crate::names::named;
use crate::rng::SeededRng;
use crate::timing::{History, TimedEvent};

named! {
    /// The skill that a drill practises.
    pub enum Kind {
        Finesse = "finesse",
        Spins = "spins",
        Clears = "clears",
        Openers = "openers",
        Mistakes = "mistakes",
    }
}

impl Kind {
    /// What starts it from the shell.
    pub fn command(self) -> String {
        format!("tetroid drill {self}")
    }

    /// One line that tells the player what to do.
    pub fn description(self) -> &'static str {
        match self {
            Self::Finesse => "Reach the outline with the fewest key presses",
            Self::Spins => "Twist the piece into a gap that no drop can reach",
            Self::Clears => "Clear the whole board with the pieces given",
            Self::Openers => "Build well-known openers from any bag that allows them",
            Self::Mistakes => "Replay the blunders of your own games until you get them right",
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

/// What the player must do to pass an exercise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Reach this placement in the fewest presses.
    Finesse(Placement),
    /// Clear at least so many lines with one piece, and with this spin.
    Clear { lines: u32, spin: Spin },
    /// Empty the board within so many pieces.
    PerfectClear { pieces: usize },
    /// Make any of these moves.
    Sound(Vec<Placement>),
}

/// Whether an attempt passed, or else the message that tells the player why not.
pub type Verdict = Result<(), String>;

impl Exercise {
    /// The exercise of this number, from 0; later ones are harder.
    ///
    /// `None` if it is cancelled; for [`Kind::Mistakes`], whose exercises come from
    /// [`Self::of_mistake`]; and for [`Kind::Openers`], which has an [`OpenerAttempt`] instead.
    pub fn generate(
        kind: Kind,
        rules: RuleSetName,
        seed: u64,
        number: u32,
        cancel: &CancelToken,
    ) -> Option<Self> {
        let candidate = match kind {
            Kind::Finesse => finesse::candidate,
            Kind::Spins => spins::candidate,
            Kind::Clears => clears::candidate,
            Kind::Openers | Kind::Mistakes => return None,
        };
        let mut rng = SeededRng::stream(seed, number.into());
        while !cancel.is_cancelled() {
            if let Some(exercise) = candidate(rules, &mut rng, number)
                && exercise.solution_passes()
            {
                return Some(exercise);
            }
        }
        None
    }

    /// The position of a blunder. Any move that the review would call good passes.
    pub fn of_mistake(moment: &Moment, cancel: &CancelToken) -> Option<Self> {
        let start = moment.state.clone().untimed();
        let judge = Judge::new(&moment.state);
        let best = judge.best()?;
        let sound_moves = placements(&start)
            .into_iter()
            .take_while(|_| !cancel.is_cancelled())
            .filter(|&placement| judge.judge_move(placement).grade().is_sound())
            .collect();
        let exercise = Self {
            start,
            goal: Goal::Sound(sound_moves),
            solution: vec![best],
        };
        exercise.solution_passes().then_some(exercise)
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

    fn solution_passes(&self) -> bool {
        self.solved()
            .is_some_and(|history| self.verdict(&history) == Some(Ok(())))
    }

    /// The result of an attempt, or `None` while it is unfinished.
    pub fn verdict(&self, attempt: &History) -> Option<Verdict> {
        let state = attempt.state();
        let is_over = state.status().is_over();
        // A position from a real game has a last landing before the attempt has placed anything.
        let landing = match state.last_landing() {
            Some(landing) if attempt.pieces() > 0 => landing,
            _ if is_over => return Some(Err("There was no room for the piece".into())),
            _ => return None,
        };
        let played = Placement::from(landing);
        let verdict = match &self.goal {
            Goal::Finesse(target) if target.is_same_as(played) => {
                check_finesse(&Finesse::of(&self.start, attempt.events_of(0))?)
            }
            Goal::Finesse(_) => Err("That is not the outlined place".into()),
            Goal::Clear { lines, spin } => check_clear(landing.clear, *lines, *spin),
            Goal::PerfectClear { .. } if landing.clear.perfect => Ok(()),
            Goal::PerfectClear { pieces } if attempt.pieces() < *pieces && !is_over => return None,
            Goal::PerfectClear { .. } => Err("Blocks are left".into()),
            Goal::Sound(moves) if moves.iter().any(|sound| sound.is_same_as(played)) => Ok(()),
            Goal::Sound(_) => Err("There is a better move".into()),
        };
        Some(verdict)
    }
}

fn check_finesse(finesse: &Finesse) -> Verdict {
    if finesse.is_fault() {
        return Err(finesse.to_string());
    }
    Ok(())
}

fn check_clear(clear: Clear, wanted_lines: u32, wanted_spin: Spin) -> Verdict {
    if clear.lines < wanted_lines {
        return Err(format!("That cleared {} of {wanted_lines}", clear.lines));
    }
    if clear.spin < wanted_spin {
        return Err("That was no T-spin: turn last".into());
    }
    Ok(())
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
