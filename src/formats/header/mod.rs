//! The header of a stored game: when it started, and everything needed to replay its events.

mod json;
mod matches;

pub use matches::{Account, MatchId, MatchInfo, MatchKind, MatchScore};

use super::time::Timestamp;
use crate::game::{LockResets, Millis, Mode, Setup};
use crate::names::Named;
use crate::tumble::Deal;

/// The extension of a game's file.
pub const EXTENSION: &str = "tetroid";
/// The most characters of a player's name that are kept.
pub const MAX_NAME_LENGTH: usize = 20;
/// How [`LockResets::Unlimited`] is written.
const UNLIMITED: &str = "unlimited";

/// The part of a game's file that is written once, before any event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub started: Timestamp,
    pub game: Game,
    pub imported: Option<Imported>,
    /// The match, if the game is a round. Files before version 5 do not have it.
    pub in_match: Option<MatchInfo>,
}

/// Says which player and which round an imported game came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub player: String,
    /// The id of the player's account, if the replay had it.
    pub account: Option<String>,
    /// The round's number in its match, counted from 1.
    pub round: u32,
    /// How long all the rounds in the replay lasted. Files before version 5 do not have it, and
    /// their dates are late by this much, because the end of the replay was taken for its start.
    pub replay_length: Option<Millis>,
}

/// The kind of a stored game, and its starting position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Game {
    /// A game with one board.
    Solo(Setup),
    /// One round of a match. Both boards have the same setup.
    Round { setup: Setup, opponent: String },
    /// A Tumble puzzle.
    Tumble(Deal),
}

/// What games are grouped by in the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Mode(Mode),
    Tumble,
    /// Dig with 10 rows. With the usual number of rows it is `Mode(Mode::Dig)`.
    ShortDig,
    /// Dig with 100 rows.
    LongDig,
}

impl Named for Category {
    /// Every mode, and then the others.
    const ALL: &'static [Self] = &{
        let mut all = [Self::Tumble; Mode::ALL.len() + 3];
        let mut index = 0;
        while index < Mode::ALL.len() {
            all[index] = Self::Mode(Mode::ALL[index]);
            index += 1;
        }
        all[index] = Self::ShortDig;
        all[index + 1] = Self::LongDig;
        all
    };

    fn name(self) -> &'static str {
        match self {
            Self::Mode(mode) => mode.name(),
            Self::Tumble => "tumble",
            Self::ShortDig => "dig-10",
            Self::LongDig => "dig-100",
        }
    }
}

impl Category {
    pub fn from_setup(setup: &Setup) -> Self {
        let [short, _, long] = Mode::RANKED_DIG_ROWS;
        match setup.dig_rows() {
            Some(rows) if rows == short => Self::ShortDig,
            Some(rows) if rows == long => Self::LongDig,
            _ => Self::Mode(setup.mode),
        }
    }
}

impl Header {
    /// The header of a game that is played in tetroid, rather than imported.
    pub fn new(started: Timestamp, game: Game) -> Self {
        Self {
            started,
            game,
            imported: None,
            in_match: None,
        }
    }

    /// Whether the game was imported before format version 5, which added more of a replay's
    /// details.
    pub fn lacks_import_details(&self) -> bool {
        let imported = self.imported.as_ref();
        imported.is_some_and(|imported| imported.replay_length.is_none())
    }

    /// The name, without its extension, under which an imported game is stored. The player's name
    /// is untrusted text, so only its checksum is used.
    pub fn imported_stem(&self) -> String {
        let date = self.started.compact();
        let mode = self.game.mode_name();
        let seed = self.game.setup().map_or(0, |setup| setup.seed);
        let mut stem = format!("{date}-{mode}-{seed:08x}");
        if let Some(imported) = &self.imported {
            let player = crc32fast::hash(imported.player.to_lowercase().as_bytes());
            stem += &format!("-round{}-{player:08x}", imported.round);
        }
        stem
    }

    /// The file name of an imported game, or `None` for any other game.
    pub fn imported_file(&self) -> Option<String> {
        self.imported
            .is_some()
            .then(|| format!("{}.{EXTENSION}", self.imported_stem()))
    }
}

impl Game {
    /// The setup, or `None` for Tumble.
    pub fn setup(&self) -> Option<&Setup> {
        match self {
            Self::Solo(setup) | Self::Round { setup, .. } => Some(setup),
            Self::Tumble(_) => None,
        }
    }

    /// The opponent's name, if the game is a round whose file has both boards.
    pub fn opponent(&self) -> Option<&str> {
        match self {
            Self::Round { opponent, .. } => Some(opponent),
            Self::Solo(_) | Self::Tumble(_) => None,
        }
    }

    pub fn category(&self) -> Category {
        match self.setup() {
            Some(setup) => Category::from_setup(setup),
            None => Category::Tumble,
        }
    }

    /// The name of its mode, as files and JSON give it.
    pub fn mode_name(&self) -> &'static str {
        match self.setup() {
            Some(setup) => setup.mode.name(),
            None => Category::Tumble.name(),
        }
    }
}

/// Parses a whole number or "unlimited", as headers and the command line give them.
pub fn parse_lock_resets(text: &str) -> Result<LockResets, String> {
    if text.eq_ignore_ascii_case(UNLIMITED) {
        return Ok(LockResets::Unlimited);
    }
    text.parse()
        .map(LockResets::AtMost)
        .map_err(|_| format!("use a whole number (0 or more), or \"{UNLIMITED}\""))
}

/// The text that [`parse_lock_resets`] reads.
pub fn format_lock_resets(resets: LockResets) -> String {
    match resets {
        LockResets::AtMost(limit) => limit.to_string(),
        LockResets::Unlimited => UNLIMITED.into(),
    }
}
