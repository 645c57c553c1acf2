//! One end of a match over a connection that can drop. It keeps every move, and resends those that
//! were lost.

use super::protocol::{MAX_MOVES_PER_MESSAGE, Message, WireMove};
use super::{IllegalMove, MAX_ROUND_EVENTS, Match, MatchMove, MatchTerms};
use crate::game::Side;

/// The most moves in a whole match, which bounds what a peer can make this side keep.
const MAX_MATCH_MOVES: usize = 4_000_000;

/// A [`Match`], and this machine's half of the protocol that keeps the other machine's copy equal.
///
/// It does no I/O. Its owner passes it the messages that arrive, and sends those in its outbox.
#[derive(Clone, Debug)]
pub struct Peer {
    match_state: Match,
    /// Both sides' moves in the order that they were applied, so any prefix is a valid match.
    log: Vec<LoggedMove>,
    link: LinkState,
    /// Whether the other side may send this side's own moves. Only a new guest allows that, so that
    /// it can recover after a crash.
    accepts_own_moves: bool,
    is_guest: bool,
    outbox: Vec<Message>,
}

/// A move that has been applied, kept in case it must be sent again.
#[derive(Clone, Copy, Debug)]
struct LoggedMove {
    side: Side,
    wire: WireMove,
}

/// How far the connection has got. Each new connection goes through these in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LinkState {
    Down,
    /// Waiting to hear how many moves the other side has.
    Greeting,
    /// Sending moves as they are made, and waiting for the rest of the other side's.
    CatchingUp,
    /// Every move that was missing has arrived.
    Synchronised,
}

impl Peer {
    /// A match that is not connected yet. A match against a bot never connects.
    pub fn new(seed: u64, terms: impl Into<MatchTerms>) -> Self {
        Self {
            match_state: Match::new(seed, terms),
            log: Vec::new(),
            link: LinkState::Down,
            accepts_own_moves: false,
            is_guest: false,
            outbox: Vec::new(),
        }
    }

    /// A guest's end, which may be rejoining its match after a crash.
    pub fn guest(seed: u64, terms: impl Into<MatchTerms>) -> Self {
        Self {
            accepts_own_moves: true,
            is_guest: true,
            ..Self::new(seed, terms)
        }
    }

    pub fn is_guest(&self) -> bool {
        self.is_guest
    }

    /// Whether even the longest round would fit in the match, so that no round is ever cut short by
    /// the match's limit.
    pub fn has_room_for_round(&self) -> bool {
        // A round needs room for each side's events and its `Ready`.
        self.log.len() + 2 * (MAX_ROUND_EVENTS + 1) <= MAX_MATCH_MOVES
    }

    pub fn match_state(&self) -> &Match {
        &self.match_state
    }

    /// Whether it is connected and has caught up, so that play can go on.
    pub fn is_synchronised(&self) -> bool {
        self.link == LinkState::Synchronised
    }

    /// Starts a new connection, by telling the other side how many moves this one has.
    pub fn connected(&mut self) {
        self.link = LinkState::Greeting;
        self.outbox = vec![Message::Have {
            mine: self.moves_by(Side::Home),
            yours: self.moves_by(Side::Away),
        }];
    }

    /// Discards unsent messages. The next connection resends their moves from the log.
    pub fn disconnected(&mut self) {
        self.link = LinkState::Down;
        self.outbox.clear();
    }

    /// Takes the messages that are waiting to be sent.
    pub fn take_outbox(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.outbox)
    }

    /// Makes a move on this machine.
    pub fn play(&mut self, side: Side, played: MatchMove) -> Result<(), IllegalMove> {
        let wire = WireMove::from_move(played).ok_or(IllegalMove("pausing the match"))?;
        let logged = LoggedMove { side, wire };
        self.apply(logged)?;
        if self.has_greeted() {
            self.send(logged);
        }
        Ok(())
    }

    /// Acts on a message from the other machine, in which "mine" is [`Side::Away`].
    pub fn receive(&mut self, message: Message) -> Result<(), IllegalMove> {
        let is_catching_up = self.link == LinkState::CatchingUp;
        match message {
            Message::Have { mine, yours } if self.link == LinkState::Greeting => {
                self.resend([yours, mine]);
            }
            Message::Moves { yours, moves } if !yours && self.has_greeted() => {
                self.apply_all(Side::Away, moves)?;
            }
            Message::Moves { yours, moves }
                if yours && is_catching_up && self.accepts_own_moves =>
            {
                self.apply_all(Side::Home, moves)?;
            }
            Message::CaughtUp if is_catching_up => {
                self.link = LinkState::Synchronised;
                self.accepts_own_moves = false;
            }
            _ => return Err(IllegalMove("sending a message at the wrong time")),
        }
        Ok(())
    }

    /// Whether the greeting is over, so that moves may be sent and received.
    fn has_greeted(&self) -> bool {
        matches!(self.link, LinkState::CatchingUp | LinkState::Synchronised)
    }

    fn moves_by(&self, side: Side) -> usize {
        self.log.iter().filter(|logged| logged.side == side).count()
    }

    /// Sends the moves that the other end lacks. `to_skip` is how many it has of each [`Side`].
    fn resend(&mut self, mut to_skip: [usize; 2]) {
        for index in 0..self.log.len() {
            let logged = self.log[index];
            let left_to_skip = &mut to_skip[logged.side as usize];
            if *left_to_skip > 0 {
                *left_to_skip -= 1;
            } else {
                self.send(logged);
            }
        }
        self.outbox.push(Message::CaughtUp);
        self.link = LinkState::CatchingUp;
    }

    fn apply_all(&mut self, side: Side, moves: Vec<WireMove>) -> Result<(), IllegalMove> {
        for wire in moves {
            self.apply(LoggedMove { side, wire })?;
        }
        Ok(())
    }

    /// Plays a move in the match and, if it is legal, adds it to the log.
    fn apply(&mut self, logged: LoggedMove) -> Result<(), IllegalMove> {
        if self.log.len() >= MAX_MATCH_MOVES {
            return Err(IllegalMove("making too many moves"));
        }
        let Some(played) = logged.wire.to_move() else {
            return Err(IllegalMove("sending an unknown move"));
        };
        self.match_state.play(logged.side, played)?;
        self.log.push(logged);
        Ok(())
    }

    /// Puts a move in the outbox, in the last message if that is for the same side and has room.
    fn send(&mut self, logged: LoggedMove) {
        let is_theirs = logged.side == Side::Away;
        if let Some(Message::Moves { yours, moves }) = self.outbox.last_mut()
            && *yours == is_theirs
            && moves.len() < MAX_MOVES_PER_MESSAGE
        {
            moves.push(logged.wire);
        } else {
            self.outbox.push(Message::Moves {
                yours: is_theirs,
                moves: vec![logged.wire],
            });
        }
    }
}
