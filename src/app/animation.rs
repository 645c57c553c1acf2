//! How long things last on screen, and so when a frame is due with no key or tick to cause it.

use super::Context;
use crate::game::Landing;
use crate::timing::{Clock, Millis, TimedGame, earliest};

pub const FRAME: Millis = 40;
pub const TRAIL: Millis = 3 * FRAME;
/// Each of the three counts before a timed game.
pub const COUNT: Millis = 600;
pub const COUNTDOWN: Millis = 3 * COUNT;
/// After a game, a key that was meant for its last piece must not start the next.
pub const COOL_OFF: Millis = 500;

pub fn flash_lasts(landing: &Landing) -> Millis {
    match landing.clear.lines {
        0 => 0,
        4 => 12 * FRAME,
        _ => 4 * FRAME,
    }
}

/// The next moment at which a game's picture changes of itself: a step, an effect or a clock.
pub fn next_change(run: &TimedGame, clock: Clock, context: &Context) -> Option<Millis> {
    if let Some(wait) = clock.starts_in(context.now) {
        return Some(context.now + (wait - 1) % COUNT + 1);
    }
    let (time, step) = (clock.time(context.now), run.due().map(|step| step.at));
    // Ticks redraw the clock often enough, so it wakes the program only where there are none.
    let second = Some((time / 1000 + 1) * 1000)
        .filter(|&second| step.is_none_or(|step| step > second + 400));
    clock.when(earliest([step, second, next_frame(run, time, context)])?)
}

/// The game's time of the next frame of an effect, while one lasts.
pub fn next_frame(run: &TimedGame, time: Millis, context: &Context) -> Option<Millis> {
    let landing = run
        .state
        .last_landing()
        .filter(|_| context.settings.effects)?;
    let lasts = flash_lasts(&landing).max(if landing.fell > 0 { TRAIL } else { 0 });
    let age = time.saturating_sub(run.locked_at);
    (age < lasts).then_some(run.locked_at + (age / FRAME + 1) * FRAME)
}
