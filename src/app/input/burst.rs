//! Tells a paste from fast play, where both arrive as a burst of keys.
//!
//! Windows marks no paste, nor does a terminal without bracketed paste. Speed alone cannot tell,
//! since a slow link delivers play in bursts too. But play uses only the keys that are bound.

use super::{Bindings, Code, Input, Key, Phase};

/// Every path, link, address and fumen has one of these.
const MARKS: [char; 4] = ['/', '\\', ':', '@'];
/// Text has at least this many different characters that are not the game's keys. A hand can slip
/// on to one or two, and screens have a few keys of their own.
const MIN_UNBOUND_WITH_MARK: usize = 3;
const MIN_UNBOUND: usize = 8;

/// The burst as a paste if it is one, and otherwise as its keys.
pub fn read_burst(keys: Vec<Key>, bindings: &Bindings) -> Vec<Input> {
    let Some(text) = text_of(&keys).filter(|text| is_pasted(text, bindings)) else {
        return keys.into_iter().map(Input::Key).collect();
    };
    // An Enter at the end is meant as one, by a script or by a quick typist.
    let mut inputs = vec![Input::Paste(text.trim_end_matches('\n').to_owned())];
    if text.ends_with('\n') {
        inputs.push(Input::Key(Key::pressed(Code::Enter)));
    }
    // Whatever was down before the paste must still be let go.
    let releases = keys.into_iter().filter(|key| key.phase == Phase::Release);
    inputs.extend(releases.map(Input::Key));
    inputs
}

/// `None` if any key that goes down types nothing. Windows reports releases between them.
fn text_of(keys: &[Key]) -> Option<String> {
    let types = |key: &&Key| key.phase != Phase::Release && !key.code.is_modifier();
    keys.iter().filter(types).map(|key| key.text()).collect()
}

fn is_pasted(text: &str, bindings: &Bindings) -> bool {
    let needed = if text.contains(MARKS) {
        MIN_UNBOUND_WITH_MARK
    } else {
        MIN_UNBOUND
    };
    let mut unbound = Vec::new();
    text.chars()
        .filter(|symbol| !symbol.is_whitespace())
        .any(|symbol| {
            let code = Key::pressed(Code::Char(symbol)).normalised().code;
            let is_bound = [code, code.on_us_keyboard()]
                .iter()
                .any(|&code| bindings.action(code).is_some());
            if !is_bound && !unbound.contains(&code) {
                unbound.push(code);
            }
            unbound.len() >= needed
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::{Action, Preset};

    fn pasted(text: &str, bindings: &Bindings) -> bool {
        let press_and_release = |symbol| {
            let press = Key::pressed(Code::Char(symbol));
            [
                press,
                Key {
                    phase: Phase::Release,
                    ..press
                },
            ]
        };
        let keys = text.chars().flat_map(press_and_release).collect();
        read_burst(keys, bindings)[0] == Input::Paste(text.into())
    }

    #[test]
    fn paths_fumens_and_prose_are_text_and_play_never_is() {
        let mut bindings = Bindings::from_preset(Preset::Wasd);
        bindings.set(Action::Flip, vec![Code::Char('/'), Code::Char('e')]);
        for text in [
            r"C:\Users\quinn\a.ttrm",
            "/tmp/q.ttr",
            "v115@vhAAgQ",
            "my quick look at the job, finally",
        ] {
            assert!(pasted(text, &bindings), "{text}");
        }
        for play in [&"aaw/ ddz cxs ".repeat(50), "aaf/ ddg ", "ntiol", "e1 2 3"] {
            assert!(!pasted(play, &bindings), "{play}");
        }
    }
}
