//! A game for one player.

use std::sync::Arc;

use super::live_coach::LiveCoach;
use super::{Component, ReviewScreen};
use crate::app::animation::{COOL_OFF, COUNTDOWN, next_change};
use crate::app::input::{Action, Key, Pressed};
use crate::app::recorder::Recorder;
use crate::app::records::{PastGames, Record, Resumed};
use crate::app::task::Task;
use crate::app::{Command, Context};
use crate::formats::header::{Category, Game};
use crate::formats::summary::{Mark, Summary};
use crate::formats::text::counted;
use crate::formats::time::{minutes, precise};
use crate::game::{GameState, Mode, Ranking, Setup, Side, Status};
use crate::names::Named;
use crate::timing::{Clock, History, Millis, Stroke, TimedEvent};

/// A link can stall without any sign. A game pauses once it has run this long, and locked this
/// many pieces, with no key at all.
const UNATTENDED: (Millis, usize) = (15_000, 2);

/// Where a game's seed comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeding {
    /// From chance, or for a daily from the date.
    Fresh,
    Chosen,
}

impl Seeding {
    pub fn of(seed: Option<u64>) -> Self {
        seed.map_or(Self::Fresh, |_| Self::Chosen)
    }

    pub fn apply(self, setup: Setup, context: &mut Context) -> Setup {
        match (self, setup.mode) {
            (Self::Chosen, _) => setup,
            (Self::Fresh, Mode::Daily) => Setup {
                seed: context.wall().day(),
                ..setup
            },
            (Self::Fresh, _) => Setup {
                seed: context.fresh_seed(),
                ..setup
            },
        }
    }
}

pub struct Play {
    pub setup: Setup,
    pub history: History,
    pub clock: Clock,
    pub live_coach: LiveCoach,
    pub survey: PastGames,
    surveying: Option<Task<PastGames>>,
    mentions_unfinished: bool,
    recorder: Recorder,
    /// The game's time and the pieces placed when a key was last heard.
    last_key: (Millis, usize),
    ended_at: Millis,
}

impl Play {
    pub fn new(setup: Setup, seeding: Seeding, context: &mut Context) -> Self {
        let setup = seeding.apply(setup, context);
        let mut recorder = Recorder::new(Game::Solo(setup.clone()), context);
        if seeding == Seeding::Chosen {
            recorder.mark(Mark::Chosen, context);
        }
        let mut play = Self::paused(
            History::new(GameState::new(&setup)),
            0,
            setup,
            recorder,
            context,
        );
        play.mentions_unfinished = true;
        play.go_on(context.now + if play.is_timed() { COUNTDOWN } else { 0 });
        play
    }

    pub fn resuming(setup: Setup, resumed: Resumed, context: &mut Context) -> Self {
        let history = resumed.recording.history(&setup, Side::Home);
        Self::paused(
            history,
            resumed.recording.time,
            setup,
            Recorder::resuming(resumed),
            context,
        )
    }

    /// A new game that begins as another did, up to `steps`.
    pub fn taking_over(setup: Setup, steps: &[TimedEvent], context: &mut Context) -> Self {
        let mut recorder = Recorder::new(Game::Solo(setup.clone()), context);
        recorder.mark(Mark::TakenOver, context);
        steps
            .iter()
            .for_each(|&step| recorder.event(Side::Home, step));
        let history = History::of(GameState::new(&setup), steps);
        let time = history.latest().time;
        Self::paused(history, time, setup, recorder, context)
    }

    fn paused(
        mut history: History,
        time: Millis,
        setup: Setup,
        recorder: Recorder,
        context: &mut Context,
    ) -> Self {
        let (category, today) = (Category::Mode(setup.mode), context.wall());
        history.set_paused(true);
        Self {
            live_coach: LiveCoach::new(setup.mode, history.state()),
            clock: Clock::stopped_at(time),
            survey: PastGames::default(),
            surveying: Some(context.ask(|reply| Command::PastGames {
                category,
                today,
                file: recorder.file.clone(),
                reply,
            })),
            mentions_unfinished: false,
            last_key: (time, history.pieces()),
            ended_at: 0,
            setup,
            history,
            recorder,
        }
    }

    /// Whether time is of the essence, so that it counts down first and shows milliseconds.
    pub fn is_timed(&self) -> bool {
        let rules = self.history.state().rules();
        rules.time_goal.is_some()
            || rules.line_goal.is_some()
            || matches!(
                self.setup.mode.ranking(),
                Ranking::Fastest | Ranking::Longest
            )
    }

    pub fn status(&self) -> Status {
        self.history.state().status()
    }

    /// The game as the records will have it.
    pub fn record(&self, context: &Context) -> Record {
        let summary = Summary::of(
            self.history.state(),
            self.clock.time(context.now),
            self.recorder.marks,
        );
        Record {
            path: self.recorder.file.clone().into(),
            header: self.recorder.header.clone(),
            summary,
            notes: None,
        }
    }

    pub fn is_new_best(&self, context: &Context) -> bool {
        let merit = |record: &Record| record.merit(self.recorder.header.started);
        self.surveying.is_none()
            && merit(&self.record(context)) > self.survey.best.as_ref().and_then(merit)
    }

    /// Milliseconds behind the best game at the last line cleared; below zero if ahead.
    pub fn behind_best(&self) -> Option<i64> {
        let line = self
            .history
            .state()
            .lines()
            .checked_sub(1)
            .filter(|_| !self.setup.is_custom())?;
        let best = self
            .survey
            .splits
            .get(line as usize)
            .or(self.survey.splits.last())?;
        Some(self.history.latest().cleared_at as i64 - *best as i64)
    }

    fn take(&mut self, step: TimedEvent, context: &mut Context) {
        let pieces = self.history.pieces();
        self.history.push(step);
        self.recorder.event(Side::Home, step);
        if self.history.pieces() > pieces {
            self.live_coach.piece_locked(&self.history);
            self.recorder.save(context);
        }
        if self.status().is_over() {
            (self.clock, self.ended_at) = (Clock::stopped_at(step.at), context.now);
            self.recorder
                .summarise(self.record(context).summary, context);
        }
    }

    fn go_on(&mut self, from: Millis) {
        if !self.status().is_over() {
            self.history.set_paused(false);
            self.clock.start(from);
        }
    }

    fn rewind(&mut self, context: &mut Context) {
        let Some(last_piece) = self.history.pieces().checked_sub(1) else {
            return;
        };
        let was_paused = self.status() == Status::Paused;
        self.history.truncate(self.history.start_of(last_piece));
        self.recorder.mark(Mark::Rewound, context);
        self.recorder.truncate(self.history.events(), context);
        self.live_coach.rewound(self.history.state());
        self.clock = Clock::stopped_at(self.history.latest().time);
        self.last_key = (self.history.latest().time, last_piece);
        if was_paused {
            self.history.set_paused(true)
        } else {
            self.go_on(context.now)
        }
    }

    fn restart(&self, context: &mut Context) {
        let seeding = if self.recorder.marks.has(Mark::Chosen) {
            Seeding::Chosen
        } else {
            Seeding::Fresh
        };
        let next = Self {
            mentions_unfinished: false,
            ..Self::new(self.setup.clone(), seeding, context)
        };
        context.replace(next);
    }

    fn result_line(&self, context: &Context) -> String {
        let (state, time) = (self.history.state(), self.clock.time(context.now));
        let ending = match self.status() {
            Status::Won => "You won".to_owned(),
            Status::Lost => "Game over".to_owned(),
            _ if self.recorder.has_file() => "`tetroid resume` goes on".to_owned(),
            _ => "No piece was placed".to_owned(),
        };
        let time = if self.is_timed() {
            precise(time)
        } else {
            minutes(time)
        };
        let (mode, score, lines, level) = (
            self.setup.mode,
            state.score(),
            counted(state.lines(), "line"),
            state.level(),
        );
        format!("{mode}: score {score}, {lines}, level {level}, time {time}. {ending}.")
    }
}

impl Component for Play {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        let is_over = self.status().is_over();
        match pressed.action {
            Some(Action::Pause) if self.status() == Status::Paused => self.go_on(context.now),
            Some(Action::Pause) => self.interrupt(context),
            Some(Action::Restart) => self.restart(context),
            Some(Action::HardDrop) if is_over && context.now >= self.ended_at + COOL_OFF => {
                self.restart(context)
            }
            Some(Action::Rewind) => self.rewind(context),
            Some(Action::Hint) if self.status() == Status::Playing => {
                self.recorder.mark(Mark::Hinted, context);
                self.live_coach.ask();
            }
            Some(Action::Review) if is_over && self.history.pieces() > 0 => {
                let file = Some(self.recorder.file.clone());
                let review = ReviewScreen::new(
                    self.setup.clone(),
                    Arc::new(self.history.clone()),
                    file,
                    context,
                );
                context.push(review);
            }
            _ => {}
        }
    }

    fn is_steering(&self) -> bool {
        self.status() == Status::Playing
    }

    fn stroke(&mut self, stroke: Stroke, context: &mut Context) {
        let mut taken = 0;
        while self.clock.is_running(context.now)
            && let Some(step) =
                stroke.step(taken, self.history.state(), self.clock.time(context.now))
        {
            self.take(step, context);
            taken += 1;
        }
    }

    fn on_raw_key(&mut self, _: Key) {
        self.last_key = (self.history.latest().time, self.history.pieces());
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        next_change(self.history.latest(), self.clock, context)
    }

    fn update(&mut self, context: &mut Context) {
        while self.clock.is_running(context.now)
            && let Some(step) = self.history.latest().due_by(self.clock.time(context.now))
        {
            self.take(step, context);
            if step.at >= self.last_key.0 + UNATTENDED.0
                && self.history.pieces() >= self.last_key.1 + UNATTENDED.1
            {
                self.interrupt(context);
            }
        }
        if let Some(survey) = Task::finish(&mut self.surveying) {
            if let Some(category) = survey.unfinished.filter(|_| self.mentions_unfinished) {
                context.notify(format!(
                    "An unfinished {} game is kept: resume it from the menu",
                    category.name()
                ));
            }
            self.survey = survey;
        }
        self.live_coach.update(self.history.state(), context);
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.clock.stop(context.now);
        self.history.set_paused(true);
    }

    fn close(&mut self, context: &mut Context) {
        self.recorder.close(self.record(context).summary, context);
        context.exit_summary = Some(self.result_line(context));
    }
}
