//! The rules by example. The submodules have property tests, and helpers for all layers' tests.

mod blitz;
mod properties;
mod support;
mod tetrio;

pub use support::{
    any_event, any_mode, any_rule_set, play, rough_board, seeded, setup, stack, start,
};

use super::Event::{
    Anticlockwise, Attack, Clockwise, Down, Drop, Flip, Hold, Left, Lock, Pause, Rise, Tick,
};
use super::*;

/// Moves a new I, upright, to the left wall.
const I_TO_LEFT_WALL: [Event; 5] = [Anticlockwise, Left, Left, Left, Left];

/// The active piece's cells as `(x, y)`, sorted.
fn cells(state: &GameState) -> [(i32, i32); 4] {
    state
        .active_piece()
        .unwrap()
        .footprint()
        .map(|cell| (cell.x, cell.y))
}

/// Lets the active piece fall until it rests, which neither locks it nor scores.
fn to_floor(state: GameState) -> GameState {
    play(state, &[Tick; 22])
}

#[test]
fn seeds_deal_the_same_pieces_and_holes_in_every_release() {
    let deal = |mode| -> String {
        let mut supply = GameState::new(&Setup::new(mode, 7)).piece_supply;
        (0..14)
            .map(|_| supply.deal())
            .map(|(kind, orientation)| format!("{}{} ", kind.letter(), orientation as u8))
            .collect()
    };
    insta::assert_snapshot!(
        [
            deal(Mode::Marathon),
            deal(Mode::Classic),
            GameState::new(&Setup::new(Mode::Dig, 7))
                .board()
                .to_string()
        ]
        .join("\n")
    );
}

#[test]
fn every_7_bag_holds_all_seven_and_the_chosen_pieces_come_first() {
    let pieces: Vec<_> = start("", "TTT").piece_supply.take(2 + 70).collect();
    assert_eq!(pieces[..2], [Tetromino::T; 2]);
    for bag in pieces[2..].chunks(7) {
        assert!(
            Tetromino::ALL.iter().all(|kind| bag.contains(kind)),
            "{bag:?}"
        );
    }
}

#[test]
fn a_piece_spawns_over_the_well_and_moves_down_if_it_can() {
    assert_eq!(cells(&start("", "O")), [(4, 19), (4, 20), (5, 19), (5, 20)]);
    assert_eq!(
        cells(&start(&stack("....G.....", 20), "I")),
        [(3, 20), (4, 20), (5, 20), (6, 20)]
    );
    assert_eq!(start(&stack("....G.....", 21), "I").status(), Status::Lost);
}

#[test]
fn a_piece_that_locks_wholly_over_the_well_loses() {
    let state = play(
        start(&stack("G..GGGG...", 20), "IO"),
        &[Left, Left, Left, Drop],
    );
    assert_eq!(state.status(), Status::Lost);
    assert_eq!(state.active_piece(), None);
    assert_eq!(play(state.clone(), &[Left, Pause, Hold, Drop]), state);
}

#[test]
fn a_t_spin_with_both_front_corners_blocked_is_full() {
    let state = start("GGGG....../GGG...GGGG/GGGG.GGGGG", "T");
    let state = to_floor(update(state, Clockwise));
    let state = play(state, &[Clockwise, Drop]);
    assert_eq!(state.last_landing().unwrap().clear.spin, Spin::Full);
    assert_eq!(state.score(), 1200);
    assert_eq!(state.attack(), 4);
}

#[test]
fn a_t_spin_triple_by_the_fifth_kick_is_full() {
    let state = start(
        "GG......../G........./G.GGGGGGGG/G..GGGGGGG/G.GGGGGGGG",
        "T",
    );
    let state = to_floor(update(state, Left));
    let state = play(state, &[Left, Clockwise, Lock]);
    assert_eq!(state.last_landing().unwrap().clear.spin, Spin::Full);
    assert_eq!(state.score(), 1600);
    assert_eq!(state.attack(), 6);
}

#[test]
fn a_t_spin_with_a_front_corner_open_is_a_mini() {
    let state = to_floor(play(start(".GGGGGGGGG", "T"), &[Left; 3]));
    let state = play(state, &[Clockwise, Drop]);
    assert_eq!(state.last_landing().unwrap().clear.spin, Spin::Mini);
    assert_eq!(state.score(), 200);
    assert_eq!(state.attack(), 0);
}

#[test]
fn back_to_back_combo_and_perfect_clear_add_up_and_a_new_level_keeps_the_board() {
    let quad = |state| update(to_floor(play(state, &I_TO_LEFT_WALL)), Lock);
    let first = quad(start(&stack(".GGGGGGGGG", 16), "IIII"));
    assert_eq!(first.score(), 800);

    let third = quad(quad(first));
    assert_eq!(third.score(), 800 + 1250 + 1300);
    assert_eq!(third.level(), 2);
    assert_eq!(third.board().to_string(), stack(".GGGGGGGGG", 4));

    let fourth = quad(third.clone());
    assert_eq!(fourth.score() - third.score(), 2 * (1200 + 150 + 3200));
    assert_eq!(fourth.attack(), 4 + 5 + 6 + 10);
}

#[test]
fn hold_works_once_until_the_next_lock() {
    let held = play(start("", "TIOS"), &[Left, Hold]);
    assert_eq!(held.held(), Some(Tetromino::T));
    assert_eq!(held.active_piece().unwrap().kind(), Tetromino::I);
    assert_eq!(update(held.clone(), Hold), held);
    assert_eq!(cells(&play(held, &[Drop, Hold])), cells(&start("", "T")));
}

#[test]
fn an_i_can_rotate_as_soon_as_it_spawns() {
    for rotation in [Clockwise, Anticlockwise, Flip] {
        for mode in [Mode::Marathon, Mode::Classic] {
            let state = update(GameState::new(&setup(mode, "", "I")), rotation);
            assert_eq!(state.status(), Status::Playing);
            assert_ne!(
                state.active_piece().unwrap().orientation(),
                Orientation::North
            );
        }
    }
}

#[test]
fn a_rotation_on_the_floor_kicks_up_or_fails() {
    assert_eq!(
        cells(&update(to_floor(start("", "I")), Clockwise)),
        [(6, 0), (6, 1), (6, 2), (6, 3)]
    );
    let classic = play(GameState::new(&setup(Mode::Classic, "", "I")), &[Tick; 18]);
    assert_eq!(update(classic.clone(), Clockwise), classic);
}

#[test]
fn sideways_kicks_take_the_nearest_fit_and_left_on_a_tie() {
    let custom = Custom {
        kicks: Some(Kicks::Sideways),
        ..Custom::default()
    };
    let setup = Setup {
        custom,
        ..setup(Mode::Marathon, "....G.....", "T")
    };
    let state = to_floor(GameState::new(&setup));
    assert_eq!(
        cells(&update(state, Clockwise)),
        [(3, 0), (3, 1), (3, 2), (4, 1)]
    );
}

#[test]
fn nothing_moves_while_paused() {
    let paused = update(start("", "T"), Pause);
    assert_eq!(
        play(paused.clone(), &[Left, Clockwise, Tick, Down, Hold, Drop]),
        paused
    );
    assert_eq!(update(paused, Pause), start("", "T"));
}

#[test]
fn classic_locks_on_a_tick_and_scores_only_lines() {
    let state = GameState::new(&setup(Mode::Classic, "G........./GGG....GGG", "IO"));
    assert_eq!(cells(&state)[0], (3, 18));
    assert_eq!(state.previews().count(), 0);
    assert_eq!(state.ghost(), None);
    assert_eq!(update(state.clone(), Hold), state);

    let resting = play(state, &[Down; 18]);
    assert_eq!(resting.pieces(), 0);
    assert_eq!(resting.score(), 0);

    let locked = play(resting, &[Down, Drop]);
    assert_eq!(locked.pieces(), 2);
    assert_eq!(locked.score(), 100);
    assert_eq!(locked.level(), 1);
}

#[test]
fn ticks_come_faster_with_each_level_down_to_one_millisecond() {
    let rules = Mode::Marathon.rules();
    let intervals = [1, 2, 3, 10, 36, 99].map(|level| rules.tick_interval(level).unwrap());
    assert_eq!(intervals, [300, 255, 216, 69, 1, 1]);
}

#[test]
fn master_has_instant_gravity_and_a_lock_delay_that_shrinks() {
    let rules = Mode::Master.rules();
    let delays = [1, 11, 99].map(|level| rules.lock_delay(level).unwrap());
    assert_eq!(delays, [500, 350, 150]);
    assert!(GameState::new(&Setup::new(Mode::Master, 1)).is_resting());
}

#[test]
fn attack_cancels_waiting_garbage_and_the_rest_rises_eight_at_a_time() {
    let state = start(&stack(".GGGGGGGGG", 5), "IOO");
    let attacked = play(state, &[Attack(3), Attack(11)]);
    let after_quad = update(play(attacked, &I_TO_LEFT_WALL), Drop);
    assert_eq!(after_quad.last_landing().unwrap().sent, 0);
    assert_eq!(after_quad.waiting_garbage(), 10);
    assert_eq!(after_quad.board().height(), 1);

    let risen = update(after_quad, Drop);
    let rows = risen.board().rows();
    assert_eq!(risen.waiting_garbage(), 2);
    assert_eq!(rows.len(), 11);
    assert!(
        rows[..8].iter().all(|row| *row == rows[0]),
        "one attack has one hole"
    );
}

#[test]
fn dig_keeps_nine_rows_with_no_two_holes_in_line_until_eighteen_are_dug() {
    let mut state = GameState::new(&Setup::new(Mode::Dig, 3));
    let first_rows = state.board().rows();
    assert!(first_rows.windows(2).all(|pair| pair[0] != pair[1]));

    while let Some(placement) = crate::best_placement(&state, 1_000) {
        let rows = state.board().rows();
        let garbage_rows = rows
            .iter()
            .filter(|row| row.contains(&Some(Tile::Garbage)))
            .count();
        assert_eq!(garbage_rows as u32, state.lines_left().unwrap().min(9));
        state = placement.played(&state).unwrap();
    }
    assert_eq!(state.status(), Status::Won);
}

#[test]
fn combo_keeps_its_walls_and_ends_with_the_first_lock_that_clears_nothing() {
    let start = GameState::new(&setup(Mode::Combo, "", "IIIO"));
    let state = play(start.clone(), &[Drop; 3]);
    assert_eq!(state.board(), start.board());
    assert_eq!(state.best_combo(), 2);
    assert_eq!(update(state, Drop).status(), Status::Lost);
}

#[test]
fn a_rising_row_carries_a_resting_piece_up() {
    let resting = to_floor(start("", "O"));
    assert_eq!(cells(&update(resting, Rise))[0], (4, 1));
}

#[test]
fn in_zen_each_kind_of_top_out_clears_the_well_and_nothing_else() {
    let zen = |board: &str| GameState::new(&setup(Mode::Zen, board, "OOOT"));
    let blocked_spawn = zen(&stack("....GG....", 22));
    let locked_out = play(zen(&stack("GGGGGG....", 20)), &[Drop]);
    for state in [&blocked_spawn, &locked_out] {
        assert_eq!(state.status(), Status::Playing);
        assert!(state.board().is_empty());
        assert!(state.active_piece().is_some() && state.can_hold());
    }
    let long_game = play(zen(""), &[Drop; 300]);
    assert_eq!((long_game.pieces(), long_game.level()), (300, 1));
    assert_eq!(long_game.status(), Status::Playing);
}

#[test]
fn zen_keeps_its_speed_and_dig_its_rows_as_the_player_chose_them() {
    let mut zen = Setup::new(Mode::Zen, 1);
    zen.custom.speed = Speed::new(1);
    assert_eq!(
        [1, 50].map(|level| zen.rules().tick_interval(level)),
        [Some(2000); 2]
    );
    assert!(!zen.is_custom());

    for (rows, shown, is_custom) in [
        (3, 3, true),
        (10, 9, false),
        (18, 9, false),
        (100, 9, false),
    ] {
        let dig = Setup::dig(rows, 1);
        let state = GameState::new(&dig);
        assert_eq!(
            (state.lines_left(), state.board().height()),
            (Some(rows), shown)
        );
        assert_eq!(dig.is_custom(), is_custom);
    }
}
