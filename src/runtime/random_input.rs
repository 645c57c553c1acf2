//! Seeded random keys, resizes and signals, to show that nothing a player does can break the app.

use std::iter;

use super::script::ScriptEvent;
use crate::app::Size;
use crate::app::input::{Code, Input, Key, KeyProtocol, Phase, Signal};
use crate::rng::SeededRng;

/// Left and right are listed twice, so that they are pressed twice as often.
const PLAY_KEYS: [Code; 8] = [
    Code::Left,
    Code::Right,
    Code::Left,
    Code::Right,
    Code::Up,
    Code::Down,
    Code::SPACE,
    Code::Char('c'),
];
const OTHER_KEYS: [Code; 8] = [
    Code::Enter,
    Code::Tab,
    Code::Backspace,
    Code::Home,
    Code::End,
    Code::PageUp,
    Code::PageDown,
    Code::Other,
];
const LETTERS: [char; 16] = [
    'a', 'z', 'h', 'p', 'p', 'r', 'v', 't', 'f', 'n', '5', '[', ']', '?', 'é', '語',
];
/// The number of rows on the longest page of the menu.
const MAX_MENU_MOVES: usize = 12;
/// The most menu pages on the way to an entry.
const MENU_DEPTH: usize = 3;

/// An endless stream of random events. It never presses a key that quits, though it may bind one.
///
/// With an odd seed, it acts like a terminal that reports repeats and releases.
pub fn events(seed: u64) -> impl Iterator<Item = ScriptEvent> {
    let mut rng = SeededRng::new(seed);
    let reports_releases = seed % 2 == 1;
    let protocol = ScriptEvent::Input(Input::Protocol(KeyProtocol::Kitty));
    let actions = iter::repeat_with(move || {
        let mut events = one_action(&mut rng, reports_releases);
        events.push(ScriptEvent::Wait(rng.below(400) as u64));
        events
    });
    reports_releases
        .then_some(protocol)
        .into_iter()
        .chain(actions.flatten())
}

fn one_action(rng: &mut SeededRng, reports_releases: bool) -> Vec<ScriptEvent> {
    let input = match rng.below(200) {
        0..3 => return open_from_menu(rng),
        3 => Input::Resize(Size {
            width: 1 + rng.below(60) as i32,
            height: 1 + rng.below(20) as i32,
        }),
        4..8 => Input::Resize(Size {
            width: Size::MIN.width + rng.below(180) as i32,
            height: Size::MIN.height + rng.below(60) as i32,
        }),
        8 => Input::FocusLost,
        9 => Input::Signal(rng.pick(&[Signal::Suspend, Signal::Continue])),
        10 if rng.below(2) == 0 => {
            let key = Input::Key(Key::pressed(rng.pick(&PLAY_KEYS)));
            return vec![ScriptEvent::Queued(key), ScriptEvent::Stall(2_000)];
        }
        10 => return vec![ScriptEvent::Sleep(60_000)],
        11 => {
            return vec![
                press(Code::Function(1)),
                ScriptEvent::Input(Input::Resize(Size::USUAL)),
            ];
        }
        12 => return hold_through_resizes(rng.pick(&PLAY_KEYS)),
        13..30 => Input::Key(Key::pressed(Code::Char(rng.pick(&LETTERS)))),
        30..45 => Input::Key(Key::pressed(rng.pick(&OTHER_KEYS))),
        45..75 if reports_releases => Input::Key(Key {
            phase: rng.pick(&[Phase::Repeat, Phase::Release]),
            ..Key::pressed(rng.pick(&PLAY_KEYS))
        }),
        _ => Input::Key(Key {
            shift: rng.below(8) == 0,
            ..Key::pressed(rng.pick(&PLAY_KEYS))
        }),
    };
    vec![ScriptEvent::Input(input)]
}

/// Presses a key and never lets it go, while the window becomes too small and then grows again.
pub fn hold_through_resizes(code: Code) -> Vec<ScriptEvent> {
    let tiny = Size {
        width: 9,
        height: 5,
    };
    let mut events = vec![press(code), ScriptEvent::Wait(300)];
    for size in [tiny, Size::USUAL] {
        events.extend([
            ScriptEvent::Input(Input::Resize(size)),
            ScriptEvent::Wait(300),
        ]);
    }
    events
}

/// Opens the menu, and chooses some entry of it.
fn open_from_menu(rng: &mut SeededRng) -> Vec<ScriptEvent> {
    let mut keys = vec![Code::Char('m')];
    for _ in 0..=rng.below(MENU_DEPTH) {
        keys.extend(iter::repeat_n(Code::Down, rng.below(MAX_MENU_MOVES)));
        keys.extend([Code::Right, Code::Enter]);
    }
    keys.into_iter().map(press).collect()
}

pub fn press(code: Code) -> ScriptEvent {
    ScriptEvent::Input(Input::Key(Key::pressed(code)))
}
