//! Holds the coach against real games: whether the moves that it criticises really do worse.

use std::collections::BTreeMap;

use clap::Args;

use super::players::{Player, Replays};
use super::{correlation, map_in_parallel, mean};
use crate::coach::diagnosis::MIN_PIECES;
use crate::coach::{BLUNDER, Grade, Moment, Opening, PieceReview, Reason};
use crate::engine::{Placement, best_placement};
use crate::game::{Event, GameState, Status, update};
use crate::names::Named;
use crate::rng::SeededRng;
use crate::timing::History;

/// The bot plays so many pieces after each of the two moves, with this budget for each.
const ROLLOUT_PIECES: u32 = 20;
const ROLLOUT_POSITIONS: u64 = 1_500;
/// In a rollout, an attack of so many rows comes with one piece in so many. That is about the rate
/// in real matches.
const ATTACK_ROWS: u8 = 4;
const PIECES_PER_ATTACK: usize = 12;
/// Topping out counts as so many rows lost.
const TOP_OUT_ROWS: f64 = 20.0;
/// Results are also given for each band of losses this wide, to show where a grade should start.
const LOSS_BAND: i32 = 100;

/// The flags of `tetroid workshop evidence`.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    replays: Replays,
    /// Take the players that the coach was fitted on, not those that were held out
    #[arg(long)]
    fitted: bool,
    /// Review about so many pieces of each player
    #[arg(long, default_value_t = 1_000)]
    pieces: u32,
    /// Play on from only so many of the mistakes and blunders, drawn at random
    #[arg(long)]
    mistakes: Option<usize>,
    /// Play on from so many of the inaccuracies
    #[arg(long, default_value_t = 100)]
    inaccuracies: usize,
    /// The futures that both moves are played on in
    #[arg(long, default_value_t = 32)]
    futures: u64,
}

/// One player's round, reviewed.
struct Game<'a> {
    player: &'a Player,
    history: &'a History,
    moves: Vec<PieceReview>,
}

pub fn measure(options: &Options) -> Result<(), String> {
    let mut players = options.replays.players()?;
    players.retain(|player| {
        player.is_held_out != options.fitted && player.figures.totals.pieces >= MIN_PIECES
    });
    let mut games = Vec::new();
    for player in &players {
        for round in player.sample(options.pieces) {
            let history = &round.history;
            let moves = map_in_parallel(history.pieces(), |piece| PieceReview::of(history, piece));
            games.push(Game {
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
        Grade::is_turning_point,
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

fn print_grades(games: &[Game]) {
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
    let criticisms: Vec<_> = judgements
        .iter()
        .filter_map(|judgement| match &judgement.reason {
            Reason::Worse(criticism) => Some(criticism),
            _ => None,
        })
        .collect();
    let vague = criticisms
        .iter()
        .filter(|one| one.gain.is_none() && !one.is_fatal);
    println!(
        "criticisms with no simple reason: {}",
        percent(vague.count(), criticisms.len())
    );
    let moves = games
        .iter()
        .flat_map(|game| game.moves.iter().map(move |one| (game, one)));
    let in_book: Vec<_> = moves
        .filter(|(game, one)| Opening::name_at(game.history, one.piece).is_some())
        .collect();
    let criticised = in_book
        .iter()
        .filter(|(_, one)| !one.judgement.grade().is_sound());
    println!(
        "moves of known openers criticised: {}",
        percent(criticised.count(), in_book.len())
    );
}

fn print_correlation(games: &[Game]) {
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
    games: &[Game],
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
    let costs = map_in_parallel(sample.len(), |index| {
        let (
            game,
            PieceReview {
                piece, judgement, ..
            },
        ) = sample[index];
        let state = Moment::of(game.history, *piece)
            .expect("it was reviewed")
            .state;
        let cost_in = |future| {
            let seed = SeededRng::stream(index as u64, future).next_seed();
            rollout(&state, judgement.best, seed) - rollout(&state, judgement.played, seed)
        };
        mean((0..futures).map(cost_in))
    });
    print_costs(name, &costs);

    let mut by_loss: BTreeMap<i32, Vec<f64>> = BTreeMap::new();
    for ((_, reviewed), cost) in sample.iter().zip(costs) {
        let band = reviewed.judgement.loss.min(BLUNDER) / LOSS_BAND * LOSS_BAND;
        by_loss.entry(band).or_default().push(cost);
    }
    for (band, costs) in by_loss {
        print_costs(&format!("  from a loss of {band}"), &costs);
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
fn rollout(start: &GameState, first: Placement, seed: u64) -> f64 {
    let rows = |state: &GameState| f64::from(state.attack() + state.rows_dug());
    let mut attacks = SeededRng::stream(seed, 3);
    let mut state = start.clone().with_other_future(seed);
    let mut next = Some(first);
    for _ in 0..=ROLLOUT_PIECES {
        let Some(after) = next.and_then(|placement| placement.played(&state)) else {
            break;
        };
        // What was on its way has now arrived.
        state = after.untimed();
        if attacks.below(PIECES_PER_ATTACK) == 0 {
            state = update(state, Event::Attack(ATTACK_ROWS));
        }
        next = best_placement(&state, ROLLOUT_POSITIONS);
    }
    let penalty = if state.status() == Status::Lost {
        TOP_OUT_ROWS
    } else {
        0.0
    };
    rows(&state) - rows(start) - penalty
}
