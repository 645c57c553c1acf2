//! Times the work that speed depends on: `update`, move generation, search and drawing a frame.
//!
//! Run them all with `cargo bench --features workshop`, or some with `-- movegen` after that.

use std::hint::black_box;

use divan::Bencher;
use divan::counter::ItemsCount;
use tetroid::workshop::benchmarks;
use tetroid::{Event, GameState, Mode, Setup, Tetromino, best_placement, placements, update};

fn main() {
    divan::main();
}

/// The start of the game that the benchmarks share.
fn new_game() -> GameState {
    GameState::new(&Setup::new(Mode::Versus, 1))
}

/// The events with which the bot plays the first `pieces` of that game. They are always the same.
fn bot_events(pieces: usize) -> Vec<Event> {
    const POSITIONS_PER_MOVE: u64 = 2_000;
    let mut state = new_game();
    let mut all = Vec::new();
    for _ in 0..pieces {
        let placement = best_placement(&state, POSITIONS_PER_MOVE).expect("the bot survives");
        let events = placement.events(&state).expect("it can be reached");
        state = events.iter().copied().fold(state, update);
        all.extend(events);
    }
    all
}

/// The game after 30 pieces, when it has a stack.
fn midgame() -> GameState {
    bot_events(30).into_iter().fold(new_game(), update)
}

/// The rules. An item is one event.
mod rules {
    use super::*;

    /// Moves, rotations, holds, drops and clears, in the proportions of real play.
    #[divan::bench]
    fn update_100_pieces(bencher: Bencher) {
        let events = bot_events(100);
        bencher
            .counter(ItemsCount::new(events.len()))
            .with_inputs(new_game)
            .bench_values(|state| events.iter().copied().fold(state, update));
    }
}

/// Move generation. An item is one placement.
mod movegen {
    use super::*;

    #[divan::bench]
    fn perft_iolj(bencher: Bencher) {
        let pieces = [Tetromino::I, Tetromino::O, Tetromino::L, Tetromino::J];
        bencher
            .counter(ItemsCount::new(benchmarks::perft(&pieces)))
            .bench(|| benchmarks::perft(black_box(&pieces)));
    }

    /// With hold, 180° rotations and spins, as for the bot's first move.
    #[divan::bench]
    fn placements_in_midgame(bencher: Bencher) {
        let state = midgame();
        bencher
            .counter(ItemsCount::new(placements(&state).len()))
            .bench(|| placements(black_box(&state)));
    }

    /// The pathfinder, which finds the keys for a placement.
    #[divan::bench]
    fn routes_in_midgame(bencher: Bencher) {
        let state = midgame();
        let targets = placements(&state);
        bencher.counter(ItemsCount::new(targets.len())).bench(|| {
            for target in &targets {
                black_box(target.events(&state));
            }
        });
    }
}

/// The bot. An item is one position evaluated.
mod search {
    use super::*;

    #[divan::bench(args = [4_000, 200_000])]
    fn midgame_with_budget(bencher: Bencher, budget: u64) {
        let state = midgame();
        bencher
            .counter(ItemsCount::new(benchmarks::search(&state, budget)))
            .bench(|| benchmarks::search(black_box(&state), budget));
    }
}

/// From the app's state to the bytes for the terminal.
mod frame {
    use super::*;

    /// The usual frame, in which only the changed cells are written.
    #[divan::bench]
    fn after_a_move(bencher: Bencher) {
        benchmarks::with_frame(|frame| bencher.bench_local(|| frame.draw_changes()));
    }

    /// The first frame, or one after a resize.
    #[divan::bench]
    fn whole_screen(bencher: Bencher) {
        benchmarks::with_frame(|frame| bencher.bench_local(|| frame.draw_all()));
    }
}
