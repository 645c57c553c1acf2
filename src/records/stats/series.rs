//! One measure of play over many games, and whether it is improving.

use serde::Serialize;

use crate::formats::time::{Timestamp, minutes, tenths};
use crate::game::Millis;
use crate::names::{Named, by_name, named};
use crate::versus::Rank;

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
        Apm = "apm",
        Vs = "vs",
        AttackPerPiece = "attack_a_piece",
        Digging = "digging",
        Wins = "wins",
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

/// One game's value, or one match's.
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
    pub(super) fn new(metric: Metric, samples: Vec<Sample>) -> Self {
        let unit = match metric {
            Metric::Speed | Metric::Keys | Metric::AttackPerPiece | Metric::Digging => Unit::Rate,
            Metric::Finesse | Metric::Accuracy | Metric::Wins => Unit::Percent,
            Metric::Result | Metric::Apm | Metric::Vs => Unit::Count,
        };
        let better = if metric == Metric::Keys {
            Better::Lower
        } else {
            Better::Higher
        };
        Self {
            metric,
            unit,
            better,
            samples,
        }
    }

    /// So many samples in words, such as "3 matches".
    pub fn count(&self, samples: usize, adjective: &str) -> String {
        let (one, several) = match self.metric {
            Metric::Apm | Metric::Vs | Metric::AttackPerPiece | Metric::Digging | Metric::Wins => {
                ("match", "matches")
            }
            Metric::Accuracy if !adjective.is_empty() => ("review", "reviews"),
            _ => ("game", "games"),
        };
        format!(
            "{samples} {adjective}{}",
            if samples == 1 { one } else { several }
        )
    }

    /// Each rank's median, if the ranks were measured by this.
    pub fn ranks(&self) -> impl Iterator<Item = (Rank, f64)> {
        Rank::ALL.iter().filter_map(|&rank| {
            let medians = rank.medians();
            let median = match self.metric {
                Metric::Apm => medians.apm,
                Metric::Vs => medians.vs,
                Metric::AttackPerPiece => medians.attack_per_piece(),
                Metric::Digging => medians.rows_dug_per_piece(),
                _ => return None,
            };
            Some((rank, median))
        })
    }

    /// What to write above its chart.
    pub fn title(&self) -> &'static str {
        match self.metric {
            Metric::Speed => "Speed: pieces a second",
            Metric::Finesse => "Finesse: no wasted keys",
            Metric::Result => "Ranked results",
            Metric::Accuracy => "Accuracy in reviews",
            Metric::Keys => "Keys a piece",
            Metric::Apm => "APM: attack a minute",
            Metric::Vs => "VS: attack and digging",
            Metric::AttackPerPiece => "Attack a piece",
            Metric::Digging => "Digging: rows a piece",
            Metric::Wins => "Rounds won",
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
                "Finesse is improving",
                "Finesse is steady",
                "Finesse has slipped",
            ],
            Metric::Result => ["Getting better", "Results are steady", "Weaker lately"],
            Metric::Accuracy => [
                "Choosing better moves",
                "Accuracy is steady",
                "Weaker moves lately",
            ],
            Metric::Keys => ["Using fewer keys", "Keys are steady", "More keys lately"],
            Metric::Apm => ["Attacking more", "APM is steady", "Less attack lately"],
            Metric::Vs => ["VS is rising", "VS is steady", "Lower VS lately"],
            Metric::AttackPerPiece => [
                "More from each piece",
                "Steady for each piece",
                "Less from each piece",
            ],
            Metric::Digging => ["Digging more", "Digging is steady", "Less digging lately"],
            Metric::Wins => ["Winning more", "Wins are steady", "Fewer wins lately"],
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
            return format!("{} will show it", self.count(missing, "more "));
        };
        let latest = self.unit.mean(trend.latest);
        let before = self.unit.mean(trend.before);
        format!(
            "last {} {latest}, before {before}",
            self.count(trend.games, "")
        )
    }
}

/// Of at least one sample.
pub(super) fn mean(samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| sample.value).sum::<f64>() / samples.len() as f64
}
