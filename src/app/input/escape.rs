//! Puts together escape sequences that arrive as separate keys, so that an arrow is never Esc.
//!
//! That happens when a slow link splits one, and to the terminal's first answer, which the runtime
//! passes on a character at a time.

use super::{Code, Gesture, Input, Key, KeyProtocol, Mouse, Phase};
use crate::timing::Millis;

/// How long Esc waits to see whether it starts a sequence.
const ESC_TIMEOUT: Millis = 50;
/// Once `[` has come too it is surely a sequence, and the rest may take longer.
const SEQUENCE_TIMEOUT: Millis = 1_000;
const MAX_SEQUENCE_LENGTH: usize = 64;
/// crossterm drops the end of a paste whose start it did not see, so silence ends one too.
const PASTE_TIMEOUT: Millis = 300;
const PASTE_START: &str = "[200~";
const PASTE_END: &str = "\x1b[201~";
/// More than any text field takes.
const MAX_PASTE_BYTES: usize = 1 << 16;

const ESC: Input = Input::Key(Key::pressed(Code::Esc));

/// Holds back an Esc until it is clear whether the keys after it are the rest of a sequence.
#[derive(Debug, Default)]
pub struct EscapeAssembler {
    /// What is held back, and when to stop waiting for more.
    pending: Option<(Pending, Millis)>,
}

/// An input that is not complete yet.
#[derive(Debug)]
enum Pending {
    Esc,
    /// What has come since the Esc.
    Sequence(String),
    Paste(String),
}

impl Pending {
    fn timeout(&self) -> Millis {
        match self {
            Self::Esc => ESC_TIMEOUT,
            Self::Sequence(_) => SEQUENCE_TIMEOUT,
            Self::Paste(_) => PASTE_TIMEOUT,
        }
    }

    /// The input that it stands for if no more of it comes. Half a sequence is dropped.
    fn finished(self) -> Option<Input> {
        match self {
            Self::Esc => Some(ESC),
            Self::Sequence(_) => None,
            Self::Paste(text) => Some(Input::Paste(text)),
        }
    }
}

impl EscapeAssembler {
    pub fn deadline(&self) -> Option<Millis> {
        self.pending.as_ref().map(|&(_, deadline)| deadline)
    }

    /// Returns the input that was held back, if nothing has followed it in time.
    pub fn take_overdue(&mut self, now: Millis) -> Option<Input> {
        let (pending, _) = self.pending.take_if(|(_, deadline)| *deadline <= now)?;
        pending.finished()
    }

    /// Takes the next key, and returns the inputs that are now certain.
    pub fn push(&mut self, key: Key, now: Millis) -> Vec<Input> {
        let is_plain = !key.is_shortcut() && key.phase == Phase::Press;
        let is_interrupt = key.control && key.code == Code::Char('c');
        let pending = self.pending.take().map(|(pending, _)| pending);
        let mut inputs = Vec::new();
        match (pending, key.code) {
            (Some(Pending::Esc), Code::Char(next @ ('[' | 'O'))) if is_plain => {
                self.wait_for(Pending::Sequence(next.into()), now);
            }
            (Some(Pending::Sequence(text)), Code::Char(next)) if is_plain => {
                inputs.extend(self.extend_sequence(text, next, now));
            }
            (Some(Pending::Paste(text)), _) if !is_interrupt => {
                inputs.extend(self.extend_paste(text, key, now));
            }
            (earlier, code) => {
                inputs.extend(earlier.and_then(Pending::finished));
                if code == Code::Esc && is_plain {
                    self.wait_for(Pending::Esc, now);
                } else {
                    inputs.push(Input::Key(key));
                }
            }
        }
        inputs
    }

    fn wait_for(&mut self, pending: Pending, now: Millis) {
        let deadline = now + pending.timeout();
        self.pending = Some((pending, deadline));
    }

    fn extend_sequence(&mut self, mut text: String, next: char, now: Millis) -> Option<Input> {
        text.push(next);
        if text == PASTE_START {
            self.wait_for(Pending::Paste(String::new()), now);
        } else if ('@'..='~').contains(&next) {
            return parse(&text[1..text.len() - 1], next);
        } else if text.len() < MAX_SEQUENCE_LENGTH {
            self.wait_for(Pending::Sequence(text), now);
        }
        None
    }

    fn extend_paste(&mut self, mut text: String, key: Key, now: Millis) -> Option<Input> {
        let character = match key.code {
            Code::Char(character) if !key.control => character,
            Code::Esc => '\x1b',
            _ => ' ',
        };
        if text.len() < MAX_PASTE_BYTES {
            text.push(character);
        }
        if let Some(pasted) = text.strip_suffix(PASTE_END) {
            return Some(Input::Paste(pasted.to_owned()));
        }
        self.wait_for(Pending::Paste(text), now);
        None
    }
}

/// The kitty protocol's bits for modifiers. Above Ctrl come Super, Hyper and Meta.
const SHIFT: u32 = 0b1;
const CONTROL: u32 = 0b100;
const ALT_AND_OTHERS: u32 = 0b11_1010;
/// The protocol's flag for reporting repeats and releases.
const EVENT_TYPES: u32 = 0b10;

/// Reads a sequence from its parameters, `key:shifted;modifiers:phase`, and its final byte.
fn parse(parameters: &str, final_byte: char) -> Option<Input> {
    if let Some(answer) = parameters.strip_prefix('?') {
        return parse_answer(answer, final_byte).map(Input::Protocol);
    }
    if let Some(report) = parameters.strip_prefix('<') {
        return parse_mouse(report, final_byte).map(Input::Mouse);
    }
    let field = |index, part| {
        let parameter = parameters.split(';').nth(index)?;
        parameter.split(':').nth(part)?.parse::<u32>().ok()
    };
    let code = match (final_byte, field(0, 0)) {
        ('A', _) => Code::Up,
        ('B', _) => Code::Down,
        ('C', _) => Code::Right,
        ('D', _) => Code::Left,
        ('Z', _) => Code::Tab,
        ('H', _) | ('~', Some(1 | 7)) => Code::Home,
        ('F', _) | ('~', Some(4 | 8)) => Code::End,
        ('P'..='S', None | Some(1)) => Code::Function(1 + final_byte as u8 - b'P'),
        ('~', Some(2)) => Code::Insert,
        ('~', Some(3)) => Code::Delete,
        ('~', Some(5)) => Code::PageUp,
        ('~', Some(6)) => Code::PageDown,
        ('~', Some(number @ 11..=15)) => Code::Function(number as u8 - 10),
        ('~', Some(number @ 17..=21)) => Code::Function(number as u8 - 11),
        ('~', Some(number @ 23..=24)) => Code::Function(number as u8 - 12),
        ('O', None) => return Some(Input::FocusLost),
        ('u', Some(number)) => kitty_key(field(0, 1).unwrap_or(number))?,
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
        shift: modifiers & SHIFT != 0,
        control: modifiers & CONTROL != 0,
        alt: modifiers & ALT_AND_OTHERS != 0,
    }))
}

/// The bits of a mouse report's first number for Shift, Alt and Ctrl.
const MOUSE_MODIFIERS: u16 = 0b1_1100;
/// The numbers of the left button and of a drag with it, once the modifiers are taken out.
const LEFT_BUTTON: u16 = 0;
const LEFT_DRAG: u16 = 32;

/// Reads `button;column;line`, which counts from 1. Only the left button is of use.
fn parse_mouse(parameters: &str, final_byte: char) -> Option<Mouse> {
    let mut numbers = parameters.split(';').map(|text| text.parse::<u16>().ok());
    let gesture = match (numbers.next()?? & !MOUSE_MODIFIERS, final_byte) {
        (LEFT_BUTTON, 'M') => Gesture::Press,
        (LEFT_DRAG, 'M') => Gesture::Drag,
        (LEFT_BUTTON, 'm') => Gesture::Release,
        _ => return None,
    };
    Some(Mouse {
        gesture,
        column: i32::from(numbers.next()??) - 1,
        line: i32::from(numbers.next()??) - 1,
    })
}

/// The answer to the query for the kitty protocol's flags, or to that for the device's attributes.
fn parse_answer(parameters: &str, final_byte: char) -> Option<KeyProtocol> {
    match final_byte {
        // A multiplexer may have taken up some flags, but not the one for releases.
        'u' => match parameters.parse::<u32>().ok()? {
            flags @ 1.. if flags & EVENT_TYPES == 0 => Some(KeyProtocol::Legacy),
            _ => Some(KeyProtocol::Kitty),
        },
        'c' => Some(KeyProtocol::Legacy),
        _ => None,
    }
}

/// The protocol names a key by its character, or by a number in Unicode's private use area.
fn kitty_key(number: u32) -> Option<Code> {
    Some(match number {
        9 => Code::Tab,
        13 => Code::Enter,
        27 => Code::Esc,
        127 => Code::Backspace,
        57_441 | 57_447 => Code::Shift,
        57_442 | 57_448 => Code::Control,
        0xE000..=0xF8FF => Code::Other,
        _ => Code::Char(char::from_u32(number)?),
    })
}
