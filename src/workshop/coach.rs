//! Measures how often the coach is right, on games whose mistakes are known.

use std::time::Instant;

use super::{bot_game, map_in_parallel};
use crate::cancel::CancelToken;
use crate::coach::{Judge, PieceReview, Review, follow_hints};
use crate::engine::{Field, Placement, placements};
use crate::game::{GameState, Mode, Setup};
use crate::rng::SeededRng;
use crate::runtime::review;
use crate::versus::Level;

const MODES: [Mode; 3] = [Mode::Marathon, Mode::Sprint, Mode::Dig];
/// The levels whose accuracy is measured, to see that it rises with strength.
const LEVELS: [u8; 6] = [1, 2, 4, 6, 8, 10];

/// Reviewing a whole game is slow, so one is reviewed for every so many planted mistakes.
const MISTAKES_PER_REVIEW: usize = 10;
const REVIEWED_PIECES: u64 = 100;
const FIRST_REVIEWED_SEED: u64 = 1_000;

/// A mistake is planted after at least this many pieces, and a random number more.
const MIN_OPENING_PIECES: u64 = 5;
const OPENING_SPREAD: usize = 20;
/// A planted mistake covers at least this many cells more than it has to.
const PLANTED_HOLES: u32 = 2;

pub fn measure(games: usize) {
    for mode in MODES {
        measure_grades(mode, games);
    }
    for level in LEVELS.into_iter().filter_map(Level::new) {
        measure_accuracy(level, games / MISTAKES_PER_REVIEW);
    }
    measure_speed();
}

/// Shows what each margin for a hint's plain drop saves in soft drops, and costs in attack.
pub fn measure_hints() {
    for margin in [i32::MIN, 130, 250, 500] {
        let games = map_in_parallel(5, |index| follow_hints(index as u64 + 1, 100, margin));
        let soft_drops: u32 = games.iter().map(|(soft_drops, _)| soft_drops).sum();
        let attack: u32 = games.iter().map(|(_, end)| end.attack()).sum();
        println!("margin {margin}: {soft_drops} soft drops, attack {attack}");
    }
}

/// Counts the real mistakes that the coach finds, and the good moves that it calls mistakes.
fn measure_grades(mode: Mode, games: usize) {
    let results = map_in_parallel(games, |seed| finds_planted_mistake(mode, seed as u64));
    let found = results.into_iter().filter(|&found| found).count();
    let mut blamed = 0;
    let mut moves = 0;
    for review in review_bot_games(mode, Level::STRONGEST, games / MISTAKES_PER_REVIEW) {
        blamed += review.turning_points().count();
        moves += review.done();
    }
    println!(
        "{mode}: found {found} of {games} planted mistakes; \
         blamed {blamed} of the strongest bot's {moves} moves"
    );
}

fn measure_accuracy(level: Level, games: usize) {
    let reviews = review_bot_games(Mode::Marathon, level, games);
    let total: f64 = reviews.iter().map(|review| review.notes().accuracy).sum();
    println!("level {level}: accuracy {:.1}", total / games as f64);
}

/// A weak player's game is the slowest to review, since fewer moves are the engine's own.
fn measure_speed() {
    let setup = Setup::new(Mode::Marathon, 1);
    let game = bot_game(&setup, Level::DEFAULT, REVIEWED_PIECES);
    let started = Instant::now();
    let pieces = review(&game, &CancelToken::new(), |_| {}).done();
    let seconds = started.elapsed().as_secs_f64();
    println!("{pieces} pieces reviewed in {seconds:.2} s");
}

fn review_bot_games(mode: Mode, level: Level, games: usize) -> Vec<Review> {
    map_in_parallel(games, |number| {
        let setup = Setup::new(mode, FIRST_REVIEWED_SEED + number as u64);
        let game = bot_game(&setup, level, REVIEWED_PIECES);
        (0..game.pieces())
            .filter_map(|piece| PieceReview::of(&game, piece))
            .collect()
    })
}

/// Replaces one of the strongest bot's moves with a careless one, and asks the coach about it.
fn finds_planted_mistake(mode: Mode, seed: u64) -> bool {
    let mut rng = SeededRng::new(seed);
    let opening_pieces = MIN_OPENING_PIECES + rng.below(OPENING_SPREAD) as u64;
    let opening = bot_game(&Setup::new(mode, seed), Level::STRONGEST, opening_pieces);
    let mut state = opening.state().clone();
    // The bot plays on until a careless move is possible.
    while let Some(&best) = Level::STRONGEST.choose(&state, &CancelToken::new()).first() {
        let careless = careless_moves(&state, best);
        if !careless.is_empty() {
            return Judge::new(&state)
                .judge_move(rng.pick(&careless))
                .grade
                .is_turning_point();
        }
        state = best.played(&state).unwrap_or(state);
    }
    false
}

/// The moves that make holes which `best` avoids.
fn careless_moves(state: &GameState, best: Placement) -> Vec<Placement> {
    let field = Field::from(state.board());
    let holes_after = |placement: Placement| field.after(placement.piece).0.holes();
    let excused_holes = holes_after(best).max(field.holes());
    placements(state)
        .into_iter()
        .filter(|&placement| holes_after(placement) >= excused_holes + PLANTED_HOLES)
        .collect()
}
