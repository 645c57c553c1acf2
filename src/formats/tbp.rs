//! The messages of the Tetris Bot Protocol (TBP), with its randomizer and move-info extensions,
//! and one of tetroid's own that names the rule set.
//!
//! Each is one line of JSON, between a bot and the front end that runs the game.

use serde::{Deserialize, Deserializer, Serialize};

use super::board_text::symbol;
use super::centre::{centre_of, centred_at};
use crate::engine::{Field, Hold, Placement, TbpGame};
use crate::game::{
    self, BackToBack, Cell, GameState, Gravity, Orientation, RuleSetName, Rules, Spin, Streak,
    Tetromino, Tile, WIDTH,
};
use crate::names::{Named, by_name};

/// The height of a board in the protocol.
const ROWS: usize = 40;
/// A move's coordinates are clamped to this, so that they cannot overflow. Far outside the well is
/// as illegal as just outside.
const MAX_COORDINATE: i32 = 99;
/// The maximum length of a message in bytes, in either direction.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The feature by which a bot says that it reads `rule_set` in a `rules` message.
pub const RULE_SET_FEATURE: &str = "rule_set";

/// Names a rule that the protocol cannot state, and under which a bot would offer illegal moves.
pub fn unsupported_rule(rules: &Rules) -> Option<&'static str> {
    if !rules.hold {
        Some("no hold")
    } else if rules.gravity == Gravity::Instant {
        Some("instant gravity")
    } else if rules.movement != rules.rule_set.rules().movement {
        Some("custom kicks or spins")
    } else {
        None
    }
}

/// Reads an optional field, for which `null` is the same as leaving it out.
fn or_default<'de, T: Deserialize<'de> + Default, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

/// Reads a randomizer. Any form that is not understood counts as unknown, since the bot can play
/// without it.
fn known_randomizer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Randomizer, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    Ok(Randomizer::deserialize(value).unwrap_or_default())
}

/// Reads a move's spin. `null` or a missing field means no spin.
fn spin_or_none<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Spin, D::Error> {
    match Option::<String>::deserialize(deserializer)? {
        Some(name) => Spin::from_name(&name).map_err(serde::de::Error::custom),
        None => Ok(no_spin()),
    }
}

fn no_spin() -> Spin {
    Spin::None
}

/// A message from the front end to the bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    /// Asks whether the bot can play by these rules.
    Rules {
        /// The randomizer's name. Our bot uses the one in `start`, so it accepts any value here.
        #[serde(default)]
        randomizer: serde_json::Value,
        /// The rule set's name, which is left out for the standard rules.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rule_set: Option<String>,
    },
    /// Starts the bot thinking about a position.
    Start(Start),
    /// Asks for the bot's moves.
    Suggest,
    /// Says which move was played.
    Play { r#move: TbpMove },
    /// Adds a piece to the end of the queue.
    NewPiece { piece: Letter },
    /// Ends the game that `start` began.
    Stop,
    /// Tells the bot to exit.
    Quit,
    /// Any other type of message.
    #[serde(other)]
    Unknown,
}

/// A message from the bot to the front end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    /// The bot's first message.
    Info {
        #[serde(default, deserialize_with = "or_default")]
        name: String,
        #[serde(default, deserialize_with = "or_default")]
        version: String,
        #[serde(default, deserialize_with = "or_default")]
        author: String,
        #[serde(default, deserialize_with = "or_default")]
        features: Vec<String>,
    },
    /// The bot accepts the rules.
    Ready,
    /// The bot rejects the rules.
    Error {
        #[serde(default, deserialize_with = "or_default")]
        reason: String,
    },
    /// The answer to `suggest`: moves, best first.
    Suggestion {
        moves: Vec<SuggestedMove>,
        #[serde(default, skip_deserializing)]
        move_info: MoveInfo,
    },
    /// Any other type of message.
    #[serde(other)]
    Unknown,
}

/// An entry in a suggestion. One that cannot be read does not spoil the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum SuggestedMove {
    Readable(TbpMove),
    Unreadable(serde_json::Value),
}

impl SuggestedMove {
    pub fn readable(&self) -> Option<TbpMove> {
        match self {
            Self::Readable(suggested) => Some(*suggested),
            Self::Unreadable(_) => None,
        }
    }
}

impl From<Placement> for SuggestedMove {
    fn from(placement: Placement) -> Self {
        Self::Readable(placement.into())
    }
}

/// Statistics of the search behind a suggestion. Our bot sends them; an outside bot's are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MoveInfo {
    pub nodes: u64,
    /// Nodes per second.
    pub nps: f64,
    pub depth: usize,
}

/// The position in a `start` message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    hold: Option<Letter>,
    /// The active piece, then the previews.
    queue: Vec<Letter>,
    #[serde(default, deserialize_with = "or_default")]
    combo: u32,
    #[serde(default, deserialize_with = "or_default")]
    back_to_back: bool,
    /// The length of the back-to-back chain, if that is more than 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chain: Option<u32>,
    /// The rows from the floor up. A filled cell has its block's letter.
    board: Vec<[Option<String>; WIDTH as usize]>,
    #[serde(default, deserialize_with = "known_randomizer")]
    randomizer: Randomizer,
}

/// What a `start` message says about the pieces that come after the queue.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    /// A 7-bag, and the pieces that are left in it.
    SevenBag { bag_state: Vec<Letter> },
    /// Each piece is chosen independently.
    Uniform,
    #[default]
    #[serde(other)]
    Unknown,
}

impl Randomizer {
    pub fn from_state(state: &GameState) -> Self {
        match state.bag_after_previews() {
            Some(bag) => Self::SevenBag {
                bag_state: bag.into_iter().map(Letter).collect(),
            },
            None if state.rules().randomizer == game::Randomizer::Uniform => Self::Uniform,
            None => Self::Unknown,
        }
    }

    /// Its name in a `rules` message.
    pub fn name(&self) -> &'static str {
        match self {
            Self::SevenBag { .. } => "seven_bag",
            Self::Uniform => "uniform",
            Self::Unknown => "unknown",
        }
    }
}

impl Start {
    pub fn from_state(state: &GameState) -> Self {
        let mut rows = state.board().rows();
        rows.resize(ROWS, Default::default());
        let queue = state.pieces_in_view(state.rules().previews);
        let cell = |tile: Option<Tile>| tile.is_some().then(|| symbol(tile).to_string());
        Self {
            hold: state.held().map(Letter),
            queue: queue.into_iter().map(Letter).collect(),
            combo: state.streak().clears_in_a_row,
            back_to_back: state.streak().last_was_difficult(),
            chain: Some(state.streak().chain).filter(|&chain| chain > 1),
            board: rows.iter().map(|row| row.map(cell)).collect(),
            randomizer: Randomizer::from_state(state),
        }
    }

    /// Makes the randomizer unknown unless it is the one that the `rules` message named. A game
    /// that begins with a long `--queue` has an unknown randomizer, which must stay so when its
    /// bags begin.
    pub fn after_rules(mut self, randomizer: &str) -> Self {
        if self.randomizer.name() != randomizer {
            self.randomizer = Randomizer::Unknown;
        }
        self
    }

    /// The position as the engine sees it, which has only the board's lowest 32 rows.
    pub fn to_game(&self, rule_set: RuleSetName) -> TbpGame {
        let rules = rule_set.rules();
        let chain = self
            .chain
            .filter(|_| rules.attack.back_to_back != BackToBack::Flat);
        let garbage = Some(symbol(Some(Tile::Garbage)).to_string());
        let (mut field, mut garbage_rows) = (Field::default(), 0);
        for (y, row) in (0..u32::BITS).zip(&self.board) {
            garbage_rows |= u32::from(row.contains(&garbage)) << y;
            for (column, cell) in field.0.iter_mut().zip(row) {
                if cell.is_some() {
                    *column |= 1 << y;
                }
            }
        }
        let pieces = |letters: &[Letter]| letters.iter().map(|letter| letter.0).collect();
        TbpGame {
            rules,
            field,
            garbage_rows,
            hold: Hold::On(self.hold.map(|letter| letter.0)),
            queue: pieces(&self.queue),
            streak: Streak {
                clears_in_a_row: self.combo,
                chain: chain.unwrap_or(self.back_to_back.into()),
            },
            bag: match &self.randomizer {
                Randomizer::SevenBag { bag_state } => Some(pieces(bag_state)),
                Randomizer::Uniform | Randomizer::Unknown => None,
            },
        }
    }
}

/// A [`Tetromino`] that is serialised as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Letter(pub Tetromino);

impl TryFrom<char> for Letter {
    type Error = String;

    fn try_from(letter: char) -> Result<Self, String> {
        Tetromino::from_letter(letter)
            .map(Self)
            .ok_or_else(|| format!("{letter:?} is not a piece"))
    }
}

impl From<Letter> for char {
    fn from(letter: Letter) -> Self {
        letter.0.letter()
    }
}

/// A [`Placement`] as the protocol writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TbpMove {
    location: Location,
    #[serde(serialize_with = "by_name::serialize")]
    #[serde(default = "no_spin", deserialize_with = "spin_or_none")]
    spin: Spin,
}

/// A piece, positioned by the cell that it rotates about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Location {
    r#type: Letter,
    #[serde(with = "by_name")]
    orientation: Orientation,
    x: i32,
    y: i32,
}

impl From<Placement> for TbpMove {
    fn from(Placement { piece, spin }: Placement) -> Self {
        let Cell { x, y } = centre_of(piece);
        Self {
            location: Location {
                r#type: Letter(piece.kind),
                orientation: piece.orientation,
                x,
                y,
            },
            spin,
        }
    }
}

impl From<TbpMove> for Placement {
    fn from(TbpMove { location, spin }: TbpMove) -> Self {
        let centre = Cell {
            x: location.x.clamp(-MAX_COORDINATE, MAX_COORDINATE),
            y: location.y.clamp(-MAX_COORDINATE, MAX_COORDINATE),
        };
        Self {
            piece: centred_at(centre, location.r#type.0, location.orientation),
            spin,
        }
    }
}
