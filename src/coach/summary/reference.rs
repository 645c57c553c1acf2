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
    ("forced-piece", [0.49, 0.39, 0.07, 0.11]),
    ("blocked-well", [0.02, 0.26, 0.07, 0.10]),
    ("misdrop", [0.41, 0.50, 0.28, 0.23]),
    ("missed-t-spin", [0.00, 0.17, 0.20, 0.12]),
    ("wasted-i", [0.35, 0.64, 0.52, 0.53]),
    ("no-cancel", [0.73, 0.47, 0.32, 0.35]),
    ("hole", [1.41, 1.06, 0.61, 0.49]),
    ("missed-dig", [2.14, 0.83, 0.68, 0.71]),
    ("greed", [1.09, 0.32, 0.47, 0.58]),
    ("buried-hole", [3.15, 2.96, 2.05, 2.02]),
    ("pit", [0.23, 0.27, 0.04, 0.06]),
    ("broken-chain", [0.00, 0.27, 0.21, 0.32]),
    ("wasted-t", [0.02, 0.12, 0.33, 0.25]),
    ("early-clear", [0.16, 0.42, 0.47, 0.40]),
    ("tower", [1.51, 1.15, 0.70, 0.74]),
    ("missed-clear", [0.15, 0.16, 0.09, 0.14]),
    ("forced-t-spin", [0.02, 0.13, 0.13, 0.19]),
    ("missed-overhang", [0.00, 0.37, 0.34, 0.08]),
    ("overhang", [0.20, 0.00, 0.09, 0.13]),
    ("steep-well", [0.00, 0.82, 0.28, 0.29]),
    ("no-room", [1.41, 0.86, 0.32, 0.29]),
    ("needless-hold", [0.16, 0.10, 0.00, 0.00]),
    ("jagged", [0.68, 1.12, 0.55, 0.39]),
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
