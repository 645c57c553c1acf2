//! The two ways of finding perfect clears, against each other and against `update`.

use super::*;
use crate::engine::{Field, Hold, Placement, placements};
use crate::formats::board_text::letters;
use crate::formats::pattern::Pattern;
use crate::game::tests::start;
use crate::game::{Board, GameState, Piece, Rules, Tetromino};

const OPENER: &str = "GGGGG....G/GGGGGG...G/GGGGGGG..G/GGGGGG...G";
const FOUR_BY_FOUR: &str = "GGGGGG..../GGGGGG..../GGGGGG..../GGGGGG....";

fn question(board: &str, hold: Hold, pieces: usize) -> Question {
    let field = Field::from(&board.parse::<Board>().unwrap());
    Question::new(
        Rules::MODERN.as_published(),
        field,
        hold,
        1..MAX_LINES + 1,
        pieces,
    )
}

fn solutions(question: &Question, orders: &[Vec<Tetromino>]) -> Vec<Solution> {
    let mut all = Vec::new();
    for tilings in question.tilings(orders).unwrap() {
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
        assert_eq!(
            question.solvable(&orders, &mut solver, || {}).unwrap(),
            one_by_one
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
        (FOUR_BY_FOUR, 3, "takes 4 pieces, and the question has 3"),
        ("GGG.......", 20, "odd number"),
        ("...GG...../...GG.....", 4, "divide"),
    ] {
        let obstacle = question(board, Hold::EMPTY, pieces).obstacle.unwrap();
        assert!(obstacle.contains(reason), "{obstacle}");
    }
    let three_lines = Question::new(
        Rules::MODERN.as_published(),
        Field::default(),
        Hold::Off,
        3..4,
        20,
    );
    assert!(three_lines.obstacle.unwrap().contains("30 empty cells"));
    assert_eq!(question(OPENER, Hold::Off, 3).obstacle, None);
}
