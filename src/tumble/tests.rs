use proptest::prelude::*;

use super::*;
use crate::game::tests::seeded;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn any_board(largest: usize) -> impl Strategy<Value = Board> {
    (1..=largest).prop_flat_map(|size| {
        let row = prop::collection::vec(prop::sample::select(&b"000011223344abcd"[..]), size);
        prop::collection::vec(row.prop_map(|row| String::from_utf8(row).unwrap()), size)
            .prop_map(|rows| board(&rows.join("/")))
    })
}

fn sorted_symbols(board: Board, keep: impl Fn(&char) -> bool) -> Vec<char> {
    let mut symbols: Vec<_> = board.rows().concat().chars().filter(keep).collect();
    symbols.sort_unstable();
    symbols
}

#[test]
fn each_rule_does_its_one_thing() {
    assert_eq!(
        board("a00/120/034").rotated(Turn::Right),
        board("01a/320/400")
    );
    assert_eq!(
        board("a00/120/034").rotated(Turn::Left),
        board("004/023/a10")
    );
    assert_eq!(board("a2c/100/030").fallen(), board("000/a20/13c"));
    assert_eq!(board("abc/11c/123").crushed(), board("abc/01c/120"));
}

#[test]
fn a_wrong_board_is_refused_with_its_row_and_cause() {
    assert!(
        "a1/123"
            .parse::<Board>()
            .unwrap_err()
            .starts_with("row 2 has 3 cells")
    );
    assert!(
        "a1/1e"
            .parse::<Board>()
            .unwrap_err()
            .starts_with("row 2 has 'e'")
    );
    assert!("".parse::<Board>().unwrap_err().contains("0 rows"));
}

#[test]
fn a_board_with_no_solution_says_so() {
    assert_eq!(solve(board("00/a2")), Err(Unsolved::Impossible));
}

#[test]
fn deals_are_three_quarters_full_solvable_and_the_same_in_every_release() {
    let deals = SIZES.map(|size| Deal::new(1, size)).inspect(|deal| {
        assert_eq!(
            sorted_symbols(deal.board, char::is_ascii_alphabetic),
            ['a', 'b', 'c', 'd']
        );
        assert_eq!(
            deal.board.blocks() as usize + 4,
            deal.board.size().pow(2) * 3 / 4
        );
        assert!(
            deal.par
                .turns
                .iter()
                .copied()
                .fold(deal.board, Board::turned)
                .is_solved()
        );
    });
    insta::assert_snapshot!(
        deals
            .map(|deal| format!("{} par {}\n", deal.board, deal.par.turns.len()))
            .collect::<String>()
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn only_crushing_removes_blocks_and_nothing_floats(start in any_board(10), turn in prop::sample::select(&[Turn::Left, Turn::Right][..])) {
        let (landed, end, size) = (start.rotated(turn).fallen(), start.turned(turn), start.size());
        let filled = |symbol: &char| *symbol != '0';
        prop_assert_eq!(sorted_symbols(landed, filled), sorted_symbols(start, filled));
        prop_assert_eq!(sorted_symbols(end, char::is_ascii_alphabetic), sorted_symbols(start, char::is_ascii_alphabetic));
        prop_assert_eq!(end.blocks() as usize, sorted_symbols(end, |symbol| ('1'..='4').contains(symbol)).len());

        let pairs = |board: Board| (0..size).flat_map(move |x| (1..size).map(move |y| (board.get(x, y), board.get(x, y - 1))));
        let meals = pairs(landed).filter(|pair| matches!(pair, (Square::Crusher(a), Square::Block(b)) if a == b)).count();
        prop_assert_eq!(start.blocks() - end.blocks(), meals as u32);
        prop_assert!(pairs(end).all(|(above, below)| above == Square::Empty || below != Square::Empty));
        prop_assert!(!matches!(frames(start, turn).last(), Some(Frame::Falling(last)) if *last != end));
    }

    #[test]
    fn every_solution_solves_its_board_and_a_shortest_one_is(start in any_board(4)) {
        if let Ok(solution) = solve(start) {
            prop_assert!(solution.turns.iter().copied().fold(start, Board::turned).is_solved());
            let mut boards = vec![start];
            for _ in 0..if solution.is_shortest { solution.turns.len().min(11) } else { 0 } {
                prop_assert!(!boards.iter().any(Board::is_solved));
                boards = boards.iter().flat_map(|board| [board.turned(Turn::Left), board.turned(Turn::Right)]).collect();
            }
        }
    }
}
