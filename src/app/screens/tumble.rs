//! The puzzle where you turn the board.

use super::{Component, TumbleSession};
use crate::app::Context;
use crate::app::input::{Action, Code, Phase, Pressed};
use crate::app::task::Task;
use crate::timing::Millis;
use crate::tumble::{Deal, SIZES, Turn};

pub struct Tumble {
    /// `None` until the deal is ready.
    pub session: Option<TumbleSession>,
    dealing: Option<Task<Deal>>,
    is_chosen: bool,
}

impl Tumble {
    pub fn dealing(size: usize, seed: Option<u64>, context: &mut Context) -> Self {
        let (is_chosen, seed) = (seed.is_some(), seed.unwrap_or_else(|| context.fresh_seed()));
        Self {
            session: None,
            dealing: Some(context.compute(move || Deal::new(seed, size))),
            is_chosen,
        }
    }

    pub fn of_board(deal: Deal, context: &mut Context) -> Self {
        Self::showing(TumbleSession::playing(deal, true, context))
    }

    pub fn showing(session: TumbleSession) -> Self {
        Self {
            session: Some(session),
            dealing: None,
            is_chosen: false,
        }
    }
}

impl Component for Tumble {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        let Some(session) = &mut self.session else {
            return;
        };
        let is_solved = session.board().is_solved();
        let may_turn = !is_solved && pressed.key.phase == Phase::Press;
        match (pressed.code(), pressed.action) {
            (code, _) if session.is_replay() => session.replay_key(code, context),
            (Code::Left, _) if may_turn => session.turn(Turn::Left, context),
            (Code::Right, _) if may_turn => session.turn(Turn::Right, context),
            (_, Some(Action::Rewind)) => {
                session.undo_to(session.turns.len().saturating_sub(1), context)
            }
            (_, Some(Action::Restart)) => session.undo_to(0, context),
            (_, Some(Action::Hint)) if !is_solved => session.ask_for_hint(context),
            (Code::SPACE, _) if !is_solved => {}
            (Code::SPACE | Code::Char('n'), _) => {
                let next = Self::dealing(session.board().size().max(*SIZES.start()), None, context);
                context.replace(next);
            }
            _ => {}
        }
    }

    fn deadline(&self, _: &Context) -> Option<Millis> {
        self.session.as_ref()?.deadline()
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(deal) = Task::finish(&mut self.dealing) {
            self.session = Some(TumbleSession::playing(deal, self.is_chosen, context));
        }
        self.session
            .iter_mut()
            .for_each(|session| session.update(context));
    }

    fn close(&mut self, context: &mut Context) {
        self.session
            .iter_mut()
            .for_each(|session| session.close(context));
    }
}
