//! The records screen: a category's best result, and a list of its games.

use crate::app::screens::Records;
use crate::formats::text::counted;
use crate::names::Named;
use crate::records::{Listing, Record, Row};
use crate::view::list::{ListRow, ListState};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

const MAX_WIDTH: i32 = 72;
const MAX_HEIGHT: i32 = 34;
/// From this width a game's date has the year and the time of day too.
const MIN_WIDTH_FOR_FULL_DATE: i32 = 60;

pub fn draw(records: &Records, painter: &mut Painter) {
    let area = painter.centred_area(MAX_WIDTH, MAX_HEIGHT);
    let title = format!("RECORDS  ‹ {} ›", records.category.name());
    painter.centred(area, area.y, &title, TextStyle::Accent);
    painter.footer();
    let Some(listing) = &records.listing else {
        return;
    };
    let games = &records.rows;
    let restarted = records.restarted_count();
    if games.is_empty() && restarted == 0 {
        let middle = area.middle_line() - 1;
        painter.centred(area, middle, "No games yet", TextStyle::Bold);
        let invitation = "Play one, or import your TETR.IO replays.";
        painter.paragraph(middle + 1, invitation, TextStyle::Dim);
        return;
    }

    let best = listing.best(records.category, painter.context.wall());
    painter.centred_spans(area, area.y + 1, &summary(best, games));
    let mut list_top = area.y + 3;
    if restarted > 0 {
        let note = restarted_note(restarted, records, painter);
        painter.centred_spans(area, area.y + 2, &note);
        list_top += 1;
    }

    let state = ListState {
        length: games.len(),
        cursor: records.cursor,
    };
    painter.list(area.starting_at_line(list_top), state, |index| {
        game_row(&games[index], best, area.width, listing)
    });
}

/// Says how many runs were restarted, and which key lists them.
fn restarted_note(count: usize, records: &Records, painter: &Painter) -> [Span; 3] {
    let effect = if records.shows_restarted {
        " hides"
    } else {
        " shows"
    };
    [
        Span::new(format!("{count} restarted: "), TextStyle::Dim),
        Span::new(painter.key_label(Records::RESTARTED_KEY), TextStyle::Bold),
        Span::new(effect, TextStyle::Dim),
    ]
}

fn summary(best: Option<&Record>, rows: &[Row]) -> [Span; 2] {
    let best = best.map_or(String::new(), |best| format!("best {}, ", best.result()));
    let is_match = |row: &&Row| matches!(row, Row::Match(_));
    let games = match rows.iter().filter(is_match).count() {
        0 => counted(rows.len() as u64, "game"),
        1 => "1 match".into(),
        matches => format!("{matches} matches"),
    };
    [
        Span::new(best, TextStyle::Bold),
        Span::new(games, TextStyle::Dim),
    ]
}

fn game_row(row: &Row, best: Option<&Record>, width: i32, listing: &Listing) -> ListRow {
    let (game, zone) = (row.first(listing), &listing.time_zone);
    let started = game.header.started;
    let date = if width >= MIN_WIDTH_FOR_FULL_DATE {
        started.date_and_time(zone)
    } else {
        started.month_and_day(zone)
    };
    let (result, mut value) = row.describe(listing);
    if best.is_some_and(|best| best.path == game.path) {
        value.push_str("best");
    }
    ListRow {
        heading: None,
        label: format!("{date}  {result}"),
        value,
    }
}
