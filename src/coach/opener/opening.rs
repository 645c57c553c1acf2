//! Which opener a game starts with, and how long the player kept to it.

use super::book::{Aim, Opener};
use super::finish::Hand;
use super::picture::is_within;
use super::plan::{BAG, Plan};
use super::progress::{Progress, Stack, is_t_spin};
use crate::coach::{Moment, Step};
use crate::engine::Placement;
use crate::game::{GameState, Hazard, Scoring, update};
use crate::timing::History;

/// No opener takes more pieces.
const MAX_PIECES: usize = 4 * BAG;
/// Fewer pieces of a first bag could be plain stacking.
const PIECES_TO_NAME: usize = 6;
/// A spin of the player's own making may leave so many more covered cells than the book's.
const SPARE_HOLES: u32 = 2;

/// The opener of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// As players write it.
    pub name: &'static str,
    pub is_mirrored: bool,
    /// How many of the first pieces are in the book.
    pub pieces: usize,
    pub departure: Option<Departure>,
}

/// Where the player left an opener before it was finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Departure {
    /// From 0.
    pub piece: usize,
    /// What the book would have done, if the pieces at hand allowed it to go on.
    pub book_move: Option<Placement>,
}

impl Opening {
    pub fn of(history: &History) -> Option<Self> {
        let start = Start::at(history, 0)?;
        let found = start.recognise()?;
        Some(Self {
            name: found.name,
            is_mirrored: found.plans[0].is_mirrored,
            pieces: found.pieces,
            departure: start.departure(&found),
        })
    }

    /// The opener that a piece is a book move of, at the start or after a perfect clear.
    pub fn name_at(history: &History, piece: usize) -> Option<&'static str> {
        let first = last_empty_board(history, piece)?;
        let found = Start::at(history, first)?.recognise()?;
        (piece < first + found.pieces).then_some(found.name)
    }
}

/// The latest piece, up to this one and within an opener's length, that met an empty board.
fn last_empty_board(history: &History, piece: usize) -> Option<usize> {
    let earliest = (piece + 1).saturating_sub(MAX_PIECES);
    let mut state = history.after(history.start_of(earliest)).state;
    let mut found = None;
    for earlier in earliest..=piece {
        if state.board().is_empty() {
            found = Some(earlier);
        }
        let events = history.events_of(earlier).iter();
        state = events.map(|timed| timed.event).fold(state, update);
    }
    found
}

/// The moves that follow an empty board.
struct Start {
    steps: Vec<Step>,
    /// The same moves as if no garbage had risen, up to the first that reaches into it.
    moves: Vec<Placement>,
    /// The stack after each of those.
    stacks: Vec<Stack>,
}

/// An opener that a start has, in one of its two mirror images.
struct Found {
    name: &'static str,
    plans: Vec<Plan>,
    /// The pieces that are in the book.
    pieces: usize,
}

impl Start {
    fn at(history: &History, first: usize) -> Option<Self> {
        let state = history.after(history.start_of(first)).state;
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

    /// The opener whose first bag is most like the player's, and then the one that goes furthest.
    fn recognise(&self) -> Option<Found> {
        let mut candidates = Vec::new();
        for opener in Opener::all() {
            let mut plans = opener.plans();
            plans.retain(|plan| self.has_first_bag(plan));
            let (mirrored, plain) = plans.into_iter().partition(|plan| plan.is_mirrored);
            for plans in [mirrored, plain] {
                let plans: Vec<Plan> = plans;
                let likeness = plans.iter().map(|plan| self.likeness(plan)).max();
                let pieces = plans.iter().map(|plan| self.pieces_in(plan)).max();
                if let Some(pieces) = pieces.filter(|&pieces| pieces >= PIECES_TO_NAME) {
                    let found = Found {
                        name: opener.name,
                        plans,
                        pieces,
                    };
                    candidates.push(((likeness, pieces), found));
                }
            }
        }
        let best = candidates.into_iter().max_by_key(|(rank, _)| *rank);
        best.map(|(_, found)| found)
    }

    fn has_first_bag(&self, plan: &Plan) -> bool {
        self.likeness(plan) >= PIECES_TO_NAME || self.stacks.contains(&Stack(plan.cells_of(1)))
    }

    /// How many pieces of a plan's first bag the player put in their places. With hold, one of
    /// them may come after a piece of the second.
    fn likeness(&self, plan: &Plan) -> usize {
        let mut before = Stack::default();
        let mut count = 0;
        for (placement, &stack) in self.moves.iter().zip(&self.stacks).take(BAG + 1) {
            let cells = before.cells_of(placement.piece);
            count += usize::from(plan.bags[0].iter().any(|slot| Some(slot.cells) == cells));
            before = stack;
        }
        count
    }

    /// How many of the first pieces count as a plan's.
    fn pieces_in(&self, plan: &Plan) -> usize {
        let followed = self.follow(plan).last().map_or(0, |end| end.stack.pieces());
        followed
            .max(self.pieces_in_same_cells(plan))
            .max(self.hits(plan).pieces)
    }

    /// The progress after each move, for as long as the moves keep to a plan.
    fn follow<'a>(&self, plan: &'a Plan) -> Vec<Progress<'a>> {
        let mut trail = vec![Progress::start(plan)];
        for (&placement, step) in self.moves.iter().zip(&self.steps) {
            let progress = trail[trail.len() - 1];
            let Some(after) = progress.after(placement, &step.before.rules().movement) else {
                break;
            };
            // Where the book leaves the choice to the player, it vouches only for a clean wait.
            let waits_for_spin = progress
                .target()
                .is_some_and(|t| t.aim != Aim::PerfectClear);
            let is_clean = waits_for_spin && step.new_holes() == 0;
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
        let clears = (1..).zip(&self.steps).filter(|(_, s)| s.clear.lines > 0);
        for (index, (target, (pieces, step))) in plan.targets.iter().zip(clears).enumerate() {
            let lines = step.clear.lines;
            if pieces > target.deadline
                || !is_t_spin(step.placement)
                || target.aim != (Aim::Spin { lines })
            {
                break;
            }
            let garbage = garbage_rows(&step.before) as u32;
            let own_stack = step.field_after_clear().without_bottom_rows(garbage);
            if own_stack.holes() <= target.holes + SPARE_HOLES {
                hits.pieces = pieces;
                hits.targets = index + 1;
            }
        }
        hits
    }

    fn departure(&self, found: &Found) -> Option<Departure> {
        let is_finished = |plan: &Plan| {
            let followed = self.follow(plan).last().map_or(0, |end| end.hits);
            let left = &plan.targets[self.hits(plan).targets.max(followed)..];
            left.iter().all(|target| target.is_follow_up)
        };
        if found.plans.iter().any(is_finished) {
            return None;
        }
        let mut ways: Vec<_> = (found.plans.iter())
            .filter_map(|plan| self.follow(plan).get(found.pieces).copied())
            .collect();
        let mut piece = found.pieces;
        // The way to a perfect clear is left only by the move that rules it out.
        loop {
            let step = self.steps.get(piece)?;
            let hand = Hand::visible(&step.before);
            let book_move = ways
                .iter()
                .find_map(|&way| hand.line(way)?.first().copied());
            let is_left_to_luck = |way: &Progress| {
                way.is_free() && way.target().is_some_and(|t| t.aim == Aim::PerfectClear)
            };
            if ways.iter().any(is_left_to_luck) {
                let movement = &step.before.rules().movement;
                let next = Hand::visible(&step.after);
                let played = self.moves.get(piece);
                ways = (ways.iter())
                    .filter_map(|way| way.after(*played?, movement))
                    .filter(|&way| is_left_to_luck(&way) && next.line(way).is_some())
                    .collect();
                if !ways.is_empty() {
                    piece += 1;
                    continue;
                }
                book_move?;
            }
            let garbage = garbage_rows(&step.before);
            return Some(Departure {
                piece,
                book_move: book_move.map(|placement| raised(placement, garbage)),
            });
        }
    }
}

/// How many of a plan's targets were hit, and the pieces up to the last of them.
#[derive(Default)]
struct Hits {
    targets: usize,
    pieces: usize,
}

fn is_no_burn(step: &Step) -> bool {
    step.clear.lines == 0 || is_t_spin(step.placement)
}

/// Whether spins and perfect clears are worth building for, as they are not in a race for lines.
fn rewards_openers(state: &GameState) -> bool {
    let rules = state.rules();
    rules.scoring == Scoring::Modern && rules.line_goal.is_none() && rules.hazard == Hazard::None
}

fn garbage_rows(state: &GameState) -> i32 {
    state.board().garbage_rows() as i32
}

fn raised(placement: Placement, rows: i32) -> Placement {
    Placement {
        piece: placement.piece.offset(0, rows),
        ..placement
    }
}
