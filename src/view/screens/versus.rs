//! A match against a bot or another person.

use super::shared::keys::movement_hints;
use super::shared::panels::draw_countdown;
use crate::app::input::Action;
use crate::app::screens::Versus;
use crate::formats::time::minutes;
use crate::game::{Millis, Side};
use crate::versus::Outcome;
use crate::view::layout::{BoardView, draw_two_boards};
use crate::view::painter::Painter;
use crate::view::panel::Panel;
use crate::view::span::{Span, TextStyle};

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
        Span::new("", TextStyle::Plain),
        Span::new(minutes(time), TextStyle::Dim),
    ];
    let home_well = draw_two_boards(&home, &away, &between, painter);

    if let Some(panel) = status_panel(versus, painter) {
        let both_wells = painter.window().with_lines(home_well.y, home_well.height);
        painter.panel(both_wells, &panel);
    } else {
        draw_countdown(versus.session.clock(), home_well, painter);
    }

    let mut hints = movement_hints(home.game.state.rules(), painter);
    if !versus.is_against_person() {
        hints.push(painter.key_hint(Action::Pause, "pause"));
        hints.push(painter.key_hint(Action::Menu, "menu"));
    }
    painter.footer(&hints);
}

/// The panel that says why no round is running, or `None` if one is.
fn status_panel(versus: &Versus, painter: &Painter) -> Option<Panel> {
    let match_state = versus.match_state();
    let has_outcome = match_state.outcome().is_some();
    let is_waiting =
        match_state.is_ready(Side::Home) || (!has_outcome && !match_state.is_live(Side::Home));

    if let Some(reason) = versus.end_reason() {
        Some(match_over_panel(versus, reason, painter))
    } else if let Some(deadline) = versus.gives_up_at() {
        Some(connecting_panel(versus, deadline, painter))
    } else if is_waiting {
        Some(waiting_panel(versus, painter))
    } else if has_outcome {
        Some(round_over_panel(versus, painter))
    } else if versus.session.is_paused() {
        Some(paused_panel(painter))
    } else {
        None
    }
}

/// The first line of a panel, which says who won the round. There is none until it has ended.
fn outcome_lines(versus: &Versus) -> Vec<Span> {
    match versus.match_state().outcome() {
        Some(Outcome::WonBy(Side::Home)) => vec![Span::new("YOU WIN!", TextStyle::Good)],
        Some(Outcome::WonBy(Side::Away)) => vec![Span::new("YOU LOSE", TextStyle::Bad)],
        Some(Outcome::Draw) => vec![Span::new("A DRAW", TextStyle::Warning)],
        None => Vec::new(),
    }
}

/// The match has ended, and there can be no rematch.
fn match_over_panel(versus: &Versus, reason: &str, painter: &Painter) -> Panel {
    let mut lines = outcome_lines(versus);
    lines.push(Span::new(reason, TextStyle::Plain));
    let hints = vec![
        painter.key_hint(Action::Menu, "menu"),
        painter.escape_hint(),
    ];
    Panel { lines, hints }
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

/// The player can do nothing until the opponent is ready, or the round is decided.
fn waiting_panel(versus: &Versus, painter: &Painter) -> Panel {
    let mut lines = outcome_lines(versus);
    let waiting = format!("Waiting for {}", versus.name);
    lines.push(Span::new(waiting, TextStyle::Plain));
    let hints = vec![painter.escape_hint()];
    Panel { lines, hints }
}

/// The round has ended, and the player may ask for a rematch.
fn round_over_panel(versus: &Versus, painter: &Painter) -> Panel {
    let match_state = versus.match_state();
    let name = &versus.name;
    let [home_wins, away_wins] = Side::BOTH.map(|side| match_state.wins(side));

    let mut lines = outcome_lines(versus);
    let score = format!("you {home_wins}, {name} {away_wins}");
    lines.push(Span::new(score, TextStyle::Bold));
    if match_state.is_ready(Side::Away) {
        let offer = format!("{name} wants a rematch");
        lines.push(Span::new(offer, TextStyle::Accent));
    }
    let hints = vec![
        painter.key_hint(Action::HardDrop, "rematch"),
        painter.key_hint(Action::Review, "review"),
        painter.key_hint(Action::Menu, "menu"),
        painter.escape_hint(),
    ];
    Panel { lines, hints }
}

/// Unlike the pause panel of a game with one board, it offers no restart.
fn paused_panel(painter: &Painter) -> Panel {
    Panel {
        lines: vec![Span::new("PAUSED", TextStyle::Accent)],
        hints: vec![
            painter.key_hint(Action::Pause, "go on"),
            painter.key_hint(Action::Menu, "menu"),
            painter.escape_hint(),
        ],
    }
}
