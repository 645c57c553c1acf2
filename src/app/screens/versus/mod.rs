//! A match against a bot or a person.

mod keys;
mod opponent;
mod rounds;
mod storage;

use std::path::PathBuf;

use crate::app::animation::{next_change, next_frame};
use crate::app::glossary::Term;
use crate::app::input::Pressed;
use crate::app::link::{Connection, LinkEvent};
use crate::app::recorder::Recorder;
use crate::app::remote::Remote;
use crate::app::result_guard::ResultGuard;
use crate::app::{Bot, BotKind, Component, Context, KeyTable, Size};
use crate::game::{Event, GameState, RuleSetName, Side};
use crate::task::Task;
use crate::timing::{GameSession, Millis, earliest};
use crate::versus::protocol::Message;
use crate::versus::{Match, Partner, Peer, Rates};
use opponent::Opponent;

/// How often the seconds left are redrawn while a link is down.
const WAIT_REDRAW: Millis = 1_000;

/// The screen of a match. The player's board runs here, and reports to the [`Match`] as the
/// opponent's does.
pub struct Versus {
    /// The opponent's.
    pub name: String,
    /// The player's own board in this round.
    pub session: GameSession,
    peer: Peer,
    opponent: Opponent,
    /// The round that the session and the recorder belong to.
    round: u32,
    recorder: Option<Recorder>,
    /// Of the rounds that have been stored.
    files: Vec<PathBuf>,
    result_guard: ResultGuard,
    /// The seed that the player chose for a match against a bot.
    seed: Option<u64>,
    /// Whether the player came straight from beating the level below.
    follows_a_win: bool,
}

impl Versus {
    pub fn against_bot(
        kind: BotKind,
        rules: RuleSetName,
        seed: Option<u64>,
        context: &mut Context,
    ) -> Self {
        let mut versus = Self::before_bot_round(kind, rules, seed, context);
        versus.update(context);
        versus
    }

    /// A partner's figures are from TETR.IO's league, so it plays by those rules.
    pub fn sparring(partner: Partner, seed: Option<u64>, context: &mut Context) -> Self {
        let Rates { apm, pps, .. } = partner.rates;
        let aim = format!("The {} aims for {apm:.0} APM at {pps:.2} PPS", partner.name);
        context.notify(partner.caveat().unwrap_or(aim));
        Self::against_bot(
            BotKind::Partner(partner),
            RuleSetName::Tetrio,
            seed,
            context,
        )
    }

    /// A match against a bot, whose first round starts with the first update.
    fn before_bot_round(
        kind: BotKind,
        rules: RuleSetName,
        seed: Option<u64>,
        context: &mut Context,
    ) -> Self {
        let peer = Peer::new(seed.unwrap_or_else(|| context.fresh_seed()), rules);
        let start = GameState::new(&peer.match_state().setup());
        let bot = Bot::new(kind.clone(), kind.pace(), start);
        Self {
            seed,
            ..Self::new(kind.name(), peer, Opponent::Bot(Box::new(bot)))
        }
    }

    pub fn against_person(mut peer: Peer, link: Task<LinkEvent>, connection: Connection) -> Self {
        let name = connection.name.clone();
        let remote = Remote::new(link, connection, &mut peer);
        remote.send(peer.take_outbox());
        Self::new(name, peer, Opponent::Person(remote))
    }

    fn new(name: String, peer: Peer, opponent: Opponent) -> Self {
        Self {
            name,
            session: GameSession::new(GameState::new(&peer.match_state().setup())),
            peer,
            opponent,
            round: 0,
            recorder: None,
            files: Vec::new(),
            result_guard: ResultGuard::default(),
            seed: None,
            follows_a_win: false,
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
        format!("versus: you {won}, {} {lost}.{why}", self.name)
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
    }

    fn is_in_play(&self) -> bool {
        self.session.clock().running_from().is_some()
    }

    fn has_unfinished_game(&self) -> bool {
        !self.result_guard.has_ended()
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        self.is_in_play().then_some(&mut self.session)
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        let clock = self.session.clock();
        let away = self.match_state().board(Side::Away).latest();
        let away_frame = next_frame(away, clock.time(context.now), context);
        let opponent = match &self.opponent {
            Opponent::Bot(bot) => bot.deadline(),
            Opponent::Person(remote) => remote
                .gives_up_at()
                .map(|at| at.min(context.now + WAIT_REDRAW)),
            Opponent::Gone(_) => None,
        };
        earliest([
            next_change(&self.session, context),
            away_frame.and_then(|time| clock.when(time)),
            opponent,
            self.result_guard.deadline(),
        ])
    }

    /// A link must be kept up, even under a review.
    fn runs_hidden(&self) -> bool {
        self.is_against_person()
    }

    fn update(&mut self, context: &mut Context) {
        let now = context.now;
        if let Err(departure) = self.update_opponent(context) {
            self.drop_opponent(departure);
        }
        let wants_round = self.result_guard.take_request(now) || self.match_state().round() == 0;
        if wants_round && self.is_connected() {
            self.ask_for_round();
        }
        let is_catching_up = self.is_against_person() && !self.is_connected();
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

    /// A person cannot be made to wait.
    fn interrupt(&mut self, context: &mut Context) {
        self.result_guard.cancel_request();
        self.session.release_keys();
        if let Opponent::Bot(_) = self.opponent {
            self.for_each_board(|session| session.pause(context.now));
        }
    }

    fn may_be_covered(&self) -> bool {
        let is_between_rounds =
            self.result_guard.has_ended() && !self.match_state().is_ready(Side::Home);
        !self.is_against_person() || is_between_rounds
    }

    fn close(&mut self, context: &mut Context) {
        self.exchange(context.now);
        if self.gives_up_at().is_some() {
            self.abandon_round();
        }
        context.exit_summary = Some(self.exit_summary());
        if self.is_abandoned() {
            self.store(context);
            return self.close_file(context);
        }

        self.peer.end_board(Side::Home, Event::Resign);
        self.send();
        if let Opponent::Person(remote) = &self.opponent {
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
