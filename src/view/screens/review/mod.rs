//! The review screen: a summary, a chart of the whole game, and one move beside the engine's.

mod layout;

use crate::app::input::SpareKey;
use crate::app::screens::ReviewScreen;
use crate::coach::{Grade, Judgement, Moment};
use crate::game::{GameState, HEIGHT, Piece, Tile};
use crate::view::blocks::BlockStyle;
use crate::view::chart::Bar;
use crate::view::geometry::{Point, Rect};
use crate::view::key_hint::KeyHint;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, wrap_spans};
use crate::view::well::{Well, WellContents};
use layout::ReviewLayout;

/// From this width the summary has the two figures for speed too.
const MIN_WIDTH_FOR_SPEED: i32 = 62;
/// From this width the grade and its reason get one line, and not two.
const MIN_WIDTH_FOR_ONE_LINE_GRADE: i32 = 70;
/// The hold and the queue are shown only if this many columns are free to the left of the boards.
const MIN_MARGIN_FOR_QUEUE: i32 = 12;
/// The columns between the queue and the first board.
const QUEUE_GAP: i32 = 3;
/// The columns between the last board and the tips.
const TIPS_GAP: i32 = 2;
/// The rows of the well, and two above its walls.
const MAX_VISIBLE_ROWS: i32 = HEIGHT + 2;

pub fn draw(screen: &ReviewScreen, painter: &mut Painter) {
    painter.footer(&[
        KeyHint::new("↑↓", "mistakes"),
        KeyHint::new("←→", "piece"),
        KeyHint::new("Enter", "take over"),
        painter.spare_key_hint(SpareKey::Analyse, "analyse"),
    ]);
    let layout = &ReviewLayout::fit(painter.body());
    let area = painter.centred_area(layout.max_size.width, layout.max_size.height);
    let Some(moment) = &screen.moment else {
        let text = "No piece was placed";
        painter.centred(area, area.middle_line(), text, TextStyle::Dim);
        return;
    };
    let reviewed = screen.review.get(screen.cursor);
    let judgement = reviewed.map(|reviewed| &reviewed.judgement);

    // Each part is drawn at the top of the area that is left, and returns the area below it.
    let area = draw_summary(screen, layout, area, painter);
    let area = draw_chart(screen, layout, area, painter);
    let area = draw_grade(screen, judgement, layout, area, painter);
    draw_boards(moment, judgement, layout, area, painter);
}

/// Draws the figures for the whole game, or until they are known, how far the review has got.
fn draw_summary(
    screen: &ReviewScreen,
    layout: &ReviewLayout,
    area: Rect,
    painter: &mut Painter,
) -> Rect {
    if screen.is_done() {
        painter.centred_spans(area, area.y, &summary_spans(screen, area.width));
        if layout.shows_habit {
            let text = match screen.review.costliest_habit() {
                Some(habit) => format!("Costliest habit: {habit}"),
                None => "No habit cost you anything".to_owned(),
            };
            painter.centred(area, area.y + 1, &text, TextStyle::Plain);
        }
    } else {
        let done = screen.review.done();
        let text = format!("Reviewing {done} of {}", screen.history.pieces());
        painter.centred(area, area.y, &text, TextStyle::Accent);
    }
    area.starting_at_line(area.y + 1 + i32::from(layout.shows_habit))
}

fn summary_spans(screen: &ReviewScreen, width: i32) -> Vec<Span> {
    let notes = screen.review.notes();
    let mut spans = vec![
        Span::new("accuracy ", TextStyle::Dim),
        Span::new(format!("{:.0}%", notes.accuracy), TextStyle::Bold),
        Span::new("  finesse ", TextStyle::Dim),
        Span::new(format!("{:.0}%", notes.finesse), TextStyle::Bold),
    ];
    if width >= MIN_WIDTH_FOR_SPEED {
        let speed = screen.history.latest().pieces_per_second();
        spans.extend([
            Span::new("  pieces/s ", TextStyle::Dim),
            Span::new(format!("{speed:.2}"), TextStyle::Bold),
            Span::new("  keys/piece ", TextStyle::Dim),
            Span::new(format!("{:.2}", notes.keys_a_piece), TextStyle::Bold),
        ]);
    }
    spans
}

/// Draws the loss at each piece, and under it a line that marks the mistakes and the cursor.
fn draw_chart(
    screen: &ReviewScreen,
    layout: &ReviewLayout,
    area: Rect,
    painter: &mut Painter,
) -> Rect {
    // In a long game, several pieces share a column, which shows the worst of them.
    let pieces = screen.history.pieces();
    let columns = pieces.min(area.width as usize);
    let column_of = |piece: usize| piece * columns / pieces;
    let mut worst: Vec<Option<&Judgement>> = vec![None; columns];
    for reviewed in screen.review.moves() {
        let column = column_of(reviewed.piece);
        if worst[column].is_none_or(|other| reviewed.judgement.loss > other.loss) {
            worst[column] = Some(&reviewed.judgement);
        }
    }

    let chart = area
        .centred_columns(columns as i32)
        .with_lines(area.y, layout.chart_height);
    let bars: Vec<_> = worst.iter().copied().map(loss_bar).collect();
    painter.bar_chart(chart, &bars);

    let marks_line = chart.bottom();
    for (x, judgement) in (chart.x..).zip(worst) {
        if let Some(judgement) = judgement
            && let Some(mark) = grade_mark(judgement.grade)
        {
            painter.text(x, marks_line, mark, grade_style(judgement.grade));
        }
    }
    let cursor_x = chart.x + column_of(screen.cursor) as i32;
    painter.text(cursor_x, marks_line, "▲", TextStyle::Bold);
    area.starting_at_line(marks_line + 1)
}

/// The bar for a move, which is flat until the move has been judged.
fn loss_bar(judgement: Option<&Judgement>) -> Bar {
    match judgement {
        Some(judgement) => Bar {
            height: 1.0 - judgement.accuracy() / 100.0,
            style: grade_style(judgement.grade),
        },
        None => Bar {
            height: 0.0,
            style: TextStyle::Dim,
        },
    }
}

fn grade_style(grade: Grade) -> TextStyle {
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

/// Draws the number of the selected piece, its grade, and the reason for that grade.
fn draw_grade(
    screen: &ReviewScreen,
    judgement: Option<&Judgement>,
    layout: &ReviewLayout,
    area: Rect,
    painter: &mut Painter,
) -> Rect {
    let number = screen.cursor + 1;
    let pieces = screen.history.pieces();
    let piece = format!("{}{number}/{pieces}", layout.piece_prefix);
    let text = match judgement {
        Some(Judgement { grade, reason, .. }) => {
            Span::new(format!("{piece} {grade}: {reason}"), grade_style(*grade))
        }
        None => Span::new(format!("{piece} …"), TextStyle::Dim),
    };
    let is_wide = area.width >= MIN_WIDTH_FOR_ONE_LINE_GRADE;
    let text_area = area.with_lines(area.y, if is_wide { 1 } else { 2 });
    painter.centred_lines(text_area, &wrap_spans(&[text], area.width));
    area.starting_at_line(text_area.bottom())
}

/// A move that is shown on a board of its own.
struct ShownMove {
    title: &'static str,
    piece: Piece,
}

/// The player's move, and then the engine's if that is different.
fn shown_moves(moment: &Moment, judgement: Option<&Judgement>) -> Vec<ShownMove> {
    let mut moves = vec![ShownMove {
        title: "YOUR MOVE",
        piece: moment.played.piece,
    }];
    if let Some(judgement) = judgement
        && judgement.best != moment.played
    {
        moves.push(ShownMove {
            title: "BETTER",
            piece: judgement.best.piece,
        });
    }
    moves
}

/// Draws a board for each move. The stack is grey, so that the one piece in colour is the move.
fn draw_boards(
    moment: &Moment,
    judgement: Option<&Judgement>,
    layout: &ReviewLayout,
    area: Rect,
    painter: &mut Painter,
) {
    let moves = shown_moves(moment, judgement);
    let scale = layout.board_scale;
    let lines_between_title_and_floor = area.height - 2;
    let visible_rows = (2 * lines_between_title_and_floor / scale).min(MAX_VISIBLE_ROWS);
    let cells = moves.iter().flat_map(|shown| shown.piece.cells());
    let highest_row = cells.map(|cell| cell.y).max().unwrap_or(0);

    let stride = Well::width(scale) + layout.board_gap;
    let boards = area.centred_columns(stride * moves.len() as i32 - layout.board_gap);
    for (x, shown) in (boards.x..).step_by(stride as usize).zip(moves) {
        let top_left = Point::new(x, area.y + 1);
        let well = Well::new(top_left, scale, visible_rows).scrolled_to(highest_row + 1);
        painter.centred(well.area, area.y, shown.title, TextStyle::Dim);

        let grey = |_| BlockStyle::Locked(Tile::Garbage);
        let mut contents = WellContents::of_board(moment.state.board(), grey);
        contents.add_active_piece(shown.piece);
        well.draw(&contents, painter);
    }
    let tips_x = boards.right() + TIPS_GAP;
    painter.tips(Rect {
        x: tips_x,
        width: painter.window().width - tips_x - 1,
        ..area.starting_at_line(area.y + 1)
    });
    if boards.x - area.x >= MIN_MARGIN_FOR_QUEUE {
        let top_right = Point::new(boards.x - QUEUE_GAP, area.y + 1);
        draw_queue(&moment.state, top_right, painter);
    }
}

/// Draws the held piece, the active piece and the previews, as letters.
fn draw_queue(state: &GameState, top_right: Point, painter: &mut Painter) {
    let held = state.held().map_or('-', |kind| kind.letter());
    let mut queue = String::new();
    if let Some(piece) = state.active_piece() {
        queue.push(piece.kind.letter());
    }
    queue.extend(state.previews().map(|kind| kind.letter()));

    let lines = [
        Span::new("HOLD", TextStyle::Dim),
        Span::new(held, TextStyle::Bold),
        Span::new("PIECES", TextStyle::Dim),
        Span::new(queue, TextStyle::Bold),
    ];
    for (y, line) in (top_right.y..).zip(lines) {
        painter.right_aligned(top_right.x, y, &line.text, line.style);
    }
}
