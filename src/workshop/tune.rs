//! Tunes the bot's weights by self-play, with simultaneous perturbation (SPSA).
//!
//! Each round nudges every weight up or down at random, plays the nudged bot against its mirror
//! image on the same pieces, and moves the weights towards whichever did better.

use std::convert::Infallible;

use crate::engine::{Budget, Position, Weights, search};
use crate::game::Side;
use crate::rng::SeededRng;
use crate::versus::Outcome;
use crate::versus::duel::duel;

/// Tuning uses the seeds from here up, so that measurements on small seeds are on unseen games.
const FIRST_SEED: u64 = 1 << 32;
const PIECES: u32 = 400;

pub fn tune(rounds: u64, positions: u64, rate: f64, seed: u64) {
    let mut start = Weights::ATTACK;
    // Only ratios matter, so the worth of a row of attack stays put. `line` repeats the clears.
    let nudge = |(name, weight): (&str, &mut i32)| match name {
        "attack" | "line" => 0.0,
        "bump_squared" => 2.0,
        _ => f64::from(weight.abs()) * 0.2 + 6.0,
    };
    let nudges: Vec<f64> = start.entries().into_iter().map(nudge).collect();
    let mut values: Vec<f64> = start
        .entries()
        .into_iter()
        .map(|(_, weight)| f64::from(*weight))
        .collect();
    let mut rng = SeededRng::new(seed);
    for round in 1..=rounds {
        let signs: Vec<f64> = nudges
            .iter()
            .map(|nudge| nudge * rng.pick(&[-1.0, 1.0]))
            .collect();
        let nudged = |way: f64| {
            weights(
                values
                    .iter()
                    .zip(&signs)
                    .map(|(value, sign)| value + way * sign),
            )
        };
        let lead = lead(
            &[nudged(1.0), nudged(-1.0)],
            rng.seed() | FIRST_SEED,
            rng.pick(&[Side::Home, Side::Away]),
            positions,
        );
        let step = rate * (1.0 - 0.8 * round as f64 / rounds as f64);
        values
            .iter_mut()
            .zip(&signs)
            .for_each(|(value, sign)| *value += step * lead * sign);
        if round % 250 == 0 || round == rounds {
            let mut weights = weights(values.iter().copied());
            let listed: Vec<_> = weights
                .entries()
                .iter()
                .map(|(name, weight)| format!("{name}: {weight}"))
                .collect();
            println!("{round}: {}", listed.join(", "));
        }
    }
}

fn weights(values: impl Iterator<Item = f64>) -> Weights {
    let mut weights = Weights::ATTACK;
    weights
        .entries()
        .into_iter()
        .zip(values)
        .for_each(|((_, weight), value)| *weight = value.round() as i32);
    weights
}

/// How much better home did, from -2 to 2. The margin in attack says more than the win alone.
fn lead(bots: &[Weights; 2], seed: u64, first: Side, positions: u64) -> f64 {
    let Ok((outcome, [home, away])) = duel(seed, first, PIECES, |side, state| {
        Ok::<_, Infallible>(
            search(
                &Position::of(state),
                &bots[side as usize],
                Budget::positions(positions),
            )
            .moves,
        )
    });
    let win = match outcome {
        Outcome::WonBy(Side::Home) => 1.0,
        Outcome::WonBy(Side::Away) => -1.0,
        Outcome::Draw => 0.0,
    };
    win + ((f64::from(home.attack()) - f64::from(away.attack())) / 40.0).clamp(-1.0, 1.0)
}
