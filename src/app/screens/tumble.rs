//! The puzzle where you turn the board.

use crate::app::input::{Action, Code, Phase, Pressed};
use crate::app::{Component, Context, Seeding, TumbleSession};
use crate::task::Task;
use crate::timing::Millis;
use crate::tumble::{Deal, SIZES, Turn};

/// The screen on which Tumble is played or replayed.
pub struct Tumble {
    /// `None` until the deal is ready.
    pub session: Option<TumbleSession>,
    dealing: Option<Task<Option<Deal>>>,
    seeding: Seeding,
}

impl Tumble {
    /// Deals a board off the loop, since that takes a search.
    pub fn dealing(size: usize, seed: Option<u64>, context: &mut Context) -> Self {
        let seeding = Seeding::of(seed);
        let seed = seed.unwrap_or_else(|| context.fresh_seed());
        let dealing = context.compute(move |cancel| Deal::unless_cancelled(seed, size, cancel));
        Self {
            session: None,
            dealing: Some(dealing),
            seeding,
        }
    }

    /// A board that the player gave.
    pub fn of_board(deal: Deal, context: &mut Context) -> Self {
        Self::showing(TumbleSession::playing(deal, Seeding::Chosen, context))
    }

    pub fn showing(session: TumbleSession) -> Self {
        Self {
            session: Some(session),
            dealing: None,
            seeding: Seeding::Fresh,
        }
    }
}

fn on_play_key(session: &mut TumbleSession, pressed: Pressed, context: &mut Context) {
    if let Some(limit) = session.limit()
        && !matches!(pressed.code(), Code::SPACE | Code::Char('n'))
    {
        return context.notify(format!("{limit}: N deals another"));
    }
    let is_solved = session.board().is_solved();
    let may_turn = !is_solved && pressed.key.phase == Phase::Press;
    match (pressed.code(), pressed.action) {
        (Code::Left, _) if may_turn => session.turn(Turn::Left, context),
        (Code::Right, _) if may_turn => session.turn(Turn::Right, context),
        (_, Some(Action::Rewind)) => session.rewind(context),
        (_, Some(Action::Restart)) => session.rewind_to(0, context),
        (_, Some(Action::Hint)) if !is_solved => session.ask_for_hint(context),
        (Code::SPACE, _) if !is_solved && session.limit().is_none() => {}
        (Code::SPACE | Code::Char('n'), _) => {
            let size = session.board().size().max(*SIZES.start());
            let next = Tumble::dealing(size, None, context);
            context.replace(next);
        }
        _ => {}
    }
}

fn on_replay_key(session: &mut TumbleSession, pressed: Pressed, context: &mut Context) {
    if pressed.code() == Code::SPACE {
        return session.toggle_replay(context.now);
    }
    session.pause_replay();
    match pressed.code() {
        Code::Right => session.replay_next_turn(context),
        Code::Left => session.rewind(context),
        Code::Home => session.rewind_to(0, context),
        _ => {}
    }
}

impl Component for Tumble {
    fn has_unfinished_game(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| !session.is_replay() && !session.board().is_solved())
    }

    fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
        match &mut self.session {
            Some(session) if session.is_replay() => on_replay_key(session, pressed, context),
            Some(session) => on_play_key(session, pressed, context),
            None => {}
        }
    }

    fn deadline(&self, _: &Context) -> Option<Millis> {
        self.session.as_ref()?.deadline()
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(Some(deal)) = Task::finish(&mut self.dealing) {
            self.session = Some(TumbleSession::playing(deal, self.seeding, context));
        }
        if let Some(session) = &mut self.session {
            session.update(context);
        }
    }

    fn close(&mut self, context: &mut Context) {
        if let Some(session) = &mut self.session {
            session.close(context);
        }
    }
}
