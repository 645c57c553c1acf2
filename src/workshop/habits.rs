//! Measures how often real players show each habit, and whether a player's top habit is stable.

use super::players::{Player, Replays};
use super::{map_in_parallel, mean};
use crate::coach::summary::{
    BANDS, GameFacts, GamesSummary, HabitCount, MIN_PIECES, ReviewedGame, habit_counts,
};
use crate::coach::{Habit, PieceReview, Review, Standard};
use crate::names::Named;
use crate::timing::History;

/// About this many pieces of each player go into the reference.
const REFERENCE_PIECES: u32 = 500;
/// Only a player with this many matches has enough of them to compare two halves.
const MANY_MATCHES: usize = 10;
/// Each half is reviewed up to this many pieces, which is half of what a report looks at.
const HALF_PIECES: usize = 5_000;

/// Prints the table of rates for `coach/summary/reference.rs`. Every player has the same weight.
pub fn print_reference(replays: &Replays) -> Result<(), String> {
    let mut players = replays.players()?;
    players.retain(|player| player.figures.totals.pieces >= MIN_PIECES);
    let bands = BANDS.map(|(standard, lowest, highest)| {
        let is_in_band =
            |player: &&Player| (lowest..highest).contains(&player.figures.versus_score());
        let count = |player: &Player| {
            let rounds = player.sample(REFERENCE_PIECES);
            let reviews: Vec<_> = rounds.map(|round| review(round, standard)).collect();
            habit_counts(&reviews)
        };
        players
            .iter()
            .filter(is_in_band)
            .map(count)
            .collect::<Vec<_>>()
    });
    println!("players in each band: {:?}", bands.each_ref().map(Vec::len));
    for &habit in Habit::ALL {
        let rate = |counts: &Vec<HabitCount>| {
            let count = counts.iter().find(|count| count.habit == habit);
            count.map_or(0.0, |count| count.rate)
        };
        let rates = bands.each_ref().map(|band| mean(band.iter().map(rate)));
        println!("    ({:?}, {rates:.2?}),", habit.id);
    }
    Ok(())
}

/// Prints the top habits in the odd and the even matches of each player who has many.
pub fn print_stability(replays: &Replays) -> Result<(), String> {
    for player in replays
        .players()?
        .iter()
        .filter(|player| player.matches.len() >= MANY_MATCHES)
    {
        let [odd, even] = [0, 1].map(|first| {
            let rounds: Vec<&History> = player.matches[first..]
                .iter()
                .step_by(2)
                .flatten()
                .collect();
            let pieces: usize = rounds.iter().map(|round| round.pieces()).sum();
            let sample = rounds.iter().step_by(pieces.div_ceil(HALF_PIECES));
            let summary = summarise(sample.copied());
            let top = Vec::from_iter(summary.habits.iter().take(2).map(|count| count.habit));
            format!("{top:?} in {} pieces", summary.figures.totals.pieces)
        });
        println!("{}: odd matches {odd}, even ones {even}", player.name);
    }
    Ok(())
}

/// Reviews some games and sums them up, as a report does.
pub fn summarise<'a>(games: impl IntoIterator<Item = &'a History>) -> GamesSummary {
    let reviewed = Vec::from_iter(games.into_iter().map(|history| {
        let facts = GameFacts::new(history, history.state().status(), None);
        (facts, review(history, Standard::new(history.figures())))
    }));
    let games = reviewed
        .iter()
        .map(|(facts, review)| ReviewedGame { facts, review });
    GamesSummary::new(&Vec::from_iter(games))
}

fn review(history: &History, standard: Standard) -> Review {
    let review_piece = |piece| PieceReview::by_standard(standard, history, piece);
    map_in_parallel(history.pieces(), review_piece)
        .into_iter()
        .flatten()
        .collect()
}
