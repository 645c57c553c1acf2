//! What every screen may know of the world, and how it asks for things.

use std::mem;
use std::sync::Arc;

use super::screens::Screen;
use super::settings::Settings;
use super::task::{Reporter, Task, Waker};
use super::{Order, STALL};
use crate::dice::Dice;
use crate::formats::time::Timestamp;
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

pub enum Go {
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
    pub facts: Vec<(&'static str, String)>,
    /// The result of the last game to close, to leave in the shell.
    pub farewell: Option<String>,
    /// Other lines that the player asked to have left there.
    pub keepsakes: Vec<String>,
    /// Why the program ended, if not by choice.
    pub failure: Option<String>,
    last_seen: Now,
    dice: Dice,
    notice: Option<(String, Millis)>,
    orders: Vec<Order>,
    destination: Option<Go>,
    waker: Waker,
}

impl Context {
    pub fn new(settings: Settings, size: Size, now: Now, entropy: u64, waker: Waker) -> Self {
        Self {
            now: now.elapsed,
            size,
            settings,
            has_releases: false,
            facts: Vec::new(),
            farewell: None,
            keepsakes: Vec::new(),
            failure: None,
            last_seen: now,
            dice: Dice::new(entropy),
            notice: None,
            orders: Vec::new(),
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
        self.dice.seed() >> 11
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
        self.go(Go::Quit);
    }

    pub fn go(&mut self, destination: Go) {
        if !matches!(self.destination, Some(Go::Quit)) {
            self.destination = Some(destination);
        }
    }

    pub fn push(&mut self, screen: impl Into<Screen>) {
        self.go(Go::Push(Box::new(screen.into())));
    }

    pub fn replace(&mut self, screen: impl Into<Screen>) {
        self.go(Go::Replace(Box::new(screen.into())));
    }

    pub fn start(&mut self, screen: impl Into<Screen>) {
        self.go(Go::Only(Box::new(screen.into())));
    }

    pub(super) fn take_destination(&mut self) -> Option<Go> {
        self.destination.take()
    }

    pub fn order(&mut self, order: Order) {
        self.orders.push(order);
    }

    pub fn take_orders(&mut self) -> Vec<Order> {
        mem::take(&mut self.orders)
    }

    /// Gives an order that has answers.
    pub fn ask<T>(&mut self, order: impl FnOnce(Reporter<T>) -> Order) -> Task<T> {
        let (task, reporter) = Task::new(Arc::clone(&self.waker));
        self.order(order(reporter));
        task
    }

    /// Works something out off the loop.
    pub fn compute<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        self.ask(|reporter| {
            Order::Compute(Box::new(move || {
                if reporter.is_wanted() {
                    reporter.report(work());
                }
            }))
        })
    }
}
