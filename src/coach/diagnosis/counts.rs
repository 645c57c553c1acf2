//! Counts each skill in a game. It needs no search.

use std::ops::{AddAssign, Index};

use super::Skill;
use crate::cancel::CancelToken;
use crate::coach::{FinesseTotals, Moment, Step};
use crate::engine::{Placement, Weights, placements};
use crate::game::{Cell, HEIGHT, Mode, Space};
use crate::names::Named;
use crate::timing::History;

/// Three bags, by which time the usual openers have fired.
pub(super) const OPENER_PIECES: usize = 21;
/// A hole is part of a plan if a piece is tucked or spun into it within so many pieces.
const PLAN_PIECES: usize = 7;

/// So many events, such as rows dug, in so many chances, such as pieces placed over garbage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    pub events: f64,
    pub chances: f64,
}

/// The count of each skill over some games. One that they do not call for has no chances.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts([Count; Skill::ALL.len()]);

impl Count {
    pub fn rate(self) -> f64 {
        self.events / self.chances
    }
}

impl Counts {
    pub fn of(history: &History, mode: Mode, cancel: &CancelToken) -> Self {
        let figures = history.figures();
        let weights = Weights::suited_to(history.state().rules());
        let steps = Moment::steps(history, 0, history.pieces());
        let mut counts = Self::default();
        let mut set = |skill: Skill, events: u32, chances: f64| {
            counts.0[skill as usize] = Count {
                events: events.into(),
                chances,
            };
        };

        let is_round = mode == Mode::Versus;
        let rules = history.state().rules();
        if is_round || rules.time_goal.is_some() || matches!(mode, Mode::Sprint | Mode::Dig) {
            set(
                Skill::Pace,
                figures.totals.pieces,
                figures.totals.time as f64 / 1000.0,
            );
        }
        let holes: Vec<_> = (0..steps.len())
            .filter(|&piece| makes_needless_hole(&steps[piece..]))
            .collect();
        // To dig or to keep a combo going, holes are made on purpose.
        if weights.dig.is_none() && mode != Mode::Combo {
            set(Skill::Stacking, holes.len() as u32, steps.len() as f64);
        }
        if weights.rewards_difficult_clears() {
            let is_mending = |piece: usize| {
                holes
                    .iter()
                    .any(|&hole| (hole..=hole + PLAN_PIECES).contains(&piece))
            };
            let (mut attack, mut lines) = (0, 0);
            for (piece, step) in steps.iter().enumerate() {
                if !is_mending(piece) && is_free_clear(step) {
                    attack += step.attack;
                    lines += step.clear.lines;
                }
            }
            set(Skill::Attack, attack, lines.into());
        }
        // Combo's walls are made of garbage.
        if mode != Mode::Combo {
            set(
                Skill::Digging,
                figures.garbage_dug,
                figures.digging_pieces.into(),
            );
        }
        let chances: Vec<_> = steps.iter().filter(|step| could_answer(step)).collect();
        let answers = chances.iter().filter(|step| step.attack > 0);
        set(Skill::Defence, answers.count() as u32, chances.len() as f64);
        if let Some(opener) = steps.get(..OPENER_PIECES).filter(|_| is_round) {
            set(
                Skill::Opener,
                opener.iter().map(|step| step.attack).sum(),
                1.0,
            );
        }
        let finesse = FinesseTotals::of(history, cancel);
        set(Skill::Finesse, finesse.faults, finesse.judged.into());
        counts
    }
}

/// Whether garbage was waiting, and some move would have cancelled part of it. The share of all
/// garbage that is cancelled would say more of the player's attack, and of the opponent's.
fn could_answer(step: &Step) -> bool {
    let (before, field) = (&step.before, step.field_before());
    let cancels = |placement: &Placement| {
        field.after(placement.piece).1 > 0
            && placement
                .played(before)
                .is_some_and(|after| after.attack() > before.attack())
    };
    before.waiting_garbage() > 0 && (step.attack > 0 || placements(before).iter().any(cancels))
}

/// Whether it neither digs nor burns down to a hole. What those cost is another skill's doing.
fn is_free_clear(step: &Step) -> bool {
    let garbage = step.before.board().garbage_rows();
    let own_stack = step.field_before().without_bottom_rows(garbage);
    step.rows_dug() == 0 && (own_stack.holes() == 0 || step.clear.is_difficult())
}

/// Of the first of these steps.
pub fn makes_needless_hole(steps: &[Step]) -> bool {
    let columns = steps[0].placement.piece.cells().map(|cell| cell.x);
    let fills_it = |step: &Step| {
        let is_roofed = |cell: Cell| {
            (cell.y..HEIGHT).any(|y| step.before.board().is_blocked(Cell { y, ..cell }))
        };
        step.placement
            .piece
            .cells()
            .into_iter()
            .any(|cell| columns.contains(&cell.x) && is_roofed(cell))
    };
    steps[0].new_holes() > 0
        && !steps[0].leaves_slot()
        && !steps[1..].iter().take(PLAN_PIECES).any(fills_it)
}

impl Index<Skill> for Counts {
    type Output = Count;

    fn index(&self, skill: Skill) -> &Count {
        &self.0[skill as usize]
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        for (sum, count) in self.0.iter_mut().zip(other.0) {
            sum.events += count.events;
            sum.chances += count.chances;
        }
    }
}
