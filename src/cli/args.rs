//! The commands and their flags. Help, completions and the man page all come from these.
//!
//! The doc comments of [`Cli`], of each variant and of each field are the help text that users
//! see. The flags that set up a custom game are in [`GameOptions`].

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::board_options::BoardOptions;
use super::game_options::GameOptions;
use super::review::ReviewChoice;
use super::values::{self, Pieces};
use crate::coach::drill::Kind;
use crate::engine::MAX_LINES;
use crate::formats::header::Category;
use crate::formats::pattern::Pattern;
use crate::game::{Mode, RuleSetName, Tetromino};
use crate::runtime::net::DEFAULT_BIND_ADDRESS;
use crate::tumble::{self, DEFAULT_SIZE, SIZES};
use crate::versus::Level;

const MAX_DUEL_GAMES: u32 = 1_000_000;
const MAX_THINK_MILLIS: u64 = 60_000;

// Why some commands refuse other rules. Each has a hidden `--rules`, only so as to say this.
const NETWORK_RULES: &str = "a match over the network has only the standard rules";
const ENGINE_RULES: &str = "this command knows only the standard rules";

/// A falling-block game for the terminal.
///
/// With no command it plays marathon at once: the arrows move and turn, Space drops, ? shows the
/// keys, M opens the menu and Esc quits.
#[derive(Parser)]
#[command(name = "tetroid", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub game: GameOptions,
}

/// A subcommand with its arguments.
#[derive(Subcommand)]
pub enum CliCommand {
    /// Play a mode
    Play {
        #[arg(default_value = "marathon", value_parser = values::mode(), ignore_case = true)]
        mode: Mode,
        #[command(flatten)]
        game: GameOptions,
    },
    /// Go on with the latest unfinished game
    Resume,
    /// Play the puzzle where you turn the board
    Tumble(TumbleOptions),
    /// Play against a bot
    Versus {
        /// The built-in bot's strength, from 1 to 10
        #[arg(long, value_name = "LEVEL", default_value_t = Level::DEFAULT)]
        #[arg(value_parser = values::level, conflicts_with = "engine")]
        bot: Level,
        #[command(flatten)]
        outside_bot: OutsideBotOptions,
        /// The set of rules; tetrio is TETR.IO's league, and does not count on the ladder
        #[arg(long, default_value = "standard", ignore_case = true)]
        #[arg(value_parser = values::named::<RuleSetName>())]
        rules: RuleSetName,
        /// The same seed gives the same pieces
        #[arg(long, value_name = "N", value_parser = values::seed)]
        seed: Option<u64>,
    },
    /// Wait for a friend to join a match
    Host {
        /// Where to listen: an address, a port, or both
        #[arg(long, value_name = "ADDRESS", default_value_t = DEFAULT_BIND_ADDRESS)]
        #[arg(value_parser = values::address)]
        bind: SocketAddr,
        /// What your friend sees you as [default: your login]
        #[arg(long)]
        name: Option<String>,
        #[arg(long = "rules", value_name = "RULES", hide = true, ignore_case = true)]
        #[arg(value_parser = values::standard_rules(NETWORK_RULES))]
        _rules: Option<RuleSetName>,
    },
    /// Join a friend's match, with the address and code that they pass on
    Join {
        /// Such as 192.0.2.7:7438
        address: String,
        /// The twelve characters after the address
        code: String,
        /// What your friend sees you as [default: your login]
        #[arg(long)]
        name: Option<String>,
        #[arg(long = "rules", value_name = "RULES", hide = true, ignore_case = true)]
        #[arg(value_parser = values::standard_rules(NETWORK_RULES))]
        _rules: Option<RuleSetName>,
    },
    /// Practise with exercises
    Drill {
        #[arg(default_value = "finesse")]
        #[arg(value_parser = values::named::<Kind>(), ignore_case = true)]
        kind: Kind,
        /// For `openers`: the one to drill, such as dt, tki or pco. Without it, a list opens.
        opener: Option<String>,
        /// The same seed gives the same exercises
        #[arg(long, value_name = "N", value_parser = values::seed)]
        seed: Option<u64>,
    },
    /// List stored games
    Records {
        #[arg(value_parser = values::named::<Category>(), ignore_case = true)]
        mode: Option<Category>,
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Show totals, bests, and whether you are getting faster and more accurate
    Stats {
        #[arg(value_parser = values::named::<Category>(), ignore_case = true)]
        mode: Option<Category>,
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Store the games in TETR.IO replays, to watch, review and drill
    Import(ImportOptions),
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
    /// Edit a position, try moves, and see the engine's best
    #[command(visible_alias = "analyze")]
    Analyse {
        #[arg(default_value = "marathon", value_parser = values::mode(), ignore_case = true)]
        mode: Mode,
        /// Print the best moves as JSON instead
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        game: GameOptions,
    },
    /// Watch a bot play
    Watch {
        #[arg(default_value = "marathon", value_parser = values::mode(), ignore_case = true)]
        mode: Mode,
        #[command(flatten)]
        outside_bot: OutsideBotOptions,
        #[command(flatten)]
        game: GameOptions,
    },
    /// Find a perfect clear, or the chance of one
    Solve(SolveOptions),
    /// Read and write the strings in which players share boards
    #[command(subcommand)]
    Fumen(FumenCommand),
    /// Apply events to a game with no terminal, and print its state as JSON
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
        #[arg(long = "rules", value_name = "RULES", hide = true, ignore_case = true)]
        #[arg(value_parser = values::standard_rules(ENGINE_RULES))]
        _rules: Option<RuleSetName>,
    },
    /// Be a Tetris Bot Protocol bot on standard input and output
    Bot,
    /// Play one bot against another, with no terminal
    Duel(DuelOptions),
    /// Print the settings in force, as a file to start from
    Config,
    /// Show what this terminal supports, what a key sends, and where files are kept
    Doctor,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
    /// The maintainers' tools
    #[cfg(feature = "workshop")]
    #[command(subcommand)]
    Workshop(crate::workshop::Job),
}

/// The choice of an outside bot, for the commands in which a bot plays.
#[derive(Args)]
pub struct OutsideBotOptions {
    /// A Tetris Bot Protocol bot to run in place of the built-in one
    #[arg(long, value_name = "COMMAND")]
    pub engine: Option<String>,
}

/// The game that a command is for.
#[derive(Args)]
pub struct GameChoice {
    /// A game's file, a TETR.IO replay, or "last"
    #[arg(value_name = "FILE|last")]
    pub game: PathBuf,
    /// In a TETR.IO replay: the round, from 1 [default: the first]
    #[arg(long, value_name = "N", value_parser = values::number(1..=u32::MAX))]
    pub round: Option<u32>,
    /// In a TETR.IO replay: whose side to take [default: yours]
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
}

/// The arguments of `tetroid import`.
#[derive(Args)]
pub struct ImportOptions {
    /// .ttr and .ttrm files, or folders of them
    #[arg(value_name = "FILE|FOLDER", required_unless_present = "player")]
    pub paths: Vec<PathBuf>,
    /// Your name in them, which is remembered. Stats and drills use only your side.
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Print what became of each game as JSON
    #[arg(long)]
    pub json: bool,
}

/// The flags of `tetroid tumble`.
#[derive(Args)]
pub struct TumbleOptions {
    /// The same seed and size give the same board
    #[arg(long, value_name = "N", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SIZE)]
    #[arg(value_parser = values::number(SIZES))]
    pub size: usize,
    /// Rows from the top down joined by /, or a file of them: 0 is empty, 1 to 4 blocks, a to d
    /// crushers
    #[arg(long, value_name = "B")]
    #[arg(value_parser = values::tumble_board, conflicts_with_all = ["seed", "size"])]
    pub board: Option<tumble::Board>,
    /// Play in plain text: type l, r or exit
    #[arg(long, conflicts_with = "solve")]
    pub plain: bool,
    /// Print the turns that solve it
    #[arg(long)]
    pub solve: bool,
}

/// The flags of `tetroid solve`.
#[derive(Args)]
pub struct SolveOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    /// The pieces in order, such as TILJSZO [default: those of a quiz fumen]
    #[arg(long, value_name = "PIECES", value_parser = values::pieces, group = "pieces")]
    pub queue: Option<Pieces>,
    /// Try every order of so many different pieces
    #[arg(long, value_name = "N")]
    #[arg(value_parser = values::number(1..=Tetromino::ALL.len()), group = "pieces")]
    pub any: Option<usize>,
    /// Try every order of a pattern such as I,*p4, or of those in a file
    #[arg(long, value_name = "P", value_parser = values::pattern, group = "pieces")]
    pub pattern: Option<Pattern>,
    /// The piece in hold
    #[arg(long, value_name = "P", value_parser = values::piece)]
    pub hold: Option<Tetromino>,
    /// Solve without hold
    #[arg(long, conflicts_with = "hold")]
    pub no_hold: bool,
    /// Find every solution, and a small set of them that is enough
    #[arg(long)]
    pub all: bool,
    /// The height to clear [default: the least that works]
    #[arg(long, value_name = "N", value_parser = values::number(1..=MAX_LINES))]
    pub lines: Option<u32>,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    #[arg(long = "rules", value_name = "RULES", hide = true, ignore_case = true)]
    #[arg(value_parser = values::standard_rules(ENGINE_RULES))]
    _rules: Option<RuleSetName>,
}

/// The subcommands of `tetroid fumen`.
#[derive(Subcommand)]
pub enum FumenCommand {
    /// Print the pages of a fumen as JSON
    Decode {
        /// A v115 string, or a link that holds one
        text: String,
    },
    /// Print a stored game as a fumen, a page a piece
    Encode {
        #[command(flatten)]
        game: GameChoice,
    },
}

/// The flags of `tetroid duel`.
#[derive(Args)]
pub struct DuelOptions {
    /// A Tetris Bot Protocol bot for the first seat, whose score is printed, in place of the
    /// built-in one
    #[arg(long, value_name = "COMMAND")]
    pub first: Option<String>,
    /// A Tetris Bot Protocol bot for the second seat, in place of the built-in one
    #[arg(long, value_name = "COMMAND")]
    pub engine: Option<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = values::number(1..=MAX_DUEL_GAMES))]
    pub games: u32,
    /// The milliseconds that each bot has for each piece
    #[arg(long, value_name = "MS", default_value_t = 20)]
    #[arg(value_parser = values::number(1..=MAX_THINK_MILLIS))]
    pub think: u64,
    /// The seed of the first game; each later one adds 1
    #[arg(long, value_name = "N", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[arg(long = "rules", value_name = "RULES", hide = true, ignore_case = true)]
    #[arg(value_parser = values::standard_rules(ENGINE_RULES))]
    _rules: Option<RuleSetName>,
}
