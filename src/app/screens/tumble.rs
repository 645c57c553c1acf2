//! The puzzle where you turn the board.

use crate::app::card_animation::{CardAnimation, Mood};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code, Phase, Pressed};
use crate::app::share::copy_result;
use crate::app::standing::Standing;
use crate::app::{Component, Context, KeyTable, Keys, Seeding, TumbleSession};
use crate::formats::header::Category;
use crate::formats::profile::ProfileChange;
use crate::records::{PastGames, Request};
use crate::task::Task;
use crate::timing::{Millis, earliest};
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
    /// Set once the board is solved and its last turn has been shown.
    pub solved: Option<Solved>,
}

/// The result of a solved board.
pub struct Solved {
    pub animation: CardAnimation,
    /// `None` in a replay, and until the earlier games have been read.
    pub standing: Option<Standing>,
    past_games_task: Option<Task<PastGames>>,
}

impl Tumble {
    /// Deals a board off the loop, since that takes a search.
    pub fn dealing(size: usize, seed: Option<u64>, context: &mut Context) -> Self {
        let seeding = Seeding::from_option(seed);
        let seed = seed.unwrap_or_else(|| context.fresh_seed());
        let dealing = context.compute(move |cancel| Deal::unless_cancelled(seed, size, cancel));
        Self {
            session: None,
            dealing: Some(dealing),
            seeding,
            has_grown: false,
            solved: None,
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

    /// Brings up the result once the board is solved, and takes it away after a rewind.
    fn update_result(&mut self, context: &mut Context) {
        let is_solved =
            |session: &&TumbleSession| session.board().is_solved() && session.frame().is_none();
        let Some(session) = self.session.as_ref().filter(is_solved) else {
            self.solved = None;
            return;
        };
        let record = session.record(context.now);
        let solved = self.solved.get_or_insert_with(|| Solved {
            animation: CardAnimation {
                since: context.now,
                mood: Mood::Calm,
            },
            standing: None,
            past_games_task: record.as_ref().map(|record| {
                context.request(|reply| Request::FindPastGames {
                    category: Category::Tumble,
                    today: record.header.started,
                    file: record.file(),
                    reply,
                })
            }),
        });
        let past_games = Task::finish(&mut solved.past_games_task);
        if let Some((past_games, record)) =
            past_games.filter(|past| past.fault.is_none()).zip(record)
        {
            let standing = Standing::new(&record, &past_games.top_ten);
            // Solving a board that has no ranking is a win in itself.
            solved.animation.mood = match standing.targets {
                Some(_) => standing.mood,
                None => Mood::Triumph,
            };
            solved.standing = Some(standing);
        }
    }

    fn copy_result(&mut self, context: &mut Context) {
        if let Some(record) = self
            .session
            .as_ref()
            .and_then(|session| session.record(context.now))
        {
            copy_result(&record, 0, context);
        }
    }

    /// A board that the player gave.
    pub fn from_deal(deal: Deal, context: &mut Context) -> Self {
        Self::showing(TumbleSession::playing(deal, Seeding::Chosen, context))
    }

    pub fn showing(session: TumbleSession) -> Self {
        Self {
            session: Some(session),
            dealing: None,
            seeding: Seeding::Fresh,
            has_grown: false,
            solved: None,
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
        keys.on(Code::SPACE, "", Self::deal_another)
            .when(is_over)
            .footer(if self.has_grown {
                "larger board"
            } else {
                "new board"
            });
        keys.on('y', "copy the result", Self::copy_result)
            .when(is_solved)
            .footer("copy");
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
            .footer_if(!is_over, "new board");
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

    fn deadline(&self, context: &Context) -> Option<Millis> {
        let card = self
            .solved
            .as_ref()
            .and_then(|solved| solved.animation.next_frame(context));
        earliest([self.session.as_ref()?.deadline(), card])
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(Some(deal)) = Task::finish(&mut self.dealing) {
            self.session = Some(TumbleSession::playing(deal, self.seeding, context));
        }
        if let Some(session) = &mut self.session {
            session.update(context);
        }
        self.grow(context);
        self.update_result(context);
    }

    fn close(&mut self, context: &mut Context) {
        if let Some(session) = &mut self.session {
            session.close(context);
        }
    }
}
