//! The charts of versus stats, which have one sample for each match.

use super::Open;
use super::series::{Sample, Series};
use crate::formats::header::MatchScore;
use crate::game::Side;
use crate::records::Selection;
use crate::records::matches::score;
use crate::records::statistic::{APM, APP, DIGGING, VS, WINS};
use crate::timing::Figures;

/// Attack and digging need a replay, so only the latest matches are charted.
const MAX_MATCHES: usize = 50;

pub fn series(selection: &Selection, open: &mut Open) -> Vec<Series> {
    let mut series = [APM, VS, APP, DIGGING, WINS].map(|statistic| Series {
        is_by_match: true,
        ..Series::new(statistic, Vec::new())
    });
    let is_match = |group: &&Vec<usize>| selection.record(group[0]).is_round();
    let matches: Vec<_> = selection.groups().iter().filter(is_match).collect();
    for group in &matches[matches.len().saturating_sub(MAX_MATCHES)..] {
        let rounds = || group.iter().map(|&index| selection.record(index));
        let mut figures = Figures::default();
        for recording in rounds().filter_map(&mut *open) {
            if let Some(setup) = recording.header.game.setup() {
                figures.add(*recording.history(setup, Side::Home).figures());
            }
        }
        let MatchScore { won, lost } = score(rounds());
        let played = f64::from(won) + f64::from(lost);
        if figures.totals.pieces == 0 || played == 0.0 {
            continue;
        }
        let wins = 100.0 * f64::from(won) / played;
        let started = selection.record(group[0]).header.started;
        for series in &mut series {
            let value = (series.statistic.value)(&figures).unwrap_or(wins);
            series.samples.push(Sample { started, value });
        }
    }
    series.into()
}
