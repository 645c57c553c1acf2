//! Finds short solutions with a beam search.
//!
//! Which deals are kept depends on [`BEAM_WIDTH`], [`MAX_TURNS_WITHOUT_PROGRESS`], [`evaluate`]
//! and the order of tied boards, so a change to any of them alters seeded deals.

use super::board::COLOURS;
use super::{Board, Turn};
use crate::cancel::CancelToken;
use crate::fingerprint::FingerprintSet;

/// The number of boards that are kept after each turn.
const BEAM_WIDTH: usize = 6_000;
/// A search that has discarded boards gives up after this many turns without a better board.
const MAX_TURNS_WITHOUT_PROGRESS: usize = 40;

/// Turns that remove every block from a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub turns: Vec<Turn>,
    /// Whether the search left nothing out, so that no shorter solution exists.
    pub is_shortest: bool,
}

impl Solution {
    /// The turns as one word, such as `rrlr`.
    pub fn word(&self) -> String {
        self.turns.iter().map(|turn| turn.letter()).collect()
    }
}

/// Why the search found no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("this board has no solution, however you turn it")]
    Impossible,
    #[error("no solution was found for this board, though one may exist")]
    GaveUp,
}

/// Scores a board, and lower is better. A crusher removes at most one block a turn, so the
/// commonest colour decides how many turns are left. Squaring the counts favours boards whose
/// colours run out together.
fn evaluate(blocks_by_colour: [u32; COLOURS]) -> u32 {
    blocks_by_colour
        .iter()
        .map(|count| count * (count + 4))
        .sum()
}

/// Where a board came from: its index among the children of the layer before.
///
/// Each parent has two children, in the order of [`Turn::BOTH`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Origin(u32);

impl Origin {
    fn index(self) -> usize {
        self.0 as usize
    }

    /// The parent's index in its layer.
    fn parent(self) -> usize {
        self.index() / Turn::BOTH.len()
    }

    fn turn(self) -> Turn {
        Turn::BOTH[self.index() % Turn::BOTH.len()]
    }
}

/// A new board that competes for a place in the beam. The best sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    evaluation: u32,
    origin: Origin,
}

/// A short solution, though not always the shortest. It gives up if it is cancelled.
///
/// It searches breadth first, and after each turn keeps the boards with the lowest evaluation.
pub fn solve(start: Board, cancel: &CancelToken) -> Result<Solution, Unsolved> {
    let mut seen = FingerprintSet::from_iter([start.fingerprint()]);
    let mut boards = vec![start];
    // For each turn so far, the origin of each board that was kept.
    let mut layers: Vec<Vec<Origin>> = Vec::new();
    let mut is_exhaustive = true;
    let mut best_so_far = u32::MAX;
    let mut last_progress = 0;
    while let Some(best_board) = boards.first() {
        if best_board.is_solved() {
            return Ok(Solution {
                turns: trace_back(&layers),
                is_shortest: is_exhaustive,
            });
        }
        if cancel.is_cancelled() {
            return Err(Unsolved::GaveUp);
        }
        let children = children(&boards);
        let mut candidates = rank_unseen(&children, &mut seen);
        let best = candidates
            .first()
            .map_or(u32::MAX, |first| first.evaluation);
        // Boards that are discarded in the turn that solves it could not have solved it sooner.
        if candidates.len() > BEAM_WIDTH && best != 0 {
            is_exhaustive = false;
        }
        candidates.truncate(BEAM_WIDTH);

        if best < best_so_far {
            best_so_far = best;
            last_progress = layers.len();
        } else if !is_exhaustive && layers.len() > last_progress + MAX_TURNS_WITHOUT_PROGRESS {
            break;
        }
        let layer: Vec<_> = candidates.iter().map(|kept| kept.origin).collect();
        boards = layer
            .iter()
            .map(|origin| children[origin.index()])
            .collect();
        layers.push(layer);
    }
    if is_exhaustive {
        Err(Unsolved::Impossible)
    } else {
        Err(Unsolved::GaveUp)
    }
}

/// Each board after each of the two turns.
fn children(boards: &[Board]) -> Vec<Board> {
    let mut children = Vec::with_capacity(Turn::BOTH.len() * boards.len());
    for board in boards {
        children.push(board.turned(Turn::Left));
        children.push(board.turned(Turn::Right));
    }
    children
}

/// The children that are not yet in `seen`, best first. They are added to it.
fn rank_unseen(children: &[Board], seen: &mut FingerprintSet) -> Vec<Candidate> {
    let mut candidates = Vec::with_capacity(children.len());
    for (index, board) in (0..).zip(children) {
        if seen.insert(board.fingerprint()) {
            candidates.push(Candidate {
                evaluation: evaluate(board.blocks_by_colour()),
                origin: Origin(index),
            });
        }
    }
    candidates.sort_unstable();
    candidates
}

/// The turns that led to the first board of the last layer.
fn trace_back(layers: &[Vec<Origin>]) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut index = 0;
    for layer in layers.iter().rev() {
        let origin = layer[index];
        turns.push(origin.turn());
        index = origin.parent();
    }
    turns.reverse();
    turns
}
