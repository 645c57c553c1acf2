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

use args::{Cli, Command};
use output::{Failure, Outcome};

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

fn run(cli: Cli) -> Outcome {
    let Some(command) = cli.command else {
        return play::play(Mode::Marathon, &cli.game);
    };
    match command {
        Command::Play { mode, game } => play::play(mode, &game),
        Command::Resume => play::resume(),
        Command::Drill { kind, seed } => play::drill(kind, seed),
        Command::Watch { mode, game, engine } => versus::watch(mode, &game, &engine),
        Command::Versus { bot, engine, seed } => versus::against_bot(bot, &engine, seed),
        Command::Host { bind, name } => versus::host(bind, name),
        Command::Join {
            address,
            code,
            name,
        } => versus::join(address, code, name),
        Command::Tumble(options) => tumble::run(&options),
        Command::Records { mode, json } => records::run(mode, json),
        Command::Replay { game, json } => replay::run(&game, json),
        Command::Review { game, json } => review::run(&game, json),
        Command::Fumen(command) => fumen::run(&command),
        Command::Simulate { mode, game, events } => simulate::run(mode, &game, events),
        Command::Solve(options) => solve::run(&options),
        Command::Perft { pieces, board } => perft::run(&pieces.0, board),
        Command::Bot => bot::run(),
        Command::Duel(options) => duel::run(&options),
        Command::Config => config::run(),
        Command::Doctor => doctor::run(),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::page(),
        #[cfg(feature = "workshop")]
        Command::Workshop(job) => crate::workshop::run(job).map_err(Failure::Other),
    }
}
