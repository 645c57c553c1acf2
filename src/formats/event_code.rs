//! The numbers that stand for events in files and on the network. They never change.

use crate::game::{Event, Millis};
use crate::timing::{KeyOrigin, TimedEvent};

/// What each code means. The code is the index.
const BY_CODE: [(Event, KeyOrigin); 20] = [
    (Event::Tick, KeyOrigin::Press),
    (Event::Lock, KeyOrigin::Press),
    (Event::Drop, KeyOrigin::Press),
    (Event::Hold, KeyOrigin::Press),
    (Event::Clockwise, KeyOrigin::Press),
    (Event::Anticlockwise, KeyOrigin::Press),
    (Event::Flip, KeyOrigin::Press),
    (Event::Left, KeyOrigin::Press),
    (Event::Left, KeyOrigin::Held),
    (Event::Left, KeyOrigin::Unsure),
    (Event::Right, KeyOrigin::Press),
    (Event::Right, KeyOrigin::Held),
    (Event::Right, KeyOrigin::Unsure),
    (Event::Down, KeyOrigin::Press),
    (Event::Down, KeyOrigin::Held),
    (Event::Down, KeyOrigin::Unsure),
    (Event::Rise, KeyOrigin::Press),
    (Event::Win, KeyOrigin::Press),
    (Event::Resign, KeyOrigin::Press),
    (Event::Attack(0), KeyOrigin::Press),
];

/// The one code that comes with a number of rows.
pub const ATTACK: u8 = 19;

/// An event and its key origin, as numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventCode {
    pub code: u8,
    /// The rows of an attack. It is 0 for any other event, and ignored when read.
    pub rows: u8,
}

impl EventCode {
    /// `None` for a pause, which is never stored or sent.
    pub fn of(timed: TimedEvent) -> Option<Self> {
        if let Event::Attack(rows) = timed.event {
            return Some(Self { code: ATTACK, rows });
        }
        let find = |origin| {
            BY_CODE
                .iter()
                .position(|&meaning| meaning == (timed.event, origin))
        };
        // Only the keys that repeat have a code for each origin.
        let code = find(timed.origin).or_else(|| find(KeyOrigin::Press))?;
        Some(Self {
            code: code as u8,
            rows: 0,
        })
    }

    /// The event at the time `at`, or `None` if the code is unknown.
    pub fn to_event(self, at: Millis) -> Option<TimedEvent> {
        let &(event, origin) = BY_CODE.get(usize::from(self.code))?;
        let event = match event {
            Event::Attack(_) => Event::Attack(self.rows),
            _ => event,
        };
        Some(TimedEvent { at, event, origin })
    }
}
