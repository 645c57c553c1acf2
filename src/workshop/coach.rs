//! How often the coach is right, on games whose mistakes are known.

use std::time::Instant;

use super::{bot_game, gather};
use crate::coach::{Review, Reviewed, judge};
use crate::engine::{Field, Placement, placements};
use crate::game::{Mode, Setup};
use crate::rng::SeededRng;
use crate::runtime::review;
use crate::versus::Level;

const MODES: [Mode; 3] = [Mode::Marathon, Mode::Sprint, Mode::Dig];

pub fn measure(games: usize) {
    for mode in MODES {
        let found = gather(games, |seed| finds_planted_mistake(mode, seed as u64))
            .into_iter()
            .filter(|&found| found)
            .count();
        let reviews = reviews(mode, Level::STRONGEST, games / 10);
        let (blamed, moves) = reviews.iter().fold((0, 0), |(blamed, moves), review| {
            (
                blamed + review.turning_points().count(),
                moves + review.done(),
            )
        });
        println!(
            "{mode}: found {found} of {games} planted mistakes; blamed {blamed} of the strongest bot's {moves} moves"
        );
    }
    for level in [1, 2, 4, 6, 8, 10].into_iter().filter_map(Level::new) {
        let reviews = reviews(Mode::Marathon, level, games / 10);
        println!(
            "level {level}: accuracy {:.1}",
            reviews
                .iter()
                .map(|review| review.notes().accuracy)
                .sum::<f64>()
                / reviews.len() as f64
        );
    }
    // A weak player's game is the slowest to review, since fewer moves are the engine's own.
    let (game, started) = (
        bot_game(&Setup::new(Mode::Marathon, 1), Level::DEFAULT, 100),
        Instant::now(),
    );
    println!(
        "{} pieces reviewed in {:.2} s",
        review(&game, |_| true).done(),
        started.elapsed().as_secs_f64()
    );
}

fn reviews(mode: Mode, level: Level, games: usize) -> Vec<Review> {
    gather(games, |seed| {
        let game = bot_game(&Setup::new(mode, 1_000 + seed as u64), level, 100);
        (0..game.pieces())
            .filter_map(|piece| Reviewed::of(&game, piece))
            .collect()
    })
}

/// Replaces one of the strongest bot's moves with a random one that needlessly covers two or more cells.
fn finds_planted_mistake(mode: Mode, seed: u64) -> bool {
    let mut rng = SeededRng::new(seed);
    let mut state = bot_game(
        &Setup::new(mode, seed),
        Level::STRONGEST,
        5 + rng.below(20) as u64,
    )
    .state()
    .clone();
    while let Some(&own) = Level::STRONGEST.choose(&state).first() {
        let field = Field::from(state.board());
        let holes = |placement: Placement| field.after(placement.piece).0.holes();
        let careless: Vec<_> = placements(&state)
            .into_iter()
            .filter(|&other| holes(other) >= holes(own).max(field.holes()) + 2)
            .collect();
        if !careless.is_empty() {
            return judge(&state, rng.pick(&careless)).grade.is_turning_point();
        }
        state = own.played(&state).unwrap_or(state);
    }
    false
}
