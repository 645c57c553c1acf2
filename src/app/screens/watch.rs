//! A bot at play.

use crate::app::animation::next_change;
use crate::app::input::{Action, Code, Pressed};
use crate::app::{Bot, BotKind, Component, Context, Seeding};
use crate::formats::text::counted;
use crate::game::{GameState, Setup};
use crate::timing::{Millis, earliest};
use crate::versus::InputPlanner;

/// Milliseconds a piece, slowest first.
const PACES: [Millis; 8] = [2000, 1000, USUAL_PACE, 333, 200, 100, 50, 20];
const USUAL_PACE: Millis = 500;

/// The screen on which a bot plays alone, at a speed that the viewer sets.
pub struct Watch {
    pub bot: Bot,
    /// Why an outside bot is out of the game, if it is.
    pub forfeit: Option<String>,
    setup: Setup,
    seeding: Seeding,
}

impl Watch {
    pub fn new(setup: Setup, seeding: Seeding, kind: BotKind, context: &mut Context) -> Self {
        let setup = seeding.apply(setup, context);
        let mut bot = Bot::new(kind, USUAL_PACE, GameState::new(&setup));
        bot.session.start(context.now);
        Self {
            bot,
            forfeit: None,
            setup,
            seeding,
        }
    }

    pub fn is_over(&self) -> bool {
        self.bot.session.is_over() || self.forfeit.is_some()
    }

    fn restart(&mut self, context: &mut Context) {
        let setup = self.seeding.apply(self.setup.clone(), context);
        self.bot = self.bot.for_new_game(GameState::new(&setup));
    }

    fn change_pace(&mut self, steps: isize) {
        let pace = &mut self.bot.planner.pace;
        let current = PACES.partition_point(|slower| slower > pace);
        *pace = PACES[current.saturating_add_signed(steps).min(PACES.len() - 1)];
    }
}

impl Component for Watch {
    fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
        match (pressed.code(), pressed.action) {
            (Code::Up | Code::Right, _) => self.change_pace(1),
            (Code::Down | Code::Left, _) => self.change_pace(-1),
            (Code::SPACE, _) | (_, Some(Action::Pause)) if !self.is_over() => {
                self.bot.session.toggle_pause(context.now)
            }
            (Code::SPACE, _) | (_, Some(Action::Restart)) if self.forfeit.is_none() => {
                self.restart(context)
            }
            _ => {}
        }
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        earliest([next_change(&self.bot.session, context), self.bot.deadline()])
    }

    fn update(&mut self, context: &mut Context) {
        if self.bot.session.is_paused() || self.is_over() {
            return;
        }
        self.bot.session.start(context.now);
        self.forfeit = self.bot.update(context).err();
        self.bot.session.forget_history();
        // Under fast gravity a move would be out of date before it came, so the game waits for it.
        let must_wait =
            self.bot.is_thinking() && InputPlanner::must_hurry(self.bot.session.state());
        if must_wait || self.forfeit.is_some() {
            self.bot.session.stop(context.now);
        }
    }

    fn cover(&mut self, context: &mut Context) {
        self.bot.session.pause(context.now);
    }

    fn close(&mut self, context: &mut Context) {
        let name = self.bot.kind.name();
        let state = self.bot.session.state();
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
