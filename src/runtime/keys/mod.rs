//! Reads the terminal on a thread of its own, since even a read with a timeout can block.

#[cfg(unix)]
mod unix;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode, MouseButton,
    MouseEvent, MouseEventKind,
};

#[cfg(unix)]
use unix::read_inputs;

use super::input_queue::InputSender;
use super::terminal;
use crate::app::input::{Code, Gesture, Input, Key, Mouse, Phase, Signal};

/// A poll this long returns what crossterm has already read. With a timeout of zero it would report
/// nothing.
const SAME_READ: Duration = Duration::from_micros(if cfg!(windows) { 0 } else { 100 });
/// The longest gap between the characters of a paste. Nobody types this fast.
const PASTE_GAP: Duration = Duration::from_millis(10);
/// This many characters at once must be a paste, and not two keys that were pressed together.
const MIN_BURST: usize = 3;
/// The most characters in one burst, which is more than any text field takes.
const MAX_BURST: usize = 1 << 17;
/// A burst of one repeated key is sent on after this long.
const MAX_REPEATS_TIME: Duration = Duration::from_millis(30);

static EXPECTS_PASTE: AtomicBool = AtomicBool::new(false);

/// Starts the thread that sends the loop each key, click, paste, resize and loss of focus.
pub fn forward(inputs: &InputSender) {
    inputs.spawn(|inputs| {
        // However the reading ends, the terminal is gone.
        let _ = read_inputs(inputs);
        inputs.send(Input::Signal(Signal::Stop));
    });
}

#[cfg(not(unix))]
fn read_inputs(inputs: &InputSender) -> io::Result<()> {
    inputs.send(Input::Protocol(crate::app::input::KeyProtocol::Windows));
    loop {
        read_next(inputs)?;
    }
}

/// Tells the reader thread whether a character should wait for the rest of a possible paste.
pub fn expect_paste(is_expected: bool) {
    EXPECTS_PASTE.store(is_expected, Ordering::Relaxed);
}

/// Reads and sends the next input. Characters that arrive together are sent as one burst.
fn read_next(inputs: &InputSender) -> io::Result<()> {
    let mut burst = Vec::new();
    let mut typed = 0;
    let mut started = None;
    let other = loop {
        match translate_event(event::read()?) {
            Some(Input::Key(key)) if key.text().is_some() => {
                typed += 1;
                burst.push(key);
            }
            Some(Input::Key(key))
                if typed > 0 && (key.phase == Phase::Release || key.code.is_modifier()) =>
            {
                burst.push(key)
            }
            other => break other,
        }
        let may_be_paste = typed >= MIN_BURST || EXPECTS_PASTE.load(Ordering::Relaxed);
        let gap = if may_be_paste { PASTE_GAP } else { SAME_READ };
        // A key that repeats this fast would never leave a gap.
        let is_held = started.get_or_insert_with(Instant::now).elapsed() > MAX_REPEATS_TIME
            && burst.iter().all(|key| key.code == burst[0].code);
        if is_held || typed == MAX_BURST || !event::poll(gap)? {
            break None;
        }
    };
    send_burst(burst, inputs);
    if let Some(input) = other {
        inputs.send(input);
    }
    Ok(())
}

fn send_burst(keys: Vec<Key>, inputs: &InputSender) {
    match keys[..] {
        [] => {}
        [key] => inputs.send(Input::Key(key)),
        _ => inputs.send(Input::Burst(keys)),
    }
}

fn translate_event(event: Event) -> Option<Input> {
    Some(match event {
        Event::Key(key) => Input::Key(translate(key)),
        Event::Paste(text) => Input::Paste(text),
        Event::Resize(..) => Input::Resize(terminal::size()),
        Event::FocusLost => Input::FocusLost,
        Event::Mouse(report) => Input::Mouse(translate_mouse(report)?),
        Event::FocusGained => return None,
    })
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
