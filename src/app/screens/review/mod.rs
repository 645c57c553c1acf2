//! The coach's review of a game, usable while it is still being worked out.

mod gallery;
mod job;
mod side_by_side;

use std::sync::Arc;

pub use gallery::Gallery;
pub use job::ReviewJob;
pub use side_by_side::{Adviser, SideBySide};

use super::AnalysisScreen;
use crate::app::glossary::Term;
use crate::app::input::{Code, PAGE, Phase, Pressed};
use crate::app::{Component, Context, KeyTable, Keys};
use crate::coach::{Departure, Moment, Opening, PieceReview, Review, check_reviewable};
use crate::names::Named;
use crate::records::{LoadedGame, Timeline};
use crate::task::Task;
use crate::timing::{History, TimedEvent};

/// The screen that shows each move beside the coach's.
pub struct ReviewScreen {
    pub job: ReviewJob,
    /// A message, such as how the game was chosen. Unlike a notice, it doesn't cover the boards.
    /// Any key dismisses it.
    pub note: Option<String>,
    /// The piece on show, from 0.
    pub cursor: usize,
    pub boards: SideBySide,
    /// What the coach says about the piece on show, once it has been judged.
    pub advice: String,
    pub opening: Option<Opening>,
    /// The cases of a habit, if the review was opened to go through those.
    pub gallery: Option<Gallery>,
    opening_task: Option<Task<Option<Opening>>>,
    /// Until a key is pressed, the cursor goes to the costliest move that has been found.
    is_following: bool,
    /// Where the cursor goes if no move is criticised: the round's turning point, or else the end.
    fallback_piece: usize,
}

impl ReviewScreen {
    /// The key that goes to the piece where the player left their opener.
    pub const OPENER_KEY: char = 'o';

    pub fn new(game: LoadedGame, context: &mut Context) -> Self {
        Self::from_job(ReviewJob::new(game), context)
    }

    /// Opens the review of a game, or says why it has none.
    pub fn open(game: LoadedGame, context: &mut Context) {
        if let Err(cause) = check_reviewable(&game.setup) {
            return context.notify(format!("There is no review, because {cause}"));
        }
        let review = Self::new(game, context);
        context.push(review);
    }

    pub fn from_job(job: ReviewJob, context: &mut Context) -> Self {
        let history = Arc::clone(&job.game.history);
        let last_piece = history.pieces().saturating_sub(1);
        let mut screen = Self {
            opening: None,
            gallery: None,
            boards: SideBySide::with_coach(&job.game, 0, None),
            opening_task: Some(context.compute(move |_| Opening::from_game(&history))),
            fallback_piece: Timeline::new(&job.game)
                .turning_point
                .map_or(last_piece, |turn| turn.piece),
            job,
            note: None,
            advice: String::new(),
            cursor: 0,
            is_following: true,
        };
        screen.job.update(context);
        screen.show(screen.piece_to_open_on());
        screen
    }

    fn piece_to_open_on(&self) -> usize {
        self.review()
            .key_moments()
            .first()
            .copied()
            .unwrap_or(self.fallback_piece)
    }

    /// Opens on a piece, counted from 0, and stays there.
    pub fn at(mut self, piece: usize) -> Self {
        self.is_following = false;
        self.show(piece);
        self
    }

    pub fn with_note(self, note: Option<String>) -> Self {
        Self { note, ..self }
    }

    pub fn history(&self) -> &History {
        &self.job.game.history
    }

    pub fn review(&self) -> &Review {
        &self.job.review
    }

    /// The review of the piece on show, once it has one.
    pub fn selected(&self) -> Option<&PieceReview> {
        self.review().get(self.cursor)
    }

    fn show(&mut self, piece: usize) {
        self.cursor = piece.min(self.history().pieces().saturating_sub(1));
        self.boards = SideBySide::with_coach(&self.job.game, self.cursor, self.selected());
        let advice = self
            .selected()
            .map(|reviewed| self.job.game.advice(reviewed));
        self.advice = advice.unwrap_or_default().text;
        let is_sound = |reviewed: &PieceReview| reviewed.judgement.grade().is_sound();
        if self.selected().is_none_or(is_sound) {
            self.show_book_move();
        }
    }

    pub fn departure(&self) -> Option<Departure> {
        self.opening?.departure
    }

    /// Puts the book's move beside the player's, if this is where they left their opener.
    fn show_book_move(&mut self) {
        if let Some(Departure {
            piece,
            book_move: Some(book_move),
        }) = self.departure()
            && piece == self.cursor
        {
            self.boards =
                SideBySide::with_move(&self.job.game, piece, Some(book_move), Adviser::Book);
        }
    }

    fn go_to_departure(&mut self, _: &mut Context) {
        match (self.opening, self.departure()) {
            (_, Some(departure)) => {
                self.show(departure.piece);
                self.show_book_move();
            }
            // The opener was completed, so show its last piece.
            (Some(opening), None) => self.show(opening.pieces.saturating_sub(1)),
            (None, None) => self.note = Some("This game has no known opener".into()),
        }
    }

    fn go_to(&mut self, pressed: Pressed, _: &mut Context) {
        let here = self.cursor;
        let review = self.review();
        let piece = match pressed.key.code {
            Code::Tab => {
                let moments = review.key_moments();
                let mut later = moments.iter().skip_while(|&&piece| piece != here).skip(1);
                later.next().or(moments.first()).copied()
            }
            Code::Char(_) => review.key_moments().get(pressed.digit() - 1).copied(),
            Code::Left => Some(here.saturating_sub(1)),
            Code::Right => Some(here + 1),
            Code::Up => review.mistakes().rfind(|&piece| piece < here),
            Code::Down => review.mistakes().find(|&piece| piece > here),
            Code::PageUp => Some(here.saturating_sub(PAGE)),
            Code::PageDown => Some(here + PAGE),
            Code::Home => Some(0),
            Code::End => Some(usize::MAX),
            _ => None,
        };
        if let Some(piece) = piece {
            self.show(piece);
        }
    }

    fn go_to_case(&mut self, pressed: Pressed, context: &mut Context) {
        if let Some(mut gallery) = self.gallery.take() {
            let count = gallery.cases.len();
            let step = if pressed.key.code == Code::Up {
                count - 1
            } else {
                1
            };
            gallery.index = (gallery.index + step) % count;
            *self = gallery.review(context);
        }
    }

    fn drill(&mut self, context: &mut Context) {
        if let Some(gallery) = &self.gallery {
            gallery.drill(context);
        }
    }

    /// Offers a tip for each glossary term in the advice. There is room for only one tip at a time.
    fn explain_words(&self, context: &mut Context) {
        if !self.job.is_done() {
            return;
        }
        let text = &self.advice;
        let words: Vec<_> = text.split([' ', ',', '.']).collect();
        let text = format!(" {} ", words.join(" "));
        for &term in Term::ALL {
            if text.contains(&format!(" {} ", term.name())) {
                context.explain(term);
            }
        }
    }

    /// Lets the player play on from this piece. Garbage that came while it fell is waiting at once.
    fn take_over(&mut self, context: &mut Context) {
        let history = self.history();
        let Some(moment) = Moment::at(history, self.cursor) else {
            return;
        };
        let mut events = history.events()[..history.start_of(self.cursor)].to_vec();
        let at = events.last().map_or(0, |last| last.at);
        for garbage in moment.garbage_events {
            events.push(TimedEvent { at, ..garbage });
        }
        super::moment::take_over(&self.job.game, &events, context);
    }

    fn analyse(&mut self, context: &mut Context) {
        let state = match self.boards.own.first() {
            Some(played) => played.before.clone(),
            None => self.history().after(0).state,
        };
        let analysis =
            AnalysisScreen::from_game(&self.job.game.setup, &History::new(state), 0, context);
        context.push(analysis);
    }
}

impl Component for ReviewScreen {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let has_moments = !self.review().key_moments().is_empty();
        let mut keys = KeyTable::<Self>::new("Review");
        keys.on(Code::SPACE, "play both lines on", |screen, _| {
            screen.boards.step_wrapping()
        })
        .footer_if(self.boards.steps() > 1, "step");
        keys.on(']', "step forward", |screen, _| {
            screen.boards.step_forward()
        });
        keys.on('[', "step back", |screen, _| screen.boards.step_back())
            .or_unlisted(&[Code::Backspace]);
        if self.gallery.is_some() {
            keys.on_each(Keys::UpDown, "go to another case", Self::go_to_case)
                .or(Code::Tab)
                .footer("next case");
            keys.on('1', "drill this habit", Self::drill)
                .footer("drill");
        } else {
            keys.on_each(Code::Tab, "go to a key moment", Self::go_to)
                .or(Keys::Digits('1', '3'))
                .footer_if(has_moments, "next moment");
        }
        keys.on(
            Self::OPENER_KEY,
            "go to the opener's end",
            Self::go_to_departure,
        );
        keys.on_each(Keys::LeftRight, "move by one piece", Self::go_to)
            .footer("piece");
        keys.on_each(Code::PageUp, "move by ten pieces", Self::go_to)
            .or(Code::PageDown);
        keys.on_each(Code::Home, "go to the start or end", Self::go_to)
            .or(Code::End);
        keys.on(Code::Enter, "play on from here", Self::take_over)
            .or('t')
            .footer("try it");
        keys.on(AnalysisScreen::KEY, "analyse from here", Self::analyse)
            .footer("analyse");
        if self.gallery.is_none() {
            keys.on_each(Keys::UpDown, "go to a mistake", Self::go_to)
                .footer("mistakes");
        }
        keys
    }

    fn terms(&self) -> Vec<Term> {
        vec![
            Term::Accuracy,
            Term::Finesse,
            Term::Attack,
            Term::Garbage,
            Term::Opener,
            Term::Quad,
            Term::TSpin,
        ]
    }

    fn on_raw_key(&mut self, pressed: Pressed, _: &mut Context) {
        if pressed.key.phase == Phase::Press {
            self.is_following = false;
            self.note = None;
        }
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(opening) = Task::finish(&mut self.opening_task) {
            self.opening = opening;
        }
        let was_judged = self.selected().is_some();
        self.job.update(context);
        if self.is_following && self.piece_to_open_on() != self.cursor {
            self.show(self.piece_to_open_on());
        } else if !was_judged && self.selected().is_some() {
            self.show(self.cursor);
        }
        self.explain_words(context);
    }
}
