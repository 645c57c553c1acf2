//! A round's timeline: each stack's height with its garbage, and between them the attacks.

use crate::app::screens::RoundScreen;
use crate::formats::time::minutes;
use crate::game::{HEIGHT, Millis, QUAD};
use crate::records::stats::bar_symbol;
use crate::records::timeline::{StackSample, sample_at};
use crate::view::canvas::{Glyph, Style};
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::palette::ThemeColour;
use crate::view::span::{Span, TextStyle};
use crate::view::text::{truncate, width_of};

/// The lines that are not bars: one of attacks for each side, the axis and the caption.
const OTHER_LINES: i32 = 4;
pub const MIN_HEIGHT: i32 = OTHER_LINES + 2;
pub const USUAL_HEIGHT: i32 = OTHER_LINES + 6;
const MAX_BAR_LINES: i32 = 6;
/// The columns for a side's name.
const MARGIN: i32 = 9;
/// The columns for the round's length, at the right end of the axis.
const END_MARGIN: i32 = 6;
/// Attacks that fall within this many columns are added up into one number.
const ATTACK_COLUMNS: i32 = 3;

/// Which column stands for which time.
#[derive(Clone, Copy)]
struct Axis {
    x: i32,
    columns: i32,
    length: Millis,
}

impl Axis {
    fn column_of(self, time: Millis) -> i32 {
        self.x + (time * self.columns as Millis / (self.length + 1)) as i32
    }

    /// The last moment of a column.
    fn end_of(self, column: i32) -> Millis {
        ((column - self.x + 1) as Millis * (self.length + 1) - 1) / self.columns as Millis
    }
}

pub fn draw(screen: &RoundScreen, area: Rect, painter: &mut Painter) {
    let RoundScreen {
        timeline, round, ..
    } = screen;
    let axis = Axis {
        x: area.x + MARGIN,
        columns: (area.width - MARGIN - END_MARGIN).max(1),
        length: timeline.length,
    };
    let lines = ((area.height - OTHER_LINES) / 2).clamp(1, MAX_BAR_LINES);
    let opponent = round.game.opponent_name().unwrap_or_default();
    let middle = area.y + lines;
    let sides = [
        (round.game.player(), &timeline.own, area.y, middle, "sent ↓"),
        (
            opponent,
            &timeline.opponent,
            middle + 2,
            middle + 1,
            "sent ↑",
        ),
    ];
    for (name, samples, top, attacks_line, label) in
        sides.into_iter().filter(|side| !side.1.is_empty())
    {
        painter.text(
            area.x,
            top + lines - 1,
            &truncate(name, MARGIN - 1),
            TextStyle::Bold,
        );
        painter.text(area.x, attacks_line, label, TextStyle::Dim);
        draw_stack(samples, axis, area.with_lines(top, lines), painter);
        draw_attacks(samples, axis, attacks_line, painter);
    }

    let y = middle + 2 + lines;
    painter.right_aligned(area.right(), y, &minutes(timeline.length), TextStyle::Dim);
    painter.text(
        axis.x,
        y,
        &"─".repeat(axis.columns as usize),
        TextStyle::Dim,
    );
    if let Some(turn) = timeline.turning_point {
        let (x, end) = (axis.column_of(turn.time), axis.x + axis.columns);
        painter.text(x, y, &"━".repeat((end - x) as usize), TextStyle::Warning);
    }
    painter.text(axis.column_of(screen.time()), y, "▲", TextStyle::Bold);
    draw_caption(screen, area.with_lines(y + 1, 1), painter);
}

fn draw_stack(samples: &[StackSample], axis: Axis, area: Rect, painter: &mut Painter) {
    let share = |rows: u32| (f64::from(rows) / f64::from(HEIGHT)).min(1.0);
    let [stack, garbage] = [painter.palette.scheme.accent, ThemeColour::GARBAGE]
        .map(|colour| painter.palette.resolve(colour));
    for x in axis.x..axis.x + axis.columns {
        let Some(sample) = sample_at(samples, axis.end_of(x)) else {
            continue;
        };
        for (y, line) in (area.y..area.bottom()).zip(0..) {
            let symbol = |rows| match rows {
                0 => ' ',
                rows => bar_symbol(share(rows), line, area.height as usize),
            };
            // A character has only two colours, so where it needs three the larger part takes both.
            let edge = |line: i32| f64::from(area.bottom() - line) / f64::from(area.height);
            let is_mostly_stack =
                2.0 * share(sample.garbage) < share(sample.height).min(edge(y)) + edge(y + 1);
            let has_colours = painter.palette.has_half_blocks();
            let glyph = match (symbol(sample.garbage), symbol(sample.height)) {
                (' ', whole) => Glyph::new(whole, Style::foreground(stack)),
                (part, '█') if has_colours => {
                    Glyph::new(part, Style::foreground(garbage).on(stack))
                }
                (_, whole) if is_mostly_stack => Glyph::new(whole, Style::foreground(stack)),
                (_, whole) => Glyph::new(
                    if has_colours { whole } else { '░' },
                    Style::foreground(garbage),
                ),
            };
            painter.canvas.put(x, y, glyph);
        }
    }
}

/// Writes the rows that were sent, and highlights any attack of four rows or more.
fn draw_attacks(samples: &[StackSample], axis: Axis, y: i32, painter: &mut Painter) {
    let slot = |sample: &StackSample| (axis.column_of(sample.time) - axis.x) / ATTACK_COLUMNS;
    for together in samples.chunk_by(|one, next| slot(one) == slot(next)) {
        let rows = together
            .iter()
            .map(|sample| sample.sent)
            .fold(0, u32::saturating_add);
        let style = if rows >= QUAD {
            TextStyle::Bad
        } else {
            TextStyle::Plain
        };
        if rows > 0 {
            painter.text(
                axis.x + slot(&together[0]) * ATTACK_COLUMNS,
                y,
                &rows.to_string(),
                style,
            );
        }
    }
}

/// Says where the cursor is, where the round turned and, if there is room, what the colours are.
fn draw_caption(screen: &RoundScreen, line: Rect, painter: &mut Painter) {
    let here = format!("▲ {}, piece {}", minutes(screen.time()), screen.cursor + 1);
    let turn = match screen.timeline.turning_point {
        Some(turn) => format!("  ━ turning point at {}", minutes(turn.time)),
        None => String::new(),
    };
    let spans = [
        Span::new(here, TextStyle::Bold),
        Span::new(turn, TextStyle::Warning),
    ];
    let mut x = painter.spans(line.x, line.y, &spans);
    let garbage = if painter.palette.has_half_blocks() {
        "█ garbage"
    } else {
        "░ garbage"
    };
    let keys = [
        ("█ stack  ", painter.palette.scheme.accent),
        (garbage, ThemeColour::GARBAGE),
    ];
    let width: i32 = keys.iter().map(|(text, _)| width_of(text)).sum();
    if x + width < line.right() {
        x = line.right() - width;
        for (text, colour) in keys {
            x = painter
                .canvas
                .text(x, line.y, text, painter.foreground(colour));
        }
    }
}
