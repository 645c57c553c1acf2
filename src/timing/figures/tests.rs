//! The figures of short games whose every move is known.

use crate::game::tests::setup;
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
    let mut history = History::of(start, &events.map(|(at, event)| TimedEvent::new(at, event)));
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
    // Two quads that dig five rows, and then a piece that ends the opener and one more.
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
        (9, 9, 1)
    );
    assert_eq!(figures.versus_score(), 100.0 * 14.0 / 8.0);
    assert_eq!(
        (figures.t_efficiency(), figures.i_efficiency()),
        (Some(0.0), Some(2.0 / 3.0))
    );
    assert_eq!(figures.opener.attack_per_minute(), Some(90.0));
    assert_eq!(figures.midgame().pieces_per_second(), Some(0.5));

    let mut twice = figures;
    twice.add(figures);
    assert_eq!((twice.garbage_received, twice.largest_spike), (24, 9));
    assert_eq!(twice.opener.attack_per_minute(), Some(90.0));
}
