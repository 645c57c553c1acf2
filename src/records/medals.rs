//! The medals of each ranked mode, and the results that win them.
//!
//! Nothing about a medal is stored: it follows from the player's best game. docs/rules.md says how
//! the targets were chosen.

use std::fmt::{self, Display, Formatter};

use super::{RankedBy, Record};
use crate::formats::header::Category;
use crate::formats::text::counted;
use crate::formats::time::minutes;
use crate::game::{Millis, Mode};
use crate::names::{Named, named};

named! {
    /// The medals, from the easiest to the hardest.
    #[derive(PartialOrd, Ord)]
    pub enum Medal {
        Bronze = "bronze",
        Silver = "silver",
        Gold = "gold",
        Platinum = "platinum",
        Diamond = "diamond",
    }
}

/// The result that is needed for each medal in one category.
#[derive(Clone, Copy, Debug)]
pub struct MedalTargets {
    pub ranked_by: RankedBy,
    /// The target of each medal, starting with bronze.
    figures: [i64; Medal::ALL.len()],
}

/// One medal, and the result that wins it. It displays as "Score 20,000 for silver".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MedalTarget {
    pub medal: Medal,
    pub figure: i64,
    ranked_by: RankedBy,
}

impl MedalTargets {
    /// Returns `None` for a category that is not ranked.
    pub fn for_category(category: Category) -> Option<Self> {
        let thousands = |figures: [i64; 5]| figures.map(|figure| figure * 1_000);
        let seconds = thousands;
        let figures = match category {
            Category::Mode(Mode::Marathon) => thousands([10, 40, 120, 300, 600]),
            Category::Mode(Mode::Classic) => thousands([1, 3, 10, 25, 50]),
            Category::Mode(Mode::Sprint) => seconds([270, 150, 100, 65, 40]),
            Category::Mode(Mode::Ultra | Mode::Daily) => thousands([3, 10, 20, 40, 70]),
            Category::Mode(Mode::Blitz) => thousands([5, 25, 80, 200, 500]),
            Category::ShortDig => seconds([120, 60, 35, 20, 12]),
            Category::Mode(Mode::Dig) => seconds([210, 105, 60, 35, 22]),
            Category::LongDig => seconds([1_200, 600, 330, 200, 130]),
            Category::Mode(Mode::Survival) => seconds([75, 120, 150, 195, 300]),
            Category::Mode(Mode::Combo) => [3, 6, 12, 25, 50],
            Category::Mode(Mode::Master) => thousands([2, 15, 60, 200, 500]),
            Category::Tumble => [100, 50, 25, 10, 0],
            Category::Mode(Mode::Practice | Mode::Versus | Mode::Zen) => return None,
        };
        let ranked_by = RankedBy::for_category(category)?;
        Some(Self { ranked_by, figures })
    }

    /// Every target, from bronze up.
    pub fn all(self) -> impl Iterator<Item = MedalTarget> {
        let target = move |(&medal, figure)| MedalTarget {
            medal,
            figure,
            ranked_by: self.ranked_by,
        };
        Medal::ALL.iter().zip(self.figures).map(target)
    }

    /// The highest medal that a result wins. `None` stands for a game without a ranked result.
    pub fn medal_for(self, figure: Option<i64>) -> Option<Medal> {
        let won = self.all().filter(|target| target.is_reached_by(figure));
        Some(won.last()?.medal)
    }

    /// The lowest medal that a result does not win, if there is one.
    pub fn next_after(self, figure: Option<i64>) -> Option<MedalTarget> {
        self.all().find(|target| !target.is_reached_by(figure))
    }
}

impl Record {
    /// The figure with which it competes for a place and a medal, if it has one.
    pub fn ranked_figure(&self) -> Option<i64> {
        self.ranking_key(self.header.started).and(self.figure())
    }

    /// The highest medal that its result wins.
    pub fn medal(&self) -> Option<Medal> {
        MedalTargets::for_category(self.category())?.medal_for(self.ranked_figure())
    }
}

impl MedalTarget {
    fn is_reached_by(self, figure: Option<i64>) -> bool {
        figure.is_some_and(|figure| self.ranked_by.reaches(figure, self.figure))
    }

    /// How close a result is to the target, from 0 to 1.
    pub fn progress(self, figure: i64) -> f64 {
        let (figure, target) = (figure as f64, self.figure as f64);
        let share = match self.ranked_by {
            RankedBy::Score | RankedBy::Longest | RankedBy::Combo => figure / target,
            // The target may be par itself, which is 0.
            RankedBy::Fastest | RankedBy::OverPar => (target + 1.0) / (figure + 1.0).max(1.0),
        };
        share.clamp(0.0, 1.0)
    }

    /// The result alone, such as "20,000" or "2:30".
    pub fn result(self) -> String {
        match self.ranked_by {
            RankedBy::Fastest | RankedBy::Longest => minutes(self.figure as Millis),
            ranked_by => ranked_by.format(self.figure),
        }
    }
}

impl Display for MedalTarget {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let result = self.result();
        match self.ranked_by {
            RankedBy::Score => write!(f, "Score {result}"),
            RankedBy::Fastest => write!(f, "Finish in {result}"),
            RankedBy::Longest => write!(f, "Survive {result}"),
            RankedBy::Combo => write!(f, "Reach {result}"),
            RankedBy::OverPar if self.figure == 0 => write!(f, "Match par"),
            RankedBy::OverPar => {
                let turns = counted(self.figure.unsigned_abs(), "turn");
                write!(f, "Get within {turns} of par")
            }
        }?;
        write!(f, " for {}", self.medal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ranked_category_has_medals_and_each_is_harder_than_the_last() {
        for &category in Category::ALL {
            let targets = MedalTargets::for_category(category);
            let is_ranked = RankedBy::for_category(category).is_some();
            assert_eq!(targets.is_some(), is_ranked, "{category:?}");
            let Some(targets) = targets else { continue };
            for target in targets.all() {
                assert_eq!(targets.medal_for(Some(target.figure)), Some(target.medal));
            }
        }
    }

    #[test]
    fn a_result_that_just_misses_a_target_has_it_as_the_next() {
        for (mode, miss, verb) in [(Mode::Marathon, -1, "Score"), (Mode::Sprint, 1, "Finish")] {
            let targets = MedalTargets::for_category(Category::Mode(mode)).unwrap();
            let [.., gold, _, diamond] = targets.figures;
            assert_eq!(targets.medal_for(Some(gold + miss)), Some(Medal::Silver));
            let next = targets.next_after(Some(gold + miss)).unwrap();
            let text = next.to_string();
            assert!(text.starts_with(verb) && text.ends_with("for gold"));
            assert!((0.99..1.0).contains(&next.progress(gold + miss)));
            assert_eq!(targets.next_after(Some(diamond)), None);
            assert_eq!(targets.next_after(None).unwrap().medal, Medal::Bronze);
        }
    }
}
