//! Says how an attempt stands: its goal, its progress, the guide's keys and its result.

use crate::app::attempt::{Attempt, Outcome};
use crate::app::input::Action;
use crate::coach::exercise::{Aim, Cause, Measure, Routing, danger};
use crate::engine::{Placement, Press};
use crate::formats::text::{capitalised, counted};
use crate::formats::time::{minutes, seconds};
use crate::game::{GameState, Millis};
use crate::names::Named;
use crate::view::canvas::Charset;
use crate::view::layout::{Prominence, Stat};
use crate::view::painter::Painter;
use crate::view::screens::shared::keys::describe_presses;
use crate::view::span::{Span, TextStyle};

pub fn goal(attempt: &Attempt) -> Span {
    let goal = attempt.exercise.goal;
    let text = match (goal.aim, &attempt.directions) {
        (Aim::Opener(name), Some(directions)) => {
            format!("{}: {}", capitalised(name), directions.aim)
        }
        (Aim::Outlast { .. }, _) if attempt.exercise.attacks.is_empty() => {
            "Goal: Keep going without topping out.".into()
        }
        (Aim::Survive(_), _) if attempt.exercise.start.state.waiting_garbage() > 0 => {
            format!("Goal: {goal}, counting any garbage that still waits.")
        }
        _ => format!("Goal: {goal}."),
    };
    Span::new(text, TextStyle::Bold)
}

/// What the goal counts, how much of it is done, and how much is needed.
fn progress(attempt: &Attempt) -> Option<(Measure, u32, Option<u32>)> {
    let goal = attempt.exercise.goal;
    let measure = goal.measure()?;
    Some((measure, measure.total(&attempt.steps), goal.target()))
}

pub fn stats(attempt: &Attempt, now: Millis) -> Vec<Stat> {
    let (exercise, state) = (&attempt.exercise, attempt.session.state());
    let placed = attempt.steps.len();
    let mut stats = Vec::new();
    if exercise.clock.is_some() {
        let time = attempt.time(now);
        // A countdown reaches zero only when the time is up.
        let left = |limit: Millis| limit.saturating_sub(time).next_multiple_of(1_000);
        let shown = exercise.time_limit().map_or(time, left);
        stats.push(Stat::new("TIME", minutes(shown)).with_prominence(Prominence::Secondary));
    }
    if let Some((measure, done, target)) = progress(attempt) {
        stats.push(match target {
            Some(target) => Stat::new(measure.name(), format!("{done}/{target}")),
            None => Stat::new(measure.name(), done).with_prominence(Prominence::Main),
        });
    }
    match exercise.goal.aim {
        Aim::Survive(_) => stats.push(Stat::new("HEIGHT", danger(state))),
        Aim::FewestKeys { spare_faults, .. } if spare_faults > 0 => {
            let wasted = format!("{}/{spare_faults}", attempt.key_faults);
            stats.push(Stat::new("WASTED", wasted));
        }
        Aim::Outlast { pieces } if exercise.clock.is_none() => {
            let left = counted(pieces.saturating_sub(placed) as u64, "piece");
            stats.push(Stat::new("SURVIVE", left));
        }
        _ => {}
    }
    if let Some(limit @ 2..) = exercise.goal.piece_limit() {
        stats.push(Stat::new("PIECES", format!("{placed}/{limit}")));
    }
    stats
}

/// How far a real game is towards its goal or, if that counts nothing, through its time or pieces.
/// Returns what is done and what is needed.
pub fn game_progress(attempt: &Attempt, now: Millis) -> Option<(u64, u64)> {
    let exercise = &attempt.exercise;
    Some(match (progress(attempt), exercise.clock?.limit) {
        (Some((_, done, Some(target))), _) => (done.into(), target.into()),
        (_, Some(limit)) => (attempt.time(now), limit),
        _ => (
            attempt.steps.len() as u64,
            exercise.goal.piece_limit()? as u64,
        ),
    })
}

pub fn progress_bar((done, all): (u64, u64), width: i32, painter: &Painter) -> Option<Span> {
    let filled = (width as u64 * done.min(all)).checked_div(all)? as usize;
    let [full, empty] = match painter.palette.charset {
        Charset::Ascii => ["#", "."],
        _ => ["█", "░"],
    };
    let bar = full.repeat(filled) + &empty.repeat(width as usize - filled);
    Some(Span::new(bar, TextStyle::Accent))
}

/// The result, or else the keys of the guide's next move if that is on show.
pub fn status(attempt: &Attempt, painter: &Painter) -> Vec<Span> {
    let Some(outcome) = &attempt.outcome else {
        return match attempt.wants_move() {
            true => guidance(attempt, painter),
            false => Vec::new(),
        };
    };
    let Some(miss) = &outcome.miss else {
        return vec![Span::new(success(attempt, outcome), TextStyle::Good)];
    };
    let style = match miss.cause {
        Cause::BadLuck => TextStyle::Plain,
        Cause::Play | Cause::WastedKeys => TextStyle::Warning,
    };
    let mut lines = vec![Span::new(&miss.text, style)];
    if !miss.about_marks.is_empty() {
        lines.push(Span::new(miss.about_marks, TextStyle::Plain));
    }
    if let Some(last) = attempt.steps.last()
        && miss.cause == Cause::WastedKeys
        && let Some(keys) = keys_to(
            last.placement,
            &last.before,
            attempt.routing,
            "Try this:",
            painter,
        )
    {
        lines.extend(keys);
    }
    lines
}

/// A success always gives its score or its time.
fn success(attempt: &Attempt, outcome: &Outcome) -> String {
    let (time, pieces) = (seconds(outcome.time), outcome.pieces as u64);
    match attempt.exercise.goal.aim {
        Aim::Most(measure) => format!("Time is up! {}.", measure.report(outcome.score)),
        _ if attempt.was_hinted() => format!("You did it in {time}, with help."),
        _ if pieces == 1 => format!("You did it in {time}!"),
        _ => format!("You did it in {time}, with {pieces} pieces!"),
    }
}

fn guidance(attempt: &Attempt, painter: &Painter) -> Vec<Span> {
    let state = attempt.session.state();
    let next = attempt.shown_move();
    if let Some(keys) =
        next.and_then(|next| keys_to(next, state, attempt.routing, "Press", painter))
    {
        return keys;
    }
    let restart = painter.key_label(Action::Restart);
    let text = format!(
        "You have left the outline. Carry on your own way, or press {restart} to start again."
    );
    vec![Span::new(text, TextStyle::Plain)]
}

/// The keys that lead to a placement, after the words in `lead`.
fn keys_to(
    placement: Placement,
    state: &GameState,
    routing: Routing,
    lead: &str,
    painter: &Painter,
) -> Option<Vec<Span>> {
    let route = routing.presses(placement, state)?;
    let mut presses = route.iter().map(|&(press, _)| press);
    let keys = describe_presses(presses.clone(), painter);
    let mut lines = vec![Span::new(format!("{lead} {keys}"), TextStyle::Accent)];
    if presses.any(|press| matches!(press, Press::Held(_))) {
        let meaning = "For a long press, keep the key down.";
        lines.push(Span::new(meaning, TextStyle::Dim));
    }
    Some(lines)
}
