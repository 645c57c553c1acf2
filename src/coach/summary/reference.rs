//! How often real players of each strength show each habit.

use crate::coach::{Habit, Standard};
use crate::timing::Figures;

/// The groups of players that were measured: the standard that they were judged by, and their
/// lowest and highest VS scores.
pub const BANDS: [(Standard, f64, f64); 4] = [
    (Standard::Beginner, 40.0, 80.0),
    (Standard::Experienced, 70.0, 105.0),
    (Standard::Experienced, 105.0, 160.0),
    (Standard::Experienced, 160.0, f64::MAX),
];

/// Each habit's cases in 100 pieces, for each band. `workshop habits` prints this table.
const RATES: &[(&str, [f64; BANDS.len()])] = &[];

/// The rate in the first band above the player. Returns `None` if there is no such band, or the
/// habit has not been measured.
pub fn rate_of_stronger(habit: Habit, figures: &Figures) -> Option<f64> {
    let standard = Standard::new(figures);
    let band = BANDS.iter().position(|&(judged_by, lowest, _)| {
        judged_by == standard && (standard == Standard::Beginner || figures.versus_score() < lowest)
    })?;
    let (_, rates) = RATES.iter().find(|(id, _)| *id == habit.id)?;
    Some(rates[band])
}
