//! The animation of one turn, which shows the player each rule as it acts.

use super::{Board, Turn};

/// One picture in the animation of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// The board from before the turn, drawn 1, 2 or 3 quarters of the way through it.
    Turning(Board, Turn, usize),
    /// The board has turned, and nothing has fallen yet.
    Hanging(Board),
    /// Everything above a gap has come down one more row.
    Falling(Board),
    /// What is in `before` but not in `after` is being crushed.
    Crushing { before: Board, after: Board },
}

impl Frame {
    /// How long the frame is shown, in milliseconds.
    pub fn duration(&self) -> u64 {
        match self {
            Self::Turning(..) => 35,
            Self::Hanging(_) => 160,
            Self::Falling(_) => 45,
            Self::Crushing { .. } => 280,
        }
    }
}

/// The frames that lead from `board` to `board.turned(turn)`.
pub fn frames(board: Board, turn: Turn) -> Vec<Frame> {
    let mut frames = Vec::new();
    for quarters in 1..=3 {
        frames.push(Frame::Turning(board, turn, quarters));
    }
    let rotated = board.rotated(turn);
    frames.push(Frame::Hanging(rotated));
    push_fall(&mut frames, rotated);

    let before = rotated.fallen();
    let after = before.crushed();
    if before != after {
        frames.push(Frame::Crushing { before, after });
        push_fall(&mut frames, after);
    }
    frames
}

/// Adds a frame for each row of the fall.
fn push_fall(frames: &mut Vec<Frame>, mut board: Board) {
    while board.fallen_a_row() != board {
        board = board.fallen_a_row();
        frames.push(Frame::Falling(board));
    }
}
