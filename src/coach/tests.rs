use std::collections::HashMap;

use super::drill::{Exercise, Goal, Kind};
use super::*;
use crate::engine::{Placement, placements};
use crate::game::Event::{self, Anticlockwise, Clockwise, Drop, Flip, Hold, Left, Right};
use crate::game::tests::{play, setup, stack, start};
use crate::game::{GameState, Mode, Setup, Tetromino, update};
use crate::timing::{History, KeyOrigin, TimedEvent};

fn landing(state: &GameState, events: &[Event]) -> Placement {
    play(state.clone(), events).last_landing().unwrap().into()
}

fn finesse(queue: &str, keys: &[(Event, KeyOrigin)]) -> Finesse {
    let steps: Vec<_> = keys
        .iter()
        .chain(&[(Drop, KeyOrigin::Press)])
        .map(|&(event, origin)| TimedEvent {
            at: 0,
            event,
            origin,
        })
        .collect();
    Finesse::of(&start("", queue), &steps).unwrap()
}

#[test]
fn finesse_on_an_empty_board_equals_an_exhaustive_search() {
    let presses: [&[Event]; 7] = [
        &[Left],
        &[Right],
        &[Left; 9],
        &[Right; 9],
        &[Clockwise],
        &[Anticlockwise],
        &[Flip],
    ];
    let mut places = 0;
    for kind in Tetromino::ALL {
        let start = start("", &kind.letter().to_string());
        let (mut fewest, mut sequences) = (HashMap::new(), vec![Vec::new()]);
        for length in 0..=4 {
            for events in &sequences {
                let events = [&events[..], &[Drop]].concat();
                fewest
                    .entry(landing(&start, &events).piece.footprint())
                    .or_insert((length, events));
            }
            sequences = sequences
                .iter()
                .flat_map(|events| presses.map(|press| [events, press].concat()))
                .collect();
        }
        for (length, events) in fewest.values() {
            let steps: Vec<_> = events
                .iter()
                .map(|&event| TimedEvent::new(0, event))
                .collect();
            assert_eq!(
                Finesse::of(&start, &steps).unwrap().fewest,
                *length,
                "{kind:?} by {events:?}"
            );
        }
        places += fewest.len();
    }
    assert_eq!(places, 9 + 3 * 17 + 3 * 34);
}

#[test]
fn a_held_key_is_one_press_and_doubt_favours_the_player() {
    let to_wall = |origin| {
        finesse(
            "T",
            &[(Left, KeyOrigin::Press), (Left, origin), (Left, origin)],
        )
    };
    assert_eq!(
        [KeyOrigin::Press, KeyOrigin::Held, KeyOrigin::Unsure]
            .map(|origin| to_wall(origin).presses),
        [3, 1, 1]
    );
    assert!(to_wall(KeyOrigin::Press).is_fault() && !to_wall(KeyOrigin::Unsure).is_fault());
    assert_eq!(
        finesse("T", &[(Left, KeyOrigin::Press), (Left, KeyOrigin::Unsure)]).presses,
        2
    );

    let after_hold = finesse(
        "TO",
        &[
            (Left, KeyOrigin::Press),
            (Hold, KeyOrigin::Press),
            (Right, KeyOrigin::Press),
        ],
    );
    assert_eq!(
        (after_hold.presses, after_hold.fewest, after_hold.keys),
        (1, 1, 4)
    );
}

#[test]
fn bad_moves_get_a_grade_and_a_true_reason() {
    let cases: [(Mode, &str, &str, &[Event], &str); 5] = [
        (
            Mode::Marathon,
            "GGG.G..GGG/GGG.GG.GGG",
            "IOJLSZT",
            &[Drop],
            "covers five holes",
        ),
        (
            Mode::Marathon,
            "GGGG....../GGG...GGGG/GGGG.GGGGG",
            "TOOOOOO",
            &[Right, Right, Right, Right, Drop],
            "a T-spin double was ready",
        ),
        (
            Mode::Marathon,
            &stack("GGGGGGGGG.", 14),
            "IIOOOOO",
            &[Drop],
            "a quad was ready",
        ),
        (
            Mode::Combo,
            "",
            "ISSSSSS",
            &[Clockwise, Drop],
            "ends the combo, when a clear was there",
        ),
        (
            Mode::Classic,
            "GGGG..GGGG/GGGG..GGGG",
            "O",
            &[Left, Drop],
            "covers two holes",
        ),
    ];
    for (mode, board, queue, events, reason) in cases {
        let state = GameState::new(&setup(mode, board, queue));
        let judgement = judge(&state, landing(&state, events));
        assert_eq!(judgement.reason.to_string(), reason);
        assert!(!judgement.grade.is_sound(), "{reason}");
        assert_eq!(judge(&state, judgement.best).grade, Grade::Best);
    }
}

#[test]
fn advice_in_classic_uses_no_hold_and_in_sprint_no_spins() {
    let classic = GameState::new(&setup(Mode::Classic, &stack("GGGGGGGGG.", 4), "SI"));
    assert_eq!(
        Hint::of(&classic).unwrap().placement.piece.kind(),
        Tetromino::S
    );
    let sprint = GameState::new(&setup(
        Mode::Sprint,
        "GGGGG...../GGG...GGGG/GGGG.GGGGG",
        "LJOSZIT",
    ));
    assert!(
        placements(&sprint)
            .into_iter()
            .step_by(6)
            .all(|played| !judge(&sprint, played).reason.to_string().contains("spin"))
    );
}

#[test]
fn hints_lead_to_a_perfect_clear_that_the_visible_pieces_allow() {
    let mut state = start("XXXXX____X/XXXXXX___X/XXXXXXX__X/XXXXXX___X", "TIOSZJL");
    let pieces = Hint::of(&state).unwrap().perfect_clear_in.unwrap();
    for _ in 0..pieces {
        state = Hint::of(&state).unwrap().placement.played(&state).unwrap();
    }
    assert_eq!((pieces, state.board().is_empty()), (3, true));
}

#[test]
fn a_review_is_the_same_in_any_order_and_its_blunders_become_exercises() {
    let history = History::of(
        GameState::new(&Setup::new(Mode::Marathon, 2)),
        &[TimedEvent::new(0, Drop); 12],
    );
    let forwards: Review = (0..history.pieces())
        .filter_map(|piece| Reviewed::of(&history, piece))
        .collect();
    assert_eq!(
        forwards,
        (0..history.pieces())
            .rev()
            .filter_map(|piece| Reviewed::of(&history, piece))
            .collect()
    );
    let notes = forwards.notes();
    assert!(notes.accuracy < 50.0 && forwards.costliest_habit().is_some());

    let moment = Moment::of(&history, notes.blunders[0] as usize - 1).unwrap();
    let exercise = Exercise::of_mistake(&moment).unwrap();
    assert_eq!(exercise.verdict(&exercise.solved().unwrap()), Some(Ok(())));
    assert!(
        exercise
            .verdict(&History::of(
                exercise.start.clone(),
                &[TimedEvent::new(0, Drop)]
            ))
            .unwrap()
            .is_err()
    );
}

#[test]
fn every_solution_played_through_update_meets_its_goal() {
    for (kind, seed, number) in [Kind::Finesse, Kind::Spins, Kind::Clears]
        .into_iter()
        .flat_map(|kind| (0..90).map(move |n| (kind, n / 45, n as u32 % 45)))
    {
        let exercise = Exercise::generate(kind, seed, number).unwrap();
        let end = exercise
            .solved()
            .unwrap()
            .events()
            .iter()
            .map(|step| step.event)
            .fold(exercise.start.clone(), update);
        let landing = end.last_landing().unwrap();
        match exercise.goal {
            Goal::Finesse(target) => {
                assert_eq!(landing.piece.footprint(), target.piece.footprint())
            }
            Goal::Clear { lines, spin } => {
                assert_eq!(
                    (landing.clear.lines, landing.clear.spin, landing.fell),
                    (lines, spin, 0)
                )
            }
            Goal::PerfectClear { pieces } => {
                assert_eq!(
                    (end.board().height(), pieces),
                    (0, (2 + number as usize / 3).min(6))
                )
            }
            Goal::Sound(_) => panic!("only games give these"),
        }
        assert_eq!(
            Exercise::generate(kind, seed, number).unwrap().start,
            exercise.start
        );
    }
}
