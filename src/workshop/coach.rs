//! Measures how many careless moves the coach finds, and whether it criticises its own hints.

use super::{map_in_parallel, play_move};
use crate::cancel::CancelToken;
use crate::coach::{Grade, Hint, Judge, PieceReview, Standard};
use crate::engine::{Field, Placement, best_placement, placements};
use crate::game::{Event, GameState, Mode, Setup};
use crate::rng::SeededRng;
use crate::timing::{History, TimedEvent};
use crate::versus::Level;

const MODES: [Mode; 3] = [Mode::Marathon, Mode::Sprint, Mode::Dig];
/// The coach was fitted on earlier seeds.
const FIRST_SEED: u64 = 1_000;
/// Hints are followed in these modes, for about half the pieces of games this long.
const HINTED_MODES: [Mode; 5] = [
    Mode::Marathon,
    Mode::Sprint,
    Mode::Dig,
    Mode::Classic,
    Mode::Practice,
];
const HINTED_PIECES: u64 = 44;
/// The budget of the bot in whose games the mistakes are planted.
const BOT_POSITIONS: u64 = 20_000;

/// A mistake is planted after at least this many pieces, and a random number more.
const MIN_OPENING_PIECES: u32 = 5;
const OPENING_SPREAD: usize = 20;
/// A planted mistake covers at least this many cells more than it has to.
const PLANTED_HOLES: u32 = 2;

pub fn measure(games: usize) {
    for mode in MODES {
        for standard in [Standard::Beginner, Standard::Experienced] {
            let results = map_in_parallel(games, |seed| {
                grade_of_planted(mode, standard, FIRST_SEED + seed as u64)
            });
            let count = |least| results.iter().filter(|&&grade| grade >= least).count();
            let [criticised, mistakes] = [Grade::Inaccuracy, Grade::Mistake].map(count);
            println!(
                "{mode}, {standard:?}: of {games} careless moves, {criticised} criticised, {mistakes} as mistakes"
            );
        }
    }
    let grades = map_in_parallel(games / 2, |game| {
        grades_of_hints(
            HINTED_MODES[game % HINTED_MODES.len()],
            FIRST_SEED + game as u64,
        )
    });
    let grades = grades.concat();
    let criticised = grades.iter().filter(|grade| !grade.is_sound()).count();
    println!(
        "of {} hints that were followed, {criticised} criticised",
        grades.len()
    );
}

/// A weak player lets each piece fall a little, and follows a hint for about every second one.
fn grades_of_hints(mode: Mode, seed: u64) -> Vec<Grade> {
    let (mut rng, cancel) = (SeededRng::new(seed), CancelToken::new());
    let mut history = History::new(GameState::new(&Setup::new(mode, seed)));
    // The paces cover both standards, and games that pass from one to the other.
    let pace = 300 + rng.below(1_500) as u64;
    let mut hinted = Vec::new();
    for time in (1..=HINTED_PIECES).map(|piece| piece * pace) {
        for _ in 0..rng.below(4) {
            history.push(TimedEvent::new(time, Event::Down));
        }
        let hint = (rng.below(2) == 0)
            .then(|| Hint::new(&history, &cancel))
            .flatten();
        hinted.extend(hint.map(|_| history.pieces()));
        let own = || {
            Level::DEFAULT
                .choose(history.state(), &cancel)
                .first()
                .copied()
        };
        if let Some(placement) = hint.map(|hint| hint.placement).or_else(own) {
            play_move(&mut history, placement, time);
        }
    }
    let reviews = hinted
        .into_iter()
        .filter_map(|piece| PieceReview::new(&history, piece));
    reviews.map(|reviewed| reviewed.judgement.grade()).collect()
}

/// Replaces one of the bot's moves with a careless one, and asks the coach about it.
fn grade_of_planted(mode: Mode, standard: Standard, seed: u64) -> Grade {
    let mut rng = SeededRng::new(seed);
    let opening_pieces = MIN_OPENING_PIECES + rng.below(OPENING_SPREAD) as u32;
    let mut state = GameState::new(&Setup::new(mode, seed));
    // The bot plays on until a careless move is possible.
    while let Some(best) = best_placement(&state, BOT_POSITIONS) {
        let careless = careless_moves(&state, best);
        if state.pieces() >= opening_pieces && !careless.is_empty() {
            return Judge::new(&state, standard)
                .judge_move(rng.pick(&careless))
                .grade();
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
