//! The part of [`update`](super::update()) that locks a piece: clearing, scoring and attacking.

use super::{Attack, AttackContext, Clear, GameState, HEIGHT, Hazard, Piece, Scoring, Status};

/// What happened when a piece locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Landing {
    /// Where it locked, before any row was cleared.
    pub piece: Piece,
    /// What it achieved.
    pub clear: Clear,
    /// The rows of garbage that go to an opponent.
    pub sent: u32,
    /// The rows in `sent`, split into the parts that travel separately.
    pub(crate) sent_parts: Attack,
    /// The rows of attack that it made, including those that cancelled incoming garbage.
    pub(crate) attack: u32,
    /// The points that its clear scored, without those for dropping.
    pub(crate) points: u64,
    /// The number of rows that it fell in a hard drop.
    pub fell: i32,
    /// Whether each of four rows was full, counting up from the piece's lowest row.
    full_rows: [bool; 4],
}

impl Landing {
    /// The rows that it cleared, from the lowest up, as they were numbered before the clear.
    pub fn cleared_rows(&self) -> impl Iterator<Item = i32> + use<> {
        let rows = (self.piece.lowest_row()..).zip(self.full_rows);
        rows.filter_map(|(y, was_full)| was_full.then_some(y))
    }
}

impl GameState {
    /// Locks the piece, then ends the game or spawns the next. A hard drop took it `fell` rows.
    pub(super) fn lock(self, piece: Piece, fell: i32) -> Self {
        let lines_before = self.lines;
        let mut state = self.land(piece, fell);
        if state.lines_left() == Some(0) {
            return state.end(Status::Won);
        }
        if state.lines > lines_before {
            state.board = state.garbage.top_up(state.board, state.rules.hazard);
        } else if state.rules.hazard == Hazard::FourWide {
            return state.end(Status::Lost);
        } else if state.rules.movement.lock_out && piece.lowest_row() >= HEIGHT {
            return state.top_out(Self::next_turn);
        } else {
            state.board = state.garbage.incoming.raise(state.board);
        }
        state.next_turn()
    }

    fn next_turn(mut self) -> Self {
        self.hold_used = false;
        self.spawn_next()
    }

    /// Adds the piece to the board, clears the rows that it fills, and scores the result.
    fn land(mut self, piece: Piece, fell: i32) -> Self {
        let spin = self
            .rules
            .movement
            .spins
            .spin(piece, self.last_rotation, &self.board);
        let lowest = piece.lowest_row();
        let filled = self.board.with_piece(piece);
        let full_rows = [0, 1, 2, 3].map(|up| filled.is_full(lowest + up));

        let cleared_rows = || (lowest..).zip(full_rows).filter(|&(_, is_full)| is_full);
        let lines = cleared_rows().count() as u32;
        let dug = cleared_rows()
            .filter(|&(y, _)| filled.has_garbage(y))
            .count() as u32;
        self.garbage.dug += dug;
        self.board = filled.cleared(lowest);

        let context = AttackContext {
            streak: self.streak,
            digs: dug > 0,
            overtime: self.overtime,
        };
        let clear = Clear::new(piece.kind, spin, lines, self.board.is_empty());
        let (streak, clear) = self.streak.after(clear, &self.rules.attack);
        let attack = self.rules.attack.attack(clear, context);
        let sent = self.garbage.incoming.cancel(attack, self.pieces);
        self.streak = streak;
        let points = self.points_for(clear);
        self.last_landing = Some(Landing {
            piece,
            clear,
            sent: sent.rows(),
            sent_parts: sent,
            attack: attack.rows(),
            points,
            fell,
            full_rows,
        });
        self.count_lock(clear, attack.rows(), points)
    }

    /// A clear that raises the level is scored at the old level, but TETR.IO uses the new one.
    fn points_for(&self, clear: Clear) -> u64 {
        let level = match self.rules.scoring {
            Scoring::Modern | Scoring::LinesOnly => self.level,
            Scoring::Tetrio => self.level.after(clear.lines, self.rules.level_length),
        };
        clear.points(self.rules.scoring, level.number)
    }

    /// Adds one lock to the game's totals.
    fn count_lock(self, clear: Clear, attack: u32, points: u64) -> Self {
        let level = self.level.after(clear.lines, self.rules.level_length);
        Self {
            score: self.score.saturating_add(points),
            lines: self.lines + clear.lines,
            level,
            pieces: self.pieces + 1,
            best_combo: self.best_combo.max(clear.combo),
            attack: self.attack.saturating_add(attack),
            ..self
        }
    }
}
