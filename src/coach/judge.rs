//! One placement against the engine's best, from what the player could see.

use std::cell::OnceCell;

use super::reason::Reason;
use crate::engine::{Budget, Placement, Position, Weights, best_slot, search};
use crate::game::{GameState, Status};
use crate::names::named;

/// Budgets are in positions, not time, so that a game always gets the same review.
const TO_FIND_BEST: u64 = 100_000;
const TO_WEIGH_ONE: u64 = 45_000;

named! {
    #[derive(PartialOrd, Ord)]
    pub enum Grade {
        Best = "best",
        Good = "good",
        Inaccuracy = "inaccuracy",
        Mistake = "mistake",
        Blunder = "blunder",
    }
}

/// The least loss of each grade, where 100 is about one row of attack.
const INACCURACY: i32 = 130;
const MISTAKE: i32 = 350;
const BLUNDER: i32 = 750;

impl Grade {
    fn of(loss: i32) -> Self {
        match loss {
            ..=0 => Self::Best,
            1..INACCURACY => Self::Good,
            INACCURACY..MISTAKE => Self::Inaccuracy,
            MISTAKE..BLUNDER => Self::Mistake,
            BLUNDER.. => Self::Blunder,
        }
    }

    pub fn is_sound(self) -> bool {
        self <= Self::Good
    }

    pub fn is_turning_point(self) -> bool {
        self >= Self::Mistake
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub played: Placement,
    pub best: Placement,
    /// How much worse the game's prospects are than after `best`.
    pub loss: i32,
    pub grade: Grade,
    pub reason: Reason,
}

impl Judgement {
    /// From 0 to 100.
    pub fn accuracy(&self) -> f64 {
        let ratio = f64::from(self.loss) / 200.0;
        100.0 / (1.0 + ratio * ratio)
    }
}

pub fn judge(state: &GameState, played: Placement) -> Judgement {
    Judge::new(state).judge(played)
}

/// A position whose best move is known, to judge any number of others against.
pub struct Judge<'a> {
    state: &'a GameState,
    position: Position,
    weights: Weights,
    best: Option<Placement>,
    evaluation_of_best: OnceCell<i32>,
}

impl<'a> Judge<'a> {
    pub fn new(state: &'a GameState) -> Self {
        let (position, weights) = (Position::of(state), Weights::suited_to(state.rules()));
        let best = search(&position, &weights, Budget::positions(TO_FIND_BEST))
            .moves
            .first()
            .copied();
        Self {
            state,
            position,
            weights,
            best,
            evaluation_of_best: OnceCell::new(),
        }
    }

    pub fn best(&self) -> Option<Placement> {
        self.best
    }

    pub fn judge(&self, played: Placement) -> Judgement {
        let as_good = Judgement {
            played,
            best: played,
            loss: 0,
            grade: Grade::Best,
            reason: Reason::Best,
        };
        let wins = || {
            self.state.lines_left().is_some()
                && played
                    .played(self.state)
                    .is_some_and(|after| after.status() == Status::Won)
        };
        let Some(best) = self.best.filter(|best| !best.is_same_as(played) && !wins()) else {
            return as_good;
        };
        let loss = self
            .evaluation_of_best
            .get_or_init(|| self.evaluation(best))
            - self.evaluation(played);
        let loss = if self.covers_needlessly(played, best, loss) {
            loss.max(MISTAKE)
        } else {
            loss
        };
        let (grade, why_not) = (Grade::of(loss), || {
            Reason::of(&self.position, &self.weights, played, best)
        });
        match grade {
            Grade::Best => as_good,
            Grade::Good => Judgement {
                played,
                best,
                loss,
                grade,
                reason: Reason::NearlyBest,
            },
            _ => Judgement {
                played,
                best,
                loss,
                grade,
                reason: why_not(),
            },
        }
    }

    /// The engine tucks its way out of holes that a person pays dearly for, so its loss is too
    /// kind to them. The roof of a sound T-spin slot is not needless.
    fn covers_needlessly(&self, played: Placement, best: Placement, loss: i32) -> bool {
        let before = self.position.field;
        let [mine, better] = [played, best].map(|placement| before.after(placement.piece).0);
        let builds_slot = self.weights.rewards_difficult_clears()
            && loss < INACCURACY
            && best_slot(mine) > best_slot(before);
        mine.holes() >= better.holes().max(before.holes()) + 2 && !builds_slot
    }

    /// The prospects after one move. Each gets a search of its own, so that none is cut short.
    fn evaluation(&self, first: Placement) -> i32 {
        let position = Position {
            first_moves: vec![first],
            ..self.position.clone()
        };
        search(&position, &self.weights, Budget::positions(TO_WEIGH_ONE)).evaluation
    }
}
