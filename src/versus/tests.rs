//! The referee, duels, and whole matches over a simulated bad link.

use std::collections::VecDeque;

use super::duel::{Tally, duel};
use super::protocol::{MAX_MESSAGE_BYTES, Message};
use super::*;
use crate::cancel::CancelToken;
use crate::engine::{Budget, Position, Weights, search};
use crate::game::Side::{Away, Home};
use crate::game::{Event, Millis, RuleSetName, Status};
use crate::names::Named;
use crate::rng::SeededRng;
use crate::timing::{GameSession, TimedEvent};

fn begun() -> Match {
    let mut match_state = Match::new(1, RuleSetName::Standard);
    for side in Side::BOTH {
        match_state.play(side, MatchMove::Ready).unwrap();
    }
    match_state
}

fn played(at: Millis, event: Event) -> MatchMove {
    MatchMove::Event(TimedEvent::new(at, event))
}

#[test]
fn a_peer_can_claim_nothing_that_the_rules_do_not_give_it() {
    let illegal_moves = [
        played(0, Event::Win),
        played(0, Event::Attack(4)),
        played(0, Event::Pause),
        played(0, Event::Rise),
        played(0, Event::Arrive),
        played(0, Event::CancelInFlight(4)),
        played(0, Event::Overtime(60)),
        played(301, Event::Left),
        MatchMove::Ready,
    ];
    for illegal in illegal_moves {
        assert!(begun().play(Away, illegal).is_err(), "{illegal:?}");
    }
    let mut match_state = begun();
    match_state.play(Away, played(9, Event::Left)).unwrap();
    assert_eq!(
        match_state.play(Away, played(8, Event::Left)),
        Err(IllegalMove("changing the clock"))
    );
    let mut not_begun = Match::new(1, RuleSetName::Standard);
    assert!(not_begun.play(Away, played(0, Event::Left)).is_err());
}

#[test]
fn when_both_fall_the_later_one_wins() {
    for (times, outcome) in [
        ([20, 10], Outcome::WonBy(Home)),
        ([10, 20], Outcome::WonBy(Away)),
        ([10, 10], Outcome::Draw),
    ] {
        let mut match_state = begun();
        for (side, at) in Side::BOTH.into_iter().zip(times) {
            match_state.play(side, played(at, Event::Resign)).unwrap();
        }
        assert_eq!(match_state.outcome(), Some(outcome));
    }
}

#[test]
fn a_match_ends_at_enough_wins_and_a_rematch_starts_from_nothing() {
    let terms = MatchTerms {
        rules: RuleSetName::Standard,
        first_to: "2".parse().ok(),
    };
    let mut match_state = Match::new(1, terms);
    let mut seeds = Vec::new();
    let standings = [[20, 10], [10, 10], [10, 20], [10, 20], [20, 10]].map(|times| {
        for side in Side::BOTH {
            match_state.play(side, MatchMove::Ready).unwrap();
        }
        assert!(!seeds.contains(&match_state.setup().seed));
        seeds.push(match_state.setup().seed);
        for (side, at) in Side::BOTH.into_iter().zip(times) {
            match_state.play(side, played(at, Event::Resign)).unwrap();
        }
        let score = Side::BOTH.map(|side| match_state.wins(side));
        let round = (match_state.rematches(), match_state.round_of_match());
        (round, score, match_state.winner())
    });
    let expected = [
        ((0, 1), [1, 0], None),
        ((0, 2), [1, 0], None),
        ((0, 3), [1, 1], None),
        ((0, 4), [1, 2], Some(Away)),
        ((1, 1), [1, 0], None),
    ];
    assert_eq!(standings, expected);
}

#[test]
fn a_host_cannot_ask_for_a_match_of_no_rounds() {
    let welcome = |first_to: u32| {
        let line = format!(
            r#"{{"type":"welcome","name":"","seed":1,"rules":"standard","first_to":{first_to}}}"#
        );
        Message::from_line(line.as_bytes()).is_some()
    };
    assert_eq!([0, 1, 99, 100].map(welcome), [false, true, true, false]);
}

#[test]
fn a_stronger_bot_wins_a_duel_and_one_with_no_move_loses() {
    let levels = [Level::new(7).unwrap(), Level::new(1).unwrap()];
    assert_eq!(
        duel(
            RuleSetName::Standard,
            1,
            Home,
            500,
            |side, state| Ok::<_, ()>(levels[side as usize].choose(state, &CancelToken::new()))
        )
        .unwrap()
        .0,
        Outcome::WonBy(Home)
    );
    assert_eq!(
        duel(RuleSetName::Standard, 1, Home, 500, |_, _| Ok::<_, ()>(
            Vec::new()
        ))
        .unwrap()
        .0,
        Outcome::WonBy(Away)
    );
    assert_eq!(
        Tally {
            wins: 60,
            losses: 40,
            draws: 0
        }
        .interval(),
        [0.502, 0.691]
    );
}

/// One machine in a simulated match.
struct Machine {
    peer: Peer,
    /// Its own board, and the round that this belongs to.
    session: GameSession,
    round: u32,
    /// The lines that are on the way to it, each with when it arrives.
    incoming: VecDeque<(Millis, String)>,
}

impl Machine {
    fn new(peer: Peer) -> Self {
        let session = GameSession::new(peer.match_state().board(Home).state().clone());
        Self {
            peer,
            session,
            round: 0,
            incoming: VecDeque::new(),
        }
    }

    fn reconnect(&mut self) {
        self.incoming.clear();
        self.peer.disconnected();
        self.peer.connected();
    }

    fn receive(&mut self, now: Millis) {
        while self.incoming.front().is_some_and(|&(at, _)| at <= now) {
            let (_, line) = self.incoming.pop_front().unwrap();
            assert!(line.len() <= MAX_MESSAGE_BYTES);
            let message = Message::from_line(line.as_bytes()).unwrap();
            self.peer.receive(message).unwrap();
        }
    }

    fn has_finished(&self, round: u32) -> bool {
        let match_state = self.peer.match_state();
        match_state.round() == round && match_state.outcome().is_some()
    }

    /// Plays a few good pieces, which may attack, and then careless ones, so that both sides top
    /// out at about the same time.
    fn play(&mut self, rng: &mut SeededRng, careful_pieces: u32, now: Millis) {
        let match_state = self.peer.match_state();
        if !match_state.is_live(Home) {
            let wants_round = match_state.round() == 0 || self.has_finished(1);
            if wants_round && !match_state.is_ready(Home) {
                self.peer.play(Home, MatchMove::Ready).unwrap();
            }
            return;
        }
        if self.round != match_state.round() {
            self.round = match_state.round();
            self.session = GameSession::continuing(match_state.board(Home).clone(), 0);
        }
        self.session.start(now);
        self.peer.exchange(Home, &mut self.session, now);
        if rng.below(3) == 0 {
            let state = self.session.state();
            let events = if state.pieces() < careful_pieces {
                good_move(state).unwrap_or_default()
            } else {
                vec![Event::Drop]
            };
            for event in events {
                self.session.apply(event, now);
            }
            self.peer.exchange(Home, &mut self.session, now);
        }
    }
}

fn good_move(state: &GameState) -> Option<Vec<Event>> {
    let position = Position::from_state(state).with_previews(1);
    let result = search(&position, &Weights::ATTACK, Budget::positions(200));
    result.moves.first()?.events(state)
}

/// Two rounds over a link with 200 ms of delay, jitter, and one cut at which the guest may crash.
fn simulated_match(seed: u64, rules: RuleSetName) -> [Peer; 2] {
    let mut rng = SeededRng::new(seed);
    let mut machines = [Peer::new(seed, rules), Peer::guest(seed, rules)].map(Machine::new);
    let cut_at = 50 * (1 + rng.below(80)) as Millis;
    let careful_pieces = rng.pick(&[0, 0, 25]);
    for now in (0..200_000).step_by(50) {
        if now == cut_at && rng.below(2) == 0 {
            machines[1] = Machine::new(Peer::guest(seed, rules));
        }
        if now == 0 || now == cut_at {
            for machine in &mut machines {
                machine.reconnect();
            }
        }
        for (here, there) in [(0, 1), (1, 0)] {
            let machine = &mut machines[here];
            machine.receive(now);
            if machine.peer.is_synchronised() {
                machine.play(&mut rng, careful_pieces, now);
            } else {
                machine.session.stop(now);
            }
            for message in machine.peer.take_outbox() {
                let arrives = now + 200 + rng.below(100) as Millis;
                machines[there]
                    .incoming
                    .push_back((arrives, message.to_line()));
            }
        }
        if machines.iter().all(|machine| machine.has_finished(2)) {
            return machines.map(|machine| machine.peer);
        }
    }
    panic!("match {seed} did not end");
}

#[test]
fn a_thousand_matches_on_a_bad_link_end_the_same_on_both_machines() {
    let mut both_fell = 0;
    let mut attacks = 0;
    let mut crossings = 0;
    for (seed, &rules) in (0..1_000).zip(RuleSetName::ALL.iter().cycle()) {
        let peers = simulated_match(seed, rules);
        let [host, guest] = peers.each_ref().map(Peer::match_state);
        for side in Side::BOTH {
            assert_eq!(
                host.board(side).latest(),
                guest.board(side.other()).latest(),
                "match {seed}"
            );
            assert_eq!(host.wins(side), guest.wins(side.other()), "match {seed}");
            assert_eq!(
                host.outcome() == Some(Outcome::WonBy(side)),
                guest.outcome() == Some(Outcome::WonBy(side.other()))
            );
        }
        let crossed = Side::BOTH.map(|side| host.board(side).state().rows_cancelled_in_flight());
        crossings += u32::from(crossed[0] > 0 && crossed[0] == crossed[1]);
        both_fell += u32::from(
            Side::BOTH
                .iter()
                .all(|&side| host.board(side).state().status() == Status::Lost),
        );
        attacks += host
            .board(Home)
            .events()
            .iter()
            .filter(|timed| matches!(timed.event, Event::Attack(_)))
            .count();
    }
    assert!(
        both_fell > 50 && attacks > 50 && crossings > 10,
        "too tame: {both_fell} close finishes, {attacks} attacks, {crossings} crossings"
    );
}
