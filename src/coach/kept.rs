//! A review as it is kept beside its game, so that the searches need not be made again.

use serde::{Deserialize, Serialize};

use super::{Finesse, Habit, Judgement, PieceReview, Reason, Review};
use crate::engine::Placement;
use crate::formats::event_code::EventCode;
use crate::game::{Cell, Orientation, Piece, Spin, Tetromino};
use crate::names::Named;
use crate::timing::History;

/// Of the format and of the coach. Raise it with any change to a grade or its words, and each
/// review is made anew when it is next wanted. A test says when.
const VERSION: u32 = 2;

/// The JSON object.
#[derive(Serialize, Deserialize)]
struct KeptReview {
    version: u32,
    /// A checksum of the game's events, which a rewind or more play changes.
    game: u32,
    moves: Vec<KeptMove>,
}

/// The review of one piece.
#[derive(Serialize, Deserialize)]
struct KeptMove {
    piece: usize,
    loss: i32,
    is_decisive: bool,
    reason: String,
    habit: Option<String>,
    played: KeptPlacement,
    best: KeptPlacement,
    line: Vec<KeptPlacement>,
    sequel: Vec<KeptPlacement>,
    /// The presses, the fewest that would have done, and all keys.
    finesse: Option<[u32; 3]>,
}

/// The indices of a piece's kind, orientation and spin, and then its column and row.
type KeptPlacement = [i8; 5];

const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];

impl Review {
    /// For the whole review of this game.
    pub fn to_json(&self, history: &History) -> Vec<u8> {
        let kept = KeptReview {
            version: VERSION,
            game: checksum(history),
            moves: self.moves().map(KeptMove::of).collect(),
        };
        serde_json::to_vec(&kept).unwrap_or_default()
    }

    /// `None` if it is damaged, or is not what this coach would say of this game.
    pub fn from_json(json: &[u8], history: &History) -> Option<Self> {
        let kept: KeptReview = serde_json::from_slice(json).ok()?;
        let is_whole = kept
            .moves
            .iter()
            .map(|one| one.piece)
            .eq(0..history.pieces());
        if kept.version != VERSION || kept.game != checksum(history) || !is_whole {
            return None;
        }
        kept.moves.into_iter().map(KeptMove::restored).collect()
    }
}

fn checksum(history: &History) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for &timed in history.events() {
        if let Some(EventCode { code, number }) = EventCode::of(timed) {
            hasher.update(&[code]);
            hasher.update(&number.to_le_bytes());
            hasher.update(&timed.at.to_le_bytes());
        }
    }
    hasher.finalize()
}

impl KeptMove {
    fn of(
        PieceReview {
            piece,
            judgement,
            finesse,
            is_decisive,
        }: &PieceReview,
    ) -> Self {
        Self {
            piece: *piece,
            loss: judgement.loss,
            is_decisive: *is_decisive,
            reason: judgement.reason.to_string(),
            habit: judgement.reason.habit().map(|habit| habit.name().into()),
            played: keep(&judgement.played),
            best: keep(&judgement.best),
            line: judgement.line.iter().map(keep).collect(),
            sequel: judgement.sequel.iter().map(keep).collect(),
            finesse: finesse
                .map(|one| [one.presses, one.fewest, one.keys].map(|count| count as u32)),
        }
    }

    fn restored(self) -> Option<PieceReview> {
        let restore_all = |line: Vec<_>| line.into_iter().map(restore).collect::<Option<_>>();
        let habit = self.habit.map(|name| Habit::from_name(&name));
        let finesse = self
            .finesse
            .map(|counts| counts.map(|count| count as usize));
        Some(PieceReview {
            piece: self.piece,
            is_decisive: self.is_decisive,
            judgement: Judgement {
                played: restore(self.played)?,
                best: restore(self.best)?,
                loss: self.loss,
                reason: Reason::Kept {
                    words: self.reason,
                    habit: habit.transpose().ok()?,
                },
                line: restore_all(self.line)?,
                sequel: restore_all(self.sequel)?,
            },
            finesse: finesse.map(|[presses, fewest, keys]| Finesse {
                presses,
                fewest,
                keys,
            }),
        })
    }
}

fn keep(&Placement { piece, spin }: &Placement) -> KeptPlacement {
    let spin = SPINS.iter().position(|&known| known == spin).unwrap_or(0);
    [
        piece.kind as i8,
        piece.orientation as i8,
        spin as i8,
        piece.at.x as i8,
        piece.at.y as i8,
    ]
}

fn restore([kind, orientation, spin, x, y]: KeptPlacement) -> Option<Placement> {
    Some(Placement {
        piece: Piece {
            kind: *Tetromino::ALL.get(kind as usize)?,
            orientation: *Orientation::ALL.get(orientation as usize)?,
            at: Cell {
                x: x.into(),
                y: y.into(),
            },
        },
        spin: *SPINS.get(spin as usize)?,
    })
}
