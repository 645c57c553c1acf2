//! What fits on a card.

use std::sync::Arc;

use super::*;
use crate::app::screens::{Doctor, Screen};
use crate::app::settings::Settings;
use crate::app::{Context, Escape, Now, Size};
use crate::formats::header::Category;
use crate::game::Mode;
use crate::records::{Medal, MedalTargets};
use crate::view::palette::{Capabilities, Depth, Palette};

/// The text of the fullest card that a game can have, drawn alone in a window of this size.
fn fullest_card(size: Size, charset: Charset, tip: &str) -> String {
    let context = Context::new(
        Settings::default(),
        size,
        Now::default(),
        0,
        Arc::new(|| {}),
    );
    let depth = Depth::TrueColour;
    let palette = Palette::new(&context.settings, Capabilities { depth, charset });
    let screen = Screen::from(Doctor::default());
    let mut painter = Painter::new(&screen, &context, palette, Escape::Quit);
    let animation = CardAnimation {
        since: 0,
        mood: Mood::Calm,
    };
    let headline = Span::new("NEW BEST!", TextStyle::Good);
    let mut card = Card::new("daily", headline, Figure::Text("12345".into()), animation);
    card.stats = vec![("LINES", "40".into()), ("TIME", "2:00.000".into())];
    let lines = [
        "You beat your record today",
        "by 1,200 points!",
        "A 12-day streak.",
    ];
    card.lines = lines.map(|line| Span::new(line, TextStyle::Plain)).into();
    let targets = MedalTargets::for_category(Category::Mode(Mode::Daily)).unwrap();
    card.medals = Some(MedalShelf {
        held: Some(Medal::Silver),
        is_new: true,
        next: targets.next_after(Some(12_345)),
        figure: Some(12_345),
    });
    card.tip = Some(tip.into());
    painter.card(painter.body(), &card);
    painter.canvas.to_text()
}

#[test]
fn the_fullest_card_still_has_room_for_a_tip() {
    let one_line = "Keep your stack flat.";
    let sentence = "Leave one column open, so that an I can clear four lines.";
    for charset in [Charset::Unicode, Charset::Ascii] {
        for (width, height, tip) in [(30, 13, one_line), (28, 24, sentence), (52, 48, sentence)] {
            let text = fullest_card(Size { width, height }, charset, tip);
            for word in tip.split(' ').chain(["You won silver!", "for gold"]) {
                assert!(text.contains(word), "no {word} in\n{text}");
            }
        }
    }
}
