//! The figures that win matches, with a sample for each match.

use super::Open;
use super::series::{Metric, Sample, Series};
use crate::game::Side;
use crate::records::Listing;
use crate::timing::Figures;

/// Attack and digging need a replay, so only the latest matches are charted.
const MAX_MATCHES: usize = 50;

pub fn series(listing: &Listing, open: &mut Open) -> Vec<Series> {
    let metrics = [
        Metric::Apm,
        Metric::Vs,
        Metric::AttackPerPiece,
        Metric::Digging,
        Metric::Wins,
    ];
    let mut series = metrics.map(|metric| Series::new(metric, Vec::new()));
    let mut matches = listing.matches();
    matches.retain(|one| one.first(listing).is_own(listing.own_name.as_deref()));
    matches.truncate(MAX_MATCHES);
    for one in matches.iter().rev() {
        let mut figures = Figures::default();
        for recording in one
            .rounds
            .iter()
            .filter_map(|&round| open(&listing.records[round]))
        {
            if let Some(setup) = recording.header.game.setup() {
                figures.add(*recording.history(setup, Side::Home).figures());
            }
        }
        let (won, lost) = one.score(listing);
        if figures.totals.pieces < super::MIN_CHARTED_PIECES || won + lost == 0 {
            continue;
        }
        let values = [
            figures.attack_per_minute(),
            figures.versus_score(),
            figures.attack_per_piece(),
            figures.rows_dug_per_piece(),
            100.0 * won as f64 / (won + lost) as f64,
        ];
        let started = one.first(listing).header.started;
        for (series, value) in series.iter_mut().zip(values) {
            series.samples.push(Sample { started, value });
        }
    }
    series.into()
}
