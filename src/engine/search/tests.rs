//! The search's model of a lock, against `update`.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::line_worth;
use super::lock::Lock;
use super::node::Node;
use crate::engine::{Field, Placement, Position, Weights, placements};
use crate::game::tests::{any_rule_set, seeded, setup, stack};
use crate::game::{
    Board, Cell, Event, GameState, Mode, RuleSetName, Setup, Streak, Tetromino, Tile, WIDTH, update,
};

/// The most pieces in a line of play.
const DEPTH: usize = 4;

/// A stack beside one shaft, so that most pieces can clear. Any of its rows may be garbage.
fn board_with_shaft() -> impl Strategy<Value = Board> {
    let rows = prop::collection::vec(
        select(&[Tile::Garbage, Tile::Piece(Tetromino::L)][..]),
        1..9,
    );
    (rows, 0..WIDTH - 1, 1..3).prop_map(|(rows, left, width)| {
        let row = |(y, tile)| {
            let columns = (0..WIDTH).filter(move |x| !(left..left + width).contains(x));
            columns.map(move |x| (Cell { x, y }, tile))
        };
        Board::default().with((0..).zip(rows).flat_map(row))
    })
}

/// The move that clears most, or else the one that `choice` picks.
fn a_move(state: &GameState, choice: Option<Index>) -> Option<Placement> {
    let all = placements(state);
    let field = Field::from(state.board());
    match choice {
        Some(index) if !all.is_empty() => Some(*index.get(&all)),
        _ => all
            .into_iter()
            .max_by_key(|placement| field.after(placement.piece).1),
    }
}

/// Plays these moves in the core and in one line of the search, and compares them after each.
fn check_line(start: &GameState, choices: &[Option<Index>]) -> Result<(), TestCaseError> {
    let root = Position::from_state(start);
    let mut node = Node::root(&root);
    let mut state = start.clone();
    for (depth, &choice) in choices.iter().enumerate() {
        let Some(real) = a_move(&state, choice) else {
            break;
        };
        // The search keeps risen garbage out of its field, and never plays into it.
        let piece = real.piece.offset(0, -i32::from(node.garbage.risen));
        if piece.lowest_row() < 0 {
            break;
        }
        let lock = Lock::new(Placement { piece, ..real }, &node, depth, &root);
        state = real.played(&state).unwrap();
        if state.status().is_over() {
            break;
        }

        let landing = state.last_landing().unwrap();
        let risen = state.attack_rows_risen() - start.attack_rows_risen();
        let field = Field::from(state.board()).without_bottom_rows(risen);
        prop_assert_eq!(lock.field, field);
        prop_assert_eq!(lock.clear, landing.clear);
        prop_assert_eq!(lock.attack, landing.attack);
        prop_assert_eq!(lock.streak, state.streak());
        prop_assert_eq!(u32::from(lock.garbage.waiting), state.waiting_garbage());
        prop_assert_eq!(u32::from(lock.garbage.risen), risen);
        prop_assert_eq!(
            lock.garbage.rows,
            Position::from_state(&state).garbage_rows >> risen
        );

        node = Node {
            field: lock.field,
            streak: lock.streak,
            garbage: lock.garbage,
            ..node
        };
        while state.travelling_garbage() > 0 {
            state = update(state, Event::Arrive);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn a_step_of_the_search_does_what_update_does(
        rule_set in any_rule_set(),
        seed: u64,
        board in board_with_shaft(),
        (clears_in_a_row, chain) in (0..5_u32, 0..9_u32),
        opener_pieces in 0..2 * DEPTH as u16,
        earlier_pieces in 0..3,
        attacks in prop::collection::vec(1..9_u8, 0..4),
        arrivals in 0..4,
        overtime in select(&[0, 6_000][..]),
        choices in prop::collection::vec(prop::option::weighted(0.25, any::<Index>()), DEPTH),
    ) {
        let streak = Streak { clears_in_a_row, chain };
        let mut setup = Setup { board, streak, ..Setup::new(Mode::Versus, seed) }.under(rule_set);
        if let Some(rules) = &mut setup.custom.rule_set {
            // So that the phase often ends within the line.
            rules.garbage.opener_pieces = rules.garbage.opener_pieces.min(opener_pieces);
        }
        // These may send rows, on which the opener phase depends.
        let mut state = GameState::new(&setup);
        for _ in 0..earlier_pieces {
            state = a_move(&state, None).unwrap().played(&state).unwrap();
        }
        state = attacks.into_iter().map(Event::Attack).fold(state, update);
        state = (0..arrivals).map(|_| Event::Arrive).fold(state, update);
        check_line(&update(state, Event::Overtime(overtime)), &choices)?;
    }
}

#[test]
fn the_double_cancel_ends_once_fewer_rows_wait_than_were_sent() {
    let board = stack("GGGGGGGGG.", 17);
    let start = GameState::new(&setup(Mode::Versus, &board, "IIII").under(RuleSetName::Tetrio));
    let quad = |state: &GameState| a_move(state, None).unwrap().played(state).unwrap();
    // Two quads send 12 rows. The third cancels twice its 8, and the fourth only its own 9.
    let root = update(quad(&quad(&start)), Event::Attack(27));
    assert_eq!(quad(&root).waiting_garbage(), 11);
    assert_eq!(quad(&quad(&root)).waiting_garbage(), 2);
    check_line(&root, &[None, None]).unwrap();
}

/// The first move that drops an O in this column.
fn o_at(x: i32, position: &Position) -> Placement {
    *position
        .first_moves
        .iter()
        .find(|first| first.piece.at.x == x)
        .unwrap()
}

#[test]
fn a_clear_over_risen_garbage_is_not_perfect() {
    let start = GameState::new(&setup(Mode::Versus, &stack("GGGGGG....", 2), "OOO"));
    let root = Position::from_state(&update(start, Event::Attack(1)));
    let mut node = Node::root(&root);
    let first = Lock::new(o_at(8, &root), &node, 0, &root);
    (node.field, node.garbage) = (first.field, first.garbage);
    let clear = Lock::new(o_at(6, &root), &node, 1, &root).clear;
    assert_eq!((clear.lines, clear.perfect), (2, false));
}

#[test]
fn risen_garbage_counts_towards_a_lock_out() {
    let start = GameState::new(&setup(Mode::Versus, &stack("GG........", 12), "OOO"));
    let start = update(start, Event::Attack(8));
    let root = Position::from_state(&start);
    let worth = |x| line_worth(&root, &[o_at(8, &root), o_at(x, &root)], &Weights::ATTACK);
    assert!(worth(6).is_some());
    assert_eq!(worth(0), None, "it would lock in rows 20 and 21");
}
