//! How strong the bots are.

use std::convert::Infallible;
use std::ops::Range;
use std::time::{Duration, Instant};

use clap::Args;

use super::map_in_parallel;
use super::round::{MAX_ROUND, Seat, play_round};
use crate::cancel::CancelToken;
use crate::engine::{Budget, Position, SearchResult, Weights, search};
use crate::game::{GameState, Millis, Mode, RuleSetName, Setup, Side};
use crate::names::Named;
use crate::runtime::tbp_client::TbpClient;
use crate::runtime::{exit_on_signal, think_for};
use crate::versus::duel::{Boards, MAX_DUEL_PIECES, Tally, duel};
use crate::versus::{Level, Outcome};

/// A bot's evaluation, and the positions that it may evaluate for each move.
type Bot = (Weights, u64);

/// The flags of `tetroid workshop solo`.
#[derive(Args)]
pub struct SoloOptions {
    #[arg(long, default_value = "standard", value_parser = RuleSetName::from_name)]
    rules: RuleSetName,
    #[arg(long, default_value_t = 10_000)]
    pieces: u32,
    /// Milliseconds for each piece
    #[arg(long, default_value_t = 20)]
    think: u64,
    /// Positions for each piece, in place of a time
    #[arg(long, conflicts_with_all = ["think", "engine"])]
    positions: Option<u64>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// An outside bot, in place of the built-in one
    #[arg(long)]
    engine: Option<String>,
}

/// The flags of `tetroid workshop network`.
#[derive(Args)]
pub struct NetworkOptions {
    /// The network's positions for each piece
    network: u64,
    /// The weighted features' positions for each piece
    weights: u64,
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The seed of the first game; each later one adds 1
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Prints the attack per piece of a bot that plays alone.
pub fn solo(options: &SoloOptions) -> Result<(), String> {
    exit_on_signal().map_err(|error| error.to_string())?;
    let setup = Setup::new(Mode::Versus, options.seed).under(options.rules);
    let mut state = GameState::new(&setup);
    let weights = Weights::strongest_for(state.rules());
    let think = Duration::from_millis(options.think);
    let mut outside_bot = options
        .engine
        .as_deref()
        .map(|command| TbpClient::start(command, &state, think))
        .transpose()
        .map_err(|error| error.to_string())?;
    let started = Instant::now();
    let mut positions = 0;
    while state.pieces() < options.pieces && !state.status().is_over() {
        let moves = match &mut outside_bot {
            Some(outside_bot) => outside_bot.choose(&state)?,
            None => {
                let result = match options.positions {
                    Some(positions) => search_as((weights, positions), &state),
                    None => think_for(think, &state),
                };
                positions += result.positions;
                result.moves
            }
        };
        state = moves
            .iter()
            .find_map(|placement| placement.played(&state))
            .ok_or("no move could be played")?;
    }
    let placed = f64::from(state.pieces());
    let seconds = started.elapsed().as_secs_f64();
    let attack = f64::from(state.attack()) / placed;
    let speed = positions as f64 / seconds / 1e6;
    println!(
        "{placed} pieces, {}: {attack:.3} attack per piece, {:.1} ms per piece, {speed:.1} million positions a second",
        state.status(),
        1e3 * seconds / placed
    );
    Ok(())
}

/// Prints how the network does against the weighted features.
pub fn network_against_weights(options: &NetworkOptions) {
    let rules = RuleSetName::Tetrio;
    let bots = [
        (Weights::NETWORK, options.network),
        (Weights::suited_to(&rules.rules()), options.weights),
    ];
    let seeds = options.seed..options.seed.saturating_add(options.games);
    println!("the network: {}", play_duels(bots, rules, seeds));
}

/// Plays a duel for each seed, and returns the first bot's results. The bots take turns to start.
pub fn play_duels(bots: [Bot; 2], rules: RuleSetName, seeds: Range<u64>) -> Tally {
    let outcomes = map_in_parallel((seeds.end - seeds.start) as usize, |game| {
        let seed = seeds.start + game as u64;
        let first = Side::BOTH[(seed % 2) as usize];
        play_duel(bots, rules, seed, first, MAX_DUEL_PIECES).0
    });
    let mut tally = Tally::default();
    for outcome in outcomes {
        tally.add(outcome);
    }
    tally
}

/// Plays one [`duel`], in which the first bot is the home side.
pub fn play_duel(
    bots: [Bot; 2],
    rules: RuleSetName,
    seed: u64,
    first: Side,
    max_pieces: u32,
) -> (Outcome, Boards) {
    let choose = |side: Side, state: &GameState| {
        Ok::<_, Infallible>(search_as(bots[side as usize], state).moves)
    };
    let Ok(result) = duel(rules, seed, first, max_pieces, choose);
    result
}

fn search_as((weights, positions): Bot, state: &GameState) -> SearchResult {
    search(
        &Position::from_state(state),
        &weights,
        Budget::positions(positions),
    )
}

/// Prints how each level does against the one below, and a model of a newcomer against level 1.
pub fn levels(games: usize) {
    let levels: Vec<_> = (1..).map_while(Level::new).collect();
    // A newcomer chooses level 2's moves, at a piece every three seconds.
    let newcomer = Player {
        level: levels[1],
        pace: 3_000,
    };
    compare("newcomer", newcomer, levels[0], games);
    for pair in levels.windows(2) {
        compare(
            &format!("level {}", pair[1]),
            Player::new(pair[1]),
            pair[0],
            games,
        );
    }
}

fn compare(name: &str, home: Player, away: Level, games: usize) {
    let mut tally = Tally::default();
    let mut total_time = 0;
    for (outcome, time) in
        map_in_parallel(games, |seed| round(seed as u64, [home, Player::new(away)]))
    {
        tally.add(outcome);
        total_time += time;
    }
    let seconds = total_time / 1000 / games as Millis;
    println!("{name} against level {away}: {tally}; {seconds} s a round");
}

/// A bot that chooses a level's moves, at a pace of its own.
#[derive(Clone, Copy)]
struct Player {
    level: Level,
    pace: Millis,
}

impl Player {
    fn new(level: Level) -> Self {
        Self {
            level,
            pace: level.pace(),
        }
    }
}

/// How a round ended, and its length.
fn round(seed: u64, players: [Player; 2]) -> (Outcome, Millis) {
    let choosers = players
        .map(|player| move |state: &GameState| player.level.choose(state, &CancelToken::new()));
    let seats = [0, 1].map(|seat| Seat {
        choose: &choosers[seat],
        pace: players[seat].pace,
    });
    let played = play_round(RuleSetName::Standard, seed, seats, MAX_ROUND);
    (
        played.outcome().unwrap_or(Outcome::Draw),
        played.board(Side::Home).latest().time,
    )
}
