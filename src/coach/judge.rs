//! Judges one placement against the engine's best, blaming nothing that the player could not see.
//!
//! 1. The engine finds its move, and the best line after each of the two moves. The player's own
//!    next placements are always among the lines weighed.
//! 2. If the player's looks worse, both are searched again beyond the previews: into the pieces
//!    that really came, and into others that could have. That can only excuse the move. It takes
//!    out a loss that comes from where the previews happen to end.
//! 3. A move is criticised only if its cost shows: in the player's own line, and also in the best
//!    line after it, so that it is not blamed for later mistakes.

use std::cell::OnceCell;

use super::comparison::Comparison;
use super::criticism::NEEDLESS_HOLES;
use super::futures::Futures;
use super::grade::{BLUNDER, INACCURACY, MAX_LOSS, MISTAKE};
use super::reason::{Criticism, Reason};
use super::{Grade, Step};
use crate::engine::{
    Budget, Field, Horizon, Line, Placement, Position, Weights, best_line, best_t_slot_lines,
    search,
};
use crate::game::{GameState, HEIGHT, Hazard, Spin, Status};

// Budgets are in positions, not time, so that a game always gets the same review.
const BUDGET_TO_FIND_BEST: u64 = 60_000;
const BUDGET_FOR_A_LINE: u64 = 25_000;
/// With so many rows free under the spawn, all of the game is still at stake.
const SAFE_HEADROOM: i32 = 12;
/// The loss at which a move's accuracy is 50.
const HALF_ACCURACY_LOSS: f64 = 200.0;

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
    /// For a criticised move, the line that starts with `best`. See [`Step::along`].
    pub line: Vec<Placement>,
    /// The best line after `played`, if the game ended too soon to show what the move costs.
    pub sequel: Vec<Placement>,
}

impl Judgement {
    /// For a move that is at least as good as the engine's, for this reason.
    pub fn sound(played: Placement, reason: Reason) -> Self {
        Self {
            played,
            best: played,
            loss: 0,
            grade: Grade::Best,
            reason,
            line: Vec::new(),
            sequel: Vec::new(),
        }
    }

    /// 100 for the best move, falling towards 0 as the loss grows.
    pub fn accuracy(&self) -> f64 {
        let ratio = f64::from(self.loss) / HALF_ACCURACY_LOSS;
        100.0 / (1.0 + ratio * ratio)
    }
}

/// A position with its best move, which is searched for once to judge any number of others.
pub struct Judge<'a> {
    state: &'a GameState,
    position: Position,
    weights: Weights,
    best: Option<Placement>,
    // These are worked out when first needed, which is never if the best move was played.
    engine_line: OnceCell<Option<Line>>,
    futures: OnceCell<Futures>,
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
            engine_line: OnceCell::new(),
            futures: OnceCell::new(),
        }
    }

    pub fn best(&self) -> Option<Placement> {
        self.best
    }

    /// Judges a move with nothing after it.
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
        let garbage = self.state.waiting_garbage();
        let is_best = self.best.is_some_and(|best| best.is_same_as(played));
        if first.after.status() == Status::Won || (is_best && !first.loses()) {
            return Judgement::sound(played, Reason::Best);
        }
        let blameless = |reason| Judgement {
            grade: Grade::Good,
            ..Judgement::sound(played, reason)
        };
        let Some((engine_line, engine)) = self.surviving_line() else {
            return blameless(Reason::Hopeless { garbage });
        };
        if first.loses()
            && played
                .played(self.state)
                .is_some_and(|seen| !seen.status().is_over())
        {
            let garbage = first.attack_rows_risen() + first.after.waiting_garbage();
            return blameless(Reason::Ambushed { garbage });
        }

        let plan = Step::to_line(own);
        let own_line = self.line(&plan);
        let mut loss = at_stake(&engine);
        if let Some(own_line) = &own_line {
            let mut by_search = self.loss(engine_line, own_line, &plan);
            if self.covers_needlessly(own, &engine, engine_line.worth - own_line.worth) {
                by_search = by_search.max(MISTAKE);
            }
            loss = loss.min(by_search);
        }
        let near_miss = |reason| Judgement {
            best: engine[0].placement,
            loss: loss.min(INACCURACY - 1),
            grade: Grade::Good,
            ..Judgement::sound(played, reason)
        };
        match loss {
            ..INACCURACY if first.loses() => return near_miss(Reason::AllButLost { garbage }),
            ..=0 => return Judgement::sound(played, Reason::Best),
            1..INACCURACY => return near_miss(Reason::NearlyBest),
            INACCURACY.. => {}
        }

        let own = &own[..own.len().min(engine.len())];
        let is_own_whole = own.len() == engine.len() || own.iter().any(Step::loses);
        let sequel = own_line.map_or(vec![played], |line| line.placements);
        let best_after = Step::along(&sequel, self.state);
        let shown = if is_own_whole || best_after.is_empty() {
            own
        } else {
            &best_after
        };
        let wants_difficult = self.weights.rewards_difficult_clears();
        if is_own_whole && Comparison::new(own, &engine, wants_difficult).came_out_as_well() {
            return near_miss(Reason::CameOutAsWell);
        }
        let Some(criticism) = Criticism::of(shown, &best_after, &engine, wants_difficult) else {
            return near_miss(Reason::CameOutAsWell);
        };
        if criticism.is_hard_to_see() {
            loss = loss.min(BLUNDER - 1);
        }
        Judgement {
            played,
            best: engine[0].placement,
            loss,
            grade: Grade::of(loss),
            reason: Reason::Worse(criticism),
            line: engine_line.placements.clone(),
            sequel: if is_own_whole { Vec::new() } else { sequel },
        }
    }

    /// Whether the move makes holes that the engine's avoids, and to no purpose. The search tucks
    /// its way out of holes far more cheaply than a person does, so it understates their cost.
    fn covers_needlessly(&self, own: &[Step], engine: &[Step], loss: i32) -> bool {
        let played = &own[0];
        let excused = engine[0]
            .field_after_clear()
            .holes()
            .max(played.field_before().holes());
        if played.field_after_clear().holes() < excused + NEEDLESS_HOLES {
            return false;
        }
        let builds_slot = best_t_slot_lines(played.field_after_clear(), played.before.rules())
            > best_t_slot_lines(played.field_before(), played.before.rules());
        let is_spin = played.clear.spin == Spin::Full && played.clear.lines > 0;
        let leads_to_spin = own
            .iter()
            .any(|step| step.clear.spin != Spin::None && step.clear.lines > 1);
        let has_purpose =
            loss <= 0 || is_spin || leads_to_spin || (builds_slot && loss < INACCURACY);
        !(self.weights.rewards_difficult_clears() && has_purpose)
    }

    /// The engine's line and its steps, unless that loses too.
    fn surviving_line(&self) -> Option<(&Line, Vec<Step>)> {
        let find = || self.line(&[self.best?]);
        let line = self.engine_line.get_or_init(find).as_ref()?;
        let steps = Step::along(&line.placements, self.state);
        let is_won = steps.last()?.after.status() == Status::Won;
        // Every combo ends, and making it last is the whole game.
        let is_combo = self.position.must_clear;
        let survives = is_won || is_combo || !(line.loses || steps.iter().any(Step::loses));
        survives.then_some((line, steps))
    }

    fn line(&self, plan: &[Placement]) -> Option<Line> {
        let budget = Budget::positions(BUDGET_FOR_A_LINE);
        best_line(&self.position, plan, Horizon::Queue, &self.weights, budget)
    }

    /// How much worse the best line after the player's move is. `plan` is what they went on to do.
    fn loss(&self, engine: &Line, own: &Line, plan: &[Placement]) -> i32 {
        let loss = engine.worth - own.worth;
        if loss < INACCURACY {
            return loss;
        }
        let futures = self
            .futures
            .get_or_init(|| Futures::new(self.state, &self.position, self.weights, engine));
        // The longer look is the better guide, but it may only excuse a move.
        loss.min((loss + 2 * futures.mean_loss(own, plan)) / 3)
    }
}

/// The most that a move can lose, which is less if even the engine's line ends near the top.
fn at_stake(engine: &[Step]) -> i32 {
    let Some(Step { after, .. }) = engine.last() else {
        return 0;
    };
    if after.rules().hazard == Hazard::FourWide {
        return MAX_LOSS;
    }
    let height = Field::from(after.board()).spawn_height() + after.waiting_garbage() as i32;
    MAX_LOSS * (HEIGHT - height).clamp(0, SAFE_HEADROOM) / SAFE_HEADROOM
}
