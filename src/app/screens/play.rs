//! A game for one player.

use super::ReviewScreen;
use crate::app::animation::{COUNTDOWN, RESUME_COUNTDOWN, next_change};
use crate::app::input::{Action, Pressed};
use crate::app::live_coach::LiveCoach;
use crate::app::recorder::Recorder;
use crate::app::records::{PastGames, Record, Resumed};
use crate::app::result_guard::ResultGuard;
use crate::app::{Command, Component, Context, Seeding, Task};
use crate::formats::header::{Category, Game};
use crate::formats::recording::limit::Limit;
use crate::formats::summary::{Mark, Summary};
use crate::formats::text::counted;
use crate::formats::time::{minutes, precise};
use crate::game::{Event, GameState, Ranking, Setup, Side, Status};
use crate::names::Named;
use crate::timing::{GameSession, History, KeyOrigin, Millis, TimedEvent, earliest};

/// A point in a game, by its time and the pieces placed.
#[derive(Clone, Copy)]
struct Progress {
    time: Millis,
    pieces: u32,
}

impl Progress {
    /// A link can stall without any sign. A game pauses once it has come this far with no key.
    const UNATTENDED: Self = Self {
        time: 15_000,
        pieces: 2,
    };

    fn of(session: &GameSession) -> Self {
        Self {
            time: session.game().time,
            pieces: session.state().pieces(),
        }
    }
}

/// The screen of a solo game, which it stores as it goes and compares with the best.
pub struct Play {
    pub setup: Setup,
    pub session: GameSession,
    pub coach: LiveCoach,
    pub past_games: PastGames,
    past_games_task: Option<Task<PastGames>>,
    /// Whether to point out an unfinished game, which a restart need not do again.
    mentions_unfinished: bool,
    recorder: Recorder,
    /// The limit that ended the game, if one did.
    limit: Option<Limit>,
    at_last_key: Progress,
    result_guard: ResultGuard,
}

impl Play {
    pub fn new(setup: Setup, seeding: Seeding, context: &mut Context) -> Self {
        let setup = seeding.apply(setup, context);
        let mut recorder = Recorder::new(Game::Solo(setup.clone()), context);
        if seeding == Seeding::Chosen {
            recorder.mark(Mark::Chosen, context);
        }
        let session = GameSession::new(GameState::new(&setup));
        let mut play = Self::paused(setup, session, recorder, context);
        play.mentions_unfinished = true;
        let countdown = if play.is_timed() { COUNTDOWN } else { 0 };
        play.session.start_after(countdown, context.now);
        play
    }

    /// An unfinished game, paused where it was left.
    pub fn resuming(setup: Setup, resumed: Resumed, context: &mut Context) -> Self {
        let history = resumed.recording.history(&setup, Side::Home);
        let session = GameSession::continuing(history, resumed.recording.time);
        Self::paused(setup, session, Recorder::resuming(resumed), context)
    }

    /// A new game that begins with another's events, paused after them.
    pub fn taking_over(setup: Setup, events: &[TimedEvent], context: &mut Context) -> Self {
        let mut recorder = Recorder::new(Game::Solo(setup.clone()), context);
        recorder.mark(Mark::TakenOver, context);
        recorder.add_events(Side::Home, events);
        let session = GameSession::continuing(History::of(GameState::new(&setup), events), 0);
        Self::paused(setup, session, recorder, context)
    }

    fn paused(
        setup: Setup,
        mut session: GameSession,
        recorder: Recorder,
        context: &mut Context,
    ) -> Self {
        session.pause(context.now);
        let today = context.wall();
        let past_games_task = context.request(|reply| Command::FindPastGames {
            category: Category::Mode(setup.mode),
            today,
            file: recorder.file.clone(),
            reply,
        });
        Self {
            coach: LiveCoach::new(setup.mode.traits(), session.history()),
            past_games: PastGames::default(),
            past_games_task: Some(past_games_task),
            mentions_unfinished: false,
            limit: None,
            at_last_key: Progress::of(&session),
            result_guard: ResultGuard::default(),
            setup,
            session,
            recorder,
        }
    }

    /// Whether it is played against the clock, and so counts down first and shows milliseconds.
    pub fn is_timed(&self) -> bool {
        let rules = self.session.state().rules();
        let ranking = self.setup.mode.traits().ranking;
        rules.time_goal.is_some()
            || rules.line_goal.is_some()
            || matches!(ranking, Ranking::Fastest | Ranking::Longest)
    }

    /// Whether a pause hides the board, since time to think would be a way to cheat the clock.
    pub fn hides_pause(&self, context: &Context) -> bool {
        self.is_timed() && self.record(context).is_ranked()
    }

    /// The game as the records will have it.
    pub fn record(&self, context: &Context) -> Record {
        Record {
            path: self.recorder.file.clone().into(),
            header: self.recorder.header.clone(),
            summary: self.summary(context),
            notes: None,
        }
    }

    fn summary(&self, context: &Context) -> Summary {
        let time = self.session.clock().time(context.now);
        Summary::of(self.session.state(), time, self.recorder.marks)
    }

    pub fn is_new_best(&self, context: &Context) -> bool {
        let merit = |record: &Record| record.merit(self.recorder.header.started);
        let best = self.past_games.best.as_ref().and_then(merit);
        self.past_games_task.is_none() && merit(&self.record(context)) > best
    }

    /// Milliseconds behind the best game at the last line cleared; below zero if ahead.
    pub fn behind_best(&self) -> Option<i64> {
        if self.setup.is_custom() {
            return None;
        }
        let line = self.session.state().lines().checked_sub(1)?;
        let splits = &self.past_games.splits;
        let best = splits.get(line as usize).or(splits.last())?;
        Some(self.session.game().cleared_at as i64 - *best as i64)
    }

    fn is_unattended(&self) -> bool {
        let progress = Progress::of(&self.session);
        progress.time >= self.at_last_key.time + Progress::UNATTENDED.time
            && progress.pieces >= self.at_last_key.pieces + Progress::UNATTENDED.pieces
    }

    /// Hands the recorder all that has been played.
    fn store(&mut self, context: &mut Context) {
        self.recorder
            .follow(Side::Home, self.session.history(), context);
        self.end_at_limit(context);
        if self.session.is_over() && !self.result_guard.has_ended() {
            self.result_guard.end(context.now);
            self.recorder.summarise(self.summary(context), context);
        }
    }

    /// Ends the game while its file still has room to say so.
    fn end_at_limit(&mut self, context: &mut Context) {
        if !self.session.is_over()
            && let Some(limit) = self.recorder.limit(self.session.clock().time(context.now))
        {
            self.limit = Some(limit);
            context.notify(limit.to_string());
            self.session
                .apply(Event::Resign, KeyOrigin::Press, context.now);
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
            self.at_last_key = Progress::of(&self.session);
            self.result_guard = ResultGuard::default();
        }
    }

    fn restart(&self, context: &mut Context) {
        let is_chosen = self.recorder.marks.has(Mark::Chosen);
        let seeding = if is_chosen {
            Seeding::Chosen
        } else {
            Seeding::Fresh
        };
        let mut next = Self::new(self.setup.clone(), seeding, context);
        next.mentions_unfinished = false;
        context.replace(next);
    }

    fn review(&self, context: &mut Context) {
        let history = self.session.history().clone();
        let file = Some(self.recorder.file.clone());
        let review = ReviewScreen::new(self.setup.clone(), history, file, context);
        context.push(review);
    }

    fn collect_past_games(&mut self, context: &mut Context) {
        let Some(past_games) = Task::finish(&mut self.past_games_task) else {
            return;
        };
        if let Some(category) = past_games.unfinished
            && self.mentions_unfinished
        {
            let name = category.name();
            context.notify(format!(
                "An unfinished {name} game is kept: resume it from the menu"
            ));
        }
        self.past_games = past_games;
    }

    fn set_exit_summary(&self, context: &mut Context) {
        let result = self.result(context);
        let ending = match (self.limit, self.session.state().status()) {
            (Some(limit), _) => limit.to_string(),
            (None, Status::Won) => "You won".into(),
            (None, Status::Lost) => "Game over".into(),
            _ if self.recorder.has_file() => {
                return context.leave_unfinished(&result, &self.recorder.file);
            }
            _ => "No piece was placed".into(),
        };
        context.exit_summary = Some(format!("{result} {ending}."));
    }

    /// The game's figures, as a sentence.
    fn result(&self, context: &Context) -> String {
        let state = self.session.state();
        let time = self.session.clock().time(context.now);
        format!(
            "{mode}: score {score}, {lines}, level {level}, time {time}.",
            mode = self.setup.mode,
            score = state.score(),
            lines = counted(state.lines(), "line"),
            level = state.level(),
            time = if self.is_timed() {
                precise(time)
            } else {
                minutes(time)
            },
        )
    }
}

impl Component for Play {
    fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
        let is_over = self.session.is_over();
        let is_paused = self.session.is_paused();
        match pressed.action {
            Some(Action::Pause) if is_paused => {
                let countdown = if self.hides_pause(context) {
                    RESUME_COUNTDOWN
                } else {
                    0
                };
                self.session.start_after(countdown, context.now);
            }
            Some(Action::Pause) => self.session.pause(context.now),
            Some(Action::Restart) => self.restart(context),

            Some(Action::Rewind) => self.rewind(context),
            Some(Action::Hint) if !is_over && !is_paused => {
                self.recorder.mark(Mark::Hinted, context);
                self.coach.on_hint_key();
            }
            Some(Action::Review) if is_over && self.session.history().pieces() > 0 => {
                self.review(context)
            }
            _ => {}
        }
    }

    fn on_raw_key(&mut self, pressed: Pressed, context: &mut Context) {
        self.result_guard.on_key(pressed, context.now);
        self.at_last_key = Progress::of(&self.session);
    }

    fn is_in_play(&self) -> bool {
        self.session.clock().running_from().is_some()
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        self.is_in_play().then_some(&mut self.session)
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        earliest([
            next_change(&self.session, context),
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
