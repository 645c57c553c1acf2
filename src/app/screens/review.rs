//! The coach's review of a game, usable while it is still being worked out.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{AnalysisScreen, Play};
use crate::app::glossary::Term;
use crate::app::input::{Code, PAGE, Pressed, SpareKey};
use crate::app::{Command, Component, Context, Task};
use crate::coach::{Moment, PieceReview, Review};
use crate::game::Setup;
use crate::names::Named;
use crate::timing::History;

/// Only so many pieces wait on the thread pool at a time, so that a hint need not wait for all.
const MAX_TASKS: usize = 16;

/// The screen that shows each move beside the engine's.
pub struct ReviewScreen {
    pub setup: Setup,
    pub history: Arc<History>,
    pub review: Review,
    /// The piece on show, from 0.
    pub cursor: usize,
    /// That piece's position.
    pub moment: Option<Moment>,
    /// Until a key is pressed, the cursor goes to the first turning point that is found.
    is_following: bool,
    /// One for each piece that is being reviewed, in order.
    tasks: VecDeque<Task<Option<PieceReview>>>,
    /// The first piece that has not been given a task.
    next_piece: usize,
    /// Where the notes go once it is done.
    file: Option<String>,
}

impl ReviewScreen {
    pub fn new(
        setup: Setup,
        history: Arc<History>,
        file: Option<String>,
        context: &mut Context,
    ) -> Self {
        let mut screen = Self {
            moment: Moment::of(&history, 0),
            setup,
            history,
            review: Review::default(),
            cursor: 0,
            is_following: true,
            tasks: VecDeque::new(),
            next_piece: 0,
            file,
        };
        screen.start_tasks(context);
        screen
    }

    pub fn is_done(&self) -> bool {
        self.review.done() == self.history.pieces()
    }

    fn start_tasks(&mut self, context: &mut Context) {
        while self.tasks.len() < MAX_TASKS && self.next_piece < self.history.pieces() {
            let history = Arc::clone(&self.history);
            let piece = self.next_piece;
            self.tasks
                .push_back(context.compute(move |_| PieceReview::of(&history, piece)));
            self.next_piece += 1;
        }
    }

    fn show(&mut self, piece: usize) {
        self.cursor = piece.min(self.history.pieces().saturating_sub(1));
        self.moment = Moment::of(&self.history, self.cursor);
    }

    /// Has the words explained that the summary and the selected move's reason use.
    fn explain_words(&self, context: &mut Context) {
        let mut text = String::new();
        if self.is_done() && self.moment.is_some() {
            context.explain(Term::Finesse);
            text.push_str(self.review.costliest_habit().unwrap_or_default());
        }
        if let Some(reviewed) = self.review.get(self.cursor) {
            text = format!("{text}\n{}", reviewed.judgement.reason);
        }
        for &term in Term::ALL {
            if text.contains(term.name()) {
                context.explain(term);
            }
        }
    }

    fn take_over(&self, context: &mut Context) {
        let events = &self.history.events()[..self.history.start_of(self.cursor)];
        let game = Play::taking_over(self.setup.clone(), events, context);
        context.push(game);
    }
}

impl Component for ReviewScreen {
    fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
        self.is_following = false;
        let here = self.cursor;
        if SpareKey::Analyse.is(pressed, &context.settings.bindings) {
            let analysis = AnalysisScreen::of_game(&self.setup, &self.history, here, context);
            return context.push(analysis);
        }
        let piece = match pressed.code() {
            Code::Left => here.saturating_sub(1),
            Code::Right => here + 1,
            Code::Up => self
                .review
                .turning_points()
                .rfind(|&piece| piece < here)
                .unwrap_or(here),
            Code::Down => self
                .review
                .turning_points()
                .find(|&piece| piece > here)
                .unwrap_or(here),
            Code::PageUp => here.saturating_sub(PAGE),
            Code::PageDown => here + PAGE,
            Code::Home => 0,
            Code::End => usize::MAX,
            Code::Enter | Code::Char('t') if self.moment.is_some() => {
                return self.take_over(context);
            }
            _ => here,
        };
        self.show(piece);
    }

    fn update(&mut self, context: &mut Context) {
        while let Some(answer) = self.tasks.front().and_then(Task::poll) {
            self.tasks.pop_front();
            if let Some(reviewed) = answer {
                self.review.add(reviewed);
            }
        }
        self.start_tasks(context);

        let first_turning_point = self.review.turning_points().next();
        if self.is_following
            && let Some(piece) = first_turning_point
            && piece != self.cursor
        {
            self.show(piece);
        }
        self.explain_words(context);
        if !self.is_done() {
            return;
        }
        if let Some(file) = self.file.take() {
            context.submit(Command::SaveNotes {
                file,
                notes: self.review.notes(),
            });
        }
    }
}
