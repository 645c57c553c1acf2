//! Matches under TETR.IO's rules.

use super::*;
use crate::cancel::CancelToken;
use crate::engine::Placement;
use crate::game::tests::{play, setup};
use crate::game::{Event, Millis, Mode, RuleSet, RuleSetName, Setup};
use crate::timing::{GameSession, History, TimedEvent, earliest};

#[test]
fn a_surge_goes_as_three_attacks() {
    let mut setup = setup(Mode::Versus, "GGG....GGG/.GGGGGGGGG", "I");
    setup.custom.rule_set = Some(RuleSet::TETRIO);
    setup.streak.chain = 9;
    let state = play(GameState::new(&setup), &[Event::Drop]);
    let attacks: Vec<_> = attacks_since(0, &state).collect();
    assert_eq!(attacks, [3, 3, 2]);
}

/// Has a side play good moves at time 0 until it sends garbage, and returns the rows.
fn attack(match_state: &mut Match, side: Side) -> u32 {
    loop {
        let state = match_state.board(side).state();
        let best = Level::new(5).unwrap().choose(state, &CancelToken::new())[0];
        for event in best.events(state).unwrap() {
            play_at_start(match_state, side, event);
        }
        let sent = match_state.board(side).state().last_landing().unwrap().sent;
        if sent > 0 {
            return sent;
        }
    }
}

fn play_at_start(match_state: &mut Match, side: Side, event: Event) {
    let played = MatchMove::Event(TimedEvent::new(0, event));
    match_state.play(side, played).unwrap();
}

/// Has a side receive all its attacks, and returns the rows waiting and those cancelled in flight.
fn take_garbage(match_state: &mut Match, side: Side) -> [u32; 2] {
    while let Some(event) = match_state.incoming(side) {
        play_at_start(match_state, side, event);
    }
    let state = match_state.board(side).state();
    [state.waiting_garbage(), state.rows_cancelled_in_flight()]
}

#[test]
fn attacks_that_cross_cancel_each_other_only_under_these_rules() {
    for rules in [RuleSetName::Tetrio, RuleSetName::Standard] {
        let mut match_state = Match::new(1, rules);
        for side in Side::BOTH {
            match_state.play(side, MatchMove::Ready).unwrap();
        }
        // Both play the same moves, and then Home attacks once more.
        let [first, _] = Side::BOTH.map(|side| attack(&mut match_state, side));
        let second = attack(&mut match_state, Side::Home);
        let taken = Side::BOTH.map(|side| take_garbage(&mut match_state, side));
        if rules == RuleSetName::Standard {
            assert_eq!(taken, [[first, 0], [first + second, 0]]);
            continue;
        }
        assert_eq!(taken, [[0, first], [second, first]]);

        // An answer to an attack that has been received crosses nothing.
        let answer = attack(&mut match_state, Side::Away);
        assert_eq!(take_garbage(&mut match_state, Side::Home), [answer, first]);
    }
}

#[test]
fn two_bots_play_a_round_to_its_end_and_every_piece_goes_where_it_was_aimed() {
    let mut peer = Peer::new(1, RuleSetName::Tetrio);
    for side in Side::BOTH {
        peer.play(side, MatchMove::Ready).unwrap();
    }
    let levels = [7, 5].map(|number| Level::new(number).unwrap());
    let mut planners = levels.map(|level| InputPlanner::new(level.pace()));
    let mut sessions =
        levels.map(|_| GameSession::new(GameState::new(&peer.match_state().setup())));
    let mut targets = [None, None];
    let mut now = 0;
    let mut steps = 0;
    while peer.match_state().outcome().is_none() {
        steps += 1;
        assert!(steps < 100_000);
        for side in [Side::Home, Side::Away, Side::Home] {
            let index = side as usize;
            let session = &mut sessions[index];
            session.start(now);
            planners[index].play(session, now);
            if planners[index].needs_target(session) {
                let state = session.state();
                if let (Some(landing), Some(target)) = (state.last_landing(), targets[index]) {
                    assert!(Placement::from(landing).is_same_as(target), "at {now}");
                }
                let moves = levels[index].choose(state, &CancelToken::new());
                targets[index] = moves.first().copied();
                planners[index].aim(&moves, session, now);
            }
            peer.exchange(side, session, now);
        }
        let deadlines = sessions
            .iter()
            .zip(&planners)
            .flat_map(|(session, planner)| [session.deadline(), planner.deadline(session)]);
        now = earliest(deadlines).unwrap_or(now);
    }
    assert_eq!(
        peer.match_state().outcome(),
        Some(Outcome::WonBy(Side::Home))
    );
    let events = peer.match_state().board(Side::Away).events();
    assert!(events.iter().any(|timed| timed.event == Event::Arrive));
    // A board whose move the match refuses is made to resign.
    assert!(events.iter().all(|timed| timed.event != Event::Resign));
}

#[test]
fn a_slow_partner_still_reaches_its_targets_once_gravity_has_grown() {
    const THINKING: Millis = 50;
    let partner = Partner::from_rank(Rank::D);
    for seconds in [0, 145, 200, 400] {
        let start = GameState::new(&Setup::new(Mode::Versus, 3).under(RuleSetName::Tetrio));
        let history = History::from_events(start, &[TimedEvent::new(seconds * 1000, Event::Hold)]);
        let mut session = GameSession::continuing(history, 0);
        session.start(0);
        let mut planner = InputPlanner::new(partner.pace());
        let mut now = 0;
        for piece in 0..12 {
            let moves = partner.choose(session.state(), &CancelToken::new());
            now += THINKING;
            session.advance(now);
            planner.aim(&moves, &session, now);
            while session.state().pieces() == piece {
                now = earliest([session.deadline(), planner.deadline(&session)]).unwrap();
                planner.play(&mut session, now);
            }
            let placed = Placement::from(session.state().last_landing().unwrap());
            assert!(placed.is_same_as(moves[0]), "piece {piece}, {seconds} s in");
        }
    }
}

#[test]
fn garbage_rises_in_a_duel_though_it_has_no_clock() {
    let levels = [7, 3].map(|number| Level::new(number).unwrap());
    let choose = |side: Side, state: &GameState| {
        Ok::<_, ()>(levels[side as usize].choose(state, &CancelToken::new()))
    };
    let (outcome, [_, away]) = duel::duel(RuleSetName::Tetrio, 1, Side::Home, 500, choose).unwrap();
    assert_eq!(away.rules().rule_set, RuleSetName::Tetrio);
    assert!(away.attack_rows_risen() > 0);
    assert_eq!(outcome, Outcome::WonBy(Side::Home));
}
