//! TETR.IO's rules for a falling piece, which the importer and live play share: gravity and its
//! growth, the fraction of a row that the piece has fallen, and its lock timer.
//!
//! Heights here are TETR.IO's: they count *down*, from the top of 40 rows, and a piece is in the
//! row that its height rounds up to. The arithmetic is TETR.IO's too, since a rounding error
//! decides the frame in which a piece enters the next row.

use crate::game::{FRAMES_PER_SECOND, HEIGHT, LEAGUE_ROWS_PER_FRAME, Piece};

/// The lowest row of a piece that has just spawned, unless a clutch lifted it.
const SPAWN_ROW: i32 = HEIGHT + 1;
/// The depth at which a new piece spawns.
const SPAWN_DEPTH: f64 = 17.96;
/// After a kick, a piece is this fraction of the way into its row.
const DEPTH_AFTER_KICK: f64 = 0.1;
/// A piece may rotate this many times more than it has lock resets, before it is forced down.
const SPARE_ROTATIONS: u32 = 15;

/// Gravity that starts to grow some time into a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GrowingGravity {
    pub rows_per_frame: f64,
    /// How much `rows_per_frame` grows each second, once `steady_frames` have passed.
    pub increase: f64,
    pub steady_frames: u32,
}

impl GrowingGravity {
    pub const LEAGUE: Self = Self {
        rows_per_frame: LEAGUE_ROWS_PER_FRAME,
        increase: 0.0035,
        steady_frames: 120 * FRAMES_PER_SECOND,
    };

    /// Call this as each frame begins. Adding the increase frame by frame gives the same rounding
    /// errors as TETR.IO.
    pub fn enter_frame(&mut self, frame: u32) {
        if frame > self.steady_frames {
            self.rows_per_frame += self.increase / f64::from(FRAMES_PER_SECOND);
        }
    }
}

/// How long a piece may rest on the stack, and how often a move may restart that time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LockLimits {
    pub frames: f64,
    /// The number of lock resets, or `None` if there is no limit.
    pub resets: Option<u32>,
}

/// How heights are rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    SixPlaces,
    /// The rounding of replays from before version 19.
    ThirteenPlaces,
}

/// The timers and counters of one piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Falling {
    limits: LockLimits,
    precision: Precision,
    depth: f64,
    /// The lowest row that the piece has reached. Falling below it gives the lock resets back.
    deepest: f64,
    /// The number of frames for which it has rested on the stack.
    resting: f64,
    /// The moves and rotations since it last reached a new lowest row.
    resets: u32,
    /// The rotations since it last reached a new lowest row.
    recent_rotations: u32,
    all_rotations: u32,
}

impl Falling {
    /// Starts the timers of a piece that has just spawned.
    pub fn new(piece: Option<Piece>, limits: LockLimits, precision: Precision) -> Self {
        let lift = piece.map_or(0, |piece| piece.lowest_row() - SPAWN_ROW);
        let depth = SPAWN_DEPTH - f64::from(lift);
        Self {
            limits,
            precision,
            depth,
            deepest: depth.ceil(),
            resting: 0.0,
            resets: 0,
            recent_rotations: 0,
            all_rotations: 0,
        }
    }

    /// Falls by `rows`, which is at most 1, and returns whether the piece entered the next row.
    pub fn fall(&mut self, rows: f64) -> bool {
        let row = self.depth.ceil();
        let (mut depth, nudge) = match self.precision {
            Precision::SixPlaces => (((self.depth + rows) * 1e6).round() / 1e6, 1e-6),
            Precision::ThirteenPlaces => ((self.depth * 1e13).floor() / 1e13 + rows, 1e-5),
        };
        // A piece is never exactly between two rows.
        if depth.fract() == 0.0 {
            depth += nudge;
        }
        self.depth = depth;
        if depth > self.deepest {
            self.deepest = depth.ceil();
            self.resets = 0;
            self.recent_rotations = 0;
        }
        depth.ceil() > row
    }

    pub fn shifted(&mut self) {
        self.reset_lock();
    }

    pub fn rotated(&mut self, before: Piece, after: Piece) {
        if before.at != after.at {
            if self.excess_rotations(self.all_rotations) == 0 {
                self.depth = self.depth.floor() + DEPTH_AFTER_KICK;
            }
            self.depth -= f64::from(after.at.y - before.at.y);
        }
        self.recent_rotations += 1;
        self.all_rotations += 1;
        self.reset_lock();
    }

    /// Records that rising garbage has pushed the piece up by one row.
    pub fn lifted(&mut self) {
        self.depth -= 1.0;
    }

    /// Rests on the stack for `frames`, and returns whether the piece must now lock.
    pub fn rest(&mut self, frames: f64) -> bool {
        self.resting += frames;
        self.resting > self.limits.frames || self.is_out_of_resets()
    }

    pub fn is_out_of_resets(&self) -> bool {
        self.limits.resets.is_some_and(|limit| self.resets >= limit)
    }

    /// The extra rows per frame that a piece falls if the player stalls by rotating it.
    pub fn stalling_penalty(&self) -> f64 {
        0.5 * f64::from(self.excess_rotations(self.recent_rotations))
    }

    fn excess_rotations(&self, rotations: u32) -> u32 {
        self.limits.resets.map_or(0, |limit| {
            rotations.saturating_sub(limit.saturating_add(SPARE_ROTATIONS))
        })
    }

    fn reset_lock(&mut self) {
        self.resets += 1;
        if !self.is_out_of_resets() {
            self.resting = 0.0;
        }
    }
}
