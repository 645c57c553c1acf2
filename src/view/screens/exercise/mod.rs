//! An exercise in play: the board, and beside it the goal, the keys and how it went.

mod keys;
mod narrow;
mod status;

pub use status::status;

use super::shared::panels::{draw_countdown, draw_paused, draw_paused_on_floor};
use super::shared::stats::rules_stat;
use crate::app::attempt::Attempt;
use crate::coach::exercise::Aim;
use crate::game::{Cell, Piece, Space, Tetromino, Tile};
use crate::view::blocks::BlockStyle;
use crate::view::geometry::Rect;
use crate::view::layout::{BoardView, Stat, draw_board_with_panel, piece_in_view};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, total_width, wrap_spans};
use crate::view::well::{Well, WellContents};
use keys::{CapSize, KeyCaps};

/// From this height, the panel has room for large key caps.
const MIN_HEIGHT_FOR_LARGE_CAPS: i32 = 30;

/// The lines that the longest tip needs.
const TIP_HEIGHT: i32 = 6;

/// What the screen that set an exercise has to say about it.
#[derive(Default)]
pub struct Briefing<'a> {
    pub title: String,
    /// One line under the title, such as the stages of a lesson.
    pub subtitle: Vec<Span>,
    /// Paragraphs that come before the goal. They are the first to go when room is short.
    pub lines: Vec<Span>,
    /// Paragraphs that take the place of the guide's keys or of the result.
    pub status: Option<Vec<Span>>,
    /// Stats that are shown after the exercise's own.
    pub stats: Vec<Stat>,
    /// What is done and what is needed, if the progress bar should not follow the exercise's goal.
    pub progress: Option<(u64, u64)>,
    pub role: Role,
    /// Pieces to outline on the board until the first clear.
    pub shape: &'a [Piece],
}

/// What the player is doing, which decides what a narrow window finds room for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Playing,
    Watching,
    /// The player is reading about a game that has not started.
    Reading,
}

/// Draws the whole screen, with its footer. Returns the area of the well.
pub fn draw(attempt: &Attempt, briefing: Briefing, painter: &mut Painter) -> Rect {
    let Briefing {
        title,
        subtitle,
        lines,
        status,
        stats: extra_stats,
        progress,
        role,
        shape,
    } = briefing;
    let board = BoardView {
        title: "",
        game: attempt.session.game(),
        running_time: attempt.effect_time(painter.context.now),
        target: target(attempt),
        // A pause must not be a way to study the board of a drill that keeps a best score.
        is_hidden: attempt.session.is_paused() && matches!(attempt.exercise.goal.aim, Aim::Most(_)),
    };
    let mut stats = status::stats(attempt, painter.context.now);
    stats.extend(extra_stats);
    stats.extend(rules_stat(attempt.session.state().rules()));
    let (well, panel) = draw_board_with_panel(&board, &stats, painter);
    draw_outlines_and_marks(attempt, shape, board.target, well, painter);

    let goal = status::goal(attempt);
    let status = status.unwrap_or_else(|| status::status(attempt, painter));
    match panel {
        Some(area) => {
            // A tip goes in the panel if it fits, and never over the title.
            painter.has_drawn_tips = true;
            painter.titled_border(area, &title, TextStyle::Accent);
            draw_panel(
                attempt,
                &subtitle,
                progress.or_else(|| status::game_progress(attempt, painter.context.now)),
                [lines, vec![goal], status],
                area,
                painter,
            );
            painter.footer();
        }
        None => narrow::draw(attempt, role, [lines, vec![goal], status], well, painter),
    }
    if !attempt.session.is_paused() {
        draw_countdown(attempt.session.clock(), well.area, painter);
    } else if attempt.steps.is_empty() {
        draw_paused_on_floor(well.area, painter);
    } else {
        draw_paused(well.area, painter);
    }
    well.area
}

/// The piece to outline: the goal of a finesse exercise, or the guide's next move.
fn target(attempt: &Attempt) -> Option<Piece> {
    match attempt.exercise.goal.aim {
        Aim::Finesse(target) if attempt.outcome.is_none() => Some(target.piece),
        _ => attempt.shown_move().map(|placement| placement.piece),
    }
}

/// Where the pieces of an opener go, by the guide's directions or else by a fixed shape.
fn outlines(attempt: &Attempt, shape: &[Piece]) -> Vec<(Tetromino, [Cell; 4])> {
    match &attempt.directions {
        Some(directions) if attempt.shows_guide => directions.outlines.clone(),
        _ if attempt.session.state().lines() > 0 => Vec::new(),
        _ => (shape.iter().map(|piece| (piece.kind, piece.cells()))).collect(),
    }
}

/// Draws the well again if it has more to show: the shape of an opener, or what a miss is about.
fn draw_outlines_and_marks(
    attempt: &Attempt,
    shape: &[Piece],
    target: Option<Piece>,
    well: Well,
    painter: &mut Painter,
) {
    let state = attempt.session.state();
    let mut contents = WellContents::from_stack(state);
    let outlines = outlines(attempt, shape);
    if let Some(miss) = attempt.miss() {
        for &cell in &miss.marks {
            let style = if state.board().is_blocked(cell) {
                BlockStyle::Bright
            } else {
                BlockStyle::Marked
            };
            contents.set(cell, style);
        }
    } else if !outlines.is_empty() {
        for (kind, cells) in outlines {
            for cell in cells
                .into_iter()
                .filter(|&cell| !state.board().is_blocked(cell))
            {
                contents.set(cell, BlockStyle::Ghost(Tile::Piece(kind)));
            }
        }
        // The ghost would look like one more of the outlines, so it is drawn as a hint is.
        let now = painter.context.now;
        let ghost = state
            .ghost()
            .filter(|_| attempt.session.clock().is_running(now));
        if let Some(piece) = target.or(ghost) {
            contents.add_piece(piece, BlockStyle::Target);
        }
        if let Some(piece) = piece_in_view(state, well) {
            contents.add_active_piece(piece);
        }
    } else {
        return;
    }
    well.draw(&contents, painter);
}

/// The keys always have their place at the bottom. Above them are as many sections as fit, and the
/// last ones matter most.
fn draw_panel(
    attempt: &Attempt,
    subtitle: &[Span],
    progress: Option<(u64, u64)>,
    sections: [Vec<Span>; 3],
    frame: Rect,
    painter: &mut Painter,
) {
    let (size, padding) = if frame.height >= MIN_HEIGHT_FOR_LARGE_CAPS {
        (CapSize::Large, 2)
    } else {
        (CapSize::Small, 1)
    };
    let mut area = frame
        .centred_columns(frame.width - 2 - 2 * padding)
        .with_lines(frame.y + padding, frame.height - 1 - padding);
    let caps = KeyCaps::new(attempt, size, frame.width - 2, painter);
    caps.draw(area, painter);
    area.height -= caps.height();

    let mut sections = sections.map(|section| wrap_spans(&section, area.width));
    sections[1]
        .extend(progress.and_then(|progress| status::progress_bar(progress, area.width, painter)));
    let height = |sections: &[Vec<Span>]| {
        let used = sections.iter().filter(|section| !section.is_empty());
        used.map(|section| section.len() as i32 + 1).sum::<i32>() - 1
    };
    let has_subtitle = !subtitle.is_empty() && total_width(subtitle) <= frame.width - 2;
    if has_subtitle && height(&sections[1..]) + 2 <= area.height {
        painter.centred_spans(frame, area.y, subtitle);
        area = area.starting_at_line(area.y + 2);
    }
    // The explanation stays only if that leaves a blank line above the keys.
    let fits = |first: usize| height(&sections[first..]) + i32::from(first == 0) <= area.height;
    let first = (0..2).find(|&first| fits(first));
    let mut y = area.y;
    for section in sections[first.unwrap_or(2)..]
        .iter()
        .filter(|lines| !lines.is_empty())
    {
        painter.lines(area.starting_at_line(y), section);
        y += section.len() as i32 + 1;
    }
    let rest = area.with_lines(y, area.bottom() - 1 - y);
    if rest.height >= TIP_HEIGHT {
        painter.tip(rest);
    }
}
