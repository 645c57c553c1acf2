//! Puts together escape sequences that a slow link split, so that an arrow is never Esc.

use super::{Code, Input, Key, Phase};
use crate::timing::Millis;

/// How long Esc waits to see whether it starts a sequence.
const AMBIGUOUS: Millis = 50;
/// Once `[` has come too it is surely a sequence, and the rest may take longer.
const UNFINISHED: Millis = 1_000;
const LONGEST: usize = 24;

/// What has come since a lone Esc, and when to stop waiting for more.
#[derive(Debug, Default)]
pub struct Assembler(Option<(String, Millis)>);

impl Assembler {
    pub fn deadline(&self) -> Option<Millis> {
        self.0.as_ref().map(|&(_, deadline)| deadline)
    }

    pub fn take_overdue(&mut self, now: Millis) -> Option<Input> {
        let (text, _) = self.0.take_if(|(_, deadline)| *deadline <= now)?;
        text.is_empty().then_some(ESC)
    }

    pub fn take(&mut self, key: Key, now: Millis) -> Vec<Input> {
        let pending = self.0.take().map(|(text, _)| text);
        match (pending, key.code) {
            (Some(mut text), Code::Char(next))
                if !key.control && (!text.is_empty() || "[O".contains(next)) =>
            {
                text.push(next);
                if text.len() > 1 && ('@'..='~').contains(&next) {
                    return interpret(&text).into_iter().collect();
                }
                self.0 = (text.len() < LONGEST).then_some((text, now + UNFINISHED));
                Vec::new()
            }
            (pending, code) => {
                let is_esc = code == Code::Esc && key.phase == Phase::Press;
                self.0 = is_esc.then(|| (String::new(), now + AMBIGUOUS));
                let earlier = pending.filter(String::is_empty).map(|_| ESC);
                earlier
                    .into_iter()
                    .chain((!is_esc).then_some(Input::Key(key)))
                    .collect()
            }
        }
    }
}

const ESC: Input = Input::Key(Key::pressed(Code::Esc));

/// Reads `[number;modifiers:phase` and a final letter, or `O` and a letter.
fn interpret(text: &str) -> Option<Input> {
    let (parameters, last) = text.get(1..)?.split_at(text.len() - 2);
    let field = |index, part| {
        parameters
            .split(';')
            .nth(index)?
            .split(':')
            .nth(part)?
            .parse::<u32>()
            .ok()
    };
    let code = match (last, field(0, 0)) {
        ("A", _) => Code::Up,
        ("B", _) => Code::Down,
        ("C", _) => Code::Right,
        ("D", _) => Code::Left,
        ("H", _) | ("~", Some(1)) => Code::Home,
        ("F", _) | ("~", Some(4)) => Code::End,
        ("P", _) | ("~", Some(11)) => Code::Function(1),
        ("~", Some(5)) => Code::PageUp,
        ("~", Some(6)) => Code::PageDown,
        ("O", None) => return Some(Input::FocusLost),
        ("u", Some(9)) => Code::Tab,
        ("u", Some(13)) => Code::Enter,
        ("u", Some(27)) => Code::Esc,
        ("u", Some(127)) => Code::Backspace,
        ("u", Some(number)) => Code::Char(char::from_u32(number)?),
        _ => return None,
    };
    let modifiers = field(1, 0).unwrap_or(1).saturating_sub(1);
    let phase = match field(1, 1) {
        Some(2) => Phase::Repeat,
        Some(3) => Phase::Release,
        _ => Phase::Press,
    };
    Some(Input::Key(Key {
        code,
        phase,
        shift: modifiers & 1 != 0,
        control: modifiers & 4 != 0,
    }))
}
