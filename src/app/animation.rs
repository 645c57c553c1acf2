//! How long animations last, and so when a frame is due with no key or tick to cause it.

use super::Context;
use crate::game::{Clear, QUAD, Spin};
use crate::timing::{Clock, GameSession, Highlight, Millis, TimedGame, earliest};

/// One frame of an animation.
pub const FRAME: Millis = 40;
/// One frame of a pop-up, which moves slowly.
const SLOW_FRAME: Millis = 3 * FRAME;
/// The streak behind a hard drop.
pub const TRAIL: Millis = 3 * FRAME;
/// The time that a new level's colour takes to fill the well.
pub const LEVEL_UP: Millis = 16 * FRAME;
/// The ending of a game that was lost or won.
pub const ENDING: Millis = 20 * FRAME;
/// No effect lasts longer.
pub const LONGEST_EFFECT: Millis = 13 * SLOW_FRAME;

const SECOND: Millis = 1_000;
const TENTH: Millis = SECOND / 10;
/// A tick redraws the clock too. If one comes this soon after a second, that saves a wake-up.
const CLOCK_SLACK: Millis = 400;

/// How much of a show a clear gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// A single.
    Small,
    /// A double, or a spin that clears nothing.
    Medium,
    /// A triple, or a clear with a mini spin.
    Large,
    /// A quad, or a clear with a full spin.
    Great,
    Perfect,
}

impl From<Clear> for Strength {
    fn from(clear: Clear) -> Self {
        match (clear.lines, clear.spin) {
            _ if clear.perfect => Self::Perfect,
            (QUAD, _) | (1.., Spin::Full) => Self::Great,
            (3, _) | (1.., Spin::Mini) => Self::Large,
            (1, _) => Self::Small,
            _ => Self::Medium,
        }
    }
}

/// How long the flash of a clear lasts, with its wave and its sparks.
pub fn flash_duration(clear: Clear) -> Millis {
    match Strength::from(clear) {
        Strength::Small => 6 * FRAME,
        Strength::Medium => 8 * FRAME,
        Strength::Large => 11 * FRAME,
        Strength::Great => 20 * FRAME,
        Strength::Perfect => LONGEST_EFFECT,
    }
}

/// How long the name and the points of a clear stay in the well.
pub fn popup_duration(highlight: Highlight) -> Millis {
    match Strength::from(highlight.landing.clear) {
        _ if highlight.new_level.is_some() => LONGEST_EFFECT,
        Strength::Small | Strength::Medium => 6 * SLOW_FRAME,
        Strength::Large => 7 * SLOW_FRAME,
        Strength::Great => 9 * SLOW_FRAME,
        Strength::Perfect => LONGEST_EFFECT,
    }
}

/// The time by which a game's effects are drawn, which is `None` in a pause or a countdown. If the
/// game ended at `ended_at`, it runs on from then, so that the last effects play out.
pub fn effect_time(clock: Clock, ended_at: Option<Millis>, now: Millis) -> Option<Millis> {
    match ended_at {
        Some(ended_at) => Some(clock.time(now) + now.saturating_sub(ended_at)),
        None => clock.is_running(now).then(|| clock.time(now)),
    }
}

/// The moment of the next frame of a game that ended at `ended_at`, while it has effects to show.
pub fn next_frame_after_end(
    game: &TimedGame,
    clock: Clock,
    ended_at: Option<Millis>,
    context: &Context,
) -> Option<Millis> {
    let time = effect_time(clock, Some(ended_at?), context.now)?;
    Some(context.now + (next_frame(game, time, context)? - time))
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
    let frames = |start: Millis, frame: Millis, duration: Millis| {
        let age = time.saturating_sub(start);
        (age < duration).then_some(start + (age / frame + 1) * frame)
    };
    let highlights = &game.highlights;
    let was_dropped = game.state.last_landing().is_some_and(|last| last.fell > 0);
    let is_over = game.state.status().is_over();
    earliest([
        frames(game.locked_at, FRAME, TRAIL).filter(|_| was_dropped),
        frames(game.time, FRAME, ENDING).filter(|_| is_over),
        (highlights.flashed)
            .and_then(|clear| frames(clear.at, FRAME, flash_duration(clear.landing.clear))),
        (highlights.latest).and_then(|clear| frames(clear.at, SLOW_FRAME, popup_duration(clear))),
        (highlights.level_rose_at).and_then(|at| frames(at, FRAME, LEVEL_UP)),
    ])
}
