//! Fits the model of what people play, and tests the one in the source on other players.

use super::players::{Player, Replays};
use super::{map_in_parallel, mean};
use crate::coach::Moment;
use crate::coach::summary::MIN_PIECES;
use crate::engine::{Budget, HumanModel, MOVE_FEATURES, MoveFeatures, Position, Weights, search};
use crate::rng::SeededRng;

/// The most pieces that are taken of one player.
const MAX_PIECES: u32 = 3_000;
/// Each step of the fit learns from one move, of a player drawn at random. So all weigh alike.
const STEPS: usize = 4_000_000;
const LEARNING_RATE: f64 = 0.2;
/// The pull of each weight towards 0, which keeps those of rare traits small.
const RIDGE: f64 = 1e-4;
const ENGINE_POSITIONS: u64 = 20_000;

/// A position that a person was in, and the index of the first move that they made.
struct Choice {
    position: Position,
    played: usize,
    features: Vec<MoveFeatures>,
}

/// Something for each trait: for a middling player, and for each unit of strength.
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

    let places = map_in_parallel(tested.len(), |index| places_of_moves(tested[index]));
    println!(
        "fitted on {} players, tested on {}",
        fitted.len(),
        tested.len()
    );
    for (which, name) in ["the model", "the engine"].into_iter().enumerate() {
        let percent = |top: usize| {
            let of_player = |moves: &Vec<[usize; 2]>| {
                mean(moves.iter().map(|places| f64::from(places[which] < top)))
            };
            100.0 * mean(places.iter().map(of_player))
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
    let steps = rounds.flat_map(|round| Moment::steps(&round.history, 0, usize::MAX));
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

/// Makes the players' moves as likely as it can, by AdaGrad.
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
            weights.map(|[middling, growth]| middling + growth * strength),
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

/// How much more of each trait the move that was played has than these weights expect.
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

/// For each of a player's moves, how many the model and the engine each put before it.
fn places_of_moves(player: &Player) -> Vec<[usize; 2]> {
    let model = HumanModel::with_versus_score(player.figures.versus_score());
    let places = |Choice {
                      position,
                      played,
                      features,
                  }| {
        let logit = model.logit(&features[played]);
        let by_model = features
            .iter()
            .filter(|other| model.logit(other) >= logit)
            .count()
            - 1;
        let weights = Weights::suited_to(&position.rules);
        let ranked = search(&position, &weights, Budget::positions(ENGINE_POSITIONS)).moves;
        [
            by_model,
            ranked
                .iter()
                .take_while(|&&one| one != position.first_moves[played])
                .count(),
        ]
    };
    choices(player).into_iter().map(places).collect()
}
