//! All the stored games together.

use jiff::tz::TimeZone;

use super::{DailyDays, Filter, Ladder, Player, Record, Selection, TopTen, by_games_played};
use crate::formats::header::Category;
use crate::formats::text::capitalised;
use crate::formats::time::Timestamp;
use crate::game::Millis;
use crate::names::Named;

/// Every stored game once, newest first, and a line for each file that could not be read.
#[derive(Clone, Debug)]
pub struct Listing {
    pub records: Vec<Record>,
    pub faults: Vec<String>,
    /// Why there are no records, if the folder itself cannot be read.
    pub folder_fault: Option<String>,
    pub last_played: Option<Category>,
    /// The game that `resume` would continue.
    pub latest_unfinished: Option<Category>,
    pub user: Player,
    /// The user's time zone, for showing dates.
    pub time_zone: TimeZone,
}

/// What a new game needs to know about the earlier ones.
#[derive(Clone, Debug, Default)]
pub struct PastGames {
    pub top_ten: TopTen,
    /// The time of each line in the best game, if it is a race to a number of lines.
    pub line_times: Vec<Millis>,
    /// The game that `resume` would continue.
    pub unfinished: Option<Record>,
    pub daily_days: DailyDays,
    /// The error, if the folder of games can't be read.
    pub fault: Option<String>,
}

impl Listing {
    /// What to tell a player who [`needs_own_name`](Self::needs_own_name).
    pub const NEEDS_OWN_NAME: &str =
        "Pick your name under Import Replays to count your imported games";

    /// The other players in imported matches, starting with the one who has the most rounds.
    pub fn rivals(&self) -> Vec<String> {
        let is_rivals = |record: &&Record| record.is_round() && !self.user.played(record);
        by_games_played(
            self.records
                .iter()
                .filter(is_rivals)
                .filter_map(Record::player),
        )
    }

    pub fn in_category(&self, category: Category) -> impl DoubleEndedIterator<Item = &Record> {
        self.records
            .iter()
            .filter(move |record| record.category() == category)
    }

    /// The games that count as the player's progress, newest first.
    pub fn own(&self) -> impl DoubleEndedIterator<Item = &Record> {
        self.records
            .iter()
            .filter(|record| self.user.played(record))
    }

    /// Applies `filter` to the user's games for which `is_wanted` holds.
    pub fn select(&self, is_wanted: &dyn Fn(&Record) -> bool, filter: &Filter) -> Selection<'_> {
        let is_candidate = |record: &Record| self.user.played(record) && is_wanted(record);
        Selection::new(&self.records, &is_candidate, filter, &self.time_zone)
    }

    /// A sentence about the first thing that could not be read, if anything could not.
    pub fn first_fault(&self) -> Option<String> {
        let skipped = || Some(format!("Skipped {}", self.faults.first()?));
        self.folder_fault.as_ref().map(capitalised).or_else(skipped)
    }

    /// Whether there are imported games, and the player has yet to say which name is theirs.
    pub fn needs_own_name(&self) -> bool {
        !self.user.has_name() && self.own().count() < self.records.len()
    }

    /// The best game in a category. If there is a tie, the earlier game wins.
    pub fn best(&self, category: Category, today: Timestamp) -> Option<&Record> {
        self.in_category(category)
            .filter(|record| record.ranking_key(today).is_some())
            .max_by_key(|record| record.ranking_key(today))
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
        Ladder::from_records(&self.records)
    }
}
