//! The drill screen: an exercise, its goal, and whether the player solved it.

mod failure;
mod openers;
mod training;

use super::shared::keys::describe_presses;
use super::shared::stats::rules_stat;
use crate::app::input::Action;
use crate::app::screens::{Attempt, Course, Drill, DrillState};
use crate::coach::Habit;
use crate::coach::drill::{Aim, danger};
use crate::engine::{Placement, Route};
use crate::game::{GameState, Spawn, WIDTH};
use crate::names::Named;
use crate::records::practice::Assignment;
use crate::view::geometry::Rect;
use crate::view::layout::{BoardView, Stat, draw_one_board};
use crate::view::painter::Painter;
use crate::view::panel::Panel;
use crate::view::span::{Span, TextStyle};
use crate::view::well::MAX_VISIBLE_ROWS;

/// From this width the goal is shown above the well. In a narrower window it is in the footer.
const MIN_WIDTH_FOR_GOAL_ON_TOP: i32 = 60;
/// The lines between the top of the well and the area for the panel.
const PANEL_OFFSET: i32 = 3;
const PRAISE: &str = "RIGHT!";

pub fn draw(drill: &Drill, painter: &mut Painter) {
    if let Some(attempt) = &drill.last_solved {
        return draw_exercise(drill, attempt, painter);
    }
    let message = match &drill.state {
        DrillState::Ready(attempt) => return draw_exercise(drill, attempt, painter),
        DrillState::Choosing { openers, cursor } => {
            return openers::draw_list(openers, *cursor, painter);
        }
        DrillState::Building(attempt) => return openers::draw_attempt(attempt, painter),
        DrillState::Overview => match &drill.course {
            Course::Training(form) => return training::draw(form, painter),
            _ => "",
        },
        DrillState::Reading(_) => "Looking through your games…",
        DrillState::Setting(_) | DrillState::Recalling(..) | DrillState::Dealing(_) => {
            "Finding an exercise…"
        }
        DrillState::NoBlunders => {
            "You have no blunders to fix right now.\nPlay a game, then come back."
        }
    };
    let top = painter.centred_area(1, 2).y;
    if drill.is_praising() {
        painter.paragraph(top - 2, PRAISE, TextStyle::Good);
    }
    painter.paragraph(top, message, TextStyle::Plain);
    painter.footer();
}

fn draw_exercise(drill: &Drill, attempt: &Attempt, painter: &mut Painter) {
    if let Some((boards, reason)) = &attempt.comparison {
        return failure::draw(attempt, boards, reason.as_deref(), painter);
    }
    let Assignment { card, habit, .. } = &attempt.assignment;
    let board = BoardView {
        title: habit.map_or(card.drill.name(), Habit::name),
        game: attempt.session.game(),
        running_time: None,
        target: target(attempt).map(|placement| placement.piece),
        is_hidden: false,
    };
    let context = painter.context;
    let mut stats = vec![if drill.is_training() {
        let done = context.profile.training.percent_done(context.today());
        Stat::new("TODAY", format!("{done}%"))
    } else {
        Stat::new("EXERCISE", drill.number + 1)
    }];
    stats.extend(progress(attempt));
    stats.push(Stat::new("SOLVED", drill.solved));
    if attempt.is_due {
        stats.push(Stat::styled("", "missed before", TextStyle::Dim));
    }
    if drill.is_praising() {
        stats.push(Stat::styled("", PRAISE, TextStyle::Good));
    }
    stats.extend(rules_stat(attempt.session.state().rules()));
    let well = draw_one_board(&board, &stats, painter);
    draw_result(attempt, well, painter);

    let state = attempt.session.state();
    let goal = attempt.exercise().goal.to_string();
    draw_goal(&goal, attempt.next_solution_move(), state, well, painter);
}

/// Draws the goal and the footer, which has the keys of the `solution`'s next move if it is on
/// show.
fn draw_goal(
    goal: &str,
    solution: Option<Placement>,
    state: &GameState,
    well: Rect,
    painter: &mut Painter,
) {
    let has_goal_on_top = has_room_for_goal(state, well, painter);
    if has_goal_on_top {
        let padded = format!(" {goal} ");
        painter.centred(painter.window(), well.y, &padded, TextStyle::Bold);
    }
    match solution {
        Some(placement) => draw_solution_footer(placement, state, painter),
        None if has_goal_on_top => painter.footer(),
        None => painter.footer_after(goal, TextStyle::Bold),
    }
}

/// Whether the goal fits on the well's top line, and would not hide a new piece there.
fn has_room_for_goal(state: &GameState, well: Rect, painter: &Painter) -> bool {
    let spawns_high = state.rules().movement.spawn == Spawn::HighAboveWell;
    let (_, rows) = scale_and_rows(well);
    painter.window().width >= MIN_WIDTH_FOR_GOAL_ON_TOP
        && (!spawns_high || rows == MAX_VISIBLE_ROWS)
}

/// The columns of text for each cell of a well that was drawn in this area, and its rows.
fn scale_and_rows(area: Rect) -> (i32, i32) {
    // The area has two walls and a floor, and a line of text is two columns tall.
    let scale = (area.width - 2) / WIDTH;
    (scale, ((area.height - 1) * 2 / scale).min(MAX_VISIBLE_ROWS))
}

/// The placement to outline: the goal of a finesse exercise, or the next move of the solution.
fn target(attempt: &Attempt) -> Option<Placement> {
    match attempt.exercise().goal.aim {
        Aim::Finesse(target) if attempt.verdict.is_none() => Some(target),
        _ => attempt.next_solution_move(),
    }
}

/// Draws a panel that says why the attempt was wrong, if it was.
fn draw_result(attempt: &Attempt, well: Rect, painter: &mut Painter) {
    let panel = match &attempt.verdict {
        None | Some(Ok(())) => return,
        Some(Err(reason)) => Panel {
            lines: [Span::new(reason, TextStyle::Warning)]
                .into_iter()
                .chain(failure::origin(attempt))
                .collect(),
            hints: painter.panel_hints(),
        },
    };
    painter.panel(panel_area(well), &panel);
}

/// The upper half of the well, which is empty in nearly every exercise.
fn panel_area(well: Rect) -> Rect {
    well.with_lines(well.y + PANEL_OFFSET, well.height / 3)
}

/// Draws the keys that lead to the solution's next placement, if it can still be reached.
fn draw_solution_footer(placement: Placement, state: &GameState, painter: &mut Painter) {
    if let Some(route) = Route::to(placement, state) {
        let keys = describe_presses(route.presses(), painter);
        painter.footer_message(&format!("Solution: {keys}"), TextStyle::Accent);
    } else {
        let restart = painter.key_label(Action::Restart);
        let text = format!("You have left the solution. Press {restart} to start again.");
        painter.footer_message(&text, TextStyle::Warning);
    }
}

/// How far an exercise of several pieces has come.
fn progress(attempt: &Attempt) -> Vec<Stat> {
    let (start, goal) = (&attempt.exercise().start, attempt.exercise().goal);
    let state = attempt.session.state();
    let out_of = |label, done: u32, all: u32| Stat::new(label, format!("{done}/{all}"));
    let pieces = (goal.pieces > 1).then(|| {
        out_of(
            "PIECES",
            state.pieces() - start.pieces(),
            goal.pieces as u32,
        )
    });
    let rows = match goal.aim {
        Aim::Dig(rows) => Some(out_of("DUG", state.rows_dug() - start.rows_dug(), rows)),
        Aim::Lines(lines) => Some(out_of("LINES", state.lines() - start.lines(), lines)),
        Aim::Send(rows) => Some(out_of("SENT", state.attack() - start.attack(), rows)),
        Aim::Survive(_) => Some(Stat::new("HEIGHT", danger(state))),
        _ => None,
    };
    pieces.into_iter().chain(rows).collect()
}
