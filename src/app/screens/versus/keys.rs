//! The keys of a match, in a round and after it.

use super::{Opponent, Versus};
use crate::app::input::{Action, Pressed};
use crate::app::screens::{ReportScreen, ReviewScreen};
use crate::app::{Component, Context, KeyTable};
use crate::game::Side;
use crate::records::PlayedGame;

impl Versus {
    pub(super) fn key_table(&self, context: &Context) -> KeyTable<Self> {
        let has_ended = self.result_guard.has_ended();
        let is_against_bot = matches!(self.opponent, Opponent::Bot(_));
        let is_linked = self.end_reason().is_none() && self.gives_up_at().is_none();
        let mut keys = KeyTable::<Self>::new("Versus");
        keys.on(Action::Rewind, "", Self::refuse).or(Action::Hint);

        keys.section("", !has_ended);
        keys.describe_piece_keys(self.session.state().rules(), is_linked, context);
        keys.on(Action::Pause, "pause a bot match", Self::toggle_pause)
            .footer_if(is_against_bot, "pause")
            .panel("resume");
        keys.on(Action::Restart, "", Self::restart)
            .when(is_against_bot)
            .panel("restart");
        keys.mention(Action::Menu)
            .when(!self.is_against_person())
            .panel("menu");

        keys.section("AFTER A ROUND", has_ended);
        keys.on_each('n', "next level, after a win", Self::on_next_level_key)
            .footer_if(self.next_level().is_some(), "next level");
        // The result guard takes this key, since it may have been meant for the game.
        keys.describe(Action::HardDrop, "")
            .footer_if(is_linked, "again");
        keys.on(Action::Restart, "play again", |versus, _| {
            versus.ask_for_round()
        })
        .when(self.is_connected());
        keys.on(ReportScreen::KEY, "the match's report", Self::report)
            .when(self.may_be_covered() && !self.files.is_empty())
            .footer("report");
        keys.on_action(Action::Review, Self::review)
            .when(self.may_be_covered())
            .footer("review");
        keys.mention(Action::Menu);
        keys
    }

    fn refuse(&mut self, context: &mut Context) {
        context.notify(if self.is_against_person() {
            "A match against a person has no pause, rewind or hints"
        } else {
            "A match has no rewind or hints"
        });
    }

    fn toggle_pause(&mut self, context: &mut Context) {
        if self.is_against_person() {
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
        let mut game = PlayedGame::just_played(setup, self.session.history().clone());
        if let Some(recorder) = &self.recorder {
            game.header = recorder.header.clone();
            game.file = Some(recorder.file.clone());
            game.opponent = Some(self.match_state().board(Side::Away).clone().into());
        }
        ReviewScreen::open(game, context);
    }

    fn report(&mut self, context: &mut Context) {
        let report = ReportScreen::of_files(self.files.clone(), None, context);
        context.push(report);
    }
}
