//! The screen that chooses which games count: their kind, the opponent and the first date.

use crate::app::screens::{FilterRow, FilterScreen};
use crate::formats::time::date_range;
use crate::names::Named;
use crate::records::Scope;
use crate::view::list::{ListRow, ListState};
use crate::view::painter::Painter;

pub fn draw(screen: &FilterScreen, painter: &mut Painter) {
    let filter = screen.filter.borrow();
    let row_at = |index: usize| {
        let row = FilterRow::ALL[index];
        let value = match row {
            FilterRow::Games => match filter.scope {
                None => "automatic".into(),
                Some(Scope::All) => "all games".into(),
                Some(scope) => scope.nouns()[1].into(),
            },
            FilterRow::Opponent => filter.opponent.clone().unwrap_or("anybody".into()),
            FilterRow::Since => filter
                .since
                .map_or("any date".into(), |date| date_range(date, date)),
        };
        ListRow::new(row.to_string(), format!("‹ {value} ›"))
    };
    let description = match screen.row {
        FilterRow::Games if filter.scope.is_none() => {
            "Counts your league matches, or all games if you have none."
        }
        FilterRow::Games => "Counts only this kind of game.",
        FilterRow::Opponent if screen.opponents.is_empty() => "You have not played a match yet.",
        FilterRow::Opponent => "Use the arrows, or type the start of a name.",
        FilterRow::Since => "Leaves out games from before this day.",
    };
    let state = ListState {
        length: FilterRow::ALL.len(),
        cursor: screen.row as usize,
    };
    painter.menu("WHICH GAMES COUNT", state, description, row_at);
    painter.footer();
}
