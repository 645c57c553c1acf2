//! The ready check before two people's first round, and the keys of two players on one keyboard.

use super::{away_well, describe_terms};
use crate::app::Component;
use crate::app::input::{Action, Control, player_name};
use crate::app::key_table::KeyHint;
use crate::app::scale::COMPACT_SCALE;
use crate::app::screens::Versus;
use crate::game::Side;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::panel::Panel;
use crate::view::span::{Span, TextStyle};
use crate::view::well::Well;

/// The lines of a player's panel of keys.
const KEY_LINES: [(&[Control], &str); 8] = [
    (&[Control::Left, Control::Right], "move"),
    (&[Control::LeftWall, Control::RightWall], "to a wall"),
    (&[Control::Clockwise], "turn"),
    (&[Control::Anticlockwise], "turn back"),
    (&[Control::Flip], "flip"),
    (&[Control::SoftDrop], "down"),
    (&[Control::HardDrop], "drop"),
    (&[Control::Hold], "hold"),
];
const TAP_ADVICE: &str = "Tap your keys: this terminal can't see two held at once.";

pub fn draw(versus: &Versus, home_well: Rect, painter: &mut Painter) {
    if !versus.has_two_players() {
        return draw_online(versus, home_well, painter);
    }
    for side in Side::BOTH {
        let key = painter
            .context
            .settings
            .player_keys
            .label(side, Control::HardDrop);
        let status = match key {
            _ if versus.match_state().is_ready(side) => Span::new("Ready!", TextStyle::Good),
            Some(key) => Span::new(format!("Press {key}"), TextStyle::Warning),
            None => Span::new("Set a drop key", TextStyle::Bad),
        };
        draw_keys(side, status, home_well, painter);
    }
    if painter.context.has_releases {
        painter.footer_after(
            &describe_terms(versus.match_state().terms()),
            TextStyle::Plain,
        );
    } else {
        painter.footer_after(TAP_ADVICE, TextStyle::Plain);
    }
}

/// A pause is the time to look up a key.
pub fn draw_paused(home_well: Rect, painter: &mut Painter) {
    for side in Side::BOTH {
        draw_keys(
            side,
            Span::new("PAUSED", TextStyle::Warning),
            home_well,
            painter,
        );
    }
    painter.footer();
}

fn draw_keys(side: Side, status: Span, home_well: Rect, painter: &mut Painter) {
    let keys = &painter.context.settings.player_keys;
    let hint = |&(controls, description): &(&[Control], _)| {
        let labels: Vec<_> = controls
            .iter()
            .filter_map(|&control| keys.label(side, control))
            .collect();
        let key = labels.join(" ");
        (!key.is_empty()).then_some(KeyHint { key, description })
    };
    let panel = Panel {
        lines: vec![Span::new(player_name(side), TextStyle::Accent), status],
        hints: KEY_LINES.iter().filter_map(hint).collect(),
    };
    // Over compact wells the two panels would overlap, so each takes half of the window.
    let mut left = home_well;
    if left.width == Well::width(COMPACT_SCALE) {
        left.x = 0;
        left.width = painter.window().width / 2;
    }
    painter.panel([left, away_well(left, painter)][side as usize], &panel);
}

fn draw_online(versus: &Versus, home_well: Rect, painter: &mut Painter) {
    let match_state = versus.match_state();
    let friend = versus.title(Side::Away);
    let headline = if match_state.is_ready(Side::Away) {
        Span::new(format!("{friend} is ready!"), TextStyle::Good)
    } else {
        Span::new(format!("{friend} is here!"), TextStyle::Accent)
    };
    let prompt = if match_state.is_ready(Side::Home) {
        format!("You're ready. Waiting for {friend}…")
    } else {
        let key = painter.key_label(Action::HardDrop);
        format!("Press {key} when you're ready.")
    };
    let panel = Panel {
        lines: vec![
            headline,
            Span::new(describe_terms(match_state.terms()), TextStyle::Plain),
            Span::new("", TextStyle::Plain),
            Span::new(prompt, TextStyle::Bold),
        ],
        hints: Vec::new(),
    };
    painter.panel(
        painter.window().with_lines(home_well.y, home_well.height),
        &panel,
    );
    painter.footer();
}
