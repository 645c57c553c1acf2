//! The layout for a game that has ended: its board, with its card or columns of stats beside it.

use super::board_view::BoardView;
use super::one_board::{GAP, fit};
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, total_width, wrap_spans};
use crate::view::text::truncate;
use crate::view::well::Well;

/// Wide enough for every label, without putting its value too far from it.
const COLUMN_WIDTH: i32 = 25;
/// A card that has the well on only one side is up to this much wider than it must be.
const CARD_SLACK: i32 = 12;
/// Beside walls of this height, a card has enough room without going above them.
const ROOMY_HEIGHT: i32 = 28;

/// One line of a column.
#[derive(Clone)]
pub enum Row {
    /// It is wrapped if it is too long.
    Text(Span),
    /// A label on the left, and a value on the right.
    Figure { label: String, value: Vec<Span> },
}

impl Row {
    pub fn figure(label: impl ToString, value: impl ToString) -> Self {
        Self::Figure {
            label: label.to_string(),
            value: vec![Span::new(value.to_string(), TextStyle::Bold)],
        }
    }
}

/// Rows that are kept in one column if they can be.
pub type Section = Vec<Row>;

/// The rows of each column that is on show at one time.
type Page = Vec<Vec<Row>>;

/// Where the parts of a result's first page go. A narrow window has room only for the card.
pub struct CardAreas {
    well: Option<Well>,
    pub card: Rect,
    pub top_ten: Option<Rect>,
}

impl CardAreas {
    pub fn draw_well(&self, board: &BoardView, painter: &mut Painter) {
        if let Some(well) = self.well {
            board.draw_well(well, painter);
        }
    }
}

/// Where the well and the columns go.
pub struct ResultLayout {
    /// `None` in a window that is too narrow for it.
    well: Option<Well>,
    columns: Vec<Rect>,
}

impl ResultLayout {
    /// The well stays where it was in play, unless it must move left to make room.
    pub fn fit(painter: &Painter) -> Self {
        let layout = fit(painter);
        let window = painter.window();
        let well_width = Well::width(layout.scale);
        let well_x = layout.area.centred_columns(well_width).x;
        let top = layout.side_column_top(layout.well_at(well_x));
        let lines = layout.area.starting_at_line(top);
        let column = |x, width| Rect { x, width, ..lines };

        let (width, gap) = (COLUMN_WIDTH, 2 * GAP);
        if well_x - gap >= width {
            return Self {
                well: Some(layout.well_at(well_x)),
                columns: vec![
                    column(well_x - gap - width, width),
                    column(well_x + well_width + gap, width),
                ],
            };
        }
        if well_width + GAP + width > window.width {
            return Self {
                well: None,
                columns: vec![lines.centred_columns(width)],
            };
        }
        let x = window.centred_columns(well_width + GAP + width).x;
        Self {
            well: Some(layout.well_at(x)),
            columns: vec![column(x + well_width + GAP, width)],
        }
    }

    /// Shares the window between the well, a card of at least `card_width` and the top ten.
    pub fn around_card(card_width: i32, painter: &Painter) -> CardAreas {
        let layout = fit(painter);
        let body = painter.body();
        let well_width = Well::width(layout.scale);
        let columns = |x, width| Rect { x, width, ..body };

        let well_x = layout.area.centred_columns(well_width).x;
        if well_x - GAP >= card_width {
            let gap = if well_x > 2 * card_width {
                2 * GAP
            } else {
                GAP
            };
            let well = layout.well_at(well_x);
            let walls = well.area.starting_at_line(well.wall_top());
            let mut card = columns(well.area.right() + gap, well_x - gap);
            if walls.height >= ROOMY_HEIGHT {
                card = card.with_lines(walls.y, walls.height);
            }
            return CardAreas {
                well: Some(well),
                card,
                top_ten: Some(columns(0, well_x - gap)),
            };
        }
        let width = (body.width - well_width - GAP).min(card_width + CARD_SLACK);
        if width < card_width {
            return CardAreas {
                well: None,
                card: body,
                top_ten: None,
            };
        }
        let x = body.centred_columns(well_width + GAP + width).x;
        CardAreas {
            well: Some(layout.well_at(x)),
            card: columns(x + well_width + GAP, width),
            top_ten: None,
        }
    }

    pub fn pages(&self, sections: &[Section]) -> Vec<Page> {
        let filled = self.balanced_columns(sections);
        filled
            .chunks(self.columns.len())
            .map(<[_]>::to_vec)
            .collect()
    }

    pub fn draw(&self, board: &BoardView, page: &Page, painter: &mut Painter) {
        if let Some(well) = self.well {
            board.draw_well(well, painter);
        }
        for (rows, &area) in page.iter().zip(&self.columns) {
            for (y, row) in (area.y..).zip(rows) {
                draw_row(row, area.with_lines(y, 1), painter);
            }
        }
    }

    /// The sections in columns that are as short as they can be with everything on one page.
    fn balanced_columns(&self, sections: &[Section]) -> Vec<Vec<Row>> {
        let Rect { width, height, .. } = self.columns[0];
        let sections: Vec<_> = sections
            .iter()
            .map(|section| wrapped(section, width))
            .collect();
        let longest = sections.iter().map(Vec::len).max().unwrap_or(0);
        (longest..height as usize)
            .map(|height| fill_columns(&sections, height))
            .find(|filled| filled.len() <= self.columns.len())
            .unwrap_or_else(|| fill_columns(&sections, height as usize))
    }
}

/// Deals the sections into as many columns of this height as they need, and at least one.
fn fill_columns(sections: &[Section], height: usize) -> Vec<Vec<Row>> {
    let mut full = Vec::new();
    let mut column = Vec::new();
    for rows in sections {
        if !column.is_empty() {
            if column.len() + 1 + rows.len() <= height {
                column.push(Row::Text(Span::new("", TextStyle::Plain)));
            } else {
                full.push(std::mem::take(&mut column));
            }
        }
        for row in rows {
            if column.len() == height {
                full.push(std::mem::take(&mut column));
            }
            column.push(row.clone());
        }
    }
    full.push(column);
    full
}

/// The section with a row for each line of its text.
fn wrapped(section: &Section, width: i32) -> Vec<Row> {
    let mut rows = Vec::new();
    for row in section {
        match row {
            Row::Text(text) => rows.extend(
                wrap_spans(std::slice::from_ref(text), width)
                    .into_iter()
                    .map(Row::Text),
            ),
            Row::Figure { .. } => rows.push(row.clone()),
        }
    }
    rows
}

fn draw_row(row: &Row, line: Rect, painter: &mut Painter) {
    match row {
        Row::Text(span) => {
            painter.text(line.x, line.y, &span.text, span.style);
        }
        Row::Figure { label, value } => {
            let x = line.right() - total_width(value);
            let label = truncate(label, x - line.x - 1);
            painter.text(line.x, line.y, &label, TextStyle::Dim);
            painter.spans(x, line.y, value);
        }
    }
}
