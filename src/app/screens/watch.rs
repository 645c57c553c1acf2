//! A bot at play.

use super::{Component, Seeding};
use crate::app::animation::next_change;
use crate::app::bot::Bot;
use crate::app::input::{Action, Code, Pressed};
use crate::app::{BotKind, Context};
use crate::formats::text::counted;
use crate::game::{GameState, Setup, Status};
use crate::timing::{Clock, Millis, TimedGame, earliest};
use crate::versus::InputPlanner;

/// Milliseconds a piece, slowest first.
const PACES: [Millis; 8] = [2000, 1000, 500, 333, 200, 100, 50, 20];
const USUAL_PACE: usize = 2;

pub struct Watch {
    pub setup: Setup,
    pub run: TimedGame,
    pub clock: Clock,
    pub bot: Bot,
    pub is_paused: bool,
    /// Why the engine is out of the game, if it is.
    pub forfeit: Option<String>,
    seeding: Seeding,
}

impl Watch {
    pub fn new(setup: Setup, seeding: Seeding, kind: BotKind, context: &mut Context) -> Self {
        Self::with_bot(setup, seeding, Bot::new(kind, PACES[USUAL_PACE]), context)
    }

    fn with_bot(setup: Setup, seeding: Seeding, bot: Bot, context: &mut Context) -> Self {
        let setup = seeding.apply(setup, context);
        let run = TimedGame::new(GameState::new(&setup));
        let mut watch = Self {
            setup,
            run,
            clock: Clock::stopped_at(0),
            bot,
            is_paused: false,
            forfeit: None,
            seeding,
        };
        watch.update(context);
        watch
    }

    pub fn is_over(&self) -> bool {
        self.run.state.status() != Status::Playing || self.forfeit.is_some()
    }

    fn change_pace(&mut self, steps: isize) {
        let index = PACES
            .iter()
            .position(|&pace| pace == self.bot.planner.pace)
            .unwrap_or(USUAL_PACE);
        self.bot.planner.pace = PACES[index.saturating_add_signed(steps).min(PACES.len() - 1)];
    }

    fn play_on(&mut self, time: Millis, context: &mut Context) -> Result<(), String> {
        loop {
            let steps = match self.run.due_by(time) {
                Some(step) => vec![step],
                None => self.bot.act(&self.run, time, context)?,
            };
            if steps.is_empty() {
                return Ok(());
            }
            self.run = steps.into_iter().fold(self.run.clone(), TimedGame::after);
        }
    }
}

impl Component for Watch {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        match (pressed.code(), pressed.action) {
            (Code::Up | Code::Right, _) => self.change_pace(1),
            (Code::Down | Code::Left, _) => self.change_pace(-1),
            (Code::SPACE, _) | (_, Some(Action::Pause)) if !self.is_over() => {
                self.is_paused = !self.is_paused
            }
            (Code::SPACE, _) | (_, Some(Action::Restart)) if self.forfeit.is_none() => {
                *self =
                    Self::with_bot(self.setup.clone(), self.seeding, self.bot.afresh(), context);
            }
            _ => {}
        }
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        let press = self
            .bot
            .planner
            .deadline(&self.run.state)
            .and_then(|time| self.clock.when(time));
        earliest([next_change(&self.run, self.clock, context), press])
    }

    fn update(&mut self, context: &mut Context) {
        if !self.is_paused && !self.is_over() {
            self.forfeit = self.play_on(self.clock.time(context.now), context).err();
        }
        // Under fast gravity a thought would be out of date before it came, so the game waits for it.
        let waits = self.bot.is_thinking() && InputPlanner::must_hurry(&self.run.state);
        if waits || self.is_paused || self.is_over() {
            self.clock.stop(context.now)
        } else {
            self.clock.start(context.now)
        }
    }

    fn cover(&mut self, context: &mut Context) {
        self.is_paused = true;
        self.clock.stop(context.now);
    }

    fn close(&mut self, context: &mut Context) {
        let (state, name) = (&self.run.state, self.bot.kind.name());
        context.exit_summary = Some(match &self.forfeit {
            Some(cause) => format!("{name} forfeits: {cause}."),
            None => format!(
                "{name}: score {}, {}, {}.",
                state.score(),
                counted(state.lines(), "line"),
                counted(state.pieces(), "piece")
            ),
        });
    }
}
