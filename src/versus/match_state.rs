//! A match of rounds, as a fold over both players' moves. Both machines hold the same one.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::{MatchTerms, Outcome, attacks_since};
use crate::formats::summary::MAX_GAME_TIME;
use crate::game::{Event, GameState, Mode, RuleSetName, Setup, Side, Status};
use crate::rng::SeededRng;
use crate::timing::{AttacksInFlight, History, TimedEvent};

/// The most events that one side may play in a round. That is about five hours of fast play.
pub const MAX_ROUND_EVENTS: usize = 500_000;

/// What one side does in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchMove {
    /// The next round starts once both sides have said so.
    Ready,
    /// Something happened on its board.
    Event(TimedEvent),
}

/// A move that an honest game could not have made. The text completes a sentence after "by", as in
/// "skipping gravity".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(pub &'static str);

/// The referee of a match: it checks each side's moves, passes attacks across and keeps the score.
///
/// It has no clock. Each player runs their own board, here or on another machine, and reports it.
#[derive(Clone, Debug)]
pub struct Match {
    seed: u64,
    terms: MatchTerms,
    /// The number of the round, from 1, counting on through rematches. It is 0 until both sides are
    /// first ready.
    round: u32,
    /// How many matches were finished before this one.
    rematches: u32,
    /// How many rounds those matches had in all.
    earlier_rounds: u32,
    /// The two players, indexed by [`Side`].
    players: [PlayerState; 2],
}

/// One side of a match, in the current round.
#[derive(Clone, Debug)]
struct PlayerState {
    board: History,
    is_ready: bool,
    /// The opponent's attacks that are not yet in this player's history.
    incoming: VecDeque<IncomingAttack>,
    /// How many attacks it has sent, and how many of the other side's it has taken.
    sent: u64,
    taken: u64,
    /// Its own unacknowledged attacks. This stays empty if attacks do not cancel in flight.
    in_flight: AttacksInFlight,
    earlier_wins: u32,
}

/// What is left of an attack that is on its way to a player.
#[derive(Clone, Copy, Debug)]
struct IncomingAttack {
    rows: u8,
    /// How many of that player's attacks the sender had received. This attack crosses any later
    /// ones.
    acknowledged: u64,
}

impl PlayerState {
    fn new(setup: &Setup, earlier_wins: u32) -> Self {
        Self {
            board: History::new(GameState::new(setup)),
            is_ready: false,
            incoming: VecDeque::new(),
            sent: 0,
            taken: 0,
            in_flight: AttacksInFlight::default(),
            earlier_wins,
        }
    }

    /// The event that receives the oldest incoming attack. If part of that attack is cancelled in
    /// flight, the event for that part comes first.
    fn next_garbage(&self) -> Option<Event> {
        let &IncomingAttack { rows, acknowledged } = self.incoming.front()?;
        Some(match self.in_flight.would_cancel(rows, acknowledged) {
            0 => Event::Attack(rows),
            crossed => Event::CancelInFlight(crossed),
        })
    }

    /// Takes `rows` off the oldest incoming attack, whether they land or are cancelled.
    fn take_garbage(&mut self, rows: u8) {
        if let Some(oldest) = self.incoming.front_mut() {
            self.in_flight.cancel(rows, oldest.acknowledged);
            oldest.rows -= rows;
            if oldest.rows == 0 {
                self.incoming.pop_front();
                self.taken += 1;
            }
        }
    }

    fn send(&mut self, rows: u8) -> IncomingAttack {
        self.sent += 1;
        if self.board.state().rules().garbage.cancels_in_flight {
            self.in_flight.send(self.sent, rows);
        }
        IncomingAttack {
            rows,
            acknowledged: self.taken,
        }
    }
}

impl Match {
    pub fn new(seed: u64, terms: impl Into<MatchTerms>) -> Self {
        let terms = terms.into();
        let player = PlayerState::new(&round_setup(seed, terms.rules, 1), 0);
        Self {
            seed,
            terms,
            round: 0,
            rematches: 0,
            earlier_rounds: 0,
            players: [player.clone(), player],
        }
    }

    /// The setup of both boards in this round.
    pub fn setup(&self) -> Setup {
        round_setup(self.seed, self.terms.rules, self.round)
    }

    pub fn terms(&self) -> MatchTerms {
        self.terms
    }

    pub fn rematches(&self) -> u32 {
        self.rematches
    }

    /// The number of the round that players see, which starts again from 1 in a rematch.
    pub fn round_of_match(&self) -> u32 {
        self.round - self.earlier_rounds
    }

    /// The side that has won enough rounds to end the match. The next round starts a rematch.
    pub fn winner(&self) -> Option<Side> {
        let needed = self.terms.first_to?.wins();
        Side::BOTH
            .into_iter()
            .find(|&side| self.wins(side) >= needed)
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn board(&self, side: Side) -> &History {
        &self.player(side).board
    }

    /// Whether this side has asked for the next round.
    pub fn is_ready(&self, side: Side) -> bool {
        self.player(side).is_ready
    }

    /// Whether this side's board is in play.
    pub fn is_live(&self, side: Side) -> bool {
        self.round > 0 && !self.status(side).is_over()
    }

    pub fn wins(&self, side: Side) -> u32 {
        self.player(side).earlier_wins + u32::from(self.outcome() == Some(Outcome::WonBy(side)))
    }

    /// The round's result, once both boards have ended. It depends only on their events, so both
    /// sides agree.
    pub fn outcome(&self) -> Option<Outcome> {
        if !Side::BOTH.iter().all(|&side| self.status(side).is_over()) {
            return None;
        }
        // If both topped out, the one that lasted longer wins.
        let result = |side| {
            (
                self.status(side) == Status::Won,
                self.board(side).latest().time,
            )
        };
        Some(match result(Side::Home).cmp(&result(Side::Away)) {
            Ordering::Greater => Outcome::WonBy(Side::Home),
            Ordering::Less => Outcome::WonBy(Side::Away),
            Ordering::Equal => Outcome::Draw,
        })
    }

    /// The event that a side must play next because of its opponent: a win, or an attack.
    pub fn incoming(&self, side: Side) -> Option<Event> {
        if !self.is_live(side) {
            None
        } else if self.status(side.other()) == Status::Lost {
            Some(Event::Win)
        } else {
            self.player(side).next_garbage()
        }
    }

    /// Checks a move and plays it. An illegal move changes nothing.
    pub fn play(&mut self, side: Side, played: MatchMove) -> Result<(), IllegalMove> {
        match played {
            MatchMove::Ready if self.is_live(side) || self.is_ready(side) => {
                return Err(IllegalMove("asking for a round at the wrong time"));
            }
            MatchMove::Ready => self.players[side as usize].is_ready = true,
            MatchMove::Event(event) => {
                self.check(side, event)?;
                self.apply(side, event);
            }
        }
        if self.players.iter().all(|player| player.is_ready) {
            self.start_round();
        }
        Ok(())
    }

    fn player(&self, side: Side) -> &PlayerState {
        &self.players[side as usize]
    }

    fn status(&self, side: Side) -> Status {
        self.board(side).state().status()
    }

    fn check(
        &self,
        side: Side,
        TimedEvent { at, event, .. }: TimedEvent,
    ) -> Result<(), IllegalMove> {
        let player = self.player(side);
        let board = &player.board;
        let cause = match event {
            _ if !self.is_live(side) => "moving between rounds",
            _ if board.events().len() >= MAX_ROUND_EVENTS => "making too many moves in one round",
            _ if at < board.latest().time || at > MAX_GAME_TIME => "changing the clock",
            _ if board.latest().due().is_some_and(|due| due.at < at) => "skipping gravity",
            Event::Pause | Event::Rise | Event::AimedAttack { .. } => {
                "making a move that matches don't allow"
            }
            Event::Arrive | Event::Overtime(_)
                if board.latest().due_by(at).map(|due| due.event) != Some(event)
                    && ![Event::Drop, Event::Lock].iter().any(|&cause| {
                        board.latest().overtime_for_lock(cause, at) == Some(event)
                    }) =>
            {
                "running a timer early"
            }
            Event::Win if self.status(side.other()) != Status::Lost => "claiming a win too early",
            Event::Attack(_) | Event::CancelInFlight(_) if player.next_garbage() != Some(event) => {
                "reporting garbage that was never sent"
            }
            _ => return Ok(()),
        };
        Err(IllegalMove(cause))
    }

    fn apply(&mut self, side: Side, timed: TimedEvent) {
        let player = &mut self.players[side as usize];
        if let Event::Attack(rows) | Event::CancelInFlight(rows) = timed.event {
            player.take_garbage(rows);
        }
        let pieces_before = player.board.state().pieces();
        player.board.push(timed);
        for rows in attacks_since(pieces_before, player.board.state()) {
            let attack = self.players[side as usize].send(rows);
            let opponent = &mut self.players[side.other() as usize];
            opponent.incoming.push_back(attack);
        }
    }

    fn start_round(&mut self) {
        let mut wins = Side::BOTH.map(|side| self.wins(side));
        if self.winner().is_some() {
            wins = [0; 2];
            self.rematches += 1;
            self.earlier_rounds = self.round;
        }
        self.round += 1;
        self.players = wins.map(|wins| PlayerState::new(&self.setup(), wins));
    }
}

fn round_setup(seed: u64, rules: RuleSetName, round: u32) -> Setup {
    let round_seed = SeededRng::stream(seed, round.into()).next_seed();
    Setup::new(Mode::Versus, round_seed).under(rules)
}
