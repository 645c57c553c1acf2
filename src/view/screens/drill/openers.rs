//! The list of openers, with each one's success rate.

use crate::coach::opener::Opener;
use crate::formats::progress::{Progress, Track};
use crate::formats::text::capitalised;
use crate::view::list::{ListRow, ListState};
use crate::view::painter::Painter;

/// The first row is for all the openers in turn.
pub fn draw_list(openers: &[Opener], cursor: usize, painter: &mut Painter) {
    let profile = &painter.context.profile;
    let opener_at = |row: usize| row.checked_sub(1).map(|index| &openers[index]);
    let row_at = |row| match opener_at(row) {
        Some(opener) => ListRow::new(
            capitalised(opener.name),
            describe_record(profile.progress(Track::Opener(opener.name))),
        ),
        None => ListRow::new("All in turn", ""),
    };
    let state = ListState {
        length: openers.len() + 1,
        cursor,
    };
    let about = opener_at(cursor).map_or("Each opener, one after another.", |opener| opener.about);
    painter.menu("OPENERS", state, about, row_at);
    painter.footer();
}

fn describe_record(record: Progress) -> String {
    match record.percent() {
        Some(percent) => format!("{percent}% of {}", record.tries),
        None => String::new(),
    }
}
