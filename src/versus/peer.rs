//! One end of a match over a link that can drop: it keeps every move, and resends what was lost.

use super::protocol::{MOST_MOVES_A_MESSAGE, Message, WireMove};
use super::{IllegalMove, Match, MatchMove};
use crate::game::Side;

/// The most moves in a whole match, which bounds what a peer can make this side keep.
const LONGEST_MATCH: usize = 4_000_000;

#[derive(Clone, Debug)]
pub struct Peer {
    match_state: Match,
    /// Both sides' moves in the order that they were folded, so any prefix is a valid match.
    log: Vec<(Side, WireMove)>,
    link: LinkState,
    /// Only a guest that has just started may be told its own moves.
    is_blank: bool,
    outbox: Vec<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LinkState {
    Down,
    /// Waiting to hear what the other side has.
    Greeting,
    /// Sending as moves are made, and waiting for the rest of theirs.
    CatchingUp,
    InStep,
}

impl Peer {
    /// A match that is not connected. One against a local bot never is.
    pub fn new(seed: u64) -> Self {
        Self {
            match_state: Match::new(seed),
            log: Vec::new(),
            link: LinkState::Down,
            is_blank: false,
            outbox: Vec::new(),
        }
    }

    /// A guest's end, which may be taking back its seat after a crash.
    pub fn guest(seed: u64) -> Self {
        Self {
            is_blank: true,
            ..Self::new(seed)
        }
    }

    pub fn match_state(&self) -> &Match {
        &self.match_state
    }

    pub fn is_in_step(&self) -> bool {
        self.link == LinkState::InStep
    }

    pub fn connected(&mut self) {
        let [mine, yours] =
            Side::BOTH.map(|side| self.log.iter().filter(|(by, _)| *by == side).count());
        self.link = LinkState::Greeting;
        self.outbox = vec![Message::Have { mine, yours }];
    }

    pub fn disconnected(&mut self) {
        self.link = LinkState::Down;
        self.outbox.clear();
    }

    /// What there is to send.
    pub fn take_outbox(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.outbox)
    }

    /// Makes a move on this machine.
    pub fn play(&mut self, side: Side, played: MatchMove) -> Result<(), IllegalMove> {
        let wire = WireMove::of(played).ok_or(IllegalMove("a match cannot be paused"))?;
        self.fold(side, wire)?;
        if matches!(self.link, LinkState::CatchingUp | LinkState::InStep) {
            self.post(side, wire);
        }
        Ok(())
    }

    pub fn receive(&mut self, message: Message) -> Result<(), IllegalMove> {
        match (message, self.link) {
            (Message::Have { mine, yours }, LinkState::Greeting) => self.resend([yours, mine]),
            (
                Message::Moves {
                    yours: false,
                    moves,
                },
                LinkState::CatchingUp | LinkState::InStep,
            ) => {
                moves
                    .into_iter()
                    .try_for_each(|wire| self.fold(Side::Away, wire))?;
            }
            (Message::Moves { yours: true, moves }, LinkState::CatchingUp) if self.is_blank => {
                moves
                    .into_iter()
                    .try_for_each(|wire| self.fold(Side::Home, wire))?;
            }
            (Message::CaughtUp, LinkState::CatchingUp) => {
                (self.link, self.is_blank) = (LinkState::InStep, false)
            }
            _ => return Err(IllegalMove("it sent a message out of turn")),
        }
        Ok(())
    }

    /// Sends the log but for the first so many moves of each side, which the other end has.
    fn resend(&mut self, mut to_skip: [usize; 2]) {
        for index in 0..self.log.len() {
            let (side, wire) = self.log[index];
            match &mut to_skip[side as usize] {
                0 => self.post(side, wire),
                left => *left -= 1,
            }
        }
        self.outbox.push(Message::CaughtUp);
        self.link = LinkState::CatchingUp;
    }

    fn fold(&mut self, side: Side, wire: WireMove) -> Result<(), IllegalMove> {
        if self.log.len() >= LONGEST_MATCH {
            return Err(IllegalMove("the match is too long"));
        }
        self.match_state.play(
            side,
            wire.to_move()
                .ok_or(IllegalMove("it sent an unknown move"))?,
        )?;
        self.log.push((side, wire));
        Ok(())
    }

    fn post(&mut self, side: Side, wire: WireMove) {
        let is_theirs = side == Side::Away;
        match self.outbox.last_mut() {
            Some(Message::Moves { yours, moves })
                if *yours == is_theirs && moves.len() < MOST_MOVES_A_MESSAGE =>
            {
                moves.push(wire)
            }
            _ => self.outbox.push(Message::Moves {
                yours: is_theirs,
                moves: vec![wire],
            }),
        }
    }
}
