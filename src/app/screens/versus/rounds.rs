//! How a round begins and ends, and what can follow it.

use super::{Opponent, Versus, VersusKind};
use crate::app::animation::{ENDING, effect_time};
use crate::app::card_animation::{CardAnimation, Mood};
use crate::app::result_guard::ResultGuard;
use crate::app::{BotKind, Component, Context};
use crate::formats::time::minutes;
use crate::game::{Event, GameState, Side};
use crate::timing::{GameSession, Millis};
use crate::versus::{Level, MAX_ROUND_EVENTS, MatchMove, Outcome};

/// On the network the countdown is fixed, since both sides must agree on it.
const ONLINE_COUNTDOWN: Millis = 1_800;

impl Versus {
    /// Asking twice does no harm: the match ignores it.
    pub(super) fn ask_for_round(&mut self) {
        let _ = self.peer.play(Side::Home, MatchMove::Ready);
        if self.is_played_here() {
            let _ = self.peer.play(Side::Away, MatchMove::Ready);
        }
    }

    /// Whether the first round waits for two people to say that they are ready.
    pub fn is_checking_readiness(&self) -> bool {
        self.match_state().round() == 0 && self.is_connected() && !self.is_against_bot()
    }

    pub(super) fn begin_round(&mut self, context: &mut Context) {
        self.open_file(context);
        let match_state = self.peer.match_state();
        // A guest who comes back after a crash joins a round that is under way.
        self.session = GameSession::continuing(match_state.board(Side::Home).clone(), 0);
        let start = GameState::new(&match_state.setup());
        match &mut self.opponent {
            Opponent::Bot(bot) => **bot = bot.for_new_game(start),
            Opponent::Local(session) => **session = GameSession::new(start),
            Opponent::Remote(_) | Opponent::Gone(_) => {}
        }
        // A report is about one match.
        if match_state.round_of_match() == 1 {
            self.files.clear();
        }
        self.round = match_state.round();
        self.result_guard = ResultGuard::default();
    }

    pub(super) fn on_round_end(&mut self, context: &mut Context) {
        if self.result_guard.has_ended() {
            return;
        }
        self.result_guard.end(context.now);
        context.practice_result = Some(self.practice_result(context));
        let is_full = |side| self.match_state().board(side).events().len() >= MAX_ROUND_EVENTS;
        if Side::BOTH.into_iter().any(is_full) {
            context.notify("The round has reached its limit of moves");
        }
        if !self.peer.has_room_for_round() && self.end_reason().is_none() {
            self.end_match("The match has reached its limit of moves".into());
        }
    }

    /// How it went, in a few words: the time of a single round, or else the score.
    fn practice_result(&self, context: &Context) -> String {
        let time = minutes(self.session.time(context.now));
        let [won, lost] = Side::BOTH.map(|side| self.match_state().wins(side));
        match (self.match_state().winner(), won + lost) {
            (Some(Side::Home), 1) => format!("won in {time}"),
            (Some(Side::Away), 1) => format!("lasted {time}"),
            (Some(Side::Home), _) => format!("won {won}-{lost}"),
            (Some(Side::Away), _) => format!("lost {won}-{lost}"),
            (None, _) => format!("stopped at {won}-{lost}"),
        }
    }

    /// How long the count before this round lasts.
    pub(super) fn countdown(&self, context: &Context) -> Millis {
        if self.is_online() {
            ONLINE_COUNTDOWN
        } else if self.is_against_bot() && (self.round > 1 || self.follows_a_win) {
            context.settings.restart_countdown()
        } else {
            context.settings.countdown
        }
    }

    /// Gives up the round against a bot, which counts as lost, and starts another unless that
    /// ends the match.
    pub(super) fn restart(&mut self, context: &mut Context) {
        self.exchange(context.now);
        self.peer.end_board(Side::Home, Event::Resign);
        self.peer.end_board(Side::Away, Event::Win);
        self.store(context);
        self.on_round_end(context);
        if self.is_connected() && self.match_state().winner().is_none() {
            self.ask_for_round();
        }
    }

    /// The side that has just won the match or, in a match with no limit, the round.
    pub fn victor(&self) -> Option<Side> {
        let match_state = self.match_state();
        match (match_state.terms().first_to, match_state.outcome()?) {
            (None, Outcome::WonBy(side)) => Some(side),
            _ => match_state.winner(),
        }
    }

    /// The timing of the result card, once a round has ended. It may start a moment from now.
    pub fn card_animation(&self, context: &Context) -> Option<CardAnimation> {
        // The card covers the wells, so it waits until their last effects have played.
        let waits = context.settings.effects && self.match_state().outcome().is_some();
        let is_triumph = match self.victor() {
            Some(side) => side == Side::Home || self.has_two_players(),
            None => false,
        };
        Some(CardAnimation {
            since: self.result_guard.ended_at()? + if waits { ENDING } else { 0 },
            mood: if is_triumph {
                Mood::Triumph
            } else {
                Mood::Calm
            },
        })
    }

    /// The time by which both boards' effects are drawn.
    pub fn effect_time(&self, now: Millis) -> Option<Millis> {
        effect_time(self.session.clock(), self.result_guard.ended_at(), now)
    }

    /// The level of the opponent, if it is a built-in bot.
    pub fn bot_level(&self) -> Option<Level> {
        match self.kind {
            VersusKind::Bot(BotKind::BuiltIn(level)) => Some(level),
            _ => None,
        }
    }

    /// The level on offer, if the player has just beaten a built-in bot that is not the strongest.
    pub fn next_level(&self) -> Option<Level> {
        self.bot_level()?
            .next()
            .filter(|_| self.victor() == Some(Side::Home))
    }

    /// Wins the round, which no script of keys could.
    #[cfg(test)]
    pub fn make_bot_resign(&mut self) {
        self.peer.end_board(Side::Away, Event::Resign);
    }

    pub(super) fn play_next_level(&self, context: &mut Context) {
        if let Some(level) = self.next_level() {
            let terms = self.match_state().terms();
            let mut next =
                Self::before_bot_round(BotKind::BuiltIn(level), terms, self.seed, context);
            next.follows_a_win = true;
            next.is_in_training = self.is_in_training;
            next.update(context);
            context.replace(next);
        }
    }
}
