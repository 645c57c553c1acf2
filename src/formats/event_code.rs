//! The number by which files and the network name each kind of step. These never change.

use crate::game::{Event, Millis};
use crate::timing::{KeyOrigin, TimedEvent};

const KINDS: [(Event, KeyOrigin); 20] = [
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

/// The step's code and its rows of attack. A pause has none, since it is never kept.
pub fn encode(step: TimedEvent) -> Option<(u8, u8)> {
    if let Event::Attack(rows) = step.event {
        return Some((ATTACK, rows));
    }
    let find = |origin| KINDS.iter().position(|&kind| kind == (step.event, origin));
    Some((
        find(step.origin).or_else(|| find(KeyOrigin::Press))? as u8,
        0,
    ))
}

pub fn decode(at: Millis, code: u8, rows: u8) -> Option<TimedEvent> {
    let &(event, origin) = KINDS.get(usize::from(code))?;
    Some(TimedEvent {
        at,
        event: if code == ATTACK {
            Event::Attack(rows)
        } else {
            event
        },
        origin,
    })
}
