//! Tests of Tumble's rules, text format, deals and solver.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::cancel::CancelToken;
use crate::game::tests::seeded;

/// How deep a test may search every sequence of turns.
const MAX_EXHAUSTIVE_TURNS: usize = 11;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// A random board, in which blocks may float and a colour may have any number of crushers.
fn any_board(max_size: usize) -> impl Strategy<Value = Board> {
    (1..=max_size).prop_flat_map(|size| {
        let symbol = select(&b"000011223344abcd"[..]);
        let row = vec(symbol, size).prop_map(|row| String::from_utf8(row).unwrap());
        vec(row, size).prop_map(|rows| board(&rows.join("/")))
    })
}

fn sorted_symbols(board: Board, keep: impl Fn(&char) -> bool) -> Vec<char> {
    let mut symbols: Vec<_> = board.rows().concat().chars().filter(keep).collect();
    symbols.sort_unstable();
    symbols
}

fn crushers(board: Board) -> Vec<char> {
    sorted_symbols(board, char::is_ascii_alphabetic)
}

fn blocks(board: Board) -> Vec<char> {
    sorted_symbols(board, |symbol| ('1'..='4').contains(symbol))
}

/// Every square above the floor, with the square beneath it.
fn stacked_pairs(board: Board) -> impl Iterator<Item = (Square, Square)> {
    let size = board.size();
    (0..size).flat_map(move |x| (1..size).map(move |y| (board.get(x, y), board.get(x, y - 1))))
}

fn crushers_on_their_colour(board: Board) -> usize {
    stacked_pairs(board)
        .filter(|pair| matches!(pair, (Square::Crusher(a), Square::Block(b)) if a == b))
        .count()
}

fn solves(solution: &Solution, start: Board) -> bool {
    let turns = solution.turns.iter().copied();
    turns.fold(start, Board::turned).is_solved()
}

/// Whether any sequence of fewer than `turns` turns solves the board.
fn is_solvable_in_under(turns: usize, start: Board) -> bool {
    if turns == 0 {
        return false;
    }
    start.is_solved()
        || Turn::BOTH
            .into_iter()
            .any(|turn| is_solvable_in_under(turns - 1, start.turned(turn)))
}

#[test]
fn rotating_falling_and_crushing_each_do_only_that() {
    let start = board("a00/120/034");
    assert_eq!(start.rotated(Turn::Right), board("01a/320/400"));
    assert_eq!(start.rotated(Turn::Left), board("004/023/a10"));
    assert_eq!(board("a2c/100/030").fallen(), board("000/a20/13c"));
    assert_eq!(board("abc/11c/123").crushed(), board("abc/01c/120"));
}

#[test]
fn a_wrong_board_is_refused_with_its_row_and_cause() {
    let error = |text: &str| text.parse::<Board>().unwrap_err();
    assert!(error("a1/123").starts_with("row 2 is 3 wide"));
    assert!(error("a1/1e").starts_with("row 2 has 'e'"));
    assert!(error("").contains("0 rows"));
}

#[test]
fn a_board_with_no_solution_says_so() {
    assert_eq!(
        solve(board("00/a2"), &CancelToken::new()),
        Err(Unsolved::Impossible)
    );
}

#[test]
fn deals_are_three_quarters_full_solvable_and_the_same_in_every_release() {
    let mut deals = String::new();
    for size in SIZES {
        let Deal { board, par } = Deal::new(1, size);
        assert_eq!(crushers(board), ['a', 'b', 'c', 'd']);
        assert_eq!(board.blocks() as usize + 4, board.size().pow(2) * 3 / 4);
        assert!(solves(&par, board));
        deals += &format!("{board} par {}\n", par.turns.len());
    }
    insta::assert_snapshot!(deals);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn only_crushing_removes_blocks_and_nothing_floats(
        start in any_board(10),
        turn in select(&Turn::BOTH[..]),
    ) {
        let landed = start.rotated(turn).fallen();
        prop_assert_eq!(blocks(landed), blocks(start));
        prop_assert_eq!(crushers(landed), crushers(start));

        let end = start.turned(turn);
        prop_assert_eq!(crushers(end), crushers(start));
        prop_assert_eq!(end.blocks() as usize, blocks(end).len());
        prop_assert_eq!(start.blocks() - end.blocks(), crushers_on_their_colour(landed) as u32);
        for (above, below) in stacked_pairs(end) {
            prop_assert!(above == Square::Empty || below != Square::Empty);
        }
        if let Some(&Frame::Falling(last)) = frames(start, turn).last() {
            prop_assert_eq!(last, end);
        }
    }

    #[test]
    fn every_solution_solves_its_board_and_none_beats_a_shortest_one(start in any_board(4)) {
        if let Ok(solution) = solve(start, &CancelToken::new()) {
            prop_assert!(solves(&solution, start));
            if solution.is_shortest {
                let turns = solution.turns.len().min(MAX_EXHAUSTIVE_TURNS);
                prop_assert!(!is_solvable_in_under(turns, start));
            }
        }
    }
}
