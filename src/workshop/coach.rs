//! Measures how many planted mistakes the coach finds, and how fast it is.

use std::time::Instant;

use super::{bot_game, map_in_parallel};
use crate::cancel::CancelToken;
use crate::coach::{Grade, Judge};
use crate::engine::{Field, Placement, best_placement, placements};
use crate::game::{GameState, Mode, Setup};
use crate::rng::SeededRng;
use crate::runtime::review;
use crate::versus::Level;

const MODES: [Mode; 3] = [Mode::Marathon, Mode::Sprint, Mode::Dig];
/// The coach was fitted on earlier seeds.
const FIRST_SEED: u64 = 1_000;
const REVIEWED_PIECES: u64 = 100;
/// The budget of the bot in whose games the mistakes are planted.
const BOT_POSITIONS: u64 = 20_000;

/// A mistake is planted after at least this many pieces, and a random number more.
const MIN_OPENING_PIECES: u32 = 5;
const OPENING_SPREAD: usize = 20;
/// A planted mistake covers at least this many cells more than it has to.
const PLANTED_HOLES: u32 = 2;

pub fn measure(games: usize) {
    for mode in MODES {
        let results = map_in_parallel(games, |seed| {
            grade_of_planted(mode, FIRST_SEED + seed as u64)
        });
        let count = |least| results.iter().filter(|&&grade| grade >= least).count();
        let [criticised, mistakes] = [Grade::Inaccuracy, Grade::Mistake].map(count);
        println!(
            "{mode}: of {games} careless moves, {criticised} criticised, {mistakes} as mistakes"
        );
    }
    measure_speed();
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

/// Replaces one of the bot's moves with a careless one, and asks the coach about it.
fn grade_of_planted(mode: Mode, seed: u64) -> Grade {
    let mut rng = SeededRng::new(seed);
    let opening_pieces = MIN_OPENING_PIECES + rng.below(OPENING_SPREAD) as u32;
    let mut state = GameState::new(&Setup::new(mode, seed));
    // The bot plays on until a careless move is possible.
    while let Some(best) = best_placement(&state, BOT_POSITIONS) {
        let careless = careless_moves(&state, best);
        if state.pieces() >= opening_pieces && !careless.is_empty() {
            return Judge::new(&state).judge_move(rng.pick(&careless)).grade();
        }
        state = best.played(&state).unwrap_or(state);
    }
    Grade::Best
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
