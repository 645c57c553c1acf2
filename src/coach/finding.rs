//! The coach's verdict on one move. It is all data, and is put into words only when it is shown.

use serde::{Deserialize, Serialize};

use super::{Grade, Habit, cache};
use crate::engine::Placement;

/// The loss at which a move's accuracy is 50.
const HALF_ACCURACY_LOSS: f64 = 200.0;

/// How one move compares with the coach's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    #[serde(with = "cache::placement")]
    pub played: Placement,
    /// The coach's move, or `played` if that is as good.
    #[serde(with = "cache::placement")]
    pub best: Placement,
    /// How much worse the move is than the best one, where 100 is about a row of attack.
    pub loss: i32,
    pub reason: Reason,
}

/// Why a move got its grade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Sound,
    Opener,
    PerfectClear,
    /// No move would have saved the game.
    Hopeless,
    /// The move only lost because of garbage that came too late to be seen.
    Ambushed,
    Worse(Finding),
}

/// What is wrong with a criticised move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// `None` if no habit fits.
    #[serde(with = "cache::habit")]
    pub habit: Option<Habit>,
    /// The best line that starts with the player's move. [`Step::along`](super::Step::along) plays it.
    #[serde(with = "cache::line")]
    pub own_line: Vec<Placement>,
    /// The line that starts with the coach's move.
    #[serde(with = "cache::line")]
    pub line: Vec<Placement>,
}

impl Judgement {
    /// The verdict on a move that is at least as good as the coach's.
    pub fn sound(played: Placement, reason: Reason) -> Self {
        Self {
            played,
            best: played,
            loss: 0,
            reason,
        }
    }

    pub fn grade(&self) -> Grade {
        Grade::from_loss(self.loss)
    }

    /// 100 for the best move, falling towards 0 as the loss grows.
    pub fn accuracy(&self) -> f64 {
        let ratio = f64::from(self.loss) / HALF_ACCURACY_LOSS;
        100.0 / (1.0 + ratio * ratio)
    }

    pub fn finding(&self) -> Option<&Finding> {
        match &self.reason {
            Reason::Worse(finding) => Some(finding),
            _ => None,
        }
    }

    pub fn habit(&self) -> Option<Habit> {
        self.finding()?.habit
    }

    /// The sentence for a move that needs no correction.
    pub(super) fn remark(&self) -> &'static str {
        match self.reason {
            Reason::Opener => "This is part of a well-known opener.",
            Reason::PerfectClear => "This leads to a perfect clear.",
            Reason::Hopeless => "By now, no move could have saved the game.",
            Reason::Ambushed => "Garbage arrived too late for you to react.",
            _ if self.loss == 0 => "This is as good as the coach's move.",
            _ => "This is nearly as good as the coach's move.",
        }
    }
}
