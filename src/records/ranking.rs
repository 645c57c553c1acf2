//! Which stored games count, and which of them is the best.

use super::Record;
use crate::formats::header::Game;
use crate::formats::summary::{Marks, Summary};
use crate::formats::time::Timestamp;
use crate::game::{Ranking, SeedSource, Setup, Status};
use crate::timing::Totals;
use crate::tumble::DEFAULT_SIZE;

/// Whether a game's result counts, once it has one.
pub fn is_ranked(game: &Game, marks: Marks) -> bool {
    let counts = |setup: &Setup| !setup.is_custom() && ranking(setup) != Ranking::None;
    game.setup().is_none_or(counts) && marks.is_empty()
}

impl Record {
    pub fn is_ranked(&self) -> bool {
        is_ranked(&self.header.game, self.summary.marks)
    }

    /// The figure that its category is ranked by, if it has one that counts.
    pub fn figure(&self) -> Option<i64> {
        let Summary { status, totals, .. } = self.summary;
        let Totals {
            score,
            time,
            combo,
            pieces,
            ..
        } = totals;
        let figure = match &self.header.game {
            Game::Tumble(_) if status != Status::Won => return None,
            Game::Tumble(deal) => i64::from(pieces) - deal.par.turns.len() as i64,
            Game::Solo(setup) | Game::Round { setup, .. } => match ranking(setup) {
                Ranking::Fastest if status != Status::Won => return None,
                Ranking::Fastest | Ranking::Longest => time as i64,
                Ranking::Combo => combo.into(),
                Ranking::Score | Ranking::None => score as i64,
            },
        };
        (self.is_finished() && self.is_ranked()).then_some(figure)
    }

    /// The number that ranked games are sorted by, where higher is better. Only today's dailies
    /// have one, and only Tumble puzzles of the usual size.
    pub fn ranking_key(&self, today: Timestamp) -> Option<i64> {
        match &self.header.game {
            Game::Tumble(deal) if deal.board.size() != DEFAULT_SIZE => None,
            Game::Solo(setup) if is_for_another_day(setup, today) => None,
            Game::Tumble(_) => Some(-self.figure()?),
            Game::Solo(setup) if ranking(setup) == Ranking::Fastest => Some(-self.figure()?),
            Game::Solo(_) | Game::Round { .. } => self.figure(),
        }
    }
}

pub(super) fn ranking(setup: &Setup) -> Ranking {
    setup.mode.traits().ranking
}

fn is_for_another_day(setup: &Setup, today: Timestamp) -> bool {
    setup.mode.traits().seed_source == SeedSource::Date && setup.seed != today.day()
}
