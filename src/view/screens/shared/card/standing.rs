//! What a card says about a game's place among the player's others.

use super::{Card, MedalShelf};
use crate::app::standing::{Placing, Standing};
use crate::records::{MedalTarget, RankedBy, Record, TopTen};
use crate::view::span::{Span, TextStyle};

impl Card {
    /// Adds the game's place in the top ten, and the medals.
    pub fn add_standing(&mut self, standing: &Standing) {
        self.lines.extend(placing_lines(standing));
        let best = standing.top_ten.figure(0);
        self.medals = standing.targets.map(|targets| MedalShelf {
            held: targets.medal_for(best),
            is_new: standing.new_medal.is_some(),
            next: targets.next_after(best),
            figure: standing.figure,
        });
    }
}

/// What there is left to aim for, as a sentence.
pub fn next_medal(target: Option<MedalTarget>) -> String {
    target.map_or("You have every medal".into(), |target| target.to_string())
}

fn placing_lines(standing: &Standing) -> Vec<Span> {
    let ranked_by = standing.targets.map(|targets| targets.ranked_by);
    // The difference from the game at an index of the top ten, or `None` for a tie.
    let gap_to = |index| {
        let (own, other) = (standing.figure?, standing.top_ten.figure(index)?);
        (own != other).then_some(ranked_by?.format_gap(own, other))
    };
    let is_daily = standing.top_ten.best().is_some_and(Record::is_daily);
    let today = if is_daily { " today" } else { "" };
    let (news, detail) = match standing.placing {
        Placing::Unranked(reason) => {
            let text = format!("Not ranked, because {reason}.");
            return vec![Span::new(text, TextStyle::Dim)];
        }
        Placing::First => {
            let result = match ranked_by {
                Some(RankedBy::Score) => "score",
                _ => "result",
            };
            (
                format!("Your first {result}{today}!"),
                "Can you beat it?".into(),
            )
        }
        Placing::NewBest => (
            format!("You beat your record{today}"),
            gap_to(1).map_or_else(String::new, |gap| format!("by {gap}!")),
        ),
        Placing::InTopTen(index) => (
            format!("Your {} best{today}", ordinal(index + 1)),
            gap_to(0).map_or("It ties with 1st".into(), |gap| format!("{gap} behind 1st")),
        ),
        Placing::OutsideTopTen => (
            "Not in your top ten".into(),
            gap_to(TopTen::LENGTH - 1).map_or("It ties with 10th".into(), |gap| {
                format!("{gap} behind 10th")
            }),
        ),
    };
    let detail_style = match standing.placing {
        Placing::NewBest => TextStyle::Bold,
        _ => TextStyle::Dim,
    };
    vec![
        Span::new(news, TextStyle::Bold),
        Span::new(detail, detail_style),
    ]
}

/// A place from 2 to 10, such as "3rd".
fn ordinal(place: usize) -> String {
    match place {
        2 => "2nd".into(),
        3 => "3rd".into(),
        _ => format!("{place}th"),
    }
}
