//! Puts together escape sequences that a slow link split, so that an arrow is never Esc.

use super::{Code, Input, Key, Phase};
use crate::timing::Millis;

/// How long Esc waits to see whether it starts a sequence.
const ESC_TIMEOUT: Millis = 50;
/// Once `[` has come too it is surely a sequence, and the rest may take longer.
const SEQUENCE_TIMEOUT: Millis = 1_000;
const MAX_SEQUENCE_LENGTH: usize = 24;

const ESC: Input = Input::Key(Key::pressed(Code::Esc));

/// Holds back an Esc until it is clear whether the keys after it are the rest of a sequence.
#[derive(Debug, Default)]
pub struct EscapeAssembler {
    pending: Option<Pending>,
}

/// What has come since an Esc.
#[derive(Debug)]
struct Pending {
    text: String,
    /// When to stop waiting for more.
    deadline: Millis,
}

impl Pending {
    fn is_lone_esc(&self) -> bool {
        self.text.is_empty()
    }

    /// The key's character, if it can be the next of this sequence.
    fn continued_by(&self, key: Key) -> Option<char> {
        match key.code {
            _ if key.control => None,
            Code::Char(next) if !self.is_lone_esc() || matches!(next, '[' | 'O') => Some(next),
            _ => None,
        }
    }
}

impl EscapeAssembler {
    pub fn deadline(&self) -> Option<Millis> {
        self.pending.as_ref().map(|pending| pending.deadline)
    }

    /// An Esc that nothing has followed in time.
    pub fn take_overdue(&mut self, now: Millis) -> Option<Input> {
        let pending = self.pending.take_if(|pending| pending.deadline <= now)?;
        pending.is_lone_esc().then_some(ESC)
    }

    /// Takes the next key, and returns the inputs that are now certain.
    pub fn push(&mut self, key: Key, now: Millis) -> Vec<Input> {
        let mut inputs = Vec::new();
        if let Some(pending) = self.pending.take() {
            if let Some(next) = pending.continued_by(key) {
                return Vec::from_iter(self.extend(pending.text, next, now));
            }
            if pending.is_lone_esc() {
                inputs.push(ESC);
            }
        }
        if key.code == Code::Esc && key.phase == Phase::Press {
            self.pending = Some(Pending {
                text: String::new(),
                deadline: now + ESC_TIMEOUT,
            });
        } else {
            inputs.push(Input::Key(key));
        }
        inputs
    }

    fn extend(&mut self, mut text: String, next: char, now: Millis) -> Option<Input> {
        let is_final_byte = !text.is_empty() && ('@'..='~').contains(&next);
        if is_final_byte {
            return parse(&text[1..], next);
        }
        text.push(next);
        if text.len() < MAX_SEQUENCE_LENGTH {
            self.pending = Some(Pending {
                text,
                deadline: now + SEQUENCE_TIMEOUT,
            });
        }
        None
    }
}

/// Reads a sequence from its parameters, `number;modifiers:phase`, and its final byte.
fn parse(parameters: &str, final_byte: char) -> Option<Input> {
    let field = |index, part| {
        let parameter = parameters.split(';').nth(index)?;
        parameter.split(':').nth(part)?.parse::<u32>().ok()
    };
    let code = match (final_byte, field(0, 0)) {
        ('A', _) => Code::Up,
        ('B', _) => Code::Down,
        ('C', _) => Code::Right,
        ('D', _) => Code::Left,
        ('H', _) | ('~', Some(1)) => Code::Home,
        ('F', _) | ('~', Some(4)) => Code::End,
        ('P', _) | ('~', Some(11)) => Code::Function(1),
        ('~', Some(5)) => Code::PageUp,
        ('~', Some(6)) => Code::PageDown,
        ('O', None) => return Some(Input::FocusLost),
        ('u', Some(9)) => Code::Tab,
        ('u', Some(13)) => Code::Enter,
        ('u', Some(27)) => Code::Esc,
        ('u', Some(127)) => Code::Backspace,
        ('u', Some(number)) => Code::Char(char::from_u32(number)?),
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
