//! [`update`], the only function that changes a game, and the rules by which a piece moves.
//! What happens when one locks is in [`lock`](super::lock).

use super::{
    Board, Event, GameState, Gravity, HEIGHT, LastRotation, Locking, Orientation, Piece, Rotation,
    Scoring, Space, Status, Tetromino, TopOut,
};

/// The points for each row of a soft drop.
const SOFT_DROP_POINTS: u64 = 1;
/// The points for each row of a hard drop.
const HARD_DROP_POINTS: u64 = 2;
/// The game is lost when rising garbage pushes the stack higher than this.
const MAX_STACK_HEIGHT: i32 = 2 * HEIGHT;

/// The game after one event. Pure: no clock, no I/O, no global state.
///
/// An event that the rules do not allow, or that comes after the end, changes nothing.
///
/// ```
/// use tetroid::{Event, GameState, Mode, Setup, update};
///
/// let start = GameState::new(&Setup::new(Mode::Marathon, 7));
/// let events = [Event::Left, Event::Clockwise, Event::Tick, Event::Drop];
/// let later = events.into_iter().fold(start.clone(), update);
///
/// assert_eq!(later.board().blocks().count(), 4);
/// assert!(start.board().is_empty()); // To undo, keep the old state.
/// ```
#[must_use]
pub fn update(state: GameState, event: Event) -> GameState {
    let Some(piece) = state.active_piece else {
        return state;
    };
    match event {
        Event::Pause => state.toggle_pause(),
        Event::Win => state.end(Status::Won),
        Event::Resign => state.end(Status::Lost),
        _ if state.status == Status::Paused => state,
        Event::Left => state.shift(piece, -1),
        Event::Right => state.shift(piece, 1),
        Event::Clockwise => state.rotate(piece, Rotation::Clockwise),
        Event::Anticlockwise => state.rotate(piece, Rotation::Anticlockwise),
        Event::Flip => state.rotate(piece, Rotation::Flip),
        Event::Tick => state.fall(piece, 0),
        Event::Down => state.fall(piece, SOFT_DROP_POINTS),
        Event::Drop => state.hard_drop(piece),
        Event::Lock if state.is_resting() => state.lock(piece, 0),
        Event::Hold if state.can_hold() => state.hold(piece),
        Event::Lock | Event::Hold => state,
        Event::Attack(rows) => state.receive(rows, None),
        Event::AimedAttack { rows, hole } => state.receive(rows, Some(hole)),
        Event::Arrive => state.arrive(),
        Event::CancelInFlight(rows) => state.cancel_in_flight(rows),
        Event::Overtime(overtime) => GameState { overtime, ..state },
        Event::Rise => state.rise(piece),
    }
}

impl GameState {
    fn toggle_pause(self) -> Self {
        let status = if self.status == Status::Paused {
            Status::Playing
        } else {
            Status::Paused
        };
        Self { status, ..self }
    }

    pub(super) fn end(self, status: Status) -> Self {
        Self {
            status,
            active_piece: None,
            ..self
        }
    }

    fn shift(self, piece: Piece, dx: i32) -> Self {
        match piece.shifted(dx, 0, &self.board) {
            Some(shifted) => self.moved(shifted, LastRotation::None),
            None => self,
        }
    }

    fn rotate(self, piece: Piece, rotation: Rotation) -> Self {
        match piece.rotated(rotation, &self.rules.movement, &self.board) {
            Some((rotated, last_rotation)) => self.moved(rotated, last_rotation),
            None => self,
        }
    }

    /// Moves the piece down one row, which earns `points`.
    fn fall(self, piece: Piece, points: u64) -> Self {
        match piece.shifted(0, -1, &self.board) {
            Some(lower) => self.moved(lower, LastRotation::None).reward_fall(points),
            None if self.rules.locking == Locking::OnTick => self.lock(piece, 0),
            None => self,
        }
    }

    fn hard_drop(self, piece: Piece) -> Self {
        let landed = piece.dropped(&self.board);
        let rows = piece.at.y - landed.at.y;
        let last_rotation = if rows == 0 {
            self.last_rotation
        } else {
            LastRotation::None
        };
        self.moved(landed, last_rotation)
            .reward_fall(HARD_DROP_POINTS * rows as u64)
            .lock(landed, rows)
    }

    fn reward_fall(self, points: u64) -> Self {
        match self.rules.scoring {
            Scoring::Modern | Scoring::Tetrio => Self {
                score: self.score + points,
                ..self
            },
            Scoring::LinesOnly => self,
        }
    }

    /// Makes `piece` the active piece, and applies instant gravity if the rules have it.
    fn moved(self, piece: Piece, last_rotation: LastRotation) -> Self {
        let (piece, last_rotation) = self.rules.gravity.settle(piece, last_rotation, &self.board);
        Self {
            active_piece: Some(piece),
            last_rotation,
            ..self
        }
    }

    fn hold(self, piece: Piece) -> Self {
        let swapped_in = self.held;
        let state = Self {
            held: Some(piece.kind),
            hold_used: true,
            ..self
        };
        match swapped_in {
            Some(kind) => state.spawn(kind, Orientation::North),
            None => state.spawn_next(),
        }
    }

    pub(super) fn spawn_next(mut self) -> Self {
        let (kind, orientation) = self.piece_supply.deal();
        self.spawn(kind, orientation)
    }

    fn spawn(self, kind: Tetromino, orientation: Orientation) -> Self {
        let follows_clear = self.streak.clears_in_a_row > 0;
        let movement = &self.rules.movement;
        match Piece::spawned(kind, orientation, movement, follows_clear, &self.board) {
            Some(piece) => self.moved(piece, LastRotation::None),
            None => self.top_out(|state| state.spawn(kind, orientation)),
        }
    }

    /// The stack has reached the top. If the rules then clear the well, play goes on with `next`.
    pub(super) fn top_out(mut self, next: impl FnOnce(Self) -> Self) -> Self {
        match self.rules.top_out {
            TopOut::Loses => self.end(Status::Lost),
            TopOut::ClearsWell => {
                self.board = Board::default();
                next(self)
            }
        }
    }

    fn receive(mut self, rows: u8, hole: Option<u8>) -> Self {
        self.garbage.receive(rows, hole);
        self
    }

    fn arrive(mut self) -> Self {
        self.garbage.incoming.arrive();
        self
    }

    fn cancel_in_flight(mut self, rows: u8) -> Self {
        let total = &mut self.garbage.incoming.cancelled_in_flight;
        *total = total.saturating_add(rows.into());
        self
    }

    /// Raises one row of garbage. If the stack then overlaps the piece, the piece rises too.
    fn rise(mut self, piece: Piece) -> Self {
        self.board = self.garbage.raise_row(&self.board);
        if self.board.height() > MAX_STACK_HEIGHT {
            return self.top_out(|state| state);
        }
        let lift = if self.board.fits(piece) { 0 } else { 1 };
        let last_rotation = self.last_rotation;
        self.moved(piece.offset(0, lift), last_rotation)
    }
}

impl Gravity {
    /// The piece once gravity has acted on a move. If it falls, its rotation is no longer a spin.
    pub(crate) fn settle(
        self,
        piece: Piece,
        last_rotation: LastRotation,
        space: &impl Space,
    ) -> (Piece, LastRotation) {
        if self == Self::Instant {
            let dropped = piece.dropped(space);
            if dropped != piece {
                return (dropped, LastRotation::None);
            }
        }
        (piece, last_rotation)
    }
}
