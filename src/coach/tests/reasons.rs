//! Every kind of reason, held against the two lines that it is about.
//!
//! The checks count on the core's boards, not with the engine's features, which the reasons use.

use std::collections::HashSet;
use std::mem::discriminant;

use crate::coach::comparison::Comparison;
use crate::coach::reason::{Cost, Counts, Criticism, Fault};
use crate::coach::{Lines, PieceReview, Reason, Step};
use crate::engine::{
    Budget, Horizon, Placement, Position, Route, Weights, best_line, best_placement, placements,
};
use crate::game::{
    Board, Cell, Event, GameState, Mode, Piece, RuleSet, Setup, Space, Spin, Tetromino, WIDTH,
};
use crate::rng::SeededRng;
use crate::timing::{History, TimedEvent};

const KINDS_OF_COST: usize = 18;
const KINDS_OF_FAULT: usize = 7;

fn column_height(board: &Board, x: i32) -> i32 {
    board
        .blocks()
        .filter(|(cell, _)| cell.x == x)
        .map(|(cell, _)| cell.y + 1)
        .max()
        .unwrap_or(0)
}

fn heights(board: &Board) -> Vec<i32> {
    (0..WIDTH).map(|x| column_height(board, x)).collect()
}

/// The empty cells with a block above them.
fn holes(board: &Board) -> Vec<Cell> {
    let below_surface =
        (0..WIDTH).flat_map(|x| (0..column_height(board, x)).map(move |y| Cell { x, y }));
    below_surface
        .filter(|&cell| !board.is_blocked(cell))
        .collect()
}

/// The blocks up to six rows over the holes of the highest row that has any.
fn blocks_over_next_hole(board: &Board) -> u32 {
    let holes = holes(board);
    let top = holes.iter().map(|hole| hole.y).max();
    let over = holes
        .iter()
        .filter(|hole| Some(hole.y) == top)
        .flat_map(|hole| {
            (1..=6).map(|up| Cell {
                y: hole.y + up,
                ..*hole
            })
        });
    over.filter(|&cell| board.is_blocked(cell)).count() as u32
}

/// The heights of the columns but for the well, which is the lowest.
fn surface(board: &Board) -> Vec<i32> {
    let mut heights = heights(board);
    let lowest = heights.iter().min().copied();
    heights.remove(
        heights
            .iter()
            .position(|&height| Some(height) == lowest)
            .unwrap(),
    );
    heights
}

fn pits(board: &Board) -> usize {
    let between_walls = [&[99], &surface(board)[..], &[99]].concat();
    between_walls
        .windows(3)
        .filter(|three| three[0].min(three[2]) - three[1] >= 3)
        .count()
}

fn after_lock(board: &Board, piece: Piece) -> Board {
    board.clone().with_piece(piece).without_full_rows().0
}

fn board_after(step: &Step) -> Board {
    after_lock(step.before.board(), step.placement.piece)
}

/// The last board of a line, without the garbage that rose on the way.
fn last_board(line: &[Step]) -> Board {
    let board = line.last().unwrap().after.board();
    let risen = line
        .iter()
        .map(Step::rows_risen)
        .sum::<u32>()
        .min(board.garbage_rows()) as i32;
    let kept = board.blocks().filter(|(cell, _)| cell.y >= risen);
    Board::default().with(kept.map(|(cell, tile)| {
        (
            Cell {
                y: cell.y - risen,
                ..cell
            },
            tile,
        )
    }))
}

/// The most lines that a piece of this kind can clear on the board, with this spin.
fn most_lines(board: &Board, kind: Tetromino, spin: Spin) -> u32 {
    let mut setup = Setup {
        board: board.clone(),
        queue: vec![kind],
        ..Setup::new(Mode::Practice, 0)
    };
    setup.custom.no_hold = true;
    let lines = |placement: Placement| {
        board
            .clone()
            .with_piece(placement.piece)
            .without_full_rows()
            .1
    };
    placements(&GameState::new(&setup))
        .into_iter()
        .filter(|placement| placement.spin == spin)
        .map(lines)
        .max()
        .unwrap_or(0)
}

/// Whether the pieces of a line have made more holes than they have opened.
fn still_covered(line: &[Step]) -> bool {
    let made = |step: &Step| {
        holes(&board_after(step)).len() as i32 - holes(step.before.board()).len() as i32
    };
    line.iter().map(made).sum::<i32>() > 0
}

fn keeps_chain(step: &Step) -> bool {
    step.after.streak().last_was_difficult()
}

fn is_true_of_lines(cost: Cost, own: &[Step], engine: &[Step]) -> bool {
    let engine_whole = engine;
    let length = own.len().min(engine.len());
    let (own, engine) = (&own[..length], &engine[..length]);
    let total = |line: &[Step], of_step: fn(&Step) -> u32| line.iter().map(of_step).sum::<u32>();
    let are = |counts: Counts, measure: &dyn Fn(&[Step]) -> u32| {
        counts
            == Counts {
                own: measure(own),
                engine: measure(engine),
                pieces: length,
            }
    };
    let less = |counts: Counts, of_step| {
        are(counts, &|line| total(line, of_step)) && counts.own < counts.engine
    };
    let more = |counts: Counts, of_board: fn(&Board) -> u32| {
        are(counts, &|line| of_board(&last_board(line))) && counts.own > counts.engine
    };
    let risen = |line: &[Step]| total(line, Step::attack_rows_risen);
    match cost {
        Cost::TopsOut { away } | Cost::EndsCombo { away } => {
            own[away].loses() && !engine_whole.iter().any(Step::loses)
        }
        Cost::MissedClear { clear, away } => {
            let is_alike = |step: &Step| {
                step.clear.name() == clear.name() && step.clear.perfect >= clear.perfect
            };
            engine[away].clear == clear
                && !own.iter().any(is_alike)
                && total(own, |step| step.attack) < total(engine, |step| step.attack)
        }
        Cost::TakesGarbage(counts) => {
            counts.own > counts.engine && counts.own <= risen(own) && counts.engine == risen(engine)
        }
        Cost::DigsLess(counts) => less(counts, |step| {
            step.after.rows_dug() - step.before.rows_dug()
        }),
        Cost::AttacksLess(counts) => {
            less(counts, |step| step.after.attack() - step.before.attack())
        }
        Cost::ClearsLess(counts) => less(counts, |step| step.after.lines() - step.before.lines()),
        Cost::NoFlatPlace { kind, away } => {
            let before = &own[away].before;
            let covers = |placement: &Placement| {
                holes(&after_lock(before.board(), placement.piece)).len()
                    > holes(before.board()).len()
            };
            own[away].placement.piece.kind == kind
                && placements(before)
                    .iter()
                    .filter(|placement| placement.piece.kind == kind)
                    .all(covers)
        }
        Cost::LosesChain { away } => {
            own[away].clear.lines > 0 && !keeps_chain(&own[away]) && engine.iter().all(keeps_chain)
        }
        Cost::Uncovered { away } => {
            away > 0 && still_covered(&own[..away]) && !still_covered(&own[..=away])
        }
        Cost::StillCovered { pieces } => pieces == length && still_covered(own),
        Cost::MoreHoles(counts) => more(counts, |board| holes(board).len() as u32),
        Cost::NoSlot { lines, .. } => {
            most_lines(&last_board(engine), Tetromino::T, Spin::Full) >= lines
                && most_lines(&last_board(own), Tetromino::T, Spin::Full) < 2
        }
        Cost::NoQuadReady { .. } => {
            [own, engine].map(|line| most_lines(&last_board(line), Tetromino::I, Spin::None) == 4)
                == [false, true]
        }
        Cost::Higher(counts) => {
            let [own_height, engine_height] =
                [own, engine].map(|line| last_board(line).height() as u32);
            counts.own > counts.engine
                && (own_height..=own_height + risen(own)).contains(&counts.own)
                && counts.engine == engine_height + risen(engine)
        }
        Cost::DeeperHole(counts) => more(counts, blocks_over_next_hole),
        Cost::Pit { .. } => pits(&last_board(own)) > 0 && pits(&last_board(engine)) == 0,
        Cost::Rougher(counts) => more(counts, |board| {
            surface(board)
                .windows(2)
                .map(|pair| pair[0].abs_diff(pair[1]))
                .sum()
        }),
    }
}

fn is_true_of_moves(fault: Fault, played: &Step, best: &Step) -> bool {
    let before = played.before.board();
    let (own, engine) = (board_after(played), board_after(best));
    let has_slot = |board| most_lines(board, Tetromino::T, Spin::Full) >= 2;
    let is_spent_t = |step: &Step| {
        step.placement.piece.kind == Tetromino::T
            && (step.clear.spin == Spin::None || step.clear.lines == 0)
    };
    match fault {
        Fault::CoversHoles(count) => {
            holes(&own).len() == holes(before).len() + count as usize
                && holes(&own).len() > holes(&engine).len()
        }
        Fault::SpoilsSlot => has_slot(before) && !has_slot(&own),
        Fault::BlocksWell => {
            let lowest = heights(before).into_iter().min();
            played
                .placement
                .piece
                .cells()
                .iter()
                .any(|cell| Some(column_height(before, cell.x)) == lowest)
                && played.clear.lines == 0
        }
        Fault::BreaksBackToBack => {
            played.before.streak().last_was_difficult() && !keeps_chain(played) && keeps_chain(best)
        }
        Fault::BuriesHole => {
            blocks_over_next_hole(&own)
                > blocks_over_next_hole(before).max(blocks_over_next_hole(&engine))
        }
        Fault::SpendsT => is_spent_t(played) && !is_spent_t(best),
        Fault::MakesPit => pits(&own) > pits(before).max(pits(&engine)),
    }
}

/// A game by a player who sees little and sometimes slips. In a match, attacks come too.
fn sloppy_game(mode: Mode, rule_set: Option<RuleSet>, seed: u64, pieces: usize) -> History {
    let mut setup = Setup::new(mode, seed);
    setup.custom.rule_set = rule_set;
    let mut rng = SeededRng::new(seed);
    let mut game = History::new(GameState::new(&setup));
    for _ in 0..pieces {
        if mode == Mode::Versus && rng.below(9) == 0 {
            for event in [Event::Attack(2 + rng.below(5) as u8), Event::Arrive] {
                game.push(TimedEvent::new(0, event));
            }
        }
        let Some(mut placement) = best_placement(game.state(), 600) else {
            break;
        };
        if rng.below(14) == 0 {
            placement = rng.pick(&placements(game.state()));
        }
        for event in Route::to(placement, game.state()).unwrap().events() {
            game.push(TimedEvent::new(0, event));
        }
    }
    game
}

/// The engine's line after a move, from a quick search.
fn line_after(first: Placement, state: &GameState, positions: u64) -> Vec<Step> {
    let weights = Weights::suited_to(state.rules());
    let line = best_line(
        &Position::of(state),
        &[first],
        Horizon::Queue,
        &weights,
        Budget::positions(positions),
    );
    Step::along(&line.map_or(vec![first], |line| line.placements), state)
}

#[test]
fn every_kind_of_difference_that_is_found_between_two_lines_is_true_of_them() {
    let mut costs = HashSet::new();
    let mut faults = HashSet::new();
    let mut rng = SeededRng::new(1);
    for (mode, rule_set) in [
        (Mode::Versus, None),
        (Mode::Versus, Some(RuleSet::TETRIO)),
        (Mode::Sprint, None),
        (Mode::Dig, None),
        (Mode::Combo, None),
    ] {
        for seed in 0..3 {
            let game = sloppy_game(mode, rule_set, seed, 60);
            for piece in 0..game.pieces() {
                let state = crate::coach::Moment::of(&game, piece).unwrap().state;
                let wants_difficult = Weights::suited_to(state.rules()).rewards_difficult_clears();
                let engine = line_after(best_placement(&state, 1_000).unwrap(), &state, 1_000);
                let own = line_after(rng.pick(&placements(&state)), &state, 1);
                if engine.iter().any(Step::loses) {
                    continue;
                }
                let comparison = Comparison::new(&own, &engine, wants_difficult);
                let repair = (own[0].new_holes() > 0).then(|| comparison.repair());
                let differences = comparison.differences().into_iter();
                for cost in differences.map(|difference| difference.cost).chain(repair) {
                    assert!(
                        is_true_of_lines(cost, &own, &engine),
                        "{mode} {seed} {piece}: {cost}"
                    );
                    costs.insert(discriminant(&cost));
                }
                if let Some(fault) = Fault::of(&own[0], &engine[0], wants_difficult) {
                    assert!(
                        is_true_of_moves(fault, &own[0], &engine[0]),
                        "{mode} {seed} {piece}: {fault}"
                    );
                    faults.insert(discriminant(&fault));
                }
            }
        }
    }
    assert_eq!((costs.len(), faults.len()), (KINDS_OF_COST, KINDS_OF_FAULT));
}

#[test]
fn each_criticism_in_a_review_is_true_of_the_lines_that_are_shown_with_it() {
    let game = sloppy_game(Mode::Versus, Some(RuleSet::TETRIO), 7, 40);
    let mut criticisms = 0;
    for reviewed in (0..game.pieces()).filter_map(|piece| PieceReview::of(&game, piece)) {
        let Reason::Worse(Criticism {
            fault,
            cost,
            garbage,
        }) = reviewed.judgement.reason
        else {
            assert!(reviewed.judgement.grade.is_sound() && reviewed.lines(&game).is_none());
            continue;
        };
        let Lines { own, engine, .. } = reviewed.lines(&game).unwrap();
        assert_eq!(
            [
                own[0].placement.piece.footprint(),
                engine[0].placement.piece.footprint()
            ],
            [
                reviewed.judgement.played.piece.footprint(),
                reviewed.judgement.best.piece.footprint()
            ]
        );
        assert!(is_true_of_lines(cost, &own, &engine), "{cost}");
        assert!(fault.is_none_or(|fault| is_true_of_moves(fault, &own[0], &engine[0])));
        assert_eq!(garbage, own[0].before.waiting_garbage());
        criticisms += 1;
    }
    assert!(criticisms >= 5);
}
