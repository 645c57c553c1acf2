//! The command line: one small file for each command.

mod args;
mod bot;
mod config;
mod doctor;
mod duel;
mod fumen;
mod manual;
mod output;
mod perft;
mod play;
mod records;
mod replay;
mod review;
mod screen;
mod simulate;
mod solve;
mod tumble;
mod values;
mod versus;

use std::env;
use std::process::ExitCode;

use clap::Parser;

use args::{Cli, CliCommand};
use output::{CliResult, Failure};

use crate::game::Mode;

/// Runs the program as its binary does.
pub fn main() -> ExitCode {
    // The usual call has nothing to parse, and starts sooner and smaller without the parser.
    let parsed = if env::args_os().len() == 1 {
        Ok(Cli::default())
    } else {
        Cli::try_parse()
    };
    let outcome = match parsed {
        Ok(cli) => run(cli),
        Err(help) if !help.use_stderr() => output::line(help.to_string().trim_end()),
        Err(error) => Err(Failure::Arguments(error.to_string())),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(cli: Cli) -> CliResult {
    let Some(command) = cli.command else {
        return play::play(Mode::Marathon, &cli.game);
    };
    match command {
        CliCommand::Play { mode, game } => play::play(mode, &game),
        CliCommand::Resume => play::resume(),
        CliCommand::Drill { kind, seed } => play::drill(kind, seed),
        CliCommand::Watch { mode, game, engine } => versus::watch(mode, &game, &engine),
        CliCommand::Versus { bot, engine, seed } => versus::against_bot(bot, &engine, seed),
        CliCommand::Host { bind, name } => versus::host(bind, name),
        CliCommand::Join {
            address,
            code,
            name,
        } => versus::join(address, code, name),
        CliCommand::Tumble(options) => tumble::run(&options),
        CliCommand::Records { mode, json } => records::run(mode, json),
        CliCommand::Replay { game, json } => replay::run(&game, json),
        CliCommand::Review { game, json } => review::run(&game, json),
        CliCommand::Fumen(command) => fumen::run(&command),
        CliCommand::Simulate { mode, game, events } => simulate::run(mode, &game, events),
        CliCommand::Solve(options) => solve::run(&options),
        CliCommand::Perft { pieces, board } => perft::run(&pieces.0, board),
        CliCommand::Bot => bot::run(),
        CliCommand::Duel(options) => duel::run(&options),
        CliCommand::Config => config::run(),
        CliCommand::Doctor => doctor::run(),
        CliCommand::Completions { shell } => manual::completions(shell),
        CliCommand::Man => manual::page(),
        #[cfg(feature = "workshop")]
        CliCommand::Workshop(job) => crate::workshop::run(job).map_err(Failure::Other),
    }
}
