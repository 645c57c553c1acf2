//! The records screen: a category's medals, and a list of its games or of its top ten.

use super::shared::card::{medal_mark, medal_marks, next_medal};
use crate::app::screens::Records;
use crate::formats::text::counted;
use crate::names::Named;
use crate::records::{Listing, Medal, MedalTargets, RankedBy, RecordRow};
use crate::view::geometry::{Point, Rect};
use crate::view::list::{ListRow, ListState};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::text::width_of;

const MAX_WIDTH: i32 = 72;
const MAX_HEIGHT: i32 = 34;
/// The columns before a row of the top ten, for its medal.
const MARK_WIDTH: i32 = 2;
/// From this width a game's date has the year and the time of day too.
const MIN_WIDTH_FOR_FULL_DATE: i32 = 60;

pub fn draw(records: &Records, painter: &mut Painter) {
    let area = painter.centred_area(MAX_WIDTH, MAX_HEIGHT);
    let heading = if records.is_on_top_ten() {
        "TOP TEN"
    } else {
        "RECORDS"
    };
    let title = format!("{heading}  ‹ {} ›", records.category.name());
    painter.centred(area, area.y, &title, TextStyle::Accent);
    painter.footer();
    let Some(listing) = &records.listing else {
        return;
    };
    let has_medals = draw_medals(records, area.with_lines(area.y + 1, 1), painter);
    let area = area.starting_at_line(area.y + i32::from(has_medals));
    let games = &records.rows;
    let restarted = records.restarted_count();
    if games.is_empty() && restarted == 0 {
        let middle = area.middle_line() - 1;
        painter.centred(area, middle, "No games yet", TextStyle::Bold);
        let invitation = "Play one, and it will show up here.";
        painter.paragraph(middle + 1, invitation, TextStyle::Dim);
        return;
    }

    painter.centred(area, area.y + 1, &summary(games), TextStyle::Dim);
    let mut list_top = area.y + 3;
    if restarted > 0 && !records.is_on_top_ten() {
        let note = restarted_note(restarted, records, painter);
        painter.centred_spans(area, area.y + 2, &note);
        list_top += 1;
    }

    let state = ListState {
        length: games.len(),
        cursor: records.cursor,
    };
    let mut list = area.starting_at_line(list_top);
    if records.is_on_top_ten() {
        let (top, visible) = state.visible_rows(list);
        for (y, row) in (top..).zip(&games[visible]) {
            if let Some(medal) = row.first(listing).medal() {
                let mark = medal_mark(medal, painter);
                painter.canvas.put(list.x, y, mark);
            }
        }
        list.x += MARK_WIDTH;
        list.width -= MARK_WIDTH;
    }
    painter.list(list, state, |index| {
        game_row(&games[index], records, area.width, listing)
    });
}

/// Draws the category's medals and the next target, if it has any. Returns whether it does.
fn draw_medals(records: &Records, line: Rect, painter: &mut Painter) -> bool {
    let Some(targets) = MedalTargets::for_category(records.category) else {
        return false;
    };
    let best = records.top_ten.figure(0);
    let goal = next_medal(targets.next_after(best));
    let marks_width = 2 * Medal::ALL.len() as i32 + 1;
    let width = marks_width + width_of(&goal);
    if width > line.width {
        painter.centred(line, line.y, &goal, TextStyle::Bold);
    } else {
        let x = line.centred_columns(width).x;
        medal_marks(targets.medal_for(best), Point::new(x, line.y), 2, painter);
        painter.text(x + marks_width, line.y, &goal, TextStyle::Bold);
    }
    true
}

/// Says how many runs were restarted, and which key lists them.
fn restarted_note(count: usize, records: &Records, painter: &Painter) -> [Span; 3] {
    let effect = if records.shows_restarted {
        " hides them"
    } else {
        " shows them"
    };
    [
        Span::new(format!("{count} restarted: "), TextStyle::Dim),
        Span::new(painter.key_label(Records::RESTARTED_KEY), TextStyle::Bold),
        Span::new(effect, TextStyle::Dim),
    ]
}

fn summary(rows: &[RecordRow]) -> String {
    let is_match = |row: &&RecordRow| matches!(row, RecordRow::Match(_));
    match rows.iter().filter(is_match).count() {
        0 => counted(rows.len() as u64, "game"),
        1 => "1 match".into(),
        matches => format!("{matches} matches"),
    }
}

fn game_row(row: &RecordRow, records: &Records, width: i32, listing: &Listing) -> ListRow {
    let (game, zone) = (row.first(listing), &listing.time_zone);
    let started = game.header.started;
    let date = if width >= MIN_WIDTH_FOR_FULL_DATE {
        started.date_and_time(zone)
    } else {
        started.month_and_day(zone)
    };
    let (result, tags) = row.describe(listing);
    let place = records.top_ten.place_of(game);
    let (label, value) = match place {
        Some(place) if records.is_on_top_ten() => {
            let figure = RankedBy::for_category(records.category).zip(game.figure());
            let result = figure.map_or(result, |(ranked_by, figure)| ranked_by.format(figure));
            (format!("{place:>2}  {result}"), date)
        }
        Some(1) => (format!("{date}  {result}"), "best".into()),
        Some(place) => (format!("{date}  {result}"), format!("#{place}")),
        None => (format!("{date}  {result}"), tags),
    };
    ListRow::new(label, value)
}
