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
    ("no-cancel", [0.38, 0.35, 0.22, 0.24]),
    ("missed-t-spin", [0.02, 0.17, 0.14, 0.12]),
    ("wasted-i", [0.52, 0.64, 0.42, 0.53]),
    ("hole", [1.31, 1.06, 0.39, 0.49]),
    ("missed-dig", [2.25, 0.94, 0.92, 0.72]),
    ("greed", [1.28, 0.36, 0.62, 0.60]),
    ("pit", [0.24, 0.30, 0.07, 0.06]),
    ("buried-hole", [2.77, 2.08, 1.01, 1.11]),
    ("broken-chain", [0.00, 0.29, 0.28, 0.37]),
    ("wasted-t", [0.02, 0.12, 0.20, 0.25]),
    ("early-clear", [1.07, 1.48, 1.09, 1.30]),
    ("tower", [1.61, 1.41, 0.82, 0.71]),
    ("missed-clear", [0.11, 0.23, 0.10, 0.14]),
    ("forced-t-spin", [0.04, 0.06, 0.16, 0.19]),
    ("missed-overhang", [0.00, 0.49, 0.28, 0.23]),
    ("overhang", [0.25, 0.07, 0.07, 0.10]),
    ("no-room", [1.85, 1.06, 0.62, 0.44]),
    ("jagged", [0.54, 1.03, 0.31, 0.32]),
    ("upstacking", [0.05, 0.10, 0.10, 0.10]),
    ("wrong-order", [0.07, 0.06, 0.14, 0.03]),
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
