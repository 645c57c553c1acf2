//! The two boards, each with its name, its pieces and what its line has achieved.

use crate::app::scale::COMPACT_SCALE;
use crate::app::screens::{Adviser, SideBySide};
use crate::coach::{Objective, Step};
use crate::game::{Cell, GameState, Piece, Tile, WIDTH};
use crate::view::blocks::BlockStyle;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::text::{truncate, width_of};
use crate::view::well::{MAX_VISIBLE_ROWS, Well, WellContents};

/// The lines over a well: its title, and its pieces.
pub const LINES_ABOVE: i32 = 2;

/// The columns of both boards.
pub fn width(scale: i32) -> i32 {
    2 * column_width(scale)
}

/// The lines of a board that shows `rows` rows.
pub fn height(rows: i32, scale: i32) -> i32 {
    let totals_line = i32::from(scale != COMPACT_SCALE);
    LINES_ABOVE + Well::height(rows, scale) + totals_line
}

/// A well and its margins. A compact one needs more of them for its text.
pub fn column_width(scale: i32) -> i32 {
    Well::width(scale) + if scale == COMPACT_SCALE { 3 } else { scale }
}

/// One line, at the step on show.
struct ShownLine<'a> {
    name: &'a str,
    state: &'a GameState,
    /// `None` once the line has ended.
    step: Option<&'a Step>,
    /// The line's steps, up to and including the one on show.
    played: &'a [Step],
}

impl<'a> ShownLine<'a> {
    /// `None` for an empty line.
    fn new(name: &'a str, line: &'a [Step], index: usize) -> Option<Self> {
        let step = line.get(index);
        Some(Self {
            name,
            state: step.map_or(&line.last()?.after, |step| &step.before),
            step,
            played: &line[..line.len().min(index + 1)],
        })
    }

    fn piece(&self) -> Option<Piece> {
        self.step.map(|step| step.placement.piece)
    }
}

/// Draws both boards. `player` names whoever played the left one, if that was not the user.
pub fn draw(
    boards: &SideBySide,
    player: Option<&str>,
    area: Rect,
    scale: i32,
    painter: &mut Painter,
) {
    let adviser = match boards.adviser {
        Adviser::Coach => "COACH",
        Adviser::Book => "BOOK",
        Adviser::Solution => "SOLUTION",
    };
    let lines = [
        ShownLine::new(own_name(boards, player), &boards.own, boards.step),
        ShownLine::new(adviser, &boards.advised, boards.step),
    ];
    let rows = (1..=MAX_VISIBLE_ROWS)
        .rfind(|&rows| height(rows, scale) <= area.height)
        .unwrap_or(1);
    // A piece that lands deep in the stack is kept in view, with the row under it. The wells
    // scroll alike, unless the other piece would then be out of view.
    let shown_pieces = lines.iter().flatten().filter_map(ShownLine::piece);
    let tops = shown_pieces.map(|piece| piece.lowest_row() + rows - 2);
    let top_row = tops.fold(highest_row(boards, rows), i32::min);

    let width = column_width(scale);
    for (index, line) in (0..).zip(lines.iter().flatten()) {
        let x = area.x + index * width;
        let column = Rect { x, width, ..area };
        let well_x = column.centred_columns(Well::width(scale)).x;
        let well = Well::new(Point::new(well_x, area.y + LINES_ABOVE), scale, rows);
        let cells = line.piece().into_iter().flat_map(|piece| piece.cells());
        let well = well.scrolled_to(cells.map(|cell| cell.y).fold(top_row, i32::max));
        let mut contents = contents(line, scale, painter);
        if index == 0 && boards.marks.0 == boards.step {
            for &cell in &boards.marks.1 {
                contents.set(cell, BlockStyle::Marked);
            }
        }
        well.draw(&contents, painter);

        let title = title(line.name, boards, width - 1);
        painter.centred_spans(column, area.y, &title);
        if scale == COMPACT_SCALE {
            painter.centred_spans(column, area.y + 1, &compact_pieces(line, boards.objective));
        } else {
            painter.centred_spans(column, area.y + 1, &pieces(line));
            painter.centred_spans(column, well.area.bottom(), &totals(line, boards.objective));
        }
        if let Some(outcome) = outcome(line) {
            painter.centred(column, well.floor_line(), &outcome.text, outcome.style);
        }
    }
}

fn own_name<'a>(boards: &SideBySide, player: Option<&'a str>) -> &'a str {
    match player {
        _ if !boards.was_played && boards.step > 0 => "YOUR BEST",
        Some(player) => player,
        None if boards.step == 0 => "YOUR MOVE",
        None => "YOUR LINE",
    }
}

/// Whose board it is, and which step is on show.
fn title(name: &str, boards: &SideBySide, width: i32) -> [Span; 2] {
    let step = match boards.steps() {
        _ if boards.is_at_end() => " end".to_owned(),
        1 => String::new(),
        steps => format!(" {}/{steps}", boards.step + 1),
    };
    [
        Span::new(truncate(name, width - width_of(&step)), TextStyle::Bold),
        Span::new(step, TextStyle::Accent),
    ]
}

/// The row to have at the top of both wells. It is the same for every step, so that the boards
/// stand still, unless the stack changes by more than the wells can show.
fn highest_row(boards: &SideBySide, rows: i32) -> i32 {
    let top_of = |step: &Step| {
        let piece = step.placement.piece.cells().map(|cell| cell.y + 1);
        let stack = step.before.board().height();
        piece.into_iter().fold(stack, i32::max)
    };
    let mut now = 0;
    let mut ever = 0;
    for line in [&boards.own, &boards.advised] {
        ever = line.iter().map(top_of).fold(ever, i32::max);
        let ending = line.last().map_or(0, |last| last.after.board().height());
        now = now.max(line.get(boards.step).map_or(ending, top_of));
    }
    ever.min(now + rows / 3).max(now) - 1
}

/// The stack is muted, so that the one piece in colour is the move. Rows that it clears are bright.
fn contents(line: &ShownLine, scale: i32, painter: &Painter) -> WellContents {
    let state = line.state;
    let mut contents = WellContents::from_stack(state);
    for (cell, tile) in state.board().blocks() {
        if tile != Tile::Garbage {
            contents.set(cell, BlockStyle::Muted);
        }
    }
    let Some(step) = line.step else {
        return contents;
    };
    let piece = step.placement.piece;
    if painter.palette.has_colour()
        && let Some(landing) = step.after.last_landing()
    {
        for y in landing.cleared_rows() {
            for x in 0..WIDTH {
                contents.set(Cell { x, y }, BlockStyle::Bright);
            }
        }
    }
    if scale == COMPACT_SCALE && !painter.palette.has_half_blocks() {
        // Without colour, a solid piece would look like the stack.
        contents.add_piece(piece, BlockStyle::Target);
    } else {
        contents.add_active_piece(piece);
    }
    contents
}

/// The letters of the held piece and of the queue, from the active piece on. The one that the step
/// places stands out.
fn letters(line: &ShownLine) -> (Span, Vec<Span>) {
    let state = line.state;
    let active = state.active_piece().map(Piece::kind);
    let placed = line.piece().map(Piece::kind);
    let is_from_hold = placed.is_some() && placed != active && placed == state.held();
    let style = |is_placed| match is_placed {
        true => TextStyle::Accent,
        false => TextStyle::Plain,
    };
    let held = state.held().map_or('-', |kind| kind.letter());

    let queue: Vec<_> = active.into_iter().chain(state.previews()).collect();
    let place = queue.iter().position(|&kind| Some(kind) == placed);
    let mut spans = Vec::new();
    for (index, kind) in queue.into_iter().enumerate() {
        let is_placed = !is_from_hold && place == Some(index);
        spans.push(Span::new(kind.letter(), style(is_placed)));
    }
    (Span::new(held, style(is_from_hold)), spans)
}

fn pieces(line: &ShownLine) -> Vec<Span> {
    let (held, queue) = letters(line);
    let mut spans = Vec::new();
    if line.state.rules().hold {
        let gap = Span::new("  ", TextStyle::Plain);
        spans.extend([Span::new("hold ", TextStyle::Dim), held, gap]);
    }
    spans.push(Span::new("queue ", TextStyle::Dim));
    spans.extend(queue);
    spans
}

/// Such as "[T]SZOLJI +4", which ends with what the line has earned so far.
fn compact_pieces(line: &ShownLine, objective: Objective) -> Vec<Span> {
    let (held, queue) = letters(line);
    let mut spans = Vec::new();
    if line.state.rules().hold {
        let bracket = |symbol| Span::new(symbol, TextStyle::Dim);
        spans.extend([bracket("["), held, bracket("]")]);
    }
    spans.extend(queue);
    let earned = objective.earned(line.played);
    if earned > 0 {
        spans.push(Span::new(format!(" +{earned}"), TextStyle::Good));
    }
    spans
}

/// What the line has earned so far, and the garbage that is waiting.
fn totals(line: &ShownLine, objective: Objective) -> Vec<Span> {
    let label = match objective {
        Objective::Attack => "sent ",
        Objective::Points => "points ",
        Objective::Lines => "lines ",
        Objective::Digging => "dug ",
    };
    let mut spans = vec![
        Span::new(label, TextStyle::Dim),
        Span::new(objective.earned(line.played).to_string(), TextStyle::Bold),
    ];
    let garbage = line.state.waiting_garbage();
    if garbage > 0 {
        spans.push(Span::new("  garbage ", TextStyle::Dim));
        spans.push(Span::new(garbage.to_string(), TextStyle::Bad));
    }
    spans
}

/// What the step does, which is written on the floor.
fn outcome(line: &ShownLine) -> Option<Span> {
    let span = |text: &str, style| Some(Span::new(format!(" {text} "), style));
    let last = line.played.last()?;
    if last.loses() {
        return span("tops out", TextStyle::Bad);
    }
    let step = line.step?;
    match step.clear.name() {
        _ if step.clear.perfect => span("perfect clear", TextStyle::Good),
        Some(name) if step.clear.is_difficult() => span(&name, TextStyle::Accent),
        Some(name) => span(&name, TextStyle::Bold),
        None if step.rows_risen() > 0 => {
            span(&format!("garbage +{}", step.rows_risen()), TextStyle::Bad)
        }
        None => None,
    }
}
