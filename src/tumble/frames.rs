//! One turn as a strip of pictures, so that the rule explains itself.

use std::iter;

use super::{Tray, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// So many quarters of the way round.
    Turning(Tray, Turn, usize),
    /// Turned, with nothing fallen yet.
    Hanging(Tray),
    Falling(Tray),
    /// What is in `before` but not in `after` is being crushed.
    Crushing {
        before: Tray,
        after: Tray,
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

pub fn frames(tray: Tray, turn: Turn) -> Vec<Frame> {
    let fall = |from: Tray| {
        let rows = iter::successors(Some(from), |tray| {
            Some(tray.fallen_a_row()).filter(|lower| lower != tray)
        });
        rows.skip(1).map(Frame::Falling)
    };
    let turned = tray.rotated(turn);
    let (before, after) = (turned.fallen(), turned.fallen().crushed());
    let turning = [1, 2, 3].map(|quarters| Frame::Turning(tray, turn, quarters));
    let crushing = (before != after).then_some(Frame::Crushing { before, after });
    turning
        .into_iter()
        .chain([Frame::Hanging(turned)])
        .chain(fall(turned))
        .chain(crushing)
        .chain(fall(after))
        .collect()
}
