//! Stores a game of Tumble as it is played.

use crate::app::glossary::Assist;
use crate::app::recorder::Recorder;
use crate::app::{Context, Seeding};
use crate::formats::header::Game;
use crate::formats::recording::limit::Limit;
use crate::formats::summary::{Mark, Summary};
use crate::game::{Event, Side, Status};
use crate::records::{Record, Resumed};
use crate::timing::{Millis, TimedEvent};
use crate::tumble::{Board, Deal, Turn};

/// A game in play, as its file has it.
pub struct TumbleRecorder {
    recorder: Recorder,
    /// One for each turn, and a last one if the game ended at a limit.
    events: Vec<TimedEvent>,
    /// The time played before this sitting.
    earlier: Millis,
    /// When this sitting began.
    since: Millis,
    limit: Option<Limit>,
}

impl TumbleRecorder {
    pub fn new(deal: &Deal, seeding: Seeding, context: &mut Context) -> Self {
        let mut recorder = Recorder::new(Game::Tumble(deal.clone()), context);
        if seeding == Seeding::Chosen {
            recorder.mark(Mark::Chosen, context);
        }
        Self {
            recorder,
            events: Vec::new(),
            earlier: 0,
            since: context.now,
            limit: None,
        }
    }

    pub fn resuming(resumed: Resumed, context: &Context) -> Self {
        Self {
            events: resumed.recording.events[Side::Home as usize].clone(),
            earlier: resumed.recording.time,
            since: context.now,
            recorder: Recorder::resuming(resumed),
            limit: None,
        }
    }

    /// The file's name, once a turn has been taken.
    pub fn file(&self) -> Option<&str> {
        self.recorder.has_file().then_some(&self.recorder.file)
    }

    /// The limit that ended the game, if one did.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    fn time(&self, now: Millis) -> Millis {
        self.earlier + (now - self.since)
    }

    fn summary(&self, board: &Board, now: Millis) -> Summary {
        let time = if board.is_solved() {
            self.events.last().map_or(0, |last| last.at)
        } else {
            self.time(now)
        };
        Summary::from_tumble(board, self.events.len(), time, self.recorder.marks)
    }

    /// The game as the records have it.
    pub fn record(&self, board: &Board, now: Millis) -> Record {
        Record {
            path: self.recorder.file.clone().into(),
            header: self.recorder.header.clone(),
            summary: self.summary(board, now),
            notes: None,
        }
    }

    /// Stores a turn. `board` is the board after it.
    pub fn add_turn(&mut self, turn: Turn, board: &Board, context: &mut Context) {
        let event = match turn {
            Turn::Left => Event::Left,
            Turn::Right => Event::Right,
        };
        self.add_event(event, context.now);
        self.recorder.save(context);
        if board.is_solved() {
            self.recorder
                .summarise(self.summary(board, context.now), context);
        }
    }

    fn add_event(&mut self, event: Event, now: Millis) {
        self.events.push(TimedEvent::new(self.time(now), event));
        self.recorder.add_events(Side::Home, &self.events);
    }

    /// Keeps only the first `count` turns.
    pub fn rewind_to(&mut self, count: usize, context: &mut Context) {
        self.events.truncate(count);
        self.recorder.rewind(&self.events, context);
    }

    pub fn mark_hinted(&mut self, context: &mut Context) {
        self.recorder.note_assist(Assist::Hint, context);
    }

    /// Ends an unsolved game as lost, while its file still has room to say so.
    pub fn end_at_limit(&mut self, board: &Board, context: &mut Context) {
        if self.limit.is_some() || board.is_solved() {
            return;
        }
        self.limit = self.recorder.limit(self.time(context.now));
        if let Some(limit) = self.limit {
            context.notify(limit.to_string());
            let mut summary = self.summary(board, context.now);
            summary.status = Status::Lost;
            self.add_event(Event::Resign, context.now);
            self.recorder.summarise(summary, context);
        }
    }

    pub fn close(&mut self, board: &Board, context: &mut Context) {
        self.end_at_limit(board, context);
        if self.limit.is_none() {
            self.recorder
                .summarise(self.summary(board, context.now), context);
        }
        self.recorder.close(context);
    }
}
