//! The number by which files and the network name each kind of step. These never change.

use crate::game::{Event, Millis};
use crate::timing::{Step, Touch};

const KINDS: [(Event, Touch); 20] = [
    (Event::Tick, Touch::Press),
    (Event::Lock, Touch::Press),
    (Event::Drop, Touch::Press),
    (Event::Hold, Touch::Press),
    (Event::Clockwise, Touch::Press),
    (Event::Anticlockwise, Touch::Press),
    (Event::Flip, Touch::Press),
    (Event::Left, Touch::Press),
    (Event::Left, Touch::Held),
    (Event::Left, Touch::Unsure),
    (Event::Right, Touch::Press),
    (Event::Right, Touch::Held),
    (Event::Right, Touch::Unsure),
    (Event::Down, Touch::Press),
    (Event::Down, Touch::Held),
    (Event::Down, Touch::Unsure),
    (Event::Rise, Touch::Press),
    (Event::Win, Touch::Press),
    (Event::Resign, Touch::Press),
    (Event::Attack(0), Touch::Press),
];

/// The one code that comes with a number of rows.
pub const ATTACK: u8 = 19;

/// The step's code and its rows of attack. A pause has none, since it is never kept.
pub fn encode(step: Step) -> Option<(u8, u8)> {
    if let Event::Attack(rows) = step.event {
        return Some((ATTACK, rows));
    }
    let find = |touch| KINDS.iter().position(|&kind| kind == (step.event, touch));
    Some((find(step.touch).or_else(|| find(Touch::Press))? as u8, 0))
}

pub fn decode(at: Millis, code: u8, rows: u8) -> Option<Step> {
    let &(event, touch) = KINDS.get(usize::from(code))?;
    Some(Step {
        at,
        event: if code == ATTACK {
            Event::Attack(rows)
        } else {
            event
        },
        touch,
    })
}
