//! What a player can see of a game, in the form that the search needs.

use super::{Field, MoveSet, Placement, placements};
use crate::game::{GameState, Hazard, Movement, Rules, Streak, Tetromino};

/// The state that a search starts from.
///
/// Hold is reduced to one choice: each move places either the next of `queue` or the `spare`, and
/// the other becomes the spare.
#[derive(Clone, Debug)]
pub struct Position {
    pub rules: Rules,
    pub field: Field,
    /// The held piece or, while hold is empty, the active one. `None` if there is no choice.
    pub spare: Option<Tetromino>,
    /// The other pieces in view, in order.
    pub queue: Vec<Tetromino>,
    /// What is left in the 7-bag after the queue, if the pieces come from bags.
    pub bag: Option<Vec<Tetromino>>,
    pub streak: Streak,
    /// Rows of garbage that have been sent to this player and have not risen yet.
    pub waiting_garbage: u32,
    /// Those of them that are still on their way, and so cannot rise after this move.
    pub travelling_garbage: u32,
    /// The rows at the bottom of the field that hold garbage.
    pub garbage_rows: u32,
    /// The rows of garbage still to clear, if that is the only goal.
    pub rows_to_dig: Option<u32>,
    /// For how many pieces an attack cancels twice its rows.
    pub double_cancels: u32,
    /// The frames for which attacks have been growing.
    pub overtime: u32,
    /// Whether a lock that clears nothing ends the game.
    pub must_clear: bool,
    /// The choices for this move, under the game's exact rules.
    pub first_moves: Vec<Placement>,
}

impl Position {
    /// What the player of this game sees now.
    pub fn of(state: &GameState) -> Self {
        Self::seeing(state, state.rules().previews)
    }

    /// The same for one who knows so many of the next pieces, whatever the rules show.
    pub fn seeing(state: &GameState, previews: usize) -> Self {
        let mut queue = Vec::new();
        if let Some(piece) = state.active_piece() {
            queue.push(piece.kind);
        }
        queue.extend(state.upcoming().take(previews));
        let spare = if state.rules().hold {
            take_spare(state.held(), &mut queue)
        } else {
            None
        };
        // With no previews, a hold can bring a piece that the player has not seen.
        let is_seen = |placement: &Placement| {
            Some(placement.piece.kind) == spare || queue.first() == Some(&placement.piece.kind)
        };
        Self {
            rules: *state.rules(),
            field: state.board().into(),
            first_moves: placements(state).into_iter().filter(is_seen).collect(),
            spare,
            queue,
            bag: state
                .bag_after_previews()
                .filter(|_| previews == state.rules().previews),
            streak: state.streak(),
            waiting_garbage: state.waiting_garbage(),
            travelling_garbage: state.travelling_garbage(),
            garbage_rows: state.board().garbage_rows(),
            rows_to_dig: state
                .lines_left()
                .filter(|_| state.rules().line_goal.is_none()),
            double_cancels: state.double_cancels_left(),
            overtime: state.overtime(),
            must_clear: state.rules().hazard == Hazard::FourWide,
        }
    }

    /// A position as outside bots know it, in which the first of `queue` is about to spawn.
    pub fn at_spawn(
        field: Field,
        held: Option<Tetromino>,
        mut queue: Vec<Tetromino>,
        streak: Streak,
    ) -> Self {
        let spare = take_spare(held, &mut queue);
        let movement = Movement::WITHOUT_FLIPS;
        let mut first_moves = Vec::new();
        if let Some(&next) = queue.first() {
            first_moves = MoveSet::of(next, &field, &movement).to_vec();
            if let Some(spare) = spare
                && spare != next
            {
                first_moves.extend(MoveSet::of(spare, &field, &movement).to_vec());
            }
        }
        Self {
            rules: Rules {
                movement,
                ..Rules::MODERN
            },
            field,
            spare,
            queue,
            bag: None,
            streak,
            waiting_garbage: 0,
            travelling_garbage: 0,
            garbage_rows: 0,
            rows_to_dig: None,
            double_cancels: 0,
            overtime: 0,
            must_clear: false,
            first_moves,
        }
    }

    /// The same position for a player who looks only `previews` pieces ahead.
    pub fn with_previews(mut self, previews: usize) -> Self {
        if self.queue.len() > previews + 1 {
            self.queue.truncate(previews + 1);
            self.bag = None;
        }
        self
    }
}

/// The held piece, or else the first of the queue: an empty hold offers the same choices as one
/// that holds the first piece.
fn take_spare(held: Option<Tetromino>, queue: &mut Vec<Tetromino>) -> Option<Tetromino> {
    if held.is_none() && queue.len() > 1 {
        Some(queue.remove(0))
    } else {
        held
    }
}
