//! The ways in which a solo game starts: anew, again, resumed or taken over.

use super::{Play, PlayedSoFar};
use crate::app::live_coach::LiveCoach;
use crate::app::recorder::Recorder;
use crate::app::result_guard::ResultGuard;
use crate::app::{Context, Seeding};
use crate::formats::header::{Category, Game};
use crate::formats::summary::Mark;
use crate::game::{GameState, Setup, Side};
use crate::records::{PastGames, Request, Resumed, title_of};
use crate::timing::{GameSession, History, Millis, TimedEvent};

impl Play {
    pub fn new(setup: Setup, seeding: Seeding, context: &mut Context) -> Self {
        Self::starting(setup, seeding, context.settings.countdown, context)
    }

    /// Only a timed game has the countdown.
    fn starting(setup: Setup, seeding: Seeding, countdown: Millis, context: &mut Context) -> Self {
        let setup = seeding.apply(setup, context);
        let mut recorder = Recorder::new(Game::Solo(setup.clone()), context);
        if seeding == Seeding::Chosen {
            recorder.mark(Mark::Chosen, context);
        }
        let session = GameSession::new(GameState::new(&setup));
        let mut play = Self::paused(setup, session, recorder, context);
        let countdown = if play.is_timed() { countdown } else { 0 };
        play.session.start_after(countdown, context.now);
        play
    }

    /// An unfinished game, paused where it was left.
    pub fn resuming(setup: Setup, resumed: Resumed, context: &mut Context) -> Self {
        let history = resumed.recording.history(&setup, Side::Home);
        let session = GameSession::continuing(history, resumed.recording.time);
        let mut recorder = Recorder::resuming(resumed);
        recorder.unmark(Mark::Restarted, context);
        Self::paused(setup, session, recorder, context)
    }

    /// A new game that begins with another's events, paused after them.
    pub fn taking_over(setup: Setup, events: &[TimedEvent], context: &mut Context) -> Self {
        let mut recorder = Recorder::new(Game::Solo(setup.clone()), context);
        recorder.mark(Mark::TakenOver, context);
        recorder.add_events(Side::Home, events);
        let session =
            GameSession::continuing(History::from_events(GameState::new(&setup), events), 0);
        Self::paused(setup, session, recorder, context)
    }

    fn paused(
        setup: Setup,
        mut session: GameSession,
        recorder: Recorder,
        context: &mut Context,
    ) -> Self {
        session.pause(context.now);
        // A resumed daily competes with the games of its own day.
        let today = recorder.header.started;
        let past_games_task = context.request(|reply| Request::FindPastGames {
            category: Category::from_setup(&setup),
            today,
            file: recorder.file.clone(),
            reply,
        });
        Self {
            title: title_of(&recorder.header),
            coach: LiveCoach::new(setup.mode.traits(), session.history()),
            past_games: PastGames::default(),
            past_games_task: Some(past_games_task),
            result: None,
            limit: None,
            at_last_key: PlayedSoFar::from_session(&session),
            result_guard: ResultGuard::default(),
            setup,
            session,
            recorder,
        }
    }

    pub(super) fn restart(&mut self, context: &mut Context) {
        if !self.session.is_over() {
            self.recorder.mark(Mark::Restarted, context);
        }
        let is_chosen = self.recorder.marks.has(Mark::Chosen);
        let seeding = if is_chosen {
            Seeding::Chosen
        } else {
            Seeding::Fresh
        };
        let countdown = context.settings.restart_countdown();
        let next = Self::starting(self.setup.clone(), seeding, countdown, context);
        context.replace(next);
    }
}
