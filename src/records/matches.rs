//! Tells which stored rounds are one match. Their files do not say so, but their times do.

use std::path::PathBuf;

use super::Record;
use crate::game::{Millis, Mode};

/// After a longer break, a round starts a new match.
const MAX_BREAK: Millis = 10 * 60_000;

/// The files to sum up for a game of the records: its match with both sides, or for a solo game
/// all that the same player has among the `listed`.
pub fn files_around(game: &Record, listed: &[&Record]) -> Vec<PathBuf> {
    let mut theirs = listed.to_vec();
    theirs.retain(|other| other.player() == game.player());
    let mode = game.header.game.setup().map(|setup| setup.mode);
    if mode != Some(Mode::Versus) {
        return theirs.iter().map(|one| one.path.clone()).collect();
    }
    theirs.sort_by_key(|round| round.header.started);
    let mut matches = theirs.chunk_by(|earlier, later| is_continued_by(earlier, later));
    let has_game = |rounds: &&[&Record]| rounds.iter().any(|round| round.path == game.path);
    let rounds = matches.find(has_game).unwrap_or_default();

    let is_a_side = |other: &&&Record| {
        let is_of = |round: &&Record| {
            round.header.started == other.header.started && round.round() == other.round()
        };
        rounds.iter().any(is_of)
    };
    let sides = listed.iter().filter(is_a_side);
    sides.map(|side| side.path.clone()).collect()
}

fn is_continued_by(earlier: &Record, later: &Record) -> bool {
    let end = earlier
        .header
        .started
        .0
        .saturating_add(earlier.summary.totals.time);
    let is_soon = later.header.started.0.saturating_sub(end) <= MAX_BREAK;
    match (earlier.round(), later.round()) {
        (Some(earlier), Some(later)) => is_soon && later > earlier,
        _ => is_soon && earlier.opponent() == later.opponent(),
    }
}
