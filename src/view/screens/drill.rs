//! An exercise, its goal and its verdict.

use super::{spelled, steering_keys};
use crate::app::input::Action;
use crate::app::screens::{Attempt, Drill, Lesson};
use crate::coach::drill::Goal;
use crate::engine::Route;
use crate::formats::text::counted;
use crate::game::Spin;
use crate::view::layout::{BoardView, solo, stat};
use crate::view::page::{Area, Page, Tone};

pub fn draw(drill: &Drill, page: &mut Page) {
    let text = match &drill.lesson {
        Lesson::Set(attempt) => return exercise(drill, attempt, page),
        Lesson::Generating(_) => "Setting an exercise…",
        Lesson::Searching(_) => "Looking through your games…",
        Lesson::Nothing => "There are no blunders to put right.\nPlay a game, and come back.",
    };
    page.paragraph(page.middle(1, 2).y, text, Tone::Plain);
    page.footer(&[page.key(Action::Menu, "menu")]);
}

fn exercise(drill: &Drill, attempt: &Attempt, page: &mut Page) {
    let (goal, state) = (&attempt.exercise.goal, attempt.history.state());
    let outlined = match goal {
        Goal::Finesse(target) if attempt.verdict.is_none() => Some(*target),
        _ => attempt.guide(),
    };
    let seat = BoardView {
        run: attempt.history.latest(),
        time: None,
        target: outlined.map(|placement| placement.piece),
    };
    let well = solo(
        page,
        &seat,
        &drill.kind.to_string(),
        &[
            stat("EXERCISE", drill.number + 1),
            stat("SOLVED", drill.solved),
        ],
    );

    // The upper half of the well is empty in nearly every exercise.
    let upper = Area {
        y: well.y + 3,
        height: well.height / 3,
        ..well
    };
    match &attempt.verdict {
        Some(Ok(())) => page.panel(
            upper,
            &[("RIGHT!".into(), Tone::Good)],
            &[page.key(Action::HardDrop, "next")],
        ),
        Some(Err(why)) => {
            let keys = [
                page.key(Action::HardDrop, "try again"),
                page.key(Action::Hint, "solution"),
                page.key(Action::Pause, "skip"),
            ];
            page.panel(upper, &[(why.clone(), Tone::Warning)], &keys);
        }
        None => {}
    }
    let is_wide = page.size().width >= 60;
    match attempt.guide().map(|placement| Route::to(placement, state)) {
        Some(Some(route)) => page.remark(
            &format!("Solution: {}", spelled(route.presses(), page)),
            Tone::Accent,
        ),
        Some(None) => page.remark(
            &format!(
                "Off the solution: {} starts again",
                page.key(Action::Restart, "").0
            ),
            Tone::Warning,
        ),
        None if is_wide => {
            let others = [
                page.key(Action::Hint, "solution"),
                page.key(Action::Restart, "again"),
                page.key(Action::Pause, "skip"),
            ];
            page.footer(&[&others[..], &steering_keys(page, state.rules().hold)].concat());
        }
        None => page.remark(&task(goal), Tone::Strong),
    }
    if is_wide {
        page.centred(
            page.area(),
            well.y,
            &format!(" {} ", task(goal)),
            Tone::Strong,
        );
    }
}

fn task(goal: &Goal) -> String {
    match goal {
        Goal::Finesse(_) => "Use the fewest keys".into(),
        Goal::Clear {
            lines,
            spin: Spin::None,
        } => format!("Kick in for {}", counted(*lines, "line")),
        Goal::Clear { lines, .. } => format!("T-spin for {}", counted(*lines, "line")),
        Goal::PerfectClear { pieces } => format!("Clear it all in {pieces}"),
        Goal::Sound(_) => "Find a good move".into(),
    }
}
