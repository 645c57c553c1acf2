//! The coach: hints, finesse, reviews of whole games, and exercises.
//!
//! All of it compares what a player did with what the engine's search would do.

pub mod analysis;
mod comparison;
pub mod drill;
mod finesse;
mod hint;
mod judge;
mod reason;
pub mod report;
mod review;

#[cfg(test)]
mod tests;

pub use finesse::Finesse;
pub use hint::Hint;
#[cfg(feature = "workshop")]
pub use hint::follow_hints;
pub use judge::{Grade, Judgement, judge};
pub use review::{Moment, PieceReview, Review};

use crate::game::Event;

/// Whether it is none of the player's doing, but brings garbage or changes what attacks are worth.
fn is_outside_event(event: Event) -> bool {
    matches!(
        event,
        Event::Rise
            | Event::Attack(_)
            | Event::AimedAttack { .. }
            | Event::Arrive
            | Event::Overtime(_)
    )
}
