//! Blitz by example: its levels, gravity and points.

use super::{play, setup, stack};
use crate::game::Event::{Anticlockwise, Down, Drop, Left};
use crate::game::levels::LevelProgress;
use crate::game::{GameState, Mode};

#[test]
fn each_level_takes_more_lines_and_spare_ones_carry_over() {
    let length = Mode::Blitz.rules().level_length;
    let level_after = |lines| LevelProgress::new(1).after(lines, length).number;
    // The levels take 3, 5, 7, 9, 11, 13, 15, 17, 19, 21 and 24 lines.
    for (level, lines) in (2..).zip([3, 8, 15, 24, 35, 48, 63, 80, 99, 120, 144]) {
        assert_eq!(
            [level_after(lines - 1), level_after(lines)],
            [level - 1, level]
        );
    }
}

#[test]
fn gravity_starts_at_a_row_a_second_and_never_reaches_zero() {
    let rules = Mode::Blitz.rules();
    let intervals = [1, 2, 5, 9, 14, 200].map(|level| rules.tick_interval(level).unwrap());
    assert_eq!(intervals, [1000, 643, 150, 15, 1, 1]);
    assert_eq!(rules.time_goal(), Some(120_000));
}

#[test]
fn clears_are_paid_at_the_level_that_they_reach_and_drops_at_any() {
    let mut game = setup(Mode::Blitz, &stack(".GGGGGGGGG", 8), "II");
    game.level = 2;
    let quad = [Anticlockwise, Left, Left, Left, Left, Down, Drop];
    // The upright I is 19 rows above the floor: 1 of soft drop, and 18 of hard drop.
    let drops = 1 + 2 * 18;
    let first = play(GameState::new(&game), &quad);
    assert_eq!((first.score(), first.level()), (2 * 800 + drops, 2));

    let second = play(first.clone(), &quad);
    let back_to_back_perfect_clear = 3 * (1200 + 50 + 3500);
    assert_eq!(
        second.score() - first.score(),
        back_to_back_perfect_clear + drops
    );
    assert_eq!(second.level(), 3);
}
