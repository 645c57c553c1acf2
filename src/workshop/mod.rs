//! The maintainers' tools, behind the `workshop` feature: tuning, measurements and pictures.
//!
//! docs/development.md says how to run them.

pub mod benchmarks;
mod bot;
mod coach;
mod dig;
mod dig_tune;
mod evidence;
pub mod fuzz;
mod habits;
mod live_drills;
mod medals;
mod person;
mod pictures;
mod planted;
mod players;
mod round;
mod soak;
mod sparring;
mod svg;
mod train;
mod tune;

use std::path::PathBuf;

use clap::Subcommand;

use crate::cancel::CancelToken;
use crate::engine::{Placement, Route};
use crate::game::{GameState, Millis, Setup};
use crate::runtime::pool;
use crate::timing::{History, TimedEvent};
use crate::versus::Level;

/// Tuning and training use the seeds from here up, so that smaller seeds give unseen games.
const FIRST_TUNING_SEED: u64 = 1 << 32;

/// The subcommands of `tetroid workshop`. The comments on them are their help text.
#[derive(Subcommand)]
pub(crate) enum Job {
    /// Tune the bot's weights, and print them
    Tune(tune::Options),
    /// Train the bot's neural network, which is kept in src/engine/search/network.bin
    Train {
        /// Where to write the network
        file: PathBuf,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Measure a bot playing alone
    Solo(bot::SoloOptions),
    /// Play the neural network against the weighted features, under TETR.IO's rules
    Network(bot::NetworkOptions),
    /// Measure how many pieces the bot takes to dig, or how long it survives
    Dig(dig::Options),
    /// Play each level against the one below, and level 1 against a model of a newcomer
    Levels {
        #[arg(long, default_value_t = 40)]
        games: usize,
    },
    /// Measure the pace and attack of each rank's sparring partner
    Sparring {
        #[arg(long, default_value_t = 50)]
        rounds: usize,
        /// The seed of the first round
        #[arg(long, default_value_t = 1_000)]
        seed: u64,
    },
    /// Measure whether the first target of each live drill can be reached
    LiveDrills {
        #[arg(long, default_value_t = 10)]
        runs: usize,
    },
    /// Measure which rank each level plays like
    Ranks {
        #[arg(long, default_value_t = 4)]
        rounds: usize,
    },
    /// Measure the results of the bots that the medals' targets are based on
    Medals {
        /// Such as sprint or dig-100 [default: all]
        modes: Vec<String>,
        #[arg(long, default_value_t = 21)]
        games: usize,
        /// The seed of the first game; each later one adds 1
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Measure how many careless moves the coach finds, and whether it criticises its own hints
    Coach {
        #[arg(long, default_value_t = 100)]
        games: usize,
    },
    /// Fit the model of what people play, and test it on other players
    Person(players::Replays),
    /// Measure how often players of each strength show each habit
    Habits(players::Replays),
    /// Compare the top habits in each player's odd and even matches
    Stability(players::Replays),
    /// Measure how often a habit that is planted in a simulated player comes out on top
    Planted(planted::Options),
    /// Measure whether the moves that the coach criticises in real games do worse
    Evidence(evidence::Options),
    /// Run the app on random input, storing games in a new folder
    Soak {
        folder: PathBuf,
        /// How many minutes of game time to play
        #[arg(long, default_value_t = 60)]
        minutes: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Draw the pictures in docs/ with the real renderer
    Pictures,
}

pub(crate) fn run(job: Job) -> Result<(), String> {
    match job {
        Job::Tune(options) => tune::run(&options),
        Job::Train { file, seed } => train::run(&file, seed).map_err(|error| error.to_string())?,
        Job::Solo(options) => bot::solo(&options)?,
        Job::Network(options) => bot::network_against_weights(&options),
        Job::Dig(options) => dig::measure(&options),
        Job::Levels { games } => bot::levels(games),
        Job::Sparring { rounds, seed } => sparring::partners(rounds, seed),
        Job::LiveDrills { runs } => live_drills::measure(runs),
        Job::Ranks { rounds } => sparring::ranks_of_levels(rounds),
        Job::Medals { games, seed, modes } => medals::measure(games, seed, &modes),
        Job::Coach { games } => coach::measure(games),
        Job::Person(replays) => person::fit(&replays)?,
        Job::Habits(replays) => habits::print_reference(&replays)?,
        Job::Stability(replays) => habits::print_stability(&replays)?,
        Job::Planted(options) => planted::measure(&options),
        Job::Evidence(options) => evidence::measure(&options)?,
        Job::Soak {
            folder,
            minutes,
            seed,
        } => soak::run(&folder, minutes, seed),
        Job::Pictures => pictures::draw().map_err(|error| error.to_string())?,
    }
    Ok(())
}

/// The process's resident memory in MB. It is NaN on systems other than Linux.
fn resident_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status.lines().find_map(|line| {
        let number = line.strip_prefix("VmRSS:")?.split_whitespace().next()?;
        number.parse::<f64>().ok()
    });
    kibibytes.map_or(f64::NAN, |kibibytes| kibibytes * 1024.0 / 1e6)
}

/// A game in which the built-in bot places one piece every second.
fn bot_game(setup: &Setup, level: Level, pieces: u64) -> History {
    let mut history = History::new(GameState::new(setup));
    for second in 1..=pieces {
        if let Some(&best) = level.choose(history.state(), &CancelToken::new()).first() {
            play_move(&mut history, best, 1_000 * second);
        }
    }
    history
}

/// Presses the keys for a placement, all at one time.
fn play_move(history: &mut History, placement: Placement, time: Millis) {
    if let Some(route) = Route::to(placement, history.state()) {
        for (press, repeats) in route.counted_presses() {
            for event in TimedEvent::from_press(time, press.event(), repeats) {
                history.push(event);
            }
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

/// Spearman's: how alike the orders of two lists are, from -1 to 1.
fn correlation(first: &[f64], second: &[f64]) -> f64 {
    let rank = |values: &[f64], index: usize| {
        values
            .iter()
            .filter(|&&other| other < values[index])
            .count() as f64
    };
    let count = first.len();
    let squares: f64 = (0..count)
        .map(|index| (rank(first, index) - rank(second, index)).powi(2))
        .sum();
    1.0 - 6.0 * squares / (count.pow(3) - count) as f64
}

/// The results of jobs that are numbered from 0, in order.
fn map_in_parallel<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    pool::filter_map(count, |index| Some(job(index)))
}
