//! One measure of play over many games, and whether it is improving.

use serde::Serialize;

use crate::formats::text::capitalised;
use crate::formats::time::Timestamp;
use crate::names::{Named, by_name, named};
use crate::records::statistic::{KEYS, PPS, Statistic};
use crate::versus::Rank;

/// A trend compares at most this many of the latest games with as many before them.
const MAX_TREND_GAMES: usize = 10;
/// With fewer games than this on each side, a difference is mostly luck.
const MIN_TREND_GAMES: usize = 3;
/// A change by a smaller share than this is no change.
const MIN_CHANGE: f64 = 0.02;

/// Which way a statistic goes as the player improves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Better {
    Higher,
    Lower,
}

/// One game's value, or one match's.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub started: Timestamp,
    pub value: f64,
}

/// A statistic's values.
#[derive(Clone, Debug)]
pub struct Series {
    pub statistic: Statistic,
    /// Whether each sample is a whole match, and can be compared with the ranks.
    pub is_by_match: bool,
    pub better: Better,
    /// The samples, starting with the oldest.
    pub samples: Vec<Sample>,
}

named! {
    /// How the latest games compare with those before.
    pub enum Direction {
        Improving = "improving",
        Steady = "steady",
        Declining = "declining",
    }
}

/// The mean of the latest games, and of as many before them.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Trend {
    /// How many games each of the two means covers.
    pub games: usize,
    pub latest: f64,
    pub before: f64,
    #[serde(with = "by_name")]
    pub direction: Direction,
}

impl Series {
    pub(super) fn new(statistic: Statistic, samples: Vec<Sample>) -> Self {
        let is_lower = statistic.key == KEYS.key;
        Self {
            statistic,
            is_by_match: false,
            better: if is_lower {
                Better::Lower
            } else {
                Better::Higher
            },
            samples,
        }
    }

    /// The series' name in JSON. The chart of speed has a longer name there than a report's stat
    /// does.
    pub fn key(&self) -> &'static str {
        match self.statistic.key {
            key if key == PPS.key => "pieces_a_second",
            key => key,
        }
    }

    /// Puts a number of samples into words, such as "3 matches".
    pub fn count(&self, samples: usize, adjective: &str) -> String {
        let nouns = if self.is_by_match {
            ["match", "matches"]
        } else {
            ["game", "games"]
        };
        format!("{samples} {adjective}{}", nouns[usize::from(samples != 1)])
    }

    /// Each rank with its median, if the series can be compared with the ranks.
    pub fn ranks(&self) -> impl Iterator<Item = (Rank, f64)> {
        let ranks = Rank::ALL.iter().filter(|_| self.is_by_match);
        ranks.filter_map(|&rank| Some((rank, self.statistic.median(rank)?)))
    }

    /// What to write above its chart.
    pub fn title(&self) -> String {
        capitalised(self.statistic.name)
    }

    /// `None` if there are too few games.
    pub fn trend(&self) -> Option<Trend> {
        let games = (self.samples.len() / 2).min(MAX_TREND_GAMES);
        if games < MIN_TREND_GAMES {
            return None;
        }
        let mut groups = self.samples.rchunks(games).map(mean);
        let latest = groups.next()?;
        let before = groups.next()?;
        let is_steady = (latest - before).abs() <= MIN_CHANGE * before.abs()
            || self.statistic.unit.mean(latest) == self.statistic.unit.mean(before);
        let direction = if is_steady {
            Direction::Steady
        } else if (latest > before) == (self.better == Better::Higher) {
            Direction::Improving
        } else {
            Direction::Declining
        };
        Some(Trend {
            games,
            latest,
            before,
            direction,
        })
    }

    /// The trend in a few plain words.
    pub fn verdict(&self) -> &'static str {
        match self.trend().map(|trend| trend.direction) {
            None => "Too early to tell",
            Some(Direction::Improving) => "Getting better",
            Some(Direction::Steady) => "Holding steady",
            Some(Direction::Declining) => "Slipping lately",
        }
    }

    /// The figures behind the verdict, or what it would take to have one.
    pub fn evidence(&self) -> String {
        let Some(trend) = self.trend() else {
            let missing = 2 * MIN_TREND_GAMES - self.samples.len();
            return format!("{} will show it", self.count(missing, "more "));
        };
        let latest = self.statistic.unit.mean(trend.latest);
        let before = self.statistic.unit.mean(trend.before);
        format!(
            "last {}: {latest} (was {before})",
            self.count(trend.games, "")
        )
    }
}

/// `samples` must not be empty.
pub(super) fn mean(samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| sample.value).sum::<f64>() / samples.len() as f64
}
