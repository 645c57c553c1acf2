//! Fits the weights of `HumanModel`, and tests those that are in the source on held-out players.

use super::players::{Player, Replays};
use super::{map_in_parallel, mean};
use crate::coach::Moment;
use crate::coach::summary::MIN_PIECES;
use crate::engine::{Budget, HumanModel, MOVE_FEATURES, MoveFeatures, Position, Weights, search};
use crate::rng::SeededRng;

/// About this many pieces are sampled from each player, at most.
const MAX_PIECES: u32 = 3_000;
/// Each step learns from one move of a random player, so every player has the same weight.
const STEPS: usize = 4_000_000;
const LEARNING_RATE: f64 = 0.2;
/// The L2 penalty, which keeps the weights of rare features small.
const RIDGE: f64 = 1e-4;
const ENGINE_POSITIONS: u64 = 20_000;

/// A position from a real game. `played` is the index of the player's move in its `first_moves`.
struct Choice {
    position: Position,
    played: usize,
    features: Vec<MoveFeatures>,
}

/// Two weights for each feature: its weight for an average player, and the change per unit of
/// strength.
type ModelWeights = [[f64; 2]; MOVE_FEATURES.len()];

pub fn fit(replays: &Replays) -> Result<(), String> {
    let mut players = replays.players()?;
    players.retain(|player| player.figures.totals.pieces >= MIN_PIECES);
    let (tested, fitted): (Vec<_>, Vec<_>) = players.iter().partition(|player| player.is_held_out);
    if fitted.is_empty() || tested.is_empty() {
        return Err(format!("too few players have {MIN_PIECES} pieces"));
    }
    for ((name, _), weights) in MOVE_FEATURES.iter().zip(fitted_to(&fitted)) {
        println!(
            "{name}: {:?},",
            weights.map(|weight| (100.0 * weight).round() as i32)
        );
    }

    let ranks = map_in_parallel(tested.len(), |index| ranks_of_moves(tested[index]));
    println!(
        "fitted on {} players, tested on {}",
        fitted.len(),
        tested.len()
    );
    for (which, name) in ["the model", "the engine"].into_iter().enumerate() {
        let percent = |top: usize| {
            let hit_rate = |moves: &Vec<[usize; 2]>| {
                mean(moves.iter().map(|ranks| f64::from(ranks[which] < top)))
            };
            100.0 * mean(ranks.iter().map(hit_rate))
        };
        println!(
            "{name} names the move: first {:.1}%, in its top three {:.1}%",
            percent(1),
            percent(3)
        );
    }
    Ok(())
}

fn choices(player: &Player) -> Vec<Choice> {
    let rounds = player.sample(MAX_PIECES);
    let steps = rounds.flat_map(|round| Moment::steps(round, 0, usize::MAX));
    steps
        .filter_map(|step| {
            let position = Position::from_state(&step.before);
            let moves = &position.first_moves;
            Some(Choice {
                played: moves
                    .iter()
                    .position(|one| one.is_same_as(step.placement))?,
                features: moves
                    .iter()
                    .map(|&one| MoveFeatures::new(one, &position))
                    .collect(),
                position,
            })
        })
        .collect()
}

/// Maximises the likelihood of the players' moves, with AdaGrad.
fn fitted_to(players: &[&Player]) -> ModelWeights {
    let choices = map_in_parallel(players.len(), |index| choices(players[index]));
    let mut weights: ModelWeights = [[0.0; 2]; MOVE_FEATURES.len()];
    let mut squares = [[1.0; 2]; MOVE_FEATURES.len()];
    let mut rng = SeededRng::new(1);
    for _ in 0..STEPS {
        let player = rng.below(players.len());
        let strength = HumanModel::strength(players[player].figures.versus_score());
        let choice = &choices[player][rng.below(choices[player].len())];
        let surplus = surplus(
            choice,
            weights.map(|[base, growth]| base + growth * strength),
        );
        for (index, surplus) in surplus.into_iter().enumerate() {
            for (part, input) in [1.0, strength].into_iter().enumerate() {
                let gradient = surplus * input - RIDGE * weights[index][part];
                squares[index][part] += gradient * gradient;
                weights[index][part] += LEARNING_RATE * gradient / f64::sqrt(squares[index][part]);
            }
        }
    }
    weights
}

/// The gradient of one move's log-likelihood: how much more of each feature the played move has
/// than these weights expect.
fn surplus(choice: &Choice, weights: [f64; MOVE_FEATURES.len()]) -> [f64; MOVE_FEATURES.len()] {
    let played = choice.features[choice.played].counts();
    let mut surplus = [0.0; MOVE_FEATURES.len()];
    let mut total = 0.0;
    for other in choice.features.iter().map(MoveFeatures::counts) {
        let more: [f64; MOVE_FEATURES.len()] =
            std::array::from_fn(|index| f64::from(played[index] - other[index]));
        let lead: f64 = more
            .iter()
            .zip(weights)
            .map(|(more, weight)| more * weight)
            .sum();
        let odds = (-lead).exp();
        total += odds;
        for (sum, more) in surplus.iter_mut().zip(more) {
            *sum += odds * more;
        }
    }
    surplus.map(|sum| sum / total)
}

/// For each of a player's moves, how many other moves the model ranks above it, and how many the
/// engine does.
fn ranks_of_moves(player: &Player) -> Vec<[usize; 2]> {
    let model = HumanModel::with_versus_score(player.figures.versus_score());
    let rank_move = |choice: Choice| {
        let position = &choice.position;
        let logit = model.logit(&choice.features[choice.played]);
        let features = choice.features.iter();
        let by_model = features.filter(|other| model.logit(other) >= logit).count() - 1;

        let played = position.first_moves[choice.played];
        let weights = Weights::suited_to(&position.rules);
        let ranked = search(position, &weights, Budget::positions(ENGINE_POSITIONS)).moves;
        let by_engine = ranked.iter().take_while(|&&one| one != played).count();
        [by_model, by_engine]
    };
    choices(player).into_iter().map(rank_move).collect()
}
