//! How well the bot digs, and how long it survives.

use clap::Args;
use clap::builder::RangedU64ValueParser;

use super::map_in_parallel;
use crate::engine::best_placement;
use crate::game::{Event, GameState, Mode, Setup, update};

/// The rows that rise for each piece at the start of the model of survival.
const FIRST_RISE: f64 = 0.2;
/// What each piece adds to that.
const RISE_GROWTH: f64 = 0.001;

/// The flags of `tetroid workshop dig`.
#[derive(Args)]
pub struct Options {
    #[arg(long, default_value_t = 50, value_parser = RangedU64ValueParser::<usize>::new().range(2..))]
    games: usize,
    /// The seed of the first game; each later one adds 1
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The budget for each move
    #[arg(long, default_value_t = 100_000)]
    positions: u64,
    /// The rows to dig
    #[arg(long, default_value_t = 100)]
    garbage: u32,
    /// Play survival instead, with garbage that rises ever faster for each piece
    #[arg(long, conflicts_with = "garbage")]
    survival: bool,
}

/// Prints the mean number of pieces in a game.
pub fn measure(options: &Options) {
    let games = map_in_parallel(options.games, |game| {
        play(options, options.seed.wrapping_add(game as u64))
    });
    let count = games.len() as f64;
    let pieces = || games.iter().map(|game| f64::from(game.pieces()));
    let mean = pieces().sum::<f64>() / count;
    let variance = pieces().map(|one| (one - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let error = (variance / count).sqrt();
    let lost = games.iter().filter(|game| game.lines_left() != Some(0));
    println!(
        "{count} games, {} topped out: {mean:.1} pieces a game, standard error {error:.1}",
        lost.count()
    );
}

fn play(options: &Options, seed: u64) -> GameState {
    let setup = if options.survival {
        Setup::new(Mode::Survival, seed)
    } else {
        Setup::dig(options.garbage, seed)
    };
    let mut state = GameState::new(&setup);
    let mut rows_due = 0.0;
    while let Some(placement) = best_placement(&state, options.positions)
        && let Some(next) = placement.played(&state)
    {
        state = next;
        if options.survival {
            rows_due += FIRST_RISE + RISE_GROWTH * f64::from(state.pieces());
        }
        while rows_due >= 1.0 {
            rows_due -= 1.0;
            state = update(state, Event::Rise);
        }
    }
    state
}
