//! A round that is taken over: the real attacks come again, and the end has a verdict.

use std::sync::Arc;

use super::Play;
use crate::app::input::Action;
use crate::app::screens::Replay;
use crate::app::{Context, KeyTable};
use crate::coach::rerun::{Pace, Rerun};
use crate::game::{Millis, Mode, Setup};
use crate::records::{PlayedGame, is_same_name};
use crate::task::Task;
use crate::timing::TimedEvent;

impl Play {
    /// Opens a game that goes on from these events of another. A round is rerun from the start of
    /// the piece that they end in.
    pub fn take_over(game: &PlayedGame, events: &[TimedEvent], context: &mut Context) {
        let setup = game.setup.clone();
        let play = if setup.mode == Mode::Versus {
            let own_name = context.profile.player.as_deref();
            let is_own = own_name.is_some_and(|own| is_same_name(own, game.player()));
            let player = if is_own { "you" } else { game.player() };
            let piece = game.history.pieces_in(events.len());
            let rerun = Rerun::new(Arc::clone(&game.history), piece, player.into());
            Self::rerunning(setup, rerun, context)
        } else {
            Self::taking_over(setup, events, context)
        };
        context.push(play);
    }

    pub(super) fn rerunning(setup: Setup, rerun: Rerun, context: &mut Context) -> Self {
        let mut play = Self::taking_over(setup, rerun.opening_events(), context);
        // At the real pace it stays paused, for a look at the board.
        if rerun.pace == Pace::NoClock {
            play.session = play.session.without_timers();
            play.session.start(context.now);
        }
        play.rerun = Some(rerun);
        play.bring_attacks(context.now);
        play
    }

    pub(super) fn bring_attacks(&mut self, now: Millis) {
        while let Some(rerun) = &mut self.rerun
            && let Some(event) = rerun.take_due(self.session.state(), self.session.time(now))
        {
            self.session.apply(event, now);
        }
    }

    pub(super) fn next_attack(&self, now: Millis) -> Option<Millis> {
        let at = self.rerun.as_ref()?.deadline(self.session.time(now))?;
        self.session.clock().when(at)
    }

    pub(super) fn add_rerun_keys(&self, keys: &mut KeyTable<Self>) {
        let Some(rerun) = &self.rerun else {
            return;
        };
        let other = match rerun.pace {
            Pace::NoClock => "real speed",
            Pace::Real => "untimed",
        };
        keys.on('t', "retry with the clock on or off", Self::switch_pace)
            .footer(other);
        if self.result.is_some() {
            keys.on(Action::Hint, "watch the coach play it", Self::ask_coach)
                .footer("coach");
        }
    }

    fn switch_pace(&mut self, context: &mut Context) {
        if let Some(rerun) = &mut self.rerun {
            rerun.pace = match rerun.pace {
                Pace::NoClock => Pace::Real,
                Pace::Real => Pace::NoClock,
            };
        }
        self.restart(context);
    }

    fn ask_coach(&mut self, context: &mut Context) {
        if let Some(rerun) = self.rerun.clone() {
            context.notify("The coach is playing it…");
            self.coach_task = Some(context.compute(move |cancel| rerun.played_by_coach(cancel)));
        }
    }

    pub(super) fn show_coach(&mut self, context: &mut Context) {
        if let (Some(history), Some(rerun)) = (Task::finish(&mut self.coach_task), &self.rerun) {
            let [verdict, _] = rerun.verdict(history.state());
            context.notify(format!("This is how the coach played it. {verdict}"));
            let start = rerun.opening_events().last().map_or(0, |lock| lock.at);
            let game = PlayedGame::just_played(self.setup.clone(), history.into());
            let mut replay = Replay::new(game, context);
            replay.seek(start, context.now);
            context.push(replay);
        }
    }
}
