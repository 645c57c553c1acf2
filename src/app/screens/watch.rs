//! Lets the player watch a bot play alone.

use crate::app::animation::{next_change, next_frame_after_end};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code, Pressed};
use crate::app::{Bot, BotKind, Component, Context, KeyTable, Keys, Seeding};
use crate::formats::text::counted;
use crate::game::{GameState, Setup};
use crate::timing::{Millis, earliest};
use crate::versus::InputPlanner;

/// The speeds on offer, in milliseconds per piece, slowest first.
const PACES: [Millis; 8] = [2000, 1000, USUAL_PACE, 333, 200, 100, 50, 20];
const USUAL_PACE: Millis = 500;

/// The screen on which a bot plays alone, at a speed that the viewer sets.
pub struct Watch {
    pub bot: Bot,
    /// Why an outside bot is out of the game, if it is.
    pub forfeit: Option<String>,
    /// When the game was won or lost.
    pub ended_at: Option<Millis>,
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
            ended_at: None,
            setup,
            seeding,
        }
    }

    pub fn is_over(&self) -> bool {
        self.bot.session.is_over() || self.forfeit.is_some()
    }

    fn restart(&mut self, context: &mut Context) {
        let setup = self.seeding.apply(self.setup.clone(), context);
        self.ended_at = None;
        self.bot = self.bot.for_new_game(GameState::new(&setup));
    }

    fn change_pace(&mut self, pressed: Pressed, _: &mut Context) {
        let is_faster = matches!(pressed.key.code, Code::Up | Code::Right);
        let steps = if is_faster { 1 } else { -1 };
        let pace = &mut self.bot.planner.pace;
        let current = PACES.partition_point(|slower| slower > pace);
        *pace = PACES[current.saturating_add_signed(steps).min(PACES.len() - 1)];
    }
}

impl Component for Watch {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let is_over = self.is_over();
        let can_restart = self.forfeit.is_none();
        let mut keys = KeyTable::<Self>::new("Watching the bot");
        keys.on_each(Keys::UpDown, "speed up or slow down", Self::change_pace)
            .footer_if(!is_over, "speed");
        keys.on_each(Keys::LeftRight, "", Self::change_pace);
        keys.on(Action::Pause, "pause or resume", |watch, context| {
            watch.bot.session.toggle_pause(context.now)
        })
        .or(Code::SPACE)
        .when(!is_over)
        .footer("pause")
        .panel("resume");
        keys.on(Code::SPACE, "", Self::restart)
            .when(is_over && can_restart)
            .footer("watch again");
        keys.on(Action::Restart, "new game", Self::restart)
            .when(can_restart)
            .footer_if(!is_over, "restart")
            .panel("restart");
        keys.mention(Action::Menu).panel("menu");
        keys
    }

    fn terms(&self) -> Vec<Term> {
        Term::with_clears(&[], self.bot.session.state().rules())
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        let session = &self.bot.session;
        earliest([
            next_change(session, context),
            next_frame_after_end(session.game(), session.clock(), self.ended_at, context),
            self.bot.deadline(),
        ])
    }

    fn update(&mut self, context: &mut Context) {
        if self.bot.session.is_paused() || self.is_over() {
            return;
        }
        self.bot.session.start(context.now);
        self.forfeit = self.bot.update(context).err();
        self.bot.session.forget_history();
        self.ended_at = self.bot.session.is_over().then_some(context.now);
        // Under fast gravity a move would be out of date before it came, so the game waits for it.
        let must_wait = self.bot.is_thinking() && InputPlanner::must_hurry(self.bot.session.game());
        if must_wait || self.forfeit.is_some() {
            self.bot.session.stop(context.now);
        }
    }

    fn cover(&mut self, context: &mut Context) {
        self.bot.session.pause(context.now);
    }

    fn close(&mut self, context: &mut Context) {
        let name = self.bot.kind.title();
        let state = self.bot.session.state();
        context.exit_summary = Some(match &self.forfeit {
            Some(cause) => format!("{name} forfeits: {cause}."),
            None => format!(
                "{name} scored {} ({}, {}).",
                state.score(),
                counted(state.lines(), "line"),
                counted(state.pieces(), "piece")
            ),
        });
    }
}
