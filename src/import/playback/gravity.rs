//! How a piece falls in TETR.IO, by gravity and by soft drop.

use super::FrameRunner;
use crate::game::{Event, HEIGHT};
use crate::import::input::TetrioKey;
use crate::import::options::Options;
use crate::timing::KeyOrigin;

/// The soft drop factor that stands for "instant".
pub const INSTANT_SDF: f64 = 41.0;
/// The rows per frame that an instant soft drop falls.
const INSTANT_ROWS: f64 = 400.0;
/// In each step, however short, a soft drop falls at least this many rows times its factor.
pub const MIN_SOFT_DROP_GRAVITY: f64 = 0.05;
/// The number of steps for which `safelock` ignores a hard drop.
const SAFE_LOCK_STEPS: u32 = 7;
/// The first version in which instant gravity acts between the repeats of a direction.
const INSTANT_GRAVITY_SINCE: u32 = 17;

impl FrameRunner<'_> {
    pub(super) fn apply_gravity(&mut self, frames: f64) {
        self.safe_lock = self.safe_lock.saturating_sub(1);
        let sdf = self.options.handling.sdf;
        let mut rows = self.gravity.rows_per_frame * frames;
        if self.is_soft_dropping() {
            rows = if sdf == INSTANT_SDF {
                INSTANT_ROWS * frames
            } else {
                (rows * sdf).max(MIN_SOFT_DROP_GRAVITY * sdf)
            };
        }
        rows += self.falling.stalling_penalty() * frames;

        // With no gravity at all, only running out of resets locks a piece.
        let is_forced = self.falling.is_out_of_resets() && self.state.is_resting();
        if (is_forced || !self.fall(rows)) && self.falling.rest(frames) {
            if self.options.handling.safelock {
                self.safe_lock = SAFE_LOCK_STEPS;
            }
            self.lock(Event::Lock);
        }
    }

    /// Falls by `rows`, and returns whether there was room for all of them.
    fn fall(&mut self, mut rows: f64) -> bool {
        while rows > 0.0 {
            if !self.state.can_shift(0, -1) {
                return false;
            }
            let step = rows.min(1.0);
            rows -= step;
            if self.falling.fall(step) {
                if self.is_soft_dropping() {
                    self.send_from(KeyOrigin::Held, Event::Down);
                } else {
                    self.send(Event::Tick);
                }
            }
        }
        true
    }

    pub(super) fn apply_instant_gravity(&mut self) {
        let Options {
            version,
            gravitymay20g,
            handling,
            ..
        } = *self.options;
        let is_instant = |gravity| gravity >= f64::from(HEIGHT);
        let gravity = self.gravity.rows_per_frame;
        let mut drops = is_instant(gravity) && gravitymay20g;
        if self.is_soft_dropping() {
            drops = (drops || handling.may20g)
                && (handling.sdf == INSTANT_SDF || is_instant(gravity * handling.sdf));
        }
        if drops && version >= INSTANT_GRAVITY_SINCE {
            self.fall(INSTANT_ROWS);
        }
    }

    fn is_soft_dropping(&self) -> bool {
        self.keys_down.contains(&TetrioKey::SoftDrop)
    }
}
