//! The two ways of finding perfect clears, against each other and against `update`.

use super::*;
use crate::cancel::CancelToken;
use crate::engine::{Field, Hold, Placement, placements};
use crate::formats::board_text::letters;
use crate::formats::pattern::Pattern;
use crate::game::tests::start;
use crate::game::{Board, GameState, Piece, Rules, Tetromino};

const OPENER: &str = "GGGGG....G/GGGGGG...G/GGGGGGG..G/GGGGGG...G";
const FOUR_BY_FOUR: &str = "GGGGGG..../GGGGGG..../GGGGGG..../GGGGGG....";

fn question(board: &str, hold: Hold, pieces: usize) -> PerfectClearQuery {
    let field = Field::from(&board.parse::<Board>().unwrap());
    PerfectClearQuery::new(
        Rules::MODERN.as_published(),
        field,
        hold,
        1..MAX_LINES + 1,
        pieces,
    )
}

fn solutions(question: &PerfectClearQuery, orders: &[Vec<Tetromino>]) -> Vec<Solution> {
    let mut all = Vec::new();
    for tilings in question.tilings(orders, &CancelToken::new()).unwrap() {
        all.extend(
            (0..tilings.count()).filter_map(|index| question.solution(&tilings, index, orders)),
        );
    }
    all
}

/// Whether each order is served by any of the solutions.
fn served_by<'a>(solutions: impl Iterator<Item = &'a Solution>, orders: usize) -> Vec<bool> {
    let mut is_served = vec![false; orders];
    for range in solutions.flat_map(|solution| solution.served.clone()) {
        is_served[range].fill(true);
    }
    is_served
}

fn played(state: &GameState, piece: Piece) -> GameState {
    let is_it = |placement: &Placement| placement.piece.footprint() == piece.footprint();
    placements(state)
        .into_iter()
        .find(is_it)
        .unwrap()
        .played(state)
        .unwrap()
}

/// The counts are solution-finder's.
#[test]
fn both_searches_agree_on_every_order_and_every_solution_plays() {
    for (board, pattern, hold, counts) in [
        (OPENER, "*p4", Hold::EMPTY, (514, 18)),
        (
            FOUR_BY_FOUR,
            "*p4",
            Hold::On(Some(Tetromino::T)),
            (744, 193),
        ),
        (FOUR_BY_FOUR, "*p4", Hold::Off, (172, 135)),
    ] {
        let orders = pattern.parse::<Pattern>().unwrap().orders();
        let question = question(board, hold, orders[0].len());
        let mut solver = question.solver(u64::MAX);
        let one_by_one: Vec<_> = orders
            .iter()
            .map(|order| question.solve(order, &mut solver).unwrap().is_some())
            .collect();
        let verdict = |&is_solved| {
            if is_solved {
                Verdict::Solved
            } else {
                Verdict::Failed
            }
        };
        assert_eq!(
            question.verdicts(&orders, &mut solver, |_| {}),
            Vec::from_iter(one_by_one.iter().map(verdict))
        );

        let all = solutions(&question, &orders);
        let solved = one_by_one.iter().filter(|&&is_solved| is_solved).count();
        assert_eq!((solved, all.len()), counts);
        assert_eq!(served_by(all.iter(), orders.len()), one_by_one);
        for solution in &all {
            let queue =
                letters(hold.piece().as_slice()) + &letters(&orders[solution.served[0].start]);
            let pieces = question.placements(solution, &orders);
            let end = pieces
                .iter()
                .fold(start(board, &queue), |state, &piece| played(&state, piece));
            assert!(end.board().is_empty());
        }
    }
}

#[test]
fn a_cover_serves_every_order_that_can_be_solved_and_has_nothing_to_spare() {
    let orders = Pattern::any(5).orders();
    let all = solutions(&question(FOUR_BY_FOUR, Hold::EMPTY, 5), &orders);
    let cover = small_cover(&all, orders.len());
    let without = |left_out| {
        let kept = cover.iter().filter(|&&index| Some(index) != left_out);
        served_by(kept.map(|&index| &all[index]), orders.len())
    };
    let solvable = served_by(all.iter(), orders.len());
    assert_eq!(without(None), solvable);
    assert!(cover.iter().all(|&index| without(Some(index)) != solvable));
}

#[test]
fn orders_of_different_lengths_are_served_by_clears_of_different_heights() {
    let orders = "I;O;OOOOOO;T".parse::<Pattern>().unwrap().orders();
    let question = question("GGGGGGGG../GGGGGGGG..", Hold::Off, 6);
    let all = solutions(&question, &orders);
    assert_eq!(served_by(all.iter(), 4), [false, true, true, false]);
    assert_eq!(all.len(), 2);
}

#[test]
fn a_question_with_no_answer_says_why() {
    for (board, pieces, reason) in [
        (FOUR_BY_FOUR, 3, "takes 4 pieces, and you have only 3"),
        ("GGG.......", 20, "odd number"),
        ("...GG...../...GG.....", 4, "split"),
    ] {
        let obstacle = question(board, Hold::EMPTY, pieces).obstacle.unwrap();
        assert!(obstacle.contains(reason), "{obstacle}");
    }
    let three_lines = PerfectClearQuery::new(
        Rules::MODERN.as_published(),
        Field::default(),
        Hold::Off,
        3..4,
        20,
    );
    assert!(three_lines.obstacle.unwrap().contains("30 empty cells"));
    assert_eq!(question(OPENER, Hold::Off, 3).obstacle, None);
}

#[test]
fn the_tiling_test_changes_no_answer_even_once_it_has_run_out_of_steps() {
    let tall = "GGGGGGG.../GGGGGGG.../GGGGGG..../GGGGGGG.../GGGGGG..../GGGGGGG...";
    for (board, pattern, hold) in [
        (OPENER, "*p4", Hold::EMPTY),
        (FOUR_BY_FOUR, "*p4", Hold::Off),
        (tall, "[SZT]p2,[IJLO]!", Hold::EMPTY),
        (
            "GGGG....../GGGGG...../GGG......./GGGG......",
            "SZ[SZO]*p3",
            Hold::On(Some(Tetromino::S)),
        ),
    ] {
        let orders = pattern.parse::<Pattern>().unwrap().orders();
        let question = question(board, hold, orders[0].len());
        let mut plain = Solver::new(Rules::MODERN.as_published(), u64::MAX);
        let mut solver = question.solver(u64::MAX);
        let mut solved = 0;
        for order in &orders {
            let wanted = question.solve(order, &mut plain).unwrap();
            assert_eq!(question.solve(order, &mut solver).unwrap(), wanted);
            solved += usize::from(wanted.is_some());
        }
        assert!((1..orders.len()).contains(&solved), "{board}");
    }

    let mut test = tileable::TilingTest::new(2);
    let mut rules_out_s = |steps| {
        test.steps_left = steps;
        test.rules_out(Field::default(), 2, [Tetromino::S; 5].into_iter())
    };
    assert_eq!([0, 100].map(&mut rules_out_s), [false, true]);
}

#[test]
fn four_lines_from_an_empty_board_take_few_boards() {
    let orders = "[TIO]!,SZ,[JL]!,[SZ]!,O"
        .parse::<Pattern>()
        .unwrap()
        .orders();
    let rules = Rules::MODERN.as_published();
    let question = PerfectClearQuery::new(rules, Field::default(), Hold::EMPTY, 4..5, 10);
    for order in &orders {
        let found = question.solve(order, &mut question.solver(2_000));
        assert_eq!(found.unwrap().map(|moves| moves.len()), Some(10));
    }
}

#[test]
fn cancelled_work_keeps_the_verdicts_that_it_has() {
    let orders = Pattern::any(4).orders();
    let question = question(OPENER, Hold::EMPTY, 4);
    let whole = question.verdicts(&orders, &mut question.solver(u64::MAX), |_| {});
    let cancel = CancelToken::new();
    let mut solver = question.solver(u64::MAX).cancelled_by(&cancel);
    let partial = question.verdicts(&orders, &mut solver, |_| cancel.cancel());
    let mut decided = partial
        .iter()
        .zip(&whole)
        .filter(|pair| *pair.0 != Verdict::NotReached);
    assert!((1..orders.len()).contains(&decided.clone().count()));
    assert!(decided.all(|(partial, whole)| partial == whole));
    assert!(question.tilings(&orders, &cancel).is_err());
}
