//! The keys of a match, in a round and after it.

use super::{Versus, VersusKind};
use crate::app::input::{Action, Pressed};
use crate::app::screens::{ReportScreen, ReviewScreen};
use crate::app::{Component, Context, KeyTable};
use crate::game::Side;
use crate::records::LoadedGame;

impl Versus {
    pub const NEXT_LEVEL_KEY: char = 'n';

    pub(super) fn key_table(&self, context: &Context) -> KeyTable<Self> {
        let has_ended = self.result_guard.has_ended();
        let is_linked = self.end_reason().is_none() && self.gives_up_at().is_none();
        let is_local = self.has_two_players();
        let has_begun = self.match_state().round() > 0;
        let mut keys = KeyTable::<Self>::new("Versus");
        keys.on(Action::Rewind, "", Self::refuse).or(Action::Hint);

        keys.section("", !has_ended);
        // Two players' keys are shown over their wells, before the match and in a pause.
        if !is_local {
            let rules = self.session.state().rules();
            keys.describe_piece_keys(rules, is_linked && has_begun, context);
        }
        let pause = match self.kind {
            VersusKind::Bot(_) => "pause or resume",
            VersusKind::Local => "pause, and show both players' keys",
            VersusKind::Online => "",
        };
        let is_paused = self.session.is_paused();
        keys.on(Action::Pause, pause, Self::toggle_pause)
            .when(has_begun)
            .footer_if(
                self.is_played_here(),
                if is_paused { "resume" } else { "pause" },
            )
            .panel("resume");
        if self.is_against_bot() {
            keys.on(Action::Restart, "give up this round", Self::restart)
                .panel("give up the round");
        }
        keys.mention(Action::Menu)
            .when(self.may_be_covered() && !(is_local && self.is_in_play()))
            .panel("menu");

        keys.section("AFTER A ROUND", has_ended);
        keys.continue_training(self.is_in_training && self.match_state().winner().is_some());
        if self.bot_level().is_some() {
            keys.on_each(
                Self::NEXT_LEVEL_KEY,
                "next level, after a win",
                Self::on_next_level_key,
            )
            .footer_if(self.next_level().is_some(), "next level");
        }
        let again = match self.match_state().winner() {
            Some(_) => "rematch",
            None => "next round",
        };
        // The result guard takes this key, since it may have been meant for the game.
        if !is_local {
            keys.describe(Action::HardDrop, "")
                .footer_if(is_linked, again);
        }
        keys.on(Action::Restart, "play again", |versus, _| {
            versus.ask_for_round()
        })
        .when(self.is_connected());
        keys.on(ReportScreen::KEY, "see the match's report", Self::report)
            .when(self.may_be_covered() && !self.files.is_empty())
            .footer("report");
        keys.on_action(Action::Review, Self::review)
            .when(self.may_be_covered() && has_begun)
            .footer(if is_local {
                "review Player 1"
            } else {
                "review"
            });
        keys.mention(Action::Menu);
        keys
    }

    fn refuse(&mut self, context: &mut Context) {
        context.notify(if self.is_online() {
            "There is no pause, rewind or hint in an online match"
        } else {
            "You can't rewind or get hints in a match"
        });
    }

    fn toggle_pause(&mut self, context: &mut Context) {
        if self.is_online() {
            self.refuse(context);
        } else if self.session.is_paused() {
            self.for_each_board(|session| {
                session.start_after(context.settings.countdown, context.now)
            });
        } else {
            self.interrupt(context);
        }
    }

    /// If the key also moves the piece, a press just after the end was meant for the game.
    fn on_next_level_key(&mut self, pressed: Pressed, context: &mut Context) {
        if pressed.action.is_none() || self.result_guard.has_settled(context.now) {
            self.play_next_level(context);
        }
    }

    fn review(&mut self, context: &mut Context) {
        let setup = self.match_state().setup();
        let mut game = LoadedGame::just_played(setup, self.session.history().clone());
        if let Some(recorder) = &self.recorder {
            game.header = recorder.header.clone();
            game.file = Some(recorder.file.clone());
            game.opponent = Some(self.match_state().board(Side::Away).clone().into());
        }
        ReviewScreen::open(game, context);
    }

    fn report(&mut self, context: &mut Context) {
        let report = ReportScreen::from_files(self.files.clone(), None, context);
        context.push(report);
    }
}
