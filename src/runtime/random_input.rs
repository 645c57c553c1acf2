//! Seeded random keys, resizes and signals, to show that nothing a player does can break the app.

use std::iter;

use super::script::ScriptEvent;
use crate::app::Size;
use crate::app::input::{Code, Input, Key, Phase, Signal};
use crate::rng::SeededRng;

const STEERING: [Code; 8] = [
    Code::Left,
    Code::Right,
    Code::Left,
    Code::Right,
    Code::Up,
    Code::Down,
    Code::SPACE,
    Code::Char('c'),
];
const OTHERS: [Code; 8] = [
    Code::Enter,
    Code::Tab,
    Code::Backspace,
    Code::Home,
    Code::End,
    Code::PageUp,
    Code::PageDown,
    Code::Other,
];

/// Endless. It never presses a key that quits, though it may bind one.
pub fn cues(seed: u64) -> impl Iterator<Item = ScriptEvent> {
    let mut rng = SeededRng::new(seed);
    iter::repeat_with(move || {
        let cues = match rng.below(200) {
            // Some entry of the menu, so that every screen is visited.
            0..3 => {
                let downs = iter::repeat_n(Code::Down, rng.below(21));
                [Code::Char('m')]
                    .into_iter()
                    .chain(downs)
                    .chain([Code::Right, Code::Enter])
                    .map(press)
                    .collect()
            }
            3 => vec![ScriptEvent::Input(Input::Resize(Size {
                width: 1 + rng.below(60) as i32,
                height: 1 + rng.below(20) as i32,
            }))],
            4..8 => vec![ScriptEvent::Input(Input::Resize(Size {
                width: 30 + rng.below(180) as i32,
                height: 13 + rng.below(60) as i32,
            }))],
            8 => vec![ScriptEvent::Input(Input::FocusLost)],
            9 => vec![ScriptEvent::Input(Input::Signal(
                rng.pick(&[Signal::Suspend, Signal::Continue]),
            ))],
            10 => vec![if rng.below(2) == 0 {
                ScriptEvent::Stall(2_000)
            } else {
                ScriptEvent::Sleep(60_000)
            }],
            // Out of a screen that is reading text.
            11 => vec![
                press(Code::Function(1)),
                ScriptEvent::Input(Input::Resize(Size::USUAL)),
            ],
            12..30 => vec![press(Code::Char(rng.pick(&[
                'a', 'z', 'h', 'p', 'p', 'r', 'v', 't', 'f', 'n', '5', '[', ']', '?', 'é', '語',
            ])))],
            30..45 => vec![press(rng.pick(&OTHERS))],
            45..75 if seed % 2 == 1 => {
                let key = Key {
                    phase: rng.pick(&[Phase::Repeat, Phase::Release]),
                    ..Key::pressed(rng.pick(&STEERING))
                };
                vec![ScriptEvent::Input(Input::Key(key))]
            }
            _ => vec![ScriptEvent::Input(Input::Key(Key {
                shift: rng.below(8) == 0,
                ..Key::pressed(rng.pick(&STEERING))
            }))],
        };
        cues.into_iter()
            .chain([ScriptEvent::Wait(rng.below(400) as u64)])
    })
    .flatten()
}

pub fn press(code: Code) -> ScriptEvent {
    ScriptEvent::Input(Input::Key(Key::pressed(code)))
}
