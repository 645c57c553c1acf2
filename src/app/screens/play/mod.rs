//! A game for one player.

mod keys;
mod outcome;
mod start;

use crate::app::animation::{next_change, next_frame_after_end, next_tenth};
use crate::app::game_result::GameResult;
use crate::app::glossary::Term;
use crate::app::input::Pressed;
use crate::app::live_coach::LiveCoach;
use crate::app::recorder::Recorder;
use crate::app::result_guard::ResultGuard;
use crate::app::{Component, Context, KeyTable};
use crate::formats::profile::ProfileChange;
use crate::formats::recording::limit::Limit;
use crate::formats::summary::Mark;
use crate::formats::text::capitalised;
use crate::game::{Event, Ranking, Setup, Side};
use crate::names::Named;
use crate::records::{PastGames, Record};
use crate::task::Task;
use crate::timing::{GameSession, Millis, earliest};

/// A point in a game, by its time and the pieces placed.
#[derive(Clone, Copy)]
struct PlayedSoFar {
    time: Millis,
    pieces: u32,
}

impl PlayedSoFar {
    /// A link can stall without any sign. A game pauses once it has come this far with no key.
    const UNATTENDED: Self = Self {
        time: 15_000,
        pieces: 2,
    };

    fn from_session(session: &GameSession) -> Self {
        Self {
            time: session.game().time,
            pieces: session.state().pieces(),
        }
    }
}

/// The screen of a solo game, which it stores as it goes and compares with the best.
pub struct Play {
    pub setup: Setup,
    /// The game's title, as the records will show it.
    pub title: String,
    pub session: GameSession,
    pub coach: LiveCoach,
    pub past_games: PastGames,
    past_games_task: Option<Task<PastGames>>,
    /// It is `None` until the game has ended.
    pub result: Option<GameResult>,
    recorder: Recorder,
    /// The limit that ended the game, if one did.
    limit: Option<Limit>,
    at_last_key: PlayedSoFar,
    result_guard: ResultGuard,
}

impl Play {
    /// Whether it is played against the clock, and so counts down first and shows tenths.
    pub fn is_timed(&self) -> bool {
        let rules = self.session.state().rules();
        let ranking = self.setup.mode.traits().ranking;
        rules.time_goal.is_some()
            || rules.line_goal.is_some()
            || matches!(ranking, Ranking::Fastest | Ranking::Longest)
    }

    /// Whether a pause hides the board, since time to think would be a way to cheat the clock.
    pub fn hides_pause(&self) -> bool {
        self.is_timed() && self.is_ranked()
    }

    pub fn is_ranked(&self) -> bool {
        self.recorder.is_ranked()
    }

    pub fn is_taken_over(&self) -> bool {
        self.recorder.marks.has(Mark::TakenOver)
    }

    fn is_unattended(&self) -> bool {
        let progress = PlayedSoFar::from_session(&self.session);
        progress.time >= self.at_last_key.time + PlayedSoFar::UNATTENDED.time
            && progress.pieces >= self.at_last_key.pieces + PlayedSoFar::UNATTENDED.pieces
    }

    /// Hands the recorder all that has been played.
    fn store(&mut self, context: &mut Context) {
        self.recorder
            .follow(Side::Home, self.session.history(), context);
        self.end_at_limit(context);
        if self.session.is_over() && !self.result_guard.has_ended() {
            self.result_guard.end(context.now);
            context.dismiss_tip();
            let summary = self.summary(context);
            self.recorder.summarise(summary, context);
            let record = Record {
                path: self.recorder.file.clone().into(),
                header: self.recorder.header.clone(),
                summary,
                notes: None,
            };
            self.result = Some(GameResult::new(record, self.session.history(), context));
        }
    }

    /// Ends the game while its file still has room to say so.
    fn end_at_limit(&mut self, context: &mut Context) {
        if !self.session.is_over()
            && let Some(limit) = self.recorder.limit(self.session.clock().time(context.now))
        {
            self.limit = Some(limit);
            context.notify(limit.to_string());
            self.session.apply(Event::Resign, context.now);
            self.recorder
                .follow(Side::Home, self.session.history(), context);
        }
    }

    fn rewind(&mut self, context: &mut Context) {
        if let Some(limit) = self.limit {
            context.notify(limit.to_string());
        } else if self.session.rewind(context.now) {
            self.recorder
                .rewind(self.session.history().events(), context);
            self.coach.on_rewind(self.session.history());
            self.at_last_key = PlayedSoFar::from_session(&self.session);
            self.result_guard = ResultGuard::default();
            self.result = None;
        }
    }

    fn collect_past_games(&mut self, context: &mut Context) {
        let Some(past_games) = Task::finish(&mut self.past_games_task) else {
            return;
        };
        // The list may come late, and must not hide a more urgent notice, such as a failure to save.
        if let Some(fault) = &past_games.fault
            && context.notice().is_none()
        {
            context.notify(capitalised(fault));
        }
        // Files' names begin with their dates, so no older game is mentioned after a newer one.
        if let Some(game) = &past_games.unfinished
            && !self.is_taken_over()
            && context.notice().is_none()
            && Some(game.file()) > context.profile.mentioned_unfinished
        {
            let name = game.category().name();
            context.notify(format!(
                "You have a saved {name} game, which you can resume from the menu"
            ));
            context.remember(ProfileChange::MentionedUnfinished(game.file()));
        }
        self.past_games = past_games;
    }
}

impl Component for Play {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        if self.result.is_some() {
            self.result_keys(context)
        } else {
            self.game_keys(context)
        }
    }

    fn terms(&self) -> Vec<Term> {
        let rules = self.session.state().rules();
        match self.result {
            Some(_) => Term::with_clears(&[Term::TopOut, Term::Finesse, Term::Attack], rules),
            None => Term::for_game(rules),
        }
    }

    fn on_raw_key(&mut self, pressed: Pressed, context: &mut Context) {
        self.result_guard.on_key(pressed, context.now);
        self.at_last_key = PlayedSoFar::from_session(&self.session);
    }

    fn is_in_play(&self) -> bool {
        self.session.clock().running_from().is_some()
    }

    fn has_unfinished_game(&self) -> bool {
        !self.session.is_over()
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        self.is_in_play().then_some(&mut self.session)
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        let clock = self.session.clock();
        earliest([
            next_change(&self.session, context),
            next_frame_after_end(self.session.game(), clock, self.ended_at(), context),
            next_tenth(clock, context.now).filter(|_| self.is_timed()),
            self.next_card_frame(context),
            self.result_guard.deadline(),
        ])
    }

    fn update(&mut self, context: &mut Context) {
        self.session.advance(context.now);
        if self.is_unattended() {
            self.session.pause(context.now);
        }
        self.store(context);
        self.coach.update(self.session.history(), context);
        self.collect_past_games(context);
        if let Some(result) = &mut self.result {
            result.update();
        }
        if self.result_guard.take_request(context.now) {
            self.restart(context);
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.result_guard.cancel_request();
        self.session.pause(context.now);
    }

    fn close(&mut self, context: &mut Context) {
        self.store(context);
        self.recorder.summarise(self.summary(context), context);
        self.recorder.close(context);
        self.set_exit_summary(context);
    }
}
