//! All I/O: the loop and its sources, the terminal, files, sockets and child processes.

pub mod children;
mod event_loop;
mod file_lock;
pub mod files;
mod input_queue;
pub mod interrupt;
mod keys;
mod lines;
pub mod net;
pub mod pool;
mod retry;
mod review_jobs;
mod services;
pub mod settings_file;
mod signals;
pub mod store;
pub mod tbp_client;
pub mod tbp_server;
pub mod terminal;

#[cfg(any(test, feature = "workshop"))]
pub mod random_input;
#[cfg(any(test, feature = "workshop"))]
pub mod script;
#[cfg(test)]
mod tests;

use std::io;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

pub use lines::read_line;
pub use review_jobs::review;
pub use services::Services;
pub use signals::exit_on_signal;

use crate::app::input::Input;
use crate::app::screens::Screen;
use crate::app::settings::Settings;
use crate::app::{App, Command, Context};
use crate::engine::{Budget, Position, SearchResult, Weights, search};
use crate::formats::time::Timestamp;
use crate::game::GameState;
use crate::view;
use event_loop::Sources;
use input_queue::InputQueue;
use retry::RetryTimer;
use terminal::Terminal;

/// Makes the screen that the app starts on. It is boxed so that the loop is compiled only once.
pub type FirstScreen<'a> = Box<dyn FnOnce(&mut Context) -> Screen + 'a>;

/// Takes over the terminal and runs the app from its first screen until it ends.
pub fn interact(
    settings: Settings,
    mut services: Services,
    first: FirstScreen,
) -> io::Result<Context> {
    let (mut input_queue, inputs) = InputQueue::new();
    signals::forward(&inputs)?;
    let mut terminal = Terminal::enter()?;
    keys::forward(&inputs);

    let mut context = Context::new(
        settings,
        terminal::size(),
        input_queue.now(),
        entropy(),
        inputs.waker(),
    );
    context.time_zone = jiff::tz::TimeZone::system;
    context.diagnostics = services.diagnostics();
    services.load_profile(&mut context);
    let capabilities = terminal::capabilities();
    let retry_timer = RetryTimer::default();
    let mut app = event_loop::run(
        App::new(context, first),
        &mut retry_timer.waking(&mut input_queue),
        |app, commands| {
            // Writes come before the frame, so that a game is stored even if the terminal never
            // takes another byte. Background work comes after it, so as not to hold it up.
            let (background, urgent): (Vec<_>, _) =
                commands.into_iter().partition(Command::is_background);
            for command in urgent {
                match command {
                    Command::Copy(text) => terminal::copy(&text)?,
                    Command::Repaint => terminal.repaint(),
                    Command::SuspendJob => signals::suspend_job(),
                    Command::Suspend => terminal.suspend(),
                    Command::RetakeTerminal => inputs.offer(Input::Resize(terminal.retake())),
                    command => services.execute(command, &inputs),
                }
            }
            retry_timer.update(&mut services.store.journal, app.context.now, &inputs);
            terminal.report_mouse(app.wants_mouse())?;
            terminal.report_text(app.wants_text())?;
            keys::expect_paste(app.expects_paste());
            if app.screen().is_some() {
                terminal.show(view::draw(app, capabilities))?;
            }
            for command in background {
                services.execute(command, &inputs);
            }
            Ok(())
        },
    );
    services.settle(&mut app.context);
    event_loop::linger(&mut app, &mut input_queue);
    drop(terminal);
    services.finish();
    Ok(app.context)
}

/// Runs the built-in bot's search for about `time`.
pub fn think_for(time: Duration, state: &GameState) -> SearchResult {
    let started = Instant::now();
    let clock = || started.elapsed().div_duration_f64(time);
    let positions = Budget::positions_for(time.as_secs_f64());
    let budget = Budget::positions(positions).timed_by(&clock);
    search(
        &Position::from_state(state),
        &Weights::strongest_for(state.rules()),
        budget,
    )
}

/// The date and time.
pub fn wall_clock() -> Timestamp {
    Timestamp(
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .map_or(0, |since| since.as_millis() as u64),
    )
}

/// A seed that differs from run to run. It need not be secret.
pub fn entropy() -> u64 {
    getrandom::u64().unwrap_or_else(|_| wall_clock().0 ^ u64::from(std::process::id()) << 40)
}
