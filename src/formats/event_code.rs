//! The numbers that stand for events in files and on the network. They never change.

use crate::game::{Event, Millis};
use crate::timing::{KeyOrigin, TimedEvent};

/// What each code means. The code is the index.
const BY_CODE: [(Event, KeyOrigin); 24] = [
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
    (Event::AimedAttack { rows: 0, hole: 0 }, KeyOrigin::Press),
    (Event::Arrive, KeyOrigin::Press),
    (Event::Overtime(0), KeyOrigin::Press),
    (Event::CancelInFlight(0), KeyOrigin::Press),
];

// The codes that come with a number.
const ATTACK: u8 = 19;
const AIMED_ATTACK: u8 = 20;
const OVERTIME: u8 = 22;
const CANCEL_IN_FLIGHT: u8 = 23;

/// An event and its key origin, as numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventCode {
    pub code: u8,
    /// The event's argument: the frames of overtime, or the rows of an attack with any hole column
    /// in the second byte. For other events it is 0, and is ignored when read.
    pub number: u32,
}

impl EventCode {
    /// Whether events with this code have a number.
    pub fn has_number(code: u8) -> bool {
        matches!(code, ATTACK | AIMED_ATTACK | OVERTIME | CANCEL_IN_FLIGHT)
    }

    /// Returns `None` for a pause, which is never stored or sent.
    pub fn from_event(timed: TimedEvent) -> Option<Self> {
        let with_number = |code, number| Some(Self { code, number });
        match timed.event {
            Event::Attack(rows) => return with_number(ATTACK, rows.into()),
            Event::AimedAttack { rows, hole } => {
                return with_number(AIMED_ATTACK, u16::from_le_bytes([rows, hole]).into());
            }
            Event::Overtime(frames) => return with_number(OVERTIME, frames),
            Event::CancelInFlight(rows) => return with_number(CANCEL_IN_FLIGHT, rows.into()),
            _ => {}
        }
        let find = |origin| {
            BY_CODE
                .iter()
                .position(|&meaning| meaning == (timed.event, origin))
        };
        // Only the keys that repeat have a code for each origin.
        let code = find(timed.origin).or_else(|| find(KeyOrigin::Press))?;
        with_number(code as u8, 0)
    }

    /// The event at the time `at`, or `None` if the code is unknown or its number too large.
    pub fn to_event(self, at: Millis) -> Option<TimedEvent> {
        let &(event, origin) = BY_CODE.get(usize::from(self.code))?;
        let event = match event {
            Event::Attack(_) => Event::Attack(self.number.try_into().ok()?),
            Event::AimedAttack { .. } => {
                let [rows, hole] = u16::try_from(self.number).ok()?.to_le_bytes();
                Event::AimedAttack { rows, hole }
            }
            Event::Overtime(_) => Event::Overtime(self.number),
            Event::CancelInFlight(_) => Event::CancelInFlight(self.number.try_into().ok()?),
            _ => event,
        };
        Some(TimedEvent { at, event, origin })
    }
}
