//! Tunes the bot's weights for attack by self-play, with simultaneous perturbation (SPSA).
//!
//! Each round shifts every weight up or down at random. That bot plays one with the opposite
//! shifts on the same pieces, and the weights move towards whichever did better.

use clap::Args;

use super::bot::{play_duel, play_duels};
use super::{FIRST_TUNING_SEED, dig_tune};
use crate::engine::Weights;
use crate::game::{RuleSetName, Side};
use crate::names::Named;
use crate::rng::SeededRng;
use crate::versus::Outcome;
use crate::versus::duel::Boards;

/// A game of the tuning is a draw after this many pieces a side.
const MAX_PIECES: u32 = 200;
/// By the last round, the learning rate has fallen by this share.
const RATE_DECAY: f64 = 0.8;
/// Sending this many more rows than the opponent counts as much as winning.
const DECISIVE_ATTACK: f64 = 40.0;
const ROUNDS_PER_REPORT: u64 = 250;
/// The result is tested on the seeds up to this.
const TEST_DUELS: u64 = 400;

// A weight is shifted by this share of its starting value, plus the minimum.
const SHIFT_SHARE: f64 = 0.25;
const MIN_SHIFT: f64 = 12.0;
/// The shift of the weight of a feature whose values are much larger than the others'.
const SMALL_SHIFT: f64 = 3.0;

/// The flags of `tetroid workshop tune`.
#[derive(Args)]
pub struct Options {
    /// Tune the weights for digging, not those for attack
    #[arg(long, conflicts_with = "rate")]
    dig: bool,
    /// Tune the weights for this rule set
    #[arg(long, default_value = "standard", value_parser = RuleSetName::from_name)]
    rules: RuleSetName,
    /// The duels to play or, for digging, the searches to learn from
    #[arg(long, default_value_t = 5_000)]
    rounds: u64,
    /// The budget for each move
    #[arg(long, default_value_t = 4_000)]
    positions: u64,
    /// The learning rate in the first round
    #[arg(long, default_value_t = 0.025)]
    rate: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// One weight while it is tuned. It is not rounded, so that small updates add up.
struct Parameter {
    value: f64,
    /// How far it is shifted in each round.
    shift_size: f64,
}

impl Parameter {
    fn new(name: &str, weight: i32) -> Self {
        let value = f64::from(weight);
        let shift_size = match name {
            // Only ratios matter, so one weight can stay fixed.
            "attack" => 0.0,
            // The weights of the clears already cover it.
            "line" => 0.0,
            "bump_squared" | "bump" | "height" | "lid" => SMALL_SHIFT,
            _ => value.abs() * SHIFT_SHARE + MIN_SHIFT,
        };
        Self { value, shift_size }
    }
}

pub fn run(options: &Options) {
    if options.dig {
        let rng = SeededRng::new(options.seed | FIRST_TUNING_SEED);
        dig_tune::run(options.rounds, options.positions, rng);
    } else {
        tune_attack(options);
    }
}

fn tune_attack(options: &Options) {
    let mut start = Weights::suited_to(&options.rules.rules());
    let mut parameters: Vec<_> = start
        .entries()
        .into_iter()
        .map(|(name, weight)| Parameter::new(name, *weight))
        .collect();
    let mut rng = SeededRng::new(options.seed);
    for round in 1..=options.rounds {
        let rate = options.rate * (1.0 - RATE_DECAY * round as f64 / options.rounds as f64);
        play_round(&mut parameters, rate, options, &mut rng);
        if round % ROUNDS_PER_REPORT == 0 || round == options.rounds {
            report(round, &parameters);
        }
    }
    let tuned = to_weights(parameters.iter().map(|parameter| parameter.value));
    let bots = [tuned, Weights::ATTACK].map(|weights| (weights, options.positions));
    let tally = play_duels(bots, options.rules, 0..TEST_DUELS);
    println!("against the weights for the standard rules: {tally}");
}

/// Plays one game between two shifted bots, and updates the parameters by its result.
fn play_round(parameters: &mut [Parameter], rate: f64, options: &Options, rng: &mut SeededRng) {
    let mut shifts = Vec::new();
    for parameter in parameters.iter() {
        shifts.push(parameter.shift_size * rng.pick(&[-1.0, 1.0]));
    }
    let shifted = |sign: f64| {
        let pairs = parameters.iter().zip(&shifts);
        to_weights(pairs.map(|(parameter, shift)| parameter.value + sign * shift))
    };
    let bots = [1.0, -1.0].map(|sign| (shifted(sign), options.positions));
    let seed = rng.next_seed() | FIRST_TUNING_SEED;
    let first = rng.pick(&Side::BOTH);
    let lead = home_lead(play_duel(bots, options.rules, seed, first, MAX_PIECES));
    for (parameter, shift) in parameters.iter_mut().zip(&shifts) {
        parameter.value += rate * lead * shift;
    }
}

/// Prints the weights as the fields of a [`Weights`].
fn report(round: u64, parameters: &[Parameter]) {
    let mut weights = to_weights(parameters.iter().map(|parameter| parameter.value));
    let fields: Vec<_> = weights
        .entries()
        .iter()
        .map(|(name, weight)| format!("{name}: {weight}"))
        .collect();
    println!("{round}: {}", fields.join(", "));
}

/// The values are in the order of [`Weights::entries`].
fn to_weights(values: impl Iterator<Item = f64>) -> Weights {
    let mut weights = Weights::ATTACK;
    for ((_, weight), value) in weights.entries().into_iter().zip(values) {
        *weight = value.round() as i32;
    }
    weights
}

/// How much better the home bot did in one game, from -2 to 2.
///
/// Half of it is the margin in attack, which says more than the win alone.
fn home_lead((outcome, [home, away]): (Outcome, Boards)) -> f64 {
    let win = match outcome {
        Outcome::WonBy(Side::Home) => 1.0,
        Outcome::WonBy(Side::Away) => -1.0,
        Outcome::Draw => 0.0,
    };
    let margin = f64::from(home.attack()) - f64::from(away.attack());
    win + (margin / DECISIVE_ATTACK).clamp(-1.0, 1.0)
}
