//! Tests of finesse, hints, reviews and exercises. The submodules test grades and reruns.

mod grades;
mod reruns;

use std::collections::HashMap;

use super::drill::Kind;
use super::exercise::Exercise;
use super::*;
use crate::cancel::CancelToken;
use crate::engine::{Placement, Route, best_placement, placements};
use crate::game::Event::{self, Anticlockwise, Clockwise, Drop, Flip, Hold, Left, Right};
use crate::game::tests::{play, setup, stack, start};
use crate::game::{GameState, Kicks, Mode, RuleSet, Setup, Tetromino};
use crate::rng::SeededRng;
use crate::timing::KeyOrigin::{self, Held, Press, Unsure};
use crate::timing::{History, TimedEvent};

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

fn hint(state: &GameState) -> Hint {
    Hint::new(&History::new(state.clone()), &CancelToken::new()).unwrap()
}

/// Where these events lock the piece.
fn placement_after(state: &GameState, events: &[Event]) -> Placement {
    play(state.clone(), events).last_landing().unwrap().into()
}

/// The finesse of these keys and then a hard drop, on an empty board.
fn finesse(queue: &str, keys: &[(Event, KeyOrigin)]) -> Finesse {
    let events: Vec<_> = keys
        .iter()
        .chain(&[(Drop, Press)])
        .map(|&(event, origin)| TimedEvent {
            at: 0,
            event,
            origin,
        })
        .collect();
    Finesse::judge(&start("", queue), &events).unwrap()
}

/// One way to a placement, found by trying every sequence of presses.
struct ShortestInput {
    presses: usize,
    events: Vec<Event>,
}

/// The shortest input for each placement that up to four presses and a hard drop can reach.
fn shortest_inputs(start: &GameState) -> Vec<ShortestInput> {
    let single_presses: [&[Event]; 7] = [
        &[Left],
        &[Right],
        &[Left; 9],
        &[Right; 9],
        &[Clockwise],
        &[Anticlockwise],
        &[Flip],
    ];
    let mut by_footprint = HashMap::new();
    let mut sequences = vec![Vec::new()];
    for presses in 0..=4 {
        for sequence in &sequences {
            let events = [&sequence[..], &[Drop]].concat();
            by_footprint
                .entry(placement_after(start, &events).piece.footprint())
                .or_insert(ShortestInput { presses, events });
        }
        sequences = sequences
            .iter()
            .flat_map(|sequence| single_presses.map(|press| [sequence, press].concat()))
            .collect();
    }
    by_footprint.into_values().collect()
}

#[test]
fn finesse_on_an_empty_board_equals_an_exhaustive_search() {
    let mut placements_checked = 0;
    for kind in Tetromino::ALL {
        let start = start("", &kind.letter().to_string());
        for ShortestInput { presses, events } in shortest_inputs(&start) {
            let timed: Vec<_> = events
                .iter()
                .map(|&event| TimedEvent::new(0, event))
                .collect();
            let finesse = Finesse::judge(&start, &timed).unwrap();
            assert_eq!(finesse.fewest, presses, "{kind:?} by {events:?}");
            placements_checked += 1;
        }
    }
    // O has 9 placements; I, S and Z have 17 each; T, J and L have 34 each.
    assert_eq!(placements_checked, 9 + 3 * 17 + 3 * 34);
}

#[test]
fn a_held_key_is_one_press_and_so_are_unsure_repeats_that_reach_the_wall() {
    let to_wall = |origin| finesse("T", &[(Left, Press), (Left, origin), (Left, origin)]);
    assert_eq!(to_wall(Press).presses, 3);
    assert_eq!(to_wall(Held).presses, 1);
    assert_eq!(to_wall(Unsure).presses, 1);
    assert!(to_wall(Press).is_fault());
    assert!(!to_wall(Unsure).is_fault());

    let short_of_wall = finesse("T", &[(Left, Press), (Left, Unsure)]);
    assert_eq!(short_of_wall.presses, 2);
}

#[test]
fn a_hold_restarts_the_count_of_presses_but_not_of_keys() {
    let after_hold = finesse("TO", &[(Left, Press), (Hold, Press), (Right, Press)]);
    assert_eq!(after_hold.presses, 1);
    assert_eq!(after_hold.fewest, 1);
    assert_eq!(after_hold.keys, 4);
}

#[test]
fn a_hint_in_classic_does_not_use_hold() {
    let classic = GameState::new(&setup(Mode::Classic, &stack("GGGGGGGGG.", 4), "SI"));
    let hint = hint(&classic);
    assert_eq!(hint.placement.piece.kind(), Tetromino::S);
}

#[test]
fn hints_lead_to_a_perfect_clear_that_the_visible_pieces_allow() {
    let mut state = start("XXXXX____X/XXXXXX___X/XXXXXXX__X/XXXXXX___X", "TIOSZJL");
    let pieces = hint(&state).perfect_clear_in.unwrap();
    assert_eq!(pieces, 3);
    for _ in 0..pieces {
        state = hint(&state).placement.played(&state).unwrap();
    }
    assert!(state.board().is_empty());
}

#[test]
fn a_hint_that_is_followed_is_not_criticised_even_if_the_game_ends_up_at_another_standard() {
    let mut game = History::new(start("GGGG....../GGG...GGGG/GGGG.GGGGG", ""));
    let mut standards = Vec::new();
    // The game is slow at first, and then so fast that its player counts as experienced.
    for time in (1..=40).map(|piece| 1_000 + piece) {
        standards.push(Standard::new(game.figures()));
        let hint = Hint::new(&game, &CancelToken::new()).unwrap();
        for event in hint.placement.events(game.state()).unwrap() {
            game.push(TimedEvent::new(time, event));
        }
    }
    assert_eq!(
        (standards[0], standards[39]),
        (Standard::Beginner, Standard::Experienced)
    );
    for piece in 0..game.pieces() {
        let judgement = PieceReview::new(&game, piece).unwrap().judgement;
        assert!(judgement.grade().is_sound(), "piece {piece}: {judgement:?}");
    }
}

#[test]
fn a_kept_review_comes_back_whole_and_holds_no_sentence() {
    let game = sloppy_game(Mode::Versus, None, 7, 30);
    let review: Review = (0..30)
        .filter_map(|piece| PieceReview::new(&game, piece))
        .collect();
    let json = review.to_json(&game);
    assert!(review.findings().count() > 0 && !json.contains(&b' '));
    assert_eq!(Review::from_json(&json, &game), Some(review));
}

#[test]
fn a_review_is_the_same_in_any_order_and_its_blunders_become_exercises() {
    let hard_drop = TimedEvent::new(0, Drop);
    let start = GameState::new(&Setup::new(Mode::Marathon, 2));
    let history = History::from_events(start, &[hard_drop; 12]);
    let review_piece = |piece| PieceReview::new(&history, piece);
    let forwards: Review = (0..history.pieces()).filter_map(review_piece).collect();
    let backwards: Review = (0..history.pieces())
        .rev()
        .filter_map(review_piece)
        .collect();
    assert_eq!(forwards, backwards);

    let notes = forwards.notes();
    assert!(notes.accuracy < 50.0);
    let finesse = FinesseTotals::from_game(&history, &CancelToken::new());
    assert_eq!(
        (forwards.finesse(), finesse.percent()),
        (finesse, Some(100.0))
    );
    assert_eq!(Review::default().finesse().percent(), None);
    assert!(forwards.costliest_habit().is_some());

    let piece = notes.blunders[0] as usize - 1;
    assert!(Exercise::in_game(Kind::Mistakes, &history, piece).is_some());
}

#[test]
fn garbage_that_travels_is_part_of_the_position_and_parts_no_held_key() {
    let mut setup = setup(Mode::Versus, "", "O");
    setup.custom.rule_set = Some(RuleSet::TETRIO);
    let attack = Event::AimedAttack { rows: 2, hole: 0 };
    let timed = |(event, origin)| TimedEvent {
        at: if event == Drop { 1_000 } else { 0 },
        event,
        origin,
    };
    let events = [
        (Left, Press),
        (Left, Unsure),
        (attack, Press),
        (Left, Unsure),
        (Event::Arrive, Press),
        (Event::Overtime(60), Press),
        (Left, Unsure),
        (Drop, Press),
    ]
    .map(timed);
    let start = GameState::new(&setup);
    assert_eq!(Finesse::judge(&start, &events).unwrap().presses, 1);

    let state = Moment::at(&History::from_events(start, &events), 0)
        .unwrap()
        .state;
    assert_eq!(state.waiting_garbage(), 2);
    assert_eq!(state.travelling_garbage(), 0);
    assert_eq!(state.overtime(), 60);
}

#[test]
fn a_slot_is_ready_only_if_the_games_own_kicks_reach_it() {
    let triple = "GG......../G........./G.GGGGGGGG/G..GGGGGGG/G.GGGGGGGG";
    for (kicks, lines) in [(Kicks::Srs, Some(3)), (Kicks::None, None)] {
        let mut setup = setup(Mode::Marathon, triple, "T");
        setup.custom.kicks = Some(kicks);
        let game = GameState::new(&setup);
        assert_eq!(
            crate::engine::best_t_slot(game.board().into(), game.rules())
                .map(|slot| slot.lines)
                .filter(|&lines| lines > 1),
            lines
        );
    }
}
