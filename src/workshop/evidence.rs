//! Tests the coach on real games, by measuring whether the moves that it criticises do worse.

use clap::Args;

use super::players::{Player, Replays};
use super::{correlation, map_in_parallel, mean};
use crate::coach::summary::{MIN_PIECES, commonest_first};
use crate::coach::{Grade, Moment, PieceReview};
use crate::engine::{HumanModel, MoveFeatures, Placement, Position, best_placement};
use crate::game::{Event, GameState, Status, update};
use crate::names::Named;
use crate::rng::SeededRng;
use crate::timing::History;

/// The bot plays this many pieces after each of the two moves, with this budget for each.
const ROLLOUT_PIECES: u32 = 20;
const ROLLOUT_POSITIONS: u64 = 1_500;
/// A rollout gets attacks of this size and frequency, which is about the rate in real matches.
const ATTACK_ROWS: u8 = 4;
const PIECES_PER_ATTACK: usize = 12;
/// Topping out counts as this many rows lost.
const TOP_OUT_ROWS: f64 = 20.0;
const BAG: usize = 7;
/// The VS score of the human model that plays the second kind of rollout.
const ROLLOUT_VS: f64 = 120.0;

/// Chooses the moves of a rollout.
type Policy = fn(&GameState) -> Option<Placement>;

/// The second policy has no search and no evaluator, so it can't share their blind spots.
const POLICIES: [(&str, Policy); 2] = [
    ("the engine", |state| {
        best_placement(state, ROLLOUT_POSITIONS)
    }),
    ("the model of people", |state| {
        let position = Position::from_state(state);
        let model = HumanModel::with_versus_score(ROLLOUT_VS);
        let moves = position.first_moves.iter().copied();
        moves.max_by_key(|&placement| model.logit(&MoveFeatures::new(placement, &position)))
    }),
];

/// The flags of `tetroid workshop evidence`.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    replays: Replays,
    /// Review about this many pieces of each player
    #[arg(long, default_value_t = 1_000)]
    pieces: u32,
    /// Play on from only this many of the mistakes and blunders, drawn at random
    #[arg(long)]
    mistakes: Option<usize>,
    /// Play on from this many of the inaccuracies
    #[arg(long, default_value_t = 100)]
    inaccuracies: usize,
    /// The futures that both moves are played on in
    #[arg(long, default_value_t = 32)]
    futures: u64,
}

/// One player's round, reviewed.
struct ReviewedRound<'a> {
    player: &'a Player,
    history: &'a History,
    moves: Vec<PieceReview>,
}

pub fn measure(options: &Options) -> Result<(), String> {
    let mut players = options.replays.players()?;
    players.retain(|player| player.figures.totals.pieces >= MIN_PIECES);
    let mut games = Vec::new();
    for player in &players {
        for history in player.sample(options.pieces) {
            let moves = map_in_parallel(history.pieces(), |piece| PieceReview::new(history, piece));
            games.push(ReviewedRound {
                player,
                history,
                moves: moves.into_iter().flatten().collect(),
            });
        }
    }
    print_grades(&games);
    print_correlation(&games);
    print_rollouts(
        &games,
        "mistakes and blunders",
        Grade::is_mistake_or_blunder,
        options.mistakes.unwrap_or(usize::MAX),
        options.futures,
    );
    print_rollouts(
        &games,
        "inaccuracies",
        |grade| grade == Grade::Inaccuracy,
        options.inaccuracies,
        options.futures,
    );
    Ok(())
}

fn percent(count: usize, total: usize) -> String {
    format!(
        "{count} of {total} ({:.1}%)",
        100.0 * count as f64 / total as f64
    )
}

fn print_grades(games: &[ReviewedRound]) {
    let judgements: Vec<_> = games
        .iter()
        .flat_map(|game| &game.moves)
        .map(|reviewed| &reviewed.judgement)
        .collect();
    for &grade in Grade::ALL {
        let count = judgements
            .iter()
            .filter(|judgement| judgement.grade() == grade)
            .count();
        println!("{grade}: {}", percent(count, judgements.len()));
    }
    let mistakes = || {
        judgements
            .iter()
            .filter(|judgement| judgement.grade().is_mistake_or_blunder())
    };
    let named = commonest_first(mistakes().filter_map(|judgement| Some(judgement.habit()?.id)));
    let with_habit = named.iter().map(|(_, count)| count).sum();
    println!(
        "mistakes with a habit: {}; {named:?}",
        percent(with_habit, mistakes().count())
    );

    // An opener is known here by its result, so that this also counts the ones that the book lacks.
    let fires_early = |game: &&ReviewedRound| {
        let steps = Moment::steps(game.history, 0, 2 * BAG);
        steps
            .iter()
            .any(|step| step.clear.perfect || (step.is_t_spin_clear() && step.clear.lines >= 2))
    };
    let first_bags = || {
        games
            .iter()
            .filter(fires_early)
            .flat_map(|game| game.moves.iter().take(BAG))
    };
    let criticised = first_bags()
        .filter(|one| !one.judgement.grade().is_sound())
        .count();
    println!(
        "first-bag moves of openers that worked, criticised: {}",
        percent(criticised, first_bags().count())
    );
}

fn print_correlation(games: &[ReviewedRound]) {
    let (mut accuracies, mut attacks) = (Vec::new(), Vec::new());
    for games in games.chunk_by(|a, b| a.player.name == b.player.name) {
        let moves = games.iter().flat_map(|game| &game.moves);
        accuracies.push(mean(moves.map(|reviewed| reviewed.judgement.accuracy())));
        let Player { name, figures, .. } = games[0].player;
        attacks.push(figures.attack_per_minute());
        println!("{name}: accuracy {:.0}", accuracies[accuracies.len() - 1]);
    }
    println!(
        "rank correlation of accuracy and APM: {:.2} over {} players",
        correlation(&accuracies, &attacks),
        attacks.len()
    );
}

/// Plays on from a random sample of the moves that have some grades.
fn print_rollouts(
    games: &[ReviewedRound],
    name: &str,
    is_wanted: fn(Grade) -> bool,
    count: usize,
    futures: u64,
) {
    let mut sample: Vec<_> = games
        .iter()
        .flat_map(|game| game.moves.iter().map(move |reviewed| (game, reviewed)))
        .filter(|(_, reviewed)| is_wanted(reviewed.judgement.grade()))
        .collect();
    SeededRng::new(1).shuffle(&mut sample);
    sample.truncate(count);
    for (player, policy) in POLICIES {
        let costs = map_in_parallel(sample.len(), |index| {
            let (game, reviewed) = sample[index];
            let judgement = &reviewed.judgement;
            let state = Moment::at(game.history, reviewed.piece)
                .expect("it was reviewed")
                .state;
            let cost_in = |future| {
                let seed = SeededRng::stream(index as u64, future).next_seed();
                rollout(&state, judgement.best, policy, seed)
                    - rollout(&state, judgement.played, policy, seed)
            };
            mean((0..futures).map(cost_in))
        });
        print_costs(&format!("{name}, played out by {player}"), &costs);
    }
}

fn print_costs(name: &str, costs: &[f64]) {
    let worse = costs.iter().filter(|&&cost| cost > 0.0).count();
    println!(
        "{name}: the player's move does worse in {}, by {:.1} rows on average",
        percent(worse, costs.len()),
        mean(costs.iter().copied())
    );
}

/// The rows of garbage that the bot sends and digs out from this move on, in one unseen future.
fn rollout(start: &GameState, first: Placement, policy: Policy, seed: u64) -> f64 {
    let rows = |state: &GameState| f64::from(state.attack() + state.rows_dug());
    let mut attacks = SeededRng::stream(seed, 3);
    let mut state = start.clone().with_other_future(seed);
    let mut next = Some(first);
    for _ in 0..=ROLLOUT_PIECES {
        let Some(after) = next.and_then(|placement| placement.played(&state)) else {
            break;
        };
        // A rollout has no clock, so garbage that is on its way arrives at once.
        state = after.untimed();
        if attacks.below(PIECES_PER_ATTACK) == 0 {
            state = update(state, Event::Attack(ATTACK_ROWS));
        }
        next = policy(&state);
    }
    let penalty = if state.status() == Status::Lost {
        TOP_OUT_ROWS
    } else {
        0.0
    };
    rows(&state) - rows(start) - penalty
}
