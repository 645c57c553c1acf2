//! `tetroid duel`: plays the built-in bot against an outside bot or itself, and prints the score.

use std::fmt::Display;
use std::time::{Duration, Instant};

use serde_json::json;

use super::args::DuelOptions;
use super::output::{self, CliResult, Failure, Progress};
use crate::engine::Placement;
use crate::game::{GameState, Mode, Setup, Side};
use crate::rng::short_seed;
use crate::runtime::tbp_client::{StartError, TbpClient};
use crate::runtime::{entropy, exit_on_signal, think_for};
use crate::versus::duel::{MAX_DUEL_PIECES, Tally, duel};

/// A search that overruns its time by this much was suspended, as by Ctrl-Z.
const SUSPENDED_OVERRUN: Duration = Duration::from_millis(250);

pub fn run(options: &DuelOptions) -> CliResult {
    exit_on_signal()?;
    let first_seed = options.seed.unwrap_or_else(|| short_seed(entropy()));
    let Score { tally, forfeits } = Series::new(options, first_seed).play()?;
    if options.json {
        output::json(&json!({
            "wins": tally.wins,
            "losses": tally.losses,
            "draws": tally.draws,
            "forfeits": forfeits,
            "interval": tally.interval(),
            "seed": first_seed,
        }))
    } else {
        output::line(format_args!("The built-in bot: {tally}"))
    }
}

/// The built-in bot's moves, best first. If a suspension used up its time, it gets that time again.
fn built_in_moves(think_time: Duration, state: &GameState) -> Vec<Placement> {
    let started = Instant::now();
    let result = think_for(think_time, state);
    if started.elapsed() > think_time + SUSPENDED_OVERRUN {
        return think_for(think_time, state).moves;
    }
    result.moves
}

/// The results of the built-in bot, which plays on the home side.
#[derive(Default)]
struct Score {
    tally: Tally,
    /// How many of the wins came from a failure of the outside bot.
    forfeits: u32,
}

/// The games of one call, while they are played.
struct Series<'a> {
    games: u32,
    first_seed: u64,
    think_time: Duration,
    /// What starts the outside bot. With none, the built-in bot plays both sides.
    command: Option<&'a str>,
    /// The outside bot while it runs. After a forfeit it is started again.
    outside_bot: Option<TbpClient>,
    score: Score,
    progress: Progress,
}

impl<'a> Series<'a> {
    fn new(options: &'a DuelOptions, first_seed: u64) -> Self {
        Self {
            games: options.games,
            first_seed,
            think_time: Duration::from_millis(options.think),
            command: options.outside_bot.engine.as_deref(),
            outside_bot: None,
            score: Score::default(),
            progress: Progress::new(options.games as usize),
        }
    }

    fn play(mut self) -> Result<Score, Failure> {
        for game in 0..self.games {
            self.progress
                .show(game as usize, &self.score.tally.to_string());
            match self.start_outside_bot() {
                Ok(()) => self.play_game(game),
                Err(error @ StartError::CannotRun(..)) => {
                    return Err(Failure::Other(error.to_string()));
                }
                // A bot that fails as it starts would do the same in every game that is left.
                Err(error @ StartError::Forfeit(_)) => {
                    let message = format!("games {} to {}: {error}", game + 1, self.games);
                    self.forfeit(self.games - game, message);
                    break;
                }
            }
        }
        Ok(self.score)
    }

    /// Does nothing if no outside bot is wanted, or if it is running.
    fn start_outside_bot(&mut self) -> Result<(), StartError> {
        if let Some(command) = self.command
            && self.outside_bot.is_none()
        {
            let start = GameState::new(&Setup::new(Mode::Versus, 0));
            self.outside_bot = Some(TbpClient::start(command, &start, self.think_time)?);
        }
        Ok(())
    }

    /// Plays the game of this number, from 0. The sides take it in turns to move first.
    fn play_game(&mut self, game: u32) {
        let seed = self.first_seed.wrapping_add(game.into());
        let first = Side::BOTH[game as usize % 2];
        let choose = |side, state: &GameState| match &mut self.outside_bot {
            Some(outside_bot) if side == Side::Away => outside_bot.choose(state),
            _ => Ok(built_in_moves(self.think_time, state)),
        };
        match duel(seed, first, MAX_DUEL_PIECES, choose) {
            Ok((outcome, _)) => {
                self.score.tally.add(outcome);
                if let Some(outside_bot) = &mut self.outside_bot {
                    outside_bot.end_game();
                }
            }
            Err(cause) => {
                self.forfeit(
                    1,
                    format!("game {}: the engine forfeits: {cause}", game + 1),
                );
                self.outside_bot = None;
            }
        }
    }

    /// Gives so many games to the built-in bot, and says why.
    fn forfeit(&mut self, games: u32, message: impl Display) {
        self.progress.erase();
        output::remark(message);
        self.score.tally.wins += games;
        self.score.forfeits += games;
    }
}
