//! Reads the terminal on a thread of its own, since a read can block however it is asked for.

#[cfg(unix)]
mod unix;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode, MouseButton, MouseEvent,
    MouseEventKind,
};

#[cfg(unix)]
use unix::read_inputs;

use super::input_queue::InputSender;
use super::terminal;
use crate::app::input::{Code, Gesture, Input, Key, Mouse, Phase, Signal};

/// Starts the thread that sends the loop each key, click, paste, resize and loss of focus.
pub fn forward(inputs: &InputSender) {
    inputs.spawn(|inputs| {
        // However the reading ends, the terminal is gone.
        let _ = read_inputs(inputs);
        inputs.send(Input::Signal(Signal::Stop));
    });
}

#[cfg(not(unix))]
fn read_inputs(inputs: &InputSender) -> std::io::Result<()> {
    inputs.send(Input::Protocol(crate::app::input::KeyProtocol::Windows));
    loop {
        send(crossterm::event::read()?, inputs);
    }
}

fn send(event: Event, inputs: &InputSender) {
    inputs.send(match event {
        Event::Key(key) => Input::Key(translate(key)),
        Event::Paste(text) => Input::Paste(text),
        Event::Resize(..) => Input::Resize(terminal::size()),
        Event::FocusLost => Input::FocusLost,
        Event::Mouse(report) => match translate_mouse(report) {
            Some(mouse) => Input::Mouse(mouse),
            None => return,
        },
        Event::FocusGained => return,
    });
}

fn translate_mouse(report: MouseEvent) -> Option<Mouse> {
    let gesture = match report.kind {
        MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
        MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
        MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
        _ => return None,
    };
    Some(Mouse {
        gesture,
        column: report.column.into(),
        line: report.row.into(),
    })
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
        KeyCode::Modifier(ModifierKeyCode::LeftShift | ModifierKeyCode::RightShift) => Code::Shift,
        KeyCode::Modifier(ModifierKeyCode::LeftControl | ModifierKeyCode::RightControl) => {
            Code::Control
        }
        _ => Code::Other,
    };
    let phase = match key.kind {
        KeyEventKind::Press => Phase::Press,
        KeyEventKind::Repeat => Phase::Repeat,
        KeyEventKind::Release => Phase::Release,
    };

    let desktop_modifiers =
        KeyModifiers::ALT | KeyModifiers::SUPER | KeyModifiers::HYPER | KeyModifiers::META;
    // Windows reports a symbol that is typed with AltGr as Ctrl and Alt with that symbol.
    let is_alt_gr = cfg!(windows)
        && key
            .modifiers
            .contains(KeyModifiers::CONTROL | KeyModifiers::ALT)
        && matches!(code, Code::Char(symbol) if symbol != ' ' && !symbol.is_ascii_alphanumeric());
    Key {
        code,
        phase,
        shift: key.modifiers.contains(KeyModifiers::SHIFT),
        control: key.modifiers.contains(KeyModifiers::CONTROL) && !is_alt_gr,
        alt: key.modifiers.intersects(desktop_modifiers) && !is_alt_gr,
    }
}
