//! Judges one move: it measures a loss, grades that, and only then looks for the habit behind it.
//!
//! The loss is the difference in worth between the best line and the best line that starts with the
//! player's move. Both are lines that a player of some [`Standard`] could find, using only the
//! pieces that were visible.

use super::futures::loss_beyond_previews;
use super::grade::{INACCURACY, MAX_LOSS};
use super::hint::keeps_perfect_clear;
use super::{Case, Finding, Habit, Judgement, Reason, Standard, Step};
use crate::engine::{
    Budget, Horizon, HumanModel, MoveFeatures, Placement, Position, ScoredLine, Weights, best_line,
};
use crate::game::{GameState, Status};

// Budgets are in positions, not time, so that a game always gets the same review.
const BUDGET_TO_FIND_BEST: u64 = 24_000;
const BUDGET_AFTER_A_MOVE: u64 = 12_000;

/// Judges moves in one position. It searches for the best line once, however many moves it judges.
pub struct Judge<'a> {
    state: &'a GameState,
    standard: Standard,
    position: Position,
    weights: Weights,
    /// `None` if every move loses at once.
    best: Option<ScoredLine>,
}

impl<'a> Judge<'a> {
    pub fn new(state: &'a GameState, standard: Standard) -> Self {
        let position = standard.position(state);
        let weights = standard.weights(state.rules());
        let budget = Budget::positions(BUDGET_TO_FIND_BEST);
        Self {
            best: best_line(&position, &[], Horizon::Queue, &weights, budget),
            state,
            standard,
            position,
            weights,
        }
    }

    /// The coach's move. Returns `None` if every move loses at once.
    pub fn best(&self) -> Option<Placement> {
        Some(self.best.as_ref()?.placements[0])
    }

    /// Judges a single move, without knowing how the player went on.
    #[cfg(any(test, feature = "workshop"))]
    pub fn judge_move(&self, played: Placement) -> Judgement {
        match Step::along(&[played], self.state).as_slice() {
            [] => Judgement::sound(played, Reason::Sound),
            own => self.judge(own),
        }
    }

    /// Judges the first of the player's steps, which must exist. The later ones are the plan that
    /// the move was part of, and up to [`steps_wanted`](super::futures::steps_wanted) are used.
    pub fn judge(&self, steps: &[Step]) -> Judgement {
        let first = &steps[0];
        let played = first.placement;
        let sound = Judgement::sound(played, self.excuse(first));
        let Some(best) = &self.best else {
            return sound;
        };
        let wins = first.after.status() == Status::Won;
        if wins || self.is_lost() || best.placements[0].is_same_as(played) {
            return sound;
        }

        let plan = Step::to_line(steps);
        let own = self.line_from(&self.position, &plan).unwrap_or(ScoredLine {
            placements: vec![played],
            worth: best.worth - 2 * MAX_LOSS,
            loses: true,
        });
        let loss = self.loss(best, &own, &plan).clamp(0, MAX_LOSS);
        if loss < INACCURACY {
            let best = if loss > 0 { best.placements[0] } else { played };
            return Judgement {
                best,
                loss,
                ..sound
            };
        }
        if keeps_perfect_clear(played, self.state) {
            return Judgement::sound(played, Reason::PerfectClear);
        }

        let line = self.simplest_fix(best, &own).placements;
        let [own_steps, coach] = [&own.placements, &line].map(|line| Step::along(line, self.state));
        let case = Case::new(&own_steps, &coach);
        if case.as_ref().is_some_and(Case::is_transposition) {
            return sound;
        }
        Judgement {
            played,
            best: line[0],
            loss,
            reason: Reason::Worse(Finding {
                habit: case.and_then(|case| Habit::find(&case, self.standard)),
                own_line: own.placements,
                line,
            }),
        }
    }

    fn line_from(&self, position: &Position, plan: &[Placement]) -> Option<ScoredLine> {
        let budget = Budget::positions(BUDGET_AFTER_A_MOVE);
        best_line(position, plan, Horizon::Queue, &self.weights, budget)
    }

    /// Measures how much worse `own` is than `best`. `plan` is what the player really went on to
    /// do.
    fn loss(&self, best: &ScoredLine, own: &ScoredLine, plan: &[Placement]) -> i32 {
        let loss = self.gap(best, own, best.worth - own.worth);
        if loss < INACCURACY || self.standard == Standard::Beginner {
            return loss;
        }
        // A move may look bad just because the previews end before it pays off. A longer search is
        // a better guide, but it uses pieces that nobody could see, so it may only reduce the loss.
        let lines = [&best.placements[..], &own.placements];
        let later = loss_beyond_previews(self.state, &self.position, &self.weights, lines, plan);
        loss.min((loss + 2 * self.gap(best, own, later)) / 3)
    }

    /// Turns a difference in worth into a loss. A move that the coach's model of people would not
    /// think of loses more, since a search mends a needless hole far more easily than people do.
    fn gap(&self, better: &ScoredLine, own: &ScoredLine, difference: i32) -> i32 {
        let human_model = self.standard.human_model();
        let logit = |line: &ScoredLine| {
            human_model.logit(&MoveFeatures::new(line.placements[0], &self.position))
        };
        difference * self.weights.loss_percent / 100
            + HumanModel::implausibility(logit(better) - logit(own))
    }

    /// A better place for the same piece is the clearer lesson, so the coach shows that if it wins
    /// back most of the loss. When it shows another piece, the choice of piece was the mistake.
    fn simplest_fix(&self, best: &ScoredLine, own: &ScoredLine) -> ScoredLine {
        let kind = own.placements[0].piece.kind;
        if best.placements[0].piece.kind == kind {
            return best.clone();
        }
        let mut position = self.position.clone();
        position
            .first_moves
            .retain(|first| first.piece.kind == kind);
        let gain = |line: &ScoredLine| self.gap(line, own, line.worth - own.worth);
        let is_nearly_best = |line: &ScoredLine| {
            !line.placements[0].is_same_as(own.placements[0])
                && line.loses == best.loses
                && 3 * gain(line) >= 2 * gain(best)
        };
        let simpler = self.line_from(&position, &[]).filter(is_nearly_best);
        simpler.unwrap_or_else(|| best.clone())
    }

    /// Whether no move can save the game. That never applies in combo, where every game is lost in
    /// the end and the aim is to last longer.
    fn is_lost(&self) -> bool {
        !self.position.must_clear && self.best.as_ref().is_none_or(|best| best.loses)
    }

    /// The reason to give if the move needs no correction.
    fn excuse(&self, step: &Step) -> Reason {
        let survives_as_seen = || {
            let seen = step.placement.played(self.state);
            seen.is_some_and(|seen| !seen.status().is_over())
        };
        if step.loses() && survives_as_seen() {
            Reason::Ambushed
        } else if step.loses() || (self.is_lost() && step.after.status() != Status::Won) {
            Reason::Hopeless
        } else {
            Reason::Sound
        }
    }
}
