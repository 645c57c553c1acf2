//! The timers, the clock and the history, by example and by property.

use proptest::prelude::*;

use super::*;
use crate::game::Event::{self, Clockwise, Down, Drop, Left, Lock, Right, Tick};
use crate::game::tests::{any_event, any_mode, seeded, setup};
use crate::game::{Custom, GameState, LockResets, Mode, Setup, Status};

/// Plays keys at their times, and every timer that is due, up to `end`.
pub fn timeline(setup: &Setup, keys: &[(Millis, Event)], end: Millis) -> History {
    let mut session = GameSession::new(GameState::new(setup));
    session.start(0);
    for &(at, key) in keys {
        session.apply(key, at);
    }
    session.advance(end);
    History::clone(session.history())
}

fn times_of(event: Event, history: &History) -> Vec<Millis> {
    history
        .events()
        .iter()
        .filter(|timed| timed.event == event)
        .map(|timed| timed.at)
        .collect()
}

/// An O on the floor at time 0, then a move every 100 ms.
fn shuffling(moves: u64) -> Vec<(Millis, Event)> {
    let shuffle = (1..=moves).map(|number| (100 * number, [Left, Right][number as usize % 2]));
    [(0, Down); 19].into_iter().chain(shuffle).collect()
}

#[test]
fn keys_neither_hurry_nor_starve_the_ticks() {
    let mashing: Vec<_> = (1..200)
        .map(|number| (7 * number, [Left, Clockwise, Right][number as usize % 3]))
        .collect();
    for keys in [&[][..], &mashing] {
        assert_eq!(
            times_of(Tick, &timeline(&Setup::new(Mode::Marathon, 1), keys, 1_500)),
            [300, 600, 900, 1_200, 1_500]
        );
    }
}

#[test]
fn classic_ticks_at_once_and_goes_on_ticking_at_rest() {
    let history = timeline(&setup(Mode::Classic, "", "O"), &[], 18 * 300);
    assert_eq!(
        (times_of(Tick, &history)[..2].to_vec(), history.pieces()),
        (vec![0, 300], 1)
    );
}

#[test]
fn a_move_restarts_the_lock_delay_fifteen_times() {
    let first_lock =
        |setup: &Setup, moves| times_of(Lock, &timeline(setup, &shuffling(moves), 9_000))[0];
    let standard = setup(Mode::Marathon, "", "O");
    assert_eq!(
        [0, 1, 15, 16, 40].map(|moves| first_lock(&standard, moves)),
        [500, 600, 2_000, 1_600, 1_600]
    );
    let custom = |resets| Setup {
        custom: Custom {
            lock_resets: Some(resets),
            ..Custom::default()
        },
        ..standard.clone()
    };
    assert_eq!(first_lock(&custom(LockResets::Unlimited), 40), 4_500);
    assert_eq!(
        [0, 1].map(|moves| first_lock(&custom(LockResets::AtMost(0)), moves)),
        [500, 100]
    );
}

#[test]
fn a_new_lowest_row_renews_the_restarts() {
    let mut keys = shuffling(14);
    keys.extend([
        (1_500, Right),
        (1_500, Right),
        (1_500, Down),
        (1_600, Right),
        (1_700, Left),
    ]);
    let history = timeline(&setup(Mode::Marathon, "GGGGG.....", "O"), &keys[1..], 3_000);
    assert_eq!(times_of(Lock, &history), [2_200]);
}

#[test]
fn a_resting_piece_needs_no_ticks() {
    let history = timeline(
        &Setup {
            level: 40,
            ..setup(Mode::Marathon, "", "O")
        },
        &[],
        500,
    );
    assert_eq!(history.latest().due(), Some(TimedEvent::new(519, Lock)));
    assert_eq!(
        TimedGame::new(GameState::new(&Setup::new(Mode::Practice, 1))).due(),
        None
    );
}

#[test]
fn a_time_goal_wins_on_the_millisecond_and_garbage_rises_ever_faster() {
    let timed = Setup {
        custom: Custom {
            seconds: Some(2),
            ..Custom::default()
        },
        ..Setup::new(Mode::Ultra, 1)
    };
    let history = timeline(&timed, &[], 5_000);
    assert_eq!(
        (history.state().status(), history.latest().time),
        (Status::Won, 2_000)
    );
    assert_eq!(
        times_of(
            Event::Rise,
            &timeline(&Setup::new(Mode::Survival, 1), &[], 23_000)
        ),
        [8_000, 15_600, 22_820]
    );
}

#[test]
fn a_clock_stands_still_in_a_pause_and_before_a_countdown_ends() {
    let mut clock = Clock::stopped_at(0);
    clock.start(10, 90);
    assert_eq!(
        (clock.time(50), clock.count(50), clock.when(30)),
        (
            0,
            Some(clock::Count {
                number: 2,
                ends: 70
            }),
            Some(130)
        )
    );
    clock.stop(160);
    assert_eq!((clock.time(999), clock.when(70)), (60, None));
    clock.start(1_000, 0);
    assert_eq!(clock.when(70), Some(1_010));
}

#[test]
fn a_history_knows_its_perfect_clears_until_they_are_rewound() {
    let setup = setup(Mode::Marathon, "GGG....GGG/GGG....GGG", "IIO");
    let mut history = timeline(&setup, &[(0, Drop), (1, Drop), (2, Drop)], 2);
    let found = [0..1, 0..2, 1..9, 2..9].map(|pieces| history.has_perfect_clear(pieces));
    assert_eq!(found, [false, true, true, false]);

    history.truncate(1);
    assert!(!history.has_perfect_clear(0..9));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_moment_of_a_history_is_the_fold_of_its_events(
        mode in any_mode(),
        events in prop::collection::vec(any_event(), 0..1500),
        cut: usize,
    ) {
        let setup = Setup::new(mode, 1);
        // With every drop, the game would be over before its first checkpoint.
        let mut keys: Vec<_> = (0..).zip(events).collect();
        keys.retain(|&(at, event)| event != Drop || at % 9 == 0);
        let mut history = timeline(&setup, &keys, 1_500);
        let count = cut % (history.events().len() + 1);
        let afresh = History::from_events(GameState::new(&setup), &history.events()[..count]);
        prop_assert_eq!(&history.after(count), afresh.latest());

        history.truncate(count);
        prop_assert_eq!(history.latest(), afresh.latest());
        prop_assert_eq!(history.pieces(), afresh.pieces());
        prop_assert_eq!(history.after(count / 2), afresh.after(count / 2));
    }
}
