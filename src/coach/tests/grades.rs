//! Which moves are criticised, and which never are.

use crate::coach::{
    Finding, Grade, Habit, Judge, Judgement, Moment, PieceReview, Reason, Review, Standard,
};
use crate::engine::{
    self, Budget, Field, Horizon, Placement, Position, Route, Solver, Weights, best_line,
    placements,
};
use crate::formats::board_text::parse_pieces;
use crate::game::Event::{self, Attack, Drop};
use crate::game::Rules;
use crate::game::tests::{setup, stack, start};
use crate::game::{GameState, Mode, Spin, Tetromino};
use crate::names::Named;
use crate::timing::{History, TimedEvent};

/// A game with these events, a second apart.
fn history(start: GameState, events: &[Event]) -> History {
    let timed: Vec<_> = (0..)
        .zip(events)
        .map(|(second, &event)| TimedEvent::new(1_000 * second, event))
        .collect();
    History::from_events(start, &timed)
}

fn judgement(history: &History, piece: usize) -> Judgement {
    PieceReview::new(history, piece).unwrap().judgement
}

#[test]
fn a_spin_is_no_mistake_just_because_what_is_left_of_it_lies_over_the_well() {
    let top = "GGG......./GGG..G..../GGG.GGG..G/GGG.GG...G";
    let mut setup = setup(
        Mode::Marathon,
        &format!("{top}/{}", stack("GGGGGGG.GG", 9)),
        "JZOSLI",
    );
    setup.held = Some(Tetromino::T);
    let state = GameState::new(&setup);
    let is_single_into_the_well = |placement: &Placement| {
        let clear = placement
            .played(&state)
            .unwrap()
            .last_landing()
            .unwrap()
            .clear;
        (clear.spin, clear.lines) == (Spin::Full, 1)
    };
    let spin = placements(&state).into_iter().find(is_single_into_the_well);
    let judgement = Judge::new(&state, Standard::Experienced).judge_move(spin.unwrap());
    assert!(judgement.grade() < Grade::Mistake, "{judgement:?}");
}

#[test]
fn the_coachs_moves_in_another_order_are_no_mistake() {
    let board = "..GG....G./..GGG.GGGG/GGGGG.GGGG/GGGGG.GGGG";
    let mut setup = setup(Mode::Versus, board, "OZJSTL");
    setup.held = Some(Tetromino::S);
    let state = GameState::new(&setup);
    // It covers a cell, but so does the S that the coach plays one move later.
    let is_upright_s = |placement: &Placement| {
        let cells = placement.piece.cells().map(|cell| (cell.x, cell.y));
        placement.piece.kind == Tetromino::S && cells.contains(&(6, 5)) && cells.contains(&(7, 3))
    };
    let played = placements(&state).into_iter().find(is_upright_s);
    let judgement = Judge::new(&state, Standard::Experienced).judge_move(played.unwrap());
    assert!(judgement.grade().is_sound(), "{judgement:?}");
}

/// The game in which these placements are made.
fn history_of(start: GameState, line: &[Placement]) -> History {
    let mut history = History::new(start);
    for planned in line {
        let same_cells = |other: &Placement| other.piece.footprint() == planned.piece.footprint();
        let placement = placements(history.state())
            .into_iter()
            .find(same_cells)
            .unwrap();
        for event in Route::to(placement, history.state()).unwrap().events() {
            history.push(TimedEvent::new(0, event));
        }
    }
    history
}

#[test]
fn no_move_on_the_way_to_a_perfect_clear_is_criticised() {
    const QUEUE: &str = "TILJSZOTILJ";
    let pieces = parse_pieces(QUEUE).unwrap();
    let solution = Solver::new(Rules::MODERN.as_published(), 5_000_000).solve(
        Field::default(),
        engine::Hold::EMPTY,
        &pieces,
        [4],
    );
    let line = solution.unwrap().unwrap();
    let whole = history_of(start("", QUEUE), &line);
    assert!((0..line.len()).all(|piece| judgement(&whole, piece).grade() == Grade::Best));

    assert_eq!(judgement(&whole, 0).reason, Reason::PerfectClear);

    let abandoned = history_of(start("", QUEUE), &line[..9]);
    assert_ne!(judgement(&abandoned, 0).reason, Reason::PerfectClear);
}

#[test]
fn the_players_own_line_is_weighed_where_a_quick_search_would_miss_it() {
    const QUEUE: &str = "TILJSZOTILJ";
    let position = Position::with_lookahead(&start("", QUEUE), QUEUE.len() - 1);
    let solution = Solver::new(Rules::MODERN.as_published(), 5_000_000).solve(
        position.field,
        position.hold,
        &position.queue,
        [4],
    );
    let own = solution.unwrap().unwrap();
    let ends_empty = |plan| {
        let line = best_line(
            &position,
            plan,
            Horizon::Queue,
            &Weights::ATTACK,
            Budget::positions(1),
        );
        let lock = |field: Field, placement: &Placement| field.after(placement.piece).0;
        line.unwrap()
            .placements
            .iter()
            .fold(position.field, lock)
            .is_empty()
    };
    assert!(ends_empty(&own[..]));
    assert!(!ends_empty(&own[..1]));
}

#[test]
fn a_top_out_under_garbage_is_blamed_only_if_it_could_be_avoided() {
    let last_move = |board: &str, queue| {
        let game = history(start(board, queue), &[Attack(8), Drop]);
        assert!(game.state().status().is_over());
        judgement(&game, 0)
    };
    let avoidable = last_move(&stack("GGGGGGGGG.", 14), "IIOJLS");
    assert_eq!(avoidable.grade(), Grade::Blunder);
    assert_eq!(avoidable.habit().map(Habit::name), Some("no-cancel"));

    let lost = last_move(&stack(".GGGGGGGG.", 16), "OOOOOO");
    assert_eq!((lost.loss, lost.reason), (0, Reason::Hopeless));
}

#[test]
fn the_last_piece_is_not_blamed_where_the_best_play_only_lingers() {
    let game = history(start(&stack("G.GGGGGG.G", 20), "OOOOOO"), &[Drop]);
    assert!(game.state().status().is_over());
    assert!(judgement(&game, 0).grade().is_sound());
}

#[test]
fn garbage_that_comes_just_before_the_lock_is_not_the_players_fault() {
    let start = start(&stack("GGGGGGGGG.", 14), "OOJILS");
    let best = Judge::new(&start, Standard::Beginner).best().unwrap();
    let judged_if_attacked_at = |at| {
        let mut events: Vec<_> = (best.events(&start).unwrap().into_iter())
            .map(|event| TimedEvent::new(if event == Drop { 1_000 } else { 0 }, event))
            .collect();
        events.insert(events.len() - 1, TimedEvent::new(at, Attack(8)));
        let game = History::from_events(start.clone(), &events);
        (
            Moment::at(&game, 0).unwrap().state.waiting_garbage(),
            judgement(&game, 0).reason,
        )
    };
    assert_eq!(judged_if_attacked_at(900), (0, Reason::Ambushed));
    assert_eq!(judged_if_attacked_at(500), (8, Reason::Hopeless));
}

#[test]
fn a_criticism_shows_the_best_line_after_the_move_and_not_what_later_moves_spoilt() {
    let game = history(start(&stack("GGGG.GGGGG", 4), "OIJLSZT"), &[Drop; 6]);
    let lines = PieceReview::new(&game, 0).unwrap().lines(&game).unwrap();
    let played = Moment::steps(&game, 0, 6);
    assert_eq!(lines.own[0].after.board(), played[0].after.board());
    assert_eq!(
        (lines.was_played, lines.own.len()),
        (false, lines.coach.len())
    );
    let last = lines.own.len() - 1;
    assert!(lines.own[last].after.board().height() < played[last].after.board().height());
}

#[test]
fn the_key_moments_have_habits_and_are_the_decisive_and_then_the_costliest_and_no_two_are_neighbours()
 {
    let game = history(start("", ""), &[Drop]);
    let sound = PieceReview::new(&game, 0).unwrap();
    let review: Review = [
        (2, 500),
        (3, 900),
        (10, 300),
        (20, 600),
        (30, 250),
        (40, 3_000),
    ]
    .into_iter()
    .map(|(piece, loss)| {
        let judgement = Judgement {
            loss,
            reason: Reason::Worse(Finding {
                habit: (piece != 40).then_some(Habit::ALL[0]),
                own_line: Vec::new(),
                line: Vec::new(),
            }),
            ..sound.judgement.clone()
        };
        PieceReview {
            piece,
            judgement,
            finesse: None,
            is_decisive: piece == 20,
        }
    })
    .collect();
    assert_eq!(review.key_moments(), [20, 3, 10]);
}
