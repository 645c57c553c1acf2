//! What every screen may know of the world, and how it asks for things.

use std::mem;
use std::sync::Arc;

use super::screens::Screen;
use super::settings::Settings;
use super::task::{Task, TaskSender, Waker};
use super::{Command, STALL};
use crate::formats::time::Timestamp;
use crate::rng::SeededRng;
use crate::timing::Millis;

const NOTICE_LASTS: Millis = 6_000;

/// One moment by two clocks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    /// Since the program started. It stands still while the machine sleeps.
    pub elapsed: Millis,
    pub wall: Timestamp,
}

/// In character cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const USUAL: Self = Self {
        width: 80,
        height: 24,
    };
    pub const LEAST: Self = Self {
        width: 30,
        height: 13,
    };

    pub fn holds(self, other: Self) -> bool {
        self.width >= other.width && self.height >= other.height
    }
}

pub enum Navigation {
    Back,
    Quit,
    Push(Box<Screen>),
    Replace(Box<Screen>),
    /// Closes every other screen.
    Only(Box<Screen>),
}

pub struct Context {
    pub now: Millis,
    pub size: Size,
    pub settings: Settings,
    /// Whether the terminal has shown that it says when keys are let go.
    pub has_releases: bool,
    /// About the terminal and the folders, as label and text.
    pub diagnostics: Vec<(&'static str, String)>,
    /// The result of the last game to close, to leave in the shell.
    pub exit_summary: Option<String>,
    /// Other lines that the player asked to have left there.
    pub exit_lines: Vec<String>,
    /// Why the program ended, if not by choice.
    pub failure: Option<String>,
    last_seen: Now,
    rng: SeededRng,
    notice: Option<(String, Millis)>,
    commands: Vec<Command>,
    destination: Option<Navigation>,
    waker: Waker,
}

impl Context {
    pub fn new(settings: Settings, size: Size, now: Now, entropy: u64, waker: Waker) -> Self {
        Self {
            now: now.elapsed,
            size,
            settings,
            has_releases: false,
            diagnostics: Vec::new(),
            exit_summary: None,
            exit_lines: Vec::new(),
            failure: None,
            last_seen: now,
            rng: SeededRng::new(entropy),
            notice: None,
            commands: Vec::new(),
            destination: None,
            waker,
        }
    }

    pub(super) fn set_time(&mut self, now: Now) {
        (self.now, self.last_seen) = (now.elapsed, now);
    }

    /// Whether the wall clock has run on without this program, as it does over a closed lid.
    pub(super) fn has_slept(&self, now: Now) -> bool {
        now.wall.0.saturating_sub(self.last_seen.wall.0)
            > now.elapsed - self.last_seen.elapsed + STALL
    }

    pub fn wall(&self) -> Timestamp {
        self.last_seen.wall
    }

    /// Small enough to survive JSON readers that hold numbers as floats.
    pub fn fresh_seed(&mut self) -> u64 {
        self.rng.seed() >> 11
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), self.now + NOTICE_LASTS));
    }

    /// A notice has no timer of its own: it goes with the first frame after its time is up.
    pub fn notice(&self) -> Option<&str> {
        self.notice
            .as_ref()
            .filter(|(_, until)| self.now < *until)
            .map(|(text, _)| text.as_str())
    }

    /// A notice is about the screen that it came on, unless it came with the move to the next.
    pub(super) fn dismiss_old_notice(&mut self) {
        self.notice
            .take_if(|(_, until)| *until < self.now + NOTICE_LASTS);
    }

    pub fn fail(&mut self, cause: String) {
        self.failure.get_or_insert(cause);
        self.navigate(Navigation::Quit);
    }

    pub fn navigate(&mut self, destination: Navigation) {
        if !matches!(self.destination, Some(Navigation::Quit)) {
            self.destination = Some(destination);
        }
    }

    pub fn push(&mut self, screen: impl Into<Screen>) {
        self.navigate(Navigation::Push(Box::new(screen.into())));
    }

    pub fn replace(&mut self, screen: impl Into<Screen>) {
        self.navigate(Navigation::Replace(Box::new(screen.into())));
    }

    pub fn start(&mut self, screen: impl Into<Screen>) {
        self.navigate(Navigation::Only(Box::new(screen.into())));
    }

    pub(super) fn take_destination(&mut self) -> Option<Navigation> {
        self.destination.take()
    }

    pub fn command(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        mem::take(&mut self.commands)
    }

    /// Gives an order that has answers.
    pub fn ask<T>(&mut self, command: impl FnOnce(TaskSender<T>) -> Command) -> Task<T> {
        let (task, sender) = Task::new(Arc::clone(&self.waker));
        self.command(command(sender));
        task
    }

    /// Works something out off the loop.
    pub fn compute<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        self.ask(|sender| {
            Command::Compute(Box::new(move || {
                if sender.is_wanted() {
                    sender.send(work());
                }
            }))
        })
    }
}
