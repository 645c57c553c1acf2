//! Finesse in words.

use crate::coach::FinesseTotals;

/// The percentage and the keys per piece, or dashes if no piece has been judged.
pub fn finesse_texts(finesse: FinesseTotals) -> (String, String) {
    match finesse.percent().zip(finesse.keys_per_piece()) {
        // Rounded down, so that only a game without a fault has 100%.
        Some((percent, keys)) => (format!("{}%", percent.floor()), format!("{keys:.2}")),
        None => ("-".into(), "-".into()),
    }
}
