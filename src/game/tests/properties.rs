//! What must hold after any sequence of events.

use proptest::prelude::*;

use super::{any_event, any_mode, any_rule_set, play, rough_board, seeded};
use crate::game::{
    Cell, Event, GameState, Hazard, Piece, Setup, Status, Tetromino, TopOut, WIDTH, update,
};

/// A deep copy of the parts of a state that its clones share.
#[derive(Debug, PartialEq)]
struct Contents {
    board: String,
    active_piece: Option<Piece>,
    previews: Vec<Tetromino>,
}

impl Contents {
    fn new(state: &GameState) -> Self {
        Self {
            board: state.board().to_string(),
            active_piece: state.active_piece(),
            previews: state.previews().collect(),
        }
    }
}

fn is_in_well(cell: Cell) -> bool {
    (0..WIDTH).contains(&cell.x) && cell.y >= 0
}

/// Checks that nothing overlaps or leaves the well, and that no row is full.
fn check_board(state: &GameState) -> Result<(), TestCaseError> {
    let blocks: Vec<_> = state.board().blocks().map(|(cell, _)| cell).collect();
    prop_assert!(blocks.iter().copied().all(is_in_well));
    prop_assert_eq!(state.active_piece().is_none(), state.status().is_over());
    if let Some(piece) = state.active_piece() {
        for cell in piece.cells() {
            prop_assert!(is_in_well(cell));
            prop_assert!(!blocks.contains(&cell));
        }
    }
    prop_assert!(state.board().rows().iter().all(|row| row.contains(&None)));
    Ok(())
}

/// Checks that one event adds and removes only the blocks that the rules say it should.
fn check_blocks(before: &GameState, after: &GameState) -> Result<(), TestCaseError> {
    let rules = after.rules();
    if rules.top_out == TopOut::ClearsWell && after.board().is_empty() {
        return Ok(());
    }
    let placed = 4 * (after.pieces() - before.pieces());
    let lines = after.lines() - before.lines();
    let risen = after.rows_risen() - before.rows_risen();
    let blocks = |state: &GameState| state.board().blocks().count() as u32;
    let expected = blocks(before) + placed + (WIDTH as u32 - 1) * risen - WIDTH as u32 * lines;
    if rules.hazard == Hazard::FourWide && lines > 0 {
        // The walls grow back, with six blocks for each row.
        prop_assert!((expected..=expected + 6 * lines).contains(&blocks(after)));
    } else {
        prop_assert_eq!(blocks(after), expected);
    }
    Ok(())
}

/// Checks that each row of an attack waits, rises or is cancelled, and that a lock's own attack
/// cancels or is sent.
fn check_garbage(before: &GameState, event: Event, after: &GameState) -> Result<(), TestCaseError> {
    let received = match event {
        Event::Attack(rows) if before.status() == Status::Playing => rows.into(),
        _ => 0,
    };
    let risen = after.attack_rows_risen() - before.attack_rows_risen();
    let cancelled = before.waiting_garbage() + received - risen - after.waiting_garbage();
    let landing = after
        .last_landing()
        .filter(|_| after.pieces() > before.pieces());
    let spent = landing.map_or(0, |landing| landing.attack - landing.sent);
    // In the opener phase a row of attack can cancel two.
    let rate = if before.pieces() < before.rules().garbage.opener_pieces.into() {
        2
    } else {
        1
    };
    prop_assert!((spent..=rate * spent).contains(&cancelled));
    prop_assert!(risen <= before.rules().garbage.cap.into());
    prop_assert!(risen <= before.waiting_garbage() - before.travelling_garbage());
    Ok(())
}

/// Mostly a player's events, with some from an opponent, and rare pauses.
fn any_events() -> impl Strategy<Value = Vec<Event>> {
    let event = prop_oneof![
        90 => any_event(),
        2 => (0..10_u8).prop_map(Event::Attack),
        2 => Just(Event::Arrive),
        1 => Just(Event::Rise),
        1 => (0..20_000_u32).prop_map(Event::Overtime),
        1 => Just(Event::Pause),
    ];
    prop::collection::vec(event, 0..400)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_events_keep_the_game_valid(
        mode in any_mode(),
        rule_set in any_rule_set(),
        seed: u64,
        board in rough_board(12),
        events in any_events(),
    ) {
        let mut setup = Setup::new(mode, seed).under(rule_set);
        // The walls of the narrow well could complete a row of it.
        if mode.rules().hazard != Hazard::FourWide {
            setup.board = board;
        }
        let mut state = GameState::new(&setup);
        for &event in &events {
            let old = state.clone();
            let old_contents = Contents::new(&state);
            state = update(state, event);
            prop_assert_eq!(Contents::new(&old), old_contents, "an update changed a clone");
            check_board(&state)?;
            check_blocks(&old, &state)?;
            check_garbage(&old, event, &state)?;
        }
        prop_assert_eq!(play(GameState::new(&setup), &events), state);
    }
}
