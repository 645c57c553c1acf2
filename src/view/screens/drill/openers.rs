//! The drill of openers: the list with each one's success rate, and a lesson with its outlines.

use super::{draw_goal, panel_area, scale_and_rows};
use crate::coach::drill::OpenerAttempt;
use crate::coach::opener::{Guide, Opener, Standing};
use crate::formats::profile::OpenerRecord;
use crate::formats::text::capitalised;
use crate::game::{GameState, Piece, Tile};
use crate::view::blocks::BlockStyle;
use crate::view::geometry::{Point, Rect};
use crate::view::layout::{BoardView, Stat, draw_one_board, piece_in_view};
use crate::view::list::{ListRow, ListState};
use crate::view::painter::Painter;
use crate::view::panel::Panel;
use crate::view::screens::shared::stats::rules_stat;
use crate::view::span::{Span, TextStyle};
use crate::view::well::{Well, WellContents};

/// The first row is for all the openers in turn.
pub fn draw_list(openers: &[Opener], cursor: usize, painter: &mut Painter) {
    let profile = &painter.context.profile;
    let opener_at = |row: usize| row.checked_sub(1).map(|index| &openers[index]);
    let row_at = |row| match opener_at(row) {
        Some(opener) => ListRow {
            heading: None,
            label: capitalised(opener.name),
            value: describe_record(profile.opener(opener.name)),
        },
        None => ListRow {
            heading: None,
            label: "All in turn".to_owned(),
            value: String::new(),
        },
    };
    let state = ListState {
        length: openers.len() + 1,
        cursor,
    };
    let about = opener_at(cursor).map_or("Each opener, one after another.", |opener| opener.about);
    painter.menu("OPENERS", state, about, row_at);
    painter.footer();
}

fn describe_record(record: OpenerRecord) -> String {
    match record.percent() {
        Some(percent) => format!("{percent}% of {}", record.tries),
        None => String::new(),
    }
}

pub fn draw_attempt(attempt: &OpenerAttempt, painter: &mut Painter) {
    let name = attempt.lesson.name;
    let state = attempt.session.state();
    let shown_move = (attempt.guide())
        .and_then(|guide| guide.next_move)
        .filter(|_| attempt.shows_move);
    let board = BoardView {
        title: "openers",
        game: attempt.session.game(),
        running_time: None,
        target: shown_move.map(|placement| placement.piece),
        is_hidden: false,
    };
    let record = painter.context.profile.opener(name);
    let built = format!("{}/{}", record.built, record.tries);
    let mut stats = vec![Stat::new("BUILT", built)];
    if let Some(percent) = record.percent() {
        stats.push(Stat::new("RATE", format!("{percent}%")));
    }
    stats.extend(rules_stat(state.rules()));
    let well = draw_one_board(&board, &stats, painter);

    let mut goal = capitalised(name);
    if let Some(guide) = attempt.guide() {
        goal = format!("{goal}: {}", guide.aim);
        if attempt.shows_outlines {
            draw_outlines(guide, state, board.target, well, painter);
        }
    }
    draw_result(attempt, well, painter);
    draw_goal(&goal, shown_move, state, well, painter);
}

/// Draws the well again, with each piece of the shape outlined in its colour. The ghost would look
/// like one more of them, so it is drawn as a hint is.
fn draw_outlines(
    guide: &Guide,
    state: &GameState,
    target: Option<Piece>,
    area: Rect,
    painter: &mut Painter,
) {
    let mut contents = WellContents::of_board(state.board());
    for &(kind, cells) in &guide.outlines {
        for cell in cells {
            contents.set(cell, BlockStyle::Ghost(Tile::Piece(kind)));
        }
    }
    if let Some(piece) = target.or(state.ghost()) {
        contents.add_piece(piece, BlockStyle::Target);
    }
    let (scale, rows) = scale_and_rows(area);
    let well = Well::new(Point::new(area.x, area.y), scale, rows);
    if let Some(piece) = piece_in_view(state, well) {
        contents.add_active_piece(piece);
    }
    well.draw(&contents, painter);
}

/// Draws a panel that says how the attempt ended, if it has.
fn draw_result(attempt: &OpenerAttempt, well: Rect, painter: &mut Painter) {
    let line = match &attempt.standing {
        Standing::Building(_) => return,
        Standing::Built if attempt.was_helped => Span::new("Built, with help", TextStyle::Good),
        Standing::Built => Span::new("BUILT!", TextStyle::Good),
        Standing::Missed(fault) => Span::new(fault, TextStyle::Warning),
        Standing::Unlucky => Span::new(
            "The new pieces rule this way out. It does not count.",
            TextStyle::Plain,
        ),
    };
    let panel = Panel {
        lines: vec![line],
        hints: painter.panel_hints(),
    };
    painter.panel(panel_area(well), &panel);
}
