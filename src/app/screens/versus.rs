//! A match against a bot or a person.

use std::sync::Arc;

use super::remote::Remote;
use super::{Component, ReviewScreen, TWO_BOARDS};
use crate::app::animation::{COOL_OFF, COUNTDOWN, next_change, next_frame};
use crate::app::bot::Bot;
use crate::app::input::{Action, Pressed};
use crate::app::link::{Connection, LinkEvent};
use crate::app::recorder::Recorder;
use crate::app::task::Task;
use crate::app::{BotKind, Context, Size};
use crate::formats::header::Game;
use crate::formats::summary::Summary;
use crate::game::{Event, Side, Status};
use crate::timing::{Clock, Millis, Stroke, TimedEvent, earliest};
use crate::versus::protocol::Message;
use crate::versus::{Match, MatchMove, Outcome, Peer};

enum Opponent {
    Bot(Bot),
    Person(Remote),
    /// The match is over, for this reason.
    Gone(String),
}

pub struct Versus {
    pub name: String,
    pub clock: Clock,
    pub is_paused: bool,
    peer: Peer,
    opponent: Opponent,
    /// The round that the clock and the file belong to.
    round: u32,
    /// The round's file, and how many steps of each board it has.
    recorder: Option<(Recorder, [usize; 2])>,
    ended_at: Option<Millis>,
}

impl Versus {
    pub fn against_bot(kind: BotKind, seed: Option<u64>, context: &mut Context) -> Self {
        let peer = Peer::new(seed.unwrap_or_else(|| context.fresh_seed()));
        let mut versus = Self::new(
            kind.name(),
            peer,
            Opponent::Bot(Bot::new(kind.clone(), kind.pace())),
        );
        versus.update(context);
        versus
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
            clock: Clock::stopped_at(0),
            is_paused: false,
            peer,
            opponent,
            round: 0,
            recorder: None,
            ended_at: None,
        }
    }

    pub fn match_state(&self) -> &Match {
        self.peer.match_state()
    }

    /// Why there will be no more rounds, if there will not.
    pub fn ending(&self) -> Option<&str> {
        match &self.opponent {
            Opponent::Gone(why) => Some(why),
            _ => None,
        }
    }

    /// When the wait for a dropped link ends, while there is one.
    pub fn gives_up_at(&self) -> Option<Millis> {
        match &self.opponent {
            Opponent::Person(remote) => remote.gives_up_at(),
            _ => None,
        }
    }

    pub fn is_against_person(&self) -> bool {
        matches!(self.opponent, Opponent::Person(_))
    }

    /// This machine's own moves are legal by construction, but for those that come a moment too late.
    fn play(&mut self, side: Side, played: MatchMove) -> bool {
        self.peer.play(side, played).is_ok()
    }

    fn play_due(&mut self, side: Side, time: Millis) {
        while self
            .match_state()
            .due_by(side, time)
            .is_some_and(|step| self.play(side, MatchMove::Step(step)))
        {}
    }

    /// Ends a side's round as lost, after whatever was due first.
    fn resign(&mut self, side: Side) {
        let time = self.match_state().board(side).latest().time;
        self.play(side, MatchMove::Step(TimedEvent::new(time, Event::Resign)));
    }

    fn let_bot_play(&mut self, time: Millis, context: &mut Context) -> Result<(), String> {
        loop {
            self.play_due(Side::Away, time);
            let (Opponent::Bot(bot), match_state) = (&mut self.opponent, self.peer.match_state())
            else {
                return Ok(());
            };
            let steps = bot
                .act(match_state.board(Side::Away).latest(), time, context)
                .map_err(|cause| format!("forfeits: {cause}"))?;
            if steps.is_empty()
                || !steps
                    .into_iter()
                    .all(|step| self.play(Side::Away, MatchMove::Step(step)))
            {
                return Ok(());
            }
        }
    }

    fn hear_opponent(&mut self, context: &mut Context) -> Result<(), String> {
        match &mut self.opponent {
            Opponent::Person(remote) => remote.listen(&mut self.peer, context),
            Opponent::Bot(_) if self.clock.is_running(context.now) => {
                self.let_bot_play(self.clock.time(context.now), context)
            }
            Opponent::Bot(_) | Opponent::Gone(_) => Ok(()),
        }
    }

    /// The opponent is out, and loses any round that is not decided.
    fn walk_over(&mut self, why: String, context: &Context) {
        self.flush();
        self.opponent = Opponent::Gone(format!("{} {why}", self.name));
        self.peer.disconnected();
        self.resign(Side::Away);
        self.play_due(Side::Home, self.clock.time(context.now));
    }

    fn ask_for_round(&mut self) {
        self.play(Side::Home, MatchMove::Ready);
        if let Opponent::Bot(bot) = &mut self.opponent {
            *bot = bot.afresh();
            self.play(Side::Away, MatchMove::Ready);
        }
    }

    fn begin_round(&mut self, context: &mut Context) {
        self.close_file(context);
        let game = Game::Round {
            setup: self.match_state().setup(),
            opponent: self.name.clone(),
        };
        self.recorder = self
            .match_state()
            .is_live(Side::Home)
            .then(|| (Recorder::new(game, context), [0; 2]));
        // A guest who comes back after a crash joins a round that is under way.
        self.clock = Clock::stopped_at(self.match_state().board(Side::Home).latest().time);
        (self.round, self.ended_at) = (self.match_state().round(), None);
    }

    fn store(&mut self, context: &mut Context) {
        let Some((recorder, stored)) = &mut self.recorder else {
            return;
        };
        let home = self.peer.match_state().board(Side::Home);
        let mut has_locked = false;
        for (side, stored) in Side::BOTH.into_iter().zip(stored) {
            let board = self.peer.match_state().board(side);
            has_locked |= board.pieces() > board.pieces_in(*stored);
            board.events()[*stored..]
                .iter()
                .for_each(|&step| recorder.event(side, step));
            *stored = board.events().len();
        }
        if has_locked {
            recorder.save(context);
        }
        if let Some(outcome) = self.peer.match_state().outcome() {
            // When both fall at nearly the same moment, the winner's own board is a lost one too.
            let status = if outcome == Outcome::WonBy(Side::Home) {
                Status::Won
            } else {
                Status::Lost
            };
            recorder.summarise(
                Summary {
                    status,
                    ..Summary::of(home.state(), home.latest().time, recorder.marks)
                },
                context,
            );
        }
    }

    fn close_file(&mut self, context: &mut Context) {
        self.recorder
            .take()
            .into_iter()
            .for_each(|(recorder, _)| recorder.release(context));
    }

    fn flush(&mut self) {
        if let Opponent::Person(remote) = &self.opponent {
            remote.send(self.peer.take_outbox());
        }
    }

    fn is_connected(&self) -> bool {
        matches!(self.opponent, Opponent::Bot(_)) || self.peer.is_in_step()
    }
}

impl Component for Versus {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        let has_cooled = self.ended_at.is_some_and(|at| context.now >= at + COOL_OFF);
        match pressed.action {
            Some(Action::HardDrop | Action::Restart) if has_cooled && self.is_connected() => {
                self.ask_for_round()
            }
            Some(Action::Review) if self.ended_at.is_some() && self.may_be_covered() => {
                let (history, file) = (
                    self.match_state().board(Side::Home).clone(),
                    self.recorder
                        .as_ref()
                        .map(|(recorder, _)| recorder.file.clone()),
                );
                let review =
                    ReviewScreen::new(self.match_state().setup(), Arc::new(history), file, context);
                context.push(review);
            }
            Some(Action::Pause | Action::Rewind | Action::Hint) if self.is_against_person() => {
                context.notify("A match against a person has no pause, rewind or hints");
            }
            Some(Action::Pause) => self.is_paused = !self.is_paused && self.ended_at.is_none(),
            Some(Action::Rewind | Action::Hint) => context.notify("A match has no rewind or hints"),
            _ => {}
        }
    }

    fn is_steering(&self) -> bool {
        self.match_state().is_live(Side::Home) && !self.clock.is_stopped()
    }

    fn stroke(&mut self, stroke: Stroke, context: &mut Context) {
        let (time, mut taken) = (self.clock.time(context.now), 0);
        while self.clock.is_running(context.now)
            && stroke
                .step(taken, self.match_state().board(Side::Home).state(), time)
                .is_some_and(|step| self.play(Side::Home, MatchMove::Step(step)))
        {
            taken += 1;
        }
        self.flush();
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        let [home, away] = Side::BOTH.map(|side| self.match_state().board(side).latest());
        let theirs = match &self.opponent {
            Opponent::Bot(bot) => earliest([
                away.due().map(|step| step.at),
                bot.planner.deadline(&away.state),
            ]),
            Opponent::Person(_) | Opponent::Gone(_) => None,
        };
        let theirs = earliest([
            theirs,
            next_frame(away, self.clock.time(context.now), context),
        ])
        .and_then(|time| self.clock.when(time));
        let wait = self.gives_up_at().map(|at| at.min(context.now + 1000));
        earliest([next_change(home, self.clock, context), theirs, wait])
    }

    fn update(&mut self, context: &mut Context) {
        if let Err(why) = self.hear_opponent(context) {
            self.walk_over(why, context);
        }
        if self.is_connected() && self.match_state().round() == 0 {
            self.ask_for_round();
        }
        if self.is_connected() && self.match_state().round() != self.round {
            self.begin_round(context);
        }
        if self.clock.is_running(context.now) {
            self.play_due(Side::Home, self.clock.time(context.now));
        }
        if matches!(self.opponent, Opponent::Bot(_)) && !self.match_state().is_live(Side::Home) {
            self.play_due(Side::Away, self.clock.time(context.now));
        }
        self.store(context);
        self.flush();

        self.ended_at = self
            .match_state()
            .outcome()
            .map(|_| self.ended_at.unwrap_or(context.now));
        match self.is_connected() && !self.is_paused && self.match_state().is_live(Side::Home) {
            true => self.clock.start(context.now + COUNTDOWN),
            false => self.clock.stop(context.now),
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        if matches!(self.opponent, Opponent::Bot(_)) && self.ended_at.is_none() {
            self.is_paused = true;
            self.clock.stop(context.now);
        }
    }

    fn may_be_covered(&self) -> bool {
        !self.is_against_person()
            || (self.ended_at.is_some() && !self.match_state().is_ready(Side::Home))
    }

    fn close(&mut self, context: &mut Context) {
        let wins = Side::BOTH.map(|side| self.match_state().wins(side));
        let why = self
            .ending()
            .map(|why| format!(" {why}."))
            .unwrap_or_default();
        context.exit_summary = Some(format!(
            "versus: you {}, {} {}.{why}",
            wins[0], self.name, wins[1]
        ));
        self.resign(Side::Home);
        self.flush();
        if let Opponent::Person(remote) = &self.opponent {
            remote.send(vec![Message::Bye]);
        }
        self.peer.disconnected();
        self.play_due(
            Side::Away,
            self.match_state().board(Side::Away).latest().time,
        );
        self.store(context);
        self.close_file(context);
    }

    fn least_size(&self) -> Size {
        TWO_BOARDS
    }
}
