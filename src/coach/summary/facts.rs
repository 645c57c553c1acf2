//! What a game's events say of it, with no search.

use super::death::{Death, Ending};
use crate::coach::{Opening, Review};
use crate::game::{Hazard, Status};
use crate::timing::{Figures, History};

/// The facts of one game that a summary uses.
#[derive(Clone, Debug)]
pub struct GameFacts {
    pub status: Status,
    pub figures: Figures,
    pub opening: Option<Opening>,
    /// `None` unless it was lost, and in combo, which always ends one way.
    pub(super) ending: Option<Ending>,
}

impl GameFacts {
    /// `status` is as it was stored, since the winner of a close round may have topped out too.
    pub fn of(history: &History, status: Status, opponent: Option<&History>) -> Self {
        let is_combo = history.state().rules().hazard == Hazard::FourWide;
        Self {
            status,
            figures: *history.figures(),
            opening: Opening::of(history),
            ending: (status == Status::Lost && !is_combo).then(|| Ending::of(history, opponent)),
        }
    }

    /// What ended it, if it was lost. The review can only blame a move.
    pub fn death(&self, review: &Review) -> Option<Death> {
        Some(Death::of(self.ending?, review))
    }
}
