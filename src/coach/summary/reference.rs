//! How often real players of each strength show each habit.

use crate::coach::{Habit, Standard};
use crate::timing::Figures;

/// The groups of players that were measured: the standard that they were judged by, and their
/// lowest and highest VS scores.
pub const BANDS: [(Standard, f64, f64); 4] = [
    (Standard::Beginner, 40.0, 80.0),
    (Standard::Experienced, 70.0, 105.0),
    (Standard::Experienced, 105.0, f64::MAX),
    (Standard::Experienced, 160.0, f64::MAX),
];

/// Each habit's cases in 100 pieces, for each band. `workshop habits` prints this table.
const RATES: &[(&str, [f64; BANDS.len()])] = &[
    ("forced-piece", [0.41, 0.39, 0.14, 0.11]),
    ("blocked-well", [0.57, 0.73, 0.34, 0.43]),
    ("misdrop", [0.37, 0.47, 0.31, 0.23]),
    ("missed-t-spin", [0.02, 0.17, 0.14, 0.12]),
    ("wasted-i", [0.52, 0.64, 0.42, 0.53]),
    ("no-cancel", [0.48, 0.35, 0.31, 0.28]),
    ("hole", [1.31, 1.06, 0.42, 0.49]),
    ("missed-dig", [2.15, 0.91, 0.88, 0.75]),
    ("greed", [1.28, 0.36, 0.62, 0.61]),
    ("pit", [0.24, 0.30, 0.07, 0.06]),
    ("buried-hole", [3.01, 2.51, 1.53, 1.75]),
    ("broken-chain", [0.00, 0.27, 0.24, 0.32]),
    ("wasted-t", [0.02, 0.12, 0.20, 0.25]),
    ("early-clear", [0.19, 0.95, 0.74, 0.72]),
    ("tower", [1.59, 1.19, 0.77, 0.74]),
    ("missed-clear", [0.11, 0.29, 0.10, 0.14]),
    ("forced-t-spin", [0.04, 0.13, 0.19, 0.19]),
    ("missed-overhang", [0.00, 0.46, 0.24, 0.16]),
    ("overhang", [0.27, 0.07, 0.11, 0.17]),
    ("no-room", [1.53, 0.97, 0.45, 0.34]),
    ("jagged", [0.77, 1.18, 0.41, 0.43]),
    ("upstacking", [0.21, 0.12, 0.10, 0.10]),
    ("wrong-order", [0.10, 0.06, 0.14, 0.03]),
];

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
