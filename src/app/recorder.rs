//! Stores a game as it is played.

use super::records::{EXTENSION, Resumed};
use super::{Command, Context};
use crate::formats::header::{Game, Header};
use crate::formats::recording::Writer;
use crate::formats::summary::{Mark, Marks, Summary};
use crate::game::Side;
use crate::names::Named;
use crate::timing::TimedEvent;

pub struct Recorder {
    pub header: Header,
    pub file: String,
    pub marks: Marks,
    writer: Writer,
    /// A game in which nothing was placed leaves no file.
    has_file: bool,
    last_summary: Option<Summary>,
}

impl Recorder {
    pub fn new(game: Game, context: &mut Context) -> Self {
        let header = Header {
            started: context.wall(),
            game,
        };
        let (date, category, unique) = (
            header.started.compact(),
            header.game.category().name(),
            context.fresh_seed() as u32,
        );
        let file = format!("{date}-{category}-{unique:08x}.{EXTENSION}");
        Self {
            writer: Writer::new(&header),
            header,
            file,
            marks: Marks::default(),
            has_file: false,
            last_summary: None,
        }
    }

    pub fn resuming(
        Resumed {
            recording,
            writer,
            file,
        }: Resumed,
    ) -> Self {
        Self {
            header: recording.header,
            file,
            marks: recording.marks,
            writer,
            has_file: true,
            last_summary: None,
        }
    }

    pub fn has_file(&self) -> bool {
        self.has_file
    }

    pub fn event(&mut self, side: Side, step: TimedEvent) {
        self.writer.event(side, step);
    }

    pub fn truncate(&mut self, kept: &[TimedEvent], context: &mut Context) {
        self.writer.truncate(kept);
        self.last_summary = None;
        self.save_if_begun(context);
    }

    pub fn mark(&mut self, mark: Mark, context: &mut Context) {
        if !self.marks.has(mark) {
            self.marks = self.marks.with(mark);
            self.writer.marks(self.marks);
            self.save_if_begun(context);
        }
    }

    /// Writes out all that has happened so far.
    pub fn save(&mut self, context: &mut Context) {
        self.has_file = true;
        context.command(Command::Append {
            file: self.file.clone(),
            bytes: self.writer.take(),
        });
    }

    fn save_if_begun(&mut self, context: &mut Context) {
        if self.has_file {
            self.save(context);
        }
    }

    /// Ends the file with how the game stands. More may still follow.
    pub fn summarise(&mut self, summary: Summary, context: &mut Context) {
        if self.has_file && self.last_summary.replace(summary) != Some(summary) {
            self.writer.summary(summary);
            self.save(context);
        }
    }

    pub fn close(&mut self, summary: Summary, context: &mut Context) {
        self.summarise(summary, context);
        self.release(context);
    }

    pub fn release(&self, context: &mut Context) {
        context.command(Command::Close {
            file: self.file.clone(),
        });
    }
}
