//! The coach's review of a game, usable while it is still being worked out.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Component, Play};
use crate::app::input::{Code, Pressed};
use crate::app::task::Task;
use crate::app::{Command, Context};
use crate::coach::{Moment, Review, Reviewed};
use crate::game::Setup;
use crate::timing::History;

pub struct ReviewScreen {
    pub setup: Setup,
    pub history: Arc<History>,
    pub review: Review,
    /// The piece on show, from 0, and its position.
    pub cursor: usize,
    pub moment: Option<Moment>,
    /// Until a key is pressed, the cursor goes to the first turning point that is found.
    is_following: bool,
    work: Task<Reviewed>,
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
        let (game, next) = (history.clone(), AtomicUsize::new(0));
        let work = context.ask(|sender| {
            Command::ComputeOnAllCores(Arc::new(move || {
                while sender.is_wanted()
                    && let Some(reviewed) =
                        Reviewed::of(&game, next.fetch_add(1, Ordering::Relaxed))
                {
                    sender.send(reviewed);
                }
            }))
        });
        let moment = Moment::of(&history, 0);
        Self {
            setup,
            history,
            review: Review::default(),
            cursor: 0,
            moment,
            is_following: true,
            work,
            file,
        }
    }

    pub fn is_done(&self) -> bool {
        self.review.done() == self.history.pieces()
    }

    fn show(&mut self, piece: usize) {
        self.cursor = piece.min(self.history.pieces().saturating_sub(1));
        self.moment = Moment::of(&self.history, self.cursor);
    }
}

impl Component for ReviewScreen {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        self.is_following = false;
        let here = self.cursor;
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
            Code::PageUp => here.saturating_sub(10),
            Code::PageDown => here + 10,
            Code::Home => 0,
            Code::End => usize::MAX,
            Code::Enter | Code::Char('t') if self.moment.is_some() => {
                let game = Play::taking_over(
                    self.setup.clone(),
                    &self.history.events()[..self.history.start_of(here)],
                    context,
                );
                return context.push(game);
            }
            _ => here,
        };
        self.show(piece);
    }

    fn update(&mut self, context: &mut Context) {
        while let Some(reviewed) = self.work.poll() {
            self.review.add(reviewed);
        }
        let first = self.review.turning_points().next();
        if let Some(first) = first.filter(|&first| self.is_following && first != self.cursor) {
            self.show(first);
        }
        let is_done = self.is_done();
        if let Some(file) = self.file.take_if(|_| is_done) {
            context.command(Command::SaveNotes {
                file,
                notes: self.review.notes(),
            });
        }
    }
}
