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
use crate::coach::course::Lesson;
use crate::formats::header::Category;
use crate::game::{Mode, RuleSetName};
use crate::runtime::net::DEFAULT_BIND_ADDRESS;

/// A falling-block game for the terminal.
///
/// Run `tetroid` on its own to start playing right away. Use the arrow keys to move and turn, and
/// Space to drop. Press ? to see all the keys, M for the menu and Esc to quit.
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
    /// Play a mode, such as sprint, zen, dig or master
    Play {
        /// The mode to play
        #[arg(default_value = "marathon", value_parser = values::mode(), ignore_case = true)]
        mode: Mode,
        #[command(flatten)]
        game: GameOptions,
    },
    /// Carry on with your last unfinished game
    Resume,
    /// Play against a bot, or a friend on the same keyboard
    Versus(VersusOptions),
    /// Start a match that a friend can join over the network
    Host {
        /// The address or port to listen on, or both
        #[arg(long, value_name = "ADDRESS", default_value_t = DEFAULT_BIND_ADDRESS)]
        #[arg(value_parser = values::address)]
        bind: SocketAddr,
        /// The name that your friend will see [default: your login name]
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        rules: RulesOption,
        #[command(flatten)]
        length: LengthOption,
    },
    /// Join a friend's match, using the invitation that they sent
    Join {
        /// The address in your friend's invitation, such as 192.0.2.7:7438
        address: String,
        /// The twelve-character code that comes after the address
        code: String,
        /// The name that your friend will see [default: your login name]
        #[arg(long)]
        name: Option<String>,
        /// Only join if the match uses these rules [default: whatever the host chose]
        #[arg(long, value_parser = values::named::<RuleSetName>(), ignore_case = true)]
        rules: Option<RuleSetName>,
    },
    /// Play a puzzle in which you turn the whole board
    Tumble(TumbleOptions),
    /// Watch a bot play
    Watch {
        /// The mode that the bot plays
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
    /// See your best results, medals and recent games
    Records {
        /// Show only this mode, with its top ten
        #[arg(value_parser = values::named::<Category>(), ignore_case = true)]
        mode: Option<Category>,
        /// Print the results as JSON
        #[arg(long)]
        json: bool,
    },
    /// See your totals, and whether you are getting better
    Stats {
        /// Show only this mode
        #[arg(value_parser = values::named::<Category>(), ignore_case = true)]
        mode: Option<Category>,
        #[command(flatten)]
        games: FilterOptions,
        /// Print the results as JSON
        #[arg(long)]
        json: bool,
    },
    /// Watch one of your games again
    Replay {
        #[command(flatten)]
        game: GameChoice,
        /// Print the game's final state as JSON instead
        #[arg(long)]
        json: bool,
    },
    /// Get the coach's advice on a game, a match or a whole folder
    Review {
        #[command(flatten)]
        game: ReviewChoice,
        /// Print the review as JSON instead
        #[arg(long)]
        json: bool,
    },
    /// Import your TETR.IO replays, to watch and learn from them
    Import(ImportOptions),
    /// Learn to play, with short lessons from your first line to T-spins
    Learn {
        /// The lesson to open. Leave it out to choose from a list
        #[arg(value_parser = values::named::<&Lesson>(), ignore_case = true)]
        lesson: Option<&'static Lesson>,
        /// List the lessons and your stars as JSON instead
        #[arg(long)]
        json: bool,
    },
    /// Spend ten minutes practising what you find hardest
    Train,
    /// Practise one skill, such as spins, digging or openers
    Drill {
        /// The skill to practise, a habit that the coach has pointed out, or a live drill
        #[arg(default_value = "finesse")]
        #[arg(value_name = "KIND|HABIT", value_parser = values::drill(), ignore_case = true)]
        kind: values::DrillChoice,
        /// The opener to practise with `drill openers`, such as dt, tki or pco. Leave it out to
        /// choose from a list
        opener: Option<String>,
        /// The rules to practise with [default: standard, though exercises from your own games can
        /// use any]
        #[arg(long, value_parser = values::named::<RuleSetName>(), ignore_case = true)]
        rules: Option<RuleSetName>,
        /// Use the same seed again to get the same exercises
        #[arg(long, value_name = "N", value_parser = values::seed)]
        seed: Option<u64>,
    },
    /// Set up a board and see the best moves
    #[command(visible_alias = "analyze")]
    Analyse {
        /// A mode, or a board in any form that --board accepts, such as a fumen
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
    /// Find a way to clear the whole board (a perfect clear)
    Solve(SolveOptions),
}

/// The commands for scripts and bots.
#[derive(Subcommand)]
pub enum ToolCommand {
    /// Read and write fumens, the codes that players share boards in
    #[command(subcommand)]
    Fumen(FumenCommand),
    /// Play a list of moves, and print the result as JSON
    Simulate {
        /// The mode to play the events in
        #[arg(default_value = "marathon", value_parser = values::mode(), ignore_case = true)]
        mode: Mode,
        /// The events to play, from: left right cw ccw flip down drop hold tick lock pause
        /// [default: read them from standard input]
        #[arg(long, value_name = "TEXT")]
        events: Option<String>,
        #[command(flatten)]
        game: GameOptions,
    },
    /// Count the ways to place a sequence of pieces
    Perft {
        /// The pieces to place, such as IOLJS [default: the pieces in a quiz fumen]
        #[arg(value_parser = values::pieces)]
        pieces: Option<Pieces>,
        #[command(flatten)]
        board: BoardOptions,
        #[command(flatten)]
        rules: RulesOption,
    },
    /// Run as a Tetris Bot Protocol bot on standard input and output
    Bot,
    /// Play one bot against another, and print the score
    Duel(DuelOptions),
    /// The maintainers' tools
    #[cfg(feature = "workshop")]
    #[command(subcommand)]
    Workshop(crate::workshop::Job),
}

/// The commands that help to set the program up.
#[derive(Subcommand)]
pub enum SetupCommand {
    /// Print your current settings as a file that you can edit
    Config,
    /// Test your terminal and keys, and see where files are kept
    Doctor,
    /// Print a tab completion script for your shell
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}
