use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;

use super::*;
use crate::formats::board_text::parse_pieces;
use crate::game::tests::{play, rough_board, seeded, stack, start};
use crate::game::{
    Board, Cell, Custom, Event, GameState, Kicks, Mode, Setup, Spin, Status, Tetromino, update,
};

const QUARTER_TURNS: [Event; 5] = [
    Event::Left,
    Event::Right,
    Event::Down,
    Event::Clockwise,
    Event::Anticlockwise,
];

type Places = BTreeSet<([Cell; 4], Spin)>;

fn as_set(placements: impl IntoIterator<Item = Placement>) -> Places {
    placements
        .into_iter()
        .map(|placement| (placement.piece.footprint(), placement.spin))
        .collect()
}

/// Every lock that these events can reach, found one position at a time through the core.
fn plain_search(state: &GameState, events: &[Event]) -> Places {
    let (mut seen, mut open, mut found) = (HashSet::new(), vec![state.clone()], Vec::new());
    while let Some(state) = open.pop() {
        if state
            .active_piece()
            .is_some_and(|piece| seen.insert((piece, state.last_rotation())))
        {
            found.extend(state.is_resting().then(|| {
                Placement::from(update(state.clone(), Event::Lock).last_landing().unwrap())
            }));
            open.extend(events.iter().map(|&event| update(state.clone(), event)));
        }
    }
    as_set(found)
}

fn field(board: &str) -> Field {
    Field::from(&board.parse::<Board>().unwrap())
}

#[test]
fn counts_match_those_published_for_cobra() {
    let counts = ["I", "O", "T", "IO", "IOL", "IOLJ", "IOLJS", "IIIIII"]
        .map(|pieces| perft(&Field::default(), &parse_pieces(pieces).unwrap()));
    assert_eq!(
        counts,
        [17, 9, 34, 153, 5_266, 188_374, 3_497_187, 33_325_345]
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_flood_finds_what_a_plain_search_finds(board in rough_board(22), kind in prop::sample::select(&[Tetromino::T, Tetromino::T, Tetromino::I, Tetromino::O, Tetromino::S, Tetromino::Z, Tetromino::J, Tetromino::L][..])) {
        let state = GameState::new(&Setup { board: board.clone(), queue: vec![kind, kind], ..Setup::new(Mode::Marathon, 1) });
        let flooded = MoveSet::of(kind, &Field::from(&board)).to_vec();
        prop_assert_eq!(as_set(flooded.clone()), plain_search(&state, &QUARTER_TURNS));
        prop_assert_eq!(as_set(flooded.clone()).len(), flooded.len());
        prop_assert_eq!(as_set(placements(&state)), plain_search(&state, &[&QUARTER_TURNS[..], &[Event::Flip]].concat()));
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_route_ends_where_it_says_under_any_rules(
        board in rough_board(18),
        seed: u64,
        mode in prop::sample::select(&[Mode::Marathon, Mode::Marathon, Mode::Master, Mode::Classic][..]),
        kicks in prop::sample::select(&[None, None, Some(Kicks::Sideways), Some(Kicks::None)][..]),
        first in prop::collection::vec(prop::sample::select(&QUARTER_TURNS[..]), 0..4),
    ) {
        let setup = Setup { board, custom: Custom { kicks, ..Custom::default() }, ..Setup::new(mode, seed) };
        let state = play(GameState::new(&setup), &first);
        for placement in placements(&state) {
            let end = play(state.clone(), &placement.events(&state).unwrap());
            prop_assert_eq!(end.pieces(), state.pieces() + 1);
            prop_assert!(Placement::from(end.last_landing().unwrap()).is_same_as(placement));
        }
    }
}

#[test]
fn the_bot_attacks_with_spins_and_chains_and_repeats_itself() {
    let game = |pieces| {
        let mut state = GameState::new(&Setup::new(Mode::Versus, 1));
        let clears = (0..pieces).map(|_| {
            state = best_placement(&state, 4_000)
                .unwrap()
                .played(&state)
                .unwrap();
            state.last_landing().unwrap().clear
        });
        clears.collect::<Vec<_>>()
    };
    let clears = game(300);
    assert!(clears.iter().map(|clear| clear.attack()).sum::<u32>() > 180);
    assert!(
        clears
            .iter()
            .any(|clear| clear.spin == Spin::Full && clear.back_to_back)
    );
    assert!(clears.iter().any(|clear| clear.combo >= 2));
    assert_eq!(game(40), clears[..40]);
}

#[test]
fn the_bot_sees_no_further_than_the_previews() {
    let choice = |unseen: &str| {
        search(
            &Position::of(&start("GGG..GGG..", &format!("SZOJLI{unseen}"))),
            &Weights::ATTACK,
            Budget::positions(20_000),
        )
    };
    let (a, b) = (choice("TTTT"), choice("IOSZ"));
    assert_eq!((a.moves, a.evaluation), (b.moves, b.evaluation));
}

#[test]
fn the_bot_digs_when_in_danger() {
    let mut state = start(
        &[
            stack("GGGG.GGGGG", 6),
            stack("G.GGGGGGGG", 5),
            stack("GGGGGGG.GG", 6),
        ]
        .join("/"),
        "",
    );
    for _ in 0..40 {
        state = best_placement(&state, 10_000)
            .unwrap()
            .played(&state)
            .unwrap();
    }
    assert!(
        state.status() == Status::Playing && state.board().height() < 13,
        "{}",
        state.board()
    );
}

#[test]
fn the_bot_answers_with_no_time_at_all() {
    let verdict = search(
        &Position::of(&start("", "")),
        &Weights::ATTACK,
        Budget {
            positions: u64::MAX,
            clock: &|| 1.0,
        },
    );
    assert!(!verdict.moves.is_empty() && verdict.positions < 1_000);
}

/// The first three counts are published with solution-finder.
#[test]
fn the_solver_counts_perfect_clears() {
    let solved = |board: &str, held: Option<Tetromino>| {
        let (field, mut solver) = (field(board), Solver::new(1_000_000));
        let is_solved = |order: &Vec<Tetromino>| {
            let pieces: Vec<_> = held.iter().chain(order).copied().collect();
            solver
                .solve(field, Some(pieces[0]), &pieces[1..], [4])
                .unwrap()
                .is_some()
        };
        orders(4).into_iter().filter(is_solved).count()
    };
    let square = stack("XXXXXX____", 4);
    assert_eq!(
        solved("XXXXX____X/XXXXXX___X/XXXXXXX__X/XXXXXX___X", None),
        514
    );
    assert_eq!(
        solved(
            "XXXXX_____/XXXXXX____/XXXXXXX___/XXXXXX____",
            Some(Tetromino::I)
        ),
        711
    );
    assert_eq!(solved(&square, Some(Tetromino::T)), 744);

    // With nothing in hold, against every order that hold allows, played out with no pruning.
    fn clears(field: Field, spare: Tetromino, queue: &[Tetromino]) -> bool {
        let places = |kind| {
            MoveSet::of(kind, &field)
                .to_vec()
                .into_iter()
                .map(|place| field.after(place.piece).0)
                .filter(|after| after.height() <= 4)
        };
        match queue {
            [] => places(spare).any(|after| after.is_empty()),
            [next, rest @ ..] => {
                places(*next).any(|after| clears(after, spare, rest))
                    || places(spare).any(|after| clears(after, *next, rest))
            }
        }
    }
    assert_eq!(
        solved(&square, None),
        orders(4)
            .iter()
            .filter(|order| clears(field(&square), order[0], &order[1..]))
            .count()
    );
}

#[test]
fn a_solution_clears_the_board_through_update_and_a_vast_search_is_refused() {
    let pieces = parse_pieces("TILJSZOTILJ").unwrap();
    let solve = |limit| {
        Solver::new(limit).solve(
            Field::default(),
            Some(pieces[0]),
            &pieces[1..],
            Solver::heights(&Field::default(), 11),
        )
    };
    let end = solve(5_000_000).unwrap().unwrap().iter().fold(
        start("", "TILJSZOTILJ"),
        |state, placement| {
            let reachable = placements(&state)
                .into_iter()
                .find(|other| other.piece.footprint() == placement.piece.footprint());
            reachable.unwrap().played(&state).unwrap()
        },
    );
    assert!(end.board().is_empty() && end.lines() == 4);
    assert_eq!(solve(3), Err(TooLarge));
}
