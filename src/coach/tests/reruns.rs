//! A round that is played again gets the attacks that really came.

use std::sync::Arc;

use super::sloppy_game;
use crate::cancel::CancelToken;
use crate::coach::moment::is_outside_event;
use crate::coach::rerun::{Pace, Rerun};
use crate::game::Event::{self, Arrive, Attack, Drop};
use crate::game::tests::setup;
use crate::game::{Cell, GameState, Mode, RuleSet, Space, Status, update};
use crate::timing::{History, TimedEvent};

/// Plays each piece's keys, with whatever the rerun brings before it.
fn play(real: &Arc<History>, first: usize, keys: impl Iterator<Item = Vec<Event>>) -> GameState {
    let mut rerun = Rerun::new(Arc::clone(real), first, "you".into());
    let mut state = History::of(real.after(0).state, rerun.opening_events())
        .state()
        .clone();
    for keys in keys {
        while let Some(event) = rerun.take_due(&state, 0) {
            state = update(state, event);
        }
        state = keys.into_iter().fold(state, update);
    }
    state
}

#[test]
fn the_same_keys_give_the_same_board_from_any_piece() {
    for rule_set in [None, Some(RuleSet::TETRIO)] {
        let real = Arc::new(sloppy_game(Mode::Versus, rule_set, 3, 60));
        assert!(real.state().attack_rows_risen() > 4);
        let keys_of = |piece| {
            let events = real.events_of(piece).iter().map(|timed| timed.event);
            events.filter(|&event| !is_outside_event(event)).collect()
        };
        for first in 0..real.pieces() {
            let end = play(&real, first, (first..real.pieces()).map(keys_of));
            assert_eq!(end.board(), real.state().board(), "from {first}");
        }
    }
}

/// An attack that a triple could cancel, and then a second one. The player drops every piece.
fn round(seed: u64) -> Arc<History> {
    let mut setup = setup(
        Mode::Versus,
        &format!("G........./{}", ["GGGGG.GGGG"; 3].join("/")),
        "IOOOOOOOOOOO",
    );
    setup.seed = seed;
    setup.custom.rule_set = Some(RuleSet::TETRIO);
    let events = [
        Attack(1),
        Arrive,
        Attack(7),
        Arrive,
        Drop,
        Drop,
        Drop,
        Drop,
        Drop,
        Drop,
        Drop,
        Drop,
    ];
    let timed = (1..)
        .zip(events)
        .map(|(second, event)| TimedEvent::new(1_000 * second, event));
    Arc::new(History::of(
        GameState::new(&setup),
        &timed.collect::<Vec<_>>(),
    ))
}

#[test]
fn an_attack_can_be_cancelled_and_what_is_left_has_its_real_hole() {
    let bottom_hole =
        |state: &GameState| (0..10).find(|&x| !state.board().is_blocked(Cell { x, y: 0 }));
    for seed in 1..20 {
        let real = round(seed * 7_919);
        let keys = [vec![Event::Clockwise, Drop], vec![Drop]];
        let end = play(&real, 0, keys.into_iter());
        assert!(end.attack_rows_risen() < real.state().attack_rows_risen());
        assert!(end.attack_rows_risen() > 0);
        assert_eq!(bottom_hole(&end), bottom_hole(real.state()));
    }
}

#[test]
fn the_coach_outlasts_the_round_and_the_verdict_says_how_both_ended() {
    let real = round(1);
    let rerun = Rerun::new(Arc::clone(&real), 0, "you".into());
    let coach = rerun.played_by_coach(&CancelToken::new());
    assert_eq!(
        (real.state().status(), coach.state().status()),
        (Status::Lost, Status::Won)
    );
    assert_eq!(
        rerun.verdict(coach.state()),
        [
            format!("Survived, at height {}.", coach.state().board().height()),
            format!("In the match you topped out at piece {}.", real.pieces()),
        ]
    );
}

#[test]
fn at_the_real_pace_attacks_come_by_the_clock() {
    let real = round(1);
    let mut rerun = Rerun::new(Arc::clone(&real), 0, "you".into()).again(Pace::Real);
    let start = real.after(0).state;
    assert_eq!(
        (rerun.take_due(&start, 999), rerun.deadline(999)),
        (None, Some(1_000))
    );
    assert!(matches!(
        rerun.take_due(&start, 1_000),
        Some(Event::AimedAttack { rows: 1, .. })
    ));
    assert_eq!(
        (rerun.take_due(&start, 2_500), rerun.deadline(2_500)),
        (None, Some(3_000))
    );
}

#[test]
fn an_attack_that_was_still_on_its_way_at_the_end_arrives() {
    let mut setup = setup(Mode::Versus, "", "IIIIIIII");
    setup.custom.rule_set = Some(RuleSet::TETRIO);
    let events = [Drop, Attack(2)].map(|event| TimedEvent::new(100, event));
    let real = Arc::new(History::of(GameState::new(&setup), &events));
    let end = play(&real, 0, std::iter::repeat_n(vec![Drop], 7));
    assert_eq!((end.attack_rows_risen(), end.status()), (2, Status::Won));
}
