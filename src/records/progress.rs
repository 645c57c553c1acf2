//! What the player has achieved over many games: the daily's streak, and the bots beaten.

use std::collections::BTreeSet;

use super::Record;
use super::record::bot_level;
use crate::formats::time::Timestamp;
use crate::game::Status;
use crate::versus::Level;

/// The days, in UTC, on which the player finished the daily.
#[derive(Clone, Debug, Default)]
pub struct DailyDays(BTreeSet<u64>);

impl DailyDays {
    /// Adds the game's day, if it is that day's daily and was played to its end.
    pub fn add(&mut self, record: &Record) {
        if record.is_daily() && record.is_finished() {
            self.0.insert(record.header.started.day_count());
        }
    }

    /// The days in a row up to today. A streak that ended yesterday can still go on, so it counts.
    pub fn streak(&self, today: Timestamp) -> usize {
        let today = today.day_count();
        let last = if self.0.contains(&today) {
            today
        } else {
            today.saturating_sub(1)
        };
        (0..=last)
            .rev()
            .take_while(|day| self.0.contains(day))
            .count()
    }
}

impl Record {
    /// The level of the built-in bot that it is a win over, under the standard rules.
    fn beaten_level(&self) -> Option<Level> {
        let is_standard = !self.header.game.setup()?.is_custom();
        bot_level(&self.header).filter(|_| is_standard && self.summary.status == Status::Won)
    }
}

/// The levels of the built-in bot that the player has won a round against.
#[derive(Clone, Debug, Default)]
pub struct Ladder {
    beaten: Vec<Level>,
}

impl Ladder {
    pub(super) fn from_records(records: &[Record]) -> Self {
        let wins: Vec<_> = records.iter().filter_map(Record::beaten_level).collect();
        Self {
            beaten: Level::all().filter(|level| wins.contains(level)).collect(),
        }
    }

    pub fn has_beaten(&self, level: Level) -> bool {
        self.beaten.contains(&level)
    }

    /// The beaten levels, from the weakest.
    pub fn beaten(&self) -> impl Iterator<Item = Level> {
        self.beaten.iter().copied()
    }

    /// The beaten levels, as the numbers that players know them by.
    pub fn beaten_numbers(&self) -> Vec<u32> {
        let numbered = (1..).zip(Level::all());
        numbered
            .filter(|&(_, level)| self.has_beaten(level))
            .map(|(number, _)| number)
            .collect()
    }

    /// The level after the highest that is beaten, or the top one once that is.
    pub fn next_level(&self) -> Level {
        match self.beaten().last() {
            Some(level) => level.next().unwrap_or(level),
            None => Level::WEAKEST,
        }
    }
}
