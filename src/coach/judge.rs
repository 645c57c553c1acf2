//! Grades one placement against the engine's best, using only what the player could see.

use std::cell::OnceCell;

use super::comparison::Comparison;
use super::reason::Reason;
use crate::engine::{Budget, Placement, Position, Weights, best_t_slot_lines, search};
use crate::game::{GameState, Status};
use crate::names::named;

// Budgets are in positions, not time, so that a game always gets the same review.
const BUDGET_TO_FIND_BEST: u64 = 100_000;
const BUDGET_TO_EVALUATE_ONE: u64 = 45_000;

// The least loss of each grade, where 100 is about one row of attack.
const INACCURACY: i32 = 130;
const MISTAKE: i32 = 350;
const BLUNDER: i32 = 750;

/// The loss at which a move's accuracy is 50.
const HALF_ACCURACY_LOSS: f64 = 200.0;
/// Making this many avoidable holes is at least a mistake.
const NEEDLESS_HOLES: u32 = 2;

named! {
    /// How good a move was, from best to worst, in the words of chess analysis.
    #[derive(PartialOrd, Ord)]
    pub enum Grade {
        Best = "best",
        Good = "good",
        Inaccuracy = "inaccuracy",
        Mistake = "mistake",
        Blunder = "blunder",
    }
}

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

    /// Whether the move needs no correction.
    pub fn is_sound(self) -> bool {
        self <= Self::Good
    }

    /// Whether the move is a mistake or a blunder.
    pub fn is_turning_point(self) -> bool {
        self >= Self::Mistake
    }
}

/// How one move compares with the best, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub played: Placement,
    /// The engine's move, or `played` if that is as good.
    pub best: Placement,
    /// How much lower the evaluation is than after `best`.
    pub loss: i32,
    pub grade: Grade,
    pub reason: Reason,
}

impl Judgement {
    /// For a move that is at least as good as the engine's.
    fn as_good_as_best(played: Placement) -> Self {
        Self {
            played,
            best: played,
            loss: 0,
            grade: Grade::Best,
            reason: Reason::Best,
        }
    }

    /// 100 for the best move, falling towards 0 as the loss grows.
    pub fn accuracy(&self) -> f64 {
        let ratio = f64::from(self.loss) / HALF_ACCURACY_LOSS;
        100.0 / (1.0 + ratio * ratio)
    }
}

/// Judges one move. For several in the same position, [`Judge`] is faster.
pub fn judge(state: &GameState, played: Placement) -> Judgement {
    Judge::new(state).judge(played)
}

/// A position with its best move, which is searched for once to judge any number of others.
pub struct Judge<'a> {
    state: &'a GameState,
    position: Position,
    weights: Weights,
    best: Option<Placement>,
    /// Computed when first needed, which is never if the best move was played.
    evaluation_of_best: OnceCell<i32>,
}

impl<'a> Judge<'a> {
    pub fn new(state: &'a GameState) -> Self {
        let position = Position::of(state);
        let weights = Weights::suited_to(state.rules());
        let result = search(&position, &weights, Budget::positions(BUDGET_TO_FIND_BEST));
        Self {
            state,
            position,
            weights,
            best: result.moves.first().copied(),
            evaluation_of_best: OnceCell::new(),
        }
    }

    pub fn best(&self) -> Option<Placement> {
        self.best
    }

    pub fn judge(&self, played: Placement) -> Judgement {
        let best = match self.best {
            Some(best) if !best.is_same_as(played) && !self.wins_game(played) => best,
            _ => return Judgement::as_good_as_best(played),
        };
        let loss = self.loss(played, best);
        let grade = Grade::of(loss);
        let reason = match grade {
            Grade::Best => return Judgement::as_good_as_best(played),
            Grade::Good => Reason::NearlyBest,
            _ => Comparison::new(&self.position, &self.weights, played, best).reason(),
        };
        Judgement {
            played,
            best,
            loss,
            grade,
            reason,
        }
    }

    fn wins_game(&self, played: Placement) -> bool {
        self.state.lines_left().is_some()
            && played
                .played(self.state)
                .is_some_and(|after| after.status() == Status::Won)
    }

    fn loss(&self, played: Placement, best: Placement) -> i32 {
        let evaluation_of_best = self.evaluation_of_best.get_or_init(|| self.evaluate(best));
        let loss = evaluation_of_best - self.evaluate(played);
        // The engine repairs holes with tucks far more easily than a person does, so its
        // evaluation understates what they cost.
        if self.covers_needlessly(played, best, loss) {
            loss.max(MISTAKE)
        } else {
            loss
        }
    }

    /// Whether `played` makes holes that `best` avoids. The overhang of a sound T-spin slot is
    /// not needless.
    fn covers_needlessly(&self, played: Placement, best: Placement, loss: i32) -> bool {
        let before = self.position.field;
        let (after_played, _) = before.after(played.piece);
        let (after_best, _) = before.after(best.piece);
        let builds_slot = self.weights.rewards_difficult_clears()
            && loss < INACCURACY
            && best_t_slot_lines(after_played) > best_t_slot_lines(before);
        let excused_holes = after_best.holes().max(before.holes());
        after_played.holes() >= excused_holes + NEEDLESS_HOLES && !builds_slot
    }

    /// The evaluation after one move. Each gets a search of its own, so that none is pruned.
    fn evaluate(&self, first: Placement) -> i32 {
        let position = Position {
            first_moves: vec![first],
            ..self.position.clone()
        };
        let budget = Budget::positions(BUDGET_TO_EVALUATE_ONE);
        search(&position, &self.weights, budget).evaluation
    }
}
