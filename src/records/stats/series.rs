//! One measure of play over many games, and whether it is improving.

use serde::Serialize;

use crate::formats::text::counted;
use crate::formats::time::{Timestamp, minutes, tenths};
use crate::game::Millis;
use crate::names::{by_name, named};

/// A trend compares at most so many of the latest games with as many before them.
const MAX_TREND_GAMES: usize = 10;
/// With fewer games than this on each side, a difference is mostly luck.
const MIN_TREND_GAMES: usize = 3;
/// A change by a smaller share than this is no change.
const MIN_CHANGE: f64 = 0.02;

named! {
    /// What a chart shows. The names are those in JSON.
    pub enum Metric {
        Speed = "pieces_a_second",
        Finesse = "finesse",
        Result = "result",
        Accuracy = "accuracy",
        Keys = "keys_a_piece",
    }
}

/// How a metric's values are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// With two decimal places.
    Rate,
    Percent,
    Seconds,
    Count,
}

impl Unit {
    /// The least difference that [`Self::label`] shows.
    pub fn resolution(self) -> f64 {
        match self {
            Self::Rate => 0.01,
            Self::Percent | Self::Seconds | Self::Count => 1.0,
        }
    }

    /// A round value, for an axis.
    pub fn label(self, value: f64) -> String {
        match self {
            Self::Rate => format!("{value:.2}"),
            Self::Percent => format!("{value:.0}%"),
            Self::Seconds => minutes((value * 1000.0) as Millis),
            Self::Count => format!("{value:.0}"),
        }
    }

    /// A mean, which may need more digits than a label.
    fn mean(self, value: f64) -> String {
        match self {
            Self::Seconds => tenths((value * 1000.0) as Millis),
            Self::Count if value < 100.0 => format!("{value:.1}"),
            _ => self.label(value),
        }
    }
}

/// Which way a metric goes as the player improves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Better {
    Higher,
    Lower,
}

/// One game's value.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub started: Timestamp,
    pub value: f64,
}

/// A metric's values.
#[derive(Clone, Debug)]
pub struct Series {
    pub metric: Metric,
    pub unit: Unit,
    pub better: Better,
    /// Oldest first.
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
    /// On each side.
    pub games: usize,
    pub latest: f64,
    pub before: f64,
    #[serde(with = "by_name")]
    pub direction: Direction,
}

impl Series {
    /// What to write above its chart.
    pub fn title(&self) -> &'static str {
        match self.metric {
            Metric::Speed => "Speed: pieces a second",
            Metric::Finesse => "Finesse: no wasted keys",
            Metric::Result => "Ranked results",
            Metric::Accuracy => "Accuracy in reviews",
            Metric::Keys => "Keys a piece",
        }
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
            || self.unit.mean(latest) == self.unit.mean(before);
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
        let Some(trend) = self.trend() else {
            return "Too early to tell";
        };
        let [improving, steady, declining] = match self.metric {
            Metric::Speed => ["Getting faster", "Speed is steady", "Slower lately"],
            Metric::Finesse => [
                "Getting more accurate",
                "Finesse is steady",
                "Less accurate lately",
            ],
            Metric::Result => ["Getting better", "Results are steady", "Weaker lately"],
            Metric::Accuracy => [
                "Choosing better moves",
                "Accuracy is steady",
                "Weaker moves lately",
            ],
            Metric::Keys => ["Using fewer keys", "Keys are steady", "More keys lately"],
        };
        match trend.direction {
            Direction::Improving => improving,
            Direction::Steady => steady,
            Direction::Declining => declining,
        }
    }

    /// The figures behind the verdict, or what it would take to have one.
    pub fn evidence(&self) -> String {
        let Some(trend) = self.trend() else {
            let missing = 2 * MIN_TREND_GAMES - self.samples.len();
            let noun = match self.metric {
                Metric::Accuracy => "more review",
                _ => "more game",
            };
            return format!("{} will show it", counted(missing as u64, noun));
        };
        let latest = self.unit.mean(trend.latest);
        let before = self.unit.mean(trend.before);
        format!("last {} games {latest}, before {before}", trend.games)
    }
}

/// Of at least one sample.
pub(super) fn mean(samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| sample.value).sum::<f64>() / samples.len() as f64
}
