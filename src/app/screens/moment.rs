//! A moment of a round that is played again, under the attacks that really came.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Play, Replay, ReviewScreen};
use crate::app::attempt::{Attempt, AttemptHost};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code};
use crate::app::navigation::Navigation;
use crate::app::recorder::Recorder;
use crate::app::{Component, Context, KeyTable};
use crate::coach::exercise::{Exercise, ExerciseClock};
use crate::formats::header::Game;
use crate::formats::summary::{Mark, Summary};
use crate::game::{Event, GameState, Mode, Setup, Side, Status};
use crate::records::session::lost_moment;
use crate::records::{LoadedGame, is_same_name};
use crate::task::Task;
use crate::timing::{GameSession, History, Millis, TimedEvent};

/// The screen on which the player tries to outlast a real round.
pub struct MomentScreen {
    pub attempt: Attempt,
    /// How the real round ended, as a sentence.
    pub real_ending: String,
    /// The other moments of its step, if it is part of today's training.
    series: Option<MomentSeries>,
    setup: Setup,
    /// The round up to the moment.
    lead_up: History,
    /// How long the round went on after it.
    real_time: Millis,
    coach_task: Option<Task<History>>,
}

/// Lost games that are taken up one after another.
struct MomentSeries {
    games_to_come: VecDeque<LoadedGame>,
    /// No moment begins after this time.
    ends_at: Millis,
    /// For each moment that has been played to its end, whether any try survived it.
    survivals: Vec<bool>,
    /// The number of moments before the one on show.
    index: usize,
}

/// Opens a game that goes on from these events of another. A round goes on from the start of the
/// piece that they end in.
pub fn take_over(game: &LoadedGame, events: &[TimedEvent], context: &mut Context) {
    if game.setup.mode == Mode::Versus {
        let moment = MomentScreen::new(game, game.history.pieces_in(events.len()), context);
        context.push(moment);
    } else {
        let play = Play::taking_over(game.setup.clone(), events, context);
        context.push(play);
    }
}

impl MomentSeries {
    fn record(&mut self, has_survived: bool) {
        self.survivals.resize(self.index + 1, false);
        self.survivals[self.index] |= has_survived;
    }

    fn result(&self) -> String {
        let survived = self.survivals.iter().filter(|&&survived| survived).count();
        format!("survived {survived} of {}", self.survivals.len())
    }
}

impl MomentScreen {
    /// `piece` counts from 0.
    pub fn new(game: &LoadedGame, piece: usize, context: &Context) -> Self {
        let real = &game.history;
        let (exercise, lead_up) = Exercise::from_round(real, piece);
        Self {
            real_time: real.latest().time - exercise.start.time,
            attempt: Attempt::new(exercise, context),
            real_ending: real_ending(game, context),
            series: None,
            setup: game.setup.clone(),
            lead_up,
            coach_task: None,
        }
    }

    /// Starts with the first of these lost games, and goes on to the others while there is time.
    pub(super) fn in_training(
        games: VecDeque<LoadedGame>,
        duration: Millis,
        context: &Context,
    ) -> Option<Self> {
        let series = MomentSeries {
            games_to_come: games,
            ends_at: context.now + duration,
            survivals: Vec::new(),
            index: 0,
        };
        Self::next_in(series, context)
    }

    /// Returns `None` if the series is over.
    fn next_in(mut series: MomentSeries, context: &Context) -> Option<Self> {
        let game = (series.games_to_come.pop_front()).filter(|_| context.now < series.ends_at)?;
        series.index = series.survivals.len();
        Some(Self {
            series: Some(series),
            ..Self::new(&game, lost_moment(&game.history), context)
        })
    }

    fn continue_series(&mut self, context: &mut Context) {
        match (self.series.take()).and_then(|series| Self::next_in(series, context)) {
            Some(next) => *self = next,
            None => context.navigate(Navigation::Back),
        }
    }

    /// The round with `played` in place of its real ending. It is won if the player outlasted it.
    fn whole_game(&self, played: &History, has_outlasted: bool) -> History {
        let mut history = self.lead_up.clone();
        for &timed in played.events() {
            history.push(timed);
        }
        if !history.state().status().is_over() {
            let ending = if has_outlasted {
                Event::Win
            } else {
                Event::Resign
            };
            history.push(TimedEvent::new(history.latest().time, ending));
        }
        history
    }

    fn own_game(&self) -> History {
        let has_outlasted = self.attempt.outcome.is_some() && self.attempt.miss().is_none();
        self.whole_game(self.attempt.session.history(), has_outlasted)
    }

    /// Stores the try as an unranked game.
    fn store(&self, context: &mut Context) {
        if self.attempt.steps.is_empty() {
            return;
        }
        let game = self.own_game();
        let mut recorder = Recorder::new(Game::Solo(self.setup.clone()), context);
        recorder.mark(Mark::TakenOver, context);
        recorder.follow(Side::Home, &game, context);
        let summary = Summary::from_state(game.state(), game.latest().time, recorder.marks);
        recorder.summarise(summary, context);
        recorder.close(context);
    }

    /// A try that has ended needs no storing here, since it was stored when it ended.
    fn store_if_unfinished(&self, context: &mut Context) {
        if self.attempt.outcome.is_none() {
            self.store(context);
        }
    }

    fn restart(&mut self, context: &mut Context) {
        self.store_if_unfinished(context);
        self.attempt.restart(context);
        // At the real speed it waits, so that the player can look at the board first.
        self.attempt.interrupt(context);
    }

    fn switch_clock(&mut self, context: &mut Context) {
        let clock = &mut self.attempt.exercise.clock;
        let limit = Some(self.real_time);
        *clock = clock.xor(Some(ExerciseClock { limit }));
        self.restart(context);
    }

    fn review(&mut self, context: &mut Context) {
        let game = LoadedGame::just_played(self.setup.clone(), Arc::new(self.own_game()));
        ReviewScreen::open(game, context);
    }

    fn ask_coach(&mut self, context: &mut Context) {
        let exercise = self.attempt.exercise.clone();
        context.notify("The coach is playing it…");
        self.coach_task = Some(context.compute(move |cancel| exercise.played_by_coach(cancel)));
    }

    fn show_coach(&mut self, played: &History, context: &mut Context) {
        let ending = ending(played.state());
        context.notify(format!("This is how the coach played it. {ending}"));
        let history = Arc::new(self.whole_game(played, true));
        let mut replay = Replay::new(
            LoadedGame::just_played(self.setup.clone(), history),
            context,
        );
        replay.seek(self.lead_up.latest().time, context.now);
        context.push(replay);
    }

    /// How the player's try ended, once it has.
    pub fn own_ending(&self) -> Option<String> {
        let state = self.attempt.session.state();
        self.attempt.outcome.as_ref().map(|_| ending(state))
    }
}

fn ending(state: &GameState) -> String {
    match state.status() {
        Status::Lost => format!("Topped out at piece {}.", state.pieces()),
        _ => format!("Survived, with a stack {} high.", state.board().height()),
    }
}

fn real_ending(game: &LoadedGame, context: &Context) -> String {
    let own_name = context.profile.player.as_deref();
    let is_own = own_name.is_some_and(|own| is_same_name(own, game.player()));
    let player = if is_own { "you" } else { game.player() };
    let real = game.history.state();
    let verb = match real.status() {
        Status::Lost if game.history.was_resigned() => "lost",
        Status::Lost => "topped out",
        Status::Won => "won",
        _ => "stopped",
    };
    let place = if game.setup.mode == Mode::Versus {
        "match"
    } else {
        "real game"
    };
    format!("In the {place} {player} {verb} at piece {}.", real.pieces())
}

impl AttemptHost for MomentScreen {
    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        Some(&mut self.attempt)
    }
}

impl Component for MomentScreen {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Play it again");
        self.attempt.add_keys(&mut keys, context);
        keys.on(Code::Enter, "go on with training", Self::continue_series)
            .when(self.series.is_some() && self.attempt.outcome.is_some())
            .footer("continue");
        keys.on(Action::Restart, "try again", Self::restart)
            .or(Action::Rewind)
            .footer("try again");
        let other_speed = match self.attempt.exercise.clock {
            Some(_) => "untimed",
            None => "real speed",
        };
        keys.on('t', "retry with the clock on or off", Self::switch_clock)
            .footer(other_speed);
        if self.attempt.outcome.is_some() {
            keys.on(Action::HardDrop, "", Self::restart)
                .when(self.attempt.has_settled(context.now));
            keys.on(Action::Hint, "watch the coach play it", Self::ask_coach)
                .footer("coach");
            keys.on_action(Action::Review, Self::review)
                .footer("review");
        }
        keys
    }

    fn terms(&self) -> Vec<Term> {
        Term::for_game(self.attempt.session.state().rules())
    }

    fn is_in_play(&self) -> bool {
        self.attempt.is_in_play()
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        self.attempt.controlled_game()
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        self.attempt.deadline(context)
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(outcome) = self.attempt.update(context) {
            if let Some(series) = &mut self.series {
                series.record(outcome.miss.is_none());
                context.practice_result = Some(series.result());
            }
            self.store(context);
        }
        if let Some(played) = Task::finish(&mut self.coach_task) {
            self.show_coach(&played, context);
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.attempt.interrupt(context);
    }

    fn close(&mut self, context: &mut Context) {
        self.store_if_unfinished(context);
    }
}
