//! How long animations last, and so when a frame is due with no key or tick to cause it.

use super::Context;
use crate::game::Landing;
use crate::timing::{GameSession, Millis, TimedGame, earliest};

/// One frame of an animation.
pub const FRAME: Millis = 40;
/// The streak behind a hard drop.
pub const TRAIL: Millis = 3 * FRAME;
/// Before a timed game or a round.
pub const COUNTDOWN: Millis = 1_800;
/// After a pause that hid the board.
pub const RESUME_COUNTDOWN: Millis = 900;

const SECOND: Millis = 1_000;
/// A tick redraws the clock too. If one comes this soon after a second, that saves a wake-up.
const CLOCK_SLACK: Millis = 400;

/// How long the rows that a lock cleared flash.
pub fn flash_duration(landing: &Landing) -> Millis {
    match landing.clear.lines {
        0 => 0,
        4 => 8 * FRAME,
        _ => 4 * FRAME,
    }
}

/// The next moment at which a game's picture changes by itself: by an event, an animation, the
/// countdown or the clock.
pub fn next_change(session: &GameSession, context: &Context) -> Option<Millis> {
    let clock = session.clock();
    if let Some(count) = clock.count(context.now) {
        return Some(count.ends);
    }
    let time = clock.time(context.now);
    let next_second = (time / SECOND + 1) * SECOND;
    let is_redrawn_soon = session.game().due_by(next_second + CLOCK_SLACK).is_some();
    let redraw = earliest([
        (!is_redrawn_soon).then_some(next_second),
        next_frame(session.game(), time, context),
    ]);
    earliest([session.deadline(), redraw.and_then(|time| clock.when(time))])
}

/// The game's time of the next frame of an animation, while one lasts.
pub fn next_frame(game: &TimedGame, time: Millis, context: &Context) -> Option<Millis> {
    if !context.settings.effects {
        return None;
    }
    let landing = game.state.last_landing()?;
    let trail_lasts = if landing.fell > 0 { TRAIL } else { 0 };
    let age = time.saturating_sub(game.locked_at);
    let next = game.locked_at + (age / FRAME + 1) * FRAME;
    (age < flash_duration(&landing).max(trail_lasts)).then_some(next)
}
