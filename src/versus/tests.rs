use std::collections::VecDeque;

use super::duel::{Tally, duel};
use super::protocol::{LONGEST_MESSAGE, Message};
use super::*;
use crate::engine::{Budget, Position, Weights, search};
use crate::game::Side::{Away, Home};
use crate::game::{Millis, Status};
use crate::rng::SeededRng;
use crate::timing::TimedEvent;

fn begun() -> Match {
    let mut match_state = Match::new(1);
    Side::BOTH
        .into_iter()
        .for_each(|side| match_state.play(side, MatchMove::Ready).unwrap());
    match_state
}

fn step(at: Millis, event: Event) -> MatchMove {
    MatchMove::Step(TimedEvent::new(at, event))
}

#[test]
fn a_peer_can_claim_nothing_that_the_rules_do_not_give_it() {
    let fouls = [
        step(0, Event::Win),
        step(0, Event::Attack(4)),
        step(0, Event::Pause),
        step(0, Event::Rise),
        step(301, Event::Left),
        MatchMove::Ready,
    ];
    for foul in fouls {
        assert!(begun().play(Away, foul).is_err(), "{foul:?}");
    }
    let mut match_state = begun();
    match_state.play(Away, step(9, Event::Left)).unwrap();
    assert_eq!(
        match_state.play(Away, step(8, Event::Left)),
        Err(IllegalMove("its clock jumped"))
    );
    assert!(Match::new(1).play(Away, step(0, Event::Left)).is_err());
}

#[test]
fn when_both_fall_the_later_one_wins() {
    for (times, outcome) in [
        ([20, 10], Outcome::WonBy(Home)),
        ([10, 20], Outcome::WonBy(Away)),
        ([10, 10], Outcome::Draw),
    ] {
        let mut match_state = begun();
        Side::BOTH
            .into_iter()
            .zip(times)
            .for_each(|(side, at)| match_state.play(side, step(at, Event::Resign)).unwrap());
        assert_eq!(match_state.outcome(), Some(outcome));
    }
}

#[test]
fn a_stronger_bot_wins_a_duel_and_one_with_no_move_loses() {
    let levels = [Level::new(7).unwrap(), Level::new(1).unwrap()];
    assert_eq!(
        duel(1, Home, 500, |side, state| Ok::<_, ()>(
            levels[side as usize].choose(state)
        ))
        .unwrap()
        .0,
        Outcome::WonBy(Home)
    );
    assert_eq!(
        duel(1, Home, 500, |_, _| Ok::<_, ()>(Vec::new()))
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

/// One machine in a simulated match: its end of the link, its clock, and what is on the way to it.
struct Machine {
    peer: Peer,
    round: u32,
    time: Millis,
    incoming: VecDeque<(Millis, String)>,
}

impl Machine {
    /// A few good pieces, which may attack, and then careless ones, so that both sides fall at about the same time.
    fn play(&mut self, rng: &mut SeededRng, careful_pieces: u32) {
        let match_state = self.peer.match_state();
        if !match_state.is_live(Home) {
            let wants_round = match_state.round() == 0
                || (match_state.round() == 1 && match_state.outcome().is_some());
            if wants_round && !match_state.is_ready(Home) {
                self.peer.play(Home, MatchMove::Ready).unwrap();
            }
            return;
        }
        self.time =
            if std::mem::replace(&mut self.round, match_state.round()) == match_state.round() {
                self.time + 50
            } else {
                0
            };
        self.time = self.time.max(match_state.board(Home).latest().time);
        while let Some(due) = self.peer.match_state().due_by(Home, self.time) {
            self.peer.play(Home, MatchMove::Step(due)).unwrap();
        }
        let state = self.peer.match_state().board(Home).state().clone();
        let events = match rng.below(3) {
            _ if state.status() != Status::Playing => Vec::new(),
            0 if state.pieces() < careful_pieces => {
                let moves = search(
                    &Position::of(&state).with_previews(1),
                    &Weights::ATTACK,
                    Budget::positions(200),
                )
                .moves;
                moves
                    .first()
                    .and_then(|best| best.events(&state))
                    .unwrap_or_default()
            }
            0 => vec![Event::Drop],
            _ => Vec::new(),
        };
        events
            .into_iter()
            .for_each(|event| self.peer.play(Home, step(self.time, event)).unwrap());
    }
}

/// Two rounds over a link with 200 ms of delay, jitter and one cut, at which the guest may crash too.
fn simulated_match(seed: u64) -> [Peer; 2] {
    let mut rng = SeededRng::new(seed);
    let mut machines = [Peer::new(seed), Peer::guest(seed)].map(|peer| Machine {
        peer,
        round: 0,
        time: 0,
        incoming: VecDeque::new(),
    });
    let (cut_at, careful_pieces) = (50 * (1 + rng.below(80)) as Millis, rng.pick(&[0, 0, 25]));
    for now in (0..200_000).step_by(50) {
        if now == 0 || now == cut_at {
            if now > 0 && rng.below(2) == 0 {
                machines[1].peer = Peer::guest(seed);
            }
            for machine in &mut machines {
                machine.incoming.clear();
                machine.peer.disconnected();
                machine.peer.connected();
            }
        }
        for (here, there) in [(0, 1), (1, 0)] {
            let machine = &mut machines[here];
            while machine.incoming.front().is_some_and(|&(at, _)| at <= now) {
                let (_, line) = machine.incoming.pop_front().unwrap();
                assert!(line.len() <= LONGEST_MESSAGE);
                machine
                    .peer
                    .receive(Message::from_line(line.as_bytes()).unwrap())
                    .unwrap();
            }
            if machine.peer.is_in_step() {
                machine.play(&mut rng, careful_pieces);
            }
            for message in machine.peer.take_outbox() {
                machines[there]
                    .incoming
                    .push_back((now + 200 + rng.below(100) as Millis, message.to_line()));
            }
        }
        if machines.iter().all(|machine| {
            machine.peer.match_state().round() == 2
                && machine.peer.match_state().outcome().is_some()
        }) {
            return machines.map(|machine| machine.peer);
        }
    }
    panic!("match {seed} did not end");
}

#[test]
fn a_thousand_matches_on_a_bad_link_end_the_same_on_both_machines() {
    let (mut both_fell, mut attacks) = (0, 0);
    for seed in 0..1_000 {
        let [host, guest] = simulated_match(seed);
        let (host, guest) = (host.match_state(), guest.match_state());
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
        both_fell += u32::from(
            Side::BOTH
                .iter()
                .all(|&side| host.board(side).state().status() == Status::Lost),
        );
        attacks += host
            .board(Home)
            .events()
            .iter()
            .filter(|step| matches!(step.event, Event::Attack(_)))
            .count();
    }
    assert!(
        both_fell > 50 && attacks > 50,
        "too tame: {both_fell} close finishes, {attacks} attacks"
    );
}
