//! What the menu shows of the stored games.

use crate::formats::header::Category;
use crate::formats::time::Timestamp;
use crate::names::Named;
use crate::records::{Ladder, Listing};

/// It is worked out once from a listing, which may be too long to search for each frame.
pub struct Achievements {
    bests: Vec<(Category, String)>,
    pub daily_streak: usize,
    pub ladder: Ladder,
    pub rivals: Vec<String>,
    /// What Resume would go on with.
    pub latest_unfinished: Option<Category>,
}

impl Achievements {
    pub fn of(listing: &Listing, today: Timestamp) -> Self {
        let mut bests = Vec::new();
        for &category in Category::ALL {
            if let Some(record) = listing.best(category, today) {
                bests.push((category, record.result()));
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

    /// The best result, in a few words.
    pub fn best(&self, wanted: Category) -> Option<&str> {
        let (_, result) = self
            .bests
            .iter()
            .find(|(category, _)| *category == wanted)?;
        Some(result)
    }
}
