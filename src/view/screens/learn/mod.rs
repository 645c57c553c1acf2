//! The list of lessons with their stars, and beside it a preview of the chosen one.

pub mod lesson;

use super::shared::card::star_marks;
use crate::app::scale::USUAL_SCALE;
use crate::app::screens::CourseScreen;
use crate::coach::course::Lesson;
use crate::engine::Field;
use crate::game::Piece;
use crate::view::big_text::BigText;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::palette::{RAINBOW, ThemeColour};
use crate::view::span::{Span, TextStyle, wrap_spans};
use crate::view::text::{truncate, width_of};
use crate::view::well::{Well, WellContents};

const TITLE: &str = "LEARN TO PLAY";
const LIST_WIDTH: i32 = 38;
/// The preview is left out if it would be narrower than this.
const MIN_PREVIEW_WIDTH: i32 = 30;
const MAX_PREVIEW_WIDTH: i32 = 52;
/// The rows of the board that the preview shows.
const PREVIEW_ROWS: i32 = 9;
/// The lines that the list takes with its headings, the gaps between its parts and its border.
const LIST_HEIGHT: i32 = 21;
const MAX_HEIGHT: i32 = 35;

/// One line of the list.
enum Row {
    Gap,
    Heading(&'static str),
    /// An index of [`Lesson::ALL`].
    Lesson(usize),
}

pub fn draw(screen: &CourseScreen, painter: &mut Painter) {
    painter.footer();
    let room = painter.body().width - LIST_WIDTH - 1;
    let has_preview = room >= MIN_PREVIEW_WIDTH && painter.body().height >= LIST_HEIGHT;
    let preview_width = i32::from(has_preview) * (1 + room.min(MAX_PREVIEW_WIDTH));
    let area = painter.centred_area(LIST_WIDTH + preview_width, MAX_HEIGHT);
    let area = area.starting_at_line(draw_header(area, painter));
    let list = Rect {
        width: area.width - preview_width,
        ..area
    };
    draw_list(screen.cursor, list, painter);
    if has_preview {
        let preview = Rect {
            x: list.right() + 1,
            width: preview_width - 1,
            ..area
        };
        draw_preview(screen, preview, painter);
    }
}

/// Draws the title and the player's stars. Returns the line below them.
fn draw_header(area: Rect, painter: &mut Painter) -> i32 {
    let (won, all) = Lesson::total_stars(&painter.context.profile);
    let stars = format!("★ {won}/{all}");
    let big = BigText::up_to(TITLE, 1, area.width, painter.palette.charset);
    let Some(big) = big.filter(|big| area.height >= LIST_HEIGHT + big.height() + 3) else {
        painter.text(area.x + 1, area.y, TITLE, TextStyle::Accent);
        painter.right_aligned(area.right() - 1, area.y, &stars, TextStyle::Warning);
        return area.y + 1;
    };
    let styles = RAINBOW.map(|kind| painter.foreground(painter.palette.piece_colour(kind)));
    let style_at = |cell: Point| styles[(cell.x * styles.len() as i32 / big.width()) as usize];
    let left = area.centred_columns(big.width()).x;
    big.draw(Point::new(left, area.y), style_at, painter);
    let y = area.y + big.height() + 1;
    painter.centred(area, y, &stars, TextStyle::Warning);
    y + 2
}

fn draw_list(cursor: usize, frame: Rect, painter: &mut Painter) {
    painter.border(frame);
    let height = (frame.height - 2) as usize;
    let mut rows = Vec::new();
    for (index, lesson) in Lesson::ALL.iter().enumerate() {
        if let Some(heading) = lesson.heading {
            rows.extend((index > 0).then_some(Row::Gap));
            rows.push(Row::Heading(heading));
        }
        rows.push(Row::Lesson(index));
    }
    let is_chosen = |row: &Row| matches!(row, Row::Lesson(index) if *index == cursor);
    let chosen = rows.iter().position(is_chosen).unwrap_or(0);
    let first = (chosen.saturating_sub(height / 2)).min(rows.len().saturating_sub(height));
    let top = frame.y + 1 + height.saturating_sub(rows.len()) as i32 / 2;
    let (left, right) = (frame.x + 2, frame.right() - 2);
    for (y, row) in (top..).zip(rows.iter().skip(first).take(height)) {
        match *row {
            Row::Gap => {}
            Row::Heading(text) => _ = painter.text(left, y, &text.to_uppercase(), TextStyle::Dim),
            Row::Lesson(index) => {
                let lesson = Lesson::ALL[index];
                let stars = lesson.stars(&painter.context.profile);
                let marks = star_marks(stars);
                let width = right - left - width_of(&marks) - 1;
                let (marker, style) = match index == cursor {
                    true => ('›', TextStyle::Selected),
                    false => (' ', TextStyle::Plain),
                };
                let label = truncate(&format!("{marker}{:>2} {}", index + 1, lesson.title), width);
                painter.text(left, y, &format!("{label:0$}", width as usize), style);
                let style = match stars {
                    0 => painter.style(TextStyle::Dim),
                    _ => painter.foreground(ThemeColour::GOLD),
                };
                (painter.canvas).text(right - width_of(&marks), y, &marks, style);
            }
        }
    }
}

/// Draws the lesson's puzzle with its solution filled in, over the idea that it teaches.
fn draw_preview(screen: &CourseScreen, frame: Rect, painter: &mut Painter) {
    let lesson = screen.lesson();
    painter.titled_border(frame, lesson.title, TextStyle::Accent);
    let text = wrap_spans(&[Span::new(lesson.idea, TextStyle::Plain)], frame.width - 6);

    let fits = |scale| {
        Well::width(scale) <= frame.width - 4
            && Well::height(PREVIEW_ROWS, scale) + 9 <= frame.height
    };
    let scale = painter.largest_scale(fits).max(USUAL_SCALE);
    let x = frame.centred_columns(Well::width(scale)).x;
    let y = frame.y + (frame.height - Well::height(PREVIEW_ROWS, scale) - 5) / 2;
    let board = screen.preview.start.state.board();
    let well = Well::new(Point::new(x, y), scale, PREVIEW_ROWS).scrolled_to(board.height() + 1);
    let mut contents = WellContents::from_board(board);
    for piece in pieces_up_to_first_clear(screen) {
        contents.add_active_piece(piece);
    }
    well.draw(&contents, painter);
    painter.centred_lines(frame.with_lines(well.area.bottom() + 1, 5), &text);
}

/// The solution's pieces up to its first clear. Later ones would not line up with the first board.
fn pieces_up_to_first_clear(screen: &CourseScreen) -> Vec<Piece> {
    let mut field = Field::from(screen.preview.start.state.board());
    let pieces = screen.preview.solution().iter().map(|next| next.piece);
    let is_before_clear = |piece: &Piece| {
        let has_cleared = field.full_rows() != 0;
        field = field.with_piece(*piece);
        !has_cleared
    };
    pieces.take_while(is_before_clear).collect()
}
