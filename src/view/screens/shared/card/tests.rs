//! What fits on a card.

use super::*;
use crate::app::Size;
use crate::formats::header::Category;
use crate::game::Mode;
use crate::records::{Medal, MedalTargets};
use crate::view::painter::painted_text;

/// The text of the fullest card that a game can have, drawn alone in a window of this size.
fn fullest_card(size: Size, charset: Charset, tip: &str) -> String {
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
        "Your streak is 12 days.",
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
    painted_text(size, charset, |painter| painter.card(painter.body(), &card))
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
