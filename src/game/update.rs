//! The one way that a game changes.

use super::{
    GameState, Gravity, HEIGHT, Hazard, Landing, LastRotation, Locking, Orientation, Piece,
    Rotation, Scoring, Space, Status, Tetromino, Tile,
};

/// Something that happens to a game. Time is an event too: the core has no clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// Move one column left.
    Left,
    /// Move one column right.
    Right,
    /// Turn a quarter clockwise.
    Clockwise,
    /// Turn a quarter anticlockwise.
    Anticlockwise,
    /// Turn a half.
    Flip,
    /// Soft drop by one row.
    Down,
    /// Fall all the way and lock.
    Drop,
    /// Swap with the held piece.
    Hold,
    /// Gravity's step.
    Tick,
    /// Lock the piece if it rests.
    Lock,
    /// Pause, or go on.
    Pause,
    /// An attack of so many rows arrives, and waits.
    Attack(u8),
    /// A row of garbage rises at once.
    Rise,
    /// End the game as won: its time is up, or the opponent fell.
    Win,
    /// End the game as lost.
    Resign,
}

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
        Event::Down => state.fall(piece, 1),
        Event::Drop => state.hard_drop(piece),
        Event::Lock if state.is_resting() => state.lock(piece, 0),
        Event::Hold if state.can_hold() => state.hold(piece),
        Event::Lock | Event::Hold => state,
        Event::Attack(rows) => state.receive(rows),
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

    fn end(self, status: Status) -> Self {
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
        match piece.rotated(rotation, self.rules.kicks, &self.board) {
            Some((rotated, last_rotation)) => self.moved(rotated, last_rotation),
            None => self,
        }
    }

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
            .reward_fall(2 * rows as u64)
            .lock(landed, rows)
    }

    fn reward_fall(self, points: u64) -> Self {
        match self.rules.scoring {
            Scoring::Modern => Self {
                score: self.score + points,
                ..self
            },
            Scoring::LinesOnly => self,
        }
    }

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
        match Piece::spawned(kind, orientation, self.rules.spawn, &self.board) {
            Some(piece) => self.moved(piece, LastRotation::None),
            None => self.end(Status::Lost),
        }
    }

    fn lock(self, piece: Piece, fell: i32) -> Self {
        let lines_before = self.lines;
        let mut state = self.land(piece, fell);
        let cleared = state.lines > lines_before;
        if state.lines_left() == Some(0) {
            return state.end(Status::Won);
        }
        if !cleared && (piece.lowest_row() >= HEIGHT || state.rules.hazard == Hazard::FourWide) {
            return state.end(Status::Lost);
        }
        state.board = match cleared {
            true => state.garbage.top_up(state.board, state.rules.hazard),
            false => state.garbage.let_in(state.board),
        };
        Self {
            hold_used: false,
            ..state
        }
        .spawn_next()
    }

    /// Adds the piece to the board, clears what it fills, and counts what that is worth.
    fn land(mut self, piece: Piece, fell: i32) -> Self {
        let (level, lowest) = (self.level(), piece.lowest_row());
        let spin = self
            .rules
            .scoring
            .credit(piece.spin(self.last_rotation, &self.board));
        let filled = self.board.with_piece(piece);
        let full_rows = [0, 1, 2, 3].map(|up| filled.is_full(lowest + up));
        let full = || {
            (lowest..)
                .zip(full_rows)
                .filter_map(|(y, full)| full.then_some(y))
        };
        let has_garbage = |&y: &i32| {
            filled
                .blocks()
                .any(|(cell, tile)| cell.y == y && tile == Tile::Garbage)
        };
        self.garbage.dug += full().filter(has_garbage).count() as u32;
        self.board = filled.cleared(lowest);

        let (streak, clear) = self
            .streak
            .after(full().count() as u32, spin, self.board.is_empty());
        let sent = self.garbage.cancel(clear.attack());
        Self {
            streak,
            last_landing: Some(Landing {
                piece,
                clear,
                sent,
                fell,
                full_rows,
            }),
            score: self
                .score
                .saturating_add(clear.points(self.rules.scoring, level)),
            lines: self.lines + clear.lines,
            pieces: self.pieces + 1,
            best_combo: self.best_combo.max(clear.combo),
            attack: self.attack + clear.attack(),
            ..self
        }
    }

    fn receive(mut self, rows: u8) -> Self {
        self.garbage.receive(rows.into());
        self
    }

    /// The stack carries the piece up with it if they touch.
    fn rise(mut self, piece: Piece) -> Self {
        self.board = self.garbage.raise_row(&self.board);
        if self.board.height() > 2 * HEIGHT {
            return self.end(Status::Lost);
        }
        let (lift, last_rotation) = (i32::from(!self.board.fits(piece)), self.last_rotation);
        self.moved(piece.offset(0, lift), last_rotation)
    }
}

impl Gravity {
    /// Where a piece is once gravity has acted on a move. A fall undoes a twist.
    pub(crate) fn settle(
        self,
        piece: Piece,
        last_rotation: LastRotation,
        space: &impl Space,
    ) -> (Piece, LastRotation) {
        let settled = if self == Self::Instant {
            piece.dropped(space)
        } else {
            piece
        };
        (
            settled,
            if settled == piece {
                last_rotation
            } else {
                LastRotation::None
            },
        )
    }
}
