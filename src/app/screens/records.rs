//! Stored games, by category, with a chart of progress.

use std::sync::Arc;

use super::{ReviewScreen, Screen, finish_resuming};
use crate::app::input::{Action, Code, Pressed};
use crate::app::records::{Listing, Opened, Record, Resumed};
use crate::app::{Command, Component, Context, Task};
use crate::formats::header::Category;
use crate::game::Side;
use crate::names::{Named, named};

named! {
    /// What the chart shows.
    pub enum Metric {
        Result = "result",
        Speed = "pieces a second",
        Accuracy = "accuracy",
        Keys = "keys a piece",
        Finesse = "finesse",
    }
}

impl Metric {
    /// Its value for a game. The last three need a review.
    pub fn of(self, record: &Record) -> Option<f64> {
        let notes = record.notes.as_ref();
        match self {
            Self::Result => record.figure().map(|figure| figure as f64),
            Self::Speed => Some(record.summary.pieces_per_second()),
            Self::Accuracy => notes.map(|notes| notes.accuracy),
            Self::Keys => notes.map(|notes| notes.keys_a_piece),
            Self::Finesse => notes.map(|notes| notes.finesse),
        }
    }
}

/// Why a game is being opened.
#[derive(Clone, Copy)]
enum Purpose {
    Replay,
    Review,
}

/// The screen that lists stored games, to replay, review or resume.
pub struct Records {
    /// `None` until the folder has been read.
    pub listing: Option<Listing>,
    pub category: Category,
    pub cursor: usize,
    pub metric: Metric,
    listing_task: Option<Task<Listing>>,
    opening: Option<Task<Result<Opened, String>>>,
    purpose: Purpose,
    resuming: Option<Task<Result<Resumed, String>>>,
}

impl Records {
    pub fn new(context: &mut Context) -> Self {
        Self {
            listing: None,
            category: Category::Tumble,
            cursor: 0,
            metric: Metric::Result,
            listing_task: Some(context.request(Command::List)),
            opening: None,
            purpose: Purpose::Replay,
            resuming: None,
        }
    }

    /// Those in the category on show, newest first.
    pub fn games(&self) -> Vec<&Record> {
        match &self.listing {
            Some(listing) => listing.of(self.category).collect(),
            None => Vec::new(),
        }
    }

    fn selected(&self) -> Option<&Record> {
        self.games().get(self.cursor).copied()
    }

    fn open(&mut self, purpose: Purpose, context: &mut Context) {
        let Some(record) = self.selected() else {
            return;
        };
        self.opening = Some(context.request(|reply| Command::Open(record.path.clone(), reply)));
        self.purpose = purpose;
    }

    fn resume(&mut self, context: &mut Context) {
        match self.selected() {
            Some(record) if record.can_resume() => {
                let path = Some(record.path.clone());
                self.resuming = Some(context.request(|reply| Command::Resume(path, reply)));
            }
            _ => context.notify("Only an unfinished game of your own can be resumed"),
        }
    }

    fn show(&self, opened: Opened, context: &mut Context) {
        match (self.purpose, opened.recording.header.game.setup()) {
            (Purpose::Replay, _) => {
                let replay = Screen::replaying(opened, context);
                context.push(replay);
            }
            (Purpose::Review, Some(setup)) => {
                let history = Arc::new(opened.recording.history(setup, Side::Home));
                let review = ReviewScreen::new(setup.clone(), history, opened.file, context);
                context.push(review);
            }
            (Purpose::Review, None) => {
                context.notify("Tumble has no review: its par is the engine's best")
            }
        }
    }

    /// The first listing opens on the category that was played last.
    fn set_listing(&mut self, listing: Listing, context: &mut Context) {
        if let Some(fault) = listing.folder_fault {
            self.listing = None;
            return context.notify(fault);
        }
        if self.listing.is_none() {
            self.category = listing.last_played.unwrap_or(Category::ALL[0]);
            if let Some(fault) = listing.faults.first() {
                context.notify(format!("Skipped {fault}"));
            }
        }
        self.listing = Some(listing);
    }
}

impl Component for Records {
    fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
        match pressed.code() {
            _ if pressed.is_confirm() => self.open(Purpose::Replay, context),
            _ if pressed.action == Some(Action::Review) => self.open(Purpose::Review, context),
            Code::Char('r') => self.resume(context),
            Code::Tab => self.metric = self.metric.cycled(1),
            _ => match pressed.sideways() {
                Some(steps) => {
                    self.category = self.category.cycled(steps);
                    self.cursor = 0;
                }
                None => self.cursor = pressed.move_cursor(self.cursor, self.games().len()),
            },
        }
    }

    /// A review or a game that was taken over changes what is stored.
    fn reveal(&mut self, context: &mut Context) {
        self.listing_task = Some(context.request(Command::List));
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(listing) = Task::finish(&mut self.listing_task) {
            self.set_listing(listing, context);
        }
        match Task::finish(&mut self.opening) {
            Some(Ok(opened)) => self.show(opened, context),
            Some(Err(cause)) => context.notify(cause),
            None => {}
        }
        finish_resuming(&mut self.resuming, context);
    }
}
