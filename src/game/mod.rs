//! The rules of the falling-block game. Start at [`update`].

mod board;
mod garbage;
mod kicks;
mod mode;
mod piece;
mod rules;
mod score;
mod setup;
mod side;
mod speed;
mod state;
mod supply;
mod tetromino;
mod update;

#[cfg(test)]
pub(crate) mod tests;

pub use board::{Board, Tile};
pub(crate) use board::{HEIGHT, Space, WIDTH};
pub(crate) use garbage::MAX_GARBAGE_PER_LOCK;
pub(crate) use kicks::{Kicks, Rotation, srs_offsets};
pub use mode::Mode;
pub(crate) use mode::{HintKey, ModeTraits, Ranking, SeedSource};
pub(crate) use piece::LastRotation;
pub use piece::{Cell, Piece};
pub use rules::Rules;
pub(crate) use rules::{Gravity, Hazard, LockResets, Locking, Millis, Scoring, Spawn, TopOut};
pub(crate) use score::Streak;
pub use score::{Clear, Spin};
pub(crate) use setup::Custom;
pub use setup::Setup;
pub(crate) use side::Side;
pub(crate) use speed::Speed;
pub use state::{GameState, Landing, Status};
pub(crate) use supply::Randomizer;
pub use tetromino::{Orientation, Tetromino};
pub use update::{Event, update};
