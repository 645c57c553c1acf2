//! One round of a report: its figures, and a timeline with a cursor.

use std::slice;

use super::review::ReviewJob;
use super::{Replay, ReportScreen, ReviewScreen};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code, PAGE, Pressed};
use crate::app::{Component, Context, KeyTable, Keys, Size};
use crate::coach::summary::{Death, ReviewedGame};
use crate::game::Millis;
use crate::records::report::MatchReport;
use crate::records::{ReportGame, Timeline};

/// The screen that shows where a round turned.
pub struct RoundScreen {
    pub round: ReportGame,
    pub report: Option<MatchReport>,
    pub timeline: Timeline,
    /// The player's piece, from 0, after whose lock the boards are shown.
    pub cursor: usize,
    /// Whether every figure is on show, in place of the boards.
    pub shows_all_figures: bool,
    /// The review that the report began, which this screen continues.
    job: ReviewJob,
    is_covered: bool,
}

impl RoundScreen {
    /// Opens where the round turned, or else at its end.
    pub fn new(round: ReportGame, job: ReviewJob) -> Self {
        let mut screen = Self {
            report: MatchReport::new(slice::from_ref(&round)),
            timeline: Timeline::new(&round.game),
            cursor: 0,
            shows_all_figures: false,
            round,
            job,
            is_covered: false,
        };
        screen.show(screen.turning_piece());
        screen
    }

    /// What ended it, if it was lost.
    pub fn death(&self) -> Option<Death> {
        let (facts, review) = (&self.round.facts, &self.job.review);
        ReviewedGame { facts, review }.death()
    }

    /// The moment on show.
    pub fn time(&self) -> Millis {
        self.timeline
            .own
            .get(self.cursor + 1)
            .map_or(0, |sample| sample.time)
    }

    fn turning_piece(&self) -> usize {
        self.timeline
            .turning_point
            .map_or(usize::MAX, |turn| turn.piece)
    }

    fn show(&mut self, piece: usize) {
        self.cursor = piece.min(self.round.game.history.pieces().saturating_sub(1));
    }

    fn go_to(&mut self, pressed: Pressed, _: &mut Context) {
        self.show(match pressed.key.code {
            Code::Home => 0,
            Code::End => usize::MAX,
            Code::Tab => self.turning_piece(),
            Code::Left | Code::Right => self.cursor.saturating_add_signed(pressed.step()),
            _ => self
                .cursor
                .saturating_add_signed(pressed.step().signum() * PAGE as isize),
        });
    }

    fn review(&mut self, context: &mut Context) {
        let review = ReviewScreen::from_job(self.job.fork(), context);
        context.push(review.at(self.cursor));
    }

    fn take_over(&mut self, context: &mut Context) {
        let history = &self.round.game.history;
        let events = &history.events()[..history.start_of(self.cursor)];
        super::moment::take_over(&self.round.game, events, context);
    }

    fn replay(&mut self, context: &mut Context) {
        let replay = Replay::new(self.round.game.clone(), context);
        context.push(replay);
    }
}

impl Component for RoundScreen {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Round");
        keys.on_confirm("review from here", Self::review)
            .or(Action::Review)
            .footer("review");
        keys.on('t', "play on from here", Self::take_over)
            .footer("try it");
        keys.on_each(Keys::LeftRight, "move by one piece", Self::go_to)
            .footer("piece");
        keys.on_each(Keys::UpDown, "move by ten pieces", Self::go_to)
            .or_unlisted(&[Code::PageUp, Code::PageDown]);
        keys.on_each(Code::Home, "go to the start or end", Self::go_to)
            .or(Code::End);
        keys.on_each(Code::Tab, "go to the turning point", Self::go_to);
        keys.on(
            ReportScreen::FIGURES_KEY,
            "show or hide all stats",
            |screen, _| screen.shows_all_figures = !screen.shows_all_figures,
        )
        .footer("stats");
        keys.on('r', "watch the replay", Self::replay)
            .footer("replay");
        keys
    }

    fn terms(&self) -> Vec<Term> {
        ReportScreen::TERMS.into()
    }

    /// Keeps reviewing, because the review may find a move to blame for the loss.
    fn update(&mut self, context: &mut Context) {
        if !self.is_covered && !self.job.is_done() {
            self.job.update(context);
        }
    }

    fn cover(&mut self, _: &mut Context) {
        self.is_covered = true;
        self.job.pause();
    }

    fn reveal(&mut self, context: &mut Context) {
        self.is_covered = false;
        self.update(context);
    }

    fn min_size(&self) -> Size {
        Size::TWO_BOARDS
    }
}
