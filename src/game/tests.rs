//! The rules by example and by property, and helpers that other layers' tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Event::{
    Anticlockwise, Attack, Clockwise, Down, Drop, Flip, Hold, Left, Lock, Pause, Right, Rise, Tick,
};
use super::*;
use crate::formats::board_text::parse_pieces;
use crate::names::Named;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn setup(mode: Mode, board: &str, queue: &str) -> Setup {
    Setup {
        board: board.parse().unwrap(),
        queue: parse_pieces(queue).unwrap(),
        ..Setup::new(mode, 1)
    }
}

pub fn start(board: &str, queue: &str) -> GameState {
    GameState::new(&setup(Mode::Marathon, board, queue))
}

pub fn play(state: GameState, events: &[Event]) -> GameState {
    events.iter().copied().fold(state, update)
}

/// `count` copies of a row.
pub fn stack(row: &str, count: usize) -> String {
    vec![row; count].join("/")
}

pub fn any_mode() -> impl Strategy<Value = Mode> {
    prop::sample::select(Mode::ALL)
}

pub fn any_event() -> impl Strategy<Value = Event> {
    prop::sample::select(
        &[
            Left,
            Left,
            Right,
            Right,
            Clockwise,
            Anticlockwise,
            Flip,
            Down,
            Down,
            Drop,
            Hold,
            Tick,
            Tick,
            Lock,
        ][..],
    )
}

/// Up to `height` rows of scattered blocks, none of them full.
pub fn rough_board(height: usize) -> impl Strategy<Value = Board> {
    let row = (any::<u16>(), any::<u16>(), any::<u16>(), 0..10);
    (prop::collection::vec(row, 0..=height), 0..3).prop_map(|(rows, density)| {
        let blocks = (0..).zip(rows).flat_map(|(y, (a, b, c, gap))| {
            let bits = [a & b, a, a | b | c][density as usize];
            (0..WIDTH)
                .filter(move |&x| x != gap && bits >> x & 1 == 1)
                .map(move |x| (Cell { x, y }, Tile::Garbage))
        });
        Board::default().with(blocks)
    })
}

fn cells(state: &GameState) -> [(i32, i32); 4] {
    state
        .active_piece()
        .unwrap()
        .footprint()
        .map(|cell| (cell.x, cell.y))
}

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
fn every_bag_holds_all_seven_and_the_chosen_pieces_come_first() {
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
fn a_piece_spawns_over_the_well_and_steps_down_if_it_can() {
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
    assert_eq!((state.status(), state.active_piece()), (Status::Lost, None));
    assert_eq!(play(state.clone(), &[Left, Pause, Hold, Drop]), state);
}

#[test]
fn t_spins_score_by_their_corners_and_kicks() {
    let double = play(
        to_floor(play(
            start("GGGG....../GGG...GGGG/GGGG.GGGGG", "T"),
            &[Clockwise],
        )),
        &[Clockwise, Drop],
    );
    let triple = to_floor(play(
        start(
            "GG......../G........./G.GGGGGGGG/G..GGGGGGG/G.GGGGGGGG",
            "T",
        ),
        &[Left],
    ));
    let mini = to_floor(play(start(".GGGGGGGGG", "T"), &[Left; 3]));
    let outcomes = [
        double,
        play(triple, &[Left, Clockwise, Lock]),
        play(mini, &[Clockwise, Drop]),
    ];
    let outcomes = outcomes.map(|state| {
        (
            state.last_landing().unwrap().clear.spin,
            state.score(),
            state.attack(),
        )
    });
    assert_eq!(
        outcomes,
        [
            (Spin::Full, 1200, 4),
            (Spin::Full, 1600, 6),
            (Spin::Mini, 200, 0)
        ]
    );
}

#[test]
fn back_to_back_combo_and_perfect_clear_add_up_and_a_level_keeps_the_board() {
    let quad = |state| {
        play(
            to_floor(play(state, &[Anticlockwise, Left, Left, Left, Left])),
            &[Lock],
        )
    };
    let first = quad(start(&stack(".GGGGGGGGG", 16), "IIII"));
    let third = quad(quad(first.clone()));
    assert_eq!(
        (first.score(), third.score(), third.level()),
        (800, 800 + 1250 + 1300, 2)
    );
    assert_eq!(third.board().to_string(), stack(".GGGGGGGGG", 4));
    let fourth = quad(third.clone());
    assert_eq!(fourth.score() - third.score(), 2 * (1200 + 150 + 3200));
    assert_eq!(fourth.attack(), 4 + 5 + 6 + 10);
}

#[test]
fn hold_works_once_until_the_next_lock() {
    let held = play(start("", "TIOS"), &[Left, Hold]);
    assert_eq!(
        (held.held(), held.active_piece().unwrap().kind()),
        (Some(Tetromino::T), Tetromino::I)
    );
    assert_eq!(update(held.clone(), Hold), held);
    assert_eq!(cells(&play(held, &[Drop, Hold])), cells(&start("", "T")));
}

#[test]
fn an_i_turns_straight_after_it_spawns() {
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
fn a_turn_on_the_floor_kicks_up_or_fails() {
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
    let state = to_floor(GameState::new(&Setup {
        custom,
        ..setup(Mode::Marathon, "....G.....", "T")
    }));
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
    assert_eq!(
        (cells(&state)[0], state.previews().count(), state.ghost()),
        ((3, 18), 0, None)
    );
    assert_eq!(update(state.clone(), Hold), state);
    let resting = play(state, &[Down; 18]);
    assert_eq!((resting.pieces(), resting.score()), (0, 0));
    let locked = play(resting, &[Down, Drop]);
    assert_eq!(
        (locked.pieces(), locked.score(), locked.level()),
        (2, 100, 1)
    );
}

#[test]
fn gravity_quickens_to_a_floor_of_one_millisecond() {
    let intervals =
        [1, 2, 3, 10, 36, 99].map(|level| Mode::Marathon.rules().tick_interval(level).unwrap());
    assert_eq!(intervals, [300, 255, 216, 69, 1, 1]);
    assert_eq!(
        [1, 11, 99].map(|level| Mode::Master.rules().lock_delay(level).unwrap()),
        [500, 350, 150]
    );
    assert!(GameState::new(&Setup::new(Mode::Master, 1)).is_resting());
}

#[test]
fn attack_cancels_waiting_garbage_and_the_rest_rises_eight_at_a_time() {
    let state = play(
        start(&stack(".GGGGGGGGG", 5), "IOO"),
        &[
            Attack(3),
            Attack(11),
            Anticlockwise,
            Left,
            Left,
            Left,
            Left,
            Drop,
        ],
    );
    assert_eq!(
        (
            state.last_landing().unwrap().sent,
            state.waiting_garbage(),
            state.board().height()
        ),
        (0, 10, 1)
    );
    let risen = update(state, Drop);
    let rows = risen.board().rows();
    assert_eq!((risen.waiting_garbage(), rows.len()), (2, 11));
    assert!(
        rows[..8].iter().all(|row| *row == rows[0]),
        "one attack has one hole"
    );
}

#[test]
fn dig_keeps_nine_rows_with_no_two_holes_in_line_until_eighteen_are_dug() {
    let mut state = GameState::new(&Setup::new(Mode::Dig, 3));
    while let Some(placement) = crate::best_placement(&state, 1_000) {
        let garbage = state
            .board()
            .rows()
            .iter()
            .filter(|row| row.contains(&Some(Tile::Garbage)))
            .count();
        assert_eq!(garbage as u32, state.lines_left().unwrap().min(9));
        state = placement.played(&state).unwrap();
    }
    assert_eq!(state.status(), Status::Won);
    assert!(
        GameState::new(&Setup::new(Mode::Dig, 3))
            .board()
            .rows()
            .windows(2)
            .all(|pair| pair[0] != pair[1])
    );
}

#[test]
fn combo_keeps_its_walls_and_ends_with_the_first_lock_that_clears_nothing() {
    let start = GameState::new(&setup(Mode::Combo, "", "IIIO"));
    let state = play(start.clone(), &[Drop; 3]);
    assert_eq!((state.board(), state.best_combo()), (start.board(), 2));
    assert_eq!(update(state, Drop).status(), Status::Lost);
}

#[test]
fn a_rising_row_carries_a_resting_piece_up() {
    let resting = to_floor(start("", "O"));
    assert_eq!(cells(&update(resting, Rise))[0], (4, 1));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_events_keep_the_game_sound(
        mode in prop::sample::select(&[Mode::Marathon, Mode::Classic, Mode::Master][..]),
        seed: u64,
        board in rough_board(12),
        events in prop::collection::vec(prop_oneof![30 => any_event(), 1 => Just(Pause)], 0..400),
    ) {
        let setup = Setup { board, ..Setup::new(mode, seed) };
        let mut state = GameState::new(&setup);
        for &event in &events {
            let (old, snapshot) = (state.clone(), (state.board().to_string(), state.active_piece(), state.previews().collect::<Vec<_>>()));
            state = update(state, event);
            prop_assert_eq!((old.board().to_string(), old.active_piece(), old.previews().collect()), snapshot);

            let blocks: Vec<_> = state.board().blocks().map(|(cell, _)| cell).collect();
            let piece = state.active_piece().into_iter().flat_map(Piece::cells);
            prop_assert!(piece.clone().all(|cell| !blocks.contains(&cell)));
            prop_assert!(piece.chain(blocks.iter().copied()).all(|cell| (0..10).contains(&cell.x) && cell.y >= 0));
            prop_assert_eq!(blocks.len() as u32 + 10 * state.lines(), setup.board.blocks().count() as u32 + 4 * state.pieces());
            prop_assert!(state.board().rows().iter().all(|row| row.contains(&None)));
        }
        prop_assert_eq!(play(GameState::new(&setup), &events), state);
    }
}
