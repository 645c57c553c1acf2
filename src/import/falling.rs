//! What TETR.IO keeps about the falling piece beyond its cells: the fraction of a row that it has
//! fallen, and its lock timer.
//!
//! Heights here are TETR.IO's: they count *down*, from the top of 40 rows, and a piece is in the
//! row that its height rounds up to. The arithmetic is TETR.IO's too, since a rounding error
//! decides the frame in which a piece enters the next row.

use super::options::{LockLimits, Options};

/// A new piece is this far down.
const SPAWN_DEPTH: f64 = 17.96;
/// A kick leaves a piece this far into its row.
const DEPTH_AFTER_KICK: f64 = 0.1;
/// A piece may rotate this many times more than it has lock resets, before it is forced down.
const SPARE_ROTATIONS: u32 = 15;
/// The first version that rounds heights to six decimal places.
const SIX_PLACES_SINCE: u32 = 19;

/// The timers and counters of one piece.
pub struct Falling<'a> {
    options: &'a Options,
    limits: LockLimits,
    depth: f64,
    /// The lowest row that it has been in. Falling below it gives the resets back.
    deepest: f64,
    /// The frames for which it has rested.
    resting: f64,
    /// The moves and rotations since it was last at a new depth.
    resets: u32,
    /// The rotations alone.
    recent_rotations: u32,
    all_rotations: u32,
    /// Whether its last try to move sideways failed.
    pub is_at_wall: bool,
}

impl<'a> Falling<'a> {
    /// For a new piece, which a clutch may have lifted by some rows.
    pub fn new(options: &'a Options, level: u32, lift: i32) -> Self {
        let depth = SPAWN_DEPTH - f64::from(lift);
        Self {
            options,
            limits: options.lock_limits_at(level),
            depth,
            deepest: depth.ceil(),
            resting: 0.0,
            resets: 0,
            recent_rotations: 0,
            all_rotations: 0,
            is_at_wall: false,
        }
    }

    /// Falls by up to one row, and says whether that takes it into the next.
    pub fn fall(&mut self, rows: f64) -> bool {
        let row = self.depth.ceil();
        let (mut depth, nudge) = if self.options.version >= SIX_PLACES_SINCE {
            (((self.depth + rows) * 1e6).round() / 1e6, 1e-6)
        } else {
            ((self.depth * 1e13).floor() / 1e13 + rows, 1e-5)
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
        self.is_at_wall = false;
        self.reset_lock();
    }

    /// `kick` is the rows by which a kick moved it up, or `None` if it rotated in place.
    pub fn rotated(&mut self, kick: Option<i32>) {
        if let Some(rows) = kick {
            if self.too_many(self.all_rotations) == 0 {
                self.depth = self.depth.floor() + DEPTH_AFTER_KICK;
            }
            self.depth -= f64::from(rows);
        }
        self.recent_rotations += 1;
        self.all_rotations += 1;
        self.reset_lock();
    }

    /// Rests on the stack for a time, and says whether it must now lock.
    pub fn rest(&mut self, frames: f64) -> bool {
        self.resting += frames;
        self.resting > self.limits.frames || self.is_out_of_resets()
    }

    pub fn is_out_of_resets(&self) -> bool {
        !self.options.infinite_movement && self.resets >= self.limits.resets
    }

    /// The extra rows a frame that a piece falls if it is kept up by rotating.
    pub fn stalling_penalty(&self) -> f64 {
        0.5 * f64::from(self.too_many(self.recent_rotations))
    }

    fn too_many(&self, rotations: u32) -> u32 {
        if self.options.infinite_movement {
            return 0;
        }
        rotations.saturating_sub(self.limits.resets.saturating_add(SPARE_ROTATIONS))
    }

    fn reset_lock(&mut self) {
        self.resets += 1;
        if !self.is_out_of_resets() {
            self.resting = 0.0;
        }
    }
}
