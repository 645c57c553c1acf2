//! How long animations last, and so when a frame is due with no key or tick to cause it.

use super::Context;
use crate::game::Landing;
use crate::timing::{Clock, GameSession, Milestone, Millis, TimedGame, earliest};

/// One frame of an animation.
pub const FRAME: Millis = 40;
/// The streak behind a hard drop.
pub const TRAIL: Millis = 3 * FRAME;
/// One frame of a celebration.
pub const CELEBRATION_FRAME: Millis = 2 * FRAME;
/// How long a perfect clear, a new level or a new best is celebrated.
pub const CELEBRATION: Millis = 15 * CELEBRATION_FRAME;

const SECOND: Millis = 1_000;
const TENTH: Millis = SECOND / 10;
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

/// The next moment at which a clock that shows tenths of a second changes.
pub fn next_tenth(clock: Clock, now: Millis) -> Option<Millis> {
    clock.when((clock.time(now) / TENTH + 1) * TENTH)
}

/// The game's time of the next frame of an animation, while one lasts.
pub fn next_frame(game: &TimedGame, time: Millis, context: &Context) -> Option<Millis> {
    if !context.settings.effects {
        return None;
    }
    let landing = game.state.last_landing()?;
    let trail_lasts = if landing.fell > 0 { TRAIL } else { 0 };
    let lock_lasts = flash_duration(&landing).max(trail_lasts);
    earliest([
        frame_after(time, game.locked_at, FRAME, lock_lasts),
        game.last_milestone
            .and_then(|(_, since)| next_celebration_frame(since, time)),
    ])
}

/// The time of the next frame of a celebration that began at `since`, while it lasts.
pub fn next_celebration_frame(since: Millis, time: Millis) -> Option<Millis> {
    frame_after(time, since, CELEBRATION_FRAME, CELEBRATION)
}

fn frame_after(time: Millis, start: Millis, frame: Millis, duration: Millis) -> Option<Millis> {
    let age = time.saturating_sub(start);
    (age < duration).then_some(start + (age / frame + 1) * frame)
}

/// The milestone that a game is celebrating at `time`, and for how long it has been.
pub fn celebrated(game: &TimedGame, time: Millis) -> Option<(Milestone, Millis)> {
    let (milestone, since) = game.last_milestone?;
    let age = time.saturating_sub(since);
    (age < CELEBRATION).then_some((milestone, age))
}
