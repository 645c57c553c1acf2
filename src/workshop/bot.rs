//! How strong the bots are.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::map_in_parallel;
use crate::app::settings::Settings;
use crate::app::{Bot, BotKind, Command, Context, Now, Size};
use crate::game::{GameState, Millis, Mode, RuleSetName, Setup, Side};
use crate::runtime::tbp_client::TbpClient;
use crate::runtime::{exit_on_signal, think_for};
use crate::timing::earliest;
use crate::versus::duel::Tally;
use crate::versus::{Level, MatchMove, Outcome, Peer};

/// A round that lasts this long is a draw.
const MAX_ROUND: Millis = 15 * 60_000;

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

/// One round between two of the bots that play on screen, in game time. Returns its length too.
fn round(seed: u64, players: [Player; 2]) -> (Outcome, Millis) {
    let mut peer = Peer::new(seed, RuleSetName::Standard);
    for side in Side::BOTH {
        let _ = peer.play(side, MatchMove::Ready);
    }
    let start = GameState::new(&peer.match_state().setup());
    let mut bots =
        players.map(|player| Bot::new(BotKind::BuiltIn(player.level), player.pace, start.clone()));
    let mut context = offline_context();
    while peer.match_state().outcome().is_none() && context.now < MAX_ROUND {
        // Each pass may give the other board an attack or a win.
        for side in [Side::Home, Side::Away, Side::Home] {
            let bot = &mut bots[side as usize];
            run_bot(bot, &mut context);
            peer.exchange(side, &mut bot.session, context.now);
        }
        context.now = earliest(bots.iter().map(Bot::deadline)).unwrap_or(context.now);
    }
    (
        peer.match_state().outcome().unwrap_or(Outcome::Draw),
        context.now,
    )
}

/// A context whose time moves only when it is set.
fn offline_context() -> Context {
    Context::new(
        Settings::default(),
        Size::USUAL,
        Now::default(),
        0,
        Arc::new(|| {}),
    )
}

/// Lets a built-in bot do all that is due, with thinking that takes no time.
fn run_bot(bot: &mut Bot, context: &mut Context) {
    bot.session.start(context.now);
    loop {
        // Only outside bots forfeit.
        let _ = bot.update(context);
        let Some(Command::Compute(think)) = context.take_commands().pop() else {
            return;
        };
        think();
    }
}
