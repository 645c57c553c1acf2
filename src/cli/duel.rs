//! `tetroid duel`: plays two bots against each other, each built in or outside, and prints the
//! score of the first.

use std::fmt::Display;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;

use super::output::{self, CliResult, Failure, Progress};
use super::rules_option::RulesOption;
use super::values;
use crate::engine::Placement;
use crate::game::{GameState, Mode, RuleSetName, Setup, Side};
use crate::rng::short_seed;
use crate::runtime::tbp_client::{StartError, TbpClient};
use crate::runtime::{entropy, exit_on_signal, think_for};
use crate::versus::Outcome;
use crate::versus::duel::{MAX_DUEL_PIECES, Tally, duel};

const MAX_DUEL_GAMES: u32 = 1_000_000;
const MAX_THINK_MILLIS: u64 = 60_000;

/// A search that overruns its time by this much was suspended, as by Ctrl-Z.
const SUSPENDED_OVERRUN: Duration = Duration::from_millis(250);

const UNEQUAL_TERMS: &str = "this is not a fair match, because only the built-in bot can see incoming garbage, and it \
     loses no time on messages. To make it fair, pass \"tetroid bot\" to --first or --engine";

/// The flags of `tetroid duel`.
#[derive(Args)]
pub struct DuelOptions {
    /// The command that runs the first bot, whose score is printed. It must speak the Tetris Bot
    /// Protocol [default: the built-in bot]
    #[arg(long, value_name = "COMMAND")]
    pub first: Option<String>,
    /// The command that runs the second bot. It must speak the Tetris Bot Protocol [default: the
    /// built-in bot]
    #[arg(long, value_name = "COMMAND")]
    pub engine: Option<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = values::number(1..=MAX_DUEL_GAMES))]
    pub games: u32,
    /// How long each bot may think about a piece, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 20)]
    #[arg(value_parser = values::number(1..=MAX_THINK_MILLIS))]
    pub think: u64,
    /// The seed for the first game. Each later game adds 1 to it
    #[arg(long, value_name = "N", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RulesOption,
}

/// What `--json` prints. The score is the first bot's.
#[derive(Serialize)]
struct DuelJson {
    draws: u32,
    /// Whether the match was fair: both bots got the same information in the same way.
    equal_terms: bool,
    /// The number of games that the first bot forfeited.
    first_forfeits: u32,
    /// The number of games that the second bot forfeited.
    forfeits: u32,
    /// The 95% interval for the share of games won.
    interval: [f64; 2],
    losses: u32,
    /// The seed of the first game.
    seed: u64,
    wins: u32,
}

pub fn run(options: &DuelOptions) -> CliResult {
    exit_on_signal()?;
    let first_seed = options.seed.unwrap_or_else(|| short_seed(entropy()));
    let mut series = Series::new(options, first_seed);
    series.play()?;
    let tally = series.tally;
    let forfeits = series
        .contestants
        .each_ref()
        .map(|contestant| contestant.forfeits);
    let [first_knows_rules, second_knows_rules] = series
        .contestants
        .each_ref()
        .map(|contestant| contestant.knows_rules);
    // This ends the bots, and erases the progress line.
    drop(series);

    let are_same_kind = options.first.is_some() == options.engine.is_some();
    if options.json {
        return output::json(&DuelJson {
            draws: tally.draws,
            equal_terms: are_same_kind && first_knows_rules == second_knows_rules,
            first_forfeits: forfeits[Side::Home as usize],
            forfeits: forfeits[Side::Away as usize],
            interval: tally.interval(),
            losses: tally.losses,
            seed: first_seed,
            wins: tally.wins,
        });
    }
    if !are_same_kind {
        output::remark(UNEQUAL_TERMS);
    }
    match options.first {
        Some(_) => output::line(format_args!("The first bot: {tally}")),
        None => output::line(format_args!("The built-in bot: {tally}")),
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

/// One of the two players.
struct Contestant<'a> {
    /// The command that starts an outside bot, or `None` for the built-in bot.
    command: Option<&'a str>,
    /// The outside bot while it runs. After a forfeit it is started again.
    outside_bot: Option<TbpClient>,
    think_time: Duration,
    /// The number of games that it forfeited.
    forfeits: u32,
    /// False once an outside bot has turned out not to know the rule set.
    knows_rules: bool,
}

impl<'a> Contestant<'a> {
    fn new(command: Option<&'a str>, think_time: Duration) -> Self {
        Self {
            command,
            outside_bot: None,
            think_time,
            forfeits: 0,
            knows_rules: true,
        }
    }

    /// Starts the outside bot, if one is wanted and is not running.
    fn start(&mut self, game: &GameState) -> Result<(), StartError> {
        if let Some(command) = self.command
            && self.outside_bot.is_none()
        {
            let outside_bot = TbpClient::start(command, game, self.think_time)?;
            if self.knows_rules
                && let Some(caveat) = outside_bot.caveat()
            {
                output::remark(format_args!("note: {caveat}"));
                self.knows_rules = false;
            }
            self.outside_bot = Some(outside_bot);
        }
        Ok(())
    }

    /// Its moves, best first, or why it forfeits.
    fn choose(&mut self, state: &GameState) -> Result<Vec<Placement>, String> {
        match &mut self.outside_bot {
            Some(outside_bot) => outside_bot.choose(state),
            None => Ok(built_in_moves(self.think_time, state)),
        }
    }

    fn end_game(&mut self) {
        if let Some(outside_bot) = &mut self.outside_bot {
            outside_bot.end_game();
        }
    }
}

/// An outside bot's failure.
struct Forfeit {
    side: Side,
    cause: String,
}

/// A series of games in progress.
struct Series<'a> {
    games: u32,
    first_seed: u64,
    rules: RuleSetName,
    /// The first bot is on the home side.
    contestants: [Contestant<'a>; 2],
    tally: Tally,
    progress: Progress,
}

impl<'a> Series<'a> {
    fn new(options: &'a DuelOptions, first_seed: u64) -> Self {
        let think_time = Duration::from_millis(options.think);
        let commands = [options.first.as_deref(), options.engine.as_deref()];
        Self {
            games: options.games,
            first_seed,
            rules: options.rules.rule_set,
            contestants: commands.map(|command| Contestant::new(command, think_time)),
            tally: Tally::default(),
            progress: Progress::new(options.games as usize),
        }
    }

    fn play(&mut self) -> CliResult {
        for game in 0..self.games {
            // A bot that fails as it starts would do the same in every game that is left.
            if let Some(forfeit) = self.start_bots()? {
                let which = format!("games {} to {}", game + 1, self.games);
                self.count_forfeit(forfeit, self.games - game, which);
                break;
            }
            self.progress.show(game as usize, &self.tally.to_string());
            self.play_game(game);
        }
        Ok(())
    }

    /// Starts the bots, and returns the forfeit of one that fails to start. It is an error if both
    /// fail.
    fn start_bots(&mut self) -> Result<Option<Forfeit>, Failure> {
        let game = GameState::new(&Setup::new(Mode::Versus, 0).under(self.rules));
        let mut forfeit: Option<Forfeit> = None;
        for side in Side::BOTH {
            match self.contestants[side as usize].start(&game) {
                Ok(()) => {}
                Err(error @ StartError::CannotRun(..)) => {
                    return Err(Failure::Other(error.to_string()));
                }
                Err(StartError::Forfeit(cause)) => {
                    if let Some(first) = forfeit {
                        return Err(Failure::Other(format!(
                            "neither bot started. The first bot failed because {}, and the \
                             engine failed because {cause}",
                            first.cause
                        )));
                    }
                    forfeit = Some(Forfeit { side, cause });
                }
            }
        }
        Ok(forfeit)
    }

    /// Plays game number `game`, counted from 0. The sides take it in turns to move first.
    fn play_game(&mut self, game: u32) {
        let seed = self.first_seed.wrapping_add(game.into());
        let first = Side::BOTH[game as usize % 2];
        let choose = |side, state: &GameState| {
            let moves = self.contestants[side as usize].choose(state);
            moves.map_err(|cause| Forfeit { side, cause })
        };
        match duel(self.rules, seed, first, MAX_DUEL_PIECES, choose) {
            Ok((outcome, _)) => self.tally.add(outcome),
            Err(forfeit) => self.count_forfeit(forfeit, 1, format!("game {}", game + 1)),
        }
        for contestant in &mut self.contestants {
            contestant.end_game();
        }
    }

    /// Gives `games` wins to the other bot, says why, and ends the bot that failed.
    fn count_forfeit(&mut self, Forfeit { side, cause }: Forfeit, games: u32, which: impl Display) {
        let name = match side {
            Side::Home => "the first bot",
            Side::Away => "the engine",
        };
        self.progress.erase();
        output::remark(format_args!("{which}: {name} forfeits: {cause}"));
        for _ in 0..games {
            self.tally.add(Outcome::WonBy(side.other()));
        }
        let contestant = &mut self.contestants[side as usize];
        contestant.forfeits += games;
        contestant.outside_bot = None;
    }
}
