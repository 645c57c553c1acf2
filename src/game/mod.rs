//! The rules of the falling-block game. Start at [`update()`].

mod attack;
mod board;
mod event;
mod garbage;
mod incoming;
mod kicks;
mod levels;
mod lock;
mod mode;
mod piece;
mod rule_set;
mod rules;
mod score;
mod setup;
mod side;
mod speed;
mod spin;
mod state;
mod supply;
mod tetromino;
mod update;

#[cfg(test)]
pub(crate) mod tests;

pub(crate) use attack::{
    Attack, AttackContext, AttackRules, BackToBack, ComboBonus, FRAMES_PER_SECOND, Overtime,
    PerfectClear,
};
pub use board::{Board, Tile};
pub(crate) use board::{HEIGHT, Space, WIDTH};
pub use event::Event;
pub(crate) use incoming::{GarbageRules, Holes, OpenerPhase};
pub(crate) use kicks::{Kicks, Rotation};
pub(crate) use levels::{GravityCurve, LevelLength, TetrioLevels};
pub use lock::Landing;
pub use mode::Mode;
pub(crate) use mode::{HintKey, ModeTraits, Ranking, SeedSource};
pub use piece::{Cell, Piece};
pub(crate) use piece::{FIFTH_KICK, LastRotation};
pub(crate) use rule_set::{Millionths, Movement, RuleSet, RuleSetName, Shuffle, Spawn, Timing};
pub use rules::Rules;
pub(crate) use rules::{
    Gravity, Hazard, LEAGUE_ROWS_PER_FRAME, LockResets, Locking, Millis, Scoring, TopOut,
};
pub use score::Clear;
pub(crate) use score::{QUAD, Streak};
pub(crate) use setup::Custom;
pub use setup::Setup;
pub(crate) use side::Side;
pub(crate) use speed::Speed;
pub use spin::Spin;
pub(crate) use spin::SpinRules;
pub use state::{GameState, Status};
pub(crate) use supply::Randomizer;
pub use tetromino::{Orientation, Tetromino};
pub use update::update;
