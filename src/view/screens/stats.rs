//! The player's totals, bests and progress.

use crate::app::screens::Stats;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;

pub fn draw(stats: &Stats, painter: &mut Painter) {
    if let Some(listing) = &stats.listing {
        painter.paragraph(
            0,
            &format!("{} games", listing.records.len()),
            TextStyle::Plain,
        );
    }
    painter.footer(&[]);
}
