//! Games in time: what is due next, and games as lists of timed events. Start at [`GameSession`].
//!
//! Nothing here reads a clock. There are two kinds of time, both passed in as milliseconds: `now`
//! is the program's, and `time` or `at` is a game's own, which stands still in a pause.

mod auto_repeat;
mod clock;
mod figures;
mod handling;
mod history;
mod lock_delay;
mod playback;
mod session;
mod timed_game;

#[cfg(test)]
pub mod tests;

pub use clock::Clock;
pub use figures::{Figures, Totals};
pub use handling::{Handling, HandlingTime, TimeUnit};
pub use history::History;
pub use session::GameSession;
pub use timed_game::{KeyOrigin, Milestone, TimedEvent, TimedGame, frames_to_millis};

pub(crate) use crate::game::Millis;

/// The soonest of some deadlines.
pub fn earliest(deadlines: impl IntoIterator<Item = Option<Millis>>) -> Option<Millis> {
    deadlines.into_iter().flatten().min()
}
