//! Stores a game as it is played.

use super::Context;
use super::glossary::{Assist, Tip};
use crate::formats::header::EXTENSION;
use crate::formats::header::{Game, Header};
use crate::formats::recording::Writer;
use crate::formats::recording::limit::Limit;
use crate::formats::summary::{Mark, Marks, Summary};
use crate::game::Side;
use crate::records::{Request, Resumed, is_ranked};
use crate::timing::{History, Millis, TimedEvent};

/// Encodes a game's events as they happen, and has the runtime append them to its file.
pub struct Recorder {
    pub header: Header,
    /// The file's name in the folder of games.
    pub file: String,
    pub marks: Marks,
    writer: Writer,
    /// How many events of each board the writer has been given, by [`Side`].
    written: [usize; 2],
    /// A game in which nothing was placed leaves no file.
    has_file: bool,
    last_summary: Option<Summary>,
}

impl Recorder {
    pub fn new(game: Game, context: &mut Context) -> Self {
        Self::tagged(Header::new(context.wall(), game), "", context)
    }

    /// Starts a file with a tag in its name, by which other copies of the game can be found.
    pub fn tagged(header: Header, tag: &str, context: &mut Context) -> Self {
        let date = header.started.compact();
        let mode = header.game.mode_name();
        let unique = context.fresh_seed() as u32;
        Self {
            file: format!("{date}-{mode}-{tag}{unique:08x}.{EXTENSION}"),
            marks: Marks::default(),
            writer: Writer::new(&header),
            written: [0; 2],
            has_file: false,
            last_summary: None,
            header,
        }
    }

    /// Goes on with the file of an unfinished game.
    pub fn resuming(
        Resumed {
            recording,
            writer,
            file,
        }: Resumed,
    ) -> Self {
        Self {
            written: recording.events.each_ref().map(Vec::len),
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

    /// The limit at which a one-board game must end now, if it has reached one by this time.
    pub fn limit(&self, time: Millis) -> Option<Limit> {
        Limit::reached(self.writer.length(), time)
    }

    /// Takes in what is new among all of a board's events. Nothing is saved yet.
    pub fn add_events(&mut self, side: Side, all: &[TimedEvent]) {
        let written = &mut self.written[side as usize];
        for &event in &all[*written..] {
            self.writer.event(side, event);
        }
        *written = all.len();
    }

    /// Takes in what is new in a board's history, and saves if that locked a piece.
    pub fn follow(&mut self, side: Side, history: &History, context: &mut Context) {
        let has_locked = history.pieces() > history.pieces_in(self.written[side as usize]);
        self.add_events(side, history.events());
        if has_locked {
            self.save(context);
        }
    }

    /// Drops all of a one-board game's events but `kept`.
    pub fn rewind(&mut self, kept: &[TimedEvent], context: &mut Context) {
        self.note_assist(Assist::Rewind, context);
        self.writer.truncate(kept);
        self.written[Side::Home as usize] = kept.len();
        self.last_summary = None;
        self.save_if_begun(context);
        context.submit(Request::OutdateNotes {
            file: self.file.clone(),
        });
    }

    pub fn is_ranked(&self) -> bool {
        is_ranked(&self.header.game, self.marks)
    }

    /// Marks the game with an assist, and tells the player if that costs it its ranking.
    pub fn note_assist(&mut self, assist: Assist, context: &mut Context) {
        if self.is_ranked() {
            context.show_tip(Tip::Unranked(assist));
        }
        let mark = match assist {
            Assist::Hint => Mark::Hinted,
            Assist::Rewind => Mark::Rewound,
        };
        self.mark(mark, context);
    }

    pub fn mark(&mut self, mark: Mark, context: &mut Context) {
        self.set_marks(self.marks.with(mark), context);
    }

    pub fn unmark(&mut self, mark: Mark, context: &mut Context) {
        self.set_marks(self.marks.without(mark), context);
    }

    fn set_marks(&mut self, marks: Marks, context: &mut Context) {
        if marks != self.marks {
            self.marks = marks;
            self.writer.marks(marks);
            self.save_if_begun(context);
        }
    }

    /// Writes out all that has happened so far.
    pub fn save(&mut self, context: &mut Context) {
        self.has_file = true;
        context.submit(Request::Append {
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
        if self.has_file && self.last_summary != Some(summary) {
            self.last_summary = Some(summary);
            self.writer.summary(summary);
            self.save(context);
        }
    }

    /// Lets other copies of the program have the file.
    pub fn close(&self, context: &mut Context) {
        context.submit(Request::Close {
            file: self.file.clone(),
        });
    }
}
