//! A match against a bot or another person.

use super::shared::panels::{draw_countdown, draw_paused};
use crate::app::input::Action;
use crate::app::screens::Versus;
use crate::formats::time::minutes;
use crate::game::{Millis, Side};
use crate::versus::Outcome;
use crate::view::geometry::Rect;
use crate::view::layout::{BoardView, COMPACT_SCALE, draw_two_boards};
use crate::view::painter::Painter;
use crate::view::panel::Panel;
use crate::view::span::{Span, TextStyle};
use crate::view::well::Well;

/// The box that says who won fills the gap between the wells, and starts this far above the floor.
const OUTCOME_WIDTH: i32 = 10;
const OUTCOME_RISE: i32 = 8;

pub fn draw(versus: &Versus, painter: &mut Painter) {
    let match_state = versus.match_state();
    let now = painter.context.now;
    let time = versus.session.clock().time(now);
    let board_view = |title, side| BoardView {
        title,
        game: match_state.board(side).latest(),
        running_time: versus.session.clock().is_running(now).then_some(time),
        target: None,
        is_hidden: false,
    };
    let home = board_view("you", Side::Home);
    let away = board_view(&versus.name, Side::Away);
    let [home_wins, away_wins] = Side::BOTH.map(|side| match_state.wins(side));
    let between = [
        Span::new(format!("{home_wins}-{away_wins}"), TextStyle::Bold),
        Span::new(minutes(time), TextStyle::Dim),
    ];
    let home_well = draw_two_boards(&home, &away, &between, painter);
    draw_outcome(versus, home_well, painter);

    let both_wells = painter.window().with_lines(home_well.y, home_well.height);
    let has_outcome = match_state.outcome().is_some();
    let is_waiting =
        match_state.is_ready(Side::Home) || (!has_outcome && !match_state.is_live(Side::Home));
    if let Some(reason) = versus.end_reason() {
        draw_end_reason(reason, painter);
    } else if let Some(deadline) = versus.gives_up_at() {
        painter.panel(both_wells, &connecting_panel(versus, deadline, painter));
        painter.footer();
    } else if is_waiting {
        painter.footer_message(&format!("Waiting for {}", versus.name), TextStyle::Accent);
    } else if has_outcome {
        draw_result_footer(versus, painter);
    } else {
        if versus.session.is_paused() {
            draw_paused(both_wells, painter);
        } else {
            draw_countdown(versus.session.clock(), home_well, painter);
        }
        painter.footer_with_help();
    }
}

/// Says who won the round, between the wells or, where they are too close for that, above them.
fn draw_outcome(versus: &Versus, home_well: Rect, painter: &mut Painter) {
    let (text, style) = match versus.match_state().outcome() {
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

/// Says why there can be no rematch: in the footer, unless that would cut it short.
fn draw_end_reason(reason: &str, painter: &mut Painter) {
    if painter.fits_in_footer(reason) {
        return painter.footer_message(reason, TextStyle::Warning);
    }
    let panel = Panel {
        lines: vec![Span::new(reason, TextStyle::Warning)],
        hints: Vec::new(),
    };
    painter.panel(painter.body(), &panel);
    painter.footer();
}

/// Offers what can follow a round.
fn draw_result_footer(versus: &Versus, painter: &mut Painter) {
    if versus.match_state().is_ready(Side::Away) {
        let key = painter.key_label(Action::HardDrop);
        let offer = format!("{key}: {} wants a rematch", versus.name);
        return painter.footer_message(&offer, TextStyle::Accent);
    }
    painter.footer();
}

/// The opponent is not connected, and has until `deadline` to connect.
fn connecting_panel(versus: &Versus, deadline: Millis, painter: &Painter) -> Panel {
    let title = if versus.match_state().round() == 0 {
        "CONNECTING"
    } else {
        "LINK LOST"
    };
    let seconds = deadline.saturating_sub(painter.context.now).div_ceil(1000);
    let waiting = format!("Waiting {seconds} s for {}", versus.name);
    Panel {
        lines: vec![
            Span::new(title, TextStyle::Warning),
            Span::new(waiting, TextStyle::Plain),
        ],
        hints: vec![painter.escape_hint()],
    }
}
