//! The layout for a match: two wells, each with its hold and previews on the outer side.

use super::board_view::BoardView;
use super::fit::Layout;
use super::side_column::SideColumn;
use crate::app::rule_sets::Bonuses;
use crate::app::scale::COMPACT_SCALE;
use crate::game::RuleSetName;
use crate::timing::Figures;
use crate::view::effects::Reward;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::well::Well;

/// The columns between the two wells.
const GAP: i32 = 10;
const COMPACT_GAP: i32 = 4;

/// Draws two boards, with the lines of `between` and both players' rates in the gap. Returns
/// the area of the left well.
pub fn draw_two_boards(
    left: &BoardView,
    right: &BoardView,
    between: &[Span],
    painter: &mut Painter,
) -> Rect {
    let layout = Layout::fit(painter, total_width);
    let column_width = SideColumn::for_well_scale(layout.scale).width;

    let left_well = layout.well_at(layout.area.x + column_width);
    left.draw_well_with(Reward::Attack, left_well, painter);
    draw_side_column(left, layout.area.x, layout, left_well, painter);

    let right_column = layout.area.right() - column_width;
    let right_well = layout.well_at(right_column - Well::width(layout.scale));
    right.draw_well_with(Reward::Attack, right_well, painter);
    draw_side_column(right, right_column, layout, right_well, painter);

    let gap_area = Rect {
        x: left_well.area.right(),
        width: gap(layout.scale),
        ..layout.area.starting_at_line(left_well.wall_top() + 1)
    };
    let mut lines = between.to_vec();
    let rules = rules_line(left, layout);
    // A compact layout has no line to spare, so the rules take the blank one before the rates.
    let skipped = usize::from(rules.is_some() && layout.is_compact());
    lines.extend(rules);
    lines.extend(rates(left, right, layout).into_iter().skip(skipped));
    painter.centred_lines(gap_area, &lines);
    left.draw_sparks(left_well, painter);
    right.draw_sparks(right_well, painter);

    left_well.area
}

/// The columns that there will be between the two wells.
pub fn gap_between_boards(painter: &Painter) -> i32 {
    gap(Layout::fit(painter, total_width).scale)
}

/// The name of rules other than the standard ones or, in its place, overtime's multiplier.
fn rules_line(board: &BoardView, layout: Layout) -> Option<Span> {
    let state = &board.game.state;
    let text = match Bonuses::from_state(state).overtime {
        Some(multiplier) if layout.is_compact() => format!("×{multiplier:.1}"),
        Some(multiplier) => format!("atk ×{multiplier:.2}"),
        None if layout.is_compact() => return None,
        None => {
            let name = state.rules().rule_set.unless_standard()?;
            return Some(Span::new(name.to_string(), TextStyle::Dim));
        }
    };
    Some(Span::new(text, TextStyle::Warning))
}

/// A few stats for both players, each on the side of its own board.
fn rates(left: &BoardView, right: &BoardView, layout: Layout) -> Vec<Span> {
    let is_over = [left, right]
        .iter()
        .any(|board| board.game.state.status().is_over());
    let figures = [left, right].map(|board| {
        let time = board.running_time.filter(|_| !is_over);
        board.game.figures.at(time.unwrap_or(board.game.time))
    });
    let both = |value: fn(&Figures) -> String| figures.each_ref().map(value);
    let pace = both(|side| format!("{:.1}", side.totals.pieces_per_second()));
    let attack_rate = both(|side| format!("{:.0}", side.attack_per_minute()));
    // Only those who chose the league's rules can be expected to know its terms.
    let rows = match (left.game.state.rules().rule_set, layout.is_compact()) {
        (RuleSetName::Tetrio, true) => vec![("PPS", pace), ("APM", attack_rate)],
        (RuleSetName::Tetrio, false) => vec![("PIECES/S", pace), ("ATTACK/MIN", attack_rate)],
        (RuleSetName::Standard, true) => vec![("SENT", both(|side| side.attack.to_string()))],
        (RuleSetName::Standard, false) => vec![
            ("LINES", both(|side| side.totals.lines.to_string())),
            ("PIECES/S", pace),
        ],
    };
    let width = gap(layout.scale) as usize;

    let mut lines = Vec::new();
    for (label, [left, right]) in rows {
        lines.extend([
            Span::new("", TextStyle::Plain),
            Span::new(label, TextStyle::Dim),
        ]);
        let figures = if layout.is_compact() {
            vec![format!("{left:<width$}"), format!("{right:>width$}")]
        } else {
            vec![format!(" {left:<4}{right:>4} ")]
        };
        lines.extend(
            figures
                .into_iter()
                .map(|line| Span::new(line, TextStyle::Bold)),
        );
    }
    lines
}

fn gap(scale: i32) -> i32 {
    if scale == COMPACT_SCALE {
        COMPACT_GAP
    } else {
        GAP
    }
}

fn total_width(scale: i32) -> i32 {
    2 * (Well::width(scale) + SideColumn::for_well_scale(scale).width) + gap(scale)
}

/// Draws a player's name, hold, previews and attack in the column that starts at `x`.
fn draw_side_column(board: &BoardView, x: i32, layout: Layout, well: Well, painter: &mut Painter) {
    let column = SideColumn::for_well_scale(layout.scale);
    let state = &board.game.state;
    let top = layout.side_column_top(well);
    let below_hold = column.draw_hold(board, Point::new(x, top), painter);
    column.draw_previews(board, Point::new(x, below_hold), painter);

    if !layout.is_compact() {
        let area = Rect {
            x,
            width: column.width,
            ..well.area
        };
        painter.centred(area, top - 1, board.title, TextStyle::Accent);
        let attack = format!("sent {}", state.attack());
        painter.centred(area, well.floor_line(), &attack, TextStyle::Dim);
    }
}
