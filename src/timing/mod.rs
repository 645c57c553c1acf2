//! When things are due, and games as lists of timed events. Time is only ever an argument here.

mod clock;
mod history;
mod repeat;
mod timed_game;

#[cfg(test)]
pub mod tests;

pub use clock::Clock;
pub use history::History;
pub use repeat::{Handling, Reach, Repeater, Stroke};
pub use timed_game::{KeyOrigin, TimedEvent, TimedGame};

pub(crate) use crate::game::Millis;

pub fn per_second(count: u32, time: Millis) -> f64 {
    if time == 0 {
        0.0
    } else {
        f64::from(count) * 1000.0 / time as f64
    }
}

/// The soonest of some deadlines.
pub fn earliest(deadlines: impl IntoIterator<Item = Option<Millis>>) -> Option<Millis> {
    deadlines.into_iter().flatten().min()
}
