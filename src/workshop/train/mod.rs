//! Trains the bot's neural network from nothing, by temporal-difference learning.
//!
//! The bot plays many [games](game) at once under random garbage. A short search from a board gives
//! a better value for it than the network's own, and the [model] is moved towards that value.

mod game;
mod model;

use std::path::Path;
use std::{fs, io};

use super::FIRST_TUNING_SEED;
use crate::rng::SeededRng;
use game::Game;
use model::{Group, Model};

/// The games that are played side by side. In a round, each takes one step.
const GAMES: usize = 256;
/// Batches are drawn from this many recent groups of samples.
const REPLAY_BUFFER: usize = 24_000;
const BATCHES_PER_ROUND: usize = 16;
const GROUPS_PER_BATCH: usize = 64;
/// The learning rate rises over this many rounds at the start of a stage, and then falls to 0.
const WARM_UP_ROUNDS: f32 = 30.0;
/// Each piece costs this share of the mean value. That keeps the mean near 0, and changes no move.
const BASELINE_SHARE: f32 = 0.2;
const REPORTS_PER_STAGE: usize = 8;

/// A part of the training, with its own settings.
struct Stage {
    rounds: usize,
    /// The pieces that each search looks ahead, all of which are then played.
    depth: usize,
    /// The budget of each search.
    positions: u64,
    /// The rows of garbage that a typical game receives for each piece.
    pressure: f32,
    /// What topping out costs, in rows of attack.
    top_out_cost: f32,
    learning_rate: f32,
}

/// Shallow searches are cheap, and teach the shapes. Deeper ones play more like the real bot, so
/// they can stand more garbage, and they teach what the shapes are worth to it.
const STAGES: [Stage; 3] = [
    Stage {
        rounds: 8_000,
        depth: 1,
        positions: 1,
        pressure: 0.4,
        top_out_cost: 35.0,
        learning_rate: 2e-3,
    },
    Stage {
        rounds: 11_200,
        depth: 3,
        positions: 400,
        pressure: 0.75,
        top_out_cost: 55.0,
        learning_rate: 1e-3,
    },
    Stage {
        rounds: 1_600,
        depth: 5,
        positions: 1_500,
        pressure: 0.8,
        top_out_cost: 55.0,
        learning_rate: 2e-4,
    },
];

/// Trains a network, and writes it to `file` after each stage.
pub fn run(file: &Path, seed: u64) -> io::Result<()> {
    let mut rng = SeededRng::new(seed | FIRST_TUNING_SEED);
    let mut model = Model::random(&mut rng);
    for stage in &STAGES {
        stage.train(&mut model, &mut rng);
        fs::write(file, &model.to_network().0[..])?;
    }
    Ok(())
}

impl Stage {
    fn train(&self, model: &mut Model, rng: &mut SeededRng) {
        let mut games: Vec<_> = (0..GAMES).map(|_| Game::new(self, rng)).collect();
        let mut replay_buffer: Vec<Group> = Vec::new();
        let mut progress = Progress::default();
        let mut mean_value = 0.0;
        for round in 1..=self.rounds {
            let network = model.to_network();
            let baseline = BASELINE_SHARE * mean_value * self.depth as f32;
            mean_value = 0.0;
            for game in &mut games {
                let groups = game.step(&network, self, baseline, &mut progress, rng);
                mean_value += model.value(&groups[0][0].inputs) / GAMES as f32;
                for group in groups {
                    if replay_buffer.len() < REPLAY_BUFFER {
                        replay_buffer.push(group);
                    } else {
                        replay_buffer[rng.below(REPLAY_BUFFER)] = group;
                    }
                }
            }

            let rising = (round as f32 / WARM_UP_ROUNDS).min(1.0);
            let falling = 1.0 - round as f32 / self.rounds as f32;
            for _ in 0..BATCHES_PER_ROUND {
                for _ in 0..GROUPS_PER_BATCH {
                    model.add_gradient(&replay_buffer[rng.below(replay_buffer.len())], mean_value);
                }
                model.descend(self.learning_rate * rising * falling);
            }

            if round % (self.rounds / REPORTS_PER_STAGE).max(1) == 0 {
                let Progress {
                    pieces,
                    reward,
                    top_outs,
                } = std::mem::take(&mut progress);
                println!(
                    "depth {}, round {round}: a reward of {:.3} per piece, {:.0} pieces per top-out",
                    self.depth,
                    reward / pieces,
                    pieces / top_outs,
                );
            }
        }
    }
}

/// How the games have gone since the last report.
#[derive(Default)]
struct Progress {
    pieces: f64,
    reward: f64,
    top_outs: f64,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::training::{Node, Upcoming, active_inputs, evaluate};
    use crate::engine::{Field, Hold, Position, ROW_OF_ATTACK};
    use crate::game::{RuleSetName, Streak};

    #[test]
    fn a_little_training_teaches_that_holes_are_bad_and_the_search_reads_the_same_values() {
        let mut rng = SeededRng::new(1);
        let mut model = Model::random(&mut rng);
        let stage = Stage {
            rounds: 150,
            ..STAGES[0]
        };
        stage.train(&mut model, &mut rng);

        let rules = RuleSetName::Tetrio.rules();
        let upcoming = Upcoming::new(&[], None);
        let value_of = |columns| {
            let position =
                Position::at_spawn(rules, Field(columns), Hold::EMPTY, &[], Streak::default());
            let node = Node::root(&position);
            let value = model.value(&active_inputs(&node, &upcoming, &rules.movement));
            let rounded = evaluate(&model.to_network(), &node, &upcoming, &rules.movement);
            assert!(
                (value - rounded as f32 / ROW_OF_ATTACK as f32).abs() < 0.1,
                "{value} {rounded}"
            );
            value
        };
        let tidy = value_of([15, 15, 15, 15, 15, 15, 15, 15, 15, 0]);
        let holed = value_of([
            0x5555, 0xaaaa, 0x5555, 0xaaaa, 0xcccc, 0xf0f0, 0x5555, 0xaaaa, 0x5555, 0xaaaa,
        ]);
        assert!(tidy > holed + 1.0, "{tidy} {holed}");
    }
}
