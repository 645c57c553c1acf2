//! Measures how many planted mistakes the coach finds, and how fast it is.

use std::time::Instant;

use super::{bot_game, map_in_parallel};
use crate::cancel::CancelToken;
use crate::coach::Judge;
use crate::engine::{Field, Placement, best_placement, placements};
use crate::game::{GameState, Mode, Setup};
use crate::rng::SeededRng;
use crate::runtime::review;
use crate::versus::Level;

const MODES: [Mode; 3] = [Mode::Marathon, Mode::Sprint, Mode::Dig];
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
        let results = map_in_parallel(games, |seed| finds_planted_mistake(mode, seed as u64));
        let found = results.into_iter().filter(|&found| found).count();
        println!("{mode}: found {found} of {games} planted mistakes");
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
fn finds_planted_mistake(mode: Mode, seed: u64) -> bool {
    let mut rng = SeededRng::new(seed);
    let opening_pieces = MIN_OPENING_PIECES + rng.below(OPENING_SPREAD) as u32;
    let mut state = GameState::new(&Setup::new(mode, seed));
    // The bot plays on until a careless move is possible.
    while let Some(best) = best_placement(&state, BOT_POSITIONS) {
        let careless = careless_moves(&state, best);
        if state.pieces() >= opening_pieces && !careless.is_empty() {
            let judgement = Judge::new(&state).judge_move(rng.pick(&careless));
            if !judgement.grade().is_turning_point() {
                println!("{mode}, seed {seed}: missed, as \"{}\"", judgement.reason);
            }
            return judgement.grade().is_turning_point();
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
