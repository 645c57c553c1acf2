//! The command line: parses the arguments, and runs a command. Each command has a small file.

mod analyse;
mod args;
mod board_options;
mod bot;
mod config;
mod doctor;
mod duel;
mod filter_options;
mod fumen;
mod game_options;
mod help;
mod import;
mod learn;
mod manual;
mod output;
mod perft;
mod play;
mod records;
mod replay;
mod review;
mod rules_option;
mod screen;
mod simulate;
mod solve;
mod stats;
mod stored_game;
mod tumble;
mod values;
mod versus;

use std::process::ExitCode;

use clap::FromArgMatches;

use args::{Cli, CliCommand, ImproveCommand, PlayCommand, SetupCommand, ToolCommand};
use output::{CliResult, Failure};

use crate::game::Mode;

/// Runs the program, and returns its exit status.
pub fn main() -> ExitCode {
    let result = match parse() {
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

fn parse() -> Result<Cli, clap::Error> {
    let mut program = help::program();
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments
        .get(1)
        .is_some_and(|first| is_path(&first.to_string_lossy()))
    {
        arguments.insert(1, "review".into());
    }
    let matches = match program.try_get_matches_from_mut(&arguments) {
        // Wrapping every description would slow each launch, so it waits until help is asked for.
        Err(error) if error.kind() == clap::error::ErrorKind::DisplayHelp => {
            help::wrap_descriptions(help::program()).try_get_matches_from(&arguments)?
        }
        result => result?,
    };
    Cli::from_arg_matches(&matches).map_err(|error| error.format(&mut program))
}

/// Whether a first argument is a file to review. No command has a dot or a slash in its name.
fn is_path(argument: &str) -> bool {
    !argument.starts_with('-') && argument.contains(['.', '/', '\\'])
}

fn run(cli: Cli) -> CliResult {
    match cli.command {
        None => play::play(Mode::Marathon, &cli.game),
        Some(CliCommand::Play(command)) => run_play(command),
        Some(CliCommand::Improve(command)) => run_improve(command),
        Some(CliCommand::Tool(command)) => run_tool(command),
        Some(CliCommand::Setup(command)) => run_setup(command),
    }
}

fn run_play(command: PlayCommand) -> CliResult {
    match command {
        PlayCommand::Play { mode, game } => play::play(mode, &game),
        PlayCommand::Resume => play::resume(),
        PlayCommand::Versus(options) => versus::against_bot(&options),
        PlayCommand::Host {
            bind,
            name,
            rules,
            length,
        } => versus::host(bind, name, rules.rule_set, length.first_to),
        PlayCommand::Join {
            address,
            code,
            name,
            rules,
        } => versus::join(address, code, name, rules),
        PlayCommand::Tumble(options) => tumble::run(&options),
        PlayCommand::Watch {
            mode,
            game,
            outside_bot,
        } => versus::watch(mode, &game, &outside_bot),
    }
}

fn run_improve(command: ImproveCommand) -> CliResult {
    match command {
        ImproveCommand::Records { mode, json: false } => records::print_table(mode),
        ImproveCommand::Records { mode, json: true } => records::print_json(mode),
        ImproveCommand::Stats {
            mode,
            games,
            json: false,
        } => stats::print_text(mode, &games.filter()),
        ImproveCommand::Stats {
            mode,
            games,
            json: true,
        } => stats::print_json(mode, &games.filter()),
        ImproveCommand::Replay { game, json: false } => replay::watch(&game),
        ImproveCommand::Replay { game, json: true } => replay::print_json(&game),
        ImproveCommand::Review { game, json: false } => review::browse(&game),
        ImproveCommand::Review { game, json: true } => review::print(&game, review::Format::Json),
        ImproveCommand::Import(options) => import::run(&options),
        ImproveCommand::Learn {
            lesson,
            json: false,
        } => learn::open(lesson),
        ImproveCommand::Learn { lesson, json: true } => learn::print_json(lesson),
        ImproveCommand::Train => play::train(),
        ImproveCommand::Drill {
            kind,
            opener,
            rules,
            seed,
        } => play::drill(kind, opener.as_deref(), rules, seed),
        ImproveCommand::Analyse {
            subject,
            game,
            json,
        } => analyse::run(subject, game, json),
        ImproveCommand::Solve(options) => solve::run(&options),
    }
}

fn run_tool(command: ToolCommand) -> CliResult {
    match command {
        ToolCommand::Fumen(command) => fumen::run(&command),
        ToolCommand::Simulate { mode, game, events } => simulate::run(mode, &game, events),
        ToolCommand::Perft {
            pieces,
            board,
            rules,
        } => perft::run(pieces, &board, rules.rule_set),
        ToolCommand::Bot => bot::run(),
        ToolCommand::Duel(options) => duel::run(&options),
        #[cfg(feature = "workshop")]
        ToolCommand::Workshop(job) => crate::workshop::run(job).map_err(Failure::Other),
    }
}

fn run_setup(command: SetupCommand) -> CliResult {
    match command {
        SetupCommand::Config => config::run(),
        SetupCommand::Doctor => doctor::run(),
        SetupCommand::Completions { shell } => manual::completions(shell),
        SetupCommand::Man => manual::page(),
    }
}
