//! Which stored games count, and which of them is the best.

use super::{Listing, Record};
use crate::formats::header::{Category, Game};
use crate::formats::summary::Summary;
use crate::formats::time::Timestamp;
use crate::game::{Ranking, SeedSource, Setup, Status};
use crate::tumble::DEFAULT_SIZE;

impl Record {
    /// Whether its result counts, once it has one.
    pub fn is_ranked(&self) -> bool {
        let is_ranked = |setup: &Setup| !setup.is_custom() && ranking(setup) != Ranking::None;
        self.header.game.setup().is_none_or(is_ranked) && self.summary.marks.is_empty()
    }

    /// The figure that its category is ranked by, if it has one that counts.
    pub fn figure(&self) -> Option<i64> {
        let Summary {
            status,
            score,
            time,
            combo,
            pieces,
            ..
        } = self.summary;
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

    /// Higher is better. Dailies compete only within a day, and Tumble at its usual size.
    pub fn merit(&self, today: Timestamp) -> Option<i64> {
        match &self.header.game {
            Game::Tumble(deal) if deal.board.size() != DEFAULT_SIZE => None,
            Game::Solo(setup) if is_for_another_day(setup, today) => None,
            Game::Tumble(_) => Some(-self.figure()?),
            Game::Solo(setup) if ranking(setup) == Ranking::Fastest => Some(-self.figure()?),
            Game::Solo(_) | Game::Round { .. } => self.figure(),
        }
    }
}

impl Listing {
    /// Of equal games, the first to be played.
    pub fn best(&self, category: Category, today: Timestamp) -> Option<&Record> {
        self.of(category)
            .filter(|record| record.merit(today).is_some())
            .max_by_key(|record| record.merit(today))
    }
}

pub(super) fn ranking(setup: &Setup) -> Ranking {
    setup.mode.traits().ranking
}

fn is_for_another_day(setup: &Setup, today: Timestamp) -> bool {
    setup.mode.traits().seed_source == SeedSource::Date && setup.seed != today.day()
}
