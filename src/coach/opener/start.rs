//! The first moves on an empty board, and how many of them count as a plan's.

use super::book::PlannedClear;
use super::picture::{Slot, cells_of, is_within};
use super::plan::{BAG, MAX_PIECES, Plan, deadline_of};
use super::progress::{PlanProgress, Stack, has_spin};
use crate::coach::{Moment, Step};
use crate::engine::Placement;
use crate::game::{GameState, Hazard};
use crate::timing::History;

/// Fewer pieces of a first bag could be plain stacking.
pub const PIECES_TO_NAME: usize = 6;
/// A spin of the player's own making may leave this many more covered cells than the book's.
const SPARE_HOLES: u32 = 2;

/// The moves that follow an empty board.
pub struct Start {
    pub steps: Vec<Step>,
    /// The same moves as if no garbage had risen, up to the first that reaches into it.
    pub moves: Vec<Placement>,
    /// The stack after each of those.
    stacks: Vec<Stack>,
}

impl Start {
    /// Returns `None` unless this piece met an empty board, in a game that rewards openers.
    pub fn at(history: &History, first: usize) -> Option<Self> {
        let state = history.at_start_of(first).state;
        if !state.board().is_empty() || !rewards_openers(&state) {
            return None;
        }
        let mut steps = Moment::steps(history, first, MAX_PIECES);
        if let Some(lost) = steps.iter().position(Step::loses) {
            steps.truncate(lost);
        }
        if let Some(last) = steps.iter().position(|step| step.clear.perfect) {
            steps.truncate(last + 1);
        }
        let mut moves = Vec::new();
        let mut stacks: Vec<Stack> = Vec::new();
        for step in &steps {
            let placement = raised(step.placement, -garbage_rows(&step.before));
            let before = stacks.last().copied().unwrap_or_default();
            let Some(stack) = before.with(placement.piece) else {
                break;
            };
            moves.push(placement);
            stacks.push(stack);
        }
        Some(Self {
            steps,
            moves,
            stacks,
        })
    }

    pub fn has_first_bag(&self, bag: &[Slot]) -> bool {
        self.likeness(bag) >= PIECES_TO_NAME || self.stacks.contains(&Stack(cells_of(bag)))
    }

    /// How many pieces of a first bag the player put in their places. With hold, one of
    /// them may wait through the second.
    pub fn likeness(&self, bag: &[Slot]) -> usize {
        let mut before = Stack::default();
        let mut count = 0;
        for (placement, &stack) in self.moves.iter().zip(&self.stacks).take(2 * BAG) {
            let cells = before.cells_of(placement.piece);
            count += usize::from(bag.iter().any(|slot| Some(slot.cells) == cells));
            before = stack;
        }
        count
    }

    /// How many of the first pieces count as a plan's.
    pub fn pieces_in(&self, plan: &Plan) -> usize {
        let followed = self.follow(plan).last().map_or(0, |end| end.stack.pieces());
        followed
            .max(self.pieces_in_same_cells(plan))
            .max(self.hits(plan).pieces)
    }

    /// The progress after each move, for as long as the moves keep to a plan.
    pub fn follow<'a>(&self, plan: &'a Plan) -> Vec<PlanProgress<'a>> {
        let mut trail = vec![PlanProgress::start(plan)];
        for (&placement, step) in self.moves.iter().zip(&self.steps) {
            let progress = trail[trail.len() - 1];
            let Some(after) = progress.after(placement, &step.before.rules().movement) else {
                break;
            };
            // Where the book leaves the place to the player, a move that covers a gap is not
            // part of the opener.
            let is_clean = !progress.is_solving()
                && step.field_after_clear().roofed_gaps() <= step.field_before().roofed_gaps();
            if progress.is_free() && after.hits == progress.hits && !is_clean {
                break;
            }
            trail.push(after);
        }
        trail
    }

    /// The pieces that fill the cells of a plan's bags, whichever piece went where.
    fn pieces_in_same_cells(&self, plan: &Plan) -> usize {
        let mut pieces = 0;
        for bags in 1..=plan.bags.len() {
            let whole = plan.cells_of(bags);
            let mut unspun = whole;
            for slot in plan.bags[bags - 1].iter().filter(|slot| slot.is_spin) {
                for cell in slot.cells {
                    unspun.0[cell.x as usize] &= !(1 << cell.y);
                }
            }
            let is_built = |stack: &Stack| is_within(&unspun, &stack.0);
            if let Some(last) = self.stacks.iter().position(is_built)
                && is_within(&self.stacks[last].0, &whole)
                && self.steps[..=last].iter().all(is_no_burn)
            {
                pieces = last + 1;
            }
        }
        pieces
    }

    /// The plan's clears that the player made in time and without waste, by whatever moves.
    fn hits(&self, plan: &Plan) -> Hits {
        let mut hits = Hits::default();
        let deadline = plan.targets.last().map_or(0, |target| target.deadline);
        if self.steps.len() <= deadline && self.steps.last().is_some_and(|s| s.clear.perfect) {
            hits.pieces = self.steps.len();
            hits.targets = plan.targets.len();
            return hits;
        }
        let clears = self.clears();
        for (index, (target, (pieces, step))) in plan.targets.iter().zip(clears).enumerate() {
            if !is_spin_of(step, target.aim) {
                break;
            }
            let garbage = garbage_rows(&step.before) as u32;
            let own_stack = step.field_after_clear().without_bottom_rows(garbage);
            if pieces <= target.deadline && own_stack.holes() <= target.holes + SPARE_HOLES {
                hits.pieces = pieces;
                hits.targets = index + 1;
            }
        }
        hits
    }

    /// The pieces up to the last spin of a signature, if the first clears are those spins, each
    /// ready as soon as the one before was made. The first is due in the second bag.
    pub fn pieces_in_signature(&self, signature: &[PlannedClear]) -> Option<usize> {
        let mut clears = self.clears();
        let mut last: Option<(usize, &Step)> = None;
        for (bag, &aim) in (2..).zip(signature) {
            let (pieces, step) = clears.next()?;
            let movement = &step.before.rules().movement;
            let was_ready = last.is_none_or(|(_, earlier)| {
                has_spin(earlier.field_after_clear(), step.clear.lines, movement)
            });
            if !is_spin_of(step, aim) || pieces > deadline_of(bag) || !was_ready {
                return None;
            }
            last = Some((pieces, step));
        }
        last.map(|(pieces, _)| pieces)
    }

    /// The steps that clear rows, each with the number of pieces up to and including it.
    fn clears(&self) -> impl Iterator<Item = (usize, &Step)> {
        let numbered = (1..).zip(&self.steps);
        numbered.filter(|(_, step)| step.clear.lines > 0)
    }

    /// Whether the player made every clear of a plan, but for any follow-up.
    pub fn finishes(&self, plan: &Plan) -> bool {
        let followed = self.follow(plan).last().map_or(0, |end| end.hits);
        let left = &plan.targets[self.hits(plan).targets.max(followed)..];
        left.iter().all(|target| target.is_follow_up)
    }
}

/// How many of a plan's targets were hit, and the pieces up to the last of them.
#[derive(Default)]
struct Hits {
    targets: usize,
    pieces: usize,
}

fn is_spin_of(step: &Step, aim: PlannedClear) -> bool {
    let lines = step.clear.lines;
    step.placement.is_t_spin() && aim == PlannedClear::Spin { lines }
}

fn is_no_burn(step: &Step) -> bool {
    step.clear.lines == 0 || step.placement.is_t_spin()
}

/// Whether spins and perfect clears are worth building for, as they are not in a race for lines.
fn rewards_openers(state: &GameState) -> bool {
    let rules = state.rules();
    rules.scores_bonuses() && rules.line_goal.is_none() && rules.hazard == Hazard::None
}

pub fn garbage_rows(state: &GameState) -> i32 {
    state.board().garbage_rows() as i32
}

pub fn raised(placement: Placement, rows: i32) -> Placement {
    Placement {
        piece: placement.piece.offset(0, rows),
        ..placement
    }
}
