//! How a solo game stands: against the player's best, on the result screen and on exit.

use super::Play;
use crate::app::Context;
use crate::app::card_animation::{CardAnimation, Mood};
use crate::app::game_result::GameResult;
use crate::app::share::copy_result;
use crate::app::standing::Standing;
use crate::formats::summary::Summary;
use crate::formats::text::{counted, with_commas};
use crate::formats::time::{minutes, precise};
use crate::game::{Gravity, Millis, Status};
use crate::records::Record;

impl Play {
    pub(super) fn summary(&self, context: &Context) -> Summary {
        let time = self.session.clock().time(context.now);
        Summary::from_state(self.session.state(), time, self.recorder.marks)
    }

    /// Returns `None` while the game goes on, and until the earlier games have been read.
    pub fn standing(&self) -> Option<Standing> {
        let record = &self.result.as_ref()?.record;
        let is_known = self.past_games_task.is_none() && self.past_games.fault.is_none();
        is_known.then(|| Standing::new(record, &self.past_games.top_ten))
    }

    /// The time of each line in the best game, if this game can be compared with it.
    pub fn best_line_times(&self) -> &[Millis] {
        if self.setup.is_custom() {
            &[]
        } else {
            &self.past_games.line_times
        }
    }

    /// Milliseconds behind the best game at the last line cleared; below zero if ahead.
    pub fn behind_best(&self) -> Option<i64> {
        let line = self.session.state().lines().checked_sub(1)?;
        let line_times = self.best_line_times();
        let best = line_times.get(line as usize).or(line_times.last())?;
        Some(self.session.game().cleared_at as i64 - *best as i64)
    }

    /// The days in a row with a daily, counting this game, which is `record`.
    pub fn daily_streak(&self, record: &Record) -> usize {
        let mut days = self.past_games.daily_days.clone();
        days.add(record);
        days.streak(record.header.started)
    }

    /// `None` while the game goes on.
    pub fn ended_at(&self) -> Option<Millis> {
        self.result_guard.ended_at()
    }

    /// Returns `None` while the game goes on.
    pub fn card_animation(&self) -> Option<CardAnimation> {
        Some(CardAnimation {
            since: self.ended_at()?,
            mood: self.standing().map_or(Mood::Calm, |standing| standing.mood),
        })
    }

    /// When the result card next changes.
    pub(super) fn next_card_frame(&self, context: &Context) -> Option<Millis> {
        self.card_animation()?.next_frame(context)
    }

    pub(super) fn copy_result(&mut self, context: &mut Context) {
        let is_meant = self.result_guard.has_settled(context.now);
        let Some(GameResult { record, .. }) = self.result.as_ref().filter(|_| is_meant) else {
            return;
        };
        copy_result(record, self.daily_streak(record), context);
    }

    pub(super) fn set_exit_summary(&self, context: &mut Context) {
        let figures = self.figures(context);
        let ending = match (self.limit, self.session.state().status()) {
            (Some(limit), _) => limit.to_string(),
            (None, Status::Won) => "You won".into(),
            (None, Status::Lost) => "Game over".into(),
            _ if self.recorder.has_file() => {
                return context.leave_unfinished(&figures, &self.recorder.file);
            }
            _ => "You didn't place a piece".into(),
        };
        context.exit_summary = Some(format!("{figures} {ending}."));
    }

    /// The game's stats, as a sentence.
    fn figures(&self, context: &Context) -> String {
        let state = self.session.state();
        let time = self.session.clock().time(context.now);
        format!(
            "You played {mode} for {time} (score {score}, {lines}, {pace}).",
            mode = self.setup.mode,
            score = with_commas(state.score()),
            lines = counted(state.lines(), "line"),
            pace = match state.rules().gravity {
                Gravity::Steady(speed) => format!("speed {}", speed.number()),
                _ => format!("level {}", state.level()),
            },
            time = if self.is_timed() {
                precise(time)
            } else {
                minutes(time)
            },
        )
    }
}
