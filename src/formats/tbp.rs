//! The Tetris Bot Protocol, with its randomizer and move-info extensions: one JSON message a line.

use serde::{Deserialize, Serialize};

use super::board_text::symbol;
use super::centre::{centre_of, centred_at};
use crate::engine::{Field, Placement, TbpGame};
use crate::game::{Cell, GameState, Orientation, Spin, Streak, Tetromino, WIDTH};
use crate::names::by_name;

const ROWS: usize = 40;
/// In bytes, in either direction.
pub const LONGEST_LINE: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        /// A name. The bot goes by what `start` says, so anything will do.
        #[serde(default)]
        randomizer: serde_json::Value,
    },
    Start(Start),
    Suggest,
    Play {
        r#move: TbpMove,
    },
    NewPiece {
        piece: Letter,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    Info {
        #[serde(default)]
        name: String,
        #[serde(default)]
        version: String,
        #[serde(default)]
        author: String,
        #[serde(default)]
        features: Vec<String>,
    },
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<TbpMove>,
        #[serde(default, skip_deserializing)]
        move_info: MoveInfo,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MoveInfo {
    pub nodes: u64,
    pub nps: f64,
    pub depth: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    hold: Option<Letter>,
    queue: Vec<Letter>,
    #[serde(default)]
    combo: u32,
    #[serde(default)]
    back_to_back: bool,
    board: Vec<[Option<String>; WIDTH as usize]>,
    #[serde(default)]
    randomizer: Randomizer,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    SevenBag {
        bag_state: Vec<Letter>,
    },
    #[default]
    #[serde(other)]
    Unknown,
}

impl Randomizer {
    pub fn of(state: &GameState) -> Self {
        state
            .bag_after_previews()
            .map_or(Self::Unknown, |bag| Self::SevenBag {
                bag_state: bag.into_iter().map(Letter).collect(),
            })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::SevenBag { .. } => "seven_bag",
            Self::Unknown => "unknown",
        }
    }
}

impl Start {
    pub fn of(state: &GameState) -> Self {
        let mut rows = state.board().rows();
        rows.resize(ROWS, Default::default());
        let active = state.active_piece().map(|piece| piece.kind);
        Self {
            hold: state.held().map(Letter),
            queue: active
                .into_iter()
                .chain(state.previews())
                .map(Letter)
                .collect(),
            combo: state.streak().clears_in_a_row,
            back_to_back: state.streak().last_was_difficult,
            board: rows
                .iter()
                .map(|row| row.map(|tile| tile.map(|_| symbol(tile).to_string())))
                .collect(),
            randomizer: Randomizer::of(state),
        }
    }

    /// With the board's lowest 32 rows, which is what the engine sees.
    pub fn session(&self) -> TbpGame {
        let mut field = Field::default();
        for (y, row) in (0..u32::BITS).zip(&self.board) {
            field
                .0
                .iter_mut()
                .zip(row)
                .for_each(|(column, cell)| *column |= u32::from(cell.is_some()) << y);
        }
        let pieces = |letters: &[Letter]| letters.iter().map(|letter| letter.0).collect();
        TbpGame {
            field,
            held: self.hold.map(|letter| letter.0),
            queue: pieces(&self.queue),
            streak: Streak {
                clears_in_a_row: self.combo,
                last_was_difficult: self.back_to_back,
            },
            bag: match &self.randomizer {
                Randomizer::SevenBag { bag_state } => Some(pieces(bag_state)),
                Randomizer::Unknown => None,
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Letter(pub Tetromino);

impl TryFrom<char> for Letter {
    type Error = String;

    fn try_from(letter: char) -> Result<Self, String> {
        Tetromino::from_letter(letter)
            .map(Self)
            .ok_or_else(|| format!("{letter:?} is no piece"))
    }
}

impl From<Letter> for char {
    fn from(letter: Letter) -> Self {
        letter.0.letter()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TbpMove {
    location: Location,
    #[serde(with = "by_name")]
    spin: Spin,
}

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
        // Far outside the well is as illegal as just outside, and cannot overflow.
        let at = Cell {
            x: location.x.clamp(-99, 99),
            y: location.y.clamp(-99, 99),
        };
        Self {
            piece: centred_at(at, location.r#type.0, location.orientation),
            spin,
        }
    }
}
