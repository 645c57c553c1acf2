//! How a round begins and ends, and what can follow it.

use super::{Opponent, Versus};
use crate::app::result_guard::ResultGuard;
use crate::app::{BotKind, Component, Context};
use crate::game::{Event, GameState, Side};
use crate::timing::{GameSession, Millis};
use crate::versus::{Level, MAX_ROUND_EVENTS, MatchMove, Outcome};

/// Against a person the countdown is no setting, since both sides must agree on it.
const PERSON_COUNTDOWN: Millis = 1_800;

impl Versus {
    /// Asking twice does no harm: the match ignores it.
    pub(super) fn ask_for_round(&mut self) {
        let _ = self.peer.play(Side::Home, MatchMove::Ready);
        if let Opponent::Bot(_) = self.opponent {
            let _ = self.peer.play(Side::Away, MatchMove::Ready);
        }
    }

    pub(super) fn begin_round(&mut self, context: &mut Context) {
        self.open_file(context);
        let match_state = self.peer.match_state();
        // A guest who comes back after a crash joins a round that is under way.
        self.session = GameSession::continuing(match_state.board(Side::Home).clone(), 0);
        if let Opponent::Bot(bot) = &mut self.opponent {
            **bot = bot.for_new_game(GameState::new(&match_state.setup()));
        }
        self.round = match_state.round();
        self.result_guard = ResultGuard::default();
    }

    pub(super) fn on_round_end(&mut self, context: &mut Context) {
        if self.result_guard.has_ended() {
            return;
        }
        self.result_guard.end(context.now);
        let is_full = |side| self.match_state().board(side).events().len() >= MAX_ROUND_EVENTS;
        if Side::BOTH.into_iter().any(is_full) {
            context.notify("The round has reached its limit of moves");
        }
        if !self.peer.has_room_for_round() && self.end_reason().is_none() {
            self.end_match("The match has reached its limit of moves".into());
        }
    }

    /// How long the count before this round lasts.
    pub(super) fn countdown(&self, context: &Context) -> Millis {
        if self.is_against_person() {
            PERSON_COUNTDOWN
        } else if self.round > 1 || self.follows_a_win {
            context.settings.restart_countdown()
        } else {
            context.settings.countdown
        }
    }

    /// Gives up the round against a bot, which counts as lost, and asks for another.
    pub(super) fn restart(&mut self, context: &mut Context) {
        self.exchange(context.now);
        self.peer.end_board(Side::Home, Event::Resign);
        self.peer.end_board(Side::Away, Event::Win);
        self.store(context);
        self.on_round_end(context);
        if self.is_connected() {
            self.ask_for_round();
        }
    }

    /// The level on offer, if the player has just beaten a built-in bot that is not the strongest.
    pub fn next_level(&self) -> Option<Level> {
        let Opponent::Bot(bot) = &self.opponent else {
            return None;
        };
        let has_won = self.match_state().outcome() == Some(Outcome::WonBy(Side::Home));
        match bot.kind {
            BotKind::BuiltIn(level) if has_won => level.next(),
            _ => None,
        }
    }

    /// Wins the round, which no script of keys could.
    #[cfg(test)]
    pub fn make_bot_resign(&mut self) {
        self.peer.end_board(Side::Away, Event::Resign);
    }

    pub(super) fn play_next_level(&self, context: &mut Context) {
        if let Some(level) = self.next_level() {
            let rules = self.match_state().rules();
            let mut next =
                Self::before_bot_round(BotKind::BuiltIn(level), rules, self.seed, context);
            next.follows_a_win = true;
            next.update(context);
            context.replace(next);
        }
    }
}
