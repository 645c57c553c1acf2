//! A match against a bot or another person.

mod card;
mod ready;

use super::shared::panels::{draw_countdown, draw_paused};
use crate::app::Component;
use crate::app::scale::COMPACT_SCALE;
use crate::app::screens::Versus;
use crate::formats::time::minutes;
use crate::game::{Millis, RuleSetName, Side};
use crate::versus::{MatchTerms, Outcome};
use crate::view::geometry::Rect;
use crate::view::layout::{BoardView, draw_two_boards, gap_between_boards};
use crate::view::painter::Painter;
use crate::view::panel::Panel;
use crate::view::span::{Span, TextStyle};
use crate::view::text::width_of;
use crate::view::well::Well;

/// The box that says who won fills the gap between the wells, and starts this far above the floor.
const OUTCOME_WIDTH: i32 = 10;
const OUTCOME_RISE: i32 = 8;

pub fn draw(versus: &Versus, painter: &mut Painter) {
    let match_state = versus.match_state();
    let now = painter.context.now;
    let time = versus.session.clock().time(now);
    let titles = Side::BOTH.map(|side| versus.title(side));
    let [home, away] = Side::BOTH.map(|side| BoardView {
        title: &titles[side as usize],
        game: match_state.board(side).latest(),
        running_time: versus.effect_time(now),
        target: None,
        // Nobody gets to plan their first moves while the other is away.
        is_hidden: match_state.round() == 0,
    });
    let mut between = vec![
        Span::new(score(versus), TextStyle::Bold),
        Span::new(minutes(time), TextStyle::Dim),
    ];
    if let Some(first_to) = match_state.terms().first_to {
        let mut length = first_to.to_string();
        if width_of(&length) > gap_between_boards(painter) {
            length = format!("to {}", first_to.wins());
        }
        between.insert(1, Span::new(length, TextStyle::Dim));
    }
    let home_well = draw_two_boards(&home, &away, &between, painter);
    let both_wells = painter.window().with_lines(home_well.y, home_well.height);

    if let Some(deadline) = versus.gives_up_at() {
        painter.panel(both_wells, &connecting_panel(versus, deadline, painter));
        painter.footer();
    } else if let Some(animation) = versus.card_animation(painter.context) {
        card::draw_footer(versus, painter);
        if now < animation.since {
            draw_outcome(versus, home_well, painter);
        } else {
            card::draw(versus, animation, home_well, painter);
        }
    } else if versus.is_checking_readiness() {
        ready::draw(versus, home_well, painter);
    } else if !match_state.is_live(Side::Home) {
        let waiting = format!("Waiting for {}…", versus.title(Side::Away));
        painter.footer_message(&waiting, TextStyle::Accent);
    } else if !versus.session.is_paused() {
        draw_countdown(versus.session.clock(), home_well, painter);
        if versus.has_two_players() {
            draw_countdown(
                versus.session.clock(),
                away_well(home_well, painter),
                painter,
            );
        }
        painter.footer_with_help();
    } else if versus.has_two_players() {
        ready::draw_paused(home_well, painter);
    } else {
        draw_paused(both_wells, painter);
        painter.footer_with_help();
    }
}

/// The length and the rules of a match, in a sentence.
pub fn describe_terms(terms: MatchTerms) -> String {
    let rules = match terms.rules {
        RuleSetName::Standard => "",
        RuleSetName::Tetrio => ", by TETR.IO's rules",
    };
    match terms.first_to.map(|first_to| first_to.wins()) {
        None => format!("Play as many rounds as you like{rules}."),
        Some(1) => format!("One round decides it{rules}."),
        Some(wins) => format!("First to {wins} wins{rules}."),
    }
}

/// Such as "3-1".
fn score(versus: &Versus) -> String {
    let [home, away] = Side::BOTH.map(|side| versus.match_state().wins(side));
    format!("{home}-{away}")
}

/// The two wells mirror each other.
fn away_well(home_well: Rect, painter: &Painter) -> Rect {
    Rect {
        x: painter.window().width - home_well.right(),
        ..home_well
    }
}

/// Says who won the round, between the wells or, where they are too close for that, above them.
fn draw_outcome(versus: &Versus, home_well: Rect, painter: &mut Painter) {
    let (text, style) = match versus.match_state().outcome() {
        Some(Outcome::WonBy(side)) if versus.has_two_players() => {
            (["P1 WINS!", "P2 WINS!"][side as usize], TextStyle::Good)
        }
        Some(Outcome::WonBy(Side::Home)) => ("YOU WIN!", TextStyle::Good),
        Some(Outcome::WonBy(Side::Away)) => ("YOU LOSE", TextStyle::Bad),
        Some(Outcome::Draw) => ("A DRAW", TextStyle::Warning),
        None => return,
    };
    let window = painter.window();
    if home_well.width == Well::width(COMPACT_SCALE) {
        return painter.centred(window, home_well.y, text, style);
    }
    let frame = window
        .centred_columns(OUTCOME_WIDTH)
        .with_lines(home_well.bottom() - OUTCOME_RISE, 3);
    painter.border(frame);
    painter.centred(frame, frame.y + 1, text, style);
}

/// The opponent is not connected, and has until `deadline` to connect.
fn connecting_panel(versus: &Versus, deadline: Millis, painter: &Painter) -> Panel {
    let title = if versus.match_state().round() == 0 {
        "CONNECTING"
    } else {
        "CONNECTION LOST"
    };
    let seconds = deadline.saturating_sub(painter.context.now).div_ceil(1000);
    let waiting = format!("Waiting {seconds} s for {}", versus.title(Side::Away));
    Panel {
        lines: vec![
            Span::new(title, TextStyle::Warning),
            Span::new(waiting, TextStyle::Plain),
        ],
        hints: vec![painter.escape_hint()],
    }
}
