//! The state of a game as JSON, and events as words: what `simulate` reads and prints.

use serde::Serialize;

use super::board_text::rows;
use crate::game::{Event, GameState, Piece, Tetromino};
use crate::names::{Named, did_you_mean, is_spelling_of};

/// The word for each event that `simulate` accepts.
const WORDS: [(&str, Event); 11] = [
    ("left", Event::Left),
    ("right", Event::Right),
    ("cw", Event::Clockwise),
    ("ccw", Event::Anticlockwise),
    ("flip", Event::Flip),
    ("down", Event::Down),
    ("drop", Event::Drop),
    ("hold", Event::Hold),
    ("tick", Event::Tick),
    ("lock", Event::Lock),
    ("pause", Event::Pause),
];

/// The event that a word names, in any spelling. The error suggests the nearest word.
pub fn parse_event(word: &str) -> Result<Event, String> {
    // The exact word is tried first, since it is far quicker and there may be millions.
    let exact = WORDS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    match exact.or_else(|| WORDS.iter().find(|(name, _)| is_spelling_of(word, name))) {
        Some(&(_, event)) => Ok(event),
        None => Err(did_you_mean(word, &WORDS.map(|(name, _)| name))),
    }
}

/// The parts of a [`GameState`] that a player can see, in the shape of the printed JSON.
#[derive(Serialize)]
pub struct StateJson {
    status: &'static str,
    /// The rows, from the highest block down.
    board: Vec<String>,
    active: Option<PieceJson>,
    hold: Option<char>,
    next: Vec<char>,
    score: u64,
    lines: u32,
    level: u32,
}

/// A [`Piece`] in the shape of the printed JSON.
#[derive(Serialize)]
pub struct PieceJson {
    r#type: char,
    orientation: &'static str,
    /// The cells as `[x, y]`, sorted.
    cells: [[i32; 2]; 4],
}

impl From<&GameState> for StateJson {
    fn from(state: &GameState) -> Self {
        Self {
            status: state.status().name(),
            board: rows(state.board()),
            active: state.active_piece().map(PieceJson::from),
            hold: state.held().map(Tetromino::letter),
            next: state.previews().map(Tetromino::letter).collect(),
            score: state.score(),
            lines: state.lines(),
            level: state.level(),
        }
    }
}

impl From<Piece> for PieceJson {
    fn from(piece: Piece) -> Self {
        let cells = piece.footprint().map(|cell| [cell.x, cell.y]);
        Self {
            r#type: piece.kind.letter(),
            orientation: piece.orientation.name(),
            cells,
        }
    }
}
