//! A round that is played again gets the attacks that really came.

use super::sloppy_game;
use crate::cancel::CancelToken;
use crate::coach::exercise::Exercise;
use crate::coach::moment::is_outside_event;
use crate::game::Event::{self, Arrive, Attack, Drop};
use crate::game::tests::setup;
use crate::game::{Cell, GameState, Mode, RuleSet, Space, Status};
use crate::timing::{History, TimedEvent};

/// Plays each piece's keys, with whatever attacks come before it.
fn play(real: &History, first: usize, keys: impl Iterator<Item = Vec<Event>>) -> GameState {
    let (exercise, mut history) = Exercise::from_round(real, first);
    for (piece, keys) in keys.enumerate() {
        let due = exercise
            .attacks
            .iter()
            .filter(|attack| attack.piece == piece);
        for event in due.map(|attack| attack.event).chain(keys) {
            history.push(TimedEvent::new(history.latest().time, event));
        }
    }
    history.state().clone()
}

#[test]
fn the_same_keys_give_the_same_board_from_any_piece() {
    for rule_set in [None, Some(RuleSet::TETRIO)] {
        let real = sloppy_game(Mode::Versus, rule_set, 3, 60);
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
fn round(seed: u64) -> History {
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
    History::from_events(GameState::new(&setup), &timed.collect::<Vec<_>>())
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
fn the_coach_outlasts_a_round_that_was_lost() {
    let real = round(1);
    let (exercise, _) = Exercise::from_round(&real, 0);
    let coach = exercise.clone().played_by_coach(&CancelToken::new());
    assert_eq!(real.state().status(), Status::Lost);
    assert_eq!(exercise.verdict(&coach), Some(Ok(())));
    assert!(coach.pieces() >= real.pieces());
}

#[test]
fn attacks_keep_their_real_times() {
    let (exercise, _) = Exercise::from_round(&round(1), 0);
    let is_attack = |event| matches!(event, Attack(_) | Event::AimedAttack { .. });
    let attacks = exercise.attacks.iter().filter(|one| is_attack(one.event));
    let times: Vec<_> = attacks.map(|attack| attack.at).collect();
    assert_eq!(times, [1_000, 3_000]);
}

#[test]
fn an_attack_that_was_still_on_its_way_at_the_end_arrives() {
    let mut setup = setup(Mode::Versus, "", "IIIIIIII");
    setup.custom.rule_set = Some(RuleSet::TETRIO);
    let events = [Drop, Attack(2)].map(|event| TimedEvent::new(100, event));
    let real = History::from_events(GameState::new(&setup), &events);
    let end = play(&real, 0, std::iter::repeat_n(vec![Drop], 7));
    assert_eq!(end.attack_rows_risen(), 2);
}
