//! All the stored games together.

use jiff::tz::TimeZone;

use super::{DailyDays, Ladder, Record, TopTen, by_games_played};
use crate::formats::header::Category;
use crate::formats::time::Timestamp;
use crate::game::Millis;
use crate::names::Named;

/// Every stored game, newest first, and a line for each file that could not be read.
#[derive(Clone, Debug)]
pub struct Listing {
    pub records: Vec<Record>,
    pub faults: Vec<String>,
    /// Why there are no records, if the folder itself cannot be read.
    pub folder_fault: Option<String>,
    pub last_played: Option<Category>,
    /// What `resume` would go on with.
    pub latest_unfinished: Option<Category>,
    /// The player's name in imported games, if there are any and they have said it.
    pub own_name: Option<String>,
    /// The player's own, in which dates are shown.
    pub time_zone: TimeZone,
}

/// What a new game wants to know of the old ones.
#[derive(Clone, Debug, Default)]
pub struct PastGames {
    pub best: Option<Record>,
    pub top_ten: TopTen,
    /// The time of each line in the best game, if it is a race to a number of lines.
    pub line_times: Vec<Millis>,
    /// What `resume` would go on with.
    pub unfinished: Option<Record>,
    pub daily_days: DailyDays,
}

impl Listing {
    /// What to tell a player who [`needs_own_name`](Self::needs_own_name).
    pub const NEEDS_OWN_NAME: &str = "Imported games count once you pick your name in Import";

    /// The other players in imported matches, from the one with the most rounds.
    pub fn rivals(&self) -> Vec<String> {
        let is_rivals =
            |record: &&Record| record.is_round() && !record.is_own(self.own_name.as_deref());
        by_games_played(
            self.records
                .iter()
                .filter(is_rivals)
                .filter_map(Record::player),
        )
    }

    pub fn of(&self, category: Category) -> impl DoubleEndedIterator<Item = &Record> {
        self.records
            .iter()
            .filter(move |record| record.category() == category)
    }

    /// The games that count as the player's progress, newest first.
    pub fn own(&self) -> impl DoubleEndedIterator<Item = &Record> {
        self.records
            .iter()
            .filter(|record| record.is_own(self.own_name.as_deref()))
    }

    /// Whether there are imported games, and the player has yet to say which name is theirs.
    pub fn needs_own_name(&self) -> bool {
        self.own_name.is_none() && self.own().count() < self.records.len()
    }

    /// Of equal games, the first to be played.
    pub fn best(&self, category: Category, today: Timestamp) -> Option<&Record> {
        self.of(category)
            .filter(|record| record.merit(today).is_some())
            .max_by_key(|record| record.merit(today))
    }

    /// The best game of each category that has one.
    pub fn bests(&self, today: Timestamp) -> impl Iterator<Item = &Record> {
        Category::ALL
            .iter()
            .filter_map(move |&category| self.best(category, today))
    }

    pub fn daily_streak(&self, today: Timestamp) -> usize {
        let mut days = DailyDays::default();
        for record in &self.records {
            days.add(record);
        }
        days.streak(today)
    }

    pub fn ladder(&self) -> Ladder {
        Ladder::of(&self.records)
    }
}
