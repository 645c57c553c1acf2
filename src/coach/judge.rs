//! Judges one placement: it measures a loss, grades that, and only then looks for words.
//!
//! The loss is how much less the best line after the move is worth than the best line of all. Both
//! are lines that a strong [`Person`] could find, from what the player could see.

use super::futures::loss_beyond_previews;
use super::grade::{INACCURACY, MAX_LOSS};
use super::reason::{Criticism, Reason};
use super::{Grade, Step};
use crate::engine::{
    Budget, Field, Horizon, Line, Person, Placement, Position, Traits, Weights, best_line, search,
};
use crate::game::{GameState, HEIGHT, Status};

/// The VS score of the person whose lines the coach shows: rank SS. It is the same for every
/// player, so that their accuracies compare.
const COACH_STRENGTH: f64 = 160.0;
// Budgets are in positions, not time, so that a game always gets the same review.
const BUDGET_TO_FIND_BEST: u64 = 24_000;
const BUDGET_AFTER_A_MOVE: u64 = 12_000;
/// With so many rows free under the spawn, all of the game is still at stake.
const SAFE_HEADROOM: i32 = 12;
/// The loss at which a move's accuracy is 50.
const HALF_ACCURACY_LOSS: f64 = 200.0;

/// How one move compares with the best, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub played: Placement,
    /// The coach's move, or `played` if that is as good.
    pub best: Placement,
    /// How much lower the evaluation is than after `best`.
    pub loss: i32,
    pub reason: Reason,
    /// For a criticised move, the line that starts with `best`. See [`Step::along`].
    pub line: Vec<Placement>,
    /// Likewise, the best line that starts with `played`.
    pub sequel: Vec<Placement>,
}

impl Judgement {
    /// For a move that is at least as good as the coach's, for this reason.
    pub fn sound(played: Placement, reason: Reason) -> Self {
        Self {
            played,
            best: played,
            loss: 0,
            reason,
            line: Vec::new(),
            sequel: Vec::new(),
        }
    }

    pub fn grade(&self) -> Grade {
        Grade::of(self.loss)
    }

    /// 100 for the best move, falling towards 0 as the loss grows.
    pub fn accuracy(&self) -> f64 {
        let ratio = f64::from(self.loss) / HALF_ACCURACY_LOSS;
        100.0 / (1.0 + ratio * ratio)
    }
}

/// A position with its best line, which is searched for once to judge any number of moves.
pub struct Judge<'a> {
    state: &'a GameState,
    position: Position,
    weights: Weights,
    /// `None` if every move loses at once.
    best: Option<Line>,
}

/// What the coach aims for in this game, within what a person would find.
pub fn coach_weights(state: &GameState) -> Weights {
    Weights::suited_to(state.rules()).as_played_by(Person::with_versus_score(COACH_STRENGTH))
}

/// The coach's move after a quick search. `None` once the game is over.
pub fn coach_move(state: &GameState, weights: &Weights, positions: u64) -> Option<Placement> {
    let found = search(&Position::of(state), weights, Budget::positions(positions));
    found.moves.first().copied()
}

impl<'a> Judge<'a> {
    pub fn new(state: &'a GameState) -> Self {
        let position = Position::of(state);
        let weights = coach_weights(state);
        let budget = Budget::positions(BUDGET_TO_FIND_BEST);
        Self {
            best: best_line(&position, &[], Horizon::Queue, &weights, budget),
            state,
            position,
            weights,
        }
    }

    #[cfg(test)]
    pub fn best(&self) -> Option<Placement> {
        Some(self.best.as_ref()?.placements[0])
    }

    /// Judges a move with nothing after it.
    #[cfg(any(test, feature = "workshop"))]
    pub fn judge_move(&self, played: Placement) -> Judgement {
        match Step::along(&[played], self.state).as_slice() {
            [] => Judgement::sound(played, Reason::Best),
            own => self.judge(own),
        }
    }

    /// Judges the first of the player's steps, of which there must be one. More than
    /// [`steps_wanted`](super::futures::steps_wanted) are of no use.
    pub fn judge(&self, own: &[Step]) -> Judgement {
        let first = &own[0];
        let played = first.placement;
        let is_other = |best: &&Line| {
            !best.placements[0].is_same_as(played) && first.after.status() != Status::Won
        };
        let Some(best) = self.best.as_ref().filter(is_other) else {
            return Judgement::sound(played, self.excuse(first, Grade::Best));
        };

        let plan = Step::to_line(own);
        let budget = Budget::positions(BUDGET_AFTER_A_MOVE);
        let sequel = best_line(&self.position, &plan, Horizon::Queue, &self.weights, budget);
        let better = Step::along(&best.placements, self.state);
        let loss = sequel
            .as_ref()
            .map_or(MAX_LOSS, |sequel| self.loss(best, sequel, &plan));
        let loss = loss.clamp(0, self.at_stake(&better));

        let mut judgement = Judgement {
            best: if loss > 0 { best.placements[0] } else { played },
            loss,
            ..Judgement::sound(played, self.excuse(first, Grade::of(loss)))
        };
        if !judgement.grade().is_sound() {
            let loses = sequel.as_ref().is_none_or(|sequel| sequel.loses);
            judgement.line = best.placements.clone();
            judgement.sequel = sequel.map_or(vec![played], |sequel| sequel.placements);
            let worse = Step::along(&judgement.sequel, self.state);
            let worse = if worse.is_empty() { &own[..1] } else { &worse };
            judgement.reason = Reason::Worse(Criticism::of(worse, loses, &better, &self.weights));
        }
        judgement
    }

    /// `plan` is all that the player went on to do.
    fn loss(&self, best: &Line, own: &Line, plan: &[Placement]) -> i32 {
        let scaled = |difference: i32| difference * self.weights.loss_percent / 100;
        let oddness = self.oddness(plan[0], best.placements[0]);
        let loss = scaled(best.worth - own.worth) + oddness;
        if loss < INACCURACY {
            return loss;
        }
        // A move can look bad only because the previews end just before it pays off. The longer
        // look is the better guide, but it uses what nobody could see, so it may only excuse.
        let lines = [&best.placements[..], &own.placements];
        let later = loss_beyond_previews(self.state, &self.position, &self.weights, lines, plan);
        loss.min((loss + 2 * (scaled(later) + oddness)) / 3)
    }

    /// What a move loses by being one that a strong person would not think of. A search mends a
    /// needless hole with ease, and people, who do not, know to avoid one.
    fn oddness(&self, played: Placement, best: Placement) -> i32 {
        let person = Person::with_versus_score(COACH_STRENGTH);
        let appeal = |placement| person.appeal(&Traits::of(placement, &self.position));
        Person::oddness(appeal(best) - appeal(played))
    }

    /// The most that a move can lose, which is less if even the best line ends near the top.
    fn at_stake(&self, best: &[Step]) -> i32 {
        match best.last() {
            // Every combo ends, and making it last is the whole game.
            Some(_) if self.position.must_clear => MAX_LOSS,
            Some(Step { after, .. }) if !self.is_lost() => {
                let height =
                    Field::from(after.board()).spawn_height() + after.waiting_garbage() as i32;
                MAX_LOSS * (HEIGHT - height).clamp(0, SAFE_HEADROOM) / SAFE_HEADROOM
            }
            _ => 0,
        }
    }

    fn is_lost(&self) -> bool {
        !self.position.must_clear && self.best.as_ref().is_none_or(|best| best.loses)
    }

    /// The words for a move that needs no correction.
    fn excuse(&self, step: &Step, grade: Grade) -> Reason {
        let survives_as_seen = || {
            step.placement
                .played(self.state)
                .is_some_and(|seen| !seen.status().is_over())
        };
        if step.loses() && survives_as_seen() {
            Reason::Ambushed {
                garbage: step.attack_rows_risen() + step.after.waiting_garbage(),
            }
        } else if step.loses() || (self.is_lost() && step.after.status() != Status::Won) {
            Reason::Hopeless {
                garbage: self.state.waiting_garbage(),
            }
        } else if grade == Grade::Best {
            Reason::Best
        } else {
            Reason::NearlyBest
        }
    }
}
