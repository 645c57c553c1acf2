//! Reads the terminal on a thread of its own, since only a blocking read is reliable everywhere.

use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::input_queue::InputSender;
use super::{signals, terminal};
use crate::app::input::{Code, Input, Key, Phase, Signal};

/// Starts the thread that sends the loop each key, resize and loss of focus.
pub fn forward(inputs: &InputSender) {
    inputs.spawn(|inputs| {
        // This first call starts the watch for resizes, and one may have come before it.
        let _ = event::poll(Duration::ZERO);
        inputs.send(Input::Resize(terminal::size()));
        let mut held = HeldKeys::default();
        while let Ok(event) = event::read() {
            match event {
                Event::Key(key) => {
                    let key = held.mark_repeat(translate(key));
                    if is_suspend(key) {
                        signals::suspend_job();
                    } else {
                        inputs.send(Input::Key(key));
                    }
                }
                Event::Resize(..) => inputs.send(Input::Resize(terminal::size())),
                Event::FocusLost => {
                    held = HeldKeys::default();
                    inputs.send(Input::FocusLost);
                }
                _ => {}
            }
        }
        inputs.send(Input::Signal(Signal::Stop));
    });
}

/// In raw mode Ctrl-Z is only a key.
fn is_suspend(key: Key) -> bool {
    key.control && key.phase == Phase::Press && key.normalised().code == Code::Char('z')
}

/// The keys that are down, since Windows reports each repeat of one as another press.
#[derive(Default)]
struct HeldKeys(Vec<Code>);

impl HeldKeys {
    fn mark_repeat(&mut self, key: Key) -> Key {
        if !cfg!(windows) {
            return key;
        }
        let code = key.normalised().code;
        let was_down = self.0.contains(&code);
        self.0.retain(|&held| held != code);
        if key.phase == Phase::Release {
            return key;
        }
        self.0.push(code);
        Key {
            phase: if was_down {
                Phase::Repeat
            } else {
                Phase::Press
            },
            ..key
        }
    }
}

fn translate(key: KeyEvent) -> Key {
    let code = match key.code {
        KeyCode::Char(letter) => Code::Char(letter),
        KeyCode::F(number @ 1..=12) => Code::Function(number),
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Enter => Code::Enter,
        KeyCode::Tab | KeyCode::BackTab => Code::Tab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Esc => Code::Esc,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        KeyCode::Insert => Code::Insert,
        KeyCode::Delete => Code::Delete,
        _ => Code::Other,
    };
    let phase = match key.kind {
        KeyEventKind::Press => Phase::Press,
        KeyEventKind::Repeat => Phase::Repeat,
        KeyEventKind::Release => Phase::Release,
    };
    let shift = key.modifiers.contains(KeyModifiers::SHIFT);
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    match code {
        // Some terminals send Backspace as Ctrl-H.
        Code::Char('h') if control => Key {
            code: Code::Backspace,
            phase,
            shift,
            control: false,
        },
        code => Key {
            code,
            phase,
            shift,
            control,
        },
    }
}
