//! The command line: parses the arguments, and runs a command. Each command has a small file.

mod analyse;
mod args;
mod board_options;
mod bot;
mod config;
mod doctor;
mod duel;
mod fumen;
mod game_options;
mod import;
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
mod stats;
mod stored_game;
mod tumble;
mod values;
mod versus;

use std::process::ExitCode;

use clap::Parser;

use args::{Cli, CliCommand};
use output::{CliResult, Failure};

use crate::game::Mode;

/// Runs the program as its binary does.
pub fn main() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => run(cli),
        // clap returns the text of `--help` and `--version` as an error too.
        Err(help) if !help.use_stderr() => output::line(help.to_string().trim_end()),
        Err(error) => Err(Failure::Arguments(error.to_string())),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(cli: Cli) -> CliResult {
    let Some(command) = cli.command else {
        return play::play(Mode::Marathon, &cli.game);
    };
    match command {
        CliCommand::Play { mode, game } => play::play(mode, &game),
        CliCommand::Resume => play::resume(),
        CliCommand::Drill { kind, opener, seed } => play::drill(kind, opener.as_deref(), seed),
        CliCommand::Watch {
            mode,
            game,
            outside_bot,
        } => versus::watch(mode, &game, &outside_bot),
        CliCommand::Versus {
            bot,
            outside_bot,
            rules,
            seed,
        } => versus::against_bot(bot, &outside_bot, rules, seed),
        CliCommand::Host { bind, name, .. } => versus::host(bind, name),
        CliCommand::Join {
            address,
            code,
            name,
            ..
        } => versus::join(address, code, name),
        CliCommand::Tumble(options) => tumble::run(&options),
        CliCommand::Records { mode, json: false } => records::print_table(mode),
        CliCommand::Records { mode, json: true } => records::print_json(mode),
        CliCommand::Stats { mode, json: false } => stats::print_text(mode),
        CliCommand::Stats { mode, json: true } => stats::print_json(mode),
        CliCommand::Import(options) => import::run(&options),
        CliCommand::Replay { game, json: false } => replay::watch(&game),
        CliCommand::Replay { game, json: true } => replay::print_json(&game),
        CliCommand::Review { game, json: false } => review::browse(&game),
        CliCommand::Review { game, json: true } => review::print_json(&game),
        CliCommand::Analyse {
            mode,
            game,
            json: false,
        } => analyse::open(mode, &game),
        CliCommand::Analyse {
            mode,
            game,
            json: true,
        } => analyse::print_json(mode, &game),
        CliCommand::Fumen(command) => fumen::run(&command),
        CliCommand::Simulate { mode, game, events } => simulate::run(mode, &game, events),
        CliCommand::Solve(options) => solve::run(&options),
        CliCommand::Perft { pieces, board, .. } => perft::run(pieces, &board),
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
