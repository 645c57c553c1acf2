//! A match of rounds, as a fold over both players' moves. Both machines hold the same one.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::{Outcome, attack_since};
use crate::formats::summary::LONGEST_GAME;
use crate::game::{Event, GameState, Millis, Mode, Setup, Side, Status};
use crate::rng::SeededRng;
use crate::timing::{History, TimedEvent};

/// The most steps of one side in one round: some five hours of fast play.
const LONGEST_ROUND: usize = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchMove {
    /// The next round starts once both sides have said so.
    Ready,
    Step(TimedEvent),
}

/// A move that an honest game could not have made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(pub &'static str);

#[derive(Clone, Debug)]
pub struct Match {
    seed: u64,
    /// From 1; 0 until both sides are first ready.
    round: u32,
    boards: [History; 2],
    ready: [bool; 2],
    /// The attacks that each side has yet to take into its own stream.
    owed: [VecDeque<Event>; 2],
    earlier_wins: [u32; 2],
}

impl Match {
    pub fn new(seed: u64) -> Self {
        let board = History::new(GameState::new(&Self::setup_of(seed, 1)));
        Self {
            seed,
            round: 0,
            boards: [board.clone(), board],
            ready: [false; 2],
            owed: Default::default(),
            earlier_wins: [0; 2],
        }
    }

    fn setup_of(seed: u64, round: u32) -> Setup {
        Setup::new(Mode::Versus, SeededRng::stream(seed, round.into()).seed())
    }

    pub fn setup(&self) -> Setup {
        Self::setup_of(self.seed, self.round)
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn board(&self, side: Side) -> &History {
        &self.boards[side as usize]
    }

    pub fn is_ready(&self, side: Side) -> bool {
        self.ready[side as usize]
    }

    /// Whether this side's board is in play.
    pub fn is_live(&self, side: Side) -> bool {
        self.round > 0 && !self.status(side).is_over()
    }

    fn status(&self, side: Side) -> Status {
        self.board(side).state().status()
    }

    pub fn wins(&self, side: Side) -> u32 {
        self.earlier_wins[side as usize] + u32::from(self.outcome() == Some(Outcome::WonBy(side)))
    }

    /// Known once both boards have ended. It depends on nothing but their steps, so both sides agree.
    pub fn outcome(&self) -> Option<Outcome> {
        let [home, away] = Side::BOTH.map(|side| {
            (
                self.status(side) == Status::Won,
                self.board(side).latest().time,
            )
        });
        let outcome = match home.cmp(&away) {
            Ordering::Greater => Outcome::WonBy(Side::Home),
            Ordering::Less => Outcome::WonBy(Side::Away),
            Ordering::Equal => Outcome::Draw,
        };
        Side::BOTH
            .iter()
            .all(|&side| self.status(side).is_over())
            .then_some(outcome)
    }

    /// The step that a side must take by `time` without being asked: a timer, an attack, or its win.
    pub fn due_by(&self, side: Side, time: Millis) -> Option<TimedEvent> {
        let run = self.board(side).latest();
        let attack = self.owed[side as usize].front().copied();
        let news = (self.status(side.other()) == Status::Lost)
            .then_some(Event::Win)
            .or(attack);
        let step = run
            .due_by(time)
            .or_else(|| Some(TimedEvent::new(time.max(run.time), news?)));
        step.filter(|_| self.is_live(side))
    }

    pub fn play(&mut self, side: Side, played: MatchMove) -> Result<(), IllegalMove> {
        match played {
            MatchMove::Ready if self.is_live(side) || self.is_ready(side) => {
                return Err(IllegalMove("it asked for a round out of turn"));
            }
            MatchMove::Ready => self.ready[side as usize] = true,
            MatchMove::Step(step) => {
                self.check(side, step)?;
                self.take(side, step);
            }
        }
        if self.ready == [true; 2] {
            self.start_round();
        }
        Ok(())
    }

    fn check(&self, side: Side, step: TimedEvent) -> Result<(), IllegalMove> {
        let (board, due) = (self.board(side), self.board(side).latest().due());
        let foul = match step.event {
            _ if !self.is_live(side) => "it moved outside a round",
            _ if board.events().len() >= LONGEST_ROUND => "it made too many moves in one round",
            _ if step.at < board.latest().time || step.at > LONGEST_GAME => "its clock jumped",
            _ if due.is_some_and(|due| due.at < step.at) => "it skipped gravity",
            Event::Pause | Event::Rise => "it made a move that a match does not allow",
            Event::Win if self.status(side.other()) != Status::Lost => {
                "it claimed a win that it had not earned"
            }
            Event::Attack(_) if self.owed[side as usize].front() != Some(&step.event) => {
                "it took garbage that was not sent"
            }
            _ => return Ok(()),
        };
        Err(IllegalMove(foul))
    }

    fn take(&mut self, side: Side, step: TimedEvent) {
        if let Event::Attack(_) = step.event {
            self.owed[side as usize].pop_front();
        }
        let board = &mut self.boards[side as usize];
        let pieces = board.state().pieces();
        board.push(step);
        self.owed[side.other() as usize].extend(attack_since(pieces, board.state()));
    }

    fn start_round(&mut self) {
        let (round, earlier_wins) = (self.round + 1, Side::BOTH.map(|side| self.wins(side)));
        let board = History::new(GameState::new(&Self::setup_of(self.seed, round)));
        *self = Self {
            round,
            earlier_wins,
            boards: [board.clone(), board],
            ..Self::new(self.seed)
        };
    }
}
