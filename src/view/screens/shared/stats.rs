//! The stats beside a single board, whether it is played, watched or replayed.

use crate::app::rule_sets::Bonuses;
use crate::formats::time::{minutes, tenths};
use crate::game::{GameState, Gravity, Hazard, Millis, Rules};
use crate::timing::Totals;
use crate::view::layout::{Prominence, Stat};
use crate::view::span::{Span, TextStyle};

/// Whether the stats treat a game as a race against the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Shows tenths of a second and the pieces per second, and the level only if it can change.
    Timed,
    /// Shows the time in whole seconds.
    Untimed,
}

/// The stats of a game at `time`. Those that matter most under its rules come first, since a small
/// window shows only the first few.
pub fn game_stats(state: &GameState, time: Millis, timing: Timing) -> Vec<Stat> {
    let rules = state.rules();
    let has_line_goal = state.lines_left().is_some();
    let mut stats = Vec::new();
    if let Some(lines_left) = state.lines_left() {
        stats.push(primary("TO GO", lines_left));
    }
    if rules.hazard == Hazard::FourWide {
        stats.push(primary("COMBO", state.best_combo()));
    }
    if !has_line_goal {
        stats.push(primary("SCORE", state.score()));
    }
    if let Gravity::Steady(speed) = rules.gravity {
        stats.push(secondary("SPEED", speed.number()));
    } else if rules.levels_rise() || timing == Timing::Untimed {
        stats.push(secondary("LEVEL", state.level()));
    }
    if !has_line_goal {
        stats.push(secondary("LINES", state.lines()));
    }

    // With a time limit, the clock counts down.
    let shown_time = match rules.time_goal {
        Some(goal) => goal.saturating_sub(time),
        None => time,
    };
    match timing {
        Timing::Timed => {
            let speed = Totals::from_state(state, time).pieces_per_second();
            stats.push(secondary("TIME", tenths(shown_time)));
            stats.push(Stat::new("PIECES/S", format!("{speed:.2}")));
        }
        Timing::Untimed => stats.push(secondary("TIME", minutes(shown_time))),
    }
    if let Some(multiplier) = Bonuses::from_state(state).overtime {
        let value = format!("×{multiplier:.2}");
        stats.push(Stat::styled("OVERTIME", value, TextStyle::Warning));
    } else {
        stats.extend(rules_stat(rules));
    }
    stats
}

fn primary(label: &'static str, value: impl ToString) -> Stat {
    Stat::new(label, value).with_prominence(Prominence::Main)
}

fn secondary(label: &'static str, value: impl ToString) -> Stat {
    Stat::new(label, value).with_prominence(Prominence::Secondary)
}

/// The name of the rules, unless they are the standard ones.
pub fn rules_stat(rules: &Rules) -> Option<Stat> {
    rules
        .rule_set
        .unless_standard()
        .map(|name| Stat::styled("RULES", name, TextStyle::Dim))
}

/// The seconds by which a time is behind the best game's, in red, or ahead of it, in green.
pub fn versus_best(millis_behind: i64) -> Span {
    let style = if millis_behind > 0 {
        TextStyle::Bad
    } else {
        TextStyle::Good
    };
    Span::new(format!("{:+.2}", millis_behind as f64 / 1000.0), style)
}
