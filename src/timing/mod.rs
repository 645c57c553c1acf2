//! Games in real time: what is due next, and games as lists of timed events. Start at
//! [`GameSession`].
//!
//! Nothing here reads a clock. There are two kinds of time, both passed in as milliseconds: `now`
//! is the program's, and `time` or `at` is a game's own, which stands still in a pause.

mod auto_repeat;
mod clock;
mod crossing;
mod falling;
mod figures;
mod frame_timer;
mod handling;
mod highlights;
mod history;
mod lock_delay;
mod playback;
mod session;
mod timed_game;

#[cfg(test)]
pub mod tests;

pub use clock::Clock;
pub use crossing::AttacksInFlight;
pub use falling::{Falling, GrowingGravity, LockLimits, Precision};
pub use figures::{Figures, Totals};
pub use frame_timer::frames_to_millis;
pub use handling::{Handling, HandlingTime, TimeUnit};
pub use highlights::Highlight;
pub use history::History;
pub use session::GameSession;
pub use timed_game::{KeyOrigin, TimedEvent, TimedGame};

pub(crate) use crate::game::Millis;

/// The soonest of some deadlines.
pub fn earliest(deadlines: impl IntoIterator<Item = Option<Millis>>) -> Option<Millis> {
    deadlines.into_iter().flatten().min()
}
