//! What a front end gets from the public `GameSession`, with no knowledge of the rules.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetroid::Event::{Anticlockwise, Clockwise, Down, Drop, Flip, Hold, Left, Pause, Right};
use tetroid::{
    Board, Event, GameSession, GameState, Handling, HandlingTime, Mode, Setup, Status, Tetromino,
    best_placement, update,
};

const KEYS: &[Event] = &[
    Left,
    Right,
    Clockwise,
    Anticlockwise,
    Flip,
    Down,
    Drop,
    Hold,
    Pause,
];
/// Those that end if they are left alone.
const MODES: &[Mode] = &[
    Mode::Marathon,
    Mode::Classic,
    Mode::Ultra,
    Mode::Survival,
    Mode::Master,
    Mode::Blitz,
];

/// A game that starts with an O, at time 0.
fn started(mode: Mode) -> GameSession {
    let mut setup = Setup::new(mode, 1);
    setup.queue = vec![Tetromino::O];
    let mut session = GameSession::new(GameState::new(&setup));
    session.start(0);
    session
}

fn tap(session: &mut GameSession, key: Event, now: u64) {
    session.key_down(key, now);
    session.key_up(key, now);
}

fn column_at(session: &mut GameSession, now: u64) -> i32 {
    session.advance(now);
    let cells = session.state().active_piece().unwrap().cells();
    cells.iter().map(|cell| cell.x).min().unwrap()
}

#[test]
fn a_held_key_repeats_as_the_handling_says() {
    let mut session = started(Mode::Marathon);
    session.key_down(Left, 0);
    let columns = [149, 150, 183].map(|now| column_at(&mut session, now));
    assert_eq!(columns, [3, 2, 1]);
    session.key_up(Left, 190);
    assert_eq!(column_at(&mut session, 999), 1);

    let mut handling = Handling::default();
    handling.das = HandlingTime::millis(80);
    handling.arr = HandlingTime::millis(0);
    session.set_handling(handling);
    session.key_down(Right, 1_000);
    let columns = [1_079, 1_080].map(|now| column_at(&mut session, now));
    assert_eq!(columns, [2, Board::WIDTH - 2]);
}

#[test]
fn moves_put_off_a_lock_only_fifteen_times() {
    let mut session = started(Mode::Master);
    let mut moves = 0;
    while session.state().pieces() == 0 && moves < 99 {
        moves += 1;
        tap(&mut session, [Left, Right][moves % 2], 100 * moves as u64);
    }
    assert_eq!(moves, 16, "the sixteenth locks the piece at once");
}

#[test]
fn a_time_goal_wins_the_game_and_stops_its_clock() {
    let mut session = started(Mode::Ultra);
    let goal = session.state().rules().time_goal().unwrap();
    for now in (0..goal).step_by(2_000) {
        session.advance(now);
        let placement = best_placement(session.state(), 500).unwrap();
        for event in placement.events(session.state()).unwrap() {
            session.apply(event, now);
        }
    }
    session.advance(goal - 1);
    assert_eq!(session.state().status(), Status::Playing);
    session.advance(goal + 5_000);
    assert_eq!(session.state().status(), Status::Won);
    assert_eq!(session.time(goal + 5_000), goal);
    assert_eq!(session.deadline(), None);
}

#[test]
fn garbage_rises_by_itself_in_survival_and_after_an_attack_in_versus() {
    let garbage = |session: &GameSession| session.state().board().to_string().matches('G').count();
    let mut survival = started(Mode::Survival);
    survival.advance(7_999);
    assert_eq!(garbage(&survival), 0);
    survival.advance(8_000);
    assert_eq!(garbage(&survival), 9);

    let mut versus = started(Mode::Versus);
    versus.apply(Event::Attack(2), 10);
    tap(&mut versus, Drop, 20);
    assert_eq!(garbage(&versus), 18);
}

#[test]
fn the_pause_key_stops_time_and_all_other_keys() {
    let mut session = started(Mode::Marathon);
    let before = session.state().clone();
    tap(&mut session, Pause, 100);
    tap(&mut session, Drop, 200);
    assert!(session.is_paused());
    assert_eq!((session.deadline(), session.state()), (None, &before));

    tap(&mut session, Pause, 5_000);
    assert_eq!(session.time(5_000), 100);
    assert_eq!(session.deadline(), Some(5_200));
}

#[test]
fn a_game_that_was_paused_without_a_session_runs_in_one() {
    let paused = update(GameState::new(&Setup::new(Mode::Marathon, 1)), Pause);
    let mut session = GameSession::new(paused);
    session.start(0);
    tap(&mut session, Drop, 1);
    assert_eq!(session.state().pieces(), 1);
}

#[test]
fn a_landing_says_what_to_animate() {
    let mut setup = Setup::new(Mode::Marathon, 1);
    setup.board = "GGGG..GGGG/GGGG..GGG./GGGGGGGGG.".parse().unwrap();
    setup.queue = vec![Tetromino::O];
    let landing = update(GameState::new(&setup), Drop).last_landing().unwrap();
    assert_eq!(landing.fell, 18);
    assert_eq!(landing.cleared_rows().collect::<Vec<_>>(), [2]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_is_the_same_however_often_it_is_woken(
        mode in prop::sample::select(MODES),
        keys in prop::collection::vec(
            (0..400_u64, prop::sample::select(KEYS), any::<bool>()),
            0..99,
        ),
    ) {
        let play = |frame: usize| {
            let mut session = started(mode);
            let mut now = 0;
            for &(wait, key, is_down) in &keys {
                for frame_time in (now..now + wait).step_by(frame) {
                    session.advance(frame_time);
                }
                now += wait;
                if is_down {
                    session.key_down(key, now);
                } else {
                    session.key_up(key, now);
                }
            }
            session.advance(now);
            (session.state().clone(), session.deadline())
        };
        prop_assert_eq!(play(7), play(usize::MAX));
    }

    #[test]
    fn whatever_the_times_the_deadline_ends_up_in_the_future(
        mode in prop::sample::select(MODES),
        calls in prop::collection::vec(
            (prop_oneof![8 => 0..3_000_u64, 1 => any::<u64>()], prop::sample::select(KEYS), 0..4),
            0..40,
        ),
    ) {
        let mut session = started(mode);
        for (now, key, call) in calls {
            match call {
                0 => session.key_down(key, now),
                1 => session.key_up(key, now),
                2 => session.apply(key, now),
                _ => session.start(now),
            }
            session.advance(3_000);
            prop_assert!(session.deadline().is_none_or(|due| due > 3_000));
        }
    }
}
