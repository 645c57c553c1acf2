//! The cached form of a review, which is stored beside its game so that its searches run only once.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Habit, PieceReview, Review};
use crate::engine::Placement;
use crate::formats::event_code::EventCode;
use crate::game::{Cell, Orientation, Piece, Spin, Tetromino};
use crate::names::Named;
use crate::timing::History;

/// The version of both the format and the coach. Raise it whenever a grade or a habit changes, so
/// that cached reviews are made again. A test fails when that is needed.
const VERSION: u32 = 4;

#[derive(Serialize, Deserialize)]
struct CachedReview {
    version: u32,
    /// A checksum of the game's events, which a rewind or more play changes.
    game: u32,
    moves: Vec<PieceReview>,
}

impl Review {
    pub fn to_json(&self, history: &History) -> Vec<u8> {
        let cached = CachedReview {
            version: VERSION,
            game: checksum(history),
            moves: self.moves().cloned().collect(),
        };
        serde_json::to_vec(&cached).unwrap_or_default()
    }

    /// Returns `None` if the JSON is damaged, or is not what this coach would say about this game.
    pub fn from_json(json: &[u8], history: &History) -> Option<Self> {
        let cached: CachedReview = serde_json::from_slice(json).ok()?;
        let pieces = cached.moves.iter().map(|one| one.piece);
        let is_current = cached.version == VERSION && cached.game == checksum(history);
        (is_current && pieces.eq(0..history.pieces())).then(|| cached.moves.into_iter().collect())
    }
}

fn checksum(history: &History) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for &timed in history.events() {
        if let Some(EventCode { code, number }) = EventCode::from_event(timed) {
            hasher.update(&[code]);
            hasher.update(&number.to_le_bytes());
            hasher.update(&timed.at.to_le_bytes());
        }
    }
    hasher.finalize()
}

/// Stores a placement as the indices of its kind, orientation and spin, then its column and row.
pub mod placement {
    use super::*;

    const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];

    pub fn serialize<S: Serializer>(placement: &Placement, out: S) -> Result<S::Ok, S::Error> {
        let Placement { piece, spin } = *placement;
        let (kind, orientation) = (piece.kind as i32, piece.orientation as i32);
        [kind, orientation, spin as i32, piece.at.x, piece.at.y].serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Placement, D::Error> {
        restore(Deserialize::deserialize(input)?).ok_or_else(|| D::Error::custom("no such piece"))
    }

    fn restore([kind, orientation, spin, x, y]: [i8; 5]) -> Option<Placement> {
        let (x, y) = (x.into(), y.into());
        let piece = Piece {
            kind: *Tetromino::ALL.get(kind as usize)?,
            orientation: *Orientation::ALL.get(orientation as usize)?,
            at: Cell { x, y },
        };
        let spin = *SPINS.get(spin as usize)?;
        Some(Placement { piece, spin })
    }
}

/// Stores a line of placements as an array.
pub mod line {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Stored(#[serde(with = "placement")] Placement);

    pub fn serialize<S: Serializer>(line: &[Placement], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(line.iter().copied().map(Stored))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Placement>, D::Error> {
        let line = Vec::<Stored>::deserialize(input)?;
        Ok(line.into_iter().map(|cached| cached.0).collect())
    }
}

/// Stores a habit by its id.
pub mod habit {
    use super::*;

    pub fn serialize<S: Serializer>(habit: &Option<Habit>, out: S) -> Result<S::Ok, S::Error> {
        habit.map(Habit::name).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Habit>, D::Error> {
        let habit = Option::<String>::deserialize(input)?.map(|id| Habit::from_name(&id));
        habit.transpose().map_err(D::Error::custom)
    }
}
