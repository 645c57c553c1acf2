//! What a category's games are compared by, and how to write such a result.

use crate::formats::header::Category;
use crate::formats::text::{counted, with_commas};
use crate::formats::time::precise;
use crate::game::{Millis, Ranking};

/// What [`Record::figure`](super::Record::figure) means in a category.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankedBy {
    Score,
    /// The milliseconds that it took to reach the goal.
    Fastest,
    /// The milliseconds that the player lasted.
    Longest,
    Combo,
    /// The turns that a Tumble puzzle took, minus its par.
    OverPar,
}

impl RankedBy {
    /// Returns `None` for a category that is not ranked.
    pub fn for_category(category: Category) -> Option<Self> {
        match category {
            Category::Tumble => Some(Self::OverPar),
            Category::ShortDig | Category::LongDig => Some(Self::Fastest),
            Category::Mode(mode) => match mode.traits().ranking {
                Ranking::Score => Some(Self::Score),
                Ranking::Fastest => Some(Self::Fastest),
                Ranking::Longest => Some(Self::Longest),
                Ranking::Combo => Some(Self::Combo),
                Ranking::None => None,
            },
        }
    }

    /// Whether `figure` is at least as good as `target`.
    pub fn reaches(self, figure: i64, target: i64) -> bool {
        match self {
            Self::Fastest | Self::OverPar => figure <= target,
            Self::Score | Self::Longest | Self::Combo => figure >= target,
        }
    }

    /// A result as a list shows it, such as "12,345", "1:05.250" or "2 over par".
    pub fn format(self, figure: i64) -> String {
        let size = figure.unsigned_abs();
        match self {
            Self::Score => with_commas(size),
            Self::Fastest | Self::Longest => precise(size as Millis),
            Self::Combo => format!("combo {size}"),
            Self::OverPar if figure < 0 => format!("{size} under par"),
            Self::OverPar if figure > 0 => format!("{size} over par"),
            Self::OverPar => "par".into(),
        }
    }

    /// The difference between two results, such as "1,200 points" or "0.250 seconds".
    pub fn format_gap(self, one: i64, other: i64) -> String {
        let gap = one.abs_diff(other);
        match self {
            Self::Score if gap > 1 => format!("{} points", with_commas(gap)),
            Self::Score => counted(gap, "point"),
            Self::Fastest | Self::Longest if gap < 1_000 => format!("0.{gap:03} seconds"),
            Self::Fastest | Self::Longest => format!("{:.1} seconds", gap as f64 / 1000.0),
            Self::Combo => counted(gap, "clear"),
            Self::OverPar => counted(gap, "turn"),
        }
    }
}
