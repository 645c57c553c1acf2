//! The real loop with a scripted clock and no terminal, for tests and the workshop.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::path::Path;

use super::event_loop::{self, Sources};
use super::input_queue::InputQueue;
use super::retry::RetryTimer;
use super::services::Services;
use crate::app::input::{Input, Signal, TimedInput};
use crate::app::screens::Screen;
use crate::app::settings::Settings;
use crate::app::{App, Command, Context, Now, Size};
use crate::formats::time::Timestamp;
use crate::records::Request;
use crate::timing::Millis;

/// The wall clock at the start of every script: 2025-01-01, at noon.
const START: u64 = 1_735_732_800_000;

/// A script does background work at once, so the analysis board would never stop searching. It is
/// stopped after this many rounds.
const ANALYSIS_ROUNDS: usize = 2;

/// What happens next in a script. When it runs out, the program is told to stop.
#[derive(Clone, Debug)]
pub enum ScriptEvent {
    Input(Input),
    /// Time passes, and the loop wakes for whatever falls due.
    Wait(Millis),
    /// Time passes while the loop cannot run.
    Stall(Millis),
    /// An input is read, but the loop gets it only after the stall that follows.
    Queued(Input),
    /// The machine sleeps: only the wall clock moves.
    Sleep(Millis),
}

/// The loop's sources, played from a list of events.
struct Script<I: Iterator> {
    events: Peekable<I>,
    /// The queue through which finished work and notices arrive.
    input_queue: InputQueue,
    queued: VecDeque<TimedInput>,
    elapsed: Millis,
    slept: Millis,
}

impl<I: Iterator> Script<I> {
    fn stamp(&self, input: Input) -> TimedInput {
        TimedInput {
            at: self.elapsed,
            input,
        }
    }
}

impl<I: Iterator<Item = ScriptEvent>> Sources for Script<I> {
    fn wait(&mut self, deadline: Option<Millis>) -> Option<TimedInput> {
        if let Some(input) = self.poll() {
            return Some(input);
        }
        loop {
            let until_due = deadline.map(|deadline| deadline.saturating_sub(self.elapsed));
            if let Some(until_due) = until_due
                && let Some(ScriptEvent::Wait(left)) = self.events.peek_mut()
                && until_due <= *left
            {
                *left -= until_due;
                self.elapsed += until_due;
                return None;
            }
            match self.events.next() {
                Some(ScriptEvent::Input(input)) => return Some(self.stamp(input)),
                Some(ScriptEvent::Wait(time)) => self.elapsed += time,
                Some(ScriptEvent::Queued(input)) => self.queued.push_back(self.stamp(input)),
                Some(ScriptEvent::Stall(time)) => {
                    self.elapsed += time;
                    if !matches!(self.events.peek(), Some(ScriptEvent::Queued(_))) {
                        return None;
                    }
                }
                Some(ScriptEvent::Sleep(time)) => {
                    self.slept += time;
                    return None;
                }
                None => return Some(self.stamp(Input::Signal(Signal::Stop))),
            }
        }
    }

    fn poll(&mut self) -> Option<TimedInput> {
        if let Some(input) = self.queued.pop_front() {
            return Some(input);
        }
        // The queue stamps inputs by the real clock, so stamp this one again.
        let input = self.input_queue.poll()?.input;
        Some(self.stamp(input))
    }

    fn now(&self) -> Now {
        Now {
            elapsed: self.elapsed,
            wall: Timestamp(START + self.elapsed + self.slept),
        }
    }
}

/// The surroundings that a script runs in.
pub struct ScriptSetup<'a> {
    /// Where games are stored, if anywhere.
    pub folder: Option<&'a Path>,
    pub settings: Settings,
    pub size: Size,
    /// Takes the place of the system's entropy.
    pub seed: u64,
}

impl Default for ScriptSetup<'_> {
    fn default() -> Self {
        Self {
            folder: None,
            settings: Settings::default(),
            size: Size::USUAL,
            seed: 1,
        }
    }
}

impl ScriptSetup<'_> {
    /// Runs the app through the events, and calls `observe` for each frame. Background work takes
    /// no time.
    pub fn run_script<S: Into<Screen>>(
        self,
        first: impl FnOnce(&mut Context, &mut Services) -> S,
        events: impl IntoIterator<Item = ScriptEvent>,
        mut observe: impl FnMut(&App),
    ) -> Context {
        let (input_queue, inputs) = InputQueue::new();
        let mut script = Script {
            events: events.into_iter().peekable(),
            input_queue,
            queued: VecDeque::new(),
            elapsed: 0,
            slept: 0,
        };
        let mut services = Services::storing_in(self.folder.map(Path::to_owned));
        services.executor = |work| work();
        let mut context = Context::new(
            self.settings,
            self.size,
            script.now(),
            self.seed,
            inputs.waker(),
        );
        services.load_profile(&mut context);
        let app = App::new(context, |context| first(context, &mut services).into());
        let retry_timer = RetryTimer::default();
        let mut app = event_loop::run(
            app,
            &mut retry_timer.waking(&mut script),
            |app, commands| {
                for command in commands {
                    match command {
                        Command::Compute(_) if has_thought_enough(app) => {}
                        // A script keeps off the network and the player's own settings.
                        Command::Host(..) | Command::Join(..) | Command::SaveSettings { .. } => {}
                        Command::Store(Request::Append { .. } | Request::SaveProfile(_))
                            if self.folder.is_none() => {}
                        command => services.execute(command, &inputs),
                    }
                }
                retry_timer.update(&mut services.store.journal, app.context.now, &inputs);
                if app.screen().is_some() {
                    observe(app);
                }
                Ok(())
            },
        );
        if self.folder.is_some() {
            services.settle(&mut app.context);
        }
        event_loop::linger(&mut app, &mut script);
        app.context
    }
}

fn has_thought_enough(app: &App) -> bool {
    matches!(app.screen(), Some(Screen::Analysis(board)) if board.thinker.rounds_done >= ANALYSIS_ROUNDS)
}
