//! What the menu shows of the stored games.

use crate::formats::header::Category;
use crate::formats::time::Timestamp;
use crate::names::Named;
use crate::records::{Ladder, Listing, Record};

/// The player's bests, streak, ladder and rivals. They are worked out once, since the list of games
/// may be too long to search for each frame.
pub struct Achievements {
    /// The figure of the best game in each category that has one.
    bests: Vec<(Category, i64)>,
    pub daily_streak: usize,
    pub ladder: Ladder,
    pub rivals: Vec<String>,
    /// What Resume would go on with.
    pub latest_unfinished: Option<Category>,
}

impl Achievements {
    pub fn new(listing: &Listing, today: Timestamp) -> Self {
        let mut bests = Vec::new();
        for &category in Category::ALL {
            if let Some(figure) = listing.best(category, today).and_then(Record::figure) {
                bests.push((category, figure));
            }
        }
        Self {
            bests,
            daily_streak: listing.daily_streak(today),
            ladder: listing.ladder(),
            rivals: listing.rivals(),
            latest_unfinished: listing.latest_unfinished,
        }
    }

    pub fn best(&self, wanted: Category) -> Option<i64> {
        let best = self.bests.iter().find(|(category, _)| *category == wanted);
        best.map(|&(_, figure)| figure)
    }
}
