//! One turn as a strip of pictures, so that the rule explains itself.

use std::iter;

use super::{Board, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// So many quarters of the way round.
    Turning(Board, Turn, usize),
    /// Turned, with nothing fallen yet.
    Hanging(Board),
    Falling(Board),
    /// What is in `before` but not in `after` is being crushed.
    Crushing {
        before: Board,
        after: Board,
    },
}

impl Frame {
    /// In milliseconds.
    pub fn lasts(&self) -> u64 {
        match self {
            Self::Turning(..) => 35,
            Self::Hanging(_) => 160,
            Self::Falling(_) => 45,
            Self::Crushing { .. } => 280,
        }
    }
}

pub fn frames(board: Board, turn: Turn) -> Vec<Frame> {
    let fall = |from: Board| {
        let rows = iter::successors(Some(from), |board| {
            Some(board.fallen_a_row()).filter(|lower| lower != board)
        });
        rows.skip(1).map(Frame::Falling)
    };
    let turned = board.rotated(turn);
    let (before, after) = (turned.fallen(), turned.fallen().crushed());
    let turning = [1, 2, 3].map(|quarters| Frame::Turning(board, turn, quarters));
    let crushing = (before != after).then_some(Frame::Crushing { before, after });
    turning
        .into_iter()
        .chain([Frame::Hanging(turned)])
        .chain(fall(turned))
        .chain(crushing)
        .chain(fall(after))
        .collect()
}
