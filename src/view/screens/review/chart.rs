//! The chart of what each piece of a game lost.

use crate::app::screens::ReviewScreen;
use crate::coach::{Grade, Judgement};
use crate::view::chart::Bar;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;

/// The lines that are not bars: the title, the marks and their key.
pub const LINES_OF_TEXT: usize = 3;

pub fn draw(screen: &ReviewScreen, area: Rect, painter: &mut Painter) {
    painter.text(area.x, area.y, "WHAT EACH MOVE COST YOU", TextStyle::Dim);
    painter.text(
        area.x,
        area.bottom() - 1,
        "? mistake  ! blunder  ▲ here",
        TextStyle::Dim,
    );
    // In a long game, several pieces share a column, which shows the worst of them.
    let pieces = screen.history().pieces();
    let columns = pieces.min(area.width as usize);
    let column_of = |piece: usize| piece * columns / pieces;
    let mut worst: Vec<Option<&Judgement>> = vec![None; columns];
    for reviewed in screen.review().moves() {
        let column = column_of(reviewed.piece);
        if worst[column].is_none_or(|other| reviewed.judgement.loss > other.loss) {
            worst[column] = Some(&reviewed.judgement);
        }
    }

    let chart = area.with_lines(area.y + 1, area.height - LINES_OF_TEXT as i32);
    let bars: Vec<_> = worst.iter().copied().map(loss_bar).collect();
    painter.bar_chart(chart, &bars);

    let marks_line = chart.bottom();
    for (x, judgement) in (chart.x..).zip(worst) {
        if let Some(judgement) = judgement
            && let Some(mark) = grade_mark(judgement.grade())
        {
            painter.text(x, marks_line, mark, grade_style(judgement.grade()));
        }
    }
    let cursor_x = chart.x + column_of(screen.cursor) as i32;
    painter.text(cursor_x, marks_line, "▲", TextStyle::Bold);
}

/// The bar for a move, which is flat until the move has been judged.
fn loss_bar(judgement: Option<&Judgement>) -> Bar {
    match judgement {
        Some(judgement) => Bar {
            height: 1.0 - judgement.accuracy() / 100.0,
            style: grade_style(judgement.grade()),
        },
        None => Bar {
            height: 0.0,
            style: TextStyle::Dim,
        },
    }
}

pub fn grade_style(grade: Grade) -> TextStyle {
    match grade {
        Grade::Best | Grade::Good => TextStyle::Good,
        Grade::Inaccuracy => TextStyle::Accent,
        Grade::Mistake => TextStyle::Warning,
        Grade::Blunder => TextStyle::Bad,
    }
}

fn grade_mark(grade: Grade) -> Option<&'static str> {
    match grade {
        Grade::Best | Grade::Good | Grade::Inaccuracy => None,
        Grade::Mistake => Some("?"),
        Grade::Blunder => Some("!"),
    }
}
