//! The figures of short games whose every move is known.

use super::Figures;
use crate::game::tests::{setup, stack};
use crate::game::{Event, GameState, Mode};
use crate::timing::{History, TimedEvent};

#[test]
fn figures_follow_the_game_through_a_rewind() {
    let start = GameState::new(&setup(Mode::Versus, "GGGG..GGGG/GGGG..GGGG", "OO"));
    let events = [
        (1_000, Event::Drop),
        (1_500, Event::Left),
        (2_000, Event::Drop),
    ];
    let mut history =
        History::from_events(start, &events.map(|(at, event)| TimedEvent::new(at, event)));
    let figures = history.figures();
    assert_eq!((figures.garbage_taken, figures.garbage_dug), (2, 2));
    assert_eq!(figures.pieces_per_row_dug(), Some(0.5));
    assert_eq!(
        (figures.plain_clears, figures.perfect_clears),
        ([0, 1, 0, 0], 1)
    );
    assert_eq!(figures.totals.pieces_per_second(), 1.0);
    assert_eq!(figures.attack_per_minute(), 300.0);
    assert_eq!(history.line_times(), [1_000, 1_000]);

    history.truncate(0);
    assert_eq!(history.figures().plain_clears, [0; 4]);
    assert_eq!(history.figures().pieces_per_row_dug(), None);
    assert!(history.line_times().is_empty());
}

#[test]
fn league_figures_count_what_came_was_cancelled_and_was_dug() {
    // Two quads that dig five rows, and then the first two pieces of the midgame.
    let board = ["OOOOOOOOO."; 4].join("/") + "/" + &["GGGGGGGGG."; 5].join("/");
    let mut history = History::new(GameState::new(&setup(Mode::Versus, &board, "IITI")));
    let into_well = [&[Event::Clockwise][..], &[Event::Right; 4], &[Event::Drop]].concat();
    let moves = [
        &[Event::Attack(12)][..],
        &into_well,
        &into_well,
        &[Event::Drop],
        &[Event::Drop],
    ];
    for (second, events) in (0..).zip(moves) {
        for &event in events {
            history.push(TimedEvent::new(2_000 * second, event));
        }
    }
    let figures = *history.figures();
    assert_eq!(
        (
            figures.garbage_received,
            figures.garbage_cancelled,
            figures.garbage_dug
        ),
        (12, 9, 5)
    );
    assert_eq!(
        (
            figures.attack,
            figures.largest_spike,
            figures.longest_back_to_back
        ),
        (9, 0, 1)
    );
    assert_eq!(figures.versus_score(), 100.0 * 14.0 / 8.0);
    assert_eq!(
        (figures.t_efficiency(), figures.i_efficiency()),
        (Some(0.0), Some(2.0 / 3.0))
    );
    assert_eq!(figures.opener.attack_per_minute(), Some(135.0));
    assert_eq!(figures.midgame().pieces_per_second(), Some(0.5));

    let mut twice = figures;
    twice.add(figures);
    assert_eq!((twice.garbage_received, twice.largest_spike), (24, 0));
    assert_eq!(twice.opener.attack_per_minute(), Some(135.0));
}

/// The figures after each move is played at its time, on a board that is drawn from the top down.
fn figures_after(board: &str, queue: &str, moves: &[(u64, &[Event])]) -> Figures {
    let mut history = History::new(GameState::new(&setup(Mode::Versus, board, queue)));
    for &(at, events) in moves {
        for &event in events {
            history.push(TimedEvent::new(at, event));
        }
    }
    *history.figures()
}

#[test]
fn a_spike_is_the_rows_sent_with_no_pause_of_a_second() {
    let board = stack("OOOOO.OOOO", 9);
    let quad = &[Event::Clockwise, Event::Drop][..];
    let spike = |waiting, second_at| {
        let moves = [
            (0, &[Event::Attack(waiting)][..]),
            (500, quad),
            (second_at, quad),
        ];
        figures_after(&board, "II", &moves).largest_spike
    };
    assert_eq!(spike(0, 1_499), 4 + 5);
    assert_eq!(spike(0, 1_500), 5, "a slow combo is not one spike");
    assert_eq!(spike(3, 1_499), 1 + 5, "cancelled rows are not sent");
}

#[test]
fn efficiency_leaves_out_mini_singles_and_perfect_clears() {
    let fall = [Event::Down; 22];
    let mini = [
        &[Event::Left; 3][..],
        &fall,
        &[Event::Clockwise, Event::Drop],
    ]
    .concat();
    let figures = figures_after(".OOOOOOOOO", "T", &[(500, &mini)]);
    assert_eq!((figures.t_spins, figures.t_efficiency()), (1, Some(0.0)));

    let double = [
        &[Event::Clockwise][..],
        &fall,
        &[Event::Clockwise, Event::Drop],
    ]
    .concat();
    let figures = figures_after("OOOO....../OOO...OOOO/OOOO.OOOOO", "T", &[(500, &double)]);
    assert_eq!(figures.t_efficiency(), Some(1.0));

    let quad = [(500, &[Event::Clockwise, Event::Drop][..])];
    let figures = figures_after(&stack("OOOOO.OOOO", 4), "I", &quad);
    assert_eq!(
        (figures.perfect_clears, figures.i_efficiency()),
        (1, Some(0.0))
    );
}

#[test]
fn rows_that_met_in_flight_are_received_and_cancelled() {
    let events = [Event::CancelInFlight(3), Event::Attack(2), Event::Drop];
    let figures = figures_after("", "OO", &[(500, &events)]);
    assert_eq!(
        (figures.garbage_received, figures.garbage_cancelled),
        (5, 3)
    );
}

#[cfg(feature = "terminal")]
#[test]
fn two_boards_show_the_rows_that_met_in_flight_without_a_record_of_it() {
    let send_four_then = |events: &[Event]| {
        let moves = [(500, &[Event::Clockwise, Event::Drop][..]), (900, events)];
        figures_after(&stack("OOOOO.OOOO", 5), "IO", &moves)
    };
    let got_one = send_four_then(&[Event::Attack(1)]);
    assert_eq!(got_one.unrecorded_rows_cancelled_in_flight(&got_one), 3);
    // The last attack of a round may never arrive, but it met nothing.
    let got_all = send_four_then(&[Event::Attack(4)]);
    assert_eq!(got_one.unrecorded_rows_cancelled_in_flight(&got_all), 0);
}
