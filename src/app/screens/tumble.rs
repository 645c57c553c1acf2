//! The puzzle where you turn the board.

use crate::app::glossary::Term;
use crate::app::input::{Action, Code, Phase, Pressed};
use crate::app::{Component, Context, KeyTable, Keys, Seeding, TumbleSession};
use crate::formats::profile::ProfileChange;
use crate::task::Task;
use crate::timing::Millis;
use crate::tumble::{DEFAULT_SIZE, Deal, SIZES, Turn};

const NEW_BOARD_KEY: char = 'n';

/// The screen on which Tumble is played or replayed.
pub struct Tumble {
    /// `None` until the deal is ready.
    pub session: Option<TumbleSession>,
    dealing: Option<Task<Option<Deal>>>,
    seeding: Seeding,
    /// Whether this board was solved, and the next is larger for that.
    has_grown: bool,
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
            has_grown: false,
        }
    }

    /// The size that was chosen in the menu. Until one is, it is the smallest and grows with each
    /// win.
    pub fn usual_size(context: &Context) -> usize {
        let size = context.profile.tumble_size.or(context.profile.tumble_grown);
        size.filter(|size| SIZES.contains(size))
            .unwrap_or(*SIZES.start())
    }

    fn grow(&mut self, context: &mut Context) {
        if let Some(session) = &self.session
            && session.board().is_solved()
            && !session.is_replay()
            && context.profile.tumble_size.is_none()
            && session.board().size() == Self::usual_size(context)
            && session.board().size() < DEFAULT_SIZE
        {
            self.has_grown = true;
            context.remember(ProfileChange::TumbleGrown(session.board().size() + 1));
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
            has_grown: false,
        }
    }

    /// Makes a change to the board, unless it is still being dealt or has reached a limit.
    fn change(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut TumbleSession, &mut Context),
    ) {
        if let Some(limit) = self.session.as_ref().and_then(TumbleSession::limit) {
            let key = self
                .keys(context)
                .label(NEW_BOARD_KEY, &context.settings.bindings);
            context.notify(format!("{limit}. Press {key} for a new board"));
        } else if let Some(session) = &mut self.session {
            session.pause_replay();
            change(session, context);
        }
    }

    /// A held key turns only once.
    fn turn(&mut self, pressed: Pressed, context: &mut Context) {
        let turn = if pressed.step() < 0 {
            Turn::Left
        } else {
            Turn::Right
        };
        if pressed.key.phase == Phase::Press {
            self.change(context, |session, context| session.turn(turn, context));
        }
    }

    fn step_replay(&mut self, pressed: Pressed, context: &mut Context) {
        match pressed.key.code {
            Code::Left => self.rewind(context),
            _ => self.change(context, TumbleSession::replay_next_turn),
        }
    }

    fn toggle_replay(&mut self, context: &mut Context) {
        if let Some(session) = &mut self.session {
            session.toggle_replay(context.now);
        }
    }

    fn rewind(&mut self, context: &mut Context) {
        self.change(context, TumbleSession::rewind);
    }

    fn restart(&mut self, context: &mut Context) {
        self.change(context, |session, context| session.rewind_to(0, context));
    }

    fn hint(&mut self, context: &mut Context) {
        self.change(context, TumbleSession::ask_for_hint);
    }

    fn deal_another(&mut self, context: &mut Context) {
        if let Some(session) = &self.session {
            let size = session.board().size().max(*SIZES.start()) + usize::from(self.has_grown);
            let next = Tumble::dealing(size, None, context);
            context.replace(next);
        }
    }
}

impl Component for Tumble {
    fn has_unfinished_game(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| !session.is_replay() && !session.board().is_solved())
    }

    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let session = self.session.as_ref();
        if session.is_some_and(TumbleSession::is_replay) {
            let mut keys = KeyTable::new("Tumble replay");
            keys.on_each(Keys::LeftRight, "previous or next turn", Self::step_replay)
                .footer("step");
            keys.on(Code::SPACE, "play or pause", Self::toggle_replay)
                .footer("play or pause");
            keys.on(Code::Home, "go to the start", Self::restart);
            return keys;
        }
        let is_solved = session.is_some_and(|session| session.board().is_solved());
        let is_over = is_solved || session.and_then(TumbleSession::limit).is_some();
        let mut keys = KeyTable::new("Clear every block");
        keys.section("", session.is_some());
        keys.on_each(Keys::LeftRight, "turn the box", Self::turn)
            .when(!is_solved)
            .footer("turn");
        keys.on(Action::Rewind, "rewind a turn", Self::rewind)
            .footer("rewind");
        keys.on_action(Action::Hint, Self::hint)
            .when(!is_solved)
            .footer("hint");
        keys.on(Action::Restart, "start this board again", Self::restart)
            .footer("restart");
        keys.on(NEW_BOARD_KEY, "new board", Self::deal_another)
            .footer("new board");
        keys.on(Code::SPACE, "", Self::deal_another)
            .when(is_over)
            .panel(if self.has_grown {
                "larger board"
            } else {
                "new board"
            });
        keys.mention(Action::Menu);
        keys
    }

    fn terms(&self) -> Vec<Term> {
        vec![Term::Crusher, Term::Par]
    }

    fn cover(&mut self, _: &mut Context) {
        if let Some(session) = &mut self.session {
            session.pause_replay();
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
        self.grow(context);
    }

    fn close(&mut self, context: &mut Context) {
        if let Some(session) = &mut self.session {
            session.close(context);
        }
    }
}
