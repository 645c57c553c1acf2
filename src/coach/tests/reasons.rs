//! Every kind of reason, held against the two lines that it is about.
//!
//! The checks count on the core's boards, not with the engine's features, which the reasons use.

use std::collections::HashSet;
use std::mem::discriminant;

use crate::coach::deed::Deed;
use crate::coach::gain::{Counts, Gain};
use crate::coach::reason::Criticism;
use crate::coach::{Lines, PieceReview, Reason, Step};
use crate::engine::{
    Budget, Horizon, Placement, Position, Route, Weights, best_line, best_placement, placements,
};
use crate::game::{
    Board, Cell, Event, GameState, Mode, Piece, RuleSet, Setup, Space, Spin, Tetromino, WIDTH,
};
use crate::rng::SeededRng;
use crate::timing::{History, TimedEvent};

const KINDS_OF_GAIN: usize = 7;
const KINDS_OF_DEED: usize = 12;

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

/// The empty cells right under a block, which is how a player counts holes.
fn holes(board: &Board) -> usize {
    let under = board.blocks().map(|(cell, _)| Cell {
        y: cell.y - 1,
        ..cell
    });
    under.filter(|&cell| !board.is_blocked(cell)).count()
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

fn keeps_chain(step: &Step) -> bool {
    step.after.streak().last_was_difficult()
}

fn is_true_of_lines(gain: &Gain, own: &[Step], coach: &[Step]) -> bool {
    let are = |counts: &Counts, measure: &dyn Fn(&[Step]) -> u32| {
        [counts.worse, counts.better] == [own, coach].map(measure)
    };
    let totals = |counts, of_game: fn(&GameState) -> u32| {
        are(counts, &|line| {
            of_game(&line[line.len() - 1].after) - of_game(&line[0].before)
        })
    };
    match gain {
        Gain::Clear { clear, pieces } => {
            let kinds = coach.iter().map(|step| step.placement.piece.kind);
            let is_alike = |step: &Step| {
                (step.clear.name(), step.clear.perfect) == (clear.name(), clear.perfect)
            };
            kinds.take(pieces.len()).eq(pieces.iter().copied())
                && coach[pieces.len() - 1].clear == *clear
                && !own.iter().any(is_alike)
        }
        Gain::Attack(rows) => rows.better > rows.worse && totals(rows, GameState::attack),
        Gain::Digging(rows) => rows.better > rows.worse && totals(rows, GameState::rows_dug),
        Gain::Lines(lines) => lines.better > lines.worse && totals(lines, GameState::lines),
        Gain::Garbage(rows) => {
            rows.better < rows.worse && totals(rows, GameState::attack_rows_risen)
        }
        Gain::Holes(count) => {
            let made =
                |step: &Step| holes(&board_after(step)).saturating_sub(holes(step.before.board()));
            count.better < count.worse && count.worse as usize <= own.iter().map(made).sum()
        }
        Gain::Height(rows) => {
            rows.better < rows.worse
                && are(rows, &|line| {
                    line[line.len() - 1].after.board().height() as u32
                })
        }
    }
}

fn is_true_of_move(deed: Deed, played: &Step, coach: &[Step]) -> bool {
    let (before, after) = (played.before.board(), &board_after(played));
    let has_slot = |board| most_lines(board, Tetromino::T, Spin::Full) >= 2;
    let piece = played.placement.piece;
    match deed {
        Deed::TopsOut { garbage } => played.loses() && garbage == played.before.waiting_garbage(),
        Deed::EndsCombo => played.loses() && played.clear.lines == 0,
        Deed::SpoilsSlot => {
            has_slot(before) && coach.iter().any(|step| step.clear.spin == Spin::Full)
        }
        Deed::BlocksWell => {
            let lowest = heights(before).into_iter().min();
            let is_in_well = |cell: &Cell| Some(column_height(before, cell.x)) == lowest;
            piece.cells().iter().any(is_in_well) && coach.iter().any(|step| step.clear.lines == 4)
        }
        Deed::BuriesGarbage => {
            let y = before.garbage_rows() as i32 - 1;
            piece
                .cells()
                .iter()
                .any(|cell| !before.is_blocked(Cell { y, ..*cell }))
        }
        Deed::CoversHoles(count) => holes(after) == holes(before) + count as usize,
        Deed::LetsIn(rows) => {
            played.after.board().height() == after.height() + rows as i32
                && coach[0].attack_rows_risen() == 0
        }
        Deed::Wastes(kind) => {
            let is_well_used =
                |step: &Step| step.placement.piece.kind == kind && step.has_notable_clear();
            kind == piece.kind && !played.clear.is_difficult() && coach.iter().any(is_well_used)
        }
        Deed::BreaksBackToBack => {
            played.before.streak().last_was_difficult()
                && !keeps_chain(played)
                && coach.iter().all(keeps_chain)
        }
        Deed::MakesPit => pits(after) > pits(before),
        Deed::Clears(lines) => lines == played.after.lines() - played.before.lines(),
        Deed::Places(placed) => placed == piece,
    }
}

#[track_caller]
fn assert_is_true(criticism: &Criticism, own: &[Step], coach: &[Step]) {
    let pieces = if criticism.is_fatal {
        coach.len()
    } else {
        own.len().min(coach.len())
    };
    let (own, coach) = (&own[..pieces.min(own.len())], &coach[..pieces]);
    let Criticism { deed, gain, .. } = criticism;
    let is_buried = (criticism.is_fatal || own[0].loses()) && own[0].before.waiting_garbage() > 0;
    assert_eq!(
        criticism.to_string().contains("tops out under"),
        is_buried,
        "{criticism}"
    );
    assert!(
        !criticism.is_fatal || !matches!(gain, Some(Gain::Holes(_))),
        "{criticism}"
    );
    assert!(is_true_of_move(*deed, &own[0], coach), "{criticism}");
    assert!(
        gain.as_ref()
            .is_none_or(|gain| is_true_of_lines(gain, own, coach)),
        "{criticism}"
    );
}

/// A game by a player who sees little and sometimes slips. In a match, attacks come too.
pub fn sloppy_game(mode: Mode, rule_set: Option<RuleSet>, seed: u64, pieces: usize) -> History {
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
    let mut gains = HashSet::new();
    let mut deeds = HashSet::new();
    let mut rng = SeededRng::new(1);
    for (mode, rule_set) in [
        (Mode::Versus, None),
        (Mode::Versus, Some(RuleSet::TETRIO)),
        (Mode::Sprint, None),
        (Mode::Dig, None),
        (Mode::Combo, None),
    ] {
        for seed in 0..6 {
            let game = sloppy_game(mode, rule_set, seed, 60);
            for piece in 0..game.pieces() {
                let state = crate::coach::Moment::of(&game, piece).unwrap().state;
                let weights = Weights::suited_to(state.rules());
                let engine = line_after(best_placement(&state, 1_000).unwrap(), &state, 1_000);
                let own = line_after(rng.pick(&placements(&state)), &state, 1);
                if engine.iter().any(Step::loses) {
                    continue;
                }
                let criticism = Criticism::of(&own, false, &engine, &weights);
                assert_is_true(&criticism, &own, &engine);
                deeds.insert(discriminant(&criticism.deed));
                gains.extend(criticism.gain.as_ref().map(discriminant));
            }
        }
    }
    assert_eq!((deeds.len(), gains.len()), (KINDS_OF_DEED, KINDS_OF_GAIN));
}

#[test]
fn each_criticism_in_a_review_is_true_of_the_lines_that_are_shown_with_it() {
    let game = sloppy_game(Mode::Versus, Some(RuleSet::TETRIO), 7, 70);
    let mut criticisms = 0;
    for reviewed in (0..game.pieces()).filter_map(|piece| PieceReview::of(&game, piece)) {
        let Reason::Worse(criticism) = &reviewed.judgement.reason else {
            assert!(reviewed.judgement.grade().is_sound() && reviewed.lines(&game).is_none());
            continue;
        };
        let Lines { own, coach, .. } = reviewed.lines(&game).unwrap();
        assert_eq!(
            [
                own[0].placement.piece.footprint(),
                coach[0].placement.piece.footprint()
            ],
            [
                reviewed.judgement.played.piece.footprint(),
                reviewed.judgement.best.piece.footprint()
            ]
        );
        assert_is_true(criticism, &own, &coach);
        criticisms += 1;
    }
    assert!(criticisms >= 5);
}
