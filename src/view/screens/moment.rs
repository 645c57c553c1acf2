//! A moment of a round that is played again, and how that compares with the real round.

use super::exercise::{self, Briefing};
use crate::app::screens::MomentScreen;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

pub fn draw(screen: &MomentScreen, painter: &mut Painter) {
    let mut lines = vec![Span::new(&screen.real_ending, TextStyle::Plain)];
    lines.extend((screen.own_ending()).map(|ending| Span::new(ending, TextStyle::Plain)));
    let briefing = Briefing {
        title: "Play it again".into(),
        lines,
        ..Briefing::default()
    };
    exercise::draw(&screen.attempt, briefing, painter);
}
