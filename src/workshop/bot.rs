//! How strong the bots are.

use std::time::{Duration, Instant};

use super::map_in_parallel;
use super::round::{MAX_ROUND, Seat, play_round};
use crate::cancel::CancelToken;
use crate::game::{GameState, Millis, Mode, RuleSetName, Setup, Side};
use crate::runtime::tbp_client::TbpClient;
use crate::runtime::{exit_on_signal, think_for};
use crate::versus::duel::Tally;
use crate::versus::{Level, Outcome};

/// Prints the attack a piece of a bot that plays alone.
pub fn solo(pieces: u32, think: u64, seed: u64, outside_bot: Option<&str>) -> Result<(), String> {
    exit_on_signal().map_err(|error| error.to_string())?;
    let mut state = GameState::new(&Setup::new(Mode::Versus, seed));
    let think = Duration::from_millis(think);
    let mut outside_bot = outside_bot
        .map(|command| TbpClient::start(command, &state, think))
        .transpose()
        .map_err(|error| error.to_string())?;
    let started = Instant::now();
    let mut positions = 0;
    while state.pieces() < pieces && !state.status().is_over() {
        let moves = match &mut outside_bot {
            Some(outside_bot) => outside_bot.choose(&state)?,
            None => {
                let result = think_for(think, &state);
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
        "{placed} pieces, {}: {attack:.3} attack a piece, {:.1} ms a piece, {speed:.1} million positions a second",
        state.status(),
        1e3 * seconds / placed
    );
    Ok(())
}

/// Prints how each level does against the one below, and a model of a newcomer against level 1.
pub fn levels(games: usize) {
    let levels: Vec<_> = (1..).map_while(Level::new).collect();
    // Level 2's judgement, at a piece every three seconds.
    let newcomer = Player {
        level: levels[1],
        pace: 3_000,
    };
    compare("newcomer", newcomer, levels[0], games);
    for pair in levels.windows(2) {
        compare(
            &format!("level {}", pair[1]),
            Player::of(pair[1]),
            pair[0],
            games,
        );
    }
}

fn compare(name: &str, home: Player, away: Level, games: usize) {
    let mut tally = Tally::default();
    let mut total_time = 0;
    for (outcome, time) in
        map_in_parallel(games, |seed| round(seed as u64, [home, Player::of(away)]))
    {
        tally.add(outcome);
        total_time += time;
    }
    let seconds = total_time / 1000 / games as Millis;
    println!("{name} against level {away}: {tally}; {seconds} s a round");
}

/// A level's judgement, at some pace.
#[derive(Clone, Copy)]
struct Player {
    level: Level,
    pace: Millis,
}

impl Player {
    fn of(level: Level) -> Self {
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
