//! What a player can see of a game, in the form that the search needs.

use super::{Field, Hold, Placement, placements, placements_from_spawn};
use crate::game::{GameState, Hazard, OpenerPhase, Rules, Streak, Tetromino, Tile};

/// The state that a search starts from.
#[derive(Clone, Debug)]
pub struct Position {
    pub rules: Rules,
    pub field: Field,
    /// If the game's hold is empty, this one has the active piece. See [`Hold::filled`].
    pub hold: Hold,
    /// The other pieces in view, in order.
    pub queue: Vec<Tetromino>,
    /// What is left in the 7-bag after the queue, if the pieces come from bags.
    pub bag: Option<Vec<Tetromino>>,
    pub streak: Streak,
    /// Rows of garbage that have been sent to this player and have not risen yet.
    pub waiting_garbage: u32,
    /// The waiting rows that are still travelling, and so cannot rise after this move.
    pub travelling_garbage: u32,
    /// A bit for each row of the field that holds garbage.
    pub garbage_rows: u32,
    /// The rows of garbage still to clear, if that is the only goal.
    pub rows_to_dig: Option<u32>,
    pub opener_phase: OpenerPhase,
    /// The frames of overtime so far, during which attacks grow.
    pub overtime: u32,
    /// Whether a lock that clears nothing ends the game.
    pub must_clear: bool,
    /// The choices for this move, under the game's exact rules.
    pub first_moves: Vec<Placement>,
}

impl Position {
    /// What the player of this game sees now.
    pub fn from_state(state: &GameState) -> Self {
        Self::with_lookahead(state, state.rules().previews)
    }

    /// The position for a player who knows the next `previews` pieces, whatever the rules show.
    pub fn with_lookahead(state: &GameState, previews: usize) -> Self {
        let known = state.pieces_in_view(previews);
        let (hold, queue) = Hold::from_state(state).filled(&known);
        // With no previews, a hold can bring a piece that the player has not seen.
        let is_seen = |placement: &Placement| hold.play(placement.piece.kind, queue).is_some();
        let garbage = state
            .board()
            .blocks()
            .filter(|&(_, tile)| tile == Tile::Garbage);
        Self {
            rules: *state.rules(),
            field: state.board().into(),
            first_moves: placements(state).into_iter().filter(is_seen).collect(),
            hold,
            queue: queue.to_vec(),
            bag: state
                .bag_after_previews()
                .filter(|_| previews == state.rules().previews),
            streak: state.streak(),
            waiting_garbage: state.waiting_garbage(),
            travelling_garbage: state.travelling_garbage(),
            garbage_rows: garbage.fold(0, |rows, (cell, _)| {
                rows | 1_u32.unbounded_shl(cell.y as u32)
            }),
            rows_to_dig: state
                .lines_left()
                .filter(|_| state.rules().line_goal.is_none()),
            opener_phase: state.opener_phase(),
            overtime: state.overtime(),
            must_clear: state.rules().hazard == Hazard::FourWide,
        }
    }

    /// A position with no garbage, in which the first of `queue` is about to spawn.
    pub fn at_spawn(
        rules: Rules,
        field: Field,
        hold: Hold,
        queue: &[Tetromino],
        streak: Streak,
    ) -> Self {
        let (hold, queue) = hold.filled(queue);
        let mut first_moves = Vec::new();
        if let Some(&next) = queue.first() {
            for (kind, _) in hold.choices(Some(next)) {
                first_moves.extend(placements_from_spawn(kind, &field, &rules));
            }
        }
        Self {
            rules,
            field,
            hold,
            queue: queue.to_vec(),
            bag: None,
            streak,
            waiting_garbage: 0,
            travelling_garbage: 0,
            garbage_rows: 0,
            rows_to_dig: None,
            opener_phase: OpenerPhase::default(),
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

    /// The number of pieces that are known, the held one included.
    pub fn known_pieces(&self) -> usize {
        self.queue.len() + usize::from(self.hold.piece().is_some())
    }
}

/// Takes a piece out of what is left in a 7-bag. If that empties it, a new bag begins.
pub fn take_from_bag(bag: &mut Vec<Tetromino>, kind: Tetromino) {
    bag.retain(|&left| left != kind);
    if bag.is_empty() {
        bag.extend(Tetromino::ALL);
    }
}
