//! `tetroid duel`.

use std::time::Duration;

use serde_json::json;

use super::args::DuelOptions;
use super::output::{self, CliResult, Failure, Progress};
use crate::game::{GameState, Mode, Setup, Side};
use crate::runtime::tbp_client::{StartError, TbpClient};
use crate::runtime::{entropy, exit_on_signal, think_for};
use crate::versus;
use crate::versus::duel::{LONGEST_DUEL, Tally, duel};

pub fn run(options: &DuelOptions) -> CliResult {
    exit_on_signal()?;
    let (think, first_seed) = (
        Duration::from_millis(options.think),
        options.seed.unwrap_or_else(|| entropy() >> 11),
    );
    let (progress, mut tally) = (Progress::new(options.games as usize), Tally::default());
    let (mut engine, mut forfeits): (Option<TbpClient>, u32) = (None, 0);
    for game in 0..options.games {
        progress.show(game as usize, &tally.to_string());
        if let Some(command) = options.engine.engine.as_ref().filter(|_| engine.is_none()) {
            match TbpClient::start(
                command,
                &GameState::new(&Setup::new(Mode::Versus, 0)),
                think,
            ) {
                Ok(started) => engine = Some(started),
                Err(error @ StartError::CannotRun(..)) => {
                    return Err(Failure::Other(error.to_string()));
                }
                // One that cannot even start would do the same in every game.
                Err(error @ StartError::Forfeit(_)) => {
                    progress.wipe();
                    output::remark(format_args!(
                        "games {} to {}: {error}",
                        game + 1,
                        options.games
                    ));
                    (tally.wins, forfeits) = (
                        tally.wins + options.games - game,
                        forfeits + options.games - game,
                    );
                    break;
                }
            }
        }
        let result = duel(
            first_seed.wrapping_add(game.into()),
            Side::BOTH[game as usize % 2],
            LONGEST_DUEL,
            |side, state| match (side, &mut engine) {
                (Side::Away, Some(engine)) => engine.choose(state),
                _ => Ok(think_for(think, state).moves),
            },
        );
        tally.add(result.map_or_else(
            |cause| {
                progress.wipe();
                output::remark(format_args!(
                    "game {}: the engine forfeits: {cause}",
                    game + 1
                ));
                (engine, forfeits) = (None, forfeits + 1);
                versus::Outcome::WonBy(Side::Home)
            },
            |(outcome, _)| outcome,
        ));
    }
    drop(progress);
    let (
        Tally {
            wins,
            losses,
            draws,
        },
        interval,
    ) = (tally, tally.interval());
    match options.json {
        true => output::json(
            &json!({ "wins": wins, "losses": losses, "draws": draws, "forfeits": forfeits, "interval": interval, "seed": first_seed }),
        ),
        false => output::line(format_args!("The built-in bot: {tally}")),
    }
}
