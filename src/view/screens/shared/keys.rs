//! Describes the keys that move a piece, as the player has bound them.

use crate::app::input::Action;
use crate::coach::exercise::Technique;
use crate::engine::Press;
use crate::game::Event;
use crate::names::Named;
use crate::view::painter::Painter;

/// A sequence of presses in the player's own keys, such as "↑, long ←, Space".
pub fn describe_presses(presses: impl Iterator<Item = Press>, painter: &Painter) -> String {
    let describe = |press| match press {
        Press::Tap(Event::Hold) => format!("{} to hold", key_for(Event::Hold, painter)),
        Press::Tap(event) => key_for(event, painter),
        Press::Held(event) => format!("long {}", key_for(event, painter)),
    };
    presses.map(describe).collect::<Vec<_>>().join(", ")
}

/// Says what one press does, such as "↑ turns it".
pub fn explain_press(press: Press, painter: &Painter) -> String {
    let key = key_for(press.event(), painter);
    match press {
        Press::Held(Event::Down) => format!("Keep {key} pressed to lower it."),
        Press::Held(_) => format!("Keep {key} pressed to slide it."),
        Press::Tap(Event::Left) => format!("{key} moves it left."),
        Press::Tap(Event::Right) => format!("{key} moves it right."),
        Press::Tap(Event::Down) => format!("{key} lowers it."),
        Press::Tap(Event::Anticlockwise) => format!("{key} turns it the other way."),
        Press::Tap(Event::Flip) => format!("{key} turns it upside down."),
        Press::Tap(Event::Hold) => format!("{key} swaps it with HOLD."),
        Press::Tap(Event::Drop) => format!("{key} drops it."),
        Press::Tap(_) => format!("{key} turns it."),
    }
}

/// Says how to do what a failed attempt left out, in the player's own keys.
pub fn explain_technique(technique: Technique, painter: &Painter) -> String {
    let [hold, down, drop] =
        [Event::Hold, Event::Down, Event::Drop].map(|event| key_for(event, painter));
    match technique {
        Technique::Hold(piece) => format!("Try holding the {}, with {hold}.", piece.letter()),
        Technique::SwapBack(piece) => {
            let letter = piece.letter();
            format!("The {letter} was in HOLD. Press {hold} again to swap it back in.")
        }
        Technique::Slide(piece) => {
            let letter = piece.letter();
            format!("Lower the {letter} with {down}, and slide it in before you press {drop}.")
        }
        Technique::TSpin => {
            format!("Lower the T with {down}, and turn it before you press {drop}.")
        }
    }
}

/// The name of the key that causes an event, or nothing if no key does.
fn key_for(event: Event, painter: &Painter) -> String {
    Action::ALL
        .iter()
        .find(|action| action.event() == Some(event))
        .map(|&action| painter.context.usable_bindings().label(action))
        .unwrap_or_default()
}
