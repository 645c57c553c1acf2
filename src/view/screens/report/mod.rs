//! The report screen: a page that scrolls to keep the cursor in view.

mod page;

use crate::app::screens::FilterScreen;
use crate::app::screens::report::{CursorStop, ReportScreen};
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, total_width};
use crate::view::text::{truncate, width_of, wrap};
use page::Paragraph;

const MAX_WIDTH: i32 = 110;
const MAX_HEIGHT: i32 = 50;
/// The column for the cursor's marker on the left, and a blank one on the right.
const MARGINS: i32 = 2;
/// If there is less room than this beside a label, the text wraps underneath the label instead.
const MIN_TEXT_WIDTH: i32 = 30;

/// One line of the page.
struct PageLine<'a> {
    paragraph: &'a Paragraph,
    /// Whether it is the first of its paragraph, which has the label.
    is_first: bool,
    /// The column at which its text starts.
    indent: i32,
    text: String,
}

pub fn draw(screen: &ReportScreen, painter: &mut Painter) {
    let area = painter.centred_area(MAX_WIDTH, MAX_HEIGHT);
    let Some(report) = screen.report() else {
        match &screen.fault {
            Some(cause) => painter.paragraph(area.y + 1, cause, TextStyle::Bad),
            None => painter.paragraph(area.middle_line(), "Reading the games…", TextStyle::Dim),
        };
        return painter.footer();
    };
    painter.footer();

    if report.chosen.games.is_empty() {
        let key = painter.key_label(FilterScreen::KEY);
        let text = format!("No games match what you chose. Press {key} to choose again.");
        painter.paragraph(area.middle_line(), &text, TextStyle::Warning);
        return;
    }
    let heading = page::heading(report);
    let games = &report.chosen.description;
    let spans = [
        Span::new(&heading, TextStyle::Accent),
        Span::new(format!("  {games}"), TextStyle::Dim),
    ];
    let mut top = area.y + 1;
    if total_width(&spans) <= area.width {
        painter.centred_spans(area, area.y, &spans);
    } else {
        painter.centred(area, area.y, &heading, TextStyle::Accent);
        top = painter.paragraph(top, games, TextStyle::Dim);
    }
    let paragraphs = page::paragraphs(screen, report, painter);
    let lines: Vec<_> = paragraphs
        .iter()
        .flat_map(|paragraph| lines_of(paragraph, area.width - MARGINS))
        .collect();
    draw_lines(&lines, screen.cursor, area.starting_at_line(top), painter);
}

fn lines_of(paragraph: &Paragraph, width: i32) -> Vec<PageLine<'_>> {
    let Paragraph { label, text, .. } = paragraph;
    let is_narrow = !label.text.is_empty() && width - label.width() < MIN_TEXT_WIDTH;
    let (first_indent, indent) = if is_narrow {
        (width_of(label.text.trim_end()) + 1, 1)
    } else {
        (label.width(), label.width())
    };
    let line = |is_first, indent, text| PageLine {
        paragraph,
        is_first,
        indent,
        text,
    };

    let mut first = wrap(&text.text, width - first_indent).swap_remove(0);
    let mut rest = &text.text[first.len()..];
    if !rest.is_empty() && !rest.starts_with(' ') && is_narrow {
        // Not even one word fits beside the label.
        first.clear();
        rest = &text.text;
    }
    let mut lines = vec![line(true, first_indent, first)];
    if !rest.is_empty() {
        let later = wrap(rest.trim_start(), width - indent).into_iter();
        lines.extend(later.map(|text| line(false, indent, text)));
    }
    lines
}

fn draw_lines(lines: &[PageLine], cursor: CursorStop, area: Rect, painter: &mut Painter) {
    let is_selected = |line: &PageLine| line.paragraph.stop == Some(cursor);
    let room = area.height as usize;
    let start = lines.iter().position(is_selected).unwrap_or(0);
    let end = lines
        .iter()
        .rposition(is_selected)
        .map_or(0, |last| last + 1);
    // Scroll one line past the selection, to show that there is more.
    let first = (end + 1).min(lines.len()).saturating_sub(room).min(start);

    for (y, line) in (area.y..area.bottom()).zip(&lines[first..]) {
        let Paragraph { label, text, .. } = line.paragraph;
        let x = area.x + 1;
        if line.is_first {
            let mut style = label.style;
            if is_selected(line) {
                painter.text(area.x, y, "›", TextStyle::Accent);
                style = TextStyle::Selected;
            }
            let label = truncate(label.text.trim_end(), area.width - MARGINS);
            painter.text(x, y, &label, style);
        }
        painter.text(x + line.indent, y, &line.text, text.style);
    }
    // A scroll hint replaces a whole line, so it must never land on the selection.
    let last = first + room.saturating_sub(1);
    if first > 0 && first < start {
        painter.more_above(area.with_lines(area.y, 1), first + 1);
    }
    if last + 1 < lines.len() && last >= end {
        painter.more_below(area.with_lines(area.bottom() - 1, 1), lines.len() - last);
    }
}
