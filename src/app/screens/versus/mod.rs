//! A match against a bot, a friend on the network, or a friend at the same keyboard.

mod keys;
mod opponent;
mod rounds;
mod storage;

use std::path::PathBuf;

use crate::app::animation::{next_change, next_frame, next_frame_after_end};
use crate::app::glossary::Term;
use crate::app::input::{Action, Phase, Pressed, player_name};
use crate::app::link::{Connection, LinkEvent};
use crate::app::recorder::Recorder;
use crate::app::remote::Remote;
use crate::app::result_guard::ResultGuard;
use crate::app::{Bot, BotKind, Component, Context, KeyTable, Size};
use crate::game::{Event, GameState, RuleSetName, Side};
use crate::task::Task;
use crate::timing::{GameSession, Millis, earliest};
use crate::versus::protocol::Message;
use crate::versus::{FirstTo, Match, MatchMove, MatchTerms, Partner, Peer};
use opponent::Opponent;

/// How often the seconds left are redrawn while a link is down.
const WAIT_REDRAW: Millis = 1_000;

/// Whom a match is against.
#[derive(Clone, Debug, PartialEq)]
pub enum VersusKind {
    Bot(BotKind),
    Online,
    /// Two players share the keyboard.
    Local,
}

/// The screen of a match. The player's board runs here, and reports to the [`Match`] as the
/// opponent's does.
pub struct Versus {
    pub kind: VersusKind,
    /// The opponent's name, as it is stored.
    name: String,
    /// The player's own board in this round. On a shared keyboard it is player 1's.
    pub session: GameSession,
    /// A number that tells this match and its rematches from all others.
    series: u64,
    peer: Peer,
    opponent: Opponent,
    /// The round that the session and the recorder belong to.
    round: u32,
    recorder: Option<Recorder>,
    /// The files of the rounds that have been stored.
    files: Vec<PathBuf>,
    result_guard: ResultGuard,
    /// The seed that the player chose for a match against a bot, which the next level uses too.
    seed: Option<u64>,
    /// Whether the player came straight from beating the level below.
    follows_a_win: bool,
    /// Whether it is a step of today's training.
    pub(super) is_in_training: bool,
}

impl Versus {
    pub fn against_bot(
        kind: BotKind,
        terms: impl Into<MatchTerms>,
        seed: Option<u64>,
        context: &mut Context,
    ) -> Self {
        let mut versus = Self::before_bot_round(kind, terms.into(), seed, context);
        versus.update(context);
        versus
    }

    /// A partner's figures are from TETR.IO's league, so it plays by those rules.
    pub fn sparring(
        partner: Partner,
        first_to: Option<FirstTo>,
        seed: Option<u64>,
        context: &mut Context,
    ) -> Self {
        context.notify(partner.introduction());
        let rules = RuleSetName::Tetrio;
        let terms = MatchTerms { rules, first_to };
        Self::against_bot(BotKind::Partner(partner), terms, seed, context)
    }

    /// A match against a bot, whose first round starts with the first update.
    fn before_bot_round(
        kind: BotKind,
        terms: MatchTerms,
        seed: Option<u64>,
        context: &mut Context,
    ) -> Self {
        let peer = Peer::new(seed.unwrap_or_else(|| context.fresh_seed()), terms);
        let start = GameState::new(&peer.match_state().setup());
        let bot = Opponent::Bot(Box::new(Bot::new(kind.clone(), kind.pace(), start)));
        let series = context.fresh_seed();
        Self {
            seed,
            ..Self::new(kind.stored_name(), VersusKind::Bot(kind), peer, bot, series)
        }
    }

    pub fn online(mut peer: Peer, link: Task<LinkEvent>, connection: Connection) -> Self {
        let (name, series) = (connection.name.clone(), connection.seed);
        let remote = Remote::new(link, connection, &mut peer);
        remote.send(peer.take_outbox());
        Self::new(
            name,
            VersusKind::Online,
            peer,
            Opponent::Remote(remote),
            series,
        )
    }

    /// A match between two players at this keyboard.
    pub fn local(terms: MatchTerms, seed: Option<u64>, context: &mut Context) -> Self {
        let peer = Peer::new(seed.unwrap_or_else(|| context.fresh_seed()), terms);
        let session = GameSession::new(GameState::new(&peer.match_state().setup()));
        let opponent = Opponent::Local(Box::new(session));
        let name = player_name(Side::Away).into();
        Self::new(
            name,
            VersusKind::Local,
            peer,
            opponent,
            context.fresh_seed(),
        )
    }

    fn new(name: String, kind: VersusKind, peer: Peer, opponent: Opponent, series: u64) -> Self {
        Self {
            kind,
            name,
            session: GameSession::new(GameState::new(&peer.match_state().setup())),
            series,
            peer,
            opponent,
            round: 0,
            recorder: None,
            files: Vec::new(),
            result_guard: ResultGuard::default(),
            seed: None,
            follows_a_win: false,
            is_in_training: false,
        }
    }

    /// What a side is called on screen.
    pub fn title(&self, side: Side) -> String {
        match (&self.kind, side) {
            (VersusKind::Local, _) => player_name(side).into(),
            (_, Side::Home) => "you".into(),
            (VersusKind::Bot(bot), Side::Away) => bot.title(),
            (VersusKind::Online, Side::Away) => self.name.clone(),
        }
    }

    pub fn match_state(&self) -> &Match {
        self.peer.match_state()
    }

    fn exit_summary(&self) -> String {
        let [won, lost] = Side::BOTH.map(|side| self.match_state().wins(side));
        let why = self
            .end_reason()
            .map(|why| format!(" {why}."))
            .unwrap_or_default();
        let [home, away] = Side::BOTH.map(|side| self.title(side));
        match self.kind {
            VersusKind::Local => format!("{home} against {away} ended {won}-{lost}.{why}"),
            _ => format!("Final score: {home} {won}, {away} {lost}.{why}"),
        }
    }
}

impl Component for Versus {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        self.key_table(context)
    }

    fn terms(&self) -> Vec<Term> {
        Term::with_clears(
            &[Term::Attack, Term::Garbage, Term::Flip],
            self.session.state().rules(),
        )
    }

    fn on_raw_key(&mut self, pressed: Pressed, context: &mut Context) {
        self.result_guard.on_key(pressed, context.now);
        let is_drop = pressed.action == Some(Action::HardDrop) && pressed.key.phase == Phase::Press;
        if is_drop && self.is_checking_readiness() {
            let side = pressed.control.map_or(Side::Home, |(side, _)| side);
            // Saying so twice does no harm: the match ignores it.
            let _ = self.peer.play(side, MatchMove::Ready);
        }
    }

    fn is_in_play(&self) -> bool {
        self.session.clock().running_from().is_some()
    }

    fn has_unfinished_game(&self) -> bool {
        !self.result_guard.has_ended()
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        (self.is_in_play() && !self.has_two_players()).then_some(&mut self.session)
    }

    fn has_two_players(&self) -> bool {
        self.kind == VersusKind::Local
    }

    fn player_game(&mut self, side: Side) -> Option<&mut GameSession> {
        let is_in_play = self.is_in_play();
        match (&mut self.opponent, side) {
            (Opponent::Local(_), Side::Home) if is_in_play => Some(&mut self.session),
            (Opponent::Local(session), Side::Away) if is_in_play => Some(session),
            _ => None,
        }
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        let clock = self.session.clock();
        let away = self.match_state().board(Side::Away).latest();
        let away_frame = next_frame(away, clock.time(context.now), context);
        let opponent = match &self.opponent {
            Opponent::Bot(bot) => bot.deadline(),
            Opponent::Remote(remote) => remote
                .gives_up_at()
                .map(|at| at.min(context.now + WAIT_REDRAW)),
            Opponent::Local(session) => session.deadline(),
            Opponent::Gone(_) => None,
        };
        let [home_ending, away_ending] = Side::BOTH.map(|side| {
            let game = self.match_state().board(side).latest();
            next_frame_after_end(game, clock, self.result_guard.ended_at(), context)
        });
        let card = self.card_animation(context).and_then(|card| {
            let is_to_come = context.now < card.since;
            is_to_come
                .then_some(card.since)
                .or(card.next_frame(context))
        });
        earliest([
            next_change(&self.session, context),
            away_frame.and_then(|time| clock.when(time)),
            opponent,
            home_ending,
            away_ending,
            card,
            self.result_guard.deadline(),
        ])
    }

    /// A link must be kept up, even under a review.
    fn runs_hidden(&self) -> bool {
        self.is_online()
    }

    fn update(&mut self, context: &mut Context) {
        let now = context.now;
        if let Err(departure) = self.update_opponent(context) {
            self.drop_opponent(departure);
        }
        let starts_at_once = self.match_state().round() == 0 && self.is_against_bot();
        if (self.result_guard.take_request(now) || starts_at_once) && self.is_connected() {
            self.ask_for_round();
        }
        let is_catching_up = self.is_online() && !self.is_connected();
        if self.match_state().round() != self.round && !is_catching_up {
            self.begin_round(context);
        }
        self.exchange(now);
        self.store(context);
        self.send();

        if self.match_state().outcome().is_some() || self.is_abandoned() {
            self.on_round_end(context);
        }
        if !self.is_connected() || !self.match_state().is_live(Side::Home) {
            self.for_each_board(|session| session.stop(now));
        } else if !self.session.is_paused() {
            let countdown = self.countdown(context);
            self.for_each_board(|session| session.start_after(countdown, now));
        }
    }

    /// A friend on the network cannot be made to wait.
    fn interrupt(&mut self, context: &mut Context) {
        self.result_guard.cancel_request();
        self.session.release_keys();
        if self.is_played_here() && self.round > 0 {
            self.for_each_board(|session| session.pause(context.now));
        }
    }

    fn may_be_covered(&self) -> bool {
        let is_between_rounds = self.result_guard.has_ended() || self.match_state().round() == 0;
        !self.is_online() || (is_between_rounds && !self.match_state().is_ready(Side::Home))
    }

    fn close(&mut self, context: &mut Context) {
        self.exchange(context.now);
        if self.gives_up_at().is_some() {
            self.abandon_round();
        }
        context.exit_summary = Some(self.exit_summary());
        // On a shared keyboard, nobody can tell which player left.
        if self.is_abandoned() || self.has_two_players() {
            self.store(context);
            return self.close_file(context);
        }

        self.peer.end_board(Side::Home, Event::Resign);
        self.send();
        if let Opponent::Remote(remote) = &self.opponent {
            remote.send(vec![Message::Bye]);
        }
        self.peer.disconnected();
        self.peer.end_board(Side::Away, Event::Win);
        self.store(context);
        // A round that is left counts as lost, unless it was too short to be stored.
        if self.recorder.as_ref().is_some_and(Recorder::has_file) {
            context.exit_summary = Some(self.exit_summary());
        }
        self.close_file(context);
    }

    fn min_size(&self) -> Size {
        Size::TWO_BOARDS
    }
}
