//! A whole game in one file: keys and ticks are merged into one stream of events, `update` is
//! folded over the stream, and a closure draws each new state.
//!
//! Run it with `cargo run --example terminal`.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, UNIX_EPOCH};
use std::{panic, thread};

use crossterm::event::{KeyCode, KeyModifiers};
use crossterm::{cursor, execute, queue, style::Print, terminal};
use tetroid::{Board, Cell, Event, GameState, Mode, Setup, Status, update};

const TICK: Duration = Duration::from_millis(300);

fn main() -> io::Result<()> {
    let seed = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
    // In classic mode a tick also locks a piece that has landed, so one timer is enough.
    let start = GameState::new(&Setup::new(Mode::Classic, seed));

    with_raw_terminal(|| {
        let mut screen = io::BufWriter::new(io::stdout());
        let mut sink = |state: GameState| draw(&mut screen, &state).map(|()| state);
        events()?.try_fold(sink(start)?, |state, event| sink(update(state, event)))?;
        Ok(())
    })
}

/// Merges keys and ticks into one stream, which ends when the player quits or a signal arrives.
fn events() -> io::Result<impl Iterator<Item = Event>> {
    let quit = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&quit))?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&quit))?;

    let (keys, events) = mpsc::channel();
    let ticks = keys.clone();
    thread::spawn(move || while keys.send(next_key()).is_ok() {});
    thread::spawn(move || {
        while ticks.send(Some(Event::Tick)).is_ok() {
            thread::sleep(TICK);
        }
    });
    let unless_quit = move |event: Option<Event>| event.filter(|_| !quit.load(Ordering::Relaxed));
    Ok(events.into_iter().map_while(unless_quit))
}

/// Waits for a key that the game uses. Returns `None` if the player quits or the terminal is gone.
fn next_key() -> Option<Event> {
    loop {
        let Some(key) = crossterm::event::read().ok()?.as_key_press_event() else {
            continue;
        };
        return match key.code {
            KeyCode::Left => Some(Event::Left),
            KeyCode::Right => Some(Event::Right),
            KeyCode::Up => Some(Event::Clockwise),
            KeyCode::Down => Some(Event::Down),
            KeyCode::Char(' ') => Some(Event::Drop),
            KeyCode::Char('p') => Some(Event::Pause),
            KeyCode::Char('q') | KeyCode::Esc => None,
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => None,
            _ => continue,
        };
    }
}

fn draw(screen: &mut impl Write, state: &GameState) -> io::Result<()> {
    let mut blocks: Vec<Cell> = state.board().blocks().map(|(cell, _)| cell).collect();
    blocks.extend(state.active_piece().iter().flat_map(|piece| piece.cells()));
    let square = |cell| if blocks.contains(&cell) { "[]" } else { " ." };

    queue!(screen, cursor::MoveTo(0, 0))?;
    for y in (0..Board::HEIGHT).rev() {
        let row: String = (0..Board::WIDTH).map(|x| square(Cell { x, y })).collect();
        write!(screen, "|{row}|\r\n")?;
    }
    let status = match state.status() {
        Status::Playing => "Arrows move and rotate, Space drops, P pauses, Q quits.",
        Status::Paused => "Paused. Press P to resume.",
        _ => "Game over. Press Q to quit.",
    };
    write!(screen, "+{:-<20}+ Score: {}\r\n", "", state.score())?;
    let clear_rest = terminal::Clear(terminal::ClearType::FromCursorDown);
    execute!(screen, Print(status), clear_rest)
}

/// Runs `play` in raw mode, and restores the terminal whether it returns, fails or panics.
fn with_raw_terminal(play: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let restore = || {
        let _ = execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    };
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        print_panic(info);
    }));

    terminal::enable_raw_mode()?;
    let entered = execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide);
    let result = entered.and_then(|()| play());
    restore();
    result
}
