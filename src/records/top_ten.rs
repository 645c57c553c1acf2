//! The player's ten best games in a category.

use std::cmp::Reverse;

use super::{Listing, Record};
use crate::formats::header::Category;
use crate::formats::time::Timestamp;

/// The best games that have been added, best first. It never holds more than ten, so any number of
/// games can be streamed through it.
#[derive(Clone, Debug, Default)]
pub struct TopTen {
    games: Vec<(SortKey, Record)>,
}

/// What games are sorted by. Of two equal results, the earlier game is ahead.
type SortKey = (Reverse<i64>, Timestamp);

impl TopTen {
    pub const LENGTH: usize = 10;

    /// Adds a game if it is ranked and good enough, and returns its index. A daily counts only if
    /// it is the one for `today`.
    pub fn add(&mut self, record: &Record, today: Timestamp) -> Option<usize> {
        let key = (Reverse(record.ranking_key(today)?), record.header.started);
        let index = self.games.partition_point(|(other, _)| *other <= key);
        (index < Self::LENGTH).then(|| {
            self.games.truncate(Self::LENGTH - 1);
            self.games.insert(index, (key, record.clone()));
            index
        })
    }

    pub fn games(&self) -> impl ExactSizeIterator<Item = &Record> {
        self.games.iter().map(|(_, record)| record)
    }

    pub fn best(&self) -> Option<&Record> {
        self.games().next()
    }

    /// The game's place, from 1, if it is one of the ten.
    pub fn place_of(&self, record: &Record) -> Option<usize> {
        Some(self.games().position(|game| game.path == record.path)? + 1)
    }

    /// The figure of the game at `index`, which is 0 for the best.
    pub fn figure(&self, index: usize) -> Option<i64> {
        self.games().nth(index)?.figure()
    }
}

impl Listing {
    pub fn top_ten(&self, category: Category, today: Timestamp) -> TopTen {
        let mut top_ten = TopTen::default();
        for record in self.in_category(category) {
            top_ten.add(record, today);
        }
        top_ten
    }
}
