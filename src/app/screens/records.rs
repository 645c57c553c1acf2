//! Stored games, by category, with a chart of progress.

use std::sync::Arc;

use super::{Component, ReviewScreen, Screen, moved_in_list, sideways};
use crate::app::input::{Action, Code, Pressed};
use crate::app::records::{Listing, Opened, Record, Resumed};
use crate::app::task::Task;
use crate::app::{Command, Context};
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
    pub fn of(self, record: &Record) -> Option<f64> {
        let notes = record.notes.as_ref();
        match self {
            Self::Result => record.figure().map(|figure| figure as f64),
            Self::Speed => Some(record.summary.pieces_a_second()),
            Self::Accuracy => notes.map(|notes| notes.accuracy),
            Self::Keys => notes.map(|notes| notes.keys_a_piece),
            Self::Finesse => notes.map(|notes| notes.finesse),
        }
    }
}

#[derive(Clone, Copy)]
enum Purpose {
    Replay,
    Review,
}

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
            listing_task: Some(context.ask(Command::List)),
            opening: None,
            purpose: Purpose::Replay,
            resuming: None,
        }
    }

    pub fn games(&self) -> Vec<&Record> {
        self.listing
            .iter()
            .flat_map(|listing| listing.of(self.category))
            .collect()
    }

    fn open(&mut self, purpose: Purpose, context: &mut Context) {
        if let Some(path) = self
            .games()
            .get(self.cursor)
            .map(|record| record.path.clone())
        {
            (self.opening, self.purpose) = (
                Some(context.ask(|reply| Command::Open(path, reply))),
                purpose,
            );
        }
    }

    fn resume(&mut self, context: &mut Context) {
        match self
            .games()
            .get(self.cursor)
            .filter(|record| record.can_resume())
            .map(|record| record.path.clone())
        {
            Some(path) => {
                self.resuming = Some(context.ask(|reply| Command::Resume(Some(path), reply)))
            }
            None => context.notify("Only an unfinished game of your own can be resumed"),
        }
    }

    fn show(&self, opened: Opened, context: &mut Context) {
        let Opened { recording, file } = &opened;
        let screen = match (self.purpose, recording.header.game.setup()) {
            (Purpose::Replay, _) => Screen::replaying(opened, context),
            (Purpose::Review, None) => {
                return context.notify("Tumble has no review: its par is the engine's best");
            }
            (Purpose::Review, Some(setup)) => ReviewScreen::new(
                setup.clone(),
                Arc::new(recording.history(setup, Side::Home)),
                file.clone(),
                context,
            )
            .into(),
        };
        context.push(screen);
    }
}

pub(super) fn finish_resuming(
    task: &mut Option<Task<Result<Resumed, String>>>,
    context: &mut Context,
) {
    match Task::finish(task) {
        Some(Ok(resumed)) => {
            let game = Screen::resuming(resumed, context);
            context.start(game);
        }
        Some(Err(cause)) => context.notify(cause),
        None => {}
    }
}

impl Component for Records {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        match (pressed.code(), pressed.action) {
            _ if pressed.is_confirm() => self.open(Purpose::Replay, context),
            (_, Some(Action::Review)) => self.open(Purpose::Review, context),
            (Code::Char('r'), _) => self.resume(context),
            (Code::Tab, _) => self.metric = self.metric.cycled(1),
            (code, _) => match sideways(code) {
                Some(steps) => (self.category, self.cursor) = (self.category.cycled(steps), 0),
                None => self.cursor = moved_in_list(self.cursor, self.games().len(), code),
            },
        }
    }

    /// A review or a game that was taken over changes what is stored.
    fn reveal(&mut self, context: &mut Context) {
        self.listing_task = Some(context.ask(Command::List));
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(listing) = Task::finish(&mut self.listing_task) {
            if self.listing.is_none() {
                self.category = listing
                    .records
                    .first()
                    .map_or(Category::ALL[0], Record::category);
                listing
                    .faults
                    .first()
                    .into_iter()
                    .for_each(|fault| context.notify(format!("Skipped {fault}")));
            }
            self.listing = Some(listing);
        }
        match Task::finish(&mut self.opening) {
            Some(Ok(opened)) => self.show(opened, context),
            Some(Err(cause)) => context.notify(cause),
            None => {}
        }
        finish_resuming(&mut self.resuming, context);
    }
}
