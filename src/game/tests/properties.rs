//! What must hold after any sequence of events.

use proptest::prelude::*;

use super::{any_event, play, rough_board, seeded};
use crate::game::{Cell, Event, GameState, Mode, Piece, Setup, Tetromino, WIDTH, update};

/// A deep copy of the parts of a state that its clones share.
#[derive(Debug, PartialEq)]
struct Contents {
    board: String,
    active_piece: Option<Piece>,
    previews: Vec<Tetromino>,
}

impl Contents {
    fn of(state: &GameState) -> Self {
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

/// Checks that nothing overlaps or leaves the well, no block is lost or made, and no row is full.
fn check_board(setup: &Setup, state: &GameState) -> Result<(), TestCaseError> {
    let blocks: Vec<_> = state.board().blocks().map(|(cell, _)| cell).collect();
    prop_assert!(blocks.iter().copied().all(is_in_well));
    if let Some(piece) = state.active_piece() {
        for cell in piece.cells() {
            prop_assert!(is_in_well(cell));
            prop_assert!(!blocks.contains(&cell));
        }
    }

    let added = setup.board.blocks().count() as u32 + 4 * state.pieces();
    let cleared = WIDTH as u32 * state.lines();
    prop_assert_eq!(blocks.len() as u32 + cleared, added);
    prop_assert!(state.board().rows().iter().all(|row| row.contains(&None)));
    Ok(())
}

fn events_with_rare_pauses() -> impl Strategy<Value = Vec<Event>> {
    let event = prop_oneof![30 => any_event(), 1 => Just(Event::Pause)];
    prop::collection::vec(event, 0..400)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_events_keep_the_game_valid(
        mode in prop::sample::select(&[Mode::Marathon, Mode::Classic, Mode::Master][..]),
        seed: u64,
        board in rough_board(12),
        events in events_with_rare_pauses(),
    ) {
        let setup = Setup { board, ..Setup::new(mode, seed) };
        let mut state = GameState::new(&setup);
        for &event in &events {
            let old = state.clone();
            let old_contents = Contents::of(&state);
            state = update(state, event);
            prop_assert_eq!(Contents::of(&old), old_contents, "an update changed a clone");
            check_board(&setup, &state)?;
        }
        prop_assert_eq!(play(GameState::new(&setup), &events), state);
    }
}
