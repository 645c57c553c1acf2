//! The commands and their flags. Help, completions and the man page all come from these.
//!
//! The doc comments of [`Cli`], of each variant and of each field are the help text that users
//! see. A command with many flags has them in its own file.

use std::net::SocketAddr;

use clap::{Parser, Subcommand};

use super::board_options::BoardOptions;
use super::duel::DuelOptions;
use super::filter_options::FilterOptions;
use super::fumen::FumenCommand;
use super::game_options::GameOptions;
use super::import::ImportOptions;
use super::review::ReviewChoice;
use super::rules_option::RulesOption;
use super::solve::SolveOptions;
use super::stored_game::GameChoice;
use super::tumble::TumbleOptions;
use super::values::{self, Pieces};
use super::versus::{LengthOption, OutsideBotOptions, VersusOptions};
use crate::coach::drill::Topic;
use crate::formats::header::Category;
use crate::game::{Mode, RuleSetName};
use crate::runtime::net::DEFAULT_BIND_ADDRESS;

/// A falling-block game for the terminal.
///
/// With no command it plays marathon at once: the arrows move and turn, Space drops, ? shows the
/// keys, M opens the menu and Esc quits. With a replay's file, it opens the match's report.
#[derive(Parser)]
#[command(name = "tetroid", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub game: GameOptions,
}

/// A subcommand, in the group that `--help` lists it under.
#[derive(Subcommand)]
pub enum CliCommand {
    #[command(flatten)]
    Play(PlayCommand),
    #[command(flatten)]
    Improve(ImproveCommand),
    #[command(flatten)]
    Tool(ToolCommand),
    #[command(flatten)]
    Setup(SetupCommand),
}

/// The commands that start a game.
#[derive(Subcommand)]
pub enum PlayCommand {
    /// Play a mode, such as sprint, zen, dig or master (20G)
    Play {
        #[arg(default_value = "marathon", value_parser = values::mode(), ignore_case = true)]
        mode: Mode,
        #[command(flatten)]
        game: GameOptions,
    },
    /// Go on with the latest unfinished game
    Resume,
    /// Play against a bot, or a friend on the same keyboard
    Versus(VersusOptions),
    /// Start a match that a friend can join over the network
    Host {
        /// Where to listen: an address, a port, or both
        #[arg(long, value_name = "ADDRESS", default_value_t = DEFAULT_BIND_ADDRESS)]
        #[arg(value_parser = values::address)]
        bind: SocketAddr,
        /// The name that your friend sees [default: your login name]
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        rules: RulesOption,
        #[command(flatten)]
        length: LengthOption,
    },
    /// Join a friend's match, with the address and code from them
    Join {
        /// Such as 192.0.2.7:7438
        address: String,
        /// The twelve characters after the address
        code: String,
        /// The name that your friend sees [default: your login name]
        #[arg(long)]
        name: Option<String>,
        /// Join only a match under this set of rules [default: the host's]
        #[arg(long, value_parser = values::named::<RuleSetName>(), ignore_case = true)]
        rules: Option<RuleSetName>,
    },
    /// Play the puzzle where you turn the board
    Tumble(TumbleOptions),
    /// Watch a bot play
    Watch {
        #[arg(default_value = "marathon", value_parser = values::mode(), ignore_case = true)]
        mode: Mode,
        #[command(flatten)]
        outside_bot: OutsideBotOptions,
        #[command(flatten)]
        game: GameOptions,
    },
}

/// The commands that look back at games, or train.
#[derive(Subcommand)]
pub enum ImproveCommand {
    /// List stored games
    Records {
        #[arg(value_parser = values::named::<Category>(), ignore_case = true)]
        mode: Option<Category>,
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Show totals, bests, and whether you are getting better
    Stats {
        #[arg(value_parser = values::named::<Category>(), ignore_case = true)]
        mode: Option<Category>,
        #[command(flatten)]
        games: FilterOptions,
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Watch a stored game
    Replay {
        #[command(flatten)]
        game: GameChoice,
        /// Print its last state as JSON instead
        #[arg(long)]
        json: bool,
    },
    /// Have the coach judge a game, or sum up a match or a folder
    Review {
        #[command(flatten)]
        game: ReviewChoice,
        /// Print the review as JSON instead
        #[arg(long)]
        json: bool,
    },
    /// Store the games in TETR.IO replays, to watch, review and drill
    Import(ImportOptions),
    /// Do today's ten minutes of practice, made from your own losses
    Train,
    /// Practise one skill or habit, such as finesse, spins, openers or hole
    Drill {
        #[arg(default_value = "finesse")]
        #[arg(value_name = "KIND|HABIT", value_parser = values::topic(), ignore_case = true)]
        kind: Topic,
        /// For `openers`: the one to drill, such as dt, tki or pco. Without it, a list opens.
        opener: Option<String>,
        /// The set of rules [default: standard, and your own games under any]
        #[arg(long, value_parser = values::named::<RuleSetName>(), ignore_case = true)]
        rules: Option<RuleSetName>,
        /// The same seed gives the same exercises
        #[arg(long, value_name = "N", value_parser = values::seed)]
        seed: Option<u64>,
    },
    /// Edit a position, and see the engine's best moves
    #[command(visible_alias = "analyze")]
    Analyse {
        /// A position as --board takes it, such as a fumen; or a mode
        #[arg(
            value_name = "BOARD|MODE",
            default_value = "marathon",
            ignore_case = true
        )]
        #[arg(value_parser = values::ModeOrBoardParser)]
        subject: values::ModeOrBoard,
        /// Print the best moves as JSON instead
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        game: GameOptions,
    },
    /// Find a perfect clear (all clear), or the chance of one
    Solve(SolveOptions),
}

/// The commands for scripts and bots.
#[derive(Subcommand)]
pub enum ToolCommand {
    /// Read and write the strings in which players share boards
    #[command(subcommand)]
    Fumen(FumenCommand),
    /// Apply events to a game, and print its state as JSON
    Simulate {
        #[arg(default_value = "marathon", value_parser = values::mode(), ignore_case = true)]
        mode: Mode,
        /// Any of: left right cw ccw flip down drop hold tick lock pause [default: standard input]
        #[arg(long, value_name = "TEXT")]
        events: Option<String>,
        #[command(flatten)]
        game: GameOptions,
    },
    /// Count the ways to place some pieces in order
    Perft {
        /// Such as IOLJS [default: those of a quiz fumen]
        #[arg(value_parser = values::pieces)]
        pieces: Option<Pieces>,
        #[command(flatten)]
        board: BoardOptions,
        #[command(flatten)]
        rules: RulesOption,
    },
    /// Be a Tetris Bot Protocol bot on standard input and output
    Bot,
    /// Play one bot against another, with no terminal
    Duel(DuelOptions),
    /// The maintainers' tools
    #[cfg(feature = "workshop")]
    #[command(subcommand)]
    Workshop(crate::workshop::Job),
}

/// The commands that help to set the program up.
#[derive(Subcommand)]
pub enum SetupCommand {
    /// Print the settings in force, as a file to start from
    Config,
    /// Check this terminal and its keys, and show where files are kept
    Doctor,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}
